"""A siege day, in the book's order, and the fights that break out in it."""

from typing import Literal

from msgspec.structs import replace

from warroom.engine.events import Outcome, Reason
from warroom.engine.seats import SIDES
from warroom.engine.table import Table
from warroom.mechanics.sums import total
from warroom.rules.yfb.book import facts, house_rules, magic, rounds, spotlight
from warroom.rules.yfb.book.characters import RALLIED
from warroom.rules.yfb.book.march import FATIGUE
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.siege import food, walls
from warroom.rules.yfb.book.siege.orders import GiveOrders
from warroom.rules.yfb.book.state import (
    DAWN,
    DUSK,
    FIGHT,
    Army,
    Fight,
    Orders,
    Phase,
    State,
    Traces,
)
from warroom.rules.yfb.scenario.points import POINT


def dawn(state: State, setting: Setting, table: Table) -> State:
    """House: both sides give their orders unseen, and any spells in them are cast first."""
    orders = GiveOrders.ask_both(state, setting, table)
    siege, (first, second) = state.besieged, state.armies
    armies = _under(orders[0], first, setting, table), _under(orders[1], second, setting, table)
    state = replace(state, armies=armies, siege=replace(siege, day=siege.day + 1, news=""))
    if orders[0].spell or orders[1].spell:
        spells = setting.spells.get(orders[0].spell), setting.spells.get(orders[1].spell)
        state = state.with_siege(news="A spell was cast.")
        return rounds.begin_casting(state, spells, setting, table)
    return noon(state, setting, table)


def _under(orders: Orders, army: Army, setting: Setting, table: Table) -> Army:
    camp = army.encamped
    army = replace(army, camp=replace(camp, orders=orders, alarm="", dawn_magic=army.magic))
    if orders.standing != camp.orders.standing:
        table.tell(facts.Ordered(army, setting))
    return army


def noon(state: State, setting: Setting, table: Table) -> State:
    """Source (6.1): food is eaten, hunger tells, food is found; then breaching, then combat."""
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
        return _begin(state, fight, setting, table)
    return dusk(state, setting, table)


def _provisioned(army: Army, forage: int, setting: Setting, table: Table) -> Army:
    fed = food.fed(army)
    eaten = army.encamped.stores - fed.encamped.stores
    if eaten < army.might:
        table.tell(facts.Ate(fed, setting, "hunger", eaten))
    elif food.hunger(army) and not food.hunger(fed):
        table.tell(facts.Ate(fed, setting, "recovery", eaten))
    if setting.house and food.hunger(fed):
        table.applied(house_rules.on_morale(fed))
    after = thinned = food.thinned(fed)
    if gone := thinned.deserted - army.deserted:
        table.tell(facts.Thinned(thinned, setting, "desertion", gone))
    if dead := thinned.dead - army.dead:
        table.tell(facts.Thinned(thinned, setting, "starvation", dead))
    if army.encamped.orders.foragers and thinned.might:
        after = food.foraged(thinned, forage)
        table.tell(facts.Foraged(after, setting, after.dead - thinned.dead))
    after = food.harvested(after)
    table.tell(facts.Ate(after, setting, "stores", eaten))
    if gone or after.dead != army.dead:
        facts.tell_sighting(army, after, setting, table)
    alarm = _alarm(army, thinned, after)
    return after.with_camp(alarm=alarm) if alarm else after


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
    garrison = state.armies[siege.garrison]
    army, damage = walls.breaching(besieger, garrison)
    rules = setting.house
    if house := rules.sum("breaching", state, army.side, damage) if rules and damage else ():
        table.applied(house)
        damage = max(0, damage + total(house))
    if killed := besieger.might - army.might:
        table.tell(facts.Dealt(garrison, setting, killed, "wall defence", army))
        facts.tell_sighting(besieger, army, setting, table)
        army = army.with_camp(alarm="The defenders are killing those sent against the walls.")
    state = magic.battered(state.with_army(army), damage)
    if damage or house:
        left = state.besieged.wall
        table.tell(
            facts.Battered(army, setting, "breaching" if left else "breach", damage, left, house)
        )
    return state


def _fight_ordered(state: State) -> Fight | None:
    """House: a sortie meets an assault in the open; an army weak with hunger makes neither."""
    siege = state.besieged
    if _attacks(state.armies[siege.garrison]):
        return Fight.SORTIE
    if _attacks(state.armies[1 - siege.garrison]):
        return Fight.ESCALADE if siege.wall else Fight.BREACH
    return None


def _attacks(army: Army) -> bool:
    return army.encamped.orders.attack and army.might > 0 and not food.helpless(army)


def _begin(state: State, fight: Fight, setting: Setting, table: Table) -> State:
    """Source (6.5): it is an ordinary battle. House: each has a full pool of Strategy."""
    inside = state.besieged.garrison
    if fight is Fight.SORTIE:
        table.tell(facts.Announced(state.armies[inside], setting, "sortie"))
    else:
        kind: Literal["assault", "escalade"] = "assault" if fight is Fight.BREACH else "escalade"
        table.tell(facts.Announced(state.armies[1 - inside], setting, kind))
    first, second = (
        replace(army, strategy=army.full_strategy, bloodied=False, traces=Traces())
        for army in state.armies
    )
    after = state.with_siege(fight=fight, began=state.rounds, sheltered=fight is not Fight.SORTIE)
    after = replace(after, armies=(first, second), phase=Phase.CONTACT, quiet=0)
    for army in after.armies:
        if food.helpless(army):
            table.tell(facts.Announced(army, setting, "helpless"))
            return replace(after, outcome=Outcome(1 - army.side, Reason.SURRENDERED))
    return after


