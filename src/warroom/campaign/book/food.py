"""Eating, filling up, foraging and going hungry."""

from math import ceil

from warroom.armies.pieces import apportion
from warroom.campaign.book import facts, people
from warroom.campaign.book.state import Army, Do
from warroom.campaign.book.war import War
from warroom.campaign.scenario.model import Place
from warroom.engine.board import Point
from warroom.engine.table import Table

USUAL_KM = 15
LOW = 2
"""The days of food at which a faction is warned."""


def mouths(war: War, army: Army) -> int:
    """House: horses eat for three."""
    each = war.options.horses_eat_for
    return sum([one.troops * (each if one.kind.mounted else 1) for one in army.regiments])


def capacity(war: War, army: Army) -> int:
    """House: an army carries food for 15 days, or for 45 with wagons."""
    return war.options.food_in_wagons if army.wagons else war.options.food_carried


def townsfolk(war: War, place: Place) -> int:
    return war.options.townsfolk * max(place.worth, 1)


def harvest(war: War, at: Point) -> int:
    """House: the rations that a hex holds go by its terrain and its area."""
    options = war.options
    usual = {".": options.forage_open, ":": options.forage_harsh, "~": 0}
    usual |= dict.fromkeys("M%", options.forage_poor)
    return (
        usual.get(war.country.mark(at), options.forage_rough)
        * war.country.region.km**2
        // USUAL_KM**2
    )


def rations(war: War, at: Point) -> int:
    """House: a hex that is eaten bare grows back evenly over 90 days."""
    days = max(war.state.eaten.get(war.country.region.name(at), 0) - war.day, 0)
    return max(round(harvest(war, at) * (1 - days / war.options.regrowth)), 0)


def forages(army: Army) -> bool:
    """House: an army forages when it marches so, or stands still without resting or hiding."""
    if army.marched:
        return army.foraged
    return not army.inside and army.order.do not in (Do.REST, Do.AMBUSH)


def feed_everybody(war: War, table: Table) -> None:
    besieged = {each.at for each in war.armies.values() if each.inside}
    # This is a copy, which is changed in place from here on.
    war.set(eaten={name: day for name, day in war.state.eaten.items() if day > war.day})
    for place, at, holding in war.each_place():
        if at in besieged:
            war.change_place(at, food=max(holding.food - 1, 0))
        elif holding.food < place.food:
            grown = holding.food + place.food / war.options.regrowth
            war.change_place(at, food=min(round(grown, 3), place.food))
    for army in [*war.armies.values()]:
        if not army.inside:
            _eat(war, army, at_home=army.at not in besieged and not army.away, table=table)
        elif (walls := war.holding(army.at)) and not walls.food:  # The siege itself plays hunger.
            war.change(army, food=max(army.food - 1, 0))


def _eat(war: War, army: Army, at_home: bool, table: Table) -> None:
    """House: an army eats a day of what it carries, after filling up and foraging."""
    food, most, eaters = army.food, capacity(war, army) + 1, mouths(war, army)
    if at_home and war.is_friendly_place(army.at, army.faction):
        food += _from_the_stores(war, army.at, (most - food) * eaters) / eaters
    if forages(army) and food < most:
        wanted = min(most - food, war.options.forage_a_day) * eaters
        food += _from_the_land(war, army.at, ceil(wanted)) / eaters
    if (food := round(min(food, most), 3)) < 1:
        _go_hungry(war, war.change(army, food=food, hungry=army.hungry + 1), table)
        return
    fed = war.change(army, food=round(food - 1, 3), hungry=0)
    if fed.food <= LOW < army.food:
        war.tell(table, facts.FoodIsLow, [army.faction], fed)


def _from_the_stores(war: War, at: Point, wanted: float) -> float:
    """House: a walled place keeps back half of its full stores, against a siege."""
    place, holding = war.setting.place(at), war.holding(at)
    assert place and holding
    spare = max(holding.food - (place.food / 2 if place.walls else 0), 0)
    days = min(spare, wanted / townsfolk(war, place))
    war.change_place(at, food=round(holding.food - days, 3))
    return days * townsfolk(war, place)


def _from_the_land(war: War, at: Point, wanted: int) -> int:
    """House: foragers take from the hex and its neighbours, in proportion to what each has left."""
    hexes = war.country.within(at, 1)
    left = [rations(war, each) for each in hexes]
    found = min(wanted, sum(left))
    for each, had, taken in zip(hexes, left, apportion(found, left), strict=True):
        if taken:
            days = war.options.regrowth * (1 - (had - taken) / harvest(war, each))
            war.state.eaten[war.country.region.name(each)] = round(war.day + days, 4)
    return found


def _go_hungry(war: War, army: Army, table: Table) -> None:
    """House: 3% desert each day from the third, and a further 5% die from the seventh."""
    options, troops = war.options, army.troops
    deserted = ceil(troops * options.desertion / 100) * (army.hungry >= options.desertion_from)
    dead = ceil(troops * options.starvation / 100) * (army.hungry >= options.starvation_from)
    dead = min(dead, troops - deserted)
    army = people.lose(war, people.lose(war, army, deserted, "deserted"), dead, "dead")
    war.tell(table, facts.WentHungry, [army.faction], army, deserted, dead)
    people.strike_off_the_empty(war, army, table)
