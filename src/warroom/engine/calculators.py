"""A calculation that is not a battle, such as a march. It gets a command and a page by its name."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from msgspec import Struct

from warroom.engine.models import Model
from warroom.engine.picture import Sheet

M = TypeVar("M", bound=Model)


class Reckoning(Struct, frozen=True):
    summary: str
    figures: dict[str, int | float]
    """The top-level keys of its JSON."""
    table: Sheet


@dataclass(frozen=True)
class Calculator(Generic[M]):
    title: str
    help: str
    model: type[M]
    reckon: Callable[[M], Reckoning]
    example: str
    """A commented input file, in YAML."""
