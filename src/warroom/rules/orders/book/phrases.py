"""The words that refusals and prompts for dice share with the log."""

from collections.abc import Sequence

from warroom.mechanics.modifiers import Modifier
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Order, State, Trait, Unit, Verb
from warroom.text.wording import listed, signed

_TASKS = {
    Verb.CHARGE: "charge {target}",
    Verb.SHOOT: "shoot at {target}",
    Verb.BOLT: "cast a bolt at {target}",
    Verb.WARD: "cast a ward on {target}",
    Verb.FALL_BACK: "fall back",
    Verb.OTHER: "act",
}


def body(units: Sequence[Unit]) -> str:
    """The name of a unit, or of a brigade."""
    if len(units) == 1:
        return str(units[0])
    return f"the brigade of {listed(unit.id for unit in sorted(units, key=lambda u: u.index))}"


def task(state: State, order: Order) -> str:
    """What an order is to do, after "to"."""
    target = None if order.target is None else state.units[order.target]
    return _TASKS.get(order.verb, order.verb.value).format(target=target)


def command(state: State, order: Order, orders: str = "orders", tries: str = "tries") -> str:
    """Such as "The Marshal orders Levy (A1) to move". A wizard `tries` a spell."""
    verb = f"{orders} {body(state.these(order.units))}" if order.units else tries
    return f"{state.commander(order)} {verb} to {task(state, order)}"


def change(modifier: Modifier, setting: Setting) -> str:
    """Such as "+1 attacks"."""
    amount = signed(modifier.amount)
    if modifier.trait == Trait.MOVE:
        amount = amount[0] + setting.told(abs(modifier.amount))
    return f"{amount} {modifier.trait}"


def modifier(given: Modifier, setting: Setting) -> str:
    span = "" if given.last is None else f" to the end of turn {given.last}"
    return f"{change(given, setting)}{span}: {given.name}"
