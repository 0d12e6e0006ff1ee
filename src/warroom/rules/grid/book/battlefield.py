"""A battle in the middle of a beat: where the rules look things up and write their results."""

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.seats import Side
from warroom.rules.grid.book.setting import Setting
from warroom.rules.grid.book.state import State, Trait, Unit
from warroom.rules.grid.book.stats import Stats
from warroom.rules.grid.scenario.model import UNNAMED_GENERAL

Bonuses = tuple[tuple[int, str], ...]
"""Amounts, each with its reason."""


def total(bonuses: Bonuses) -> int:
    # For a few terms this loop is quicker than `sum`, and it is in every roll.
    amount = 0
    for each in bonuses:
        amount += each[0]
    return amount


class Fray:
    """It starts from a state, which it never alters; `state` gives what that has become."""

    __slots__ = ("battle", "forces", "land", "lattice", "options", "pending", "setting", "units")

    def __init__(self, setting: Setting, battle: State) -> None:
        self.setting, self.battle = setting, battle
        self.land, self.lattice, self.options = setting.land, setting.lattice, setting.options
        self.units, self.forces, self.pending = battle.units, battle.forces, battle.pending

    def state(self, **changes: object) -> State:
        battle = replace(self.battle, units=self.units, pending=self.pending, **changes)
        battle.__dict__["forces"] = self.forces
        return battle

    def fork(self) -> "Fray":
        """A copy on which to try something out."""
        return Fray(self.setting, self.state())

    def change(self, unit: Unit, **changes: object) -> Unit:
        """Changes a unit from what it is now, however old the given `unit` is."""
        units = list(self.units)
        old = units[unit.index]
        new = units[unit.index] = replace(old, **changes)
        self.units, self.forces = tuple(units), self.forces.after(old, new)
        return new

    def now(self, unit: Unit) -> Unit:
        return self.units[unit.index]

    def stats(self, unit: Unit) -> Stats:
        return unit.stats or self.setting.stats[unit.index]

    def name(self, unit: Unit) -> str:
        return self.stats(unit).name

    def named_in(self, unit: Unit) -> tuple[str, ...]:
        """Everyone in it who has a name: the general, its leader and any player characters."""
        stats, general = self.stats(unit), self.battle.generals[unit.side]
        rider = general.name if general and general.unit == unit.index else ""
        names = dict.fromkeys((rider, stats.leader, *stats.characters))
        return tuple(name for name in names if name not in ("", UNNAMED_GENERAL))

    def side_name(self, side: Side) -> str:
        return self.setting.scenario.side_names[side]

    def modifiers(self, unit: Unit, trait: Trait) -> Bonuses:
        """What the GM has given it."""
        if not self.battle.modifiers:
            return ()
        return tuple(
            (each.amount, each.name)
            for each in self.battle.modifiers
            if each.trait is trait and each.side == unit.side and each.unit in (None, unit.index)
        )

    def unit_at(self, cell: Point) -> Unit | None:
        index = self.forces.at.get(cell)
        return None if index is None else self.units[index]

    def beside(self, cell: Point, side: Side) -> list[Unit]:
        """A side's units next to a cell."""
        at = self.forces.crowds[side].at
        return [self.units[at[each]] for each in self.lattice.neighbours(cell) if each in at]

    def touches(self, cell: Point, side: Side) -> bool:
        return not self.forces.crowds[side].at.keys().isdisjoint(self.lattice.neighbours(cell))

    def opponents(self, unit: Unit) -> list[Unit]:
        return self.beside(unit.cell, 1 - unit.side)

    def engaged(self, unit: Unit) -> bool:
        """A unit is engaged while it is next to an enemy."""
        return self.touches(unit.cell, 1 - unit.side)

    def within(self, cell: Point, cells: int, side: Side) -> list[Unit]:
        crowd, distance = self.forces.crowds[side], self.lattice.distance
        near = crowd.around(cell, cells)
        return [self.units[crowd.at[each]] for each in near if distance(cell, each) <= cells]

    def closest(self, cell: Point, side: Side) -> list[Unit]:
        """A side's nearest unit and those not much further off, the nearest first."""
        crowd, remoteness = self.forces.crowds[side], self.lattice.remoteness
        near = sorted(crowd.closest(cell), key=lambda each: remoteness(cell, each))
        return [self.units[crowd.at[each]] for each in near]

    def sees(self, start: Point, end: Point) -> bool:
        return self.land.sees(start, end, self.forces.at)
