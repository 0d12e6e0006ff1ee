"""The phrases that `when` takes. They are read here; `names` finds what they speak of."""

import re
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from warroom.text.parsing import plain, suggest, tidy
from warroom.text.wording import quoted

LATEST = 3650
PERIODS = ("turn", "round", "day")
SHARES = {
    "a tenth": Fraction(1, 10),
    "a quarter": Fraction(1, 4),
    "a third": Fraction(1, 3),
    "half": Fraction(1, 2),
    "two thirds": Fraction(2, 3),
    "three quarters": Fraction(3, 4),
}


class Kind(StrEnum):
    TIME = "time"
    LOSSES = "losses"
    TAKEN = "taken"
    FALLS = "falls"


class Trigger(NamedTuple):
    kind: Kind
    subject: str
    """Who loses, what is taken or who falls; for a time, the word that counts it."""
    amount: Fraction = Fraction(0)
    """The time, or the share that is lost."""
    taker: str = ""


_TIME = re.compile(r"(?i)(?:(?:on|at|in) )?(?:the start of )?(turn|round|day) ?(\d{1,9})")
_LOSSES = re.compile(r"(?i)(.+) (?:ha(?:s|ve) lost|loses?) (.+?)(?: of (?:its|their) \w+)?")
_TAKEN = re.compile(r"(?i)(.+) (?:is|are) (?:taken|captured)")
_FALLS = re.compile(r"(?i)(.+) (?:falls?|ha(?:s|ve) fallen|dies|(?:is|are) (?:killed|destroyed))")
_TAKES = re.compile(r"(?i)(.+?) (?:takes?|ha(?:s|ve) taken|captures?) (.+)")
_ENDINGS = ("has lost half", "is taken", "falls")
_USAGE = '"turn 4", "SIDE has lost half", "PLACE is taken", "SIDE takes PLACE" or "LEADER falls"'


def read(typed: str) -> Trigger:
    """Raises `ValueError`, with the advice."""
    phrase = tidy(typed).rstrip(".")
    if found := _TIME.fullmatch(phrase):
        if not 1 <= (time := int(found[2])) <= LATEST:
            raise ValueError(f"There is no {found[1]} {time:,}. Use one from 1 to {LATEST:,}.")
        return Trigger(Kind.TIME, found[1].lower(), Fraction(time))
    if found := _LOSSES.fullmatch(phrase):
        return Trigger(Kind.LOSSES, found[1], _share(found[2]))
    if found := _TAKEN.fullmatch(phrase):
        return Trigger(Kind.TAKEN, found[1])
    if found := _TAKES.fullmatch(phrase):
        return Trigger(Kind.TAKEN, found[2], taker=found[1])
    if found := _FALLS.fullmatch(phrase):
        return Trigger(Kind.FALLS, found[1])
    raise ValueError(f"{quoted(typed)} is not a trigger. {_advice(phrase)}")


def _share(typed: str) -> Fraction:
    words = {plain(name): share for name, share in SHARES.items()}
    bare = plain(typed).removeprefix("a_").removeprefix("one_")
    if share := words.get(bare) or words.get(f"a_{bare}"):
        return share
    if found := re.fullmatch(r"(?i)(\d{1,9}) ?(?:%|per ?cent)", typed):
        if not 1 <= int(found[1]) <= 100:
            raise ValueError(f"Nobody can lose {typed}. Use from 1% to 100%.")
        return Fraction(int(found[1]), 100)
    raise ValueError(f"{quoted(typed)} is not a share. {suggest(typed, [*SHARES, '40%'])}")


def _advice(phrase: str) -> str:
    """The phrase with a mistyped word mended, or else the forms that there are."""
    words, number = phrase.split(), re.search(r"\d+", phrase)
    mended = [f"{period} {number[0]}" for period in PERIODS] if number else []
    for ending in _ENDINGS:
        if kept := words[: -len(ending.split())]:
            mended.append(" ".join([*kept, ending]))
    hint = suggest(phrase, mended)
    return hint if hint.startswith("Did you mean") else f"Use {_USAGE}."
