"""What the rule sets with sieges agree on."""

from collections.abc import Iterator
from typing import TypeVar

from warroom.engine.acts import Act, concession
from warroom.engine.errors import Problem
from warroom.engine.scenario import Scenario
from warroom.engine.seats import Side
from warroom.engine.words import cure, quoted

S = TypeVar("S")

LONGEST_SIEGE = 1000


def garrison(scenario: Scenario, named: str | None) -> Side:
    """The side that is named holds the walls, or else the second."""
    return 0 if scenario.side_called(named) == 0 else 1


def unknown_garrison(scenario: Scenario, named: str | None) -> Iterator[Problem]:
    if named and scenario.side_called(named) is None:
        message = f"{quoted(named)} is not a side. {cure(named, scenario.side_names)}"
        yield Problem(message, ("siege", "garrison"))


def give_up(side: Side, name: str, inside: Side) -> Act[S]:
    """While nobody is fighting, the garrison may surrender and the besieger march away."""
    if side == inside:
        return concession(side, f"Surrender {name}", surrender=True)
    return concession(side, f"Withdraw {name}, raising the siege")
