"""What every bid is worth against every other, for a bot that means to be hard to read."""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from warroom.engine.bidding import Payoffs
from warroom.engine.seats import Side
from warroom.engine.simulation import QuickTable
from warroom.mechanics.modifiers import unexpired
from warroom.rules.yfb.book import rounds, secrets
from warroom.rules.yfb.book.combat import clash
from warroom.rules.yfb.book.decisions import ChooseBid
from warroom.rules.yfb.book.might import effective_might
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.state import Bid, State
from warroom.rules.yfb.scenario.points import POINT
from warroom.rules.yfb.tactics import drill, guessing

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]

MAGIC_STEPS = 10
DRILL_BIDS = 4
"""Drill's bids vary, so this many are drawn in each world."""
EQUALS = 0.75
"""The share of worlds in which the enemy is a full match: there the bids decide the most."""

# These follow a fit to who won drill's battles, from 13,000 positions just after a clash.
MAGIC_WORTH, STRATEGY_WORTH, STEEPNESS = 0.88, 0.38, 10

_UNHEARD = QuickTable(Random(0))


class Bids:
    def __init__(self, decision: ChooseBid) -> None:
        self._decision, self.answers = decision, spread(decision)

    def payoffs(self, worlds: int, rng: Random) -> list[Payoffs]:
        known, side, setting = self._decision.known, self._decision.side, self._decision.setting
        found = []
        for number in range(worlds):
            imagine = guessing.imagine_an_equal if number < EQUALS * worlds else guessing.imagine
            world = imagine(known, side, setting, rng)
            theirs = ChooseBid(1 - side, secrets.known(world, 1 - side, setting), setting)
            replies = [*(drill.bid(theirs, rng) for _ in range(DRILL_BIDS)), *spread(theirs)]
            table = worths(world, side, self.answers, replies, setting)
            found.append(Payoffs(table[:, DRILL_BIDS:], table[:, :DRILL_BIDS].mean(axis=1)))
        return found


def spread(decision: ChooseBid) -> list[Bid]:
    """Strategy is bid before Magic, and each amount of Magic with four sizes of gamble."""
    most, pool, stake = decision.limits()
    amounts = sorted({pool * step // MAGIC_STEPS for step in range(MAGIC_STEPS + 1)})
    gambles, stance = sorted({0, min(1, stake), stake // 2, stake}), decision.army.stance
    held_back = [Bid(each, 0, 0, stance) for each in sorted({0, most // 2} - {most})]
    return held_back + [Bid(most, each, gamble, stance) for each in amounts for gamble in gambles]


def worths(
    state: State, side: Side, ours: Sequence[Bid], theirs: Sequence[Bid], setting: Setting
) -> Floats:
    """A guess at how a side stands after the clash, from -1 to 1, by its bid and the enemy's."""
    if side:
        return -worths(state, 0, theirs, ours, setting).T
    might, wound, their_might, their_wound = harm(state, ours, theirs, setting)
    strength = _strengths(state, 0, ours, (might - wound).T).T
    against = _strengths(state, 1, theirs, their_might - their_wound)
    guess = 2 / (1 + (against / strength) ** STEEPNESS) - 1
    decided = np.sign(might) - np.sign(their_might)
    table: Floats = np.where((might > 0) & (their_might > 0), guess, decided)
    return table


def harm(state: State, first: Sequence[Bid], second: Sequence[Bid], setting: Setting) -> Counts:
    """Four tables, by the sides' bids: the first side's Might and damage, and the second's.

    Clashes with the same winner and the same gambles do the same harm, so one of each is fought.
    """
    (ours, our_gamble), (theirs, their_gamble) = (
        np.array([(effective_might(state, side, bid), bid.gamble) for bid in bids]).T
        for side, bids in enumerate((first, second))
    )
    gambles = np.add.outer(our_gamble * (their_gamble.max() + 1), their_gamble)
    kinds = 3 * gambles + np.sign(np.subtract.outer(ours, theirs))
    _, examples, kind = np.unique(kinds.ravel(), return_index=True, return_inverse=True)
    fought = []
    for example in examples.tolist():
        row, column = divmod(example, len(second))
        after = clash(state, first[row], second[column], setting.options.escalade)
        if setting.house:
            after = rounds.under_house_rules(after, setting, _UNHEARD)
        one, other = after.armies
        fought.append((one.might, one.wound, other.might, other.wound))
    tables: Counts = np.array(fought).T[:, kind].reshape(4, *kinds.shape)
    return tables


def _strengths(state: State, side: Side, bids: Sequence[Bid], might: Counts) -> Floats:
    """`might` is what is left after damage, with a column for each of the side's bids."""
    army = state.armies[side]
    magic = army.magic - POINT * np.array([bid.magic for bid in bids])
    strategy = army.strategy - np.array([bid.strategy for bid in bids])
    usual, healed = might + MAGIC_WORTH * magic, might + magic
    living = np.where(might >= 0, usual, np.where(healed > 0, np.maximum(usual, healed / 2), 0))
    plans = np.minimum(POINT * strategy, 3 * np.maximum(might, 0))
    bonuses = sum(each.amount for each in unexpired(army.modifiers, state.rounds + 2))
    strengths: Floats = np.maximum(0.5, living + STRATEGY_WORTH * plans + bonuses)
    return strengths
