"""All of a campaign's routes."""

from fastapi import APIRouter

from warroom.web.war import api, examples, fields, pages, replay

router = APIRouter()
router.include_router(api.router)
router.include_router(examples.router)
for each in (fields, pages, replay):
    router.include_router(each.router, include_in_schema=False)
