"""Armies as sides of these rules. Each regiment is one unit, with a Might of its own."""

from collections.abc import Iterator
from math import ceil, floor
from typing import Any, NamedTuple

from warroom.armies.battles import ArmyBattle, Piece
from warroom.armies.fields import Ground
from warroom.armies.hooks import Fielded
from warroom.armies.model import Armour, Army, Condition, Kind, Quality, Regiment
from warroom.armies.pieces import apportion, cut
from warroom.engine.errors import BadInput, Problem
from warroom.engine.models import TROOPS_LIMIT
from warroom.engine.seats import SIDES, Side
from warroom.rules.yfb.scenario import model
from warroom.rules.yfb.scenario.circumstances import Circumstance, Cover
from warroom.rules.yfb.scenario.model import Arm
from warroom.rules.yfb.scenario.points import POINT
from warroom.text.wording import listed, with_plus

USUAL_MIGHT, SIEGE_MIGHT = 20, 10
"""Of the larger army. A CPD is in points, so against a higher Might walls count for little."""
MOST_FOR_SMALL_REGIMENTS, MOST_MIGHT = 200, 10_000

BY_QUALITY = {
    # What it multiplies Might by, or a general's Strategy; and Morale
    Quality.TERRIBLE: (0.25, model.Quality.POOR),
    Quality.POOR: (0.5, model.Quality.POOR),
    Quality.MEDIOCRE: (0.75, model.Quality.AVERAGE),
    Quality.FAIR: (1, model.Quality.AVERAGE),
    Quality.GOOD: (1.5, model.Quality.GOOD),
    Quality.GREAT: (2, model.Quality.VERY_GOOD),
    Quality.SUPERB: (4, model.Quality.EXCELLENT),
}
BY_KIND = {Kind.HORSE: 1.3, Kind.HORSE_ARCHERS: 1.3, Kind.MONSTERS: 0.95, Kind.MAGES: 0.5}
BY_ARMOUR = {Armour.NONE: 0.9, Armour.LIGHT: 1, Armour.HEAVY: 1.2}
BY_CONDITION = {Condition.FRESH: 1, Condition.TIRED: 0.9, Condition.SHAKEN: 0.8}
MAGIC = dict.fromkeys(Kind, 0.5) | {Kind.MAGES: 10, Kind.MONSTERS: 0}
"""To each point of a regiment's Might."""
MOST_FEAR = 5
"""A fearsome regiment's Fear is its Might, up to this, which steady armies withstand."""
STRATEGY = 0.5
"""A Fair general's in the field, to each point of the larger army's Might. Strategy is bid up to
an army's own Might, so a pool as large as that would double the larger army's lead."""
MOST_GAMBLED = 50
"""In per cent. Armies that may gamble everything do, and the loser is gone before a blow falls."""
OPEN_FIELD = "room to flee"
"""A modifier that takes away the Morale which Might gives, up to that of the usual Might. With
that Morale no damage puts anybody to flight, and a beaten army dies to the last."""


class Country(NamedTuple):
    cover: Cover
    hindrance: tuple[Circumstance, ...]
    """For a side that does not hold the ground."""
    forage: int


BY_GROUND = {
    Ground.OPEN: Country(Cover.PLAINS, (), 3),
    Ground.HILLS: Country(Cover.MIXED, (Circumstance.DIFFICULT_GROUND,), 4),
    Ground.WOODS: Country(Cover.FOREST, (Circumstance.DIFFICULT_GROUND,), 1),
    Ground.MARSH: Country(Cover.MIXED, (Circumstance.DIFFICULT_GROUND,), 5),
    Ground.RIVER: Country(Cover.MIXED, (Circumstance.DIFFICULT_GROUND,), 2),
    Ground.VILLAGE: Country(Cover.MIXED, (Circumstance.CONFINED,), 2),
}
RELIEF, GARRISON_STORES, BESIEGER_STORES = 30, 30, 10
"""In days."""
ENGINES = 2
"""A day's damage to the walls, to each point of the Might of engines."""


def field(battle: ArmyBattle) -> Fielded:
    scale = _scale(battle)
    (first, ours), (second, theirs) = (_side(battle, side, scale) for side in SIDES)
    country = BY_GROUND[battle.field.ground]
    keys: dict[str, Any] = {"sides": [first, second], "sky": {"cover": country.cover}}
    # A band that is narrow beside the armies makes each side sure enough to gamble all it may.
    band = min(max(round(_larger(battle) / scale / 2), 4), 1000)
    keys["options"] = {"might_band": band, "most_gambled": MOST_GAMBLED}
    if cpd := battle.field.walls:
        siege = {"cpd": cpd, "forage": country.forage, "relief": RELIEF}
        keys["siege"] = {"garrison": battle.field.held_by, **siege}
    return Fielded(keys, scale, (ours, theirs), [*_notes(battle, scale)])


def _strength(regiment: Regiment) -> float:
    """In average soldiers."""
    times = BY_QUALITY[regiment.quality][0] * BY_KIND.get(regiment.kind, 1)
    return regiment.soldiers * times * BY_ARMOUR[regiment.armour] * BY_CONDITION[regiment.condition]


