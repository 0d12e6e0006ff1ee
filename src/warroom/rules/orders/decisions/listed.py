"""A decision among a few named answers."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, TypeVar

from warroom.engine.choices import Choice
from warroom.engine.forms import Filled, Form, Option, Pick, Values
from warroom.engine.previews import Gesture, Preview, Proposal
from warroom.rules.orders.state import Character, Unit

T = TypeVar("T")


class Listed(Choice[T]):
    """Its first answer is the form's default."""

    field: ClassVar[str]

    @abstractmethod
    def answers(self) -> Mapping[T, Option]: ...

    def form(self) -> Form:
        offered = tuple(self.answers().values())
        return (Pick(self.field, self.field.capitalize(), offered, offered[0].value),)

    def read(self, filled: Filled) -> T:
        word = filled.word(self.field)
        return next(answer for answer, option in self.answers().items() if option.value == word)

    def write(self, answer: T) -> Values:
        return {self.field: self.answers()[answer].value}

    def candidates(self) -> Sequence[T]:
        return [*self.answers()]

    def preview(self, gesture: Gesture) -> Preview:
        proposals = (
            Proposal(option.label, {self.field: option.value}, tuple(self.outlook(answer)))
            for answer, option in self.answers().items()
        )
        return Preview(proposals=tuple(proposals))


def offered(counters: Sequence[Unit | Character]) -> tuple[Option, ...]:
    """Counters as the options of a field."""
    return tuple([Option(each.id, str(each)) for each in counters])


def indexes(ids: Sequence[str], counters: Sequence[Unit | Character]) -> tuple[int, ...]:
    by_id = {each.id: each.index for each in counters}
    return tuple([by_id[each] for each in ids if each in by_id])


def ids(chosen: Sequence[int], counters: Sequence[Unit | Character]) -> tuple[str, ...]:
    by_index = {each.index: each.id for each in counters}
    return tuple([by_index[each] for each in chosen])
