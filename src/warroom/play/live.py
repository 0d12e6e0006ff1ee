"""The table of a real battle: it runs one beat as far as the answers go, and writes it down."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from hashlib import blake2s
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.choices import Choice
from warroom.engine.dice import Dice
from warroom.engine.errors import Refused
from warroom.engine.events import Event, Throw
from warroom.engine.facts import Told, worded
from warroom.engine.forms import Halves, Number, fill, shown
from warroom.engine.seats import Seat, Seen, Side
from warroom.engine.table import Table
from warroom.play.entries import Answer, By, Kind
from warroom.play.questions import Chance, Draw, Hits, Pending, Roll
from warroom.play.record import Record
from warroom.play.replies import Replier
from warroom.text.wording import Words, capitalised, in_points, spoken

T = TypeVar("T")
U = TypeVar("U")


class Waiting(Exception):
    """Stops a beat at its first open question."""


class Result(Struct, frozen=True):
    """A computed value that the GM may overrule, in the measure that the players see."""

    key: str
    label: str
    value: int | float
    most: int | float
    halves: bool = False
    """It may end in a half."""

    @property
    def field(self) -> Number | Halves:
        """What the GM fills in to overrule it."""
        label = capitalised(self.label)
        if self.halves:
            return Halves("value", label, 0, self.most, self.value)
        return Number("value", label, 0, int(self.most), int(self.value))

    @property
    def text(self) -> str:
        return shown(self.field, self.value)

    def read(self, answer: object) -> int:
        """The GM's figure as the rule counts it, which is how the record keeps it."""
        filled = fill((self.field,), answer)
        return filled.halves("value") if self.halves else filled.number("value")


