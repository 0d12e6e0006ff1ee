"""How strong armies are, as a commander reckons it."""

from collections.abc import Iterable

from warroom.armies.model import Condition
from warroom.campaign.book import marching
from warroom.campaign.book.state import Army

TO_A_LEVEL = 1.4
"""How many soldiers one is worth who is a level better."""
BY_CONDITION = {Condition.FRESH: 1, Condition.TIRED: 0.8, Condition.SHAKEN: 0.65}


def might(armies: Iterable[Army]) -> float:
    """In fresh soldiers of Fair quality."""
    return sum(
        each.troops * each.worth * TO_A_LEVEL**each.quality.level * weariness
        for army in armies
        for weariness in [BY_CONDITION[marching.weariness(army)]]
        for each in army.regiments
    )
