"""Armies of regiments as FudgeWar units. All of it is house rules."""

from collections.abc import Container, Iterator
from math import ceil, log
from typing import NamedTuple

from warroom.armies.battles import ArmyBattle, Piece
from warroom.armies.fields import Landmark, plan
from warroom.armies.hooks import Fielded
from warroom.armies.late_regiments import late_regiments
from warroom.armies.model import Armour, Army, Condition, General, Kind, Pace, Regiment
from warroom.armies.pieces import cut, evenly, least_scale
from warroom.engine.errors import BadInput, Problem
from warroom.engine.ladder import FAIR, GREAT, LEGENDARY
from warroom.engine.seats import Side
from warroom.mechanics.names import unused_name
from warroom.rules.fudgewar.scenario import battlefield
from warroom.rules.fudgewar.scenario.cards import untrained
from warroom.rules.fudgewar.scenario.traits import ABYSMAL, named
from warroom.text.wording import listed

FIGURES = 25
"""A side's, at the scale that is chosen when none is stated."""
SQUAD = 5
TURNS = 30
NARROWEST, WIDE, WIDEST = 48, 96, 600
"""Tables, in inches. An army that would need more than a wide one stands in two lines."""


class Arm(NamedTuple):
    weapons: tuple[str, ...]
    scale: int = 0
    movement: int = 0
    defense: int = 0


ARMS = {
    Kind.MONSTERS: Arm(("jaws",)),
    Kind.PIKES: Arm(("spear",), defense=+1),
    Kind.FOOT: Arm(("sword",)),
    Kind.MAGES: Arm(("fireball", "knife")),
    Kind.ENGINES: Arm(("catapult", "knife"), movement=-2),
    Kind.ARCHERS: Arm(("bow", "club")),
    Kind.HORSE_ARCHERS: Arm(("bow", "knife"), scale=1, movement=+3, defense=-1),
    Kind.HORSE: Arm(("spear",), scale=1, movement=+3),
}
"""In the order in which they deploy, from the centre out to the flanks."""
ARMOUR = {Armour.NONE: ((), 0), Armour.LIGHT: (("mail",), 2), Armour.HEAVY: (("plate",), 3)}
"""What is worn, and what it adds to Defense."""
PACES = {Pace.FAST: +1, Pace.AVERAGE: 0, Pace.SLOW: -1}
FLYING = +3
"""Added to Movement."""


class Might(NamedTuple):
    """What is added to a figure that is a match for so many ordinary ones."""

    figures: float
    scale: int = 0
    offense: int = 0
    defense: int = 0


MIGHTS = (
    Might(1),
    Might(1.4, scale=1),
    Might(2, scale=2, offense=1),
    Might(3.5, scale=3, offense=2),
    Might(7, scale=4, offense=2),
    Might(12, scale=4, offense=2, defense=1),
)
"""A figure strikes once a turn and is at -1 for each injury, so a tougher one only makes a draw."""
TOUGHEST = 5
"""The most that Defense and Scale come to, so that a sword can still injure."""
LEAST_MONSTER = 2
"""A figure of monsters is a match for so many, where there are enough of them."""


class _Figures(NamedTuple):
    """A regiment at the battle's scale."""

    number: int
    worth: float
    """Of one of them, in ordinary figures."""

    @property
    def might(self) -> Might:
        return min(MIGHTS, key=lambda each: abs(log(each.figures / self.worth)))


def field(battle: ArmyBattle) -> Fielded:
    mightiest = max(regiment.worth_of_one for army in battle.armies for regiment in army.regiments)
    scale = battle.scale or max(least_scale(battle, FIGURES), ceil(mightiest / MIGHTS[-1].figures))
    frontage = max(_frontage(army, scale, side) for side, army in enumerate(battle.armies))
    width = ceil(max(NARROWEST, min(1.2 * frontage, WIDE), frontage / 2))
    sides, pieces, notes = [], [], [*_field_notes(battle)]
    for side, stated in enumerate(battle.sides):
        late = [key for owner, key in late_regiments(battle) if owner == side]
        units, own = zip(*_units(stated.army, scale, late), strict=True)
        zone = {"zone": battlefield.held_zone(side, width)} if side == battle.holder else {}
        sides.append({"name": stated.name, "units": [*units], **zone})
        pieces.append(own)
        notes += _army_notes(stated.name, stated.army, scale)
    options = {"turns": TURNS}
    keys = {"options": options, "table": battlefield.table(battle, width), "sides": sides}
    return Fielded(keys, scale, (pieces[0], pieces[1]), notes)


def _figures(regiment: Regiment, scale: int) -> _Figures:
    """No figure stands for less than one creature, so a great one is a single mighty figure."""
    worth = regiment.soldiers / scale
    least = LEAST_MONSTER if regiment.kind is Kind.MONSTERS else 1
    number = min(max(round(worth / least), 1), regiment.troops)
    rounded = number < regiment.troops and least == 1
    return _Figures(number, min(worth, 1) if rounded else worth / number)


