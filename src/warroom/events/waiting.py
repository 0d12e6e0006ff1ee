"""Takes the units that arrive by an event out of a scenario, so that the rules never meet them.

No id, name or place in the line can then give a secret arrival away.
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from warroom.engine.errors import BadInput, Problem
from warroom.engine.house_rules.checking import within
from warroom.engine.plans.stated import CommandedSide
from warroom.engine.seats import Side
from warroom.events.model import ScenarioWithEvents, StatedEvent
from warroom.events.names import Directory
from warroom.text.wording import quoted

C = TypeVar("C", bound=ScenarioWithEvents)


class Waiting(NamedTuple):
    """An entry of a side's list."""

    side: Side
    place: int
    names: tuple[str, ...]
    entry: Any


def regiments_by_piece(scenario: object, side: Side) -> Mapping[str, str]:
    """In a battle of armies, the name of the regiment that each unit is a part of."""
    if (fielding := getattr(scenario, "fielding", None)) is None:
        return {}
    names = {each.id: each.name for each in fielding.sides[side].army.regiments}
    return {e.name: names[e.regiment] for e in fielding.sides[side].pieces if e.regiment in names}


def listed_units(scenario: ScenarioWithEvents) -> Iterator[Waiting]:
    for side, stated in enumerate(scenario.sides):
        regiments = regiments_by_piece(scenario, side)
        for place, entry in enumerate(getattr(stated, scenario.troops_under[1])):
            if title := getattr(entry, "title", entry.name):
                names = dict.fromkeys((title, regiments.get(title, title)))
                yield Waiting(side, place, (*names,), entry)


def arrivals(
    events: Sequence[StatedEvent], sides: Sequence[str], units: Iterator[Waiting], what: str
) -> list[list[Waiting]]:
    """What each event brings. Raises `BadInput` for a name that is unknown or arrives twice."""
    directory = Directory[Waiting](sides)
    for each in units:
        directory.add(each.names, each.side, each)
    brought: list[list[Waiting]] = [[] for _ in events]
    bringers: dict[tuple[Side, int], str] = {}
    problems = []
    for index, event in enumerate(events):
        for at, name in enumerate(event.arrive):
            try:
                found = directory.find(name, what)
                if earlier := bringers.get(found[0][:2]):
                    fault = f"{quoted(name)} arrives by {quoted(earlier)} already."
                    raise ValueError(f"{fault} Keep one.")
            except ValueError as error:
                problems.append(Problem(str(error), ("events", index, "arrive", at)))
            else:
                bringers |= {each[:2]: event.name for each in found}
                brought[index] += found
    if problems:
        raise BadInput(problems)
    return brought


def at_the_start(scenario: C) -> tuple[C, list[list[Waiting]]]:
    """The scenario without its events or what they bring, and what each of them brings."""
    sides_key, units_key = scenario.troops_under
    what = f"one of the {units_key} that are listed"
    brought = arrivals(scenario.events, scenario.side_names, listed_units(scenario), what)
    late = {each[:2] for waiting in brought for each in waiting}
    sides, problems = [], []
    absent = [_absent(scenario, side, late) for side in range(len(scenario.sides))]
    for side, stated in enumerate(scenario.sides):
        units = getattr(stated, units_key)
        present = tuple(each for place, each in enumerate(units) if (side, place) not in late)
        if units and not present and units_key == "units":
            message = f"Every unit of {stated.name} arrives later. Let one start the battle."
            problems.append(Problem(message, ("events",)))
        changes: dict[str, object] = {units_key: present}
        if isinstance(stated, CommandedSide) and stated.plan:
            changes["plan"] = stated.plan.without(absent[side])
        sides.append(stated.model_copy(update=changes))
    opening = scenario.model_copy(update={sides_key: tuple(sides), "events": ()})
    if late and not problems:
        faults = [f for at, e in enumerate(sides) for f in within((sides_key, at), e.problems())]
        names = [name for each in absent for name in each]
        problems = [_explained(e, names, units_key) for e in faults or opening.problems()]
    if problems:
        raise BadInput(problems)
    return opening, brought


def _absent(scenario: ScenarioWithEvents, side: Side, late: Container[object]) -> list[str]:
    """The names that no unit of a side has at the start."""
    own = [each for each in listed_units(scenario) if each.side == side]
    present = {name for each in own if each[:2] not in late for name in each.names}
    return [name for each in own for name in each.names if name not in present]


def _explained(fault: Problem, absent: Sequence[str], units_key: str) -> Problem:
    """The scenario is sound as it is stated, so a name that is now unknown is an arrival's."""
    for name in map(quoted, absent):
        if fault.message.casefold().startswith(name.casefold()):
            hint = "Name one that is there from the start, or leave this out."
            return Problem(f"{name} arrives later, by an event. {hint}", fault.path)
    return Problem(f"Without the {units_key} that arrive later: {fault.message}", ("events",))
