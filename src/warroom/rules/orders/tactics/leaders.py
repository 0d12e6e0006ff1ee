"""Where characters go at the turn's end."""

from collections.abc import Sequence
from math import dist

from warroom.engine.board import INCH, Point
from warroom.engine.plans.model import Posture
from warroom.ground.measured.geometry import ahead, toward
from warroom.rules.orders.book.house import characters
from warroom.rules.orders.book.house.deployment import FACINGS
from warroom.rules.orders.book.state import DONE, Character, Order, Unit, Verb
from warroom.rules.orders.scenario.stock import Rank
from warroom.rules.orders.tactics import baseline, line
from warroom.rules.orders.tactics.situation import Situation, is_shooter

SAFE = 5 * INCH
"""The general stands so far from the centre of every enemy, if he can."""
_BEHIND = (3 * INCH, 6 * INCH, 9 * INCH)


def move(now: Situation, waiting: Sequence[Character]) -> Order:
    """The general keeps out of harm's way. The others keep by the units that need them."""
    for each in waiting if now.foes else ():
        if order := (_guarded if each.general else _with_the_troops)(now, each):
            return order
    return DONE


def _with_the_troops(now: Situation, character: Character) -> Order | None:
    """A lord or a hero goes to a unit that no other can order, or that is to go round a flank."""
    state, setting = now.state, now.setting
    if character.rank is not Rank.WIZARD and (wanting := _in_need(now, character)):
        unit = min(wanting, key=lambda each: dist(each.block.at, character.at))
        if unit.index == character.joined:
            return None
        if unit.stands == unit.full and not characters.cannot_join(character, unit, setting):
            return Order(Verb.JOIN, by=character.index, target=unit.index)
        length = min(dist(character.at, unit.block.at) - SAFE, setting.character_move - 1)
        to = toward(character.at, unit.block.at, length)
        if length > 0 and not characters.cannot_move(state, character, to, setting):
            return Order(Verb.MOVE, by=character.index, to=to)
    return next(baseline.character_moves(state, character, setting), None)


def _in_need(now: Situation, character: Character) -> list[Unit]:
    others = [each for each in now.state.leaders(now.side) if each is not character]
    if not others:
        return []
    return [
        unit
        for unit in now.state.army(now.side)
        if now.posture(unit) is Posture.FLANK
        or not (is_shooter(unit) or any(unit.block.reaches(c.at, c.range) for c in others))
    ]


def _generals_post(now: Situation, general: Character) -> Point:
    """With the middle of the line, unless he leads alone and would leave units out of command."""
    army = now.state.army(now.side)
    if len(now.line) > 1:
        post, reach = line.middle_of(now), general.range - _BEHIND[0]
        others = [each for each in now.state.leaders(now.side) if not each.general]
        helped = any(each.rank is not Rank.WIZARD for each in others)
        if helped or all(unit.block.reaches(post, reach) for unit in army):
            return post
    units = baseline.in_its_care(now.state, general)
    across, down = zip(*[unit.block.at for unit in units], strict=True)
    return (min(across) + max(across)) // 2, sum(down) // len(down)


def _guarded(now: Situation, general: Character) -> Order | None:
    """He joins no unit, with which he could die, and stands behind friends that he can flee to."""
    state, setting = now.state, now.setting
    assert setting.ground
    post, places = _generals_post(now, general), []
    for length in _BEHIND:
        to = setting.ground.nearest(ahead(post, FACINGS[now.side], -length))
        if dist(general.at, to) > setting.character_move:
            to = toward(general.at, to, setting.character_move - 1)
        if not characters.no_footing(state, general, to, setting):
            places.append(to)
            if now.from_the_enemy(to) >= SAFE:
                break
    if not places or (general.joined is None and dist(general.at, places[-1]) <= INCH):
        return None
    return Order(Verb.MOVE, by=general.index, to=places[-1])
