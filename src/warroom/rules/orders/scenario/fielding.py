"""How an army of regiments becomes a side under these rules. Every figure here is a house rule."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any, NamedTuple

from warroom.armies.battles import ArmyBattle, ArmySide, Piece
from warroom.armies.fields import Ground
from warroom.armies.hooks import Fielded
from warroom.armies.model import Armour, Army, Condition, Kind, Pace, Quality, Regiment
from warroom.armies.pieces import cut, evenly, least_scale
from warroom.engine.errors import BadInput, Problem
from warroom.rules.orders.scenario import drawn_field
from warroom.rules.orders.scenario.stock import MOST_DICE, MOST_STANDS
from warroom.rules.orders.scenario.units import MOST_HITS, Save
from warroom.text.wording import NAME_LIMIT, counted, listed

STANDS_FOR_AN_EVENING, STANDS_LIMIT = 36, 600
STANDS_TO_A_UNIT, UNITS_TO_A_HERO, MOST_WIZARDS = 4, 6, 2
HITS = 3
"""Of a stand of ordinary soldiers."""
MOST_STRENGTH = 6
"""How many ordinary stands one stand of great creatures can count for."""
SLOW_TURNS = 12
"""For armies that would hardly meet in the usual six, and a few shots would decide it."""


class Arm(NamedTuple):
    type: str
    """The line of the army lists whose symbol it takes."""
    flank: int
    """How far from the centre of the line it deploys."""
    move: int
    attacks: int
    range: int = 0
    shots: int = 1


class Change(NamedTuple):
    intelligence: int = 0
    attacks: int = 0
    hits: int = 0


KINDS = {
    Kind.FOOT: Arm("levy", 1, move=8, attacks=3),
    Kind.PIKES: Arm("spearmen", 0, move=6, attacks=4),
    Kind.ARCHERS: Arm("archers", 3, move=8, attacks=1, range=16),
    Kind.HORSE: Arm("light horse", 5, move=12, attacks=4),
    Kind.HORSE_ARCHERS: Arm("light horse", 6, move=12, attacks=2, range=12),
    Kind.MAGES: Arm("archers", 2, move=8, attacks=1, range=12, shots=2),
    Kind.MONSTERS: Arm("mire wyrm", 0, move=8, attacks=3),
    Kind.ENGINES: Arm("ballistas", 4, move=6, attacks=1, range=30, shots=2),
}
QUALITIES = {
    Quality.TERRIBLE: Change(intelligence=-2, attacks=-1, hits=-1),
    Quality.POOR: Change(intelligence=-1, attacks=-1),
    Quality.MEDIOCRE: Change(intelligence=-1),
    Quality.FAIR: Change(),
    Quality.GOOD: Change(intelligence=+1),
    Quality.GREAT: Change(intelligence=+1, attacks=+1),
    Quality.SUPERB: Change(intelligence=+2, attacks=+1, hits=+1),
}
CONDITIONS = {
    Condition.FRESH: Change(),
    Condition.TIRED: Change(attacks=-1),
    Condition.SHAKEN: Change(intelligence=-1, attacks=-1),
}
SAVES = {Armour.NONE: Save.NONE, Armour.LIGHT: Save.SIX, Armour.HEAVY: Save.FOUR}
PACES = {Pace.FAST: +2, Pace.AVERAGE: 0, Pace.SLOW: -2}
FLYING_MOVE, FEARSOME_ATTACKS, INTELLIGENCE = 16, +1, 3
GENERALS = dict(zip(Quality, (1, 2, 3, 4, 5, 5, 6), strict=True))
"""A general's Intelligence, from Terrible to Superb."""


def field(battle: ArmyBattle) -> Fielded:
    scale = least_scale(battle, STANDS_FOR_AN_EVENING)
    for side in battle.sides:
        if (stands := side.army.soldiers / scale) > STANDS_LIMIT:
            least = ceil(max(army.soldiers for army in battle.armies) / STANDS_LIMIT)
            message = (
                f"{side.name} comes to {ceil(stands):,} stands, and a table holds {STANDS_LIMIT} a "
                f"side. Raise `scale` to {least:,} or more, or leave it out."
            )
            raise BadInput([Problem(message, ("scale",))])
    lines = [_in_line(cut(army, lambda each: _sizes(each, scale))) for army in battle.armies]
    sides = [_side(side, line, scale) for side, line in zip(battle.sides, lines, strict=True)]
    first, second = ([piece for _, piece in line] for line in lines)
    notes = [f"{s.name}: {note}" for s in battle.sides for note in _notes(s.army, scale)]
    keys = {"sides": sides, **drawn_field.keys(battle, (first, second))}
    if battle.field.ground is Ground.RIVER or any(map(_sluggish, battle.armies)):
        keys["options"] = {**keys.get("options", {}), "turns": SLOW_TURNS}
    return Fielded(keys, scale, (first, second), [*drawn_field.notes(battle), *notes])


