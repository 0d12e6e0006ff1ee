"""What each order does, and why it may not be possible."""

from msgspec.structs import replace

from warroom.engine.table import Table
from warroom.rules.orders import telling
from warroom.rules.orders.house import charges, movement, shooting
from warroom.rules.orders.setting import Setting
from warroom.rules.orders.state import Battle, Order, Status, Unit, Verb

SPELLS = (Verb.BOLT, Verb.WARD)


def verbs(setting: Setting) -> list[Verb]:
    """The orders that this scenario has."""
    rest = [Verb.RALLY, *shooting.spells(setting)] if setting.options.fighting else [Verb.OTHER]
    return [Verb.MOVE, Verb.CHARGE, Verb.SHOOT, *rest]


def shooters(battle: Battle, order: Order, setting: Setting) -> list[Unit]:
    """Those of the ordered units that have a shot at the target."""
    assert order.target is not None
    target = battle.units[order.target]
    return [u for u in battle.these(order.units) if not shooting.cannot_shoot(u, target, setting)]


def objection(battle: Battle, order: Order, setting: Setting) -> str:
    """Why an order cannot be carried out, whoever gives it; empty if it can."""
    body = battle.these(order.units)
    if order.to is not None and order.facing is not None:
        to = movement.formation(body, order.to, order.facing)
        if to[0] == body[0].block:
            return f"{body[0]} is already there."
        return movement.objection(battle, body, to, setting)
    if order.verb is Verb.RALLY and not any(unit.hits for unit in body):
        return f"There are no hits on {telling.body(body)} to rally from."
    if order.target is None:
        return ""
    target = battle.units[order.target]
    side = body[0].side if body else battle.characters[order.by or 0].side
    if not target.stands:
        return f"{target} is no longer on the field."
    if (target.side == side) != (order.verb is Verb.WARD):
        return f"{target} is {'a friend' if target.side == side else 'an enemy'}."
    if order.verb is Verb.CHARGE:
        return charges.cannot_charge(battle, body, target, setting)
    if order.verb is Verb.SHOOT:
        best = min(body, key=lambda u: (not u.base.range, target.block.distance(u.block.at)))
        return (
            "" if shooters(battle, order, setting) else shooting.cannot_shoot(best, target, setting)
        )
    assert order.by is not None
    return shooting.cannot_cast(battle.characters[order.by], order.verb, target, setting)


def carry_out(battle: Battle, order: Order, setting: Setting, table: Table) -> Battle:
    body = battle.these(order.units)
    if order.target is not None:
        return _aimed(battle, order, battle.units[order.target], setting, table)
    if order.verb is Verb.RALLY:
        table.tell(lambda: telling.rallied([unit for unit in body if unit.hits]))
        return battle.having(*[replace(unit, hits=0) for unit in body])
    if order.verb is Verb.FALL_BACK:
        unit = replace(body[0], status=Status.FELL_BACK)
        away = movement.way_out(battle, unit, setting) if setting.ground else None
        table.tell(lambda: telling.fell_back(unit, away, setting))
        battle = battle.having(unit)
        return movement.give_ground(battle, unit, away, setting, table) if away else battle
    if order.to is None or order.facing is None:
        return battle
    to = movement.formation(body, order.to, order.facing)
    table.tell(lambda: telling.moved(body, to, setting))
    return movement.move(battle, body, to, setting, table)


def _aimed(battle: Battle, order: Order, target: Unit, setting: Setting, table: Table) -> Battle:
    """A charge or a volley is a unit's last order of the turn."""
    if order.verb is Verb.CHARGE:
        declared = charges.declare(battle, battle.these(order.units), target, setting)
        return replace(battle, charges=declared)
    if order.verb is Verb.SHOOT:
        firing = [replace(unit, status=Status.SHOT) for unit in shooters(battle, order, setting)]
        return shooting.shoot(battle.having(*firing), firing, target, setting, table)
    assert order.by is not None
    cast = shooting.bolt if order.verb is Verb.BOLT else shooting.ward
    return cast(battle, battle.characters[order.by], target, setting, table)
