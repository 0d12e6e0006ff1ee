"""The order of play. After deployment, each turn has four steps, and points decide after the last.

1. Enemy close: units with an enemy near may act without orders.
2. Orders: tokens are drawn until the bag is empty.
3. Combat: units in contact fight. Then come any morale checks that house rules call for.
4. Characters move.
"""

from random import Random

from msgspec.structs import replace

from warroom.engine.seats import SIDES, Side
from warroom.engine.simulation import QuickTable
from warroom.engine.table import Table
from warroom.mechanics.modifiers import unexpired
from warroom.rules.orders.book import facts
from warroom.rules.orders.book.command import bag, enemy_close, orders
from warroom.rules.orders.book.command.enemy_close import combats
from warroom.rules.orders.book.decisions import ActAlone, Command, Deploy, MoveCharacter
from warroom.rules.orders.book.house import (
    characters,
    charges,
    combat,
    effects,
    lengths,
    morale,
    own_rules,
    victory,
)
from warroom.rules.orders.book.house.movement import destination
from warroom.rules.orders.book.house.placing import put
from warroom.rules.orders.book.house.shooting import casters
from warroom.rules.orders.book.questions import Possible
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import (
    NO_ORDEAL,
    Character,
    Order,
    Phase,
    State,
    Status,
    Unit,
    Verb,
)


def begin(state: State, setting: Setting) -> State:
    """Armies that the scenario has placed go straight to the first turn."""
    return lengths.renewed(move_on(state, setting, QuickTable(Random(0))), None, setting)


def play(state: State, setting: Setting, table: Table) -> State:
    """One beat: a placement, a unit's own action, a token, a charge or some blows."""
    if state.charges:
        return charges.make_next(state, setting, table)
    return _STEPS[state.phase](state, setting, table)


def _deploy(state: State, setting: Setting, table: Table) -> State:
    """House: the sides take turns to rearrange their armies until each is ready."""
    side, *waiting = state.deploying
    order = table.choose(Deploy(side, state, setting))
    if order.to is None:
        table.tell(facts.Deployed(side, setting))
        return replace(state, deploying=tuple(waiting))
    state = replace(state, deploying=(*waiting, side))
    if order.by is not None:
        return characters.stand_alone(state, state.commander(order), order.to)
    for index, block in zip(order.units, destination(state, order), strict=True):
        state = put(state, state.units[index], block)
    return state


def _enemy_close(state: State, setting: Setting, table: Table) -> State:
    """Ruling: the sides alternate, a unit at a time. A token, put back, says who starts."""
    able = [side for side in SIDES if enemy_close.alert(state, side)]
    side = state.acting if len(able) == 2 else able[0]
    if side is None:
        side = bag.pick(state, setting, table, "Draw for who acts first, and put the token back")
    state = replace(state, acting=side)
    order = table.choose(ActAlone(side, state, setting))
    if order.verb is Verb.DONE:
        return enemy_close.stand_down(state, side)
    if not _possible(state, side, order, setting, table):
        return state
    table.tell(facts.ActedAlone(state, order))
    state = state.with_units(replace(state.units[order.units[0]], alert=False))
    return effects.carry_out(replace(state, acting=1 - side), order, setting, table)


def _orders(state: State, setting: Setting, table: Table) -> State:
    """Ruling: the side drawn has a character give an order, or passes and loses the token."""
    side = state.acting
    if side is None:
        state, side = bag.draw(state, setting, table)
        table.show(state)
    order = table.choose(Command(side, state, setting))
    if order.verb is Verb.DONE:
        table.tell(facts.PassedForTheTurn(side, setting))
        return replace(bag.holding(state, side, 0), acting=None)
    if order.verb is Verb.PASS:
        table.tell(facts.Passed(side, setting))
        return replace(state, acting=None)
    if not _possible(state, side, order, setting, table):
        return state
    after, passed = orders.take_test(state, order, setting, table)
    after = replace(after, acting=None)
    return effects.carry_out(after, order, setting, table) if passed else after


def _possible(state: State, side: Side, order: Order, setting: Setting, table: Table) -> bool:
    """A map has refused an impossible order already. Without one, the players measure it now."""
    if setting.ground:
        return True
    question = Possible(side, state, setting, order)
    if unmet := table.observe(question, None):
        table.tell(facts.Refused(question, unmet))
    return not unmet


def _combat(state: State, setting: Setting, table: Table) -> State:
    """Source (Enemy Close): units in combat fight, and fight back, without orders."""
    fight = combat.fight if setting.options.fighting else own_rules.fight
    return fight(state, setting, table)


