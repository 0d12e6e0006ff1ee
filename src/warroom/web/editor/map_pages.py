"""Maps that users bring: a picture to paint over, or a map from Tiled."""

from collections.abc import Sequence
from typing import Any

import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from msgspec import Struct

from warroom.engine.errors import NotOpen, WarroomError
from warroom.files import drawing
from warroom.files.text import reject
from warroom.files.tiled.legends import IGNORE
from warroom.files.tiled.tilesets import Sprite, file_name
from warroom.images import read_image
from warroom.text.wording import NAME_LIMIT
from warroom.web.access import GM
from warroom.web.api.replies import reply
from warroom.web.editor import backdrops
from warroom.web.images import served

router = APIRouter(prefix="/editor")

MOST_TILES = 1000
"""The page shows so many: those in doubt, and then the commonest."""


@router.post("/backdrops")
async def upload_backdrop(request: Request, services: GM) -> Response:
    try:
        image = await run_in_threadpool(read_image, await request.body())
    except ValueError as error:
        raise WarroomError(str(error)) from None
    address = await run_in_threadpool(backdrops.keep, services, image)
    return reply({"file": address, "size": image.size})


@router.get("/backdrops/{name}")
def backdrop(services: GM, name: str) -> Response:
    if not (image := backdrops.kept(services, name)):
        raise NotOpen("That picture is no longer kept. Upload it again.")
    return served(image)


class Upload(Struct):
    """A map and its tilesets. Their pictures stay in the browser."""

    name: str
    files: dict[str, bytes]
    tiles: dict[str, str] = {}
    legend: dict[str, Any] = {}
    region: bool = False
    """It is for a campaign."""


class Tile(Struct):
    number: int
    terrain: str | None
    """None while it is in doubt."""
    label: str
    cells: int
    cell: str
    origin: tuple[str, int]
    sprite: Sprite


class TiledPreview(Struct):
    map: object
    """As a scenario states it."""
    tiles: list[Tile]
    unlisted: int
    """Tiles in doubt that there was no room to show."""
    swatches: dict[str, str]
    notes: Sequence[str]


@router.post("/tiled")
async def upload_map(request: Request, _: GM) -> Response:
    return reply(await run_in_threadpool(_preview, await request.body()))


def _preview(body: bytes) -> TiledPreview:
    from warroom.files.tiled import importing, regions

    try:
        upload = msgspec.json.decode(body, type=Upload)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise WarroomError(f"This is not a map with its tilesets ({error}).") from None
    files = {name.casefold(): data for name, data in upload.files.items()}
    name, data = upload.name[:NAME_LIMIT], files.get(upload.name.casefold())
    if data is None:
        reject(name, "This map was not sent. Choose its file again.")

    def read_file(source: str) -> bytes | None:
        return files.get(file_name(source).casefold())

    if upload.region:
        found = regions.read(data, name, read_file, upload.tiles)
    else:
        found = importing.read(data, name, read_file, upload.tiles, {"legend": upload.legend})
    terrains, tilesets = found.legend.terrains, found.map.tilesets
    names = {mark: terrain.name for mark, terrain in terrains.items()} | {IGNORE: IGNORE}
    tiles = [
        Tile(
            number=use.number,
            terrain=names.get(use.mark or ""),
            label=use.label,
            cells=use.cells,
            cell=use.cell,
            origin=tilesets.origin(use.number),
            sprite=tilesets.sprite(use.number),
        )
        for use in sorted(found.uses, key=lambda use: use.mark is not None)[:MOST_TILES]
    ]
    swatches = {terrain.name: drawing.swatch(terrain.look) for terrain in terrains.values()}
    unlisted = max(sum(use.mark is None for use in found.uses) - MOST_TILES, 0)
    drawn = regions.drawn(found) if upload.region else found.drawn()
    return TiledPreview(drawn, tiles, unlisted, swatches, found.notes)
