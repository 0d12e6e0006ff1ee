"""The order of play: initiative, movement, shooting, hand-to-hand, aid."""

from msgspec.structs import replace

from warroom.engine.events import Event
from warroom.engine.seats import SIDES, Seen
from warroom.engine.table import Table
from warroom.rules.fudgewar.book import ambush, leadership, morale, victory
from warroom.rules.fudgewar.book import state as s
from warroom.rules.fudgewar.book.combat import attacks, best_attack, targets, wounds
from warroom.rules.fudgewar.book.figures import nearest
from warroom.rules.fudgewar.book.movement import flight, moves
from warroom.rules.fudgewar.book.orders import Action, ActionKind, Order, Verb
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Cause, Closing, Phase, State
from warroom.rules.fudgewar.interface.forms.action import Act
from warroom.rules.fudgewar.interface.forms.deployment import Deploy, redeployed
from warroom.rules.fudgewar.interface.forms.initiative import Advantage
from warroom.rules.fudgewar.interface.forms.move_by_hand import MoveByHand
from warroom.rules.fudgewar.interface.forms.movement import Move
from warroom.rules.fudgewar.interface.wording import event

ROAMING_BY_HAND = (
    "Move each creature of no side towards the nearest figure, and cannon fodder away from it."
)


def beat(setting: Setting, state: State, table: Table) -> State:
    """A beat is one waiting task or, if there is none, one decision with its dice."""
    if state.tasks:
        return _do(setting, state.but(tasks=state.tasks[1:]), state.tasks[0], table)
    if state.phase is Phase.DEPLOYMENT:
        return _deploy(setting, state, table)
    if state.phase is Phase.INITIATIVE:
        return _initiative(setting, state, table)
    if state.phase is Phase.MOVEMENT:
        return _move(setting, state, table)
    side = state[state.queue[0]].side
    choice = Act(setting, side, ambush.known(state, side))
    action = choice.candidates()[0] if side is None and setting.mapped else table.choose(choice)
    return _act(setting, state, choice.known, action, table)


def _do(setting: Setting, state: State, task: s.Task, table: Table) -> State:
    match task:
        case s.Hit():
            return wounds.damage(setting, state, task, table)
        case s.Check():
            return morale.check(setting, state, task, table)
        case s.Flight():
            return flight.flee(setting, state, task.squad, table)
        case s.FindLeaders():
            return leadership.find_leaders(setting, state, task.side, table)
        case s.Shot():
            return _join_the_volley(setting, state, task, table)
        case s.Explosion():
            return attacks.explode(setting, state, task, table)
        case s.Walk():
            return moves.walk(setting, state, task, table)
        case s.TakeObjectives():
            return victory.take_objectives(setting, state, table)
        case s.Roam() if setting.mapped:
            return flight.roam(setting, state, table)
        case s.Roam():
            table.tell(lambda: Event("roaming", ROAMING_BY_HAND, Seen.ALL))
            return state
        case Closing():
            return _close(setting, state, task.stage, table)


def _deploy(setting: Setting, state: State, table: Table) -> State:
    side = state.movers[0]
    choice = Deploy(setting, side, ambush.known(state, side))
    if (order := table.choose(choice)).verb is Verb.DONE:
        return ambush.spot(setting, state.but(movers=state.movers[1:]), table)
    return state.with_figures(redeployed(setting, choice.known, order))


def _initiative(setting: Setting, state: State, table: Table) -> State:
    """A tie is rolled again. The winner chooses who moves first, once the fugitives have run."""
    results = leadership.roll_initiative(setting, state, table)
    if results[0] == results[1]:
        return state
    winner, state = int(results[1] > results[0]), state.but(initiative=results)
    first = winner if table.choose(Advantage(winner, setting.side_name(winner))) else 1 - winner
    table.tell(
        lambda: Event("advantage", f"First to move: {setting.side_name(first)}.", Seen.ALL, winner)
    )
    fugitives = dict.fromkeys(each.squad for each in state.exposed if each.fleeing)
    state = state.but(phase=Phase.MOVEMENT, movers=(first, 1 - first))
    return state.first(*map(s.Flight, fugitives))


def _move(setting: Setting, state: State, table: Table) -> State:
    side = state.movers[0]
    choice = (Move if setting.mapped else MoveByHand)(setting, side, ambush.known(state, side))
    order = table.choose(choice)
    if order.verb is not Verb.DONE:
        if setting.mapped:
            return moves.march(setting, state, order, choice.known, table)
        return _by_hand(setting, state, order, table)
    hidden = [each for each in state.in_hiding() if each.side == side]
    state = state.with_figures(replace(f, lying_low=f.squad not in order.units) for f in hidden)
    state = state.but(movers=state.movers[1:])
    return state if state.movers or not state.standing(None) else state.first(s.Roam())


def _by_hand(setting: Setting, state: State, order: Order, table: Table) -> State:
    for each in order.units:
        state = ambush.reveal(setting, state, state[each].squad, "breaks cover", table)
    figures = [state[each] for each in order.units]
    if order.target:
        return moves.board(setting, state, figures, state[order.target], table)
    if order.verb is Verb.LEAVE:
        table.tell(lambda: event("boarding", f"{setting.squad_name(figures)} gets out.", figures))
        return state.with_figures(replace(each, inside=None) for each in figures)
    stopped = [each for each in figures if not moves.climb(setting, state, each, 0, table)]
    return state.with_figures(
        replace(each, moved=setting.move(setting.card(each))) for each in stopped
    )


