"""How a battle is won."""

from functools import partial

from msgspec.structs import replace

from warroom.engine.events import Outcome, Reason
from warroom.engine.seats import SIDES, Side
from warroom.engine.table import Table
from warroom.rules.orders.book import facts
from warroom.rules.orders.book.questions import Holder
from warroom.rules.orders.book.setting import Objective, Setting
from warroom.rules.orders.book.state import Character, Phase, State, Unit


def breaking_point(state: State, side: Side, setting: Setting) -> tuple[int, int]:
    """How many of a side's units are gone, and how many would break it."""
    stands = [unit.stands for unit in state.units if unit.side == side]
    return stands.count(0), -(-len(stands) * setting.options.break_at // 100)


def dead_general(state: State, side: Side) -> Character | None:
    for each in state.characters:
        if each.general and not each.alive and each.side == side:
            return each
    return None


def fatal_loss(state: State, side: Side, setting: Setting) -> Character | None:
    """The dead general, unless house rules have his army check morale in place of breaking."""
    return None if "general just fell" in setting.situations else dead_general(state, side)


def broken(state: State, side: Side, setting: Setting) -> bool:
    """House: an army breaks when its general dies or half its units are gone."""
    gone, limit = breaking_point(state, side, setting)
    return gone >= limit or fatal_loss(state, side, setting) is not None


def check(state: State, setting: Setting, table: Table) -> State:
    """House: one broken army loses. If both break at once, points decide."""
    beaten = [side for side in SIDES if broken(state, side, setting)]
    for side in beaten:
        table.tell(facts.Broke(side, setting, state))
    if len(beaten) == 2:
        return replace(state, phase=Phase.RECKONING, charges=(), acting=None)
    return replace(state, outcome=Outcome(1 - beaten[0], Reason.BROKE)) if beaten else state


def army_cost(state: State, side: Side) -> int:
    units = sum([unit.cost for unit in state.units if unit.side == side])
    return units + sum([each.cost for each in state.characters if each.side == side])


def points_lost(state: State, side: Side) -> int:
    """House: a dead or fled stand is worth its share of the cost, and a dead character its own."""
    units = [u.cost * (u.dead + u.fled) // u.full for u in state.units if u.side == side]
    return sum(units) + sum([c.cost for c in state.characters if c.side == side and not c.alive])


def near_to(state: State, objective: Objective, setting: Setting) -> list[Unit]:
    (x, y), reach = objective.at, setting.objective_range
    return [
        unit
        for unit in state.units
        if abs((b := unit.block).x - x) <= (far := reach + b.width + b.depth)
        and abs(b.y - y) <= far
        and unit.stands
        and b.reaches(objective.at, reach)
    ]


def holder(state: State, objective: Objective, setting: Setting) -> Side | None:
    """House: an objective is held by the only side with a unit near it."""
    near = {unit.side for unit in near_to(state, objective, setting)}
    return near.pop() if len(near) == 1 else None


def reckon(state: State, setting: Setting, table: Table) -> State:
    """House: the side with more points, from enemies destroyed and objectives held, wins."""
    held: list[list[Objective]] = [[], []]
    for number, objective in enumerate(setting.objectives):
        measure = partial(holder, state, objective, setting) if setting.ground else None
        if (side := table.observe(Holder(None, number, setting), measure)) is not None:
            held[side].append(objective)
    destroyed = [points_lost(state, 1 - side) for side in SIDES]
    first, second = (destroyed[side] + sum(p.points for p in held[side]) for side in SIDES)
    table.tell(facts.Reckoned((first, second), destroyed, held, setting))
    winner = None if first == second else int(second > first)
    reason = Reason.OUT_OF_TIME
    if broken(state, 0, setting) and broken(state, 1, setting):
        reason = Reason.BOTH_BROKE
    elif winner is not None and destroyed[winner] <= destroyed[1 - winner]:
        reason = Reason.OBJECTIVE
    return replace(state, outcome=Outcome(winner, reason))
