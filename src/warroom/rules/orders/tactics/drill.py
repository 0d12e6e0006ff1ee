"""Carrying out a plan: which order a side gives next, and what its units do on their own."""

from collections.abc import Iterator, Sequence
from math import dist

from warroom.engine.board import INCH
from warroom.engine.choices import Owns
from warroom.engine.plans.model import Posture
from warroom.ground.measured.blocks import Block
from warroom.ground.measured.geometry import centre, turn
from warroom.rules.orders.book.command import orders
from warroom.rules.orders.book.command.brigades import brigades
from warroom.rules.orders.book.house import charges, shooting
from warroom.rules.orders.book.state import DONE, PASS, Order, Unit, Verb, owned
from warroom.rules.orders.tactics import attacks, line, marches, steps
from warroom.rules.orders.tactics.line import ADVANCING
from warroom.rules.orders.tactics.situation import Situation, is_shooter

DESCRIPTION = (
    "Drill holds its ground if it wins by standing. Otherwise it advances in line, on the "
    "objectives if there are any, and charges when the odds are fair."
)
WORTH_A_RALLY = 2
"""The hits for which a body rallies before it moves."""


def order(now: Situation, owns: Owns | None = None) -> Order:
    """With nothing to do, it keeps its tokens for as long as the enemy may still come closer."""
    state, side, setting = now.state, now.side, now.setting
    ready = owned(orders.ready(state, side, setting), owns)
    if idea := next(sound_orders(now, ready, owns), None):
        return idea
    if state.bag[side] and state.bag[1 - side]:
        for foe in orders.ready(state, 1 - side, setting):
            for unit in ready:
                reach = max(unit.base.move, unit.base.range) + foe.base.move
                if dist(unit.block.at, foe.block.at) <= reach:
                    return PASS
    return DONE


def sound_orders(now: Situation, ready: Sequence[Unit], owns: Owns | None) -> Iterator[Order]:
    """Charges, volleys, spells, rallies that are worth a test, moves, and then any other rally."""
    if not now.foes:
        return
    if chances := attacks.best_charges(now, ready):
        yield from _charges(now, ready, chances)
    marks = {u.index: found for u in ready if u.base.range and (found := attacks.marks(now, u))}
    if marks:
        for body in brigades([unit for unit in ready if unit.index in marks]):
            shots = [foe for unit in body for foe in marks[unit.index]]
            mark = max(shots, key=lambda foe: shots.count(foe) * attacks.softness(foe, now.setting))
            yield from _ordered(now, body, Verb.SHOOT, mark.index)
    for wizard in owned(shooting.casters(now.state, now.side, now.setting), owns):
        if spell := attacks.spell(now, wizard):
            yield spell
    hurt = brigades([unit for unit in ready if unit.hits])
    for body in hurt:
        if sum([unit.hits for unit in body]) >= WORTH_A_RALLY:
            yield from _ordered(now, body, Verb.RALLY)
    yield from _moves(now, ready)
    for body in hurt:
        yield from _ordered(now, body, Verb.RALLY)


def _ordered(
    now: Situation, body: Sequence[Unit], verb: Verb, target: int | None = None
) -> list[Order]:
    """The order, if any character can give it."""
    if able := orders.commanders(now.state, body, now.setting):
        return [Order(verb, tuple([unit.index for unit in body]), able[0].index, target)]
    return []


def _charges(
    now: Situation, ready: Sequence[Unit], chances: Sequence[tuple[float, Unit, Unit]]
) -> Iterator[Order]:
    """In an attack straight ahead the whole brigade goes in; otherwise, those with a charge."""
    for _, unit, foe in chances:
        if place := charges.landing(now.state, unit, foe, now.setting):
            keen = {each.index for _, each, _ in chances}
            if turn(place.facing, unit.block.facing) < steps.LEAST_WHEEL and _attacking(now, unit):
                keen.update([each.index for each in ready if _attacking(now, each)])
            bodies = brigades([each for each in ready if each.index in keen])
            body = next(part for whole in bodies for part in _by_wits(whole) if unit in part)
            yield from _ordered(now, body, Verb.CHARGE, foe.index)


def _attacking(now: Situation, unit: Unit) -> bool:
    return not is_shooter(unit) and now.posture(unit) in ADVANCING


