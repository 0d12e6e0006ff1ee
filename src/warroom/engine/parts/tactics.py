"""What a searching bot needs beyond the rules themselves."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from warroom.engine.acts import Act
from warroom.engine.bidding import Bidding
from warroom.engine.choices import Choice
from warroom.engine.mapless import BeatContext, Opponent
from warroom.engine.plans.survey import Survey
from warroom.engine.seats import Side

S = TypeVar("S")


class Tactics(Generic[S]):
    pace: int = 5_000
    """About how many beats drill plays in a second: a searching bot's unit of work."""
    foresight: int = 50
    """How many beats a searching bot plays on before it trusts `advantage`."""
    second_thoughts_cost: int = 0
    """The beats of work that a bot must have for one decision, to ask `Choice.second_thoughts`."""
    drill_habits: str = ""
    """What `drill` does with this scenario's decisions, as a sentence; empty if it has none."""
    has_opponent: bool = False
    """Although it `needs_people`, an `opponent` can play one side against a person."""

    def opponent(self, context: BeatContext) -> Opponent[S] | None:
        """For one beat beside real miniatures."""
        return None

    def advantage(self, state: S) -> float:
        """A quick guess at who is winning: from -1 for the second side to 1 for the first."""
        return 0.0

    def judge(self, start: S) -> Callable[[S], float | None] | None:
        """Where it beats `foresight`, how to end the trial of an answer that is given at `start`.

        It is shown the state after each beat, and gives the `advantage` once it can tell.
        """
        return None

    def survey(self, known: S, side: Side) -> Survey | None:
        """The position as a side's commander sees it; None if this battle has no plans.

        Units that have still to deploy stand where `drill` would put them.
        """
        return None

    def bidding(self, choice: Choice[Any]) -> Bidding | None:
        """For a sealed choice that is better mixed than searched, if only victory counts."""
        return None

    def solvable(self, state: S, effort: float) -> bool:
        """Whether a bot that thinks for about `effort` seconds can work out perfect play.

        From here on there must be no dice and no secrets, and a beat must ask each side at most
        one question, without either seeing the other's answer.
        """
        return False

    def crux(self, state: S) -> S:
        """A solvable state without what cannot bear on who wins, so that equal positions merge."""
        return state

    def share_alive(self, state: S, side: Side) -> float:
        """What is left of a side, from 0 to 1, where leaving the field can save it."""
        return 1.0

    def retreat(self, state: S, side: Side) -> Act[S] | None:
        """The one of `acts`, with an empty form, by which a side leaves the field."""
        return None
