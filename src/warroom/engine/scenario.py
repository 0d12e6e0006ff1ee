"""What every scenario says, whatever its rules."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self

from pydantic import ConfigDict, Field, ModelWrapValidatorHandler, field_validator, model_validator

from warroom.engine.display.backdrops import StatedBackdrop
from warroom.engine.display.liveries import Colour, Emblem, Liveries, liveries_for
from warroom.engine.errors import Path, Problem
from warroom.engine.house_rules import checking, schema
from warroom.engine.house_rules.declaration import UNIT, Condition, Declaration
from warroom.engine.house_rules.model import HouseRule, StatedRules
from warroom.engine.models import PERCENT, UNITS_LIMIT, Model, Name, Note, refuse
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


def _offer_house_rules(whole: dict[str, Any], model: "type[Scenario]") -> None:
    if model.declared:
        whole["properties"]["house_rules"]["items"]["allOf"] = [schema.offered(model.declared)]


class Scenario(Model):
    """A rule set's scenario adds `options`, `sides` and whatever else it needs."""

    model_config = ConfigDict(json_schema_extra=_offer_house_rules)

    rules: Name
    name: Name = "A battle"
    """The battle's title."""
    notes: Note = ""
    """The story so far, for everyone to read."""
    backdrop: StatedBackdrop | None = Field(default=None, exclude=True)
    """A picture under the map."""
    house_rules: StatedRules = ()
    """Rules of your own, shipped sets such as "field rules", or files of them."""

    declared: ClassVar[Declaration | None] = Declaration()
    """What its rule set offers to house rules. None if they are passed on to another scenario."""

    if TYPE_CHECKING:
        sides: Sequence[NamedSide]

    @field_validator("house_rules")
    @classmethod
    def _resolve_house_rules(cls, rules: tuple[HouseRule, ...]) -> tuple[HouseRule, ...]:
        problems = [*checking.repeated(rules)]
        if rules and cls.declared and not cls.declared.values:
            refuse([Problem("These rules take no house rules. Leave them out.")])
        for index, rule in enumerate(rules):
            if cls.declared:
                problems += checking.within((index,), checking.unknown_to(cls.declared, rule))
        if problems:
            refuse(problems)
        return checking.resolved(cls.declared, rules) if cls.declared else rules

    @model_validator(mode="wrap")
    @classmethod
    def _house_rules_name_what_is_here(
        cls, data: object, handler: ModelWrapValidatorHandler[Self]
    ) -> Self:
        """A rule from a set or a file serves many battles, so it may name what this one lacks."""
        scenario = handler(data)
        own = [rule for rule in scenario.house_rules if not rule.source]
        if own and cls.declared and scenario.owns_its_house_rules:
            words, problems = scenario.vocabulary(), []
            for rule in own:
                if unknown := [*checking.unknown_in(words, cls.declared, rule)]:
                    problems += checking.within(checking.place_of(rule, data), unknown)
            if problems:
                refuse(problems)
        return scenario

    @property
    def owns_its_house_rules(self) -> bool:
        """They were written for its own units, and not for armies that it was fielded from."""
        return True

    def why_idle(self, rule: HouseRule, needed: Sequence[Condition]) -> Iterable[str]:
        """Why a rule that needs these situations can never apply here: "the map has no hill."."""
        return ()

    def unit_words(self) -> Iterable[Sequence[str | None]]:
        """For each unit, what a house rule may call it: its side, name, stock type and tags."""
        return [(side.name,) for side in self.sides]

    def vocabulary(self) -> dict[str, Sequence[str]]:
        """What this battle has for each blank. A rule set adds its own, such as "terrain"."""
        words = (word for unit in self.unit_words() for word in unit if word)
        return {UNIT: [*dict.fromkeys(words)]}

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
