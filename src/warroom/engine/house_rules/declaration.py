"""What a rule set offers to house rules. Checks, the schema, the editor and the manual read it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from warroom.engine.house_rules.model import HouseRule
from warroom.engine.models import validate
from warroom.text.parsing import plain

UNIT, NUMBER = "unit", "number"
"""The blanks that every rule set has: a word that `for` would take, and a whole number."""

Labels = frozenset[str]
"""Every word by which a house rule can name one unit."""


def labels(*words: str | None) -> Labels:
    """From its side's name, its own name, its stock type and its tags."""
    return frozenset(plain(word) for word in words if word)


@dataclass(frozen=True)
class Value:
    """A sum that a house rule can add to."""

    name: str
    description: str
    multiplies: bool = False
    """It is an amount, which can be multiplied too, and not a bonus on a roll."""


@dataclass(frozen=True)
class Situation:
    """Something that is or is not so for a unit when one of its values is summed."""

    name: str
    """It may have one blank: "against <unit>", "from turn <number>", or the rule set's own."""
    description: str
    values: tuple[str, ...] = ()
    """The only values for which it can hold; empty if it can for all."""
    excludes: tuple[str, ...] = ()
    """Situations that never hold together with it."""
    most: int = 1
    """If it is a count, by which a rule adds so many times: the highest that it can be."""

    @cached_property
    def blank(self) -> str:
        """What fills its blank, such as "terrain"; empty if it has none."""
        found = re.search("<(.+)>", self.name)
        return found[1] if found else ""

    def filling(self, typed: str) -> str | None:
        """What these plain words have in its blank; None if they are not this situation."""
        filled = r"(\d{1,6})" if self.blank == NUMBER else "(.+)"
        found = re.fullmatch(filled.join(map(re.escape, re.split("<.+>", plain(self.name)))), typed)
        return found and (found[1] if self.blank else "")

    def filled(self, word: str) -> str:
        return self.name.replace(f"<{self.blank}>", word)


class Condition(NamedTuple):
    """One entry of a rule's `when`."""

    situation: Situation
    word: str
    """What fills the blank, as `plain` gives it."""
    wanted: bool


@dataclass(frozen=True)
class ShippedSet:
    name: str
    description: str
    stated: Sequence[Mapping[str, object]]
    """Its rules, as a scenario would state them."""

    @cached_property
    def rules(self) -> tuple[HouseRule, ...]:
        return tuple(validate(HouseRule, {**each, "source": self.name}) for each in self.stated)


@dataclass(frozen=True)
class Declaration:
    values: Sequence[Value] = ()
    situations: Sequence[Situation] = ()
    sets: Sequence[ShippedSet] = ()
    words: Mapping[str, Iterable[str]] = field(default_factory=dict)
    """By blank, the words that it always takes: the stock types for "unit", or usual terrain."""

    def value(self, typed: str) -> Value | None:
        return next((each for each in self.values if plain(each.name) == plain(typed)), None)

    def shipped(self, typed: str) -> ShippedSet | None:
        return next((each for each in self.sets if plain(each.name) == plain(typed)), None)

    def condition(self, typed: str) -> Condition | None:
        """Where several situations fit, the one with the most words of its own is meant."""
        whole = plain(typed)
        for words, wanted in ((whole, True), (whole.removeprefix("not_"), False)):
            fits = [(each, each.filling(words)) for each in self.situations]
            found = [Condition(each, word, wanted) for each, word in fits if word is not None]
            if found:
                return min(found, key=lambda each: len(each.word))
        return None

    def conditions(self, rule: HouseRule) -> list[Condition]:
        return [found for typed in rule.when if (found := self.condition(typed))]
