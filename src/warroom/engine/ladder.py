"""Fudge's ladder of levels, and its dice."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from pydantic import BeforeValidator, PlainSerializer, WithJsonSchema

from warroom.engine.dice import conversion, dice
from warroom.engine.forms import Option, Pick
from warroom.text.parsing import look_up, tidy, whole_number
from warroom.text.wording import quoted, signed

TERRIBLE, POOR, MEDIOCRE, FAIR, GOOD, GREAT, SUPERB, LEGENDARY = range(-3, 5)

NAMES = ("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb", "Legendary")
LEVELS: Mapping[str, int] = {name: level for level, name in enumerate(NAMES, TERRIBLE)}
FARTHEST = 30
"""No level or modifier is taken that lies further than this from Fair."""

FOUR_DF = replace(
    dice("4dF"),
    stand_ins={
        "3d6": conversion((4, 5, 7, 9, 11, 13, 15, 16, 18), first=-4, lowest=3),
        "d100": conversion((1, 6, 18, 38, 62, 82, 94, 99, 100), first=-4, lowest=1),
    },
)


def level_name(level: int, levels: Mapping[str, int] = LEVELS) -> str:
    """Results run past both ends of the ladder: "Legendary +2", "Terrible -1"."""
    name, rung = min(levels.items(), key=lambda each: abs(each[1] - level))
    return name if rung == level else f"{name} {signed(level - rung)}"


def read_level(typed: object, levels: Mapping[str, int] = LEVELS) -> int:
    """Reads "good", "+1" or "Legendary +2"."""
    worded = re.fullmatch(r"([^\d+-]+?) ?(?:([+-] ?\d+)|\(([+-]?\d+)\))?", tidy(str(typed)))
    if isinstance(typed, str) and worded:
        level = look_up(worded[1], levels, "a level") + whole_number(worded[2] or 0)
        if worded[3] and whole_number(worded[3]) != level:
            raise ValueError(f"{worded[1]} is {signed(level)}, not {worded[3]}. Keep one of them.")
    else:
        try:
            level = whole_number(typed)
        except ValueError:
            level = look_up(typed, levels, "a level")
    if abs(level) > FARTHEST:
        raise ValueError(f"{quoted(typed)} is too far off the ladder. The limit is {FARTHEST}.")
    return level


def read_trait(typed: object, levels: Mapping[str, int] = LEVELS) -> int:
    """A level that is on the ladder itself."""
    if (level := read_level(typed, levels)) not in levels.values():
        lowest, *_, highest = levels
        raise ValueError(f"{quoted(typed)} is off the ladder. Use {lowest} to {highest}.")
    return level


_WORDED = PlainSerializer(lambda level: level_name(level), when_used="json")
Trait = Annotated[
    int, BeforeValidator(read_trait), _WORDED, WithJsonSchema({"type": "string", "enum": [*NAMES]})
]
Level = Annotated[
    int,
    BeforeValidator(read_level),
    _WORDED,
    WithJsonSchema({"type": "string", "examples": [*NAMES]}),
]


def pick_level(name: str, label: str, now: int | None, *others: Option) -> Pick:
    """A field that offers the ladder and, should it lie beyond, the present level."""
    levels = sorted({*LEVELS.values(), FAIR if now is None else now}, reverse=True)
    rungs = (Option(level_name(level), level_name(level)) for level in levels)
    return Pick(name, label, (*rungs, *others), others[0].value if now is None else level_name(now))
