"""Taking places, and raising troops in them."""

from collections.abc import Iterable

from msgspec.structs import replace

from warroom.campaign.book import alliances, facts
from warroom.campaign.book.state import Army, Regiment
from warroom.campaign.book.war import War
from warroom.campaign.scenario.model import MOST_ARMIES
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.mechanics.names import unused_name

MONTH = 30


def take_if_unguarded(war: War, army: Army, others: Iterable[Army], table: Table) -> None:
    """House: a place without a garrison falls to whoever enters, and everybody hears of it."""
    holding = war.holding(army.at)
    if holding is None or war.friendly(army.faction, holding.held_by):
        return
    if all(war.friendly(army.faction, each.faction) for each in others):
        if holding.held_by is not None:
            alliances.unmask(war, army.faction, holding.held_by, table)
        war.change_place(army.at, held_by=army.faction)
        war.tell(table, facts.PlaceTaken, war.sides, army.at, army.faction, holding.held_by)


def army_name(war: War, side: Side, wanted: str) -> str:
    return unused_name(wanted, (each.name for each in war.armies.values() if each.faction == side))


def new_id(war: War, side: Side) -> str:
    """For an army or a regiment. It tells nothing of any other faction."""
    return f"{side + 1}.{war.next_number(side)}"


def has_room(war: War, side: Side) -> bool:
    """Each faction has an equal share of the armies that the limit left at the start, so that a
    refusal tells it nothing of the others."""
    factions = war.setting.campaign.factions
    spare = (MOST_ARMIES - sum(len(each.armies) for each in factions)) // len(factions)
    return sum(e.faction == side for e in war.armies.values()) < len(factions[side].armies) + spare


def raise_recruits(war: War, table: Table) -> None:
    """House: every 30 days, a place with no enemy at it raises `recruits` for its holder."""
    if war.day % MONTH:
        return
    for place, at, holding in war.each_place():
        if (side := holding.held_by) is None or not place.recruits:
            continue
        there = war.present(at)
        if not all(war.friendly(side, each.faction) for each in there):
            continue
        if not (army := next((each for each in there if each.faction == side), None)):
            if not has_room(war, side):
                continue
            name = army_name(war, side, f"Levy of {place.name}"[:190])
            army = Army(new_id(war, side), name, side, at, (), food=war.options.food_carried)
            war.armies[army.id] = army
        army = war.change(army, regiments=_with_recruits(war, army, place.name, place.recruits))
        war.count(side, joined=place.recruits)
        war.tell(table, facts.Recruited, [side], army, place.recruits)


def _with_recruits(war: War, army: Army, place: str, people: int) -> tuple[Regiment, ...]:
    name = f"Levy of {place}"[:190]
    if levy := next((each for each in army.regiments if each.name == name), None):
        return tuple(
            replace(e, troops=e.troops + people) if e is levy else e for e in army.regiments
        )
    return (*army.regiments, Regiment(new_id(war, army.faction), name, people))
