"""How the bots keep a commander alive."""

from random import Random

import pytest

import warroom
from tests.rules.fudgewar.skirmish import rules_of, soldier
from tests.rules.fudgewar.test_plans import BARN, SWORDS, after
from warroom.bots import opponents
from warroom.engine.board import INCH
from warroom.engine.simulation import QuickTable
from warroom.play.registry import rules_for
from warroom.rules.fudgewar.book.state import Phase
from warroom.rules.fudgewar.scenario.terrain import Cover

OFFICER = {"type": "commander", "training": "Great", "equipment": ["pistol"]}
RIFLES = soldier("24,26", count=9)


def deployed(rules, bot=opponents.DRILL):
    state, table = rules.start(), QuickTable(Random(1), (bot, bot))
    for _ in range(6):
        if state.phase is Phase.DEPLOYMENT:
            state = rules.beat(state, table)
    assert state.phase is Phase.INITIATIVE
    return state


def covers(rules, state, figure):
    """What he has against each enemy; None is out of sight."""
    at, foes = state[figure].at, state.standing(1 - state[figure].side)
    return {rules.setting.ground.cover(foe.at, at) for foe in foes}


def test_a_commander_deploys_where_his_first_move_hides_him_and_baseline_leaves_him_in_line():
    shed = {"kind": "building", "rectangle": ["29,10", "33,13"]}
    rules = rules_of([OFFICER, soldier("26,3", count=4)], [RIFLES], shed)
    assert covers(rules, after(1, rules, opponents.DRILL), "A") == {None}
    assert deployed(rules, opponents.BASELINE)["A"].at == rules.start()["A"].at


def test_with_nothing_to_hide_behind_he_deploys_by_a_wall():
    wall = {"kind": "wall", "rectangle": ["32,9", "38,9.5"]}
    rules = rules_of([OFFICER, soldier("28,3", count=4)], [RIFLES], wall)
    assert covers(rules, after(1, rules, opponents.DRILL), "A") == {Cover.HEAVY}


def test_a_commander_whom_nobody_can_shoot_stays_in_the_line():
    rules = rules_of([OFFICER, soldier("26,3", count=4)], [soldier("24,40", **SWORDS)], BARN)
    assert deployed(rules)["A"].at == rules.start()["A"].at


def test_a_commander_goes_round_a_corner_to_hide():
    rules = rules_of(
        [OFFICER | {"at": "25,9.5"}, soldier("22,6", count=4)],
        [soldier("16,20", count=4), soldier("40,22", count=4)],
        BARN,
    )
    state = after(1, rules, opponents.DRILL)
    assert covers(rules, state, "A") == {None} and state["A"].at[1] < 8 * INCH


@pytest.mark.slow
def test_nobody_has_a_shot_at_either_commander_in_the_first_turn_of_orchard():
    rules = rules_for(warroom.load("orchard"))
    for first in (0, 1):
        state = deployed(rules).but(phase=Phase.MOVEMENT, movers=(first, 1 - first))
        state = after(1, rules, opponents.DRILL, opponents.DRILL, state)
        assert covers(rules, state, "A") == covers(rules, state, "M") == {None}
