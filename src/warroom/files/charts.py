"""Dice and the course of the odds, drawn as SVG.

Each drawing stands alone in its own colours, and its classes let a style sheet change them.
"""

import re
from collections.abc import Sequence
from html import escape

from warroom.analysis.review import Standing
from warroom.engine.events import Throw
from warroom.engine.words import signed

MOST_DICE = 12

_INK, _IVORY, _FAINT, _SIDES = "#272016", "#fffaf0", "#665a44", ("#a82d24", "#1f5690")
_DIE, _PITCH = 32, 36
_TERM = re.compile(r"(\d*)d(\d+|F|%)")
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
"""The places of a three by three grid that each face fills."""
_OUTLINES = {
    "4": "M16 1 31.5 30H.5z",
    "8": "M16 .5 31.5 16 16 31.5.5 16z",
    "10": "M16 .5 31 13v7L16 31.5 1 20v-7z",
    "12": "M16 1 31 12l-5.7 19H6.7L1 12z",
    "20": "M16 .5 30 8v16l-14 7.5L2 24V8z",
}
_CUBE = "M6 1h20a5 5 0 0 1 5 5v20a5 5 0 0 1-5 5H6a5 5 0 0 1-5-5V6a5 5 0 0 1 5-5z"


def thrown_dice(throw: Throw) -> str:
    """The faces as they fell, or a plaque with the total where only that was typed in."""
    kinds = _kinds(throw.dice)
    show = signed if "F" in kinds else str
    if not throw.faces:
        told = f"{throw.dice}: {show(throw.total)}"
        width = 16 + 9 * len(told)
        plaque = f'<rect x="1" y="3" width="{width - 2}" height="26" rx="5" fill="{_IVORY}"'
        body = f'{plaque} stroke="{_FAINT}" class="body"/>{_text(width / 2, 21, told, 15)}'
        return _svg("dice", width, _DIE, told, body)
    kinds += kinds[-1:] * (len(throw.faces) - len(kinds))
    dice = [_die(kind, face) for kind, face in zip(kinds, throw.faces[:MOST_DICE], strict=False)]
    return _row(dice, len(throw.faces), f"{throw.dice}: {', '.join(map(show, throw.faces))}")


def waiting_dice(name: str) -> str:
    """Dice such as "2d6" before they are thrown."""
    kinds = _kinds(name)
    return _row([_die(kind, None) for kind in kinds[:MOST_DICE]], len(kinds), name)


def _kinds(name: str) -> list[str]:
    terms = _TERM.findall(name) or [("", "")]
    return [sides for count, sides in terms for _ in range(int(count[:5] or 1))]


def _die(kind: str, face: int | None) -> str:
    outline = _OUTLINES.get(kind, _CUBE)
    body = f'<path class="body" d="{outline}" fill="{_IVORY}" stroke="{_FAINT}"/>'
    if face is None:
        return body + _text(16, 26 if kind == "4" else 21.5, "?", 15, _FAINT)
    if kind == "F":
        strokes = "M8 16h16" * (face != 0) + "M16 8v16" * (face > 0)
        return body + f'<path d="{strokes}" stroke="{_INK}" stroke-width="4"/>' * bool(strokes)
    if kind == "6" and face in _PIPS:
        places = (divmod(int(place), 3) for place in _PIPS[face])
        return body + "".join(
            f'<circle cx="{9 + 7 * x}" cy="{9 + 7 * y}" r="2.8" fill="{_INK}"/>' for y, x in places
        )
    return body + _text(16, 26 if kind == "4" else 21.5, str(face), 15)


def _row(dice: Sequence[str], count: int, label: str) -> str:
    body = "".join(
        f'<g transform="translate({_PITCH * n})"><g class="die">{die}</g></g>'
        for n, die in enumerate(dice)
    )
    width = _PITCH * len(dice) - (_PITCH - _DIE)
    if more := count - len(dice):
        body += _text(width + 40, 21, f"+{more} more", 14, _FAINT, kind="note")
        width += 80
    return _svg("dice", width, _DIE, label, body)


def odds_chart(
    standings: Sequence[Standing],
    sides: tuple[str, str],
    marked: Sequence[int] = (),
    size: tuple[int, int] = (320, 130),
) -> str:
    """The first side's share rises from the floor, and the second's hangs hatched from the top.

    What lies between them is the chance of a draw. The `marked` moments are numbered.
    """
    width, height = size
    left, right, top, floor = 34, width - 10, 10, height - 20
    shown = [*standings] * (2 if len(standings) == 1 else 1)
    xs = [left + (right - left) * n / (len(shown) - 1) for n in range(len(shown))]
    firsts = [floor - (floor - top) * each.first for each in shown]
    seconds = [top + (floor - top) * each.second for each in shown]
    hatching = f"hatching-{width}"  # A page may hide one of two sizes, and its pattern with it.
    parts = [
        f'<pattern id="{hatching}" width="5" height="5" patternUnits="userSpaceOnUse" '
        'patternTransform="rotate(45)">'
        f'<rect class="ink side2" width="1.5" height="5" fill="{_SIDES[1]}"/></pattern>'
    ]
    for side, ys, base in ((1, seconds, top), (0, firsts, floor)):
        line = " ".join(f"{x:.1f},{y:.1f}" for x, y in zip(xs, ys, strict=True))
        paint = f'fill="url(#{hatching})"' if side else f'class="ink side1" fill="{_SIDES[0]}"'
        parts += [
            f'<polygon points="{left},{base} {line} {right},{base}" {paint} opacity=".4"/>',
            f'<polyline class="course side{side + 1}" points="{line}" fill="none" '
            f'stroke="{_SIDES[side]}" stroke-width="2" stroke-linejoin="round"/>',
        ]
    middle = (top + floor) / 2
    parts += [
        f'<path class="rule" d="M{left} {middle}H{right}" stroke="{_FAINT}" stroke-dasharray="3"/>',
        *(
            _text(left - 4, y + 4, label, 11, _FAINT, "end", "note")
            for y, label in ((top, "100%"), (middle, "50%"), (floor, "0"))
        ),
        _text(left, height - 4, "Start", 11, _FAINT, "start", "note"),
        _text(right, height - 4, shown[-1].after, 11, _FAINT, "end", "note"),
    ]
    for x, y, each in zip(xs, firsts, shown, strict=True):
        if each.moment in marked:
            parts += [
                f'<circle cx="{x:.1f}" cy="{y:.1f}" r="9" fill="{_IVORY}" stroke="{_INK}"/>',
                _text(x, y + 4, str(marked.index(each.moment) + 1), 12),
            ]
    start, end = shown[0], shown[-1]
    label = (
        f"{sides[0]} went from {start.first:.0%} to {end.first:.0%}, "
        f"and {sides[1]} from {start.second:.0%} to {end.second:.0%}."
    )
    return _svg("odds-chart", width, height, label, "".join(parts))


def _text(
    x: float,
    y: float,
    words: str,
    size: int,
    colour: str = _INK,
    anchor: str = "middle",
    kind: str = "figure",
) -> str:
    return (
        f'<text class="{kind}" x="{x:.1f}" y="{y:.1f}" font-size="{size}" fill="{colour}" '
        f'font-weight="{700 if kind == "figure" else 400}" text-anchor="{anchor}">'
        f"{escape(words)}</text>"
    )


def _svg(kind: str, width: int, height: int, label: str, body: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="{kind}" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" role="img">'
        f"<title>{escape(label)}</title>{body}</svg>"
    )
