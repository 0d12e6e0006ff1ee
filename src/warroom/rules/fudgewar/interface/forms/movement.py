"""How a side's movement is asked for, on a map and without one."""

from collections.abc import Sequence
from math import dist
from typing import TypeVar

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.errors import Illegal
from warroom.engine.forms import (
    Field,
    Filled,
    Form,
    Number,
    Option,
    Pick,
    Several,
    Spot,
    Value,
    Values,
)
from warroom.engine.picture import Area, Fact
from warroom.engine.previews import Gesture, Preview, Proposal
from warroom.mechanics.pointing import Selection
from warroom.rules.fudgewar.book.decisions import Move, MoveByHand, SideMoves
from warroom.rules.fudgewar.book.movement import routes
from warroom.rules.fudgewar.book.orders import Order, Verb
from warroom.rules.fudgewar.book.state import Figure, by_squad
from warroom.rules.fudgewar.interface import move_preview, naming
from warroom.rules.fudgewar.interface.naming import figure_options
from warroom.rules.fudgewar.interface.pointing import BattleForm, FiguresForm
from warroom.rules.fudgewar.scenario.units import UnitType
from warroom.text.wording import listed

VERB_HELP = {
    Verb.MOVE: "The first figure goes exactly there, and the others keep their places beside it.",
    Verb.ADVANCE: "As far as they can towards a place, closing up as they go.",
    Verb.COVER: "Each to the nearest cover around a place.",
    Verb.CHARGE: "Into contact with an enemy, or as near as they can.",
    Verb.JOIN: "Into contact with a friend, or inside a vehicle or base.",
    Verb.HOLD: "They stay where they are.",
    Verb.LEAVE: "They get out of their vehicle or base.",
    Verb.CLIMB: "Each rolls to cross an obstacle.",
    Verb.DONE: "End this side's movement.",
}
TO_A_PLACE = (Verb.MOVE, Verb.ADVANCE, Verb.COVER)
KEEP_FACING = -1
SQUADS_NAMED = 8
TRY_ADVANCE = " Use advance to go as far as it can."

M = TypeVar("M", bound=SideMoves)


class _MovementForm(BattleForm[M, Order]):
    def actions(self, verbs: Sequence[Verb], default: str | None = None) -> Pick:
        offered = tuple(Option(verb.value, verb.title(), VERB_HELP[verb]) for verb in verbs)
        return Pick("action", "Order", offered, default)

    def ambush_field(self, label: str) -> tuple[Field, ...]:
        squads = self.decision.ambushes().items()
        offered = tuple(Option(name, self.setting.squad_name(own)) for name, own in squads)
        field = Several(
            "ambush",
            label,
            offered,
            self.decision.done().units,
            when=("action", (Verb.DONE.value,)),
        )
        return (field,) if offered else ()

    def read_done(self, filled: Filled) -> Order:
        return Order(Verb.DONE, filled.words("ambush") if "ambush" in filled else ())

    def movers(self, filled: Filled) -> list[Figure]:
        """Those who ride in a vehicle that moves go with it."""
        named = naming.chosen(filled, self.decision.own())
        able = naming.able(filled, named, self.decision.mobile, self.decision.unready)
        carriers = {each.id for each in able}
        return [each for each in able if each.inside not in carriers]

    def write(self, answer: Order) -> Values:
        values: dict[str, Value] = {"action": answer.verb.value}
        if answer.verb is Verb.DONE:
            return values | ({"ambush": answer.units} if self.decision.ambushes() else {})
        values["units"] = answer.units
        if answer.to:
            values["to"] = self.setting.measure.spot(answer.to)
        if answer.target:
            values["target"] = answer.target
        if answer.facing is not None:
            values["facing"] = answer.facing
        return values


