"""A small battle on open ground, already in its first turn, to be played with set dice."""

import pytest
from msgspec.structs import replace

from tests.scripted import Scripted, battle_of, give
from warroom.engine.board import Layout
from warroom.engine.errors import Refused
from warroom.play.registry import read_scenario, rules_for
from warroom.rules.grid.book.unit_action import ChooseAction

point, spot = Layout.SQUARES.point, Layout.SQUARES.spot


def ground(size=21, **marks):
    """Such as `ground(H5="T")`."""
    at = {point(cell): mark for cell, mark in marks.items()}
    return ["".join(at.get((x, y), ".") for x in range(size)) for y in range(size)]


def scenario(red, blue, rows=None, layout="squares", general=None, objectives=(), **options):
    """Units are 100 strong, with a move of 6, a d6 and no bonuses, unless they say otherwise."""

    def side(name, units, **keys):
        units = units if isinstance(units, list) else [units]
        names = [name, *(f"{name} {letter}" for letter in "bcdefghij")]
        units = [{"name": title, **unit} for title, unit in zip(names, units, strict=False)]
        return {"name": f"{name}s", "units": units, **keys}

    return {
        "rules": "grid",
        "options": {"army_breaks": 100, **options},
        "map": {"layout": layout, "rows": rows or ground()},
        "objectives": list(objectives),
        "sides": [side("Red", red, general=general), side("Blue", blue)],
    }


def begun(red, blue, **keys):
    """Initiative is rolled so that the units act in the order given."""
    battle = battle_of(scenario(red, blue, **keys))
    return give(battle, *range(20, 20 - len(battle.view().picture.counters), -1))


def do(action, **values):
    return {"action": action, **values}


class Field:
    """Red faces north and Blue south. Units are numbered, and act, in the order given."""

    def __init__(self, red, blue, **keys):
        self.rules = rules_for(read_scenario(scenario(red, blue, **keys)))
        start = self.rules.start()
        units = tuple(replace(unit, initiative=-unit.index) for unit in start.units)
        self.state = self.rules.settle(replace(start, units=units), Scripted())

    def __getitem__(self, number):
        return self.state.units[number - 1]

    def at(self, number):
        return self[number].at and spot(self[number].at)

    def facing(self, number):
        return self.rules.setting.lattice.compass[self[number].facing]

    @property
    def strengths(self):
        return [unit.strength for unit in self.state.units]

    @property
    def battlefield(self):
        return self.rules.battlefield(self.state)

    def set(self, number, **changes):
        battlefield = self.battlefield
        battlefield.change(self[number], **changes)
        self.state = battlefield.frozen()
        return self

    def turn_of(self, number):
        self.state = replace(self.state, place=self.state.order.index(number - 1))
        return self

    def choice(self, number=1):
        return ChooseAction(self[number].side, self.battlefield, self[number])

    def play(self, *script):
        """One beat, and then as many more as the script lasts for."""
        self.table = Scripted(*script)
        self.state = self.rules.beat(self.state, self.table)
        while self.table.script:
            self.state = self.rules.beat(self.state, self.table)
        return self

    def refusal(self, action, **values):
        with pytest.raises(Refused) as refused:
            self.choice().accept(do(action, **values))
        return str(refused.value)


def duel(red=None, blue=None, **keys):
    """Face to face at K11 and K10."""
    return Field({"at": "K11", **(red or {})}, {"at": "K10", **(blue or {})}, **keys)


def apart(red=None, blue=None, **keys):
    """Red at K18 and Blue at K3."""
    return Field({"at": "K18", **(red or {})}, {"at": "K3", **(blue or {})}, **keys)
