"""What a scenario's events read from a battle, and do to it."""

from functools import partial

from msgspec.structs import replace

from warroom.engine.acts import check_room
from warroom.engine.errors import Illegal
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.events.hooks import GENERAL, Bonus, EventHooks, Leader, Troops
from warroom.mechanics.leaving import gone_over
from warroom.mechanics.modifiers import Modifier
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.house.deployment import along_the_edge
from warroom.rules.grid.book.setting import Setting
from warroom.rules.grid.book.setup import numbered_name
from warroom.rules.grid.book.state import Fate, Phase, State, Trait, Unit
from warroom.rules.grid.book.stats import stats_of
from warroom.rules.grid.interface import acts, edits, form_fields
from warroom.rules.grid.scenario.model import UNNAMED_GENERAL, point
from warroom.rules.grid.scenario.units import LARGEST_BONUS
from warroom.rules.grid.scenario.units import Unit as Entry
from warroom.text.parsing import plain

_LOST = (Fate.DESTROYED, Fate.FLED)


class GridEvents(EventHooks[State]):
    values = dict.fromkeys(map(str, Trait), LARGEST_BONUS)

    def __init__(self, setting: Setting) -> None:
        self._setting, self.last_time = setting, setting.options.turn_limit
        self.places = [each.name for each in setting.scenario.objectives]

    def time(self, state: State) -> int:
        return state.turn

    def troops(self, state: State, side: Side) -> list[Troops]:
        stats_for = Battlefield(self._setting, state).stats
        return [
            Troops(unit.id, (stats.name, stats.group), *_left_of(unit))
            for unit in state.units
            if unit.side == side
            for stats in [stats_for(unit)]
        ]

    def share_lost(self, state: State, side: Side) -> float:
        own = [u.greatest or u.full for u in state.units if u.side == side and u.fate != Fate.LEFT]
        return 1 - state.forces.fighters[side] / full if (full := sum(own)) else 0

    def leaders(self, state: State) -> list[Leader]:
        """A general or a unit's leader falls with the unit, when it is destroyed or has fled."""
        found, stats_for = [], Battlefield(self._setting, state).stats
        for side, general in enumerate(state.generals):
            if general:
                names = (GENERAL,) if general.name == UNNAMED_GENERAL else (general.name, GENERAL)
                fallen = general.out or state.units[general.unit].fate in _LOST
                found.append(Leader(f"general {side}", side, names, fallen))
        for unit in state.units:
            if name := stats_for(unit).leader:
                found.append(Leader(unit.id, unit.side, (name,), unit.fate in _LOST))
        return found

    def holder(self, state: State, place: int) -> Side | None:
        return state.holders[place]

    def arrive(self, state: State, side: Side, entry: Entry, table: Table) -> State:
        """House: it comes on as near as it can to its `at`, or else at its side's edge, and acts
        last in this turn."""
        setting, stats = self._setting, replace(stats_of(entry), group=entry.title)
        lattice, field = setting.lattice, Battlefield(setting, state)
        free, taken = along_the_edge(field, side), form_fields.names_taken(field)
        if entry.at:
            free.sort(key=partial(lattice.remoteness, point(entry.at)))
        check_room(len(state.units) + len(entry.shares) - 1, "fighters")
        if len(free) < len(entry.shares):
            raise Illegal(f"The map has no room for {entry.title}.")
        facing = lattice.compass.index(entry.facing) if entry.facing else setting.forward(side)
        for strength, at in zip(entry.shares, free, strict=False):
            index, name = len(state.units), entry.title
            if len(entry.shares) > 1 or plain(name) in taken:
                name = numbered_name(name, index + 1, taken)
            unit = Unit(
                index, side, strength, strength, at, facing, stats=replace(stats, name=name)
            )
            state = acts.joined(Battlefield(setting, state), unit, table)
            if state.phase is Phase.FIGHTING:
                state = replace(state, order=(*state.order, index))
            stats = replace(stats, characters=(), leader="")
        return state

    def change_sides(self, state: State, side: Side, key: str, to: Side, table: Table) -> State:
        act = edits.leaving_act(Battlefield(self._setting, state), state.units[int(key) - 1])
        return gone_over(act, table)

    def modified(self, state: State, bonus: Bonus) -> State:
        first = state.turn + (state.phase is not Phase.FIGHTING)
        details = bonus.value, bonus.side, bonus.units, first, bonus.last(first)
        return replace(
            state, modifiers=(*state.modifiers, Modifier(bonus.name, bonus.amount, *details))
        )


def _left_of(unit: Unit) -> tuple[int, int]:
    if unit.fate is Fate.LEFT:
        return 0, 0
    return 0 if unit.fate else unit.strength, unit.greatest or unit.full
