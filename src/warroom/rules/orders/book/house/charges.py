"""Charges: one move that ends squared up to an enemy's edge."""

from collections.abc import Iterator, Sequence
from math import dist

from msgspec.structs import replace

from warroom.engine.table import Table
from warroom.ground.measured.blocks import HAIR, Block, Edge, carried, squared_up, travel
from warroom.rules.orders.book import facts
from warroom.rules.orders.book.command.enemy_close import reactions
from warroom.rules.orders.book.house import characters, movement, placing, shooting
from warroom.rules.orders.book.questions import Arrival, React
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Charge, Reaction, State, Status, Unit


def _places(unit: Unit, target: Unit, near: Sequence[Unit]) -> Iterator[Block]:
    """House: a charger meets the edge in whose quarter it starts, as near its middle as it can.

    At least half a stand, or half the edge, must be in contact.
    """
    block, edge = unit.block, target.block.quarter(unit.block.at)
    yield squared_up(block, target.block, edge)
    length = target.block.length(edge)
    frame = target.block.placed(target.block.at, target.block.outward(edge))
    most = (length + block.width - min(length, unit.stand)) / 2
    offsets = [min(max(frame.offset(block.at)[0], -most), most)]
    for other in near:
        if other is not target:
            spread = [frame.offset(corner)[0] for corner in other.block.corners()]
            offsets += [min(spread) - block.width / 2 - HAIR, max(spread) + block.width / 2 + HAIR]
    for along in sorted(dict.fromkeys(each for each in offsets if abs(each) <= most), key=abs):
        yield squared_up(block, target.block, edge, along)


def in_reach(unit: Unit, target: Unit) -> bool:
    """A quick test that passes every charge that can be made, and some that cannot."""
    return target.block.distance(unit.block.at) <= unit.stats.move + unit.block.width / 2


def landing(state: State, unit: Unit, target: Unit, setting: Setting) -> Block | None:
    """House: a charge is one move into contact. This is where it ends, if it can be made."""
    if not in_reach(unit, target):
        return None
    most, centred = unit.stats.move, next(_places(unit, target, ()))
    if abs(centred.offset(unit.block.at)[1]) > most + 2 * movement.GRACE:
        return None  # Every place is level with this one, so none is near enough.
    near = movement.nearby(placing.others(state, unit), unit, most)
    for place in _places(unit, target, movement.nearby(near, target, unit.block.depth)):
        fits = travel(unit.block, place) <= most + movement.GRACE
        if fits and not movement.hindrance(unit, place, near, setting):
            return place
    return None


def cannot_charge(state: State, body: Sequence[Unit], target: Unit, setting: Setting) -> str:
    """House: at least one unit of the body must be able to reach the target."""
    if not setting.ground or any(landing(state, unit, target, setting) for unit in body):
        return ""
    unit = min(body, key=lambda each: target.block.distance(each.block.at))
    others = placing.others(state, unit)
    place = min(_places(unit, target, ()), key=lambda each: travel(unit.block, each))
    edge = target.block.quarter(unit.block.at)
    why = movement.hindrance(unit, place, others, setting)
    return f"To meet the {edge} of {target}, {unit} {why}."


def declare(
    state: State, body: Sequence[Unit], target: Unit, setting: Setting
) -> tuple[Charge, ...]:
    """House: the nearest unit that can takes the target. Each of the others takes the nearest
    enemy that it can reach, preferring one not yet in combat, or else keeps up with the first.
    """
    if setting.ground is None:
        return tuple(Charge(unit.index, target.index) for unit in body)
    body = sorted(body, key=lambda unit: dist(unit.block.at, target.block.at))
    lead, there = next((u, to) for u in body if (to := landing(state, u, target, setting)))
    charges, rest = [Charge(lead.index, target.index, there)], []
    state = placing.put(state, lead, there)
    for unit in (unit for unit in body if unit is not lead):
        foes = [foe for foe in state.army(target.side) if in_reach(unit, foe)]
        foes.sort(key=lambda foe: (not foe.free, dist(unit.block.at, foe.block.at)))
        for foe in foes:
            if to := landing(state, unit, foe, setting):
                charges.append(Charge(unit.index, foe.index, to))
                state = placing.put(state, unit, to)
                break
        else:
            rest.append(Charge(unit.index, None, carried(unit.block, lead.block, there)))
    return (*charges, *rest)


