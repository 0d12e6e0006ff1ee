"""A playtest counts facts without wording them, and must count what their events say."""

import pytest

from tests.conformance.capabilities import examples_with
from tests.conformance.driving import begin
from warroom.analysis.playtests.games import Game
from warroom.analysis.playtests.tally import harm_in
from warroom.bots import opponents
from warroom.engine.facts import RuleFact, worded


@pytest.mark.slow
@examples_with("few counters")
def test_a_fact_has_the_kind_and_the_harm_of_its_event(example):
    heard = []

    def listen(told):
        heard.append(told)
        if isinstance(told, RuleFact):
            event = worded(told)
            assert told.kind == event.kind
            assert [each for each in told.harm() if each[1]] == harm_in(event)

    for bots in (("drill", "drill"), ("random", "drill")):
        game = Game(begin(example)[0].rules, opponents.pair(bots), "1")
        game.listen = listen
        game.play()
    assert heard
    if type(game.rules).__module__.startswith("warroom."):  # A plug-in may word its own events.
        assert all(isinstance(each, RuleFact) for each in heard)


@pytest.mark.slow
@examples_with("few counters")
def test_the_fallen_are_the_units_with_a_fate_in_the_muster(example):
    rules = begin(example)[0].rules
    for seed in "12":
        game = Game(rules, opponents.pair("random,drill"), seed)
        game.play()
        units = [army.units for army in rules.muster(game.state)]
        fated = [(side, at) for side in (0, 1) for at, unit in enumerate(units[side]) if unit.fate]
        assert rules.fallen(game.state) == fated
