"""A unit leaves the field or changes sides, by the GM's hand."""

from collections.abc import Sequence

from msgspec.structs import replace

from warroom.engine.table import Table
from warroom.rules.fudgewar.book import ambush, morale, setup
from warroom.rules.fudgewar.book.combat import wounds
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Fate, Figure, State


def leave(
    setting: Setting, state: State, unit: Sequence[Figure], changes_sides: bool, table: Table
) -> State:
    """House: its figures go, and any others that they carry get out. A commander's loss is felt.

    A unit that changes sides stays where it is, in view, as a new squad of the enemy's.
    """
    if changes_sides:
        state = ambush.reveal(setting, state, unit[0].squad, "given away", table)
    unit = [state[each.id] for each in unit]
    state = state.with_figures(replace(each, fate=Fate.LEFT) for each in unit)
    if changes_sides:
        state = _with_enemy(setting, state, unit)
    for figure in unit:
        for rider in state.riders(figure):
            state = state.with_figures([wounds.on_foot(setting, state, rider, figure.at)])
        state = morale.lose_commander(setting, state, state[figure.id], table)
    return state


def _with_enemy(setting: Setting, state: State, unit: Sequence[Figure]) -> State:
    assert unit[0].side is not None
    side = 1 - unit[0].side
    squad = setup.free_squad_id(state, side)
    for was, new_id in zip(unit, setup.numbered(squad, len(unit)), strict=True):
        figure = replace(was, id=new_id, side=side, squad=squad, unit=squad, came_from=was.unit)
        figure = replace(
            figure, card=setting.card(was), fleeing=False, surprising=False, leader=None
        )
        if was.inside:
            figure = wounds.on_foot(setting, state, figure, state.outside(was).at)
        state = state.but(figures=(*state.figures, figure))
    return state
