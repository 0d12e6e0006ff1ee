"""What each order does, and why it may not be possible."""

from collections.abc import Iterator

from msgspec.structs import replace

from warroom.engine.house_rules.model import HouseTerm
from warroom.engine.table import Table
from warroom.rules.orders.book import facts, phrases
from warroom.rules.orders.book.house import charges, movement, shooting
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import SPELLS, Order, State, Status, Unit, Verb


def attacks(state: State, unit: Unit, setting: Setting) -> Iterator[tuple[Verb, Unit]]:
    """Every charge and volley that a unit could make, with its target."""
    foes = state.army(1 - unit.side)
    for foe in foes:
        if setting.ground is None or charges.landing(state, unit, foe, setting):
            yield Verb.CHARGE, foe
    yield from ((Verb.SHOOT, foe) for foe in shooting.targets(unit, foes, setting))


def shooters(state: State, order: Order, setting: Setting) -> list[Unit]:
    """Those of the ordered units that have a shot at the target."""
    target = state.target(order)
    return [u for u in state.these(order.units) if not shooting.cannot_shoot(u, target, setting)]


def objection(state: State, order: Order, setting: Setting) -> str:
    """Why an order cannot be carried out, whoever gives it; empty if it can."""
    body = state.these(order.units)
    if order.target is not None:
        return _cannot_aim(state, order, setting)
    if order.to is not None:
        to = movement.destination(state, order)
        if to[0] == body[0].block:
            return f"{body[0]} is already there."
        return movement.objection(state, body, to, setting)
    if order.verb is Verb.RALLY and not any(unit.hits for unit in body):
        return f"There are no hits on {phrases.body(body)} to rally from."
    return ""


def _cannot_aim(state: State, order: Order, setting: Setting) -> str:
    """House: a ward is for a friend, and everything else for an enemy."""
    body, target = state.these(order.units), state.target(order)
    friend = target.side == (body[0] if body else state.commander(order)).side
    if not target.stands:
        return f"{target} is no longer on the field."
    if friend != (order.verb is Verb.WARD):
        return f"{target} is {'a friend' if friend else 'an enemy'}."
    if order.verb in SPELLS:
        return shooting.cannot_cast(state.commander(order), order.verb, target, setting)
    if order.verb is Verb.CHARGE:
        return charges.cannot_charge(state, body, target, setting)
    if shooters(state, order, setting):
        return ""
    likeliest = min(body, key=lambda u: (not u.base.range, target.block.distance(u.block.at)))
    return shooting.cannot_shoot(likeliest, target, setting)


def carry_out(state: State, order: Order, setting: Setting, table: Table) -> State:
    """Without a map, the players make a move themselves."""
    body = state.these(order.units)
    if setting.house and order.verb in (Verb.MOVE, Verb.CHARGE):
        table.applied(HouseTerm(*term) for u in body if u.lengths for term in u.lengths.move)
    match order.verb:
        case Verb.MOVE if setting.ground:
            return movement.move(state, body, movement.destination(state, order), setting, table)
        case Verb.CHARGE:
            declared = charges.declare(state, body, state.target(order), setting)
            return replace(state, charges=declared)
        case Verb.SHOOT:
            return _shoot(state, order, setting, table)
        case Verb.RALLY:
            return _rally(state, body, table)
        case Verb.FALL_BACK:
            return _fall_back(state, body[0], setting, table)
        case Verb.BOLT | Verb.WARD:
            cast = shooting.bolt if order.verb is Verb.BOLT else shooting.ward
            return cast(state, state.commander(order), state.target(order), setting, table)
    return state


def _shoot(state: State, order: Order, setting: Setting, table: Table) -> State:
    """Ruling: a volley is the last order of the turn for the units that bear."""
    firing = [replace(unit, status=Status.SHOT) for unit in shooters(state, order, setting)]
    return shooting.shoot(state.with_units(*firing), firing, state.target(order), setting, table)


def _rally(state: State, body: list[Unit], table: Table) -> State:
    """House: a rally clears the hits that have not yet cost a stand."""
    table.tell(facts.Rallied([unit for unit in body if unit.hits]))
    return state.with_units(*[replace(unit, hits=0) for unit in body])


def _fall_back(state: State, unit: Unit, setting: Setting, table: Table) -> State:
    """Ruling: a unit with an enemy close may fall back half a move, as its whole turn."""
    unit = replace(unit, status=Status.FELL_BACK)
    away = movement.way_out(state, unit, setting) if setting.ground else None
    table.tell(facts.FellBack(unit, movement.evaded(unit, away, setting), setting))
    state = state.with_units(unit)
    return movement.give_ground(state, unit, away, setting, table) if away else state
