"""Where it is good to stand."""

from collections.abc import Sequence
from functools import lru_cache
from math import fsum

from warroom.engine.board import INCH, Point
from warroom.ground.measured.blocks import Block
from warroom.ground.measured.geometry import ahead, centre
from warroom.rules.orders.book.setting import Setting

COVER, HEIGHT, RAMPART = 0.3, 0.2, 0.15
"""About what share each adds to the worth of a unit that holds it."""
_SHIFTS = [(way, inches * INCH) for inches in (1, 2, 3) for way in range(0, 360, 45)]


def worth_of(at: Point, setting: Setting) -> float:
    """Height and ramparts count only where there are house rules to reward them."""
    ground = setting.ground
    assert ground
    worth = COVER * any(shape.holds(at) for shape in ground.cover)
    if "higher" in setting.situations and ground.summit(at):
        worth += HEIGHT
    if "behind defences" in setting.situations:
        held = [strength for shape, strength in ground.ramparts.items() if shape.holds(at)]
        worth += RAMPART * max(held, default=0)
    return worth


@lru_cache(1024)
def best_near(posts: tuple[Point, ...], setting: Setting) -> Point:
    """The middle of a line of posts, moved up to 3 inches for better ground.

    No post moves off the table, onto impassable ground or out of reach of an objective.
    """
    ground, reach = setting.ground, setting.objective_range - INCH // 2
    assert ground
    places = [Block(*each.at, 0, 0, 0) for each in setting.objectives]
    kept = [place for place in places if any(place.reaches(post, reach) for post in posts)]

    def worth(line: Sequence[Point]) -> float:
        if not all(any(place.reaches(post, reach) for post in line) for place in kept):
            return -2.0 * len(line)
        barred = [ground.nearest(at) != at or ground.impassable_between(at, at) for at in line]
        return fsum([worth_of(at, setting) for at in line]) - sum(barred)

    lines = [posts, *(tuple(ahead(post, *shift) for post in posts) for shift in _SHIFTS)]
    return centre(max(lines, key=worth))
