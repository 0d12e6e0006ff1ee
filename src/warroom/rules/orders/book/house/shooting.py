"""Shooting, and a wizard's two spells."""

from collections.abc import Sequence
from itertools import starmap

from msgspec.structs import replace

from warroom.engine.house_rules.model import HouseTerm
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.ground.measured.blocks import Edge, gap, within
from warroom.mechanics.sums import Terms
from warroom.rules.orders.book import facts, phrases
from warroom.rules.orders.book.house import casualties, own_rules
from warroom.rules.orders.book.house.casualties import Attack
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.situations import How, Scene
from warroom.rules.orders.book.state import Character, State, Unit, Verb
from warroom.rules.orders.scenario.stock import NO_SAVE, Rank


def faces(unit: Unit, target: Unit) -> bool:
    """Some part of the target lies in the unit's front quarter."""
    block, other = unit.block, target.block
    if block.quarter(other.at) is Edge.FRONT:
        return True
    return any(block.quarter(corner) is Edge.FRONT for corner in other.corners())


def range_terms(unit: Unit, target: Unit, setting: Setting) -> Terms:
    """The inches that house rules add to a unit's range against a target."""
    if (lengths := unit.lengths) is None:
        return ()
    above = setting.ground and setting.ground.overlooks(unit.block.at, target.block.at)
    return lengths.range_above if above else lengths.range


def cannot_shoot(unit: Unit, target: Unit, setting: Setting) -> str:
    """House: a unit shoots within range, sight and its front quarter, but not into a combat."""
    if not unit.base.range:
        return f"{unit} has no ranged attack."
    if target.contacts:
        return f"{target} is in combat, and nobody shoots into a combat."
    if setting.ground is None:
        return ""
    most = unit.range_with(range_terms(unit, target, setting)) if unit.lengths else unit.base.range
    if not within(unit.block, target.block, most):
        away, reach = setting.told(gap(unit.block, target.block)), setting.told(most)
        return f"{target} is {away} from {unit}, whose range is {reach}."
    if not faces(unit, target):
        return f"{target} is not in the front quarter of {unit}."
    if not setting.ground.sees(unit.block.at, target.block):
        return f"{unit} cannot see {target}."
    return ""


def targets(unit: Unit, foes: Sequence[Unit], setting: Setting) -> list[Unit]:
    reach = unit.base.range
    if not reach:
        return []
    if unit.lengths:
        reach = max(unit.range_with(unit.lengths.range), unit.range_with(unit.lengths.range_above))
    near = [foe for foe in foes if not setting.ground or within(unit.block, foe.block, reach)]
    return [foe for foe in near if not cannot_shoot(unit, foe, setting)]


def volleys(
    scene: Scene, shooters: Sequence[Unit], target: Unit, cover: bool
) -> list[tuple[list[Unit], Attack]]:
    """House: each stand rolls one d6, all together. A unit whose house rules count rolls apart."""
    setting, plain, apart = scene.setting, [], []
    for unit in shooters:
        if setting.house:
            dice = scene.terms("attack", unit, target, How.SHOOTING, unit.base.shots)
            count = unit.stands * casualties.a_stand(unit.base.shots, dice)
            own = casualties.against(target, count, cover, setting)
            own = casualties.under_house_rules(own, scene, unit, target, How.SHOOTING, dice)
            if own.house:
                apart.append(([unit], own))
                continue
        plain.append(unit)
    count = sum([unit.stands * unit.base.shots for unit in plain])
    return [(plain, casualties.against(target, count, cover, setting)), *apart] if plain else apart


def shoot(
    state: State, shooters: Sequence[Unit], target: Unit, setting: Setting, table: Table
) -> State:
    if not setting.options.fighting:
        return own_rules.shoot(state, shooters, target, setting, table)
    scene = Scene(state, setting, table)
    cover = bool(casualties.in_cover([target], setting, table, scene))
    for firing, attack in volleys(scene, shooters, target, cover):
        if (target := state.units[target.index]).stands:
            state = _loose(state, firing, target, attack, setting, table)
    return state


