"""Counters to cut out: an inch square for a map of cells, and true to its base for a table."""

from textwrap import shorten

from msgspec.structs import replace

from warroom.engine.board import INCH
from warroom.engine.picture import Counter
from warroom.files.drawing import token
from warroom.files.drawing.markup import placed, tag, text

WIDEST = 1850
"""In tenths of a millimetre: what fits across A4 and Letter. A wider base is drawn smaller."""
_LETTER = 12.5
"""About the width of a letter of a name."""


def cutout(counter: Counter) -> str:
    """A counter as SVG, facing up the page. Each stand bears its id, to be cut apart."""
    width, depth = counter.base or (INCH, INCH)
    scale = min(1, WIDEST / max(width, depth))
    round_base = not depth
    each, depth = width / counter.stands, depth or width
    outline = tag("rect", "cut", width=each, height=depth, rx=each / 2 if round_base else 0)
    stand = outline + placed(complex(each, depth) / 2, _face(counter, each, depth, round_base))
    return tag(
        "svg",
        "cutout",
        "".join(placed(number * each, stand) for number in range(counter.stands)),
        width=f"{width * scale / 10:.1f}mm",
        height=f"{depth * scale / 10:.1f}mm",
        viewBox=f"0 0 {width} {depth}",
    )


def _face(counter: Counter, width: float, depth: float, round_base: bool) -> str:
    """A stand's front mark, its symbol and as much of its name as fits, drawn about (0, 0)."""
    size = min(0.56 * min(width, depth), 220)
    picture = token(replace(counter, strength=1, full=1))
    top = -size * 0.66
    symbol = tag("svg", "", picture, x=-size / 2, y=top, width=size, height=size)
    room = int(width * (0.72 if round_base else 0.94) / _LETTER) - len(counter.id) - 1
    name = counter.name.removesuffix(f" {counter.id}")
    name = (shorten(name, room, placeholder="") or name[:room]) if room > 4 else ""
    label = tag("tspan", "id", text(counter.id)) + f" {text(name)}"
    front = "" if counter.facing is None else tag("path", d="M0 4l16 20h-32z")
    return placed(-depth / 2 * 1j, front) + symbol + tag("text", "", label, y=top + size + 24)
