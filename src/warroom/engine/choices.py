"""Decisions, as rules put them to people and to bots."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import ClassVar, Generic, Protocol, TypeVar

from warroom.engine.forms import Filled, Form, Option, Pick, Values, fill
from warroom.engine.picture import Fact
from warroom.engine.plans.model import Plan
from warroom.engine.previews import Gesture, Preview, Proposal
from warroom.engine.seats import Side

T = TypeVar("T")

Owns = Callable[[str], bool]
"""Whether the counter of that id is among those that one person or bot commands."""


class Choice(ABC, Generic[T]):
    """One decision. Subclasses are small dataclasses that hold only what the chooser may know.

    That makes a choice the seat's own view at the moment of deciding, and it is all that a bot
    is given. A simulation calls only `random` or `drill`, so it never builds a form or a word.
    """

    __slots__ = ()

    side: Side | None
    """Who decides; None for the GM."""

    secret: ClassVar[bool] = False
    """The answer stays unknown to the enemy even after it has taken effect."""

    @property
    @abstractmethod
    def key(self) -> str:
        """Stable, and unique within the beat."""

    @property
    def concerns(self) -> tuple[Side, ...]:
        """For the GM's decision about some sides: if bots play them all, one makes it unasked."""
        return ()

    @abstractmethod
    def prompt(self) -> str:
        """The question. A second line, if there is one, is shown as a note beneath it."""

    @abstractmethod
    def form(self) -> Form: ...

    @abstractmethod
    def read(self, filled: Filled) -> T:
        """The answer that the values give. Raises `Illegal`, saying why, if the rules forbid it."""

    @abstractmethod
    def write(self, answer: T) -> Values:
        """The values that `read` turns back into this answer."""

    @abstractmethod
    def candidates(self) -> Sequence[T]:
        """Legal answers: all of them, or a fair spread where they are too many to list."""

    @abstractmethod
    def drill(self, rng: Random) -> T:
        """The answer by sound rules of thumb. It never concedes the battle."""

    def follow(self, plan: Plan, rng: Random) -> T:
        """The answer that carries out a plan. In a game with plans, `drill` follows its own."""
        return self.drill(rng)

    def second_thoughts(self, plan: Plan, planned: T) -> T:
        """A searching bot's answer to beat: the plan's, or one found at more than drill's cost."""
        return planned

    def variations(self, plan: Plan) -> Sequence[T]:
        """The `candidates` for a searching bot that has this plan."""
        return self.candidates()

    def obeys(self, plan: Plan, answer: T) -> bool:
        """Whether a bot that was given this plan may answer so, in place of what `follow` gives."""
        return True

    def baseline(self, rng: Random) -> T:
        """The answer by rules of thumb that know no plan, against which others are measured."""
        return self.drill(rng)

    def matters(self, planned: T) -> bool:
        """Whether a searching bot should weigh other answers against its plan's, or drill's."""
        return True

    def random(self, rng: Random) -> T:
        """Any legal answer that does not concede the battle."""
        return rng.choice(self.candidates())

    def every_answer(self) -> Sequence[T]:
        """All that perfect play might need, the likeliest first. See `RuleSet.solvable`."""
        return self.candidates()

    def standing(self) -> T | None:
        """The answer to give when play is run on, if this is routine; None for a real decision."""
        return None

    def outlook(self, answer: T) -> Sequence[Fact]:
        """What a legal answer is likely to bring, such as the chance of a rout."""
        return ()

    def averages(self, answer: T) -> Mapping[str, float]:
        """The mean of each `result` that the answer leads to, by its key.

        A bot that looks ahead takes these in place of what the dice give, so that it needs few
        trials to tell a better answer from a luckier one.
        """
        return {}

    def preview(self, gesture: Gesture) -> Preview:
        """The answers that a gesture on the board could mean."""
        return Preview()

    def accept(self, answer: object) -> T:
        return self.read(fill(self.form(), answer))

    def actors(self) -> Sequence[str]:
        """The counters with which it can be answered. By default, the one that begins its key."""
        return (self.key.partition("/")[0],)

    def limited_to(self, owns: Owns) -> "Choice[T]":
        """The same decision for one who commands only some of the side, and perhaps no `actors`.

        Its form, its preview and the bots' answers use no other counter. Only a decision with
        several `actors` needs this, and the three methods below.
        """
        return self

    def ends_turn(self, answer: T) -> bool:
        """Whether it says that the chooser has finished with this decision for the turn."""
        return False

    def passing(self) -> T | None:
        """The answer that gives up this one chance and keeps later ones, if there is such."""
        return None

    def joint_ending(self, endings: Sequence["Ending[T]"]) -> T:
        """The side's answer when all who share its command have ended their turns."""
        return endings[-1][1]


Ending = tuple[Choice[T], T]
"""A limited decision, and the answer that ended its turn."""


class Listed(Choice[T]):
    """A decision among a few named answers. Its first candidate is the form's default."""

    __slots__ = ()

    field: ClassVar[str]
    label: ClassVar[str] = ""
    """The field's label, where that is not its name."""

    @abstractmethod
    def answers(self) -> Mapping[T, Option]:
        """In the order in which the form offers them."""

    def form(self) -> Form:
        answers, label = self.answers(), self.label or self.field.capitalize()
        return (Pick(self.field, label, (*answers.values(),), answers[self.candidates()[0]].value),)

    def read(self, filled: Filled) -> T:
        word = filled.word(self.field)
        return next(answer for answer, option in self.answers().items() if option.value == word)

    def write(self, answer: T) -> Values:
        return {self.field: self.answers()[answer].value}

    def candidates(self) -> Sequence[T]:
        return [*self.answers()]

    def proposals(self) -> tuple[Proposal, ...]:
        """Every answer, as the board offers it."""
        answers = self.answers()
        return tuple(
            Proposal(answers[each].label, {**self.write(each)}, tuple(self.outlook(each)))
            for each in self.candidates()
        )

    def preview(self, gesture: Gesture) -> Preview:
        return Preview(proposals=self.proposals())


class Bot(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def about(self) -> str:
        """A few words for a menu."""

    def choose(self, choice: Choice[T], rng: Random) -> T: ...
