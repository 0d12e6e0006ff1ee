"""Odds and playtests of a whole war: bots wage it many times."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import fsum
from random import Random

from msgspec import Struct

from warroom.analysis.intervals import Share, interval
from warroom.bots import opponents
from warroom.campaign.book import ending
from warroom.campaign.book.state import Army, Regiment, State
from warroom.campaign.book.war import War
from warroom.campaign.ruleset import WarRules
from warroom.engine.choices import Bot
from warroom.engine.errors import WarroomError
from warroom.engine.events import Outcome
from warroom.engine.facts import Told, worded
from warroom.engine.simulation import QuickTable
from warroom.play.planning import Planner
from warroom.play.position import Position

USUAL_WARS = 40


class Waged(Struct, frozen=True):
    """One war, as far as its figures go. The tuples are by faction."""

    outcome: Outcome
    winners: tuple[int, ...]
    days: int
    battles: int
    sieges: int
    worth: tuple[int, ...]
    losses: tuple[float, ...]
    hunger: int
    """The people whom hunger took outside sieges."""


class FactionOdds(Struct, frozen=True):
    name: str
    wins: Share
    """Alone, or with its allies."""
    worth: float
    losses: float


class WarOdds(Struct, frozen=True):
    """Figures that are not shares are means."""

    wars: int
    factions: tuple[FactionOdds, ...]
    draws: Share
    days: float
    battles: float
    sieges: float
    hunger: float
    """The share of all losses."""


class _Counting(QuickTable):
    hunger = 0

    def tell(self, event: Told) -> None:
        if getattr(event, "kind", "") == "hunger" and (told := worded(event)):
            self.hunger += int(sum(told.numbers.values()))


def faction_bots(names: str | Sequence[str], factions: int) -> tuple[Bot, ...]:
    """Reads "drill,random,drill". One name plays every faction."""
    bots = [*map(opponents.bot, names.split(",") if isinstance(names, str) else names)]
    if searching := next((each for each in bots if isinstance(each, Planner)), None):
        advice = "Give a faction to drill or random."
        raise WarroomError(f"The {searching.name} plays only battles. {advice}")
    if len(bots) not in (1, factions):
        example = "random" + ",drill" * (factions - 1)
        raise WarroomError(f"Name one bot for all factions, or one for each, such as {example}.")
    return tuple(bots * (factions // len(bots)))


def _with_the_unseen(war: War, side: int) -> State:
    """A guess: each enemy is as strong as this faction, with the unseen part at its best place."""
    strength = Counter[int]()
    for army in war.armies.values():
        strength[army.faction] += army.soldiers
    best = {held.held_by: at for _, at, held in sorted(war.each_place(), key=lambda e: e[0].worth)}
    for enemy, at in best.items():
        if (
            enemy is not None
            and enemy not in war.with_allies(side)
            and strength[enemy] < strength[side]
        ):
            key, troops = f"unseen {enemy}", strength[side] - strength[enemy]
            foot = Regiment(key, "Foot", troops)
            war.armies[key] = Army(key, "An army", enemy, at, (foot,), food=10)
    return war.frozen()


def wage(position: Position, bots: Sequence[Bot], seed: str) -> Waged:
    """From what the position's seat knows, with a bot for each faction."""
    rules, table = position.rules, _Counting(Random(seed), bots)
    assert isinstance(rules, WarRules)
    state: State = position.imagine(table.rng)
    if (side := position.seat.side) is not None:
        state = _with_the_unseen(rules.war(state), side)
    if not (position.outcome or state.outcome):
        state = position.finish_beat(state, table)
    while not (outcome := position.outcome or state.outcome):
        state = rules.beat(state, table)
    war, sieges = rules.war(state), sum(each.siege for each in state.fought)
    winners = (each for each in war.sides if war.friendly(each, outcome.winner))
    return Waged(
        outcome,
        tuple(each for each in winners if not war.factions[each].out),
        state.day,
        len(state.fought) - sieges,
        sieges,
        tuple(ending.worth(war, side) for side in war.sides),
        rules.losses(state),
        table.hunger,
    )


def summed_up(names: Sequence[str], wars: Sequence[Waged]) -> WarOdds:
    def mean(figures: Iterable[float]) -> float:
        return round(fsum(figures) / max(len(wars), 1), 1)

    wins = Counter(side for each in wars for side in each.winners)
    factions = (
        FactionOdds(
            name,
            interval(wins[side], len(wars)),
            mean(each.worth[side] for each in wars),
            mean(each.losses[side] for each in wars),
        )
        for side, name in enumerate(names)
    )
    lost = fsum(fsum(each.losses) for each in wars)
    return WarOdds(
        len(wars),
        tuple(factions),
        interval(sum(not each.winners for each in wars), len(wars)),
        mean(each.days for each in wars),
        mean(each.battles for each in wars),
        mean(each.sieges for each in wars),
        round(sum(each.hunger for each in wars) / (lost or 1), 4),
    )


def sample_wars(
    position: Position,
    bots: Sequence[Bot],
    wars: int = USUAL_WARS,
    seed: int = 0,
    keep_going: Callable[[int], bool] = lambda done: True,
) -> list[Waged]:
    """At least one, whatever `keep_going` says."""
    waged: list[Waged] = []
    while len(waged) < wars and (not waged or keep_going(len(waged))):
        waged.append(wage(position, bots, f"{seed}/{len(waged)}"))
    return waged
