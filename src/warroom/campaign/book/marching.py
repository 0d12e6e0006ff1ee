"""Marches, voyages and magic roads. All armies move at once."""

from collections.abc import Iterator
from fractions import Fraction
from heapq import heapify, heappop, heappush
from itertools import pairwise
from math import ceil, fsum

from msgspec.structs import replace

from warroom.armies.model import Condition, Pace
from warroom.campaign.book import facts, news, places
from warroom.campaign.book.country import Gait, days_by
from warroom.campaign.book.state import Army, Do, Order
from warroom.campaign.book.war import War
from warroom.engine.board import Point
from warroom.engine.table import Table
from warroom.rules.yfb.book.march import fatigue, toll
from warroom.rules.yfb.scenario.fielding import MAGIC, USUAL_MIGHT
from warroom.rules.yfb.scenario.legs import Way
from warroom.rules.yfb.scenario.points import POINT

WAYS = {Do.SAIL: Way.SAIL, Do.MAGIC_ROAD: Way.MAGIC_ROAD}
SHAKEN_BY_FATIGUE = 3
"""The fatigue at which an army is shaken, in half points of Might."""
_ROUNDING = 1e-9


def is_mounted(army: Army) -> bool:
    return not army.wagons and all(each.kind.mounted or each.flies for each in army.ranks)


def gait(army: Army) -> Gait:
    """Source (yfb 5.5): an army keeps the pace of its slowest troops. House: wagons are slow."""
    mounted = is_mounted(army)
    slowest = (each.pace for each in army.ranks if mounted or not each.kind.mounted)
    pace = Pace.SLOW if army.wagons else max(slowest, key=[*Pace].index, default=Pace.AVERAGE)
    return Gait(pace, mounted, army.order.forced)


def hex_days(war: War, army: Army) -> Iterator[float]:
    """How long each hex of its route takes to enter. House: foraging halves the march."""
    if way := WAYS.get(army.order.do):
        each = days_by(way, war.country.region.km, war.options.wind)
        return (each for _ in army.route)
    usual, slower = gait(army), 2 if army.order.foraging else 1
    return (war.country.days(*step, usual) * slower for step in pairwise((army.at, *army.route)))


def days_to_go(war: War, army: Army) -> int:
    """Counting today, so that 1 is an arrival before tonight."""
    days = [*hex_days(war, army)]
    return ceil(fsum(days) - army.progress * days[0] - _ROUNDING) if days else 0


def can_pay_toll(army: Army, days: int) -> bool:
    """Source (yfb 5.5): a magic road costs Magic each day, of which a rest gives all back."""
    might = USUAL_MIGHT * POINT
    magic = fsum(each.troops * MAGIC[each.kind] for each in army.regiments) / army.troops
    return toll(Fraction(army.road_days + days), might) <= magic * might


def weariness(army: Army) -> Condition:
    """Source (yfb 5.5): forced marches tire an army until it rests. House: so does hunger."""
    worn = fatigue(Fraction(army.forced_days))
    if army.shaken or worn >= SHAKEN_BY_FATIGUE:
        return Condition.SHAKEN
    return Condition.TIRED if worn or army.hungry else Condition.FRESH


def march(war: War, table: Table) -> None:
    """House: armies enter hexes in the order of the time of day, and halt where they meet a foe."""
    for army in [*war.armies.values()]:
        if army.order.do is Do.PURSUE:
            _follow_the_trail(war, army, table)
    marchers = [each for each in war.armies.values() if each.route]
    for army in [each for each in war.armies.values() if each.marched or each.route]:
        war.change(army, marched=bool(army.route), inside=army.inside and not army.route)
    walked = _walk(war, marchers, table)
    for before in marchers:
        army, order = war.armies[before.id], before.order
        forced, on_road = army.forced_days + order.forced, order.do is Do.MAGIC_ROAD
        days = army.road_days + on_road
        army = war.change(army, forced_days=forced, road_days=days, foraged=order.foraging)
        if hexes := walked[army.id]:
            war.tell(table, facts.Marched, war.with_allies(army.faction), army, (before.at, *hexes))
        if not army.route and order.do is not Do.PURSUE:
            stays = order if order.do is Do.BESIEGE else Order()
            war.tell(table, facts.Arrived, [army.faction], war.change(army, order=stays))


