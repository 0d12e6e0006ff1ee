"""How the plain bots answer each decision, and which answers are routine."""

from collections.abc import Sequence
from typing import Any

from warroom.engine.decisions import Policy
from warroom.rules.fudgewar.book.ambush import hidden_squads
from warroom.rules.fudgewar.book.combat import best_attack
from warroom.rules.fudgewar.book.decisions import READY, ChooseAction, Deploy, Move, MoveByHand
from warroom.rules.fudgewar.book.orders import Action, ActionKind, Order, Verb
from warroom.rules.fudgewar.book.state import Phase
from warroom.rules.fudgewar.tactics import drill, random_play
from warroom.rules.fudgewar.tactics.random_play import CANDIDATES


def _orders(decision: Move) -> Sequence[Order]:
    squad = drill.next_squad(decision.setting, decision.known, decision.side, decision.owns)
    orders = drill.orders(decision.setting, decision.known, squad) if squad else [decision.done()]
    return [each for each in orders if not (each.verb is Verb.HOLD and squad[0].hidden)]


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


DEPLOY: Policy[Deploy, Order] = Policy(candidates=lambda _: [READY], standing=lambda _: READY)
MOVE = Policy(random=random_play.order, candidates=_orders, standing=_routine_order)
MOVE_BY_HAND = Policy(candidates=_orders_by_hand)
ACTION = Policy(random=random_play.action, candidates=_actions, standing=_routine_action)
OBSERVE: Policy[Any, Any] = Policy(candidates=lambda decision: decision.likely_answers())
