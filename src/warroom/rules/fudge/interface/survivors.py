"""What is left of an army, as a scenario would state it for the next battle."""

from warroom.engine.ruleset import Roster
from warroom.engine.seats import Side
from warroom.rules.fudge.book.morale import on_the_ladder
from warroom.rules.fudge.book.state import Army, State
from warroom.rules.fudge.scenario import model as spec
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
    """With its present leader. An army stated without units stays so, unless it gained one."""
    leader = army.leader and {"name": army.leader.name, "tactics": level_name(army.leader.tactics)}
    if given.units or len(army.units) > 1 or army.units[0].damage_scale != army.units[0].scale:
        return {"leader": leader, "troops": None, "characters": None}
    left = next(iter(roster(army)), {})
    keys = ("troops", "training", "scale", "characters")
    return {"leader": leader, "units": None} | {key: left.get(key) for key in keys}


def carried_over(state: State, side: Side, scenario: spec.Scenario) -> dict[str, object]:
    """A garrison keeps its stores and its supply line as they stand."""
    siege, plan = state.siege, scenario.siege
    if siege is None or plan is None or side != siege.garrison:
        return {}
    stated = plan.model_dump(mode="json", exclude_none=True, exclude_defaults=True)
    return {"siege": stated | {"stores": siege.stores, "supply_line": siege.supply_line}}
