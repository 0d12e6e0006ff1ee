"""Which fields stand up front: those that the shipped examples are in the habit of using."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from warroom.web.editor.shapes import Control, Shape

USUAL_SHARE = 0.3
FEW = 5
"""So few plain fields are not worth folding. So many lead a group that no example has."""


def with_common_fields(
    shape: Shape, examples: Sequence[object], share: float = USUAL_SHARE
) -> Shape:
    """Nothing is folded at the top level, where each field is a part of the rules."""
    shape = _marked(shape, [(example, 1.0) for example in examples], share)
    return replace(shape, fields=tuple(replace(each, common=True) for each in shape.fields))


def _marked(shape: Shape, uses: list[tuple[object, float]], share: float) -> Shape:
    """The entries of a list share its weight, so that one large army outvotes no example."""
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
        common = usual or small or field.common or field.required or field.key == "units"
        fields.append(replace(_marked(field, given, share), common=common))
    return replace(shape, fields=tuple(fields))


def entries_of(value: object) -> list[object]:
    """What a mapping or a list holds."""
    if isinstance(value, Mapping):
        return list(value.values())
    return value if isinstance(value, list) else []
