"""A house rule as people state it, under any rule set."""

import re
from collections.abc import Iterator
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, ConfigDict, Field

from warroom.engine.errors import Problem
from warroom.engine.models import WHOLE, Model, Name, Names, one_or_more
from warroom.text.parsing import decimal_number, percentage, plain

MOST_RULES = 200
MOST_WORDS = 20
LARGEST_AMOUNT = 1000
LARGEST_FACTOR = 10


def _factor(typed: object) -> float:
    """Reads 2, "1.5", "x2", "half" or "150%"."""
    if not isinstance(typed, str):
        return decimal_number(typed)
    if typed.rstrip().endswith("%"):
        return percentage(typed) / 100
    words = {"half": 0.5, "1/2": 0.5, "\N{VULGAR FRACTION ONE HALF}": 0.5, "double": 2.0}
    bare = re.sub("(?i)^[x*\N{MULTIPLICATION SIGN}]|[x\N{MULTIPLICATION SIGN}]$", "", typed.strip())
    return words.get(plain(typed)) or decimal_number(bare)


Amount = Annotated[int, Field(ge=-LARGEST_AMOUNT, le=LARGEST_AMOUNT), WHOLE]
Factor = Annotated[float, Field(ge=0, le=LARGEST_FACTOR), BeforeValidator(_factor)]
Tags = Annotated[Names, Field(max_length=MOST_WORDS)]


class HouseRule(Model):
    """A named line in a sum. A name alone stands for the shipped set of that name."""

    model_config = ConfigDict(serialize_by_alias=True)

    name: Name
    """What the log and the rules aid call it."""
    whom: Tags = Field(default=(), alias="for", title="For")
    """Sides, units, stock types or tags, of which any will do. Left out, everyone."""
    when: Tags = ()
    """Situations, all of which must hold. "not" before one turns it round."""
    add: Annotated[dict[Name, Amount], Field(max_length=MOST_WORDS)] = Field(default_factory=dict)
    """What it adds to each value."""
    multiply: Annotated[dict[Name, Factor], Field(max_length=MOST_WORDS)] = Field(
        default_factory=dict
    )
    """What it multiplies each value by, once everything has been added."""
    source: Name | None = Field(default=None, json_schema_extra={"hidden": True})
    """The shipped set or the file that it came from."""

    @classmethod
    def expand(cls, data: object) -> object:
        return {"name": data} if isinstance(data, str) else data

    def problems(self) -> Iterator[Problem]:
        if (self.whom or self.when) and self.names_a_set:
            yield Problem("This rule changes nothing. Give it `add` or `multiply`.")

    @property
    def names_a_set(self) -> bool:
        return not (self.add or self.multiply)


def _as_list(typed: object) -> object:
    return [typed] if isinstance(typed, dict) else one_or_more(typed)


StatedRules = Annotated[
    tuple[HouseRule, ...], Field(max_length=MOST_RULES), BeforeValidator(_as_list)
]


class HouseTerm(NamedTuple):
    """A house rule's term in a sum. Its type tells it from the book's own terms."""

    rule: str
    amount: int