class LiveTable(Table):
    """`so_far` is what the record already holds of this beat; only what is new is appended."""

    def __init__(
        self, record: Record, clock: str, so_far: Sequence[object], reply: Replier
    ) -> None:
        self._record, self._clock, self._reply = record, clock, reply
        self._given = {entry.key: entry for entry in so_far if isinstance(entry, Answer)}
        self._told_before = sum(isinstance(entry, Event) for entry in so_far)
        self._throws: list[Throw] = []
        self._used: list[Answer] = []
        self._units: dict[str, str] = {}
        self.asked: dict[str, Pending] = {}
        self.open: list[Pending] = []
        self.under_seal: list[tuple[Pending, Answer]] = []
        """The sealed answers that wait for those which are open."""
        self.results: list[Result] = []
        self.shown: object = None

    def roll(self, key: str, dice: Dice, side: Side | None, prompt: Words) -> int:
        return int(self._chance(key, Roll(dice), side, prompt))

    def check(self, key: str, dice: Dice, passes: range, side: Side | None, prompt: Words) -> bool:
        return self._chance(key, Roll(dice, passes), side, prompt) in passes

    def pool(
        self, key: str, count: int, die: Dice, hits: range, side: Side | None, prompt: Words
    ) -> int:
        return int(self._chance(key, Hits(count, die, hits), side, prompt)) if count else 0

    def draw(self, key: str, bag: Mapping[str, int], side: Side | None, prompt: Words) -> str:
        return str(self._chance(key, Draw(bag), side, prompt))

    def choose(self, choice: Choice[T]) -> T:
        answer: T = self._choices(Kind.CHOICE, choice)[0]
        return answer

    def sealed(self, first: Choice[T], second: Choice[U]) -> tuple[T, U]:
        answers = self._choices(Kind.SEALED, first, second)
        return answers[0], answers[1]

    def sealed_all(self, choices: Sequence[Choice[T]]) -> list[T]:
        return self._choices(Kind.SEALED, *choices)

    def observe(self, question: Choice[T], measure: Callable[[], T] | None) -> T:
        answer: T = measure() if measure else self._choices(Kind.OBSERVATION, question)[0]
        return answer

    def result(self, key: str, value: int, most: int, label: Words) -> int:
        name = spoken(label)
        return self._ruled(key, value, most, lambda count: Result(key, name, count, most))

    def result_in_halves(self, key: str, value: int, most: int, label: Words) -> int:
        name, limit = spoken(label), in_points(most)
        return self._ruled(
            key, value, most, lambda count: Result(key, name, in_points(count), limit, halves=True)
        )

    def _ruled(self, key: str, value: int, most: int, offered: Callable[[int], Result]) -> int:
        result, ruling = offered(value), self._given.get(key)
        if ruling and isinstance(ruling.value, int) and (ruled := min(ruling.value, most)) != value:
            old, result, value = result, offered(ruled), ruled
            text = f"The GM overrules {result.label}: {result.text} instead of {old.text}."
            self._note("overrule", text)
        self.results.append(result)
        return value

    def tell(self, event: Told) -> None:
        if told := worded(event):
            self._write(replace(told, throws=tuple(self._throws)))
            self._throws = []

    def show(self, state: object) -> None:
        self.shown = state

    def roll_for(self, key: str, unit: str) -> None:
        self._units[key] = unit

    def thrown(self, key: str) -> int:
        value = self._given[key].value
        assert isinstance(value, int)
        return value

    def _write(self, event: Event) -> None:
        if self._told_before:
            self._told_before -= 1
        else:
            self._record.append(event)

    def _note(self, kind: str, text: str) -> None:
        self._write(Event(kind, text, Seen.ALL))

    def _ask(
        self, key: str, side: Side | None, kind: Kind, prompt: Words, about: Chance | Choice[Any]
    ) -> Pending:
        assert key not in self.asked, f"{key} is asked twice in one beat"
        # Nothing secret goes into an id: only the time, the key and how often it has come up.
        times = self._record.times_answered[self._clock, key], self._record.undos
        name = blake2s(f"{self._clock}/{key}/{times}".encode(), digest_size=6).hexdigest()
        before = () if kind is Kind.DICE else tuple(self._used)
        unit = self._units.get(key) or key.partition("/")[0]
        self.asked[key] = Pending(
            name, self._clock, key, Seat.of(side), kind, prompt, about, before, unit
        )
        return self.asked[key]

    def _keep(self, answer: Answer) -> None:
        self._given[answer.key] = answer
        self._record.append(answer)

    def _chance(self, key: str, chance: Chance, side: Side | None, prompt: Words) -> int | str:
        pending = self._ask(key, side, Kind.DICE, prompt, chance)
        answer = self._given.get(key)
        if not (answer and chance.fits(answer.value)):
            answer = self._reply(pending)
            if not (answer and chance.fits(answer.value)):
                self.open = [pending]
                raise Waiting
            self._keep(answer)
        self._used.append(answer)
        if answer.attempt and answer.by is By.DICE:
            self._note("reroll", "The GM has the dice thrown again.")
        assert not isinstance(answer.value, dict)
        if isinstance(answer.value, int):
            self._throws.append(Throw(chance.name, answer.value, answer.faces, side))
        return answer.value

    def _choices(self, kind: Kind, *choices: Choice[Any]) -> list[Any]:
        asked = [self._ask(each.key, each.side, kind, each.prompt, each) for each in choices]
        made: dict[str, Any] = {}

        def take(choice: Choice[Any], answer: Answer | None) -> bool:
            if answer:
                with suppress(Refused):  # An answer that no longer fits is asked for again.
                    made[choice.key] = choice.accept(answer.value)
            return choice.key in made

        for choice in choices:
            take(choice, self._given.get(choice.key))
        for choice, pending in zip(choices, asked, strict=True):
            if choice.key not in made and take(choice, answer := self._reply(pending)):
                assert answer
                reveals = kind is Kind.SEALED and len(made) == len(choices)
                self._keep(replace(answer, secret=choice.secret, reveals=reveals))
        self.open = [pending for pending in asked if pending.key not in made]
        if self.open:
            self.under_seal = [(each, self._given[each.key]) for each in asked if each.key in made]
            raise Waiting
        self._used += sorted((self._given[each.key] for each in choices), key=lambda a: a.reveals)
        return [made[choice.key] for choice in choices]
