"""What each side may know. A rule set with no secrets gives none of this."""

from random import Random
from typing import Generic, TypeVar

from warroom.engine.seats import Side

S = TypeVar("S")


class Secrets(Generic[S]):
    hides_who_is_asked = False
    """That another side has a question open is a secret too. A view then says the GM is awaited."""

    @property
    def keeps_secrets(self) -> bool:
        return type(self).known is not Secrets.known

    def known(self, state: S, side: Side | None) -> S:
        """The state with every secret blanked that this side, or the audience, may not know."""
        return state

    def imagine(self, known: S, side: Side | None, rng: Random) -> S:
        """A state that fits what is known: `known` gives the same again for it."""
        return known
