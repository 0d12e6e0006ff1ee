"""The difference between two frozen values, and its application to their JSON form."""

from collections.abc import Iterator
from itertools import compress, count
from operator import is_not
from typing import Any

from msgspec import Raw, Struct, json

from warroom.engine.errors import Path

Change = tuple[Path, Any]

_CHANGES = json.Decoder(list[Change])


def differences(old: object, new: object, path: Path) -> Iterator[Change]:
    """Unchanged parts are mostly the same objects, so this costs little more than the change."""
    if isinstance(new, Struct) and type(old) is type(new):
        for name, key in zip(new.__struct_fields__, new.__struct_encode_fields__, strict=True):
            before, after = getattr(old, name), getattr(new, name)
            if before is not after:
                yield from differences(before, after, (*path, key))
    elif type(old) is type(new) is tuple and _line_up(old, new):
        for index in compress(count(), map(is_not, old, new)):
            if old[index] != new[index]:
                yield from differences(old[index], new[index], (*path, index))
    elif old != new:
        yield path, new


def _line_up(old: tuple[object, ...], new: tuple[object, ...]) -> bool:
    """Whether to compare two tuples item by item.

    A short one of plain values, such as a position, is smaller written whole.
    """
    return len(old) == len(new) > 0 and (len(new) > 8 or isinstance(new[0], Struct | tuple))


def apply(data: Any, changes: Raw) -> None:
    """Raises LookupError or TypeError if a path leads through something that is not there."""
    for path, value in _CHANGES.decode(changes):
        holder = data
        for step in path[:-1]:
            holder = holder[step]
        holder[path[-1]] = value
