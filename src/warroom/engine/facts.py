"""What a rule says has happened, as typed data. It is worded only if somebody listens."""

from collections.abc import Callable, Iterable
from functools import singledispatch

from msgspec import Struct

from warroom.engine.events import Event


class RuleFact(Struct):
    """Something that happened, which a rule passes to `Table.tell`.

    It is worded at once or never, so it may hold a state that play goes on to change.
    """

    @property
    def kind(self) -> str:
        """The rule that fired, as its event will have it. Most facts state it: `kind = "rally"`."""
        raise LookupError(f"{type(self).__name__} has no kind.")

    def harm(self) -> Iterable[tuple[str, float]]:
        """The id of each unit that did harm, with how much: what a playtest adds up."""
        return ()


Told = RuleFact | Callable[[], Event | None]
"""A fact or, in a small rule set, a function that words the event itself or has nothing to say."""


@singledispatch
def worded(told: Told) -> Event | None:
    """The event for the log. `@worded.register` on a function of one fact gives its wording."""
    if isinstance(told, RuleFact):
        raise LookupError(f"No wording is registered for {type(told).__name__}.")
    return told()
