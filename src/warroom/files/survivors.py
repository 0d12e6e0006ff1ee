"""What is left of the armies: as regiments for any rule set, or as one rule set's own units."""

from collections.abc import Collection, Iterable
from typing import Generic, TypeVar

from msgspec import Struct

from warroom.armies import house_rules
from warroom.armies.accounts import fielding_of
from warroom.armies.battles import ArmyBattle
from warroom.armies.characters.next_battle import with_sheets
from warroom.armies.fielding import armies_of
from warroom.armies.model import Army
from warroom.armies.survivors import survivors
from warroom.engine.errors import BadInput, Problem, WarroomError
from warroom.engine.house_rules.model import HouseRule
from warroom.engine.models import validate
from warroom.engine.ruleset import Roster
from warroom.engine.scenario import Scenario
from warroom.engine.seats import SIDES, Side
from warroom.events.model import events_of
from warroom.files import fates
from warroom.files.armies import Stated
from warroom.files.embedded_pictures import with_backdrop
from warroom.files.scenarios import without_defaults
from warroom.play.battle import Battle
from warroom.play.position import Position
from warroom.play.registry import declared_by, field_armies, read_scenario, rule_set_id, rules_for
from warroom.text.wording import NAME_LIMIT

_AGAIN = ", the next battle"


S = TypeVar("S", bound=Scenario)


class Sequel(Struct, Generic[S], frozen=True):
    scenario: S
    notes: tuple[str, ...]
    """What was guessed, who is gone, and any army that is fresh."""


def roster(battle: Battle, side: Side) -> Roster:
    """Raises `WarroomError` if nobody is left."""
    if units := _units(battle, side):
        position = battle.position()
        own = battle.rules.aftermath(position.state, side)
        # A side that is stated without units has the same characters as its one unit.
        apart = own.get("characters") if own.get("units", units) else None
        left = with_sheets(
            battle.rules, position.scene, side, {"characters": apart, "units": units}
        )
        return list(left["units"])
    raise WarroomError(f"Nothing is left of {battle.record.header.sides[side]} to muster.")


def standing_sides(battle: Battle) -> list[Side]:
    if armies := fates.in_people(battle.position()):
        return [side for side in SIDES if (own := armies[side].account) and own.survivors]
    return [side for side in SIDES if _units(battle, side)]


def army(battle: Battle, side: Side) -> Stated:
    """The side with its leaders and all else that it had, and its survivors for units."""
    roster(battle, side)  # It refuses an army of which nothing is left.
    stated: Stated = without_defaults(_with_own_units(battle, [side]).scenario)["sides"][side]
    return stated


def regiments(battle: Battle, side: Side) -> tuple[Army, tuple[str, ...]]:
    """A side's survivors as an army, with notes on it. Raises `BadInput` if nobody is left."""
    return _regiments(battle.position(), side)


def _regiments(position: Position, side: Side) -> tuple[Army, tuple[str, ...]]:
    name = position.rules.scenario.side_names[side]
    left, notes = survivors(position.rules, position.state, position.outcome, side, position.party)
    if left is None:
        raise BadInput(
            [Problem(f"Nothing is left of {name}. Take the other side's survivors alone.")]
        )
    return left, tuple(f"{name}: {note}" for note in notes)


def as_armies(scenario: Scenario) -> Sequel[ArmyBattle]:
    """Any scenario as an `ArmyBattle`. One of a rule set's own units has its armies guessed."""
    if stated := armies_of(scenario):
        return Sequel(stated, ())
    rules = rules_for(scenario)
    (first, ours), (second, theirs) = (_regiments(Position(rules, rules.start()), s) for s in SIDES)
    sides = [
        side.common_keys | {"army": army}
        for side, army in zip(scenario.sides, (first, second), strict=True)
    ]
    keys = {"rules": scenario.rules, "name": scenario.name, "notes": scenario.notes}
    guessed = validate(ArmyBattle, keys | {"sides": sides})
    own = house_rules.as_stated(declared_by(scenario.rules), scenario.house_rules)
    dropped = ["The events are left out, and all their units are there from the start."]
    notes = (*ours, *theirs, *dropped * bool(events_of(scenario)))
    return Sequel(_with_house_rules(guessed, own, scenario), notes)


