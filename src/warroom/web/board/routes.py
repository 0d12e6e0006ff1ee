"""The board's part of the API. Each route shows a seat only what that seat may see."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from msgspec import Struct

from warroom.engine.errors import NotOpen
from warroom.files import drawing
from warroom.files.drawing.heraldry import page_styles
from warroom.web.access import Seated
from warroom.web.api.replies import gives, reply
from warroom.web.board import previews, scenes
from warroom.web.images import digest, served

router = APIRouter(tags=["board"])

_BOARD = "/api/battles/{battle}/{seat}/board"

Moment = Annotated[int | None, Query(ge=0, description="A moment of the replay; by default, now.")]
Since = Annotated[int | None, Query(ge=0, description="The moment that was last shown.")]
LetterSize = Annotated[float, Query(ge=1, le=1000, description="Where a square or an inch is 40.")]


class Labels(Struct, frozen=True):
    svg: str


class DrawnTerrain(Struct, frozen=True):
    svg: str
    """The map without counters. /board/map.css styles it."""
    key: str
    """Its key, as HTML."""


@router.get("/board/map.css", include_in_schema=False)
async def stylesheet() -> Response:
    return Response(drawing.stylesheet(drawing.Theme.PAGE), media_type="text/css")


@router.get("/liveries.css", include_in_schema=False)
async def liveries() -> Response:
    headers = {"Cache-Control": "max-age=3600"}
    return Response(page_styles(), headers=headers, media_type="text/css")


@router.get(f"{_BOARD}/terrain", responses=gives(DrawnTerrain))
def terrain(at: Seated) -> Response:
    """The ground, which never changes during a battle."""
    with at.reading() as battle:
        board = scenes.board_of(battle)
    address = f"{at.api}/board/backdrop?{digest(board.backdrop.image)}" if board.backdrop else None
    return reply(
        DrawnTerrain(drawing.draw(board, None, address, at.live.liveries), drawing.key(board))
    )


@router.get(f"{_BOARD}/backdrop", response_class=Response)
def backdrop(at: Seated) -> Response:
    """The picture under the terrain."""
    with at.reading() as battle:
        if not (laid := scenes.board_of(battle).backdrop):
            raise NotOpen("This map has no backdrop.")
    return served(laid.image)


@router.get(f"{_BOARD}/counters", responses=gives(scenes.Scene))
def counters(at: Seated, since: Since = None, moment: Moment = None) -> Response:
    """The counters as they stand, and what has happened to them since an earlier moment."""
    with at.reading() as battle:
        return reply(scenes.scene(battle, at, since, moment))


@router.get(f"{_BOARD}/labels", responses=gives(Labels))
def labels(at: Seated, size: LetterSize, moment: Moment = None) -> Response:
    """The names of counters, objectives and places, where there is room for them."""
    with at.reading() as battle:
        board, picture = scenes.board_of(battle), scenes.picture_of(battle, at.seat, moment)
    return reply(Labels(drawing.draw_labels(board, picture, size)))


@router.post(f"{_BOARD}/preview", responses=gives(previews.Previewed))
def preview(at: Seated, pointed: previews.Pointed) -> Response:
    """The answers to an open question that a gesture could mean. It changes nothing."""
    with at.reading() as battle:
        return reply(previews.preview(battle, at, pointed))


@router.get(f"{_BOARD}/profile", responses=gives(previews.Profiled))
def profile(at: Seated, unit: str) -> Response:
    """A counter's figures, reach and targets, whether or not it is its turn."""
    with at.reading() as battle:
        return reply(previews.profile(battle, at, unit))


@router.get(f"{_BOARD}/map.svg", response_class=Response)
def whole_map(
    at: Seated, theme: drawing.Theme = drawing.Theme.LIGHT, moment: Moment = None
) -> Response:
    """The map with its counters, key and styles, as a file."""
    with at.reading() as battle:
        board, picture = scenes.board_of(battle), scenes.picture_of(battle, at.seat, moment)
    headers = {"Content-Disposition": 'attachment; filename="map.svg"'}
    drawn = drawing.standalone(board, picture, theme, at.live.liveries)
    return Response(drawn, 200, headers, "image/svg+xml")
