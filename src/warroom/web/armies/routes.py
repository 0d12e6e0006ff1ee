"""Every page for armies. All of them are the GM's alone."""

from fastapi import APIRouter

from warroom.web.armies import battles, library

router = APIRouter()
for pages in (battles, library):
    router.include_router(pages.router)