def after_the_fight(state: State, result: Outcome, table: Table) -> State:
    """House: a fight that its attacker wins ends the siege; after any other, the fled rejoin.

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
    table.tell(facts.FightEnded(siege.fight))
    after = state.with_siege(fight=None, sheltered=False, news=f"The {siege.fight} is over.")
    return replace(after, armies=(first, second), phase=DUSK, quiet=0)


def _regrouped(army: Army) -> Army:
    return replace(
        army,
        might=army.might + army.fled,
        fled=0,
        stance=FIGHT,
        engaged=0,
        wound=0,
        casting="",
        bloodied=False,
    )


def dusk(state: State, setting: Setting, table: Table) -> State:
    """Source (6.1): passive combat, and then the end of the day, once any damage is healed."""
    if state.phase is DUSK:
        state = state.with_siege(fought_on=state.besieged.day)
    first, second = state.armies
    if first.missile or second.missile or any(walls.volley(first) + walls.volley(second)):
        state = _passive_combat(state, setting, table)
        first, second = state.armies
        if rounds.may_heal(first, setting) or rounds.may_heal(second, setting):
            return replace(state, phase=Phase.VOLLEY_HEALING)
        if first.wound or second.wound:
            return volley_healing(state, setting, table)
    return _nightfall(state, setting, table)


def volley_healing(state: State, setting: Setting, table: Table) -> State:
    return _nightfall(replace(state, armies=rounds.heal(state, setting, table)), setting, table)


def _passive_combat(state: State, setting: Setting, table: Table) -> State:
    """Source (6.4): the sides' missile Might is matched, so at most one of them does harm.

    Ruling: with no missile troops Magic only defends, and a harmless volley loses its gamble.
    """
    armies, cover = [*state.armies], setting.options.siege_cover
    backing = walls.volley(armies[0]), walls.volley(armies[1])
    fire = walls.fire(armies[0], *backing[0]), walls.fire(armies[1], *backing[1])
    dealt = [0, 0]
    for side in SIDES:
        if armies[side].missile and (damage := walls.shot(fire[side], fire[1 - side], cover)):
            damage = rounds.altered(state, side, damage, setting, table)
            dealt[side] = rounds.ruled_damage(armies[1 - side], damage, table)
    if not (any(dealt) or any(backing[0] + backing[1])):
        return state
    for side in (1 - state.besieged.garrison, state.besieged.garrison):
        army, (spent, gamble) = armies[side], backing[side]
        if spent or gamble:
            table.tell(facts.BackedVolley(army, setting, spent, gamble, dealt[side] > 0))
        if dealt[side]:
            table.tell(facts.Dealt(army, setting, dealt[side], "passive combat", armies[1 - side]))
        army = army.killed(0 if dealt[side] else POINT * gamble)
        armies[side] = replace(army, magic=army.magic - POINT * spent, wound=dealt[1 - side])
    for old, new in zip(state.armies, armies, strict=True):
        facts.tell_loss(facts.Lost(new, setting, "losses", old), table)
    state = replace(state, armies=(armies[0], armies[1]))
    return state.with_siege(news="The shooting is drawing blood.") if any(dealt) else state


def _nightfall(state: State, setting: Setting, table: Table) -> State:
    """Source (6.1): the day ends with the spotlight, and then the recovery of Magic."""
    if setting.options.spotlight and not ending(state):
        table.show(state)
        state = spotlight.spotlight(state, setting, table)
    siege, (first, second) = state.besieged, state.armies
    fought = siege.fought_on == siege.day
    armies = _at_night(first, fought, setting, table), _at_night(second, fought, setting, table)
    after = replace(state, armies=armies, phase=DAWN)
    if siege.day >= siege.relief and armies[0].might and armies[1].might:
        table.tell(facts.Announced(armies[siege.garrison], setting, "relief"))
    if siege.day + 1 == siege.relief:
        return after.with_siege(news="Relief comes tonight.")
    return after


def _at_night(army: Army, fought: bool, setting: Setting, table: Table) -> Army:
    """Ruling: foragers come home, spells and rallies lapse, and an idle day rests a tired army."""
    had, army = army.magic, magic.recovered(army, setting.options.magic_recovery)
    if army.magic > had:
        table.tell(facts.Recovered(army, setting, army.magic - had))
    if not (army.away or army.modifiers):
        return army
    rested = not (fought or army.away or army.encamped.orders.breachers)
    lasting = (m for m in army.modifiers if m.caster is None and m.trait != RALLIED)
    kept = [m for m in lasting if not (rested and m.name == FATIGUE)]
    return replace(army, might=army.total, away=0, modifiers=tuple(kept))


def ending(state: State) -> Outcome | None:
    """Ruling: an army with no Might has lost; a garrison that lasts until relief has won."""
    siege, (first, second) = state.besieged, state.armies
    if not (first.total and second.total):
        left = [army.side for army in state.armies if army.total]
        if not left:
            return Outcome(None, Reason.DESTROYED)
        if (loser := state.armies[1 - left[0]]).disbanded:
            return Outcome(left[0], Reason.WITHDREW)
        return Outcome(left[0], Reason.SURRENDERED if loser.deserted else Reason.DESTROYED)
    if siege.day >= siege.relief and state.phase is DAWN:
        return Outcome(siege.garrison, Reason.OUT_OF_TIME)
    return None
