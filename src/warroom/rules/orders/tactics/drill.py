"""Sound rules of thumb for a side's orders."""

from collections.abc import Iterator, Sequence
from itertools import chain, product
from math import dist

from msgspec.structs import replace

from warroom.engine.board import INCH, Point
from warroom.engine.seats import Side
from warroom.ground.measured.blocks import Block, Edge, carried
from warroom.ground.measured.geometry import centre
from warroom.rules.orders import prospects
from warroom.rules.orders.book.command import enemy_close, orders
from warroom.rules.orders.book.command.brigades import brigades
from warroom.rules.orders.book.house import casualties, charges, manoeuvres, shooting
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import DONE, PASS, Battle, Order, Rank, Unit, Verb

HABITS = (
    "Drill charges when the odds are fair, shoots and casts at whatever is in range, and "
    "otherwise advances by whole brigades, which leave their characters' range only to close "
    "with the enemy."
)
FAIR_ODDS = -1.0
"""The worst difference in expected hits at which a unit charges rather than be charged."""


def order(battle: Battle, side: Side, setting: Setting) -> Order:
    """With nothing to do, it keeps its tokens for as long as the enemy may still come closer."""
    if idea := next(_sound_orders(battle, side, setting), None):
        return idea
    if battle.bag[side] and battle.bag[1 - side] and setting.ground:
        ours, theirs = (orders.ready(battle, each, setting) for each in (side, 1 - side))
        for unit, foe in product(ours, theirs):
            reach = max(unit.base.move, unit.base.range) + foe.base.move
            if dist(unit.block.at, foe.block.at) <= reach:
                return PASS
    return DONE


def orders_to_consider(battle: Battle, side: Side, setting: Setting) -> Iterator[Order]:
    """What drill would do, best first, and then what it would not risk."""
    return chain(_sound_orders(battle, side, setting), _other_orders(battle, side, setting))


def _commanded(
    battle: Battle, units: Sequence[Unit], setting: Setting
) -> Iterator[tuple[list[Unit], Order]]:
    """The brigades among some units that an order can reach, each with a blank order."""
    for body in brigades(units) if setting.ground else ([unit] for unit in units):
        if able := orders.commanders(battle, body, setting):
            yield body, Order(Verb.MOVE, tuple([unit.index for unit in body]), able[0].index)


def _sound_orders(battle: Battle, side: Side, setting: Setting) -> Iterator[Order]:
    """Charges, volleys, spells, rallies that are worth a test, moves, and then any other rally."""
    ready, foes = orders.ready(battle, side, setting), battle.army(1 - side)
    marks = {u.index: found for u in ready if (found := shooting.targets(u, foes, setting))}
    fighters = [unit for unit in ready if unit.index not in marks or not _skirmisher(unit)]
    bodies = [*_commanded(battle, fighters, setting)]
    near = _at_hand(fighters, foes, setting)
    for body, blank in bodies if near else ():
        if target := _best_charge(battle, body, _at_hand(body, near, setting), setting):
            yield replace(blank, verb=Verb.CHARGE, target=target.index)
    for body, blank in _commanded(battle, [u for u in ready if u.index in marks], setting):
        shots = [foe for unit in body for foe in marks[unit.index]]
        target = max(shots, key=lambda foe: shots.count(foe) * _softness(foe, setting))
        yield replace(blank, verb=Verb.SHOOT, target=target.index)
    yield from _spells(battle, side, setting)
    for body, blank in bodies:
        if sum([unit.hits for unit in body]) >= 2:
            yield replace(blank, verb=Verb.RALLY)
    if setting.ground:
        yield from _close_ranks(battle, bodies, foes, setting)
        bodies.sort(key=lambda each: (each[0][0].orders, -len(each[0])))
        for body, blank in bodies:
            yield from _advance(battle, body, blank, foes, setting)
    for _, blank in _commanded(battle, [unit for unit in ready if unit.hits], setting):
        yield replace(blank, verb=Verb.RALLY)


