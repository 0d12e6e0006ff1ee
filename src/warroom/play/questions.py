"""Open questions: as data for whoever must answer, and with the means to check an answer."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from math import fsum
from random import Random
from typing import Any

from msgspec import Struct

from warroom.armies.characters.party import whose_dice
from warroom.engine.choices import Choice
from warroom.engine.dice import FUDGE_DIE, Dice, drawn, hit_chances, typed_faces, typed_numbers
from warroom.engine.forms import Form, Option, Pick, Text
from warroom.engine.seats import Seat
from warroom.play.entries import Answer, Kind
from warroom.text.parsing import look_up
from warroom.text.wording import Words, counted, listed, spoken


class Question(Struct, frozen=True):
    """Answer dice with None to have them rolled, and anything else with the form's values."""

    id: str
    """Never used again in this battle, so a double click cannot answer the next round."""
    key: str
    seat: Seat
    kind: Kind
    prompt: str
    form: Form
    dice: str = ""
    """What to throw, such as "4dF"; empty for a draw from a bag."""
    routine: bool = False
    """Running on would answer it."""
    secret: bool = False
    """The enemy must not see it answered, even though it is not sealed."""
    player: str = ""
    """The id of the player whose it is; empty if it is the commander's."""
    concerns: tuple[Seat, ...] = ()
    """The sides that a question to the GM is about, such as those in a war's battle."""


Fallen = tuple[int | str, tuple[int, ...]]
"""A chance's value as the record holds it, and the faces behind it."""


class Chance(ABC):
    """One kind of dice question at a live table: a roll, a pool of hits or a draw."""

    name = ""

    @abstractmethod
    def throw(self, rng: Random) -> Fallen: ...

    @abstractmethod
    def read(self, typed: object) -> Fallen:
        """Raises ValueError, saying what can be thrown."""

    @abstractmethod
    def form(self) -> Form: ...

    @abstractmethod
    def fits(self, value: object) -> bool:
        """Whether a recorded value could have been thrown here."""

    def luck(self, value: int) -> float | None:
        return None


class Roll(Chance):
    """A total; with `passes`, a check, whose luck lies only in passing."""

    def __init__(self, dice: Dice, passes: range | None = None) -> None:
        self.dice, self.passes, self.name = dice, passes, dice.name

    def throw(self, rng: Random) -> Fallen:
        faces = self.dice.throw(rng)
        return sum(faces) + self.dice.bonus, faces

    def read(self, typed: object) -> Fallen:
        return self.dice.read(typed)

    def form(self) -> Form:
        fudge = self.dice.each == (FUDGE_DIE,) * 4
        hint = f"The faces, {'such as ++0-, ' * fudge}or their total."
        if self.dice.stand_ins:
            others = listed((f'"{name} 11"' for name in self.dice.stand_ins), "or")
            hint += f" With other dice, type {others}."
        return (Text("dice", self.name, "", help=hint),)

    def fits(self, value: object) -> bool:
        return isinstance(value, int) and self.dice.lowest <= value <= self.dice.highest

    def luck(self, value: int) -> float:
        if self.passes is None:
            return _rank(value, self.dice.chances)
        chance = self.dice.chance(self.passes)
        return _rank(value in self.passes, {False: 1 - chance, True: chance})


class Hits(Chance):
    def __init__(self, count: int, die: Dice, hits: range) -> None:
        self.count, self.die, self.hits = count, die, hits
        self.name = f"{count}{die.name.removeprefix('1')}"

    def _counted(self, faces: tuple[int, ...]) -> Fallen:
        return sum(face + self.die.bonus in self.hits for face in faces), faces

    def throw(self, rng: Random) -> Fallen:
        return self._counted(tuple(self.die.throw(rng)[0] for _ in range(self.count)))

    def read(self, typed: object) -> Fallen:
        if thrown := typed_faces(typed, self.die.each * self.count, range(self.count + 1)):
            return self._counted(thrown)
        numbers = typed_numbers(typed)
        if len(numbers) != 1 or not self.fits(numbers[0]):
            faces = counted(self.count, "face")
            raise ValueError(f"Give {faces}, or a number of hits from 0 to {self.count}.")
        return numbers[0], ()

    def form(self) -> Form:
        hint = "The face." if self.count == 1 else "The faces, or how many of them succeed."
        return (Text("dice", self.name, "", help=hint),)

    def fits(self, value: object) -> bool:
        return isinstance(value, int) and 0 <= value <= self.count

    def luck(self, value: int) -> float:
        return _rank(value, hit_chances(self.count, self.die.chance(self.hits)))


class Draw(Chance):
    def __init__(self, bag: Mapping[str, int]) -> None:
        self.bag = {token: count for token, count in bag.items() if count}

    def throw(self, rng: Random) -> Fallen:
        return drawn(self.bag, rng), ()

    def read(self, typed: object) -> Fallen:
        return look_up(typed, {token: token for token in self.bag}, "in the bag"), ()

    def form(self) -> Form:
        tokens = tuple(Option(token, token, f"{count} left") for token, count in self.bag.items())
        return (Pick("dice", "Token", tokens, "", help="What you drew from a real bag."),)

    def fits(self, value: object) -> bool:
        return isinstance(value, str) and value in self.bag


def _rank(value: int, chances: Mapping[int, float]) -> float:
    worse = fsum(chance for other, chance in chances.items() if other < value)
    return round(worse + chances[value] / 2, 4)


@dataclass(frozen=True)
class Pending:
    """A question that a beat has reached, with the chance or the choice behind it."""

    id: str
    clock: str
    key: str
    seat: Seat
    kind: Kind
    prompt: Words
    about: Chance | Choice[Any]
    before: tuple[Answer, ...] = ()
    """For a choice, the beat's answers up to it."""
    unit: str = ""
    """For dice, the id of the unit that throws them, if one does."""
    player: str = ""

    @property
    def players_own_dice(self) -> bool:
        """It is a roll for a player's character, which nothing makes unasked."""
        return bool(self.player and whose_dice(self.key))

    def question(self) -> Question:
        about = self.about
        dice = about.name if isinstance(about, Chance) else ""
        routine = (
            not self.players_own_dice if isinstance(about, Chance) else about.standing() is not None
        )
        prompt, secret = spoken(self.prompt), isinstance(about, Choice) and about.secret
        asked = self.id, self.key, self.seat, self.kind
        concerns = tuple(map(Seat.of, about.concerns)) if isinstance(about, Choice) else ()
        return Question(*asked, prompt, about.form(), dice, routine, secret, self.player, concerns)
