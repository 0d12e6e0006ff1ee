"""Factions and armies in figures."""

from warroom.campaign.book import ending, food, marching, people
from warroom.campaign.book.state import Army
from warroom.campaign.book.war import War
from warroom.campaign.interface.picture import PLACE
from warroom.campaign.interface.wording import orders
from warroom.engine.picture import Bar, Fact, Gauge, Sheet
from warroom.engine.previews import Profile
from warroom.engine.ruleset import Muster
from warroom.engine.seats import Seen, Side
from warroom.text.wording import counted, listed


def faction(war: War, side: Side) -> Muster:
    held = [place.name for place, _, holding in war.each_place() if holding.held_by == side]
    armies = tuple(_army(war, each) for each in war.armies.values() if each.faction == side)
    apart = tuple(each.name for each in war.state.people if each.faction == side and not each.army)
    facts = (Fact("Places", listed(held) or "none", Seen.ALL),)
    stats: dict[str, int | float | None] = {"places": len(held), "worth": ending.worth(war, side)}
    fate = "out" * war.factions[side].out
    return Muster(
        war.setting.names[side],
        stats,
        facts,
        armies,
        apart,
        fate,
        account=people.account(war, side),
    )


def _army(war: War, army: Army) -> Muster:
    facts = tuple(each for each in gauges(war, army) if isinstance(each, Fact))
    names = tuple(each.name for each in people.characters_with(war, army))
    return Muster(
        army.name, {"troops": army.troops, "food": int(army.food)}, facts, (), names, ids=(army.id,)
    )


def gauges(war: War, army: Army) -> list[Gauge]:
    shared, own = Seen.among(war.with_allies(army.faction)), Seen.own(army.faction)
    due = f", arriving on day {war.day - 1 + marching.days_to_go(war, army)}" * bool(army.route)
    rows = tuple(
        (
            e.name,
            f"{e.troops:,}",
            e.kind.value,
            e.quality.value,
            f"{sum(r.people for r in e.returning):,}",
        )
        for e in army.regiments
    )
    names = listed(each.name for each in people.characters_with(war, army))
    return [
        Fact("At", war.setting.where(army.at), shared),
        Fact("Orders", orders(war.setting, army) + due, own),
        Bar("Food", counted(int(army.food), "day"), shared, army.food, food.capacity(war, army)),
        Fact("General", f"{army.general or 'unnamed'} ({army.skill})", shared),
        Fact("Condition", marching.weariness(army).value, shared),
        *[Fact("Characters", names, own)] * bool(names),
        Sheet(
            "Regiments",
            f"{army.troops:,}",
            shared,
            ("Regiment", "Troops", "Kind", "Quality", "Away"),
            rows,
        ),
    ]


def profile(known: War, counter: str) -> Profile:
    if army := known.armies.get(counter):
        return Profile(tuple(gauges(known, army)))
    if not counter.startswith(PLACE):
        return Profile()
    at = known.country.region.hex(counter.removeprefix(PLACE))
    place, holding = known.setting.place(at), known.holding(at)
    assert place and holding
    side = holding.held_by
    told = {
        "Held by": "nobody" if side is None else known.setting.names[side],
        "Worth": place.worth,
    }
    told |= {"Walls": place.walls or "none", "Recruits a month": f"{place.recruits:,}"}
    friends = Seen.GM if side is None else Seen.among(known.with_allies(side))
    stores = Bar(
        "Stores", counted(int(holding.food), "day"), friends, holding.food, place.food or 1
    )
    return Profile((*(Fact(label, str(text), Seen.ALL) for label, text in told.items()), stores))
