"""The order of play: initiative, movement, shooting, hand-to-hand, aid."""

from msgspec.structs import replace

from warroom.engine.events import Event
from warroom.engine.seats import SIDES, Seen
from warroom.engine.table import Table
from warroom.rules.fudgewar import (
    ambush,
    combat,
    flight,
    leadership,
    morale,
    movement,
    targets,
    victory,
    wounds,
)
from warroom.rules.fudgewar import state as s
from warroom.rules.fudgewar.actions import Action, Deed, Order, Verb
from warroom.rules.fudgewar.decisions.action_choice import Act
from warroom.rules.fudgewar.decisions.deployment import Deploy, redeployed
from warroom.rules.fudgewar.decisions.initiative import Advantage
from warroom.rules.fudgewar.decisions.move_by_hand import MoveByHand
from warroom.rules.fudgewar.decisions.move_choice import Move
from warroom.rules.fudgewar.figures import nearest
from warroom.rules.fudgewar.setting import Setting
from warroom.rules.fudgewar.state import Battle, Cause, Closing, Phase
from warroom.rules.fudgewar.tactics import marksmanship
from warroom.rules.fudgewar.telling import event

ROAMING_BY_HAND = (
    "Move each creature of no side towards the nearest figure, and cannon fodder away from it."
)


def beat(setting: Setting, battle: Battle, table: Table) -> Battle:
    """A beat is one waiting task or, if there is none, one decision with its dice."""
    if battle.tasks:
        return _do(setting, battle.but(tasks=battle.tasks[1:]), battle.tasks[0], table)
    if battle.phase is Phase.DEPLOYMENT:
        return _deploy(setting, battle, table)
    if battle.phase is Phase.INITIATIVE:
        return _initiative(setting, battle, table)
    if battle.phase is Phase.MOVEMENT:
        return _move(setting, battle, table)
    side = battle[battle.queue[0]].side
    choice = Act(setting, side, ambush.known(battle, side))
    action = choice.candidates()[0] if side is None and setting.mapped else table.choose(choice)
    return _act(setting, battle, choice.known, action, table)


def _do(setting: Setting, battle: Battle, task: s.Task, table: Table) -> Battle:
    match task:
        case s.Hit():
            return wounds.damage(setting, battle, task, table)
        case s.Check():
            return morale.check(setting, battle, task, table)
        case s.Flight():
            return flight.flee(setting, battle, task.squad, table)
        case s.Survey():
            return leadership.survey(setting, battle, task.side, table)
        case s.Shot():
            return _join_the_volley(setting, battle, task, table)
        case s.Explosion():
            return combat.explode(setting, battle, task, table)
        case s.Walk():
            return movement.walk(setting, battle, task, table)
        case s.Tally():
            return victory.tally(setting, battle, table)
        case s.Roam() if setting.mapped:
            return flight.roam(setting, battle, table)
        case s.Roam():
            table.tell(lambda: Event("roaming", ROAMING_BY_HAND, Seen.ALL))
            return battle
        case Closing():
            return _close(setting, battle, task.stage, table)


def _deploy(setting: Setting, battle: Battle, table: Table) -> Battle:
    side = battle.movers[0]
    choice = Deploy(setting, side, ambush.known(battle, side))
    if (order := table.choose(choice)).verb is Verb.DONE:
        return ambush.spot(setting, battle.but(movers=battle.movers[1:]), table)
    return battle.having(redeployed(setting, choice.known, order))


def _initiative(setting: Setting, battle: Battle, table: Table) -> Battle:
    """A tie is rolled again. The winner chooses who moves first, once the fugitives have run."""
    results = leadership.roll_initiative(setting, battle, table)
    if results[0] == results[1]:
        return battle
    winner, battle = int(results[1] > results[0]), battle.but(initiative=results)
    first = winner if table.choose(Advantage(winner, setting.side_name(winner))) else 1 - winner
    table.tell(
        lambda: Event("advantage", f"First to move: {setting.side_name(first)}.", Seen.ALL, winner)
    )
    fugitives = dict.fromkeys(each.squad for each in battle.exposed if each.fleeing)
    battle = battle.but(phase=Phase.MOVEMENT, movers=(first, 1 - first))
    return battle.first(*map(s.Flight, fugitives))


def _move(setting: Setting, battle: Battle, table: Table) -> Battle:
    side = battle.movers[0]
    choice = (Move if setting.mapped else MoveByHand)(setting, side, ambush.known(battle, side))
    order = table.choose(choice)
    if order.verb is not Verb.DONE:
        if setting.mapped:
            return movement.march(setting, battle, order, choice.known, table)
        return _by_hand(setting, battle, order, table)
    hidden = [each for each in battle.in_hiding() if each.side == side]
    battle = battle.having(replace(f, lying_low=f.squad not in order.units) for f in hidden)
    battle = battle.but(movers=battle.movers[1:])
    return battle if battle.movers or not battle.standing(None) else battle.first(s.Roam())


def _by_hand(setting: Setting, battle: Battle, order: Order, table: Table) -> Battle:
    for each in order.units:
        battle = ambush.reveal(setting, battle, battle[each].squad, "breaks cover", table)
    figures = [battle[each] for each in order.units]
    if order.target:
        return movement.board(setting, battle, figures, battle[order.target], table)
    if order.verb is Verb.LEAVE:
        table.tell(lambda: event("boarding", f"{setting.squad_name(figures)} gets out.", figures))
        return battle.having(replace(each, inside=None) for each in figures)
    stopped = [each for each in figures if not movement.climb(setting, battle, each, 0, table)]
    return battle.having(replace(each, moved=setting.move(setting.card(each))) for each in stopped)


