"""A campaign's map as a scene: roads and rivers as terrain, and short ids for its counters."""

from msgspec.structs import replace
from rich.cells import cell_len

from warroom.campaign.interface.picture import PLACE, SIGHTING
from warroom.campaign.scenario.model import Campaign
from warroom.cli.maps.canvas import Scene
from warroom.engine.board import Board, Look, Terrain
from warroom.engine.picture import Counter, Marking, Picture
from warroom.play.battle import Battle

_ROAD = Terrain("=", "road", Look.ROAD, "as quick as open country")
_RIVER = Terrain("≈", "river", Look.SHALLOWS, "a ford, unless by road")


def scene(war: Battle, picture: Picture, zoom: int = 0) -> Scene:
    routes = (replace(e, label="route") for e in picture.areas if e.marking is Marking.PATH)
    return Scene(_board(war), tuple(map(_shortened, picture.counters)), (*routes,), zoom=zoom)


def _board(war: Battle) -> Board:
    board, campaign = war.board, war.rules.scenario
    assert board and isinstance(campaign, Campaign)
    rows = [[*row] for row in board.rows]
    for lines, terrain in ((campaign.map.rivers, _RIVER), (campaign.map.roads, _ROAD)):
        for column, row in (board.layout.point(name) for line in lines for name in line):
            rows[row][column] = terrain.mark
    terrains = (*board.terrains, _ROAD, _RIVER)
    return replace(board, rows=tuple(map("".join, rows)), terrains=terrains)


def _shortened(counter: Counter) -> Counter:
    """A place shows the start of its name, and a sighting a question mark."""
    if counter.id.startswith(PLACE):
        letters = (each for each in counter.name if cell_len(each) == 1 and each.isalnum())
        return replace(counter, id="".join(letters)[:3])
    return replace(counter, id="?") if counter.id.startswith(SIGHTING) else counter
