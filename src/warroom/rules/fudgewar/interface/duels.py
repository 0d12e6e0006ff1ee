"""Duels of equal points between two designs, by which a playtest checks their costs."""

from collections.abc import Mapping

from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.scenario.units import UnitType

MOST_FIGURES = 40
SQUAD = 5


def _designs(setting: Setting) -> dict[str, str]:
    """The key of each different design that can take the field alone, by a name of its own."""
    designs: dict[str, str] = {}
    for key, card in setting.cards.items():
        if card.type is not UnitType.BASE and card not in map(setting.cards.get, designs.values()):
            designs[f"{card.name} {key}" if card.name in designs else card.name] = key
    return designs


def prices(setting: Setting) -> dict[str, int]:
    return {name: setting.costs[key] for name, key in _designs(setting).items()}


def duel(
    setting: Setting, first: str, second: str, points: int, repriced: Mapping[str, int]
) -> dict[str, object]:
    """On an open table, in squads of five. Vehicles are given their drivers for nothing."""
    designs, costs = _designs(setting), {**prices(setting), **repriced}
    points = min(points, MOST_FIGURES * min(costs[first], costs[second]))
    placing = {"at", "facing", "inside", "hidden", "squad", "characters"}

    def army(name: str, design: str) -> dict[str, object]:
        unit, count = setting.units[designs[design]], max(round(points / costs[design]), 1)
        entry = unit.model_dump(mode="json", exclude_none=True, exclude=placing)
        units = [
            entry | {"name": f"{unit.name[:100]} {number}", "count": min(SQUAD, left)}
            for number, left in enumerate(range(count, 0, -SQUAD), 1)
        ]
        if unit.type is UnitType.VEHICLE:
            units.append({"name": "Driver", "type": "driver", "count": count})
        return {"name": name, "units": units}

    kept = setting.scenario.model_dump(
        mode="json", exclude_none=True, include={"options", "equipment"}
    )
    sides = [army("First", first), army("Second", second)]
    return kept | {"table": {"measure": setting.measure.value}, "sides": sides}
