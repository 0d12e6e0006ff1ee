"""A scenario made to order: the quick battle."""

from warroom.engine.ruleset import QuickSide


def quick(first: QuickSide, second: QuickSide) -> dict[str, object]:
    """Each side gets troops of ordinary spirit, under a capable general and two captains."""

    def side(given: QuickSide) -> dict[str, object]:
        word = given.quality
        unit = {"troops": given.troops, "quality": word, "morale": word, "spirit": "normal"}
        return {"name": given.name, "officers": [75, 50, 50], "units": [unit]}

    return {"sides": [side(first), side(second)]}
