"""FudgeWar's ladder, which runs one rung below Fudge's, and rolls against it."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import BeforeValidator, PlainSerializer, WithJsonSchema

from warroom.engine.forms import Pick, options
from warroom.rules import ladder
from warroom.text.wording import signed

ABYSMAL = -4
LEVELS: Mapping[str, int] = {"Abysmal": ABYSMAL, **ladder.LEVELS}

Terms = tuple[tuple[str, int], ...]
"""What is added to a roll, each number with its reason."""


def named(level: int) -> str:
    return ladder.level_name(level, LEVELS)


def _read(typed: object) -> int:
    return ladder.read_trait(typed, LEVELS)


Trait = Annotated[
    int,
    BeforeValidator(_read),
    PlainSerializer(named, when_used="json"),
    WithJsonSchema({"type": "string", "enum": [*LEVELS]}),
]


def pick_trait(name: str, label: str, now: int) -> Pick:
    return Pick(name, label, options(reversed([*LEVELS])), named(now))


def total(terms: Terms) -> int:
    return sum([levels for _, levels in terms])


def summed(terms: Terms, roll: int | None = None) -> str:
    """Reads like "Offense +1, injuries -1, dice +2 = +2"."""
    shown = [terms[0], *(term for term in terms[1:] if term[1])]
    if roll is not None:
        shown.append(("dice", roll))
    parts = ", ".join(f"{reason} {signed(levels)}" for reason, levels in shown)
    return f"{parts} = {signed(total(terms) + (roll or 0))}" if len(shown) > 1 else parts
