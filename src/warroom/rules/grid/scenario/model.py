"""What a scenario may say."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Annotated

from pydantic import BeforeValidator, Field

from warroom.armies.battles import FieldedScenario
from warroom.armies.characters.model import Character, placed, sheet_problems
from warroom.engine.board import Layout, Point
from warroom.engine.errors import Path, Problem
from warroom.engine.house_rules.declaration import NUMBER, Condition, labels
from warroom.engine.house_rules.model import HouseRule
from warroom.engine.models import UNITS_LIMIT, WHOLE, Model, Name, Word
from warroom.engine.plans.stated import CommandedSide, plan_problems
from warroom.engine.seats import SIDES
from warroom.ground.cells.land import Land
from warroom.ground.cells.maps import CellMap
from warroom.rules.grid.scenario.house_rules import DECLARED, TERRAIN
from warroom.rules.grid.scenario.options import Options
from warroom.rules.grid.scenario.units import Bonus, Cell, Unit, compass_word
from warroom.text.parsing import plain, suggest, tidy
from warroom.text.wording import counted, listed, quoted

ZONE_DEPTH = 4
UNNAMED_GENERAL = "the general"

point, spot = Layout.SQUARES.point, Layout.SQUARES.spot


class Edge(Word):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"

    @property
    def opposite(self) -> "Edge":
        return list(Edge)[list(Edge).index(self) - 2]

    @property
    def level(self) -> bool:
        """It runs from west to east."""
        return self in ("north", "south")

    def depth(self, cell: Point, land: Land) -> int:
        """How many cells lie between a cell and this edge."""
        if self in ("north", "south"):
            return cell[1] if self == "north" else land.height - 1 - cell[1]
        return cell[0] if self == "west" else land.width - 1 - cell[0]


def _zone(typed: object) -> str:
    corners = re.split(r"(?i) ?(?::|\.\.|(?<=\d) ?(?:-|to)) ?", tidy(str(typed)))
    if len(corners) != 2:
        raise ValueError(f"{quoted(typed)} is not a zone. Give two corners, as A1:X4.")
    return ":".join(spot(point(corner)) for corner in corners)


Zone = Annotated[str, BeforeValidator(_zone), Field(json_schema_extra={"format": "block"})]


class General(Model):
    name: Name = UNNAMED_GENERAL
    """What the log calls them."""
    command: Bonus
    """Any unit that sees or hears the general may use this in place of its own."""
    rides_with: Name | None = None
    """A unit's name. Left out, the first."""

    @classmethod
    def expand(cls, data: object) -> object:
        return {"command": data} if isinstance(data, int) else data


class Side(CommandedSide):
    edge: Annotated[Edge, BeforeValidator(compass_word)] | None = None
    """Its own edge, where fleeing units are lost. Left out, opposite the enemy's or the south."""
    zone: Zone | None = None
    """Two corners of the ground on which it deploys, as A1:X4. Left out, along its edge."""
    general: General | None = None
    """Lends their Command to the units that see or hear them."""
    units: Annotated[tuple[Unit, ...], Field(min_length=1, max_length=UNITS_LIMIT)]
    """Its troops. Their counters are numbered in this order."""

    def problems(self) -> Iterator[Problem]:
        named, names = self.general and self.general.rides_with, [u.title for u in self.units]
        if named and plain(named) not in map(plain, names):
            message = f"{quoted(named)} is not a unit of this side. {suggest(named, names)}"
            yield Problem(message, ("general", "rides_with"))

    @property
    def corners(self) -> tuple[Point, ...]:
        """Those of its zone, if it states one."""
        return tuple(map(point, self.zone.split(":"))) if self.zone else ()


class Objective(Model):
    name: Name = "the objective"
    """Its label on the map."""
    at: Cell
    """It is held by the last side to end a turn alone on or next to this cell."""
    points: Annotated[int, Field(ge=1, le=100), WHOLE] = 1
    """What it counts for when the turn limit falls."""
    held_by: Name | None = None
    """The side that holds it at the start."""

    @classmethod
    def expand(cls, data: object) -> object:
        return {"at": data} if isinstance(data, str) else data


def _abreast(land: Land, first: Point, edge: Edge, wanted: int, taken: set[Point]) -> list[Point]:
    def out_of_line(cell: Point) -> int:
        ahead = edge.depth(cell, land) - edge.depth(first, land)
        return land.lattice.distance(first, cell) + (16 * ahead if ahead > 0 else -8 * ahead)

    near = land.spread(first, 2 * min(wanted, 30) + 4, land.lattice.facings)
    return sorted((cell for cell, _ in near if cell not in taken), key=out_of_line)[:wanted]


