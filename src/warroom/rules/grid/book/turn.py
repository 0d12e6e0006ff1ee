"""The order of play, objectives and victory."""

from warroom.engine.events import Event, Outcome, Reason
from warroom.engine.seats import SIDES, Seen, Side
from warroom.engine.table import Table
from warroom.rules.grid.book import flight, morale
from warroom.rules.grid.book.battlefield import Fray, total
from warroom.rules.grid.book.combat import best_roll
from warroom.rules.grid.book.command import D20
from warroom.rules.grid.book.house import standing_orders
from warroom.rules.grid.book.house.deployment import deploy, undeployed
from warroom.rules.grid.book.pursuit import dexterity
from warroom.rules.grid.book.state import Phase, State, Task, Unit
from warroom.rules.grid.book.unit_action import perform
from warroom.rules.grid.interface import wording
from warroom.rules.grid.interface.forms import ChooseAction
from warroom.text.wording import listed

ROLLS_A_BEAT = 16

_FIGHTING = Phase.FIGHTING  # as in `actions`, for speed


def play(fray: Fray, table: Table) -> State:
    """A beat is a unit's action, a flight, a check against panic, or a step of setting up."""
    battle = fray.battle
    if fray.pending:
        task, fray.pending = fray.pending[0], fray.pending[1:]
        if task.seen is None:
            flight.flee(fray, fray.units[task.unit], table)
        else:
            morale.panic(fray, fray.units[task.unit], fray.units[task.seen], table)
    elif battle.phase is _FIGHTING:
        _activate(fray, fray.units[battle.order[battle.place]], table)
        return settle(fray, table, battle.place + 1, battle.beats)
    elif battle.phase is Phase.DEPLOYMENT:
        deploy(fray, table)
    else:
        _roll_initiative(fray, table)
    return settle(fray, table, battle.place, battle.beats + 1)


def _activate(fray: Fray, unit: Unit, table: Table) -> None:
    if unit.fleeing:
        flight.keep_fleeing(fray, fray.change(unit, acted=fray.battle.turn), table)
        return
    action = table.choose(ChooseAction(unit.side, Fray(fray.setting, fray.battle), unit))
    if unit.order:
        standing_orders.lapse(fray, unit, table)
    perform(fray, unit, action, table)


def _unrolled(fray: Fray) -> list[Unit]:
    return [unit for unit in fray.units if unit.initiative is None and unit.at]


def _roll_initiative(fray: Fray, table: Table) -> None:
    """Each unit rolls d20 + Dexterity once, and acts in that order for the whole battle."""
    for unit in _unrolled(fray)[:ROLLS_A_BEAT]:
        roll = best_roll(fray, unit, "initiative", D20.name, 1, table)
        fray.change(unit, initiative=roll + total(dexterity(fray, unit)))
    table.tell(lambda: None if _unrolled(fray) else _order_of_play(fray))


def _order_of_play(fray: Fray) -> Event:
    """The initiative of the units that have just come into the battle, the highest first."""
    scores, working = [], []
    for index in _turn_order(fray):
        unit = fray.units[index]
        if unit.initiative is not None and not unit.acted:
            bonuses = dexterity(fray, unit)
            sums = wording.added(unit.initiative - total(bonuses), bonuses)
            scores.append(f"{fray.name(unit)} ({unit.initiative})")
            working.append(f"{fray.name(unit)}: {sums}")
    return Event("initiative", f"Order of play: {listed(scores)}.", Seen.ALL, working=(*working,))


def _turn_order(fray: Fray) -> tuple[int, ...]:
    """Ties go to the higher Dexterity, then to the first side on even scores, else the second."""

    def rank(unit: Unit) -> tuple[int, int, int]:
        score = unit.initiative or 0
        return -score, -fray.stats(unit).dexterity, (score + unit.side) % 2

    return tuple(unit.index for unit in sorted((u for u in fray.units if u.at), key=rank))


def _still_due(fray: Fray, task: Task) -> bool:
    unit = fray.units[task.unit]
    return unit.fleeing and bool(unit.at) if task.seen is None else morale.may_panic(fray, unit)


def settle(fray: Fray, table: Table, place: int, beats: int) -> State:
    """Goes on to the next thing that needs a beat, or to the battle's end."""
    battle, units = fray.battle, fray.units
    while fray.pending and not _still_due(fray, fray.pending[0]):
        fray.pending = fray.pending[1:]
    if fray.pending:
        return fray.state(place=place, beats=beats)
    if beaten(fray, 0) or beaten(fray, 1):
        return fray.state(place=place, beats=beats, outcome=_rout(fray))
    if battle.phase is not _FIGHTING:
        if undeployed(fray):
            return fray.state(beats=beats)
        return _begin_turn(fray, beats=beats)
    while place < len(battle.order) and not units[battle.order[place]].at:
        place += 1
    if place < len(battle.order):
        return fray.state(place=place, beats=beats)
    holders = tuple(_holder(fray, index, table) for index in range(len(battle.holders)))
    if battle.turn >= fray.options.turn_limit:
        return fray.state(place=place, holders=holders, outcome=_on_objectives(fray, holders))
    return _begin_turn(fray, beats=beats, holders=holders)


def _begin_turn(fray: Fray, **changes: object) -> State:
    if _unrolled(fray):
        return fray.state(phase=Phase.INITIATIVE, **changes)
    battle, turn = fray.battle, fray.battle.turn + 1
    lasting = tuple(each for each in battle.modifiers if each.until is None or each.until >= turn)
    changes |= {"order": _turn_order(fray), "place": 0, "beats": 0, "modifiers": lasting}
    return fray.state(phase=_FIGHTING, turn=turn, **changes)


def beaten(fray: Fray, side: Side) -> bool:
    """A side has lost once 67% of its units are fleeing or gone."""
    units = fray.forces.mustered[side]
    return 100 * (units - fray.forces.steady[side]) >= fray.options.army_breaks * units


def _rout(fray: Fray) -> Outcome:
    losers = [side for side in SIDES if beaten(fray, side)]
    survivors = any(unit.strength for unit in fray.units if unit.side in losers)
    if len(losers) == 2:
        return Outcome(None, Reason.BOTH_BROKE if survivors else Reason.DESTROYED)
    return Outcome(1 - losers[0], Reason.BROKE if survivors else Reason.DESTROYED)


def _holder(fray: Fray, index: int, table: Table) -> Side | None:
    """An objective is held by the last side to end a turn alone on or next to it."""
    cell, holder = fray.setting.objectives[index], fray.battle.holders[index]
    present = [side for side in SIDES if any(each.steady for each in fray.within(cell, 1, side))]
    if len(present) != 1 or present[0] == holder:
        return holder
    side, name = present[0], fray.setting.scenario.objectives[index].name
    table.tell(lambda: Event("objective", f"{fray.side_name(side)} took {name}.", Seen.ALL, side))
    return side


def _on_objectives(fray: Fray, holders: tuple[Side | None, ...]) -> Outcome:
    """When the turn limit falls, the side that holds more wins."""
    first, second = fray.setting.points(holders)
    if first == second:
        return Outcome(None, Reason.OUT_OF_TIME)
    return Outcome(int(second > first), Reason.OBJECTIVE)