class MoveForm(_MovementForm[Move], FiguresForm[Move, Order]):
    def prompt(self) -> str:
        setting, side = self.setting, self.decision.side
        prompt = f"{setting.side_name(side)}: move a figure or a squad, or end your movement."
        waiting = by_squad(each for each in self.decision.mobile if each.exposed and not each.moved)
        moves = []
        for squad, own in waiting.items():
            far = setting.told(routes.move_left(setting, own[0]))
            moves.append(f"{squad if len(own) > 1 else own[0].id} {far}")
        if len(moves) > SQUADS_NAMED:
            moves[SQUADS_NAMED:] = ["others"]
        return f"{prompt} Yet to move: {listed(moves)}." if moves else prompt

    def _outdoors(self) -> list[Figure]:
        return [each for each in self.known.figures if not (each.fate or each.inside)]

    def form(self) -> Form:
        setting, own = self.setting, self.decision.own()
        verbs = (*TO_A_PLACE, Verb.CHARGE, Verb.JOIN, Verb.HOLD)
        placed = ("action", tuple(verb.value for verb in TO_A_PLACE))
        aimed = ("action", (Verb.CHARGE.value, Verb.JOIN.value))
        hint = f"Degrees clockwise from the top; {KEEP_FACING} is the way it drove."
        facing = Number(
            "facing", "Facing", KEEP_FACING, 359, KEEP_FACING, help=hint, when=placed, degrees=True
        )
        drives = any(setting.card(each).type is UnitType.VEHICLE for each in own)
        return (
            self.actions((*verbs, Verb.DONE), None if self.decision.mobile else Verb.DONE.value),
            naming.units_field(setting, own, map(str, verbs), "The first leads the way."),
            Spot("to", "To", when=placed),
            Pick("target", "Target", naming.offered(setting, self._outdoors()), when=aimed),
            *([facing] if drives else []),
            *self.ambush_field("Hidden squads that open fire once an enemy is in range"),
        )

    def read(self, filled: Filled) -> Order:
        verb = Verb(filled.word("action"))
        if verb is Verb.DONE:
            return self.read_done(filled)
        movers = self.movers(filled)
        order = Order(verb, tuple(each.id for each in movers))
        if verb is Verb.HOLD:
            if any(each.hidden for each in movers):
                raise Illegal("A hidden squad stays put without an order.", "units")
            return order
        if "target" in filled:
            named = naming.targeted(filled, self._outdoors(), self.known.outside(movers[0]).at)
            order = replace(order, target=min(named, key=lambda each: each.id in order.units).id)
        else:
            facing = filled.number("facing") if "facing" in filled else KEEP_FACING
            to = naming.place(self.setting, filled, "to")
            order = replace(order, to=to, facing=None if facing == KEEP_FACING else facing)
        if fault := self.decision.fault(order, TRY_ADVANCE):
            raise Illegal(fault, "target" if order.target else "to")
        return order

    def outlook(self, answer: Order) -> Sequence[Fact]:
        if answer.verb in (Verb.DONE, Verb.HOLD):
            return ()
        steps = routes.plan(self.setting, self.known, answer)
        return move_preview.outlook(self.setting, self.known, steps)

    def unready(self, figure: Figure) -> str:
        return self.decision.unready(figure)

    def actors(self) -> Selection:
        return tuple(each.id for each in self.decision.mobile)

    def selection(self, gesture: Gesture, actors: Selection) -> Selection:
        selected = super().selection(gesture, actors)
        return tuple(each for each in selected if self.known[each].inside not in gesture.units)

    def reach(self, selection: Selection) -> tuple[Selection, tuple[Area, ...]]:
        first = self.known[selection[0]]
        marks = move_preview.within_reach(self.setting, self.known, first)
        return marks, move_preview.surroundings(self.setting, self.known, first)

    def endings(self) -> Sequence[Proposal]:
        """With the ambushes as they stand, or with one squad's orders changed."""
        endings = [self.proposal("End movement", done := self.decision.done())]
        for name, own in self.decision.ambushes().items():
            stance = "lies low" if name in done.units else "may fire"
            label = f"End movement; {self.setting.squad_name(own)} {stance}"
            endings.append(
                self.proposal(label, Order(Verb.DONE, (*sorted({*done.units} ^ {name}),)))
            )
        return endings

    def pointed(self, units: Selection, at: Point, on: Figure | None, gesture: Gesture) -> Preview:
        """A place that cannot be reached gives the reason, and an advance towards it."""
        setting, first, refusal = self.setting, self.known[units[0]], ""
        if on and not (on.fate or on.inside) and on.id not in (*units, first.inside):
            orders = [
                Order(Verb.JOIN if on.side == first.side else Verb.CHARGE, units, None, on.id)
            ]
        else:
            move = Order(Verb.MOVE, units, to := self.on_table(at, first.id))
            if gesture.facing is not None and setting.card(first).type is UnitType.VEHICLE:
                move = replace(move, facing=gesture.facing % 360)
            refusal = self.decision.fault(move)
            orders = [replace(move, verb=Verb.ADVANCE) if refusal else move]
            near_cover = any(dist(post, to) < routes.SPREAD / 2 for post in setting.ground.posts)
            if near_cover and gesture.on is None and len(units) > 1:
                orders.append(Order(Verb.COVER, units, to))
        shown = (move_preview.proposal(setting, self.known, o, self.write(o)) for o in orders)
        return Preview(proposals=tuple(shown), refusal=refusal)


class MoveByHandForm(_MovementForm[MoveByHand]):
    def prompt(self) -> str:
        name = self.setting.side_name(self.decision.side)
        return f"{name}: move your figures, then say that you are done."

    def _carriers(self) -> list[Figure]:
        own = self.known.standing(self.decision.side)
        return [each for each in own if self.setting.card(each).capacity]

    def form(self) -> Form:
        carriers = figure_options(self._carriers())
        verbs = [Verb.CLIMB, *([Verb.JOIN, Verb.LEAVE] if carriers else [])]
        target = Pick("target", "Vehicle or base", carriers, when=("action", (Verb.JOIN.value,)))
        return (
            self.actions((Verb.DONE, *verbs), Verb.DONE.value),
            naming.units_field(
                self.setting, self.known.standing(self.decision.side), map(str, verbs), ""
            ),
            *([target] if carriers else []),
            *self.ambush_field("Hidden squads that moved, were found, or open fire this turn"),
        )

    def read(self, filled: Filled) -> Order:
        verb = Verb(filled.word("action"))
        if verb is Verb.DONE:
            return self.read_done(filled)
        units = tuple(each.id for each in self.movers(filled))
        order = Order(verb, units, target=filled.word("target") if verb is Verb.JOIN else None)
        if fault := self.decision.fault(order):
            raise Illegal(fault, "units")
        return order
