"""What is left of an army, as a scenario would state it for the next battle."""

from msgspec.structs import replace

from warroom.engine.ruleset import Roster
from warroom.rules.yfb.book import accounts, muster
from warroom.rules.yfb.book.state import Army
from warroom.rules.yfb.scenario import model as spec
from warroom.rules.yfb.scenario.model import Unit
from warroom.rules.yfb.scenario.points import MOST, POINT


def roster(army: Army, given: spec.Side) -> Roster:
    """Those who fled rejoin, and those who joined or were summoned stay."""
    return [unit.model_dump(mode="json", exclude_defaults=True) for unit in _units(army, given)]


def _units(army: Army, given: spec.Side) -> tuple[Unit, ...]:
    if army.began is None:
        return ()
    return tuple(
        each.survivors.model_copy(
            update={"name": each.name, "characters": army.among(each.given.characters)}
        )
        for each in accounts.entries(army, given)
        if each.survivors
    )


def aftermath(army: Army, given: spec.Side) -> dict[str, object]:
    """The march and turncoats are past. Totals that override the units are as they now stand."""
    keys: dict[str, object] = dict.fromkeys(
        ("lost_to_turncoats", "march", "might", "missile", "aerial")
    )
    if not (units := _units(army, given)):
        return keys
    rejoined = replace(army, might=army.total + army.fled)
    mustered = replace(
        rejoined, arms=muster.arms(given.model_copy(update={**keys, "units": units}))
    )
    for key in ("might", "missile", "aerial"):
        left = getattr(rejoined, key)
        # More than rounding sets them apart only where the GM has changed the army's arms.
        changed = abs(left - getattr(mustered, key)) > 1
        if changed or (given.units and getattr(given, key) is not None):
            keys[key] = left / POINT
    if given.magic is not None:
        keys["magic"] = min(MOST, given.magic + sum(each.magic for each in army.arrivals) / POINT)
    with_units = {name for unit in units for name in unit.characters}
    keys["characters"] = [name for name in army.characters if name not in with_units] or None
    if army.camp:
        for key in ("stores", "produces", "engines"):
            keys[key] = min(MOST, getattr(army.camp, key) / POINT)
    return keys
