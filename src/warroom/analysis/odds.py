"""The odds of a battle, from its start or from any point of it."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from math import fsum, sqrt
from typing import Literal

from msgspec import Struct

from warroom.analysis.deadlines import Deadline
from warroom.analysis.exact import exact
from warroom.analysis.intervals import interval
from warroom.analysis.sampling import in_batches, sample
from warroom.bots import opponents
from warroom.engine.choices import Bot
from warroom.engine.errors import WarroomError
from warroom.engine.events import Reason
from warroom.engine.forecast import Forecast
from warroom.engine.plans.wording import titled
from warroom.engine.scenario import CAMPAIGN, Scenario
from warroom.engine.seats import SIDES, Seat
from warroom.play.battle import Battle
from warroom.play.planning import Planner
from warroom.play.plans.following import Following
from warroom.play.position import Position
from warroom.play.registry import rules_for
from warroom.text.wording import listed

MOST_TRIALS = 10_000_000
POINT, QUARTER_POINT = 0.01, 0.0025
QUICK_BATCHES = 8
"""A fast path aims for a quarter of a point for this many batches, and then settles for one."""


class Spread(Struct, frozen=True):
    """A mean, and the values that a tenth, half and nine tenths of battles stay within."""

    mean: float
    low: float
    median: float
    high: float


class Ending(Struct, frozen=True):
    winner: str | None
    reason: Reason
    chance: float


class Odds(Struct, frozen=True):
    method: Literal["exact", "sampled"]
    wins: dict[str, float]
    draw: float
    error: float
    """Each chance lies within this of its figure, with 95% confidence; 0 if exact."""
    trials: int
    """0 if exact."""
    endings: tuple[Ending, ...]
    rounds: Spread
    """Still to be fought."""
    round_name: str
    losses: dict[str, Spread]
    """From the battle's start to its end."""
    loss_name: str
    assumes: str


class Worth(Struct, frozen=True):
    """What one thing adds, or would add, to its side's chance of winning."""

    side: str
    label: str
    change: float
    error: float


Subject = Scenario | Battle | Position


def odds(
    subject: Subject,
    *,
    seat: str = Seat.GM,
    bots: str | Sequence[str] = "drill",
    trials: int | None = None,
    seed: int = 0,
    keep_going: Callable[[int], bool] | None = None,
    seconds: float | None = None,
) -> Odds:
    """Exact where the states are few and `trials` is not given; otherwise sampled.

    A `seat` gets the odds on what it knows. Sampling draws on `seed`, never on the battle's dice,
    and by default runs until the chances are within a point or the rule set's limit is reached.
    `keep_going` is told the count as the sampling goes, and ends it by saying no. So does the
    end of `seconds`, once one battle has been fought.

    A war is always sampled. Allies share a victory, so its chances may add up to more than 1.
    """
    position = _position(subject, seat)
    if trials is not None and not 1 <= trials <= MOST_TRIALS:
        raise WarroomError(f"Ask for 1 to {MOST_TRIALS:,} trials.")
    if position.rules.scenario.played_under == CAMPAIGN:
        return _war_odds(position, bots, trials, seed, keep_going, Deadline(seconds))
    rules, players = position.rules, [*opponents.pair(bots)]
    if any(isinstance(player, Planner) for player in players):
        raise WarroomError("Odds take drill or random. For a searching bot, run a playtest.")
    players = position.told(players)
    tally: Forecast | None = None
    if outcome := position.outcome or rules.outcome(position.state):
        tally = Forecast()
        tally.end(outcome, rules.losses(position.state), 1)
        tally.last(0, 1)
    elif rules.needs_people:
        raise WarroomError(rules.needs_people)
    elif trials is None:
        tally = exact(position, players)
    count = 0
    if tally is None:
        count, tally = _sampled(position, players, trials, seed, keep_going, seconds)
    return _summary(tally, count, position, players)


def _war_odds(
    position: Position,
    bots: str | Sequence[str],
    trials: int | None,
    seed: int,
    keep_going: Callable[[int], bool] | None,
    deadline: Deadline,
) -> Odds:
    from warroom.analysis import wars

    if position.seat is Seat.AUDIENCE:
        raise WarroomError("The audience sees no army. Ask for the odds of a faction or the GM.")

    def going(done: int) -> bool:
        return (keep_going is None or keep_going(done)) and not deadline.passed()

    rules, names = position.rules, position.rules.scenario.side_names
    players, over = wars.faction_bots(bots, len(names)), bool(position.outcome)
    waged = wars.sample_wars(
        position, players, 1 if over else trials or wars.USUAL_WARS, seed, going
    )
    found, count, past = wars.summed_up(names, waged), len(waged), rules.rounds(position.state)
    endings = Counter((each.outcome.winner, each.outcome.reason) for each in waged)
    playing = listed(f"{bot.name} plays {name}" for bot, name in zip(players, names, strict=True))
    if len({*players}) == 1:
        playing = f"{players[0].name} plays every faction"
    unseen = " Each enemy is taken to be at least as strong as you." * (
        position.seat is not Seat.GM
    )
    return Odds(
        method="exact" if over else "sampled",
        wins={each.name: each.wins.share for each in found.factions},
        draw=found.draws.share,
        error=0
        if over
        else max(e.margin for e in (found.draws, *(f.wins for f in found.factions))),
        trials=0 if over else count,
        endings=tuple(
            Ending(None if winner is None else names[winner], reason, times / count)
            for (winner, reason), times in endings.most_common()
        ),
        rounds=spread(Counter(0 if over else each.days - past for each in waged), count),
        round_name=rules.round_name,
        losses={
            name: spread(Counter(each.losses[side] for each in waged), count)
            for side, name in enumerate(names)
        },
        loss_name=rules.loss_name,
        assumes=f"The war is fought to the end, and {playing}. Allies share a victory.{unseen}",
    )


