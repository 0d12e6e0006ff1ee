"""The referee's words for each fact of a war. The past tense suits singular and plural names."""

from msgspec.structs import replace

from warroom.campaign.book import facts
from warroom.campaign.book.state import Army, Do, Sighting
from warroom.campaign.book.war import Setting, WarFact
from warroom.engine.events import Event
from warroom.engine.facts import worded
from warroom.engine.ladder import level_name
from warroom.engine.seats import Seen, Side
from warroom.text.wording import counted, listed

KINDS = (
    *("orders", "split", "merge", "food", "character", "march", "arrival", "lost trail"),
    *("recovery", "sighting", "contact", "treachery", "walls", "slipping away", "battle joined"),
    *("battle", "losses", "retreat", "destroyed", "siege", "siege day", "siege lifted"),
    *("place taken", "recruits", "low food", "hunger", "out"),
)
ROUTINE = (
    *("orders", "split", "merge", "food", "march", "arrival", "lost trail", "recovery"),
    *("sighting", "contact", "siege day", "recruits", "low food", "reason"),
)
"""The kinds that a short telling of the war leaves out."""


def strength(seen: Sighting) -> str:
    return f"about {seen.size:,}{' horse' * seen.mounted}"


def sighted(setting: Setting, seen: Sighting) -> str:
    where = f"{'in' if seen.inside else 'at'} {setting.where(seen.at)}"
    return f"{strength(seen).capitalize()} of {setting.names[seen.faction]} {where}"


def orders(setting: Setting, army: Army) -> str:
    """Such as "march to Highmere by way of C3, forced"."""
    order = army.order
    goal = setting.where(order.goal) if order.goal else ""
    verbs = {
        Do.MARCH: f"march to {goal}",
        Do.BESIEGE: f"besiege {goal}",
        Do.SAIL: f"sail to {goal}",
        Do.MAGIC_ROAD: f"take the magic road to {goal}",
        Do.PURSUE: "pursue the enemy",
        Do.AMBUSH: "lie in ambush",
        Do.HOLD: "hold the walls" if army.inside else "hold",
    }
    via = f" by way of {listed(map(setting.where, order.via))}" * bool(order.via)
    return (
        verbs.get(order.do, order.do)
        + via
        + ", forced" * order.forced
        + ", foraging" * order.foraging
    )


def _event(fact: WarFact, text: str, side: Side | None, *working: str, **numbers: int) -> Event:
    everybody = len(fact.told_to) == len(fact.setting.names) and fact.kind in _PUBLIC
    seen_by = Seen.ALL if everybody else Seen.among(fact.told_to)
    units = (fact.army.id,) if isinstance(fact, facts.ArmyFact) else ()
    return Event(fact.kind, text, seen_by, side, working, {**numbers}, units)


_PUBLIC = ("place taken", "out", "treachery")
"""The audience hears of these too."""


def _did(fact: facts.ArmyFact, deed: str, *working: str, **numbers: int) -> Event:
    return _event(fact, f"{fact.army.name} {deed}.", fact.army.faction, *working, **numbers)


def _where(fact: facts.ArmyFact) -> str:
    return fact.setting.where(fact.army.at)


@worded.register
def _(fact: facts.Ordered) -> Event:
    return _did(fact, f"had orders to {orders(fact.setting, fact.army)}")


@worded.register
def _(fact: facts.Divided) -> Event:
    return _did(fact, f"detached {fact.part.troops:,} at {_where(fact)}, as {fact.part.name}")


@worded.register
def _(fact: facts.Merged) -> Event:
    return _did(fact, f"took in {fact.part.name} at {_where(fact)}, making {fact.army.troops:,}")


@worded.register
def _(fact: facts.HandedOver) -> Event:
    return _did(fact, f"gave {counted(round(fact.days), 'day')} of food to {fact.receiver.name}")


@worded.register
def _(fact: facts.CharacterMoved) -> Event:
    return _did(fact, f"took {fact.name} along")


@worded.register
def _(fact: facts.Marched) -> Event:
    region = fact.setting.campaign.map
    verb = "sailed" if fact.army.order.do is Do.SAIL else "marched"
    km = region.km * (len(fact.hexes) - 1)
    return _did(
        fact, f"{verb} {km:,} km to {_where(fact)}", ", ".join(map(region.name, fact.hexes)), km=km
    )


@worded.register
def _(fact: facts.Arrived) -> Event:
    return _did(fact, f"reached {_where(fact)}")


@worded.register
def _(fact: facts.LostTheTrail) -> Event:
    return _did(fact, f"lost the trail at {_where(fact)}")


@worded.register
def _(fact: facts.Recovered) -> Event:
    return _did(fact, "had rest enough")


@worded.register
def _(fact: facts.Sighted) -> Event:
    return _event(fact, f"Sighted: {sighted(fact.setting, fact.sighting)}.", fact.told_to[0])


