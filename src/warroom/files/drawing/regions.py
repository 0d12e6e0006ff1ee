"""A campaign's map. It draws all that is in the picture, so give it one seat's."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise, product
from math import ceil, floor

from msgspec.structs import replace

from warroom.campaign.interface.picture import PLACE, SIGHTING, board
from warroom.campaign.scenario.model import Campaign
from warroom.campaign.scenario.region import Region
from warroom.engine.board import Backdrop, Board, Look, Point
from warroom.engine.picture import Area, Counter, Marking, Picture, Symbol
from warroom.files.drawing import geometry, scenery
from warroom.files.drawing.backdrops import draw_backdrop
from warroom.files.drawing.cell_terrain import MOST_SCENIC_CELLS
from warroom.files.drawing.heraldry import deep_ink, emblem, emblems
from warroom.files.drawing.markup import pair, placed, tag, text
from warroom.files.drawing.symbols import glyph
from warroom.files.drawing.terrain import RULER, draw_rulers, draw_terrain
from warroom.files.drawing.textures import meadows, texture
from warroom.files.drawing.themes import Theme, stylesheet
from warroom.text.wording import shortened

_LONGEST_NAME = 22
_MARGIN = 8
_NOBODY = "#6b6555"
_SHIELD = "M-9-10h18v9q0 8-9 12Q-9 7-9-1z"
_CASTLE = "M-13 8V-7h2.5v2h2v-2H-6v6h2v-11h2.5v2h3v-2H4V-1h2v-6h2.5v2h2v-2H13V8z"
_GATE = "M-2.5 8V4a2.5 2.5 0 0 1 5 0V8z"
_HOUSES = "M-12 8V1h8v7zM-4 8V-4h8V8zM4 8V2h8v6z"
_ROOFS = "M-13.5 1l5.5-6 5.5 6zM-5.5-4L0-12l5.5 8zM2.5 2L8-4l5.5 6z"
_ANCHOR = "M0-4V4M-2-2h4M-3.5 1Q0 7 3.5 1"
_SWORDS = "M-6 6L6-6M6 6L-6-6M-6 2l4 4M6 2l-4 4"
_COUNTER = 26 + 29j
"""The width and height of an army's counter, with its badges."""
_ROOM = 60 + 40j
"""What the armies in one hex may cover."""


def draw_region(
    campaign: Campaign,
    picture: Picture | None = None,
    theme: Theme | None = None,
    *,
    fog: bool = False,
    battles: Iterable[Point] = (),
    address: str | None = None,
    backdrop: Backdrop | None = None,
) -> str:
    """The whole map. With a `theme` it holds its own styles; else the page must have them.

    `fog` dims what the picture's armies and places cannot see, and `battles` are marked with
    crossed swords. Each path in the picture is an arrow in its side's colour.
    `address` is where a page can fetch the backdrop, which by default is the campaign's.
    """
    laid = backdrop or (campaign.backdrop.laid() if campaign.backdrop else None)
    ground = replace(board(campaign.map), backdrop=laid)
    corner = geometry.extent(ground.layout, ground.size)
    bounds = tag("clipPath", "", tag("rect", width=corner.real, height=corner.imag), id="bounds")
    tiles = "".join(texture(look, 1) for look in Look) + meadows(1)
    inside = tag("defs", "", bounds + tiles + emblems(campaign.faction_liveries))
    if theme:
        inside += tag("style", "", text(stylesheet(theme)))
        inside += tag("rect", "paper", x=-RULER, y=-RULER, width="100%", height="100%")
    land = draw_backdrop(ground, address) + _land(ground, campaign.map)
    inside += tag("g", "terrain", land, clip_path="url(#bounds)")
    inside += tag("g", "forces", draw_forces(campaign, picture or Picture(()), fog, battles))
    return tag(
        "svg",
        "map region",
        inside + tag("g", "overlay") + tag("g", "rulers", draw_rulers(ground)),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"{-RULER} {-RULER} {pair(corner + (RULER + _MARGIN) * (1 + 1j))}",
        role="img",
        aria_label="Map of the campaign",
        data_layout=ground.layout.value,
        data_size="{} {}".format(*ground.size),
    )


