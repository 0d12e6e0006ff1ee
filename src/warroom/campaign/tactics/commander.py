"""The bot of a faction. It reads only what the faction knows.

Each morning it sends its armies, the strongest first, on the mission that is worth most for the
days that it takes: taking a place, relieving one, or attacking an army. An army that is hungry,
shaken or outmatched goes to its friends instead.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from heapq import nsmallest
from random import Random
from typing import NamedTuple

from warroom.campaign.book import food, places
from warroom.campaign.book.commands import ChooseOrders, Command, Commands, Give, Merge, Split
from warroom.campaign.book.contact import ChooseStance, Stance
from warroom.campaign.book.state import Army, Do, Order, Sighting
from warroom.campaign.book.war import War
from warroom.campaign.tactics.appraisal import might
from warroom.engine.board import Point
from warroom.engine.seats import Side

DESCRIPTION = (
    "A faction takes places, relieves sieges, gathers against a stronger enemy, feeds and rests "
    "its armies, and declines a battle against the odds."
)

TO_ATTACK, TO_STAND, TO_BESIEGE = 1.6, 0.45, 1.1
"""The might that it wants, for each soldier of the enemy's."""
FRESH_NEWS = 4
"""The days for which an army outside walls is thought to be near where it was seen."""
NEAR = 3
"""In hexes: what an enemy can reach in a day."""
SAME_MISSION = 2.0
"""How much more the mission is worth that an army is already on."""
GARRISON_SHARE, GARRISON_FROM = 0.1, 300
MOST_PLACES_WEIGHED, MOST_REGIMENTS_MERGED = 8, 20


class Mission(NamedTuple):
    goal: Point
    worth: float
    needs: float
    """The least might with which to go."""
    do: Do = Do.MARCH


