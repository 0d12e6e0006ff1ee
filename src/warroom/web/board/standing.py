"""A side's standing orders, as a button for each."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from warroom.engine.acts import StandingOrders
from warroom.engine.forms import Pick, Several, applies
from warroom.play.views import Offer


class StandingOrder(Struct, frozen=True):
    label: str
    help: str
    key: str
    """The act that gives it."""
    value: dict[str, str]
    """The act's values, without the selection and the place."""
    selection: str
    """The field that the selected counters go in."""
    spot: str | None
    """The field that a place may be put in."""


def standing_orders(offers: Iterable[Offer], unit: str) -> Iterator[StandingOrder]:
    for act in offers:
        if not isinstance(gesture := act.gesture, StandingOrders):
            continue
        fields = {each.name: each for each in act.form}
        orders, units = fields[gesture.order], fields[gesture.units]
        assert isinstance(orders, Pick)
        assert isinstance(units, Several)
        if any(each.value == unit for each in units.options):
            for order in orders.options:
                value = {orders.name: order.value}
                spot = gesture.goal if applies(fields[gesture.goal], value) else None
                yield StandingOrder(order.label, order.help, act.key, value, units.name, spot)