def _other_orders(battle: Battle, side: Side, setting: Setting) -> Iterator[Order]:
    ready, foes = orders.ready(battle, side, setting), battle.army(1 - side)
    for unit in ready:
        for _, blank in _commanded(battle, [unit], setting):
            yield from _attacks(battle, unit, blank, foes, setting)
    for body, blank in _commanded(battle, ready, setting) if setting.ground else ():
        nearest = min(foes, key=lambda foe: dist(foe.block.at, body[0].block.at))
        for goal, short in ((nearest.block.at, 10 * INCH), (body[0].block.point(0, -INCH * 4), 0)):
            if end := manoeuvres.advance(battle, body, goal, setting, short):
                yield replace(blank, to=end.at, facing=end.facing)


def _attacks(
    battle: Battle, unit: Unit, blank: Order, foes: Sequence[Unit], setting: Setting
) -> Iterator[Order]:
    for foe in foes:
        if setting.ground is None or charges.landing(battle, unit, foe, setting):
            yield replace(blank, verb=Verb.CHARGE, target=foe.index)
    for foe in shooting.targets(unit, foes, setting):
        yield replace(blank, verb=Verb.SHOOT, target=foe.index)


def _skirmisher(unit: Unit) -> bool:
    """It does more good by shooting than by fighting."""
    return unit.base.range > 0 and unit.base.attacks <= 2 * unit.base.shots


def _softness(foe: Unit, setting: Setting) -> float:
    """What one hit on a unit is worth."""
    return foe.cost * (casualties.save_of(foe, setting) - 1) / (foe.hits_left + 3)


def _odds(unit: Unit, foe: Unit, setting: Setting) -> float:
    """The hits that a charge would deal, less those that it would take."""
    options = setting.options
    flanked = setting.ground is not None and foe.block.quarter(unit.block.at) is not Edge.FRONT
    ours = unit.stands * (unit.stats.attacks + options.charge_attacks)
    theirs = foe.stands * max(foe.stats.attacks - options.flanked_attacks * flanked, 0)
    dealt = casualties.against(foe, ours, prospects.covered(foe, setting), setting).expected
    taken = casualties.against(unit, theirs, False, setting).expected
    return dealt - taken / (1 + 2 * len(foe.contacts))


def _at_hand(units: Sequence[Unit], foes: Sequence[Unit], setting: Setting) -> Sequence[Unit]:
    """The foes in a box that holds every charge of these units, so that few pairs are tried."""
    if setting.ground is None or not units:
        return foes
    reach = max([unit.stats.move + unit.block.width for unit in units])
    reach += max([foe.block.width + foe.block.depth for foe in foes]) // 2
    across, down = [unit.block.x for unit in units], [unit.block.y for unit in units]
    left, right = min(across) - reach, max(across) + reach
    top, bottom = min(down) - reach, max(down) + reach
    return [foe for foe in foes if left <= foe.block.x <= right and top <= foe.block.y <= bottom]


def _best_charge(
    battle: Battle, body: Sequence[Unit], foes: Sequence[Unit], setting: Setting
) -> Unit | None:
    chances = [
        (odds, unit, foe)
        for unit in body
        for foe in foes
        if (setting.ground is None or charges.in_reach(unit, foe))
        and (odds := _odds(unit, foe, setting)) > (0 if _skirmisher(unit) else FAIR_ODDS)
    ]
    for _, unit, foe in sorted(chances, key=lambda each: -each[0]):
        if setting.ground is None or charges.landing(battle, unit, foe, setting):
            return foe
    return None


def _spells(battle: Battle, side: Side, setting: Setting) -> Iterator[Order]:
    wizards = [each for each in battle.leaders(side) if each.rank is Rank.WIZARD and each.orders]
    for wizard in wizards:
        for spell in shooting.spells(setting):
            units = shooting.spell_targets(battle, wizard, spell, setting)
            if spell is Verb.WARD:
                units = [unit for unit in units if unit.contacts]
            if units:
                target = max(units, key=lambda unit: unit.cost / (unit.hits_left + 3))
                yield Order(spell, by=wizard.index, target=target.index)


def _alike(unit: Unit, other: Unit) -> bool:
    a, b = unit.base, other.base
    return (a.move, a.range, a.stupid) == (b.move, b.range, b.stupid)


