"""Characters on the table: moving, joining units, and being overrun."""

from math import dist, hypot

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.table import Table
from warroom.ground.measured.blocks import SLACK, Block, room
from warroom.rules.orders.book import facts
from warroom.rules.orders.book.house import placing
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Character, State, Unit


def no_footing(state: State, character: Character, to: Point, setting: Setting) -> str:
    """Why a character cannot stand there; empty if it can."""
    assert setting.ground
    if setting.ground.nearest(to) != to:
        return "That is off the table."
    if setting.ground.impassable_between(to, to):
        return "That ground is impassable."
    for foe in state.army(1 - character.side):
        if foe.block.distance(to) < setting.keep_away:
            return f"That is within {setting.told(setting.keep_away)} of {foe}."
    return ""


def too_far(character: Character, length: float, setting: Setting) -> str:
    """House: a character moves freely, through anything, up to its move."""
    if setting.ground is None or round(length) <= setting.character_move:
        return ""
    most = setting.told(setting.character_move)
    return f"That is {setting.told(length)} away, and {character} moves {most}."


def cannot_move(state: State, character: Character, to: Point, setting: Setting) -> str:
    far = too_far(character, dist(character.at, to), setting)
    return far or no_footing(state, character, to, setting)


def cannot_join(character: Character, unit: Unit, setting: Setting) -> str:
    if unit.side != character.side or not unit.stands:
        return f"{character} can only join a friendly unit that is on the field."
    return too_far(character, unit.block.distance(character.at), setting)


def stand_alone(state: State, character: Character, at: Point) -> State:
    return state.with_character(replace(character, at=at, joined=None))


def join(state: State, character: Character, unit: Unit) -> State:
    """House: a character goes with the unit that it joins, adds its attacks, and dies with it."""
    state = state.with_character(replace(character, joined=unit.index))
    return placing.shift(state, unit, unit.block)


def take_off(state: State, unit: Unit) -> State:
    """A unit that flees, or that the GM removes, leaves its characters on the field."""
    for character in state.escort(unit):
        state = stand_alone(state, character, character.at)
    return placing.engage(state.with_units(replace(unit, stands=0, hits=0)), unit.index, {})


def slay(state: State, character: Character, death: facts.Death, table: Table) -> State:
    table.tell(facts.Slain(state, character, death))
    return state.with_character(character.killed())


def overrun(state: State, unit: Unit, to: Block, setting: Setting, table: Table) -> State:
    """House: a lone character that an enemy unit moves over escapes to a friend nearby, or dies."""
    start = unit.block
    shift = to.x - start.x, to.y - start.y
    far = hypot(*shift) + start.width + start.depth
    for character in state.characters:
        if character.side == unit.side or character.joined is not None or not character.alive:
            continue
        if dist(character.at, (to.x, to.y)) > far:
            continue
        figure = Block(*character.at, 0, 2 * SLACK, 2 * SLACK)
        if room(start, shift, figure) < 1 or to.distance(character.at) <= SLACK:
            friends = state.army(character.side)
            away = {friend.index: friend.block.distance(character.at) for friend in friends}
            near = [friend for friend in friends if away[friend.index] <= setting.escape]
            refuge = min(near, key=lambda u: (not u.free, away[u.index]), default=None)
            state = flee(state, character, refuge, table)
    return state


def flee(state: State, character: Character, refuge: Unit | None, table: Table) -> State:
    if refuge is None:
        return slay(state, character, facts.Death.OVERRUN, table)
    table.tell(facts.Escaped(character, refuge))
    return join(state, character, refuge)
