"""The values that the GM may change. Each is declared once, and is both shown and set from that.

A path such as "base.attacks" leads through frozen structs, and a number in it through a tuple.
Its last part names the form's field.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine import acts, forms
from warroom.engine.acts import Act
from warroom.engine.forms import Field, Filled, Option
from warroom.engine.ladder import pick_level, read_level
from warroom.engine.seats import Seen, Side
from warroom.engine.table import Table

S = TypeVar("S")
H = TypeVar("H", bound=Struct)
V = TypeVar("V")

NAMES_LIMIT = 2000


@dataclass(frozen=True)
class Editable:
    path: str
    name: str
    field: Callable[[Any], Field | None]
    """The form's field, given the present value. None leaves it out."""
    read: Callable[[Filled, Any], object]
    """The new value, given the form's values and the present one."""


def _names(path: str, label: str, name: str) -> tuple[str, str]:
    name = name or path.rpartition(".")[2]
    return name, label or name.replace("_", " ").capitalize()


def number(
    path: str, low: int, high: int, label: str = "", *, name: str = "", help: str = ""
) -> Editable:
    """Its bounds widen to take in the present value. One that is None is not offered."""
    name, label = _names(path, label, name)

    def field(now: int | None) -> Field | None:
        if now is None:
            return None
        return forms.Number(name, label, min(low, now), max(high, now), now, help=help)

    return Editable(path, name, field, lambda changed, now: changed.number(name))


def halves(path: str, high: int, label: str = "", *, name: str = "") -> Editable:
    """Kept as a number of halves, and shown in points from 0."""
    name, label = _names(path, label, name)

    def field(now: int) -> Field:
        return forms.Halves(name, label, 0, max(high, now / 2), now / 2)

    return Editable(path, name, field, lambda changed, now: changed.halves(name))


def flag(path: str, label: str = "", *, name: str = "") -> Editable:
    name, label = _names(path, label, name)
    return Editable(
        path, name, lambda now: forms.Flag(name, label, now), lambda changed, _: changed.flag(name)
    )


def text(
    path: str,
    label: str = "",
    *,
    name: str = "",
    show: Callable[[Any], str] = str,
    parse: Callable[[str], object] = str,
    help: str = "",
    limit: int = forms.Text("", "").limit,
) -> Editable:
    """`parse` raises ValueError, saying what to type, for text that it cannot read."""
    name, label = _names(path, label, name)

    def field(now: object) -> Field:
        return forms.Text(name, label, show(now), help=help, limit=limit)

    return Editable(path, name, field, lambda changed, now: changed.parsed(name, parse))


def split_names(typed: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, typed.split(",")))))


def names(path: str, label: str = "") -> Editable:
    return text(path, label, show=", ".join, parse=split_names, limit=NAMES_LIMIT)


def pick(
    path: str, values: Mapping[Option, object], label: str = "", *, name: str = ""
) -> Editable:
    """`values` gives what each option stands for, and must hold the present value."""
    name, label = _names(path, label, name)
    by_word = {option.value: value for option, value in values.items()}

    def field(now: object) -> Field:
        default = next(word for word, value in by_word.items() if value == now)
        return forms.Pick(name, label, (*values,), default)

    return Editable(path, name, field, lambda changed, now: by_word[changed.word(name)])


def level(name: str, label: str, none: str = "") -> Editable:
    """A level that the GM may change. `none` is the word for None, where that may be chosen."""
    others = [Option(none, none)] if none else []

    def read(changed: Filled, now: int | None) -> int | None:
        return None if changed.word(name) == none else read_level(changed.word(name))

    return Editable(name, name, lambda now: pick_level(name, label, now, *others), read)


def each_of(values: Iterable[str]) -> dict[Option, object]:
    """For `pick`: the members of an enumeration, each under its own word."""
    values = [*values]
    return dict(zip(forms.options(values), values, strict=True))


def removal(
    path: str,
    describe: Callable[[Any], str],
    label: str = "Modifiers removed",
    name: str = "remove",
    by_name: bool = False,
) -> Editable:
    """Takes some out of a tuple, by their places or `by_name`. An empty one is not offered."""

    def words(now: Sequence[Any]) -> dict[str, object]:
        held: dict[str, object] = {}
        for at, each in enumerate(now, 1):
            word = each.name if by_name else str(at)
            held[f"{word} #{at}" if word in held else word] = each
        return held

    def field(now: Sequence[object]) -> Field | None:
        held = tuple(Option(word, describe(each)) for word, each in words(now).items())
        return forms.Several(name, label, held) if held else None

    def read(changed: Filled, now: Sequence[object]) -> object:
        return tuple(each for word, each in words(now).items() if word not in changed.words(name))

    return Editable(path, name, field, read)


def edit(
    key: str,
    subject: str,
    holder: H,
    values: Iterable[Editable | Field],
    finish: Callable[[H, Filled, Table], S],
    seen_by: Seen = Seen.ALL,
    side: Side | None = None,
) -> Act[S]:
    """An act that changes values of `holder`.

    `finish` is given the edited holder and the fields that changed. It reads any plain `Field`
    among `values`, refuses what cannot be, tells what follows, and gives the new state.
    """
    values = [*values]
    declared = [each for each in values if isinstance(each, Editable)]
    fields = (
        each.field(_value(holder, each.path)) if isinstance(each, Editable) else each
        for each in values
    )

    def change(changed: Filled, table: Table) -> S:
        edited = holder
        for each in (each for each in declared if each.name in changed):
            new = each.read(changed, _value(edited, each.path))
            edited = _with_value(edited, each.path, new)
        return finish(edited, changed, table)

    return acts.edit_telling(key, subject, [*filter(None, fields)], change, seen_by, side)


def _value(holder: Any, path: str) -> Any:
    for step in path.split("."):
        holder = holder[int(step)] if step.isdigit() else getattr(holder, step)
    return holder


def _with_value(holder: Any, path: str, value: object) -> Any:
    first, _, rest = path.partition(".")
    new = _with_value(_value(holder, first), rest, value) if rest else value
    if first.isdigit():
        return (*holder[: int(first)], new, *holder[int(first) + 1 :])
    return replace(holder, **{first: new})
