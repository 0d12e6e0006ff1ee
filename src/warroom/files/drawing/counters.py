"""Counters. The first side's are solid and the second's are rimmed, so they differ in any ink."""

from cmath import rect
from functools import lru_cache
from math import radians

from msgspec.structs import replace

from warroom.engine.board import Layout
from warroom.engine.picture import Counter
from warroom.engine.seats import Side
from warroom.files.drawing import geometry
from warroom.files.drawing.markup import number, pair, placed, tag, text
from warroom.files.drawing.symbols import glyph

_SQUARE = 31
"""The width of a counter that has no base of its own."""
_NOSE = (-4 - 10j, 7.5, -4 + 10j)
_TAG_LETTERS = 11
_WHITE_FLAG = "M0 4V-11q3-2 5.5 0t5.5 0v7q-3 2-5.5 0T0-4"


def side_class(side: Side | None) -> str:
    return "neutral" if side is None else f"side{side + 1}"


def _described(counter: Counter) -> str:
    """A counter's name and state in words."""
    strength = [f"{counter.strength:,} of {counter.full:,}"] * (counter.full > 1)
    return ", ".join([counter.name, *strength, *_tags(counter)])


@lru_cache(maxsize=4096)
def draw_counter(layout: Layout, counter: Counter) -> str:
    """A counter in its place; nothing if it is not on the board."""
    if counter.at is None:
        return ""
    return tag(
        "g",
        _classes(counter),
        tag("title", "", text(_described(counter))) + _face(counter),
        data_id=counter.id,
        transform=f"translate({pair(geometry.centre(layout, counter.at))})",
    )


def token(counter: Counter) -> str:
    """A counter as a small picture of its own, for a list or a card."""
    plain = replace(counter, base=None, facing=None, tags=(), fleeing=False, spent=False)
    face = tag("g", _classes(plain), _square(plain))
    return tag("svg", "map token", face, viewBox="-18 -18 36 36", aria_hidden="true")


def front(counter: Counter) -> float:
    """How far its front is from its centre."""
    if counter.base is None:
        return _SQUARE / 2
    return (counter.base[1] or counter.base[0]) * geometry.PER_POINT / 2


def _classes(counter: Counter) -> str:
    return (
        f"counter {side_class(counter.side)}"
        + " fleeing" * counter.fleeing
        + " spent" * counter.spent
    )


def _tags(counter: Counter) -> tuple[str, ...]:
    return counter.tags or ("fleeing",) * counter.fleeing


def _face(counter: Counter) -> str:
    if counter.base is None:
        face, below = _square(counter), _SQUARE / 2
    else:
        width, depth = (each * geometry.PER_POINT for each in counter.base)
        face = _stands(counter, width, depth) if depth else _figure(counter, width)
        ahead = _ahead(counter)
        below = (abs(ahead.real) * width + abs(ahead.imag) * depth if depth else width) / 2
    flag = (
        placed(10 - 9j, tag("path", "flag", d=_WHITE_FLAG), scale=_sign_scale(counter))
        if counter.fleeing
        else ""
    )
    if not (tags := _tags(counter)):
        return face
    # The caption keeps clear of the nose.
    away = -1j if counter.facing is not None and _ahead(counter).imag > 0.5 else 1j
    scale = _sign_scale(counter)
    return face + flag + placed((below + 2.5 * scale) * away, _caption(tags), "caption", scale)


def _sign_scale(counter: Counter) -> float:
    """How much to enlarge a counter's signs: the wider its base, the more."""
    width = counter.base[0] * geometry.PER_POINT if counter.base else _SQUARE
    return min(2.4, max(1, width / 60))


def _ahead(counter: Counter) -> complex:
    return rect(1, radians((counter.facing or 0) - 90))


def _turned(counter: Counter, inside: str) -> str:
    return tag("g", "", inside, transform=f"rotate({counter.facing or 0})")


