"""Kinds of ground, and what each does to movement, shooting and sight."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated

from pydantic import BeforeValidator, Field, SerializerFunctionWrapHandler, model_serializer

from warroom.engine.board import Look
from warroom.engine.models import WHOLE, Model, Name, Word, YesNo
from warroom.text.parsing import look_up, plain

MOST_DEFENCE = 10


def _look(typed: object) -> Look:
    return look_up(typed, {look.value: look for look in Look}, "a look")


class Screen(Word):
    """What a cell does to a line of sight that crosses it."""

    NONE = "none"
    LOW = "low"
    HIGH = "high"


class Terrain(Model):
    name: Name
    """A stock kind, whose values the other keys change, or a name of your own."""
    look: Annotated[Look, BeforeValidator(_look)] = Look.OPEN
    """How it is drawn."""
    cost: Annotated[int, Field(ge=1, le=20), WHOLE] = 1
    """The cells of movement that entering it takes."""
    impassable: YesNo = False
    """No unit may enter it."""
    cover: YesNo = False
    """Units in it are harder to shoot."""
    screen: Screen = Screen.NONE
    """Low blocks sight except to or from raised ground; high always blocks it."""
    raised: YesNo = False
    """Sight to or from it passes over units and low screens."""
    defence: Annotated[int, Field(ge=0, le=MOST_DEFENCE), WHOLE] = 0
    """For house rules, such as "field rules": 1 for a bank, 2 a palisade or gate, 3 a wall."""

    @classmethod
    def expand(cls, data: object) -> object:
        if isinstance(data, str):
            known = {**{name: name for name in STOCK}, **_ALSO_CALLED}
            data = {"name": look_up(data, known, "a stock terrain")}
        if not isinstance(data, Mapping):
            return data
        given = {plain(key): value for key, value in data.items() if value is not None}
        stock = STOCK.get(plain(given.get("name")), {})
        return {**{key: value for key, value in stock.items() if key not in given}, **data}

    @model_serializer(mode="wrap")
    def _written(self, handler: SerializerFunctionWrapHandler) -> dict[str, object]:
        """Its keys, including a default value wherever that differs from the stock kind's."""
        written: dict[str, object] = handler(self)
        for key, value in STOCK.get(plain(self.name), {}).items():
            if getattr(self, key) != value:
                written.setdefault(key, getattr(self, key))
        return written

    @cached_property
    def word(self) -> str:
        """Its name, as a house rule's is read."""
        return plain(self.name)

    @property
    def featureless(self) -> bool:
        """Whether it has no `effect`, like open ground or a road."""
        return (
            self.cost == 1
            and self.screen is Screen.NONE
            and not (self.impassable or self.cover or self.raised)
        )

    @property
    def effect(self) -> str:
        effects = {
            "impassable": self.impassable,
            "double cost" if self.cost == 2 else f"{self.cost} times the cost": self.cost > 1,
            "cover": self.cover,
            "blocks sight": self.screen is not Screen.NONE,
            "sees over units and woods": self.raised,
            f"defence {self.defence}": self.defence,
        }
        return ", ".join(effect for effect, holds in effects.items() if holds)


STOCK: Mapping[str, Mapping[str, object]] = {
    "open": {"look": "open"},
    "road": {"look": "road"},
    "rough": {"look": "rough", "cost": 2},
    "shallows": {"look": "shallows", "cost": 2},
    "woods": {"look": "woods", "cost": 2, "cover": True, "screen": "low"},
    "buildings": {"look": "building", "cover": True, "screen": "high"},
    "hills": {"look": "hill", "raised": True, "screen": "low"},
    "water": {"look": "water", "impassable": True},
    "rocks": {"look": "rock", "impassable": True, "screen": "high"},
}
MARKS: Mapping[str, str] = dict(zip(".+;=TB^~X", STOCK, strict=True))
_ALSO_CALLED = {
    "wood": "woods",
    "forest": "woods",
    "building": "buildings",
    "hill": "hills",
    "rock": "rocks",
    "impassable": "rocks",
}
