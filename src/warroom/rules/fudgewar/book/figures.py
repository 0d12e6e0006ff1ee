"""The plain facts about a figure that every chapter needs."""

from collections.abc import Iterable, Sequence
from math import dist

from msgspec.structs import replace

from warroom.engine.board import INCH, Point
from warroom.engine.seats import Side
from warroom.ground.measured.geometry import TOUCH
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, Rolls, State
from warroom.rules.fudgewar.scenario.cards import Weapon
from warroom.rules.fudgewar.scenario.traits import Terms

FIRST_LOOK = 16 * INCH


def apart(first: Figure, second: Figure) -> float:
    """From the edge of one base to the edge of the other."""
    return dist(first.at, second.at) - first.radius - second.radius


def touching(first: Figure, second: Figure) -> bool:
    return apart(first, second) <= TOUCH


def nearest(figures: Sequence[Figure], to: Point) -> Figure:
    return min(figures, key=lambda each: dist(each.at, to) - each.radius)


def enemies(figures: Iterable[Figure], side: Side | None) -> list[Figure]:
    """Those in view who are not of this side."""
    return [f for f in figures if f.side != side and not (f.fate or f.inside or f.hidden)]


def prey(setting: Setting, state: State, figure: Figure, within: int | None = None) -> list[Figure]:
    """Those that a figure may attack. A neutral minds everyone but neutrals of its own type.

    On a map, `within` leaves out most of those who are farther off than that.
    """
    near: Sequence[Figure] = state.figures
    if within is not None and setting.mapped and state.census.bases_index:
        base = state.outside(figure)
        near = state.near(base.at, base.radius + within + 1)
    return _prey_among(setting, near, figure)


def _prey_among(setting: Setting, figures: Sequence[Figure], hunter: Figure) -> list[Figure]:
    if hunter.side is not None:
        return enemies(figures, hunter.side)
    kind, seen = setting.card(hunter).type, (each for each in figures if each.exposed)
    return [each for each in seen if each.side is not None or setting.card(each).type is not kind]


def prey_around(
    setting: Setting, state: State, figure: Figure, at: Point, squads: int = 1
) -> list[Figure]:
    """Enough of a figure's prey to hold the nearest of each of the squads nearest to a place."""
    reach = FIRST_LOOK
    while True:
        near = state.near(at, reach)
        found = _prey_among(setting, near, figure)
        if len(near) == len(state.figures):
            return found
        if len({f.squad for f in found if dist(f.at, at) - f.radius <= reach}) >= squads:
            return found
        reach += reach // 2


def nearest_prey(setting: Setting, state: State, figure: Figure, at: Point) -> Figure | None:
    found = prey_around(setting, state, figure, at)
    return nearest(found, at) if found else None


def adjustments(state: State, figure: Figure, rolls: Rolls) -> Terms:
    """Each injury is -1 to every roll; the GM's modifiers follow."""
    hurt = (("injuries", -figure.injuries),) if figure.injuries else ()
    if not state.modifiers:
        return hurt
    return hurt + tuple(
        (each.name, each.levels)
        for each in state.modifiers
        if each.rolls in (rolls, Rolls.ALL)
        and (figure.id in each.figures if each.figures else each.side == figure.side)
    )


def having_acted(state: State, figure: Figure, weapon: Weapon | None = None) -> State:
    used = (*figure.used, weapon.name) if weapon and weapon.uses else figure.used
    return state.with_figures([replace(figure, acted=True, used=used)])


def having_been_attacked(state: State, target: Figure) -> State:
    if target.squad in state.attacked:
        return state
    return state.but(attacked=(*state.attacked, target.squad))
