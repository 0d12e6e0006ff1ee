"""What is left of an army, as these rules' own units or as regiments."""

from collections import Counter

from warroom.armies import model as armies
from warroom.armies.characters.model import sheets_of
from warroom.armies.hooks import Guessed
from warroom.engine.house_rules.declaration import Labels
from warroom.engine.house_rules.listing import words_for_units
from warroom.engine.models import TROOPS_LIMIT
from warroom.engine.ruleset import Roster
from warroom.engine.seats import SIDES, Side
from warroom.rules.grid.book.accounts import greatest_strength
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.house.might import quality, shoots
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.stats import Stats
from warroom.rules.grid.scenario.fielding import ARMOUR, FAIR_COMMAND, LINES
from warroom.rules.grid.scenario.model import UNNAMED_GENERAL
from warroom.rules.grid.scenario.units import NO_LEADER, Kind
from warroom.text.parsing import plain

_MIGHTY = 6
"""From this attack up, a fighter is more than a soldier of any quality."""
_SOLDIER = 30
"""The `quality` of Fair foot in light armour."""
_GUESSES = (
    "Weapons and mounts gave each unit's kind, attack and Command its quality, and armour without "
    "shields its armour. Every pace is the usual one.",
    f"An attack of {_MIGHTY} or more became worth, and a single attacker is one creature.",
)


def roster(field: Battlefield, side: Side) -> Roster:
    """Those who fled the field are among them."""
    named = words_for_units(field.setting.scenario)
    left = (unit for unit in field.units if unit.side == side and unit.survivors)
    return [_entry(field.stats(unit), unit.strength, named) for unit in left]


def _entry(stats: Stats, strength: int, named: Labels) -> dict[str, object]:
    """Its stock type and its body's name stay with it as tags, if house rules have them `named`."""
    was = [
        each for each in (stats.stock, stats.group) if plain(each) in named - {plain(stats.name)}
    ]
    keys = ("attack", "dexterity", "command", "move", "armour", "shield")
    figures = {key: getattr(stats, key) for key in keys} | {"weapon": str(stats.weapon)}
    extras = {
        "ranged": stats.ranged and str(stats.ranged),
        "cavalry": stats.cavalry,
        "attacks": stats.attacks > 1 and stats.attacks,
        "kind": stats.kind is not Kind.TROOPS and stats.kind.value,
        "leader": stats.leader if stats.led else NO_LEADER,
        "characters": list(stats.characters),
        "tags": [*dict.fromkeys((*stats.tags, *was))],
    }
    stated = {key: value for key, value in extras.items() if value}
    return {"name": stats.name, "strength": strength, **figures, **stated}


def aftermath(field: Battlefield, side: Side) -> dict[str, object]:
    """The general rides on with any of the same unit, and the zone has room for the survivors."""
    scenario, keys = field.setting.scenario, dict[str, object]()
    if general := field.state.generals[side]:
        host = field.units[general.unit]
        rides = {"rides_with": field.name(host)} if host.survivors else {}
        keys["general"] = {"name": general.name, "command": general.command, **rides}
    units = [sum(unit.side == s and unit.survivors > 0 for unit in field.units) for s in SIDES]
    zone = scenario.zone_for(units, side, field.land)
    return keys if zone == scenario.sides[side].zone else keys | {"zone": zone}


def guess_army(field: Battlefield, side: Side) -> Guessed:
    """The units into which one body was split are one regiment again."""
    units = [unit for unit in field.units if unit.side == side]
    stats = [field.stats(unit) for unit in units]
    groups = Counter(each.group for each in stats)
    regiments = [
        _regiment(field, unit, each.group if groups[each.group] > 1 else each.name)
        for unit, each in zip(units, stats, strict=True)
    ]
    notes = [*_GUESSES[: 1 + any(each.worth for each in regiments)]]
    if not (general := field.state.generals[side]):
        notes.append("It had no general, and is given one of Fair skill.")
        return Guessed(regiments, armies.General(), notes=notes)
    name = None if general.name == UNNAMED_GENERAL else general.name
    skill = armies.Quality.at(general.command - FAIR_COMMAND)
    return Guessed(regiments, armies.General(name=name, skill=skill), notes=notes)


def _kind(stats: Stats) -> armies.Kind:
    if stats.kind is Kind.MAGE:
        return armies.Kind.MAGES
    if stats.cavalry:
        return armies.Kind.HORSE_ARCHERS if shoots(stats) else armies.Kind.HORSE
    if stats.kind is Kind.SINGLE or stats.attack >= _MIGHTY:
        return armies.Kind.MONSTERS
    if shoots(stats):
        return armies.Kind.ARCHERS
    return armies.Kind.PIKES if stats.weapon.reach > 1 else armies.Kind.FOOT


def _regiment(field: Battlefield, unit: Unit, name: str) -> armies.Regiment:
    stats, fielding = field.stats(unit), field.setting.scenario.fielding
    troops = greatest_strength(field, unit) * (fielding.scale if fielding else 1)
    kind, level, worth = _kind(stats), stats.command * stats.led - FAIR_COMMAND, 1.0
    if stats.attack >= _MIGHTY:
        worth = max(1, quality(stats) / _SOLDIER)
    else:
        level = round((level + stats.attack - LINES[kind].attack) / 2)
    if stats.kind is Kind.SINGLE:
        troops, worth = 1, troops * worth
    return armies.Regiment(
        name=name,
        troops=min(troops, TROOPS_LIMIT),
        kind=kind,
        quality=armies.Quality.at(level),
        armour=min(ARMOUR, key=lambda each: abs(ARMOUR[each] - stats.armour)),
        worth=min(round(worth, 1), armies.MOST_WORTH) if worth > 1 else None,
        tags=stats.tags,
        characters=sheets_of(stats.characters, field.setting.sheets),
    )
