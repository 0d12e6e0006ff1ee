"""What a click or a drag on the table could mean for units that may move or attack."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.picture import Area, Fact, Marking
from warroom.engine.previews import Gesture, Preview, Proposal
from warroom.ground.measured.blocks import Block, gap
from warroom.ground.measured.geometry import bearing, turn
from warroom.mechanics.pointing import Selection, legal_among
from warroom.rules.orders.book import phrases
from warroom.rules.orders.book.decisions import ActAlone, Command
from warroom.rules.orders.book.house import charges, effects, manoeuvres, movement
from warroom.rules.orders.book.state import SPELLS, Order, Unit, Verb
from warroom.rules.orders.interface import counters, outlook
from warroom.rules.orders.interface.fields import OrderForm
from warroom.text.wording import capitalised

D = TypeVar("D", ActAlone, Command)


class AimingForm(OrderForm[D]):
    @abstractmethod
    def blank(self, selection: Selection) -> Order:
        """An order that names the units and who commands them. A gesture supplies the rest."""

    def outlook(self, answer: Order) -> Sequence[Fact]:
        return outlook.of_order(self.state, answer, self.setting)

    def reach(self, selection: Selection) -> tuple[Selection, tuple[Area, ...]]:
        return counters.threats(self.state, self.own(selection), self.setting)

    def unaimed(self, selection: Selection) -> Sequence[Proposal]:
        verbs = [v for v in self.decision.verbs() if v in (Verb.RALLY, Verb.OTHER, Verb.FALL_BACK)]
        ideas = (replace(self.blank(selection), verb=verb) for verb in verbs if self.own(selection))
        return [self.described(each) for each in ideas if not self.decision.objection(each)]

    def aimed(self, selection: Selection, gesture: Gesture) -> Preview:
        order, target = self.blank(selection), self.unit(gesture.on)
        moves = self.setting.ground is not None and Verb.MOVE in self.decision.verbs()
        if target and target.side != self.side:
            return self._against(order, target, moves)
        if gesture.at and moves:
            return self._toward(order, gesture.at, gesture.facing)
        if order.by is None:
            return Preview(refusal="Without an order a unit can only charge, shoot or fall back.")
        return Preview(refusal="Point at an enemy" + ", or at a place" * moves + ".")

    def described(self, order: Order) -> Proposal:
        """An order other than a move, with the ghosts or the lines of fire that show it."""
        state, setting, body = self.state, self.setting, self.state.these(order.units)
        task = phrases.task(state, order)
        proposal = self.proposal(capitalised(task), order)
        if setting.ground is None:
            return proposal
        if order.verb is Verb.FALL_BACK:
            return self._shown(proposal, body, [movement.way_out(state, body[0], setting)])
        if order.verb is Verb.CHARGE:
            made = charges.declare(state, body, state.target(order), setting)
            ends: dict[int, Block] = {c.unit: c.to for c in made if c.target is not None and c.to}
            return self._shown(proposal, state.these(ends), [*ends.values()])
        if order.target is None:
            return proposal
        mark = state.target(order).block
        lines = {state.commander(order).at: order.verb.value} if order.verb in SPELLS else {}
        for unit in effects.shooters(state, order, setting):
            lines[unit.block.at] = setting.told(gap(unit.block, mark))
        areas = (counters.path(at, mark.at, label, Marking.SIGHT) for at, label in lines.items())
        return replace(proposal, areas=tuple(areas))

    def _shown(self, proposal: Proposal, body: Sequence[Unit], to: Sequence[Block]) -> Proposal:
        """With the ghosts of the units where they would stand, and the path of the first."""
        length = self.setting.told(movement.longest(body, to))
        path = counters.path(body[0].block.at, to[0].at, length)
        return replace(proposal, areas=(path,), ghosts=tuple(map(counters.ghost, body, to)))

    def _move(self, order: Order, end: Block, label: str) -> Proposal:
        order, body = order.ending_at(end), self.state.these(order.units)
        to = movement.destination(self.state, order)
        return self._shown(self.proposal(label, order), body, to)

    def _against(self, order: Order, target: Unit, moves: bool) -> Preview:
        body = self.state.these(order.units)
        verbs = (Verb.SHOOT, Verb.CHARGE) if body[0].base.range else (Verb.CHARGE, Verb.SHOOT)
        attacks = (replace(order, verb=verb, target=target.index) for verb in verbs)
        legal, why = legal_among(attacks, self.decision.allowed)
        if legal:
            return Preview(proposals=tuple(map(self.described, legal)))
        end = manoeuvres.advance_on(self.state, body, target, self.setting) if moves else None
        advance = (self._move(order, end, f"Advance on {target}"),) if end else ()
        return Preview(proposals=advance, refusal=why)

    def _toward(self, order: Order, at: Point, facing: int | None) -> Preview:
        body = self.state.these(order.units)
        lead = body[0].block
        ends: dict[Block, str] = {}
        for friend, place in self.snapped(body, at) if facing is None else ():
            if not self.decision.objection(order.ending_at(place)):
                ends.setdefault(place, f"Form up on {friend}")
        ways = {lead.facing if facing is None else facing % 360: "Move"}
        if facing is None and at != lead.at and turn(lead.facing, way := bearing(lead.at, at)) > 10:
            ways[way] = "Wheel and move"
        for way, label in ways.items():
            if end := movement.farthest(self.state, body, at, way, self.setting):
                ends.setdefault(end, label if end.at == at else f"{label} as far as it can")
        if ends:
            return Preview(proposals=tuple(self._move(order, *each) for each in ends.items()))
        why = self.decision.objection(replace(order, to=at, facing=next(iter(ways))))
        return Preview(areas=(counters.path(lead.at, at, "", Marking.BLOCKED),), refusal=why)
