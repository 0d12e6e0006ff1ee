"""A row's cells as the unit that a scenario would state."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from warroom.engine.errors import BadInput, Problem
from warroom.engine.models import Model, validate
from warroom.files import documents
from warroom.files.rosters import characters
from warroom.files.rosters.columns import Column, columns
from warroom.files.rosters.measures import Remark
from warroom.files.rosters.tables import Cell, tidied
from warroom.text.parsing import whole_number
from warroom.text.wording import quoted

_BLANKS = {"-", "--", "\N{EN DASH}", "\N{EM DASH}", "n/a"}
_YES = "t x \u2713 \u2714 \u2611 \u2705 wahr vrai verdadero vero waar ja oui si sí"
_NO = "f \u2717 \u2718 \u2610 \u274c falsch faux falso onwaar nein nee non"
_ANSWERS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_POINTS = re.compile(r"(?<=\d) ?(pts?|points?)\.?$", re.IGNORECASE)
_GUARDED = re.compile(r"'(?='*[=+@-])")
_ERROR = re.compile(r"#(N/?[ADV]|[¡¿]?[A-ZÜ_]{3,12}(/0)?[!?]|#{2,})|Err:\d{3}")
_BARE_NUMBER = re.compile(r"[+-]?[\d.,]*\d")
_ON_A_GRID = {"move": ("cells", "m"), "weapon.reach": ("cells",)}
"""What these whole numbers are in already. A move in cells is a creature's move in metres."""


@dataclass
class Row:
    number: int
    """From 0."""
    cells: dict[str, Cell]
    """By key."""
    unit: dict[str, Any] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    numbers: dict[str, int] = field(default_factory=dict)
    """The unit's values that are whole numbers."""

    def __str__(self) -> str:
        name = self.cells.get("name", next(iter(self.cells.values())))
        return f"row {self.number + 1} ({quoted(name)})"


def parse_row(
    number: int, cells: dict[str, Cell], model: type[Model], remarks: Mapping[str, Remark]
) -> Row:
    row, known = Row(number, cells), columns(model)
    try:
        for key in sorted(cells, key=lambda key: key.count(".")):  # A group, then its parts.
            outer, _, inner = key.partition(".")
            try:
                value = _value(cells[key], known[key], remarks[key])
                if inner and (group := known[outer].group):
                    whole = group.expand(row.unit.get(outer, {}))
                    value = {**whole, inner: value} if isinstance(whole, Mapping) else whole
                row.unit[outer] = value
            except ValueError as error:
                row.problems.append(Problem(str(error), tuple(key.split("."))))
        validate(model, row.unit)
    except BadInput as error:
        row.problems += error.problems
    for key, value in row.unit.items():
        with suppress(ValueError):
            row.numbers[key] = whole_number(value)
    return row


def is_blank(cell: Cell, key: str) -> bool:
    text = tidied(cell)
    if key == "worth" and text == "0":  # An ordinary soldier, in a column headed Scale.
        return True
    return not text or (key != "name" and text.casefold() in _BLANKS)


def is_error(cell: Cell) -> bool:
    """Whether a cell holds a spreadsheet's error, such as `#REF!`, in any language."""
    return bool(_ERROR.fullmatch(tidied(cell)))


def _value(cell: Cell, column: Column, remark: Remark) -> object:
    """A cell's value. Raises ValueError if the heading's multiplier cannot be applied to it."""
    if column.key == "cost" and isinstance(cell, str):
        cell = _POINTS.sub("", tidied(cell)) or cell
    if column.key != "name":
        cell = _measured(_multiplied(cell, remark), column, remark.measure)
    if not isinstance(cell, str):
        return cell
    text = tidied(cell)
    if bool in column.holds and (answer := text.casefold().rstrip("\ufe0f")) in _ANSWERS:
        return _ANSWERS[answer]
    several = column.holds & {tuple, list, dict}
    if (several or column.group) and text[0] + text[-1] in ("[]", "{}"):
        with suppress(BadInput):
            return documents.parse(text, "").data
    text = text[1:] if _GUARDED.match(text) else text
    if column.key == "characters" and (
        sheets := characters.read_cell(cell[bool(_GUARDED.match(cell)) :])
    ):
        return sheets
    return re.sub(r"[;\n]", ",", text) if several else text


def _multiplied(cell: Cell, remark: Remark) -> Cell:
    text = tidied(cell)
    if remark.factor == 1 or not re.match(r"[+-]?[.,]?\d", text):
        return cell
    if isinstance(cell, str) and re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
        fault = f"{quoted(text)} could be a fraction or thousands."
        raise ValueError(f"{fault} Write the whole numbers out, and drop the multiplier.")
    fraction = re.fullmatch(r"[+-]?\d{0,18}[.,]\d{1,18}", text)
    number = Decimal(text.replace(",", ".") if fraction else whole_number(cell)) * remark.factor
    return int(number) if number == int(number) else float(number)


def _measured(cell: Cell, column: Column, measure: str) -> Cell:
    """The cell with its heading's measure after each bare number, for the rule set to read."""
    text = tidied(cell)
    if not measure or (int in column.holds and measure in _ON_A_GRID.get(column.key, ())):
        return cell
    if column.key == "at":
        return re.sub(r"(?<![\w.])[\d.]+(?=\s*[,;]|\s+\d|$)", rf"\g<0>{measure}", text)
    return f"{text} {measure}" if _BARE_NUMBER.fullmatch(text) else cell
