"""The hooks of a rule set that is played with real figures on a real table."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from warroom.engine.choices import Choice
from warroom.engine.events import Event
from warroom.engine.forms import Filled, Form, Option, Pick, Values
from warroom.engine.picture import Fact

S = TypeVar("S")
C = TypeVar("C", bound=Choice[Any])

BUTTON = "do"
"""The field that says which of a screen's buttons was pressed."""
ROLL = Option("roll", "Roll")


class Screen(Struct, frozen=True):
    """One form for an open question and those that follow from it. It holds no secret."""

    prompt: str
    fields: Form = ()
    rare: Form = ()
    """Further fields, whose defaults nearly always serve."""
    buttons: tuple[Option, ...] = (ROLL,)
    """The first is the usual one."""

    @property
    def form(self) -> Form:
        return *self.fields, *self.rare, Pick(BUTTON, "Then", self.buttons, self.buttons[0].value)


class Combined(Generic[C]):
    """Turns a screen's values into the answers that would have been given one by one.

    As it stands, the screen is the question's own form, and only dice follow.
    """

    across_beats: ClassVar[bool] = False
    """Whether `later` is also asked about the questions of later beats."""

    def __init__(self, choice: C, button: str = ROLL.label) -> None:
        self.choice, self.button = choice, Option(ROLL.value, button)

    def screen(self) -> Screen:
        return Screen(self.choice.prompt(), self.choice.form(), (), (self.button,))

    def first(self, filled: Filled) -> Values:
        """The answer to the open question. Raises `Refused` if the screen lacks something."""
        return {name: value for name, value in filled.values.items() if name != BUTTON}

    def later(self, filled: Filled, asked: Choice[Any]) -> Values | None:
        """The answer to a question that follows, or None to leave it open."""
        return None

    def outlook(self, filled: Filled) -> Sequence[Fact]:
        return self.choice.outlook(self.choice.accept(self.first(filled)))


class PlayedWithMiniatures(ABC, Generic[S]):
    """`known` is always the state as the seat that asks knows it."""

    aftermath_keys: ClassVar[tuple[str, ...]] = ()
    """How the keys end of the questions that settle an attack, whose result then stays in view."""

    @abstractmethod
    def combined(self, choice: Choice[Any]) -> Combined[Any] | None:
        """It is asked only where there is no map."""

    @abstractmethod
    def table_work(self, known: S, given: Values, events: Sequence[Event]) -> Sequence[str]:
        """What some events mean must be done to the figures. `given` is the answer behind them.

        On a map it leaves out their moves, which are read from the picture.
        """

    @abstractmethod
    def roll_call(self, known: S) -> Mapping[str, Sequence[str]]:
        """Each counter that is still in the fight, by its id, with all that is noted of it."""
