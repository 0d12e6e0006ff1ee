"""What a stand or a character costs."""

from math import sqrt

from warroom.engine.board import INCH
from warroom.rules.orders.book.state import Rank, Stats

_RANK_COST = {Rank.LORD: 40, Rank.HERO: 20, Rank.WIZARD: 40}


def stand_cost(stats: Stats) -> int:
    """Points grow with the root of harm done times harm borne, then with speed and wit."""
    harm = stats.attacks + stats.shots * stats.range / (8 * INCH)
    endurance = stats.hits * 6 / (stats.save - 1)
    speed, wit = 0.6 + stats.move / (20 * INCH), 0.7 + stats.intelligence / 10
    return max(round(5 * sqrt(harm * endurance) * speed * wit * (0.9 if stats.stupid else 1)), 1)


def character_cost(rank: Rank, intelligence: int, attacks: int) -> int:
    return _RANK_COST[rank] + 10 * intelligence + 5 * attacks
