"""An army under drill goes in together. Red is the first side, along the bottom edge."""

from math import dist
from random import Random
from statistics import fmean

import pytest

import warroom
from tests.rules.orders.fields import Field, unit
from warroom.analysis.playtests.games import Game
from warroom.bots import opponents
from warroom.engine.board import INCH
from warroom.ground.measured.blocks import touching
from warroom.play.registry import rules_for
from warroom.rules.orders.book.decisions import ActAlone, Command
from warroom.rules.orders.book.state import Status, Verb

LEADERS = [{"type": "lord", "intelligence": 6, "at": "30,40"}]


def with_stalled_foot(first, blue, y=44):
    red = [first, *(unit("spearmen", x, y) for x in (30, 36, 42))]
    field = Field(red, blue, LEADERS)
    for counter in ("A2", "A3", "A4"):
        field.change(counter, status=Status.FAILED, alert=False)
    return field


def order(field):
    return Command(0, field.state, field.rules.setting).drill(Random(0))


@pytest.mark.parametrize(("foot", "charges"), [(44, False), (34, True)])
def test_horse_charge_only_where_the_foot_can_soon_join_them(foot, charges):
    field = with_stalled_foot(unit("knights", 22, 35), [unit("levy", 22, 27)], foot)
    assert (order(field).verb is Verb.CHARGE) is charges


def test_a_victor_does_not_chase_shooters_into_the_enemys_rear_and_goes_back_to_the_line():
    blue = [unit("archers", 20, 13), unit("spearmen", 36, 26)]
    field = with_stalled_foot(unit("knights", 20, 18), blue, 32)
    assert field["A1"].alert
    assert ActAlone(0, field.state, field.rules.setting).drill(Random(0)).verb is not Verb.CHARGE
    field.change("A1", alert=False)
    back = order(field)
    assert back.verb is Verb.MOVE
    assert dist(back.to, field["A2"].block.at) < dist(field["A1"].block.at, field["A2"].block.at)


def test_a_straggler_forms_up_on_the_flank_of_the_line():
    field = with_stalled_foot(unit("knights", 23, 44), [unit("levy", 36, 4)], 36)
    move = order(field)
    assert touching(field["A1"].block.placed(move.to, move.facing), field["A2"].block)


def test_horse_do_not_take_their_orders_with_a_duller_neighbour():
    field = Field([unit("knights", 30, 44), unit("levy", 36, 44)], [unit("levy", 33, 4)], LEADERS)
    assert len(order(field).units) == 1


@pytest.mark.slow
def test_after_the_armies_meet_a_unit_is_seldom_out_in_front_of_its_whole_line():
    """By more than 6 inches, at the start of a turn, short of the scramble of the last."""
    rules, out_in_front = rules_for(warroom.load("even-field")), []
    for seed in range(40):
        game, states = Game(rules, opponents.pair("drill"), str(seed)), []
        game.watch = states.append
        game.play()
        met = next((s.turn for s in states if any(u.contacts for u in s.units)), 6)
        for state in {s.turn: s for s in reversed(states) if met < s.turn < 6}.values():
            for side, forward in ((0, -1), (1, 1)):
                line = sorted(forward * u.block.y for u in state.army(side) if not u.base.range)
                out_in_front += [line[-1] - line[-2] > 6 * INCH] if len(line) > 2 else []
    assert len(out_in_front) > 100
    assert fmean(out_in_front) < 0.21
