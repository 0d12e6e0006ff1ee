"""A searching bot's second thoughts about an order: which of many has the best prospects."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import dist, fsum
from random import Random

from msgspec.structs import replace

from warroom.engine.board import INCH, Point
from warroom.engine.choices import Owns
from warroom.engine.dice import Dice
from warroom.engine.plans.model import Posture
from warroom.engine.seats import Side
from warroom.engine.simulation import QuickTable
from warroom.ground.measured.blocks import Edge
from warroom.ground.measured.geometry import ahead, bearing, centre
from warroom.rules.orders.book.command import orders
from warroom.rules.orders.book.command.brigades import brigades
from warroom.rules.orders.book.house import charges, effects
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import PASS, SPELLS, Order, State, Unit, Verb, owned
from warroom.rules.orders.tactics import attacks, drill, prospects, steps
from warroom.rules.orders.tactics.marches import THREAT, March
from warroom.rules.orders.tactics.situation import Situation, is_shooter
from warroom.text.wording import Words

OF_THE_PLAN = 8
"""How many of the plan's own next orders are weighed."""
PLANNED, PRESSED = 3, 10
"""The bonus in points for a planned move, whose gain comes later: as a rule, and when pressed."""
TIME_IN_HAND = 4
"""A side is pressed if it is not ahead and has fewer turns left than this."""
MARGIN = 4
"""The points by which an order must beat the one that the plan would give."""
TARGETS = 2
"""How many of the nearest enemies a unit thinks of moving against."""
_OFF = 5 * INCH // 2
"""How far from an enemy's flank a unit halts to threaten it."""


class _Average(QuickTable):
    """Every order test goes one way, and every handful of dice gives its average."""

    __slots__ = ("passes", "rounding")

    def __init__(self, passes: bool, rounding: float = 0.5) -> None:
        super().__init__(Random(0))
        self.passes, self.rounding = passes, rounding

    def check(self, key: str, dice: Dice, passes: range, side: Side | None, prompt: Words) -> bool:
        return self.passes

    def pool(
        self, key: str, count: int, die: Dice, hits: range, side: Side | None, prompt: Words
    ) -> int:
        return int(count * die.chance(hits) + self.rounding)


def _near_the_enemy(now: Situation, units: Sequence[Unit]) -> list[Unit]:
    """Those that a move could bring within a charge, theirs or the enemy's."""
    return [u for u in units if now.from_the_enemy(u.block.at) < u.base.move + THREAT]


def best_order(now: Situation, planned: Order, owns: Owns | None) -> Order:
    """Near the enemy, the order that promises most. Any doubt favours the plan's own."""
    state, setting = now.state, now.setting
    ready = owned(orders.ready(state, now.side, setting), owns)
    if planned.verb in (Verb.SHOOT, *SPELLS) or not (near := _near_the_enemy(now, ready)):
        return planned
    sign, as_it_is = -1 if now.side else 1, prospects.lead(state, now.side, setting)
    pressed = sign * as_it_is <= 0 and now.turns_left() < TIME_IN_HAND
    allowed = {planned: 0}
    for idea in islice(drill.sound_orders(now, ready, owns), OF_THE_PLAN):
        allowed[idea] = (PRESSED if pressed else PLANNED) if idea.to else 1
    allowed[planned] += MARGIN
    for idea in _others(now, near, moves=planned.verb is not Verb.CHARGE):
        allowed.setdefault(idea, 0)
    if planned.by is not None:
        allowed[PASS] = 0
    failures: dict[tuple[int, ...], float] = {}

    def worth(idea: Order) -> float:
        lead = as_it_is if idea.by is None else _expected(state, idea, setting, failures)
        return sign * lead + allowed[idea]

    return max(allowed, key=worth)


def _expected(
    state: State, order: Order, setting: Setting, failures: dict[tuple[int, ...], float]
) -> float:
    """The first side's lead after an order. `failures` keeps it for each body that fails."""
    body, side = state.these(order.units), state.commander(order).side
    house = orders.weakest(state, body, setting)
    chance = orders.chance(orders.score(state.commander(order), body, setting, house))
    if order.units not in failures:
        failed, _ = orders.take_test(state, order, setting, _Average(passes=False))
        failures[order.units] = prospects.lead(failed, side, setting)
    leads = []
    for rounding in (0.25, 0.75) if order.verb in (Verb.SHOOT, Verb.BOLT) else (0.5,):
        table = _Average(True, rounding)
        after, _ = orders.take_test(state, order, setting, table)
        after = effects.carry_out(after, order, setting, table)
        while after.charges:
            after = charges.make_next(after, setting, table)
        leads.append(prospects.lead(after, side, setting))
    return chance * fsum(leads) / len(leads) + (1 - chance) * failures[order.units]


def _others(now: Situation, ready: Sequence[Unit], moves: bool) -> Iterator[Order]:
    """Each unit's charges and volleys, and the short moves of each unit and brigade."""
    state, setting = now.state, now.setting
    ready = [unit for unit in ready if now.posture(unit) is not Posture.WITHDRAW]
    for body in [*([unit] for unit in ready), *(b for b in brigades(ready) if len(b) > 1)]:
        if not (able := orders.commanders(state, body, setting)):
            continue
        blank, middle = Order.of(body, able[0].index), centre([unit.block.at for unit in body])
        for verb, foe in effects.attacks(state, body[0], setting) if len(body) == 1 else ():
            yield replace(blank, verb=verb, target=foe.index)
        if any(unit.hits for unit in body):
            yield replace(blank, verb=Verb.RALLY)
        for goal, facing in _marches(now, body, middle) if moves else ():
            if not _keeps_to_the_plan(now, body, middle, goal):
                continue
            if end := steps.step(state, body, middle, goal, facing, setting):
                yield blank.ending_at(end)


def _marches(now: Situation, body: Sequence[Unit], middle: Point) -> Iterator[March]:
    """Forward and back; and for one unit, up to the front or the flank of a near enemy."""
    unit = body[0]
    facing, move = unit.block.facing, unit.stats.move
    for share in (1, 0.5, -0.5):
        yield ahead(middle, facing, share * move), facing
    if len(body) > 1 or is_shooter(unit):
        return
    for foe in sorted(now.foes, key=lambda each: dist(middle, each.block.at))[:TARGETS]:
        block = foe.block
        side = 1 if block.offset(middle)[0] > 0 else -1
        places = [block.point(side * (block.width / 2 + _OFF), 0)]
        if block.quarter(middle) is Edge.FRONT and not foe.contacts:
            places.append(block.point(0, _OFF + INCH))
        for place in places:
            if dist(middle, place) < 1.3 * move:
                yield place, bearing(place, block.at) if dist(middle, place) < move / 2 else facing


def _keeps_to_the_plan(now: Situation, body: Sequence[Unit], middle: Point, goal: Point) -> bool:
    """A unit that is to stand stays by its post."""
    if now.posture(body[0]) not in attacks.STANDING:
        return True
    posts = centre([now.plan.post_of(unit.id) or unit.block.at for unit in body])
    return dist(goal, posts) <= max(attacks.LEASH, dist(middle, posts))
