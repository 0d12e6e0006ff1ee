"""A unit's one action in a turn."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from warroom.engine.board import Point
from warroom.engine.decisions import Decision
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.ground.cells.lattice import Facing
from warroom.rules.grid.book import combat, morale
from warroom.rules.grid.book.battlefield import Battlefield, UnitFact
from warroom.rules.grid.book.combat import Exchange
from warroom.rules.grid.book.movement import DOUBLE_TIME, half, speed
from warroom.rules.grid.book.skirmish import skirmish
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.stats import FULL_ACTION, HALF_ACTION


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

ENGAGED = "An engaged unit turns only to attack, and leaves only by skirmishing or fleeing."


class Action(NamedTuple):
    do: Do
    to: Point
    """Where the unit ends; its own cell if it does not move."""
    facing: Facing
    """How it then faces."""
    target: int | None = None

    @staticmethod
    def in_place(do: Do, unit: Unit) -> "Action":
        return Action(do, unit.cell, unit.facing)

    @staticmethod
    def striking(field: Battlefield, do: Do, unit: Unit, target: Unit) -> "Action":
        """Ruling: an engaged unit turns to face the enemy that it attacks."""
        return Action(do, unit.cell, field.lattice.bearing(unit.cell, target.cell), target.index)

    @staticmethod
    def falling_back(field: Battlefield, unit: Unit, to: Point) -> "Action":
        return Action(SKIRMISH, to, field.lattice.bearing(to, unit.cell))

    def breaks_cover(self, unit: Unit) -> bool:
        """Ruling: cover lasts until the unit moves, which it may do without leaving its cell."""
        return unit.covered and (self.to != unit.at or self.do in (MOVE, WALL, DOUBLE))


@dataclass(slots=True)
class ChooseAction(Decision[Action]):
    """`legality.legal_action` says which answers are legal."""

    side: Side
    field: Battlefield
    unit: Unit

    @property
    def key(self) -> str:
        return f"{self.unit.id}/action"


class Acted(UnitFact):
    """A unit moved, turned or took a stance."""

    before: Unit
    do: Do

    @property
    def kind(self) -> str:
        return (MOVE if self.do in (SHOOT, CHARGE) else self.do).value


def objection(field: Battlefield, unit: Unit, do: Do, engaged: bool) -> str:
    """Why an action is out of the question, wherever it is aimed; empty if it is not."""
    stats = field.stats(unit)
    if do in (SHOOT, RELOAD) and not stats.ranged:
        return "This unit has no ranged weapon."
    if do is RELOAD and not unit.unloaded:
        return "Its weapons are loaded already."
    if do is SHOOT and not can_shoot(field, unit):
        return "It must reload first."
    if do is WALL and (unit.wall or not stats.shield):
        return "It is in a shield wall already." if unit.wall else "It has no shields."
    if unit.covered and do is COVER:
        return "It has taken cover already, and stays there while it shoots, reloads or holds."
    if unit.covered and do in (ATTACK, BREAK, SKIRMISH, BRACE):
        return "It has gone to ground. Break cover first, with a move of any distance or none."
    if not engaged:
        return "No enemy is next to it." if do in (ATTACK, BREAK, SKIRMISH) else ""
    if do in (SHOOT, COVER):
        return f"An engaged unit cannot {'shoot' if do is SHOOT else 'take cover'}."
    if do is CHARGE:
        return "It is engaged already. Attack instead."
    return ENGAGED if do in (TURN, DOUBLE) or (do is MOVE and not unit.covered) else ""


def can_shoot(field: Battlefield, unit: Unit) -> bool:
    """Source (Miscellany): only a half-action reload can be done along with the shot."""
    weapon = field.stats(unit).ranged
    return weapon is not None and (not unit.unloaded or weapon.reload == HALF_ACTION)


def allowance(field: Battlefield, unit: Unit, do: Do) -> int:
    """Source (Actions): the cells that each action may move."""
    if do is MOVE:
        return speed(field, unit)
    if do in (SHOOT, RELOAD, TURN, SKIRMISH):
        return half(speed(field, unit))
    move = field.move(unit)
    if do is CHARGE:
        return move
    if do is DOUBLE:
        return move + DOUBLE_TIME
    return half(move) if do is WALL else 0


def begin_action(field: Battlefield, unit: Unit, action: Action) -> Unit:
    """Ruling: a brace or double time lasts until the next action, and a shield wall until the unit
    charges, goes at double time or takes cover. Does all of an action that needs no dice."""
    do = action.do
    return field.change(
        unit,
        at=unit.at if do is SKIRMISH else action.to,
        facing=action.facing,
        braced=do is BRACE,
        double_time=do is DOUBLE,
        wall=do is WALL or (unit.wall and do not in (CHARGE, DOUBLE, COVER)),
        covered=do is COVER or (unit.covered and not action.breaks_cover(unit)),
        unloaded=max(0, unit.unloaded - FULL_ACTION) if do is RELOAD else unit.unloaded,
        acted=field.state.turn,
    )


def exchange_of(field: Battlefield, unit: Unit, action: Action) -> Exchange | None:
    """The fight or the volley that follows once the action is begun."""
    if action.target is None:
        return None
    target = field.units[action.target]
    if action.do in (SHOOT, COVER):
        return combat.volley(field, unit, target)
    return combat.melee(field, unit, target, action.do)


def perform(field: Battlefield, before: Unit, action: Action, table: Table) -> None:
    """Source (Actions): a unit has a single action in a turn."""
    if field.setting.house and action.to != before.at:
        table.applied(field.house_terms("move", before, base=field.stats(before).move))
    unit = begin_action(field, before, action)
    if _is_news(before, unit, action.do):
        table.tell(Acted(field, unit, before, action.do))
    if exchange := exchange_of(field, unit, action):
        if unit.at != before.at:
            table.show(field.frozen())
        combat.fight(field, exchange, table)
        if exchange.kind == "shoot":
            combat.unload(field, unit)
    elif action.do is SKIRMISH:
        skirmish(field, unit, action.to, table)
    elif action.do is FLEE:
        morale.begin_to_flee(field, unit)


def _is_news(before: Unit, unit: Unit, do: Do) -> bool:
    """Whether there is more to tell of an action than its dice."""
    if do in (MOVE, SHOOT, CHARGE, TURN, DOUBLE):
        return unit.at != before.at or unit.facing != before.facing or unit.covered < before.covered
    return do not in (ATTACK, BREAK, SKIRMISH)
