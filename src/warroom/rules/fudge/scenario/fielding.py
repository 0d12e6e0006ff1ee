"""How an army of regiments becomes a side under these rules."""

from collections.abc import Callable, Iterator
from math import ceil, fsum
from typing import Any

from warroom.armies.battles import ArmyBattle
from warroom.armies.fields import Ground
from warroom.armies.hooks import Fielded
from warroom.armies.model import Armour, Army, Condition, Kind, Quality, Regiment
from warroom.armies.pieces import cut, least_scale
from warroom.engine.models import TROOPS_LIMIT
from warroom.engine.seats import SIDES, Side
from warroom.rules.sieges import LONGEST_SIEGE
from warroom.text.wording import counted, listed

OPTIONS = {"contingents": "separate", "criticals": True, "casualties": True}

LARGEST_SCALE = 10
"""A creature that is worth more is several troops, so that one casualty only wounds it."""
NUMBERS = {2.5: +2, 1.5: +1}
"""The modifier for having so many times the enemy's soldiers."""
EQUIPMENT = {Armour.NONE: 0, Armour.LIGHT: 0.5, Armour.HEAVY: 1}
ADVANTAGES: dict[str, Callable[[Regiment], float]] = {
    "more cavalry": lambda each: each.kind.mounted,
    "more pikes": lambda each: each.kind is Kind.PIKES,
    "more archers": lambda each: each.kind in (Kind.ARCHERS, Kind.HORSE_ARCHERS),
    "magical aid": lambda each: 4 * (each.kind is Kind.MAGES),
    "artillery": lambda each: 4 * (each.kind is Kind.ENGINES),
    "flying troops": lambda each: each.flies,
    "fearsome troops": lambda each: each.fearsome,
    "better equipment": lambda each: EQUIPMENT[each.armour],
}
"""What each of a regiment's soldiers adds to an advantage. A side's greatest gives it +1."""
LEAST_LEAD = 0.1
"""How much greater a share of its army a side needs. The smaller army needs more."""
NO_GROUND_FOR_CAVALRY = (Ground.WOODS, Ground.MARSH, Ground.VILLAGE)
WALLS_TO_A_LEVEL = 5


def field(battle: ArmyBattle) -> Fielded:
    scale = least_scale(battle, TROOPS_LIMIT)
    pieces = [cut(army, lambda each: [_size(each, scale)[0]]) for army in battle.armies]
    sides, notes = [], [*_ground_notes(battle)]
    for side, given in enumerate(battle.sides):
        advantages = _advantages(battle, side)
        modifiers = dict(_modifiers(battle, side, advantages))
        sides.append({"name": given.name, "modifiers": modifiers, **_side(given.army, scale)})
        notes += (f"{given.name}: {note}" for note in _notes(given.army, scale, advantages))
    keys = {"options": OPTIONS, "sides": sides, "siege": _siege(battle)}
    first, second = ([piece for _, piece in pieces[side]] for side in SIDES)
    return Fielded(keys, scale, (first, second), notes)


def _side(army: Army, scale: int) -> dict[str, Any]:
    units = [_unit(each, scale) for each in army.regiments]
    if any("scale" in unit for unit in units):  # The largest may then not be the strongest.
        strengths = [each.soldiers for each in army.regiments]
        units[strengths.index(max(strengths))]["leads"] = True
    leader = {"name": army.general.name, "tactics": army.general.skill.level}
    shared = {"training": units[0].pop("training")} if len(units) == 1 else {}
    return {"leader": leader, "units": units, **shared}


def _size(regiment: Regiment, scale: int) -> tuple[int, int]:
    """Its troops and their Scale. One of Scale 5 kills as many as five, and is as hard to kill."""
    if (worth := regiment.worth_of_one / scale) < 1.5:
        return max(1, round(regiment.troops * worth)), 0
    parts = ceil(worth / LARGEST_SCALE)
    return regiment.troops * parts, round(worth / parts)


