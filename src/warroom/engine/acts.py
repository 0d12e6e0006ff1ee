"""Acts: what the GM or a side may do between beats, without being asked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

from warroom.engine.errors import Illegal
from warroom.engine.events import Event, Outcome, Reason
from warroom.engine.forms import Field, Filled, Form, Option, Pick, shown
from warroom.engine.seats import SIDES, Seen, Side
from warroom.engine.table import Table

S = TypeVar("S")


class ActKind(StrEnum):
    DEED = "deed"
    MODIFIER = "modifier"
    EDIT = "edit"
    REINFORCE = "reinforce"
    END = "end"
    ORDER = "order"
    """A side's own act, such as a withdrawal. All other kinds are the GM's."""


@dataclass(frozen=True)
class Act(Generic[S]):
    key: str
    kind: ActKind
    title: str
    form: Form
    apply: Callable[[Filled, Table], S | Outcome]
    """Tells what it did and gives the new state, or raises `Illegal`. It asks the table nothing."""
    seen_by: Seen
    """Who may see the form, whose defaults are often the present values."""
    side: Side | None = None
    """The side that it concerns."""


def pick_side(label: str, sides: tuple[str, str], *others: Option) -> Pick:
    """A field named "side", which `picked_side` reads."""
    both = (Option(f"side{side + 1}", sides[side]) for side in SIDES)
    return Pick("side", label, (*both, *others))


def picked_side(filled: Filled) -> Side:
    return int(filled.word("side").removeprefix("side")) - 1


def edit(
    key: str,
    subject: str,
    form: Sequence[Field],
    change: Callable[[Filled], S],
    seen_by: Seen,
    side: Side | None = None,
) -> Act[S]:
    """An edit whose fields default to the present values. `change` gets only those that differ."""

    def apply(filled: Filled, table: Table) -> S:
        given = filled.values
        fields = [each for each in form if given.get(each.name, each.default) != each.default]
        if not fields:
            raise Illegal("Nothing was changed.")
        told = "; ".join(f"{each.label}: {shown(each, given[each.name])}" for each in fields)
        table.tell(lambda: Event("edit", f"The GM edits {subject}. {told}.", seen_by, side))
        return change(Filled({each.name: given[each.name] for each in fields}))

    return Act(f"edit-{key}", ActKind.EDIT, f"Edit {subject}", tuple(form), apply, seen_by, side)


def call_the_battle(sides: tuple[str, str]) -> Act[S]:
    """The GM may end any battle, with a winner or none."""

    def call(filled: Filled, table: Table) -> Outcome:
        winner = None if filled.word("side") == "draw" else picked_side(filled)
        return Outcome(winner, Reason.CALLED)

    form = (pick_side("Winner", sides, Option("draw", "Nobody (a draw)")),)
    return Act("end", ActKind.END, "End the battle", form, call, Seen.ALL)
