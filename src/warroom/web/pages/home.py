"""The GM's first page."""

from fastapi import APIRouter, Request, Response

from warroom.web.access import GM, admit
from warroom.web.templating import page

router = APIRouter()


@router.get("/")
def home(request: Request, hall: GM, token: str = "") -> Response:
    return admit(request, token) if token else page("base.html")
