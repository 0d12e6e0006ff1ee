"""Reads words and numbers as people type them. A `ValueError` says how to put one right."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from math import isfinite
from typing import TypeVar

from warroom.text.wording import NAME_LIMIT, listed, quoted

T = TypeVar("T")
_MOST_LISTED = 24
_MINUS_SIGNS = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}", "---")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,.\s'_])\d{3}(\1\d{3})*", re.ASCII)


def tidy(text: str) -> str:
    """One line with single spaces and plain minus signs, for reading a number or a keyword."""
    return " ".join(text.translate(_MINUS_SIGNS).split())


def plain(word: object) -> str:
    """A key or keyword without its letter case, and with spaces and hyphens as underscores."""
    text = str(word)
    return _plain_name(text) if len(text) <= NAME_LIMIT else _plain(text)


def _plain(text: str) -> str:
    return re.sub(r"[\s_-]+", "_", tidy(text).casefold())


_plain_name = lru_cache(maxsize=4096)(_plain)
"""The same few keys and names come up hundreds of times in reading one scenario."""


def suggest(word: object, known: Iterable[str]) -> str:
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
    raise ValueError(f"{quoted(word)} is not {what}. {suggest(word, known)}")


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


def decimal_number(value: object) -> float:
    """Reads 2.5, "2,5" or "1,200"."""
    if isinstance(value, int | float) and not isinstance(value, bool) and isfinite(value):
        return float(value)
    text = tidy(str(value))
    if re.fullmatch(r"[+-]?(\d{1,15}(\.\d{1,18}|,\d{1,2})?|\.\d{1,18})", text, re.ASCII):
        return float(text.replace(",", "."))
    if _GROUPED.fullmatch(text):
        return float(whole_number(text))
    raise ValueError(f"{quoted(value)} is not a number. Write it in digits, such as 2.5.")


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


def yes_or_no(value: object) -> bool:
    word = tidy(str(value)).casefold()
    if word in ("yes", "true", "on", "y", "1"):
        return True
    if word in ("no", "false", "off", "n", "0"):
        return False
    raise ValueError(f"{quoted(value)} is neither yes nor no. Write one of those.")
