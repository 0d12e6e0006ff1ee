"""What every scenario says, whatever its rules."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from warroom.engine.display.backdrops import StatedBackdrop
from warroom.engine.display.liveries import Colour, Emblem, Liveries, liveries_for
from warroom.engine.errors import Path, Problem
from warroom.engine.models import PERCENT, UNITS_LIMIT, Model, Name, Note
from warroom.engine.seats import Side
from warroom.text.parsing import plain
from warroom.text.wording import quoted

CAMPAIGN = "campaign"
"""The key that marks a campaign's file, and what its record has in place of a rule set."""


class NamedSide(Model):
    name: Name
    """What the side is called."""
    value_of_survivors: Annotated[int, Field(ge=0, le=1000), PERCENT] = 0
    """For a searching bot: what keeping the whole army alive is worth, where a victory is 100."""
    colour: Colour | None = None
    """Of its counters and marks. By default a colour in its name, or else red or blue."""
    emblem: Emblem | None = None
    """What its counters and marks bear."""

    @property
    def common_keys(self) -> dict[str, object]:
        """What it says that holds under any rules."""
        keys = {key: getattr(self, key) for key in NamedSide.model_fields}
        return {key: value for key, value in keys.items() if value is not None}


class Scenario(Model):
    """A rule set's scenario adds `options`, `sides` and whatever else it needs."""

    rules: Name
    name: Name = "A battle"
    """The battle's title."""
    notes: Note = ""
    """The story so far, for everyone to read."""
    backdrop: StatedBackdrop | None = Field(default=None, exclude=True)
    """A picture under the map."""

    if TYPE_CHECKING:
        sides: Sequence[NamedSide]

    def _prior_problems(self) -> Iterator[Problem]:
        if len(self.sides) != 2:
            message = f"A battle has two sides, not {len(self.sides)}. Allies share a side."
            yield Problem(message, ("sides",))
        yield from repeated_names((side.name for side in self.sides), ("sides",))
        for key in ("colour", "emblem"):
            stated = [getattr(side, key) for side in self.sides]
            if len(stated) == 2 and stated[0] and stated[0] == stated[1]:
                message = f"Both sides have the {key} {stated[0]}. Choose another for one."
                yield Problem(message, ("sides", 1, key))

    @property
    def played_under(self) -> str:
        return self.rules

    def side_called(self, name: str | None) -> Side | None:
        sides = {plain(each): side for side, each in enumerate(self.side_names)}
        return sides.get(plain(name)) if name else None

    @property
    def side_names(self) -> tuple[str, str]:
        return self.sides[0].name, self.sides[1].name

    @property
    def liveries(self) -> Liveries:
        colours, emblems = [s.colour for s in self.sides], [s.emblem for s in self.sides]
        return liveries_for(self.side_names, colours, emblems)


def too_many_units(units: int) -> Iterator[Problem]:
    if units > UNITS_LIMIT:
        yield Problem(f"The limit is {UNITS_LIMIT:,} units. Merge some.", ("sides",))


def repeated_names(names: Iterable[str], path: Path) -> Iterator[Problem]:
    seen = set()
    for index, name in enumerate(names):
        if plain(name) in seen:
            yield Problem(f"{quoted(name)} is used twice. Rename one.", (*path, index, "name"))
        seen.add(plain(name))
