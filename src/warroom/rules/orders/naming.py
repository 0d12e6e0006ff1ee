"""Units and characters as forms offer them and answers name them."""

from collections.abc import Sequence

from warroom.engine.forms import Option
from warroom.rules.orders.book.state import Character, Unit


def offered(counters: Sequence[Unit | Character]) -> tuple[Option, ...]:
    """Counters as the options of a field."""
    return tuple([Option(each.id, str(each)) for each in counters])


def indexes(ids: Sequence[str], counters: Sequence[Unit | Character]) -> tuple[int, ...]:
    by_id = {each.id: each.index for each in counters}
    return tuple([by_id[each] for each in ids if each in by_id])


def ids(chosen: Sequence[int], counters: Sequence[Unit | Character]) -> tuple[str, ...]:
    by_index = {each.index: each.id for each in counters}
    return tuple([by_index[each] for each in chosen])
