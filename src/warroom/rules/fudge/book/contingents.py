"""Combining groups of different Training: merged into one army, or kept separate."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from warroom.rules.fudge.book.morale import on_the_ladder
from warroom.rules.fudge.book.state import Army, Unit
from warroom.rules.fudge.scenario.model import Options


def largest_group(units: Sequence[Unit]) -> Unit:
    """Ruling: a group is all the troops of one Training; the first unit of the largest counts."""
    groups = Counter[int]()
    for unit in units:
        groups[unit.training] += unit.troops or 0
    return max(units, key=lambda unit: groups[unit.training])


def combined(units: Sequence[Unit], options: Options) -> tuple[Unit, ...]:
    """Source (Contingents): all take the Training of the largest group, or each keeps its own."""
    return (*units,) if options.separate else _like(largest_group(units), units)


def regrouped(army: Army, units: Sequence[Unit], options: Options) -> Army:
    """Ruling: newcomers to a merged army share its Morale; if units come or go and another group
    is then the largest, the army takes its Training, and its Morale moves by as much."""
    after, lead = replace(army, units=tuple(units)), army.lead
    if options.separate or not after.present:
        return after
    training = largest_group(after.present).training
    takes_over = training != largest_group(army.present).training
    shift = training - lead.skill if takes_over and not army.stated else 0
    morale, full = on_the_ladder(lead.morale + shift), on_the_ladder(lead.full_morale + shift)
    lead = replace(lead, skill=lead.skill + shift, morale=morale, full_morale=full)
    return replace(army, units=_like(lead, units))


def _like(model: Unit, units: Sequence[Unit]) -> tuple[Unit, ...]:
    shared = {key: getattr(model, key) for key in ("skill", "morale", "full_morale", "hunger")}
    return tuple(replace(unit, **shared) for unit in units)
