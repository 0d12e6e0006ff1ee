"""Where to look in a battle's list of figures, so that a beat need not read all of it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import compress, count
from operator import is_not
from typing import TYPE_CHECKING, TypeVar

from warroom.ground.measured.crowd import FEW, Crowd

if TYPE_CHECKING:
    from warroom.rules.fudgewar.state import Figure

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
        self.crowd = Crowd((f.at, f.radius) for f in figures) if len(figures) > FEW else None
        self._kinds: dict[Kind, Places] = {}
        self._parts: dict[frozenset[str], Census] = {}
        self._count_heads()

    def _count_heads(self) -> None:
        figures = self._figures
        self.hidden = [place for place, each in enumerate(figures) if each.hidden]
        self.aboard = _grouped([each.inside for each in figures])
        in_view = {f.squad: f.side for f in figures if not (f.fate or f.inside or f.hidden)}
        self.squads_in_view = Counter(in_view.values())

    def kind(self, belongs: Kind) -> Places:
        if belongs not in self._kinds:
            self._kinds[belongs] = [*compress(count(), map(belongs, self._figures))]
        return self._kinds[belongs]

    def revised(self, figures: Sequence["Figure"], changed: Iterable[int]) -> "Census":
        """For the same figures in the same order, of which those at some places have changed."""
        moves, recount = {}, False
        for place in changed:
            old, new = self._figures[place], figures[place]
            if self.crowd and old.at != new.at:
                moves[place] = new.at
            if old.fate != new.fate or old.inside != new.inside or old.hidden != new.hidden:
                recount = True
        if not (moves or recount):
            return self
        after = object.__new__(Census)  # As copy.copy does, in a fifth of the time.
        after.__dict__ = self.__dict__ | {"_figures": figures}
        if self.crowd and moves:
            after.crowd = self.crowd.moved(moves)
        if recount:
            after._count_heads()
        return after

    def without(self, absent: frozenset[str], rest: Sequence["Figure"]) -> "Census":
        """For the rest of the figures, made from the last census that lacked the same ones."""
        if last := self._parts.get(absent):
            part = last.revised(rest, compress(count(), map(is_not, last._figures, rest)))
        else:
            part = Census(rest)
        self._parts[absent] = part
        return part
