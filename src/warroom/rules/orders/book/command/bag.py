"""The bag from which the sides draw their goes."""

from msgspec.structs import replace

from warroom.engine.seats import SIDES, Side
from warroom.engine.table import Table
from warroom.rules.orders.interface import wording
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Battle


def orders_left(battle: Battle, side: Side) -> int:
    return sum([each.orders for each in battle.characters if each.side == side and each.alive])


def fill(battle: Battle) -> Battle:
    """Each turn the bag holds one token for every order of each living character."""
    characters = (replace(each, orders=each.allowance * each.alive) for each in battle.characters)
    battle = replace(battle, characters=tuple(characters))
    return replace(battle, bag=(orders_left(battle, 0), orders_left(battle, 1)))


def holding(battle: Battle, side: Side, tokens: int) -> Battle:
    """The bag with so many of a side's tokens."""
    return replace(battle, bag=(battle.bag[0], tokens) if side else (tokens, battle.bag[1]))


def without_the_dead(battle: Battle) -> Battle:
    """A side never has more tokens than its living characters have orders."""
    for side in SIDES:
        if battle.bag[side] > (left := orders_left(battle, side)):
            battle = holding(battle, side, left)
    return battle


def pick(battle: Battle, setting: Setting, table: Table, prompt: str) -> Side:
    """The side of a token taken blind. Nobody need draw while the tokens are all one side's."""
    if not all(battle.bag):
        return int(not battle.bag[0])
    tokens = dict(zip(setting.names, battle.bag, strict=True))
    return setting.names.index(table.draw("draw", tokens, None, prompt))


def draw(battle: Battle, setting: Setting, table: Table) -> tuple[Battle, Side]:
    """The side whose token is drawn has the next go. It holds the token until it has used it."""
    side = pick(battle, setting, table, "Draw a token from the bag")
    if all(battle.bag):
        table.tell(lambda: wording.drawn(side, setting))
    return replace(holding(battle, side, battle.bag[side] - 1), acting=side), side
