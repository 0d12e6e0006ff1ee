"""The figures of units and characters, what they cost, and two army lists."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt

from msgspec import Struct

from warroom.engine.board import INCH
from warroom.engine.models import Word
from warroom.engine.picture import Symbol

MOST_STANDS = 6
MOST_DICE = 20
"""The most attacks or shots of one stand or character."""
BEST_SAVE, NO_SAVE = 2, 7


class Stats(Struct, frozen=True):
    """Attacks, hits and shots are per stand. A range of 0 is no ranged attack."""

    intelligence: int
    move: int
    attacks: int
    hits: int
    save: int
    range: int
    shots: int
    stupid: bool


class Rank(Word):
    LORD = "lord"
    HERO = "hero"
    WIZARD = "wizard"


_RANK_COST = {Rank.LORD: 40, Rank.HERO: 20, Rank.WIZARD: 40}


def stand_cost(stats: Stats) -> int:
    """House: points grow with the root of harm done times harm borne, speed and Intelligence."""
    harm = stats.attacks + stats.shots * stats.range / (8 * INCH)
    endurance = stats.hits * 6 / (stats.save - 1)
    speed, wit = 0.6 + stats.move / (20 * INCH), 0.7 + stats.intelligence / 10
    return max(round(5 * sqrt(harm * endurance) * speed * wit * (0.9 if stats.stupid else 1)), 1)


def character_cost(rank: Rank, intelligence: int, attacks: int) -> int:
    return _RANK_COST[rank] + 10 * intelligence + 5 * attacks


@dataclass(frozen=True)
class Line:
    """A line of an army list. Lengths are in inches; attacks, hits and shots are per stand."""

    symbol: Symbol
    intelligence: int
    move: int
    attacks: int
    hits: int = 3
    save: int = NO_SAVE
    range: int = 0
    shots: int = 1
    stupid: bool = False
    stands: int = 3


ARMY_LISTS: Mapping[str, Mapping[str, Line]] = {
    "The Free Baronies": {
        "levy": Line(Symbol.FOOT, 2, move=8, attacks=2),
        "spearmen": Line(Symbol.SPEARS, 3, move=8, attacks=3, save=6),
        "heavy foot": Line(Symbol.FOOT, 4, move=8, attacks=3, save=4),
        "archers": Line(Symbol.SHOOTERS, 3, move=8, attacks=1, range=16),
        "rangers": Line(Symbol.SHOOTERS, 5, move=8, attacks=2, range=16, stands=2),
        "light horse": Line(Symbol.HORSE, 3, move=12, attacks=2, save=6),
        "knights": Line(Symbol.HORSE, 3, move=12, attacks=4, save=4),
        "ballistas": Line(Symbol.ARTILLERY, 3, 4, attacks=1, hits=2, range=30, shots=2, stands=2),
    },
    "The Fen Horde": {
        "goblins": Line(Symbol.FOOT, 2, move=8, attacks=2, hits=2, stands=4),
        "slingers": Line(Symbol.SHOOTERS, 2, move=8, attacks=1, hits=2, range=12, stands=4),
        "reavers": Line(Symbol.FOOT, 3, move=8, attacks=4, save=6),
        "barrow guard": Line(Symbol.SPEARS, 2, move=6, attacks=3, hits=4, save=5, stupid=True),
        "newt riders": Line(Symbol.HORSE, 3, move=12, attacks=2, range=8),
        "tusk riders": Line(Symbol.HORSE, 2, move=12, attacks=4, save=5),
        "trolls": Line(Symbol.MONSTER, 1, move=8, attacks=5, hits=4, save=5, stupid=True),
        "mire wyrm": Line(Symbol.MONSTER, 2, move=10, attacks=10, hits=8, save=4, stands=1),
    },
}
LINES = {name: line for army in ARMY_LISTS.values() for name, line in army.items()}
ARMS = {
    Symbol.FOOT: "infantry",
    Symbol.SPEARS: "infantry",
    Symbol.SHOOTERS: "infantry",
    Symbol.HORSE: "cavalry",
    Symbol.ARTILLERY: "engines",
    Symbol.MONSTER: "monsters",
}
"""What a house rule may call every unit that has a symbol."""
PLAIN = Line(Symbol.FOOT, 3, move=8, attacks=3)
"""What a unit that has no type falls back on."""
