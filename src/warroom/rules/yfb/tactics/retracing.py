"""What a hidden enemy has left, worked out from a side's own bids and how each round went.

An enemy that beat a high bid has paid for it, and one that lost to a low bid has not. So guesses
at its army are taken through the rounds with guesses at its bids, and those that would have given
another winner or other damage are dropped: a particle filter.
"""

from itertools import islice
from random import Random

from msgspec.structs import replace

from warroom.engine.seats import Side
from warroom.mechanics.sums import total
from warroom.rules.yfb.book.combat import blow, most_gambled, most_strategy
from warroom.rules.yfb.book.might import bid_terms
from warroom.rules.yfb.book.secrets import band
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.state import FIGHT, Army, Bid, Clash, State, Traces
from warroom.rules.yfb.scenario.points import POINT

GUESSES, TRIES = 150, 3000
"""How many guesses are carried from round to round, and the most that are made to find them."""
FEWEST = 5
"""Fewer than this would be trusted more than they deserve."""
FULL_STRATEGY = 0.5
"""How often an enemy is taken to bid all the Strategy that it may, and only then any Magic."""
SPENDS_ALL = 0.85
"""How often it is taken to heal all that it can, and to add what damage it can with the rest."""


def enemies(seen: State, side: Side, setting: Setting, equals: float, rng: Random) -> list[Army]:
    """Guesses at its Might, Magic and Strategy. The share `equals` began as one's own army did.

    There are none before the first clash, or if the GM or a house rule has left too few that fit.
    """
    army, enemy = seen.armies[side], seen.armies[1 - side]
    if not army.clashes:
        return []
    later = [*(each.enemy for each in army.clashes[1:]), enemy.traces]
    mights = band(enemy.might, setting.options.might_band)
    lost = sum(each.taken - each.might for each in later)
    at_first = range(mights.start + min(lost, 0), mights.stop + max(lost, 0))
    guesses = [
        _at_first(army, enemy, at_first, rng.random() < equals, setting, rng)
        for _ in range(GUESSES)
    ]
    for clash, traces in zip(army.clashes, later, strict=True):
        tried = (_after(rng.choice(guesses), clash, traces, setting, rng) for _ in range(TRIES))
        last = clash is army.clashes[-1]
        fitting = (each for each in tried if each and (not last or each.might in mights))
        if len(guesses := [*islice(fitting, GUESSES)]) < FEWEST:
            return []
    return guesses


def _at_first(
    like: Army, enemy: Army, mights: range, equal: bool, setting: Setting, rng: Random
) -> Army:
    """The enemy at the first clash, when any spells of that round have been paid for."""
    spells, magics = like.clashes[0].enemy, band(enemy.full_magic, setting.options.magic_band)
    if equal:
        might = like.full_might + spells.might + rng.choice((-1, 0, 0, 0, 1))
        magic = min(max(like.full_magic + rng.randint(-1, 1), magics[0]), magics[-1])
        strategy = like.full_strategy
    else:
        might, magic = rng.choice(mights), rng.choice(magics)
        strategy = round(like.full_strategy * rng.uniform(0.5, 1.5))
    magic = max(0, magic - spells.magic)
    return replace(enemy, might=max(1, might), magic=magic, strategy=strategy)


def _some_bid(enemy: Army, setting: Setting, rng: Random) -> Bid:
    most, stake = most_strategy(enemy), most_gambled(enemy, setting.options)
    gamble = int(rng.choice((0, 1, rng.random())) * stake)
    if rng.random() < FULL_STRATEGY:
        return Bid(most, int(rng.random() ** 2 * (enemy.magic // POINT + 1)), gamble)
    return Bid(int(rng.random() * (most + 1)), 0, gamble * (rng.random() < 0.5))


def _after(enemy: Army, clash: Clash, traces: Traces, setting: Setting, rng: Random) -> Army | None:
    """The enemy at the next clash, or None if the bid guessed for it does not explain this one."""
    bid = _some_bid(enemy, setting, rng)
    lead = enemy.might + total(bid_terms(bid))
    lead -= clash.might + clash.edge + total(bid_terms(clash.bid))
    won = lead > 0 if lead else None
    if won != (None if clash.won is None else not clash.won):
        return None
    might = enemy.might - (0 if won else POINT * bid.gamble)
    ours = clash.might - (0 if clash.won else POINT * clash.bid.gamble)
    magic, dealt = enemy.magic - POINT * bid.magic, blow(might, FIGHT, ours, won)
    added, most = traces.dealt - dealt, min(dealt, magic) if won else 0
    if might <= 0 or not 0 <= added <= most:
        return None
    if not clash.won and traces.taken != blow(ours, FIGHT, might, clash.won):
        return None
    usual = max(0, min(most, magic - traces.taken))
    if added != usual and rng.random() > (1 - SPENDS_ALL) / (most + 1):
        return None
    spare = magic - added - (traces.magic - clash.enemy.magic)
    healed = min(traces.taken, magic - added)
    if spare < 0 or (healed > spare and rng.random() < SPENDS_ALL):
        return None
    if healed > spare or rng.random() > SPENDS_ALL:
        healed = rng.randint(0, min(healed, spare))
    might += healed - traces.taken + traces.might
    strategy = enemy.strategy - bid.strategy
    left = replace(enemy, might=might, magic=spare - healed, strategy=strategy)
    return left if might > 0 else None
