"""Trees, rocks, roofs, slopes and water, for any shape of ground. `scale` enlarges their detail."""

from cmath import rect
from collections.abc import Iterable, Sequence
from math import tau
from zlib import crc32

from warroom.engine.board import Look, Terrain
from warroom.files.drawing import geometry
from warroom.files.drawing.geometry import wobble
from warroom.files.drawing.markup import number, pair, tag

_SHADOW = 2 + 2.6j


def ground(terrain: Terrain, extent: str, scenery: str = "", name: str = "") -> str:
    """One terrain. Without scenery, its extent is filled with its texture."""
    return tag(
        "g",
        f"ground look-{terrain.look}",
        tag("path", "extent" if scenery else "", d=extent) + decoration(scenery),
        data_mark=terrain.mark,
        data_name=name or terrain.name,
        data_effect=terrain.effect,
    )


def decoration(inside: str) -> str:
    return tag("g", "scenery", inside) if inside else ""


def stroke(classes: str, path: str, width: float, shift: complex = 0) -> str:
    moved = f"translate({pair(shift)})" if shift else None
    return tag("path", classes, d=path, stroke_width=width, transform=moved)


def patch(look: Look, outline: str, scale: float) -> str:
    """Ground that fades into what is around it."""
    return stroke(f"{look}-ground soft", outline, 9 * scale)


def raised(classes: str, outline: str, scale: float) -> str:
    """Something that stands up and casts a shadow."""
    return stroke("cast", outline, 0, _SHADOW * scale) + stroke(classes, outline, scale)


def polygons(shapes: Iterable[Iterable[complex]]) -> str:
    return "".join(geometry.line_path(shape) + "z" for shape in shapes)


def trees(places: Sequence[complex], scale: float) -> str:
    """Crowns seen from above, in three tiers that overlap. A lobe is a line of no length."""

    def lobes(trunks: Sequence[complex], count: int, spread: float) -> str:
        return "".join(
            f"M{pair(at + rect(spread * scale, tau * (lobe / count + wobble(at).real)))}h0"
            for at in trunks
            for lobe in range(count)
        )

    drawn = stroke("under", lobes(places, 1, 0), 17 * scale, _SHADOW * scale)
    for tier, size in enumerate((0.85, 1, 1.12)):
        trunks = places[tier::3]
        crowns = lobes(trunks, 5, 3.7 * size)
        drawn += (
            stroke("rim", crowns, (8 * size + 1.5) * scale)
            + stroke("crown", crowns, 8 * size * scale)
            + stroke("leaves", lobes(trunks, 3, 2), 5 * size * scale, (-1.3 - 1.6j) * scale)
        )
    return tag("g", "trees", drawn)


def peaks(places: Sequence[complex]) -> str:
    """Mountains seen from the side, the nearer in front."""
    drawn = ""
    for at in sorted(places, key=lambda place: place.imag):
        top = at + wobble(at).real * 3 - (13 + 3 * wobble(at).imag) * 1j
        left, right = at - 15 + 9j, at + 15 + 9j
        shoulder = (top + right) / 2 + 1.5 - 2j
        face = (top, shoulder, right, at + 3 + 10j, at - 1.5 + 2j, at + 2 - 3j)
        drawn += stroke("stones", geometry.line_path((left, top, shoulder, right)), 1)
        drawn += tag("path", "shaded", d=polygons([face]))
    return drawn


def boulders(places: Sequence[complex], scale: float) -> str:
    stones, faces = [], []
    for at in places:
        size = (7.5 + 3 * wobble(at).real) * scale
        stone = [at + rect(size, tau * n / 6) + wobble(at, n) * size / 3.5 for n in range(6)]
        stones.append(stone)
        faces.append([stone[5], *stone[:3], at + size * (0.1 + 0.1j)])
    return raised("stones", polygons(stones), scale) + tag("path", "shaded", d=polygons(faces))


