"""A siege day, in the book's order, and the fights that break out in it."""

from msgspec.structs import replace

from warroom.engine.events import Outcome, Reason
from warroom.engine.seats import SIDES
from warroom.engine.table import Table
from warroom.rules.yfb.book import magic, rounds, spotlight
from warroom.rules.yfb.book.muster import FATIGUE
from warroom.rules.yfb.book.secrets import may_spend
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.siege import food, walls
from warroom.rules.yfb.book.siege.orders import GiveOrders
from warroom.rules.yfb.book.state import Army, Fight, Orders, Phase, Stance, State, Traces
from warroom.rules.yfb.interface import siege_wording, wording
from warroom.rules.yfb.interface.wording import tell_each
from warroom.rules.yfb.scenario.points import POINT


def dawn(state: State, setting: Setting, table: Table) -> State:
    """Both sides give their orders unseen. Any spells in them are cast first."""
    orders = rounds.ask_both(GiveOrders, state, setting, table)
    siege, (first, second) = state.besieged, state.armies
    armies = _under(orders[0], first), _under(orders[1], second)
    after = replace(state, armies=armies, siege=replace(siege, day=siege.day + 1, news=""))
    tell_each(table, lambda: siege_wording.orders(state, after))
    if orders[0].spell or orders[1].spell:
        spells = setting.spells.get(orders[0].spell), setting.spells.get(orders[1].spell)
        return rounds.begin_casting(
            after.with_siege(news="A spell was cast."), spells, setting, table
        )
    return noon(after, setting, table)


def _under(orders: Orders, army: Army) -> Army:
    camp = replace(army.encamped, orders=orders, alarm="", dawn_magic=army.magic)
    return replace(army, camp=camp)


def noon(state: State, setting: Setting, table: Table) -> State:
    """Food is eaten, hunger tells, food is found, the walls are attacked, and a fight may begin."""
    forage, (first, second) = state.besieged.forage, state.armies
    armies = (
        _provisioned(first, forage, setting, table),
        _provisioned(second, forage, setting, table),
    )
    state = replace(state, armies=armies)
    if ending(state):
        return state
    state = _breach(state, setting, table)
    if ending(state):
        return state
    if fight := _fight_ordered(state):
        return _begin(state, fight, table)
    return dusk(state, setting, table)


def _provisioned(army: Army, forage: int, setting: Setting, table: Table) -> Army:
    fed = food.fed(army)
    after = thinned = food.thinned(fed)
    if army.encamped.orders.foragers and thinned.might:
        after = food.foraged(thinned, forage)
    after = food.harvested(after)
    if alarm := _alarm(army, thinned, after):
        after = after.with_camp(alarm=alarm)
    tell_each(table, lambda: siege_wording.provisions(army, fed, thinned, after, setting))
    return after


def _alarm(army: Army, thinned: Army, after: Army) -> str:
    """What, in the day's provisioning, should stop standing orders from running on."""
    old, new = army.encamped, after.encamped
    if thinned.might < army.might:
        return "Hunger is thinning the ranks."
    if after.dead > army.dead:
        return "The foragers' gamble failed."
    if new.orders.foragers and not new.foraged and (old.foraged or new.barren != old.barren):
        return "The foragers found nothing."
    # Foragers come back after the meal, so the first warning is given a day ahead.
    if new.stores >= 2 * after.total:
        return ""
    now = food.days_of_food(after, food.ration(after))
    if now in (0, 1) and now != food.days_of_food(army, food.ration(army)):
        return f"The stores {'will be empty tomorrow' if now else 'cannot meet the rations'}."
    return ""


def _breach(state: State, setting: Setting, table: Table) -> State:
    siege = state.besieged
    besieger = state.armies[1 - siege.garrison]
    if not (siege.wall and besieger.encamped.orders.breachers):
        return state
    army, damage = walls.breaching(besieger, state.armies[siege.garrison])
    if army.might < besieger.might:
        army = army.with_camp(alarm="The defenders are killing those sent against the walls.")
    after = magic.battered(state.with_army(army), damage)
    tell_each(table, lambda: siege_wording.breaching(state, after, damage, setting))
    return after


def _fight_ordered(state: State) -> Fight | None:
    """A sortie meets an assault in the open. An army too weak with hunger can make neither."""
    siege = state.besieged
    if _attacks(state.armies[siege.garrison]):
        return Fight.SORTIE
    if _attacks(state.armies[1 - siege.garrison]):
        return Fight.ESCALADE if siege.wall else Fight.BREACH
    return None


def _attacks(army: Army) -> bool:
    return army.encamped.orders.attack and army.might > 0 and not food.helpless(army)


def _begin(state: State, fight: Fight, table: Table) -> State:
    """It is an ordinary battle, with a full pool of Strategy."""
    table.tell(lambda: siege_wording.fight_begins(state, fight))
    first, second = (
        replace(army, strategy=army.full_strategy, bloodied=False, traces=Traces())
        for army in state.armies
    )
    after = state.with_siege(fight=fight, began=state.rounds, sheltered=fight is not Fight.SORTIE)
    after = replace(after, armies=(first, second), phase=Phase.CONTACT, quiet=0)
    for army in after.armies:
        if food.helpless(army):
            table.tell(lambda: siege_wording.helpless(army))  # noqa: B023 (it is called at once)
            return replace(after, outcome=Outcome(1 - army.side, Reason.SURRENDERED))
    return after


