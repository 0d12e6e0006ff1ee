"""A side's colour and emblem: those that its scenario states, or else what its name suggests."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec import Struct

from warroom.engine.models import Word


class Colour(Word):
    RED = "red"
    BLUE = "blue"
    GREEN = "green"
    GOLD = "gold"
    ORANGE = "orange"
    PURPLE = "purple"
    TEAL = "teal"
    BROWN = "brown"
    GREY = "grey"
    BLACK = "black"
    PINK = "pink"
    OLIVE = "olive"

    @classmethod
    def synonyms(cls) -> Mapping[str, "Colour"]:
        return {
            "crimson": cls.RED,
            "scarlet": cls.RED,
            "azure": cls.BLUE,
            "yellow": cls.GOLD,
            "golden": cls.GOLD,
            "violet": cls.PURPLE,
            "gray": cls.GREY,
            "silver": cls.GREY,
            "white": cls.GREY,
        }


class Emblem(Word):
    CHEVRON = "chevron"
    RING = "ring"
    CROSS = "cross"
    STAR = "star"
    MOON = "moon"
    SUN = "sun"
    CROWN = "crown"
    TOWER = "tower"
    TREE = "tree"
    WOLF = "wolf"
    SKULL = "skull"
    WAVES = "waves"


class Livery(Struct, frozen=True):
    colour: Colour
    emblem: Emblem


Liveries = tuple[Livery, Livery]
USUAL = Livery(Colour.RED, Emblem.CHEVRON), Livery(Colour.BLUE, Emblem.RING)

W = TypeVar("W", bound=Word)


def liveries_for(
    names: Sequence[str],
    colours: Sequence[Colour | None] = (None, None),
    emblems: Sequence[Emblem | None] = (None, None),
) -> Liveries:
    """What is not stated comes from a word in the side's name, and never matches the enemy's.

    Of a war's factions it takes the first two.
    """
    first, second = map(
        Livery,
        _chosen(Colour, names[:2], colours[:2], [each.colour for each in USUAL]),
        _chosen(Emblem, names[:2], emblems[:2], [each.emblem for each in USUAL]),
    )
    return first, second


def liveries_among(
    names: Sequence[str], colours: Sequence[Colour | None], emblems: Sequence[Emblem | None]
) -> tuple[Livery, ...]:
    """The same for a campaign's factions, of which there are as many colours and emblems."""
    inks = _chosen(Colour, names, colours, [*Colour])
    return tuple(map(Livery, inks, _chosen(Emblem, names, emblems, [*Emblem])))


def _chosen(
    kind: type[W], names: Sequence[str], stated: Sequence[W | None], usual: Sequence[W]
) -> list[W]:
    known = {**{each.value: each for each in kind}, **kind.synonyms()}
    chosen = {side: each for side, each in enumerate(stated) if each}
    words = [re.findall(r"\w+", name.casefold()) for name in names]
    named = [[known.get(word) or known.get(word.removesuffix("s")) for word in w] for w in words]
    in_turn = [[*usual[side:], *usual[:side]] for side in range(len(names))]
    rounds: tuple[Sequence[Sequence[Word | None]], ...] = named, in_turn
    for wishes in rounds:
        for side, wished in enumerate(wishes):
            free = [kind(each) for each in wished if each and each not in chosen.values()]
            if free and side not in chosen:
                chosen[side] = free[0]
    return [chosen[side] for side in range(len(names))]
