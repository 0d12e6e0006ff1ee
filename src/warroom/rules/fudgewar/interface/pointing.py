"""What the forms that can be answered on the board share."""

from abc import abstractmethod
from typing import TypeVar

from warroom.engine.board import Point
from warroom.engine.decisions import DecisionForm
from warroom.engine.previews import Gesture, Preview
from warroom.mechanics.pointing import SELECT_FIRST, BoardForm, Selection
from warroom.rules.fudgewar.book.decisions import ChooseAction, SideOrder
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, State

T = TypeVar("T")
D = TypeVar("D", bound=SideOrder | ChooseAction)


class BattleForm(DecisionForm[D, T]):
    def __init__(self, decision: D) -> None:
        super().__init__(decision)
        self.setting: Setting = decision.setting
        self.known: State = decision.known


class FiguresForm(BattleForm[D, T], BoardForm[D, T]):
    """A gesture's counters may be mines or unknown, as well as figures."""

    @abstractmethod
    def unready(self, figure: Figure) -> str: ...

    @abstractmethod
    def pointed(self, units: Selection, at: Point, on: Figure | None, gesture: Gesture) -> Preview:
        """`aimed`, given the place and any figure that was pointed at."""

    def cannot_act(self, counter: str) -> str:
        return self.unready(self.known[counter]) if counter in self.known else SELECT_FIRST

    def aimed(self, selection: Selection, gesture: Gesture) -> Preview:
        on = self.known[gesture.on] if gesture.on and gesture.on in self.known else None
        at = gesture.at or (on.at if on else None)
        if at is None or not self.setting.mapped:
            return Preview(refusal="Point at a place on the table.")
        return self.pointed(selection, at, on, gesture)

    def selection(self, gesture: Gesture, actors: Selection) -> Selection:
        return tuple(dict.fromkeys(super().selection(gesture, actors)))

    def on_table(self, at: Point, figure: str) -> Point:
        return self.setting.ground.pathfinder(self.known[figure].radius).nearest_on_table(at)