def after_the_fight(state: State, result: Outcome, table: Table) -> State:
    """Won by the attacker, it ends the siege. Otherwise those who fled rejoin, and it goes on.

    A besieger that a sortie beats also goes on, if it has foragers to come back.
    """
    siege = state.besieged
    attacker = siege.garrison if siege.fight is Fight.SORTIE else 1 - siege.garrison
    missed = state.armies[1 - attacker].away and result.reason is not Reason.WITHDREW
    first, second = map(_regrouped, state.armies)
    left = [army.side for army in (first, second) if army.total]
    if (result.winner == attacker and not missed) or len(left) < 2:
        if result.winner is None and left:
            result = Outcome(left[0], Reason.DESTROYED)
        return replace(state, outcome=result)
    table.tell(lambda: siege_wording.fight_ends(state))
    after = state.with_siege(fight=None, sheltered=False, news=f"The {siege.fight} is over.")
    return replace(after, armies=(first, second), phase=Phase.DUSK, quiet=0)


def _regrouped(army: Army) -> Army:
    return replace(
        army,
        might=army.might + army.fled,
        fled=0,
        stance=Stance.FIGHT,
        engaged=0,
        wound=0,
        casting="",
        bloodied=False,
    )


def dusk(state: State, setting: Setting, table: Table) -> State:
    """Passive combat, and then the end of the day, unless there is damage to heal first."""
    if state.phase is Phase.DUSK:
        state = state.with_siege(fought_on=state.besieged.day)
    first, second = state.armies
    if first.missile or second.missile or any(walls.volley(first) + walls.volley(second)):
        state = _passive_combat(state, setting, table)
        if any(army.wound and may_spend(army, 1, setting) for army in state.armies):
            return replace(state, phase=Phase.VOLLEY_HEALING)
        state = _tended(state, (0, 0), setting, table)
    return _nightfall(state, setting, table)


def volley_healing(state: State, setting: Setting, table: Table) -> State:
    healed = rounds.ask_healing(state, setting, table)
    return _nightfall(_tended(state, healed, setting, table), setting, table)


def _passive_combat(state: State, setting: Setting, table: Table) -> State:
    """Each side's missile Might is matched against the other's (6.4), so at most one does harm.

    With no missile troops, Magic only defends. A gamble is lost if its volley does no harm.
    """
    armies, cover = [*state.armies], setting.options.siege_cover
    backing = walls.volley(armies[0]), walls.volley(armies[1])
    fire = walls.fire(armies[0], *backing[0]), walls.fire(armies[1], *backing[1])
    dealt = [0, 0]
    for side in SIDES:
        if armies[side].missile and (damage := walls.shot(fire[side], fire[1 - side], cover)):
            dealt[side] = rounds.ruled_damage(armies[1 - side], damage, table)
    if not (any(dealt) or any(backing[0] + backing[1])):
        return state
    for side, (spent, gamble) in enumerate(backing):
        army = armies[side].killed(0 if dealt[side] else POINT * gamble)
        armies[side] = replace(army, magic=army.magic - POINT * spent, wound=dealt[1 - side])
    after = replace(state, armies=(armies[0], armies[1]))
    tell_each(table, lambda: siege_wording.volleys(state, backing, dealt, setting))
    wording.losses("losses", "in a failed gamble", state, after, setting, table)
    return after.with_siege(news="The shooting is drawing blood.") if any(dealt) else after


def _tended(state: State, healed: tuple[int, int], setting: Setting, table: Table) -> State:
    first, second = state.armies
    if not (first.wound or second.wound):
        return state
    armies = walls.tended(first, healed[0]), walls.tended(second, healed[1])
    after = replace(state, armies=armies)
    wording.aftermath(state, healed, after, setting, table)
    return after


def _nightfall(state: State, setting: Setting, table: Table) -> State:
    """The spotlight, and the recovery of Magic."""
    if setting.options.spotlight and not ending(state):
        table.show(state)
        state = spotlight.spotlight(state, table)
    siege, (first, second) = state.besieged, state.armies
    fought = siege.fought_on == siege.day
    armies = _at_night(first, fought, setting), _at_night(second, fought, setting)
    after = replace(state, armies=armies, phase=Phase.DAWN)
    tell_each(table, lambda: siege_wording.night(state, after, setting))
    if siege.day + 1 == siege.relief:
        return after.with_siege(news="Relief comes tonight.")
    return after


def _at_night(army: Army, fought: bool, setting: Setting) -> Army:
    """The foragers come home, spells lapse, and an idle day has rested an army that was tired."""
    army = magic.recovered(army, setting.options.magic_recovery)
    if not (army.away or army.modifiers):
        return army
    rested = not (fought or army.away or army.encamped.orders.breachers)
    kept = [m for m in army.modifiers if m.caster is None and not (rested and m.name == FATIGUE)]
    return replace(army, might=army.total, away=0, modifiers=tuple(kept))


def ending(state: State) -> Outcome | None:
    """An army with no Might left has lost; a garrison that lasts out the day of relief has won."""
    siege, (first, second) = state.besieged, state.armies
    if not (first.total and second.total):
        left = [army.side for army in state.armies if army.total]
        if not left:
            return Outcome(None, Reason.DESTROYED)
        deserted = state.armies[1 - left[0]].deserted
        return Outcome(left[0], Reason.SURRENDERED if deserted else Reason.DESTROYED)
    if siege.day >= siege.relief and state.phase is Phase.DAWN:
        return Outcome(siege.garrison, Reason.OUT_OF_TIME)
    return None
