"""A round, phase by phase: who is asked what, and how a fight ends. Each phase is a beat."""

from typing import TypeVar

from msgspec.structs import replace

from warroom.engine.events import Outcome, Reason
from warroom.engine.seats import SIDES, Side
from warroom.engine.table import Table
from warroom.rules.yfb import combat, magic, spotlight, telling
from warroom.rules.yfb.decisions import (
    AddDamage,
    ChooseBid,
    ChooseDispel,
    ChooseSpell,
    Decision,
    Heal,
)
from warroom.rules.yfb.intelligence import known, may_spend
from warroom.rules.yfb.morale import frightened
from warroom.rules.yfb.points import MOST, POINT
from warroom.rules.yfb.setting import Setting
from warroom.rules.yfb.spellbook import Spell
from warroom.rules.yfb.state import Army, Battle, Phase, Stance, Traces

T = TypeVar("T")

_DAMAGE = "0/damage", "1/damage"


def ask_both(
    kind: type[Decision[T]], battle: Battle, setting: Setting, table: Table
) -> tuple[T, T]:
    first, second = known(battle, 0, setting), known(battle, 1, setting)
    return table.sealed(kind(0, first, setting), kind(1, second, setting))


def _ask(
    kind: type[Decision[T]], whom: list[bool], no: T, battle: Battle, setting: Setting, table: Table
) -> tuple[T, T]:
    """`whom` must follow from public facts: a question that is skipped is itself news."""
    if whom[0] and whom[1]:
        return ask_both(kind, battle, setting, table)
    if whom[0]:
        return table.choose(kind(0, known(battle, 0, setting), setting)), no
    return no, table.choose(kind(1, known(battle, 1, setting), setting)) if whom[1] else no


def _opening(setting: Setting) -> Phase:
    return Phase.SPELLS if setting.battle_spells else _after_spells(setting)


def _after_spells(setting: Setting) -> Phase:
    return Phase.SPOTLIGHT if setting.options.spotlight else Phase.BIDS


def contact(battle: Battle, setting: Setting, table: Table) -> Battle:
    """When the armies first meet, each faces the other's Fear."""
    first, second = battle.armies
    armies = frightened(first, second.fear), frightened(second, first.fear)
    after = replace(battle, armies=armies, phase=_opening(setting))
    if first.fear or second.fear:
        telling.losses("fear", "to fear", battle, after, setting, table)
    return after


def spells(battle: Battle, setting: Setting, table: Table) -> Battle:
    """Each side may cast one spell. They are chosen unseen, and then shown."""
    whom = [setting.hidden or _can_cast(army, setting) for army in battle.armies]
    chosen = _ask(ChooseSpell, whom, None, battle, setting, table)
    if chosen[0] is None and chosen[1] is None:
        return replace(battle, phase=_after_spells(setting))
    return begin_casting(battle, chosen, setting, table)


def _can_cast(army: Army, setting: Setting) -> bool:
    book = setting.battle_spells
    return any(name in book and magic.price(book[name]) <= army.magic for name in army.spells)


def begin_casting(
    battle: Battle, chosen: tuple[Spell | None, Spell | None], setting: Setting, table: Table
) -> Battle:
    first, second = battle.armies
    table.tell(lambda: telling.cast(first, chosen[0], setting))
    table.tell(lambda: telling.cast(second, chosen[1], setting))
    armies = magic.cast(first, chosen[0]), magic.cast(second, chosen[1])
    return replace(battle, armies=armies, phase=Phase.DISPELS, quiet=-1)


def dispels(battle: Battle, setting: Setting, table: Table) -> Battle:
    """Each side may dispel the other's spell. The rest take effect, unless cancelled."""
    first, second = battle.armies
    cast = setting.spells.get(first.casting), setting.spells.get(second.casting)
    prices = [magic.dispel_price(spell) if spell else 0 for spell in (cast[1], cast[0])]
    whom = [prices[at] > 0 and may_spend(battle.armies[at], prices[at], setting) for at in SIDES]
    paid = _ask(ChooseDispel, whom, False, battle, setting, table)
    armies = (
        replace(first.paid_openly(prices[0]) if paid[0] else first, casting=""),
        replace(second.paid_openly(prices[1]) if paid[1] else second, casting=""),
    )
    phase = _after_spells(setting) if battle.fighting else Phase.NOON
    battle = replace(battle, armies=armies, phase=phase)
    potent = {}
    for side, spell in enumerate(cast):
        counter = None if paid[side] else cast[1 - side]
        if spell and _gets_through(battle, side, spell, paid[1 - side], counter, setting, table):
            potent[side] = spell
    # Both spells enchant before either strikes, so that neither side gains by going first.
    for side, spell in potent.items():
        battle = _enchant(battle, side, spell, setting, table)
    for side, spell in potent.items():
        battle = _strike(battle, side, spell, setting, table)
    return battle


def _gets_through(
    battle: Battle,
    side: Side,
    spell: Spell,
    dispelled: bool,
    counter: Spell | None,
    setting: Setting,
    table: Table,
) -> bool:
    if dispelled or (counter and magic.cancels(counter, spell.name)):
        by = None if dispelled else counter
        table.tell(lambda: telling.stopped(battle, side, spell, by, setting))
        return False
    return True


def _enchant(battle: Battle, side: Side, spell: Spell, setting: Setting, table: Table) -> Battle:
    after = magic.enchant(battle, side, spell)
    table.tell(lambda: telling.took_effect(battle, side, spell, setting))
    if spell.summons:
        old, new = battle.armies[side], after.armies[side]
        telling.tell_each(table, lambda: telling.notices(old, new, setting))
    return after


