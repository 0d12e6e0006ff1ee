"""Looking back over a battle: how its odds moved, where it turned, and whom the dice favoured."""

from collections.abc import Iterable, Sequence
from heapq import nlargest
from itertools import islice, pairwise
from math import sqrt
from random import Random
from statistics import NormalDist, fmean

from msgspec import Struct

from warroom.analysis.deadlines import Deadline
from warroom.analysis.odds import odds
from warroom.engine.seats import SIDES, Seat, Side
from warroom.play import views
from warroom.play.battle import Battle
from warroom.play.entries import Answer, Kind
from warroom.play.position import Position
from warroom.play.record import Record
from warroom.play.views import Line

MOST_POINTS = 48
FEWEST_TRIALS = 30
NOTABLE_SWING = 0.08
MOST_LINES = 4


class Standing(Struct, frozen=True):
    """Each side's chance of winning at a moment of the replay, or its share of the advantage."""

    moment: int
    entry: int
    """Its checkpoint's place in the record. Unlike `moment`, no undo gives it to another."""
    after: str
    """The time of the play that led to it; empty at the start."""
    first: float
    second: float


class TurningPoint(Struct, frozen=True):
    moment: int
    clock: str
    side: Side
    """The side whose chance moved most, and that chance before and after."""
    before: float
    after: float
    lines: tuple[Line, ...]
    """What happened; of many events, those that did the most harm."""


class Luck(Struct, frozen=True):
    side: str
    rolls: int
    average: float
    """The share of possible throws that its average throw beat; a half is par."""
    rank: float
    """Roughly the share of such runs of dice that would have been worse."""
    verdict: str


def has_quick_odds(battle: Battle) -> bool:
    """If not, a history is the rule set's own estimate of who is ahead, rather than chances."""
    return battle.board is None and not battle.rules.needs_people


def history(
    battle: Battle,
    seat: str = Seat.GM,
    *,
    trials: int = 500,
    seconds: float | None = None,
    known: Iterable[Standing] = (),
) -> list[Standing]:
    """How the battle stood after each beat, as the seat knew it; a long one is thinned evenly.

    Where the odds are sampled, `trials` caps each point and `seconds` all of them together: if
    that is too little for every point, fewer are given, still spread over the whole battle.
    `known` is an earlier history through the same eyes, whose points are not worked out again.
    """
    done = {each.entry: each for each in known}
    marks = _sample_points(battle.record)
    missing = [mark for mark in _coarse_to_fine(marks) if mark[1] not in done]
    deadline = Deadline(seconds if has_quick_odds(battle) else None)
    for place, (moment, entry, after) in enumerate(missing):
        if deadline.passed() and entry not in (marks[0][1], marks[-1][1]):
            break
        position = battle.position(seat, moment)
        if position.outcome:
            first, second = (float(position.outcome.winner == side) for side in SIDES)
        elif has_quick_odds(battle):
            first, second = _chances(position, trials, deadline, len(missing) - place)
        else:
            first = (1 + battle.rules.advantage(position.imagine(Random(0)))) / 2
            second = 1 - first
        done[entry] = Standing(moment, entry, after, first, second)
    return [done[entry] for _, entry, _ in marks if entry in done]


def _coarse_to_fine(marks: list[tuple[int, int, str]]) -> list[tuple[int, int, str]]:
    """The two ends, and then every 32nd, every 16th and so on."""
    between = sorted(range(1, len(marks) - 1), key=lambda place: -(place & -place))
    return [marks[place] for place in dict.fromkeys([len(marks) - 1, 0, *between])]


def _sample_points(record: Record) -> list[tuple[int, int, str]]:
    """One checkpoint for each tick of the clock: their number would betray the GM's secret acts."""
    checkpoints = [record.checkpoint(index) for index in record.checkpoints]
    marks = [(0, checkpoints[0][0], "")]
    for moment, ((_, last), (index, each)) in enumerate(pairwise(checkpoints), 1):
        if each.clock.key != last.clock.key or each.outcome:
            marks.append((moment, index, last.clock.label))
    while len(marks) > MOST_POINTS:
        marks = [*marks[:-1:2], marks[-1]]
    return marks


def _chances(
    position: Position, trials: int, deadline: Deadline, points_left: int
) -> tuple[float, float]:
    share = Deadline(deadline.share(points_left))

    def keep_going(count: int) -> bool:
        return count < trials and (count < FEWEST_TRIALS or not share.passed())

    most = deadline.share(min(points_left, 2))
    first, second = odds(position, keep_going=keep_going, seconds=most).wins.values()
    return first, second


def turning_points(
    record: Record, standings: Sequence[Standing], seat: Seat = Seat.GM, most: int = 3
) -> list[TurningPoint]:
    """The greatest swings of a history, in the order of play."""

    def swings(before: Standing, after: Standing) -> list[float]:
        return [after.first - before.first, after.second - before.second]

    pairs = sorted(pairwise(standings), key=lambda pair: -max(map(abs, swings(*pair))))[:most]
    points = []
    for before, after in sorted(pairs, key=lambda pair: pair[0].moment):
        moved = swings(before, after)
        side = max(SIDES, key=lambda side: (round(abs(moved[side]), 6), moved[side]))
        if abs(moved[side]) >= NOTABLE_SWING:
            was, now = ((each.first, each.second)[side] for each in (before, after))
            later = views.lines_by_moment(record, seat, before.moment + 1)
            between = islice(later, after.moment - before.moment)
            lines = _most_harmful([line for told in between for line in told])
            points.append(TurningPoint(after.moment, after.after, side, was, now, lines))
    return points


def _most_harmful(lines: Sequence[Line]) -> tuple[Line, ...]:
    def weight(place: int) -> tuple[float, int]:
        """Where the harm is equal, the later line tells the result."""
        return lines[place].event.numbers.get("inflicted", 0), place

    return tuple(lines[place] for place in sorted(nlargest(MOST_LINES, range(len(lines)), weight)))


def luck(record: Record) -> tuple[Luck, Luck]:
    """From every roll that still stands, secret ones too."""
    answers = [each for index in record.line if isinstance(each := record.entries[index], Answer)]
    rolls = [each for each in answers if each.kind is Kind.DICE and isinstance(each.value, int)]
    first, second = (
        _luck(name, [each for each in rolls if each.seat.side == side])
        for side, name in enumerate(record.header.sides)
    )
    return first, second


def _luck(side: str, rolls: Sequence[Answer]) -> Luck:
    if not (ranks := [each.luck for each in rolls if each.luck is not None]):
        return Luck(side, 0, 0.5, 0.5, "luck not recorded" if rolls else "rolled no dice")
    # A throw's rank varies at most as an even spread from 0 to 1 does, so this errs towards par.
    rank = NormalDist(0.5, sqrt(1 / 12 / len(ranks))).cdf(fmean(ranks))
    verdicts = {0.05: "very unlucky", 0.25: "unlucky", 0.75: "about par", 0.95: "lucky"}
    verdict = next((word for limit, word in verdicts.items() if rank < limit), "very lucky")
    return Luck(side, len(ranks), fmean(ranks), rank, verdict)
