"""A bot's answer, as advice to a person."""

import re
from collections.abc import Mapping, Sequence
from math import dist

from warroom.engine.board import Board, Point
from warroom.engine.forms import Field, Form, Pick, Spot, Text, Value, Values, shown
from warroom.engine.picture import Counter, Picture
from warroom.ground.measured import tape
from warroom.ground.measured.geometry import bearing, centre

_DECIMAL = re.compile(r"\d+\.\d+")
_AHEAD = 25
"""A unit is said to face what lies within so many degrees of straight ahead."""


def facing_in_words(form: Form, answer: Values, picture: Picture, board: Board | None) -> Values:
    """The answer, with degrees put as "north-east, towards Archers (B2)". It is only to be read."""
    given = [each for each in form if answer.get(each.name) not in (None, "", (), each.default)]
    facing = next((each.name for each in given if each.degrees), None)
    if not (facing and board):
        return answer
    degrees = int(str(answer[facing]))
    said = tape.direction(degrees)
    if mover := _mover(given, answer, picture.counters):
        spots = (board.layout.point(answer[e.name]) for e in given if isinstance(e, Spot))
        if (at := next(spots, mover.at)) and (seen := _faced(mover, at, degrees, picture, board)):
            said += f", towards {seen}"
    return {**answer, facing: said}


def _mover(fields: Sequence[Field], answer: Values, counters: Sequence[Counter]) -> Counter | None:
    chosen = next((answer[each.name] for each in fields if each.selection), ())
    first = chosen[0] if chosen and isinstance(chosen, tuple) else chosen
    return next((each for each in counters if each.id == first), None)


def _faced(mover: Counter, at: Point, degrees: int, picture: Picture, board: Board) -> str:
    """The nearest enemy ahead, or else the nearest landmark."""
    foes = [
        (f"{each.name} ({each.id})", each.at)
        for each in picture.counters
        if each.at and each.side not in (None, mover.side) and not each.joined
    ]
    scenery = [(name, centre(outline)) for name, outline in tape.landmarks(board, picture.areas)]
    for marks in (foes, scenery):
        ahead = [
            (dist(at, there), name)
            for name, there in marks
            if abs((bearing(at, there) - degrees + 180) % 360 - 180) <= _AHEAD
        ]
        if ahead:
            return min(ahead)[1]
    return ""


def in_words(form: Form, answer: Values, names: Mapping[str, str]) -> str:
    """Such as "Shoot: target Hobelars; facing North." `names` go by counters' ids."""
    fields = [each for each in form if each.name in answer]
    action = form[0] if isinstance(form[0], Pick) else None
    worth_saying = [e for e in fields if e is action or answer[e.name] != e.default]
    first, *rest = worth_saying or fields[:1]
    lead = _said(first, answer[first.name], names)
    if first is not action:
        lead = f"{_label(first)} {lead}"
    details = (f"{_label(each).lower()} {_said(each, answer[each.name], names)}" for each in rest)
    return f"{lead}{': ' * bool(rest)}{'; '.join(details)}."


def _label(field: Field) -> str:
    """Without its note on how to fill it in, as in "Figures, if not all"."""
    return field.label.partition(",")[0]


def _said(field: Field, value: Value, names: Mapping[str, str]) -> str:
    if isinstance(field, Spot | Text) and value in names:
        return names[str(value)]
    if isinstance(field, Spot):
        rounded = _DECIMAL.sub(lambda found: f"{round(float(found[0]), 1):g}", str(value))
        return rounded.replace(",", ", ")
    return shown(field, value)
