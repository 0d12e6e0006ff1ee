"""A unit as a scenario states it."""

from typing import Annotated

from pydantic import Field
from pydantic.config import JsonDict

from warroom.armies.characters.model import Characters
from warroom.engine.errors import Problem
from warroom.engine.house_rules.model import Tags
from warroom.engine.ladder import FAIR, GREAT, POOR, SUPERB
from warroom.engine.models import UNITS_LIMIT, WHOLE, Model, Name, Names, Word, YesNo
from warroom.ground.measured.lengths import Length, Measure, Place
from warroom.rules.fudgewar.scenario.armoury import equipment_list
from warroom.rules.fudgewar.scenario.equipment import Genre
from warroom.rules.fudgewar.scenario.traits import Trait, named

SCALE_LIMIT = 20
PIECES_LIMIT = 20
UP_FRONT = Field(json_schema_extra={"common": True})
Scale = Annotated[int, Field(ge=-SCALE_LIMIT, le=SCALE_LIMIT), WHOLE]


class UnitType(Word):
    COMMANDER = "commander"
    HERO = "hero"
    WARRIOR = "warrior"
    DRIVER = "driver"
    MEDIC = "medic"
    MECHANIC = "mechanic"
    VEHICLE = "vehicle"
    BASE = "base"
    CREATURE = "creature"
    CANNON_FODDER = "cannon fodder"


CARRIERS = frozenset({UnitType.VEHICLE, UnitType.BASE})
CHAMPIONS = frozenset({UnitType.COMMANDER, UnitType.HERO})
USUAL_TRAINING = dict.fromkeys(UnitType, FAIR) | {
    UnitType.COMMANDER: SUPERB,
    UnitType.HERO: GREAT,
    UnitType.CANNON_FODDER: POOR,
}
TRAIT_NAMES = {
    "training": "Training",
    "offense": "Offense",
    "hand_to_hand": "Hand-to-hand",
    "defense": "Defense",
    "damage_capacity": "Damage Capacity",
    "movement": "Movement",
}
SKILLS = ("offense", "hand_to_hand")
"""The traits that only heroes and commanders may have at Superb or better (2.26)."""


def _stock(schema: JsonDict) -> None:
    schema["stock"] = {
        kind.value: {"training": named(level)} for kind, level in USUAL_TRAINING.items()
    }


def _suggest(schema: JsonDict) -> None:
    pieces = equipment_list(Genre.ANY).items()
    schema["suggestions"] = {name: f"{each.summary()}; cost {each.cost}" for name, each in pieces}


class Unit(Model):
    name: Name
    """What one of its figures is called."""
    type: Annotated[UnitType, Field(json_schema_extra=_stock)] = UnitType.WARRIOR
    """Its part in the battle."""
    count: Annotated[int, Field(ge=1, le=UNITS_LIMIT), WHOLE] = 1
    """How many figures. They form a squad."""
    training: Annotated[Trait | None, UP_FRONT] = None
    """Its morale and leadership, and the highest level at which a trait has its plain cost."""
    offense: Annotated[Trait | None, UP_FRONT] = None
    """Its skill with its weapons. By default its Training."""
    hand_to_hand: Trait | None = None
    """By default its Offense or, if its first weapon is ranged or thrown, Training -2."""
    defense: Annotated[Trait | None, UP_FRONT] = None
    """Dodging and armour together. By default Training -2, plus its armour, up to a cap."""
    damage_capacity: Annotated[Trait | None, UP_FRONT] = None
    """Fair takes four injuries, plus its Scale. By default Fair, or its Training if lower."""
    movement: Annotated[Trait | None, UP_FRONT] = None
    """Its speed. By default Fair, or its Training if lower."""
    scale: Annotated[Scale | None, UP_FRONT] = None
    """Its size: 0 is a human, and each level is half as long again."""
    size: Length | None = None
    """In place of `scale`: the longest side of the toy itself."""
    equipment: Annotated[Names, Field(max_length=PIECES_LIMIT, json_schema_extra=_suggest)] = ()
    """What each figure carries, its main weapon first."""
    leadership: YesNo = False
    """A hero with it leads within 6 inches and a trooper within 3. A commander always leads."""
    squad: Name | None = None
    """Units that give the same name, or the name of another unit, form one squad."""
    capacity: Annotated[int, Field(ge=0, le=UNITS_LIMIT), WHOLE] | None = None
    """How many figures a vehicle or base holds, the driver included. By default 6."""
    inside: Name | None = None
    """The vehicle or base in which it starts. A driver with no place takes a free vehicle."""
    hidden: YesNo = False
    """It starts in ambush, in cover and unknown to the enemy."""
    at: Place | None = None
    """Where it starts. Left out, it is deployed in its side's zone."""
    facing: Annotated[int, Field(ge=0, le=359), WHOLE] | None = None
    """Degrees clockwise from the top of the table. By default it faces the enemy's zone."""
    base: Length | None = None
    """The width of its round base. By default an inch, plus half an inch a level of Scale."""
    characters: Characters = ()
    """Player characters. Each goes with one of its figures, or rides in a vehicle or base."""
    tags: Tags = ()
    """Words of your own by which house rules can name it."""

    def problems(self) -> list[Problem]:
        problems = [
            Problem(
                f"Only heroes and commanders may have Superb skills, and this is a {self.type}. "
                f"Lower its {TRAIT_NAMES[key]} to Great, or make it a hero.",
                (key,),
            )
            for key in SKILLS
            if self.type not in CHAMPIONS and (getattr(self, key) or 0) >= SUPERB
        ]
        carrier = self.type in CARRIERS
        faults = {
            "size": self.size and self.scale is not None and "Give `scale` or `size`, not both.",
            "capacity": self.capacity and not carrier and "Only a vehicle or base holds figures.",
            "inside": self.inside and carrier and "A vehicle or base cannot be carried.",
            "at": self.at and self.inside and "Give `at` or `inside`, not both.",
            "leadership": self.leadership and carrier and "A vehicle or base cannot lead.",
        }
        problems += [Problem(f"{text} Drop this.", (key,)) for key, text in faults.items() if text]
        problems += [
            Problem("A length of 0 is too small. Give more, or drop it.", (key,))
            for key, length in (("size", self.size), ("base", self.base))
            if length and Measure.CENTIMETRES.length(length) < 2
        ]
        return problems
