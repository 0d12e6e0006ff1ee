"""The plain facts about a figure that every chapter needs."""

from collections.abc import Sequence
from math import dist

from warroom.engine.board import Point
from warroom.engine.seats import Side
from warroom.ground.measured.crowd import FEW
from warroom.ground.measured.geometry import TOUCH
from warroom.rules.fudgewar.setting import Setting
from warroom.rules.fudgewar.state import Battle, Figure, Rolls
from warroom.rules.fudgewar.traits import Terms


def apart(first: Figure, second: Figure) -> float:
    """From the edge of one base to the edge of the other."""
    return dist(first.at, second.at) - first.radius - second.radius


def touching(first: Figure, second: Figure) -> bool:
    return apart(first, second) <= TOUCH


def nearest(figures: Sequence[Figure], to: Point) -> Figure:
    return min(figures, key=lambda each: dist(each.at, to) - each.radius)


def enemies(battle: Battle, side: Side | None) -> list[Figure]:
    """Everyone in view who is not of this side."""
    return [each for each in battle.exposed if each.side != side]


def prey(
    setting: Setting, battle: Battle, figure: Figure, within: int | None = None
) -> list[Figure]:
    """Those that a figure may attack. A neutral minds everyone but neutrals of its own type.

    On a map, `within` leaves out most of those who are farther off than that.
    """
    seen, side = battle.exposed, figure.side
    if within is not None and setting.mapped and len(seen) > FEW:
        base = battle.outside(figure)
        seen = [each for each in battle.near(base.at, base.radius + within + 1) if each.exposed]
    if side is not None:
        return [each for each in seen if each.side != side]
    kind = setting.card(figure).type
    return [each for each in seen if each.side is not None or setting.card(each).type is not kind]


def adjustments(battle: Battle, figure: Figure, rolls: Rolls) -> Terms:
    """Each injury is -1 to every roll; the GM's modifiers follow."""
    hurt = (("injuries", -figure.injuries),) if figure.injuries else ()
    if not battle.modifiers:
        return hurt
    return hurt + tuple(
        (each.name, each.levels)
        for each in battle.modifiers
        if each.rolls in (rolls, Rolls.ALL)
        and (figure.id in each.figures if each.figures else each.side == figure.side)
    )
