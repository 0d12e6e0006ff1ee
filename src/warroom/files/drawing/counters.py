"""Counters. The first side's are solid and the second's are rimmed, so they differ in any ink."""

from cmath import rect
from collections.abc import Iterator
from functools import lru_cache
from math import ceil, radians

from msgspec.structs import replace

from warroom.engine.board import Layout
from warroom.engine.picture import Counter
from warroom.engine.seats import Side
from warroom.files.drawing import geometry, heraldry
from warroom.files.drawing.markup import number, pair, placed, tag, text
from warroom.files.drawing.symbols import glyph

_SQUARE = 31
"""The width of a counter that has no base of its own."""
_LEAST_STANDARD = 56
"""The width of the square at the middle of a unit of stands, if they are shallower than that."""
_NOSE = (-5 - 10j, 7.5, -5 + 10j)
_SMALL_WORDS = ("in", "with", "had")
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


def stance(counter: Counter) -> str:
    """The most telling of its tags."""
    return next(iter(_tags(counter)), "")


def behind(counter: Counter) -> complex:
    return -_ahead(counter)


def footprint(counter: Counter) -> Iterator[tuple[complex, complex]]:
    """Upright boxes that cover it, each as its offset and half its size."""
    if counter.base is None or not counter.base[1]:
        yield _aside(counter), (front(counter) + 1) * (1 + 1j)
        return
    width, depth = (each * geometry.PER_POINT for each in counter.base)
    ahead, count = _ahead(counter), ceil(width / depth)
    half = _upright(complex(depth, width / count) / 2, ahead)
    for place in range(count):
        yield ahead * 1j * width * ((place + 0.5) / count - 0.5), half
    size, at = _standard(counter, depth)
    yield at, size / 2 * (1 + 1j)


def reach(counter: Counter) -> tuple[complex, complex]:
    """The upright box that holds it, as its offset and half its size."""
    ends = [at + way * half for at, half in footprint(counter) for way in (-1, 1)]
    low, high = geometry.bounds(ends)
    return (low + high) / 2, (high - low) / 2


def _upright(half: complex, turn: complex) -> complex:
    one, other = half * turn, half.conjugate() * turn
    return complex(max(abs(one.real), abs(other.real)), max(abs(one.imag), abs(other.imag)))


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
        return _square(counter) + heraldry.emblem(counter.side, -10.7 - 10.5j, 0.3) + _sign(counter)
    width, depth = (each * geometry.PER_POINT for each in counter.base)
    return _stands(counter, width, depth) if depth else _figure(counter, width)


def _sign(counter: Counter, at: complex = 11 - 11j) -> str:
    """At a square counter's corner: a white flag, or the first letter of its stance."""
    if counter.fleeing:
        return placed(10 - 9j, tag("path", "flag", d=_WHITE_FLAG))
    if not (words := stance(counter).split()):
        return ""
    letter = next((word for word in words if word not in _SMALL_WORDS), words[0])[0].upper()
    return placed(at, tag("circle", r=4.7) + tag("text", "", text(letter), y=2.5), "badge")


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
    to_edge = min(_SQUARE / 2 / max(abs(ahead.real), abs(ahead.imag)), 19.5)
    body = _box("halo", _SQUARE + 7, _SQUARE + 7, 7) + _nose(counter, to_edge) + _chit("body")
    if counter.full == 1:
        return body + placed(0, glyph(counter.symbol), scale=1.1)
    return (
        body
        + placed(-5.4j, glyph(counter.symbol), scale=0.86)
        + tag("text", "strength", _short(counter.strength), y=11.3)
        + _gauge(counter, 24, 13.4j)
    )


def _chit(classes: str) -> str:
    """A square of card, with its thickness showing."""
    edge = {"x": 0.4 - _SQUARE / 2, "y": 1 - _SQUARE / 2, "rx": 4}
    return tag("rect", "edge", width=_SQUARE + 1.4, height=_SQUARE + 1.4, **edge) + _box(
        classes, _SQUARE, _SQUARE, 3.5
    )


def _figure(counter: Counter, diameter: float) -> str:
    """A round base, drawn at the size of a square counter and scaled to its own."""
    radius = _SQUARE / 2
    face = (
        tag("circle", "halo", r=radius + 3)
        + _nose(counter, radius)
        + tag("circle", "edge", r=radius, cx=0.9, cy=1.5)
        + tag("circle", "body", r=radius - 0.8)
    )
    if counter.full == 1:
        face += glyph(counter.symbol)
    else:
        face += placed(-2.2j, glyph(counter.symbol), scale=0.92) + _gauge(counter, 15, 10j)
    return placed(_aside(counter), face + _sign(counter, 10.5 - 10.5j), scale=diameter / _SQUARE)


def _aside(counter: Counter) -> complex:
    """One who has joined a unit is drawn at the corner of its square, so as not to hide it."""
    return _LEAST_STANDARD * (-0.7 + 0.45j) * counter.joined


def _standard(counter: Counter, depth: float) -> tuple[float, complex]:
    """The size and place of a unit's square. It keeps behind the front, where enemies touch."""
    size = min(max(_LEAST_STANDARD, depth * 0.8), 2 * _LEAST_STANDARD)
    return size, behind(counter) * max(0, size - depth) / 2


def _stands(counter: Counter, width: float, depth: float) -> str:
    """A true base with its ranks, which turns with its unit, under a square that stays upright."""
    each = width / counter.stands
    joins = "".join(
        f"M{number(place * each - width / 2)} {number(-depth / 2)}v{number(depth)}"
        for place in range(1, counter.stands)
    )
    ranks = "".join(
        f"M{pair(complex(each / 10 - width / 2, depth * share))}h{number(width - each / 10)}"
        for share in (-0.1, 0.24)
    )
    dot, gaps = min(each / 8, depth / 4), f"0 {each / 5:.2f}"
    base = (
        _box("body", width - 1.5, depth - 1.5, 1.5)
        + tag("path", "ranks", d=ranks, stroke_width=dot, stroke_dasharray=gaps)
        + tag("path", "joins", d=joins)
        + tag("path", "front", d=f"M{pair(complex(-width, 3 - depth) / 2)}h{number(width)}")
    )
    size, at = _standard(counter, depth)
    square = _chit("standard") + heraldry.emblem(counter.side, -11 - 11j, 0.27)
    square += placed(-1.5j, glyph(counter.symbol), scale=1.05)
    square += _gauge(counter, 24, 12.3j) * (counter.full > 1) + _sign(counter)
    return (
        _turned(counter, _box("halo", width + 7, depth + 7, 5))
        + _nose(counter, depth / 2, 1.7)
        + _turned(counter, base)
        + placed(at, square, scale=size / _SQUARE)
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


def _short(strength: int) -> str:
    for size, suffix in ((10**6, "M"), (10**3, "k")):
        if strength >= size:
            return f"{strength // size}{suffix}"
    return str(strength)
