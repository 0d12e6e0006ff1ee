"""What the odds' workers do. They are sent a battle's record, and share nothing else."""

import time
from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct

from warroom.analysis import review
from warroom.analysis.odds import Odds, Worth, odds, what_if
from warroom.analysis.review import Luck, Standing, TurningPoint
from warroom.engine import views
from warroom.engine.battle import Battle
from warroom.engine.entries import Entry
from warroom.engine.registry import read_scenario
from warroom.engine.seats import Seat
from warroom.web.workers import told_to_stop

GLANCE, LONG_LOOK, LOOK_BACK = 0.4, 60, 4
"""Seconds of sampling: for live odds, for a map's odds on request, and for a whole history."""
ENOUGH_TRIALS, PATIENCE = 400, 2
"""Short of so many battles, sampling may go on for so many seconds."""


class Prospects(Struct, frozen=True):
    odds: Odds | None
    """None where they are worked out only on request, or cannot be."""
    history: list[Standing]
    sight: Seat
    """Whose knowledge they rest on. It is the GM's for everyone while the battle stands ended."""

    def course(self) -> list[Standing]:
        """The history, and the present too if a roll or a deed has moved the odds since."""
        last = self.history[-1]
        if self.odds is None:
            return self.history
        first, second = self.odds.wins.values()
        if abs(first - last.first) + abs(second - last.second) <= 0.005 + 2 * self.odds.error:
            return self.history
        return [*self.history, Standing(last.moment, last.entry, "Now", first, second)]


class Review(Struct, frozen=True):
    chances: bool
    """The history is of chances to win, rather than an estimate of who was ahead."""
    history: list[Standing]
    turning_points: list[TurningPoint]
    luck: tuple[Luck, Luck]


def scenario_odds(scenario: dict[str, Any]) -> Odds:
    return odds(read_scenario(scenario), keep_going=_for(GLANCE))


def prospects(record: bytes, seat: Seat, last: Prospects | None, share: float) -> Prospects:
    """`share` is how much of the usual time it may take."""
    battle, enough = _battle(record), _for(GLANCE * share, PATIENCE * share)
    now = odds(battle, seat=seat, keep_going=enough) if review.has_quick_odds(battle) else None
    sight = views.eyes(battle.record, seat)
    known = last.history if last and last.sight is sight else []
    history = review.history(battle, seat, seconds=GLANCE * share, known=known)
    return Prospects(now, history, sight)


def long_odds(record: bytes, seat: Seat) -> Odds:
    return odds(_battle(record), seat=seat, keep_going=_for(LONG_LOOK))


def worths(record: bytes, seat: Seat) -> list[Worth]:
    battle = _battle(record)
    trials = odds(battle, seat=seat, keep_going=_for(GLANCE)).trials
    return what_if(battle, seat=seat, trials=trials or None)


def look_back(record: bytes, seat: Seat) -> Review:
    battle = _battle(record)
    history = review.history(battle, seat, trials=1000, seconds=LOOK_BACK)
    turns = review.turning_points(battle.record, history, seat)
    return Review(review.has_quick_odds(battle), history, turns, review.luck(battle.record))


def _battle(record: bytes) -> Battle:
    return Battle.resume(msgspec.json.decode(record, type=list[Entry]))


def _for(seconds: float, patience: float = PATIENCE) -> Callable[[int], bool]:
    """The time runs from the first sampled battle, so a failed try at exact odds costs none."""
    began = 0.0

    def keep_going(count: int) -> bool:
        nonlocal began
        began = began or time.monotonic()
        allowed = seconds if count >= ENOUGH_TRIALS else max(seconds, patience)
        return time.monotonic() - began < allowed and not told_to_stop()

    return keep_going
