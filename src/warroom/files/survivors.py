"""What is left of the armies, as a roster, as a side or as the next battle's scenario."""

from collections.abc import Collection
from typing import Any

from msgspec import Struct

from warroom.engine.errors import BadInput, Problem, WarroomError
from warroom.engine.ruleset import Roster
from warroom.engine.scenario import Scenario
from warroom.engine.seats import SIDES, Side
from warroom.files.armies import Stated
from warroom.files.embedded_pictures import with_backdrop
from warroom.play.battle import Battle
from warroom.play.registry import read_scenario
from warroom.text.wording import NAME_LIMIT

_AGAIN = ", the next battle"


class Sequel(Struct, frozen=True):
    scenario: Scenario
    notes: tuple[str, ...]
    """What had to give way for it to be playable."""


def roster(battle: Battle, side: Side) -> Roster:
    """Raises `WarroomError` if nobody is left."""
    if units := _units(battle, side):
        return units
    raise WarroomError(f"Nothing is left of {battle.record.header.sides[side]} to muster.")


def standing_sides(battle: Battle) -> list[Side]:
    return [side for side in SIDES if _units(battle, side)]


def army(battle: Battle, side: Side) -> Stated:
    """The side with its leaders and all else that it had, and its survivors for units."""
    roster(battle, side)  # It refuses an army of which nothing is left.
    stated: Stated = _stated(sequel(battle, [side]).scenario)["sides"][side]
    return stated


def sequel(battle: Battle, worn: Collection[Side] = SIDES) -> Sequel:
    """The same field and options. The `worn` sides bring their survivors; any other is fresh."""
    stated, notes = with_backdrop(_stated(battle.scenario), battle.scenario), []
    stated["name"] = battle.record.header.name.removesuffix(_AGAIN)[: NAME_LIMIT - 20] + _AGAIN
    stated["notes"] = f"After {battle.record.header.name}."
    if outcome := battle.outcome:
        stated["notes"] += f" {outcome.text}"
    state = battle.position().state
    for side in worn:
        given = stated["sides"][side]
        if units := _units(battle, side):
            given |= {"units": units, **battle.rules.aftermath(state, side)}
            stated |= battle.rules.carried_over(state, side)
            stated["sides"][side] = {key: each for key, each in given.items() if each is not None}
        else:
            notes.append(f"Nothing is left of {given['name']}, so a fresh army takes its place.")
    while True:
        try:
            return Sequel(read_scenario(stated), tuple(notes))
        except BadInput as error:
            notes.append(_drop_invalid_key(stated, error))


def _units(battle: Battle, side: Side) -> Roster:
    return battle.rules.survivors(battle.position().state)[side]


def _stated(scenario: Scenario) -> Stated:
    return scenario.model_dump(mode="json", exclude_none=True, exclude_defaults=True)


def _drop_invalid_key(stated: Stated, error: BadInput) -> str:
    """Removes a key that rested on something now lost, such as a leader's place in a dead unit."""
    for problem in error.problems:
        *steps, key = problem.path or ("sides",)
        holder: Any = stated
        try:
            for step in steps:
                holder = holder[step]
        except (LookupError, TypeError):
            continue
        if isinstance(holder, dict) and key in holder and key not in ("sides", "units", "name"):
            del holder[key]
            reason = problem.message.partition(". ")[0].rstrip(".")
            return str(Problem(f"left out. {reason}.", problem.path))
    advice = (
        "The survivors cannot fight on this field. Write them as a roster, for another scenario."
    )
    raise BadInput([*error.problems, Problem(advice)])
