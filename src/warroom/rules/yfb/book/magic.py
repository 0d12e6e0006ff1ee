"""Casting and dispelling, what spells do, and the recovery of Magic in a siege."""

from collections.abc import Sequence

from msgspec.structs import replace

from warroom.engine.seats import Side
from warroom.rules.yfb.book.morale import frightened
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.state import RETREAT, ROUT, Army, Arrival, Modifier, Stance, State
from warroom.rules.yfb.scenario.points import POINT, divided_up, halves
from warroom.rules.yfb.scenario.spells import Spell
from warroom.text.parsing import plain


def price(spell: Spell) -> int:
    return POINT * spell.cost


def dispel_price(spell: Spell) -> int:
    """Source (4.1.5): a spell can be dispelled only as it is cast, for twice its cost."""
    return 2 * price(spell)


def castable(state: State, side: Side, setting: Setting) -> Sequence[Spell]:
    """The spells that a side knows and that would do something now, whatever they cost."""
    names = state.armies[side].spells
    if state.fighting:
        return [*filter(None, map(setting.battle_spells.get, names))]
    besieging = side != state.besieged.garrison
    return [setting.spells[name] for name in names if setting.spells[name].in_siege(besieging)]


def affordable(state: State, side: Side, setting: Setting) -> list[Spell]:
    pool = state.armies[side].magic // POINT
    return [each for each in castable(state, side, setting) if each.cost <= pool] if pool else []


def cast(army: Army, spell: Spell) -> Army:
    """Ruling: a spell is paid for whether or not it takes effect."""
    shown = army.shown if spell.name in army.shown else (*army.shown, spell.name)
    return replace(army.paid_openly(price(spell)), casting=spell.name, shown=shown)


def cancels(spell: Spell, name: str) -> bool:
    return bool(spell.cancels) and plain(name) in map(plain, spell.cancels)


def spell_damage(caster: Army, spell: Spell) -> int:
    """Source (5.2): like any other damage, a retreating army's is halved."""
    return halves(spell.damage) // (2 if caster.stance is RETREAT else 1)


def enchant(state: State, side: Side, spell: Spell) -> State:
    """House: first, each spell changes Might and Morale, ends what it cancels, and summons."""
    army, enemy = state.armies[side], state.armies[1 - side]
    if spell.cancels or spell.lingers:
        until = state.rounds + spell.rounds if spell.rounds else None
        army = _enchanted(army, side, spell, until, spell.might, spell.morale)
        enemy = _enchanted(enemy, side, spell, until, spell.enemy_might, spell.enemy_morale)
    if spell.summons:
        summoned = Arrival(spell.name, halves(spell.summons), summoned=True)
        army = army.joined(summoned).changed_openly(summoned.might)
    return replace(state, armies=(enemy, army) if side else (army, enemy))


def strike(state: State, side: Side, spell: Spell) -> State:
    """House: then each deals its damage, causes its Fear, spoils food and batters the walls."""
    army, enemy = state.armies[side], state.armies[1 - side]
    if spell.damage and (damage := spell_damage(army, spell)):
        traces = replace(enemy.traces, struck=damage, first_blood=not enemy.bloodied)
        enemy = replace(enemy.killed(damage), traces=traces, bloodied=True).changed_openly(-damage)
    if spell.fear and state.fighting:
        enemy = frightened(enemy, halves(spell.fear))
    if (siege := state.siege) and spell.spoils:
        enemy = enemy.with_camp(stores=max(0, enemy.encamped.stores - halves(spell.spoils)))
    if siege and spell.walls and side != siege.garrison:
        state = battered(state, halves(spell.walls))
    return state.with_army(enemy)


def spared(enemy: Army, now: Stance) -> Army:
    """Source (5.2): a rout deals no damage in its round, and a retreat half, even by spells.

    Ruling: spells come before the bid that declares either, so the enemy gets that Might back.
    """
    traces = enemy.traces
    if not traces.struck:
        return enemy
    stands = 0 if now is ROUT else traces.struck // 2
    back = min(traces.struck - stands, enemy.dead)
    bloodied = bool(stands) or not traces.first_blood
    return replace(enemy.at_might(enemy.might + back), bloodied=bloodied).changed_openly(back)


def _enchanted(
    army: Army, caster: Side, spell: Spell, until: int | None, might: float, morale: float
) -> Army:
    """House: a spell cast again is renewed, not doubled; those that it cancels are ended."""
    kept = [
        each
        for each in army.modifiers
        if each.caster is None
        or not (each.name == spell.name if each.caster == caster else cancels(spell, each.name))
    ]
    if might or morale:
        effect = Modifier(spell.name, halves(might), last=until, morale=halves(morale))
        kept.append(replace(effect, public=True, caster=caster))
    return replace(army, modifiers=tuple(kept))


def battered(state: State, damage: int) -> State:
    """House: damage to the walls adds up from day to day, whether by spells or by hand."""
    siege = state.besieged
    news = "The walls are breached." if 0 < siege.wall <= damage else siege.news
    return state.with_siege(wall=max(0, siege.wall - damage), news=news)


def recovered(army: Army, percent: int) -> Army:
    """House: a siege day with no Magic spent restores a share of the full pool, rounded up."""
    if army.magic < army.encamped.dawn_magic or army.magic >= army.full_magic:
        return army
    regained = POINT * divided_up(army.full_magic * percent, 100 * POINT)
    return replace(army, magic=min(army.full_magic, army.magic + regained))
