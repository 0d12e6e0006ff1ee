"""What a position promises: its combats, and the charges and volleys of this turn and the next.

Every blow is taken at its average and every order test at its chance, so it has no luck in it.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, exp, fsum, hypot, sqrt
from operator import itemgetter

from warroom.engine.board import INCH
from warroom.engine.seats import SIDES, Side
from warroom.ground.measured.blocks import (
    REMEMBERED,
    Block,
    Edge,
    passes_within,
    squared_up,
    travel,
    within,
)
from warroom.rules.orders.book.command import orders
from warroom.rules.orders.book.house import casualties, combat, movement, shooting, victory
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Phase, State, Status, Unit
from warroom.rules.orders.tactics import attacks

NEXT_TURN = 0.5
"""What a gain in the next turn is worth, beside one in this."""
BREAKING = 0.35
"""The share of an army's points that its break costs, beyond the units themselves."""
CARRIED = 0.7
"""What a hit that a rally could still clear is worth, beside one that has cost a stand."""
SCREENED = 0.3
"""What is left of the chance of a charge where another unit stands in the way."""
GROUND = 0.5
"""The discount on a held objective's points for each turn that is left, up to two."""
OURS_UNMADE, THEIRS_UNMADE = 0.55, 0.9
"""What a charge or a volley that has still to be ordered is worth, beside one that is made.

The risks of going in are not counted, so a side discounts its own, or it would put them off.
"""
TARGETS = 3
"""How many of the nearest enemies a unit may charge."""


class _Fighter:
    """A unit, with what it may expect to have left as the fighting goes on."""

    __slots__ = ("a_hit", "busy", "death", "harm", "left", "passes", "strength", "unit", "vigour")

    def __init__(self, state: State, unit: Unit, step: float, setting: Setting) -> None:
        self.unit, self.left = unit, float(unit.hits_left)
        self.a_hit = unit.cost / (unit.full * unit.base.hits)
        self.death = step + self.a_hit * unit.hits * (1 - CARRIED)
        """What its loss costs, beyond its hits."""
        score = 0
        for each in state.characters:
            if each.side == unit.side and each.alive:
                if each.joined == unit.index:
                    self.death += each.cost + 4 * step * each.general
                if unit.block.reaches(each.at, each.range):
                    score = max(score, orders.score(each, [unit], setting))
        self.passes = orders.chance(score) if score else 0.0
        self.harm = self.busy = 0.0
        """The hits that it takes in this turn, and the chance that it is in a combat."""
        self.strength = self.vigour = 1.0
        """The share of its stands that still strike, and the chance that any do."""

    def dies(self, hits: float) -> float:
        if not hits:
            return 0
        return 1 / (1 + exp(min((self.left - 0.5 - hits) / (0.45 * sqrt(hits) + 0.1), 30)))

    def loss(self, hits: float) -> float:
        """The points that so many more hits would cost it."""
        harm, left = self.harm, self.left
        taken = min(harm + hits, left) - min(harm, left)
        return self.vigour * (
            self.a_hit * taken + self.death * (self.dies(harm + hits) - self.dies(harm))
        )

    def next_turn(self) -> None:
        self.vigour = 1 - self.dies(self.harm)
        self.left = max(self.left - self.harm, 1.5 if self.harm else 1)
        if self.harm:
            hits = self.unit.base.hits
            self.strength = min((self.left + (hits - 1) / 2) / hits / self.unit.stands, 1)
        self.harm = self.busy = 0.0


Pair = tuple[_Fighter, _Fighter, int, Edge, float, float]
"""A charger, its target, the length of the charge, the edge met, and the hits dealt and taken."""


