"""The shipped examples as plain data, to which a test adds its events."""

from copy import deepcopy

import pytest

import warroom
from warroom.bots.opponents import DRILL
from warroom.files import documents
from warroom.files.examples import example
from warroom.play.registry import read_scenario

RULES = ("fudge", "yfb", "grid", "orders", "fudgewar")
every_rule_set = pytest.mark.parametrize("rules", RULES)

SHIRES, SCAUR = "The Shires", "The Scaur"
RELIEF = {"name": "Relief column", "troops": 400, "kind": "horse", "quality": "Good"}
_ARMIES = {
    SHIRES: [
        {"name": "Levy", "troops": 500},
        {"name": "Foresters", "troops": 200, "kind": "archers"},
    ],
    SCAUR: [
        {"name": "Raiders", "troops": 600},
        {"name": "Sarn Horse", "troops": 200, "kind": "horse"},
    ],
}


def armies(rules, *events, relief=False):
    """Two small armies under any rules. With `relief`, the first lists one more regiment."""
    sides = [{"name": name, "army": {"regiments": deepcopy(own)}} for name, own in _ARMIES.items()]
    sides[0]["army"]["regiments"][:0] = [RELIEF] * relief
    return {"rules": rules, "sides": sides, "events": [*events]}


def shipped(name, *events):
    return {**documents.parse(example(name).text, name).data, "events": [*events]}


def battle_of(data, seed=1):
    return warroom.Battle(read_scenario(data), seed=seed)


def fought(data, seed=1):
    drill(battle := battle_of(data, seed), None)
    return battle


def drill(battle, beats=1):
    battle.play_on(
        dict.fromkeys([*battle.sides, battle.seat("gm")], DRILL), beats=beats, asked=True
    )


def play_until(battle, done):
    while not (battle.outcome or done()):
        drill(battle)
    assert done()


def fired(battle, seat="gm"):
    return [line for line in battle.log(seat) if line.event.kind == "event"]


def to_come(battle, seat="gm"):
    panels = (each for each in battle.view(seat).picture.panels if each.title.startswith("Events"))
    return [gauge.label for panel in panels for gauge in panel.gauges]


def faults(data):
    with pytest.raises(warroom.BadInput) as raised:
        read_scenario(data)
    return [(each.path, each.message) for each in raised.value.problems]
