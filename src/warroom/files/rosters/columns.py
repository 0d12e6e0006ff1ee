"""What a roster's columns can be, read off a rule set's model of a unit."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import get_args, get_origin

from warroom.armies.model import Regiment
from warroom.engine.models import Model
from warroom.files.rosters.measures import split
from warroom.play.registry import rule_set
from warroom.text.parsing import plain

SYNONYMS = (
    "name, unit, unit name, regiment, formation, contingent, company, title, einheit, nom",
    "troops, strength, count, men, number, numbers, no, num, size, soldiers, fighters, figures, "
    "models, qty, quantity, headcount, amount, str, anzahl",
    "training, quality, skill, grade, experience, rating, level",
    "type, kind, class, unit type, troop type, role",
    "characters, character, pcs, pc, player characters, heroes",
    "move, movement, speed, mv, m",
    "attack, attacks, offense, offence, attack bonus, atk, att, a",
    "defense, defence, def",
    "armour, armor",
    "save, armour save, armor save, sv",
    "dexterity, dex",
    "command, cmd, leadership, ld",
    "intelligence, int, iq",
    "hits, damage capacity, wounds, hp, hit points, dc, w",
    "stands, bases",
    "cost, points, pts",
    "equipment, gear, kit, weapons",
    "at, position, place, cell, location",
    "weapon, melee, melee weapon, damage",
    "ranged, ranged weapon, missile weapon",
    "cavalry, mounted",
)
"""A heading stands for whichever word of its line the rule set uses."""
REGIMENT_SYNONYMS = (
    "name, creature, monster",
    "hp, hit points, hitpoints, health, max hp",
    "worth, scale, counts as",
    "flies, flying, fly",
    "fearsome, fear",
)
"""For a regiment. A war game's "hits" or "wounds" are not a creature's hit points."""
_HEAD_COUNTS = ("troops", "strength", "count", "stands")


@dataclass(frozen=True)
class Column:
    key: str
    """A field of the unit; one within another is written `weapon.reach`."""
    holds: frozenset[object]
    """The types in its annotation."""

    @property
    def group(self) -> type[Model] | None:
        """The model that it holds one of, whose fields are columns too."""
        many = self.holds & {tuple, list, dict}
        return None if many else next(filter(None, map(_model, self.holds)), None)


def _model(kind: object) -> type[Model] | None:
    return kind if isinstance(kind, type) and issubclass(kind, Model) else None


def _types(annotation: object) -> Iterator[object]:
    if isinstance(kind := get_origin(annotation) or annotation, type):
        yield kind
    for each in get_args(annotation):
        yield from _types(each)


def _held(model: type[Model], field: str) -> type[Model]:
    return next(filter(None, map(_model, _types(model.model_fields[field].annotation))))


def unit_model(rules: str | None) -> type[Model]:
    """Under no rule set, a row is a regiment."""
    if rules is None:
        return Regiment
    return _held(_held(rule_set(rules).scenario_model, "sides"), "units")


@cache
def columns(model: type[Model]) -> dict[str, Column]:
    found = {}
    for name, field in model.model_fields.items():
        found[name] = column = Column(name, frozenset(_types(field.annotation)))
        for inner in columns(column.group).values() if column.group else ():
            found[f"{name}.{inner.key}"] = Column(f"{name}.{inner.key}", inner.holds)
    return found


def head_count(model: type[Model]) -> str:
    """The key that says how large a unit is, if it has one."""
    return next((key for key in _HEAD_COUNTS if key in model.model_fields), "")


def _bare(heading: object) -> str:
    """A heading without its remarks and signs: "Move (in)" is move, and "No. of men" is men."""
    text = split(heading)[0]
    return re.sub(r"^((no|number)_)?of_", "", plain(re.sub(r"\W", " ", text)))


@cache
def _headings(model: type[Model]) -> dict[str, tuple[str, bool]]:
    known: dict[str, tuple[str, bool]] = {}
    lines: Sequence[str] = SYNONYMS
    if model is Regiment:
        lines = [*(each for each in lines if not each.startswith("hits")), *REGIMENT_SYNONYMS]
    for line in lines:
        words = [plain(word) for word in line.split(",")]
        if key := next((word for word in words if word in model.model_fields), None):
            known |= dict.fromkeys(words, (key, False))
    return known | {_bare(key): (key, True) for key in columns(model)}


def column_for(heading: object, model: type[Model]) -> tuple[str, bool] | None:
    """The key that a heading means, and whether it is that key's own name."""
    return _headings(model).get(_bare(heading))
