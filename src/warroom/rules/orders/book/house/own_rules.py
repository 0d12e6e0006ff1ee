"""The command system alone: the players shoot and fight, and say what came of it."""

from collections.abc import Sequence

from msgspec.structs import replace

from warroom.engine.table import Table
from warroom.rules.orders.interface import wording
from warroom.rules.orders.decisions.own_rules import Aftermath, Losses
from warroom.rules.orders.book.house import casualties, characters, combat, movement, placing
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Battle, Unit


def shoot(
    battle: Battle, shooters: Sequence[Unit], target: Unit, setting: Setting, table: Table
) -> Battle:
    """The players say how many stands a volley removes."""
    table.tell(lambda: wording.shot_by_own_rules(shooters, target))
    lost = table.observe(Losses(target.side, target), None)
    return casualties.lose_stands(battle, target.index, lost, setting, table)


def fight(battle: Battle, setting: Setting, table: Table) -> Battle:
    """The players fight the first combat, and say who fell and who left it."""
    members, battle = combat.combatants(battle), replace(battle, combats=battle.combats[1:])
    if not members:
        return battle
    table.tell(lambda: wording.fight_by_own_rules(members))
    escorts = [each for unit in members for each in battle.escort(unit)]
    ended = table.observe(Aftermath(None, members, escorts), None)
    for index in ended.slain:
        battle = characters.slay(battle, battle.characters[index], "fell in the combat", table)
    for unit, lost in zip(members, ended.lost, strict=True):
        battle = casualties.lose_stands(battle, unit.index, lost, setting, table)
    for fought in members:
        unit = battle.units[fought.index]
        if unit.index not in ended.parted or not unit.contacts:
            continue
        table.tell(wording.broke_off(unit))
        if setting.ground is None:
            battle = placing.engage(battle, unit.index, {})
        elif (heading := combat.way_back(members, fought)) is not None:
            to, _ = movement.retreat(battle, unit, heading, setting.fall_back, setting)
            battle = movement.give_ground(battle, unit, to, setting, table)
    return battle
