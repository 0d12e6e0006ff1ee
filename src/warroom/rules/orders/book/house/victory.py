"""How a battle is won."""

from msgspec.structs import replace

from warroom.engine.events import Outcome, Reason
from warroom.engine.seats import SIDES, Side
from warroom.engine.table import Table
from warroom.rules.orders.interface import wording
from warroom.rules.orders.interface.forms import Holder
from warroom.rules.orders.book.setting import Prize, Setting
from warroom.rules.orders.book.state import Battle, Phase


def breaking_point(battle: Battle, side: Side, setting: Setting) -> tuple[int, int]:
    """How many of a side's units are gone, and how many would break it."""
    stands = [unit.stands for unit in battle.units if unit.side == side]
    return stands.count(0), -(-len(stands) * setting.options.break_at // 100)


def broken(battle: Battle, side: Side, setting: Setting) -> str:
    """An army breaks when its general dies or half its units are gone. Empty while it stands."""
    for each in battle.characters:
        if each.general and not each.alive and each.side == side:
            return f"its general, {each}, is dead"
    gone, limit = breaking_point(battle, side, setting)
    return f"{gone} of its units {'is' if gone == 1 else 'are'} gone" if gone >= limit else ""


def check(battle: Battle, setting: Setting, table: Table) -> Battle:
    """One broken army loses. If both break at once, points decide."""
    reasons = broken(battle, 0, setting), broken(battle, 1, setting)
    if not any(reasons):
        return battle
    for side in SIDES:
        if reasons[side]:
            table.tell(wording.broke(battle, side, reasons[side], setting))
    if all(reasons):
        return replace(battle, phase=Phase.RECKONING, charges=(), acting=None)
    return replace(battle, outcome=Outcome(int(bool(reasons[0])), Reason.BROKE))


def points_lost(battle: Battle, side: Side) -> int:
    """Each stand lost is worth its share of its unit's cost, and each dead character its own."""
    units = [u.cost * (u.full - u.stands) // u.full for u in battle.units if u.side == side]
    return sum(units) + sum([c.cost for c in battle.characters if c.side == side and not c.alive])


def holder(battle: Battle, prize: Prize, setting: Setting) -> Side | None:
    """An objective is held by the only side with a unit near it."""
    reach = setting.objective_range
    near = {u.side for u in battle.units if u.stands and u.block.distance(prize.at) <= reach}
    return near.pop() if len(near) == 1 else None


def _held_by(battle: Battle, number: int, setting: Setting, table: Table) -> Side | None:
    prize = setting.prizes[number]
    question = Holder(None, number, prize.name, setting.names)
    return table.observe(question, setting.measured(lambda _: holder(battle, prize, setting)))


def reckon(battle: Battle, setting: Setting, table: Table) -> Battle:
    """The side with more points, from enemies destroyed and objectives held, wins."""
    holders = [_held_by(battle, number, setting, table) for number in range(len(setting.prizes))]
    held = [[p for p, by in zip(setting.prizes, holders, strict=True) if by == s] for s in SIDES]
    destroyed = [points_lost(battle, 1 - side) for side in SIDES]
    first, second = (destroyed[side] + sum(p.points for p in held[side]) for side in SIDES)
    table.tell(lambda: wording.reckoning((first, second), destroyed, held, setting))
    winner = None if first == second else int(second > first)
    reason = Reason.OUT_OF_TIME
    if broken(battle, 0, setting) and broken(battle, 1, setting):
        reason = Reason.BOTH_BROKE
    elif winner is not None and destroyed[winner] <= destroyed[1 - winner]:
        reason = Reason.OBJECTIVE
    return replace(battle, outcome=Outcome(winner, reason))
