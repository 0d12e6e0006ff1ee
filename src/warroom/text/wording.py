"""Numbers, lists and users' own text, as they are shown to people."""

import re
from collections.abc import Callable, Iterable, Mapping

Words = str | Callable[[], str]
"""Text, or a way to make it, so that a simulation never pays for the wording."""

NAME_LIMIT = 200
NOTE_LIMIT = 10_000

_NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def spoken(words: Words) -> str:
    return words if isinstance(words, str) else words()


def printable(text: str) -> str:
    """The text with anything that would steer a terminal replaced by a visible mark."""
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text)


def quoted(value: object) -> str:
    """What the user gave, cut short and made safe to show in a message."""
    if isinstance(value, Mapping):
        return "a group of keys"
    if isinstance(value, list | tuple):
        return "a list"
    text = "" if value is None else printable(str(value))
    return f'"{text[:40]}..."' if len(text) > 43 else f'"{text}"'


def in_points(halves: int) -> int | float:
    """A number of halves as a number of points, which is an `int` where it is whole."""
    return halves / 2 if halves % 2 else halves // 2


def with_plus(halves: int) -> str:
    """A number of halves as players write it: 7+ is seven and a half. A lone half is ½."""
    whole, half = divmod(abs(halves), 2)
    return "-" * (halves < 0) + (str(whole) if not half else f"{whole}+" if whole else "½")


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def percent(chance: float) -> str:
    """Only what is certain reads as 0% or 100%."""
    if 1e-12 < chance <= 0.005 or 0.995 <= chance < 1 - 1e-9:
        return "under 1%" if chance < 0.5 else "over 99%"
    return f"{chance:.0%}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def in_words(number: int) -> str:
    """Up to ten; larger numbers stay figures."""
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else f"{number:,}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = [*items] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the rest as it is."""
    return text[:1].upper() + text[1:]


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "\N{HORIZONTAL ELLIPSIS}"


def sentence(text: str) -> str:
    """With a capital, and with a full stop unless it has an ending of its own."""
    ended = text.rstrip("\"'\u201d\u2019)").endswith((".", "!", "?", "\u2026"))
    return capitalised(text) + "." * (not ended)
