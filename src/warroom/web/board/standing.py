"""A side's acts that take several units, such as standing orders, as a button for each option."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from warroom.engine.acts import ActKind
from warroom.engine.forms import Option, Pick, Several, Spot, applies
from warroom.play.views import Offer


class StandingOrder(Struct, frozen=True):
    label: str
    help: str
    key: str
    """The act that gives it."""
    value: dict[str, str]
    """The act's values, to which the selection is added as `units`."""
    spot: str | None
    """The field that a place may be put in."""


def standing_orders(offers: Iterable[Offer], unit: str) -> Iterator[StandingOrder]:
    for act in offers:
        match act.kind, act.form:
            case ActKind.ORDER, (Pick() as pick, Several(name="units") as units, *_):
                if any(each.value == unit for each in units.options):
                    yield from (_order(act, pick, option) for option in pick.options)


def _order(act: Offer, pick: Pick, option: Option) -> StandingOrder:
    value = {pick.name: option.value}
    spots = (field.name for field in act.form if isinstance(field, Spot) and applies(field, value))
    return StandingOrder(option.label, option.help, act.key, value, next(spots, None))
