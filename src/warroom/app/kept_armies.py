"""Survivors in the army library."""

from itertools import count

from warroom.engine.seats import Side
from warroom.files import survivors
from warroom.files.armies import unplaced
from warroom.library.store import Library
from warroom.play.battle import Battle


def keep_army(library: Library, battle: Battle, side: Side, title: str) -> str:
    """Gives the name under which it is kept. No other army of that name is replaced."""
    header = battle.record.header
    army = unplaced(header.rules, survivors.army(battle, side))
    kept = {each.name: each.side for each in library.armies(header.rules)}
    first = f"{header.sides[side][:90]}, after {title[:90]}".strip()
    names = (f"{first} ({number})" if number > 1 else first for number in count(1))
    name = next(name for name in names if kept.get(name, army) == army)
    library.save_army(header.rules, name, army)
    return name
