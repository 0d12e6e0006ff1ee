"""Puts the web table together."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from warroom.web.api import (
    analysis,
    attacks,
    battles,
    catalogue,
    characters,
    live,
    play,
    replay,
    seats,
)
from warroom.web.api import plans as plan_routes
from warroom.web.armies.routes import router as armies
from warroom.web.board.routes import router as board
from warroom.web.editor.routes import router as editor
from warroom.web.failures import explain_failures
from warroom.web.guards import Guards
from warroom.web.lab.routes import router as lab
from warroom.web.open_files import prepare_for_floods
from warroom.web.pages import absence, example_pictures, home, log, manual, reports, review, table
from warroom.web.pages import characters as character_pages
from warroom.web.services import Services
from warroom.web.war.routes import router as wars

_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
"""Windows' registry often calls a script plain text, and a browser will then not run it."""


def create_app(services: Services) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        prepare_for_floods(asyncio.get_running_loop())
        polling = asyncio.create_task(_poll(services))
        yield
        polling.cancel()

    app = FastAPI(title="warroom", version=version("warroom"), openapi_url=None, lifespan=lifespan)
    app.state.services = services
    if services.lan_origin:
        app.add_middleware(GZipMiddleware, minimum_size=20_000, compresslevel=1)
    app.add_middleware(Guards, lan=bool(services.lan_origin))
    explain_failures(app)
    for suffix, media in _STATIC_TYPES.items():
        mimetypes.add_type(media, suffix)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    # What is not a seat's name, such as /seats, must be matched before /{seat}.
    for api in (
        catalogue,
        battles,
        seats,
        play,
        attacks,
        plan_routes,
        analysis,
        characters,
        replay,
        live,
    ):
        app.include_router(api.router)
    app.include_router(board)
    app.include_router(lab)
    app.include_router(wars)
    of_battles = (
        reports.router,
        home.router,
        table.router,
        character_pages.router,
        log.router,
        manual.router,
        absence.router,
        example_pictures.router,
        review.router,
    )
    for pages in (editor, armies, *of_battles):
        app.include_router(pages, include_in_schema=False)
    return app


async def _poll(services: Services) -> None:
    while True:
        await asyncio.sleep(0.5)
        await asyncio.to_thread(services.poll_and_close_idle)