def _act(setting: Setting, state: State, known: State, action: Action, table: Table) -> State:
    if action.kind is ActionKind.HOLD:
        holding = set(action.units)
        return state.but(queue=tuple([each for each in state.queue if each not in holding]))
    figure, target = state[action.units[0]], state[action.target] if action.target else None
    if action.kind is ActionKind.TEND and target:
        return wounds.tend(setting, state, figure, target, table)
    weapon = best_attack.weapon_for(setting, known, figure, action)
    assert weapon
    if target:
        state = state.first(*(s.Shot(each, target.id, action.weapon) for each in action.units[1:]))
        return attacks.strike(setting, state, figure, weapon, target, table)
    if action.at is None:
        return attacks.lay_mine(state, figure, weapon, table)
    seen = targets.sight(setting, figure, state.outside(figure), weapon, action.at, 0)
    assert not isinstance(seen, str)
    return attacks.bombard(setting, state, figure, weapon, action.at, None, seen, table)


def _join_the_volley(setting: Setting, state: State, shot: s.Shot, table: Table) -> State:
    """If the target has fallen, a figure turns to the nearest of its squad, or keeps its turn."""
    figure, target = state[shot.figure], state[shot.target]
    if targets.hindrance(setting, state, figure):
        return state
    marks = [
        foe
        for weapon, foe in targets.openings(setting, state, figure)
        if foe.squad == target.squad and shot.weapon in ("", weapon.name)
    ]
    if target not in marks:
        if not marks or not (setting.mapped or state.phase is Phase.SHOOTING):
            return state
        target = nearest(marks, state.outside(figure).at)
    action = Action(ActionKind.ATTACK, (figure.id,), target.id, weapon=shot.weapon)
    return _act(setting, state, ambush.known(state, figure.side), action, table)


def _close(setting: Setting, state: State, stage: int, table: Table) -> State:
    """The dead are removed, squads that were attacked check morale, and fugitives try to rally.

    A squad that has just failed its check for being attacked waits for the next phase's end.
    """
    if any(each.fate is s.Fate.FALLEN for each in state.figures):
        return wounds.clear_the_dead(setting, state.first(Closing(stage)), table)
    if stage == 0:
        owing = set(state.attacked)
        attacked = [each for each in state.exposed if each.squad in owing]
        checks = morale.checks(setting, state, attacked, Cause.ATTACKED)
        return state.but(attacked=()).first(*checks, Closing(1))
    if stage == 1:
        fugitives = [f for f in state.exposed if f.fleeing and f.squad not in state.checked]
        owed = [s.TakeObjectives()] if state.phase is Phase.AID else []
        rallies = morale.checks(setting, state, fugitives, Cause.RALLY)
        return state.but(checked=()).first(*rallies, *owed, Closing(2))
    state = state.but(jostled=())
    if stage == 2 and state.phase is Phase.MOVEMENT:
        return ambush.spring(setting, state.first(*map(s.FindLeaders, SIDES), Closing(3)), table)
    if state.phase is Phase.AID:
        return _new_turn(setting, state)
    phases = [*Phase]
    state = state.but(phase=phases[phases.index(state.phase) + 1])
    able = [each for each in state.figures if not targets.hindrance(setting, state, each)]
    return state.but(queue=leadership.attack_order(setting, state, able))


def _new_turn(setting: Setting, state: State) -> State:
    if state.turn >= setting.options.turns:
        return state.but(outcome=victory.at_the_limit(setting, state))
    used = (each for each in state.figures if each.moved or each.acted or each.surprising)
    state = state.with_figures(
        replace(each, moved=0, acted=False, surprising=False) for each in used
    )
    state = state.but(taped=None)
    lasting = (each for each in state.modifiers if each.until is None or each.until > state.turn)
    return state.but(turn=state.turn + 1, phase=Phase.INITIATIVE, modifiers=tuple(lasting))


def go_on(setting: Setting, state: State, table: Table) -> State:
    """Does whatever needs no dice and no decision, up to the next thing that does."""
    if state.outcome is None and not (state.tasks and isinstance(state.tasks[0], s.Hit)):
        state = state.but(outcome=victory.decided(setting, state))
    while state.outcome is None:
        if state.tasks:
            if not isinstance(task := state.tasks[0], Closing):
                break
            state = _close(setting, state.but(tasks=state.tasks[1:]), task.stage, table)
        elif state.phase is Phase.INITIATIVE:
            state = ambush.last_stand(setting, state, table)
            break
        elif state.movers:
            break
        elif state.phase is Phase.DEPLOYMENT:
            state = _new_turn(setting, state)
        else:
            queue = state.queue
            while queue and not targets.can_act(setting, state, state[queue[0]]):
                queue = queue[1:]
            if queue:
                return state if queue is state.queue else state.but(queue=queue)
            state = state.but(queue=(), tasks=(Closing(),))
    return state
