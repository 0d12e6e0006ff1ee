"""What each order does, and why it may not be possible."""

from msgspec.structs import replace

from warroom.engine.table import Table
from warroom.rules.orders.interface import wording
from warroom.rules.orders.book.house import charges, movement, shooting
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Battle, Order, Status, Unit, Verb

SPELLS = (Verb.BOLT, Verb.WARD)


def verbs(setting: Setting) -> list[Verb]:
    """The orders that this scenario has."""
    rest = [Verb.RALLY, *shooting.spells(setting)] if setting.options.fighting else [Verb.OTHER]
    return [Verb.MOVE, Verb.CHARGE, Verb.SHOOT, *rest]


def shooters(battle: Battle, order: Order, setting: Setting) -> list[Unit]:
    """Those of the ordered units that have a shot at the target."""
    target = battle.target(order)
    return [u for u in battle.these(order.units) if not shooting.cannot_shoot(u, target, setting)]


def objection(battle: Battle, order: Order, setting: Setting) -> str:
    """Why an order cannot be carried out, whoever gives it; empty if it can."""
    body = battle.these(order.units)
    if order.target is not None:
        return _cannot_aim(battle, order, setting)
    if order.to is not None:
        to = movement.destination(battle, order)
        if to[0] == body[0].block:
            return f"{body[0]} is already there."
        return movement.objection(battle, body, to, setting)
    if order.verb is Verb.RALLY and not any(unit.hits for unit in body):
        return f"There are no hits on {wording.body(body)} to rally from."
    return ""


def _cannot_aim(battle: Battle, order: Order, setting: Setting) -> str:
    """A ward is for a friend, and everything else for an enemy."""
    body, target = battle.these(order.units), battle.target(order)
    friend = target.side == (body[0] if body else battle.commander(order)).side
    if not target.stands:
        return f"{target} is no longer on the field."
    if friend != (order.verb is Verb.WARD):
        return f"{target} is {'a friend' if friend else 'an enemy'}."
    if order.verb in SPELLS:
        return shooting.cannot_cast(battle.commander(order), order.verb, target, setting)
    if order.verb is Verb.CHARGE:
        return charges.cannot_charge(battle, body, target, setting)
    if shooters(battle, order, setting):
        return ""
    likeliest = min(body, key=lambda u: (not u.base.range, target.block.distance(u.block.at)))
    return shooting.cannot_shoot(likeliest, target, setting)


def carry_out(battle: Battle, order: Order, setting: Setting, table: Table) -> Battle:
    """Without a map, the players make a move themselves."""
    body = battle.these(order.units)
    match order.verb:
        case Verb.MOVE if setting.ground:
            return movement.move(battle, body, movement.destination(battle, order), setting, table)
        case Verb.CHARGE:
            declared = charges.declare(battle, body, battle.target(order), setting)
            return replace(battle, charges=declared)
        case Verb.SHOOT:
            return _shoot(battle, order, setting, table)
        case Verb.RALLY:
            return _rally(battle, body, table)
        case Verb.FALL_BACK:
            return _fall_back(battle, body[0], setting, table)
        case Verb.BOLT | Verb.WARD:
            cast = shooting.bolt if order.verb is Verb.BOLT else shooting.ward
            return cast(battle, battle.commander(order), battle.target(order), setting, table)
    return battle


def _shoot(battle: Battle, order: Order, setting: Setting, table: Table) -> Battle:
    """A volley is the last order of the turn for the units that bear."""
    firing = [replace(unit, status=Status.SHOT) for unit in shooters(battle, order, setting)]
    return shooting.shoot(battle.having(*firing), firing, battle.target(order), setting, table)


def _rally(battle: Battle, body: list[Unit], table: Table) -> Battle:
    """A rally clears the hits that have not yet cost a stand."""
    table.tell(lambda: wording.rallied([unit for unit in body if unit.hits]))
    return battle.having(*[replace(unit, hits=0) for unit in body])


def _fall_back(battle: Battle, unit: Unit, setting: Setting, table: Table) -> Battle:
    """A unit with an enemy close may fall back half a move, as its whole turn."""
    unit = replace(unit, status=Status.FELL_BACK)
    away = movement.way_out(battle, unit, setting) if setting.ground else None
    table.tell(lambda: wording.fell_back(unit, movement.evaded(unit, away, setting), setting))
    battle = battle.having(unit)
    return movement.give_ground(battle, unit, away, setting, table) if away else battle
