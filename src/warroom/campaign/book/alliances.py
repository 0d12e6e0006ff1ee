"""Alliances, open and secret, and their betrayal."""

from warroom.campaign.book import facts
from warroom.campaign.book.war import War
from warroom.engine.seats import Side
from warroom.engine.table import Table


def regard(war: War, side: Side, other: Side, as_friend: bool) -> None:
    friends = {*war.factions[side].friends} - {other} | ({other} if as_friend else set())
    war.change_faction(side, friends=tuple(sorted(friends)))


def declare(war: War, one: Side, other: Side, allied: bool) -> None:
    """Makes it true, and lets everybody know."""
    regard(war, one, other, allied)
    regard(war, other, one, allied)
    pair = min(one, other), max(one, other)
    war.set(declared=tuple(sorted({*war.state.declared} - {pair} | ({pair} if allied else set()))))


def betray(war: War, traitor: Side, victim: Side, table: Table) -> None:
    """House: a traitor is an enemy at once, and is taken for a friend until they come to blows."""
    if victim in war.factions[traitor].friends:
        regard(war, traitor, victim, as_friend=False)
        war.tell(table, facts.Betrayed, [traitor], traitor, victim, False)


def unmask(war: War, one: Side, other: Side, table: Table) -> None:
    """For two enemies who have come to blows. If one took the other for an ally, all hear of it."""
    for traitor, victim in ((one, other), (other, one)):
        if traitor in war.factions[victim].friends:
            war.tell(table, facts.Betrayed, war.sides, traitor, victim, True)
    declare(war, one, other, allied=False)


def betray_as_planned(war: War, table: Table) -> None:
    campaign = war.setting.campaign
    for side, faction in enumerate(campaign.factions):
        plan = faction.betrays
        if plan and plan.day == war.day and (victim := campaign.side_called(plan.ally)) is not None:
            betray(war, side, victim, table)
