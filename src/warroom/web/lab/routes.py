"""The lab's routes. It opens and closes with the application that includes them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import APIRouter, FastAPI

from warroom.app.playtests import Lab
from warroom.web.lab import api, pages


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    lab = app.state.lab = Lab(app.state.services.library, app.state.services.pool)
    try:
        yield
    finally:
        await asyncio.to_thread(lab.close)


router = APIRouter(lifespan=_lifespan)
router.include_router(api.router)
router.include_router(pages.router)
