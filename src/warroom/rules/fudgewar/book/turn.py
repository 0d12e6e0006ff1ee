"""The order of play (house rules, as source 7.0 is bare headings).

After deployment, each turn is initiative, movement, shooting, hand-to-hand and aid. Each phase
after initiative ends as `_end_phase` says.
"""

from itertools import pairwise

from msgspec.structs import replace

from warroom.engine.seats import SIDES
from warroom.engine.table import Table
from warroom.mechanics.modifiers import unexpired
from warroom.rules.fudgewar.book import ambush, deployment, leadership, morale, tasks, victory
from warroom.rules.fudgewar.book.combat import attacks, best_attack, targets, wounds
from warroom.rules.fudgewar.book.decisions import Advantage, ChooseAction, Deploy, Move, MoveByHand
from warroom.rules.fudgewar.book.facts import FirstMoverChosen
from warroom.rules.fudgewar.book.figures import nearest
from warroom.rules.fudgewar.book.house_rules import lengths
from warroom.rules.fudgewar.book.movement import flight, moves
from warroom.rules.fudgewar.book.orders import Action, ActionKind, Verb
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Fate, Phase, State
from warroom.rules.fudgewar.book.tasks import EndPhase, Stage

NEXT_PHASE = dict(pairwise(Phase))


def beat(setting: Setting, state: State, table: Table) -> State:
    """A beat is one waiting task or, if there is none, one decision with its dice."""
    if state.tasks:
        return _do(setting, state.but(tasks=state.tasks[1:]), state.tasks[0], table)
    return _DECISIONS.get(state.phase, _attack_or_aid)(setting, state, table)


def _attack_or_aid(setting: Setting, state: State, table: Table) -> State:
    side = state[state.queue[0]].side
    known = ambush.known(state, side)
    if side is None and setting.mapped:
        action = best_attack.ranked(setting, known, known[known.queue[0]])[0]
    else:
        action = table.choose(ChooseAction(setting, side, known))
    return _act(setting, state, known, action, table)


def _do(setting: Setting, state: State, task: tasks.Task, table: Table) -> State:
    match task:
        case tasks.Hit():
            return wounds.damage(setting, state, task, table)
        case tasks.Check():
            return morale.check(setting, state, task, table)
        case tasks.Flight():
            return flight.flee(setting, state, task.squad, table)
        case tasks.FindLeaders():
            return leadership.find_leaders(setting, state, task.side, table)
        case tasks.Shot():
            return _join_the_volley(setting, state, task, table)
        case tasks.Explosion():
            return attacks.explode(setting, state, task, table)
        case tasks.Walk():
            return moves.walk(setting, state, task, table)
        case tasks.TakeObjectives():
            return victory.take_objectives(setting, state, table)
        case tasks.Roam():
            return flight.roam(setting, state, table)
        case EndPhase():
            return _end_phase(setting, state, task.stage, table)


def _deploy(setting: Setting, state: State, table: Table) -> State:
    """House: each side in turn arranges its figures within its zone."""
    side = state.movers[0]
    choice = Deploy(setting, side, ambush.known(state, side))
    if (order := table.choose(choice)).verb is Verb.DONE:
        return ambush.spot(setting, state.but(movers=state.movers[1:]), table)
    return state.with_figures(deployment.redeployed(setting, choice.known, order))


def _initiative(setting: Setting, state: State, table: Table) -> State:
    """Ruling: a tie is rolled again. The winner chooses who moves first, after the fugitives."""
    results = leadership.roll_initiative(setting, state, table)
    if results[0] == results[1]:
        return state
    winner, state = int(results[1] > results[0]), state.but(initiative=results)
    first = winner if table.choose(Advantage(setting, winner)) else 1 - winner
    table.tell(FirstMoverChosen(setting, winner, first))
    fugitives = dict.fromkeys(each.squad for each in state.exposed if each.fleeing)
    state = state.but(phase=Phase.MOVEMENT, movers=(first, 1 - first))
    return state.first(*map(tasks.Flight, fugitives))


def _move(setting: Setting, state: State, table: Table) -> State:
    """House: one side moves all that it wishes, then the other, and then the neutrals."""
    side = state.movers[0]
    choice = (Move if setting.mapped else MoveByHand)(setting, side, ambush.known(state, side))
    order = table.choose(choice)
    if order.verb is not Verb.DONE:
        if setting.mapped:
            return moves.carry_out(setting, state, order, choice.known, table)
        return moves.carry_out_by_hand(setting, state, order, table)
    hidden = [each for each in state.in_hiding() if each.side == side]
    state = state.with_figures(replace(f, lying_low=f.squad not in order.units) for f in hidden)
    state = state.but(movers=state.movers[1:])
    return state if state.movers or not state.standing(None) else state.first(tasks.Roam())


