"""Acts: what the GM or a side may do between beats, without being asked."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

from warroom.engine.errors import Illegal
from warroom.engine.events import Event, Outcome, Reason
from warroom.engine.forms import Field, Filled, Form, Option, Pick, Text, shown
from warroom.engine.models import UNITS_LIMIT
from warroom.engine.seats import Seen, Side
from warroom.engine.table import Table
from warroom.text.parsing import plain

S = TypeVar("S")


class ActKind(StrEnum):
    DEED = "deed"
    MODIFIER = "modifier"
    EDIT = "edit"
    REINFORCE = "reinforce"
    END = "end"
    FATE = "fate"
    """The GM's word on a character."""
    ORDER = "order"
    """A side's own act, such as a withdrawal."""
    EXPLOIT = "exploit"

    @property
    def is_for_sides(self) -> bool:
        """All other kinds are the GM's alone."""
        return self in (ActKind.ORDER, ActKind.EXPLOIT)


class StandingOrders(Struct, frozen=True, tag_field="kind", tag="standing orders"):
    """The board offers an act with this gesture as a button for each order.

    `order`, `units` and `goal` are the names of the fields in the act's form.
    """

    order: str
    units: str
    goal: str


class Placement(Struct, frozen=True, tag_field="kind", tag="placement"):
    """The GM may take an act with this gesture by dragging a counter.

    `to` is the name of the field in the act's form that gets the place.
    """

    to: str


@dataclass(frozen=True)
class Act(Generic[S]):
    key: str
    kind: ActKind
    title: str
    form: Form
    apply: Callable[[Filled, Table], S | Outcome]
    """Tells what it did and gives the new state, or raises `Illegal`. Any dice fall at once."""
    seen_by: Seen
    """Who may see the form, whose defaults are often the present values."""
    side: Side | None = None
    """The side that it concerns."""
    gesture: StandingOrders | Placement | None = None
    """How it is taken by pointing at the board, if it can be."""
    character: str | None = None
    """The id of the player character whom it concerns."""
    typed_dice: Mapping[str, str] = field(default_factory=dict)
    """For the key of a roll that it makes, the field in which real dice may be typed."""


_TITLES = {
    ActKind.DEED: "Credit a deed",
    ActKind.MODIFIER: "Add a modifier",
    ActKind.REINFORCE: "Bring reinforcements",
    ActKind.END: "End the battle",
}
_ANY_DEED = "a heroic deed"


def usual(
    kind: ActKind,
    form: Form,
    apply: Callable[[Filled, Table], S | Outcome],
    seen_by: Seen = Seen.ALL,
) -> Act[S]:
    """A deed, a modifier or reinforcements, under the key and title that all rule sets share."""
    return Act(kind.value, kind, _TITLES[kind], form, apply, seen_by)


def side_order(
    verb: str, side: Side, title: str, apply: Callable[[Filled, Table], S | Outcome]
) -> Act[S]:
    """A side's own act that needs no form, keyed like "withdraw-side1"."""
    return Act(f"{verb}-side{side + 1}", ActKind.ORDER, title, (), apply, Seen.ALL, side)


def concession(
    side: Side,
    title: str,
    *,
    surrender: bool = False,
    end: Callable[[Outcome], S | Outcome] = lambda outcome: outcome,
) -> Act[S]:
    """A side withdraws or surrenders, and loses at once. `end` may put that into a state."""
    verb, reason = ("surrender", Reason.SURRENDERED) if surrender else ("withdraw", Reason.WITHDREW)
    return side_order(verb, side, title, lambda filled, table: end(Outcome(1 - side, reason)))


class Deed(NamedTuple):
    """Who did what. `who` may be empty."""

    who: str
    what: str

    @staticmethod
    def fields(characters: Iterable[str]) -> tuple[Text, Text]:
        who = Text("who", "Who did it", "", tuple(characters))
        return who, Text("what", "What they did", _ANY_DEED)

    @classmethod
    def read(cls, filled: Filled, characters: Iterable[str]) -> "Deed":
        """A character's name takes the scenario's spelling, however it was typed."""
        typed = filled.word("who")
        who = next((name for name in characters if plain(name) == plain(typed)), typed)
        return cls(who, filled.word("what") or _ANY_DEED)

    @classmethod
    def unsigned(cls, filled: Filled) -> "Deed":
        """The deed in a form that does not ask who did it."""
        return cls("", filled.word("what") or _ANY_DEED)

    @property
    def credited(self) -> tuple[str, ...]:
        return (self.who,) if self.who else ()

    def name(self, between: str = ": ") -> str:
        return between.join((*self.credited, self.what))


def check_room(units: int, troops: str) -> None:
    """Refuses another unit to a battle that is at the limit. `troops` is what a unit is made of."""
    if units >= UNITS_LIMIT:
        raise Illegal(f"The limit is {UNITS_LIMIT:,} units. Add {troops} to one instead.")


def pick_side(label: str, sides: Sequence[str], *others: Option) -> Pick:
    """A field named "side", which `picked_side` reads."""
    each = (Option(f"side{side + 1}", name) for side, name in enumerate(sides))
    return Pick("side", label, (*each, *others))


def picked_side(filled: Filled, name: str = "side") -> Side:
    return int(filled.word(name).removeprefix("side")) - 1


def edit(
    key: str,
    subject: str,
    form: Sequence[Field],
    change: Callable[[Filled], S],
    seen_by: Seen,
    side: Side | None = None,
) -> Act[S]:
    """An edit whose fields default to the present values. `change` gets only those that differ."""
    return edit_telling(key, subject, form, lambda changed, table: change(changed), seen_by, side)


def edit_telling(
    key: str,
    subject: str,
    form: Sequence[Field],
    change: Callable[[Filled, Table], S],
    seen_by: Seen,
    side: Side | None = None,
) -> Act[S]:
    """An `edit` whose `change` may tell what follows from it."""

    def apply(filled: Filled, table: Table) -> S:
        given = filled.values
        fields = [each for each in form if given.get(each.name, each.default) != each.default]
        if not fields:
            raise Illegal("Nothing was changed.")
        told = "; ".join(f"{each.label}: {shown(each, given[each.name])}" for each in fields)
        table.tell(lambda: Event("edit", f"The GM edits {subject}. {told}.", seen_by, side))
        return change(Filled({each.name: given[each.name] for each in fields}), table)

    return Act(f"edit-{key}", ActKind.EDIT, f"Edit {subject}", tuple(form), apply, seen_by, side)


def call_the_battle(sides: Sequence[str]) -> Act[S]:
    """The GM may end any battle, with a winner or none."""

    def call(filled: Filled, table: Table) -> Outcome:
        winner = None if filled.word("side") == "draw" else picked_side(filled)
        return Outcome(winner, Reason.CALLED)

    form = (pick_side("Winner", sides, Option("draw", "Nobody (a draw)")),)
    return usual(ActKind.END, form, call)
