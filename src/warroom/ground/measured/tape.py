"""Moves and places in words that can be followed with a tape measure. North is the map's top."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import dist
from typing import NamedTuple

from warroom.engine.board import INCH, Board, Point
from warroom.engine.picture import Area, Marking
from warroom.ground.measured.geometry import Shape, bearing, centre
from warroom.text.wording import listed

COMPASS = "north north-east east south-east south south-west west north-west".split()  # noqa: SIM905
NEAR = 12 * INCH
"""From farther off, a point of the compass is too rough a guide."""
_ARTICLES = ("the ", "a ", "an ")


class Landmark(NamedTuple):
    """A thing on the table to measure from: an area, or with one point a spot."""

    name: str
    outline: tuple[Point, ...]


def length(tenths_of_a_mm: float, unit: int = INCH) -> str:
    """Such as "6½ inches" or "15 cm". `unit` is `INCH` or `CENTIMETRE`."""
    if unit != INCH:
        return f"{round(tenths_of_a_mm / unit):,} cm"
    whole, half = divmod(round(2 * tenths_of_a_mm / INCH), 2)
    if not whole:
        return "half an inch" if half else "0 inches"
    return f"{whole}{'½' * half} inch{'es' * (whole + half > 1)}"


def direction(degrees: float) -> str:
    return COMPASS[round(degrees / 45) % 8]


def facing(degrees: int) -> str:
    """Such as "north", or "north, turned 15° right"."""
    off = (degrees - 45 * round(degrees / 45)) if degrees % 45 else 0
    turned = f", turned {abs(off)}° {'right' if off > 0 else 'left'}" * (abs(off) >= 5)
    return direction(degrees) + turned


def move(far: float, unit: int = INCH, way: str = "", *, left: str = "", right: str = "") -> str:
    """Such as "8 inches towards your archers, keeping the wood on their left".

    `way` is "north", "towards your archers" or the like. `left` and `right` name what is passed.
    """
    kept = [f"{name} on their {hand}" for name, hand in ((left, "left"), (right, "right")) if name]
    return f"{length(far, unit)} {way}".strip() + f", keeping {listed(kept)}" * bool(kept)


def landmarks(board: Board, areas: Iterable[Area] = ()) -> list[Landmark]:
    """The terrain and the objectives. Pieces of one name are told apart by where they lie."""
    kinds = {each.mark: each.name for each in board.terrains}
    found = [
        Landmark(each.name or kinds[each.mark].lower(), each.outline) for each in board.patches
    ]
    found += [Landmark(a.label, a.points[:1]) for a in areas if a.marking is Marking.OBJECTIVE]
    found = [each._replace(name=_with_article(each.name)) for each in found]
    names, middle = Counter(each.name for each in found), (board.size[0] // 2, board.size[1] // 2)
    for index, (name, outline) in enumerate(found):
        if names[name] > 1:
            central = dist(middle, at := centre(outline)) < min(board.size) / 8
            where = "middle" if central else direction(bearing(middle, at))
            found[index] = Landmark(f"{name} in the {where}", outline)
    names = Counter(each.name for each in found)
    return [each for each in found if names[each.name] == 1]


def _with_article(name: str) -> str:
    if name.casefold().startswith(_ARTICLES):
        return name[0].lower() + name[1:]
    proper = any(word[0].isupper() for word in name.split()[1:]) or "'s" in name
    return name if proper else f"the {name}"


def beside(at: Point, marks: Sequence[Landmark], unit: int = INCH) -> str:
    """Such as "3 inches north of the wood", from the nearest landmark; empty if none is near."""
    if not marks:
        return ""
    for name, outline in reversed(marks):
        if len(outline) > 2 and Shape(outline).holds(at):
            central = dist(middle := centre(outline), at) < INCH
            part = "middle" if central else direction(bearing(middle, at))
            return f"in the {part} of {name}"
    near = ((_nearest(at, each.outline), each.name) for each in marks)
    edge, name = min(near, key=lambda each: dist(each[0], at))
    if (far := dist(edge, at)) < unit / 2:
        return f"at {name}"
    return f"{length(far, unit)} {direction(bearing(edge, at))} of {name}" * (far <= NEAR)


def _nearest(at: Point, outline: Sequence[Point]) -> Point:
    return Shape(outline).nearest(at) if len(outline) > 1 else outline[0]


def nearer_edges(at: Point, size: Point, unit: int = INCH) -> list[tuple[str, str]]:
    """How far a place is from the west or east edge and the north or south, each with its name."""
    return [
        (length(min(part, whole - part), unit), names[2 * part > whole])
        for part, whole, names in zip(at, size, (("west", "east"), ("north", "south")), strict=True)
    ]


def from_the_edges(at: Point, size: Point, unit: int = INCH) -> str:
    return listed(f"{far} from the {edge} edge" for far, edge in nearer_edges(at, size, unit))
