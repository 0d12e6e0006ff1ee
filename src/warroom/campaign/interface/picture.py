"""A war as counters and gauges. Each names the factions that may see it."""

from collections.abc import Iterator

from warroom.armies.characters.model import character_id
from warroom.armies.model import Condition
from warroom.campaign.book import ending, marching, news, people
from warroom.campaign.book.country import MARCH_TERRAIN
from warroom.campaign.book.state import Army, Person, Sighting
from warroom.campaign.book.war import War
from warroom.campaign.interface.wording import orders, strength
from warroom.campaign.scenario.region import TERRAINS, Region
from warroom.engine.board import Board, Look, Point, Terrain
from warroom.engine.picture import (
    Area,
    Bar,
    CharacterCard,
    Counter,
    Fact,
    Gauge,
    Marking,
    Panel,
    Picture,
    Symbol,
)
from warroom.engine.seats import Seen, Side
from warroom.rules.yfb.scenario.legs import PERCENT_SLOWER
from warroom.text.wording import listed

PLACE, SIGHTING = "place ", "seen "
"""What the id of a place's counter begins with, and that of a sighting's."""

_LOOKS = {".": Look.OPEN, ",": Look.ROUGH, "t": Look.WOODS, "T": Look.WOODS, "^": Look.HILL}
_LOOKS |= {"M": Look.ROCK, "%": Look.MARSH, ":": Look.ROUGH, "~": Look.WATER}


def board(region: Region) -> Board:
    def effect(mark: str) -> str:
        if mark not in MARCH_TERRAIN:
            return "by boat alone"
        return f"{slower}% slower" if (slower := PERCENT_SLOWER[MARCH_TERRAIN[mark]]) else ""

    terrains = tuple(
        Terrain(mark, name, _LOOKS[mark], effect(mark)) for mark, name in TERRAINS.items()
    )
    return Board(
        region.lattice.layout, (len(region.rows[0]), len(region.rows)), terrains, region.rows
    )


def picture(war: War) -> Picture:
    shared = [Seen.among(war.with_allies(side)) for side in war.sides]
    armies = [*war.armies.values()]
    counters = (
        *_places(war),
        *(_army(each, shared[each.faction]) for each in armies),
        *(
            _sighting(war, side, each)
            for side in war.sides
            for each in war.factions[side].sightings
        ),
    )
    routes = (
        Area(
            Marking.PATH,
            orders(war.setting, e),
            Seen.own(e.faction),
            (e.at, *e.route),
            side=e.faction,
        )
        for e in armies
        if e.route
    )
    in_sight = (
        Area(Marking.SIGHT, "", shared[s], (at,), far, s) for s, at, far in news.observers(war)
    )
    panels = tuple(_panel(war, side) for side in war.sides)
    cards = tuple(_card(war, each) for each in war.state.people)
    return Picture(panels, counters, (*in_sight, *routes), cards)


def _card(war: War, person: Person) -> CharacterCard:
    sheet, army = people.sheet(person), war.armies.get(person.army)
    return CharacterCard(
        character_id(person.name),
        person.name,
        person.faction,
        Seen.own(person.faction),
        army.name if army else "",
        (army.id,) if army else (),
        sheet.health.value,
        sheet.fate,
        tuple(sheet.skills.items()),
        deeds=sheet.deeds,
    )


def place_id(war: War, at: Point) -> str:
    return PLACE + war.country.region.name(at)


def _places(war: War) -> Iterator[Counter]:
    for place, at, holding in war.each_place():
        tags = ("walled",) * bool(place.walls) + ("port",) * place.port
        key = place_id(war, at)
        yield Counter(
            key,
            place.name,
            holding.held_by,
            Seen.ALL,
            Symbol.BASE,
            at,
            None,
            place.worth,
            place.worth,
            tags,
        )


def _army(army: Army, seen_by: Seen) -> Counter:
    weariness = marching.weariness(army)
    tags = (
        *[weariness.value] * (weariness is not Condition.FRESH),
        *["hungry"] * bool(army.hungry),
        *["within walls"] * army.inside,
    )
    symbol = Symbol.HORSE if marching.is_mounted(army) else Symbol.FOOT
    return Counter(
        army.id,
        army.name,
        army.faction,
        seen_by,
        symbol,
        army.at,
        None,
        army.troops,
        people.everybody(army),
        tags,
    )


def _sighting(war: War, side: Side, seen: Sighting) -> Counter:
    """The GM sees the armies themselves instead."""
    old = seen.gone or seen.day < war.day - 1
    tags = (f"seen on day {seen.day}", *["gone"] * seen.gone, *["within walls"] * seen.inside)
    key, name = f"{SIGHTING}{side + 1}/{seen.army}", strength(seen).capitalize()
    symbol, seen_by = Symbol.HORSE if seen.mounted else Symbol.FOOT, Seen.among([side], gm=False)
    return Counter(
        key,
        name,
        seen.faction,
        seen_by,
        symbol,
        seen.at,
        None,
        seen.size,
        seen.size,
        tags,
        spent=old,
    )


def _panel(war: War, side: Side) -> Panel:
    names, account = war.setting.names, people.account(war, side)
    whole, held = sum(each.worth for each in war.setting.campaign.places), ending.worth(war, side)
    declared = war.declared_allies(side)
    friends, own = war.factions[side].friends, Seen.own(side)
    gauges: tuple[Gauge, ...] = (
        Bar("Places", f"worth {held} of {whole}", Seen.ALL, held, whole or 1),
        Bar(
            "Troops",
            f"{account.standing:,}",
            own,
            account.standing,
            account.began + account.joined or 1,
        ),
        *[Fact("Allies", listed(names[each] for each in declared), Seen.ALL)] * bool(declared),
        *[Fact("In secret, allied with", listed(names[e] for e in friends) or "nobody", own)]
        * ({*friends} != {*declared}),
        *[Fact("Out of the war", "no army and no place", Seen.ALL)] * war.factions[side].out,
    )
    return Panel(names[side], side, gauges)
