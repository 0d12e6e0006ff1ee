"""How an army of regiments becomes a side under these rules. Every figure is a house rule."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any, NamedTuple

from warroom.armies.battles import ArmyBattle, Piece
from warroom.armies.hooks import Fielded
from warroom.armies.model import Armour, Army, Condition, Kind, Pace, Regiment
from warroom.armies.pieces import cut, evenly, least_scale
from warroom.engine.errors import BadInput, Problem
from warroom.engine.models import UNITS_LIMIT
from warroom.engine.seats import SIDES
from warroom.mechanics.names import distinct_names
from warroom.rules.grid.scenario.fielded_map import FieldedMap
from warroom.rules.grid.scenario.units import FULL_UNIT
from warroom.text.parsing import plain
from warroom.text.wording import NAME_LIMIT, listed


class Line(NamedTuple):
    """The figures of a regiment of Fair quality and average pace."""

    attack: int
    dexterity: int
    move: int
    shield: int
    weapon: str
    ranged: str | None = None
    kind: str | None = None


LINES = {
    Kind.FOOT:          Line(1,  0,  6, 1, "d8"),
    Kind.PIKES:         Line(1,  0,  5, 0, "d6, reach 2"),
    Kind.ARCHERS:       Line(1,  2,  6, 0, "d4",  "d8, 150 m"),
    Kind.HORSE:         Line(2,  3, 11, 1, "d8+1"),
    Kind.HORSE_ARCHERS: Line(1,  4, 12, 0, "d6",  "d6, 100 m"),
    Kind.MAGES:         Line(1,  1,  6, 0, "4d6", "10d6, 120 m, reload half", "mage"),
    Kind.MONSTERS:      Line(1,  0,  7, 0, "6d6", None, "single"),
    Kind.ENGINES:       Line(0, -2,  4, 0, "d4",  "2d8+2, 300 m, reload 1"),
}  # fmt: skip
FAIR_COMMAND = 2
"""Each level of quality adds 1 to attack and to Command, and so does a general's skill."""
ARMOUR = {Armour.NONE: 0, Armour.LIGHT: 1, Armour.HEAVY: 3}
MOVE = {Pace.FAST: +2, Pace.AVERAGE: 0, Pace.SLOW: -2}
ATTACK_AND_COMMAND = {Condition.FRESH: (0, 0), Condition.TIRED: (-1, 0), Condition.SHAKEN: (-1, -2)}
FLYING_MOVE, FEARSOME_ATTACK = +4, +2

OPTIONS = {"numbers_steady": True}
"""Without it, breaking the line decides battles whatever the armies' sizes."""
EVENING = 12 * FULL_UNIT
"""The most fighters that a side has, unless the battle states its scale."""


def field(battle: ArmyBattle) -> Fielded:
    greatest = max(each.worth_of_one for army in battle.armies for each in army.regiments)
    scale = battle.scale or max(least_scale(battle, EVENING), ceil(greatest / FULL_UNIT))
    _check_size(battle, scale)
    armies = _named_apart(battle, [cut(army, lambda r: _sizes(r, scale)) for army in battle.armies])
    ground, sides = FieldedMap(battle, [*map(len, armies)]), []
    for side, given in enumerate(battle.sides):
        places = ground.line_up(side, [regiment.kind for regiment, _ in armies[side]])
        units = [unit | {"at": at} for unit, at in zip(_units(armies[side]), places, strict=True)]
        general = {"name": given.army.general.name, "rides_with": _bodyguard(armies[side])}
        command = {"command": FAIR_COMMAND + given.army.general.skill.level}
        sides.append({"name": given.name, "general": general | command, "units": units})
    notes = [f"{side.name}: {note}" for side in battle.sides for note in _notes(side.army, scale)]
    first, second = ([piece for _, piece in army] for army in armies)
    keys = {"options": OPTIONS, "sides": sides, **ground.keys()}
    return Fielded(keys, scale, (first, second), [*ground.notes(), *notes])


