"""How events are read, what is refused, and what gets a warning."""

import pickle
from fractions import Fraction

import pytest

import warroom
from tests.analysis.test_playtest import played
from tests.events.scenes import SHIRES, armies, battle_of, every_rule_set, faults, shipped
from warroom.events import triggers
from warroom.events.rules import WithEvents
from warroom.events.triggers import Kind, Trigger
from warroom.files import scenarios
from warroom.play.registry import read_scenario, rules_for


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("turn 4", Trigger(Kind.TIME, "turn", 4)),
        ("At the start of  Round 12.", Trigger(Kind.TIME, "round", 12)),
        ("Valmark has lost half", Trigger(Kind.LOSSES, "Valmark", Fraction(1, 2))),
        ("the Scots have lost one third", Trigger(Kind.LOSSES, "the Scots", Fraction(1, 3))),
        ("Rome loses 40 % of its army", Trigger(Kind.LOSSES, "Rome", Fraction(2, 5))),
        ("the mill is taken", Trigger(Kind.TAKEN, "the mill")),
        ("Rome takes High Falls", Trigger(Kind.TAKEN, "High Falls", taker="Rome")),
        ("High Falls falls", Trigger(Kind.FALLS, "High Falls")),
        ("Harold is killed", Trigger(Kind.FALLS, "Harold")),
    ],
)
def test_a_trigger_is_read_as_people_say_it(typed, meant):
    assert triggers.read(typed) == meant


def said(**keys):
    return {"name": "Omen", "when": "turn 2", "say": "A comet.", **keys}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("event", "path", "advice"),
    [
        (said(when="trun 4"), ("when",), 'Did you mean "turn 4"?'),
        (said(when="Aldermoor has lots half"), ("when",), '"Aldermoor has lost half"?'),
        (said(when="whenever"), ("when",), 'Use "turn 4", '),
        (said(when="turn 0"), ("when",), "Use one from 1 to 3,650."),
        (said(when="Aldermoor has lost haf"), ("when",), 'Did you mean "half"?'),
        (said(when="Aldermor has lost half"), ("when",), 'Did you mean "Aldermoor"?'),
        (said(when="the mil is taken"), ("when",), 'Did you mean "the mill"?'),
        (said(when="Thornwik takes the mill"), ("when",), 'Did you mean "Thornwick"?'),
        (said(when="Baron Corvan falls"), ("when",), 'Did you mean "Baron Corvane"?'),
        (said(when="the general falls"), ("when",), "More than one side has"),
        (said(arrive=["Lancer"]), ("arrive", 0), 'Did you mean "Lancers"?'),
        (said(arrive=["Lancers", "lancers"]), ("arrive", 1), "already. Keep one."),
        (said(change_sides=["Nights"]), ("change_sides", 0), 'Did you mean "Knights"?'),
        (said(add={"atack": 1}), ("add", "atack"), 'Did you mean "attack"?'),
        (said(add={"attack": 999}), ("add", "attack"), "The limit is"),
        (said(add={"attack": 1}, **{"for": "Bowman"}), ("for", 0), 'Did you mean "Bowmen"?'),
        (said(end="Thornwich"), ("end",), 'Did you mean "Thornwick"?'),
        (said(known_to="Thornwick"), ("known_to",), "Add `secret: yes`."),
        (said(say=""), (), "This event does nothing."),
    ],
)
def test_a_slip_is_refused_at_its_place_with_its_cure(event, path, advice):
    ((found, message),) = faults(shipped("millbrook", event))
    assert found == ("events", 0, *path)
    assert advice in message


def test_a_side_cannot_begin_with_nobody():
    ((_, message),) = faults(armies("fudge", said(arrive=["Levy", "Foresters"])))
    assert message == f"Every regiment of {SHIRES} arrives later. Let one start the battle."


def test_two_hundred_events_are_the_limit():
    events = [said(name=f"Omen {number}") for number in range(201)]
    assert faults(armies("fudge", *events))[0][1] == "There are too many here. The limit is 200."
    assert len(read_scenario(armies("fudge", *events[:200])).events) == 200


@pytest.mark.parametrize(
    ("name", "event", "why"),
    [
        ("barrow-gap", said(when="turn 6"), "turn 5 is the last"),
        ("wend-valley", said(when="day 21"), "day 20 is the last"),
        ("wend-valley", said(when="The Valley takes Saltby"), "holds that place from the start"),
        ("millbrook", said(when="Lancers fall", arrive="Lancers"), "that it brings itself"),
        ("millbrook", said(when="Thornwick has lost 100%"), "has lost everybody"),
    ],
)
def test_an_event_that_can_never_fire_gets_a_warning(name, event, why):
    (warning,) = rules_for(read_scenario(shipped(name, event))).warnings()
    assert warning.startswith('The event "Omen" can never fire')
    assert why in warning
    assert not rules_for(read_scenario(shipped(name, said()))).warnings() or name == "wend-valley"


@every_rule_set
def test_a_scenario_without_events_is_played_by_the_rule_set_alone(rules):
    assert not isinstance(battle_of(armies(rules)).rules, WithEvents)


@every_rule_set
def test_events_survive_a_file_and_another_process(rules):
    event = said(arrive="Relief column", add={"attack": 1}, **{"for": SHIRES})
    scenario = read_scenario(armies(rules, event, relief=True))
    assert scenarios.parse(scenarios.to_yaml(scenario), "again").events == scenario.events
    assert warroom.Battle(scenario).scenario.events == scenario.events
    assert pickle.loads(pickle.dumps(rules_for(scenario))).start() == rules_for(scenario).start()


def test_every_game_of_a_playtest_has_the_event():
    scenario = read_scenario(armies("yfb", said(when="round 1", end=SHIRES)))
    (cell,) = played(scenario, games=5).report().cells
    assert cell.wins[SHIRES] == 5
