"""The rulebook's examples in its own order, with the right values where it slips."""

import pytest

from tests.rules.fudge.armies import ability, army, ending, fight, morale, troops
from tests.scripted import give
from warroom.engine.ladder import SUPERB
from warroom.rules.fudge.book.casualties import percent_slain

PEASANTS = {"training": "Poor", "leader": "Good"}
REGIMENT = {"training": "Mediocre", "leader": "Fair"}


def test_training_gives_morale_and_fighting_ability():
    battle = fight({"training": "Poor"}, {"training": "Great"})
    assert morale(battle) == ability(battle) == ("Poor", "Great")


def test_frightened_peasants_have_terrible_morale():
    battle = fight({"training": "Poor", "morale_bonus": -1}, {"training": "Fair"})
    assert (morale(battle)[0], ability(battle)[0]) == ("Terrible", "Poor")


@pytest.mark.parametrize("method", ["compared", "rated"])
def test_a_good_leader_against_a_fair_one_gives_a_level_by_either_method(method):
    assert ability(fight(PEASANTS, REGIMENT, leadership=method)) == ("Mediocre", "Mediocre")


def test_size_and_equipment_bring_the_peasants_up_to_good():
    better = PEASANTS | {"modifiers": {"size": 1, "equipment": 1}}
    assert ability(fight(better, REGIMENT))[0] == "Good"


def test_both_armies_fall_to_terrible_and_a_captured_banner_helps_for_one_round():
    battle = give(fight(army("Good", "Poor"), army("Mediocre", "Mediocre")), +2, +3)
    assert morale(battle) == ("Terrible", "Terrible")
    battle.act("gm", "deed", {"side": "Blue", "who": "A knight", "what": "took the banner"})
    assert ability(battle) == ("Good", "Fair")
    assert ability(give(battle, -2, -1)) == ("Good", "Mediocre")


def test_a_triumph_raises_morale_and_a_setback_lowers_ability():
    battle = fight(army("Good", "Mediocre"), army("Mediocre", "Mediocre"), criticals=True)
    assert morale(give(battle, -2, +4)) == ("Terrible", "Fair")
    assert morale(give(battle, +2, -4)) == ("Terrible", "Poor")
    assert ability(battle) == ("Good", "Poor")


def test_a_superb_result_slays_fifteen_in_a_hundred():
    assert percent_slain(SUPERB) == 15
    battle = fight(army("Superb", troops=67843), army(troops=20000), casualties=True)
    assert troops(give(battle, 0, -2)) == (67843, 20000 - 10176)


def test_twelve_thousand_with_a_good_result_slay_twelve_hundred():
    battle = fight(army("Good", troops=12000), army(troops=3800), casualties=True)
    assert troops(give(battle, 0, -2)) == (12000, 2600)


def test_a_double_charge_quadruples_losses_and_a_failed_retreat_is_the_end():
    first = army("Good", "Fair", 10000, leader="Good")
    second = army("Good", "Mediocre", 15000, leader="Good")
    battle = fight(first, second, casualties=True, manoeuvres=True)
    give(battle, "offensive", "offensive", +1, +2)
    assert (morale(battle), troops(battle)) == (("Poor", "Poor"), (1000, 11000))
    battle.act("Red", "withdraw-side1")
    give(battle, +1, +3, "offensive", -1)
    (last,) = [line.event for line in battle.log() if line.event.kind == "casualties"][2:]
    assert last.numbers["slain"] == 1100
    assert (morale(battle)[0], troops(battle)) == ("Terrible", (0, 11000))
    assert ending(battle) == ("Blue", "destroyed")


def test_a_merged_army_has_the_training_of_its_largest_unit():
    units = [{"troops": 2600, "training": "Mediocre"}, {"troops": 12000, "training": "Poor"}]
    battle = fight({"units": units}, army())
    assert (ability(battle)[0], morale(battle)[0]) == ("Poor", "Poor")


def test_separate_militia_flee_while_the_guard_stands():
    units = [{"troops": 700, "training": "Great"}, {"troops": 2500, "training": "Terrible"}]
    battle = give(fight({"units": units}, army(), contingents="separate"), 0, +1)
    guard, militia = battle.muster()[0].units
    assert (guard.stats["morale"], guard.fate, militia.fate) == (1, "", "fled")
    assert not battle.outcome


def test_three_hungry_days_leave_the_garrison_poor_in_morale_but_fair_in_ability():
    battle = fight({"training": "Great"}, {"training": "Fair"}, siege={"rises_every": 0})
    assert morale(give(battle, +1, "wait", "wait"))[1] == "Fair"
    assert morale(give(battle, -2, "wait", "wait"))[1] == "Mediocre"
    battle.act("gm", "edit-siege", {"difficulty": "Good"})
    give(battle, +1, "assault", "wait")
    assert (morale(battle)[1], ability(battle)[1]) == ("Poor", "Fair")
    assert "assault" in battle.view().clock


def test_scale_multiplies_the_monsters_kills_and_divides_the_guards():
    units = [{"troops": 150, "scale": 3}, {"troops": 10, "scale": 7}]
    monsters = {"training": "Good", "units": units}
    battle = give(fight(monsters, army("Great", "Great", 700), casualties=True), 0, +1)
    assert troops(battle)[1] == 700 - 52
    assert [unit.stats["troops"] for unit in battle.muster()[0].units] == [150 - 35, 10]
    assert morale(battle) == ("Mediocre", "Good")


def test_the_stand_at_the_stronghold_is_won_at_terrible_morale():
    modifiers = [
        "more than three to one",
        "more cavalry",
        "fewer archers",
        "attacking a stronghold",
    ]
    invaders = {"training": "Good", "leader": "Terrible", "modifiers": modifiers}
    defenders = {"training": "Poor", "morale_bonus": 1, "leader": "Legendary"}
    battle = fight(invaders, defenders | {"modifiers": ["more pikes"]}, criticals=True)
    assert (ability(battle), morale(battle)) == (("Mediocre", "Good"), ("Good", "Mediocre"))
    assert morale(give(battle, +2, -1)) == ("Fair", "Poor")
    battle.act("gm", "deed", {"side": "Blue", "round": 3})
    assert morale(give(battle, 0, -4)) == ("Fair", "Poor")
    assert morale(give(battle, +3, +3)) == ("Poor", "Terrible")
    assert ability(battle) == ("Mediocre", "Fair")
    assert morale(give(battle, +1, +4))[1] == "Terrible"
    assert ending(battle) == ("Blue", "broke")
