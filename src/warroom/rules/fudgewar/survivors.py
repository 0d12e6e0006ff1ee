"""What is left of an army, as a scenario would state it for the next battle."""

from collections.abc import Mapping
from itertools import count

from warroom.engine.ruleset import Roster
from warroom.engine.seats import Side
from warroom.engine.words import NAME_LIMIT, plain
from warroom.rules.fudgewar.costs import unit_cost
from warroom.rules.fudgewar.design import Card
from warroom.rules.fudgewar.muster import buried_id
from warroom.rules.fudgewar.roster import CARRIERS, TRAIT_NAMES, UnitType
from warroom.rules.fudgewar.setting import Setting
from warroom.rules.fudgewar.state import Battle, Fate, Figure
from warroom.rules.fudgewar.traits import named


def _alive(battle: Battle, side: Side) -> list[Figure]:
    """Those who fled come back."""
    return [each for each in battle.figures if each.side == side and each.fate in (None, Fate.FLED)]


def roster(setting: Setting, battle: Battle, side: Side) -> Roster:
    """Wounds heal. A figure whose card the GM changed is a unit of its own, in the same squad."""
    groups: dict[tuple[str, Card], list[Figure]] = {}
    for figure in _alive(battle, side):
        groups.setdefault((figure.unit, setting.card(figure)), []).append(figure)
    units: Roster = []
    used: set[str] = set()
    first_names: dict[str, str] = {}
    for (key, card), figures in groups.items():
        name, unit = _unused(card.name, used), setting.units.get(key)
        used.add(plain(name))
        first = first_names.setdefault(key, name)
        extras = {
            "scale": card.scale,
            "equipment": list(card.equipment),
            "leadership": bool(card.command) and card.type is not UnitType.COMMANDER,
            "squad": (unit and unit.squad) or (first != name and first),
            "base": unit and unit.base,
            "characters": [character for each in figures for character in each.characters],
        }
        entry: dict[str, object] = {"name": name, "type": card.type.value, "count": len(figures)}
        entry |= {trait: named(getattr(card, trait)) for trait in TRAIT_NAMES}
        entry |= {"capacity": card.capacity} if card.type in CARRIERS else {}
        units.append(entry | {extra: value for extra, value in extras.items() if value})
    return units


def _unused(name: str, used: set[str]) -> str:
    """Reinforcements may have come on under a name that the army has already."""
    numbered = (f"{name[: NAME_LIMIT - 5]} {number}" for number in count(2))
    return name if plain(name) not in used else next(n for n in numbered if plain(n) not in used)


def aftermath(setting: Setting, battle: Battle, side: Side) -> Mapping[str, object]:
    """Mines that went off are gone, and the limit grows to admit what the GM has added."""
    army, spent = setting.scenario.sides[side], {mine.id for mine in battle.mines if mine.spent}
    mines = [mine for index, mine in enumerate(army.mines) if buried_id(side, index) not in spent]
    cost = sum(unit_cost(setting.shop, setting.card(each)).points for each in _alive(battle, side))
    cost += sum(setting.shop.piece(mine.type).cost for mine in mines)
    stated = [mine.model_dump(mode="json", exclude_none=True) for mine in mines]
    limit = setting.scenario.limit(army)
    return {"mines": stated or None} | ({"points": cost} if limit and cost > limit else {})
