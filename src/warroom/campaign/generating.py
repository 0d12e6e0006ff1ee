"""A region made up from a seed: a coast, high ground, rivers that run down it, and roads.

It draws on `random()` alone, which is the same in every version of Python.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import combinations, pairwise, product
from math import cos, sin, tau
from random import Random
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from warroom.campaign.book.country import Country
from warroom.campaign.scenario.region import WATER, WIDEST, Region
from warroom.engine.board import Point
from warroom.engine.errors import WarroomError
from warroom.engine.models import WHOLE, Model
from warroom.ground.cells.generating import LARGEST_SEED
from warroom.ground.cells.lattice import Lattice

Span = Annotated[int, Field(ge=8, le=WIDEST), WHOLE]
Seed = Annotated[int, Field(ge=0, le=LARGEST_SEED), WHOLE]

_BY_HEIGHT = ((WATER, 0.16), ("", 0.85), ("^", 0.95), ("M", 1.0))
_BY_RAIN = ((":", 0.04), (".", 0.62), (",", 0.72), ("t", 0.86), ("T", 0.96), ("%", 1.0))
"""Each terrain takes the hexes up to that share of them, from the lowest or the driest."""
_GOOD_LAND = ".,t^"
_HEXES_TO_A_RIVER, _MOST_RIVERS = 130, 40
_EDGE_HEIGHT = 10
"""Added to the map's edge, along which rivers would otherwise run."""

_STEMS = """Alder Ash Barrow Birch Bram Cald Crow Dun Elder Fallow Fern Glim Hart Hazel Heron
Kestrel Lark Marl Nettle Oster Pell Quarn Rook Rush Sedge Tarn Teasel Umber Wend Wick Yarrow"""
_ENDINGS = {
    "port": "haven hithe mouth quay",
    "river": "ford bridge mill weir",
    "^": "fell crag tor down",
    "t": "holt wood shaw hurst",
    "": "by stead field cross ton well garth",
}


class Recipe(Model):
    seed: Seed = 1
    """The same seed always gives the same region."""
    width: Span = 22
    height: Span = 16


class Site(NamedTuple):
    """Where a place can stand, and a name that suits it."""

    at: str
    name: str
    port: bool


class MadeUp(NamedTuple):
    map: dict[str, Any]
    """As a campaign file gives it."""
    sites: list[Site]


def made_up(recipe: Recipe, holders: Sequence[int | None]) -> MadeUp:
    """A region with a site for each place, given the faction that holds it.

    A faction's first place is far from the others' first, and the rest of its places lie around
    that. Roads join them all.
    """
    rng = Random(recipe.seed)
    lattice = Region(rows=(".",)).lattice
    hexes = [(column, row) for row in range(recipe.height) for column in range(recipe.width)]
    heights = _heights(rng, recipe, hexes)
    marks = _shared_out(heights, _BY_HEIGHT)
    rain = _noise(rng, hexes, 2.6)
    marks |= _shared_out({at: rain[at] for at in hexes if not marks[at]}, _BY_RAIN)
    rows = [
        "".join(marks[column, row] for column in range(recipe.width))
        for row in range(recipe.height)
    ]
    country = Country(Region(rows=tuple(rows)))
    rivers = _rivers(country, heights)
    wet = {at for river in rivers for at in river}
    sites = _given_out(lattice, _sites(rng, country, hexes, len(holders)), holders)
    drawn = {"rows": rows, "rivers": _named(country, rivers)}
    roads = _roads(Country(Region.model_validate(drawn)), sites)
    return MadeUp(drawn | {"roads": _named(country, roads)}, [*_places(rng, country, wet, sites)])


def joined_up(steps: Iterable[tuple[Point, Point]]) -> list[list[Point]]:
    """Steps between neighbouring hexes as lines, in which each step is taken once."""
    onward: dict[Point, set[Point]] = {}
    for start, end in steps:
        onward.setdefault(start, set()).add(end)
        onward.setdefault(end, set()).add(start)
    lines = []
    for start in sorted(onward, key=lambda at: (len(onward[at]) % 2 == 0, at)):
        while onward[start]:
            line = [start]
            while ways := onward[line[-1]]:
                ways.remove(to := min(ways))
                onward[to].remove(line[-1])
                line.append(to)
            lines.append(line)
    return lines


def _named(country: Country, lines: Iterable[Iterable[Point]]) -> list[list[str]]:
    return [[*map(country.region.name, line)] for line in lines]


def _noise(rng: Random, hexes: Sequence[Point], grain: float) -> dict[Point, float]:
    """From 0 to 1, and alike within about `grain` hexes."""
    across, down = (int(each / grain) + 3 for each in hexes[-1])
    knots = [[rng.random() for _ in range(across)] for _ in range(down)]

    def between(column: int, row: int) -> float:
        (left, x), (top, y) = divmod(column / grain, 1), divmod((row + column % 2 / 2) / grain, 1)
        upper, lower = (knots[int(top) + each][int(left) : int(left) + 2] for each in (0, 1))
        above, below = (west * (1 - x) + east * x for west, east in (upper, lower))
        return above * (1 - y) + below * y

    return {at: between(*at) for at in hexes}


