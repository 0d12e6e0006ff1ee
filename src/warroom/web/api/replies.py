"""Replies are the engine's own structs. This sends them, and describes them for OpenAPI."""

from typing import Annotated, Any

import msgspec
from fastapi import FastAPI, Response
from fastapi.openapi.utils import get_openapi
from msgspec import Struct
from pydantic import AfterValidator, ConfigDict

from warroom.engine.errors import Problem
from warroom.engine.models import Model
from warroom.text.wording import NAME_LIMIT, printable

_REFERENCE = "#/components/schemas/{name}"
_SCHEMAS: dict[str, Any] = {}

FileName = Annotated[str, AfterValidator(lambda name: printable(name[:NAME_LIMIT]))]
"""What an upload is called, fit to stand in a message."""


class Body(Model):
    """A request's JSON. FastAPI needs its model built at once."""

    model_config = ConfigDict(defer_build=False)


class Failure(Struct, frozen=True):
    error: str
    """What is wrong, and how to put it right."""
    field: str | None = None
    """The part of the form at fault."""
    problems: tuple[Problem, ...] = ()
    """Each fault of a scenario or a file."""


def reply(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def gives(kind: object, status: int = 200) -> dict[int | str, dict[str, Any]]:
    """A route's `responses`."""
    return {status: _content(kind, "Done"), "4XX": _content(Failure, "Refused; nothing changed")}


def _content(kind: object, description: str) -> dict[str, Any]:
    (schema,), named = msgspec.json.schema_components([kind], ref_template=_REFERENCE)
    for name, described in named.items():
        if _SCHEMAS.setdefault(name, described) != described:
            raise TypeError(f"Two types that the API gives are named {name}. Rename the newer.")
    return {"description": description, "content": {"application/json": {"schema": schema}}}


def describe(app: FastAPI) -> dict[str, Any]:
    whole = get_openapi(
        title=app.title,
        version=app.version,
        summary="Create, play and review tabletop mass battles.",
        routes=app.routes,
    )
    parts = whole["components"]
    parts["schemas"] = _SCHEMAS | parts["schemas"]
    parts["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return whole | {"security": [{"token": []}]}