def _unit(regiment: Regiment, scale: int) -> dict[str, Any]:
    troops, size = _size(regiment, scale)
    shaken = regiment.condition is Condition.SHAKEN and regiment.quality is not Quality.TERRIBLE
    unit = {"name": regiment.name, "troops": troops, "training": regiment.quality.level}
    others = {"scale": size, "morale_bonus": -shaken, "characters": regiment.characters}
    return unit | {key: each for key, each in others.items() if each}


def _soldiers(army: Army, weight: Callable[[Regiment], float]) -> float:
    return fsum(each.soldiers * weight(each) for each in army.regiments)


def _advantages(battle: ArmyBattle, side: Side) -> list[str]:
    """Those in which a side leads by enough, the greatest first."""
    ours, theirs = battle.armies[side], battle.armies[1 - side]
    leads = {
        name: _soldiers(ours, weight) / ours.soldiers - _soldiers(theirs, weight) / theirs.soldiers
        for name, weight in ADVANTAGES.items()
    }
    if battle.field.walls or battle.field.ground in NO_GROUND_FOR_CAVALRY:
        del leads["more cavalry"]
    least = LEAST_LEAD * max(theirs.soldiers / ours.soldiers, 1) - 1e-9
    return sorted((name for name in leads if leads[name] >= least), key=lambda name: -leads[name])


def _exhausted(army: Army) -> bool:
    return _soldiers(army, lambda each: each.condition is not Condition.FRESH) >= army.soldiers / 2


def _modifiers(battle: ArmyBattle, side: Side, advantages: list[str]) -> Iterator[tuple[str, int]]:
    army, ground = battle.armies[side], battle.field
    ratio = army.soldiers / battle.armies[1 - side].soldiers
    if levels := next((levels for least, levels in NUMBERS.items() if ratio >= least), 0):
        yield "greater strength", levels
    if advantages:
        yield advantages[0], +1
    if _exhausted(army):
        yield "exhausted", -1
    if battle.holder == 1 - side and ground.ground is not Ground.OPEN and not ground.walls:
        yield "attacking a strong point", -1


def _siege(battle: ArmyBattle) -> dict[str, object] | None:
    if battle.holder is None or not battle.field.walls:
        return None
    garrison = battle.sides[battle.holder]
    stores = min(garrison.army.stores or 0, LONGEST_SIEGE)
    walls = round(battle.field.walls / WALLS_TO_A_LEVEL)
    return {"garrison": garrison.name, "stores": stores, "walls": walls}


def _ground_notes(battle: ArmyBattle) -> Iterator[str]:
    ground, holder = battle.field.ground, battle.holder
    if battle.field.walls:
        yield "Walls take the place of the ground, and cavalry gives no advantage."
        if holder is not None and battle.armies[holder].stores is None:
            yield "The garrison states no `stores`, so it goes hungry from the first day."
    elif ground in NO_GROUND_FOR_CAVALRY:
        yield f"The ground ({ground}) gives cavalry no advantage."
    elif holder is None and ground is not Ground.OPEN:
        yield f"The ground ({ground}) counts only for a side that holds it."
    elif holder is not None and ground is Ground.OPEN:
        yield "Open ground gives nothing to the side that holds it."


def _notes(army: Army, scale: int, advantages: list[str]) -> Iterator[str]:
    for each in army.regiments:
        troops, size = _size(each, scale)
        if each.worth_of_one != 1 and troops != each.troops:
            of_scale = f" of Scale {size}" if size else ""
            yield f"worth turns {each.name} into {counted(troops, 'fighter')}{of_scale}."
    unused = [
        name.removeprefix("more ")
        for name, weight in ADVANTAGES.items()
        if name not in advantages[:1] and any(weight(each) >= 1 for each in army.regiments)
    ]
    if unused:
        yield f"nothing is added for {listed(unused)}; only one clear advantage counts."
    if not _exhausted(army) and any(each.condition is Condition.TIRED for each in army.regiments):
        yield "tiredness counts only when half of the army is not fresh."
    if any(each.pace for each in army.regiments):
        yield "pace does not count, since nobody moves."