def roofs(houses: Sequence[Sequence[complex]], scale: float, classes: str = "roofs") -> str:
    """A hipped roof on each house of four corners."""
    ridges, faces = "", []
    for house in houses:
        a, b, c, d = house
        if abs(b - a) < abs(c - b):
            a, b, c, d = b, c, d, a
        start, end = (a + d) / 2, (b + c) / 2
        hip = (end - start) * 0.42 * abs(d - a) / (abs(end - start) or 1)
        start, end = start + hip, end - hip
        ridges += "".join(map(geometry.line_path, ((a, start, d), (b, end, c), (start, end))))
        slopes = ((a, b, end, start), (b, c, end), (c, d, start, end), (d, a, start))
        for slope in slopes:
            facing = slope[0] + slope[1] - start - end
            faces += [slope] * (facing.real + facing.imag > 0)
    return (
        raised(classes, polygons(houses), scale)
        + tag("path", "shaded", d=polygons(faces))
        + stroke("ridges", ridges, 0.7 * scale)
    )


def hill(outline: str, scale: float) -> str:
    """Two contours with hachures on the slope, lit from the top left."""
    shape = _Shape(outline)
    bands = (
        shape.band("contour", 24 * scale)
        + shape.band("level", 23.4 * scale)
        + shape.band("upper-slope", 23.4 * scale)
        + shape.band("contour", 12 * scale)
        + shape.band("slope", 11.4 * scale)
        + shape.band("hachures", 8 * scale, (0.8 * scale, 3.2 * scale))
        + shape.band("light-side", 5 * scale, shift=(4 + 5j) * scale)
        + "".join(
            shape.band("dark-side", depth * scale, shift=(-0.7 - 0.8j) * depth * scale)
            for depth in (3, 6, 9)
        )
    )
    return (
        shape.defined()
        + shape.use("cast", transform=f"translate({pair(_SHADOW * scale * 0.6)})")
        + shape.use("summit")
        + shape.within(bands)
        + shape.band("contour", 0.5 * scale)
    )


def banks(outline: str, scale: float) -> str:
    """It goes under all the water, so that waters that meet have no line between them."""
    return stroke("bank", outline, 11 * scale) + stroke("shore", outline, 2.6 * scale)


def deep_water(outline: str, scale: float, shores: str = "") -> str:
    """Broken lines follow the `shores`, which by default are the whole outline."""
    shape, shore = _Shape(outline), _Shape(shores or outline)
    lines = "".join(
        shore.band("current", depth * scale, [dash * scale for dash in dashes])
        + shore.band("stream", (depth - 1) * scale)
        for depth, dashes in ((26, (14, 30)), (15, (22, 19, 9, 27)), (9, (30, 16, 12, 21)))
    )
    return (
        shape.defined()
        + (shore.defined() if shores else "")
        + shape.use("depths")
        + shape.within(lines + shore.band("shelf", 4 * scale))
    )


class _Shape:
    """An outline that is written once. A wide stroke, clipped to it, is a band inside its edge."""

    def __init__(self, outline: str) -> None:
        self.outline, self.id = outline, f"shape-{crc32(outline.encode()):x}"

    def defined(self) -> str:
        clip = tag("clipPath", "", self.use(""), id=f"in-{self.id}")
        return tag("defs", "", tag("path", d=self.outline, id=self.id) + clip)

    def use(self, classes: str, **attributes: str | float | None) -> str:
        return tag("use", classes, href=f"#{self.id}", **attributes)

    def band(
        self, classes: str, depth: float, dashes: Iterable[float] = (), shift: complex = 0
    ) -> str:
        return self.use(
            classes,
            stroke_width=2 * depth,
            stroke_dasharray=" ".join(map(number, dashes)) or None,
            transform=f"translate({pair(shift)})" if shift else None,
        )

    def within(self, inside: str) -> str:
        return tag("g", "", inside, clip_path=f"url(#in-{self.id})")