def draw_forces(
    campaign: Campaign, picture: Picture, fog: bool = False, battles: Iterable[Point] = ()
) -> str:
    """All that play changes: the contents of the map's layer "forces"."""
    region, inks = campaign.map, [deep_ink(each) for each in campaign.faction_liveries]

    def ink(side: int | None) -> str:
        return _NOBODY if side is None else inks[side]

    places = {each.at: each for each in picture.counters if each.at and each.id.startswith(PLACE)}
    hosts: dict[Point, list[Counter]] = {}
    for each in sorted(picture.counters, key=lambda each: not each.spent):
        if each.at and not each.id.startswith(PLACE):
            hosts.setdefault(each.at, []).append(each)
    routes = (each for each in picture.areas if each.marking is Marking.PATH)
    swords = tag("circle", r=9) + tag("path", d=_SWORDS)
    layers = {
        "fog": _fog(region, picture.areas) if fog else "",
        "places": "".join(_place(region, at, each, ink(each.side)) for at, each in places.items()),
        "routes": "".join(draw_route(region, each.points, ink(each.side)) for each in routes),
        "hosts": "".join(
            _army(region, at, each, aside, scale, ink(each.side))
            for at, there in hosts.items()
            for each, (aside, scale) in zip(there, _ranks(len(there), at in places), strict=True)
        ),
        "place-names": "".join(
            placed(
                _centre(region, at) + 19j,
                tag("text", "sign", text(shortened(each.name, _LONGEST_NAME))),
            )
            for at, each in places.items()
        ),
        "fields": "".join(
            placed(_centre(region, at) - 21 - 13j, swords, "", 0.8) for at in battles
        ),
    }
    return "".join(tag("g", name, inside) for name, inside in layers.items())


def draw_route(region: Region, hexes: Sequence[Point], ink: str = "currentColor") -> str:
    """An arrow through these hexes."""
    places = [_centre(region, at) for at, _ in groupby(hexes)]
    if len(places) < 2:
        return ""
    way = (places[-1] - places[-2]) / abs(places[-1] - places[-2])
    tip = places[-1] - 8 * way
    line = _curve([*places[:-1], tip - 6 * way])
    head = geometry.line_path((tip, tip + way * (-10 + 5.5j), tip + way * (-10 - 5.5j))) + "z"
    drawn = tag("path", "casing", d=line) + tag("path", "march", d=line)
    return tag("g", "route", drawn + tag("path", "point", d=head), color=ink)


def _centre(region: Region, at: Point) -> complex:
    return geometry.centre(region.lattice.layout, at)


def _curve(places: Sequence[complex]) -> str:
    bends = (f"Q{pair(at)} {pair((at + after) / 2)}" for at, after in pairwise(places[1:]))
    first = f"L{pair((places[0] + places[1]) / 2)}" if places[1:] else ""
    return f"M{pair(places[0])}{first}{''.join(bends)}L{pair(places[-1])}"


@lru_cache(maxsize=4)
def _land(ground: Board, region: Region) -> str:
    """Light forest is a few trees on open ground, so that it is told from heavy at a glance."""
    light = [
        _centre(region, (column, row))
        for row, marks in enumerate(region.rows)
        for column, mark in enumerate(marks)
        if mark == "t"
    ]
    copses = ""
    if light and len(light) <= MOST_SCENIC_CELLS and not ground.backdrop:
        ground = replace(ground, rows=tuple(row.replace("t", ".") for row in ground.rows))
        steps = (-10 - 6j, 10 - 5j, 11j)
        trees = [at + step + 3 * geometry.wobble(at + step) for at in light for step in steps]
        copses = scenery.decoration(scenery.trees(trees, 0.62))

    def lines(named: Iterable[Sequence[str]], wander: float) -> str:
        hexes = ([_centre(region, region.hex(e, on_land=False)) for e in line] for line in named)
        return "".join(
            _curve([at + wander * geometry.wobble(at) for at in line]) for line in hexes if line
        )

    rivers, roads = lines(region.rivers, 6), lines(region.roads, 0)
    strokes = {"river-bank": rivers, "river": rivers, "highway-edge": roads, "highway": roads}
    strokes["magic-road"] = lines(region.magic_roads, 0)
    ways = "".join(tag("path", name, d=path) for name, path in strokes.items() if path)
    return draw_terrain(ground) + copses + tag("g", "ways", ways)


