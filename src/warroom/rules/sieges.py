"""What the rule sets with sieges agree on."""

from collections.abc import Callable, Iterator
from typing import Annotated, TypeVar

from pydantic import BeforeValidator, Field

from warroom.engine.acts import Act, concession
from warroom.engine.errors import Problem
from warroom.engine.events import Outcome
from warroom.engine.models import WHOLE, Model, Name
from warroom.engine.scenario import Scenario
from warroom.engine.seats import Side
from warroom.text.parsing import suggest, yes_or_no
from warroom.text.wording import quoted

S = TypeVar("S")

LONGEST_SIEGE = 1000

Day = Annotated[int, Field(ge=1, le=LONGEST_SIEGE), WHOLE]


class Siege(Model):
    garrison: Annotated[Name | None, Field(json_schema_extra={"format": "side"})] = None
    """The side within the walls. Left out, the second."""


def _or_yes_no(siege: object) -> object:
    """`siege: yes` is a siege with all its defaults, and `siege: no` is none."""
    if isinstance(siege, str | bool):
        return {} if yes_or_no(siege) else None
    return siege


OR_YES_NO = BeforeValidator(_or_yes_no)


def garrison(scenario: Scenario, siege: Siege | None) -> Side:
    """The side that is named holds the walls, or else the second."""
    return 0 if siege and scenario.side_called(siege.garrison) == 0 else 1


def unknown_garrison(scenario: Scenario, siege: Siege | None) -> Iterator[Problem]:
    named = siege.garrison if siege else None
    if named and scenario.side_called(named) is None:
        message = f"{quoted(named)} is not a side. {suggest(named, scenario.side_names)}"
        yield Problem(message, ("siege", "garrison"))


def give_up(
    side: Side, name: str, inside: Side, end: Callable[[Outcome], S | Outcome] = lambda end: end
) -> Act[S]:
    """While nobody is fighting, the garrison may surrender and the besieger march away."""
    if side == inside:
        return concession(side, f"Surrender {name}", surrender=True, end=end)
    return concession(side, f"Withdraw {name}, raising the siege", end=end)
