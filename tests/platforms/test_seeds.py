"""Python 3.12 changed how `sum` adds floats. No battle may depend on which way it is done."""

import builtins
import sys
from functools import reduce
from operator import add

import pytest

import warroom
from warroom.bots import opponents
from warroom.bots.general import General
from warroom.files.examples import examples
from warroom.play.registry import rules_for

OUR_SUM = sum
MOST_BEATS = 150


def in_turn(terms):
    return reduce(add, terms)


def compensated(terms):
    """Neumaier's method, which keeps what each addition rounds away."""
    total = lost = 0.0
    for term in terms:
        large, small = (total, term) if abs(total) >= abs(term) else (term, total)
        total += term
        lost += large - total + small
    return total + lost


OURS, THEIRS = (compensated, in_turn) if sys.version_info >= (3, 12) else (in_turn, compensated)


def other_pythons_sum(iterable, /, start=0):
    terms = [*iterable]
    total = OUR_SUM(terms, start)
    return THEIRS([start, *terms]) if type(total) is float and total - total == 0 else total


def bots_can_play(name):
    return not rules_for(warroom.load(name)).needs_people


def on_both_pythons(monkeypatch, name, seed, bot, beats):
    def events():
        battle = warroom.Battle(warroom.load(name), seed=seed)
        battle.play_on(opponents.every_seat((bot, bot)), beats=beats)
        return [line.event for line in battle.log()]

    ours = events()
    with monkeypatch.context() as patch:
        patch.setattr(builtins, "sum", other_pythons_sum)
        theirs = events()
    assert len(ours) > 3
    return ours, theirs


def test_the_two_ways_of_adding_are_this_pythons_and_another():
    tenths = [0.1] * 10
    assert (in_turn(tenths), compensated(tenths)) == (0.9999999999999999, 1.0)
    assert OURS(tenths) == sum(tenths) != other_pythons_sum(tenths)


@pytest.mark.slow
@pytest.mark.parametrize("name", [each.name for each in examples() if bots_can_play(each.name)])
def test_drill_fights_the_same_battle_however_floats_are_added(monkeypatch, name):
    ours, theirs = on_both_pythons(monkeypatch, name, 2, opponents.DRILL, MOST_BEATS)
    assert ours == theirs


@pytest.mark.slow
@pytest.mark.parametrize("name", ["salt-road", "tern-ford", "millbrook", "orchard", "even-field"])
def test_a_searching_bot_fights_the_same_battle_however_floats_are_added(monkeypatch, name):
    ours, theirs = on_both_pythons(monkeypatch, name, 2, General("cadet", effort=0.02), 12)
    assert ours == theirs
