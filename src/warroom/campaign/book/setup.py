"""The state in which a war begins."""

from random import Random

from warroom.armies import model
from warroom.armies.characters.model import WOUNDS, Character
from warroom.campaign.book import alliances, commands, news, people, places, sieges
from warroom.campaign.book.state import (
    Army,
    Do,
    Faction,
    Holding,
    Order,
    Person,
    Regiment,
    State,
    Step,
)
from warroom.campaign.book.war import Setting, War
from warroom.campaign.scenario.model import Campaign, FieldArmy, Orders
from warroom.engine.errors import BadInput, Illegal, Problem
from warroom.engine.seats import Side
from warroom.engine.simulation import QuickTable


def start(setting: Setting) -> State:
    """Raises `BadInput` for first orders that cannot be carried out, or rules without sieges."""
    campaign, table = setting.campaign, QuickTable(Random(0))
    holdings = (Holding(campaign.side_called(each.held_by), each.food) for each in campaign.places)
    war = War(setting, State(1, Step.ORDERS, (Faction(),) * len(setting.names), (), (*holdings,)))
    for side, faction in enumerate(campaign.factions):
        for ally in map(campaign.side_called, faction.allies):
            if ally is not None and ally != side:
                alliances.declare(war, side, ally, allied=True)
    problems = [*sieges.problems(campaign)]
    for path, side, stated in campaign.armies():
        army = add_army(war, side, stated)
        war.count(side, began=army.troops)
        try:
            if stated.orders:
                commands.give(war, army, first_order(campaign, stated.orders))
        except Illegal as error:
            problems.append(Problem(str(error), (*path, "orders")))
    if problems:
        raise BadInput(problems)
    alliances.betray_as_planned(war, table)
    news.gather(war, table)
    return war.frozen()


def add_army(war: War, side: Side, stated: FieldArmy) -> Army:
    """Its people are not yet counted."""
    key, name = places.new_id(war, side), places.army_name(war, side, stated.name)
    regiments = tuple(add_regiment(war, side, key, each) for each in stated.regiments)
    at, general = war.setting.campaign.hex(stated.at), stated.general
    under = stated.model_dump(mode="json", include={"under"})["under"]
    army = Army(
        key,
        name,
        side,
        at,
        regiments,
        general.name or "",
        general.skill,
        under,
        stated.food,
        stated.wagons,
    )
    war.armies[key] = army
    return army


def add_regiment(war: War, side: Side, army: str, stated: model.Regiment) -> Regiment:
    """Its characters join the war, and the army of that id."""
    key = places.new_id(war, side)
    for each in map(Character.model_validate, stated.characters):
        if all(person.name != each.name for person in war.state.people):
            person = Person(
                each.name,
                side,
                army * (each.health in WOUNDS),
                key,
                people.sheet_keys(each),
                war.day - 1,
            )
            war.set(people=(*war.state.people, person))
    others = stated.model_dump(
        mode="json", include={"armour", "fearsome", "tags", "under"}, exclude_defaults=True
    )
    traits = (
        stated.kind,
        stated.quality,
        stated.worth_of_one,
        stated.speed,
        stated.flies,
        stated.condition,
    )
    return Regiment(key, stated.name, stated.troops, *traits, others)


def first_order(campaign: Campaign, stated: Orders) -> Order:
    (verb,) = stated.given
    goal = campaign.hex(where) if isinstance(where := getattr(stated, verb), str) else None
    via = tuple(map(campaign.hex, stated.via))
    return Order(
        Do(verb.replace("_", " ")), goal, via, "", stated.forced, stated.foraging, stated=True
    )