def make_next(state: State, setting: Setting, table: Table) -> State:
    """House: the target reacts first. The charge then makes contact if it can, or falls short."""
    charge, state = state.charges[0], replace(state, charges=state.charges[1:])
    if not state.units[charge.unit].free:
        return state
    if charge.target is None:
        return _press_on(state, state.units[charge.unit], charge.to, setting, table)
    if state.units[charge.target].stands:
        state = _react(state, state.units[charge.target], charge, setting, table)
    unit, target = state.these((charge.unit, charge.target))
    if not unit.stands:
        return state
    unit = replace(unit, status=Status.CHARGED, alert=False)
    state = state.with_units(unit)
    if target.stands and (met := _make_contact(state, unit, target, setting, table)):
        return met
    table.tell(facts.FellShort(unit, target))
    unit = replace(unit, status=Status.FELL_SHORT)
    return _press_on(state.with_units(unit), unit, charge.to, setting, table)


def _react(state: State, unit: Unit, charge: Charge, setting: Setting, table: Table) -> State:
    """Ruling: a unit shoots only at a charger to its front, and backs from the edge charged."""
    charger, open_to = state.units[charge.unit], reactions(unit)
    if Reaction.SHOOT in open_to and setting.ground and not shooting.faces(unit, charger):
        open_to.remove(Reaction.SHOOT)
    if len(open_to) == 1:
        if unit.free:
            table.tell(facts.TooStupidToReact(unit, charger))
        return state
    away = None
    if setting.ground:
        heading = unit.block.outward(unit.block.quarter(charger.block.at)) + 180
        away, _ = movement.retreat(state, unit, heading, movement.evasion(unit, setting), setting)

    def escapes() -> bool:
        if away is None:
            return False
        after = placing.shift(state, unit, away)
        return landing(after, charger, after.units[unit.index], setting) is None

    asked = React(unit.side, state, setting, unit, charger, charge, open_to, away, escapes)
    if (reaction := table.choose(asked)) is Reaction.SHOOT:
        table.tell(facts.StoodToShoot(unit, charger))
        return shooting.shoot(state, [unit], charger, setting, table)
    if reaction is Reaction.FALL_BACK:
        table.tell(facts.Evaded(unit, charger, movement.evaded(unit, away, setting), setting))
        return movement.give_ground(state, unit, away, setting, table) if away else state
    table.tell(facts.Held(unit, charger))
    return state


def _make_contact(
    state: State, unit: Unit, target: Unit, setting: Setting, table: Table
) -> State | None:
    if setting.ground is None:
        foes = state.army(target.side)
        edge, also = table.observe(Arrival(unit.side, unit, target, foes), None)
        if edge is None:
            return None
        met = dict.fromkeys((target.index, *also), (Edge.FRONT, edge))
        after = placing.engage(state, unit.index, met)
        table.tell(facts.Charged(unit, target, after))
        return after
    if (there := landing(state, unit, target, setting)) is None:
        return None
    after = placing.put(state, unit, there)
    table.tell(facts.Charged(unit, target, after))
    return characters.overrun(after, unit, there, setting, table)


def _press_on(state: State, unit: Unit, to: Block | None, setting: Setting, table: Table) -> State:
    """House: a unit that meets nobody goes as far as it can toward where it meant to be."""
    if to is None or not (end := movement.farthest(state, [unit], to.at, to.facing, setting)):
        return state
    return movement.move(state, [unit], [end], setting, table)
