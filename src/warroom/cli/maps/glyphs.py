"""What stands for counters, terrain and markings. Colour only repeats what the shape says."""

from rich.cells import cell_len

from warroom.cli.draw import sides
from warroom.cli.maps.canvas import Scene
from warroom.engine.board import Look, Terrain
from warroom.engine.picture import Area, Counter, Marking

COMPASS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
_ARROWS = "↑↗→↘↓↙←↖"
FLEEING = "!"

_GROUND = {
    Look.OPEN: "grey50",
    Look.ROAD: "black on tan",
    Look.ROUGH: "khaki1 on yellow4",
    Look.MARSH: "pale_green1 on deep_sky_blue4",
    Look.SHALLOWS: "black on light_sky_blue3",
    Look.WATER: "light_sky_blue1 on navy_blue",
    Look.WOODS: "pale_green1 on dark_green",
    Look.HEDGE: "black on dark_sea_green4",
    Look.WALL: "black on grey66",
    Look.BUILDING: "grey93 on light_pink4",
    Look.HILL: "wheat1 on orange4",
    Look.ROCK: "grey78 on grey30",
}
_COUNTERS = {0: "bright_white on red3", 1: "bright_white on dodger_blue2", None: "black on gold3"}

_MARKINGS = {
    Marking.ZONE: ("┄", "cyan"),
    Marking.COMMAND: ("∘", "magenta"),
    Marking.RANGE: ("˙", "yellow"),
    Marking.FAR_REACH: ("÷", "dark_orange"),
    Marking.REACH: ("+", "green"),
    Marking.OBJECTIVE: ("★", "bold gold3"),
    Marking.BLAST: ("*", "bold red"),
    Marking.SIGHT: ("•", "yellow"),
    Marking.PATH: ("•", "bold green"),
    Marking.BLOCKED: ("✗", "bold red"),
}
"""In the order drawn, so that the later lie over the earlier. A group's outline would only
crowd its counters, so the list of units names the group instead."""


def in_order(scene: Scene) -> list[Area]:
    return [area for kind in _MARKINGS for area in scene.areas if area.marking is kind]


def marking(area: Area) -> tuple[str, str]:
    mark, style = _MARKINGS[area.marking]
    owned = area.side is not None and area.marking in (Marking.ZONE, Marking.OBJECTIVE)
    return mark, sides.colour(area.side) if owned else style


def ground(terrain: Terrain) -> tuple[str, str]:
    mark = terrain.mark if cell_len(terrain.mark) == 1 else terrain.name[:1]
    return mark, _GROUND[terrain.look]


def arrow(facing: int | None) -> str:
    """A hex's 30 or 60 degrees both read as the diagonal."""
    return "" if facing is None else _ARROWS[round(facing / 45) % 8]


def token(counter: Counter) -> str:
    """Its side, hollow when it is spent; its id; and its facing, or that it flees."""
    state = FLEEING if counter.fleeing else arrow(counter.facing)
    return f"{sides.mark(counter.side, hollow=counter.spent)}{counter.id}{state}"


def token_style(counter: Counter, scene: Scene) -> str:
    colours = _COUNTERS.get(counter.side) or f"black on {sides.colour(counter.side)}"
    if counter.id in scene.active:
        return f"bold reverse {colours}"
    return f"{'bold underline ' * (counter.id in scene.targets)}{colours}"