@dataclass
class Planning:
    """One morning's orders, as they are worked out."""

    war: War
    side: Side
    rng: Random
    given: list[Command] = field(default_factory=list)
    sent: dict[Point, float] = field(default_factory=dict)
    """The might that is on its way to each goal."""

    def __post_init__(self) -> None:
        war, day = self.war, self.war.day
        self.distance = war.country.lattice.distance
        self.ours = [each for each in war.armies.values() if each.faction == self.side]
        self.mights = {each.id: might([each]) for each in war.armies.values()}
        seen = [e for e in war.factions[self.side].sightings if not self.is_friend(e.faction)]
        self.in_the_open = [
            each for each in seen if day - each.day <= FRESH_NEWS and not each.inside
        ]
        self.guards: dict[Point, int] = {}
        for each in seen:
            if not each.gone and (war.holding(each.at) or each in self.in_the_open):
                self.guards[each.at] = self.guards.get(each.at, 0) + each.size
        self.homes = [at for at in war.setting.sites if self.is_ours(at)]
        self.wanted = [at for at in war.setting.sites if not self.is_ours(at) or at in self.guards]
        self.threat, self.strength = cache(self._threat), cache(self._strength)
        self.for_a_place = cache(self._for_a_place)
        self.attacks = [
            self._against(each) for each in self.in_the_open if not each.gone and self.ours
        ]

    def is_friend(self, side: Side | None) -> bool:
        return side == self.side or side in self.war.factions[self.side].friends

    def is_ours(self, at: Point) -> bool:
        return (holding := self.war.holding(at)) is not None and self.is_friend(holding.held_by)

    def _threat(self, at: Point) -> int:
        return sum(each.size for each in self.in_the_open if self.distance(each.at, at) <= NEAR)

    def _strength(self, at: Point) -> float:
        """Of the armies that would fight there."""
        near = (e for e in self.war.armies.values() if self.is_friend(e.faction) and e.at == at)
        return sum(self.mights[each.id] for each in near)

    def can_reach(self, army: Army, at: Point) -> bool:
        return self.war.country.island(at) == self.war.country.island(army.at)

    def plan(self) -> Commands:
        free = [e for e in self.ours if not (e.inside or e.away or e.order.stated)]
        free.sort(key=lambda each: -self.mights[each.id])
        for army in (each for each in self.ours if each.order.stated):
            self._count_in(army, army.order.goal or army.at)
        field_armies = [each for each in free if not self._is_garrison(each)]
        joint = self._joint_mission(field_armies)
        merged = self._merge(field_armies, everywhere=joint is not None)
        for army in (each for each in field_armies if each.id not in merged):
            if army.route and not self.war.factions[self.side].alerted:  # Nothing has changed.
                self._count_in(army, army.route[-1])
            else:
                self._order(army, self._choose(army, joint, field_armies[0]))
        return tuple(self.given)

    def _count_in(self, army: Army, goal: Point) -> None:
        self.sent[goal] = self.sent.get(goal, 0) + self.mights[army.id]

    def _joint_mission(self, armies: list[Army]) -> Mission | None:
        """The relief of a place that is too much for the strongest army, but not for all."""
        besieged = (self.for_a_place(at) for at in self.homes if at in self.guards)
        for mission in sorted(besieged, key=lambda each: -each.worth):
            able = [self.mights[each.id] for each in armies if self.can_reach(each, mission.goal)]
            needs = mission.needs - self.strength(mission.goal)
            if able and able[0] < needs <= sum(able):
                return mission
        return None

    def _merge(self, armies: list[Army], everywhere: bool) -> set[str]:
        """Armies in one hex become one when the enemy is near."""
        leaders: dict[Point, Army] = {}
        merged = set()
        for army in armies:
            leader = leaders.setdefault(army.at, army)
            needed = everywhere or self.threat(army.at) * TO_ATTACK > self.mights[army.id]
            room = len(leader.regiments) + len(army.regiments) <= MOST_REGIMENTS_MERGED
            if leader is not army and needed and room:
                self.given.append(Merge(army.id, leader.id))
                self.mights[leader.id] += self.mights[army.id]
                merged.add(army.id)
        return merged

    def _gather(self, army: Army, mission: Mission, strongest: Army) -> Order:
        """All make for a hex of the strongest's route that is a day short of the enemy."""
        route = (strongest.at, *(self.war.country.route(strongest.at, mission.goal) or ()))
        meeting = route[max(len(route) - NEAR - 2, 0)]
        there = meeting == army.at or not self.can_reach(army, meeting)
        return Order() if there else Order(Do.MARCH, meeting)

    def _is_garrison(self, army: Army) -> bool:
        """The weakest army at our own walls, if the faction has another that is much stronger."""
        if not self.war.has_walls_for(army.at, self.side) or army.route:
            return False
        own = self.mights[army.id]
        weakest = all(self.mights[e.id] >= own for e in self.ours if e.at == army.at)
        return weakest and 3 * own < max(self.mights[each.id] for each in self.ours)

    def _choose(self, army: Army, joint: Mission | None, strongest: Army) -> Order:
        own, at_home = self.mights[army.id], self.is_ours(army.at)
        if joint and not army.shaken and army.food >= 2:
            return self._gather(army, joint, strongest)
        relieving = army.order.goal in self.homes and army.order.goal in self.guards
        if not relieving and max(own, self.strength(army.at)) < TO_STAND * self.threat(army.at):
            return self._seek_safety(army)
        if army.shaken:
            return Order(Do.REST) if army.food > 2 or at_home else self._seek_food(army)
        if army.food < 2 and not self._finds_food(army):
            return self._seek_food(army)
        mission = max(self._missions(army), key=lambda each: self._value(army, each), default=None)
        if mission is None:
            return self._seek_safety(army, or_join=True)
        self._count_in(army, mission.goal)
        if mission.goal == army.at:
            return Order(Do.BESIEGE, army.at) if mission.do is Do.BESIEGE else Order()
        self._leave_a_garrison(army)
        return Order(mission.do, mission.goal, foraging=army.food < 4 and self._finds_food(army))

    def _missions(self, army: Army) -> Iterator[Mission]:
        own, distance = self.mights[army.id], partial(self.war.country.lattice.remoteness, army.at)
        near = nsmallest(MOST_PLACES_WEIGHED, self.wanted, key=distance)
        missions = [*map(self.for_a_place, near), *self.attacks]
        for each in missions:
            coming = self.sent.get(each.goal, 0)
            enough = own + coming + (each.goal != army.at) * self.strength(each.goal) >= each.needs
            if enough and self.can_reach(army, each.goal):
                yield each._replace(worth=each.worth / 8) if coming > each.needs else each

    def _for_a_place(self, at: Point) -> Mission:
        place, guards = self.war.setting.place(at), self.guards.get(at, 0)
        assert place
        worth = place.worth + place.recruits / 500 + 0.2
        if self.is_ours(at):
            return Mission(at, 3 * worth, guards)
        needs = max(TO_ATTACK * guards, TO_STAND * self.threat(at))
        if place.walls and guards:
            return Mission(at, worth / 2, max(needs, TO_BESIEGE * guards), Do.BESIEGE)
        return Mission(at, worth, needs)

    def _against(self, enemy: Sighting) -> Mission:
        """An army that is near our places is worth the more."""
        menace = any(self.distance(enemy.at, at) <= 2 * NEAR for at in self.homes)
        share = enemy.size / max(self.mights[each.id] for each in self.ours)
        return Mission(enemy.at, (1 + 2 * menace) * share, TO_ATTACK * self.threat(enemy.at))

    def _value(self, army: Army, mission: Mission) -> float:
        """It favours the mission in hand, so as not to go to and fro. Chance varies the rest."""
        keeps = (
            SAME_MISSION
            if mission.goal == (army.order.goal or army.at)
            else self.rng.uniform(0.8, 1.1)
        )
        return keeps * mission.worth / (self.distance(army.at, mission.goal) + NEAR)

    def _seek_safety(self, army: Army, or_join: bool = False) -> Order:
        """It makes for a stronger army, or walls, and stays if it is at either."""
        if self.war.has_walls_for(army.at, self.side) and not or_join:
            return Order()
        stronger = [
            each.at
            for each in self.ours
            if (self.mights[each.id], each.id) > (self.mights[army.id], army.id) and not each.away
        ]
        walls = [at for at in self.homes if self.war.has_walls_for(at, self.side)]
        refuges = (stronger or walls) if or_join else stronger + walls
        safe = [
            at
            for at in refuges or self.homes
            if self.can_reach(army, at) and (at not in self.guards)
        ]
        goal = min(safe, key=lambda at: self.distance(army.at, at), default=army.at)
        if goal == army.at:
            return Order() if self._finds_food(army) or army.food > 2 else self._seek_food(army)
        return Order(Do.MARCH, goal)

    def _finds_food(self, army: Army, at: Point | None = None) -> bool:
        around = self.war.country.within(at or army.at, 1)
        return sum(food.rations(self.war, each) for each in around) >= 2 * food.mouths(
            self.war, army
        )

    def _seek_food(self, army: Army) -> Order:
        near = (
            at for at in self.war.country.within(army.at, 2 * NEAR) if self.war.country.is_land(at)
        )
        fed = (at for at in near if self.can_reach(army, at) and self._finds_food(army, at))
        goal = next((at for at in fed if at not in self.guards), army.at)
        return Order() if goal == army.at else Order(Do.MARCH, goal, foraging=True)

    def _leave_a_garrison(self, army: Army) -> None:
        alone = not any(each.at == army.at and each is not army for each in self.ours)
        splitting = any(isinstance(each, Split) for each in self.given)
        if (
            alone
            and not splitting
            and army.troops >= GARRISON_FROM
            and places.has_room(self.war, self.side)
        ):
            regiment = max(army.ranks, key=lambda each: each.troops * (not each.kind.mounted))
            troops = min(round(GARRISON_SHARE * army.troops), regiment.troops - 1)
            if troops and self.war.has_walls_for(army.at, self.side):
                self.given.append(Split(army.id, ((regiment.id, troops),)))

    def _order(self, army: Army, order: Order) -> None:
        if order != army.order:
            self.given.append(Give(army.id, order))


def orders(choice: ChooseOrders, rng: Random) -> Commands:
    return Planning(choice.known(), choice.side, rng).plan()


def stance(choice: ChooseStance, rng: Random) -> Stance:
    """With walls at hand it wants better odds before it fights outside them."""
    ours, theirs = might(choice.ours), sum(each.size for each in choice.theirs)
    if ours >= theirs * (TO_ATTACK if choice.has_walls else TO_STAND):
        return Stance.FIGHT
    return Stance.WALLS if choice.has_walls else Stance.SLIP_AWAY
