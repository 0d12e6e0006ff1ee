"""What every bid is worth against every other, for a bot that means to be hard to read."""

from collections.abc import Sequence
from random import Random

import numpy as np
from msgspec.structs import replace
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
from warroom.rules.yfb.book.state import Army, Bid, State
from warroom.rules.yfb.scenario.points import POINT
from warroom.rules.yfb.tactics import drill, guessing, retracing

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]

STEPS = 10
DRILL_BIDS = 4
"""Drill's bids vary, so this many are drawn in each world."""
EQUALS = 0.75
"""The share of worlds in which the enemy is a full match: there the bids decide the most."""

# These follow a fit to who won, from 1,080 positions in battles of these bids against themselves.
POOLS_WORTH, OUTBIDDING_WORTH, STEEPNESS = 3.1, 2.1, 5.8

_UNHEARD = QuickTable(Random(0))


class Bids:
    def __init__(self, decision: ChooseBid) -> None:
        self._decision, self.answers = decision, spread(decision)

    def payoffs(self, worlds: int, rng: Random) -> list[Payoffs]:
        known, side, setting = self._decision.known, self._decision.side, self._decision.setting
        found = []
        for world in imagined(known, side, setting, worlds, rng):
            theirs = ChooseBid(1 - side, secrets.known(world, 1 - side, setting), setting)
            replies = [*(drill.bid(theirs, rng) for _ in range(DRILL_BIDS)), *spread(theirs)]
            table = worths(world, side, self.answers, replies, setting)
            found.append(Payoffs(table[:, DRILL_BIDS:], table[:, :DRILL_BIDS].mean(axis=1)))
        return found


def imagined(known: State, side: Side, setting: Setting, count: int, rng: Random) -> list[State]:
    """Worlds whose enemy could have fought every round so far or, if none could, the last one."""
    worlds = [
        (guessing.imagine_an_equal if number < EQUALS * count else guessing.imagine)(
            known, side, setting, rng
        )
        for number in range(count)
    ]
    for number, left in enumerate(retracing.enemies(known, side, setting, EQUALS, rng)[:count]):
        enemy = worlds[number].armies[1 - side]
        enemy = replace(enemy, might=left.might, magic=left.magic, strategy=left.strategy)
        worlds[number] = known.with_army(enemy)
    return worlds


def spread(decision: ChooseBid) -> list[Bid]:
    """Strategy and then Magic in rising steps, each with four sizes of gamble.

    A gap in the steps would hide the reply that beats a low bid by a point.
    """
    most, pool, stake = decision.limits()
    amounts = [(each, 0) for each in _steps(most)] + [(most, each) for each in _steps(pool)[1:]]
    gambles, stance = sorted({0, min(1, stake), stake // 2, stake}), decision.army.stance
    return [Bid(*amount, gamble, stance) for amount in amounts for gamble in gambles]


def _steps(most: int) -> list[int]:
    return sorted({most * step // STEPS for step in range(STEPS + 1)})


def worths(
    state: State, side: Side, ours: Sequence[Bid], theirs: Sequence[Bid], setting: Setting
) -> Floats:
    """A guess at how a side stands after the round, from -1 to 1, by its bid and the enemy's.

    Both are taken to heal and add damage as drill does. What then counts most is who can bid the
    more in the next round, and after that who has more Might and Magic.
    """
    if side:
        return -worths(state, 0, theirs, ours, setting).T
    might, wound, their_might, their_wound, lead = harm(state, ours, theirs, setting)
    magic, plans = _unbid(state.armies[0], ours)[:, :, np.newaxis]
    their_magic, their_plans = _unbid(state.armies[1], theirs)[:, np.newaxis]
    added = (lead > 0) * np.clip(magic - wound, 0, their_wound)
    their_added = (lead < 0) * np.clip(their_magic - their_wound, 0, wound)
    pools, most = _left(state, 0, might, wound + their_added, magic - added, plans)
    their_pools, their_most = _left(
        state, 1, their_might, their_wound + added, their_magic - their_added, their_plans
    )
    odds = POOLS_WORTH * np.log(np.maximum(pools, 1) / np.maximum(their_pools, 1))
    odds += OUTBIDDING_WORTH * np.tanh(STEEPNESS * np.log(most / their_most))
    decided = np.sign(pools) - np.sign(their_pools)
    table: Floats = np.where((pools > 0) & (their_pools > 0), np.tanh(odds / 2), decided)
    return table


def harm(state: State, first: Sequence[Bid], second: Sequence[Bid], setting: Setting) -> Counts:
    """Five tables, by the bids: each side's Might and damage, and the sign of the first one's lead.

    Clashes with the same winner and the same gambles do the same harm, so one of each is fought.
    """
    (ours, our_gamble), (theirs, their_gamble) = (
        np.array([(effective_might(state, side, bid), bid.gamble) for bid in bids]).T
        for side, bids in enumerate((first, second))
    )
    gambles = np.add.outer(our_gamble * (their_gamble.max() + 1), their_gamble)
    leads = np.sign(np.subtract.outer(ours, theirs))
    kinds = 3 * gambles + leads
    _, examples, kind = np.unique(kinds.ravel(), return_index=True, return_inverse=True)
    fought = []
    for example in examples.tolist():
        row, column = divmod(example, len(second))
        after = clash(state, first[row], second[column], setting.options.escalade)
        if setting.house:
            after = rounds.under_house_rules(after, setting, _UNHEARD)
        one, other = after.armies
        fought.append((one.might, one.wound, other.might, other.wound, leads[row, column]))
    tables: Counts = np.array(fought).T[:, kind].reshape(5, *kinds.shape)
    return tables


def _unbid(army: Army, bids: Sequence[Bid]) -> Counts:
    """The Magic and the Strategy that each bid leaves, in half points."""
    spent = POINT * np.array([(bid.magic, bid.strategy) for bid in bids])
    left: Counts = (np.array([army.magic, POINT * army.strategy]) - spent).T
    return left


def _left(
    state: State, side: Side, might: Counts, wound: Counts, magic: Counts, plans: Counts
) -> tuple[Counts, Floats]:
    """After healing: its Might and Magic together, or 0 if it is dead; and its best next bid."""
    healed = np.minimum(wound, magic)
    might, magic = np.maximum(might - wound + healed, 0), magic - healed
    bonuses = sum(each.amount for each in unexpired(state.armies[side].modifiers, state.rounds + 2))
    most = might + bonuses + np.minimum(plans, might) + magic + might / POINT
    return (might > 0) * (might + magic), np.maximum(most, 0.5)
