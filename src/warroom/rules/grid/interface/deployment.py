"""How a side is asked to deploy, by form or on the board."""

from collections.abc import Sequence

from msgspec.structs import replace

from warroom.engine.errors import Illegal
from warroom.engine.forms import Filled, Form, Option, Pick, Spot, Values
from warroom.engine.previews import Gesture, Preview, Proposal
from warroom.mechanics.pointing import BoardForm, Selection
from warroom.rules.grid.book.house.deployment import ChooseDeployment, Deployment
from warroom.rules.grid.interface import form_fields, picture
from warroom.text.wording import counted

_PLACE = Option("place", "Place a unit")
_REST = Option("rest", "Deploy the rest in line")


class DeploymentForm(BoardForm[ChooseDeployment, Deployment]):
    def __init__(self, decision: ChooseDeployment) -> None:
        self.decision, self.field = decision, decision.field
        self.waiting = {unit.id: unit for unit in decision.own()}

    def prompt(self) -> str:
        side = self.field.side_name(self.decision.side)
        if not self.waiting:
            return f"{side}: the other players leave their units to be deployed in line"
        return f"{side}: {counted(len(self.waiting), 'unit')} to deploy"

    def form(self) -> Form:
        if not self.waiting:
            return (Pick("deploy", "Deploy", (_REST,), _REST.value),)
        one = ("deploy", (_PLACE.value,))
        offered = form_fields.unit_options(self.field, self.waiting.values())
        return (
            Pick("deploy", "Deploy", (_PLACE, _REST), _REST.value),
            Pick("unit", "Unit", offered, offered[0].value, when=one, selection=True),
            Spot("at", "At", help="A cell of the side's zone.", when=one),
            form_fields.pick_facing(self.field.lattice, when=one),
        )

    def read(self, filled: Filled) -> Deployment:
        if filled.word("deploy") == _REST.value:
            return ()
        unit, at = self.waiting[filled.word("unit")], form_fields.needed_cell(self.field, filled)
        return self.decision.placing(unit, at, form_fields.read_facing(self.field.lattice, filled))

    def write(self, answer: Deployment) -> Values:
        if not answer:
            return {"deploy": _REST.value}
        index, at, facing = answer[0]
        return {
            "deploy": _PLACE.value,
            "unit": self.field.units[index].id,
            "at": self.field.land.spot(at),
            "facing": form_fields.facing_word(self.field.lattice, facing),
        }

    def actors(self) -> Selection:
        return (*self.waiting,)

    def cannot_act(self, counter: str) -> str:
        return "That unit is not waiting for you to deploy it."

    def selection(self, gesture: Gesture, actors: Selection) -> Selection:
        """With nothing selected, a click places the next unit."""
        return super().selection(gesture, actors) if gesture.units else actors[:1]

    def endings(self) -> Sequence[Proposal]:
        return [self.proposal(_REST.label, ())]

    def aimed(self, selection: Selection, gesture: Gesture) -> Preview:
        field, unit, at = self.field, self.waiting[selection[0]], gesture.at
        if at is None:
            return Preview()
        facing = unit.facing if gesture.facing is None else field.lattice.facing_at(gesture.facing)
        try:
            answer = self.decision.placing(unit, at, facing)
        except Illegal as refusal:
            return Preview(refusal=str(refusal))
        proposal = self.proposal(f"Deploy {field.name(unit)} at {field.land.spot(at)}", answer)
        ghost = picture.counter(field, replace(unit, at=at, facing=facing))
        return Preview(proposals=(replace(proposal, ghosts=(ghost,)),))