def _fog(region: Region, areas: Iterable[Area]) -> str:
    layout, size = region.lattice.layout, (len(region.rows[0]), len(region.rows))
    seen = {at for each in areas if each.marking is Marking.SIGHT for at in _in_sight(region, each)}
    corner = geometry.extent(layout, size)
    box = geometry.line_path((0, corner.real, corner, corner.imag * 1j)) + "z"
    return tag("path", d=box + geometry.cells_path(geometry.outlines(layout, sorted(seen))))


def _in_sight(region: Region, area: Area) -> Iterator[Point]:
    (column, row), far = area.points[0], area.radius
    for at in product(range(column - far, column + far + 1), range(row - far, row + far + 1)):
        if region.holds(at) and region.lattice.distance(at, (column, row)) <= far:
            yield at


def _place(region: Region, at: Point, place: Counter, ink: str) -> str:
    border = geometry.line_path(0.93 * each for each in geometry.corners(region.lattice.layout))
    if "walled" in place.tags:
        buildings = tag("path", "masonry-face", d=_CASTLE) + tag("path", "roof", d=_GATE)
    else:
        buildings = tag("path", "masonry-face", d=_HOUSES) + tag("path", "roof", d=_ROOFS)
    inside = tag("title", "", text(place.name)) + tag("path", "holding", d=border + "z") + buildings
    if "port" in place.tags:
        inside += placed(-17 + 2j, tag("path", d=_ANCHOR), "port")
    inside += emblem(place.side, 16.5 + 2j, 0.36)
    transform = f"translate({pair(_centre(region, at))})"
    return tag(
        "g",
        "site",
        inside,
        transform=transform,
        color=ink,
        data_id=place.id,
        data_hex=region.name(at),
    )


def _ranks(armies: int, in_a_place: bool) -> Iterator[tuple[complex, float]]:
    """Each counter's place from the middle of the hex, and its scale: as large as lets all be seen.

    In a place they stand above its roofs.
    """

    def scale_for(abreast: int) -> float:
        across, down = abreast * _COUNTER.real, ceil(armies / abreast) * _COUNTER.imag
        return min(1, _ROOM.real / across, _ROOM.imag / down)

    abreast = max(range(armies, 0, -1), key=scale_for)
    scale, ranks = floor(100 * scale_for(abreast)) / 100, ceil(armies / abreast)
    step = scale * _COUNTER
    middle = -4 if not in_a_place else -17 if ranks == 1 else -12
    front = middle + step.imag * (ranks - 1) / 2
    for number in range(armies):
        rank, file = divmod(number, abreast)
        midmost = (min(abreast, armies - rank * abreast) - 1) / 2
        yield complex(step.real * (file - midmost), front - step.imag * rank), scale


def _army(region: Region, at: Point, army: Counter, aside: complex, scale: float, ink: str) -> str:
    sighted = army.id.startswith(SIGHTING)
    title = ", ".join((army.name, *army.tags))
    inside = tag("path", "shield", d=_SHIELD)
    inside += emblem(army.side, -2j, 0.55)
    if army.symbol is Symbol.HORSE:
        horse = tag("circle", r=12) + glyph(Symbol.HORSE)
        inside += placed(8.5 - 9j, horse, "mounted", 0.36)
    inside += tag("rect", "plate", x=-10.5, y=6, width=21, height=8.5, rx=2)
    inside += tag("text", "", "~" * sighted + _rounded(army.strength), y=12.6)
    if not sighted and "hungry" in army.tags:
        inside += placed(-8.5 - 9j, tag("circle", r=4.2) + tag("text", "", "!", y=2.4), "hungry")
    classes = "host" + " sighted" * sighted + " old" * army.spent
    inside = tag("title", "", text(title)) + tag("g", "sign", placed(aside, inside, "", scale))
    transform, spot = f"translate({pair(_centre(region, at))})", region.name(at)
    return tag("g", classes, inside, transform=transform, color=ink, data_id=army.id, data_hex=spot)


def _rounded(troops: int) -> str:
    for size, letter in ((10**6, "m"), (1000, "k")):
        if troops >= size:
            return f"{round(troops / size, 1 if troops < 10 * size else None):g}{letter}"
    return str(troops)