def _along(edge: Edge, land: Land, units: int) -> tuple[Point, Point]:
    """The corners of a zone along an edge: four cells deep, or more for a large army."""
    along, across = (land.width, land.height) if edge.level else (land.height, land.width)
    depth = min(max(ZONE_DEPTH, 2 * units // along + 2), across // 2)
    right, bottom = land.width - 1, land.height - 1
    return {
        Edge.NORTH: ((0, 0), (right, depth - 1)),
        Edge.EAST: ((land.width - depth, 0), (right, bottom)),
        Edge.SOUTH: ((0, land.height - depth), (right, bottom)),
        Edge.WEST: ((0, 0), (depth - 1, bottom)),
    }[edge]


def _between(corners: Sequence[Point], land: Land) -> list[Point]:
    """The passable cells of the block that has those two corners."""
    (left, right), (top, bottom) = map(sorted, zip(*corners, strict=True))
    columns, rows = range(left, right + 1)[: land.width], range(top, bottom + 1)[: land.height]
    return [cell for cell in product(columns, rows) if land.passable(cell)]


class Scenario(FieldedScenario):
    options: Options = Field(default_factory=Options)
    """The optional rules, and the numbers of the house rules."""
    map: CellMap = Field(default_factory=CellMap)
    """Left out, a generated one of 24 by 20 squares."""
    objectives: Annotated[tuple[Objective, ...], Field(max_length=50)] = ()
    """Places that decide a battle which lasts until the turn limit."""
    sides: tuple[Side, ...]
    """The two armies."""

    declared = DECLARED

    def unit_words(self) -> list[Sequence[str | None]]:
        units = ((side, unit) for side in self.sides for unit in side.units)
        return [(side.name, unit.title, unit.type, *unit.tags) for side, unit in units]

    def vocabulary(self) -> dict[str, Sequence[str]]:
        return super().vocabulary() | {TERRAIN: [each.name for each in self.map.land().kinds]}

    def why_idle(self, rule: HouseRule, needed: Sequence[Condition]) -> Iterator[str]:
        names, kinds = {each.situation.name for each in needed}, self.map.land().kinds
        units = [(side, unit) for side in self.sides for unit in side.units]
        named = zip(units, self.unit_words(), strict=True)
        own = [
            pair for pair, words in named if not rule.whom or labels(*words) & labels(*rule.whom)
        ]
        lacks = {
            "the map has no raised ground.": ({"higher", "lower"}, (k.raised for k in kinds)),
            "no terrain on the map has a `defence`.": (
                {"behind defences", "against defences"},
                (each.defence for each in kinds),
            ),
            "no unit is cavalry.": ({"against cavalry"}, (u.has("cavalry") for _, u in units)),
            "no unit has a ranged weapon.": ({"shot at"}, (u.has("ranged") for _, u in units)),
            "none of its units is cavalry.": ({"mounted"}, (u.has("cavalry") for _, u in own)),
            "none of its units can shoot.": ({"shooting"}, (u.has("ranged") for _, u in own)),
            "none of its units has a general.": (
                {"general near", "general fallen"},
                (side.general for side, _ in own),
            ),
        }
        if {*rule.add, *rule.multiply} == {"range"}:
            names.add("shooting")
        yield from (
            why for why, (wanted, found) in lacks.items() if names & wanted and not any(found)
        )
        last = self.options.turn_limit
        if any(each.situation.blank == NUMBER and int(each.word) > last for each in needed):
            yield f"the battle ends with turn {last}."

    def problems(self) -> list[Problem]:
        if sum(len(unit.shares) for side in self.sides for unit in side.units) > UNITS_LIMIT:
            message = f"The limit is {UNITS_LIMIT:,} units of up to 100. Field fewer troops."
            return [Problem(message, ("sides",))]
        land = self.map.land()
        problems = [*self._misplaced(land), *self._objective_problems(land)]
        problems += sheet_problems(self.stated_characters())
        units = [[unit.title for unit in side.units] for side in self.sides]
        objectives = [each.name for each in self.objectives]
        problems += plan_problems(self.sides, units, objectives, lambda at: land.unfit(point(at)))
        return problems or [*self._zone_problems(land)]

    def stated_characters(self) -> Iterator[tuple[Path, Character]]:
        for side in SIDES:
            for index, unit in enumerate(self.sides[side].units):
                yield from placed(unit.characters, "sides", side, "units", index)

    def _misplaced(self, land: Land) -> Iterator[Problem]:
        taken: dict[Point, str] = {}
        for side in SIDES:
            for index, unit in enumerate(self.sides[side].units):
                path: Path = ("sides", side, "units", index)
                if unit.facing and unit.facing not in land.lattice.compass:
                    facings = listed(land.lattice.compass, "or")
                    message = f"These hexes have no side to the {unit.facing}. Use {facings}."
                    yield Problem(message, (*path, "facing"))
                if unit.at is None:
                    continue
                fault = land.unfit(cell := point(unit.at))
                if not fault and cell in taken:
                    other = quoted(taken[cell])
                    fault = f"{unit.at} is taken by {other}, and a cell holds one unit."
                if fault:
                    yield Problem(f"{fault} Put {quoted(unit.title)} elsewhere.", (*path, "at"))
                taken.setdefault(cell, unit.title)
        if self.edges[0] is self.edges[1]:
            yield Problem("Both sides have the same edge. Change one.", ("sides", 1, "edge"))

    def _objective_problems(self, land: Land) -> Iterator[Problem]:
        for index, objective in enumerate(self.objectives):
            if fault := land.unfit(point(objective.at)):
                yield Problem(f"{fault} Move the objective.", ("objectives", index, "at"))
            if (named := objective.held_by) and self.side_called(named) is None:
                message = f"{quoted(named)} is not a side. {suggest(named, self.side_names)}"
                yield Problem(message, ("objectives", index, "held_by"))

    def _zone_problems(self, land: Land) -> Iterator[Problem]:
        for (side, index), cells in self.posts(land).items():
            if len(cells) < (units := len(self.sides[side].units[index].shares)):
                message = f"There is no room for {units:,} units around {spot(cells[0])}."
                path: Path = ("sides", side, "units", index, "at")
                yield Problem(f"{message} Put them elsewhere.", path)
        zones = [self.zone(side, land) for side in SIDES]
        for side in SIDES:
            corners, path = self.sides[side].corners, ("sides", side, "zone")
            if beyond := [corner for corner in corners if corner not in land]:
                yield Problem(f"{land.unfit(beyond[0])} Move that corner.", path)
            elif len(zones[side]) < self._unplaced(side):
                cells_free = counted(len(zones[side]), "free cell")
                room = f"{cells_free} for {counted(self._unplaced(side), 'unit')}"
                yield Problem(f"The zone has {room}. Enlarge the zone or the map.", path)
        if shared := sorted(set(zones[0]) & set(zones[1])):
            message = f"Both sides would deploy on {spot(shared[0])}. Part their zones."
            yield Problem(message, ("sides", 1, "zone"))

    def _unplaced(self, side: int) -> int:
        return sum(len(unit.shares) for unit in self.sides[side].units if unit.at is None)

    def posts(self, land: Land) -> dict[tuple[int, int], list[Point]]:
        """The cells of each placed entry, by side and index. A large body forms up abreast."""
        placed = {
            (side, index): unit
            for side in SIDES
            for index, unit in enumerate(self.sides[side].units)
            if unit.at
        }
        posts = {key: [point(unit.at)] for key, unit in placed.items()}
        taken = {cells[0] for cells in posts.values()}
        for key, unit in placed.items():
            if others := len(unit.shares) - 1:
                posts[key] += _abreast(land, posts[key][0], self.edges[key[0]], others, taken)
                taken.update(posts[key])
        return posts

    @property
    def edges(self) -> tuple[Edge, Edge]:
        first, second = self.sides[0].edge, self.sides[1].edge
        first = first or (second.opposite if second else Edge.SOUTH)
        return first, second or first.opposite

    def zone(self, side: int, land: Land) -> list[Point]:
        """The free cells on which a side may deploy; none if it has nothing to deploy."""
        if not (needed := self._unplaced(side)):
            return []
        corners = self.sides[side].corners or _along(self.edges[side], land, needed)
        taken = {cell for cells in self.posts(land).values() for cell in cells}
        return [cell for cell in _between(corners, land) if cell not in taken]

    def zone_for(self, units: Sequence[int], side: int, land: Land) -> str | None:
        """A side's `zone` for a battle of so many unplaced units a side; None for the usual one."""
        corners = self._room_for(units, side, land)
        usual = _along(self.edges[side], land, units[side])
        return ":".join(map(spot, corners)) if corners and corners != usual else None

    def _room_for(self, units: Sequence[int], side: int, land: Land) -> tuple[Point, ...]:
        """Its own zone if that will do, or else one along an edge; no corners if none will.

        It keeps clear of the enemy as stated, and of the zone that the enemy's survivors would get.
        """
        enemy, posts = 1 - side, self.posts(land)
        theirs = self.sides[enemy].corners or _along(self.edges[enemy], land, units[enemy])
        theirs = self._room_for(units, enemy, land) or theirs if side else theirs
        barred = {*_between(theirs, land), *self.zone(enemy, land)}
        taken = {cell for (owner, _), cells in posts.items() if owner == enemy for cell in cells}
        edges = (_along(edge, land, units[side]) for edge in (self.edges[side], *Edge))
        for corners in filter(None, (self.sides[side].corners, *edges)):
            cells = {*_between(corners, land)} - taken
            if len(cells) >= units[side] and barred.isdisjoint(cells):
                return corners
        return ()