def _sluggish(army: Army) -> bool:
    """Whether most of it fails more orders than usual."""
    dull = (
        each.soldiers
        for each in army.regiments
        if QUALITIES[each.quality].intelligence + CONDITIONS[each.condition].intelligence < 0
    )
    return sum(dull) > army.soldiers / 2


def _sizes(regiment: Regiment, scale: int) -> list[int]:
    """The stands of each of its units. A great creature has several, which are its wounds."""
    creature = regiment.worth_of_one / scale
    if creature < 2:
        return evenly(max(round(regiment.soldiers / scale), 1), STANDS_TO_A_UNIT)
    each = max(min(round(creature / 2), MOST_STANDS), ceil(creature / MOST_STRENGTH))
    if each > STANDS_TO_A_UNIT / 2:
        return evenly(each, MOST_STANDS) * regiment.troops
    return [each * creatures for creatures in evenly(regiment.troops, STANDS_TO_A_UNIT // each)]


def _strength(regiment: Regiment, scale: int) -> float:
    """How many ordinary stands each of its stands counts for."""
    return regiment.soldiers / scale / sum(_sizes(regiment, scale))


def _in_line(pieces: list[tuple[Regiment, Piece]]) -> list[tuple[Regiment, Piece]]:
    """From left to right. Each kind is shared between the flanks, outside the kinds before it."""
    line: list[tuple[Regiment, Piece]] = []
    for flank in sorted({arm.flank for arm in KINDS.values()}):
        alike = [each for each in pieces if KINDS[each[0].kind].flank == flank]
        line = [*alike[: len(alike) // 2], *line, *alike[len(alike) // 2 :]]
    return line


def _figures(regiment: Regiment, scale: int) -> dict[str, Any]:
    arm, strength = KINDS[regiment.kind], _strength(regiment, scale)
    changes = QUALITIES[regiment.quality], CONDITIONS[regiment.condition]
    change = Change(*map(sum, zip(*changes, strict=True)))
    attacks = max(arm.attacks + change.attacks + FEARSOME_ATTACKS * regiment.fearsome, 1)

    def scaled(figure: int, most: int) -> int:
        return min(max(round(figure * strength), 1), most)

    return {
        "type": arm.type,
        "intelligence": max(INTELLIGENCE + change.intelligence, 1),
        "move": f'{(FLYING_MOVE if regiment.flies else arm.move) + PACES[regiment.speed]}"',
        "attacks": scaled(attacks, MOST_DICE),
        "hits": scaled(HITS + change.hits, MOST_HITS),
        "save": SAVES[regiment.armour].value,
        **({"range": f'{arm.range}"', "shots": scaled(arm.shots, MOST_DICE)} if arm.range else {}),
    }


def _side(side: ArmySide, line: Sequence[tuple[Regiment, Piece]], scale: int) -> dict[str, Any]:
    """A regiment's player characters, or its wizard, are with its first unit."""
    general, units, wizards = side.army.general, [], []
    figures = {each.id: _figures(each, scale) for each in side.army.regiments}
    first = {regiment.id: piece for regiment, piece in reversed(line)}
    for regiment, piece in line:
        units.append({"name": piece.name, "stands": int(piece.size), **figures[regiment.id]})
        if piece is first[regiment.id]:
            units[-1]["characters"] = regiment.characters
            if regiment.kind is Kind.MAGES:
                wit = figures[regiment.id]["intelligence"]
                wizards.append({"type": "wizard", "intelligence": wit, "joins": piece.name})
    name = general.name or f"General of {side.name}"[:NAME_LIMIT]
    lord = {"name": name, "type": "lord", "intelligence": GENERALS[general.skill]}
    heroes = [{"type": "hero"}] * ceil(len(units) / UNITS_TO_A_HERO)
    characters = [lord, *heroes, *wizards[:MOST_WIZARDS]]
    return {"name": side.name, "characters": characters, "units": units}


def _notes(army: Army, scale: int) -> Iterator[str]:
    for each in army.regiments:
        if each.worth_of_one >= 2 * scale:
            stands, strength = sum(_sizes(each, scale)), _strength(each, scale)
            into = f"{counted(stands, 'stand')} of {strength:.2g} times the usual attacks and hits"
            yield f"worth turns {each.name} into {into}."
    if few := [each.name for each in army.regiments if each.soldiers * HITS * 2 < scale]:
        yield f"the weakest stand that the rules allow is still too strong for {listed(few)}."
    if any(each.flies for each in army.regiments):
        yield f"those that fly move {FLYING_MOVE} inches, but cross no unit, water or cliff."
    if any(each.fearsome for each in army.regiments):
        yield "these rules have no fear, so the fearsome gain an attack."
    if sum(each.kind is Kind.MAGES for each in army.regiments) > MOST_WIZARDS:
        yield f"only {MOST_WIZARDS} regiments of mages bring a wizard."
    if army.stores is not None:
        yield "stores do not count, since a battle is over in a day."
