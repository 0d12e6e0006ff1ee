"""How the plain bots answer each decision, and the answers among which a searching bot picks."""

from random import Random
from typing import Any

from msgspec.structs import replace

from warroom.engine.decisions import Policy
from warroom.rules.yfb.book import decisions
from warroom.rules.yfb.book.siege.orders import GiveOrders
from warroom.rules.yfb.book.spotlight import NO_AWARD, Award, Spotlight
from warroom.rules.yfb.book.state import FIGHT, Bid, Orders
from warroom.rules.yfb.scenario.spells import Spell
from warroom.rules.yfb.tactics import drill, random_play, siege_drill

FIELD_DRILL = (
    "A side bids all the Strategy that it may, picks its Magic and gamble against a varying guess "
    "at the enemy's bid, and heals before it adds damage."
)
SIEGE_DRILL = (
    "The besieger forages as needed, works at the walls and assaults a breach when it looks the "
    "stronger; the garrison rations short of desertion, and sorties when about to starve."
)


def is_bluffing(decision: decisions.ArmyDecision[Any]) -> bool:
    """Whether it is made in a hidden field battle that both sides are fighting out."""
    known = decision.known
    staying = all(army.stance is FIGHT for army in known.armies)
    return decision.setting.hidden and known.siege is None and staying


def _weighs_spending(decision: decisions.Spending, usual: int) -> bool:
    """Trials would value the Magic that is kept by drill's bids, which one who mixes won't make."""
    return not is_bluffing(decision)


def _weighs_spells(decision: decisions.ChooseSpell, usual: Spell | None) -> bool:
    """For the same reason, only a spell of drill's is tried, or one that may end a worn enemy."""
    if usual or not is_bluffing(decision):
        return True
    return decision.known.rounds > 0 and any(s.damage or s.fear for s in decision.affordable())


def _bids(decision: decisions.ChooseBid) -> list[Bid]:
    """Strategy before Magic, in rising steps; then the same with gambles; then leaving."""
    most, pool, might = decision.limits()
    steps = sorted({0, min(1, pool), min(2, pool), pool // 4, pool // 2, 3 * pool // 4, pool})
    plain = [*((most, each, 0) for each in steps), (most // 2, 0, 0), (0, 0, 0)]
    stakes = (min(1, might), might // 2, might)
    gambles = [(most, each, stake) for stake in stakes for each in (0, pool // 2, pool)]
    staying = [Bid(*points, decision.army.stance) for points in dict.fromkeys([*plain, *gambles])]
    return [*staying, *(Bid(most, 0, 0, stance) for stance in decision.stances()[1:])]


def _amounts(decision: decisions.Spending) -> list[int]:
    return [*range(decision.most, 0, -1 - decision.most // 12), 0]


def _orders(decision: GiveOrders) -> list[Orders]:
    army, plan = decision.army, siege_drill.orders(decision, Random(0))
    variants = (
        plan,
        decision.carried(),
        replace(plan, attack=False),
        *(replace(plan, short=short) for short in (0, army.might // 2, army.might)),
        replace(plan, foragers=army.might),
        replace(plan, foragers=0, breachers=army.might),
        replace(plan, foragers=0, breachers=army.might, breach_magic=army.magic),
        replace(plan, breach_magic=0, volley_magic=army.magic),
        *(replace(plan, spell=spell.name) for spell in decision.affordable()),
        replace(plan, attack=True, short=0, foragers=0, spell=""),
    )
    return [*dict.fromkeys(map(decision.fitted, variants))]


SPELL, DISPEL = Policy(drill.spell, matters=_weighs_spells), Policy(drill.dispels)
BID = Policy(drill.bid, random_play.bid, _bids, decisions.ChooseBid.in_this_stance)
ADD_DAMAGE = Policy(
    drill.added_damage,
    random_play.spending,
    _amounts,
    decisions.AddDamage.legal,
    matters=_weighs_spending,
)
HEAL = Policy(
    drill.healing, random_play.spending, _amounts, decisions.Heal.legal, matters=_weighs_spending
)
ORDERS = Policy(siege_drill.orders, random_play.orders, _orders, standing=GiveOrders.routine)
SPOTLIGHT: Policy[Spotlight, Award] = Policy(
    candidates=lambda decision: (NO_AWARD,),
    standing=lambda decision: None if decision.known.fighting else NO_AWARD,
)
