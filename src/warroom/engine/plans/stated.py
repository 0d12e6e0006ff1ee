"""A plan or a temper as a scenario, the GM or a player states it."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Annotated

from pydantic import BeforeValidator, Field

from warroom.engine.errors import Path, Problem
from warroom.engine.models import UNITS_LIMIT, Model, Name, Names
from warroom.engine.plans import groups
from warroom.engine.plans.model import Cue, Posture, Temper
from warroom.engine.plans.portfolio import Scheme
from warroom.engine.scenario import NamedSide, repeated_names
from warroom.text.parsing import plain, suggest, tidy
from warroom.text.wording import listed, quoted

GROUPS_LIMIT = 12

_OTHER_NAMES = {"center": "centre", "left_wing": "left", "right_wing": "right"}


def _until(typed: object) -> str:
    text = tidy(str(typed)).casefold()
    if turn := re.fullmatch(r"(?:turn ?)?([1-9]\d{0,3})", text, re.ASCII):
        return f"turn {turn[1]}"
    if text in [*Cue]:
        return text
    raise ValueError(f"{quoted(typed)} is nothing to wait for. Use contact, losses or turn 4.")


class StatedGroup(Model):
    name: Name
    """centre, left, right, shooters or reserve; or any name, with `units`."""
    posture: Posture
    """What it does."""
    units: Annotated[Names, Field(max_length=UNITS_LIMIT)] = ()
    """Its units by name. Left out, those that usually make up the group of this name."""
    at: Name | None = None
    """An objective's name or a place: what to hold, take or make for."""
    until: Annotated[str, BeforeValidator(_until)] | None = None
    """When it gives up its posture and attacks: contact, losses, or a turn such as turn 4."""

    @property
    def usual_name(self) -> str:
        return _OTHER_NAMES.get(plain(self.name), plain(self.name))

    @property
    def cue(self) -> Cue | None:
        return Cue(self.until) if self.until and self.until in [*Cue] else None

    @property
    def by_turn(self) -> int:
        return int(self.until.split()[1]) if self.until and not self.cue else 0

    def problems(self) -> Iterator[Problem]:
        if not self.units and self.usual_name not in groups.NAMES:
            hint = suggest(self.name, groups.NAMES)
            message = f"{quoted(self.name)} is not one of the usual groups. {hint}"
            yield Problem(f"{message} A group of your own needs `units`.", ("name",))


class StatedPlan(Model):
    scheme: Scheme | None = None
    """The whole army's plan. Left out, a sensible one."""
    groups: Annotated[tuple[StatedGroup, ...], Field(max_length=GROUPS_LIMIT)] = ()
    """Groups that have postures of their own."""

    @classmethod
    def expand(cls, data: object) -> object:
        """It may be a scheme's name, a list of groups, or each group's name with its posture."""
        if isinstance(data, str):
            return {"scheme": data}
        if isinstance(data, list | tuple):
            return {"groups": data}
        if not isinstance(data, Mapping) or "groups" in map(plain, data):
            return data
        named = [
            {"name": key, **(each if isinstance(each, Mapping) else {"posture": each})}
            for key, each in data.items()
            if plain(key) != "scheme"
        ]
        return {key: each for key, each in data.items() if plain(key) == "scheme"} | {
            "groups": named
        }

    def problems(self) -> Iterator[Problem]:
        yield from repeated_names((each.usual_name for each in self.groups), ("groups",))
        first: dict[str, StatedGroup] = {}
        for index, group in enumerate(self.groups):
            for unit in group.units:
                if (other := first.setdefault(plain(unit), group)) is not group:
                    message = f"{quoted(unit)} is in {quoted(other.name)} too. Keep it in one."
                    yield Problem(message, ("groups", index, "units"))

    def without(self, units: Collection[str]) -> "StatedPlan":
        """A group that names no other unit goes too."""
        gone, kept = {*map(plain, units)}, []
        for group in self.groups:
            left = tuple(each for each in group.units if plain(each) not in gone)
            if left or not group.units:
                kept.append(group.model_copy(update={"units": left}))
        return self.model_copy(update={"groups": tuple(kept)})

    def faults(
        self, units: Collection[str], objectives: Collection[str], unfit: Callable[[str], str]
    ) -> Iterator[Problem]:
        """What it names that is not there. `unfit` is as for `plan_problems`."""
        known, places = {*map(plain, units)}, {*map(plain, objectives)}
        for index, group in enumerate(self.groups):
            for unit in (each for each in group.units if plain(each) not in known):
                message = f"{quoted(unit)} is not a unit of this side. {suggest(unit, units)}"
                yield Problem(message, ("groups", index, "units"))
            if group.at and plain(group.at) not in places:
                try:
                    fault = unfit(group.at)
                except ValueError as error:
                    named = listed(map(quoted, dict.fromkeys(objectives)), "or")
                    fault = f"{error} Or name an objective: {named}." if named else str(error)
                if fault:
                    yield Problem(fault, ("groups", index, "at"))


class CommandedSide(NamedSide):
    """A side in a game with a map."""

    plan: StatedPlan | None = None
    """What a bot does with this side. The enemy is not told."""
    temper: Temper | None = None
    """The kind of plan that a bot prefers for this side. The enemy is not told."""


def no_places(place: str) -> str:
    """As `unfit`, for a battle without a map."""
    raise ValueError(f"Without a map, {quoted(place)} cannot be found. Leave `at` out.")


def plan_problems(
    sides: Sequence[CommandedSide],
    units: Sequence[Collection[str]],
    objectives: Collection[str],
    unfit: Callable[[str], str],
) -> Iterator[Problem]:
    """For a scenario's `problems`, given the names of each side's units and of the objectives.

    `unfit` says why a typed place will not do, is empty if it will, and may raise `ValueError`.
    """
    for index, side in enumerate(sides):
        within: Path = ("sides", index, "plan")
        for problem in side.plan.faults(units[index], objectives, unfit) if side.plan else ():
            yield Problem(problem.message, (*within, *problem.path))
