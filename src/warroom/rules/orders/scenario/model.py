"""What a scenario may say."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from pydantic import Field

from warroom.armies.battles import FieldedScenario
from warroom.armies.characters.model import Character, placed, sheet_problems
from warroom.engine import scenario
from warroom.engine.errors import Path, Problem
from warroom.engine.house_rules.declaration import Condition
from warroom.engine.house_rules.model import HouseRule
from warroom.engine.models import WHOLE, Model, Name
from warroom.engine.plans.stated import no_places, plan_problems
from warroom.ground.measured.lengths import Measure, Place
from warroom.mechanics.names import distinct_names
from warroom.rules.orders.scenario.house_rules import DECLARED
from warroom.rules.orders.scenario.options import Options
from warroom.rules.orders.scenario.terrain import Kind, Map
from warroom.rules.orders.scenario.units import Army, Unit

STAND_SIZES = (100, 3000)


class Objective(Model):
    name: Name = "Objective"
    """Its label on the map."""
    at: Place | None = None
    """Its place; needed when there is a table."""
    points: Annotated[int, Field(ge=1, le=100_000), WHOLE] = 100
    """What it is worth to the side that holds it at the end."""


class Scenario(FieldedScenario):
    declared = DECLARED

    options: Options = Field(default_factory=Options)
    """The numbers of the rules."""
    table: Map | None = None
    """The table and its terrain. Leave it out to play beside real miniatures."""
    objectives: Annotated[tuple[Objective, ...], Field(max_length=12)] = ()
    """Places that are worth points at the end."""
    sides: tuple[Army, ...]
    """The two armies."""

    @property
    def measure(self) -> Measure:
        return self.table.measure if self.table else self.options.measure

    def problems(self) -> Sequence[Problem]:
        units = sum(len(side.units) for side in self.sides)
        if too_many := [*scenario.too_many_units(units)]:
            return too_many
        sheets = sheet_problems(self.stated_characters())
        return [*self._stand_sizes(), *self._places(), *self._plans(), *sheets]

    def unit_words(self) -> Iterable[Sequence[str | None]]:
        for army in self.sides:
            names = distinct_names([unit.title for unit in army.units])
            for unit, name in zip(army.units, names, strict=True):
                yield army.name, name, unit.title, *unit.words(self.measure)

    def why_idle(self, rule: HouseRule, needed: Sequence[Condition]) -> Iterator[str]:
        names = {each.situation.name for each in needed}
        if (
            self.table
            and names & {"higher", "lower"}
            and not any(p.level for p in self.table.terrain)
        ):
            yield "the table has no high ground."
        defences = names & {"behind defences", "against defences"}
        if self.table and defences and not any(piece.strength for piece in self.table.terrain):
            yield "no terrain on the table has a `defence`."
        stats = (unit.stats(self.measure) for army in self.sides for unit in army.units)
        shoots = "shooting" in names or {*rule.add, *rule.multiply} == {"range"}
        if shoots and not any(each.range for each in stats):
            yield "no unit can shoot."
        last = self.options.turns
        if any(e.situation.name == "from turn <number>" and int(e.word) > last for e in needed):
            yield f"the battle ends with turn {last}."

    def vocabulary(self) -> dict[str, Sequence[str]]:
        """Without a map, the players may have any terrain."""
        kinds = [piece.kind for piece in self.table.terrain] if self.table else [*Kind]
        return super().vocabulary() | {"terrain": [*map(str, dict.fromkeys(kinds))]}

    def stated_characters(self) -> Iterator[tuple[Path, Character]]:
        """The player characters."""
        for side, army in enumerate(self.sides):
            for index, each in enumerate(army.characters):
                if sheet := each.sheet:
                    yield ("sides", side, "characters", index), sheet
            for index, unit in enumerate(army.units):
                yield from placed(unit.characters, "sides", side, "units", index)

    def _stand_sizes(self) -> Iterator[Problem]:
        measure, (least, most) = self.measure, STAND_SIZES
        sized: list[tuple[Path, Options | Unit]] = [(("options",), self.options)]
        for side, army in enumerate(self.sides):
            sized += [(("sides", side, "units", n), unit) for n, unit in enumerate(army.units)]
        for path, each in sized:
            for key, size in (("stand_width", each.stand_width), ("stand_depth", each.stand_depth)):
                if size and not least <= measure.length(size) <= most:
                    limits = f"A stand measures from {least // 10}mm to {most // 10}mm."
                    yield Problem(f"{limits} Write the unit too, as 40mm.", (*path, key))

    def _plans(self) -> Iterator[Problem]:
        def unfit(place: str) -> str:
            if (table := self.table) is None:
                return no_places(place)
            table.measure.layout.point(place)
            return "".join(each.message for each in table.off_table(place, ()))

        units = [distinct_names([unit.title for unit in army.units]) for army in self.sides]
        yield from plan_problems(self.sides, units, [o.name for o in self.objectives], unfit)

    def _places(self) -> Iterator[Problem]:
        if self.table is None:
            return
        for index, objective in enumerate(self.objectives):
            if objective.at:
                yield from self.table.off_table(objective.at, ("objectives", index, "at"))
            else:
                message = "An objective on a table needs a place. Add `at`, such as 36,24."
                yield Problem(message, ("objectives", index))
        for side, army in enumerate(self.sides):
            for index, each in enumerate(army.characters):
                if each.at:
                    path = ("sides", side, "characters", index, "at")
                    yield from self.table.off_table(each.at, path)
