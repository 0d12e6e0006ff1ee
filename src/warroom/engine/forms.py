"""Typed forms: the one description from which the terminal, a page and the API ask a question."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from msgspec import Struct

from warroom.engine.errors import Illegal, Malformed
from warroom.text import parsing, wording
from warroom.text.wording import capitalised

T = TypeVar("T")

Value = bool | int | float | str | tuple[str, ...]
Values = Mapping[str, Value]


class Option(Struct, frozen=True, omit_defaults=True):
    value: str
    label: str
    help: str = ""
    grave: bool = False
    """Choosing it by a slip would cost dearly, as fleeing does, so a page asks twice."""


class _Field(Struct, frozen=True, tag_field="kind", kw_only=True):
    help: str = ""
    when: tuple[str, tuple[str, ...]] | None = None
    """Asked only when the named, earlier field has one of these values."""
    selection: bool = False
    """Its options are counters, and those that are selected on the board fill it in."""
    degrees: bool = False
    """It is a facing, in degrees clockwise from the top of a measured table."""


class Pick(_Field, frozen=True, tag="pick"):
    """One of several options."""

    name: str
    label: str
    options: tuple[Option, ...]
    default: str | None = None

    def read(self, typed: object) -> str:
        return _option(typed, self.options)


class Several(_Field, frozen=True, tag="several"):
    """Any number of the options."""

    name: str
    label: str
    options: tuple[Option, ...]
    default: tuple[str, ...] = ()

    def read(self, typed: object) -> tuple[str, ...]:
        if isinstance(typed, str):
            typed = [part for part in typed.split(",") if parsing.plain(part) not in ("", "none")]
        if not isinstance(typed, list | tuple):
            raise ValueError(f"{wording.quoted(typed)} is not a list. Separate names with commas.")
        return tuple(dict.fromkeys(_option(each, self.options) for each in typed))


class Number(_Field, frozen=True, tag="number"):
    """A whole number within bounds."""

    name: str
    label: str
    low: int
    high: int
    default: int | None = None

    def read(self, typed: object) -> int:
        number = parsing.whole_number(typed)
        if not self.low <= number <= self.high:
            raise _out_of_range(self, f"{number:,}", f"{self.low:,}", f"{self.high:,}")
        return number


class Halves(_Field, frozen=True, tag="halves"):
    """Whole or half points within bounds, as decimals."""

    name: str
    label: str
    low: float
    high: float
    default: float | None = None

    def read(self, typed: object) -> float:
        points = parsing.half_points(typed) / 2
        if not self.low <= points <= self.high:
            shown = (wording.with_plus(round(2 * each)) for each in (points, self.low, self.high))
            raise _out_of_range(self, *shown)
        return points


class Flag(_Field, frozen=True, tag="flag"):
    name: str
    label: str
    default: bool = False

    def read(self, typed: object) -> bool:
        return parsing.yes_or_no(typed)


class Text(_Field, frozen=True, tag="text"):
    """A line of the user's own words, with `suggestions` to pick from if they like."""

    name: str
    label: str
    default: str | None = None
    suggestions: tuple[str, ...] = ()
    limit: int = wording.NAME_LIMIT
    decimal: bool = False
    """It is usually a bare number, so a phone offers its numeric keyboard."""

    def read(self, typed: object) -> str:
        if not isinstance(typed, str | int | float):
            raise ValueError(f"{wording.quoted(typed)} is not text. Give it in words.")
        text = wording.printable(" ".join(str(typed).split()))
        if len(text) > self.limit:
            raise ValueError(f"The limit is {self.limit:,} characters. Shorten it.")
        return text


class Spot(Text, frozen=True, tag="spot"):
    """A place on the board, as `Layout.spot` writes it. A click on the board can fill it in."""


Field = Pick | Several | Number | Halves | Flag | Text | Spot
Form = tuple[Field, ...]


def options(labels: Iterable[str]) -> tuple[Option, ...]:
    """Options whose labels are their values."""
    return tuple(Option(str(label), capitalised(label)) for label in labels)


def _option(typed: object, offered: tuple[Option, ...]) -> str:
    if any(option.value == typed for option in offered):
        return str(typed)
    by_value = [option for option in offered if parsing.plain(option.value) == parsing.plain(typed)]
    if len(by_value) == 1:
        return by_value[0].value
    return parsing.look_up(typed, {option.label: option.value for option in offered}, "on offer")


def _out_of_range(field: Number | Halves, given: str, low: str, high: str) -> Illegal:
    allowed = low if low == high else f"from {low} to {high}"
    reason = f" {field.help}" if field.help else ""
    return Illegal(f"{field.label} must be {allowed}, not {given}.{reason}", field.name)


class Filled(Struct, frozen=True):
    """A form's values, each already checked against its field."""

    values: Values

    def __contains__(self, name: str) -> bool:
        return name in self.values

    def word(self, name: str) -> str:
        return str(self.values[name])

    def parsed(self, name: str, read: Callable[[str], T]) -> T:
        """Text read as a place, a length or the like. A `ValueError` is laid at this field."""
        try:
            return read(self.word(name))
        except ValueError as error:
            raise Malformed(str(error), name) from None

    def words(self, name: str) -> tuple[str, ...]:
        value = self.values[name]
        assert isinstance(value, tuple)
        return value

    def number(self, name: str) -> int:
        value = self.values[name]
        assert isinstance(value, int)
        return value

    def halves(self, name: str) -> int:
        value = self.values[name]
        assert isinstance(value, float | int)
        return round(2 * value)

    def flag(self, name: str) -> bool:
        return bool(self.values[name])


def shown(field: Field, value: Value) -> str:
    """A field's value as a person would say it."""
    if isinstance(field, Pick | Several):
        chosen = value if isinstance(value, tuple) else (value,)
        return (
            wording.listed(each.label for each in field.options if each.value in chosen) or "none"
        )
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(field, Halves) and isinstance(value, int | float):
        return wording.with_plus(round(2 * value))
    return f"{value:,}" if isinstance(value, int) else str(value) or "none"


def applies(field: Field, values: Values) -> bool:
    """Whether a field is asked, given the values before it."""
    return field.when is None or values.get(field.when[0]) in field.when[1]


def read_field(field: Field, typed: object) -> Value:
    """One field's value. Giving nothing takes its default, but a text or a list may be emptied."""
    clears = isinstance(field, Text | Several) and field.default
    if typed is None or (typed == "" and not clears):
        if field.default is None:
            raise Malformed(f"{field.label} is needed.", field.name)
        return field.default
    try:
        return field.read(typed)
    except ValueError as error:
        raise Malformed(f"{field.label}: {error}", field.name) from None


def fill(form: Form, answer: object, *, partly: bool = False) -> Filled:
    """Checks an answer against a form. A bare value answers the first field.

    With `partly`, fields that are missing or wrong are left out instead of refused.
    """
    if not isinstance(answer, Mapping):
        answer = {form[0].name: answer} if form else {}
    typed = {parsing.plain(name): value for name, value in answer.items()}
    names = {parsing.plain(field.name): field.name for field in form}
    if not partly and (unknown := typed.keys() - names):
        name = min(unknown)
        raise Malformed(
            f"{wording.quoted(name)} is not asked. {parsing.suggest(name, names.values())}"
        )
    values: dict[str, Value] = {}
    for field in form:
        if applies(field, values):
            try:
                values[field.name] = read_field(field, typed.get(parsing.plain(field.name)))
            except (Malformed, Illegal):
                if not partly:
                    raise
    return Filled(values)