def _nose(counter: Counter, distance: float, scale: float = 1) -> str:
    if counter.facing is None:
        return ""
    corners = (_ahead(counter) * (distance + scale * each) for each in _NOSE)
    return tag("path", "nose", d=geometry.line_path(corners) + "z")


def _box(classes: str, width: float, depth: float, radius: float) -> str:
    return tag("rect", classes, x=-width / 2, y=-depth / 2, width=width, height=depth, rx=radius)


def _square(counter: Counter) -> str:
    """An upright square with its strength as a number, and a nose that points where it faces."""
    ahead = _ahead(counter)
    to_edge = min(_SQUARE / 2 / max(abs(ahead.real), abs(ahead.imag)), 19)
    body = (
        _box("halo", _SQUARE + 7, _SQUARE + 7, 9)
        + _nose(counter, to_edge)
        + _box("body", _SQUARE, _SQUARE, 6)
    )
    if counter.full == 1:
        return body + glyph(counter.symbol)
    return (
        body
        + placed(-6.6j, glyph(counter.symbol), scale=0.68)
        + _gauge(counter, 22, 2.2j)
        + tag("text", "strength", _short(counter.strength), y=12.7)
    )


def _figure(counter: Counter, diameter: float) -> str:
    """A round base, drawn at the size of a square counter and scaled to its own."""
    radius = _SQUARE / 2
    face = (
        tag("circle", "halo", r=radius + 3)
        + _nose(counter, radius)
        + tag("circle", "body", r=radius - 0.8)
    )
    if counter.full == 1:
        face += glyph(counter.symbol)
    else:
        face += placed(-2.5j, glyph(counter.symbol), scale=0.82) + _gauge(counter, 16, 9j)
    return placed(0, face, scale=diameter / _SQUARE)


def _stands(counter: Counter, width: float, depth: float) -> str:
    """A base that turns with its unit. Its symbols stay upright."""
    each = width / counter.stands
    joins = "".join(
        f"M{number(place * each - width / 2)} {number(-depth / 2)}v{number(depth)}"
        for place in range(1, counter.stands)
    )
    base = _box("body", width - 1.5, depth - 1.5, 2) + tag("path", "joins", d=joins)
    if counter.full > 1:
        base += _gauge(counter, width * 0.8, (depth / 2 - 5) * 1j)
    scale = min(min(each, depth - 5) / 24, 2.4)
    middles = (
        (complex(place * each + (each - width) / 2, -2) * _ahead(counter) * 1j)
        for place in range(counter.stands)
    )
    return (
        _turned(counter, _box("halo", width + 7, depth + 7, 5))
        + _nose(counter, depth / 2, _sign_scale(counter))
        + _turned(counter, base)
        + "".join(placed(middle, glyph(counter.symbol), scale=scale) for middle in middles)
    )


def _gauge(counter: Counter, width: float, at: complex) -> str:
    """What is left of its strength, as a bar; a few hits are shown one by one."""
    share = min(1, max(0, counter.strength / max(counter.full, 1)))
    start = at - width / 2
    notch = width / counter.full if 1 < counter.full <= 12 else 0
    dashes = f"{notch * 0.75:.2f} {notch * 0.25:.2f}" if notch else None
    return "".join(
        tag("path", classes, d=f"M{pair(start)}h{number(size)}", stroke_dasharray=dashes)
        for classes, size in (("lost", width), ("left", width * share))
    )


def _caption(tags: tuple[str, ...]) -> str:
    first = (
        tags[0]
        if len(tags[0]) <= _TAG_LETTERS
        else tags[0][: _TAG_LETTERS - 1] + "\N{HORIZONTAL ELLIPSIS}"
    )
    words = first + "+" * (len(tags) > 1)
    return _box("", 3.9 * len(words) + 5, 9, 4.5) + tag("text", "", text(words), y=2.4)


def _short(strength: int) -> str:
    for size, suffix in ((10**6, "M"), (10**3, "k")):
        if strength >= size:
            return f"{strength // size}{suffix}"
    return str(strength)
