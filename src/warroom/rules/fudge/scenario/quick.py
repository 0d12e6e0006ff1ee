"""A scenario made to order: the quick battle."""

from warroom.engine.ruleset import QuickSide


def quick(first: QuickSide, second: QuickSide) -> dict[str, object]:
    sides = (
        {"name": side.name, "troops": side.troops, "training": side.quality, "leader": "Fair"}
        for side in (first, second)
    )
    return {"options": {"criticals": True, "casualties": True}, "sides": [*sides]}
