"""The bodies of troops that a story follows: units, or in a great battle whole groups of them."""

from collections import Counter as Tally
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from warroom.engine.picture import Counter, Symbol
from warroom.engine.ruleset import Muster
from warroom.engine.seats import SIDES, Side
from warroom.files.reports.seat_history import SeatHistory

MOST_UNITS = 16
"""On a side with more, the units of one group go together."""


@dataclass(frozen=True, eq=False)
class Formation:
    name: str
    side: Side | None
    ids: tuple[str, ...]
    """Those of its counters."""
    characters: tuple[str, ...] = ()
    """The player characters in it, unless it is one itself."""
    notable: bool = False
    mustered: bool = True
    """A lone leader or a neutral may be a counter and no unit."""
    listed_as: str = ""
    """Its name in a table. A story may add "squad", or call a lone figure by its character."""

    def units(self, history: SeatHistory, moment: int) -> list[Muster]:
        unit_of = history.unit_of(moment)
        return [*{unit_of[key].ids: unit_of[key] for key in self.ids if key in unit_of}.values()]

    def fate(self, history: SeatHistory, moment: int) -> str:
        """What had become of it by that moment; empty while any of it is in the fight."""
        if not self.mustered:
            # A leader's strength may be orders to spend, so it must also have left the board.
            own = history.counters(moment).get(self.ids[0]) if history.battle.board else None
            return "destroyed" if own and own.at is None and not own.strength else ""
        fates = Tally(unit.fate for unit in self.units(history, moment))
        if not fates or "" in fates:
            return ""
        return max(fates, key=lambda fate: (fate != "destroyed", fates[fate]))


def is_one_figure(counters: Sequence[Counter | None]) -> bool:
    """Whether the counters are a single figure on a round base."""
    match counters:
        case [Counter(base=(_, 0))]:
            return True
    return False


def formations(history: SeatHistory) -> list[Formation]:
    """Both sides' formations, which between them hold every counter that the seat has seen."""
    found = [each for side in SIDES for each in _of_a_side(history, side)]
    mustered = {key for each in found for key in each.ids}
    return found + [
        Formation(c.name, c.side, (c.id,), (), c.side is not None, mustered=False)
        for c in history.picture(history.now).counters
        if c.id not in mustered
    ]


def _of_a_side(history: SeatHistory, side: Side) -> Iterator[Formation]:
    counters = history.counters(history.now)
    units = [u for u in history.units(history.now, side) if u.ids and {*u.ids} <= counters.keys()]
    groups: dict[object, list[Muster]] = {}
    for unit in units:
        group = counters[unit.ids[0]].group if len(units) > MOST_UNITS else ""
        groups.setdefault(group or unit.ids, []).append(unit)
    named = Tally(unit.name for unit in units)
    for members in groups.values():
        own = [counters[key] for unit in members for key in unit.ids]
        characters = [name for unit in members for name in unit.characters]
        notable = bool(characters) or any(each.symbol is Symbol.LEADER for each in own)
        name = members[0].name + f" ({own[0].id})" * (named[members[0].name] > 1)
        body = own[0].group.partition(" (")[0]
        listed_as = name = body if body and len(members) > 1 else name
        if len(own) > 1 and body.rpartition(" ")[0] == name:
            name = body
        elif len(characters) == 1 and is_one_figure(own):
            name = characters.pop()
        ids = tuple(each.id for each in own)
        yield Formation(name, side, ids, (*characters,), notable, listed_as=listed_as)
