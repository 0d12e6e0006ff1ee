"""The rules of thumb that `drill` fights a round by. They see only what its side knows."""

from functools import lru_cache
from random import Random

from warroom.engine.seats import Side
from warroom.rules.yfb.book import combat, decisions, magic
from warroom.rules.yfb.book.might import LEAVING, before_bids
from warroom.rules.yfb.book.morale import frightened, morale
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.state import Army, Bid, State
from warroom.rules.yfb.scenario.points import POINT, divided_up, halves
from warroom.rules.yfb.scenario.spells import Spell

MAGIC_WORTH = 0.65
"""A point of Magic in hand, in points of Might."""
STEEPNESS = 3
"""The odds of a battle go as this power of the ratio of strengths."""
BOLDEST = 0.8
"""The most Magic that the enemy is expected to bid, as a share of both sides' Might."""
GAMBLES = 0.85
"""How often the enemy is expected to be ready to gamble."""
TIE = 5e-10
"""Chances that differ by less are the same."""


def _enemy_pools(known: State, side: Side, setting: Setting) -> tuple[int, int]:
    """The Strategy that the enemy can bid and the Magic that it has, in half points."""
    army, enemy = known.armies[side], known.armies[1 - side]
    if not setting.hidden:
        return POINT * combat.most_strategy(enemy), enemy.magic
    left = army.magic / army.full_magic if army.full_magic else 0.5
    plans = army.strategy if army.full_strategy else enemy.might // (2 * POINT)
    # Halfway between what an army like one's own could bid, and a pool that wanes by the round.
    usual = 0.9 * enemy.might * 0.6**known.rounds_of_this_fight
    return round((min(enemy.might, POINT * plans) + usual) / 2), round(enemy.full_magic * left)


def strength(might: float, magic: float) -> float:
    """Might below 0 is damage that must be healed for the army to live."""
    usual, healed = might + MAGIC_WORTH * magic, might + magic
    if might >= 0:
        return usual
    return 0 if healed <= 0 else usual if usual > healed / 2 else healed / 2


def prospects(ours: float, theirs: float) -> float:
    """A guess at the chance of winning, from the two strengths."""
    return 1 / (1 + (theirs / ours) ** STEEPNESS) if ours > 0 else 0.0


def bid(decision: decisions.ChooseBid, rng: Random) -> Bid:
    """The Magic and gamble that do best against a varying guess at the enemy's bid."""
    known, side, setting = decision.known, decision.side, decision.setting
    army, enemy = decision.army, decision.enemy
    strategy, pool = _enemy_pools(known, side, setting)
    most, own, stake = decision.limits()
    lead = before_bids(known, side) + LEAVING[army.stance] - before_bids(known, 1 - side)
    enemy_stake = combat.most_gambled(enemy, setting.options)
    sure = strategy + pool + enemy_stake + 1 - lead
    if not setting.hidden and sure <= POINT * most + stake:
        most = min(most, max(0, divided_up(sure - stake, POINT)))
        return Bid(most, 0, max(0, sure - POINT * most), army.stance)
    # The enemy's bid is taken to be anywhere from `low` to `low + width`. A hidden enemy may be
    # half a band stronger or weaker than it looks, which counts again in the Strategy it may bid.
    doubt = POINT * setting.options.might_band * setting.hidden
    spends = min(pool, (army.might + enemy.might) * BOLDEST * rng.random())
    gambles = enemy_stake if rng.random() < GAMBLES else 0
    low, width = strategy - doubt * (0.5 + rng.random()), spends + gambles + 2 * doubt + 1
    their_pool = pool - min(pool, spends + gambles) / 2
    margin = lead + POINT * most
    chance, magic_bid, gamble = _best_offer(
        army, enemy.might, their_pool, own, stake, margin, low, width
    )
    return Bid(most if chance or setting.hidden else 0, magic_bid, gamble, army.stance)