@worded.register
def _(fact: facts.Met) -> Event:
    names = listed(fact.setting.names[each] for each in fact.factions)
    return _event(fact, f"{names} met at {fact.setting.where(fact.at)}.", None)


@worded.register
def _(fact: facts.Betrayed) -> Event:
    traitor, victim = fact.setting.names[fact.traitor], fact.setting.names[fact.victim]
    if fact.openly:
        return _event(fact, f"Treachery! {traitor} turned on {victim}.", fact.traitor)
    return _event(fact, f"{traitor} secretly turned against {victim}.", fact.traitor)


@worded.register
def _(fact: facts.WentInside) -> Event:
    name, place = fact.setting.names[fact.faction], fact.setting.where(fact.at)
    return _event(fact, f"{name} went within the walls of {place}.", fact.faction)


@worded.register
def _(fact: facts.TriedToSlipAway) -> Event:
    name, place = fact.setting.names[fact.faction], fact.setting.where(fact.at)
    how = "unopposed"
    if fact.results:
        how = f"Tactics {level_name(fact.results[0])} against {level_name(fact.results[1])}"
    deed = "slipped away from" if fact.away else "failed to slip away from"
    return _event(fact, f"{name} {deed} {place} ({how}).", fact.faction)


@worded.register
def _(fact: facts.BattleJoined) -> Event:
    met, where = fact.encounter, fact.setting.where(fact.encounter.at)
    names = [fact.setting.names[each] for each in met.factions]
    text = f"{names[1]} {'attacked' if met.held else 'clashed with'} {names[0]} at {where}."
    if met.surprised is not None:
        text = f"{names[1 - met.surprised]} ambushed {names[met.surprised]} at {where}."
    late = any(each.late for side in met.sides for each in side)
    return _event(fact, text + " Help came from nearby." * late, None)


@worded.register
def _(fact: facts.BattleEnded) -> Event:
    fought, names = fact.fought, fact.setting.names
    what = f"{'siege' if fought.siege else 'battle'} of {fact.setting.where(fought.at)}"
    if fought.winner is None:
        return _event(fact, f"The {what} was a draw.", None, battle=fought.battle)
    loser = names[sum(fought.factions) - fought.winner]
    text = f"{names[fought.winner]} beat {loser} at the {what}."
    return _event(fact, text, fought.winner, battle=fought.battle)


def _toll(people: dict[str, int]) -> str:
    words = {"fled": "scattered", "left": "gone"}
    return listed(f"{number:,} {words.get(how, how)}" for how, number in people.items() if number)


@worded.register
def _(fact: facts.Suffered) -> Event:
    totals = {how: sum(each[how] for _, each in fact.losses) for how in fact.losses[0][1]}
    working = (f"{regiment.name}: {_toll(each)}" for regiment, each in fact.losses)
    return _did(fact, f"had {_toll(totals)}", *working, **totals)


@worded.register
def _(fact: facts.FellBack) -> Event:
    return _did(fact, f"fell back to {_where(fact)}")


@worded.register
def _(fact: facts.Destroyed) -> Event:
    return _event(fact, f"Nothing was left of {fact.army.name}.", fact.army.faction)


@worded.register
def _(fact: facts.CharacterChanged) -> Event:
    told = _event(fact, f"{fact.name} is now {fact.health}.", fact.faction)
    return replace(told, characters=(fact.name,))


@worded.register
def _(fact: facts.SiegeBegan) -> Event:
    garrison, besieger = (fact.setting.names[each] for each in fact.factions)
    text = f"{besieger} laid siege to {garrison} in {fact.setting.where(fact.at)}."
    return _event(fact, text, fact.factions[1])


@worded.register
def _(fact: facts.SiegeLifted) -> Event:
    return _event(fact, f"The enemy was gone from before {fact.setting.where(fact.at)}.", None)


@worded.register
def _(fact: facts.PlaceTaken) -> Event:
    names = fact.setting.names
    loser = "" if fact.loser is None else f" from {names[fact.loser]}"
    return _event(
        fact, f"{names[fact.taker]} took {fact.setting.where(fact.at)}{loser}.", fact.taker
    )


@worded.register
def _(fact: facts.Recruited) -> Event:
    return _did(fact, f"raised {counted(fact.people, 'recruit')} at {_where(fact)}")


@worded.register
def _(fact: facts.FoodIsLow) -> Event:
    return _did(fact, f"had food for only {counted(int(fact.army.food), 'day')}")


@worded.register
def _(fact: facts.WentHungry) -> Event:
    toll = _toll({"deserted": fact.deserted, "dead": fact.dead})
    deed = f"had gone hungry for {counted(fact.army.hungry, 'day')}" + f": {toll}" * bool(toll)
    return _did(fact, deed, deserted=fact.deserted, dead=fact.dead)


@worded.register
def _(fact: facts.FactionOut) -> Event:
    text = f"{fact.setting.names[fact.faction]} went out of the war, with no army and no place."
    return _event(fact, text, fact.faction)