def _sampled(
    position: Position,
    players: Sequence[Bot],
    trials: int | None,
    seed: int,
    keep_going: Callable[[int], bool] | None,
    seconds: float | None,
) -> tuple[int, Forecast]:
    rules, deadline = position.rules, Deadline(seconds)
    tallies, fast = sample(position, players, seed, trials or rules.trials, seconds), False
    if all(each is opponents.DRILL for each in players) and rules.samples_in_batches(
        position.state
    ):
        batches = in_batches(position, seed, trials or MOST_TRIALS)
        if first := next(batches, None):  # The fast path may still decline.
            tallies, fast = chain([first], batches), True
    for done, (count, tally) in enumerate(tallies, 1):
        goal = QUARTER_POINT if fast and done < QUICK_BATCHES else POINT
        if not trials and (fast or count % 100 == 0) and _error(tally, count) <= goal:
            break
        if (keep_going and not keep_going(count)) or deadline.passed():
            break
    return count, tally


def what_if(
    subject: Subject,
    *,
    seat: str = Seat.GM,
    bots: str | Sequence[str] = "drill",
    trials: int | None = None,
    seed: int = 0,
    seconds: float | None = None,
) -> list[Worth]:
    """What each of the rule set's modifiers is worth, and what a little more would be.

    `seconds` is shared among all the sampling: the less time, the wider the margins.
    """
    position = _position(subject, seat)
    if position.outcome or not (changes := position.rules.what_ifs(position.state)):
        return []
    deadline = Deadline(seconds)
    share = deadline.share(len(changes) + 1)
    base = odds(position, bots=bots, trials=trials, seed=seed, seconds=share)
    worths = []
    for done, change in enumerate(changes):
        share = deadline.share(len(changes) - done)
        changed = replace(position, state=change.state)
        other = odds(changed, bots=bots, trials=base.trials or None, seed=seed, seconds=share)
        side = position.rules.scenario.side_names[change.side]
        gain = (other.wins[side] - base.wins[side]) * (-1 if change.removes else 1)
        worths.append(Worth(side, change.label, gain, sqrt(base.error**2 + other.error**2)))
    return worths


def _position(subject: Subject, seat: str) -> Position:
    if not isinstance(subject, Battle | Position):
        if seat == Seat.GM:
            return Position.opening(rules_for(subject))
        subject = Battle(subject, seed=0)
    return subject.position(seat) if isinstance(subject, Battle) else subject


def _won_by(tally: Forecast, side: int | None) -> float:
    return fsum(weight for outcome, weight in tally.endings.items() if outcome.winner == side)


def _error(tally: Forecast, trials: int) -> float:
    return max(interval(_won_by(tally, side), trials).margin for side in (*SIDES, None))


def spread(weights: Mapping[float, float], total: float, mean: float | None = None) -> Spread:
    marks: list[float] = []
    reached = 0.0
    for value, weight in sorted(weights.items()):
        reached += weight / total
        marks += [value for share in (0.1, 0.5, 0.9)[len(marks) :] if reached >= share - 1e-9]
    if mean is None:
        mean = fsum(value * weight for value, weight in weights.items()) / total
    return Spread(mean, *marks)


def _summary(tally: Forecast, trials: int, position: Position, playing: Sequence[Bot]) -> Odds:
    bots = [each.name for each in playing]
    rules, total = position.rules, trials or 1
    names = rules.scenario.side_names
    endings = [
        Ending(None if each.winner is None else names[each.winner], each.reason, weight / total)
        for each, weight in tally.endings.items()
    ]
    players = f"{bots[0]} plays {names[0]} and {bots[1]} plays {names[1]}"
    if bots[0] == bots[1]:
        players = f"{bots[0]} plays both sides"
    tactics = rules.drill_habits if opponents.DRILL.name in bots else ""
    plans = _plans_assumed(position, playing)
    return Odds(
        method="sampled" if trials else "exact",
        wins={names[side]: _won_by(tally, side) / total for side in SIDES},
        draw=_won_by(tally, None) / total,
        error=_error(tally, trials) if trials else 0.0,
        trials=trials,
        endings=tuple(sorted(endings, key=lambda ending: -ending.chance)),
        rounds=spread(tally.rounds, total, tally.total_rounds / total),
        round_name=rules.round_name,
        losses={names[side]: spread(tally.losses[side], total) for side in SIDES},
        loss_name=rules.loss_name,
        assumes=f"The battle is fought to the end, and {players}. {plans}{tactics}".strip(),
    )


def _plans_assumed(position: Position, bots: Sequence[Bot]) -> str:
    """A sentence for each side whose plan the seat knows, and one for what it cannot know."""
    rules, told = position.rules, ""

    def unknown(side: int) -> bool:
        return position.seat is not Seat.GM and position.seat.side != side

    for side, bot in zip(SIDES, bots, strict=True):
        name = rules.scenario.side_names[side]
        if isinstance(bot, Following):
            told += f"{name} follows {titled(bot.plan)}. "
        elif bot is opponents.DRILL and unknown(side) and rules.survey(position.state, side):
            told += f"Any plan of {name} is secret, so a sensible one is assumed. "
    return told
