"""Small fields for one rule. Red faces up the table and Blue down it; stands are 2" by 1"."""

from msgspec.structs import replace

from tests.scripted import Scripted
from warroom.engine.board import INCH
from warroom.play.registry import read_scenario, rules_for
from warroom.rules.orders.book.command.enemy_close import combats
from warroom.rules.orders.book.state import Phase

LORD = {"type": "lord", "intelligence": 4}


def unit(kind, x, y, **more):
    return {"type": kind, "at": f"{x},{y}", **more}


def scenario(red, blue, leaders=(), enemy_leaders=(), terrain=(), objectives=(), **options):
    return {
        "rules": "orders",
        "options": {"stand_width": 2, "stand_depth": 1, **options},
        "table": {"terrain": [*terrain]},
        "objectives": [*objectives],
        "sides": [
            {"name": "Red", "characters": [*leaders] or [LORD | {"at": "30,40"}], "units": red},
            {
                "name": "Blue",
                "characters": [*enemy_leaders] or [LORD | {"at": "60,4"}],
                "units": blue,
            },
        ],
    }


class Field:
    """A battle that is played one scripted beat at a time."""

    def __init__(self, *arguments, data=None, **keys):
        self.rules = rules_for(read_scenario(data or scenario(*arguments, **keys)))
        self.state, self.story = self.rules.start(), ""

    def __getitem__(self, counter):
        return next(c for c in (*self.state.units, *self.state.characters) if c.id == counter)

    def at(self, counter):
        x, y = self[counter].block.at
        return round(x / INCH, 1), round(y / INCH, 1)

    def change(self, counter, **values):
        changed = replace(self[counter], **values)
        put = self.state.with_character if "C" in counter else self.state.with_units
        self.state = put(changed)

    def beat(self, *script):
        self.table = Scripted(*script)
        self.state = self.rules.beat(self.state, self.table)
        assert not self.table.script, "The beat ended with some of its script unused."
        self.story = self.table.story
        return self

    def order(self, verb, units=None, *script, side=0, **values):
        """Gives a side a token, and plays an order. The script starts with the order test."""
        self.state = replace(self.state, phase=Phase.ORDERS, acting=side)
        return self.beat({"order": verb, "units": units, **values}, *script)

    def fight(self, *script):
        """Goes to the turn's end, and plays the first beat of combat."""
        fights = combats(self.state)
        self.state = replace(self.state, phase=Phase.COMBAT, combats=fights, bag=(0, 0))
        return self.beat(*script)

    def end_turn(self):
        """Goes to the next turn, with no fighting and nobody moving."""
        moved = tuple(replace(each, moved=True) for each in self.state.characters)
        ended = replace(self.state, phase=Phase.CHARACTERS, characters=moved, combats=())
        self.state = self.rules.settle(ended, Scripted())
        return self
