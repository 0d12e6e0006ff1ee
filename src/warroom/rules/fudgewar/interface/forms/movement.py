"""A side's movement on a map: one order at a time, until it is done."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import dist
from random import Random

from msgspec.structs import replace

from warroom.engine.choices import Choice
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
from warroom.engine.picture import Fact
from warroom.engine.previews import Gesture, Preview
from warroom.ground.measured.geometry import TOUCH, ahead
from warroom.rules.fudgewar.book.ambush import hidden_squads
from warroom.rules.fudgewar.book.figures import enemies
from warroom.rules.fudgewar.book.movement import routes
from warroom.rules.fudgewar.book.orders import Order, Verb
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, State, by_squad
from warroom.rules.fudgewar.interface import move_preview, naming, pointing
from warroom.rules.fudgewar.scenario.units import UnitType
from warroom.rules.fudgewar.tactics import drill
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


@dataclass
class SideMoves(Choice[Order]):
    """It always ends by saying so, or the wait would show that a hidden squad could still move."""

    setting: Setting
    side: int
    known: State

    secret = True

    @property
    def key(self) -> str:
        return f"{self.side}/move"

    @cached_property
    def mobile(self) -> list[Figure]:
        own = self.known.standing(self.side)
        return [each for each in own if not routes.immobile(self.setting, self.known, each)]

    def done(self) -> Order:
        """With the hidden squads' orders as they stand."""
        squads = hidden_squads(self.known).items()
        return Order(Verb.DONE, tuple(name for name, own in squads if not own[0].lying_low))

    def actions(self, verbs: Sequence[Verb], default: str | None = None) -> Pick:
        offered = tuple(Option(verb.value, verb.title(), VERB_HELP[verb]) for verb in verbs)
        return Pick("action", "Order", offered, default)

    def ambush_field(self, label: str) -> tuple[Field, ...]:
        squads = hidden_squads(self.known).items()
        offered = tuple(Option(name, self.setting.squad_name(own)) for name, own in squads)
        field = Several(
            "ambush", label, offered, self.done().units, when=("action", (Verb.DONE.value,))
        )
        return (field,) if offered else ()

    def read_done(self, filled: Filled) -> Order:
        return Order(Verb.DONE, filled.words("ambush") if "ambush" in filled else ())

    def movers(self, filled: Filled) -> list[Figure]:
        """Those named that can move. Only a figure named by its own id is refused."""
        named = naming.chosen(filled, self.known.standing(self.side))
        able = [each for each in named if each in self.mobile]
        for figure in named:
            if figure not in able and (figure.id in filled.words("units") or not able):
                raise Illegal(
                    f"{figure} {routes.immobile(self.setting, self.known, figure)}.", "units"
                )
        riding = {each.id for each in able}
        return [each for each in able if each.inside not in riding]

    def write(self, answer: Order) -> Values:
        values: dict[str, Value] = {"action": answer.verb.value}
        if answer.verb is Verb.DONE:
            return values | ({"ambush": answer.units} if hidden_squads(self.known) else {})
        values["units"] = answer.units
        if answer.to:
            values["to"] = self.setting.measure.spot(answer.to)
        if answer.target:
            values["target"] = answer.target
        if answer.facing is not None:
            values["facing"] = answer.facing
        return values


class Move(SideMoves):
    def prompt(self) -> str:
        setting = self.setting
        prompt = f"{setting.side_name(self.side)}: move a figure or a squad, or end your movement."
        waiting = by_squad(each for each in self.mobile if each.exposed and not each.moved)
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
        setting, own = self.setting, self.known.standing(self.side)
        verbs = (*TO_A_PLACE, Verb.CHARGE, Verb.JOIN, Verb.HOLD)
        placed = ("action", tuple(verb.value for verb in TO_A_PLACE))
        aimed = ("action", (Verb.CHARGE.value, Verb.JOIN.value))
        hint = f"Degrees clockwise from the top; {KEEP_FACING} is the way it drove."
        facing = Number("facing", "Facing", KEEP_FACING, 359, KEEP_FACING, help=hint, when=placed)
        drives = any(setting.card(each).type is UnitType.VEHICLE for each in own)
        return (
            self.actions((*verbs, Verb.DONE), None if self.mobile else Verb.DONE.value),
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
        if fault := self.fault(order):
            raise Illegal(fault, "target" if order.target else "to")
        return order

    def fault(self, order: Order) -> str:
        setting, first = self.setting, self.known[order.units[0]]
        if order.target:
            target = self.known[order.target]
            if target.id in order.units or target.id == first.inside:
                return f"{target} is with them already. Name another figure."
            if (order.verb is Verb.JOIN) != (target.side == self.side):
                return "Charge an enemy, and join a friend."
        if order.verb is not Verb.MOVE:
            return ""
        assert order.to
        pathfinder, told = setting.ground.pathfinder(first.radius), setting.told
        if not pathfinder.on_table(order.to):
            return f"{first} would overhang the table there."
        if not pathfinder.can_stand(order.to):
            return f"{first} cannot stand on impassable ground."
        if dist(routes.plan(setting, self.known, order)[0].path[-1], order.to) <= TOUCH:
            return ""
        route = pathfinder.route(self.known.outside(first).at, order.to)
        if route is None:
            return f"{first} has no way to get there."
        if route.cost > (left := routes.move_left(setting, first)):
            fault = f"That move costs {told(route.cost)}, and {first} has {told(left)} left."
        elif setting.is_carrier(first):
            fault = (
                f"Another base is in the way of {first}, or it has too little move left to turn."
            )
        else:
            fault = f"Another base is in the way of {first}."
        return fault + pointing.TRY_ADVANCE

    def candidates(self) -> Sequence[Order]:
        squad = drill.next_squad(self.setting, self.known, self.side)
        orders = drill.orders(self.setting, self.known, squad) if squad else [self.done()]
        return [each for each in orders if not (each.verb is Verb.HOLD and squad[0].hidden)]

    def drill(self, rng: Random) -> Order:
        return self.candidates()[0]

    def random(self, rng: Random) -> Order:
        """Some of a squad that has not moved goes any way, or at any enemy."""
        unmoved = [each for each in self.known.standing(self.side) if not each.moved]
        rng.shuffle(unmoved)
        free = (each for each in unmoved if not routes.immobile(self.setting, self.known, each))
        if (first := next((f for f in free if not f.inside or rng.random() < 0.2), None)) is None:
            return self.done()
        mates = (each for each in free if each.squad == first.squad and not each.inside)
        units = (first.id, *(each.id for each in mates)) if rng.random() < 0.3 else (first.id,)
        if rng.random() < 0.2 and (foes := enemies(self.known.figures, self.side)):
            return Order(Verb.CHARGE, units, target=rng.choice(foes).id)
        far = routes.move_left(self.setting, first) * rng.random()
        to = ahead(self.known.outside(first).at, rng.randrange(360), far)
        pathfinder = self.setting.ground.pathfinder(first.radius)
        return Order(Verb.ADVANCE, units, pathfinder.nearest_on_table(to))

    def standing(self) -> Order | None:
        waiting = any(not (each.moved or each.inside) for each in self.mobile)
        return None if waiting else self.done()

    def outlook(self, answer: Order) -> Sequence[Fact]:
        if answer.verb in (Verb.DONE, Verb.HOLD):
            return ()
        steps = routes.plan(self.setting, self.known, answer)
        return move_preview.outlook(self.setting, self.known, steps)

    def preview(self, gesture: Gesture) -> Preview:
        return pointing.at_a_move(self, gesture)
