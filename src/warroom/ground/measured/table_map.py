"""The table as a scenario describes it."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from pydantic import ConfigDict, Field

from warroom.engine.board import INCH, Board, Patch, Point, Terrain
from warroom.engine.errors import Path, Problem
from warroom.engine.models import Model, Name, Word
from warroom.ground.measured.geometry import Shape, ahead
from warroom.ground.measured.lengths import Length, Measure, Place

K = TypeVar("K", bound=Word)

AREAS_LIMIT = 300
CORNERS_LIMIT = 64
SIDE_LIMITS = (6 * INCH, 600 * INCH)
CIRCLE_CORNERS = 12

Outline = Annotated[tuple[Place, ...], Field(min_length=3, max_length=CORNERS_LIMIT)]


class Region(Model):
    """An area of the table: an outline, a rectangle or a circle."""

    outline: Outline | None = None
    """Its corners, in order."""
    rectangle: Annotated[tuple[Place, ...], Field(min_length=2, max_length=2)] | None = None
    """Two opposite corners."""
    circle: Place | None = None
    """The centre of a circle."""
    radius: Length | None = None
    """The radius of that circle."""

    def problems(self) -> Iterator[Problem]:
        if sum(map(bool, (self.outline, self.rectangle, self.circle))) != 1:
            yield Problem("An area has one shape. Give `outline`, `rectangle` or `circle`.")
        if (self.circle is None) != (self.radius is None):
            yield Problem("`circle` and `radius` go together. Give both or neither.")

    def shape(self, measure: Measure) -> Shape:
        if self.circle:
            middle, radius = measure.point(self.circle), measure.length(self.radius)
            steps = range(CIRCLE_CORNERS)
            return Shape(ahead(middle, 360 * step / CIRCLE_CORNERS, radius) for step in steps)
        if self.rectangle:
            (left, top), (right, bottom) = map(measure.point, self.rectangle)
            return Shape(((left, top), (right, top), (right, bottom), (left, bottom)))
        return Shape(map(measure.point, self.outline or ()))


class Feature(Region, Generic[K]):
    """A piece of terrain."""

    kind: K
    """What it is."""
    name: Name | None = None
    """Its label on the map."""


class TableMap(Model, Generic[K]):
    """A rule set subclasses this with its own kinds of terrain, and sets `terrains`."""

    model_config = ConfigDict(json_schema_extra={"format": "table-map"})

    terrains: ClassVar[Mapping[Any, Terrain]] = {}
    """How each kind is drawn and explained."""

    measure: Measure = Measure.INCHES
    """What bare numbers mean, here and in the rest of the scenario."""
    width: Length = '48"'
    """From left to right."""
    depth: Length = '36"'
    """From top to bottom."""
    terrain: Annotated[tuple[Feature[K], ...], Field(max_length=AREAS_LIMIT)] = ()
    """The woods, walls and the like."""

    def problems(self) -> list[Problem]:
        least, most = SIDE_LIMITS
        limits = f"A table measures from {self.measure.told(least)} to {self.measure.told(most)}."
        problems = [
            Problem(f"{limits} Use a length within that.", (key,))
            for key, length in zip(("width", "depth"), self.size, strict=True)
            if not least <= length <= most
        ]
        if problems:
            return problems
        for index, feature in enumerate(self.terrain):
            problems += self.faults(feature, ("terrain", index))
        return problems

    @property
    def size(self) -> Point:
        return self.measure.length(self.width), self.measure.length(self.depth)

    def off_table(self, place: str, path: Path) -> Iterator[Problem]:
        """For a validator: the problem with a place, if it has one."""
        (x, y), (width, depth) = self.measure.point(place), self.size
        if not (0 <= x <= width and 0 <= y <= depth):
            corner = self.measure.spot(self.size)
            yield Problem(f"{place} is off the table. Use a place from 0,0 to {corner}.", path)

    def faults(self, region: Region, path: Path) -> Iterator[Problem]:
        """For a validator: what is wrong with an area. It may overhang the table's edge."""
        shape, (width, depth) = region.shape(self.measure), self.size
        if shape.right <= 0 or shape.bottom <= 0 or shape.left >= width or shape.top >= depth:
            corner = self.measure.spot(self.size)
            yield Problem(f"This area is off the table. Move it within 0,0 to {corner}.", path)
        elif shape.left == shape.right or shape.top == shape.bottom:
            yield Problem("This area has no width. Give even a wall some, such as 0.5.", path)
        elif region.outline and not _simple(shape):
            message = "This outline crosses itself or lies on one line. List its corners in order."
            yield Problem(message, (*path, "outline"))

    def shapes(self) -> list[tuple[K, Shape]]:
        return [(feature.kind, feature.shape(self.measure)) for feature in self.terrain]

    def board(self) -> Board:
        patches = tuple(
            Patch(self.terrains[each.kind].mark, each.shape(self.measure).outline, each.name or "")
            for each in self.terrain
        )
        return Board(self.measure.layout, self.size, (*self.terrains.values(),), patches=patches)


def _simple(shape: Shape) -> bool:
    from shapely import Polygon

    return Polygon(shape.outline).is_valid
