"""The referee's words."""

from collections.abc import Iterable, Mapping
from functools import partial

from msgspec.structs import replace

from warroom.engine.events import Event
from warroom.engine.seats import Seen
from warroom.engine.table import Table
from warroom.rules.grid.book.battlefield import Bonuses, Fray, total
from warroom.rules.grid.book.state import Unit
from warroom.text.wording import counted, listed

KINDS = (
    *("deployment", "initiative", "orders", "objective", "character"),
    *("move", "turn", "double", "brace", "wall", "cover", "reload", "hold", "flee"),
    *("shoot", "charge", "attack", "break", "skirmish", "destroyed"),
    *("critical", "line", "morale", "panic", "flight", "restraint", "pursuit", "rally", "fled"),
)


def told(
    fray: Fray,
    kind: str,
    text: str,
    *units: Unit,
    working: Iterable[str] = (),
    numbers: Mapping[str, int] | None = None,
) -> Event:
    """In `text`, {0} and {1} stand for the names of `units`, so it must hold no user's words."""
    return worded(kind, text.format(*map(fray.name, units)), units, working, numbers)


def worded(
    kind: str,
    text: str,
    units: tuple[Unit, ...],
    working: Iterable[str] = (),
    numbers: Mapping[str, int] | None = None,
) -> Event:
    ids = tuple(unit.id for unit in units)
    return Event(kind, text, Seen.ALL, units[0].side, tuple(working), dict(numbers or {}), ids)


def terms(bonuses: Bonuses, reasons: bool = True) -> str:
    """Such as " + 4 attack - 2 cover"."""
    return "".join(
        f" {'-' if amount < 0 else '+'} {abs(amount)}{f' {reason}' * reasons}"
        for amount, reason in bonuses
        if amount
    )


def added(roll: int, bonuses: Bonuses, reasons: bool = True) -> str:
    """Such as "7 + 2 - 1 = 8"."""
    sums = terms(bonuses, reasons)
    return f"{roll}{sums} = {roll + total(bonuses)}" if sums else str(roll)


def margin(degrees: int) -> str:
    if not degrees:
        return "evenly matched"
    verb = "winning" if degrees > 0 else "losing"
    return f"{verb} the roll by {counted(abs(degrees), 'degree')}"


def toll(dealt: int, taken: int | None = None) -> str:
    """Such as "dealt 4 casualties and took none"."""
    text = f"dealt {counted(dealt, 'casualty', 'casualties') if dealt else 'no casualties'}"
    return text if taken is None else f"{text} and took {taken or 'none'}"


def fate(fray: Fray, unit: Unit, kind: str, what: str) -> Event:
    """Such as "Household fled the field, with Baron Corvane among them"."""
    names = fray.named_in(unit)
    among = f", with {listed(names)} among them" if names else ""
    return replace(worded(kind, f"{fray.name(unit)} {what}{among}.", (unit,)), characters=names)


def remind(fray: Fray, unit: Unit, names: Iterable[str], what: str, table: Table) -> None:
    """Asks the GM, of each of them apart, what comes of their unit's suffering."""

    def reminder(name: str) -> Event:
        text = f"{fray.name(unit)} {what}. What becomes of {name}?"
        return replace(worded("character", text, (unit,)), characters=(name,))

    for name in names:
        table.tell(partial(reminder, name))