def _best_offer(
    army: Army,
    enemy: int,
    their_pool: float,
    own: int,
    stake: int,
    margin: int,
    low: float,
    width: float,
) -> tuple[float, int, int]:
    """The chance of winning the round, and the Magic and gamble that best repay it.

    Of offers that are as good, the cheapest is kept. So none is weighed that cannot win, or that
    adds to one that is sure to.
    """
    ours_won, theirs_lost = _after_winning(army.might, enemy)
    beaten = strength(theirs_lost, their_pool)
    stakes = _gambles(army.might, enemy, stake)
    best, offer = -1.0, (0.0, 0, 0)
    for magic_bid in range(0, own + 1, 1 + own // 12):
        left = army.magic - POINT * magic_bid
        won = prospects(strength(ours_won, left), beaten) if enemy else 1.0
        if won < best - TIE:
            break
        for gamble, theirs_won, ours_lost in stakes:
            chance = (margin + POINT * magic_bid + gamble - low) / width
            if chance >= 1:
                chance, hope = 1, won
            elif chance <= 0 and (magic_bid or gamble):
                continue
            else:
                lost = 0.0
                if army.might != POINT * gamble:
                    lost = 1 - prospects(
                        strength(theirs_won, their_pool), strength(ours_lost, left)
                    )
                chance = chance if chance > 0 else 0
                hope = lost + chance * (won - lost)
            if hope > best + TIE:
                best, offer = hope, (chance, magic_bid, gamble)
            if chance == 1:
                break
    return offer


@lru_cache(4096)
def _after_winning(might: int, loser: int) -> tuple[int, int]:
    """The Might that is left to the winner of a round, and to its loser."""
    return might - combat.damage_to_winner(might, loser), loser - combat.damage_to_loser(might)


@lru_cache(4096)
def _gambles(might: int, enemy: int, stake: int) -> list[tuple[int, int, int]]:
    """Each gamble worth weighing, with the enemy's Might and the army's if it is lost."""
    sizes = sorted({0, min(1, stake), stake // 2, stake})
    return [(each, *_after_winning(enemy, might - POINT * each)) for each in sizes]


def healing(decision: decisions.Heal, rng: Random) -> int:
    return decision.most


def added_damage(decision: decisions.AddDamage, rng: Random) -> int:
    """All that is not needed for healing; but everything, if that is sure to finish the enemy."""
    army, enemy, setting, most = decision.army, decision.enemy, decision.setting, decision.most
    _, pool = _enemy_pools(decision.known, decision.side, setting)
    strongest = enemy.might + (setting.options.might_band if setting.hidden else 0)
    to_finish = max(0, strongest + pool - enemy.wound)
    spare = army.magic - max(0, army.wound - army.might + 1)
    if to_finish <= min(most, spare):
        return to_finish
    return max(0, min(most, army.magic - army.wound))


def _worth(known: State, side: Side, spell: Spell) -> float:
    """Roughly the half points of Might that a spell is worth to its caster."""
    army, enemy = known.armies[side], known.armies[1 - side]
    worth = 0.0
    if change := spell.might - spell.enemy_might:
        worth = 0.6 * min(spell.rounds or 4, 4) * halves(change)
        for each in army.modifiers + enemy.modifiers:
            if each.name == spell.name and each.caster == side:
                worth = 0
    if spell.damage or spell.summons:
        worth += 1.5 * (magic.spell_damage(army, spell) + halves(spell.summons))
    if spell.morale > 0:
        worth += min(halves(spell.morale), max(0, enemy.might // 2 - morale(army)))
    if spell.fear and enemy.morale:
        worth += enemy.might - frightened(enemy, halves(spell.fear)).might
    for each in army.modifiers if spell.cancels else ():
        if each.caster == 1 - side and magic.cancels(spell, each.name):
            worth -= 2 * each.amount
    return worth


def spell(decision: decisions.ChooseSpell, rng: Random) -> Spell | None:
    """The spell that most repays its cost, as judged with some error; often none does."""
    known, side, best, gain = decision.known, decision.side, None, 0.0
    for each in decision.affordable():
        if (net := _worth(known, side, each) * rng.uniform(0.7, 1.3) - magic.price(each)) > gain:
            best, gain = each, net
    return best


def dispels(decision: decisions.ChooseDispel, rng: Random) -> bool:
    """Only what would finish the army, or is worth more than twice its cost."""
    if True not in decision.legal():
        return False
    known, side, army, cast = decision.known, decision.side, decision.army, decision.spell
    after = magic.strike(magic.enchant(known, 1 - side, cast), 1 - side, cast).armies[side]
    harm = max(_worth(known, 1 - side, cast), army.might - after.might)
    return not after.might or harm >= magic.dispel_price(cast)