def _soldiers(army: Army) -> float:
    return sum(map(_strength, army.regiments))


def _larger(battle: ArmyBattle) -> float:
    return max(map(_soldiers, battle.armies))


def _scale(battle: ArmyBattle) -> int:
    """It is finer than usual where an army would have more regiments than half points."""
    larger = _larger(battle)
    scale = ceil(larger / (SIEGE_MIGHT if battle.field.walls else USUAL_MIGHT))
    for army in battle.armies:
        if (regiments := len(army.regiments)) > 1:
            fine = floor(POINT * _soldiers(army) / regiments)
            scale = min(scale, max(fine, ceil(larger / MOST_FOR_SMALL_REGIMENTS)))
    scale = battle.scale or min(scale, TROOPS_LIMIT)
    if (least := ceil(larger / MOST_MIGHT)) > scale:
        advice = f"Use a scale of {least:,} or more." if least <= TROOPS_LIMIT else "Field fewer."
        message = f"An army would pass the limit of Might {MOST_MIGHT:,}. {advice}"
        raise BadInput([Problem(message, ("scale",))])
    return scale


def _mights(army: Army, scale: int) -> list[int]:
    """In halves. Every regiment has one, at the cost of the largest."""
    whole = max(round(POINT * _soldiers(army) / scale), len(army.regiments))
    mights = apportion(whole, [*map(_strength, army.regiments)])
    while 0 in mights:
        mights[mights.index(max(mights))] -= 1
        mights[mights.index(0)] = 1
    return mights


def _side(battle: ArmyBattle, side: Side, scale: int) -> tuple[dict[str, Any], list[Piece]]:
    army, holds = battle.armies[side], side == battle.holder
    mights = [each / POINT for each in _mights(army, scale)]
    kinds = [each.kind for each in army.regiments]
    shares = [_strength(each) / scale * MAGIC[each.kind] for each in army.regiments]
    magics = [each / POINT for each in apportion(round(POINT * sum(shares)), shares)]
    strategy = BY_QUALITY[army.general.skill][0] * (1 if battle.field.walls else STRATEGY)
    keys: dict[str, Any] = {
        "name": battle.side_names[side],
        "strategy": round(strategy * _larger(battle) / scale),
        "spells": None if Kind.MAGES in kinds else "none",
        "units": [*map(_unit, army.regiments, mights, magics)],
    }
    if battle.field.walls:
        usual = GARRISON_STORES if holds else BESIEGER_STORES
        keys["stores"] = sum(mights) * (usual if army.stores is None else army.stores)
        engines = (might for might, kind in zip(mights, kinds, strict=True) if kind is Kind.ENGINES)
        keys["engines"] = 0 if holds else ENGINES * sum(engines)
    else:
        hindrance = BY_GROUND[battle.field.ground].hindrance
        keys["circumstances"] = [Circumstance.WELL_SCOUTED] if holds else hindrance
        if steadying := floor(POINT * min(sum(mights), USUAL_MIGHT) / 4) / POINT:
            keys["modifiers"] = [{"name": OPEN_FIELD, "morale": -steadying, "rounds": 0}]
    sizes = dict(zip((each.id for each in army.regiments), mights, strict=True))
    return keys, [piece for _, piece in cut(army, lambda regiment: [sizes[regiment.id]])]


def _unit(regiment: Regiment, might: float, magic: float) -> dict[str, Any]:
    shoots = regiment.kind.shoots and regiment.kind is not Kind.MAGES
    steadiness = Quality.at(regiment.quality.level - 2 * (regiment.condition is Condition.SHAKEN))
    return {
        "name": regiment.name,
        "troops": regiment.troops,
        "might": might,
        "magic": magic,
        "morale": BY_QUALITY[steadiness][1],
        "arm": Arm.AERIAL if regiment.flies else Arm.MISSILE if shoots else Arm.MELEE,
        "fear": min(might, MOST_FEAR) * regiment.fearsome,
        "pace": regiment.speed.value,
        "characters": regiment.characters,
    }


def _notes(battle: ArmyBattle, scale: int) -> Iterator[str]:
    regiments = [each for army in battle.armies for each in army.regiments]
    for rule, named in (
        ("Pikes fight as any other foot", [r for r in regiments if r.kind is Kind.PIKES]),
        ("Fliers that shoot are only fliers", [r for r in regiments if r.flies and r.kind.shoots]),
        ("Pace counts only on a march", [r for r in regiments if r.pace]),
    ):
        if names := [*dict.fromkeys(each.name for each in named)]:
            more = [f"{len(names) - 5} more"] * (len(names) > 5)
            yield f"{rule}: {listed([*names[:5], *more])}."
    for name, army in zip(battle.side_names, battle.armies, strict=True):
        if (least := len(army.regiments)) > ceil(exact := POINT * _soldiers(army) / scale):
            yield (
                f"No regiment is less than half a point, so {name} has Might {with_plus(least)} "
                f"where its numbers give {exact / POINT:.2g}."
            )
