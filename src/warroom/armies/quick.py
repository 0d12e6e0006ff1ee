"""The quick battle: two armies from a few words each."""

from typing import NamedTuple

from warroom.armies.model import Kind


class QuickArmy(NamedTuple):
    name: str
    troops: int
    """All of them. Those who are neither horse nor archers are foot."""
    quality: str
    horse: int = 0
    archers: int = 0


def quick_sides(first: QuickArmy, second: QuickArmy) -> list[dict[str, object]]:
    """The `sides` of a battle of armies, as plain data."""
    return [{"name": each.name, "army": regiments(each)} for each in (first, second)]


def regiments(army: QuickArmy) -> list[dict[str, object]]:
    foot = army.troops - army.horse - army.archers
    counts = {Kind.FOOT: foot, Kind.ARCHERS: army.archers, Kind.HORSE: army.horse}
    return [
        {"name": kind.capitalize(), "troops": count, "kind": kind.value, "quality": army.quality}
        for kind, count in counts.items()
        if count
    ]
