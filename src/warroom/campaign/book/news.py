"""What each faction has seen of the others."""

from collections.abc import Iterator

from msgspec.structs import replace

from warroom.campaign.book import facts
from warroom.campaign.book.state import Army, Do, Sighting
from warroom.campaign.book.war import War
from warroom.engine.board import Point
from warroom.engine.seats import Side
from warroom.engine.table import Table

HIGH_GROUND, NO_COVER = "^M", ".:"
FORGOTTEN_AFTER = 30
"""Days, for a sighting whose hex has since been seen empty."""


def sight(war: War, army: Army) -> int:
    """House: an army sees one hex, or two with horse or flyers or from hills."""
    scouts = any(each.kind.mounted or each.flies for each in army.ranks)
    far = scouts or war.country.mark(army.at) in HIGH_GROUND
    return war.options.far_sight if far else war.options.sight


def observers(war: War) -> Iterator[tuple[Side, Point, int]]:
    """Each army and each place that is held, with how far it sees."""
    for army in war.armies.values():
        yield army.faction, army.at, sight(war, army)
    for _, at, holding in war.each_place():
        if holding.held_by is not None:
            yield holding.held_by, at, war.options.sight


def is_hidden(war: War, army: Army) -> bool:
    """House: an ambush in any cover is seen only from its own hex, and a magic road not at all."""
    lurks = army.order.do is Do.AMBUSH and war.country.mark(army.at) not in NO_COVER
    return lurks or (army.away and army.order.do is Do.MAGIC_ROAD)


def rough(size: int) -> int:
    """House: a sighting gives the size to one figure."""
    return max(1, round(size, 1 - len(str(size))))


def sighting(war: War, side: Side, army: str) -> Sighting | None:
    return next((each for each in war.factions[side].sightings if each.army == army), None)


def has_been_seen_there(war: War, army: Army, by: Side) -> bool:
    seen = sighting(war, by, army.id)
    return seen is not None and seen.at == army.at and seen.day >= army.arrived


def gather(war: War, table: Table) -> None:
    """House: a sighting stays on the map as old news, and allies share theirs."""
    alliances = [frozenset(war.with_allies(side)) for side in war.sides]
    watched: list[set[Point]] = [set() for _ in war.sides]
    trodden: list[set[Point]] = [set() for _ in war.sides]
    for side, at, hexes in observers(war):
        watched[side].update(war.country.within(at, hexes))
    for army in war.armies.values():
        if not army.away:
            trodden[army.faction].add(army.at)
    hidden = {each.id for each in war.armies.values() if is_hidden(war, each)}
    for side, allied in enumerate(alliances):
        in_view = set().union(*(watched[each] for each in allied))
        seen = [
            army
            for army in war.armies.values()
            if army.at in in_view
            and army.faction not in allied
            and (
                army.id not in hidden
                or (not army.away and any(army.at in trodden[e] for e in allied))
            )
        ]
        _note(war, side, allied, seen, in_view, table)


def _note(
    war: War,
    side: Side,
    allied: frozenset[Side],
    seen: list[Army],
    in_view: set[Point],
    table: Table,
) -> None:
    known = {each.army: each for each in war.factions[side].sightings if each.faction not in allied}
    for army in seen:
        mounted = all(each.kind.mounted for each in army.ranks)
        new = Sighting(
            army.id, army.faction, army.at, war.day, rough(army.soldiers), mounted, army.inside
        )
        old, known[army.id] = known.get(army.id), new
        if old is None or old.gone or old.day < war.day - 1 or old.at != new.at:
            war.tell(table, facts.Sighted, [side], new)
    for key in known.keys() - {each.id for each in seen}:
        if known[key].gone and known[key].day < war.day - FORGOTTEN_AFTER:
            del known[key]
        elif known[key].at in in_view and not known[key].gone:
            known[key] = replace(known[key], gone=True)
    if (sightings := tuple(known.values())) != war.factions[side].sightings:
        war.change_faction(side, sightings=sightings)


def forget(war: War, sides: tuple[Side, ...], army: str) -> None:
    """For those who saw the army destroyed."""
    for side in sides:
        kept = tuple(each for each in war.factions[side].sightings if each.army != army)
        war.change_faction(side, sightings=kept)
