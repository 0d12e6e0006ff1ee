"""Raising the armies: Training, Morale, and the two ways of combining contingents."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from warroom.engine.seats import Side
from warroom.mechanics.names import distinct_names
from warroom.rules.fudge.book.ability import obstacle
from warroom.rules.fudge.book.state import Army, Battle, Leader, Modifier, Siege, Unit
from warroom.rules.fudge.scenario import model as spec
from warroom.rules.fudge.scenario.model import Contingents, Options
from warroom.rules.ladder import LEGENDARY, TERRIBLE


def muster(scenario: spec.Scenario) -> Battle:
    first, second = (_army(side, scenario.sides[side], scenario.options) for side in (0, 1))
    if (plan := scenario.siege) is None:
        return Battle((first, second))
    siege = Siege(scenario.garrison, plan.stores, plan.supply_line, plan.difficulty, plan.relief)
    return Battle((first, second), siege)


def on_the_ladder(level: int) -> int:
    return max(TERRIBLE, min(level, LEGENDARY))


def contingents(side: spec.Side) -> tuple[spec.Unit, ...]:
    """A side without units is short for a single one."""
    return side.units or (spec.Unit(name=side.name, troops=side.troops),)


def training(unit: spec.Unit, side: spec.Side) -> int:
    return next(each for each in (unit.training, side.training, side.ability) if each is not None)


def largest_group(units: Iterable[tuple[int, int | None]]) -> int:
    """The Training that most troops have, from each unit's Training and troops.

    The source gives a merged army this Training. Of equal groups the first counts (a ruling).
    """
    groups = Counter[int]()
    for level, troops in units:
        groups[level] += troops or 0
    return max(groups, key=groups.__getitem__)


def model_unit(unit: spec.Unit, side: spec.Side, options: Options) -> spec.Unit:
    """The unit whose Training this one fights with: in a merged army, one of the largest group."""
    if options.contingents is Contingents.SEPARATE:
        return unit
    units = contingents(side)
    level = largest_group((training(each, side), each.troops) for each in units)
    return next(each for each in units if training(each, side) == level)


def morale_bonus(unit: spec.Unit, side: spec.Side, options: Options) -> int:
    separate = options.contingents is Contingents.SEPARATE
    return side.morale_bonus + (unit.morale_bonus if separate else 0)


def starting_morale(unit: spec.Unit, side: spec.Side, options: Options) -> int:
    """Morale is Training, with whatever bonus or penalty the GM gives."""
    base = training(unit, side) if side.morale is None else side.morale
    return base + morale_bonus(unit, side, options)


def _names(side: spec.Side) -> list[str]:
    units = contingents(side)
    if len(units) == 1:
        return [units[0].name or side.name]
    return distinct_names([unit.name or f"Unit {number}" for number, unit in enumerate(units, 1)])


def _army(index: Side, side: spec.Side, options: Options) -> Army:
    units = []
    merged = options.contingents is Contingents.MERGED
    largest = model_unit(contingents(side)[0], side, options)
    names = _names(side)
    for number, unit in enumerate(contingents(side), 1):
        model = largest if merged else unit
        morale = on_the_ladder(starting_morale(model, side, options))
        scale = side.scale if unit.scale is None else unit.scale
        units.append(
            Unit(
                id=unit_id(index, number),
                name=names[number - 1],
                training=training(unit, side),
                skill=training(model, side) if side.ability is None else side.ability,
                morale=morale,
                full_morale=morale,
                troops=unit.troops,
                full_troops=unit.troops,
                scale=scale,
                damage_scale=scale if unit.damage_scale is None else unit.damage_scale,
                leads=unit.leads,
                characters=(*(side.characters if number == 1 else ()), *unit.characters),
            )
        )
    modifiers = [Modifier(name, levels) for name, levels in side.modifiers.items()]
    if side.obstacle is not None:
        modifiers.append(obstacle(side.obstacle, "obstacle"))
    leader = Leader(side.leader.name, side.leader.tactics) if side.leader else None
    return Army(index, side.name, tuple(units), leader, tuple(modifiers), side.ability is not None)


def unit_id(side: Side, number: int) -> str:
    return f"{'ab'[side]}{number}"


def reinforced(army: Army, unit: Unit, options: Options) -> Army:
    """Newcomers to a merged army share its Morale; if they make their group its largest, it takes
    their Training, and its Morale moves by as much (a ruling)."""
    if options.contingents is Contingents.SEPARATE:
        return replace(army, units=(*army.units, unit))
    lead = army.lead
    groups = [(each.training, each.troops) for each in (*army.units, unit)]
    largest = largest_group(groups[:-1]) != largest_group(groups)
    shift = unit.training - lead.skill if largest and not army.stated else 0
    units = (
        replace(
            each,
            skill=lead.skill + shift,
            morale=on_the_ladder(lead.morale + shift),
            full_morale=on_the_ladder(lead.full_morale + shift),
            hunger=lead.hunger,
        )
        for each in (*army.units, unit)
    )
    return replace(army, units=tuple(units))
