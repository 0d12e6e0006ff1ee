"""A round, phase by phase: who is asked what, and how a fight ends. Each phase is a beat."""

from typing import TypeVar

from msgspec.structs import replace

from warroom.engine.events import Outcome, Reason
from warroom.engine.seats import SIDES, Side
from warroom.engine.table import Table
from warroom.rules.yfb.book import combat, magic, spotlight
from warroom.rules.yfb.book.decisions import (
    AddDamage,
    ChooseBid,
    ChooseDispel,
    ChooseSpell,
    Decision,
    Heal,
)
from warroom.rules.yfb.book.morale import frightened
from warroom.rules.yfb.book.secrets import known, may_spend
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.state import Army, Phase, Stance, State, Traces
from warroom.rules.yfb.interface import wording
from warroom.rules.yfb.scenario.points import MOST, POINT
from warroom.rules.yfb.scenario.spells import Spell

T = TypeVar("T")

_DAMAGE = "0/damage", "1/damage"


def ask_both(kind: type[Decision[T]], state: State, setting: Setting, table: Table) -> tuple[T, T]:
    first, second = known(state, 0, setting), known(state, 1, setting)
    return table.sealed(kind(0, first, setting), kind(1, second, setting))


def _ask(
    kind: type[Decision[T]], whom: list[bool], no: T, state: State, setting: Setting, table: Table
) -> tuple[T, T]:
    """`whom` must follow from public facts: a question that is skipped is itself news."""
    if whom[0] and whom[1]:
        return ask_both(kind, state, setting, table)
    if whom[0]:
        return table.choose(kind(0, known(state, 0, setting), setting)), no
    return no, table.choose(kind(1, known(state, 1, setting), setting)) if whom[1] else no


def _opening(setting: Setting) -> Phase:
    return Phase.SPELLS if setting.battle_spells else _after_spells(setting)


def _after_spells(setting: Setting) -> Phase:
    return Phase.SPOTLIGHT if setting.options.spotlight else Phase.BIDS


def contact(state: State, setting: Setting, table: Table) -> State:
    """When the armies first meet, each faces the other's Fear."""
    first, second = state.armies
    armies = frightened(first, second.fear), frightened(second, first.fear)
    after = replace(state, armies=armies, phase=_opening(setting))
    if first.fear or second.fear:
        wording.losses("fear", "to fear", state, after, setting, table)
    return after


def spells(state: State, setting: Setting, table: Table) -> State:
    """Each side may cast one spell. They are chosen unseen, and then shown."""
    whom = [setting.hidden or _can_cast(army, setting) for army in state.armies]
    chosen = _ask(ChooseSpell, whom, None, state, setting, table)
    if chosen[0] is None and chosen[1] is None:
        return replace(state, phase=_after_spells(setting))
    return begin_casting(state, chosen, setting, table)


def _can_cast(army: Army, setting: Setting) -> bool:
    book = setting.battle_spells
    return any(name in book and magic.price(book[name]) <= army.magic for name in army.spells)


def begin_casting(
    state: State, chosen: tuple[Spell | None, Spell | None], setting: Setting, table: Table
) -> State:
    first, second = state.armies
    table.tell(lambda: wording.cast(first, chosen[0], setting))
    table.tell(lambda: wording.cast(second, chosen[1], setting))
    armies = magic.cast(first, chosen[0]), magic.cast(second, chosen[1])
    return replace(state, armies=armies, phase=Phase.DISPELS, quiet=-1)


def dispels(state: State, setting: Setting, table: Table) -> State:
    """Each side may dispel the other's spell. The rest take effect, unless cancelled."""
    first, second = state.armies
    cast = setting.spells.get(first.casting), setting.spells.get(second.casting)
    prices = [magic.dispel_price(spell) if spell else 0 for spell in (cast[1], cast[0])]
    whom = [prices[at] > 0 and may_spend(state.armies[at], prices[at], setting) for at in SIDES]
    paid = _ask(ChooseDispel, whom, False, state, setting, table)
    armies = (
        replace(first.paid_openly(prices[0]) if paid[0] else first, casting=""),
        replace(second.paid_openly(prices[1]) if paid[1] else second, casting=""),
    )
    phase = _after_spells(setting) if state.fighting else Phase.NOON
    state = replace(state, armies=armies, phase=phase)
    potent = {}
    for side, spell in enumerate(cast):
        counter = None if paid[side] else cast[1 - side]
        if spell and _gets_through(state, side, spell, paid[1 - side], counter, setting, table):
            potent[side] = spell
    # Both spells enchant before either strikes, so that neither side gains by going first.
    for side, spell in potent.items():
        state = _enchant(state, side, spell, setting, table)
    for side, spell in potent.items():
        state = _strike(state, side, spell, setting, table)
    return state


def _gets_through(
    state: State,
    side: Side,
    spell: Spell,
    dispelled: bool,
    counter: Spell | None,
    setting: Setting,
    table: Table,
) -> bool:
    if dispelled or (counter and magic.cancels(counter, spell.name)):
        by = None if dispelled else counter
        table.tell(lambda: wording.stopped(state, side, spell, by, setting))
        return False
    return True


