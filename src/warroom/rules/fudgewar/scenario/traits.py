"""FudgeWar's ladder, which runs one rung below Fudge's."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import BeforeValidator, PlainSerializer, WithJsonSchema

from warroom.engine import ladder

ABYSMAL = -4
LEVELS: Mapping[str, int] = {"Abysmal": ABYSMAL, **ladder.LEVELS}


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
