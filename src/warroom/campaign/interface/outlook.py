"""What an order would bring: the route, the day of arrival, the food left, and any battle."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from warroom.campaign.book import commands, food, marching
from warroom.campaign.book.battles import GiveResult
from warroom.campaign.book.state import Army, Contingent, Do, Encounter, Order
from warroom.campaign.book.war import War
from warroom.engine.board import Point
from warroom.engine.errors import Illegal
from warroom.engine.simulation import QuickTable


class March(Struct, frozen=True):
    """One way for an army to reach a hex, if it meets no enemy."""

    title: str
    value: dict[str, str]
    """For the army's act "order"."""
    hexes: tuple[Point, ...]
    """From where it stands."""
    arrives: int
    """The day."""
    food: int
    """The days of it that are left that night."""
    hungry_from: int | None
    """The first day on which it has nothing to eat, if that comes before it arrives."""
    condition: str
    """On arrival."""


def marches(war: War, army: Army, goal: Point, via: Sequence[Point] = ()) -> list[March]:
    """Every order that would take it there. Raises `Illegal`, with the reason, if there is none."""
    found, refusals = [], []
    for title, order in _orders(war, army, goal, tuple(via)):
        try:
            found.append(_foreseen(war, army, title, order))
        except Illegal as error:
            refusals.append(error)
    if not found:
        raise refusals[0]
    return found


def _orders(
    war: War, army: Army, goal: Point, via: tuple[Point, ...]
) -> Iterator[tuple[str, Order]]:
    march = Order(Do.MARCH, goal, via)
    yield "March", march
    yield "Forced march", replace(march, forced=True)
    yield "March, foraging", replace(march, foraging=True)
    if not war.is_friendly_place(goal, army.faction):
        yield "Besiege", replace(march, do=Do.BESIEGE)
    seen = (e for e in war.factions[army.faction].sightings if e.at == goal and not e.gone)
    if (quarry := max(seen, key=lambda each: each.size, default=None)) and not via:
        yield "Pursue", Order(Do.PURSUE, quarry=quarry.army)
    yield "Sail", replace(march, do=Do.SAIL)
    yield "Magic road", replace(march, do=Do.MAGIC_ROAD)


def _foreseen(war: War, army: Army, title: str, order: Order) -> March:
    """The rules themselves march and feed the army, alone on the map and taking no place."""
    alone, table = War(war.setting, replace(war.state, armies=(army,))), QuickTable(Random(0))
    given, name = commands.give(alone, army, order), war.country.region.name
    days, hungry_from, now = marching.days_to_go(alone, given), None, given
    for day in range(war.day, min(war.day + days, war.setting.campaign.days + 1)):
        alone.set(day=day)
        places = [*alone.places]
        marching.march(alone, table)
        alone.places = places
        food.feed_everybody(alone, table)
        if army.id not in alone.armies:
            break
        if (now := alone.armies[army.id]).hungry:
            hungry_from = hungry_from or day
    value = {"order": order.do.value}
    if order.goal:
        value |= {"to": name(order.goal), "via": ", ".join(map(name, order.via))}
    if order.quarry:
        value["quarry"] = order.quarry
    if order.forced or order.foraging:
        value["march"] = "forced" if order.forced else "foraging"
    arrives, condition = war.day + max(days - 1, 0), marching.weariness(now).value
    return March(
        title, value, (army.at, *given.route), arrives, int(now.food), hungry_from, condition
    )


def battle_at(war: War, army: Army, at: Point) -> GiveResult:
    """The battle in the open between the army, with its friends in a hex, and its enemies there."""
    there = [each for each in war.present(at) if each is not army]
    theirs = [each for each in there if not war.friendly(army.faction, each.faction)]
    if not theirs:
        raise Illegal(f"No enemy is known to be at {war.setting.where(at)}.")
    ours = [army, *(each for each in there if each not in theirs)]
    if army.at != at:
        with suppress(Illegal):  # Whether it must ford a river depends on the way that it comes.
            route = (army.at, *commands.route_for(war, army, Order(Do.MARCH, at)))
            war.change(army, came_from=route[-2])
    held = army.at == at and army.arrived <= war.day - 1
    first, second = (ours, theirs) if held else (theirs, ours)
    sides = tuple(Contingent(e.id) for e in first), tuple(Contingent(e.id) for e in second)
    return GiveResult(war, Encounter("", at, (first[0].faction, second[0].faction), sides, True))
