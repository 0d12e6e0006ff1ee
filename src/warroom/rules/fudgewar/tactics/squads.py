"""Which squad the plain bots move next, and the errands that come before any plan."""

from math import dist

from warroom.engine.board import INCH
from warroom.engine.choices import Owns
from warroom.engine.plans import groups
from warroom.engine.plans.model import Plan, Posture
from warroom.rules.fudgewar.book.combat import targets
from warroom.rules.fudgewar.book.combat.best_attack import worth
from warroom.rules.fudgewar.book.figures import apart, foes_of, nearest
from warroom.rules.fudgewar.book.movement import routes
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, State
from warroom.rules.fudgewar.scenario.units import UnitType

DISMOUNT_WITHIN = 14 * INCH
MOVES_LATE = (UnitType.COMMANDER, UnitType.MEDIC, UnitType.MECHANIC)


def next_squad(
    setting: Setting, state: State, side: int, owns: Owns | None, plan: Plan | None = None
) -> list[Figure]:
    """The next figures that are worth an order. Leaders and medics follow the others."""
    late: list[list[Figure]] = []
    last = None
    for figure in state.army(side):
        if figure.moved or figure.fate or figure.squad == last:
            continue
        last = figure.squad
        squad = [each for each in state.squad(last) if not each.moved]
        if owns and not (squad := [each for each in squad if owns(each.id)]):
            continue
        if setting.card(squad[0]).type in MOVES_LATE:
            late.append(squad)
        elif free := [each for each in squad if _free(setting, state, each, plan)]:
            return free
    for squad in late:
        if free := [each for each in squad if _free(setting, state, each, plan)]:
            return free
    return []


def _called_out(state: State, figure: Figure, plan: Plan) -> bool:
    """An ambush or a garrison moves off only for an order of its own, or to withdraw."""
    group = plan.group_of(figure.id)
    posture = group.posture_in(state.turn, contact=False, losses=False)
    own = group.name not in groups.NAMES and plan.covers(figure.id)
    return posture is Posture.WITHDRAW or (own and posture not in (Posture.HOLD, Posture.RESERVE))


def _free(setting: Setting, state: State, figure: Figure, plan: Plan | None) -> bool:
    """Those in a fight stay in it, a garrison stays in, and an ambush waits for its moment."""
    if routes.immobile(setting, state, figure):
        return False
    card = setting.card(figure)
    if not (figure.inside or figure.hidden):
        return setting.is_carrier(figure) or not targets.engaged(setting, state, figure)
    rides = figure.inside and setting.card(state[figure.inside]).is_vehicle
    if plan and not rides and _called_out(state, figure, plan):
        return True
    base, far = state.outside(figure), max(2 * setting.move(card), DISMOUNT_WITHIN)
    foes = [each for each in foes_of(setting, state, figure, far) if worth(setting, each)]
    near = apart(base, nearest(foes, base.at)) if foes else float("inf")
    if not shoots(setting, figure) and card.type not in (UnitType.DRIVER, *targets.CARERS):
        return near <= setting.move(card) or (not figure.hidden and near <= 2 * setting.move(card))
    if figure.hidden or setting.card(base).type is UnitType.BASE:
        return False
    arrived = any(dist(base.at, each) < DISMOUNT_WITHIN / 2 for each in setting.objectives)
    crew = card.type in (UnitType.DRIVER, UnitType.MECHANIC)
    return setting.driverless(state, base) or (not crew and (arrived or near <= DISMOUNT_WITHIN))


def shoots(setting: Setting, figure: Figure) -> bool:
    weapons = targets.loaded(setting, figure)
    return bool(weapons and weapons[0].range)


def errand(setting: Setting, state: State, figure: Figure) -> Figure | None:
    """A medic's or a mechanic's patient, or a vehicle for a driver on foot."""
    card, calls = setting.card(figure), []
    if card.type in targets.CARERS:
        calls = [each for each in targets.wounded(setting, state, figure) if each.exposed]
    elif card.type is UnitType.DRIVER:
        empty = (each for each in state.standing(figure.side) if setting.driverless(state, each))
        calls = [each for each in empty if each.exposed and routes.has_room(setting, state, each)]
    calls = [each for each in calls if apart(figure, each) <= 2 * setting.move(card)]
    return nearest(calls, figure.at) if calls else None
