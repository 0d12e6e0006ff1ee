"""Armies of regiments as drafts, and the shapes of their forms."""

from functools import cache

from msgspec.structs import replace

from warroom.armies.battles import ArmyBattle
from warroom.armies.model import Army
from warroom.engine.errors import BadInput
from warroom.engine.models import validate
from warroom.files.armies import Stated
from warroom.files.embedded_pictures import with_backdrop
from warroom.files.scenarios import without_defaults
from warroom.web.editor.shapes import Shape, shape_of

_HIDDEN = ("id", "under", "backdrop", "rules")
"""Keys that the form keeps and does not show."""
_FOLDED = (
    "stores",
    "soldier_hp",
    "value_of_survivors",
    "scale",
    "notes",
    "deadly",
    "exploits",
    "toughness",
    "health",
    "fate",
    "deeds",
)
_LABELS = {"hp": "Hit points", "soldier_hp": "A soldier's hit points", "held_by": "Held by"}


@cache
def battle_shape() -> Shape:
    return for_the_form(shape_of(ArmyBattle))


@cache
def army_shape() -> Shape:
    return for_the_form(shape_of(Army))


def for_the_form(shape: Shape) -> Shape:
    if shape.key in _HIDDEN:
        return Shape.of_hidden(shape.key)
    return replace(
        shape,
        label=_LABELS.get(shape.key, shape.label),
        format="side" if shape.key == "held_by" else shape.format,
        common=shape.key not in _FOLDED,
        fields=tuple(map(for_the_form, shape.fields)),
        entry=shape.entry and for_the_form(shape.entry),
    )


def battle_draft(battle: ArmyBattle) -> Stated:
    return with_backdrop(without_defaults(battle), battle)


def sound_army(draft: object) -> Army | None:
    try:
        return validate(Army, draft)
    except BadInput:
        return None
