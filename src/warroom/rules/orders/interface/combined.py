"""Beside real miniatures: an order, a charge or a combat on one screen."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from warroom.engine.choices import Choice
from warroom.engine.errors import Malformed
from warroom.engine.forms import Field, Filled, Flag, Form, Option, Pick, Several, Values, applies
from warroom.engine.miniatures import BUTTON, ROLL, Combined, Screen
from warroom.engine.picture import Fact
from warroom.engine.seats import Seen
from warroom.rules.orders.book.decisions import ActAlone, Command
from warroom.rules.orders.book.questions import Aim, Arrival, Possible, React, Trapped, UnderCover
from warroom.rules.orders.book.state import Reaction, Verb
from warroom.rules.orders.interface.fields import offered, when
from warroom.rules.orders.interface.forms import PossibleForm
from warroom.text.wording import listed

_ENDINGS = {Verb.PASS.value: "Pass", Verb.DONE.value: "Pass the turn"}
_WAIT = Option(Verb.DONE.value, "The rest wait")


def combined(choice: Choice[Any]) -> Combined[Any] | None:
    match choice:
        case Command() | ActAlone():
            return WholeOrder(choice)
        case React():
            return ChargeMet(choice)
        case Arrival():
            return Combined(choice, "Confirm")
        case UnderCover() | Aim():
            return Combined(choice)
        case Trapped():
            return Combined(choice, "They have moved")
    return None


def _cover(filled: Filled, asked: UnderCover) -> Values:
    covered = filled.values.get("cover")
    return {"units": tuple(each.id for each in asked.units if covered)}


class WholeOrder(Combined[Command | ActAlone]):
    """The players measure before they roll, so the order is taken to be possible."""

    def screen(self) -> Screen:
        own = {each.name: each for each in self.choice.form()}
        verbs = own.pop("order")
        assert isinstance(verbs, Pick)
        orders = [Option(o.value, o.label) for o in verbs.options if o.value not in _ENDINGS]
        fields: list[Field] = [Pick("order", "Order", (*orders,), orders[0].value)]
        if isinstance(self.choice, Command):
            able = offered(self.choice.ready())
            who: Field = Several("units", "Who", able, when=own["units"].when)
            rare: Form = (own["by"],)
            endings = [Option(*each) for each in _ENDINGS.items()]
        else:
            who, rare, endings = Pick("unit", "Who", offered(self.choice.alert()), ""), (), [_WAIT]
        fields += [who, *self._targets([each.value for each in orders])]
        if self.choice.setting.options.fighting:
            fields.append(
                Flag("cover", "The target is in cover", when=when([Verb.SHOOT, Verb.BOLT]))
            )
        return Screen(self.choice.prompt(), (*fields,), rare, (ROLL, *endings))

    def _targets(self, verbs: Sequence[str]) -> Form:
        side, army = self.choice.side, self.choice.state.army
        aimed = when([Verb.CHARGE, Verb.SHOOT, Verb.BOLT])
        foes = Pick("target", "At whom", offered(army(1 - side)), "", when=aimed)
        friends = Pick("target", "On whom", offered(army(side)), "", when=when([Verb.WARD]))
        return (foes, friends) if Verb.WARD in verbs else (foes,)

    def first(self, filled: Filled) -> Values:
        if (button := filled.word(BUTTON)) != ROLL.value:
            return {"order": button}
        for name, wanted in (("units", "a unit"), ("unit", "a unit"), ("target", "a target")):
            if name in filled and not filled.values[name]:
                raise Malformed(f"Choose {wanted}.", name)
        return {name: each for name, each in super().first(filled).items() if name != "cover"}

    def later(self, filled: Filled, asked: Choice[Any]) -> Values | None:
        if isinstance(asked, Possible):
            return asked.write(None)
        return _cover(filled, asked) if isinstance(asked, UnderCover) else None

    def outlook(self, filled: Filled) -> Sequence[Fact]:
        choice = self.choice
        if (order := choice.accept(self.first(filled))).verb.value in _ENDINGS:
            return ()
        question = Possible(choice.side, choice.state, choice.setting, order)
        conditions = (PossibleForm(question).condition(each) for each in question.legal() if each)
        # The chances of a volley are those in the open, so only the order's own is shown in cover.
        shown = slice(int(order.by is not None) if filled.values.get("cover") else None)
        return [Fact("Measure first", listed(conditions), Seen.ALL), *choice.outlook(order)[shown]]


class ChargeMet(Combined[React]):
    """The reaction and, unless the unit falls back, where the charge then meets it."""

    def _arrival(self) -> Form:
        asked = self.choice
        foes = asked.state.army(asked.unit.side)
        return Arrival(asked.charger.side, asked.charger, asked.unit, foes).form()

    def screen(self) -> Screen:
        asked, (edge, *also) = self.choice, self._arrival()
        stands = ("reaction", (Reaction.HOLD.value, Reaction.SHOOT.value))
        fields = [*asked.form(), replace(edge, label="Move the charger. It meets", when=stands)]
        if Reaction.SHOOT in asked.open_to and asked.setting.options.fighting:
            shoots = ("reaction", (Reaction.SHOOT.value,))
            fields.insert(1, Flag("cover", "The charger is in cover", when=shoots))
        return Screen(asked.prompt(), (*fields,), (*also,), (Option(ROLL.value, "Confirm"),))

    def first(self, filled: Filled) -> Values:
        return {"reaction": filled.word("reaction")}

    def later(self, filled: Filled, asked: Choice[Any]) -> Values | None:
        if isinstance(asked, Arrival) and "edge" in filled:
            own = (each.name for each in asked.form() if applies(each, filled.values))
            return {name: filled.values[name] for name in own}
        return _cover(filled, asked) if isinstance(asked, UnderCover) else None
