"""How a battle is won."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.events import Outcome, Reason
from warroom.engine.seats import SIDES, Side
from warroom.engine.table import Table
from warroom.rules.fudgewar.book.facts import BaseCaptured, ObjectiveTaken
from warroom.rules.fudgewar.book.observations import WhoHolds
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Fate, Figure, State
from warroom.rules.fudgewar.scenario.model import Victory
from warroom.rules.fudgewar.scenario.units import UnitType

_DRAWS = {
    (Reason.DESTROYED, Reason.DESTROYED): Reason.DESTROYED,
    (Reason.BROKE, Reason.BROKE): Reason.BOTH_BROKE,
}


class Site(NamedTuple):
    name: str
    at: Point
    radius: int


def fights_on(setting: Setting, figure: Figure) -> bool:
    """House: an empty vehicle or an unarmed base does not keep its side in the battle."""
    card = setting.card(figure)
    return not figure.fate and (
        not setting.is_carrier(figure) or (card.type is UnitType.BASE and bool(card.weapons))
    )


def prizes(setting: Setting, state: State, side: Side) -> list[Figure]:
    """House: a side loses with the last of its commanders or bases, if those are fought for."""
    return [each for each in state.those(setting.is_prize) if each.side == side]


def _beaten(setting: Setting, state: State, side: Side) -> Reason | None:
    if (held := prizes(setting, state, side)) and all(each.fate for each in held):
        return Reason.OBJECTIVE
    return routed(setting, state, side)


def routed(setting: Setting, state: State, side: Side) -> Reason | None:
    """House: a side is routed when every figure is dead or off the table."""
    if any(fights_on(setting, each) for each in state.army(side)):
        return None
    if {each.fate for each in state.army(side)} == {Fate.LEFT}:
        return Reason.WITHDREW
    fled = any(each.fate is Fate.FLED for each in state.army(side))
    return Reason.BROKE if fled else Reason.DESTROYED


def decided(setting: Setting, state: State) -> Outcome | None:
    """House: a side wins by beating the enemy, or by holding every objective for long enough."""
    if (index := state.index).beaten is None:
        index.beaten = _beaten(setting, state, 0), _beaten(setting, state, 1)
    first, second = index.beaten
    if first and second:
        return Outcome(None, _DRAWS.get((first, second), Reason.STALEMATE))
    if reason := first or second:
        return Outcome(1 if first else 0, reason)
    if state.held_for >= setting.options.hold_turns:
        return Outcome(state.holders[0], Reason.OBJECTIVE)
    return None


def at_the_limit(setting: Setting, state: State) -> Outcome:
    """House: the side with more objectives wins, and so does one that alone has a base to keep."""
    scores = [state.holders.count(side) for side in SIDES]
    if setting.scenario.victory is Victory.BASE:
        scores = [bool(prizes(setting, state, side)) for side in SIDES]
    if scores[0] == scores[1]:
        return Outcome(None, Reason.OUT_OF_TIME)
    return Outcome(int(scores[1] > scores[0]), Reason.OBJECTIVE)


def alone_near(setting: Setting, state: State, at: Point, radius: int) -> Side | None:
    """House: vehicles, fugitives and hidden figures hold nothing, but passengers do."""

    present = {
        figure.side
        for base in state.near(at, radius + setting.holding)
        if dist(base.at, at) - base.radius - radius <= setting.holding
        and not (base.fate or base.inside or base.fleeing)
        for figure in (base, *state.riders(base))
        if figure.side is not None and not (figure.hidden or setting.is_carrier(figure))
    }
    return present.pop() if len(present) == 1 else None


def _alone_at(
    setting: Setting, state: State, sites: Sequence[Site], table: Table
) -> tuple[Side | None, ...]:
    def measured() -> tuple[Side | None, ...]:
        return tuple(alone_near(setting, state, site.at, site.radius) for site in sites)

    question = WhoHolds(setting, None, [site.name for site in sites])
    return table.observe(question, measured if setting.mapped else None) if sites else ()


def take_objectives(setting: Setting, state: State, table: Table) -> State:
    """House: objectives and empty bases change hands at a turn's end."""
    if setting.scenario.victory is Victory.BASE:
        return _capture_bases(setting, state, table)
    return _take_objectives(setting, state, table) if setting.objectives else state


def _capture_bases(setting: Setting, state: State, table: Table) -> State:
    """House: an empty base is captured by an enemy that alone has figures near it."""
    bases = (each for side in SIDES for each in prizes(setting, state, side))
    empty = [each for each in bases if each.exposed and not state.riders(each)]
    near = _alone_at(setting, state, [Site(str(f), f.at, f.radius) for f in empty], table)
    for base, side in zip(empty, near, strict=True):
        if side not in (None, base.side):
            table.tell(BaseCaptured(setting, base))
            state = state.with_figures([replace(base, fate=Fate.CAPTURED)])
    return state


def _take_objectives(setting: Setting, state: State, table: Table) -> State:
    """House: a side that alone has figures near an objective takes it, until the enemy does."""
    stated = zip(setting.scenario.objectives, setting.objectives, strict=True)
    sites, holders = [Site(each.name, at, 0) for each, at in stated], [*state.holders]
    for index, side in enumerate(_alone_at(setting, state, sites, table)):
        if side not in (None, holders[index]):
            holders[index] = side
            table.tell(ObjectiveTaken(setting, sites[index].name, side))
    sweep = holders[0] is not None and len(set(holders)) == 1
    running = state.held_for if tuple(holders) == state.holders else 0
    return state.but(holders=tuple(holders), held_for=running + 1 if sweep else 0)
