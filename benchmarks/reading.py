"""What a player gains by learning a bot's bids, in a mirrored battle of hidden `yfb`.

    python -m benchmarks.reading [BOT] [--studied 200] [--fresh 200]

The learner studies the bot's games against drill, with all that their records show once they have
ended. It then plays fresh games from its own seat's view. For a bid it recalls the positions that
looked most like this one, and answers what the bot really had and bid in them.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import chain
from random import Random
from typing import Any

import numpy as np
from msgspec.structs import replace

from benchmarks.yfb import mirrored
from warroom.analysis.intervals import interval
from warroom.analysis.playtests.games import Game
from warroom.bots import opponents
from warroom.engine.choices import Bot, Choice
from warroom.engine.ruleset import AnyRules
from warroom.engine.seats import Side
from warroom.mechanics.modifiers import unexpired
from warroom.play.registry import rules_for
from warroom.rules.yfb.book.decisions import ChooseBid
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.state import Army, Bid, State
from warroom.rules.yfb.scenario.points import POINT
from warroom.rules.yfb.tactics.bidding import harm

Appearance = tuple[float, ...]
Lesson = tuple[Appearance, Army, Bid]

NEIGHBOURS = 12

# These follow a fit to who won drill's battles, from 13,000 positions just after a clash.
MAGIC_WORTH, STRATEGY_WORTH, STEEPNESS = 0.88, 0.38, 10


class Recorded(Game):
    """Notes each round's whole state and its two bids."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.rounds = []

    def sealed(self, first: Choice[Any], second: Choice[Any]) -> tuple[Any, Any]:
        answers = super().sealed(first, second)
        if isinstance(first, ChooseBid):
            self.rounds.append((self.state, answers))
        return answers


def appearance(known: State, side: Side) -> Appearance:
    """What a side can see, each scaled by about how much it tells of the enemy's bid."""
    army, enemy = known.armies[side], known.armies[1 - side]
    won = 0.5 if known.winner is None else known.winner == side
    traces = enemy.traces
    return (
        *(40 * min(known.rounds, 1), 6 * min(known.rounds, 3), 6 * won),
        *(enemy.might / 2, traces.magic, traces.dealt, traces.taken),
        *(army.might / 2, army.traces.magic / 2),
    )


def lessons_of(game: Recorded, side: Side) -> list[Lesson]:
    """For each of a side's bids: how the battle looked to its enemy, its true army, and the bid."""
    return [
        (appearance(game.rules.known(state, 1 - side), 1 - side), state.armies[side], bids[side])
        for state, bids in game.rounds
    ]


def worths(
    state: State, side: Side, ours: Sequence[Bid], theirs: Sequence[Bid], setting: Setting
) -> np.ndarray:
    """A guess at how a side stands after the clash, from -1 to 1, by its bid and the enemy's."""
    if side:
        return -worths(state, 0, theirs, ours, setting).T
    might, wound, their_might, their_wound, _ = harm(state, ours, theirs, setting)
    strength = _strengths(state, 0, ours, (might - wound).T).T
    against = _strengths(state, 1, theirs, their_might - their_wound)
    guess = 2 / (1 + (against / strength) ** STEEPNESS) - 1
    decided = np.sign(might) - np.sign(their_might)
    return np.where((might > 0) & (their_might > 0), guess, decided)


def _strengths(state: State, side: Side, bids: Sequence[Bid], might: np.ndarray) -> np.ndarray:
    """`might` is what is left after damage, with a column for each of the side's bids."""
    army = state.armies[side]
    magic = army.magic - POINT * np.array([bid.magic for bid in bids])
    strategy = army.strategy - np.array([bid.strategy for bid in bids])
    usual, healed = might + MAGIC_WORTH * magic, might + magic
    living = np.where(might >= 0, usual, np.where(healed > 0, np.maximum(usual, healed / 2), 0))
    plans = np.minimum(POINT * strategy, 3 * np.maximum(might, 0))
    bonuses = sum(each.amount for each in unexpired(army.modifiers, state.rounds + 2))
    return np.maximum(0.5, living + STRATEGY_WORTH * plans + bonuses)


class Learner:
    name, about = "learner", "Answers the bids that it has seen, and is otherwise drill."

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self.looks = np.array([looks for looks, *_ in lessons])
        self.seen = [seen for _, *seen in lessons]

    def recalled(self, known: State, side: Side) -> list[list[Army | Bid]]:
        """The enemy's army and bid in the nearest positions, and in all that are as near."""
        gaps = np.abs(self.looks - appearance(known, side)).sum(axis=1)
        near = np.flatnonzero(gaps <= np.sort(gaps)[:NEIGHBOURS][-1])
        return [self.seen[at] for at in near]

    def choose(self, choice: Choice[Any], rng: Random) -> Any:
        if not isinstance(choice, ChooseBid):
            return choice.drill(rng)
        known, side, stance = choice.known, choice.side, choice.army.stance
        most, pool, stake = choice.limits()
        bids = [Bid(each, 0, 0, stance) for each in range(most)]
        bids += [Bid(most, m, g, stance) for m in range(pool + 1) for g in range(stake + 1)]
        replies = {}
        for army, bid in self.recalled(known, side):
            replies.setdefault(replace(army, side=1 - side, name=""), []).append(bid)
        worth = sum(
            worths(known.with_army(army), side, bids, theirs, choice.setting).sum(axis=1)
            for army, theirs in replies.items()
        )
        return bids[worth.argmax()]


@cache
def rules() -> AnyRules:
    return rules_for(mirrored())


def play(bot: Bot, rival: Bot, seed: str, number: int) -> tuple[float, list[Lesson]]:
    """The bot's score in one game, and what that shows of it. They change sides every game."""
    side = number % 2
    game = Recorded(rules(), (rival, bot) if side else (bot, rival), f"{seed}/{number}")
    winner = game.play().winner
    return 0.5 if winner is None else float(winner == side), lessons_of(game, side)


def match(
    pool: ProcessPoolExecutor, bot: Bot, rival: Bot, games: int, seed: str
) -> tuple[float, Sequence[list[Lesson]]]:
    results = pool.map(partial(play, bot, rival, seed), range(games), chunksize=10)
    scores, lessons = zip(*results, strict=True)
    return sum(scores), lessons


def percent(score: float, games: int) -> str:
    share = interval(score, games)
    return f"{share.share:.1%} ({share.low:.1%} to {share.high:.1%}) in {games} games"


def measure(pool: ProcessPoolExecutor, bot: Bot, studied: int, fresh: int) -> None:
    score, games = match(pool, bot, opponents.DRILL, studied, "studied")
    openings = Counter(bid for lessons in games for *_, bid in lessons[:1])
    ((bid, times),) = openings.most_common(1)
    print(f"{bot.name} against drill: {percent(score, studied)}")
    print(
        f"The commonest of its {len(openings)} opening bids (Strategy {bid.strategy}, Magic "
        f"{bid.magic}, gamble {bid.gamble}): {percent(times, openings.total())}",
        flush=True,
    )
    score, _ = match(pool, bot, Learner([*chain(*games)]), fresh, "fresh")
    print(f"The learner against {bot.name}: {percent(fresh - score, fresh)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("bot", nargs="?", default="general")
    parser.add_argument("--studied", type=int, default=200)
    parser.add_argument("--fresh", type=int, default=200)
    given = parser.parse_args()
    with ProcessPoolExecutor() as workers:
        measure(workers, opponents.bot(given.bot), given.studied, given.fresh)
