"""Turns what goes wrong into a page for a browser, and into JSON for a script."""

from collections.abc import Sequence

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse
from starlette.exceptions import HTTPException

from warroom.engine.errors import BadInput, NotOpen, Problem, Refused, WarroomError
from warroom.library.database import LibraryError
from warroom.library.store import Missing
from warroom.web.access import Unseen, holds_gms_token
from warroom.web.templating import page

NO_SUCH_PAGE = "There is nothing at this address. Check the link."
OUR_FAULT = (
    "This is a fault in warroom, and the terminal where it runs has the details.\n"
    "Every step that was shown is saved."
)


def explain_failures(app: FastAPI) -> None:
    for kind in (WarroomError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _explain)


def _explain(request: Request, error: Exception) -> Response:
    status, message = 422, str(error)
    problems: Sequence[Problem] = ()
    if isinstance(error, HTTPException):
        status = error.status_code
        message = NO_SUCH_PAGE if error.detail == "Not Found" else error.detail
    elif isinstance(error, RequestValidationError):
        problems = [Problem(each["msg"], tuple(each["loc"][1:])) for each in error.errors()]
        message = "\n".join(map(str, problems))
    elif isinstance(error, BadInput):
        problems = error.problems
    elif isinstance(error, NotOpen):
        status = 409
    elif isinstance(error, Missing):
        status = 404
    elif isinstance(error, LibraryError):
        status = 503
    elif not isinstance(error, WarroomError):
        status, message = 500, OUR_FAULT
    if "text/html" in request.headers.get("accept", ""):
        if isinstance(error, RequestValidationError):
            status, message = 404, NO_SUCH_PAGE
        if isinstance(error, Unseen) and request.url.path.startswith("/battles/"):
            return RedirectResponse(error.own_url, 303)
        lines, stranger = message.splitlines(), not holds_gms_token(request)
        return page("failure.html", status, code=status, lines=lines, stranger=stranger)
    body = {
        "error": message,
        "field": error.field if isinstance(error, Refused) else None,
        "problems": [{"message": p.message, "path": p.path, "place": p.place} for p in problems],
    }
    # A browser logs every 4xx as a fault of the page, and a refused answer is ordinary play.
    ordinary = status in (409, 422) or isinstance(error, Unseen)
    quietly = ordinary and "x-warroom-page" in request.headers
    return JSONResponse(body, 200 if quietly else status, {"X-Warroom-Refused": str(status)})
