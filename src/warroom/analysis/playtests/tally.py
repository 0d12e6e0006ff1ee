"""What a playtest keeps of its games. It does not grow with them, and their order is no matter."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from functools import cache, lru_cache

from warroom.analysis.playtests.games import Game
from warroom.bots import opponents
from warroom.engine.events import Event, Outcome
from warroom.engine.facts import RuleFact, Told
from warroom.engine.ruleset import AnyRules
from warroom.engine.seats import SIDES, Side

READ_ALL = 100
READ_EVERY = 10
"""Counting the events slows a game, so past the first hundred only one pair in ten is read."""


@dataclass
class Tally:
    games: int = 0
    decisions: int = 0
    read: int = 0
    endings: Counter[Outcome] = field(default_factory=Counter)
    bot_wins: Counter[int] = field(default_factory=Counter)
    """By the bot's place in the pair."""
    rounds: Counter[float] = field(default_factory=Counter)
    losses: Counter[tuple[Side, float]] = field(default_factory=Counter)
    kinds: Counter[str] = field(default_factory=Counter)
    inflicted: Counter[str] = field(default_factory=Counter)
    """In hundredths, by the unit's id."""
    fallen: Counter[tuple[Side, int]] = field(default_factory=Counter)
    """By the unit's place in its side's muster."""
    firsts: dict[tuple[Outcome, int], int] = field(default_factory=dict)
    """The first game with each ending and length."""
    failures: dict[str, int] = field(default_factory=dict)
    """The first game to meet each error."""

    def add(self, other: "Tally") -> None:
        for each in fields(self):
            ours, theirs = getattr(self, each.name), getattr(other, each.name)
            if isinstance(ours, int):
                setattr(self, each.name, ours + theirs)
            elif isinstance(ours, Counter):
                ours.update(theirs)
            else:
                ours.update({key: min(game, ours.get(key, game)) for key, game in theirs.items()})

    def count_event(self, told: Told) -> None:
        """A fact is counted as it is. Only a rule set that tells no facts has its events worded."""
        if isinstance(told, RuleFact):
            self._count(told.kind, told.harm())
        elif event := told():
            self._count(event.kind, harm_in(event))

    def _count(self, kind: str, harm: Iterable[tuple[str, float]]) -> None:
        self.kinds[kind] += 1
        for unit, amount in harm:
            self.inflicted[unit] += round(100 * amount)


def harm_in(event: Event) -> list[tuple[str, float]]:
    """What each of the event's first two units inflicted, by its id."""
    named = zip(event.units, ("inflicted", "returned"), strict=False)
    return [(unit, event.numbers[key]) for unit, key in named if event.numbers.get(key)]


_pair = cache(opponents.pair)


@lru_cache(maxsize=4096)
def _to_three_figures(number: float) -> float:
    return float(f"{number:.3g}")


def set_up(rules: AnyRules, bots: tuple[str, str], seed: int, number: int) -> tuple[Game, bool]:
    """Two different bots play each seed twice, and have changed sides if the number is odd."""
    paired = bots[0] != bots[1]
    swapped = paired and number % 2 == 1
    players = _pair(bots[::-1] if swapped else bots)
    return Game(rules, players, f"{seed}/{number // 2 if paired else number}"), swapped


def play(rules: AnyRules, bots: tuple[str, str], seed: int, numbers: range) -> Tally:
    tally = Tally()
    for number in numbers:
        play_one(tally, number, *set_up(rules, bots, seed, number))
    return tally


def play_one(tally: Tally, number: int, game: Game, swapped: bool) -> Outcome | None:
    """Plays the game and counts it. It has no outcome if an error stopped it."""
    rules = game.rules
    tally.games += 1
    if number < READ_ALL or number // 2 % READ_EVERY == 0:
        game.listen, tally.read = tally.count_event, tally.read + 1
    try:
        outcome = game.play()
    except Exception as error:  # A bug met in one game must hide neither the rest nor itself.
        tally.failures.setdefault(f"{type(error).__name__}: {error}"[:200], number)
        return None
    rounds = rules.rounds(game.state)
    tally.decisions += game.decisions
    tally.endings[outcome] += 1
    tally.rounds[rounds] += 1
    tally.firsts.setdefault((outcome, rounds), number)
    if outcome.winner is not None:
        tally.bot_wins[outcome.winner ^ swapped] += 1
    for side, lost in zip(SIDES, rules.losses(game.state), strict=True):
        tally.losses[side, _to_three_figures(lost)] += 1
    if game.listen:
        tally.fallen.update(rules.fallen(game.state))
    return outcome
