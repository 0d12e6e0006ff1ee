"""The lab's routes. It opens and closes with the application that includes them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import APIRouter, FastAPI

from warroom.web.lab import api, pages
from warroom.web.lab.runs import Lab


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    lab = app.state.lab = Lab(app.state.hall.library, app.state.hall.pool)
    try:
        yield
    finally:
        await asyncio.to_thread(lab.close)


router = APIRouter(lifespan=_lifespan)
router.include_router(api.router)
router.include_router(pages.router)
