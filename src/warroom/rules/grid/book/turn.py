"""The order of play, which is a house rule: the source gives none.

1. Deployment: the sides place their units.
2. Initiative: each unit rolls once, for the whole battle.
3. Each turn: every unit acts in that order, and any flights and panics follow at once.
4. End of the turn: objectives change hands, and the last turn decides the battle by them.

An army that breaks loses at once.
"""

from warroom.engine.events import Outcome, Reason
from warroom.engine.facts import RuleFact
from warroom.engine.seats import SIDES, Side
from warroom.engine.table import Table
from warroom.mechanics.modifiers import unexpired
from warroom.mechanics.sums import total
from warroom.rules.grid.book import flight, morale
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.combat import best_roll
from warroom.rules.grid.book.command import D20
from warroom.rules.grid.book.house import generals_fall, standing_orders
from warroom.rules.grid.book.house.deployment import deploy, undeployed
from warroom.rules.grid.book.pursuit import dexterity
from warroom.rules.grid.book.state import Phase, State, Task, Unit
from warroom.rules.grid.book.unit_action import ChooseAction, perform

ROLLS_A_BEAT = 16

_FIGHTING = Phase.FIGHTING  # for speed, as in `unit_action`


class RolledInitiative(RuleFact):
    kind = "initiative"
    field: Battlefield


class TookObjective(RuleFact):
    kind = "objective"
    field: Battlefield
    side: Side
    name: str


def play(field: Battlefield, table: Table) -> State:
    """A beat is a flight, a check against panic, a unit's action, or a step of setting up."""
    state = field.state
    if field.pending:
        _flee_or_panic(field, table)
    elif state.phase is _FIGHTING:
        _activate(field, field.units[state.order[state.place]], table)
        return settle(field, table, state.place + 1, state.beats)
    elif state.phase is Phase.DEPLOYMENT:
        deploy(field, table)
    else:
        _roll_initiative(field, table)
    return settle(field, table, state.place, state.beats + 1)


def settle(field: Battlefield, table: Table, place: int, beats: int) -> State:
    """Goes on to the next thing that needs a beat, or to the battle's end."""
    if (house := field.setting.house) and generals_fall.CHECKS in house.values:
        generals_fall.notice(field)
    while field.pending and not _still_due(field, field.pending[0]):
        field.pending = field.pending[1:]
    if field.pending:
        return field.frozen(place=place, beats=beats)
    if beaten(field, 0) or beaten(field, 1):
        return field.frozen(place=place, beats=beats, outcome=_rout(field))
    if field.state.phase is not _FIGHTING:
        return field.frozen(beats=beats) if undeployed(field) else _begin_turn(field, beats=beats)
    order = field.state.order
    while place < len(order) and not field.units[order[place]].at:
        place += 1
    if place < len(order):
        return field.frozen(place=place, beats=beats)
    return _end_turn(field, table, beats)


def _begin_turn(field: Battlefield, **changes: object) -> State:
    """House: newcomers roll initiative first, and modifiers whose time is up end."""
    if _unrolled(field):
        return field.frozen(phase=Phase.INITIATIVE, **changes)
    turn = field.state.turn + 1
    lasting = unexpired(field.state.modifiers, turn)
    changes |= {"order": turn_order(field), "place": 0, "beats": 0, "modifiers": lasting}
    return field.frozen(phase=_FIGHTING, turn=turn, **changes)


def _end_turn(field: Battlefield, table: Table, beats: int) -> State:
    """House: objectives change hands, and decide the battle after turn `turn_limit`."""
    state = field.state
    holders = tuple(_holder(field, index, table) for index in range(len(state.holders)))
    if state.turn < field.options.turn_limit:
        return _begin_turn(field, beats=beats, holders=holders)
    outcome = _on_objectives(field, holders)
    return field.frozen(place=len(state.order), holders=holders, outcome=outcome)


def _flee_or_panic(field: Battlefield, table: Table) -> None:
    task, field.pending = field.pending[0], field.pending[1:]
    if task.seen is None:
        flight.flee(field, field.units[task.unit], table)
    elif task.general:
        generals_fall.check(field, field.units[task.unit], table)
    else:
        morale.panic(field, field.units[task.unit], field.units[task.seen], table)


def _activate(field: Battlefield, unit: Unit, table: Table) -> None:
    if unit.fleeing:
        flight.keep_fleeing(field, field.change(unit, acted=field.state.turn), table)
        return
    action = table.choose(ChooseAction(unit.side, Battlefield(field.setting, field.state), unit))
    if unit.order:
        standing_orders.lapse(field, unit, table)
    perform(field, unit, action, table)


def _unrolled(field: Battlefield) -> list[Unit]:
    return [unit for unit in field.units if unit.initiative is None and unit.at]


def _roll_initiative(field: Battlefield, table: Table) -> None:
    """House: each unit rolls d20 + Dexterity once, and acts in that order for the whole battle."""
    for unit in _unrolled(field)[:ROLLS_A_BEAT]:
        roll = best_roll(field, unit, "initiative", D20.name, 1, table)
        field.change(unit, initiative=roll + total(dexterity(field, unit)))
    if not _unrolled(field):
        table.tell(RolledInitiative(field))


def turn_order(field: Battlefield) -> tuple[int, ...]:
    """House: ties go to Dexterity, then to the first side on even scores, else the second."""

    def rank(unit: Unit) -> tuple[int, int, int]:
        score = unit.initiative or 0
        return -score, -field.stats(unit).dexterity, (score + unit.side) % 2

    return tuple(unit.index for unit in sorted((u for u in field.units if u.at), key=rank))


def _still_due(field: Battlefield, task: Task) -> bool:
    unit = field.units[task.unit]
    return unit.fleeing and bool(unit.at) if task.seen is None else morale.may_panic(field, unit)


def beaten(field: Battlefield, side: Side, after: int = 0) -> bool:
    """House: a side has lost once `army_breaks` per cent of its units are fleeing or gone.

    `after` asks whether it would have, if so many more fled.
    """
    units = field.forces.mustered[side]
    return 100 * (units - field.forces.steady[side] + after) >= field.options.army_breaks * units


def _rout(field: Battlefield) -> Outcome:
    losers = [side for side in SIDES if beaten(field, side)]
    survivors = any(unit.strength for unit in field.units if unit.side in losers)
    if len(losers) == 2:
        return Outcome(None, Reason.BOTH_BROKE if survivors else Reason.DESTROYED)
    return Outcome(1 - losers[0], Reason.BROKE if survivors else Reason.DESTROYED)


def _holder(field: Battlefield, index: int, table: Table) -> Side | None:
    """House: an objective is held by the last side to end a turn alone on or next to it."""
    cell, holder = field.setting.objectives[index], field.state.holders[index]
    present = [side for side in SIDES if any(each.steady for each in field.within(cell, 1, side))]
    if len(present) != 1 or present[0] == holder:
        return holder
    table.tell(TookObjective(field, present[0], field.setting.scenario.objectives[index].name))
    return present[0]


def _on_objectives(field: Battlefield, holders: tuple[Side | None, ...]) -> Outcome:
    """House: when the turn limit falls, the side whose objectives are worth more wins."""
    first, second = field.setting.points(holders)
    if first == second:
        return Outcome(None, Reason.OUT_OF_TIME)
    return Outcome(int(second > first), Reason.OBJECTIVE)
