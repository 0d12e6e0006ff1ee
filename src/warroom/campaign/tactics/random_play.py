"""Any legal orders."""

from random import Random

from warroom.campaign.book import commands
from warroom.campaign.book.commands import (
    ChooseOrders,
    Command,
    Commands,
    Give,
    HandOver,
    Merge,
    Split,
)
from warroom.campaign.book.state import Army, Do, Order
from warroom.campaign.book.war import War
from warroom.engine.errors import Illegal
from warroom.engine.simulation import QuickTable

CHANGE_OF_MIND = 0.15


def orders(choice: ChooseOrders, rng: Random) -> Commands:
    war, given = choice.known(), []
    for key in [each.id for each in war.armies.values() if each.faction == choice.side]:
        army = war.armies.get(key)
        if (
            army is None
            or army.order.stated
            or rng.random() > (CHANGE_OF_MIND if army.route else 0.5)
        ):
            continue
        tried, command = War(war.setting, war.frozen()), _any_command(war, army, rng)
        try:
            commands.carry_out(tried, choice.side, [command], QuickTable(rng))
        except Illegal:
            continue
        war = tried
        given.append(command)
    return tuple(given)


def _any_command(war: War, army: Army, rng: Random) -> Command:
    before = {each.id for each in war.state.armies}
    beside = [each.id for each in war.present(army.at) if each.id != army.id and each.id in before]
    goal = rng.choice([*war.setting.sites, rng.choice(war.country.within(army.at, 4))])
    seen = [each.army for each in war.factions[army.faction].sightings]
    forced, foraging = rng.choice([(False, False), (False, False), (True, False), (False, True)])
    regiment = rng.choice(army.ranks)
    rare: list[Command] = [
        *(Give(army.id, Order(do)) for do in (Do.HOLD, Do.REST, Do.AMBUSH)),
        *(Give(army.id, Order(do, goal)) for do in (Do.BESIEGE, Do.SAIL, Do.MAGIC_ROAD)),
        *(Give(army.id, Order(Do.PURSUE, quarry=each)) for each in seen[-1:]),
        Split(army.id, ((regiment.id, rng.randint(1, regiment.troops)),)),
        *(one for each in beside[:1] for one in (Merge(army.id, each), HandOver(army.id, each, 1))),
    ]
    if rng.random() < 0.5 or not war.country.is_land(goal):
        return rng.choice(rare) if war.country.is_land(goal) else Give(army.id, Order())
    return Give(army.id, Order(Do.MARCH, goal, forced=forced, foraging=foraging))
