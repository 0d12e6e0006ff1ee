"""A campaign as a draft, the shape of its form, and a new region for it."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from msgspec.structs import replace

from warroom.campaign.generating import Recipe, made_up
from warroom.campaign.scenario.model import MOST_PLACES, Campaign
from warroom.engine.errors import WarroomError
from warroom.engine.scenario import CAMPAIGN
from warroom.engine.seats import MOST_SIDES
from warroom.files.armies import Stated
from warroom.files.embedded_pictures import with_backdrop
from warroom.files.scenarios import without_defaults
from warroom.play import registry
from warroom.text.parsing import plain
from warroom.web.editor.army_drafts import for_the_form
from warroom.web.editor.shapes import Control, Shape, shape_of

_LINES = {"control": Control.CELLS, "format": "lines", "entry": None, "common": False}
_SPOT = {"control": Control.SPOT}
_CHANGES: dict[str, dict[str, Any]] = {
    "campaign": {"label": "Title", "help": ""},
    "notes": {"common": True},
    "map.km": {"label": "Kilometres"},
    "map.layout": {"common": False},
    "map.rows": {"control": Control.CELLS, "entry": None, "common": False},
    "map.roads": _LINES | {"help": "A road on each line: its hexes, every one next to the last."},
    "map.rivers": _LINES,
    "map.magic_roads": _LINES,
    "places.at": _SPOT,
    "factions.value_of_survivors": {"hidden": True},
    "factions.name": {"help": ""},
    "factions.colour": {"help": "Left out, one in its name, or the next that is free."},
    "factions.emblem": {"help": ""},
    "factions.betrays": {"common": False},
    "factions.betrays.ally": {"format": "side"},
    "factions.armies.at": _SPOT,
    "factions.armies.stores": {"hidden": True},
    "factions.armies.orders": {"label": "First orders", "common": False},
    **{f"factions.armies.orders.{each}": _SPOT for each in ("march", "besiege", "sail")},
    "factions.armies.orders.magic_road": _SPOT,
}
"""How a field differs from what its schema gives, by the keys that lead to it."""
_USUAL_OPTIONS = ("food_carried", "sight", "far_sight", "wounded")
_HEXES_TO_A_PLACE, _MOST_NEW_PLACES = 35, 100


def is_campaign(data: object) -> bool:
    return isinstance(data, Mapping) and any(plain(key) == CAMPAIGN for key in data)


@cache
def campaign_shape() -> Shape:
    """Its `name` is left out, since that follows the title."""
    shape = _changed(for_the_form(shape_of(Campaign)), "")
    order = (CAMPAIGN, "rules", "days", "notes", "map", "places", "factions", "options", "backdrop")
    fields = {each.key: each for each in shape.fields if each.key != "name"}
    fields["rules"] = Shape(
        Control.CHOICE,
        "rules",
        "Rules for battles",
        format="titled",
        common=True,
        default=Campaign.model_fields["rules"].default,
        choices=tuple(registry.rule_set_ids()),
        suggestions={each: registry.rule_set(each).title for each in registry.rule_set_ids()},
    )
    fields["backdrop"] = shape_of(Campaign).field("backdrop") or fields["backdrop"]
    return replace(shape, fields=tuple((dict.fromkeys(order, shape) | fields).values()))


def _changed(shape: Shape, keys: str) -> Shape:
    fields = (_changed(each, f"{keys}.{each.key}".lstrip(".")) for each in shape.fields)
    shape = replace(shape, fields=tuple(fields), entry=shape.entry and _changed(shape.entry, keys))
    if keys.startswith("options."):
        return replace(shape, common=shape.key in _USUAL_OPTIONS)
    return replace(shape, **_CHANGES.get(keys, {})) if shape.key else shape


def campaign_draft(campaign: Campaign) -> Stated:
    draft = with_backdrop(without_defaults(campaign), campaign)
    if campaign.name == campaign.campaign:
        draft.pop("name", None)
    return {CAMPAIGN: campaign.campaign, "rules": campaign.rules} | draft


def groups(holder: object, key: str) -> dict[int, dict[str, Any]]:
    """The entries of a draft's list that are keys with values, by their place in it."""
    found = holder.get(key) if isinstance(holder, dict) else None
    entries = enumerate(found) if isinstance(found, list) else ()
    return {index: each for index, each in entries if isinstance(each, dict)}


def in_a_new_region(draft: Stated, recipe: Recipe) -> Stated:
    """Moves the draft's places to a made-up region, or if it has none, makes them up too.

    An army at a place goes with it, and any other to its faction's first place, or its own
    part of the region if it holds none.
    """
    factions = groups(draft, "factions")
    sides = {plain(each.get("name")): side for side, each in factions.items()}
    if not (places := [*groups(draft, "places").values()]):
        usual = min(recipe.width * recipe.height // _HEXES_TO_A_PLACE, _MOST_NEW_PLACES)
        places = [{"held_by": each.get("name")} for each in factions.values()]
        places += [{} for _ in range(usual - len(places))]
    if len(places) > MOST_PLACES:
        raise WarroomError(f"The limit is {MOST_PLACES} places. Remove some.")
    holders = [sides.get(plain(each.get("held_by") or "")) for each in places]
    holders += [side for side in [*factions][:MOST_SIDES] if side not in holders]
    region = made_up(recipe, holders)
    known = {plain(each.get("at")): each for each in places if each.get("at")}
    for place, site in zip(places, region.sites, strict=False):
        place.pop("port", None)
        place |= {"name": place.get("name") or site.name, "at": site.at}
        place |= {"port": True} if site.port else {}
    known |= {plain(each["name"]): each for each in places}
    spots = [each["name"] for each in places] + [each.at for each in region.sites[len(places) :]]
    for side in factions.keys() & {*holders}:
        for army in groups(factions[side], "armies").values():
            stood = known.get(plain(army.get("at") or ""))
            army["at"] = stood["name"] if stood else spots[holders.index(side)]
    old = draft.get("map")
    scale = {"km": old["km"]} if isinstance(old, dict) and "km" in old else {}
    return draft | {"map": scale | region.map, "places": places}
