"""Every example plays on soundly, under random answers, with events of every kind laid over it."""

from math import isclose
from random import Random

import pytest
from msgspec.structs import astuple

import warroom
from tests.conformance.driving import every_example, scenario_of, stops
from warroom.bots.opponents import every_seat
from warroom.events.waiting import listed_units
from warroom.files.scenarios import without_defaults
from warroom.play.registry import read_scenario, rules_for


def with_events(scenario):
    """The last unit that can be spared arrives, and the enemy's last goes over."""
    stated, (first, second) = without_defaults(scenario), scenario.side_names
    rules = rules_for(scenario)
    turncoat = rules.event_hooks(rules.scenario).troops(rules.start(), 1)[-1]
    events = [
        {"name": "Omen", "when": "turn 1", "add": {"attack": 1}, "for": [first], "lasts": 2},
        {"name": "Dismay", "when": f"{first} has lost 1%", "say": "They waver.", "secret": True},
        {
            "name": "Treachery",
            "when": "turn 2",
            "change_sides": [f"{turncoat.names[0]} of {second}"],
        },
    ]
    for late in reversed([each for each in listed_units(scenario) if each.side == 0]):
        relief = {"name": "Relief", "when": "turn 1", "arrive": [f"{late.names[0]} of {first}"]}
        try:
            return read_scenario(stated | {"events": [relief, *events]})
        except warroom.BadInput:
            continue
    return read_scenario(stated | {"events": events})


@pytest.mark.slow
@every_example
def test_events_fire_once_and_everybody_is_still_counted_after_a_resume(example):
    battle = warroom.Battle(with_events(scenario_of(example.name)), seed=1)
    while battle.view().clock == "Setting up":  # A large army takes long to deploy at random.
        battle.play_on(every_seat(), beats=1)
    for _ in stops(battle, Random(1), 80, apart=2):
        if battle.view().rounds >= 2:
            break
    told = [line.event.text for line in battle.log() if line.event.kind == "event"]
    assert told
    assert len(told) == len(set(told))
    again = warroom.Battle.resume(battle.record.entries)
    assert again.view() == battle.view()
    for army in filter(lambda each: each.account, again.muster()):
        began, joined, *ends = astuple(army.account)
        assert isclose(began + joined, sum(ends))
