"""What a faction may tell its armies in the morning, and when that is refused."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from warroom.armies.model import MOST_REGIMENTS
from warroom.campaign.book import facts, food, marching, news, people, places, secrets, sieges
from warroom.campaign.book.country import Route
from warroom.campaign.book.state import Army, Do, Order, Regiment
from warroom.campaign.book.war import Setting, War
from warroom.engine.decisions import Decision
from warroom.engine.errors import Illegal
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.rules.yfb.scenario.legs import Way

_NO_WAY = {
    Way.LAND: "There is no way by land from {start} to {goal}. Sail from a port.",
    Way.SAIL: "No water or river leads from {start} to {goal}.",
    Way.MAGIC_ROAD: "No magic road leads from {start} to {goal}.",
}


class Command(Struct, frozen=True):
    army: str


class Give(Command, frozen=True):
    order: Order


class Split(Command, frozen=True):
    """In a place, this is how a garrison is left."""

    parts: tuple[tuple[str, int], ...]
    """Regiments by id, each with how many of it go."""
    name: str = ""


class Merge(Command, frozen=True):
    into: str


class HandOver(Command, frozen=True):
    to: str
    days: int
    """Of the giver's food."""


class TakeCharacter(Command, frozen=True):
    name: str


class Surrender(Command, frozen=True):
    pass


Commands = tuple[Command, ...]


@dataclass
class ChooseOrders(Decision[Commands]):
    """Asked of every faction every day, so that being asked tells nothing. Mostly it is routine."""

    side: Side
    _war: War

    secret = True

    @property
    def key(self) -> str:
        return f"{self.side}/orders"

    @property
    def setting(self) -> Setting:
        return self._war.setting

    @property
    def alerted(self) -> bool:
        return self._war.factions[self.side].alerted

    def known(self) -> War:
        """A copy of the war as the faction knows it, to read or to try commands on."""
        return War(self._war.setting, secrets.known(self._war, self.side))

    def legal(self) -> list[Commands]:
        return [()]


def carry_out(war: War, side: Side, commands: Iterable[Command], table: Table) -> None:
    """Raises `Illegal` at the first that cannot be."""
    for command in commands:
        army = own_army(war, side, command.army)
        match command:
            case Give(_, order):
                war.tell(table, facts.Ordered, [side], give(war, army, order))
            case Split(_, parts, name):
                _split(war, army, dict(parts), name, table)
            case Merge(_, into):
                _merge(war, army, _beside(army, own_army(war, side, into)), table)
            case HandOver(_, to, days):
                _hand_over(war, army, to, days, table)
            case TakeCharacter(_, name):
                _take_character(war, army, name, table)
            case Surrender():
                if not army.inside:
                    raise Illegal(
                        f"{army.name} is not under siege, and has nobody to surrender to."
                    )
                sieges.surrender(war, army, table)


def own_army(war: War, side: Side, key: str) -> Army:
    if (army := war.armies.get(key)) is None or army.faction != side:
        raise Illegal(f"{war.setting.names[side]} has no such army.")
    return army


def give(war: War, army: Army, order: Order) -> Army:
    """House: an order stands until it is done. A march keeps its progress into the same hex."""
    if army.away and order.do is not army.order.do:
        raise Illegal(f"{army.name} must first land or leave the road. Give it another goal.")
    if (order.forced or order.foraging) and order.do not in (Do.MARCH, Do.PURSUE, Do.BESIEGE):
        raise Illegal("Only a march by land can be forced, or forage.")
    if order.forced and order.foraging:
        raise Illegal("A march is forced or foraging, and not both.")
    if order.do is Do.AMBUSH and army.inside:
        raise Illegal(f"{army.name} is shut in, and cannot lie in ambush.")
    route = route_for(war, army, order)
    same_way = route[:1] == army.route[:1] and marching.WAYS.get(order.do) == marching.WAYS.get(
        army.order.do
    )
    rested = army.rested * (order.do is not Do.REST or army.order.do is Do.REST)
    given = replace(
        army, order=order, route=route, progress=army.progress * same_way, rested=rested
    )
    if order.do is Do.MAGIC_ROAD and not marching.can_pay_toll(
        given, marching.days_to_go(war, given)
    ):
        raise Illegal(f"{army.name} has too little Magic for so long a road. Rest, or bring mages.")
    war.armies[army.id] = given
    return given


def route_for(war: War, army: Army, order: Order) -> Route:
    """House: the route is the quickest, through any waypoints."""
    where, goal = war.setting.where, order.goal
    if order.do is Do.PURSUE:
        if (seen := news.sighting(war, army.faction, order.quarry)) is None:
            raise Illegal("Only an army that has been sighted can be pursued.")
        goal = seen.at
    if goal is None:
        return ()
    if order.do is Do.BESIEGE and not ((place := war.setting.place(goal)) and place.walls):
        raise Illegal(f"{where(goal)} has no walls to besiege. March there instead.")
    if order.do is Do.SAIL and not army.away:
        port = war.setting.place(army.at)
        if not (port and port.port and war.is_friendly_place(army.at, army.faction)):
            raise Illegal(
                f"{army.name} has no boats at {where(army.at)}. March to a friendly port."
            )
    way, route = marching.WAYS.get(order.do, Way.LAND), Route()
    for start, end in pairwise((army.at, *order.via, goal)):
        if (leg := war.country.route(start, end, way)) is None:
            raise Illegal(_NO_WAY[way].format(start=where(start), goal=where(end)))
        route += leg
    if not route and order.do not in (Do.BESIEGE, Do.PURSUE):
        raise Illegal(f"{army.name} is at {where(goal)} already.")
    return route