def _sizes(regiment: Regiment, scale: int) -> list[int]:
    """A creature is as many fighters as it is worth, and stays in one unit if it fits into one."""
    if 1 < (worth := regiment.worth_of_one / scale) <= FULL_UNIT:
        return [round(each * worth) for each in evenly(regiment.troops, int(FULL_UNIT / worth))]
    return evenly(max(1, round(regiment.soldiers / scale)), FULL_UNIT)


def _check_size(battle: ArmyBattle, scale: int) -> None:
    fighters = sum(army.soldiers for army in battle.armies) / scale
    sizes = (len(_sizes(each, scale)) for army in battle.armies for each in army.regiments)
    if fighters > UNITS_LIMIT * FULL_UNIT or sum(sizes) > UNITS_LIMIT:
        fault = f"At this scale the armies are more than the {UNITS_LIMIT:,} units that a map holds"
        raise BadInput([Problem(f"{fault}. Raise it, or leave it out.", ("scale",))])


Pieces = Sequence[tuple[Regiment, Piece]]


def _named_apart(battle: ArmyBattle, armies: Sequence[Pieces]) -> list[Pieces]:
    """No two units of a battle share a name, so a name that both sides use gains the side's."""
    uses = Counter(plain(piece.name) for army in armies for _, piece in army)
    wanted = [
        f"{piece.name} ({battle.side_names[side]})"[:NAME_LIMIT].rstrip()
        if uses[plain(piece.name)] > 1
        else piece.name
        for side in SIDES
        for _, piece in armies[side]
    ]
    names = iter(distinct_names(wanted))
    return [[(r, p.model_copy(update={"name": next(names)})) for r, p in army] for army in armies]


def _units(pieces: Pieces) -> Iterator[dict[str, Any]]:
    """A regiment's characters are in its first unit."""
    last = None
    for regiment, piece in pieces:
        characters = {"characters": regiment.characters} if regiment is not last else {}
        yield {"name": piece.name, "strength": piece.size, **_figures(regiment), **characters}
        last = regiment


def _figures(regiment: Regiment) -> dict[str, Any]:
    line, level = LINES[regiment.kind], regiment.quality.level
    attack, command = ATTACK_AND_COMMAND[regiment.condition]
    return line._asdict() | {
        "attack": line.attack + level + attack + FEARSOME_ATTACK * regiment.fearsome,
        "command": FAIR_COMMAND + level + command,
        "move": line.move + MOVE[regiment.speed] + FLYING_MOVE * regiment.flies,
        "armour": ARMOUR[regiment.armour],
        "cavalry": regiment.kind.mounted or None,
    }


def _bodyguard(pieces: Pieces) -> str | None:
    """The general rides with the best of the large units. The first need not be named."""
    largest = max(piece.size for _, piece in pieces)
    large = (each for each in pieces if 2 * each[1].size >= largest)
    best = max(large, key=lambda each: (not each[0].kind.shoots, each[0].quality.level))
    return None if best is pieces[0] else best[1].name


def _notes(army: Army, scale: int) -> Iterator[str]:
    remarks: dict[str, list[str]] = {}
    for each in army.regiments:
        worth = each.worth_of_one / scale
        holds = {
            "worth is counted as fighters, so losses wound before they kill": worth >= 1.5,
            "a creature is too great for one unit at this scale, and is several": worth > FULL_UNIT,
            "less than one fighter at this scale is fielded as one": each.soldiers < scale / 2,
            f"nothing flies under these rules, so flying adds {FLYING_MOVE} to a move": each.flies,
            f"these rules have no fear, so it adds {FEARSOME_ATTACK} to attack": each.fearsome,
        }
        for remark in filter(holds.get, holds):
            remarks.setdefault(remark, []).append(each.name)
    for remark, names in remarks.items():
        shown = names if len(names) <= 6 else [*names[:5], f"{len(names) - 5} more"]
        yield f"{remark} ({listed(shown)})."
    if army.stores is not None:
        yield "stores do not count, since a battle lasts less than a day."
