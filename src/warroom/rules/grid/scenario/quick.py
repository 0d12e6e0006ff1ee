"""A scenario made to order: the quick battle."""

from warroom.engine.ruleset import QuickSide
from warroom.rules.grid.scenario.units import FULL_UNIT
from warroom.text.parsing import look_up

QUALITIES = {
    "poor": {"levy": 5, "slingers": 1},
    "regular": {"spearmen": 4, "archers": 1, "light horse": 1},
    "veteran": {"heavy foot": 2, "spearmen": 2, "archers": 1, "light horse": 1},
    "elite": {"heavy foot": 3, "heavy horse": 2, "crossbowmen": 1},
}
"""For each quality, the shares of a quick army."""

_LARGEST_QUICK_ARMY = 18 * FULL_UNIT


def quick(first: QuickSide, second: QuickSide) -> dict[str, object]:
    """Armies too large to play in an evening are scaled down together."""
    scale = -(-max(first.troops, second.troops) // _LARGEST_QUICK_ARMY)

    def army(side: QuickSide) -> dict[str, object]:
        shares = look_up(side.quality, QUALITIES, "a quality")
        troops, (main, *others) = max(1, round(side.troops / scale)), shares
        split = {name: troops * shares[name] // sum(shares.values()) for name in others}
        split = {name: count for name, count in split.items() if count >= FULL_UNIT // 2}
        split = {main: troops - sum(split.values()), **split}
        units = [{"type": name, "strength": count} for name, count in split.items()]
        return {"name": side.name, "units": units}

    notes = f"Each fighter on the map stands for {scale:,}." * (scale > 1)
    return {"notes": notes, "sides": [army(first), army(second)]}
