"""The sound part of a faulty draft, so that one slip does not blank every cost and counter."""

import re
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass

from msgspec.structs import replace

from warroom.engine.errors import BadInput, Path, Problem
from warroom.engine.picture import Picture
from warroom.engine.scenario import Scenario
from warroom.engine.seats import SIDES
from warroom.files.armies import unplaced
from warroom.play.registry import read_scenario
from warroom.web.editor.drafts import Draft, value_at

ATTEMPTS = 4
"""Faults come to light in layers: a unit's own, then its side's, then the scenario's."""


@dataclass(frozen=True)
class PartialScenario:
    scenario: Scenario
    places: Sequence[Sequence[int]] = ()
    """For each side, where its units stand in the draft's list; empty if nothing was left out."""
    borrowed: int | None = None
    """A side that has no units yet, and was lent the other's to make a battle of it."""

    def shown(self, picture: Picture) -> Picture:
        if self.borrowed is None:
            return picture
        counters = (each for each in picture.counters if each.side != self.borrowed)
        return replace(picture, counters=tuple(counters))


def without_faults(draft: Draft, problems: Sequence[Problem]) -> PartialScenario | None:
    """Leaves out the units and the keys that are at fault, until what remains is a scenario."""
    draft = deepcopy(draft)
    sides = draft.get("sides")
    if not isinstance(sides, list) or len(sides) != 2 or not all(map(_has_list_of_units, sides)):
        return None
    places = [[*range(len(side.get("units", ())))] for side in sides]
    borrowed = None
    for _ in range(ATTEMPTS):
        before = deepcopy(draft)
        _leave_out(draft, problems, places)
        for empty in [at for at in SIDES if not places[at] and places[1 - at]]:
            borrowed, places[empty] = empty, [*places[1 - empty]]
            _lend_units(draft, empty)
        if draft == before:
            break
        try:
            return PartialScenario(read_scenario(draft), places, borrowed)
        except BadInput as error:
            problems = error.problems
    return None


def hidden_problems(draft: Draft, problems: Sequence[Problem]) -> list[Problem]:
    """The faults of one army that go untold only because the other has no units yet."""
    for empty in SIDES:
        ours = ("sides", 1 - empty, "units")
        lacking = [each.path for each in problems] == [("sides", empty, "units")]
        if lacking and value_at(draft, ours) and not value_at(draft, problems[0].path):
            lent = deepcopy(draft)
            _lend_units(lent, empty)
            try:
                read_scenario(lent)
            except BadInput as error:
                return [each for each in error.problems if each.path[:3] == ours]
    return []


def _lend_units(draft: Draft, side: int) -> None:
    army = unplaced(draft["rules"], draft["sides"][1 - side])
    draft["sides"][side]["units"] = army["units"]


def _has_list_of_units(side: object) -> bool:
    return isinstance(side, dict) and isinstance(side.get("units", []), list)


def _leave_out(draft: Draft, problems: Sequence[Problem], places: list[list[int]]) -> None:
    units = set()
    for problem in problems:
        match problem.path:
            case ("sides", int(side), "units", int(unit), *_):
                units.add((side, unit))
            case ("sides", int(side), "units"):
                _remove_limits(draft, side, problem)
            case ("events" | "house_rules" as key, *_):
                draft.pop(key, None)
            case ("sides",):
                pass
            case ("sides", int(side), "name"):
                draft["sides"][side]["name"] = f"Side {side + 1}"
            case path:
                _drop_nearest_key(draft, path)
    for side, unit in sorted(units, reverse=True):
        if unit < len(places[side]):
            del draft["sides"][side]["units"][unit], places[side][unit]


def _remove_limits(draft: Draft, side: int, problem: Problem) -> None:
    """Removes the limit, such as a points total, that a side's problem names in backticks."""
    for key in re.findall(r"`(\w+)`", problem.message):
        for holder in (draft, draft["sides"][side]):
            if isinstance(holder.get(key), int | str):
                del holder[key]


def _drop_nearest_key(draft: Draft, path: Path) -> None:
    """Removes the nearest key that holds the path, but never a whole side."""
    kept = 2 if path[:1] == ("sides",) else 0
    for depth in reversed(range(kept, len(path))):
        parent = value_at(draft, path[:depth])
        if isinstance(parent, dict) and path[depth] in parent:
            del parent[path[depth]]
            return
