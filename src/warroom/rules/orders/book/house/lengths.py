"""What a scenario's house rules add to moves and ranges."""

from msgspec.structs import replace

from warroom.engine.board import INCH
from warroom.mechanics.sums import Terms
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.situations import How, Scene
from warroom.rules.orders.book.state import Lengths, State, Unit


def renewed(state: State, before: State | None, setting: Setting) -> State:
    """House: they are found as each turn begins, and again for a unit after whatever it does."""
    if setting.house is None or setting.house.values.isdisjoint(("move", "range")):
        return state
    old = before.units if before and len(before.units) == len(state.units) else None
    if old is state.units:
        return state
    scene, changed = Scene(state, setting), []
    for unit in state.units:
        stale = unit.stands and not (old and old[unit.index] is unit)
        if stale and (found := _lengths(scene, unit)) != unit.lengths:
            changed.append(replace(unit, lengths=found))
    return state.with_units(*changed) if changed else state


def _lengths(scene: Scene, unit: Unit) -> Lengths | None:
    own = replace(unit, lengths=None).stats if unit.modifiers else unit.base
    move = scene.terms("move", unit, base=own.move / INCH)
    level: Terms = ()
    above: Terms = ()
    if own.range:
        level = scene.terms("range", unit, None, How.AIMING, own.range / INCH)
        above = scene.terms("range", unit, None, How.AIMING_DOWN, own.range / INCH)
    return Lengths(move, level, above) if move or level or above else None
