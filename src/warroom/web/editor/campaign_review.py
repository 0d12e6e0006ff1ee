"""What the editor shows of a campaign as it is typed. Faults elsewhere never hide its map."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TypeVar

from warroom.campaign.interface.picture import PLACE, board
from warroom.campaign.scenario.model import MOST_ARMIES, MOST_PLACES, Campaign, Faction
from warroom.campaign.scenario.region import Region
from warroom.engine.board import Point
from warroom.engine.display.backdrops import StatedBackdrop
from warroom.engine.errors import BadInput, Path, Problem
from warroom.engine.models import Model, validate
from warroom.engine.picture import Area, Counter, Fact, Marking, Picture, Symbol
from warroom.engine.seats import MOST_SIDES, Seen
from warroom.files.drawing.regions import draw_region
from warroom.play import registry
from warroom.text.parsing import plain, yes_or_no
from warroom.text.wording import NAME_LIMIT, counted, printable
from warroom.web.editor.army_drafts import sound_army
from warroom.web.editor.backdrops import with_draft_backdrop
from warroom.web.editor.campaign_drafts import groups
from warroom.web.editor.drafts import Draft, value_at
from warroom.web.editor.map_preview import MapPreview, preview_of
from warroom.web.editor.pins import Pin
from warroom.web.editor.review import MOST_PROBLEMS, Figures, Review

M = TypeVar("M", bound=Model)

_LINES = ("roads", "rivers", "magic_roads")


def review_campaign(draft: Draft, drawn: str = "") -> Review:
    """`drawn` is the digest of the map that the page has already."""
    try:
        campaign = registry.read_scenario(draft)
    except BadInput as error:
        problems: tuple[Problem, ...] = tuple(error.problems)[:MOST_PROBLEMS]
        return Review(problems, map=_preview(draft, (), drawn))
    assert isinstance(campaign, Campaign)
    rules = registry.rules_for(campaign)
    routes = tuple(e for e in rules.picture(rules.start()).areas if e.marking is Marking.PATH)
    warnings = (*rules.all_warnings(), *_warnings(campaign))
    return Review((), warnings, tuple(_figures(campaign)), map=_preview(draft, routes, drawn))


def _held(campaign: Campaign, side: int) -> list[int]:
    """The worth of each of a faction's places."""
    return [each.worth for each in campaign.places if campaign.side_called(each.held_by) == side]


def _warnings(campaign: Campaign) -> Iterator[str]:
    for side, faction in enumerate(campaign.factions):
        if not faction.armies and not _held(campaign, side):
            yield f"{faction.name} has no army and no place, and so is out of the war at once."


def _figures(campaign: Campaign) -> Iterator[Figures]:
    for side, faction in enumerate(campaign.factions):
        troops, held = sum(each.troops for each in faction.armies), _held(campaign, side)
        facts = (
            Fact("Troops", f"{troops:,}", Seen.ALL),
            Fact("Holds", f"{counted(len(held), 'place')}, worth {sum(held)}", Seen.ALL),
        )
        yield Figures(("factions", side), facts)


def _sound(model: type[M], stated: object) -> M | None:
    with suppress(BadInput):
        return validate(model, stated)
    return None


def _region(stated: object) -> Region | None:
    """Without its width in kilometres, and without the roads and rivers that are at fault."""
    if not isinstance(stated, dict):
        return None
    ground = {key: stated[key] for key in ("layout", "rows") if key in stated}
    if region := _sound(Region, ground | {key: stated.get(key) for key in _LINES}):
        return region
    if not (region := _sound(Region, ground)):
        return None

    def is_sound(line: object, key: str) -> bool:
        if not isinstance(line, list):
            return False
        return not any(region.gaps([*map(str, line)], (), on_land=key == "roads"))

    lines = {
        key: [line for line in stated[key] if is_sound(line, key)]
        for key in _LINES
        if isinstance(stated.get(key), list)
    }
    return _sound(Region, ground | lines) or region


def _name(entry: Draft) -> str:
    return printable(str(entry.get("name") or "")[:NAME_LIMIT])


def _faction(stated: object) -> Faction:
    """Its name and its livery alone."""
    keys = {key: value_at(stated, (key,)) for key in ("name", "colour", "emblem")}
    return _sound(Faction, keys) or Faction(name="?")


def _preview(draft: Draft, routes: tuple[Area, ...], drawn: str) -> MapPreview | None:
    if not (region := _region(draft.get("map"))):
        return None
    ground, address = with_draft_backdrop(board(region), draft)
    stated = draft.get("factions")
    factions = tuple(map(_faction, stated[:MOST_SIDES] if isinstance(stated, list) else ()))
    backdrop = StatedBackdrop.of(ground.backdrop) if ground.backdrop else None
    keys: Draft = {"map": region, "factions": factions, "backdrop": backdrop}
    bare = Campaign.model_construct(**keys)
    counters = dict(_counters(draft, bare))
    svg = draw_region(bare, Picture((), tuple(counters.values()), routes), address=address)
    pins = [Pin(path, each.at) for path, each in counters.items() if each.at]
    owners = {each.id: path for path, each in counters.items()}
    return preview_of(ground, svg, drawn, pins, owners)


def _counters(draft: Draft, bare: Campaign) -> Iterator[tuple[Path, Counter]]:
    """Each place and army that is on the map, with the path of its `at`."""
    places: dict[str, Point] = {}

    def hex_of(entry: Draft) -> Point | None:
        with suppress(ValueError):
            return bare.map.hex(str(entry.get("at")), on_land=False)
        return None

    for index, place in [*groups(draft, "places").items()][:MOST_PLACES]:
        if at := hex_of(place):
            places[plain(_name(place))] = at
            side = bare.side_called(str(place.get("held_by") or ""))
            tags = ("walled",) * bool(place.get("walls")) + ("port",) * _is_port(place)
            key = f"{PLACE}{index}"
            counter = Counter(key, _name(place), side, Seen.ALL, Symbol.BASE, at, tags=tags)
            yield ("places", index, "at"), counter
    armies = [
        (side, index, army)
        for side, faction in groups(draft, "factions").items()
        for index, army in groups(faction, "armies").items()
        if side < MOST_SIDES
    ]
    for side, index, army in armies[:MOST_ARMIES]:
        if at := places.get(plain(army.get("at"))) or hex_of(army):
            sound = sound_army({"regiments": army.get("regiments")})
            mounted = sound and all(each.kind.mounted for each in sound.regiments)
            symbol, troops = Symbol.HORSE if mounted else Symbol.FOOT, sound.troops if sound else 0
            key = f"army {side}/{index}"
            counter = Counter(key, _name(army), side, Seen.ALL, symbol, at, None, troops)
            yield ("factions", side, "armies", index, "at"), counter


def _is_port(place: Draft) -> bool:
    with suppress(ValueError):
        return bool(yes_or_no(place.get("port", False)))
    return False
