"""An army as people state it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from math import fsum
from typing import Annotated, Any, Self

from pydantic import (
    BeforeValidator,
    Field,
    SerializerFunctionWrapHandler,
    field_serializer,
    model_validator,
)

from warroom.armies.characters.model import Characters
from warroom.engine.errors import Problem
from warroom.engine.house_rules.model import Tags
from warroom.engine.ladder import read_trait
from warroom.engine.models import WHOLE, Model, Name, Troops, Word, YesNo
from warroom.engine.scenario import repeated_names
from warroom.text.parsing import decimal_number, plain, whole_number
from warroom.text.wording import quoted

MOST_REGIMENTS = 200
SOLDIER_HP = 11
LEAST_WORTH, MOST_WORTH = 0.1, 100_000
_HIT_DICE = re.compile(r"(?<=\d)\s?(hp|\([\dd\s+\u2212-]+\))$", re.IGNORECASE)


class Kind(Word):
    FOOT = "foot"
    PIKES = "pikes"
    ARCHERS = "archers"
    HORSE = "horse"
    HORSE_ARCHERS = "horse archers"
    MAGES = "mages"
    MONSTERS = "monsters"
    ENGINES = "engines"

    @classmethod
    def synonyms(cls) -> Mapping[str, "Kind"]:
        return {
            "infantry": cls.FOOT,
            "pikemen": cls.PIKES,
            "bowmen": cls.ARCHERS,
            "crossbowmen": cls.ARCHERS,
            "cavalry": cls.HORSE,
            "wizards": cls.MAGES,
            "monster": cls.MONSTERS,
            "artillery": cls.ENGINES,
        }

    @property
    def mounted(self) -> bool:
        return self in (Kind.HORSE, Kind.HORSE_ARCHERS)

    @property
    def shoots(self) -> bool:
        return self in (Kind.ARCHERS, Kind.HORSE_ARCHERS, Kind.MAGES, Kind.ENGINES)


class Quality(Word):
    TERRIBLE = "Terrible"
    POOR = "Poor"
    MEDIOCRE = "Mediocre"
    FAIR = "Fair"
    GOOD = "Good"
    GREAT = "Great"
    SUPERB = "Superb"

    @property
    def level(self) -> int:
        """From -3 to 3, with Fair at 0."""
        return [*Quality].index(self) - 3

    @classmethod
    def at(cls, level: int) -> "Quality":
        """The nearest to a level, which may lie off the ladder."""
        return list(Quality)[min(max(level + 3, 0), 6)]

    @classmethod
    def _typed(cls, value: object) -> Word:
        """A level may also be given as a number, such as "+2" or "Fair (0)"."""
        return cls.at(read_trait(value)) if re.search(r"\d", str(value)) else super()._typed(value)

    @classmethod
    def synonyms(cls) -> Mapping[str, "Quality"]:
        return {
            "rabble": cls.POOR,
            "green": cls.MEDIOCRE,
            "average": cls.FAIR,
            "regular": cls.FAIR,
            "veteran": cls.GOOD,
            "very good": cls.GREAT,
            "elite": cls.GREAT,
            "excellent": cls.SUPERB,
            "legendary": cls.SUPERB,
        }


class Armour(Word):
    NONE = "none"
    LIGHT = "light"
    HEAVY = "heavy"


class Condition(Word):
    FRESH = "fresh"
    TIRED = "tired"
    SHAKEN = "shaken"


class Pace(Word):
    FAST = "fast"
    AVERAGE = "average"
    SLOW = "slow"


class WithOwnKeys(Model):
    """A rule set's name, as a key, holds keys of that rule set: `grid: {talents: swift attack}`."""

    under: dict[str, dict[str, Any]] = Field(default_factory=dict)
    """Keys of one rule set, by its name, which count under that rule set alone."""

    @classmethod
    def expand(cls, data: object) -> object:
        if not isinstance(data, Mapping):
            return data
        ours = {key: each for key, each in data.items() if plain(key) in cls.model_fields}
        others = {key: each for key, each in data.items() if key not in ours}
        own = {plain(key): each for key, each in others.items() if isinstance(each, Mapping)}
        if not own or not isinstance(stated := ours.get("under") or {}, Mapping):
            return data
        unknown = {key: each for key, each in others.items() if plain(key) not in own}
        return ours | unknown | {"under": {**stated, **own}}


def _hit_points(typed: object) -> int:
    """Also as a stat block gives them: "59 (7d10 + 21)" or "59 hp"."""
    return whole_number(_HIT_DICE.sub("", typed.strip()) if isinstance(typed, str) else typed)


