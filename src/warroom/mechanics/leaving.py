"""The GM takes a unit off the field, or over to the enemy. Its account counts it as `left`."""

from collections.abc import Callable
from typing import TypeVar

from warroom.engine.acts import Act, ActKind
from warroom.engine.events import Event, Outcome
from warroom.engine.forms import Filled, Form, Option, Pick
from warroom.engine.seats import Seen, Side
from warroom.engine.table import Table

S = TypeVar("S")

_LEAVES = Option("leaves", "Leaves the field", "It marches off, and is not among the survivors.")
_CHANGES_SIDES = "changes-sides"


def leaving(
    key: str,
    unit: str,
    ids: tuple[str, ...],
    side: Side,
    sides: tuple[str, str],
    leave: Callable[[bool, Table], S],
    seen_by: Seen = Seen.ALL,
) -> Act[S]:
    """`leave` is told whether the unit joins the enemy, as a new unit that `came_from` this one."""
    enemy = sides[1 - side]
    joins = Option(_CHANGES_SIDES, f"Goes over to {enemy}", "It fights on for them.")

    def apply(filled: Filled, table: Table) -> S:
        changes = filled.word("how") == joins.value
        text = f"{unit} went over to {enemy}." if changes else f"{unit} marched off the field."
        table.tell(lambda: Event("left", text, seen_by, side, units=ids))
        return leave(changes, table)

    form = (Pick("how", "It", (_LEAVES, joins), _LEAVES.value),)
    return Act(key, ActKind.EDIT, f"{unit} leaves or changes sides", form, apply, seen_by, side)


def gone_over(act: Act[S], table: Table) -> S:
    """Takes an act of `leaving` for a unit that changes sides."""
    after = act.apply(Filled({"how": _CHANGES_SIDES}), table)
    assert not isinstance(after, Outcome)
    return after


def is_leaving(form: Form) -> bool:
    """Whether it is the form of such an act."""
    return any(isinstance(field, Pick) and _LEAVES in field.options for field in form)
