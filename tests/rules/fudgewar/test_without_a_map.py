import pytest

import warroom
from tests.rules.fudgewar.skirmish import Skirmish, attack, facts, order, soldier
from warroom.engine.events import Outcome, Reason
from warroom.rules.fudgewar.book.state import Fate, Phase

MOVED = ("done", "done", {}, {})
"""Both sides have moved, and say that nobody touches an enemy."""


def by_hand(red, blue, **keys):
    return Skirmish(red, blue, table=False, **keys)


def test_the_same_dice_give_the_same_story_with_a_map_and_without():
    mapped = Skirmish([soldier("10,10")], [soldier("10,23")]).shooting()
    mapped.play(attack("A", "M"), 1, 0, 0)
    told = by_hand([soldier()], [soldier()]).play(*MOVED)
    assert (
        told.play(attack("A", "M"), {"distance": 12}, 1, 0, 0).table.events == mapped.table.events
    )


def test_an_attack_shows_its_chances_by_band_and_then_for_the_distance_given():
    battle = warroom.Battle(by_hand([soldier()], [soldier()]).rules.scenario)
    for answer in (4, -4, "first", *MOVED):
        battle.answer("gm", battle.questions()[0].id, answer)
    bands = facts(battle.outlook("gm", battle.questions()[0].id, attack("A", "M")))
    battle.answer("gm", battle.questions()[0].id, attack("A", "M"))
    measured = facts(battle.outlook("gm", battle.questions()[0].id, {"distance": "60cm"}))
    # Of the 6,561 throws of both, 10 x 66 + 4 x 76 + 80 are Great or better and higher.
    assert measured["Hit"] == "16%"
    assert bands['To 36", in the open'].startswith("hit 16%")


@pytest.mark.parametrize("seen", [{"distance": 37}, {"cover": "blocked"}])
def test_a_shot_that_proves_impossible_is_not_spent(seen):
    fight = by_hand([soldier()], [soldier()]).play(*MOVED, attack("A", "M"), seen)
    assert (fight["A"].acted, fight.wants) == (False, "0/shooting")


def test_the_players_say_who_is_under_a_blast():
    fight = by_hand([soldier(equipment="grenade")], [soldier(count=3)]).play(*MOVED)
    fight.play(attack("A", "M1"), 2, 0, {"centre": "M1", "ring1": "M3"}, 1, 1)
    assert (fight["M1"].fate, fight["M2"].injuries, fight["M3"].injuries) == (Fate.FALLEN, 0, 1)


def test_only_figures_said_to_touch_an_enemy_fight_hand_to_hand():
    fight = by_hand([{"count": 2}], [{}]).play("done", "done", {"engaged": "A2"}, {})
    assert (fight.state.phase, fight.state.queue) == (Phase.HAND_TO_HAND, ("A2",))


def test_morale_asks_for_the_leader_in_reach_and_where_the_fugitives_ran():
    fight = by_hand([{"count": 2}, {"type": "commander"}, {"count": 2}], [{}])
    fight.set("A2", fate=Fate.KILLED).closing("A")
    fight.play("nobody", 0, {"gone": "A1", "passed": "C"}, "B", -4)
    assert fight["A1"].fate is Fate.FLED
    assert "checks for panic (2 of 2 left): Mediocre, needing Mediocre" in fight.table.story


def test_figures_get_in_and_out_and_climb_when_told_to():
    fight = by_hand([{"type": "vehicle"}, {"count": 2}], [{}])
    fight.play(order("join", "B1", "A"), order("climb", "B2"), -1)
    assert fight["B1"].inside == "A"
    assert "is stopped by an obstacle" in fight.table.story


def test_the_owner_of_a_mine_says_when_it_is_crossed():
    fight = by_hand([soldier()], [{}], mines=[{}]).act("mine-2").play({"centre": "A"}, 0)
    assert fight.state.outcome == Outcome(1, Reason.DESTROYED)


def test_the_gm_says_who_holds_the_objectives():
    keys = {"victory": "objectives", "objectives": ["The rug"], "options": {"hold_turns": 1}}
    fight = by_hand([{}], [{}], **keys).closing().play("Blue")
    assert fight.state.outcome == Outcome(1, Reason.OBJECTIVE)


def test_odds_say_that_they_need_a_map():
    with pytest.raises(warroom.WarroomError, match="no map"):
        warroom.odds(warroom.load("toy-box"))


def test_a_volley_offers_the_distance_that_was_just_measured():
    fight = by_hand([soldier(count=2)], [soldier()]).play(*MOVED)
    fight.play(attack("A", "M"), {"distance": 12, "cover": "light"}, -4, {}, -4)
    assert fight.table.story.count('12", light cover') == 2


def test_nobody_is_asked_who_leads_the_commander():
    fight = by_hand([{"type": "commander"}, {"count": 2}], [{}]).play("done", "done")
    assert [field.name for field in fight.choice().form()] == ["engaged", "B leader"]
    assert fight.play({}, {})["A"].leader == "A"