class Regiment(WithOwnKeys):
    name: Name
    troops: Troops
    """How many people or creatures it has."""
    kind: Kind = Kind.FOOT
    quality: Quality = Quality.FAIR
    armour: Armour = Armour.LIGHT
    worth: (
        Annotated[float, Field(ge=LEAST_WORTH, le=MOST_WORTH), BeforeValidator(decimal_number)]
        | None
    ) = None
    """How many ordinary soldiers one of them counts for. Left out, 1, or what `hp` gives."""
    hp: Annotated[int, Field(ge=1, le=1_000_000), BeforeValidator(_hit_points)] | None = None
    """One creature's hit points in your own game."""
    condition: Condition = Condition.FRESH
    pace: Pace | None = None
    """Left out, slow for heavy armour and engines, and otherwise average."""
    flies: YesNo = False
    fearsome: YesNo = False
    characters: Characters = ()
    """The player characters in its ranks."""
    tags: Tags = ()
    """Words of your own, by which house rules can name it."""
    id: Name | None = None
    """It stays with the regiment from battle to battle. Left out, it is made from the name."""

    @property
    def worth_of_one(self) -> float:
        """An army fills in `worth` from `hp`."""
        return self.worth or 1

    @property
    def soldiers(self) -> float:
        """How many ordinary soldiers it counts for."""
        return self.troops * self.worth_of_one

    @property
    def speed(self) -> Pace:
        slow = self.armour is Armour.HEAVY or self.kind is Kind.ENGINES
        return self.pace or (Pace.SLOW if slow else Pace.AVERAGE)


class General(Model):
    name: Name | None = None
    skill: Quality = Quality.FAIR

    @classmethod
    def expand(cls, data: object) -> object:
        return {"name": data} if isinstance(data, str) else data


class Army(WithOwnKeys):
    regiments: Annotated[tuple[Regiment, ...], Field(min_length=1, max_length=MOST_REGIMENTS)]
    general: General = Field(default_factory=General)
    """Left out, an unnamed one of Fair skill."""
    stores: Annotated[int, Field(ge=0, le=3650), WHOLE] | None = None
    """Days of food, which count in a siege. Left out, the rule set's usual."""
    soldier_hp: Annotated[int, Field(ge=1, le=1000), WHOLE] = SOLDIER_HP
    """An ordinary soldier's hit points in your own game."""

    @classmethod
    def expand(cls, data: object) -> object:
        return {"regiments": data} if isinstance(data, list | tuple) else super().expand(data)

    def problems(self) -> Iterator[Problem]:
        yield from repeated_names((each.name for each in self.regiments), ("regiments",))
        seen = set()
        for place, each in enumerate(self.regiments):
            if each.id and plain(each.id) in seen:
                message = f"{quoted(each.id)} is another regiment's id. Change it, or leave it out."
                yield Problem(message, ("regiments", place, "id"))
            seen.add(plain(each.id or ""))

    @model_validator(mode="after")
    def _filled_in(self) -> Self:
        """Every regiment gets its id, and one with hit points its worth."""
        taken, filled = {plain(each.id) for each in self.regiments if each.id}, []
        for each in self.regiments:
            worth = each.worth or self._worth_by_hp(each)
            key = each.id or new_id(each.name, taken)
            taken.add(plain(key))
            filled.append(each.model_copy(update={"id": key, "worth": worth}))
        object.__setattr__(self, "regiments", tuple(filled))
        return self

    def _worth_by_hp(self, regiment: Regiment) -> float | None:
        if regiment.hp is None:
            return None
        return round(min(max(regiment.hp / self.soldier_hp, LEAST_WORTH), MOST_WORTH), 2)

    @field_serializer("regiments", mode="wrap")
    def _as_stated(
        self, regiments: Sequence[Regiment], write: SerializerFunctionWrapHandler
    ) -> Any:
        """A worth that hit points gave is not written, so that it follows when they are edited."""
        stated = (
            each.model_copy(update={"worth": None})
            if each.worth == self._worth_by_hp(each)
            else each
            for each in regiments
        )
        return write(tuple(stated))

    @property
    def troops(self) -> int:
        return sum(each.troops for each in self.regiments)

    @property
    def soldiers(self) -> float:
        return fsum(each.soldiers for each in self.regiments)


def new_id(name: str, taken: set[str]) -> str:
    """Such as "shire-levy". `taken` holds the `plain` form of the ids in use."""
    stem = "-".join(re.findall(r"\w+", name.casefold()))[:60] or "regiment"
    ids = (f"{stem}-{number}" if number > 1 else stem for number in range(1, len(taken) + 2))
    return next(each for each in ids if plain(each) not in taken)
