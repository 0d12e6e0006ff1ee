"""Each example's field, for its card on the home page."""

from functools import cache
from math import ceil, sqrt

from fastapi import APIRouter, Response
from msgspec import Struct
from msgspec.structs import replace

from warroom.bots import opponents
from warroom.engine.parts.showing import Muster
from warroom.engine.seats import Seat
from warroom.files import drawing, scenarios
from warroom.files.examples import example
from warroom.play.battle import Battle
from warroom.play.registry import rules_for
from warroom.web.access import GM
from warroom.web.guards import PICTURE_POLICY

router = APIRouter()

_MOST_MARKS = 72
"""For the larger army. The smaller has its share."""
_MOST_BEATS = 4
"""For deploying, which bots do a side at a time."""


class Block(Struct, frozen=True):
    """A unit as ranks of marks, each a (rank, file) from the front and from the top."""

    side: int
    marks: tuple[tuple[int, float], ...]


class Array(Struct, frozen=True):
    """Two armies facing each other, for a battle that has no map."""

    blocks: tuple[Block, ...]
    siege: bool


@cache
def array(name: str) -> Array | None:
    """None for an example that has a map."""
    rules = rules_for(scenarios.parse(example(name).text, name))
    if rules.board():
        return None
    armies = [
        [_size(unit) for unit in army.units or (army,)] for army in rules.muster(rules.start())
    ]
    each_mark = max(map(sum, armies)) / _MOST_MARKS or 1
    blocks = (
        block
        for side, sizes in enumerate(armies)
        for block in _drawn_up(side, [ceil(size / each_mark) for size in sizes if size])
    )
    return Array(tuple(blocks), rules.round_name == "day")


def _size(unit: Muster) -> float:
    return unit.account.began if unit.account else 1


def _drawn_up(side: int, sizes: list[int]) -> list[Block]:
    """Abreast and equally deep, about the middle of the field, with a gap between units."""
    depth = max(ceil(sqrt(sum(sizes) / 2.4)), 1)
    fronts = [ceil(size / depth) for size in sizes]
    top, blocks = -(sum(fronts) + 0.6 * (len(sizes) - 1) - 1) / 2, []
    for size, front in zip(sizes, fronts, strict=True):
        marks = ((n // front, round(top + n % front, 2)) for n in range(size))
        blocks.append(Block(side, tuple(marks)))
        top += front + 0.6
    return blocks


@cache
def _deployed(name: str) -> Battle:
    battle = Battle(scenarios.parse(example(name).text, name), seed=1)
    for _ in range(0 if battle.rules.needs_people else _MOST_BEATS):
        placed = {each.side for each in battle.view(Seat.AUDIENCE).picture.counters if each.at}
        if placed >= {0, 1}:
            break
        battle.play_on(opponents.every_seat(), beats=1)
    return battle


@cache
def _map(name: str, theme: drawing.Theme) -> str:
    battle = _deployed(name)
    if not battle.board:
        return ""
    board, picture = replace(battle.board, backdrop=None), battle.view(Seat.AUDIENCE).picture
    return drawing.standalone(board, picture, theme, battle.rules.scenario.liveries, with_key=False)


@router.get("/examples/{name}/map.svg")
def example_map(services: GM, name: str, theme: drawing.Theme = drawing.Theme.LIGHT) -> Response:
    return example_picture(_map(example(name).name, theme))


def example_picture(svg: str) -> Response:
    """`svg` is empty for an example that has no such picture."""
    headers = {"Content-Security-Policy": PICTURE_POLICY, "Cache-Control": "private, max-age=3600"}
    return Response(svg, 200 if svg else 404, headers, "image/svg+xml")
