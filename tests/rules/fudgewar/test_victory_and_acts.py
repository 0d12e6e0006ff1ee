import pytest

from tests.rules.fudgewar.skirmish import Skirmish, attack, soldier
from warroom.engine.errors import Illegal
from warroom.engine.events import Outcome, Reason
from warroom.play.registry import read_scenario
from warroom.rules.fudgewar.book.state import Fate

FAR = {"at": "40,46"}
HILLS = {
    "victory": "objectives",
    "objectives": [{"name": "West", "at": "10,10"}, {"name": "East", "at": "30,10"}],
}


def test_killing_the_commander_wins_where_that_is_the_aim():
    blue = [{"type": "commander", "at": "10,17"}, FAR]
    fight = Skirmish([soldier("10,10")], blue, victory="commander").shooting()
    assert fight.play(attack("A", "M"), 4, 0, 4).state.outcome == Outcome(0, Reason.OBJECTIVE)


def test_holding_every_objective_for_two_turns_wins():
    fight = Skirmish([{"at": "10,13"}, {"at": "30,13"}], [FAR], **HILLS).closing().play()
    assert (fight.state.holders, fight.state.outcome) == ((0, 0), None)
    assert fight.closing().play().state.outcome == Outcome(0, Reason.OBJECTIVE)


def test_at_the_turn_limit_more_objectives_win_and_a_contested_one_is_nobodys():
    red, blue = [{"at": "10,13"}], [{"at": "10,7"}, {"at": "30,13"}]
    fight = Skirmish(red, blue, options={"turns": 1}, **HILLS).closing().play()
    assert (fight.state.holders, fight.state.outcome) == ((None, 1), Outcome(1, Reason.OBJECTIVE))


def test_a_rout_that_runs_out_of_time_is_a_draw():
    fight = Skirmish([{"at": "9,9"}], [FAR], options={"turns": 1}).closing().play()
    assert fight.state.outcome == Outcome(None, Reason.OUT_OF_TIME)


@pytest.mark.parametrize(("garrison", "winner"), [({"inside": "Fort"}, 1), (FAR, 0)])
def test_an_empty_base_is_captured_and_one_kept_to_the_end_wins(garrison, winner):
    blue = [{"name": "Fort", "type": "base", "at": "10,12"}, garrison]
    fight = Skirmish([{"at": "10,10"}], blue, victory="base", options={"turns": 1})
    assert fight.closing().play().state.outcome == Outcome(winner, Reason.OBJECTIVE)


def test_a_deed_is_credited_to_its_character_and_lasts_the_turn():
    fight = Skirmish([soldier("10,10", characters="Ada")], [soldier("10,17", equipment=[])])
    fight.act("deed", {"figure": "A", "what": "a steady hand", "bonus": 2})
    assert fight.table.events[0].characters == ("Ada",)
    assert "Great against Great" in fight.shooting().play(attack("A", "M"), 0, 2).table.story
    assert not fight.state.modifiers


def test_a_modifier_for_a_side_expires_after_its_turns():
    fight = Skirmish([{"at": "9,9"}], [FAR])
    fight.act("modifier", {"side": "Blue", "name": "dawn", "levels": 3, "turns": 2})
    assert fight.closing().play(0, 0, "first").state.initiative == (0, 3)
    assert fight.closing().play(1, 0, "first").state.initiative == (1, 0)


def test_a_commander_killed_by_an_edit_is_mourned():
    fight = Skirmish([{"type": "commander", "at": "9,9"}, {"at": "19,9"}], [FAR])
    assert fight.act("edit-figure", {"injuries": 4}, "A").play().wants == "B/morale"


def test_the_gm_changes_a_card_and_moves_a_figure():
    fight = Skirmish([{"at": "9,9"}], [FAR]).act("move", "20,20", "A")
    fight.act("edit-card", {"offense": "Great", "equipment": "bow"}, "A")
    card = fight.setting.card(fight["A"])
    assert (fight.at("A"), card.offense, card.weapons[0].name) == ((20, 20), 2, "bow")
    with pytest.raises(Illegal, match="not on an equipment list"):
        fight.act("edit-card", {"equipment": "planet cracker"}, "A")


def test_reinforcements_join_the_fight_and_the_survivors():
    fight = Skirmish([soldier("9,9", count=3)], [FAR]).set("A1", fate=Fate.KILLED)
    fight.act("reinforce", {"side": "Red", "name": "Guard", "count": 2, "equipment": "bow"})
    assert [each.id for each in fight.choice().mobile] == ["A2", "A3", "B1", "B2"]
    rosters = zip("XY", fight.rules.survivors(fight.state), strict=True)
    again = read_scenario(
        {"rules": "fudgewar", "sides": [{"name": n, "units": u} for n, u in rosters]}
    )
    assert [(unit.name, unit.count) for unit in again.sides[0].units] == [
        ("Red 1", 2),
        ("Guard", 2),
    ]
