"""A round, phase by phase: who is asked what, and how a fight ends."""

from msgspec.structs import replace

from warroom.engine.events import Outcome, Reason
from warroom.engine.seats import SIDES, Side
from warroom.engine.table import Table
from warroom.mechanics.modifiers import unexpired
from warroom.mechanics.sums import total
from warroom.rules.yfb.book import combat, facts, house_rules, magic, might, spotlight
from warroom.rules.yfb.book.decisions import AddDamage, ChooseBid, ChooseDispel, ChooseSpell, Heal
from warroom.rules.yfb.book.morale import frightened
from warroom.rules.yfb.book.secrets import known, may_spend, remembered
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.state import (
    ADDED_DAMAGE,
    BIDS,
    FIGHT,
    HEALING,
    ROUT,
    SPELLS,
    Army,
    Bid,
    Phase,
    Stance,
    State,
    Traces,
)
from warroom.rules.yfb.scenario.points import MOST, POINT
from warroom.rules.yfb.scenario.spells import Spell

_DAMAGE = "0/damage", "1/damage"


def _opening(setting: Setting) -> Phase:
    return SPELLS if setting.battle_spells else _after_spells(setting)


def _after_spells(setting: Setting) -> Phase:
    return Phase.SPOTLIGHT if setting.options.spotlight else BIDS


def contact(state: State, setting: Setting, table: Table) -> State:
    """Ruling: each army faces the other's Fear once, when they first meet."""
    first, second = state.armies
    armies = frightened(first, second.fear), frightened(second, first.fear)
    for old, new in zip(state.armies, armies, strict=True):
        facts.tell_loss(facts.Lost(new, setting, "fear", old), table)
        if setting.house and state.armies[1 - old.side].fear:
            table.applied(house_rules.on_morale(old))
    return replace(state, armies=armies, phase=_opening(setting))


def spells(state: State, setting: Setting, table: Table) -> State:
    """Ruling: each side may cast one spell; they are chosen unseen, and then shown."""
    whom = _may_cast(state, 0, setting), _may_cast(state, 1, setting)
    chosen = ChooseSpell.ask(whom, None, state, setting, table)
    if chosen[0] is None and chosen[1] is None:
        return replace(state, phase=_after_spells(setting))
    return begin_casting(state, chosen, setting, table)


def _may_cast(state: State, side: Side, setting: Setting) -> bool:
    return setting.hidden or magic.affordable(state, side, setting) != []


def begin_casting(
    state: State, chosen: tuple[Spell | None, Spell | None], setting: Setting, table: Table
) -> State:
    for army, spell in zip(state.armies, chosen, strict=True):
        if spell:
            table.tell(facts.Cast(army, setting, spell))
            state = state.with_army(magic.cast(army, spell))
    return replace(state, phase=Phase.DISPELS, quiet=-1)


def dispels(state: State, setting: Setting, table: Table) -> State:
    """Source (4.1.5): each side may dispel the other's spell, or have stopped it with its own."""
    first, second = state.armies
    cast = setting.spells.get(first.casting), setting.spells.get(second.casting)
    prices = (
        magic.dispel_price(cast[1]) if cast[1] else 0,
        magic.dispel_price(cast[0]) if cast[0] else 0,
    )
    whom = (
        prices[0] > 0 and may_spend(first, prices[0], setting),
        prices[1] > 0 and may_spend(second, prices[1], setting),
    )
    paid = ChooseDispel.ask(whom, False, state, setting, table)
    armies = (
        replace(first.paid_openly(prices[0]) if paid[0] else first, casting=""),
        replace(second.paid_openly(prices[1]) if paid[1] else second, casting=""),
    )
    potent = {}
    for side, spell in enumerate(cast):
        enemy, counter = armies[1 - side], None if paid[side] else cast[1 - side]
        if spell and paid[1 - side]:
            table.tell(facts.Stopped(enemy, setting, "dispel", spell, None))
        elif spell and counter and magic.cancels(counter, spell.name):
            table.tell(facts.Stopped(enemy, setting, "counterspell", spell, counter))
        elif spell:
            potent[side] = spell
    phase = _after_spells(setting) if state.fighting else Phase.NOON
    return _take_effect(replace(state, armies=armies, phase=phase), potent, setting, table)