def _close_ranks(
    battle: Battle,
    bodies: Sequence[tuple[list[Unit], Order]],
    foes: Sequence[Unit],
    setting: Setting,
) -> Iterator[Order]:
    """While no enemy is near, a stray unit forms up on a like friend who is further forward."""

    def from_the_enemy(unit: Unit) -> float:
        return min([dist(unit.block.at, foe.block.at) for foe in foes])

    for (stray, *others), blank in bodies:
        if others:
            continue
        move = stray.base.move
        for friend in (unit for body, _ in bodies for unit in body if unit is not stray):
            if not _alike(stray, friend) or dist(stray.block.at, friend.block.at) > 2 * move:
                continue
            safe = move < from_the_enemy(friend) < from_the_enemy(stray) - move / 3
            if safe and (end := manoeuvres.form_up(battle, [stray], friend, setting)):
                yield replace(blank, to=end.at, facing=end.facing)


def _goal(
    battle: Battle, body: Sequence[Unit], foes: Sequence[Unit], setting: Setting
) -> tuple[Point, int]:
    """The nearest enemy and how far short of it to halt; in the last turns, a nearer objective."""
    middle = centre([unit.block.at for unit in body])
    foe = min(foes, key=lambda each: dist(middle, each.block.at))
    if setting.prizes and battle.turn >= setting.options.turns - 1:
        prize = min(setting.prizes, key=lambda each: dist(middle, each.at))
        if dist(middle, prize.at) < dist(middle, foe.block.at):
            return prize.at, 0
    if all(map(_skirmisher, body)):
        return foe.block.at, min([unit.base.range for unit in body]) * 3 // 4
    return foe.block.at, 3 * INCH


def _advance(
    battle: Battle, body: list[Unit], blank: Order, foes: Sequence[Unit], setting: Setting
) -> Iterator[Order]:
    """A brigade goes forward whole, and splits only if it is stuck or the enemy is at hand."""
    goal, short = _goal(battle, body, foes, setting)
    if end := manoeuvres.advance(battle, body, goal, setting, short):
        if _prudent(battle, body, end, foes, setting):
            yield replace(blank, to=end.at, facing=end.facing)
        return
    to_go = dist(centre([unit.block.at for unit in body]), goal) - short
    stuck = not any(unit.orders for unit in body)
    if len(body) > 1 and to_go > INCH and (stuck or to_go < body[0].base.move):
        for unit in body:
            for alone, its in _commanded(battle, [unit], setting):
                yield from _advance(battle, alone, its, foes, setting)


def _prudent(
    battle: Battle, body: Sequence[Unit], end: Block, foes: Sequence[Unit], setting: Setting
) -> bool:
    """It spends no last order to halt where the enemy may charge it free, and it stays in command.

    To come within a charge, it goes as far as a character can follow at the turn's end.
    """
    blocks = [carried(unit.block, body[0].block, end) for unit in body]
    leaders, members = battle.leaders(body[0].side), {unit.index for unit in body}

    def from_the_enemy() -> int:
        return min([foe.block.distance(block.at) for foe in foes for block in blocks])

    def in_command(slack: int) -> bool:
        return any(
            each.joined in members or any(b.distance(each.at) <= each.range + slack for b in blocks)
            for each in leaders
        )

    last = max([unit.orders for unit in body]) + 1 >= setting.options.orders_per_unit
    if last and from_the_enemy() < setting.enemy_close + INCH:
        return False
    if in_command(0):
        return True
    return in_command(setting.character_move) and from_the_enemy() <= body[0].stats.move


def own_accord(battle: Battle, side: Side, setting: Setting) -> Order:
    """A free charge or volley saves an order and a test. Without a map it claims none."""
    foes = battle.army(1 - side)
    alert = enemy_close.alert(battle, side) if setting.ground else []
    for unit in alert:
        if target := _best_charge(battle, [unit], foes, setting):
            return Order(Verb.CHARGE, (unit.index,), target=target.index)
    for unit in alert:
        if marks := shooting.targets(unit, foes, setting):
            target = max(marks, key=lambda foe: _softness(foe, setting))
            return Order(Verb.SHOOT, (unit.index,), target=target.index)
    return DONE


def own_accords(battle: Battle, side: Side, setting: Setting) -> Iterator[Order]:
    foes = battle.army(1 - side)
    for unit in enemy_close.alert(battle, side):
        blank = Order(Verb.FALL_BACK, (unit.index,))
        yield from _attacks(battle, unit, blank, foes, setting)
        yield blank
