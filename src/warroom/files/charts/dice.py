"""Dice, as they fell or before they are thrown."""

import re
from collections.abc import Sequence

from warroom.engine.events import Throw
from warroom.files.charts.svg import FAINT, INK, IVORY, figure, words
from warroom.text.wording import signed

MOST_DICE = 12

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
        plaque = f'<rect x="1" y="3" width="{width - 2}" height="26" rx="5" fill="{IVORY}"'
        body = f'{plaque} stroke="{FAINT}" class="body"/>{words(width / 2, 21, told, 15)}'
        return figure("dice", width, _DIE, told, body)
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
    body = f'<path class="body" d="{outline}" fill="{IVORY}" stroke="{FAINT}"/>'
    if face is None:
        return body + words(16, 26 if kind == "4" else 21.5, "?", 15, FAINT)
    if kind == "F":
        strokes = "M8 16h16" * (face != 0) + "M16 8v16" * (face > 0)
        return body + f'<path d="{strokes}" stroke="{INK}" stroke-width="4"/>' * bool(strokes)
    if kind == "6" and face in _PIPS:
        places = (divmod(int(place), 3) for place in _PIPS[face])
        return body + "".join(
            f'<circle cx="{9 + 7 * x}" cy="{9 + 7 * y}" r="2.8" fill="{INK}"/>' for y, x in places
        )
    return body + words(16, 26 if kind == "4" else 21.5, str(face), 15)


def _row(dice: Sequence[str], count: int, label: str) -> str:
    body = "".join(
        f'<g transform="translate({_PITCH * n})"><g class="die">{die}</g></g>'
        for n, die in enumerate(dice)
    )
    width = _PITCH * len(dice) - (_PITCH - _DIE)
    if more := count - len(dice):
        body += words(width + 40, 21, f"+{more} more", 14, FAINT, kind="note")
        width += 80
    return figure("dice", width, _DIE, label, body)
