"""An event as people state it, under any rule set or in a campaign."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field

from warroom.engine.errors import Problem
from warroom.engine.models import UNITS_LIMIT, WHOLE, Model, Name, Names, Note, YesNo
from warroom.engine.scenario import Scenario
from warroom.events import triggers

MOST_EVENTS, LONGEST_MODIFIER, LARGEST_AMOUNT = 200, 200, 1000
DRAW, THE_GM = "draw", "GM"


def _readable(typed: str) -> str:
    triggers.read(typed)
    return typed


Units = Annotated[Names, Field(max_length=UNITS_LIMIT)]
Amount = Annotated[int, Field(ge=-LARGEST_AMOUNT, le=LARGEST_AMOUNT), WHOLE]


class StatedEvent(Model):
    """It fires once, and does all that it states."""

    model_config = ConfigDict(serialize_by_alias=True, title="Event")

    name: Name
    """What the log calls it."""
    when: Annotated[Name, AfterValidator(_readable)]
    """Such as: turn 4, Valmark has lost half, the ford is taken, or Valmark's general falls."""
    say: Note = ""
    """A line for the log."""
    arrive: Units = ()
    """Units, or a campaign's armies, that are not there until then."""
    change_sides: Units = ()
    """Units that go over to the enemy; in a campaign, armies or whole factions."""
    to: Name | None = None
    """In a campaign of more than two factions, the one that they go over to."""
    add: Annotated[dict[Name, Amount], Field(max_length=20)] = Field(default_factory=dict)
    """A modifier: what it adds to each value."""
    whom: Units = Field(default=(), alias="for", title="For")
    """The sides or units that get the modifier. Left out, both sides."""
    lasts: Annotated[int, Field(ge=0, le=LONGEST_MODIFIER), WHOLE] = 0
    """For how many turns or rounds the modifier counts; 0 for the rest of the battle."""
    end: Name | None = None
    """It ends the battle: the side that wins, or "draw"."""
    secret: YesNo = False
    """Until it fires, only the GM knows of it, and a side for which it only brings units."""
    known_to: Annotated[Names, Field(max_length=13)] = ()
    """The sides that know the secret, in place of those. "GM" keeps it from all."""

    def problems(self) -> Iterator[Problem]:
        if not (self.say or self.arrive or self.change_sides or self.add or self.end):
            yield Problem(
                "This event does nothing. Give it `arrive`, `change_sides`, `add`, `end` or `say`."
            )
        if not self.add and (self.whom or self.lasts):
            message = "This belongs to a modifier. Give `add` as well, such as `add: {attack: 1}`."
            yield Problem(message, ("for" if self.whom else "lasts",))
        if self.to and not self.change_sides:
            yield Problem("Nobody changes sides. Give `change_sides`, or remove this.", ("to",))
        if self.known_to and not self.secret:
            message = "Everybody knows of an event that is not secret. Add `secret: yes`."
            yield Problem(message, ("known_to",))
        for name in [name for name, amount in self.add.items() if not amount]:
            yield Problem("Adding 0 changes nothing. Give an amount such as +1.", ("add", name))


def _as_list(typed: object) -> object:
    return [typed] if isinstance(typed, dict) else typed


class ScenarioWithEvents(Scenario):
    """The base of the scenario of a rule set that takes events."""

    events: Annotated[
        tuple[StatedEvent, ...], Field(max_length=MOST_EVENTS), BeforeValidator(_as_list)
    ] = ()
    """Things that happen once: at a time, on losses, when a place is taken or a leader falls."""

    troops_under: ClassVar[tuple[str, str]] = ("sides", "units")
    """The keys that lead to the list of what can arrive."""


def events_of(scenario: Scenario) -> tuple[StatedEvent, ...]:
    return scenario.events if isinstance(scenario, ScenarioWithEvents) else ()
