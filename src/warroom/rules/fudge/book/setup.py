"""The armies as a battle begins, with the Morale and Fighting Ability that Training gives."""

from warroom.armies.characters.model import names
from warroom.engine.seats import SIDES, Side
from warroom.mechanics.modifiers import Modifier
from warroom.mechanics.names import distinct_names
from warroom.rules.fudge.book.ability import obstacle
from warroom.rules.fudge.book.contingents import combined
from warroom.rules.fudge.book.morale import on_the_ladder
from warroom.rules.fudge.book.state import Army, Leader, Siege, State, Unit
from warroom.rules.fudge.scenario import model as spec
from warroom.rules.fudge.scenario.model import Options


def muster(scenario: spec.Scenario) -> State:
    first, second = (_army(side, scenario.sides[side], scenario.options) for side in SIDES)
    if (plan := scenario.siege) is None:
        return State((first, second))
    siege = Siege(scenario.garrison, plan.stores, plan.supply_line, plan.difficulty, plan.relief)
    return State((first, second), siege)


def training(unit: spec.Unit, side: spec.Side) -> int:
    return next(each for each in (unit.training, side.training, side.ability) if each is not None)


def starting_morale(unit: spec.Unit, side: spec.Side, options: Options) -> int:
    """Source (Morale): it is the same as Training, with any bonus or penalty that the GM gives."""
    base = training(unit, side) if side.morale is None else side.morale
    return base + side.morale_bonus + unit.morale_bonus * options.separate


def unit_id(side: Side, number: int) -> str:
    return f"{'ab'[side]}{number}"


def new_unit(key: str, name: str, unit: spec.Unit, side: spec.Side, options: Options) -> Unit:
    """Source (Training): both Morale and Fighting Ability are derived from it."""
    morale = on_the_ladder(starting_morale(unit, side, options))
    scale = side.scale if unit.scale is None else unit.scale
    return Unit(
        id=key,
        name=name,
        training=training(unit, side),
        skill=training(unit, side) if side.ability is None else side.ability,
        morale=morale,
        full_morale=morale,
        troops=unit.troops,
        full_troops=unit.troops,
        scale=scale,
        damage_scale=scale if unit.damage_scale is None else unit.damage_scale,
        leads=unit.leads,
        characters=names(unit.characters),
        tags=unit.tags,
    )


def own_units(index: Side, side: spec.Side, options: Options) -> list[Unit]:
    """A side's units, each as it would be alone."""
    stated = side.contingents
    titles = distinct_names([unit.name or f"Unit {at}" for at, unit in enumerate(stated, 1)])
    pairs = enumerate(zip(titles, stated, strict=True), 1)
    return [new_unit(unit_id(index, at), name, unit, side, options) for at, (name, unit) in pairs]


def _army(index: Side, side: spec.Side, options: Options) -> Army:
    units = combined(own_units(index, side, options), options)
    modifiers = [Modifier(*each) for each in side.modifiers.items()]
    if side.obstacle is not None:
        modifiers.append(Modifier(*obstacle(side.obstacle, "obstacle")))
    leader = Leader(side.leader.name, side.leader.tactics) if side.leader else None
    return Army(index, side.name, units, leader, tuple(modifiers), side.ability is not None)