def _enchant(state: State, side: Side, spell: Spell, setting: Setting, table: Table) -> State:
    after = magic.enchant(state, side, spell)
    table.tell(lambda: wording.took_effect(state, side, spell, setting))
    if spell.summons:
        old, new = state.armies[side], after.armies[side]
        wording.tell_each(table, lambda: wording.notices(old, new, setting))
    return after


def _strike(state: State, side: Side, spell: Spell, setting: Setting, table: Table) -> State:
    after = magic.strike(state, side, spell)
    if spell.damage or spell.fear:
        wording.losses("spell losses", f"to {spell.name}", state, after, setting, table)
    return after


def deeds(state: State, setting: Setting, table: Table) -> State:
    return replace(spotlight.spotlight(state, table), phase=Phase.BIDS)


def bids(state: State, setting: Setting, table: Table) -> State:
    """Both sides bid unseen, and the armies clash."""
    made = ask_both(ChooseBid, state, setting, table)
    if made[0].stance is not Stance.FIGHT or made[1].stance is not Stance.FIGHT:
        for side in SIDES:
            state = _leaving(state, side, made[side].stance, setting, table)
    after = combat.clash(state, *made, setting.options.escalade)
    wording.clash(state, made, after, setting, table)
    if (winner := after.winner) is None:
        return _to_healing(_struck(_struck(after, 0, setting, table), 1, setting, table), setting)
    after = _struck(after, winner, setting, table)
    if after.armies[1 - winner].wound and may_spend(after.armies[winner], 1, setting):
        return replace(after, phase=Phase.ADDED_DAMAGE)
    return _to_healing(_struck(after, 1 - winner, setting, table), setting)


def _leaving(state: State, side: Side, stance: Stance, setting: Setting, table: Table) -> State:
    army, enemy = state.armies[side], state.armies[1 - side]
    spared = magic.spared(enemy, army.stance, stance)
    wording.tell_each(table, lambda: wording.leaving(army, stance, enemy, spared, setting))
    return state.with_army(spared)


def added_damage(state: State, setting: Setting, table: Table) -> State:
    """Only the winner may add to its damage."""
    winner = state.winner
    assert winner is not None
    spent = table.choose(AddDamage(winner, known(state, winner, setting), setting))
    if spent:
        table.tell(lambda: wording.added(state.armies[winner], spent, setting))
    after = combat.added(state, winner, spent) if spent else state
    return _to_healing(_struck(after, 1 - winner, setting, table), setting)


def _struck(state: State, side: Side, setting: Setting, table: Table) -> State:
    """The damage to an army is announced."""
    army = state.armies[side]
    wound = ruled_damage(army, army.wound, table)
    table.tell(lambda: wording.damage(state, side, wound, setting))
    return state if wound == army.wound else state.with_army(replace(army, wound=wound))


def ruled_damage(army: Army, damage: int, table: Table) -> int:
    """The damage to an army, unless the GM overrules it."""
    key, most = _DAMAGE[army.side], POINT * MOST
    return table.result_in_halves(key, damage, most, lambda: f"the damage to {army.name}")


def _to_healing(state: State, setting: Setting) -> State:
    first, second = state.armies
    if first.wound or second.wound:
        return replace(state, phase=Phase.HEALING)
    return _next_round(state, first, second, setting)


def ask_healing(state: State, setting: Setting, table: Table) -> tuple[int, int]:
    whom = [army.wound > 0 and may_spend(army, 1, setting) for army in state.armies]
    return _ask(Heal, whom, 0, state, setting, table)


def healing(state: State, setting: Setting, table: Table) -> State:
    """Both sides heal what they will, unseen; then comes the morale phase."""
    first, second = state.armies
    healed = ask_healing(state, setting, table)
    after = _next_round(
        state, combat.suffered(first, healed[0]), combat.suffered(second, healed[1]), setting
    )
    wording.aftermath(state, healed, after, setting, table)
    return after


def _next_round(state: State, first: Army, second: Army, setting: Setting) -> State:
    armies = _a_round_later(first, state), _a_round_later(second, state)
    return replace(state, armies=armies, phase=_opening(setting), quiet=state.quiet + 1)


def _a_round_later(army: Army, struck: State) -> Army:
    """`struck` still holds the round's damage, as it was announced."""
    dealt, taken = struck.armies[1 - army.side].wound, struck.armies[army.side].wound
    traces = Traces(dealt, taken, 0, army.traces.magic)
    if not (army.modifiers or army.engaged):
        return replace(army, traces=traces)
    kept = [each for each in army.modifiers if each.until is None or each.until > struck.rounds]
    return replace(army, traces=traces, modifiers=tuple(kept), engaged=max(0, army.engaged - 1))


def ending(state: State, setting: Setting) -> Outcome | None:
    """An army with no Might has lost, and one that gets away leaves its enemy the field."""
    first, second = state.armies
    if not (first.might and second.might):
        if first.might or second.might:
            loser = second if first.might else first
            return Outcome(1 - loser.side, Reason.BROKE if loser.fled else Reason.DESTROYED)
        return Outcome(None, Reason.BOTH_BROKE if first.fled or second.fled else Reason.DESTROYED)
    if first.stance is not Stance.FIGHT or second.stance is not Stance.FIGHT:
        gone = [army.gone for army in state.armies]
        return Outcome(None if all(gone) else int(gone[0]), Reason.WITHDREW) if any(gone) else None
    return Outcome(None, Reason.STALEMATE) if state.quiet >= setting.options.stalemate else None