def _take_effect(state: State, cast: dict[Side, Spell], setting: Setting, table: Table) -> State:
    """House: both spells enchant before either strikes, so neither side gains by going first."""
    for side, spell in cast.items():
        caster, state = state.armies[side], magic.enchant(state, side, spell)
        table.tell(facts.TookEffect(caster, setting, magic.spell_damage(caster, spell), spell))
        facts.tell_sighting(caster, state.armies[side], setting, table)
    for side, spell in cast.items():
        enemy, state = state.armies[1 - side], magic.strike(state, side, spell)
        lost = facts.Lost(state.armies[1 - side], setting, "spell losses", enemy, spell)
        facts.tell_loss(lost, table)
    return state


def deeds(state: State, setting: Setting, table: Table) -> State:
    return replace(spotlight.spotlight(state, setting, table), phase=BIDS)


def bids(state: State, setting: Setting, table: Table) -> State:
    """Source (3.2 to 3.5): both sides bid unseen, and the armies clash."""
    made = ChooseBid.ask_both(state, setting, table)
    for side in SIDES:
        if made[side].stance is not state.armies[side].stance:
            state = _turn_away(state, side, made[side].stance, setting, table)
    after = combat.clash(state, *made, setting.options.escalade)
    _tell_clash(state, made, after, setting, table)
    if setting.hidden and not state.siege:
        after = remembered(state, made, after)
    if setting.house:
        after = under_house_rules(after, setting, table)
    if (winner := after.winner) is None:
        return _to_healing(_struck(_struck(after, 0, setting, table), 1, setting, table), setting)
    after = _struck(after, winner, setting, table)
    if after.armies[1 - winner].wound and may_spend(after.armies[winner], 1, setting):
        return replace(after, phase=ADDED_DAMAGE)
    return _to_healing(_struck(after, 1 - winner, setting, table), setting)


def under_house_rules(clashed: State, setting: Setting, table: Table) -> State:
    """House: they change both sides' damage at once, before any Magic is added to it."""
    struck = replace(clashed, phase=HEALING)
    for army in struck.armies:
        table.applied(house_rules.on_might(army))
        if (wound := altered(struck, 1 - army.side, army.wound, setting, table)) != army.wound:
            clashed = clashed.with_army(replace(army, wound=wound))
    return clashed


def altered(state: State, side: Side, damage: int, setting: Setting, table: Table) -> int:
    """The damage that a side deals, in a round or in passive combat, after any house rules."""
    volley = not state.fighting
    if not (setting.house and (terms := setting.house.blow(state, side, damage, volley))):
        return damage
    table.applied(terms)
    army = state.armies[side]
    table.tell(
        facts.Altered(army, setting, "passive combat" if volley else "damage", damage, terms)
    )
    return max(0, damage + total(terms))


def _turn_away(state: State, side: Side, stance: Stance, setting: Setting, table: Table) -> State:
    """Ruling: a retreat or a rout is declared with the bid."""
    army, enemy = replace(state.armies[side], stance=stance), state.armies[1 - side]
    table.tell(facts.TurnedAway(army, setting, "rout" if stance is ROUT else "retreat"))
    spared = magic.spared(enemy, stance)
    if spared.might != enemy.might:
        table.tell(facts.SpellUndone(army, setting, enemy.might - spared.might, enemy))
        facts.tell_sighting(enemy, spared, setting, table)
    return state.with_army(spared)


def _tell_clash(
    state: State, made: tuple[Bid, Bid], after: State, setting: Setting, table: Table
) -> None:
    winner = after.winner
    for army in state.armies:
        table.tell(facts.BidMade(army, setting, state, made[army.side]))
    table.tell(facts.Compared("tie" if winner is None else "round", state, made, winner, setting))
    if setting.hidden:
        table.tell(facts.Compared("score", state, made, winner, setting))
    for army in after.armies:
        if (gamble := made[army.side].gamble) and army.side != winner:
            table.tell(facts.GambleLost(army, setting, gamble))
            facts.tell_sighting(state.armies[army.side], army, setting, table)
    if (siege := after.siege) and not siege.sheltered and might.wall_bonus(state, siege.garrison):
        table.tell(facts.Announced(after.armies[1 - siege.garrison], setting, "battlements"))


