"""What every rule set needs to cut regiments into its own units."""

from collections.abc import Callable, Sequence
from math import ceil, floor, fsum

from warroom.armies.battles import ArmyBattle, Piece
from warroom.armies.model import Army, Regiment
from warroom.text.parsing import plain
from warroom.text.wording import NAME_LIMIT

_NUMERALS = {"M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40}
_NUMERALS |= {"X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}


def least_scale(battle: ArmyBattle, most: float) -> int:
    """The battle's own, or else the least at which neither army comes to more than `most`."""
    return battle.scale or max(1, ceil(max(army.soldiers for army in battle.armies) / most))


def apportion(whole: int, shares: Sequence[float]) -> list[int]:
    """Whole numbers that add up to `whole`, in proportion. The largest remainders round up."""
    if not (total := fsum(shares)):
        return [0] * len(shares)
    exact = [whole * share / total for share in shares]
    parts = [floor(each) for each in exact]
    by_remainder = sorted(range(len(parts)), key=lambda at: parts[at] - exact[at])
    for at in by_remainder[: whole - sum(parts)]:
        parts[at] += 1
    return parts


def cut(army: Army, sizes: Callable[[Regiment], Sequence[float]]) -> list[tuple[Regiment, Piece]]:
    """Each regiment as pieces of those sizes, named such as "Shire Levy II"."""
    taken, pieces = {plain(each.name) for each in army.regiments}, []
    for regiment in army.regiments:
        assert regiment.id
        total, number = fsum(parts := sizes(regiment)), 0
        for size in parts:
            name = regiment.name
            while len(parts) > 1 and plain(name) in taken:
                number += 1
                name = f"{regiment.name[: NAME_LIMIT - 20].rstrip()} {roman(number)}"
            taken.add(plain(name))
            people = regiment.troops * size / total
            piece = Piece.model_construct(name=name, regiment=regiment.id, people=people, size=size)
            pieces.append((regiment, piece))
    return pieces


def evenly(whole: int, largest: int) -> list[int]:
    """As few equal parts as keep each within `largest`."""
    return apportion(whole, [1] * ceil(whole / largest))


def roman(number: int) -> str:
    numerals = ""
    for numeral, value in _NUMERALS.items():
        times, number = divmod(number, value)
        numerals += numeral * times
    return numerals
