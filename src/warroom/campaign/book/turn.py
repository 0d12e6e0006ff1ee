"""The order of a day. Each step is one beat, so every day has as many, whatever is hidden in it."""

from warroom.campaign.book import (
    aftermath,
    alliances,
    commands,
    contact,
    ending,
    food,
    marching,
    news,
    people,
    places,
    sieges,
)
from warroom.campaign.book.battles import GiveResult
from warroom.campaign.book.commands import ChooseOrders
from warroom.campaign.book.state import State, Step
from warroom.campaign.book.war import War
from warroom.engine.errors import Illegal
from warroom.engine.table import Table


def give_orders(war: War, table: Table) -> None:
    """House: orders are sealed, and stand until they are done."""
    asked = [ChooseOrders(side, war) for side in war.sides if not war.factions[side].out]
    for choice, answer in zip(asked, table.sealed_all(asked), strict=True):
        if war.factions[choice.side].alerted:
            war.change_faction(choice.side, alerted=False, last_alert=war.day)
        for command in answer:
            try:
                commands.carry_out(war, choice.side, [command], table)
            except Illegal:  # An ally's order, given at the same time, has taken its chance away.
                war.change_faction(choice.side, alerted=True)
    war.set(step=Step.MARCH)


def march(war: War, table: Table) -> None:
    marching.march(war, table)
    contact.meet(war, table)
    news.gather(war, table)
    war.set(step=Step.CONTACT)


def make_contact(war: War, table: Table) -> None:
    contact.choose_stances(war, table)
    war.set(step=Step.BATTLES)


def fight_and_camp(war: War, table: Table) -> None:
    """House: the day waits for all its battles. Then come sieges, food, rest and news."""
    asked = [GiveResult(war, each) for each in war.state.encounters]
    for choice, result in zip(asked, table.sealed_all(asked), strict=True):
        aftermath.apply(war, choice.encounter, result, table)
    war.set(encounters=(), ambushes=())
    sieges.play_a_day(war, table)
    _take_places(war, table)
    food.feed_everybody(war, table)
    for army in [*war.armies.values()]:
        marching.rest(war, people.take_back_stragglers(war, army), table)
    people.heal(war, table)
    places.raise_recruits(war, table)
    settle(war, table, last_day=war.day >= war.setting.campaign.days)
    if not war.state.outcome:
        _next_day(war, table)


def _take_places(war: War, table: Table) -> None:
    for at, there in war.by_hex().items():
        if war.holding(at):
            places.take_if_unguarded(war, there[0], there, table)


def settle(war: War, table: Table, last_day: bool = False) -> None:
    """Brings everybody's news up to date, and ends the war if it is decided."""
    news.gather(war, table)
    ending.strike_off_the_beaten(war, table)
    war.set(outcome=ending.outcome(war, last_day))


def _next_day(war: War, table: Table) -> None:
    war.set(day=war.day + 1, step=Step.ORDERS)
    alliances.betray_as_planned(war, table)
    for side, faction in enumerate(war.factions):
        if war.day - faction.last_alert >= war.options.longest_run:
            war.change_faction(side, alerted=True)


STEPS = {
    Step.ORDERS: give_orders,
    Step.MARCH: march,
    Step.CONTACT: make_contact,
    Step.BATTLES: fight_and_camp,
}


def play(war: War, table: Table) -> State:
    STEPS[war.state.step](war, table)
    return war.frozen()
