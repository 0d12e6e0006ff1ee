"""The GM's hand in a war. Whoever is added has `joined`, and whoever is taken away has `left`."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from warroom.armies import model
from warroom.armies.characters.model import WOUNDS, Health
from warroom.armies.model import MOST_REGIMENTS, Condition, Kind, Quality
from warroom.campaign.book import alliances, commands, contact, food, news, people, places, setup
from warroom.campaign.book.state import Army, Order, Person, Regiment, State, Step
from warroom.campaign.book.war import War
from warroom.campaign.scenario.model import MOST_ARMIES, MOST_DAYS, FieldArmy
from warroom.engine import acts
from warroom.engine.acts import Act, ActKind, Placement, pick_side, picked_side
from warroom.engine.board import Point
from warroom.engine.errors import Illegal
from warroom.engine.events import Event
from warroom.engine.forms import Filled, Flag, Form, Number, Option, Pick, Spot, Text, options
from warroom.engine.models import TROOPS_LIMIT, validate
from warroom.engine.seats import Seen, Side
from warroom.engine.table import Table
from warroom.mechanics import editing

Change = Callable[[War, Filled, Table], None]
NOBODY = Option("nobody", "Nobody")


def applied(war: War, change: Change) -> Callable[[Filled, Table], State]:
    def apply(filled: Filled, table: Table) -> State:
        change(edited := War(war.setting, war.state), filled, table)
        if edited.state.step is Step.BATTLES:
            contact.join_battles_afresh(edited, table)
        news.gather(edited, table)
        return edited.frozen()

    return apply


def _act(war: War, key: str, kind: ActKind, title: str, form: Form, change: Change) -> Act[State]:
    return Act(key, kind, title, form, applied(war, change), Seen.GM)


def _say(table: Table, text: str, *sides: Side) -> None:
    table.tell(lambda: Event("edit", text, Seen.among(sides)))


def _spot(war: War, name: str, label: str) -> Spot:
    return Spot(name, label, None, tuple(each.name for each in war.setting.campaign.places))


_REGIMENT: Form = (
    Text("regiment", "Regiment", "Foot"),
    Number("troops", "Troops", 1, TROOPS_LIMIT),
    Pick("kind", "Kind", options(Kind), Kind.FOOT.value),
    Pick("quality", "Quality", options(Quality), Quality.FAIR.value),
)


def _regiment(filled: Filled) -> dict[str, Any]:
    keys = {key: filled.values[key] for key in ("troops", "kind", "quality")}
    return {"name": filled.word("regiment") or "Foot", **keys}


def of_the_war(war: War) -> Iterator[Act[State]]:
    names = war.setting.names
    form = (
        pick_side("Faction", names),
        Text("name", "Name", "Reinforcements"),
        _spot(war, "at", "At"),
        *_REGIMENT,
    )
    yield _act(war, "reinforce", ActKind.REINFORCE, "Raise an army", form, _raise_army)
    other = replace(pick_side("Other faction", names), name="other")
    stances = (Option("allies", "Allies"), Option("enemies", "Enemies"))
    secret = Flag(
        "secret", "In secret", help="A secret enemy is the first faction, unknown to the other."
    )
    form = (pick_side("Faction", names), other, Pick("as", "They become", stances), secret)
    yield _act(war, "alliance", ActKind.EDIT, "Change an alliance", form, _change_alliance)
    yield from (_character(war, number, each) for number, each in enumerate(war.state.people, 1))


def _raise_army(war: War, filled: Filled, table: Table) -> None:
    side, at = picked_side(filled), filled.parsed("at", war.setting.campaign.hex)
    keys = {"name": filled.word("name") or "Reinforcements", "at": war.country.region.name(at)}
    muster_army(war, side, validate(FieldArmy, keys | {"regiments": [_regiment(filled)]}), table)


def muster_army(war: War, side: Side, stated: FieldArmy, table: Table) -> Army:
    if len(war.armies) >= MOST_ARMIES:
        raise Illegal(f"The limit is {MOST_ARMIES} armies. Add a regiment to one instead.")
    army = war.change(setup.add_army(war, side, stated), arrived=war.day - 1)
    war.count(side, joined=army.troops)
    war.change_faction(side, alerted=True)
    where = war.setting.where(army.at)
    _say(table, f"{army.name} musters at {where}, {army.troops:,} strong.", side)
    return army


def _change_alliance(war: War, filled: Filled, table: Table) -> None:
    one, other = picked_side(filled), picked_side(filled, "other")
    if one == other:
        raise Illegal("Choose two factions.", "other")
    allied, names = filled.word("as") == "allies", war.setting.names
    both = f"{names[one]} and {names[other]}"
    if not filled.flag("secret"):
        alliances.declare(war, one, other, allied)
        table.tell(lambda: Event("alliance", f"{both} are now {filled.word('as')}.", Seen.ALL))
    elif allied:
        alliances.regard(war, one, other, as_friend=True)
        alliances.regard(war, other, one, as_friend=True)
        _say(table, f"{both} are now allies in secret.", one, other)
    elif war.friendly(one, other):
        alliances.betray(war, one, other, table)
    else:
        raise Illegal(f"{both} are enemies already.")


def _character(war: War, number: int, person: Person) -> Act[State]:
    was = people.sheet(person)
    own = [
        Option(each.id, each.name) for each in war.armies.values() if each.faction == person.faction
    ]

    def change(war: War, changed: Filled, table: Table) -> None:
        keys: dict[str, object] = {key: changed.word(key) for key in ("fate",) if key in changed}
        health = Health(changed.word("health")) if "health" in changed else was.health
        if "army" in changed:
            if health not in WOUNDS:
                raise Illegal(f"{person.name} is {health}. Change that too.", "health")
            people.change_person(war, person, army=changed.word("army").replace(NOBODY.value, ""))
        people.set_sheet(war, person, was.model_copy(update=keys | {"health": health}), table)

    form = (
        Pick("health", "Health", options(Health), was.health.value),
        Text("fate", "Fate", was.fate, limit=500),
        Pick("army", "With", (*own, NOBODY), person.army or NOBODY.value),
    )
    return acts.edit_telling(
        f"character-{number}", person.name, form, applied(war, change), Seen.own(person.faction)
    )


def of_a_place(war: War, at: Point) -> Act[State]:
    holding = war.holding(at)
    assert holding

    def change(war: War, changed: Filled, table: Table) -> None:
        if "side" in changed:
            nobody = changed.word("side") == NOBODY.value
            war.change_place(at, held_by=None if nobody else picked_side(changed))
        if "food" in changed:
            war.change_place(at, food=changed.number("food"))

    now = NOBODY.value if holding.held_by is None else f"side{holding.held_by + 1}"
    holder = replace(pick_side("Held by", war.setting.names, NOBODY), default=now)
    form = holder, Number("food", "Days of stores", 0, MOST_DAYS, int(holding.food))
    return acts.edit_telling("place", war.setting.where(at), form, applied(war, change), Seen.GM)


def of_an_army(war: War, army: Army) -> Iterator[Act[State]]:
    side, own = army.faction, Seen.own(army.faction)

    def edited(new: Army, changed: Filled, table: Table) -> State:
        def change(war: War, changed: Filled, table: Table) -> None:
            name = (
                places.army_name(war, side, new.name or army.name)
                if "name" in changed
                else army.name
            )
            days = changed.number("food") if "food" in changed else new.food
            war.armies[army.id] = replace(new, name=name, food=min(days, food.capacity(war, new)))

        return applied(war, change)(changed, table)

    values = (
        editing.text("name"),
        Number("food", "Days of food", 0, MOST_DAYS, int(army.food)),
        editing.flag("wagons"),
        editing.flag("shaken"),
        editing.text("general"),
        editing.pick("skill", editing.each_of(Quality), "General's skill"),
    )
    yield editing.edit("army", army.name, army, values, edited, own, side)

    def move(war: War, filled: Filled, table: Table) -> None:
        at = filled.parsed("to", war.setting.campaign.hex)
        war.halt(army, at=at, away=False, inside=False, arrived=war.day - 1, came_from=None)
        war.change_faction(side, alerted=True)
        _say(table, f"The GM moves {army.name} to {war.setting.where(at)}.", side)

    form: Form = (_spot(war, "to", "To"),)
    yield Act(
        "move",
        ActKind.EDIT,
        f"Move {army.name}",
        form,
        applied(war, move),
        own,
        side,
        Placement("to"),
    )

    def add(war: War, filled: Filled, table: Table) -> None:
        if len(army.regiments) >= MOST_REGIMENTS:
            raise Illegal(f"An army has at most {MOST_REGIMENTS} regiments.")
        new = setup.add_regiment(war, side, army.id, validate(model.Regiment, _regiment(filled)))
        war.change(army, regiments=(*army.regiments, new))
        war.count(side, joined=new.troops)
        _say(table, f"{new.name} joins {army.name}, {new.troops:,} strong.", side)

    yield _act(war, "reinforce", ActKind.REINFORCE, "Add a regiment", _REGIMENT, add)
    others = [
        Option(f"side{n + 1}", f"Goes over to {name}")
        for n, name in enumerate(war.setting.names)
        if n != side
    ]
    form = (Pick("side", "It", (Option(NOBODY.value, "Disbands"), *others), NOBODY.value),)
    title = f"{army.name} disbands or changes sides"

    def go(war: War, filled: Filled, table: Table) -> None:
        leave(
            war, army, None if filled.word("side") == NOBODY.value else picked_side(filled), table
        )

    yield _act(war, "leave", ActKind.EDIT, title, form, go)
    yield from (_edit_regiment(war, army, each) for each in army.regiments)


def leave(war: War, army: Army, side: Side | None, table: Table) -> None:
    """It goes over to that faction, or else disbands."""
    everybody = people.everybody(army)
    war.count(army.faction, left=everybody)
    war.change_faction(army.faction, alerted=True)
    del war.armies[army.id]
    key = "" if side is None else places.new_id(war, side)
    for person in people.characters_with(war, army):
        people.change_person(war, person, army=key, faction=army.faction if side is None else side)
    if side is None:
        _say(table, f"{army.name} disbands.", army.faction)
        return
    name = places.army_name(war, side, army.name)
    war.armies[key] = replace(army, id=key, name=name, faction=side, inside=False)
    war.count(side, joined=everybody)
    war.change_faction(side, alerted=True)
    if not army.away:
        commands.give(war, war.armies[key], Order())
    _say(table, f"{army.name} goes over to {war.setting.names[side]}.", army.faction, side)


def _edit_regiment(war: War, army: Army, regiment: Regiment) -> Act[State]:
    def edited(new: Regiment, changed: Filled, table: Table) -> State:
        def change(war: War, changed: Filled, table: Table) -> None:
            more, named = new.troops - regiment.troops, replace(new, name=new.name or regiment.name)
            war.count(army.faction, joined=max(more, 0), left=max(-more, 0))
            war.change(army, regiments=tuple(named if e is regiment else e for e in army.regiments))
            people.strike_off_the_empty(war, army, table)

        return applied(war, change)(changed, table)

    values = (
        editing.number("troops", 0, TROOPS_LIMIT),
        editing.text("name"),
        editing.pick("kind", editing.each_of(Kind)),
        editing.pick("quality", editing.each_of(Quality)),
        editing.pick("condition", editing.each_of(Condition)),
    )
    own, subject = Seen.own(army.faction), f"{regiment.name} of {army.name}"
    return editing.edit(
        f"regiment-{regiment.id}", subject, regiment, values, edited, own, army.faction
    )