def added_damage(state: State, setting: Setting, table: Table) -> State:
    """Source (3.5): only the winner may add to its damage."""
    winner = state.winner
    assert winner is not None
    if spent := table.choose(AddDamage(winner, known(state, winner, setting), setting)):
        table.tell(facts.Spent(state.armies[winner], setting, "added damage", spent))
        state = combat.added(state, winner, spent)
    return _to_healing(_struck(state, 1 - winner, setting, table), setting)


def _struck(state: State, side: Side, setting: Setting, table: Table) -> State:
    """The damage to an army is announced, unless a lost gamble has already ended the fight."""
    army, enemy = state.armies[side], state.armies[1 - side]
    wound = ruled_damage(army, army.wound, table)
    if army.might and enemy.might:
        table.tell(facts.Dealt(enemy, setting, wound, "damage", army))
    return state if wound == army.wound else state.with_army(replace(army, wound=wound))


def ruled_damage(army: Army, damage: int, table: Table) -> int:
    """The damage to an army, unless the GM overrules it."""
    key, most = _DAMAGE[army.side], POINT * MOST
    return table.result_in_halves(key, damage, most, lambda: f"the damage to {army.name}")


def _to_healing(state: State, setting: Setting) -> State:
    first, second = state.armies
    if first.wound or second.wound:
        return replace(state, phase=HEALING)
    return _next_round(state, state.armies, setting)


def healing(state: State, setting: Setting, table: Table) -> State:
    return _next_round(state, heal(state, setting, table), setting)


def heal(state: State, setting: Setting, table: Table) -> tuple[Army, Army]:
    """Source (3.5): both sides may save Might with Magic, now or never."""
    (first, second), fighting = state.armies, state.fighting
    whom = may_heal(first, setting), may_heal(second, setting)
    saved = Heal.ask(whom, 0, state, setting, table)
    first = _healed(first, saved[0], fighting, setting, table)
    return first, _healed(second, saved[1], fighting, setting, table)


def may_heal(army: Army, setting: Setting) -> bool:
    return army.wound > 0 and may_spend(army, 1, setting)


def _healed(old: Army, saved: int, fighting: bool, setting: Setting, table: Table) -> Army:
    new = combat.suffered(old, saved, fighting)
    if setting.house and fighting and old.wound > saved:
        table.applied(house_rules.on_morale(old))
    if saved:
        table.tell(facts.Spent(old, setting, "healing", saved))
    if fled := new.fled - old.fled:
        table.tell(facts.Wavered(old, setting, old.wound - saved, fled))
    if new.might != old.might:
        table.tell(facts.Weakened(new, setting, old.might))
        facts.tell_sighting(old, new, setting, table)
    return new


def _next_round(state: State, armies: tuple[Army, Army], setting: Setting) -> State:
    armies = _a_round_later(armies[0], state), _a_round_later(armies[1], state)
    return replace(state, armies=armies, phase=_opening(setting), quiet=state.quiet + 1)


def _a_round_later(army: Army, struck: State) -> Army:
    """`struck` still holds the round's damage, as it was announced."""
    dealt, taken = struck.armies[1 - army.side].wound, struck.armies[army.side].wound
    traces = Traces(dealt, taken, 0, army.traces.magic)
    if not (army.modifiers or army.engaged):
        return replace(army, traces=traces)
    kept = unexpired(army.modifiers, struck.rounds + 1)
    return replace(army, traces=traces, modifiers=kept, engaged=max(0, army.engaged - 1))


def ending(state: State, setting: Setting) -> Outcome | None:
    """Source (3.1): an army with no Might has lost.

    Ruling: one that gets away leaves its enemy the field, and idle rounds end in a stalemate.
    """
    first, second = state.armies
    if not (first.might and second.might):
        if first.might or second.might:
            loser = second if first.might else first
            unbroken = Reason.WITHDREW if loser.disbanded else Reason.DESTROYED
            return Outcome(1 - loser.side, Reason.BROKE if loser.fled else unbroken)
        return Outcome(None, Reason.BOTH_BROKE if first.fled or second.fled else Reason.DESTROYED)
    if first.stance is not FIGHT or second.stance is not FIGHT:
        gone = [army.gone for army in state.armies]
        return Outcome(None if all(gone) else int(gone[0]), Reason.WITHDREW) if any(gone) else None
    return Outcome(None, Reason.STALEMATE) if state.quiet >= setting.options.stalemate else None
