"""What is asked before figures move: where they deploy, and who goes first."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.decisions import ListedForm
from warroom.engine.errors import Illegal
from warroom.engine.forms import Filled, Form, Option, Pick, Spot, Values
from warroom.engine.previews import Gesture, Preview, Proposal
from warroom.mechanics.pointing import Selection
from warroom.rules.fudgewar.book import deployment
from warroom.rules.fudgewar.book.decisions import READY, Advantage, Deploy
from warroom.rules.fudgewar.book.orders import Order, Verb
from warroom.rules.fudgewar.book.state import Figure
from warroom.rules.fudgewar.interface import naming, picture
from warroom.rules.fudgewar.interface.pointing import FiguresForm


class AdvantageForm(ListedForm[Advantage, bool]):
    field = "move"

    def prompt(self) -> str:
        name = self.decision.setting.side_name(self.decision.side)
        return f"{name}: you have the advantage. Move first or second?"

    def answers(self) -> Mapping[bool, Option]:
        second = Option("second", "Move second", "You see where the enemy goes before you move.")
        return {False: second, True: Option("first", "Move first")}


class DeployForm(FiguresForm[Deploy, Order]):
    def prompt(self) -> str:
        name = self.setting.side_name(self.decision.side)
        return f"{name}: rearrange your figures in your zone, or begin."

    def form(self) -> Form:
        actions = (Option("done", "Done"), Option("move", "Move", "To anywhere in your zone."))
        hint = "The first goes to the place."
        return (
            Pick("action", "Order", actions, "done"),
            naming.units_field(self.setting, self.decision.loose, ["move"], hint),
            Spot("to", "To", when=("action", ("move",))),
        )

    def write(self, answer: Order) -> Values:
        if answer.to is None:
            return {"action": "done"}
        return {"action": "move", "units": answer.units, "to": self.setting.measure.spot(answer.to)}

    def read(self, filled: Filled) -> Order:
        if filled.word("action") == Verb.DONE:
            return READY
        units = tuple(each.id for each in naming.chosen(filled, self.decision.loose))
        if fault := self.decision.fault(to := naming.place(self.setting, filled, "to")):
            raise Illegal(fault, "to")
        return Order(Verb.MOVE, units, to)

    def actors(self) -> Selection:
        return tuple(each.id for each in self.decision.loose)

    def unready(self, figure: Figure) -> str:
        if not self.decision.commands(figure):
            return f"{figure} is not yours to deploy."
        if figure.inside:
            return f"{figure} starts inside {self.known[figure.inside]}."
        return f"The scenario has placed {figure}."

    def endings(self) -> Sequence[Proposal]:
        return [self.proposal("Ready", READY)]

    def pointed(self, units: Selection, at: Point, on: Figure | None, gesture: Gesture) -> Preview:
        if fault := self.decision.fault(to := self.on_table(at, units[0])):
            return Preview(refusal=fault)
        placed = deployment.redeployed(
            self.setting, self.known, order := Order(Verb.MOVE, units, to)
        )
        ghosts = tuple(picture.counter(self.setting, each) for each in placed)
        return Preview(proposals=(replace(self.proposal("Deploy here", order), ghosts=ghosts),))
