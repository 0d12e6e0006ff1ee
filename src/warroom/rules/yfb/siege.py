"""A siege day, in the book's order, and the fights that break out in it."""

from msgspec.structs import replace

from warroom.engine.events import Outcome, Reason
from warroom.engine.seats import SIDES
from warroom.engine.table import Table
from warroom.rules.yfb import hunger, magic, rounds, siege_telling, spotlight, telling, walls
from warroom.rules.yfb.intelligence import may_spend
from warroom.rules.yfb.muster import FATIGUE
from warroom.rules.yfb.points import POINT
from warroom.rules.yfb.setting import Setting
from warroom.rules.yfb.siege_decisions import GiveOrders
from warroom.rules.yfb.state import Army, Battle, Fight, Orders, Phase, Stance, Traces
from warroom.rules.yfb.telling import tell_each


def dawn(battle: Battle, setting: Setting, table: Table) -> Battle:
    """Both sides give their orders unseen. Any spells in them are cast first."""
    orders = rounds.ask_both(GiveOrders, battle, setting, table)
    siege, (first, second) = battle.besieged, battle.armies
    armies = _under(orders[0], first), _under(orders[1], second)
    after = replace(battle, armies=armies, siege=replace(siege, day=siege.day + 1, news=""))
    tell_each(table, lambda: siege_telling.orders(battle, after))
    if orders[0].spell or orders[1].spell:
        spells = setting.spells.get(orders[0].spell), setting.spells.get(orders[1].spell)
        return rounds.begin_casting(
            after.with_siege(news="A spell was cast."), spells, setting, table
        )
    return noon(after, setting, table)


def _under(orders: Orders, army: Army) -> Army:
    camp = replace(army.encamped, orders=orders, alarm="", dawn_magic=army.magic)
    return replace(army, camp=camp)


def noon(battle: Battle, setting: Setting, table: Table) -> Battle:
    """Food is eaten, hunger tells, food is found, the walls are attacked, and a fight may begin."""
    forage, (first, second) = battle.besieged.forage, battle.armies
    armies = (
        _provisioned(first, forage, setting, table),
        _provisioned(second, forage, setting, table),
    )
    battle = replace(battle, armies=armies)
    if ending(battle):
        return battle
    battle = _breach(battle, setting, table)
    if ending(battle):
        return battle
    if fight := _fight_ordered(battle):
        return _begin(battle, fight, table)
    return dusk(battle, setting, table)


def _provisioned(army: Army, forage: int, setting: Setting, table: Table) -> Army:
    fed = hunger.fed(army)
    after = thinned = hunger.thinned(fed)
    if army.encamped.orders.foragers and thinned.might:
        after = hunger.foraged(thinned, forage)
    after = hunger.harvested(after)
    if alarm := _alarm(army, thinned, after):
        after = after.with_camp(alarm=alarm)
    tell_each(table, lambda: siege_telling.provisions(army, fed, thinned, after, setting))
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
    now = hunger.days_of_food(after, hunger.ration(after))
    if now in (0, 1) and now != hunger.days_of_food(army, hunger.ration(army)):
        return f"The stores {'will be empty tomorrow' if now else 'cannot meet the rations'}."
    return ""


def _breach(battle: Battle, setting: Setting, table: Table) -> Battle:
    siege = battle.besieged
    besieger = battle.armies[1 - siege.garrison]
    if not (siege.wall and besieger.encamped.orders.breachers):
        return battle
    army, damage = walls.breaching(besieger, battle.armies[siege.garrison])
    if army.might < besieger.might:
        army = army.with_camp(alarm="The defenders are killing those sent against the walls.")
    after = magic.battered(battle.having(army), damage)
    tell_each(table, lambda: siege_telling.breaching(battle, after, damage, setting))
    return after


def _fight_ordered(battle: Battle) -> Fight | None:
    """A sortie meets an assault in the open. An army too weak with hunger can make neither."""
    siege = battle.besieged
    if _attacks(battle.armies[siege.garrison]):
        return Fight.SORTIE
    if _attacks(battle.armies[1 - siege.garrison]):
        return Fight.ESCALADE if siege.wall else Fight.BREACH
    return None


def _attacks(army: Army) -> bool:
    return army.encamped.orders.attack and army.might > 0 and not hunger.helpless(army)


def _begin(battle: Battle, fight: Fight, table: Table) -> Battle:
    """It is an ordinary battle, with a full pool of Strategy."""
    table.tell(lambda: siege_telling.fight_begins(battle, fight))
    first, second = (
        replace(army, strategy=army.full_strategy, bloodied=False, traces=Traces())
        for army in battle.armies
    )
    after = battle.with_siege(fight=fight, began=battle.rounds, sheltered=fight is not Fight.SORTIE)
    after = replace(after, armies=(first, second), phase=Phase.CONTACT, quiet=0)
    for army in after.armies:
        if hunger.helpless(army):
            table.tell(lambda: siege_telling.helpless(army))  # noqa: B023 (it is called at once)
            return replace(after, outcome=Outcome(1 - army.side, Reason.SURRENDERED))
    return after


