"""Rules of thumb that know no plan: how `baseline` plays, and `drill` where there is no map."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import dist
from operator import attrgetter
from random import Random

from msgspec.structs import replace

from warroom.engine.board import INCH, Point
from warroom.engine.choices import Owns
from warroom.engine.seats import Side
from warroom.ground.measured.blocks import Block, Edge, carried
from warroom.ground.measured.geometry import centre, toward
from warroom.rules.orders.book.command import orders
from warroom.rules.orders.book.command.orders import within_command
from warroom.rules.orders.book.decisions import ActAlone, MoveCharacter
from warroom.rules.orders.book.house import casualties, characters, charges, manoeuvres, shooting
from warroom.rules.orders.book.house.deployment import behind
from warroom.rules.orders.book.house.effects import attacks
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import DONE, PASS, Character, Order, State, Unit, Verb, owned
from warroom.rules.orders.scenario.stock import Rank
from warroom.rules.orders.tactics.charge_odds import expected_hits

FAIR_ODDS = -1.0
"""The worst difference in expected hits at which a unit charges rather than be charged."""


def order(state: State, side: Side, setting: Setting, owns: Owns | None = None) -> Order:
    """With nothing to do, it keeps its tokens for as long as the enemy may still come closer."""
    if idea := next(sound_orders(state, side, setting, owns), None):
        return idea
    if state.bag[side] and state.bag[1 - side] and setting.ground:
        ours, theirs = (orders.ready(state, each, setting) for each in (side, 1 - side))
        for unit, foe in product(owned(ours, owns), theirs):
            reach = max(unit.base.move, unit.base.range) + foe.base.move
            if dist(unit.block.at, foe.block.at) <= reach:
                return PASS
    return DONE


def sound_orders(state: State, side: Side, setting: Setting, owns: Owns | None) -> Iterator[Order]:
    """Charges, volleys, spells, rallies that are worth a test, moves, and then any other rally."""
    ready, foes = owned(orders.ready(state, side, setting), owns), state.army(1 - side)
    marks = {u.index: found for u in ready if (found := shooting.targets(u, foes, setting))}
    fighters = [unit for unit in ready if unit.index not in marks or not _skirmisher(unit)]
    bodies = [*within_command(state, fighters, setting)]
    near = _at_hand(fighters, foes, setting)
    for body, blank in bodies if near else ():
        if target := _best_charge(state, body, _at_hand(body, near, setting), setting):
            yield replace(blank, verb=Verb.CHARGE, target=target.index)
    for body, blank in within_command(state, [u for u in ready if u.index in marks], setting):
        shots = [foe for unit in body for foe in marks[unit.index]]
        target = max(shots, key=lambda foe: shots.count(foe) * _softness(foe, setting))
        yield replace(blank, verb=Verb.SHOOT, target=target.index)
    yield from _spells(state, side, setting, owns)
    for body, blank in bodies:
        if sum([unit.hits for unit in body]) >= 2:
            yield replace(blank, verb=Verb.RALLY)
    if setting.ground:
        yield from _close_ranks(state, bodies, foes, setting)
        bodies.sort(key=lambda each: (each[0][0].orders, -len(each[0])))
        for body, blank in bodies:
            yield from _advance(state, body, blank, foes, setting)
    for _, blank in within_command(state, [unit for unit in ready if unit.hits], setting):
        yield replace(blank, verb=Verb.RALLY)


def other_orders(state: State, side: Side, setting: Setting, owns: Owns | None) -> Iterator[Order]:
    ready, foes = owned(orders.ready(state, side, setting), owns), state.army(1 - side)
    for unit in ready:
        for _, blank in within_command(state, [unit], setting):
            for verb, foe in attacks(state, unit, setting):
                yield replace(blank, verb=verb, target=foe.index)
    for body, blank in within_command(state, ready, setting) if setting.ground else ():
        nearest = min(foes, key=lambda foe: dist(foe.block.at, body[0].block.at))
        for goal, short in ((nearest.block.at, 10 * INCH), (body[0].block.point(0, -INCH * 4), 0)):
            if end := manoeuvres.advance(state, body, goal, setting, short):
                yield blank.ending_at(end)


def _skirmisher(unit: Unit) -> bool:
    """It does more good by shooting than by fighting."""
    return unit.base.range > 0 and unit.base.attacks <= 2 * unit.base.shots


def _softness(foe: Unit, setting: Setting) -> float:
    """What one hit on a unit is worth."""
    return foe.cost * (casualties.save_of(foe, setting) - 1) / (foe.hits_left + 3)


def _odds(state: State, unit: Unit, foe: Unit, setting: Setting) -> float:
    """The hits that a charge would deal, less those that it would take."""
    if setting.house:
        dealt, taken = expected_hits(state, unit, foe, setting)
        return dealt - taken / (1 + 2 * len(foe.contacts))
    options = setting.options
    flanked = setting.ground is not None and foe.block.quarter(unit.block.at) is not Edge.FRONT
    ours = unit.stands * (unit.stats.attacks + options.charge_attacks)
    theirs = foe.stands * max(foe.stats.attacks - options.flanked_attacks * flanked, 0)
    dealt = casualties.against(foe, ours, setting.covers(foe.block), setting).expected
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
    state: State, body: Sequence[Unit], foes: Sequence[Unit], setting: Setting
) -> Unit | None:
    chances = [
        (odds, unit, foe)
        for unit in body
        for foe in foes
        if (setting.ground is None or charges.in_reach(unit, foe))
        and (odds := _odds(state, unit, foe, setting)) > (0 if _skirmisher(unit) else FAIR_ODDS)
    ]
    for _, unit, foe in sorted(chances, key=lambda each: -each[0]):
        if setting.ground is None or charges.landing(state, unit, foe, setting):
            return foe
    return None


def _spells(state: State, side: Side, setting: Setting, owns: Owns | None) -> Iterator[Order]:
    for wizard in owned(shooting.casters(state, side, setting), owns):
        for spell in shooting.spells(setting):
            units = shooting.spell_targets(state, wizard, spell, setting)
            if spell is Verb.WARD:
                units = [unit for unit in units if unit.contacts]
            if units:
                target = max(units, key=lambda unit: unit.cost / (unit.hits_left + 3))
                yield Order(spell, by=wizard.index, target=target.index)


def _close_ranks(
    state: State,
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
        move, kind = stray.base.move, attrgetter("base.move", "base.range", "base.stupid")
        for friend in (unit for body, _ in bodies for unit in body if unit is not stray):
            if kind(stray) != kind(friend) or dist(stray.block.at, friend.block.at) > 2 * move:
                continue
            safe = move < from_the_enemy(friend) < from_the_enemy(stray) - move / 3
            if safe and (end := manoeuvres.form_up(state, [stray], friend, setting)):
                yield blank.ending_at(end)


def _goal(
    state: State, body: Sequence[Unit], foes: Sequence[Unit], setting: Setting
) -> tuple[Point, int]:
    """The nearest enemy and how far short of it to halt; in the last turns, a nearer objective."""
    middle = centre([unit.block.at for unit in body])
    foe = min(foes, key=lambda each: dist(middle, each.block.at))
    if setting.objectives and state.turn >= setting.options.turns - 1:
        objective = min(setting.objectives, key=lambda each: dist(middle, each.at))
        if dist(middle, objective.at) < dist(middle, foe.block.at):
            return objective.at, 0
    if all(map(_skirmisher, body)):
        return foe.block.at, min([unit.base.range for unit in body]) * 3 // 4
    return foe.block.at, 3 * INCH


def _advance(
    state: State, body: list[Unit], blank: Order, foes: Sequence[Unit], setting: Setting
) -> Iterator[Order]:
    """A brigade goes forward whole, and splits only if it is stuck or the enemy is at hand."""
    goal, short = _goal(state, body, foes, setting)
    if end := manoeuvres.advance(state, body, goal, setting, short):
        if _prudent(state, body, end, foes, setting):
            yield blank.ending_at(end)
        return
    to_go = dist(centre([unit.block.at for unit in body]), goal) - short
    stuck = not any(unit.orders for unit in body)
    if len(body) > 1 and to_go > INCH and (stuck or to_go < body[0].base.move):
        for unit in body:
            for alone, its in within_command(state, [unit], setting):
                yield from _advance(state, alone, its, foes, setting)


def _prudent(
    state: State, body: Sequence[Unit], end: Block, foes: Sequence[Unit], setting: Setting
) -> bool:
    """It spends no last order to halt where the enemy may charge it free, and it stays in command.

    To come within a charge, it goes as far as a character can follow at the turn's end.
    """
    blocks = [carried(unit.block, body[0].block, end) for unit in body]
    leaders, members = state.leaders(body[0].side), {unit.index for unit in body}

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


def act_alone(asked: ActAlone, rng: Random | None = None) -> Order:
    """A free charge or volley saves an order and a test. Without a map it claims none."""
    state, side, setting = asked.state, asked.side, asked.setting
    foes = state.army(1 - side)
    alert = asked.alert() if setting.ground else []
    for unit in alert:
        if target := _best_charge(state, [unit], foes, setting):
            return Order(Verb.CHARGE, (unit.index,), target=target.index)
    for unit in alert:
        if marks := shooting.targets(unit, foes, setting):
            target = max(marks, key=lambda foe: _softness(foe, setting))
            return Order(Verb.SHOOT, (unit.index,), target=target.index)
    return DONE


def actions_alone(asked: ActAlone) -> Iterator[Order]:
    for unit in asked.alert():
        for verb, foe in attacks(asked.state, unit, asked.setting):
            yield Order(verb, (unit.index,), target=foe.index)
        yield Order(Verb.FALL_BACK, (unit.index,))


def move_character(asked: MoveCharacter, rng: Random | None = None) -> Order:
    every = (
        order
        for who in asked.waiting()
        for order in character_moves(asked.state, who, asked.setting)
    )
    return next(every, DONE)


def character_moves(state: State, character: Character, setting: Setting) -> Iterator[Order]:
    """Each keeps close behind the units that need it. A hero whom a lord can spare joins one."""
    if setting.ground is None:
        return
    charge = in_its_care(state, character)
    spared = any(each.rank is Rank.LORD for each in state.leaders(character.side))
    fights = spared and character.rank is Rank.HERO and not character.general
    if fights and character.attacks and setting.options.fighting:
        sturdy = [unit for unit in charge if unit.stands == unit.full and not unit.base.range]
        for unit in sorted(sturdy, key=lambda each: -each.cost):
            if unit.index == character.joined:
                return
            if not state.escort(unit) and not characters.cannot_join(character, unit, setting):
                yield Order(Verb.JOIN, by=character.index, target=unit.index)
                break
    for length in (INCH, 4 * INCH):
        to = behind(charge, length, setting.ground)
        if dist(character.at, to) > setting.character_move:
            to = toward(character.at, to, setting.character_move - 1)
        stirs = character.joined is not None or dist(character.at, to) > INCH
        if stirs and not characters.cannot_move(state, character, to, setting):
            yield Order(Verb.MOVE, by=character.index, to=to)


def in_its_care(state: State, character: Character) -> list[Unit]:
    """A wizard looks after the unit nearest the enemy; others, the units nearest to them."""
    army, foes = state.army(character.side), state.army(1 - character.side)
    leaders = [each for each in state.leaders(character.side) if each.rank is not Rank.WIZARD]
    if character.rank is Rank.WIZARD and leaders:

        def from_the_action(unit: Unit) -> float:
            enemy = min([dist(unit.block.at, foe.block.at) for foe in foes])
            return enemy + dist(unit.block.at, character.at) / 2

        return [min(army, key=from_the_action)]

    def keeper(unit: Unit) -> Character:
        at = unit.block.at
        return min(leaders or [character], key=lambda c: dist(c.at, at) / max(c.range, 1))

    return [unit for unit in army if keeper(unit).index == character.index] or army