def _walk(war: War, marchers: list[Army], table: Table) -> dict[str, list[Point]]:
    """The hexes that each has entered today."""
    standing = {at: {each.id: each for each in there} for at, there in war.by_hex().items()}
    days = {each.id: hex_days(war, each) for each in marchers}
    taking = {key: next(each) for key, each in days.items()}
    due = [((1 - each.progress) * taking[each.id], each.id) for each in marchers]
    walked: dict[str, list[Point]] = {each.id: [] for each in marchers}
    halted = {each.id for each in marchers if _is_shut_in(war, each)}
    heapify(due)
    while due:
        time, key = heappop(due)
        army = war.armies[key]
        if key in halted:
            war.change(army, progress=0)
        elif time > 1 + _ROUNDING:
            war.change(army, progress=1 - (time - 1) / taking[key])
        else:
            standing.get(army.at, {}).pop(key, None)
            walked[key].append((army := _enter(war, army, time)).at)
            if not army.away:
                there = standing.setdefault(army.at, {})
                halted |= _meet(war, army, [war.armies[each] for each in there], table)
                there[key] = army
            if army.route and key not in halted:
                taking[key] = next(days[key])
                heappush(due, (time + taking[key], key))
    return walked


def _is_shut_in(war: War, army: Army) -> bool:
    """House: a garrison that marches out by land meets the besiegers, unless they leave too."""
    if not army.inside or army.order.do in WAYS:
        return False
    staying = (each for each in war.present(army.at) if not (each.route or each.inside))
    return any(not war.friendly(army.faction, each.faction) for each in staying)


def _enter(war: War, army: Army, time: float) -> Army:
    at, route, order = army.route[0], army.route[1:], army.order
    if order.via and order.via[0] == at:
        order = replace(order, via=order.via[1:])
    away, arrived = bool(route) and order.do in WAYS, round(war.day - 1 + time, 6)
    return war.change(
        army,
        at=at,
        route=route,
        order=order,
        came_from=army.at,
        progress=0,
        arrived=arrived,
        away=away,
    )


def _meet(war: War, army: Army, others: list[Army], table: Table) -> set[str]:
    """The armies that halt. House: an ambusher who has not been seen here surprises."""
    places.take_if_unguarded(war, army, others, table)
    foes = [e for e in others if not e.inside and not war.friendly(army.faction, e.faction)]
    for foe in foes:
        if foe.order.do is Do.AMBUSH and not news.has_been_seen_there(war, foe, army.faction):
            war.set(ambushes=(*war.state.ambushes, foe.id))
    return {each.id for each in (army, *foes)} if foes else set()


def _follow_the_trail(war: War, army: Army, table: Table) -> None:
    """House: a pursuer makes for where its quarry was last seen, and gives up if it is gone."""
    seen = news.sighting(war, army.faction, army.order.quarry)
    route = war.country.route(army.at, seen.at) if seen else None
    if route is None or (seen and seen.gone and not route):
        war.tell(
            table, facts.LostTheTrail, [army.faction], war.change(army, order=Order(), route=())
        )
    elif route != army.route:
        war.change(army, route=route, progress=army.progress * (route[:1] == army.route[:1]))


def fall_back(war: War, army: Army, table: Table, days: float = 1) -> None:
    """House: an army falls back towards its nearest friends, by hexes that hold no enemy."""
    country, usual = war.country, gait(army)._replace(forced=False)
    taken = {e.at for e in war.armies.values() if not war.friendly(army.faction, e.faction)}
    friends = [at for at in war.setting.sites if war.is_friendly_place(at, army.faction)]
    friends += [e.at for e in war.armies.values() if war.friendly(army.faction, e.faction)]
    safe = [at for at in friends if at not in taken] or [army.came_from or army.at]
    goal = min(safe, key=lambda at: country.lattice.distance(army.at, at))
    at, trail = army.at, [army.at]
    while len(trail) == 1 or at != goal:
        free = [
            to for to in country.around(at) if country.is_land(to) and to not in (*taken, *trail)
        ]
        to = min(free, key=lambda to: country.lattice.remoteness(to, goal), default=None)
        if to is None or ((days := days - country.days(at, to, usual)) < 0 and len(trail) > 1):
            break
        trail.append(at := to)
    moved = {"came_from": trail[-2], "arrived": war.day} if trail[1:] else {}
    army = war.halt(army, at=at, **moved)
    war.tell(table, facts.FellBack, war.with_allies(army.faction), army)


def rest(war: War, army: Army, table: Table) -> None:
    """Source (yfb 5.5): a day of rest clears fatigue. House: three make a shaken army fresh.

    An army rests when it is ordered to, or stands in a friendly place, and has eaten.
    """
    at_ease = army.order.do is Do.REST or war.is_friendly_place(army.at, army.faction)
    if army.marched or army.inside or army.hungry or not at_ease:
        if army.rested:
            war.change(army, rested=0)
    elif army.rested < (needed := war.options.rest_to_recover):
        army = war.change(army, rested=army.rested + 1, forced_days=0, road_days=0)
        worn = army.shaken or any(each.condition is not Condition.FRESH for each in army.regiments)
        if army.rested == needed and (worn or army.order.do is Do.REST):
            fresh = tuple(replace(each, condition=Condition.FRESH) for each in army.regiments)
            army = war.change(army, shaken=False, regiments=fresh, order=Order())
            war.tell(table, facts.Recovered, [army.faction], army)
