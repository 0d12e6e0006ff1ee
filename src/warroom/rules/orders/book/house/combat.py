"""Combat: every unit strikes, the blows land together, and the losers fall back."""

from collections.abc import Sequence
from math import atan2, cos, degrees, fsum, hypot, radians, sin

from msgspec.structs import replace

from warroom.engine.table import Table
from warroom.ground.measured.blocks import Edge, edge_met
from warroom.mechanics.sums import Terms, total
from warroom.rules.orders.book import facts
from warroom.rules.orders.book.house import casualties, movement, placing
from warroom.rules.orders.book.house.casualties import Attack
from warroom.rules.orders.book.questions import Aim, Trapped
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import Blow, State, Status, Unit

BLOWS_A_BEAT = 4


def extra_attacks(unit: Unit, setting: Setting) -> Terms:
    """House: a stand gains an attack by charging, and loses one if engaged in flank or rear."""
    outflanked = any(contact.edge is not Edge.FRONT for contact in unit.contacts)
    return (
        ("charging", setting.options.charge_attacks * (unit.status is Status.CHARGED)),
        ("engaged in flank or rear", -setting.options.flanked_attacks * outflanked),
    )


def attack_on(state: State, unit: Unit, target: Unit, cover: bool, setting: Setting) -> Attack:
    """House: each stand rolls its attacks, and characters that have joined the unit add theirs."""
    each = max(unit.stats.attacks + total(extra_attacks(unit, setting)), 0)
    count = unit.stands * each + sum([character.attacks for character in state.escort(unit)])
    return casualties.against(target, count, cover, setting)


def fight(state: State, setting: Setting, table: Table) -> State:
    """House: every unit strikes one foe, and all the blows land together. A beat holds a few."""
    members = combatants(state)
    struck = {blow.unit for blow in state.blows}
    waiting = [unit for unit in members if unit.index not in struck]
    striking = waiting[:BLOWS_A_BEAT]
    foes = state.these(sorted({c.foe for unit in striking for c in unit.contacts}))
    covered = casualties.in_cover(foes, setting, table)
    for unit in striking:
        target = state.units[unit.contacts[0].foe]
        if len(unit.contacts) > 1:
            target = state.units[table.choose(Aim(unit.side, state, setting, unit))]
        blow = _strike(state, unit, target, target.index in covered, setting, table)
        state = replace(state, blows=(*state.blows, blow))
    if len(waiting) > BLOWS_A_BEAT:
        return state
    return replace(_result(state, members, setting, table), combats=state.combats[1:], blows=())


def combatants(state: State) -> list[Unit]:
    """Those of the first combat, without any contact made since the fighting began."""
    combat = state.combats[0]
    units = (
        replace(unit, contacts=tuple([each for each in unit.contacts if each.foe in combat]))
        for unit in state.these(combat)
    )
    return [unit for unit in units if unit.contacts]


def _strike(
    state: State, unit: Unit, target: Unit, cover: bool, setting: Setting, table: Table
) -> Blow:
    attack = attack_on(state, unit, target, cover, setting)
    left = max(target.hits_left - state.struck(target), 0)
    thrown = casualties.inflict(
        attack,
        f"{unit.id}/fight",
        unit.side,
        target,
        left,
        table,
        lambda: f"{unit} against {target}",
    )
    table.tell(facts.Struck(unit, target, thrown, state, setting))
    return Blow(unit.index, target.index, thrown.counted)


def _result(state: State, members: Sequence[Unit], setting: Setting, table: Table) -> State:
    """House: the side that took more hits falls back an inch for each hit of the difference.

    A unit without the room goes as far as it can, and loses a stand.
    """
    if not members:
        return state
    took = [0, 0]
    for unit in members:
        took[unit.side] += state.struck(unit)
        state = casualties.take_hits(state, unit.index, state.struck(unit), setting, table)
    loser, length = int(took[1] > took[0]), abs(took[0] - took[1]) * setting.fall_back
    table.tell(facts.CombatDecided(took, setting))
    beaten = [unit for unit in members if unit.side == loser and state.units[unit.index].stands]
    if not length or not beaten:
        return state
    question = Trapped(loser, beaten, setting.told(length))
    trapped = () if setting.ground else table.observe(question, None)
    for fought in beaten:
        unit, had_room = state.units[fought.index], fought.index not in trapped
        if setting.ground:
            to, had_room = movement.retreat(state, unit, way_back(members, fought), length, setting)
        table.tell((facts.DrivenBack if had_room else facts.HadNoRoom)(unit, length, setting))
        if setting.ground:
            state = movement.give_ground(state, unit, to, setting, table)
        elif had_room:
            state = placing.engage(state, unit.index, {})
        state = casualties.lose_stands(state, unit.index, int(not had_room), setting, table)
    return state


def way_back(members: Sequence[Unit], unit: Unit) -> int | None:
    """House: a loser backs away from every edge on which it fought; None if they cancel out."""
    foes = {contact.foe for contact in unit.contacts}
    edges = {edge_met(unit.block, foe.block) for foe in members if foe.index in foes}
    angles = [radians(unit.block.outward(edge)) for edge in Edge if edge in edges]
    x, y = fsum(map(sin, angles)), fsum(map(cos, angles))
    return round(degrees(atan2(-x, -y))) if hypot(x, y) > 0.5 else None
