"""What each kind of unit costs, and a battle of one kind against another."""

from collections.abc import Mapping

from warroom.rules.orders.scenario.model import Scenario
from warroom.rules.orders.scenario.units import Unit

MOST_IN_A_DUEL = 24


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
