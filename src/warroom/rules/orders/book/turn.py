"""The sequence of a turn: enemy close, orders, combat, characters."""

from random import Random

from msgspec.structs import replace

from warroom.engine.seats import SIDES, Side
from warroom.engine.simulation import QuickTable
from warroom.engine.table import Table
from warroom.rules.orders.interface import wording
from warroom.rules.orders.book.command import bag, enemy_close, orders
from warroom.rules.orders.book.command.engagements import combats
from warroom.rules.orders.decisions.characters import MoveCharacter
from warroom.rules.orders.interface.order_forms import Command
from warroom.rules.orders.decisions.deployment import Deploy
from warroom.rules.orders.interface.forms import Possible
from warroom.rules.orders.decisions.own_accord import OwnAccord
from warroom.rules.orders.book.house import effects, characters, charges, combat, movement, own_rules, placing, shooting, victory
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Battle, Order, Phase, Rank, Status, Unit, Verb


def begin(battle: Battle, setting: Setting) -> Battle:
    """Armies that the scenario has placed go straight to the first turn."""
    return move_on(battle, setting, QuickTable(Random(0)))


def play(battle: Battle, setting: Setting, table: Table) -> Battle:
    """One beat: a placement, a unit's own action, a token, a charge or some blows."""
    if battle.charges:
        return charges.make_next(battle, setting, table)
    return _BEATS[battle.phase](battle, setting, table)


def _deploy(battle: Battle, setting: Setting, table: Table) -> Battle:
    """The sides take turns to rearrange their armies until each is ready."""
    side, *waiting = battle.deploying
    order = table.choose(Deploy(side, battle, setting))
    if order.to is None:
        table.tell(lambda: wording.deployed(side, setting))
        return replace(battle, deploying=tuple(waiting))
    battle = replace(battle, deploying=(*waiting, side))
    if order.by is not None:
        return characters.stand_alone(battle, battle.commander(order), order.to)
    for index, block in zip(order.units, movement.destination(battle, order), strict=True):
        battle = placing.put(battle, battle.units[index], block)
    return battle


def _own_accord(battle: Battle, setting: Setting, table: Table) -> Battle:
    """The sides take turns, a unit at a time. A token, which is put back, says who starts."""
    able = [side for side in SIDES if enemy_close.alert(battle, side)]
    side = battle.acting if len(able) == 2 else able[0]
    if side is None:
        side = bag.pick(battle, setting, table, "Draw for who acts first, and put the token back")
    battle = replace(battle, acting=side)
    order = table.choose(OwnAccord(side, battle, setting))
    if order.verb is Verb.DONE:
        return enemy_close.stand_down(battle, side)
    if not _possible(battle, side, order, setting, table):
        return battle
    unit = replace(battle.units[order.units[0]], alert=False)
    table.tell(lambda: wording.own_accord(battle, unit, order))
    return effects.carry_out(replace(battle.having(unit), acting=1 - side), order, setting, table)


def _token(battle: Battle, setting: Setting, table: Table) -> Battle:
    """The side drawn has a character give an order, or passes and loses the token."""
    side = battle.acting
    if side is None:
        battle, side = bag.draw(battle, setting, table)
        table.show(battle)
    order = table.choose(Command(side, battle, setting))
    if order.by is None:
        table.tell(lambda: wording.passed(side, order.verb is Verb.DONE, setting))
        battle = bag.holding(battle, side, 0) if order.verb is Verb.DONE else battle
        return replace(battle, acting=None)
    if not _possible(battle, side, order, setting, table):
        return battle
    after, passed = orders.take_test(battle, order, setting, table)
    after = replace(after, acting=None)
    return effects.carry_out(after, order, setting, table) if passed else after


def _possible(battle: Battle, side: Side, order: Order, setting: Setting, table: Table) -> bool:
    """A map has refused an impossible order already. Without one, the players measure it now."""
    question = Possible(side, battle, setting, order)
    why = table.observe(question, setting.measured(lambda _: Possible.YES))
    if why != Possible.YES:
        table.tell(lambda: wording.refused(side, question.refusal(why)))
    return why == Possible.YES


def _combat(battle: Battle, setting: Setting, table: Table) -> Battle:
    fight = combat.fight if setting.options.fighting else own_rules.fight
    return fight(battle, setting, table)