def _beside(army: Army, other: Army) -> Army:
    if other is army:
        raise Illegal("Choose another army.")
    if (other.at, other.inside) != (army.at, army.inside) or other.away or army.away:
        raise Illegal(f"{army.name} and {other.name} are not in the same place.")
    return other


def _split(war: War, army: Army, parts: dict[str, int], name: str, table: Table) -> None:
    """House: both parts have the same days of food. Wagons and stragglers stay with the first."""
    if army.away:
        raise Illegal(f"{army.name} must first land or leave the road.")
    if not places.has_room(war, army.faction):
        raise Illegal("The faction has as many armies as it may. Merge two first.")
    kept: list[Regiment] = []
    going: list[Regiment] = []
    for each in army.regiments:
        if not 0 <= (troops := parts.pop(each.id, 0)) <= each.troops:
            raise Illegal(f"{each.name} has {each.troops:,}, so {troops:,} cannot go.")
        if troops and troops == each.troops:
            going.append(each)
            continue
        kept.append(replace(each, troops=each.troops - troops))
        if troops:
            key = places.new_id(war, army.faction)
            going.append(replace(each, id=key, troops=troops, returning=()))
    if parts or not going or not any(each.troops for each in kept):
        raise Illegal(f"Choose some of the troops of {army.name}, and not all of them.")
    place = war.setting.place(army.at)
    usual = f"Garrison of {place.name}" if place else f"Part of {army.name}"
    name = places.army_name(war, army.faction, name or usual[:190])
    key = places.new_id(war, army.faction)
    part = replace(army, id=key, name=name, regiments=(*going,), general="", wagons=False)
    part = replace(
        part, order=Order(), route=(), progress=0, food=min(army.food, war.options.food_carried)
    )
    war.armies[key] = part
    for person in people.characters_with(war, army):
        if any(each.id == person.regiment for each in going):
            people.change_person(war, person, army=key)
    war.tell(table, facts.Divided, [army.faction], war.change(army, regiments=(*kept,)), part)


def _merge(war: War, part: Army, army: Army, table: Table) -> None:
    """House: the food is shared, and the whole is as weary as its wearier part."""
    regiments = {each.id: each for each in army.regiments}
    for each in part.regiments:
        like = replace(each, id="", troops=0, returning=())
        twins = (r for r in regiments.values() if replace(r, id="", troops=0, returning=()) == like)
        if twin := next(twins, None):
            each = replace(
                twin, troops=twin.troops + each.troops, returning=twin.returning + each.returning
            )
        regiments[each.id] = each
    if len(regiments) > MOST_REGIMENTS:
        raise Illegal(f"An army has at most {MOST_REGIMENTS} regiments.")
    both, worst = (army, part), ("forced_days", "road_days", "hungry", "shaken", "wagons")
    eaters = [food.mouths(war, each) for each in both]
    days = round((army.food * eaters[0] + part.food * eaters[1]) / sum(eaters), 3)
    changes = {key: max(getattr(each, key) for each in both) for key in worst}
    if not army.general:
        changes |= {"general": part.general, "skill": part.skill if part.general else army.skill}
    for person in people.characters_with(war, part):
        people.change_person(war, person, army=army.id)
    del war.armies[part.id]
    army = war.change(army, regiments=(*regiments.values(),), food=days, rested=0, **changes)
    war.tell(table, facts.Merged, [army.faction], army, part)


def _hand_over(war: War, army: Army, to: str, days: int, table: Table) -> None:
    """House: food goes to an army of the faction or of an ally, as far as that can carry it."""
    other = war.armies.get(to)
    if other is None or other.faction not in war.with_allies(army.faction):
        raise Illegal("Food can go only to an army of the faction or of an ally.")
    if not 0 < days <= army.food:
        raise Illegal(f"{army.name} has food for {int(army.food)} days.")
    worth = food.mouths(war, army) / food.mouths(war, _beside(army, other))
    given = min(days, max(food.capacity(war, other) - other.food, 0) / worth)
    other = war.change(other, food=round(other.food + given * worth, 3))
    army = war.change(army, food=round(army.food - given, 3))
    war.tell(table, facts.HandedOver, {army.faction: 0, other.faction: 0}, army, other, given)


def _take_character(war: War, army: Army, name: str, table: Table) -> None:
    person = next(
        (p for p in war.state.people if (p.name, p.faction) == (name, army.faction)), None
    )
    if person is None or person.army not in war.armies:
        raise Illegal(f"{name} is with none of the faction's armies.")
    _beside(army, war.armies[person.army])
    people.change_person(war, person, army=army.id, regiment=army.ranks[0].id)
    war.tell(table, facts.CharacterMoved, [army.faction], army, name)
