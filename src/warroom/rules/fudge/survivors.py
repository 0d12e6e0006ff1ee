"""What is left of an army, as a scenario would state it for the next battle."""

from warroom.engine.ruleset import Roster
from warroom.rules.fudge import scenario as spec
from warroom.rules.fudge.muster import on_the_ladder
from warroom.rules.fudge.state import Army
from warroom.rules.ladder import level_name


def roster(army: Army) -> Roster:
    """Those who fled muster again; only the dead are gone."""
    units: Roster = []
    for unit in army.units:
        stated = {
            "name": unit.name,
            "troops": unit.troops,
            "training": level_name(on_the_ladder(unit.training)),
            "scale": unit.scale,
            "damage_scale": unit.damage_scale if unit.damage_scale != unit.scale else None,
            "leads": unit.leads or None,
            "characters": [*unit.characters] or None,
        }
        if unit.troops != 0:
            units.append({key: value for key, value in stated.items() if value is not None})
    return units


def aftermath(army: Army, given: spec.Side) -> dict[str, object]:
    """An army that was stated without units stays so, unless it has gained one."""
    if given.units or len(army.units) > 1 or army.units[0].damage_scale != army.units[0].scale:
        return dict.fromkeys(("troops", "characters"))
    left = next(iter(roster(army)), {})
    keys = ("troops", "training", "scale", "characters")
    return {"units": None} | {key: left.get(key) for key in keys}