def _characters(state: State, setting: Setting, table: Table) -> State:
    """House: at the turn's end each character may move once, and may join a unit."""
    side = next(each.side for each in state.characters if each.alive and not each.moved)
    order = table.choose(MoveCharacter(side, state, setting))
    if order.by is None:
        for each in state.leaders(side):
            state = state.with_character(replace(each, moved=True))
        return state
    character = replace(state.commander(order), moved=True)
    table.tell(facts.CharacterMoved(state, order, setting))
    if order.target is not None:
        return characters.join(state, character, state.target(order))
    return characters.stand_alone(state, character, order.to or character.at)


_STEPS = {
    Phase.DEPLOYMENT: _deploy,
    Phase.ENEMY_CLOSE: _enemy_close,
    Phase.ORDERS: _orders,
    Phase.COMBAT: _combat,
    Phase.MORALE: morale.check,
    Phase.CHARACTERS: _characters,
    Phase.RECKONING: victory.reckon,
}


def move_on(state: State, setting: Setting, table: Table) -> State:
    """Goes past whatever is finished, to the next thing that needs dice or a decision.

    House: a turn's combats count as fought together, so no army breaks until the last is over.
    """
    if state.outcome or state.phase is Phase.RECKONING or state.combats or state.unchecked:
        return state
    state = victory.check(bag.without_the_dead(state), setting, table)
    while not (state.outcome or state.charges):
        after = _next_phase(state, setting, table)
        if after.phase is state.phase:
            return after
        state = after
    return state


def _next_phase(state: State, setting: Setting, table: Table) -> State:
    match state.phase:
        case Phase.DEPLOYMENT if not state.deploying:
            return _new_turn(state, setting, table)
        case Phase.ENEMY_CLOSE if not (enemy_close.alert(state, 0) or enemy_close.alert(state, 1)):
            state = enemy_close.stand_down(enemy_close.stand_down(state, 0), 1)
            return replace(state, phase=Phase.ORDERS, acting=None)
        case Phase.ORDERS:
            state = _discard_useless_tokens(state, setting, table)
            if state.acting is None and not any(state.bag):
                return replace(state, phase=Phase.COMBAT, combats=combats(state))
        case Phase.COMBAT if not state.combats and setting.has_morale:
            standing = tuple([unit.index for unit in state.units if unit.stands])
            return replace(state, phase=Phase.MORALE, unchecked=standing)
        case Phase.COMBAT | Phase.MORALE if not (state.combats or state.unchecked):
            return replace(state, phase=Phase.CHARACTERS)
        case Phase.CHARACTERS if state.turn >= setting.options.turns:
            return replace(state, phase=Phase.RECKONING)
        case Phase.CHARACTERS if not _characters_to_move(state, setting):
            return _new_turn(state, setting, table)
    return state


def _characters_to_move(state: State, setting: Setting) -> bool:
    """With neither a map nor the house rules, nothing depends on where they are."""
    matters = setting.ground is not None or setting.options.fighting
    return matters and any(each.alive and not each.moved for each in state.characters)


def _discard_useless_tokens(state: State, setting: Setting, table: Table) -> State:
    for side in SIDES:
        if state.bag[side] and not _has_a_use(state, side, setting):
            table.tell(facts.NobodyToOrder(side, setting))
            state = bag.holding(state, side, 0)
    return state


def _has_a_use(state: State, side: Side, setting: Setting) -> bool:
    """Ruling: a token is of use while a character with orders has a unit in range, or a spell."""
    if ready := orders.ready(state, side, setting):
        for each in state.characters:
            if (
                each.side == side
                and each.alive
                and each.orders
                and orders.in_range(each, ready, setting)
            ):
                return True
    return bool(casters(state, side, setting))


def _new_turn(state: State, setting: Setting, table: Table) -> State:
    fresh = replace(
        state,
        units=tuple([_rested(unit, state.turn + 1) for unit in state.units]),
        characters=tuple([_refreshed(each, state.turn + 1) for each in state.characters]),
        turn=state.turn + 1,
        phase=Phase.ENEMY_CLOSE,
        acting=None,
    )
    fresh = enemy_close.mark_alert(bag.fill(fresh), setting)
    table.tell(facts.TurnBegan(fresh, setting))
    return fresh


def _refreshed(character: Character, turn: int) -> Character:
    return replace(character, moved=False, modifiers=unexpired(character.modifiers, turn))


def _rested(unit: Unit, turn: int) -> Unit:
    modifiers = unit.modifiers and unexpired(unit.modifiers, turn)
    return replace(
        unit, orders=0, status=Status.READY, warded=False, modifiers=modifiers, ordeal=NO_ORDEAL
    )