def _with_house_rules(
    after: ArmyBattle, rules: Iterable[HouseRule], before: Scenario
) -> ArmyBattle:
    return after.model_copy(update={"house_rules": (*house_rules.carried(rules, before, after),)})


def next_armies(
    battle: Battle, worn: Collection[Side] = SIDES, rules: str | None = None
) -> Sequel[ArmyBattle]:
    """The next battle as an `ArmyBattle`, in which the `worn` sides bring their survivors.

    Raises `BadInput` if one of them has none: a destroyed army stays destroyed.
    """
    before = as_armies(battle.scenario)
    sides, names = [*before.scenario.sides], battle.record.header.sides
    fresh = tuple(f"{names[side]}: " for side in SIDES if side not in worn)
    notes = [note for note in before.notes if note.startswith(fresh)]
    for side in worn:
        left, said = regiments(battle, side)
        sides[side] = sides[side].model_copy(update={"army": left})
        notes += said
    changed = {"rules": rule_set_id(rules or before.scenario.rules), "sides": tuple(sides)}
    after = before.scenario.model_copy(update=_story(battle) | changed)
    return Sequel(_with_house_rules(after, after.house_rules, battle.scenario), tuple(notes))


def sequel(
    battle: Battle, worn: Collection[Side] = SIDES, rules: str | None = None
) -> Sequel[Scenario]:
    """The next battle, ready to fight. The `worn` sides bring their survivors; any other is fresh.

    It is `next_armies`, fielded, if `rules` are given or this battle was one of armies.
    """
    if not (rules or fielding_of(battle.rules)):
        return _with_own_units(battle, worn)
    stated = next_armies(battle, worn, rules)
    return Sequel(field_armies(stated.scenario, stated.scenario.rules), stated.notes)


def _story(battle: Battle) -> Stated:
    name = battle.record.header.name
    ending = f" {battle.outcome.text}" if battle.outcome else ""
    title = name.removesuffix(_AGAIN)[: NAME_LIMIT - 20] + _AGAIN
    spent = {"events": ()} if events_of(battle.scenario) else {}
    return {"name": title, "notes": f"After {name}.{ending}", **spent}


def _with_own_units(battle: Battle, worn: Collection[Side]) -> Sequel[Scenario]:
    """On the same field, with the same options."""
    stated = with_backdrop(without_defaults(battle.scenario), battle.scenario) | _story(battle)
    stated.pop("fielding", None)
    scene, notes = battle.position().scene, []
    for side in worn:
        given = stated["sides"][side]
        given.pop("plan", None)  # It was made for units that may be gone.
        if units := _units(battle, side):
            given |= {"units": units, **battle.rules.aftermath(scene.state, side)}
            stated |= battle.rules.carried_over(scene.state, side)
            stated["sides"][side] = {key: each for key, each in given.items() if each is not None}
        else:
            notes.append(f"Nothing is left of {given['name']}, so a fresh army takes its place.")
        stated["sides"][side] = with_sheets(battle.rules, scene, side, stated["sides"][side])
    try:
        if stated.pop("house_rules", None):
            before = battle.scenario
            stated["house_rules"] = house_rules.carried(
                before.house_rules, before, read_scenario(stated)
            )
        return Sequel(read_scenario(stated), tuple(notes))
    except BadInput as error:
        advice = "The survivors cannot fight on this field. Write them as a roster, for another."
        raise BadInput([*error.problems, Problem(advice)]) from None


def _units(battle: Battle, side: Side) -> Roster:
    return battle.rules.survivors(battle.position().state)[side]
