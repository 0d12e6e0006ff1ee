"""The entries of a battle's record. This is the stored format: see docs/formats.md."""

from enum import StrEnum
from typing import Annotated, Any

from msgspec import Meta, Raw, Struct
from msgspec.structs import force_setattr

from warroom.engine.board import Board
from warroom.engine.events import Event, Outcome
from warroom.engine.forms import Value
from warroom.engine.plans.model import Group, Plan
from warroom.engine.ruleset import Clock
from warroom.engine.seats import MOST_SIDES, Seat

FORMAT = 1

_NOTHING = Raw()


class _Entry(Struct, frozen=True, omit_defaults=True, tag_field="entry"):
    pass


class Header(_Entry, frozen=True, tag="header"):
    format: int
    rules: str
    revision: int
    name: str
    sides: Annotated[tuple[str, ...], Meta(min_length=2, max_length=MOST_SIDES)]
    seed: int
    scenario: dict[str, Any]
    """With every default written out, so that a changed default changes no saved battle."""
    board: Board | None = None


class Kind(StrEnum):
    """What was asked."""

    DICE = "dice"
    CHOICE = "choice"
    SEALED = "sealed"
    OBSERVATION = "observation"
    RESULT = "result"


class By(StrEnum):
    PERSON = "person"
    DICE = "dice"
    BOT = "bot"


class Review(Struct, frozen=True, omit_defaults=True):
    """A searching bot's look at its plan, which it takes once a turn."""

    turn: int
    pieces: int
    """How many its side had."""
    first_worth: float
    """What they were worth at its first look."""
    weighed: int
    """The turn in which it last tried plans out. The next two are as they stood then."""
    share: float
    """Its side's, of what both armies were worth."""
    holders: tuple[int | None, ...] = ()
    plan: Plan | None = None
    """None if it keeps to the one that it had."""


class Answer(_Entry, frozen=True, tag="answer"):
    clock: str
    key: str
    kind: Kind
    seat: Seat
    value: int | str | dict[str, Value]
    by: By
    faces: tuple[int, ...] = ()
    luck: float | None = None
    """The share of throws that would have been worse, counting equal ones as half."""
    attempt: int = 0
    """How often the GM has had it rerolled."""
    secret: bool = False
    reveals: bool = False
    """It was the last sealed answer, so it opened them both."""
    follows: bool = False
    """It came of itself after the step before, and is undone with that step."""
    reason: str = ""
    """A bot's, for its own side and the GM."""
    public_reason: str = ""
    player: str = ""
    """The id of the player whose question it was, if it was not the commander's."""
    review: Review | None = None

    @property
    def is_draw(self) -> bool:
        """It is a token from a bag."""
        return self.kind is Kind.DICE and isinstance(self.value, str)


class Checkpoint(_Entry, frozen=True, tag="checkpoint"):
    """The state and its picture between beats: `whole`, or as `changes` to the last checkpoint."""

    clock: Clock
    rounds: int
    revision: int
    whole: Raw = _NOTHING
    changes: Raw = _NOTHING
    outcome: Outcome | None = None

    def __post_init__(self) -> None:
        # Only this very object is left out as a default; a copy of it would be written as no JSON.
        for part in ("whole", "changes"):
            if not getattr(self, part):
                force_setattr(self, part, _NOTHING)


class Edit(_Entry, frozen=True, tag="edit"):
    """An act. Play goes back to the beat's checkpoint, and the beat's answers are given again."""

    back_to: int
    seat: Seat
    act: str
    values: dict[str, Value]
    unit: str | None = None
    follows: bool = False
    player: str = ""


class Ruling(_Entry, frozen=True, tag="ruling"):
    """The GM overruled a result or had dice rerolled; the answers after it say how."""

    back_to: int
    key: str


class Undo(_Entry, frozen=True, tag="undo"):
    back_to: int
    seat: Seat
    unseen: bool = False
    """It took back an answer that was still sealed, which leaves the enemy's question as it is."""


class Remark(_Entry, frozen=True, tag="remark"):
    """A line in everyone's log that no undo removes, such as a peek."""

    text: str


_BattleSide = Annotated[int, Meta(ge=0, le=1)]


class Briefing(_Entry, frozen=True, tag="briefing"):
    """The GM gave a side a plan or a temper, or took both away."""

    side: _BattleSide
    plan: Plan | None = None
    binding: bool = False
    """The plan was stated outright. Otherwise it is only the sensible one for its temper."""
    follows: bool = False


class Postures(_Entry, frozen=True, tag="postures"):
    """All of a side's groups that are played by their postures, and not asked about."""

    side: _BattleSide
    groups: tuple[Group, ...]
    seat: Seat
    last_turn: int = 0
    """After this turn, they wait to be told to carry on; 0 if they never do."""
    follows: bool = False
    player: str = ""
    leaders: tuple[str, ...] = ()
    """Counters in no group that are played too, as all of their holder's units have postures."""


Entry = Header | Answer | Event | Checkpoint | Edit | Ruling | Undo | Remark | Briefing | Postures
