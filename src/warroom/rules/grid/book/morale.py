"""What makes a unit flee: casualties, criticals, a broken line and the sight of friends running."""

from collections.abc import Iterable

from warroom.engine.table import Table
from warroom.rules.grid.book.battlefield import Bonuses, Fray
from warroom.rules.grid.book.command import Check, passes
from warroom.rules.grid.book.state import Fate, Order, Task, Unit
from warroom.rules.grid.interface import wording
from warroom.rules.grid.scenario.options import BreakTheLine


def numbers(strength: int) -> int:
    """+1 for every full ten fighters."""
    return strength // 10


def penalty(strength: int, full: int) -> Bonuses:
    """-1 for every full tenth of its starting strength by which a unit is below half."""
    return ((-max(0, (5 * full - 10 * strength) // full), "below half strength"),)


def checks_due(
    fray: Fray, unit: Unit, casualties: int, critical: bool = False, broken_by: int = 0
) -> tuple[Check, ...]:
    """The Command checks that a blow forces on the unit that is about to take it.

    A critical forces one. Breaking the line forces one at minus the degrees. Casualties force one
    each turn on a unit that they leave below half strength.
    """
    left, options = unit.strength - casualties, fray.options
    shaken = 2 * left < unit.full
    if unit.fleeing or not left or not (shaken or critical or broken_by):
        return ()
    steadied = ((numbers(left), "Numbers"),) if options.numbers_steady and not shaken else ()
    checks = [Check("critical", "against a critical", steadied)] if critical else []
    if broken_by:
        times = broken_by if options.break_the_line is BreakTheLine.CHECK_PER_DEGREE else 1
        bonuses = (*steadied, (-broken_by, "for degrees"))
        checks += [Check("line", "to hold the line", bonuses, number=n) for n in range(times)]
    if shaken and casualties and unit.tested != fray.battle.turn:
        checks.append(Check("morale", "for morale", penalty(left, unit.full)))
    return tuple(checks)


def stands(fray: Fray, unit: Unit, checks: Iterable[Check], table: Table) -> bool:
    return all(passes(fray, unit, check, table) for check in checks)


def bleed(fray: Fray, unit: Unit, casualties: int, table: Table) -> None:
    """Takes casualties off a unit's strength."""
    if not casualties:
        return
    if casualties < unit.strength:
        fray.change(unit, strength=unit.strength - casualties)
        if characters := fray.stats(unit).characters:
            wording.remind(fray, unit, characters, f"lost {casualties} of {unit.strength}", table)
    else:
        fray.change(unit, strength=0)
        meet_fate(fray, unit, Fate.DESTROYED, table)


def meet_fate(fray: Fray, unit: Unit, fate: Fate, table: Table) -> None:
    what = "fell to the last fighter" if fate is Fate.DESTROYED else "fled the field"
    fray.change(unit, at=None, fate=fate, order=None, goal=None)
    table.tell(lambda: wording.fate(fray, unit, fate.value, what))
    wording.remind(fray, unit, fray.named_in(unit), what, table)


def take_checks(fray: Fray, unit: Unit, checks: tuple[Check, ...], table: Table) -> None:
    """A unit that fails any of them flees."""
    if not checks:
        return
    if checks[-1].kind == "morale":
        fray.change(unit, tested=fray.battle.turn)
    if not stands(fray, fray.now(unit), checks, table):
        begin_to_flee(fray, unit, table)


def begin_to_flee(fray: Fray, unit: Unit, table: Table, spreads: bool = True) -> None:
    """Its flight is run next; then each friend that saw it break checks against panic."""
    order = Order.BOT if unit.order is Order.BOT else None
    fray.change(unit, braced=False, double_time=False, wall=False, covered=False)
    unit = fray.change(unit, fleeing=True, broke=fray.battle.turn, order=order)
    near = _friends_near(fray, unit) if spreads else []
    seen_by = [Task(each.index, unit.index) for each in near if in_sight(fray, each, unit)]
    fray.pending = (Task(unit.index), *fray.pending, *seen_by)
    wording.remind(fray, unit, fray.named_in(unit), "began to flee", table)


def _friends_near(fray: Fray, unit: Unit) -> list[Unit]:
    near = fray.within(unit.cell, max(1, fray.options.panic_range), unit.side)
    return [each for each in near if each.index != unit.index and not each.fleeing]


def in_sight(fray: Fray, unit: Unit, friend: Unit) -> bool:
    """A friend is within sight if it is next to the unit, or can be seen in front of it."""
    here, there, lattice = unit.cell, friend.cell, fray.lattice
    if lattice.distance(here, there) == 1:
        return True
    return lattice.in_arc(here, unit.facing, there) and fray.sees(here, there)


def may_panic(fray: Fray, unit: Unit) -> bool:
    """One that has broken already this turn does not, or two could set each other off for ever."""
    return unit.steady and unit.broke != fray.battle.turn


def panic(fray: Fray, unit: Unit, seen: Unit, table: Table) -> None:
    """It checks with a penalty for its losses, and +1 for each friend in sight above half strength.

    The source gives that penalty no figure of its own, so by a ruling it is the morale penalty.
    """
    heartening = [
        friend
        for friend in _friends_near(fray, unit)
        if 2 * friend.strength > friend.full
        and friend.index != seen.index
        and in_sight(fray, unit, friend)
    ]
    bonuses = (*penalty(unit.strength, unit.full), (len(heartening), "for friends in sight"))
    check = Check("panic", f"at the flight of {fray.name(seen)}", bonuses)
    if not passes(fray, unit, check, table):
        begin_to_flee(fray, unit, table, spreads=fray.options.panic_chains)
