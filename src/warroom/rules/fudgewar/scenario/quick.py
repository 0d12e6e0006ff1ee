"""Scenarios made to order: a quick skirmish across a farm, and a duel of equal points."""

from collections.abc import Mapping

from warroom.engine.ruleset import QuickSide
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.scenario.units import UnitType

QUALITIES = ("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great")
MOST_FIGURES = 40
SQUAD = 5
TERRAIN = (
    {"kind": "building", "rectangle": ["22,16", "26,20"]},
    {"kind": "woods", "circle": "9,15", "radius": 4},
    {"kind": "woods", "circle": "39,21", "radius": 4},
    {"kind": "wall", "rectangle": ["27,11", "36,11.5"]},
    {"kind": "wall", "rectangle": ["12,24.5", "21,25"]},
)


def quick(first: QuickSide, second: QuickSide) -> dict[str, object]:
    """Larger forces are fought in proportion, one figure standing for several troops."""
    ratio = -(-max(first.troops, second.troops) // MOST_FIGURES)
    return {
        "notes": f"Each figure stands for {ratio:,} troops." if ratio > 1 else "",
        "options": {"genre": "modern"},
        "table": {"terrain": [*TERRAIN]},
        "sides": [_army(side, max(round(side.troops / ratio), 1)) for side in (first, second)],
    }


def _army(side: QuickSide, figures: int) -> dict[str, object]:
    kit = {"training": side.quality, "equipment": ["rifle", "flak vest"]}
    sizes = [min(SQUAD, left) for left in range(figures - 1, 0, -SQUAD)]
    squads = ({"name": f"Rifles {n}", "count": size, **kit} for n, size in enumerate(sizes, 1))
    return {"name": side.name, "units": [{"name": "Officer", "type": "commander", **kit}, *squads]}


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
