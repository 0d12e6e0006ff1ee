"""Distances between figures, and who is whose enemy."""

from collections.abc import Iterable, Sequence
from math import dist

from warroom.engine.board import INCH, Point
from warroom.engine.seats import Side
from warroom.ground.measured.geometry import TOUCH
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, State

FIRST_LOOK = 16 * INCH


def apart(first: Figure, second: Figure) -> float:
    """House: distances are from the edge of one base to the edge of the other."""
    return dist(first.at, second.at) - first.radius - second.radius


def touching(first: Figure, second: Figure) -> bool:
    return apart(first, second) <= TOUCH


def nearest(figures: Sequence[Figure], to: Point) -> Figure:
    gaps = [dist(each.at, to) - each.radius for each in figures]
    return figures[gaps.index(min(gaps))]


def enemies(figures: Iterable[Figure], side: Side | None) -> list[Figure]:
    """Those in view who are not of this side."""
    return [f for f in figures if f.side != side and not (f.fate or f.inside or f.hidden)]


def enemies_near(state: State, side: Side | None, at: Point, reach: float) -> Sequence[Figure]:
    """Every enemy whose base comes within reach of a place, and perhaps others."""
    return enemies(state.near(at, reach), side) if state.index.bases else state.enemies(side)


def foes_of(
    setting: Setting, state: State, figure: Figure, within: int | None = None
) -> Sequence[Figure]:
    """House: a figure may attack anyone in view but its own side or, if neutral, its own type.

    On a map, `within` leaves out most of those who are farther off than that.
    """
    if state.index.bases and within is not None and setting.mapped:
        base = state.outside(figure)
        return _foes_among(setting, state.near(base.at, base.radius + within + 1), figure)
    if figure.side is None:
        return _foes_among(setting, state.figures, figure)
    return state.enemies(figure.side)


def _foes_among(setting: Setting, figures: Sequence[Figure], figure: Figure) -> list[Figure]:
    if figure.side is not None:
        return enemies(figures, figure.side)
    kind, seen = setting.card(figure).type, (each for each in figures if each.exposed)
    return [each for each in seen if each.side is not None or setting.card(each).type is not kind]


def foes_around(
    setting: Setting, state: State, figure: Figure, at: Point, squads: int = 1
) -> Sequence[Figure]:
    """Enough of a figure's foes to hold the nearest of each of the squads nearest to a place."""
    if not state.index.bases:
        return foes_of(setting, state, figure)
    reach = FIRST_LOOK
    while True:
        near = state.near(at, reach)
        found = _foes_among(setting, near, figure)
        if len(near) == len(state.figures):
            return found
        if len({f.squad for f in found if dist(f.at, at) - f.radius <= reach}) >= squads:
            return found
        reach += reach // 2


def nearest_foe(setting: Setting, state: State, figure: Figure, at: Point) -> Figure | None:
    found = foes_around(setting, state, figure, at)
    return nearest(found, at) if found else None
