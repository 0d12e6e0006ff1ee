"""A backdrop embedded in a scenario's text. It is cut out before the YAML is read or written, as
YAML takes a second for each megabyte, and it does not count towards a scenario's size limit."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from warroom.engine.models import Model
from warroom.engine.scenario import Scenario
from warroom.files.text import FILE_LIMIT, read_bytes
from warroom.images import URI_LIMIT, URI_START, Image
from warroom.text.parsing import plain

SCENARIO_LIMIT = FILE_LIMIT + URI_LIMIT

_STAND_IN = f"{URI_START}set-aside"
_URI = re.compile(rf"{URI_START}[a-z]+;base64,[A-Za-z0-9+/=]++")


def read_scenario_file(path: Path) -> bytes:
    """The file's bytes. One too large even with a picture is refused at the lower limit."""
    with suppress(OSError, ValueError):
        if FILE_LIMIT < path.stat().st_size <= SCENARIO_LIMIT:
            return read_bytes(path, SCENARIO_LIMIT)
    return read_bytes(path)


def may_embed(source: bytes | str) -> bool:
    if len(source) > SCENARIO_LIMIT:
        return False
    return URI_START in source if isinstance(source, str) else URI_START.encode() in source


def key_in(holder: object, wanted: str) -> str | None:
    """A key of unvalidated data, as it was typed."""
    keys = holder if isinstance(holder, dict) else ()
    return next((key for key in keys if plain(key) == wanted), None)


def backdrop_file(data: Any) -> tuple[dict[str, Any], str] | None:
    """The mapping and key under which a scenario's data has its picture, or the picture's name."""
    if not (key := key_in(data, "backdrop")):
        return None
    inner = key_in(data[key], "file")
    return (data[key], inner) if inner else (data, key)


def cut_picture(text: str) -> tuple[str, str]:
    """The text with a stand-in for its longest picture, and that picture."""
    found = max(_URI.finditer(text), key=lambda each: each.end() - each.start(), default=None)
    if not found:
        return text, ""
    return text[: found.start()] + _STAND_IN + text[found.end() :], found[0]


def restore_picture(data: Any, uri: str) -> bool:
    """Puts back the picture that `cut_picture` took out. False if that was not the backdrop."""
    holder, key = backdrop_file(data) or ({}, "")
    if holder.get(key) != _STAND_IN:
        return False
    holder[key] = uri
    return True


def split_picture(data: Any) -> tuple[Any, str]:
    """The data with its backdrop last and without the picture, and the line that adds it."""
    backdrop = data.get("backdrop") if isinstance(data, dict) else None
    if not isinstance(backdrop, dict) or not isinstance(image := backdrop.get("file"), Image):
        return data, ""
    rest = {key: value for key, value in data.items() if key != "backdrop"}
    placing = {key: value for key, value in backdrop.items() if key != "file"}
    return rest | {"backdrop": placing or None}, f"  file: {image.uri}\n"


def with_backdrop(data: dict[str, Any], scenario: Model) -> dict[str, Any]:
    """The data with the scenario's backdrop, which `model_dump` leaves out."""
    backdrop = scenario.backdrop if isinstance(scenario, Scenario) else None
    return data | {"backdrop": backdrop.stated()} if backdrop else data
