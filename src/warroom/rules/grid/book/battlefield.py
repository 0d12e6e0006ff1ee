"""A battle in the middle of a beat: where the rules look things up and write their results."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.errors import Illegal
from warroom.engine.facts import RuleFact
from warroom.engine.house_rules.declaration import Labels
from warroom.engine.seats import Side
from warroom.mechanics.house_rules import Lines, multiplied, parts_of
from warroom.mechanics.modifiers import as_terms
from warroom.mechanics.sums import Terms, total
from warroom.mechanics.unit_store import UnitStore
from warroom.rules.grid.book.house.roles import NO_FIGHT, Role
from warroom.rules.grid.book.setting import Setting
from warroom.rules.grid.book.state import Forces, General, State, Unit
from warroom.rules.grid.book.stats import Stats
from warroom.rules.grid.scenario.model import UNNAMED_GENERAL


class Battlefield:
    """It starts from a `state`, which it never alters; `frozen` gives what that has become."""

    __slots__ = (
        "_store",
        "forces",
        "land",
        "lattice",
        "options",
        "pending",
        "setting",
        "state",
        "units",
    )

    def __init__(self, setting: Setting, state: State) -> None:
        self.setting, self.state, self.pending = setting, state, state.pending
        self.land, self.lattice, self.options = setting.land, setting.lattice, setting.options
        self.units: Sequence[Unit] = state.units
        self.forces = state.forces
        self._store: UnitStore[Unit, Forces] | None = None  # Most are only read.

    def frozen(self, **changes: object) -> State:
        state = replace(self.state, units=tuple(self.units), pending=self.pending, **changes)
        state.__dict__["forces"] = self.forces
        return state

    def copy(self) -> "Battlefield":
        """A copy on which to try something out."""
        return Battlefield(self.setting, self.frozen())

    def change(self, unit: Unit, **changes: object) -> Unit:
        """Changes a unit from what it is now, however old the given `unit` is."""
        store = self._store = self._store or UnitStore(self.state.units, self.forces)
        store.put(unit.index, changed := replace(self.units[unit.index], **changes))
        self.units, self.forces = store.units, store.index
        return changed

    def now(self, unit: Unit) -> Unit:
        return self.units[unit.index]

    def stats(self, unit: Unit) -> Stats:
        return unit.stats or self.setting.stats[unit.index]

    def name(self, unit: Unit) -> str:
        return self.stats(unit).name

    def general_with(self, unit: Unit) -> General | None:
        general = self.state.generals[unit.side]
        return general if general and general.unit == unit.index and not general.out else None

    def named_in(self, unit: Unit) -> tuple[str, ...]:
        """Everyone in it who has a name: the general, its leader and any player characters."""
        stats, general = self.stats(unit), self.general_with(unit)
        names = dict.fromkeys((general.name if general else "", stats.leader, *stats.characters))
        return tuple(name for name in names if name not in ("", UNNAMED_GENERAL))

    def side_name(self, side: Side) -> str:
        return self.setting.scenario.side_names[side]

    def modifiers(self, unit: Unit, trait: str) -> Terms:
        """What the GM and exploits have given it."""
        if not (held := self.state.modifiers):
            return ()
        return as_terms(m for m in held if m.trait == trait and m.applies_to(unit.side, unit.id))

    def labels(self, unit: Unit) -> Labels:
        """The words by which house rules name it. Only a battle that has such rules may ask."""
        if unit.stats:
            return self.setting.cases.labels(unit.side, unit.stats)
        return self.setting.labels[unit.index]

    def house_lines(self, unit: Unit, enemy: Unit | None, role: Role) -> dict[str, Lines]:
        """By value, the house rules that could count for it at this moment."""
        cases, labels = self.setting.cases, self.setting.labels
        ours, theirs = self.labels(unit) if unit.stats else labels[unit.index], None
        here, there, angle = cases.ground[at[1]][at[0]] if (at := unit.at) else -1, -1, 0
        if enemy is not None:
            theirs = self.labels(enemy) if enemy.stats else labels[enemy.index]
            if cell := enemy.at:
                there = cases.ground[cell[1]][cell[0]]
                if at and cases.minds_angles:
                    angle = cases.angle[self.lattice.bearing(cell, at) - enemy.facing]
        lines = cases.known.get(case := (ours, theirs, role, here, there, angle))
        return cases.learn(case, self, unit, enemy) if lines is None else lines

    def house_terms(
        self,
        value: str,
        unit: Unit,
        enemy: Unit | None = None,
        role: Role = NO_FIGHT,
        base: int = 0,
    ) -> Terms:
        """What the scenario's house rules add to one of a unit's values."""
        if not (house := self.setting.house):
            return ()
        if value not in (house.values if unit.stats else self.setting.ruled[unit.index]):
            return ()
        if not (lines := self.house_lines(unit, enemy, role).get(value)):
            return ()
        terms, factors = parts_of(lines, (self, unit, enemy, role))
        return terms + multiplied(base + total(terms), factors) if factors else terms

    def move(self, unit: Unit) -> int:
        """The cells in its full move, from where it stands."""
        move = (unit.stats or self.setting.stats[unit.index]).move
        if self.setting.house and (terms := self.house_terms("move", unit, base=move)):
            return max(0, move + total(terms))
        return move

    def check_free(self, cell: Point, form_field: str, mover: Unit | None = None) -> None:
        """Ruling: a cell holds one unit, if it is passable. Raises `Illegal` otherwise."""
        if fault := self.land.unfit(cell):
            raise Illegal(fault, form_field)
        if (other := self.unit_at(cell)) and not (mover and mover.index == other.index):
            raise Illegal(f"{self.land.spot(cell)} is taken by {self.name(other)}.", form_field)

    def unit_at(self, cell: Point) -> Unit | None:
        index = self.forces.at.get(cell)
        return None if index is None else self.units[index]

    def beside(self, cell: Point, side: Side) -> list[Unit]:
        """A side's units next to a cell."""
        crowd = self.forces.crowds[side]
        if not (near := crowd.cells & self.lattice.rings[cell]):
            return []
        if len(near) == 1:
            (only,) = near
            return [self.units[crowd.at[only]]]
        return [
            self.units[crowd.at[each]] for each in self.lattice.neighbours(cell) if each in near
        ]

    def touches(self, cell: Point, side: Side) -> bool:
        return not self.forces.crowds[side].cells.isdisjoint(self.lattice.rings[cell])

    def opponents(self, unit: Unit) -> list[Unit]:
        return self.beside(unit.cell, 1 - unit.side)

    def engaged(self, unit: Unit) -> bool:
        """Ruling: a unit is engaged while it is next to an enemy."""
        return self.touches(unit.cell, 1 - unit.side)

    def within(self, cell: Point, cells: int, side: Side) -> list[Unit]:
        crowd, distance = self.forces.crowds[side], self.lattice.distance
        near = crowd.around(cell, cells)
        return [self.units[crowd.at[each]] for each in near if distance(cell, each) <= cells]

    def closest(self, cell: Point, side: Side) -> list[Unit]:
        """A side's nearest unit and those not much further off, the nearest first."""
        crowd = self.forces.crowds[side]
        if len(near := crowd.closest(cell)) > 1:
            near.sort(key=partial(self.lattice.remoteness, cell))
        return [self.units[crowd.at[each]] for each in near]

    def sees(self, start: Point, end: Point) -> bool:
        """Ruling: units and terrain between two cells block sight, the same both ways."""
        return self.land.sees(start, end, self.forces.at)


class UnitFact(RuleFact):
    """Something that a unit did or suffered."""

    field: Battlefield
    unit: Unit
