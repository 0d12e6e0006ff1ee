"""What is left of an army, as a scenario would state it for the next battle, or as regiments."""

from collections.abc import Sequence
from math import sqrt

from warroom.armies.characters.model import Character, sheets_of
from warroom.armies.hooks import Guessed
from warroom.armies.model import LEAST_WORTH, General, Kind, Quality, Regiment
from warroom.engine.ladder import level_name
from warroom.engine.ruleset import Roster
from warroom.engine.seats import Side
from warroom.rules.fudge.book.morale import on_the_ladder
from warroom.rules.fudge.book.state import Army, State, Unit
from warroom.rules.fudge.scenario import model as spec
from warroom.rules.fudge.scenario.model import GREATEST_SCALE
from warroom.text.wording import NAME_LIMIT

UNCOUNTED = 1000
"""The troops that are guessed for a unit that states none."""


def roster(army: Army) -> Roster:
    """Those who fled muster again; only the dead are gone."""
    units: Roster = []
    for unit in army.present:
        damage_scale = max(-GREATEST_SCALE, min(unit.damage_scale, GREATEST_SCALE))
        stated = {
            "name": unit.name,
            "troops": unit.troops,
            "training": level_name(on_the_ladder(unit.training)),
            "scale": unit.scale,
            "damage_scale": damage_scale if damage_scale != unit.scale else None,
            "leads": unit.leads or None,
            "characters": _characters(unit) or None,
            "tags": [*unit.tags] or None,
        }
        if unit.troops != 0:
            units.append({key: value for key, value in stated.items() if value is not None})
    return units


def _characters(unit: Unit) -> list[str]:
    return [name[:NAME_LIMIT] for name in unit.characters]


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


def guess_army(state: State, side: Side, sheets: Sequence[Character]) -> Guessed:
    army, siege = state.armies[side], state.siege
    notes = [
        "Training became quality, up to Superb. These rules have no kinds of troops or armour."
    ]
    if any(unit.scale or unit.damage_scale for unit in army.units):
        notes.append("Scale became worth, and those of Scale 2 or more are monsters.")
    if any(unit.full_troops is None for unit in army.units):
        notes.append(f"A unit that states no troops is taken to have {UNCOUNTED:,}.")
    if army.modifiers:
        notes.append("Its modifiers belonged to that battle, and are left out.")
    if army.leader is None:
        notes.append("It had no leader, and is given a general of Fair skill.")
    general = General(
        name=army.leader_name, skill=Quality.at(army.leader.tactics if army.leader else 0)
    )
    stores = siege.stores if siege and siege.garrison == side else None
    return Guessed([_regiment(unit, sheets) for unit in army.units], general, stores, notes)


def _regiment(unit: Unit, sheets: Sequence[Character]) -> Regiment:
    """Its worth lies between how hard it is to kill and how many it kills."""
    hardiness, kills = (max(1, each) / max(1, -each) for each in (unit.scale, unit.damage_scale))
    worth = max(round(sqrt(hardiness * kills), 2), LEAST_WORTH)
    return Regiment(
        name=unit.name,
        troops=unit.full_troops or UNCOUNTED,
        kind=Kind.MONSTERS if unit.scale > 1 else Kind.FOOT,
        quality=Quality.at(unit.training),
        worth=None if worth == 1 else worth,
        characters=sheets_of(unit.characters, sheets),
    )