def lead(state: State, side: Side | None, setting: Setting) -> float:
    """The points by which the first side may expect to be ahead, as a side sees it, or neither."""
    steps = [
        BREAKING * victory.army_cost(state, side) / victory.breaking_point(state, side, setting)[1]
        for side in SIDES
    ]
    gains = _so_far(state, steps, setting)
    army = {u.index: _Fighter(state, u, steps[u.side], setting) for u in state.units if u.stands}
    fighters = [*army.values()]
    pairs = _pairs(state, fighters, setting)
    if state.phase in (Phase.ENEMY_CLOSE, Phase.ORDERS, Phase.COMBAT):
        gains += _combats(state, army, setting)
        chances = [_this_turn(state, pair, setting) for pair in pairs]
        ready = [each for each in fighters if _orders_left(state, each.unit, setting)]
        to_come = _charges(pairs, chances, fighters) + _volleys(ready, fighters, setting)
        first, second = (OURS_UNMADE if side in (each, None) else THEIRS_UNMADE for each in SIDES)
        gains += [gain * (first if gain > 0 else second) for gain in to_come]
    if state.turn < setting.options.turns:
        for each in fighters:
            each.next_turn()
        alert = {p[0] for p in pairs if _close(p[0].unit, p[1].unit, setting)}
        most = setting.options.orders_per_unit
        chances = [_chance(pair, most, pair[0] in alert, setting) for pair in pairs]
        later = _charges(pairs, chances, fighters) + _volleys(fighters, fighters, setting)
        gains.append(NEXT_TURN * fsum(later))
    return fsum(gains)


def _for(unit: Unit, points: float) -> float:
    """A gain for a unit's side, as the first side counts it."""
    return -points if unit.side else points


def _so_far(state: State, steps: Sequence[float], setting: Setting) -> list[float]:
    gains = [float(victory.points_lost(state, 1) - victory.points_lost(state, 0))]
    for unit in state.units:
        carried = CARRIED * unit.cost * unit.hits / (unit.full * unit.base.hits)
        gains.append(_for(unit, -carried if unit.stands else -steps[unit.side]))
    share = GROUND ** min(setting.options.turns - state.turn, 2)
    for each in setting.objectives:
        if (side := victory.holder(state, each, setting)) is not None:
            gains.append(share * each.points * (-1 if side else 1))
    return gains


def _combats(state: State, army: dict[int, _Fighter], setting: Setting) -> list[float]:
    """Each unit in contact strikes the foe to which it can do most harm."""
    gains = []
    for each in army.values():
        blows = []
        for contact in (unit := each.unit).contacts:
            foe = army[contact.foe]
            cover = setting.covers(foe.unit.block)
            hits = combat.attack_on(state, unit, foe.unit, cover, setting).expected
            blows.append((foe.loss(hits), hits, foe))
        if blows:
            loss, hits, foe = max(blows, key=itemgetter(0))
            foe.harm, each.busy = foe.harm + hits, 1.0
            gains.append(_for(unit, loss))
    return gains


@lru_cache(REMEMBERED)
def _way_in(block: Block, target: Block) -> tuple[int, Edge]:
    """About the shortest charge, and the edge that it meets."""
    edge = target.quarter(block.at)
    aside = target.placed(target.at, target.outward(edge)).offset(block.at)[0]
    most = (target.length(edge) + block.width) / 2 - INCH
    return travel(block, squared_up(block, target, edge, max(-most, min(aside, most)))), edge


def _pairs(state: State, fighters: Sequence[_Fighter], setting: Setting) -> list[Pair]:
    """Each unit, with each enemy that two moves could take it to."""
    assert setting.ground
    pairs = []
    sides = [[each for each in fighters if each.unit.side == side] for side in SIDES]
    for each in fighters:
        unit = each.unit
        block, far = unit.block, 2 * unit.stats.move
        x, y, foes = block.x, block.y, sides[1 - unit.side]
        near = [(hypot((b := f.unit.block).x - x, b.y - y), f) for f in foes]
        for away, foe in sorted(near, key=itemgetter(0))[:TARGETS]:
            if away > far + 2 * INCH:
                break
            target = foe.unit.block
            length, edge = _way_in(block, target)
            if setting.ground.difficult_between(block.at, target.at):
                length = length * 100 // setting.options.difficult_move
            if length <= far and not setting.ground.impassable_between(block.at, target.at):
                hits = attacks.exchange(state, unit, foe.unit, setting)
                pairs.append((each, foe, length, edge, *hits))
    return pairs


def _close(unit: Unit, foe: Unit, setting: Setting) -> bool:
    return not unit.base.stupid and within(unit.block, foe.block, setting.enemy_close)


