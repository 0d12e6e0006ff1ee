"""A scenario whose sides are armies, and what an ordinary scenario remembers of being one."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from warroom.armies.fields import BattleField
from warroom.armies.house_rules import words_of
from warroom.armies.model import Army, Kind, WithOwnKeys
from warroom.engine.errors import Problem
from warroom.engine.house_rules.model import StatedRules
from warroom.engine.models import TROOPS_LIMIT, WHOLE, Model, Name, Note, YesNo
from warroom.engine.plans.stated import CommandedSide
from warroom.engine.seats import Side
from warroom.events.model import ScenarioWithEvents
from warroom.text.parsing import decimal_number, suggest
from warroom.text.wording import quoted

Scale = Annotated[int, Field(ge=1, le=TROOPS_LIMIT), WHOLE]


class ArmySide(CommandedSide):
    """Its plan and temper count under the rules that have a map."""

    army: Army


class ArmyBattle(WithOwnKeys, ScenarioWithEvents):
    """`rules` is the rule set that fights it unless another is chosen."""

    declared = None

    field: BattleField = Field(default_factory=BattleField)
    scale: Scale | None = None
    """Soldiers to a fighter, stand, figure or point. Left out, the least that fits an evening."""
    sides: tuple[ArmySide, ...]

    def problems(self) -> Iterator[Problem]:
        if (name := self.field.held_by) and self.holder is None:
            message = f"{quoted(name)} is not a side. {suggest(name, self.side_names)}"
            yield Problem(message, ("field", "held_by"))

    def unit_words(self) -> list[Sequence[str]]:
        """Every kind may be named, though neither army has it."""
        own = [(side.name, *words_of(each)) for side in self.sides for each in side.army.regiments]
        return [*own, [each.value for each in Kind]]

    @property
    def holder(self) -> Side | None:
        return self.side_called(self.field.held_by)

    @property
    def armies(self) -> tuple[Army, Army]:
        return self.sides[0].army, self.sides[1].army


class Piece(Model):
    """One of a rule set's own units, as a part of a regiment."""

    name: Name
    """The unit's, as the rule set's `muster` gives it."""
    regiment: Name
    """Its id."""
    people: Annotated[float, Field(gt=0, le=TROOPS_LIMIT), BeforeValidator(decimal_number)]
    size: Annotated[float, Field(gt=0, le=1e15), BeforeValidator(decimal_number)]
    """What those people came to in the rule set's own measure: its account's `began`."""


class FieldedSide(Model):
    army: Army
    pieces: tuple[Piece, ...]


class Fielding(Model):
    """The armies that a scenario was made from. It is how losses go back to their regiments."""

    scale: Scale
    scale_stated: YesNo = False
    """Otherwise the rule set chose it."""
    field: BattleField = Field(default_factory=BattleField)
    under: dict[str, dict[str, Any]] = Field(default_factory=dict)
    """The battle's keys for single rule sets."""
    sides: tuple[FieldedSide, FieldedSide]
    notes: tuple[Note, ...] = ()
    """What the rule set could not express."""
    left_out: StatedRules = ()
    """The house rules that only other rule sets can play."""


class FieldedScenario(ScenarioWithEvents):
    """The base of the scenario of a rule set that fields armies."""

    fielding: Fielding | None = Field(default=None, json_schema_extra={"hidden": True})
    """The armies that this scenario was made from. Leave it as it is."""

    @property
    def owns_its_house_rules(self) -> bool:
        return self.fielding is None