def _heights(rng: Random, recipe: Recipe, hexes: Sequence[Point]) -> dict[Point, float]:
    """Ridges on land that falls away to a sea on one side."""
    angle = rng.random() * tau
    broad, fine = _noise(rng, hexes, max(recipe.width, recipe.height) / 5), _noise(rng, hexes, 2.2)

    def height(at: Point) -> float:
        x, y = at[0] / recipe.width - 0.5, at[1] / recipe.height - 0.5
        inland = x * cos(angle) + y * sin(angle)
        return round(3.5 * min(inland + 0.15, 0) + 0.3 * inland + broad[at] + 0.5 * fine[at], 6)

    return {at: height(at) for at in hexes}


def _shared_out(
    values: dict[Point, float], shares: Sequence[tuple[str, float]]
) -> dict[Point, str]:
    ranked = sorted(values, key=values.__getitem__)
    return {
        at: next(mark for mark, share in shares if rank < share * len(ranked))
        for rank, at in enumerate(ranked)
    }


def _is_at_the_edge(country: Country, at: Point) -> bool:
    return len(country.around(at)) < len(country.lattice.facings)


def _rivers(country: Country, heights: dict[Point, float]) -> list[list[Point]]:
    """Each runs from high ground by the lowest way to water, or to another river."""
    waiting = sorted((height, at) for at, height in heights.items() if not country.is_land(at))
    downstream: dict[Point, Point | None] = {at: None for _, at in waiting}
    while waiting:
        _, at = heappop(waiting)
        for to in country.around(at):
            if to not in downstream:
                downstream[to] = at
                heappush(waiting, (heights[to] + _EDGE_HEIGHT * _is_at_the_edge(country, to), to))
    springs = [at for at in heights if country.mark(at) == "^" and not _is_at_the_edge(country, at)]
    wanted = min(max(len(heights) // _HEXES_TO_A_RIVER, 1), _MOST_RIVERS)
    rivers, wet = [], set[Point]()
    for spring in _spread(country.lattice, springs, wanted):
        river = [spring]
        while river[-1] not in wet and (below := downstream[river[-1]]):
            river.append(below)
        if len(river) > 3:
            rivers.append(river)
            wet.update(river)
    return rivers


def _spread(lattice: Lattice, among: Sequence[Point], count: int) -> list[Point]:
    """So many of them, each the farthest from those before it."""
    chosen, nearest = list[Point](), dict.fromkeys(among, 10**9)
    while nearest and len(chosen) < count:
        chosen.append(last := max(nearest, key=nearest.__getitem__))
        nearest = {
            at: min(far, lattice.remoteness(at, last)) for at, far in nearest.items() if at != last
        }
    return chosen


def _sites(rng: Random, country: Country, hexes: Sequence[Point], count: int) -> list[Point]:
    """On good land, clear of the map's edge, and all within a march of one another."""
    land = [at for at in hexes if country.is_land(at)]
    ((mainland, _),) = Counter(map(country.island, land)).most_common(1)
    good = [
        at
        for at in land
        if country.island(at) == mainland
        and country.mark(at) in _GOOD_LAND
        and not _is_at_the_edge(country, at)
    ]
    if len(good) < count:
        raise WarroomError(
            f"This region has room for {len(good)} places, not {count}. Make it larger."
        )
    good.sort(key=lambda _: rng.random())
    return _spread(country.lattice, good[: 6 * count], count)


def _given_out(lattice: Lattice, sites: list[Point], holders: Sequence[int | None]) -> list[Point]:
    """The factions take turns at the free site nearest home. What is left is nobody's."""
    factions = [*dict.fromkeys(each for each in holders if each is not None)]
    outermost = sorted(sites, key=lambda at: -sum(lattice.remoteness(at, to) for to in sites))
    homes = dict(zip(factions, _spread(lattice, outermost, len(factions)), strict=True))
    free = [at for at in sites if at not in homes.values()]
    turns, taken = [], Counter[int | None]()
    for index, holder in enumerate(holders):
        turns.append((holder is None, taken[holder], index))
        taken[holder] += 1
    given = {}
    for _, turn, index in sorted(turns):
        if (holder := holders[index]) is None:
            given[index] = free.pop()
        elif turn == 0:
            given[index] = homes[holder]
        else:
            given[index] = min(free, key=lambda at: lattice.remoteness(at, homes[holder]))
            free.remove(given[index])
    return [given[index] for index in range(len(holders))]


def _roads(country: Country, sites: Sequence[Point]) -> list[list[Point]]:
    """A road joins two places unless a third is nearer to both."""
    far = country.lattice.remoteness
    nearest = {at: sorted(sites, key=lambda to: far(at, to))[1:] for at in sites}
    steps: list[tuple[Point, Point]] = []
    for start, end in combinations(sites, 2):
        apart = far(start, end)
        if not any(far(start, at) < apart > far(end, at) for at in nearest[start]):
            steps += pairwise((start, *(country.route(start, end) or ())))
    return joined_up(steps)


def _places(rng: Random, country: Country, wet: set[Point], sites: list[Point]) -> Iterator[Site]:
    used = Counter[str]()
    for at in sites:
        port = not all(map(country.is_land, country.around(at)))
        setting = "port" if port else "river" if at in wet else country.mark(at)
        names = product(_STEMS.split(), _ENDINGS.get(setting, _ENDINGS[""]).split())
        stem, ending = min(names, key=lambda e: (used["".join(e)], used[e[0]], rng.random()))
        used.update((stem, name := stem + ending))
        yield Site(country.region.name(at), name + f" {used[name]}" * (used[name] > 1), port)
