"""What makes a unit flee: casualties, criticals, a broken line and the sight of friends running."""

from collections.abc import Iterable

from msgspec.structs import replace

from warroom.engine.table import Table
from warroom.mechanics.sums import Terms, total
from warroom.rules.grid.book.battlefield import Battlefield, UnitFact
from warroom.rules.grid.book.command import Check, passes
from warroom.rules.grid.book.house.roles import NO_FIGHT, Role
from warroom.rules.grid.book.state import Fate, Order, Task, Unit
from warroom.rules.grid.scenario.options import BreakTheLine

BREAK_POINT = 50

Loss = tuple[Unit, int, tuple[Check, ...]]
"""A unit, its casualties, and the checks that they force."""


class MetFate(UnitFact):
    fate: Fate

    @property
    def kind(self) -> str:
        return self.fate.value


def numbers(strength: int) -> int:
    """Source (Casualties): +1 for every full ten fighters."""
    return strength // 10


def penalty(strength: int, full: int) -> Terms:
    """Source (Morale): -1 for every full tenth by which a unit is below half strength."""
    return (("below half strength", -max(0, (5 * full - 10 * strength) // full)),)


def checks_due(
    field: Battlefield,
    unit: Unit,
    casualties: int,
    critical: bool = False,
    broken_by: int = 0,
    enemy: Unit | None = None,
    role: Role = NO_FIGHT,
) -> tuple[Check, ...]:
    """Source (Casualties, Special attacks, Morale): a critical forces a Command check, a broken
    line one at minus the degrees, and casualties one a turn on a unit left below half strength.

    Ruling: a broken line forces one check, unless `break_the_line` asks for one for each degree.
    """
    left, options = unit.strength - casualties, field.options
    shaken = 2 * left < unit.full
    ruled = casualties and field.setting.house
    sooner = field.house_terms("break point", unit, enemy, role) if ruled else ()
    wavers = 100 * left < (BREAK_POINT + total(sooner)) * unit.full if sooner else shaken
    if unit.fleeing or not left or not (wavers or critical or broken_by):
        return ()
    steadied = (("Numbers", numbers(left)),) if options.numbers_steady and not shaken else ()
    checks = [Check("critical", "against a critical", steadied)] if critical else []
    if broken_by:
        times = broken_by if options.break_the_line is BreakTheLine.CHECK_PER_DEGREE else 1
        bonuses = (*steadied, ("for degrees", -broken_by))
        checks += [Check("line", "to hold the line", bonuses, number=n) for n in range(times)]
    if wavers and casualties and unit.tested != field.state.turn:
        checks.append(Check("morale", "for morale", penalty(left, unit.full)))
    if enemy and field.setting.house:
        return tuple(replace(each, enemy=enemy, role=role) for each in checks)
    return tuple(checks)


def stands(field: Battlefield, unit: Unit, checks: Iterable[Check], table: Table) -> bool:
    return all(passes(field, unit, check, table) for check in checks)


def suffer(field: Battlefield, table: Table, *losses: Loss) -> None:
    """Ruling: all casualties fall at once, and then a unit that fails any of its checks flees."""
    for unit, casualties, _ in losses:
        if casualties:
            _take_casualties(field, unit, casualties, table)
    for unit, _, checks in losses:
        if checks:
            table.show(field.frozen())
            if checks[-1].kind == "morale":
                field.change(unit, tested=field.state.turn)
                table.applied(
                    field.house_terms("break point", unit, checks[-1].enemy, checks[-1].role)
                )
            if not stands(field, field.now(unit), checks, table):
                begin_to_flee(field, unit)


def _take_casualties(field: Battlefield, unit: Unit, casualties: int, table: Table) -> None:
    """Source (Strength): a unit's strength is the fighters that it has left."""
    if not field.change(unit, strength=max(0, unit.strength - casualties)).strength:
        meet_fate(field, unit, Fate.DESTROYED, table)


def note_where_lost(field: Battlefield, unit: Unit) -> None:
    """Its characters will look for friends from here."""
    if field.stats(unit).characters:
        field.change(unit, lost_at=field.now(unit).at)


def take_off(field: Battlefield, unit: Unit, fate: Fate) -> None:
    note_where_lost(field, unit)
    field.change(unit, at=None, fate=fate, order=None, goal=None)


def meet_fate(field: Battlefield, unit: Unit, fate: Fate, table: Table) -> None:
    take_off(field, unit, fate)
    table.tell(MetFate(field, unit, fate))


def begin_to_flee(field: Battlefield, unit: Unit, spreads: bool = True) -> None:
    """Source (Morale): it runs, and each friend that saw it break checks against panic."""
    order = Order.BOT if unit.order is Order.BOT else None
    field.change(unit, braced=False, double_time=False, wall=False, covered=False)
    unit = field.change(unit, fleeing=True, broke=field.state.turn, order=order, lost_at=None)
    near = _friends_near(field, unit) if spreads else []
    seen_by = [Task(each.index, unit.index) for each in near if in_sight(field, each, unit)]
    field.pending = (Task(unit.index), *field.pending, *seen_by)


def _friends_near(field: Battlefield, unit: Unit) -> list[Unit]:
    near = field.within(unit.cell, max(1, field.options.panic_range), unit.side)
    return [each for each in near if each.index != unit.index and not each.fleeing]


def in_sight(field: Battlefield, unit: Unit, friend: Unit) -> bool:
    """Source (Morale): a friend is within sight if it is next to the unit or in front of it."""
    here, there, lattice = unit.cell, friend.cell, field.lattice
    if lattice.distance(here, there) == 1:
        return True
    return lattice.in_arc(here, unit.facing, there) and field.sees(here, there)


def may_panic(field: Battlefield, unit: Unit) -> bool:
    """Ruling: not twice in a turn, or two units could set each other off for ever."""
    return unit.steady and unit.broke != field.state.turn


def panic(field: Battlefield, unit: Unit, seen: Unit, table: Table) -> None:
    """Source (Morale): it checks with a penalty for its losses (by a ruling, the morale penalty),
    and +1 for each friend in sight above half strength."""
    friends = (each for each in _friends_near(field, unit) if each.index != seen.index)
    strong = [each for each in friends if 2 * each.strength > each.full]
    heartened = ("for friends in sight", sum(in_sight(field, unit, each) for each in strong))
    bonuses = (*penalty(unit.strength, unit.full), heartened)
    check = Check("panic", f"at the flight of {field.name(seen)}", bonuses)
    if not passes(field, unit, check, table):
        begin_to_flee(field, unit, spreads=field.options.panic_chains)
