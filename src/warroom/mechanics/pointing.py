"""One way to answer a decision on the board: select, aim, and pick from what is proposed."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from warroom.engine.decisions import Decision, DecisionForm
from warroom.engine.errors import Illegal
from warroom.engine.picture import Area
from warroom.engine.previews import Gesture, Preview, Proposal

T = TypeVar("T")
A = TypeVar("A")
D = TypeVar("D", bound=Decision[Any])

SELECT_FIRST = "Select the units that are to act, and then point."

Selection = tuple[str, ...]
"""Counters' ids. The first leads."""


class BoardForm(DecisionForm[D, T]):
    """The form of a decision that can also be answered by pointing at the board.

    A gesture that points at a place is never offered what `unaimed` or `endings` give.
    """

    @abstractmethod
    def actors(self) -> Selection:
        """The counters with which the decision can be answered."""

    @abstractmethod
    def cannot_act(self, counter: str) -> str:
        """Why this counter is not among the `actors`."""

    def selection(self, gesture: Gesture, actors: Selection) -> Selection:
        """Those of the selected counters that can act. A lone actor need not be selected."""
        if not gesture.units and len(actors) == 1:
            return actors
        return tuple(each for each in gesture.units if each in actors)

    def reach(self, selection: Selection) -> tuple[Selection, tuple[Area, ...]]:
        """The counters that it can attack or aid, and the areas to show around it."""
        return (), ()

    @abstractmethod
    def aimed(self, selection: Selection, gesture: Gesture) -> Preview:
        """The proposals, or the refusal, for pointing at a place or a counter."""

    def unaimed(self, selection: Selection) -> Sequence[Proposal]:
        """What it can do without a place, such as bracing."""
        return ()

    def endings(self) -> Sequence[Proposal]:
        """What can be answered with no selection, such as passing."""
        return ()

    def preview(self, gesture: Gesture) -> Preview:
        actors, points = self.actors(), gesture.at is not None or gesture.on is not None
        if not (selection := self.selection(gesture, actors)):
            why = self.cannot_act(gesture.units[0]) if gesture.units else SELECT_FIRST * points
            return Preview(actors, proposals=() if points else (*self.endings(),), refusal=why)
        targets, areas = self.reach(selection)
        if not points:
            return Preview(actors, targets, areas, (*self.unaimed(selection), *self.endings()))
        aimed = self.aimed(selection, gesture)
        return Preview(actors, targets, areas + aimed.areas, aimed.proposals, aimed.refusal)


def legal_among(attempts: Iterable[A], legal: Callable[[A], T]) -> tuple[list[T], str]:
    """The answers that `legal` allows, each once, and its first reason for refusing one."""
    answers: list[T] = []
    refusal = ""
    for attempt in attempts:
        try:
            if (answer := legal(attempt)) not in answers:
                answers.append(answer)
        except Illegal as error:
            refusal = refusal or str(error)
    return answers, refusal
