"""Unit creation: from what a scenario states to a unit's card."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from math import log

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.board import INCH
from warroom.engine.ladder import FAIR, GREAT, LEGENDARY
from warroom.ground.measured.lengths import Measure
from warroom.rules.fudgewar.scenario.armoury import SIDEARMS, equipment_list
from warroom.rules.fudgewar.scenario.equipment import RINGS, Equipment, Use
from warroom.rules.fudgewar.scenario.options import Options
from warroom.rules.fudgewar.scenario.traits import ABYSMAL
from warroom.rules.fudgewar.scenario.units import (
    CARRIERS,
    CHAMPIONS,
    SCALE_LIMIT,
    USUAL_TRAINING,
    Unit,
    UnitType,
)
from warroom.text.parsing import plain

USUAL_CAPACITY = 6


class Weapon(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    name: str
    use: Use
    damage: int
    range: int = 0
    rings: int = 0
    """Of its blast; 0 if it strikes one figure."""
    uses: int | None = None
    fixed: bool = False

    @property
    def bands(self) -> tuple[int, int, int]:
        """Where its short, medium and long ranges end."""
        return self.range // 2, self.range, 2 * self.range


UNARMED = Weapon("no weapon", Use.HAND_TO_HAND, 0)


class Card(Struct, frozen=True, dict=True, cache_hash=True):
    """All that play needs to know of a design."""

    name: str
    type: UnitType
    training: int
    offense: int
    hand_to_hand: int
    defense: int
    damage_capacity: int
    movement: int
    scale: int
    equipment: tuple[str, ...]
    weapons: tuple[Weapon, ...]
    command: int
    """Its command radius; 0 without Leadership."""
    capacity: int

    @cached_property
    def is_vehicle(self) -> bool:
        return self.type is UnitType.VEHICLE

    @cached_property
    def is_base(self) -> bool:
        return self.type is UnitType.BASE

    @cached_property
    def ranged(self) -> tuple[Weapon, ...]:
        return tuple(each for each in self.weapons if each.range)

    @cached_property
    def hand_weapons(self) -> tuple[Weapon, ...]:
        return tuple(each for each in self.weapons if each.use is Use.HAND_TO_HAND)

    @cached_property
    def mines(self) -> tuple[Weapon, ...]:
        return tuple(each for each in self.weapons if each.use is Use.MINE)

    @cached_property
    def hits(self) -> int:
        """Source (2.23): Fair Damage Capacity is four hits, and each level or Scale adds one."""
        return max(self.damage_capacity + 4 + self.scale, 1)


def scale_of(size: int, human: int) -> int:
    """House: each level of Scale is half as long again as the one below."""
    return max(-SCALE_LIMIT, min(round(log(size / human, 1.5)), SCALE_LIMIT))


def command_radius(kind: UnitType, leadership: bool, communicator: bool) -> int:
    """Source (2.4): a commander leads to 12" (24" with a communicator), a hero 6", a trooper 3"."""
    if kind is UnitType.COMMANDER:
        return (24 if communicator else 12) * INCH
    return (6 if kind is UnitType.HERO else 3) * INCH if leadership else 0


def untrained(training: int) -> int:
    """Source (2.21, 2.22): unarmoured Defense and a shooter's hand-to-hand are Training -2."""
    return max(training - 2, ABYSMAL)


def armoured(training: int, pieces: Iterable[Equipment]) -> int:
    """Source (2.22): armour adds to Defense. House: by how many levels."""
    return untrained(training) + sum(piece.defense for piece in pieces)


class CardMaker:
    """Builds units under one scenario's options and equipment."""

    def __init__(self, options: Options, measure: Measure, added: Sequence[Equipment]) -> None:
        self.options, self.measure = options, measure
        pieces = (*equipment_list(options.genre).values(), *added)
        self.stock: Mapping[str, Equipment] = {plain(piece.name): piece for piece in pieces}

    def piece(self, name: str) -> Equipment:
        return self.stock[plain(name)]

    def weapon(self, piece: Equipment, carried: int = 1) -> Weapon:
        reach = self.measure.length(piece.range or 0)
        mine = piece.kind is Use.MINE
        uses = (piece.uses or mine) * carried or None
        rings = max(RINGS[piece.blast], int(mine))
        return Weapon(piece.name, piece.kind, piece.damage, reach, rings, uses, piece.fixed)

    def kit(self, kind: UnitType, names: Sequence[str]) -> list[Equipment]:
        """Source (2.332): a driver always has a personal weapon."""
        pieces = [self.piece(name) for name in names]
        if kind is UnitType.DRIVER and not self.weapons(pieces):
            pieces.append(self.piece(SIDEARMS.get(self.options.genre, "knife")))
        return pieces

    def weapons(self, pieces: Sequence[Equipment]) -> tuple[Weapon, ...]:
        arms = [piece for piece in pieces if piece.kind not in (Use.ARMOUR, Use.COMMUNICATOR)]
        return tuple(self.weapon(piece, arms.count(piece)) for piece in dict.fromkeys(arms))

    def card(self, unit: Unit) -> Card:
        """Ruling: unstated skills and Defense stop at Great, but for heroes and commanders."""
        pieces = self.kit(unit.type, unit.equipment)
        weapons = self.weapons(pieces)
        training = _stated(unit.training, USUAL_TRAINING[unit.type])
        ordinary = min(training, FAIR)
        best = LEGENDARY if unit.type in CHAMPIONS else GREAT
        offense = _stated(unit.offense, min(training, best))
        shooter = bool(weapons and weapons[0].range)
        scale, length = unit.scale or 0, self.measure.length
        if unit.size:
            scale = scale_of(length(unit.size), length(self.options.human_size))
        communicator = any(piece.kind is Use.COMMUNICATOR for piece in pieces)
        return Card(
            name=unit.name,
            type=unit.type,
            training=training,
            offense=offense,
            hand_to_hand=_stated(unit.hand_to_hand, untrained(training) if shooter else offense),
            defense=_stated(unit.defense, min(armoured(training, pieces), best)),
            damage_capacity=_stated(unit.damage_capacity, ordinary),
            movement=_stated(unit.movement, ordinary),
            scale=scale,
            equipment=tuple(piece.name for piece in pieces),
            weapons=weapons,
            command=command_radius(unit.type, unit.leadership, communicator),
            capacity=_stated(unit.capacity, USUAL_CAPACITY) if unit.type in CARRIERS else 0,
        )

    def refitted(self, card: Card, names: Sequence[str]) -> Card:
        """The card with other equipment, and its traits as they were."""
        pieces = self.kit(card.type, names)
        communicator = any(piece.kind is Use.COMMUNICATOR for piece in pieces)
        return replace(
            card,
            equipment=tuple(piece.name for piece in pieces),
            weapons=self.weapons(pieces),
            command=command_radius(card.type, bool(card.command), communicator),
        )

    def radius(self, unit: Unit, card: Card) -> int:
        """House: a base is an inch wide, and half an inch more for each level of Scale."""
        if unit.base:
            return self.measure.length(unit.base) // 2
        return max(2 + card.scale, 1) * INCH // 4


def _stated(value: int | None, default: int) -> int:
    return default if value is None else value