def _character(battle: Battle, setting: Setting, table: Table) -> Battle:
    """At the turn's end each character may move once, and may join a unit."""
    side = next(each.side for each in battle.characters if each.alive and not each.moved)
    order = table.choose(MoveCharacter(side, battle, setting))
    if order.by is None:
        for each in battle.leaders(side):
            battle = battle.with_character(replace(each, moved=True))
        return battle
    character = replace(battle.commander(order), moved=True)
    table.tell(lambda: wording.character_moved(battle, character, order, setting))
    if order.target is not None:
        return characters.join(battle, character, battle.target(order))
    return characters.stand_alone(battle, character, order.to or character.at)


_BEATS = {
    Phase.DEPLOYMENT: _deploy,
    Phase.ENEMY_CLOSE: _own_accord,
    Phase.ORDERS: _token,
    Phase.COMBAT: _combat,
    Phase.CHARACTERS: _character,
    Phase.RECKONING: victory.reckon,
}


def move_on(battle: Battle, setting: Setting, table: Table) -> Battle:
    """Goes past whatever is finished, to the next thing that needs dice or a decision.

    A turn's combats count as fought together, so no army breaks until the last is over.
    """
    if battle.outcome or battle.phase is Phase.RECKONING or battle.combats:
        return battle
    battle = victory.check(bag.without_the_dead(battle), setting, table)
    while not (battle.outcome or battle.charges):
        after = _next_phase(battle, setting, table)
        if after.phase is battle.phase:
            return after
        battle = after
    return battle


def _next_phase(battle: Battle, setting: Setting, table: Table) -> Battle:
    match battle.phase:
        case Phase.DEPLOYMENT if not battle.deploying:
            return _new_turn(battle, setting, table)
        case Phase.ENEMY_CLOSE if not any(enemy_close.alert(battle, side) for side in SIDES):
            battle = enemy_close.stand_down(enemy_close.stand_down(battle, 0), 1)
            return replace(battle, phase=Phase.ORDERS, acting=None)
        case Phase.ORDERS:
            battle = _discard_useless_tokens(battle, setting, table)
            if battle.acting is None and not any(battle.bag):
                return replace(battle, phase=Phase.COMBAT, combats=combats(battle))
        case Phase.COMBAT if not battle.combats:
            return replace(battle, phase=Phase.CHARACTERS)
        case Phase.CHARACTERS if battle.turn >= setting.options.turns:
            return replace(battle, phase=Phase.RECKONING)
        case Phase.CHARACTERS if not _characters_to_move(battle, setting):
            return _new_turn(battle, setting, table)
    return battle


def _characters_to_move(battle: Battle, setting: Setting) -> bool:
    """With neither a map nor the house rules, nothing depends on where they are."""
    matters = setting.ground is not None or setting.options.fighting
    return matters and any(each.alive and not each.moved for each in battle.characters)


def _discard_useless_tokens(battle: Battle, setting: Setting, table: Table) -> Battle:
    for side in SIDES:
        if battle.bag[side] and not _has_a_use(battle, side, setting):
            table.tell(wording.nobody_to_order(side, setting))
            battle = bag.holding(battle, side, 0)
    return battle


def _has_a_use(battle: Battle, side: Side, setting: Setting) -> bool:
    """A token is of use while a character with orders left has a unit to order, or a spell."""
    ready = orders.ready(battle, side, setting)
    return any(
        (ready and orders.in_range(each, ready, setting))
        or (each.rank is Rank.WIZARD and shooting.spells(setting))
        for each in battle.leaders(side)
        if each.orders
    )


def _new_turn(battle: Battle, setting: Setting, table: Table) -> Battle:
    fresh = replace(
        battle,
        units=tuple([_rested(unit, battle.turn > 0) for unit in battle.units]),
        characters=tuple([replace(each, moved=False) for each in battle.characters]),
        turn=battle.turn + 1,
        phase=Phase.ENEMY_CLOSE,
        acting=None,
    )
    fresh = enemy_close.take_alarm(bag.fill(fresh), setting)
    table.tell(lambda: wording.new_turn(fresh, setting))
    return fresh


def _rested(unit: Unit, a_turn_on: bool) -> Unit:
    """Deployment is not a turn, so it takes none off a modifier."""
    modifiers = unit.modifiers
    if modifiers and a_turn_on:
        lasting = (each for each in modifiers if each.turns != 1)
        modifiers = tuple(replace(each, turns=each.turns and each.turns - 1) for each in lasting)
    return replace(unit, orders=0, status=Status.READY, warded=False, modifiers=modifiers)