def _moves(now: Situation, ready: Sequence[Unit]) -> Iterator[Order]:
    """The bodies that have had the fewest orders go first, so that the army moves together."""
    tasks: dict[object, list[Unit]] = {}
    for unit in ready:
        posture = now.posture(unit)
        group = posture is Posture.ATTACK or now.plan.group_of(unit.id).name
        tasks.setdefault((posture, is_shooter(unit), group), []).append(unit)
    bodies = [
        body for units in tasks.values() for whole in brigades(units) for body in _by_wits(whole)
    ]
    bodies.sort(key=lambda body: (body[0].orders, -len(body), -now.depth(body[0].block.at)))
    for body in bodies:
        yield from _move(now, body)


def _by_wits(body: list[Unit]) -> list[list[Unit]]:
    """Units that are duller than most of a brigade take their own test, and follow as they can."""
    if len(body) < 2:
        return [body]
    wits = sorted([unit.stats.intelligence for unit in body])
    if (most := wits[max((len(body) - 1) // 2, 1)]) == wits[0]:
        return [body]
    dull = [unit for unit in body if unit.stats.intelligence < most]
    return brigades([unit for unit in body if unit.stats.intelligence >= most]) + brigades(dull)


def _move(now: Situation, body: Sequence[Unit]) -> Iterator[Order]:
    """A brigade goes whole, and splits only where it cannot."""
    posture, middle = now.posture(body[0]), centre([unit.block.at for unit in body])
    if not (march := marches.march(now, body, middle, posture)):
        return
    goal, facing = march
    if posture in ADVANCING and now.depth(goal) - now.depth(middle) > INCH:
        if not (allowed := line.allowed(now, body, middle, goal)):
            return
        goal = allowed
    if not (able := orders.commanders(now.state, body, now.setting)):
        return
    if len(body) == 1 and _on_the_march(now, body[0]) and (end := line.forming_up(now, body[0])):
        yield Order.of(body, able[0].index).ending_at(end)
    if end := steps.step(now.state, body, middle, goal, facing, now.setting):
        if _stays_in_command(now, body, end):
            yield Order.of(body, able[0].index).ending_at(end)
    elif len(body) > 1:
        for unit in sorted(body, key=lambda each: dist(each.block.at, goal)):
            yield from _move(now, [unit])


def _on_the_march(now: Situation, unit: Unit) -> bool:
    in_line = now.posture(unit) is Posture.ATTACK and not is_shooter(unit)
    return in_line and now.from_the_enemy(unit.block.at) > marches.THREAT


def _stays_in_command(now: Situation, body: Sequence[Unit], end: Block) -> bool:
    """It goes no farther than a character can follow at the turn's end."""
    slack = now.setting.character_move - 2 * INCH
    for each in now.state.characters:
        if each.side == now.side and each.alive and end.reaches(each.at, each.range + slack):
            return True
    return not now.turns_left() or any(now.state.escort(unit) for unit in body)


def obeys(now: Situation, order: Order) -> bool:
    """Units that are to stand or to withdraw make no charge or march that would give that up."""
    units = now.state.these(order.units)
    kept = [u for u in units if now.posture(u) in (*attacks.STANDING, Posture.WITHDRAW)]
    if order.verb is Verb.CHARGE and order.target is not None:
        foe = now.state.units[order.target]
        return all(attacks.may_charge(now, unit, foe) for unit in kept)
    if order.to is None or not kept:
        return True
    at = units[0].block.at
    post = now.plan.post_of(units[0].id) or at
    return dist(order.to, post) <= max(attacks.LEASH, dist(at, post))


def act_alone(now: Situation, alert: Sequence[Unit]) -> Order:
    """A free charge or volley saves an order and a test."""
    for _, unit, foe in attacks.best_charges(now, alert):
        if charges.landing(now.state, unit, foe, now.setting):
            return Order(Verb.CHARGE, (unit.index,), target=foe.index)
    for unit in alert:
        shy = now.posture(unit) in (Posture.SCREEN, Posture.WITHDRAW) or (
            _attacking(now, unit) and marches.outmatched(now, unit, now.nearest_foe(unit.block.at))
        )
        if shy and not now.alone_at(unit):
            return Order(Verb.FALL_BACK, (unit.index,))
        if unit.base.range and (marks := attacks.marks(now, unit)):
            mark = max(marks, key=lambda foe: attacks.softness(foe, now.setting))
            return Order(Verb.SHOOT, (unit.index,), target=mark.index)
    return DONE
