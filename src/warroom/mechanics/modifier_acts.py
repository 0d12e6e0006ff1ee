"""The GM's two ways to give a modifier: for a character's deed, or as a ruling."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from warroom.engine.acts import Act, ActKind, Deed, usual
from warroom.engine.events import Event
from warroom.engine.forms import Filled, Form, Number, Text
from warroom.engine.seats import Seen
from warroom.engine.table import Table
from warroom.mechanics.modifiers import Modifier
from warroom.text.wording import capitalised, counted

S = TypeVar("S")
M = TypeVar("M", bound=Modifier)

RULING = "the GM's ruling"


class Grant(NamedTuple, Generic[M]):
    """What a rule set reads from its own fields."""

    modifier: M
    """Without its time, unless the rule set's fields or tables state that too."""
    whom: str
    effect: str
    """Such as "+2 to attacks"."""
    seen_by: Seen = Seen.ALL
    characters: tuple[str, ...] = ()
    """Those to credit with a deed whose form does not ask who did it."""


@dataclass(frozen=True)
class ModifierActs(Generic[S, M]):
    """How a rule set takes a modifier, at one point of a battle."""

    whom: Form
    """The fields that say whom it is for."""
    read: Callable[[Filled, str], Grant[M]]
    """Given the modifier's name. Raises `Illegal` for one that changes nothing."""
    add: Callable[[M], S]
    """The state with the modifier."""
    now: int
    """The turn or round in which a new modifier first counts."""
    period: str
    """The word "turn" or "round"."""
    seen_by: Seen = Seen.ALL
    """Who may see the forms."""
    numbered: bool = True
    """Whether players know a period by the number that `now` gives it."""
    to_a_point: int = 1
    """How many of a modifier's `amount` make one point, where the rules count in halves."""

    def span(self, default: int, longest: int) -> Number:
        """The field for how long a modifier lasts. Without it in a form, that is one period."""
        name = f"{self.period}s"
        counting = f"1 is this {self.period}; 0 is the rest of the battle."
        return Number(name, name.capitalize(), 0, longest, default, help=counting)

    def deed(self, effect: Form, characters: Collection[str] | None) -> Act[S]:
        """With no `characters`, `whom` already says who did it."""

        def credit(filled: Filled, table: Table) -> S:
            deed = (
                Deed.read(filled, characters) if characters is not None else Deed.unsigned(filled)
            )
            grant = self._timed(filled, name := deed.name())
            text = f"{capitalised(name)} ({grant.whom}: {self._terms(grant)})."
            return self._given(grant, "deed", text, deed.credited or grant.characters, table)

        who, what = Deed.fields(characters or ())
        form = (*self.whom, *[who] * (characters is not None), what, *effect)
        return usual(ActKind.DEED, form, credit, self.seen_by)

    def ruling(self, effect: Form, names: Sequence[str] = ()) -> Act[S]:
        """`names` are suggested; with none, the name may be left out."""

        def add(filled: Filled, table: Table) -> S:
            grant = self._timed(filled, name := filled.word("name") or RULING)
            text = f"The GM gives {grant.whom} {self._terms(grant)}: {name}."
            return self._given(grant, "modifier", text, (), table)

        form = (*self.whom, Text("name", "Name", None if names else RULING, (*names,)), *effect)
        return usual(ActKind.MODIFIER, form, add, self.seen_by)

    def _timed(self, filled: Filled, name: str) -> Grant[M]:
        grant, field = self.read(filled, name), f"{self.period}s"
        first, last = grant.modifier.first or self.now, grant.modifier.last
        if lasts := filled.number(field) if field in filled else 1:
            last = first + lasts - 1
        return grant._replace(modifier=replace(grant.modifier, first=first, last=last))

    def _terms(self, grant: Grant[M]) -> str:
        first, last = grant.modifier.first, grant.modifier.last
        if last is None:
            return f"{grant.effect} from now on"
        if first == last and self.numbered:
            return f"{grant.effect} in {self.period} {first}"
        return f"{grant.effect} for {counted(last - first + 1, self.period)}"

    def _given(
        self, grant: Grant[M], kind: str, text: str, credited: tuple[str, ...], table: Table
    ) -> S:
        given = grant.modifier
        bonus = given.amount / self.to_a_point if self.to_a_point > 1 else given.amount
        numbers: dict[str, float] = {"bonus": bonus, self.period: given.first}
        told = Event(kind, text, grant.seen_by, given.side, (), numbers, given.units, credited)
        table.tell(lambda: told)
        return self.add(given)