def _orders_left(state: State, unit: Unit, setting: Setting) -> int:
    if unit.contacts or unit.status is not Status.READY:
        return 0
    return min(setting.options.orders_per_unit - unit.orders, state.bag[unit.side])


def _this_turn(state: State, pair: Pair, setting: Setting) -> float:
    unit = pair[0].unit
    left = _orders_left(state, unit, setting)
    return left and _chance(pair, left, unit.alert, setting)


def _chance(pair: Pair, orders_left: int, alert: bool, setting: Setting) -> float:
    """That the charge goes home, if nothing else happens first."""
    each, foe, length, _, dealt, taken = pair
    move = each.unit.stats.move
    if foe.unit.free and dealt > attacks.EVADE * taken:
        move -= movement.evasion(foe.unit, setting)
    if length <= move:
        return 1 if alert else each.passes
    moves = 1 + ceil((length - move) / (each.unit.stats.move or 1))
    return each.passes**moves if moves <= orders_left else 0


def _gain(pair: Pair) -> tuple[float, float, float]:
    """In points, and then the hits dealt and taken."""
    each, foe, _, _, dealt, taken = pair
    dealt, taken = dealt * each.strength, taken * foe.strength
    gain = each.vigour * foe.loss(dealt) - foe.vigour * (1 - foe.busy) * each.loss(taken)
    return gain, dealt, taken


def _charges(
    pairs: Sequence[Pair], chances: Sequence[float], fighters: Sequence[_Fighter]
) -> list[float]:
    """The most promising are tried first. Of two units that could charge each other, either may."""
    ranked, threats = [], {}
    for pair, chance in zip(pairs, chances, strict=True):
        if chance and (gain := _gain(pair)[0]) > 0:
            ranked.append((chance * gain, chance, pair))
            threats[pair[0], pair[1]] = chance
    ranked.sort(key=itemgetter(0), reverse=True)
    gains, untried = [], dict.fromkeys(fighters, 1.0)
    met = {(e, c.edge): 1.0 for e in fighters if e.busy for c in e.unit.contacts}
    for _, chance, pair in ranked:
        each, foe, _, edge, _, _ = pair
        del threats[each, foe]
        tries = min(untried[each], 1 - each.busy) * (1 - met.get((foe, edge), 0))
        tries *= 1 - threats.get((foe, each), 0) * min(untried[foe], 1 - foe.busy) / 2
        if tries * chance > 0.03 and (found := _gain(pair))[0] > 0:
            gain, dealt, taken = found
            tries *= SCREENED if _screened(each, foe, fighters) else 1
            untried[each] -= tries
            gains.append(_for(each.unit, tries * chance * gain))
            chance *= tries * each.vigour * foe.vigour
            foe.harm += chance * dealt
            each.harm += chance * taken * (1 - foe.busy)
            each.busy += chance
            foe.busy += chance * (1 - foe.busy)
            met[foe, edge] = met.get((foe, edge), 0) + chance
    return gains


def _screened(each: _Fighter, foe: _Fighter, fighters: Sequence[_Fighter]) -> bool:
    block, target = each.unit.block, foe.unit.block
    x, y = (block.x + target.x) / 2, (block.y + target.y) / 2
    half = hypot(block.x - x, block.y - y)
    for other in fighters:
        between = other.unit.block
        if other is each or other is foe or hypot(between.x - x, between.y - y) > half:
            continue
        if passes_within(block.at, target.at, between, block.depth / 2):
            return True
    return False


def _volleys(
    shooters: Sequence[_Fighter], fighters: Sequence[_Fighter], setting: Setting
) -> list[float]:
    gains = []
    for each in shooters:
        unit = each.unit
        if not unit.base.range or each.busy >= 1:
            continue
        foes = {f.unit.index: f for f in fighters if f.unit.side != unit.side and f.busy < 1}
        dice, best = unit.stands * unit.base.shots, 0.0
        for mark in shooting.targets(unit, [foe.unit for foe in foes.values()], setting):
            hits = casualties.against(mark, dice, setting.covers(mark.block), setting).expected
            best = max(best, foes[mark.index].loss(hits * each.strength))
        gains.append(_for(unit, CARRIED * best * each.passes * each.vigour * (1 - each.busy)))
    return gains
