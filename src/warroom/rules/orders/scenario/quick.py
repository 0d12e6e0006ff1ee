"""Scenarios that are made to order: a quick battle, and one kind of unit against another."""

from collections.abc import Mapping

from warroom.engine.ruleset import QuickSide
from warroom.rules.orders.scenario.model import Scenario
from warroom.rules.orders.scenario.units import Unit
from warroom.text.wording import NAME_LIMIT

MOST_IN_A_DUEL = 24

QUALITIES = {
    "rabble": (2, ("levy", "levy", "levy", "archers", "levy", "levy", "light horse", "levy")),
    "regular": (3, ("spearmen",) * 3 + ("archers", "spearmen", "light horse", "archers", "levy")),
    "veteran": (
        4,
        ("heavy foot", "spearmen", "spearmen", "archers", "knights") + ("spearmen",) * 3,
    ),
    "elite": (5, ("heavy foot",) * 3 + ("rangers", "knights", "knights", "heavy foot", "rangers")),
}
"""The general's Intelligence, and the units in the order in which they are raised."""


def quick(first: QuickSide, second: QuickSide) -> dict[str, object]:
    """The larger army has eight units, and the other its share of them."""
    most = max(first.troops, second.troops)

    def army(side: QuickSide) -> dict[str, object]:
        intelligence, types = QUALITIES[side.quality]
        raised = types[: max(round(len(types) * side.troops / most), 1)]
        lord = {
            "name": f"General of {side.name}"[:NAME_LIMIT],
            "type": "lord",
            "intelligence": intelligence,
        }
        return {
            "name": side.name,
            "characters": [lord, *[{"type": "hero"}] * (len(raised) > 4)],
            "units": [{"type": each} for each in sorted(raised, key=types.index)],
        }

    return {"table": {"measure": "inches"}, "sides": [army(first), army(second)]}


def _kinds(scenario: Scenario) -> dict[str, Unit]:
    return {unit.title: unit for army in scenario.sides for unit in army.units}


def prices(scenario: Scenario) -> dict[str, int]:
    costs = {name: unit.points(scenario.measure) for name, unit in _kinds(scenario).items()}
    return {name: cost for name, cost in costs.items() if cost}


def duel(
    scenario: Scenario, first: str, second: str, points: int, prices: Mapping[str, int]
) -> dict[str, object]:
    """On an open table under like lords. The last unit takes the stands that the points leave.

    A kind that is named in `prices` is bought, and scored, at that cost.
    """
    kinds = _kinds(scenario)

    def army(name: str, kind: str) -> dict[str, object]:
        unit = kinds[kind]
        cost = prices.get(kind, unit.points(scenario.measure))
        stands = min(max(round(points * unit.full / cost), 1), MOST_IN_A_DUEL * unit.full)
        entry = unit.model_dump(mode="json", exclude={"at", "facing", "characters"})
        sizes = [min(unit.full, stands - raised) for raised in range(0, stands, unit.full)]
        units = [entry | {"stands": n, "cost": cost * n // unit.full} for n in sizes]
        return {"name": name, "characters": [{"type": "lord", "intelligence": 4}], "units": units}

    return {
        "options": scenario.options.model_dump(mode="json", exclude={"points"}),
        "table": {"measure": scenario.measure.value},
        "sides": [army("First", first), army("Second", second)],
    }
