"""What is left of an army, as a scenario would state it for the next battle."""

from warroom.engine.ruleset import Roster
from warroom.engine.seats import Side
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.stats import Stats
from warroom.rules.grid.scenario.units import NO_LEADER, Kind


def roster(field: Battlefield, side: Side) -> Roster:
    """Those who fled the field are among them."""
    left = (unit for unit in field.units if unit.side == side and unit.strength)
    return [_entry(field.stats(unit), unit.strength) for unit in left]


def _entry(stats: Stats, strength: int) -> dict[str, object]:
    keys = ("attack", "dexterity", "command", "move", "armour", "shield")
    figures = {key: getattr(stats, key) for key in keys} | {"weapon": str(stats.weapon)}
    extras = {
        "ranged": stats.ranged and str(stats.ranged),
        "cavalry": stats.cavalry,
        "attacks": stats.attacks > 1 and stats.attacks,
        "kind": stats.kind is not Kind.TROOPS and stats.kind.value,
        "leader": stats.leader if stats.led else NO_LEADER,
        "characters": list(stats.characters),
    }
    stated = {key: value for key, value in extras.items() if value}
    return {"name": stats.name, "strength": strength, **figures, **stated}


def aftermath(field: Battlefield, side: Side) -> dict[str, object]:
    """The general rides with the same unit, by its present name, if any of it is left."""
    if (general := field.state.generals[side]) is None:
        return {}
    host = field.units[general.unit]
    rides = {"rides_with": field.name(host)} if host.strength else {}
    return {"general": {"name": general.name, "command": general.command, **rides}}
