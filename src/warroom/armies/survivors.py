"""What is left of an army after a battle, to fight again under any rule set."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from warroom.armies.accounts import RegimentAccount, fielding_of
from warroom.armies.characters.next_battle import with_sheets
from warroom.armies.characters.party import Party, Scene
from warroom.armies.hooks import FieldsArmies
from warroom.armies.model import Army, Condition, Regiment
from warroom.engine.accounts import Account
from warroom.engine.errors import WarroomError
from warroom.engine.events import Outcome, Reason
from warroom.engine.models import validate
from warroom.engine.ruleset import AnyRules
from warroom.engine.seats import Side
from warroom.events.rules import with_all_arrived
from warroom.text.parsing import plain
from warroom.text.wording import NAME_LIMIT, listed

TIRED_BY, SHAKEN_BY = 0.25, 0.5
"""The share of a regiment that must be dead for it to be tired, and dead or fled to be shaken."""


class Survivors(NamedTuple):
    army: Army | None
    """None if nobody is left."""
    notes: tuple[str, ...]
    """What was guessed, and who is gone."""


def _hooks(rules: AnyRules) -> FieldsArmies[Any]:
    if not isinstance(rules, FieldsArmies):
        raise WarroomError(f"{rules.title} has no armies of regiments. Keep to its own units.")
    return rules


def regiments(
    rules: AnyRules, state: object, outcome: Outcome | None, side: Side
) -> list[RegimentAccount]:
    """A side's account by regiment. Those who stood when it surrendered are captured."""
    accounts = _hooks(rules).regiment_accounts(state, side)
    if fielding := fielding_of(rules):  # In the army's order, however they were deployed.
        order = {each.name: at for at, each in enumerate(fielding.sides[side].army.regiments)}
        accounts.sort(key=lambda each: order.get(each.regiment.name, len(order)))
    if not outcome or outcome.reason is not Reason.SURRENDERED or outcome.winner == side:
        return accounts
    return [
        each._replace(account=replace(was, standing=0, captured=was.captured + was.standing))
        for each in accounts
        for was in [each.account]
    ]


def survivors(
    rules: AnyRules, state: object, outcome: Outcome | None, side: Side, party: Party | None = None
) -> Survivors:
    """Those who stood or fled, as whole regiments under their own ids.

    The characters go on as `party` has them; without it, as they began.
    """
    accounts = regiments(rules, state, outcome, side)
    accounts += _never_came(rules, state, side, {each.regiment.name for each in accounts})
    guessed, fielding = _hooks(rules).guess_army(state, side), fielding_of(rules)
    notes = guessed.notes * any(each.guessed for each in accounts)
    if gone := [each.regiment.name for each in accounts if not each.account.survivors]:
        notes.append(f"Nothing is left of {listed(gone)}.")
    if len(gone) == len(accounts):
        return Survivors(None, tuple(notes))
    army: dict[str, object] = {"general": guessed.general, "stores": guessed.stores}
    if fielding:
        was = fielding.sides[side].army
        same = guessed.general.name == was.general.name or not was.general.name
        army = dict(was) | {
            "general": was.general if same else guessed.general,
            "stores": was.stores if guessed.stores is None else guessed.stores,
        }
    left = [each for each in accounts if each.account.survivors]
    homes = {unit.name: at for at, each in enumerate(left) for unit in each.units}
    worn = [
        dict(each) | {"characters": [one.model_dump(mode="json") for one in each.characters]}
        for each in _distinct([*map(_worn, left)])
    ]
    with_characters = with_sheets(
        rules, Scene(state, party or Party()), side, {"units": worn}, homes
    )
    return Survivors(validate(Army, army | {"regiments": with_characters["units"]}), tuple(notes))


def _never_came(
    rules: AnyRules, state: object, side: Side, present: set[str]
) -> list[RegimentAccount]:
    """The regiments that an event was still to bring go on as they were."""
    if (everybody := with_all_arrived(rules, state, side)) is state:
        return []
    return [
        each._replace(account=Account(each.regiment.troops, standing=each.regiment.troops))
        for each in regiments(rules, everybody, None, side)
        if each.regiment.name not in present
    ]


def _worn(counted: RegimentAccount) -> Regiment:
    regiment, account = counted.regiment, counted.account
    everyone, condition = account.began + account.joined - account.left, regiment.condition
    if account.dead + account.fled >= SHAKEN_BY * everyone:
        condition = Condition.SHAKEN
    elif account.dead >= TIRED_BY * everyone and condition is Condition.FRESH:
        condition = Condition.TIRED
    return regiment.model_copy(update={"troops": int(account.survivors), "condition": condition})


def _distinct(left: list[Regiment]) -> Iterator[Regiment]:
    """A regiment that changed sides may share its name or its id with one that it joins."""
    names, ids = set[str](), set[str]()
    for each in left:
        name, number = each.name, 1
        while plain(name) in names:
            number += 1
            name = f"{each.name[: NAME_LIMIT - 10]} {number}"
        key = None if plain(each.id) in ids else each.id
        names.add(plain(name))
        ids.add(plain(key))
        yield each.model_copy(update={"name": name, "id": key})
