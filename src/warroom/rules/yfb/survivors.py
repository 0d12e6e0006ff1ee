"""What is left of an army, as a scenario would state it for the next battle."""

from msgspec.structs import replace

from warroom.engine.ruleset import Roster
from warroom.rules.yfb import muster
from warroom.rules.yfb import scenario as spec
from warroom.rules.yfb.points import POINT
from warroom.rules.yfb.scenario import Arm
from warroom.rules.yfb.state import Army


def roster(army: Army, given: spec.Side) -> Roster:
    """Those who fled rejoin, and the dead and the deserters come from every unit alike."""
    left = army.total + army.fled
    if not left:
        return []
    if not given.units:
        arms = {Arm.MISSILE: army.arms[1], Arm.AERIAL: army.arms[2]}
        shares = {arm: left * part // army.arms[0] for arm, part in arms.items()}
        shares = {Arm.MELEE: left - sum(shares.values()), **shares}
        return [
            {"name": f"{arm.capitalize()} troops", "might": share / POINT, "arm": arm.value}
            for arm, share in shares.items()
            if share
        ]
    mustered = muster.might(given).value + round(POINT * given.lost_to_turncoats)
    share, units = min(1, left / mustered), []
    for unit in given.units:
        kept = unit.model_dump(mode="json", exclude_defaults=True)
        if unit.troops:
            kept["troops"] = max(1, round(unit.troops * share))
        if unit.might:
            kept["might"] = max(1, round(POINT * unit.might * share)) / POINT
        units.append(kept)
    return units


def aftermath(army: Army, given: spec.Side) -> dict[str, object]:
    """The march and turncoats are past. A total that overrode the units stays, less its losses."""
    keys: dict[str, object] = dict.fromkeys(("lost_to_turncoats", "march"))
    rejoined = replace(army, might=army.total + army.fled)
    totals = {"might": rejoined.might, "missile": rejoined.missile, "aerial": rejoined.aerial}
    for key, left in totals.items():
        overrode = given.units and rejoined.might and getattr(given, key) is not None
        keys[key] = left / POINT if overrode else None
    return keys
