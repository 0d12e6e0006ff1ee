"""The spotlight: what a character's deed does for an army."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.acts import pick_side, picked_side
from warroom.engine.choices import Choice
from warroom.engine.events import Event
from warroom.engine.forms import Filled, Form, Halves, Option, Text, Values
from warroom.engine.seats import Seen, Side
from warroom.engine.table import Table
from warroom.engine.words import plain
from warroom.rules.yfb.points import POINT, change
from warroom.rules.yfb.state import Battle, Modifier

GREATEST_DEED = 1.5
_NOBODY = Option("nobody", "Nobody")


class Deed(Struct, frozen=True):
    side: Side
    who: str
    what: str
    bonus: int


NO_DEED = Deed(0, "", "", 0)


def deed_form(battle: Battle, optional: bool) -> Form:
    first, second = battle.armies
    side = pick_side("For", (first.name, second.name), *[_NOBODY] * optional)
    when = ("side", ("side1", "side2")) if optional else None
    scale = "A half for a small deed, 1 for a great one, 1+ for the enemy's general; or a penalty."
    return (
        replace(side, default=_NOBODY.value) if optional else side,
        Text("who", "Who did it", "", first.characters + second.characters, when=when),
        Text("what", "What they did", "a heroic deed", when=when),
        Halves("bonus", "Bonus", -GREATEST_DEED, GREATEST_DEED, 0.5, help=scale, when=when),
    )


def read_deed(battle: Battle, filled: Filled) -> Deed:
    side, typed = picked_side(filled), filled.word("who")
    known = (name for army in battle.armies for name in army.characters)
    who = next((name for name in known if plain(name) == plain(typed)), typed)
    return Deed(side, who, filled.word("what") or "a heroic deed", filled.halves("bonus"))


def credited(battle: Battle, deed: Deed, table: Table) -> Battle:
    """A deed changes effective Might by up to 1+ either way, for the next round to be fought."""
    army, name = battle.armies[deed.side], f"{deed.who}: {deed.what}" if deed.who else deed.what
    text = f"{name[:1].upper()}{name[1:]} ({change(deed.bonus)} for {army.name}, for a round)."
    numbers, who = {"bonus": deed.bonus / POINT}, (deed.who,) if deed.who else ()
    table.tell(lambda: Event("deed", text, Seen.ALL, deed.side, (), numbers, (), who))
    modifier = Modifier(name, deed.bonus, until=battle.rounds + 1, public=True)
    return battle.having(army.modified(modifier))


@dataclass(slots=True)
class Spotlight(Choice[Deed]):
    """The GM's question, when play is to stop for the characters."""

    known: Battle
    side: Side | None = None

    @property
    def key(self) -> str:
        return "spotlight"

    def prompt(self) -> str:
        return "The spotlight: do the characters turn the tide for either side?"

    def form(self) -> Form:
        return deed_form(self.known, optional=True)

    def read(self, filled: Filled) -> Deed:
        return NO_DEED if filled.word("side") == _NOBODY.value else read_deed(self.known, filled)

    def write(self, answer: Deed) -> Values:
        if answer == NO_DEED:
            return {"side": _NOBODY.value}
        side = f"side{answer.side + 1}"
        return {"side": side, "who": answer.who, "what": answer.what, "bonus": answer.bonus / POINT}

    def candidates(self) -> Sequence[Deed]:
        return (NO_DEED,)

    def drill(self, rng: Random) -> Deed:
        return NO_DEED

    def standing(self) -> Deed | None:
        return None if self.known.fighting else NO_DEED


def spotlight(battle: Battle, table: Table) -> Battle:
    deed = table.choose(Spotlight(battle))
    return battle if deed == NO_DEED else credited(battle, deed, table)