def _strike(battle: Battle, side: Side, spell: Spell, setting: Setting, table: Table) -> Battle:
    after = magic.strike(battle, side, spell)
    if spell.damage or spell.fear:
        telling.losses("spell losses", f"to {spell.name}", battle, after, setting, table)
    return after


def deeds(battle: Battle, setting: Setting, table: Table) -> Battle:
    return replace(spotlight.spotlight(battle, table), phase=Phase.BIDS)


def bids(battle: Battle, setting: Setting, table: Table) -> Battle:
    """Both sides bid unseen, and the armies clash."""
    made = ask_both(ChooseBid, battle, setting, table)
    if made[0].stance is not Stance.FIGHT or made[1].stance is not Stance.FIGHT:
        for side in SIDES:
            battle = _leaving(battle, side, made[side].stance, setting, table)
    after = combat.clash(battle, *made, setting.options.escalade)
    telling.clash(battle, made, after, setting, table)
    if (winner := after.winner) is None:
        return _to_healing(_struck(_struck(after, 0, setting, table), 1, setting, table), setting)
    after = _struck(after, winner, setting, table)
    if after.armies[1 - winner].wound and may_spend(after.armies[winner], 1, setting):
        return replace(after, phase=Phase.ADDED_DAMAGE)
    return _to_healing(_struck(after, 1 - winner, setting, table), setting)


def _leaving(battle: Battle, side: Side, stance: Stance, setting: Setting, table: Table) -> Battle:
    army, enemy = battle.armies[side], battle.armies[1 - side]
    spared = magic.spared(enemy, army.stance, stance)
    telling.tell_each(table, lambda: telling.leaving(army, stance, enemy, spared, setting))
    return battle.having(spared)


def added_damage(battle: Battle, setting: Setting, table: Table) -> Battle:
    """Only the winner may add to its damage."""
    winner = battle.winner
    assert winner is not None
    spent = table.choose(AddDamage(winner, known(battle, winner, setting), setting))
    if spent:
        table.tell(lambda: telling.added(battle.armies[winner], spent, setting))
    after = combat.added(battle, winner, spent) if spent else battle
    return _to_healing(_struck(after, 1 - winner, setting, table), setting)


def _struck(battle: Battle, side: Side, setting: Setting, table: Table) -> Battle:
    """The damage to an army is announced."""
    army = battle.armies[side]
    wound = ruled_damage(army, army.wound, table)
    table.tell(lambda: telling.damage(battle, side, wound, setting))
    return battle if wound == army.wound else battle.having(replace(army, wound=wound))


def ruled_damage(army: Army, damage: int, table: Table) -> int:
    """The damage to an army, unless the GM overrules it."""
    key, most = _DAMAGE[army.side], POINT * MOST
    return table.result_in_halves(key, damage, most, lambda: f"the damage to {army.name}")


def _to_healing(battle: Battle, setting: Setting) -> Battle:
    first, second = battle.armies
    if first.wound or second.wound:
        return replace(battle, phase=Phase.HEALING)
    return _next_round(battle, first, second, setting)


def ask_healing(battle: Battle, setting: Setting, table: Table) -> tuple[int, int]:
    whom = [army.wound > 0 and may_spend(army, 1, setting) for army in battle.armies]
    return _ask(Heal, whom, 0, battle, setting, table)


def healing(battle: Battle, setting: Setting, table: Table) -> Battle:
    """Both sides heal what they will, unseen; then comes the morale phase."""
    first, second = battle.armies
    healed = ask_healing(battle, setting, table)
    after = _next_round(
        battle, combat.suffered(first, healed[0]), combat.suffered(second, healed[1]), setting
    )
    telling.aftermath(battle, healed, after, setting, table)
    return after


def _next_round(battle: Battle, first: Army, second: Army, setting: Setting) -> Battle:
    armies = _a_round_later(first, battle), _a_round_later(second, battle)
    return replace(battle, armies=armies, phase=_opening(setting), quiet=battle.quiet + 1)


def _a_round_later(army: Army, struck: Battle) -> Army:
    """`struck` still holds the round's damage, as it was announced."""
    dealt, taken = struck.armies[1 - army.side].wound, struck.armies[army.side].wound
    traces = Traces(dealt, taken, 0, army.traces.magic)
    if not (army.modifiers or army.engaged):
        return replace(army, traces=traces)
    kept = [each for each in army.modifiers if each.until is None or each.until > struck.rounds]
    return replace(army, traces=traces, modifiers=tuple(kept), engaged=max(0, army.engaged - 1))


def ending(battle: Battle, setting: Setting) -> Outcome | None:
    """An army with no Might has lost, and one that gets away leaves its enemy the field."""
    first, second = battle.armies
    if not (first.might and second.might):
        if first.might or second.might:
            loser = second if first.might else first
            return Outcome(1 - loser.side, Reason.BROKE if loser.fled else Reason.DESTROYED)
        return Outcome(None, Reason.BOTH_BROKE if first.fled or second.fled else Reason.DESTROYED)
    if first.stance is not Stance.FIGHT or second.stance is not Stance.FIGHT:
        gone = [army.gone for army in battle.armies]
        return Outcome(None if all(gone) else int(gone[0]), Reason.WITHDREW) if any(gone) else None
    return Outcome(None, Reason.STALEMATE) if battle.quiet >= setting.options.stalemate else None
