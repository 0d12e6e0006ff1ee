"""The spotlight: what a character's deed does for an army."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.acts import Deed, pick_side, picked_side
from warroom.engine.choices import Choice
from warroom.engine.events import Event
from warroom.engine.forms import Filled, Form, Halves, Option, Values
from warroom.engine.seats import Seen, Side
from warroom.engine.table import Table
from warroom.rules.yfb.book.state import Modifier, State
from warroom.rules.yfb.scenario.points import POINT, change

GREATEST_DEED = 1.5
_NOBODY = Option("nobody", "Nobody")


class Award(Struct, frozen=True):
    side: Side
    deed: Deed
    bonus: int


NO_AWARD = Award(0, Deed("", ""), 0)


def _characters(state: State) -> tuple[str, ...]:
    return state.armies[0].characters + state.armies[1].characters


def deed_form(state: State, optional: bool) -> Form:
    first, second = state.armies
    side = pick_side("For", (first.name, second.name), *[_NOBODY] * optional)
    when = ("side", ("side1", "side2")) if optional else None
    scale = "A half for a small deed, 1 for a great one, 1+ for the enemy's general; or a penalty."
    return (
        replace(side, default=_NOBODY.value) if optional else side,
        *(replace(field, when=when) for field in Deed.fields(_characters(state))),
        Halves("bonus", "Bonus", -GREATEST_DEED, GREATEST_DEED, 0.5, help=scale, when=when),
    )


def read_award(state: State, filled: Filled) -> Award:
    deed = Deed.read(filled, _characters(state))
    return Award(picked_side(filled), deed, filled.halves("bonus"))


def credited(state: State, award: Award, table: Table) -> State:
    """A deed changes effective Might by up to 1+ either way, for the next round to be fought."""
    army, name = state.armies[award.side], award.deed.name()
    text = f"{name[:1].upper()}{name[1:]} ({change(award.bonus)} for {army.name}, for a round)."
    numbers, who = {"bonus": award.bonus / POINT}, award.deed.credited
    table.tell(lambda: Event("deed", text, Seen.ALL, award.side, (), numbers, (), who))
    modifier = Modifier(name, award.bonus, until=state.rounds + 1, public=True)
    return state.with_army(army.modified(modifier))


@dataclass(slots=True)
class Spotlight(Choice[Award]):
    """The GM's question, when play is to stop for the characters."""

    known: State
    side: Side | None = None

    @property
    def key(self) -> str:
        return "spotlight"

    def prompt(self) -> str:
        return "The spotlight: do the characters turn the tide for either side?"

    def form(self) -> Form:
        return deed_form(self.known, optional=True)

    def read(self, filled: Filled) -> Award:
        return NO_AWARD if filled.word("side") == _NOBODY.value else read_award(self.known, filled)

    def write(self, answer: Award) -> Values:
        if answer == NO_AWARD:
            return {"side": _NOBODY.value}
        side = f"side{answer.side + 1}"
        return {"side": side, **answer.deed._asdict(), "bonus": answer.bonus / POINT}

    def candidates(self) -> Sequence[Award]:
        return (NO_AWARD,)

    def drill(self, rng: Random) -> Award:
        return NO_AWARD

    def standing(self) -> Award | None:
        return None if self.known.fighting else NO_AWARD


def spotlight(state: State, table: Table) -> State:
    award = table.choose(Spotlight(state))
    return state if award == NO_AWARD else credited(state, award, table)
