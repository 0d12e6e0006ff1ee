"""Charges: one move that ends squared up to an enemy's edge."""

from collections.abc import Iterator, Sequence
from math import dist

from msgspec.structs import replace

from warroom.engine.table import Table
from warroom.ground.measured.blocks import HAIR, Block, Edge, carried, squared_up, travel
from warroom.rules.orders.interface import wording
from warroom.rules.orders.book.command.enemy_close import Reaction, reactions
from warroom.rules.orders.interface.forms import Arrival
from warroom.rules.orders.decisions.reactions import React
from warroom.rules.orders.book.house import characters, movement, placing, shooting
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Battle, Charge, Status, Unit


def _places(unit: Unit, target: Unit, near: Sequence[Unit]) -> Iterator[Block]:
    """Against the edge in whose quarter it starts: centred if it can be, else as near as it can.

    At least half a stand, or half the edge, must be in contact.
    """
    block, edge = unit.block, target.block.quarter(unit.block.at)
    length = target.block.length(edge)
    frame = target.block.placed(target.block.at, target.block.outward(edge))
    most = (length + block.width - min(length, unit.stand)) / 2
    yield squared_up(block, target.block, edge)
    offsets = [min(max(frame.offset(block.at)[0], -most), most)]
    for other in near:
        if other is not target:
            spread = [frame.offset(corner)[0] for corner in other.block.corners()]
            offsets += [min(spread) - block.width / 2 - HAIR, max(spread) + block.width / 2 + HAIR]
    for along in sorted([each for each in offsets if abs(each) <= most], key=abs):
        yield squared_up(block, target.block, edge, along)


def in_reach(unit: Unit, target: Unit) -> bool:
    """A quick test that passes every charge that can be made, and some that cannot."""
    return target.block.distance(unit.block.at) <= unit.stats.move + unit.block.width / 2


def landing(battle: Battle, unit: Unit, target: Unit, setting: Setting) -> Block | None:
    """Where a charge would end, if it can be made."""
    if not in_reach(unit, target):
        return None
    others, most = placing.others(battle, unit), unit.stats.move
    near = movement.nearby(others, unit, most)
    for place in _places(unit, target, movement.nearby(near, target, unit.block.depth)):
        fits = travel(unit.block, place) <= most + movement.GRACE
        if fits and not movement.hindrance(unit, place, near, setting):
            return place
    return None


def cannot_charge(battle: Battle, body: Sequence[Unit], target: Unit, setting: Setting) -> str:
    """At least one unit of the body must be able to reach the target."""
    if not setting.ground or any(landing(battle, unit, target, setting) for unit in body):
        return ""
    unit = min(body, key=lambda each: target.block.distance(each.block.at))
    others = placing.others(battle, unit)
    place = min(_places(unit, target, ()), key=lambda each: travel(unit.block, each))
    edge = target.block.quarter(unit.block.at)
    why = movement.hindrance(unit, place, others, setting)
    return f"To meet the {edge} of {target}, {unit} {why}."


def declare(
    battle: Battle, body: Sequence[Unit], target: Unit, setting: Setting
) -> tuple[Charge, ...]:
    """The nearest unit that can takes the target. Each of the others takes the nearest enemy that
    it can reach, one that is not yet in combat if there is one, or else keeps up with the first.
    """
    if setting.ground is None:
        return tuple(Charge(unit.index, target.index) for unit in body)
    body = sorted(body, key=lambda unit: dist(unit.block.at, target.block.at))
    lead, there = next((u, to) for u in body if (to := landing(battle, u, target, setting)))
    charges, rest = [Charge(lead.index, target.index, there)], []
    battle = placing.put(battle, lead, there)
    for unit in (unit for unit in body if unit is not lead):
        foes = [foe for foe in battle.army(target.side) if in_reach(unit, foe)]
        foes.sort(key=lambda foe: (not foe.free, dist(unit.block.at, foe.block.at)))
        for foe in foes:
            if to := landing(battle, unit, foe, setting):
                charges.append(Charge(unit.index, foe.index, to))
                battle = placing.put(battle, unit, to)
                break
        else:
            rest.append(Charge(unit.index, None, carried(unit.block, lead.block, there)))
    return (*charges, *rest)


def make_next(battle: Battle, setting: Setting, table: Table) -> Battle:
    """The target reacts first. The charge then goes home if it still can, or falls short."""
    charge, battle = battle.charges[0], replace(battle, charges=battle.charges[1:])
    if not battle.units[charge.unit].free:
        return battle
    if charge.target is None:
        return _press_on(battle, battle.units[charge.unit], charge.to, setting, table)
    if battle.units[charge.target].stands:
        battle = _react(battle, battle.units[charge.target], charge, setting, table)
    unit, target = battle.these((charge.unit, charge.target))
    if not unit.stands:
        return battle
    unit = replace(unit, status=Status.CHARGED, alert=False)
    if target.stands and (met := _go_home(battle.having(unit), unit, target, setting, table)):
        return met
    table.tell(lambda: wording.fell_short(unit, target))
    unit = replace(unit, status=Status.FELL_SHORT)
    return _press_on(battle.having(unit), unit, charge.to, setting, table)


def _react(battle: Battle, unit: Unit, charge: Charge, setting: Setting, table: Table) -> Battle:
    """It can shoot only at a charger in its front quarter, and falls back from the edge charged."""
    charger, open_to = battle.units[charge.unit], reactions(unit)
    if Reaction.SHOOT in open_to and setting.ground and not shooting.faces(unit, charger):
        open_to.remove(Reaction.SHOOT)
    if len(open_to) == 1:
        table.tell(lambda: wording.stupid(unit, charger) if unit.free else None)
        return battle
    away = None
    if setting.ground:
        heading = unit.block.outward(unit.block.quarter(charger.block.at)) + 180
        away, _ = movement.retreat(battle, unit, heading, movement.evasion(unit, setting), setting)

    def escapes() -> bool:
        if away is None:
            return False
        after = placing.shift(battle, unit, away)
        return landing(after, charger, after.units[unit.index], setting) is None

    reaction = table.choose(
        React(unit.side, battle, setting, unit, charger, charge, open_to, away, escapes)
    )
    length = movement.evaded(unit, away, setting)
    table.tell(lambda: wording.reaction(unit, charger, reaction, length, setting))
    if reaction is Reaction.SHOOT:
        return shooting.shoot(battle, [unit], charger, setting, table)
    if reaction is Reaction.FALL_BACK and away:
        return movement.give_ground(battle, unit, away, setting, table)
    return battle


def _go_home(
    battle: Battle, unit: Unit, target: Unit, setting: Setting, table: Table
) -> Battle | None:
    if setting.ground is None:
        foes = battle.army(target.side)
        edge, also = table.observe(Arrival(unit.side, unit, target, foes), None)
        if edge is None:
            return None
        met = dict.fromkeys((target.index, *also), (Edge.FRONT, edge))
        after = placing.engage(battle, unit.index, met)
        table.tell(lambda: wording.charged(after, unit, target))
        return after
    if (there := landing(battle, unit, target, setting)) is None:
        return None
    after = placing.put(battle, unit, there)
    table.tell(lambda: wording.charged(after, unit, target))
    return characters.overrun(after, unit, there, setting, table)


def _press_on(
    battle: Battle, unit: Unit, to: Block | None, setting: Setting, table: Table
) -> Battle:
    """A unit that meets nobody goes as far as it can toward where it meant to be."""
    if to is None or not (end := movement.farthest(battle, [unit], to.at, to.facing, setting)):
        return battle
    return movement.move(battle, [unit], [end], setting, table)
