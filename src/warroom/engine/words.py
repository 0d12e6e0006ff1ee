"""Reading what people type, and wording what they are told."""

import re
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from typing import TypeVar

T = TypeVar("T")

Words = str | Callable[[], str]
"""Text, or a way to make it, so that a simulation never pays for the wording."""

NAME_LIMIT = 200
NOTE_LIMIT = 10_000

_MOST_LISTED = 24
_MINUS_SIGNS = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}", "---")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,.\s'_])\d{3}(\1\d{3})*", re.ASCII)
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def spoken(words: Words) -> str:
    return words if isinstance(words, str) else words()


def printable(text: str) -> str:
    """The text with anything that would steer a terminal replaced by a visible mark."""
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text)


def tidy(text: str) -> str:
    """One line with single spaces and plain minus signs, for reading a number or a keyword."""
    return " ".join(text.translate(_MINUS_SIGNS).split())


def plain(word: object) -> str:
    """A key or keyword without its letter case, and with spaces and hyphens as underscores."""
    return re.sub(r"[\s_-]+", "_", tidy(str(word)).casefold())


def quoted(value: object) -> str:
    """What the user gave, cut short and made safe to show in a message."""
    if isinstance(value, Mapping):
        return "a group of keys"
    if isinstance(value, list | tuple):
        return "a list"
    text = "" if value is None else printable(str(value))
    return f'"{text[:40]}..."' if len(text) > 43 else f'"{text}"'


def cure(word: object, known: Iterable[str]) -> str:
    """A sentence that suggests the nearest of the known words, or else lists them."""
    by_plain = {plain(each): each for each in known}
    if near := get_close_matches(plain(word)[:NAME_LIMIT], by_plain, n=1, cutoff=0.65):
        return f'Did you mean "{by_plain[near[0]]}"?'
    names = list(by_plain.values())
    if not names:
        return "Leave it out."
    if len(names) > _MOST_LISTED:
        names[_MOST_LISTED:] = ["another like them"]
    return f"Use {listed(names, 'or')}."


def look_up(word: object, known: Mapping[str, T], what: str) -> T:
    """The entry that a word names, however it is typed; `what` reads like "a level"."""
    wanted = plain(word)
    for name, value in known.items():
        if plain(name) == wanted:
            return value
    raise ValueError(f"{quoted(word)} is not {what}. {cure(word, known)}")


def whole_number(value: object) -> int:
    """Reads 12000, "+2", "12,000", "12 000" or "12.000"."""
    if isinstance(value, int) and not isinstance(value, bool):
        return int(value)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str):
        text = tidy(value)
        if grouped := _GROUPED.fullmatch(text):
            text = text.replace(grouped[1], "")
        if whole := re.fullmatch(r"([+-]?) ?(\d{1,18})([.,]0{1,2})?", text, re.ASCII):
            return int(whole[1] + whole[2])
    raise ValueError(f"{quoted(value)} is not a whole number. Write it in digits, such as 3.")


def percentage(value: object) -> int:
    """Reads 50, "50%" or "50 per cent"."""
    if isinstance(value, str):
        value = re.sub(r"(?i)(?<=\d) ?(%|per ?cent)$", "", tidy(value))
    return whole_number(value)


def half_points(value: object) -> int:
    """Reads 7, 7.5, "7+", "7,5" or "7½" as a number of halves."""
    text = tidy(str(value)).replace(" ", "") if isinstance(value, int | float | str) else ""
    found = re.fullmatch(r"(-|\+(?=.))?(\d{0,12})(?:(\+|½|[.,]50?)|[.,]00?)?", text, re.ASCII)
    if not found or not (found[2] or found[3]):
        raise ValueError(f"{quoted(value)} is not in whole or half points. Write 7, 7+ or 7.5.")
    halves = 2 * int(found[2] or 0) + bool(found[3])
    return -halves if found[1] == "-" else halves


def in_points(halves: int) -> int | float:
    """A number of halves as a number of points, which is an `int` where it is whole."""
    return halves / 2 if halves % 2 else halves // 2


def with_plus(halves: int) -> str:
    """A number of halves as players write it: 7+ is seven and a half."""
    whole, half = divmod(abs(halves), 2)
    return "-" * (halves < 0) + (f"{whole or ''}+" if half else str(whole))


def yes_or_no(value: object) -> bool:
    word = tidy(str(value)).casefold()
    if word in ("yes", "true", "on", "y", "1"):
        return True
    if word in ("no", "false", "off", "n", "0"):
        return False
    raise ValueError(f"{quoted(value)} is neither yes nor no. Write one of those.")


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def percent(chance: float) -> str:
    """Only what is certain reads as 0% or 100%."""
    if 1e-12 < chance <= 0.005 or 0.995 <= chance < 1 - 1e-9:
        return "under 1%" if chance < 0.5 else "over 99%"
    return f"{chance:.0%}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = [*items] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final
