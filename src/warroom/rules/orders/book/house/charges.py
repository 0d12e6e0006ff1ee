"""Charges: one move that ends squared up to an enemy's edge."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist, inf

from msgspec.structs import replace

from warroom.engine.table import Table
from warroom.ground.measured.blocks import (
    HAIR,
    REMEMBERED,
    Block,
    Edge,
    carried,
    spread,
    squared_up,
    travel,
)
from warroom.rules.orders.book import facts
from warroom.rules.orders.book.command.enemy_close import reactions
from warroom.rules.orders.book.house import characters, movement, placing, shooting
from warroom.rules.orders.book.questions import Arrival, React
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Charge, Reaction, State, Status, Unit

_LANDINGS_KEPT = 128


@lru_cache(REMEMBERED)
def _centred(block: Block, target: Block) -> tuple[Block, float, int]:
    """House: a charger meets the edge in whose quarter it starts, as near its middle as it can.

    This is the middle, with how far it lies straight ahead and the length of the move to it.
    """
    place = squared_up(block, target, target.quarter(block.at))
    return place, abs(place.offset(block.at)[1]), travel(block, place)


@lru_cache(REMEMBERED)
def _off_centre(
    block: Block, stand: int, target: Block, near: tuple[Block, ...], move: float
) -> list[Block]:
    """House: at least half a stand, or half the edge, must be in contact.

    These are the places within a move that are straight ahead, or just clear of a block nearby.
    """
    edge = target.quarter(block.at)
    length, frame = target.length(edge), target.placed(target.at, target.outward(edge))
    most = (length + block.width - min(length, stand)) / 2
    offsets = [min(max(frame.offset(block.at)[0], -most), most)]
    for other in near:
        left, right = spread(frame, other)
        offsets += [left - block.width / 2 - HAIR, right + block.width / 2 + HAIR]
    alongs = sorted(dict.fromkeys([each for each in offsets if abs(each) <= most]), key=abs)
    places = [squared_up(block, target, edge, along) for along in alongs]
    return [place for place in places if travel(block, place) <= move]


def in_reach(unit: Unit, target: Unit) -> bool:
    """A quick test that passes every charge that can be made, and some that cannot."""
    block = unit.block
    return target.block.reaches((block.x, block.y), unit.stats.move + block.width // 2)


def near_enough(block: Block, target: Block, move: int) -> bool:
    """A closer test. Every place is level with the middle one, which must not be too far ahead."""
    return _centred(block, target)[1] <= move + 2 * movement.GRACE


def landing(state: State, unit: Unit, target: Unit, setting: Setting) -> Block | None:
    """House: a charge is one move into contact. This is where it ends, if it can be made."""
    if not in_reach(unit, target):
        return None
    block, move = unit.block, unit.stats.move
    if not near_enough(block, target.block, move):
        return None
    # A charge is measured when it is weighed, declared and made, mostly with nobody moved between.
    blocks = [each.block for each in state.units if each.stands]
    known, key = setting.landings, (unit.index, block, unit.stand, move, target.block, *blocks)
    if (place := known.get(key, block)) is block:
        if len(known) > _LANDINGS_KEPT:
            known.clear()
        place = known[key] = _first_clear_place(state, unit, target, setting)
    return place


def _first_clear_place(state: State, unit: Unit, target: Unit, setting: Setting) -> Block | None:
    block, move = unit.block, unit.stats.move
    centred, _, length = _centred(block, target.block)
    most, others = move + movement.GRACE, placing.others(state, unit)
    if length <= most:
        near = placing.around(others, block, centred)
        if not movement.obstacle(unit, centred, near, setting):
            return centred
    near = movement.nearby(movement.nearby(others, target, block.depth), unit, move)
    beside = tuple([other.block for other in near if other is not target])
    for place in _off_centre(block, unit.stand, target.block, beside, most):
        if not movement.obstacle(unit, place, placing.around(others, block, place), setting):
            return place
    return None


def cannot_charge(state: State, body: Sequence[Unit], target: Unit, setting: Setting) -> str:
    """House: at least one unit of the body must be able to reach the target."""
    if not setting.ground or any(landing(state, unit, target, setting) for unit in body):
        return ""
    unit = min(body, key=lambda each: target.block.distance(each.block.at))
    block, edge = unit.block, target.block.quarter(unit.block.at)
    centred = _centred(block, target.block)[0]
    ahead = _off_centre(block, unit.stand, target.block, (), inf)
    place = min([centred, *ahead], key=lambda each: travel(block, each))
    found = movement.obstacle(unit, place, placing.others(state, unit), setting)
    why = movement.hindrance(unit, place, found, setting)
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
