"""What is left of an army, as a scenario would state it for the next battle."""

from collections.abc import Iterable, Mapping

from warroom.engine.ladder import GREAT
from warroom.engine.ruleset import Roster
from warroom.engine.seats import Side
from warroom.mechanics.names import unused_name
from warroom.rules.fudgewar.book import accounts
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.setup import buried_id
from warroom.rules.fudgewar.book.state import Figure, State
from warroom.rules.fudgewar.scenario.cards import Card
from warroom.rules.fudgewar.scenario.costs import unit_cost
from warroom.rules.fudgewar.scenario.model import PRIZES, BuriedMine
from warroom.rules.fudgewar.scenario.traits import named
from warroom.rules.fudgewar.scenario.units import CARRIERS, CHAMPIONS, SKILLS, TRAIT_NAMES, UnitType


def roster(setting: Setting, state: State, side: Side) -> Roster:
    """Those who fled come back, and wounds heal.

    A figure whose card the GM changed is a unit of its own, in the same squad.
    """
    units = accounts.units(setting, state, side)
    names = [*units]
    entries: Roster = []
    for name, figures in units.items():
        stated = setting.units.get(figures[0].unit)
        squad = (stated.squad or stated.name) if stated else name
        for number, (card, alike) in enumerate(by_card(setting, figures).items()):
            own = unused_name(name, names) if number else name
            names.append(own)
            extras = {
                "scale": card.scale,
                "equipment": list(card.equipment),
                "leadership": bool(card.command) and card.type is not UnitType.COMMANDER,
                "squad": squad != own and squad,
                "base": stated and stated.base,
                "tags": stated and [*stated.tags],
                "characters": [character for each in alike for character in each.characters],
            }
            entry: dict[str, object] = {"name": own, "type": card.type.value, "count": len(alike)}
            entry |= {trait: named(getattr(card, trait)) for trait in TRAIT_NAMES}
            if card.type not in CHAMPIONS:  # The GM may have given it more than can be bought.
                entry |= {skill: named(min(getattr(card, skill), GREAT)) for skill in SKILLS}
            entry |= {"capacity": card.capacity} if card.type in CARRIERS else {}
            entries.append(entry | {extra: value for extra, value in extras.items() if value})
    return entries


def by_card(setting: Setting, figures: Iterable[Figure]) -> dict[Card, list[Figure]]:
    """The living among the figures."""
    groups: dict[Card, list[Figure]] = {}
    for figure in figures:
        if figure.alive:
            groups.setdefault(setting.card(figure), []).append(figure)
    return groups


def points(setting: Setting, figures: Iterable[Figure]) -> int:
    """What the living among the figures cost."""
    groups = by_card(setting, figures).items()
    return sum(unit_cost(setting.maker, card).points * len(alike) for card, alike in groups)


def buried(setting: Setting, state: State, side: Side) -> list[BuriedMine]:
    """The mines that a side bought and that have not gone off."""
    left = {mine.id for mine in state.mines if not mine.spent}
    bought = enumerate(setting.scenario.sides[side].mines)
    return [mine for index, mine in bought if buried_id(side, index) in left]


def aftermath(setting: Setting, state: State, side: Side) -> Mapping[str, object]:
    """Mines that went off are gone, and the limit grows to admit what the GM has added."""
    army, mines = setting.scenario.sides[side], buried(setting, state, side)
    cost = points(setting, state.army(side))
    cost += sum(setting.maker.piece(mine.type).cost for mine in mines)
    stated = [mine.model_dump(mode="json", exclude_none=True) for mine in mines]
    limit = setting.scenario.limit(army)
    return {"mines": stated or None} | ({"points": cost} if limit and cost > limit else {})


def carried_over(setting: Setting, state: State, side: Side) -> Mapping[str, object]:
    """With no commander or base left to fight for, the next battle is fought to a rout."""
    prizes = (each for each in state.those(setting.is_prize) if each.alive)
    # The other side may come fresh, and so without its reinforcements.
    left = any(each.side == side or each.unit in setting.units for each in prizes)
    return {"victory": "rout"} if setting.scenario.victory in PRIZES and not left else {}
