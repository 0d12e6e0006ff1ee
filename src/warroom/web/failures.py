"""Turns what goes wrong into a page for a browser, and into JSON for a script."""

import asyncio
from collections.abc import Sequence

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse
from starlette.exceptions import HTTPException

from warroom.engine.errors import BadInput, NotOpen, Problem, Refused, WarroomError
from warroom.library.database import LibraryError
from warroom.library.store import Missing
from warroom.web.access import PeekNeeded, holds_gms_token
from warroom.web.limits import OverLimit
from warroom.web.services import Deleted
from warroom.web.templating import page

NO_SUCH_PAGE = "There is nothing at this address. Check the link."
OUR_FAULT = (
    "This is a fault in warroom, and the terminal where it runs has the details.\n"
    "Every step that was shown is saved."
)
REFUSAL_PAUSE = 0.25
"""Seconds, so that a client that asks again at once cannot keep the server busy refusing it."""


def explain_failures(app: FastAPI) -> None:
    for kind in (WarroomError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _explain)
    app.add_exception_handler(OverLimit, _slow_down)


async def _slow_down(request: Request, error: Exception) -> Response:
    await asyncio.sleep(REFUSAL_PAUSE)
    response = _explain(request, error)
    response.headers["Retry-After"] = "1"
    return response


def _explain(request: Request, error: Exception) -> Response:
    if "text/html" in request.headers.get("accept", ""):
        return _as_page(request, error)
    return _as_json(request, error)


def _as_page(request: Request, error: Exception) -> Response:
    if isinstance(error, PeekNeeded) and request.url.path.startswith("/battles/"):
        return RedirectResponse(error.own_url, 303)
    mistyped = isinstance(error, RequestValidationError)
    status, message = (404, NO_SUCH_PAGE) if mistyped else _status_and_message(error)
    guest = not holds_gms_token(request)
    lines, deleted = message.splitlines(), isinstance(error, Deleted)
    return page("failure.html", status, code=status, lines=lines, guest=guest, deleted=deleted)


def _as_json(request: Request, error: Exception) -> Response:
    status, message = _status_and_message(error)
    body = {
        "error": message,
        "field": error.field if isinstance(error, Refused) else None,
        "problems": [
            {"message": each.message, "path": each.path, "place": each.place}
            for each in _problems(error)
        ],
    }
    # A browser logs every 4xx as a fault of the page, and a refused answer is ordinary play.
    ordinary = status in (409, 422) or isinstance(error, PeekNeeded)
    quietly = ordinary and "x-warroom-page" in request.headers
    return JSONResponse(body, 200 if quietly else status, {"X-Warroom-Refused": str(status)})


def _status_and_message(error: Exception) -> tuple[int, str]:
    match error:
        case HTTPException():
            return error.status_code, NO_SUCH_PAGE if error.detail == "Not Found" else error.detail
        case RequestValidationError():
            return 422, "\n".join(map(str, _problems(error)))
        case NotOpen():
            return 409, str(error)
        case OverLimit():
            return 429, str(error)
        case Missing():
            return 404, str(error)
        case LibraryError():
            return 503, str(error)
        case WarroomError():
            return 422, str(error)
    return 500, OUR_FAULT


def _problems(error: Exception) -> Sequence[Problem]:
    if isinstance(error, RequestValidationError):
        return [Problem(each["msg"], tuple(each["loc"][1:])) for each in error.errors()]
    return error.problems if isinstance(error, BadInput) else ()
