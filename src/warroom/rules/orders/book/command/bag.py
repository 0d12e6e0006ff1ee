"""The bag from which the sides draw their goes."""

from msgspec.structs import replace

from warroom.engine.seats import SIDES, Side
from warroom.engine.table import Table
from warroom.rules.orders.book import facts
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import State


def orders_left(state: State, side: Side) -> int:
    left = 0
    for each in state.characters:
        if each.side == side and each.alive:
            left += each.orders
    return left


def fill(state: State) -> State:
    """Ruling: each turn the bag holds one token for every order of each living character."""
    characters = (replace(each, orders=each.allowance * each.alive) for each in state.characters)
    state = replace(state, characters=tuple(characters))
    return replace(state, bag=(orders_left(state, 0), orders_left(state, 1)))


def holding(state: State, side: Side, tokens: int) -> State:
    """The bag with so many of a side's tokens."""
    return replace(state, bag=(state.bag[0], tokens) if side else (tokens, state.bag[1]))


def without_the_dead(state: State) -> State:
    """Ruling: a side never has more tokens than its living characters have orders."""
    for side in SIDES:
        if state.bag[side] > (left := orders_left(state, side)):
            state = holding(state, side, left)
    return state


def pick(state: State, setting: Setting, table: Table, prompt: str) -> Side:
    """The side of a token taken blind. Nobody need draw while the tokens are all one side's."""
    if not all(state.bag):
        return int(not state.bag[0])
    tokens = dict(zip(setting.names, state.bag, strict=True))
    return setting.names.index(table.draw("draw", tokens, None, prompt))


def draw(state: State, setting: Setting, table: Table) -> tuple[State, Side]:
    """Source (opening): the sides do not take turns, and a draw says who goes next."""
    side = pick(state, setting, table, "Draw a token from the bag")
    if all(state.bag):
        table.tell(facts.Drawn(side, setting))
    return replace(holding(state, side, state.bag[side] - 1), acting=side), side
