"""A quick skirmish across a farm."""

from warroom.engine.ruleset import QuickSide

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
