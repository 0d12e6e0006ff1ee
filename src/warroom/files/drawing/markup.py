"""Writing SVG so that whatever a user named stays text."""

import re
from html import escape

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def text(words: object) -> str:
    return escape(_NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", str(words)))


def number(value: float) -> str:
    """A number rounded to a tenth of a drawing unit, finer than any screen or printer shows."""
    return f"{round(value, 1) + 0:g}"


def pair(place: complex) -> str:
    return f"{number(place.real)} {number(place.imag)}"


def tag(name: str, classes: str = "", inside: str = "", /, **attributes: str | float | None) -> str:
    """An element. `inside` is markup already; attributes are escaped, and left out if None."""
    written = f' class="{classes}"' if classes else ""
    for attribute, value in attributes.items():
        if value is not None:
            shown = text(value) if isinstance(value, str) else number(value)
            written += f' {attribute.replace("_", "-")}="{shown}"'
    return f"<{name}{written}>{inside}</{name}>"


def placed(at: complex, inside: str, classes: str = "", scale: float = 1) -> str:
    scaled = f" scale({scale:.2f})" if scale != 1 else ""
    return tag("g", classes, inside, transform=f"translate({pair(at)}){scaled}")
