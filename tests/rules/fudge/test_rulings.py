import pytest

from tests.rules.fudge.armies import ability, army, ending, fight, morale, troops
from tests.scripted import give
from warroom import BadInput, NotOpen
from warroom.engine.ladder import FOUR_DF
from warroom.rules.fudge.book.morale import morale_lost

WAIT = "wait", "wait"


def test_morale_lost_rises_with_every_three_levels():
    assert [morale_lost(result) for result in range(-2, 8)] == [0, 0, 1, 1, 1, 2, 2, 2, 3, 3]


@pytest.mark.parametrize(
    ("method", "leaders", "abilities"),
    [
        ("compared", ("Legendary", "Superb"), ("Great", "Fair")),
        ("compared", ("Good", "Good"), ("Fair", "Fair")),
        ("compared", ("Poor", None), ("Good", "Mediocre")),
        ("compared", ("Terrible", "Poor"), ("Mediocre", "Good")),
        ("compared", (None, None), ("Fair", "Fair")),
        ("rated", (None, "Legendary"), ("Terrible -1", "Legendary")),
    ],
)
def test_leadership(method, leaders, abilities):
    sides = ({"training": "Fair", "leader": leader} for leader in leaders)
    assert ability(fight(*sides, leadership=method)) == abilities


def test_a_great_obstacle_costs_its_attacker_two_levels():
    assert ability(fight({"training": "Fair", "obstacle": "Great"}, army()))[0] == "Poor"


def test_a_modifier_past_two_levels_draws_a_warning():
    assert not fight(army(modifiers={"walls": -2}), army()).rules.warnings()
    assert "walls" in fight(army(modifiers={"walls": -3}), army()).rules.warnings()[0]


def test_a_deed_turns_a_miss_into_a_hit_in_its_own_round_only():
    battle = fight(army(), army())
    battle.act("gm", "deed", {"side": "Red", "round": 2})
    assert [morale(give(battle, -1, -1))[1] for _ in range(3)] == ["Fair", "Mediocre", "Mediocre"]


def test_the_gm_gives_a_modifier_for_some_rounds_and_removes_another_by_its_name():
    battle = fight(army(modifiers={"hill": 2}), army())
    battle.act("gm", "modifier", {"side": "Red", "name": "artillery", "rounds": 2})
    assert ability(battle)[0] == "Superb"
    battle.act("gm", "edit-side1", {"remove": ["hill"]})
    assert [ability(give(battle, -4, -4))[0] for _ in range(2)] == ["Good", "Fair"]


def test_a_triumph_lifts_morale_no_higher_than_legendary():
    battle = fight(army(morale="Legendary"), army(), criticals=True)
    assert morale(give(battle, +4, -1))[0] == "Legendary"


def test_without_criticals_the_extreme_rolls_are_only_results():
    battle = give(fight(army(), army()), +4, -4)
    assert (morale(battle), ability(battle)) == (("Fair", "Poor"), ("Fair", "Fair"))


def test_both_breaking_at_once_is_a_draw():
    battle = fight(army(morale="Terrible"), army(morale="Terrible"))
    assert ending(give(battle, 0, 0)) == (None, "both broke")


def test_two_armies_that_cannot_hurt_each_other_are_in_stalemate():
    assert ending(fight(army(-5), army(-5))) == (None, "stalemate")
    assert ending(fight(army(-4), army(-5))) is None


@pytest.mark.parametrize(
    ("declared", "lost"),
    [(("offensive", "defensive"), 51), (("defensive", "neither"), 25), (("defensive",) * 2, 13)],
)
def test_manoeuvres_multiply_casualties_which_round_half_up(declared, lost):
    battle = fight(army(troops=1010), army(troops=1000), casualties=True, manoeuvres=True)
    assert troops(give(battle, *declared, 0, -4)) == (1010, 1000 - lost)


def test_losses_fall_in_proportion_on_the_most_numerous_scale():
    units = [{"troops": 600}, {"troops": 300}, {"troops": 20, "scale": 2}]
    battle = fight(army(troops=1800), {"training": "Fair", "units": units}, casualties=True)
    assert [unit.stats["troops"] for unit in give(battle, 0, -4).muster()[1].units] == [
        540,
        270,
        20,
    ]


def test_a_single_monster_kills_at_its_damage_scale():
    dragon = {"training": "Fair", "units": [{"troops": 1, "scale": 9, "damage_scale": 100}]}
    assert troops(give(fight(dragon, army(troops=50), casualties=True), +3, -4)) == (1, 35)


def test_the_unit_marked_to_lead_sets_the_morale_loss_and_each_kills_by_its_own_result():
    units = [
        {"troops": 100, "training": "Superb", "leads": True},
        {"troops": 1000, "training": "Mediocre"},
    ]
    battle = fight({"units": units}, army(troops=500), contingents="separate", casualties=True)
    give(battle, 0, -4)
    assert (morale(battle)[1], troops(battle)[1]) == ("Poor", 500 - 15 - 50)


@pytest.mark.parametrize(
    ("rival", "rolls", "away"),
    [("Fair", (1, 0), True), ("Fair", (1, 1), False), (None, (0,), True), (None, (-1,), False)],
)
def test_a_withdrawal_must_beat_the_enemy_leader_or_reach_fair(rival, rolls, away):
    battle = fight(army(leader="Fair"), army(leader=rival))
    battle.act("Red", "withdraw-side1")
    assert ending(give(battle, *rolls)) == (("Blue", "withdrew") if away else None)
    assert [each.key for each in battle.questions()] == ([] if away else ["1/attack"])