def _frontage(army: Army, scale: int, side: Side) -> float:
    """In inches, of the army in one line."""
    inches = 0.0
    for regiment in army.regiments:
        figures = _figures(regiment, scale)
        inches += figures.number * (1.25 + (ARMS[regiment.kind].scale + figures.might.scale) / 2)
    if inches > 2 * WIDEST:
        message = f"At a scale of {scale:,} this army is too large for any table. "
        advice = "Raise `scale`, or leave it out."
        raise BadInput([Problem(message + advice, ("sides", side, "army"))])
    return inches


def _escort(army: Army, scale: int, late: Container[str] = ()) -> Regiment | None:
    """The regiment of ordinary figures that can best spare one to be the general's.

    It is none of those, by id, that arrive `late`.
    """
    figures = [(each, _figures(each, scale)) for each in army.regiments if each.id not in late]
    able = [
        (each, own.number) for each, own in figures if own.number > 1 and own.might.figures == 1
    ]
    return max(able, key=lambda pair: (not pair[0].kind.shoots, pair[1]), default=(None, 0))[0]


def _units(army: Army, scale: int, late: Container[str]) -> list[tuple[dict[str, object], Piece]]:
    escort, units, seen = _escort(army, scale, late), [], set()

    def squads(regiment: Regiment) -> list[int]:
        general = [1] * (regiment is escort)
        return [*evenly(_figures(regiment, scale).number - len(general), SQUAD), *general]

    pieces = sorted(cut(army, squads), key=lambda pair: [*ARMS].index(pair[0].kind))
    generals = [piece for regiment, piece in pieces if regiment is escort][-1:]
    for regiment, piece in pieces:
        unit = _traits(regiment, _figures(regiment, scale).might)
        if regiment.id not in seen:
            unit["characters"] = [*regiment.characters]
            seen.add(regiment.id)
        if generals and piece is generals[0]:
            name = unused_name(army.general.name or "General", (each.name for _, each in pieces))
            piece = piece.model_copy(update={"name": name})
            best = max(regiment.quality, army.general.skill, key=lambda each: each.level)
            unit |= _traits(regiment.model_copy(update={"quality": best}), MIGHTS[0])
            unit |= {"type": "commander", "training": army.general.skill.value}
        units.append(({"name": piece.name, "count": int(piece.size), **unit}, piece))
    return units


def _traits(regiment: Regiment, might: Might) -> dict[str, object]:
    arm, level = ARMS[regiment.kind], regiment.quality.level
    worn, armour = ARMOUR[regiment.armour]
    skill = level + might.offense - (regiment.condition is not Condition.FRESH)
    defense = min(untrained(level) + armour + arm.defense, GREAT) + might.defense
    scale = arm.scale + might.scale
    levels = {
        "training": level - (regiment.condition is Condition.SHAKEN),
        "offense": min(skill, GREAT),
        "hand_to_hand": min(skill - regiment.kind.shoots, GREAT),
        "defense": min(defense, TOUGHEST - scale),
        "damage_capacity": FAIR,
        "movement": PACES[regiment.speed] + (FLYING if regiment.flies else arm.movement),
    }
    monster = regiment.kind is Kind.MONSTERS
    return {
        "type": "creature" if monster else "warrior",
        **{key: named(min(max(each, ABYSMAL), LEGENDARY)) for key, each in levels.items()},
        "scale": scale,
        "equipment": [*arm.weapons, *(() if monster else worn)],
    }


def _field_notes(battle: ArmyBattle) -> Iterator[str]:
    if battle.field.walls:
        yield "FudgeWar has no sieges: walls of any strength give heavy cover, and must be climbed."
    if any(each.landmark is Landmark.HILL for each in plan(battle.field, battle.holder)):
        yield "FudgeWar has no heights: a hill only blocks sight."


def _army_notes(side: str, army: Army, scale: int) -> Iterator[str]:
    worths = [(each, _figures(each, scale).worth) for each in army.regiments]
    concerned = {
        "FudgeWar has no fear, so being fearsome does nothing for {}.": [
            each for each, _ in worths if each.fearsome
        ],
        "Nothing flies in FudgeWar, so wings give only speed to {}.": [
            each for each, _ in worths if each.flies
        ],
        "FudgeWar has no reach, so pikes give only +1 Defense to {}.": [
            each for each, _ in worths if each.kind is Kind.PIKES
        ],
        "A whole figure is more than twice the worth of {}.": [
            each for each, worth in worths if worth < 0.5
        ],
        "The mightiest figure falls short of the worth of {}. A larger `scale` mends that.": [
            each for each, worth in worths if worth > 1.5 * MIGHTS[-1].figures
        ],
    }
    for note, regiments in concerned.items():
        if regiments:
            yield f"{side}: {note.format(listed(each.name for each in regiments))}"
    if army.general != General() and not _escort(army, scale):
        yield f"{side}: No regiment can spare an ordinary figure, so the general takes no part."
    if army.stores is not None:
        yield f"{side}: Stores do not count in FudgeWar, and are kept as they are."
