"""A unit's one action in a turn."""

from enum import StrEnum
from typing import NamedTuple

from warroom.engine.board import Point
from warroom.engine.events import Event
from warroom.engine.table import Table
from warroom.ground.cells.lattice import Facing
from warroom.rules.grid.book import combat, morale
from warroom.rules.grid.book.battlefield import Fray
from warroom.rules.grid.book.combat import Exchange
from warroom.rules.grid.book.movement import DOUBLE_TIME, half, speed
from warroom.rules.grid.book.skirmish import skirmish
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.stats import FULL_ACTION
from warroom.rules.grid.interface import wording
from warroom.text.wording import listed


class Do(StrEnum):
    MOVE = "move"
    SHOOT = "shoot"
    RELOAD = "reload"
    CHARGE = "charge"
    ATTACK = "attack"
    BREAK = "break"
    SKIRMISH = "skirmish"
    TURN = "turn"
    BRACE = "brace"
    WALL = "wall"
    COVER = "cover"
    DOUBLE = "double"
    FLEE = "flee"
    HOLD = "hold"


# Looking a member up on its class is slow in Python 3.11, and these are in every loop.
MOVE, TURN, DOUBLE, HOLD = Do.MOVE, Do.TURN, Do.DOUBLE, Do.HOLD
SHOOT, RELOAD, CHARGE, ATTACK = Do.SHOOT, Do.RELOAD, Do.CHARGE, Do.ATTACK
BREAK, SKIRMISH, FLEE = Do.BREAK, Do.SKIRMISH, Do.FLEE
BRACE, WALL, COVER = Do.BRACE, Do.WALL, Do.COVER


class Action(NamedTuple):
    do: Do
    to: Point
    """Where the unit ends; its own cell if it does not move."""
    facing: Facing
    """How it then faces."""
    target: int | None = None


def in_place(do: Do, unit: Unit, target: Unit | None = None) -> Action:
    return Action(do, unit.cell, unit.facing, target.index if target else None)


def striking(fray: Fray, do: Do, unit: Unit, target: Unit) -> Action:
    """An engaged unit turns to face the enemy that it attacks."""
    return Action(do, unit.cell, fray.lattice.bearing(unit.cell, target.cell), target.index)


def falling_back(fray: Fray, unit: Unit, to: Point) -> Action:
    return Action(SKIRMISH, to, fray.lattice.bearing(to, unit.cell))


def allowance(fray: Fray, unit: Unit, do: Do) -> int:
    """The cells that an action may move. A charge and double time give up the shield wall."""
    if do is MOVE:
        return speed(fray, unit)
    if do in (SHOOT, RELOAD, TURN, SKIRMISH):
        return half(speed(fray, unit))
    move = fray.stats(unit).move
    if do is CHARGE:
        return move
    if do is DOUBLE:
        return move + DOUBLE_TIME
    return half(move) if do is WALL else 0


def breaks_cover(unit: Unit, do: Do, to: Point) -> bool:
    """Cover lasts until the unit moves, which it may do without leaving its cell."""
    return unit.covered and (to != unit.at or do in (MOVE, WALL, DOUBLE))


def take_up(fray: Fray, unit: Unit, action: Action) -> Unit:
    """All of an action that needs no dice: the unit's place, facing and stance."""
    do = action.do
    return fray.change(
        unit,
        at=unit.at if do is SKIRMISH else action.to,
        facing=action.facing,
        braced=do is BRACE,
        double_time=do is DOUBLE,
        wall=do is WALL or (unit.wall and do not in (CHARGE, DOUBLE, COVER)),
        covered=do is COVER or (unit.covered and not breaks_cover(unit, do, action.to)),
        unloaded=max(0, unit.unloaded - FULL_ACTION) if do is RELOAD else unit.unloaded,
        acted=fray.battle.turn,
    )


def exchange_of(fray: Fray, unit: Unit, action: Action) -> Exchange | None:
    """The fight or the volley that follows once the action is taken up."""
    if action.target is None:
        return None
    target = fray.units[action.target]
    if action.do in (SHOOT, COVER):
        return combat.volley(fray, unit, target)
    return combat.melee(fray, unit, target, action.do)


def perform(fray: Fray, before: Unit, action: Action, table: Table) -> None:
    unit = take_up(fray, before, action)
    table.tell(lambda: _announced(fray, before, unit, action))
    if exchange := exchange_of(fray, unit, action):
        if unit.at != before.at:
            table.show(fray.state())
        combat.fight(fray, exchange, table)
        if exchange.kind == "shoot":
            combat.unload(fray, unit)
    elif action.do is SKIRMISH:
        skirmish(fray, unit, action.to, table)
    elif action.do is FLEE:
        morale.begin_to_flee(fray, unit, table)


_SAID = {
    BRACE: "braced for a charge",
    WALL: "formed a shield wall",
    COVER: "took cover",
    FLEE: "turned and fled",
    HOLD: "stood fast",
}
_GAITS = {CHARGE: "charged to", DOUBLE: "went at double time to"}


def _announced(fray: Fray, before: Unit, unit: Unit, action: Action) -> Event | None:
    do, deeds = action.do, []
    if do in (ATTACK, BREAK, SKIRMISH):
        return None
    if before.covered and not unit.covered:
        deeds.append("broke cover")
    if do in _SAID:
        deeds.append(_SAID[do])
    if unit.at != before.at:
        deeds.append(f"{_GAITS.get(do, 'moved to')} {fray.land.spot(unit.cell)}")
    if unit.facing != before.facing:
        deeds.append(f"faced {fray.lattice.compass[unit.facing]}")
    if do is RELOAD:
        deeds.append("went on reloading" if unit.unloaded else "reloaded")
    kind = MOVE if do in (SHOOT, CHARGE) else do
    return wording.told(fray, kind.value, f"{{0}} {listed(deeds)}.", unit) if deeds else None
