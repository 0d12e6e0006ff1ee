"""The command system alone: the players shoot and fight, and say what came of it."""

from collections.abc import Sequence

from msgspec.structs import replace

from warroom.engine.table import Table
from warroom.rules.orders.book import facts
from warroom.rules.orders.book.house import casualties, characters, combat, movement, placing
from warroom.rules.orders.book.questions import Aftermath, Losses
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import State, Unit


def shoot(
    state: State, shooters: Sequence[Unit], target: Unit, setting: Setting, table: Table
) -> State:
    """House: the players say how many stands a volley removes."""
    table.tell(facts.ShotByOwnRules(shooters, target))
    lost = table.observe(Losses(target.side, target), None)
    return casualties.lose_stands(state, target.index, lost, setting, table)


def fight(state: State, setting: Setting, table: Table) -> State:
    """House: the players fight the first combat, and say who fell and who left it."""
    members, state = combat.combatants(state), replace(state, combats=state.combats[1:])
    if not members:
        return state
    table.tell(facts.FoughtByOwnRules(members))
    escorts = [each for unit in members for each in state.escort(unit)]
    ended = table.observe(Aftermath(None, members, escorts), None)
    for index in ended.slain:
        state = characters.slay(state, state.characters[index], facts.Death.IN_COMBAT, table)
    for unit, lost in zip(members, ended.lost, strict=True):
        state = casualties.lose_stands(state, unit.index, lost, setting, table)
    for fought in members:
        unit = state.units[fought.index]
        if unit.index not in ended.parted or not unit.contacts:
            continue
        table.tell(facts.BrokeOff(unit))
        if setting.ground is None:
            state = placing.engage(state, unit.index, {})
        elif (heading := combat.way_back(members, fought)) is not None:
            to, _ = movement.retreat(state, unit, heading, setting.fall_back, setting)
            state = movement.give_ground(state, unit, to, setting, table)
    return state
