"""The odds that are worked out in a worker."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from warroom.analysis import exploits, review
from warroom.analysis.deadlines import Deadline
from warroom.analysis.exploits import ExploitOdds
from warroom.analysis.odds import Odds, Worth, odds, what_if
from warroom.analysis.review import Luck, Standing, TurningPoint
from warroom.armies.characters.hooks import Aim
from warroom.armies.characters.party import members
from warroom.engine.errors import NotOpen
from warroom.engine.seats import Seat
from warroom.play import views
from warroom.play.battle import Battle
from warroom.play.registry import read_scenario

SECONDS, CHART_SECONDS, REVIEW_SECONDS = 2, 1, 4
"""The most sampling: for live odds or worths, for the odds' chart within that, and for a review."""
EXPLOIT_SECONDS = 4
ENOUGH_TRIALS, USUAL_SECONDS = 400, 0.4
"""Live odds stop early, once they have both so many battles and so much time."""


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


def scenario_odds(scenario: dict[str, Any], seconds: float) -> Odds:
    return odds(read_scenario(scenario), keep_going=_until_enough(USUAL_SECONDS), seconds=seconds)


def prospects(battle: Battle, seat: Seat, last: Prospects | None, share: float) -> Prospects:
    """`share` is how much of the usual time it may take."""
    deadline, sight = Deadline(SECONDS * share), views.viewing_seat(battle.record, seat)
    known = last.history if last and last.sight is sight else []
    history = review.history(battle, seat, seconds=CHART_SECONDS * share, known=known)
    if not review.has_quick_odds(battle):
        return Prospects(None, history, sight)
    enough, left = _until_enough(USUAL_SECONDS * share), (SECONDS - CHART_SECONDS) * share
    now = odds(battle, seat=seat, keep_going=enough, seconds=max(deadline.share(), left))
    return Prospects(now, history, sight)


def long_odds(battle: Battle, seat: Seat) -> Odds:
    """They go on until they are within a point, or the job is stopped."""
    return odds(battle, seat=seat)


def worths(battle: Battle, seat: Seat) -> list[Worth]:
    return what_if(battle, seat=seat, seconds=SECONDS)


def exploit_odds(battle: Battle, seat: Seat, character: str, aim: Aim | None) -> ExploitOdds:
    position = battle.position(seat)
    for member in members(battle.rules, position.scene):
        if member.id == character:
            return exploits.exploit_odds(position, member, EXPLOIT_SECONDS, aim)
    raise NotOpen("That character has left the battle.")


def review_battle(battle: Battle, seat: Seat) -> Review:
    history = review.history(battle, seat, trials=1000, seconds=REVIEW_SECONDS)
    turns = review.turning_points(battle.record, history, seat)
    return Review(review.has_quick_odds(battle), history, turns, review.luck(battle.record))


def _until_enough(seconds: float) -> Callable[[int], bool]:
    usual = Deadline(seconds)
    return lambda count: count < ENOUGH_TRIALS or not usual.passed()