_DECISIONS = {Phase.DEPLOYMENT: _deploy, Phase.INITIATIVE: _initiative, Phase.MOVEMENT: _move}


def _act(setting: Setting, state: State, known: State, action: Action, table: Table) -> State:
    """House: once in a turn, a figure attacks, lays a mine or gives aid."""
    if action.kind is ActionKind.HOLD:
        holding = set(action.units)
        return state.but(queue=tuple([each for each in state.queue if each not in holding]))
    figure, target = state[action.units[0]], state[action.target] if action.target else None
    if action.kind is ActionKind.TEND and target:
        return wounds.tend(setting, state, figure, target, table)
    weapon = best_attack.weapon_for(setting, known, figure, action)
    assert weapon
    if target:
        if others := action.units[1:]:
            state = state.first(*(tasks.Shot(each, target.id, action.weapon) for each in others))
        return attacks.strike(setting, state, figure, weapon, target, table)
    if action.at is None:
        return attacks.lay_mine(setting, state, figure, weapon, table)
    seen = targets.sighting(setting, state, figure, weapon, action.at)
    assert not isinstance(seen, str)
    return attacks.bombard(setting, state, figure, weapon, action.at, seen, table)


def _join_the_volley(setting: Setting, state: State, shot: tasks.Shot, table: Table) -> State:
    """House: if its target has fallen, a figure takes the nearest of that squad, or waits."""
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


def _end_phase(setting: Setting, state: State, stage: Stage, table: Table) -> State:
    """Source (5.0, 6.31): a phase ends with the removal of the dead, morale checks and rallies.

    House: ambushes open fire and leaders are found after movement, and objectives change hands
    after aid. Each stage puts its own tasks ahead of the next stage.
    """
    if Fate.FALLEN in [each.fate for each in state.figures]:
        return wounds.clear_the_dead(setting, state.first(EndPhase(stage)), table)
    match stage:
        case Stage.MORALE:
            return morale.check_the_attacked(setting, state.first(EndPhase(Stage.RALLIES)))
        case Stage.RALLIES:
            objectives = [tasks.TakeObjectives()] if state.phase is Phase.AID else []
            state = state.first(*objectives, EndPhase(Stage.AMBUSHES_AND_LEADERS))
            return morale.rally_fugitives(setting, state)
        case Stage.AMBUSHES_AND_LEADERS if state.phase is Phase.MOVEMENT:
            state = state.first(*map(tasks.FindLeaders, SIDES), EndPhase(Stage.NEXT_PHASE))
            return ambush.spring(setting, state.but(passed_by=()), table)
    return _next_phase(setting, state.but(passed_by=()))


def _next_phase(setting: Setting, state: State) -> State:
    if state.phase is Phase.AID:
        return _new_turn(setting, state)
    state = state.but(phase=NEXT_PHASE[state.phase])
    if setting.house and state.phase is Phase.SHOOTING:
        state = lengths.with_ranges(setting, state)
    fresh = [each for each in state.figures if not (each.fate or each.acted)]
    able = [each for each in fresh if not targets.hindrance(setting, state, each)]
    return state.but(queue=leadership.attack_order(setting, state, able))


def _new_turn(setting: Setting, state: State) -> State:
    """House: the battle ends at the turn limit. Until then every figure may move and act anew."""
    if state.turn >= setting.options.turns:
        return state.but(outcome=victory.at_the_limit(setting, state))
    used = (each for each in state.figures if each.moved or each.acted or each.surprising)
    state = state.with_figures(
        replace(each, moved=0, acted=False, surprising=False) for each in used
    )
    turn, lasting = state.turn + 1, unexpired(state.modifiers, state.turn + 1)
    state = state.but(turn=turn, phase=Phase.INITIATIVE, modifiers=lasting, last_range=None)
    return lengths.with_ranges(setting, lengths.with_moves(setting, state, state.figures))


def go_on(setting: Setting, state: State, table: Table) -> State:
    """Does whatever needs no dice and no decision, up to the next thing that does."""
    if state.outcome is None and not (state.tasks and isinstance(state.tasks[0], tasks.Hit)):
        outcome = victory.decided(setting, state)
        state = state.but(outcome=outcome) if outcome else state
    while state.outcome is None:
        if state.tasks:
            if not isinstance(task := state.tasks[0], EndPhase):
                break
            state = _end_phase(setting, state.but(tasks=state.tasks[1:]), task.stage, table)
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
            state = state.but(queue=(), tasks=(EndPhase(),))
    return state
