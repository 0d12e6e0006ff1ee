"""Before the first turn, a side arranges the figures that the scenario has not placed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from msgspec.structs import replace

from warroom.engine.choices import Choice
from warroom.engine.errors import Illegal
from warroom.engine.forms import Filled, Form, Option, Pick, Spot, Values
from warroom.engine.previews import Gesture, Preview, Proposal
from warroom.rules.fudgewar.book import deployment
from warroom.rules.fudgewar.book.movement.placing import bases, room_near
from warroom.rules.fudgewar.book.orders import Order, Verb
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, State
from warroom.rules.fudgewar.interface import naming, picture

READY = Order(Verb.DONE)


def redeployed(setting: Setting, known: State, order: Order) -> list[Figure]:
    """The first figure goes to the place, and the others keep theirs beside it, within the zone."""
    figures = [known[each] for each in order.units]
    assert order.to and figures[0].side is not None
    zone = setting.zone(figures[0].side).holds
    taken = bases(known, set(order.units))
    across, down = (to - at for to, at in zip(order.to, figures[0].at, strict=True))
    placed = []
    for figure in figures:
        wanted = figure.at[0] + across, figure.at[1] + down
        at = room_near(setting.ground.pathfinder(figure.radius), wanted, taken, zone)
        placed.append(replace(figure, at=at))
        taken.add(at, figure.radius)
    return placed


@dataclass
class Deploy(Choice[Order]):
    setting: Setting
    side: int
    known: State

    @property
    def key(self) -> str:
        return f"{self.side}/deploy"

    @cached_property
    def loose(self) -> list[Figure]:
        return deployment.deployable(self.setting, self.known, self.side)

    def prompt(self) -> str:
        return (
            f"{self.setting.side_name(self.side)}: rearrange your figures in your zone, or begin."
        )

    def form(self) -> Form:
        actions = (Option("done", "Done"), Option("move", "Move", "To anywhere in your zone."))
        return (
            Pick("action", "Order", actions, "done"),
            naming.units_field(self.setting, self.loose, ["move"], "The first goes to the place."),
            Spot("to", "To", when=("action", ("move",))),
        )

    def read(self, filled: Filled) -> Order:
        if filled.word("action") == Verb.DONE:
            return READY
        units = tuple(each.id for each in naming.chosen(filled, self.loose))
        to = naming.place(self.setting, filled, "to")
        if not self.setting.zone(self.side).holds(to):
            raise Illegal(self._outside(), "to")
        return Order(Verb.MOVE, units, to)

    def _outside(self) -> str:
        zone, spot = self.setting.zone(self.side), self.setting.measure.spot
        corners = f"{spot((zone.left, zone.top))} and {spot((zone.right, zone.bottom))}"
        return f"That is outside your deployment zone, which lies between {corners}."

    def _fixed(self, figure: Figure) -> str:
        if figure.side != self.side:
            return f"{figure} is not yours to deploy."
        if figure.inside:
            return f"{figure} starts inside {self.known[figure.inside]}."
        return f"The scenario has placed {figure}."

    def write(self, answer: Order) -> Values:
        if answer.to is None:
            return {"action": "done"}
        return {"action": "move", "units": answer.units, "to": self.setting.measure.spot(answer.to)}

    def candidates(self) -> Sequence[Order]:
        return [READY]

    def drill(self, rng: Random) -> Order:
        return READY

    def standing(self) -> Order:
        return READY

    def preview(self, gesture: Gesture) -> Preview:
        actors = tuple(each.id for each in self.loose)
        units = tuple(each for each in dict.fromkeys(gesture.units) if each in actors)
        if not units or gesture.at is None:
            picked = naming.selected(self.known, gesture.units)
            fixed = self._fixed(picked[0]) if picked and not units else ""
            if gesture.at is not None:
                return Preview(actors, refusal=fixed or naming.PICK_FIRST)
            ready = Proposal("Ready", dict(self.write(READY)))
            return Preview(actors, proposals=(ready,), refusal=fixed)
        pathfinder = self.setting.ground.pathfinder(self.known[units[0]].radius)
        order = Order(Verb.MOVE, units, to := pathfinder.nearest_on_table(gesture.at))
        if not self.setting.zone(self.side).holds(to):
            return Preview(actors, refusal=self._outside())
        ghosts = (
            picture.counter(self.setting, f) for f in redeployed(self.setting, self.known, order)
        )
        here = Proposal("Deploy here", dict(self.write(order)), ghosts=tuple(ghosts))
        return Preview(actors, proposals=(here,))
