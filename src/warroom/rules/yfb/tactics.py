"""The rules of thumb that `drill` fights a round by. They see only what its side knows."""

from collections.abc import Sequence
from random import Random

from warroom.engine.seats import Side
from warroom.rules.yfb import combat, magic
from warroom.rules.yfb.might import before_bids, bid_bonus
from warroom.rules.yfb.morale import frightened, morale
from warroom.rules.yfb.points import POINT, divided_up, halves
from warroom.rules.yfb.spellbook import Spell
from warroom.rules.yfb.state import Army, Battle, Bid
from warroom.rules.yfb.terms import Terms

HABITS = (
    "A side bids Strategy first and Magic by a varying guess at the enemy's bid, gambles when all "
    "but sure or when desperate, and keeps most of its Magic for damage and healing."
)


def sensible_bids(army: Army) -> list[Bid]:
    """Strategy before Magic, in rising steps; then the same with gambles."""
    most, pool, might = combat.most_strategy(army), army.magic // POINT, army.might // POINT
    steps = sorted({0, min(1, pool), min(2, pool), pool // 4, pool // 2, 3 * pool // 4, pool})
    plain = [*((most, each, 0) for each in steps), (most // 2, 0, 0), (0, 0, 0)]
    stakes = (min(1, might), might // 2, might)
    gambles = [(most, each, stake) for stake in stakes for each in (0, pool // 2, pool)]
    return [Bid(*points, army.stance) for points in dict.fromkeys([*plain, *gambles])]


def _enemy_pools(known: Battle, side: Side, terms: Terms) -> tuple[int, int]:
    """The Strategy that the enemy can bid and the Magic that it has, in half points."""
    army, enemy = known.armies[side], known.armies[1 - side]
    if not terms.hidden:
        return POINT * combat.most_strategy(enemy), enemy.magic
    left = army.magic / army.full_magic if army.full_magic else 0.5
    plans = army.strategy if army.full_strategy else enemy.might // (2 * POINT)
    return min(enemy.might, POINT * plans), round(enemy.full_magic * left)


def bid(known: Battle, side: Side, terms: Terms, rng: Random) -> Bid:
    """Just enough to beat a guess at the enemy's bid, if the round is worth that much."""
    army, enemy = known.armies[side], known.armies[1 - side]
    strategy, pool = _enemy_pools(known, side, terms)
    gap = before_bids(known, 1 - side) + strategy - before_bids(known, side)
    gap -= bid_bonus(Bid(stance=army.stance))
    most, stake, own = combat.most_strategy(army), army.might // POINT, army.magic // POINT
    # With hidden pools, the enemy may be half a band stronger and have all its Strategy left.
    doubt = terms.options.might_band + enemy.might - strategy if terms.hidden else 0
    sure = gap + (enemy.full_magic if terms.hidden else pool) + enemy.might // POINT + doubt + 1
    if POINT * most + stake >= sure:
        strategy = min(most, max(0, divided_up(sure - (0 if terms.hidden else stake), POINT)))
        return Bid(strategy, 0, min(stake, max(0, sure - POINT * strategy)), army.stance)
    worth = (army.might + enemy.might) / 4
    guess = gap + min(pool, worth) * rng.random() + 1
    needed = max(0, divided_up(round(guess), POINT) - most)
    if combat.damage_to_loser(enemy.might) >= army.might + army.magic // 2:
        return Bid(most, own, stake, army.stance)
    if needed > own or POINT * needed > 1.5 * worth:
        return Bid(most if army.strategy > 2 * most or rng.random() < 0.7 else 0, 0, 0, army.stance)
    return Bid(most, needed, 0, army.stance)


def added_damage(known: Battle, side: Side, terms: Terms) -> int:
    """All that is not needed for healing; but everything, if that is sure to finish the enemy."""
    army, enemy = known.armies[side], known.armies[1 - side]
    most = min(army.magic, enemy.wound)
    strongest = enemy.might + (terms.options.might_band if terms.hidden else 0)
    to_finish = max(0, strongest + _enemy_pools(known, side, terms)[1] - enemy.wound)
    spare = army.magic - max(0, army.wound - army.might + 1)
    if to_finish <= min(most, spare):
        return to_finish
    return max(0, min(most, army.magic - army.wound))


def _worth(known: Battle, side: Side, spell: Spell) -> float:
    """Roughly the half points of Might that a spell is worth to its caster."""
    army, enemy = known.armies[side], known.armies[1 - side]
    rounds = min(spell.rounds or 4, 4)
    worth = 0.6 * rounds * halves(spell.might - spell.enemy_might)
    if any(
        each.name == spell.name and each.caster == side for each in army.modifiers + enemy.modifiers
    ):
        worth = 0
    worth += 1.5 * (magic.spell_damage(army, spell) + halves(spell.summons))
    if spell.morale > 0:
        worth += min(halves(spell.morale), max(0, enemy.might // 2 - morale(army)))
    if spell.fear and enemy.morale:
        worth += enemy.might - frightened(enemy, halves(spell.fear)).might
    for each in army.modifiers if spell.cancels else ():
        if each.caster == 1 - side and magic.cancels(spell, each.name):
            worth -= 2 * each.might
    return worth


def spell(known: Battle, side: Side, affordable: Sequence[Spell], rng: Random) -> Spell | None:
    """The spell that most repays its cost, as judged with some error; often none does."""
    best, gain = None, 0.0
    for each in affordable:
        if (net := _worth(known, side, each) * rng.uniform(0.7, 1.3) - magic.price(each)) > gain:
            best, gain = each, net
    return best


def dispels(known: Battle, side: Side, cast: Spell) -> bool:
    """Only what would finish the army, or is worth more than twice its cost."""
    army = known.armies[side]
    after = magic.take_effect(known, 1 - side, cast).armies[side]
    harm = max(_worth(known, 1 - side, cast), army.might - after.might)
    return not after.might or harm >= magic.dispel_price(cast)