def _act(setting: Setting, battle: Battle, known: Battle, action: Action, table: Table) -> Battle:
    if action.deed is Deed.HOLD:
        holding = set(action.units)
        return battle.but(queue=tuple([each for each in battle.queue if each not in holding]))
    figure, target = battle[action.units[0]], battle[action.target] if action.target else None
    if action.deed is Deed.TEND and target:
        return wounds.tend(setting, battle, figure, target, table)
    weapon = marksmanship.weapon_for(setting, known, figure, action)
    assert weapon
    if target:
        battle = battle.first(
            *(s.Shot(each, target.id, action.weapon) for each in action.units[1:])
        )
        return combat.strike(setting, battle, figure, weapon, target, table)
    if action.at is None:
        return combat.lay_mine(battle, figure, weapon, table)
    seen = targets.sight(setting, figure, battle.outside(figure), weapon, action.at, 0)
    assert not isinstance(seen, str)
    return combat.bombard(setting, battle, figure, weapon, action.at, None, seen, table)


def _join_the_volley(setting: Setting, battle: Battle, shot: s.Shot, table: Table) -> Battle:
    """If the target has fallen, a figure turns to the nearest of its squad, or keeps its turn."""
    figure, target = battle[shot.figure], battle[shot.target]
    if targets.hindrance(setting, battle, figure):
        return battle
    marks = [
        foe
        for weapon, foe in targets.openings(setting, battle, figure)
        if foe.squad == target.squad and shot.weapon in ("", weapon.name)
    ]
    if target not in marks:
        if not marks or not (setting.mapped or battle.phase is Phase.SHOOTING):
            return battle
        target = nearest(marks, battle.outside(figure).at)
    action = Action(Deed.ATTACK, (figure.id,), target.id, weapon=shot.weapon)
    return _act(setting, battle, ambush.known(battle, figure.side), action, table)


def _close(setting: Setting, battle: Battle, stage: int, table: Table) -> Battle:
    """The dead are removed, squads that were attacked check morale, and fugitives try to rally.

    A squad that has just failed its check for being attacked waits for the next phase's end.
    """
    if any(each.fate is s.Fate.FALLEN for each in battle.figures):
        return wounds.clear_the_dead(setting, battle.first(Closing(stage)), table)
    if stage == 0:
        owing = set(battle.attacked)
        attacked = [each for each in battle.exposed if each.squad in owing]
        checks = morale.checks(setting, battle, attacked, Cause.ATTACKED)
        return battle.but(attacked=()).first(*checks, Closing(1))
    if stage == 1:
        fugitives = [f for f in battle.exposed if f.fleeing and f.squad not in battle.checked]
        tally = [s.Tally()] if battle.phase is Phase.AID else []
        rallies = morale.checks(setting, battle, fugitives, Cause.RALLY)
        return battle.but(checked=()).first(*rallies, *tally, Closing(2))
    battle = battle.but(jostled=())
    if stage == 2 and battle.phase is Phase.MOVEMENT:
        return ambush.spring(setting, battle.first(*map(s.Survey, SIDES), Closing(3)), table)
    if battle.phase is Phase.AID:
        return _new_turn(setting, battle)
    phases = [*Phase]
    battle = battle.but(phase=phases[phases.index(battle.phase) + 1])
    able = [each for each in battle.figures if not targets.hindrance(setting, battle, each)]
    return battle.but(queue=leadership.attack_order(setting, battle, able))


def _new_turn(setting: Setting, battle: Battle) -> Battle:
    if battle.turn >= setting.options.turns:
        return battle.but(outcome=victory.at_the_limit(setting, battle))
    used = (each for each in battle.figures if each.moved or each.acted or each.surprising)
    battle = battle.having(replace(each, moved=0, acted=False, surprising=False) for each in used)
    battle = battle.but(taped=None)
    lasting = (each for each in battle.modifiers if each.until is None or each.until > battle.turn)
    return battle.but(turn=battle.turn + 1, phase=Phase.INITIATIVE, modifiers=tuple(lasting))


def go_on(setting: Setting, battle: Battle, table: Table) -> Battle:
    """Does whatever needs no dice and no decision, up to the next thing that does."""
    if battle.outcome is None and not (battle.tasks and isinstance(battle.tasks[0], s.Hit)):
        battle = battle.but(outcome=victory.decided(setting, battle))
    while battle.outcome is None:
        if battle.tasks:
            if not isinstance(task := battle.tasks[0], Closing):
                break
            battle = _close(setting, battle.but(tasks=battle.tasks[1:]), task.stage, table)
        elif battle.phase is Phase.INITIATIVE:
            battle = ambush.last_stand(setting, battle, table)
            break
        elif battle.movers:
            break
        elif battle.phase is Phase.DEPLOYMENT:
            battle = _new_turn(setting, battle)
        else:
            queue = battle.queue
            while queue and not targets.can_act(setting, battle, battle[queue[0]]):
                queue = queue[1:]
            if queue:
                return battle if queue is battle.queue else battle.but(queue=queue)
            battle = battle.but(queue=(), tasks=(Closing(),))
    return battle
