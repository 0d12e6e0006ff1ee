"""What happened, in a referee's words, and how a battle ends."""

from enum import StrEnum

from msgspec import Struct

from warroom.engine.seats import Seen, Side


class Throw(Struct, frozen=True, omit_defaults=True):
    """Dice as they fell. `faces` is empty where only a total was typed in."""

    dice: str
    total: int
    faces: tuple[int, ...] = ()
    side: Side | None = None


class Event(Struct, frozen=True, omit_defaults=True, tag_field="entry", tag="event"):
    kind: str
    """The rule that fired, such as "attack" or "rally"."""
    text: str
    """A finished sentence, fit to read aloud."""
    seen_by: Seen
    side: Side | None = None
    working: tuple[str, ...] = ()
    """The arithmetic: each modifier with its reason."""
    numbers: dict[str, int | float] = {}
    """Playtests credit "inflicted" to the first of `units`, and "returned" to the second."""
    units: tuple[str, ...] = ()
    """Permanent ids: the unit that acted, then those that it acted on."""
    characters: tuple[str, ...] = ()
    reveals: bool = False
    """It shows a secret, so what led to it is no longer a side's to take back."""
    throws: tuple[Throw, ...] = ()
    """The dice thrown since the last event. The table fills this in."""


class Reason(StrEnum):
    BROKE = "broke"
    DESTROYED = "destroyed"
    WITHDREW = "withdrew"
    SURRENDERED = "surrendered"
    OBJECTIVE = "objective"
    BOTH_BROKE = "both broke"
    STALEMATE = "stalemate"
    OUT_OF_TIME = "out of time"
    CALLED = "called by the GM"


class Outcome(Struct, frozen=True, omit_defaults=True):
    winner: Side | None
    reason: Reason
    text: str = ""
    """Its sentence, where the usual words for two sides do not serve."""

    @property
    def advantage(self) -> float:
        """On the scale of `RuleSet.advantage`: 1 if the first side won, and -1 if the second."""
        return 0.0 if self.winner is None else 1.0 - 2 * self.winner

    def sentence(self, sides: tuple[str, ...]) -> str:
        if self.text:
            return self.text
        if self.winner is None:
            return f"The battle is a draw: {_DRAWS.get(self.reason, self.reason)}."
        how = _WINS.get(self.reason, "{reason}")
        told = how.format(loser=sides[1 - self.winner], reason=self.reason)
        return f"Victory for {sides[self.winner]}: {told}."


_WINS = {
    Reason.BROKE: "{loser} broke and fled",
    Reason.DESTROYED: "nothing is left of {loser}",
    Reason.WITHDREW: "{loser} withdrew",
    Reason.SURRENDERED: "{loser} surrendered",
    Reason.OBJECTIVE: "the objective is won",
    Reason.OUT_OF_TIME: "time ran out",
}
_DRAWS = {
    Reason.BOTH_BROKE: "both sides broke",
    Reason.DESTROYED: "both sides were destroyed",
    Reason.WITHDREW: "both sides withdrew",
    Reason.OUT_OF_TIME: "time ran out",
}
