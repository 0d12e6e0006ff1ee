"""Chooses the examples that a case can say something about."""

from functools import cache

import pytest

from tests.conformance.driving import begin
from warroom.bots import opponents
from warroom.engine.seats import SIDES
from warroom.engine.simulation import QuickTable
from warroom.files.examples import examples

BEATS = 12


class _Watching(QuickTable):
    seals = False

    def sealed(self, first, second):
        self.seals = True
        return super().sealed(first, second)


@cache
def capabilities(example):
    """What the example shows of its rule set in its first few beats."""
    battle, rng = begin(example)
    rules, table = battle.rules, _Watching(rng, opponents.pair("random"))
    states = [rules.start()]
    while len(states) < BEATS and not rules.outcome(states[-1]):
        states.append(rules.beat(states[-1], table))
    found = {
        "a board": battle.board,
        "sealed choices": table.seals,
        "secrets": any(rules.known(each, side) != each for each in states for side in SIDES),
        "bots": not rules.needs_people,
        "an account": all(side.account for side in battle.muster()),
        "units": any(side.units for side in battle.muster()),
        "few counters": len(battle.view().picture.counters) < 60,
    }
    return {name for name, present in found.items() if present}


def examples_with(*wanted):
    chosen = [each for each in examples() if capabilities(each) >= {*wanted}]
    assert chosen, wanted
    return pytest.mark.parametrize("example", chosen, ids=lambda each: f"{each.rules}-{each.name}")