def test_an_army_without_a_leader_cannot_withdraw():
    with pytest.raises(NotOpen):
        fight(army(), army()).act("Red", "withdraw-side1")


def test_if_both_withdraw_it_is_a_draw():
    battle = fight(army(leader="Fair"), army(leader="Fair"))
    battle.act("Red", "withdraw-side1")
    battle.act("Blue", "withdraw-side2")
    assert ending(battle) == (None, "withdrew")


def test_hunger_begins_when_stores_end_and_gets_harder_every_three_days():
    battle = fight(army(), army(), siege={"stores": 1})
    give(battle, *WAIT, *(0, *WAIT) * 3)
    assert morale(battle)[1] == "Fair"
    assert morale(give(battle, 0, *WAIT))[1] == "Mediocre"


def test_supply_restores_what_hunger_took():
    battle = give(fight(army(), army(), siege={}), -1, *WAIT, -1, *WAIT)
    assert morale(battle)[1] == "Poor"
    battle.act("gm", "edit-siege", {"supply_line": True})
    assert morale(battle)[1] == "Fair"


def test_a_starved_garrison_surrenders():
    battle = fight(army(), army(morale="Terrible"), siege={})
    assert ending(give(battle, +2)) == ("Red", "surrendered")


def test_relief_lifts_the_siege():
    battle = fight(army(), army(), siege={"supply_line": True, "relief": 3})
    assert ending(give(battle, *WAIT, *WAIT)) == ("Blue", "out of time")


def test_walls_count_in_an_assault_and_not_in_a_sortie_which_lifts_the_siege_if_won():
    siege = {"stores": 9, "walls": "Great"}
    assert ability(give(fight(army(), army(), siege=siege), "assault", "wait"))[0] == "Poor"
    sortie = give(fight(army(morale="Terrible"), army(), siege=siege), "wait", "sortie")
    assert ability(sortie)[0] == "Fair"
    assert ending(give(sortie, -1, 0)) == ("Blue", "broke")


def test_a_fight_that_has_ended_the_siege_is_no_longer_shown_as_under_way():
    battle = give(fight(army(), army(morale="Terrible"), siege={"stores": 9}), "assault", "wait")
    assert battle.view().picture.panels[2].gauges[-1].label == "Under way"
    assert give(battle, 0, -4).view().picture.panels[2].gauges[-1].label != "Under way"


def test_a_besieger_who_calls_off_an_assault_goes_on_with_the_siege():
    battle = give(fight(army(leader="Fair"), army(), siege={"stores": 9}), "assault", "wait")
    battle.act("Red", "withdraw-side1")
    assert (ending(give(battle, 0)), battle.view().clock) == (None, "Day 2")


def test_the_gm_alone_is_reminded_of_a_character_whose_unit_breaks():
    battle = give(fight(army(), army(morale="Poor", characters=["Wren"])), 0, -4)
    assert "Wren" not in " ".join(line.event.text for line in battle.log("gm"))
    give(battle, 0, -4)
    (reminder,) = (line.event for line in battle.log() if line.event.kind == "reminder")
    assert (reminder.text, reminder.seen_by.name) == ("Blue broke. What becomes of Wren?", "GM")


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        *[("++0-", 1), ("- - - -", -4), ("1 1 0 -1", 1), ("+2", 2), ("\N{MINUS SIGN}3", -3)],
        *[("3d6 4", -4), ("3d6 5", -3), ("3d6 11", 0), ("3d6 6 6 4", 3), ("3d6 17", 4)],
        *[("d100 1", -4), ("d100 38", -1), ("d100 39", 0), ("d100 99", 3), ("d100 100", 4)],
    ],
)
def test_real_dice_are_typed_as_faces_a_total_or_other_dice(typed, total):
    assert FOUR_DF.read(typed)[0] == total


def test_casualties_need_troop_counts_and_manoeuvres_need_casualties():
    with pytest.raises(BadInput, match="need a troop count"):
        fight(army(), army(), casualties=True)
    with pytest.raises(BadInput, match="casualties: true"):
        fight(army(), army(), manoeuvres=True)


def merged(*groups):
    return fight({"units": [{"troops": n, "training": level} for n, level in groups]}, army())


def test_a_merged_army_has_the_training_that_most_of_its_troops_have():
    battle = merged((70, "Great"), (40, "Mediocre"), (40, "Mediocre"))
    assert (ability(battle)[0], morale(battle)[0]) == ("Mediocre", "Mediocre")
    assert ability(merged((80, "Great"), (40, "Poor"), (40, "Poor")))[0] == "Great"


@pytest.mark.parametrize(
    ("troops", "training", "then"),
    [(20, "Great", "Great"), (10, "Great", "Poor"), (75, "Good", "Poor"), (81, "Good", "Good")],
)
def test_reinforcements_set_the_training_only_if_their_group_becomes_the_largest(
    troops, training, then
):
    battle = merged((40, "Poor"), (40, "Poor"), (70, "Great"))
    battle.act("gm", "reinforce", {"side": "Red", "troops": troops, "training": training})
    assert (ability(battle)[0], morale(battle)[0]) == (then, then)
