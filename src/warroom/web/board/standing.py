"""A side's acts that take several units, such as standing orders, as a button for each option."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from warroom.engine.acts import ActKind
from warroom.engine.forms import Pick, Several, Spot, applies
from warroom.engine.views import Offer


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
        match act.form:
            case (Pick() as pick, Several(name="units") as units, *rest) if (
                act.kind is ActKind.ORDER and any(each.value == unit for each in units.options)
            ):
                for option in pick.options:
                    value = {pick.name: option.value}
                    spots = (f.name for f in rest if isinstance(f, Spot) and applies(f, value))
                    yield StandingOrder(
                        option.label, option.help, act.key, value, next(spots, None)
                    )
