"""What a unit costs."""

from fractions import Fraction
from math import ceil

from msgspec import Struct

from warroom.rules.fudgewar.scenario.cards import Card, CardMaker
from warroom.rules.fudgewar.scenario.options import Costing
from warroom.rules.fudgewar.scenario.traits import named
from warroom.rules.fudgewar.scenario.units import UnitType

LEVEL_COST = {-4: 1, -3: 2, -2: 3, -1: 5, 0: 8, 1: 10, 2: 20, 3: 30, 4: 40}
SCALE_MULTIPLIERS = ("1.5", "1.75", "1.85", "1.95", "2", "2.5", "3", "3.25", "3.5", "4")
"""For Scale 1 to 10."""
SURCHARGE = {UnitType.HERO: 10, UnitType.COMMANDER: 20, UnitType.VEHICLE: 50, UnitType.BASE: 50}


class Cost(Struct, frozen=True):
    points: int
    working: tuple[str, ...]


def trait_cost(level: int, training: int) -> int:
    """Source (2.1, 2.26): a level has the table's cost, but each above Training costs double."""
    if level <= training:
        return LEVEL_COST[level]
    return sum(2 * LEVEL_COST[above] for above in range(training + 1, level + 1))


def scale_multiplier(scale: int) -> Fraction:
    """Source (2.24): the table. Ruling: past 10 it grows by a half for each level."""
    if scale < 0:
        return Fraction("1.75") if scale >= -5 else Fraction(2)
    return Fraction(SCALE_MULTIPLIERS[min(scale, 10) - 1]) + Fraction(max(scale - 10, 0), 2)


def unit_cost(maker: CardMaker, card: Card) -> Cost:
    """Source (2.6): the average of the items, and the type's surcharge. Ruling: it rounds up."""
    items = _items(maker, card)
    whole = sum(points for _, points in items)
    working = [f"{item}: {_figure(points)}" for item, points in items]
    if maker.options.costing is Costing.AVERAGED:
        points = ceil(Fraction(whole, len(items)))
        working.append(f"{_figure(whole)} over {len(items)} items, rounded up: {points}")
    else:
        points = ceil(whole)
        working.append(f"Summed: {points}")
    if surcharge := SURCHARGE.get(card.type, 0):
        working.append(f"A {card.type} adds {surcharge}: {points + surcharge}")
    return Cost(points + surcharge, tuple(working))


def _items(maker: CardMaker, card: Card) -> list[tuple[str, Fraction | int]]:
    better = "Hand-to-hand" if card.hand_to_hand > card.offense else "Offense"
    traits = {
        "Training": card.training,
        better: max(card.offense, card.hand_to_hand),
        "Defense": card.defense,
        "Damage Capacity": card.damage_capacity,
        "Movement": card.movement,
    }
    items: list[tuple[str, Fraction | int]] = []
    for trait, level in traits.items():
        doubled = ", doubled above Training" if level > card.training else ""
        items.append((f"{named(level)} {trait}{doubled}", trait_cost(level, card.training)))
    if card.scale:
        times = scale_multiplier(card.scale)
        items.append((f"Scale {card.scale}, times {_figure(times)}", abs(card.scale) * times))
    return items + [(name, maker.piece(name).cost) for name in card.equipment]


def _figure(points: Fraction | int) -> str:
    return f"{float(points):g}"
