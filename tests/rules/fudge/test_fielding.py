"""Armies of regiments under these rules, and units that leave or change sides."""

import pytest

import warroom
from tests.armies.generated import battle_of
from tests.rules.fudge.armies import ability, army, ending, fight, morale
from tests.scripted import give
from warroom.armies.survivors import regiments, survivors
from warroom.engine.accounts import Account
from warroom.engine.ruleset import QuickSide
from warroom.files.survivors import sequel
from warroom.play.registry import read_scenario
from warroom.rules.fudge.ruleset import Fudge


def one(troops=1000, name="Foot", **keys):
    return [{"name": name, "troops": troops, **keys}]


def fielded(first, second=None, **keys):
    return battle_of("fudge", first, second or one(), **keys)


def modifiers(first, second=None, **keys):
    return [side.modifiers for side in fielded(first, second, **keys).sides]


def left_of(battle, side):
    position = battle.position()
    return survivors(battle.rules, position.state, position.outcome, side)


def test_quality_is_training_the_general_leads_and_the_shaken_lose_a_level_of_morale():
    host = one(quality="Great") + one(100, "Levy", quality="Poor", condition="shaken")
    battle = warroom.Battle(fielded({"general": {"skill": "Good"}, "regiments": host}))
    stats = [(unit.stats["ability"], unit.stats["morale"]) for unit in battle.muster()[0].units]
    assert stats == [(2 + 1, 2), (-2 + 1, -3)]


@pytest.mark.parametrize(
    ("count", "keys", "troops", "scale"),
    [
        (100, {"worth": 0.6}, 60, None),
        (25, {"hp": 59}, 25, 5),
        (1, {"hp": 178}, 2, 8),
        (1, {"worth": 300}, 30, 10),
        (1, {"worth": 0.1}, 1, None),
    ],
)
def test_worth_becomes_scale_and_a_great_creature_is_several_troops(count, keys, troops, scale):
    (unit,) = fielded(one(count, **keys)).sides[0].units
    assert (unit.troops, unit.scale) == (troops, scale)


def test_a_dragon_that_takes_one_casualty_lives():
    battle = give(warroom.Battle(fielded(one(1, "Dragon", hp=178), one(80))), -3, -1)
    assert battle.muster()[0].stats["troops"] == 2 - 1  # 80 x 10% / 8
    assert left_of(battle, 0).army.troops == 1


@pytest.mark.parametrize(("troops", "levels"), [(1499, None), (1500, 1), (2499, 1), (2500, 2)])
def test_greater_strength_gives_a_level_or_two(troops, levels):
    assert modifiers(one(troops))[0].get("greater strength") == levels


def test_only_a_sides_greatest_advantage_counts_and_the_rest_is_said():
    host = one(500) + one(300, "Horse", kind="horse") + one(200, "Bows", kind="archers")
    assert modifiers(host, one(kind="pikes")) == [{"more cavalry": 1}, {"more pikes": 1}]
    assert "nothing is added for archers" in fielded(host).fielding.notes[0]
    assert modifiers(host, field="woods")[0] == {"more archers": 1}
    assert modifiers(one(950) + one(50, "Horse", kind="horse")) == [{}, {}]


def test_a_tired_army_that_attacks_held_ground_loses_a_level_for_each():
    field = {"ground": "hills", "held_by": "Sarn"}
    worse = {"exhausted": -1, "attacking a strong point": -1}
    assert modifiers(one(condition="tired"), field=field) == [worse, {}]


def test_walls_make_a_siege_and_the_garrison_keeps_what_it_has_not_eaten():
    scenario = fielded({"stores": 9, "regiments": one()}, field={"held_by": "Valmark", "walls": 15})
    assert (scenario.garrison, scenario.siege.walls) == (0, 3)
    battle = give(warroom.Battle(scenario), "wait", "wait")
    battle.act("Sarn", "withdraw-side2")
    assert left_of(battle, 0).army.stores == 8


def test_a_side_of_its_own_units_gives_an_army_and_says_what_was_guessed():
    units = [{"name": "Trolls", "troops": 60, "scale": 3}, {"name": "Mob", "training": "Poor"}]
    battle = fight({"training": "Legendary", "leader": "Good", "units": units}, army())
    guessed = battle.rules.guess_army(battle.position().state, 0)
    assert [(r.troops, r.kind, r.quality, r.worth_of_one) for r in guessed.regiments] == [
        (60, "monsters", "Superb", 3),
        (1000, "foot", "Poor", 1),
    ]
    assert guessed.general.skill == "Good"
    assert [each.troops for each in left_of(battle, 0).army.regiments] == [60, 1000]
    assert "1,000" in " ".join(left_of(battle, 0).notes)


def test_a_quick_battle_still_takes_legendary_troops():
    keys = Fudge.quick(QuickSide("Red", 9, Fudge.qualities[-1]), QuickSide("Blue", 9, "Terrible"))
    assert ability(warroom.Battle(read_scenario({"rules": "fudge", **keys}))) == (
        "Superb",
        "Terrible",
    )


HOST = {
    "units": [
        {"name": "Levy", "troops": 600, "training": "Poor", "characters": "Wren"},
        {"name": "Guard", "troops": 400, "training": "Good"},
    ]
}


def test_a_unit_that_changes_sides_takes_its_living_troops_and_leaves_its_dead():
    battle = give(fight(HOST, army(troops=1000), casualties=True), -4, -1)
    battle.act("gm", "leave-a1", "changes-sides")
    red, blue = battle.muster()
    assert red.account == Account(1000, standing=380, dead=50, left=570)
    assert blue.account == Account(1000, joined=570, standing=1570)
    assert (red.units[0].fate, battle.rules.losses(battle.position().state)) == ("left", (50, 0))
    assert (ability(battle), morale(battle)) == (("Good", "Fair"),) * 2
    again = sequel(battle)
    assert [[unit.name for unit in side.units] for side in again.scenario.sides] == [
        ["Guard"],
        ["Blue", "Levy"],
    ]
    assert (again.scenario.sides[1].units[1].characters[0].name, again.notes) == ("Wren", ())


@pytest.mark.parametrize("orders", [(), ("assault", "wait")])
def test_an_army_whose_last_unit_marches_off_has_withdrawn(orders):
    battle = give(fight(army(), army(), siege={"stores": 9} if orders else None), *orders)
    battle.act("gm", "leave-a1", "leaves")
    assert ending(battle) == ("Blue", "withdrew")
    assert battle.muster()[0].units[0].fate == "left"


@pytest.mark.parametrize("casualties", [False, True])
def test_the_odds_after_a_unit_has_left_are_those_of_the_army_without_it(casualties):
    options = {"casualties": casualties, "contingents": "separate"}
    battle = fight(HOST, army(troops=500), **options)
    battle.act("gm", "leave-a1", "leaves")
    without = fight({"units": HOST["units"][1:]}, army(troops=500), **options)
    assert warroom.odds(battle).wins == pytest.approx(warroom.odds(without).wins, abs=0.01)


def test_a_regiment_that_changed_sides_is_counted_in_people_on_both():
    battle = warroom.Battle(fielded(one() + one(1, "Dragon", worth=300)))
    battle.act("gm", "leave-a2", "changes-sides")
    ours, theirs = (regiments(battle.rules, battle.position().state, None, s)[1] for s in (0, 1))
    assert (ours.account, theirs.account) == (Account(1, left=1), Account(joined=1, standing=1))
