"""The armies' musters, with any fate that only the battle's outcome tells."""

from statistics import mode

from msgspec.structs import replace

from warroom.armies.accounts import RegimentAccount, fielding_of
from warroom.armies.survivors import regiments
from warroom.engine.accounts import Account
from warroom.engine.events import Reason
from warroom.engine.ruleset import Muster
from warroom.engine.seats import Side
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


def in_people(position: Position) -> list[Muster] | None:
    """The same with regiments for units, and accounts in people. None if no armies were fielded."""
    if not fielding_of(position.rules):
        return None
    return [_by_regiment(position, side, army) for side, army in enumerate(musters(position))]


def _by_regiment(position: Position, side: Side, army: Muster) -> Muster:
    counted = regiments(position.rules, position.state, position.outcome, side)
    units = tuple(_regiment(each, army.fate) for each in counted)
    return replace(army, units=units, account=Account.total(each.account for each in counted))


def _regiment(counted: RegimentAccount, armys_fate: str) -> Muster:
    """It shares the commonest fate of its pieces once none of them is in the fight."""
    fates = [unit.fate or armys_fate for unit in counted.units]
    of_the_living = [each for each in fates if each != "destroyed"] or fates
    return Muster(
        counted.regiment.name,
        {},
        units=counted.units,
        fate=mode(of_the_living) if all(fates) else "",
        ids=tuple(key for unit in counted.units for key in unit.ids),
        account=counted.account,
    )


def _with_fate(muster: Muster, fate: str) -> Muster:
    units = tuple(_with_fate(unit, fate) for unit in muster.units)
    return replace(muster, fate=muster.fate or fate, units=units)
