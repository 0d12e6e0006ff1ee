"""How the plain bots answer each decision, and which answers are routine."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from random import Random
from typing import Any

from warroom.engine.decisions import Policy
from warroom.engine.plans.model import Plan
from warroom.rules.fudgewar.book.ambush import hidden_squads
from warroom.rules.fudgewar.book.combat import best_attack
from warroom.rules.fudgewar.book.decisions import (
    READY,
    Advantage,
    ChooseAction,
    Deploy,
    Move,
    MoveByHand,
)
from warroom.rules.fudgewar.book.orders import Action, ActionKind, Order, Verb
from warroom.rules.fudgewar.book.state import Figure, Phase
from warroom.rules.fudgewar.tactics import (
    baseline,
    deploying,
    marching,
    random_play,
    squads,
    targeting,
)
from warroom.rules.fudgewar.tactics.random_play import CANDIDATES
from warroom.rules.fudgewar.tactics.survey import usual_plan

MOST_ORDERS = 8
DESCRIPTION = (
    "Drill holds its ground if that wins, and otherwise attacks or goes for the objectives. Its "
    "squads use cover and range, its commander keeps behind them and out of sight where he can, "
    "and it picks each attack by its chances and by the morale check that it forces."
)


def _orders(decision: Move, plan: Plan | None = None) -> Iterator[Order]:
    """Best first, under a plan or else the usual one."""
    setting, known, side = decision.setting, decision.known, decision.side
    plan = plan or usual_plan(setting, side, known.holders)
    if not (squad := squads.next_squad(setting, known, side, decision.owns, plan)):
        return iter([decision.done()])
    return _breaking_cover(squad, marching.orders(setting, known, plan, squad))


def _best_orders(decision: Move, plan: Plan | None = None) -> Sequence[Order]:
    return [*dict.fromkeys(islice(_orders(decision, plan), MOST_ORDERS))]


def _breaking_cover(squad: Sequence[Figure], orders: Iterator[Order]) -> Iterator[Order]:
    """A hidden squad is given an order only when it is time to come out."""
    if not squad[0].hidden:
        return orders
    rise = Order(Verb.ADVANCE, tuple(each.id for each in squad), squad[0].at)
    return chain((each for each in orders if each.verb is not Verb.HOLD), [rise])


def _baseline_order(decision: Move, rng: Random) -> Order:
    setting, known = decision.setting, decision.known
    if not (squad := squads.next_squad(setting, known, decision.side, decision.owns)):
        return decision.done()
    return next(_breaking_cover(squad, iter(baseline.orders(setting, known, squad))))


def _drill_action(decision: ChooseAction, rng: Random) -> Action:
    if not decision.setting.mapped:
        return _actions(decision)[0]
    return targeting.action(decision.setting, decision.known, decision.first)


def _routine_order(decision: Move) -> Order | None:
    waiting = any(not (each.moved or each.inside) for each in decision.mobile)
    return None if waiting else decision.done()


def _orders_by_hand(decision: MoveByHand) -> Sequence[Order]:
    walkers = [each.id for each in decision.mobile if each.exposed and not each.moved]
    ambushes = [Order(Verb.DONE, (name,)) for name in hidden_squads(decision.known)]
    return [READY, *ambushes, *(Order(Verb.CLIMB, (each,)) for each in walkers[:1])]


def _actions(decision: ChooseAction) -> Sequence[Action]:
    if decision.setting.mapped:
        return best_attack.ranked(decision.setting, decision.known, decision.first)[:CANDIDATES]
    return [*random_play.simple_actions(decision), Action(ActionKind.HOLD, (decision.first.id,))]


def _routine_action(decision: ChooseAction) -> Action | None:
    """On a map, a blow or an act of aid with only one possible object is routine."""
    if decision.setting.mapped and decision.known.phase is not Phase.SHOOTING:
        only, *others = random_play.simple_actions(decision)
        return None if others else only
    return None


ADVANTAGE: Policy[Advantage, bool] = Policy(matters=lambda decision, planned: False)
"""The bots move second when they can, to see where the enemy has gone."""
DEPLOY: Policy[Deploy, Order] = Policy(
    drill=lambda decision, rng: deploying.order(decision),
    baseline=lambda decision, rng: READY,
    candidates=lambda _: [READY],
    standing=lambda _: READY,
    matters=lambda decision, planned: False,
)
MOVE: Policy[Move, Order] = Policy(
    drill=lambda decision, rng: next(_orders(decision)),
    follow=lambda decision, plan, rng: next(_orders(decision, plan)),
    baseline=_baseline_order,
    random=random_play.order,
    candidates=_best_orders,
    variations=_best_orders,
    standing=_routine_order,
    matters=lambda decision, planned: planned.verb not in (Verb.DONE, Verb.JOIN),
)
MOVE_BY_HAND = Policy(candidates=_orders_by_hand)
ACTION: Policy[ChooseAction, Action] = Policy(
    drill=_drill_action,
    baseline=lambda decision, rng: _actions(decision)[0],
    random=random_play.action,
    candidates=_actions,
    standing=_routine_action,
    matters=lambda decision, planned: False,
)
OBSERVE: Policy[Any, Any] = Policy(candidates=lambda decision: decision.likely_answers())
