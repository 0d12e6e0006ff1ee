"""The armies' musters, with any fate that only the battle's outcome tells."""

from msgspec.structs import replace

from warroom.engine.events import Reason
from warroom.engine.ruleset import Muster
from warroom.play.position import Position


def musters(position: Position) -> list[Muster]:
    """A side may surrender or march away by an act, which ends the battle and changes no state."""
    armies, outcome = position.rules.muster(position.state), position.outcome
    if outcome is None or outcome.reason not in (Reason.WITHDREW, Reason.SURRENDERED):
        return [*armies]
    return [
        army if side == outcome.winner else _with_fate(army, outcome.reason.value)
        for side, army in enumerate(armies)
    ]


def _with_fate(muster: Muster, fate: str) -> Muster:
    units = tuple(_with_fate(unit, fate) for unit in muster.units)
    return replace(muster, fate=muster.fate or fate, units=units)
