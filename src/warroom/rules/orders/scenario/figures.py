"""The figures of a unit, the ranks of characters, and what each costs."""

from math import sqrt

from msgspec import Struct

from warroom.engine.board import INCH
from warroom.engine.models import Word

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
