"""What is left of an army, as a side for the next battle, or as regiments for any rules."""

from msgspec.structs import replace

from warroom.armies import model as armies
from warroom.armies.characters.model import names, sheets_of
from warroom.armies.hooks import Guessed
from warroom.armies.model import General, Kind, Regiment
from warroom.engine.models import TROOPS_LIMIT
from warroom.engine.ruleset import Roster
from warroom.engine.seats import Side
from warroom.rules.yfb.book import accounts, muster
from warroom.rules.yfb.book.state import Army, State
from warroom.rules.yfb.scenario import model as spec
from warroom.rules.yfb.scenario.model import Arm, Scenario, Unit
from warroom.rules.yfb.scenario.points import MOST, POINT
from warroom.text.wording import NAME_LIMIT

TROOPS_A_POINT = 100
MOST_DAYS = 3650
FAIR_STRATEGY, STRATEGY_A_LEVEL = 7, 3


def roster(army: Army, given: spec.Side) -> Roster:
    """Those who fled rejoin, and those who joined or were summoned stay."""
    return [unit.model_dump(mode="json", exclude_defaults=True) for unit in _units(army, given)]


def _units(army: Army, given: spec.Side) -> tuple[Unit, ...]:
    return tuple(
        each.survivors.model_copy(
            update={
                "name": each.name,
                "characters": sheets_of(army.among(each.given.characters), each.given.characters),
            }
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
    with_units = {name for unit in units for name in names(unit.characters)}
    loose = [name[:NAME_LIMIT] for name in army.characters if name not in with_units]
    keys["characters"] = loose or None
    if army.camp:
        for key, most in (("stores", MOST), ("produces", spec.MOST_GROWN), ("engines", MOST)):
            keys[key] = min(most, getattr(army.camp, key) / POINT)
    return keys


def guess(state: State, side: Side, scenario: Scenario) -> Guessed:
    army, fielding = state.armies[side], scenario.fielding
    notes = [
        f"Might with no head count is taken as {_scale(scenario):,} Fair foot to the point, and a "
        "great being as one monster worth as many.",
        "Missile troops are taken as archers and priests as mages. Nobody is taken to ride.",
    ]
    if fielding:
        general = fielding.sides[side].army.general
    else:
        level = round((army.full_strategy - FAIR_STRATEGY) / STRATEGY_A_LEVEL)
        general = General(skill=armies.Quality.at(level))
        notes.append(
            "The general's skill is guessed from Strategy. Morale and spirit are not kept."
        )
    mouths = max(1, army.total + army.fled)
    days = min(army.camp.stores // mouths, MOST_DAYS) if army.camp else None
    sheets = [each for _, each in scenario.stated_characters()]

    def with_the_rest(first: Regiment, *others: Regiment) -> list[Regiment]:
        """Characters of no particular unit go with the first."""
        held = {each.name for regiment in others for each in regiment.characters}
        own = sheets_of((name for name in army.characters if name not in held), sheets)
        return [first.model_copy(update={"characters": own}), *others]

    if not accounts.itemised(army, scenario.sides[side]):
        whole = Unit.model_construct(might=army.full_might / POINT)
        only = _regiment(army.name, whole, _scale(scenario))
        return Guessed(with_the_rest(only), general, days, notes)
    both = [accounts.entries(each, scenario.sides[each.side]) for each in state.armies]

    def regiment(side: Side, place: int) -> Regiment:
        entry, stated = both[side][place], len(scenario.sides[side].units)
        held = entry.share.held
        if entry.came_from is not None and (origin := both[1 - side]):
            was, part = (
                regiment(1 - side, entry.came_from),
                held / origin[entry.came_from].share.held,
            )
        else:
            was = _regiment(entry.name, entry.given, _scale(scenario), being=place < stated)
            part = held / (entry.share.began or held) if held else 1
        characters = sheets_of(state.armies[side].among(entry.given.characters), sheets)
        changes = {"name": entry.name, "troops": _troops(was.troops * part)}
        return was.model_copy(update={**changes, "characters": characters})

    regiments = with_the_rest(*(regiment(side, at) for at in range(len(both[side]))))
    return Guessed(regiments, general, days, notes)


def _scale(scenario: Scenario) -> int:
    return scenario.fielding.scale if scenario.fielding else TROOPS_A_POINT


def _troops(count: float) -> int:
    return min(max(1, round(count)), TROOPS_LIMIT)


def _regiment(name: str, unit: Unit, scale: int, being: bool = False) -> Regiment:
    """A Might of its own is a monster's, if it may be a `being` and has no head count."""
    soldiers, monster = scale * (unit.might or 0), being and not unit.troops
    troops = unit.troops or (1 if monster else _troops(soldiers))
    kind = Kind.MAGES if unit.priests else Kind.ARCHERS if unit.arm is Arm.MISSILE else Kind.FOOT
    worth = min(max(round(soldiers / troops, 2), armies.LEAST_WORTH), armies.MOST_WORTH)
    keys = {
        "kind": Kind.MONSTERS if monster else kind,
        "quality": armies.Quality.FAIR if unit.might else unit.quality.value,
        "worth": worth if unit.might and worth != 1 else None,
        "pace": None if unit.pace == armies.Pace.AVERAGE.value else unit.pace.value,
        "flies": unit.arm is Arm.AERIAL,
        "fearsome": unit.fear > 0,
    }
    return Regiment.model_validate({"name": name, "troops": troops, **keys})
