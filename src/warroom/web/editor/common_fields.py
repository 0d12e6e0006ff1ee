"""Which fields the form shows unfolded: those that the shipped examples often use."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from warroom.web.editor.shapes import Control, Shape

USUAL_SHARE = 0.3
UNFOLDED = ("units", "zone", "characters", "skills", "toughness", "health")
"""Keys that stand up front however seldom the examples use them."""
FEW = 5
"""A group of so few plain fields is not folded. One that no example has shows this many."""


def with_common_fields(
    shape: Shape, examples: Sequence[object], share: float = USUAL_SHARE
) -> Shape:
    """The shape with its common fields marked. Every top-level field is common."""
    shape = _marked(shape, [(example, 1.0) for example in examples], share)
    return replace(shape, fields=tuple(replace(each, common=True) for each in shape.fields))


def _marked(shape: Shape, uses: list[tuple[object, float]], share: float) -> Shape:
    """Marks by weighted use. A list's entries share its weight, so a large army counts once."""
    if shape.entry:
        lists = ((entries_of(value), weight) for value, weight in uses)
        entries = [(entry, weight / len(found)) for found, weight in lists for entry in found]
        return replace(shape, entry=_marked(shape.entry, entries, share))
    if shape.control is not Control.GROUP:
        return shape
    groups = [(value, weight) for value, weight in uses if isinstance(value, Mapping)]
    enough = share * sum(weight for _, weight in groups)
    small = len(shape.fields) <= FEW and not any(each.entry for each in shape.fields)
    fields = []
    for place, field in enumerate(shape.fields):
        given = [(group[field.key], weight) for group, weight in groups if field.key in group]
        usual = sum(weight for _, weight in given) > enough if groups else place < FEW
        common = usual or small or field.common or field.required or field.key in UNFOLDED
        fields.append(replace(_marked(field, given, share), common=common))
    return replace(shape, fields=tuple(fields))


def entries_of(value: object) -> list[object]:
    """What a mapping or a list holds."""
    if isinstance(value, Mapping):
        return list(value.values())
    return value if isinstance(value, list) else []
