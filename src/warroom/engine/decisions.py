"""A `Choice` in three parts, so that the rules import neither their interface nor their opponent.

The rules put a `Decision`. Its `DecisionForm` asks it of a person, and its `Policy` answers it for
the plain bots. The rule set joins the three with `Decision.assemble`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Generic, Self, TypeVar

from warroom.engine.choices import Choice
from warroom.engine.forms import Filled, Form, Option, Pick, Values
from warroom.engine.picture import Fact
from warroom.engine.plans.model import Plan
from warroom.engine.previews import Gesture, Preview, Proposal

T = TypeVar("T")
D = TypeVar("D", bound="Decision[Any]")


class DecisionForm(ABC, Generic[D, T]):
    """How a decision is put to a person. `Choice` documents each method."""

    def __init__(self, decision: D) -> None:
        self.decision = decision

    @abstractmethod
    def prompt(self) -> str: ...

    @abstractmethod
    def form(self) -> Form: ...

    @abstractmethod
    def read(self, filled: Filled) -> T: ...

    @abstractmethod
    def write(self, answer: T) -> Values: ...

    def outlook(self, answer: T) -> Sequence[Fact]:
        return ()

    def preview(self, gesture: Gesture) -> Preview:
        return Preview()

    def proposal(self, label: str, answer: T) -> Proposal:
        return Proposal(label, {**self.write(answer)}, tuple(self.outlook(answer)))


class ListedForm(DecisionForm[D, T]):
    """One field with a few named answers. The decision's first candidate is its default."""

    field: ClassVar[str]
    label: ClassVar[str] = ""
    """The field's label, where that is not its name."""

    @abstractmethod
    def answers(self) -> Mapping[T, Option]:
        """In the order in which the form offers them."""

    def form(self) -> Form:
        answers, label = self.answers(), self.label or self.field.capitalize()
        default = answers[self.decision.candidates()[0]].value
        return (Pick(self.field, label, (*answers.values(),), default),)

    def read(self, filled: Filled) -> T:
        word = filled.word(self.field)
        return next(answer for answer, option in self.answers().items() if option.value == word)

    def write(self, answer: T) -> Values:
        return {self.field: self.answers()[answer].value}

    def proposals(self) -> tuple[Proposal, ...]:
        answers = self.answers()
        return tuple(
            self.proposal(answers[each].label, each) for each in self.decision.candidates()
        )

    def preview(self, gesture: Gesture) -> Preview:
        return Preview(proposals=self.proposals())


@dataclass(frozen=True, slots=True)
class Policy(Generic[D, T]):
    """How the plain bots answer a decision. `Choice` documents each function under its name."""

    drill: Callable[[D, Random], T] = lambda decision, rng: decision.candidates()[0]
    random: Callable[[D, Random], T] = lambda decision, rng: rng.choice(decision.candidates())
    candidates: Callable[[D], Sequence[T]] = lambda decision: decision.legal()
    every_answer: Callable[[D], Sequence[T]] = lambda decision: decision.candidates()
    standing: Callable[[D], T | None] = lambda decision: None
    averages: Callable[[D, T], Mapping[str, float]] = lambda decision, answer: {}
    follow: Callable[[D, Plan, Random], T] | None = None
    second_thoughts: Callable[[D, Plan, T], T] = lambda decision, plan, planned: planned
    variations: Callable[[D, Plan], Sequence[T]] = lambda decision, plan: decision.candidates()
    obeys: Callable[[D, Plan, T], bool] = lambda decision, plan, answer: True
    baseline: Callable[[D, Random], T] | None = None
    matters: Callable[[D, T], bool] = lambda decision, planned: True


class Decision(Choice[T]):
    """A subclass holds only what the chooser may know, and says what is legal."""

    __slots__ = ()

    form_type: ClassVar[type[DecisionForm[Any, Any]]]
    policy: ClassVar[Policy[Any, Any]] = Policy()

    @classmethod
    def assemble(
        cls, form: type[DecisionForm[Self, T]], policy: Policy[Self, T] | None = None
    ) -> None:
        cls.form_type, cls.policy = form, policy or cls.policy

    def legal(self) -> Sequence[T]:
        """Every legal answer. Where they are too many to list, the policy gives `candidates`."""
        raise LookupError(f"{type(self).__name__} does not list its answers.")

    def _form(self) -> DecisionForm[Self, T]:
        return self.form_type(self)

    def prompt(self) -> str:
        return self._form().prompt()

    def form(self) -> Form:
        return self._form().form()

    def read(self, filled: Filled) -> T:
        return self._form().read(filled)

    def write(self, answer: T) -> Values:
        return self._form().write(answer)

    def outlook(self, answer: T) -> Sequence[Fact]:
        return self._form().outlook(answer)

    def preview(self, gesture: Gesture) -> Preview:
        return self._form().preview(gesture)

    def candidates(self) -> Sequence[T]:
        return self.policy.candidates(self)

    def every_answer(self) -> Sequence[T]:
        return self.policy.every_answer(self)

    def drill(self, rng: Random) -> T:
        answer: T = self.policy.drill(self, rng)
        return answer

    def follow(self, plan: Plan, rng: Random) -> T:
        policy = self.policy
        answer: T = policy.follow(self, plan, rng) if policy.follow else policy.drill(self, rng)
        return answer

    def second_thoughts(self, plan: Plan, planned: T) -> T:
        answer: T = self.policy.second_thoughts(self, plan, planned)
        return answer

    def variations(self, plan: Plan) -> Sequence[T]:
        return self.policy.variations(self, plan)

    def obeys(self, plan: Plan, answer: T) -> bool:
        return self.policy.obeys(self, plan, answer)

    def baseline(self, rng: Random) -> T:
        answer: T = (self.policy.baseline or self.policy.drill)(self, rng)
        return answer

    def matters(self, planned: T) -> bool:
        return self.policy.matters(self, planned)

    def random(self, rng: Random) -> T:
        answer: T = self.policy.random(self, rng)
        return answer

    def standing(self) -> T | None:
        return self.policy.standing(self)

    def averages(self, answer: T) -> Mapping[str, float]:
        return self.policy.averages(self, answer)
