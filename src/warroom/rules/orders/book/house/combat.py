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
from warroom.rules.orders.book.situations import How, Scene
from warroom.rules.orders.book.state import Blow, State, Status, Unit

BLOWS_A_BEAT = 4


def extra_attacks(unit: Unit, setting: Setting) -> Terms:
    """House: a stand gains an attack by charging, and loses one if engaged in flank or rear."""
    return (
        ("charging", setting.options.charge_attacks * (unit.status is Status.CHARGED)),
        ("engaged in flank or rear", -setting.options.flanked_attacks * unit.outflanked),
    )


def attack_on(
    state: State,
    unit: Unit,
    target: Unit,
    cover: bool,
    setting: Setting,
    scene: Scene | None = None,
) -> Attack:
    """House: each stand rolls its attacks, and characters that have joined the unit add theirs."""
    each = unit.stats.attacks + total(extra_attacks(unit, setting))
    escort = sum([character.attacks for character in state.escort(unit)])
    if setting.house is None:
        return casualties.against(target, unit.stands * max(each, 0) + escort, cover, setting)
    scene = scene or Scene(state, setting)
    dice = scene.terms("attack", unit, target, How.MELEE, each)
    count = unit.stands * casualties.a_stand(each, dice) + escort
    attack = casualties.against(target, count, cover, setting)
    return casualties.under_house_rules(attack, scene, unit, target, How.MELEE, dice)


def fight(state: State, setting: Setting, table: Table) -> State:
    """House: every unit strikes one foe, and all the blows land together. A beat holds a few."""
    members = combatants(state)
    struck = {blow.unit for blow in state.blows}
    waiting = [unit for unit in members if unit.index not in struck]
    striking = waiting[:BLOWS_A_BEAT]
    foes = state.these(sorted({c.foe for unit in striking for c in unit.contacts}))
    scene = Scene(state, setting, table) if setting.house else None
    covered = casualties.in_cover(foes, setting, table, scene)
    for unit in striking:
        target = state.units[unit.contacts[0].foe]
        if len(unit.contacts) > 1:
            target = state.units[table.choose(Aim(unit.side, state, setting, unit))]
        attack = attack_on(state, unit, target, target.index in covered, setting, scene)
        blow = _strike(state, unit, target, attack, setting, table)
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
    state: State, unit: Unit, target: Unit, attack: Attack, setting: Setting, table: Table
) -> Blow:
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
    if setting.house:
        state = state.with_units(*[_after_combat(state, unit, took) for unit in members])
    beaten = [unit for unit in members if unit.side == loser and state.units[unit.index].stands]
    if not length or not beaten:
        return state
    question = Trapped(loser, beaten, setting.told(length))
    table.show(state)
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


def _after_combat(state: State, fought: Unit, took: Sequence[int]) -> Unit:
    unit, margin = state.units[fought.index], max(took[fought.side] - took[1 - fought.side], 0)
    return replace(unit, ordeal=replace(unit.ordeal, beaten_by=margin, flanked=fought.outflanked))


def way_back(members: Sequence[Unit], unit: Unit) -> int | None:
    """House: a loser backs away from every edge on which it fought; None if they cancel out."""
    foes = {contact.foe for contact in unit.contacts}
    edges = {edge_met(unit.block, foe.block) for foe in members if foe.index in foes}
    angles = [radians(unit.block.outward(edge)) for edge in Edge if edge in edges]
    x, y = fsum(map(sin, angles)), fsum(map(cos, angles))
    return round(degrees(atan2(-x, -y))) if hypot(x, y) > 0.5 else None