def _loose(
    state: State,
    shooters: Sequence[Unit],
    target: Unit,
    attack: Attack,
    setting: Setting,
    table: Table,
) -> State:
    for unit in shooters:
        if unit.lengths:
            table.applied(starmap(HouseTerm, range_terms(unit, target, setting)))
    key, side, left = f"{shooters[0].id}/shoot", shooters[0].side, target.hits_left
    thrown = casualties.inflict(
        attack,
        key,
        side,
        target,
        left,
        table,
        lambda: f"{phrases.body(shooters)} shooting at {target}",
    )
    table.tell(facts.Shot(shooters[0], target, thrown, shooters))
    return casualties.take_hits(state, target.index, thrown.counted, setting, table)


def spells(setting: Setting) -> list[Verb]:
    options = setting.options
    powers = {Verb.BOLT: options.bolt_shots, Verb.WARD: options.ward_save}
    return [spell for spell, power in powers.items() if power and options.fighting]


def casters(state: State, side: Side, setting: Setting) -> list[Character]:
    """House: a wizard may spend an order on a spell."""
    wizards = [each for each in state.leaders(side) if each.rank is Rank.WIZARD and each.orders]
    return wizards if wizards and spells(setting) else []


def cannot_cast(wizard: Character, spell: Verb, target: Unit, setting: Setting) -> str:
    """House: a spell reaches as far as the wizard's orders. A bolt is aimed like any other shot."""
    if wizard.rank is not Rank.WIZARD:
        return f"{wizard} is not a wizard."
    if spell is Verb.WARD and target.warded:
        return f"{target} is already warded."
    if spell is Verb.BOLT and target.contacts:
        return f"{target} is in combat, and nobody shoots into a combat."
    if setting.ground is None:
        return ""
    if (away := target.block.distance(wizard.at)) > wizard.range:
        reach = setting.told(wizard.range)
        return f"Out of range: {target} is {setting.told(away)} from {wizard}, who casts {reach}."
    if spell is Verb.BOLT and not setting.ground.sees(wizard.at, target.block):
        return f"{wizard} cannot see {target}."
    return ""


def spell_targets(state: State, wizard: Character, spell: Verb, setting: Setting) -> list[Unit]:
    army = state.army(wizard.side if spell is Verb.WARD else 1 - wizard.side)
    near = [u for u in army if not setting.ground or u.block.reaches(wizard.at, wizard.range)]
    return [unit for unit in near if not cannot_cast(wizard, spell, unit, setting)]


def bolt_attack(scene: Scene, target: Unit, cover: bool) -> Attack:
    """House: a bolt is three shots that allow no save."""
    shots = casualties.against(target, scene.setting.options.bolt_shots, cover, scene.setting)
    unsaved = replace(shots, save=NO_SAVE)
    return casualties.under_house_rules(unsaved, scene, None, target, How.SHOOTING)


def bolt(state: State, wizard: Character, target: Unit, setting: Setting, table: Table) -> State:
    scene = Scene(state, setting, table)
    attack = bolt_attack(scene, target, bool(casualties.in_cover([target], setting, table, scene)))
    key, side, left = f"{wizard.id}/bolt", wizard.side, target.hits_left
    thrown = casualties.inflict(
        attack, key, side, target, left, table, lambda: f"the bolt at {target}"
    )
    table.tell(facts.BoltCast(wizard, target, thrown))
    return casualties.take_hits(state, target.index, thrown.counted, setting, table)


def ward(state: State, wizard: Character, target: Unit, setting: Setting, table: Table) -> State:
    """House: a ward improves a unit's save until the turn ends."""
    warded = replace(target, warded=True)
    table.tell(facts.Warded(wizard, target, casualties.save_of(warded, setting)))
    return state.with_units(warded)
