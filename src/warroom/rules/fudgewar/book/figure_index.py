"""Where to look in a battle's list of figures, so that a beat need not read all of it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from itertools import compress, count
from operator import is_not
from typing import TYPE_CHECKING, TypeVar

from warroom.engine.board import Point
from warroom.engine.seats import Side
from warroom.ground.measured.base_index import FEW, BaseIndex

if TYPE_CHECKING:
    from warroom.rules.fudgewar.book.state import Figure

K = TypeVar("K")
Places = Sequence[int]
Kind = Callable[["Figure"], bool]
"""A test of something that never changes in a figure, such as its type."""


def _grouped(keys: Iterable[K]) -> Mapping[K, Places]:
    groups: dict[K, list[int]] = {}
    for place, key in enumerate(keys):
        groups.setdefault(key, []).append(place)
    return groups


class Census:
    """Taken once, and handed on from state to state with only what has changed made anew."""

    def __init__(self, figures: Sequence["Figure"]) -> None:
        self._figures = figures
        self.index = {figure.id: place for place, figure in enumerate(figures)}
        self.squads = _grouped(each.squad for each in figures)
        self.sides = _grouped(each.side for each in figures)
        self.bases_index = (
            BaseIndex((f.at, f.radius) for f in figures) if len(figures) > FEW else None
        )
        self._kinds: dict[Kind, Places] = {}
        self._parts: dict[frozenset[str], Census] = {}
        self.squads_in_view = self._in_view(self.squads)
        self._find_the_unseen()

    def _in_view(self, squads: Iterable[str]) -> Counter[Side | None]:
        """How many of these squads each side has with a figure in view."""
        figures, places = self._figures, (self.squads[each] for each in squads)
        seen = (squad for squad in places if any(figures[each].exposed for each in squad))
        return Counter(figures[squad[0]].side for squad in seen)

    def _find_the_unseen(self) -> None:
        self.hidden = [place for place, each in enumerate(self._figures) if each.hidden]
        self.aboard = _grouped([each.inside for each in self._figures])

    def kind(self, belongs: Kind) -> Places:
        if belongs not in self._kinds:
            self._kinds[belongs] = [*compress(count(), map(belongs, self._figures))]
        return self._kinds[belongs]

    def revised(self, figures: Sequence["Figure"], changed: Iterable[int]) -> "Census":
        """For the same figures in the same order, of which those at some places have changed."""
        moves: dict[int, Point] = {}
        squads: set[str] = set()
        reseated = False
        for place in changed:
            old, new = self._figures[place], figures[place]
            if self.bases_index and old.at != new.at:
                moves[place] = new.at
            if old.inside != new.inside or old.hidden != new.hidden:
                reseated = True
            if reseated or old.fate != new.fate:
                squads.add(new.squad)
        if not (moves or squads):
            return self
        after = copy(self)
        after._figures = figures
        if self.bases_index and moves:
            after.bases_index = self.bases_index.moved(moves)
        if squads:
            others = self.squads_in_view - self._in_view(squads)
            after.squads_in_view = others + after._in_view(squads)
        if reseated:
            after._find_the_unseen()
        return after

    def without(self, absent: frozenset[str], rest: Sequence["Figure"]) -> "Census":
        """For the rest of the figures, made from the last census that lacked the same ones."""
        if last := self._parts.get(absent):
            part = last.revised(rest, compress(count(), map(is_not, last._figures, rest)))
        else:
            part = Census(rest)
        self._parts[absent] = part
        return part
