"""Where characters go at the turn's end."""

from collections.abc import Sequence
from math import dist

from warroom.engine.board import INCH
from warroom.ground.measured.geometry import centre, toward
from warroom.rules.orders.book.house import characters
from warroom.rules.orders.book.house.deployment import behind
from warroom.rules.orders.book.state import DONE, Character, Order, Verb
from warroom.rules.orders.tactics import baseline
from warroom.rules.orders.tactics.situation import Situation

SAFE = 5 * INCH
"""The general stands so far from the centre of every enemy, if he can."""
_BEHIND = (2 * INCH, 5 * INCH, 8 * INCH)


def move(now: Situation, waiting: Sequence[Character]) -> Order:
    """The general keeps out of harm's way. The others keep by the units that need them."""
    for each in waiting if now.foes else ():
        if each.general:
            order = _guarded(now, each)
        else:
            order = next(baseline.character_moves(now.state, each, now.setting), None)
        if order:
            return order
    return DONE


def _guarded(now: Situation, general: Character) -> Order | None:
    """He joins no unit, with which he could die, and stands behind friends that he can flee to."""
    state, setting = now.state, now.setting
    assert setting.ground
    units = baseline.in_its_care(state, general)
    middle, post = centre([unit.block.at for unit in units]), behind(units, 0, setting.ground)
    threat, places = now.nearest_foe(middle).block.at, []
    for length in _BEHIND:
        to = setting.ground.nearest(toward(post, threat, -length))
        if dist(general.at, to) > setting.character_move:
            to = toward(general.at, to, setting.character_move - 1)
        if not characters.no_footing(state, general, to, setting):
            places.append(to)
            if now.from_the_enemy(to) >= SAFE:
                break
    if not places or (general.joined is None and dist(general.at, places[-1]) <= INCH):
        return None
    return Order(Verb.MOVE, by=general.index, to=places[-1])
