"""A side's movement without a map."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from warroom.engine.errors import Illegal
from warroom.engine.forms import Filled, Form, Pick
from warroom.rules.fudgewar.book.ambush import hidden_squads
from warroom.rules.fudgewar.book.orders import Order, Verb
from warroom.rules.fudgewar.book.state import Figure
from warroom.rules.fudgewar.interface import naming
from warroom.rules.fudgewar.interface.forms.movement import SideMoves
from warroom.rules.fudgewar.interface.naming import figure_options


class MoveByHand(SideMoves):
    """Beside real miniatures, only what the books must know of a side's movement."""

    def done(self) -> Order:
        return Order(Verb.DONE)

    def prompt(self) -> str:
        return (
            f"{self.setting.side_name(self.side)}: move your figures, then say that you are done."
        )

    def _carriers(self) -> list[Figure]:
        own = self.known.standing(self.side)
        return [each for each in own if self.setting.card(each).capacity]

    def form(self) -> Form:
        carriers = figure_options(self._carriers())
        verbs = [Verb.CLIMB, *([Verb.JOIN, Verb.LEAVE] if carriers else [])]
        target = Pick("target", "Vehicle or base", carriers, when=("action", (Verb.JOIN.value,)))
        return (
            self.actions((Verb.DONE, *verbs), Verb.DONE.value),
            naming.units_field(self.setting, self.known.standing(self.side), map(str, verbs), ""),
            *([target] if carriers else []),
            *self.ambush_field("Hidden squads that moved, were found, or open fire this turn"),
        )

    def read(self, filled: Filled) -> Order:
        verb = Verb(filled.word("action"))
        if verb is Verb.DONE:
            return self.read_done(filled)
        movers = self.movers(filled)
        for figure in movers:
            if bool(figure.inside) != (verb is Verb.LEAVE):
                where = "inside something already" if figure.inside else "not inside anything"
                raise Illegal(f"{figure} is {where}.", "units")
        order = Order(verb, tuple(each.id for each in movers))
        if verb is not Verb.JOIN:
            return order
        carrier = self.known[filled.word("target")]
        if any(map(self.setting.is_carrier, movers)):
            raise Illegal("A vehicle cannot be carried.", "units")
        room = self.setting.card(carrier).capacity - len(self.known.riders(carrier))
        if len(movers) > room:
            raise Illegal(f"{carrier} has room for {room} more.", "units")
        return replace(order, target=carrier.id)

    def candidates(self) -> Sequence[Order]:
        walkers = [each.id for each in self.mobile if each.exposed and not each.moved]
        ambushes = [Order(Verb.DONE, (name,)) for name in hidden_squads(self.known)]
        return [self.done(), *ambushes, *(Order(Verb.CLIMB, (each,)) for each in walkers[:1])]

    def drill(self, rng: Random) -> Order:
        return self.done()