def after_the_fight(battle: Battle, result: Outcome, table: Table) -> Battle:
    """Won by the attacker, it ends the siege. Otherwise those who fled rejoin, and it goes on.

    A besieger that a sortie beats also goes on, if it has foragers to come back.
    """
    siege = battle.besieged
    attacker = siege.garrison if siege.fight is Fight.SORTIE else 1 - siege.garrison
    missed = battle.armies[1 - attacker].away and result.reason is not Reason.WITHDREW
    first, second = map(_regrouped, battle.armies)
    left = [army.side for army in (first, second) if army.total]
    if (result.winner == attacker and not missed) or len(left) < 2:
        if result.winner is None and left:
            result = Outcome(left[0], Reason.DESTROYED)
        return replace(battle, outcome=result)
    table.tell(lambda: siege_telling.fight_ends(battle))
    after = battle.with_siege(fight=None, sheltered=False, news=f"The {siege.fight} is over.")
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


def dusk(battle: Battle, setting: Setting, table: Table) -> Battle:
    """Passive combat, and then the end of the day, unless there is damage to heal first."""
    if battle.phase is Phase.DUSK:
        battle = battle.with_siege(fought_on=battle.besieged.day)
    first, second = battle.armies
    if first.missile or second.missile or any(walls.volley(first) + walls.volley(second)):
        battle = _passive_combat(battle, setting, table)
        if any(army.wound and may_spend(army, 1, setting) for army in battle.armies):
            return replace(battle, phase=Phase.VOLLEY_HEALING)
        battle = _tended(battle, (0, 0), setting, table)
    return _nightfall(battle, setting, table)


def volley_healing(battle: Battle, setting: Setting, table: Table) -> Battle:
    healed = rounds.ask_healing(battle, setting, table)
    return _nightfall(_tended(battle, healed, setting, table), setting, table)


def _passive_combat(battle: Battle, setting: Setting, table: Table) -> Battle:
    """Each side's missile Might is matched against the other's (6.4), so at most one does harm.

    With no missile troops, Magic only defends. A gamble is lost if its volley does no harm.
    """
    armies, cover = [*battle.armies], setting.options.siege_cover
    backing = walls.volley(armies[0]), walls.volley(armies[1])
    fire = walls.fire(armies[0], *backing[0]), walls.fire(armies[1], *backing[1])
    dealt = [0, 0]
    for side in SIDES:
        if armies[side].missile and (damage := walls.shot(fire[side], fire[1 - side], cover)):
            dealt[side] = rounds.ruled_damage(armies[1 - side], damage, table)
    if not (any(dealt) or any(backing[0] + backing[1])):
        return battle
    for side, (spent, gamble) in enumerate(backing):
        army = armies[side].killed(0 if dealt[side] else POINT * gamble)
        armies[side] = replace(army, magic=army.magic - POINT * spent, wound=dealt[1 - side])
    after = replace(battle, armies=(armies[0], armies[1]))
    tell_each(table, lambda: siege_telling.volleys(battle, backing, dealt, setting))
    telling.losses("losses", "in a failed gamble", battle, after, setting, table)
    return after.with_siege(news="The shooting is drawing blood.") if any(dealt) else after


def _tended(battle: Battle, healed: tuple[int, int], setting: Setting, table: Table) -> Battle:
    first, second = battle.armies
    if not (first.wound or second.wound):
        return battle
    armies = walls.tended(first, healed[0]), walls.tended(second, healed[1])
    after = replace(battle, armies=armies)
    telling.aftermath(battle, healed, after, setting, table)
    return after


def _nightfall(battle: Battle, setting: Setting, table: Table) -> Battle:
    """The spotlight, and the recovery of Magic."""
    if setting.options.spotlight and not ending(battle):
        table.show(battle)
        battle = spotlight.spotlight(battle, table)
    siege, (first, second) = battle.besieged, battle.armies
    fought = siege.fought_on == siege.day
    armies = _at_night(first, fought, setting), _at_night(second, fought, setting)
    after = replace(battle, armies=armies, phase=Phase.DAWN)
    tell_each(table, lambda: siege_telling.night(battle, after, setting))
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


def ending(battle: Battle) -> Outcome | None:
    """An army with no Might left has lost; a garrison that lasts out the day of relief has won."""
    siege, (first, second) = battle.besieged, battle.armies
    if not (first.total and second.total):
        left = [army.side for army in battle.armies if army.total]
        if not left:
            return Outcome(None, Reason.DESTROYED)
        deserted = battle.armies[1 - left[0]].deserted
        return Outcome(left[0], Reason.SURRENDERED if deserted else Reason.DESTROYED)
    if siege.day >= siege.relief and battle.phase is Phase.DAWN:
        return Outcome(siege.garrison, Reason.OUT_OF_TIME)
    return None
