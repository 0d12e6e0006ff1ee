"""Combat: every unit strikes, the blows land together, and the losers fall back."""

from collections.abc import Sequence
from math import atan2, cos, degrees, fsum, hypot, radians, sin

from msgspec.structs import replace

from warroom.engine.table import Table
from warroom.ground.measured.blocks import Edge, edge_met
from warroom.rules.orders.interface import wording
from warroom.rules.orders.decisions.aim import Aim
from warroom.rules.orders.interface.forms import Trapped
from warroom.rules.orders.book.house import casualties, movement, placing
from warroom.rules.orders.book.house.casualties import Attack
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Battle, Blow, Status, Unit
from warroom.text.wording import signed

BLOWS_A_BEAT = 4


def _charging(unit: Unit, setting: Setting) -> int:
    """Each stand has one more attack in the turn that it charges."""
    return setting.options.charge_attacks if unit.status is Status.CHARGED else 0


def _outflanked(unit: Unit, setting: Setting) -> int:
    """Each stand has one attack fewer while its unit is engaged in flank or rear."""
    outflanked = any(contact.edge is not Edge.FRONT for contact in unit.contacts)
    return -setting.options.flanked_attacks if outflanked else 0


def attack_on(battle: Battle, unit: Unit, target: Unit, cover: bool, setting: Setting) -> Attack:
    """Each stand rolls its attacks, and characters that have joined the unit add theirs."""
    each = max(unit.stats.attacks + _charging(unit, setting) + _outflanked(unit, setting), 0)
    count = unit.stands * each + sum([character.attacks for character in battle.escort(unit)])
    return casualties.against(target, count, cover, setting)


def working(battle: Battle, unit: Unit, setting: Setting) -> tuple[str, ...]:
    added = {
        "charging": _charging(unit, setting),
        "engaged in flank or rear": _outflanked(unit, setting),
    }
    return (
        f"{unit.stands} \N{MULTIPLICATION SIGN} {unit.stats.attacks} attacks",
        *(f"{signed(amount)} a stand, {why}" for why, amount in added.items() if amount),
        *(f"+{each.attacks} {each}" for each in battle.escort(unit) if each.attacks),
    )


def fight(battle: Battle, setting: Setting, table: Table) -> Battle:
    """Strikes the next few blows of the first combat, and settles it once all are struck."""
    members = combatants(battle)
    struck = {blow.unit for blow in battle.blows}
    waiting = [unit for unit in members if unit.index not in struck]
    striking = waiting[:BLOWS_A_BEAT]
    foes = battle.these(sorted({c.foe for unit in striking for c in unit.contacts}))
    covered = casualties.in_cover(foes, setting, table)
    for unit in striking:
        target = battle.units[unit.contacts[0].foe]
        if len(unit.contacts) > 1:
            target = battle.units[table.choose(Aim(unit.side, battle, setting, unit))]
        blow = _strike(battle, unit, target, target.index in covered, setting, table)
        battle = replace(battle, blows=(*battle.blows, blow))
    if len(waiting) > BLOWS_A_BEAT:
        return battle
    return replace(_result(battle, members, setting, table), combats=battle.combats[1:], blows=())


def combatants(battle: Battle) -> list[Unit]:
    """Those of the first combat, without any contact made since the fighting began."""
    combat = battle.combats[0]
    units = (
        replace(unit, contacts=tuple([each for each in unit.contacts if each.foe in combat]))
        for unit in battle.these(combat)
    )
    return [unit for unit in units if unit.contacts]


def _strike(
    battle: Battle, unit: Unit, target: Unit, cover: bool, setting: Setting, table: Table
) -> Blow:
    attack = attack_on(battle, unit, target, cover, setting)
    left = max(target.hits_left - battle.struck(target), 0)
    thrown = casualties.inflict(
        attack, f"{unit.id}/fight", unit.side, left, table, lambda: f"{unit} against {target}"
    )
    table.tell(lambda: wording.struck(unit, target, thrown, working(battle, unit, setting)))
    return Blow(unit.index, target.index, thrown.counted)


def _result(battle: Battle, members: Sequence[Unit], setting: Setting, table: Table) -> Battle:
    """The side that took more hits falls back an inch for each hit of the difference."""
    if not members:
        return battle
    took = [0, 0]
    for unit in members:
        took[unit.side] += battle.struck(unit)
        battle = casualties.take_hits(battle, unit.index, battle.struck(unit), setting, table)
    loser, length = int(took[1] > took[0]), abs(took[0] - took[1]) * setting.fall_back
    table.tell(lambda: wording.combat_result(took, setting))
    beaten = [unit for unit in members if unit.side == loser and battle.units[unit.index].stands]
    if not length or not beaten:
        return battle
    if setting.ground:
        for unit in beaten:
            battle = _driven_back(battle, unit, way_back(members, unit), length, setting, table)
        return battle
    trapped = table.observe(Trapped(loser, beaten, setting.told(length)), None)
    for unit in beaten:
        table.tell(wording.driven_back(unit, length, unit.index not in trapped, setting))
        if unit.index in trapped:
            battle = casualties.lose_stands(battle, unit.index, 1, setting, table)
        else:
            battle = placing.engage(battle, unit.index, {})
    return battle


def way_back(members: Sequence[Unit], unit: Unit) -> int | None:
    """The bearing away from all the edges on which a unit fought; None if they cancel out."""
    foes = {contact.foe for contact in unit.contacts}
    edges = {edge_met(unit.block, foe.block) for foe in members if foe.index in foes}
    angles = [radians(unit.block.outward(edge)) for edge in Edge if edge in edges]
    x, y = fsum(map(sin, angles)), fsum(map(cos, angles))
    return round(degrees(atan2(-x, -y))) if hypot(x, y) > 0.5 else None


def _driven_back(
    battle: Battle, fought: Unit, heading: int | None, length: int, setting: Setting, table: Table
) -> Battle:
    """A unit that cannot fall back the whole way goes as far as it can, and loses a stand."""
    unit, had_room = battle.units[fought.index], False
    to = unit.block
    if heading is not None:
        to, had_room = movement.retreat(battle, unit, heading, length, setting)
    table.tell(wording.driven_back(unit, length, had_room, setting))
    battle = movement.give_ground(battle, unit, to, setting, table)
    return battle if had_room else casualties.lose_stands(battle, unit.index, 1, setting, table)
