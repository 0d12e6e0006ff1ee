"""Characters in one cell: "Brannoc (sword Great, toughness Good, hurt), Wren"."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from warroom.armies.characters.model import Health, read_skills
from warroom.engine.ladder import LEVELS
from warroom.files.rosters.tables import tidied
from warroom.text.parsing import plain, tidy
from warroom.text.wording import quoted

_HEALTH = {plain(each.value): each.value for each in Health}
_RATED = re.compile(
    rf"(?!the )\S.*?([ :=]+({'|'.join(LEVELS)})|[ :=]+[+\u2212-] ?\d+|\+\d+|\d ?%)", re.IGNORECASE
)
_SEPARATORS = ",;\n"


def read_cell(text: str) -> list[object] | None:
    """None if no brackets in it hold a rating or a health: "Wren (bard 3)" is a bare name."""
    entries = [_entry(each) for each in _split(text)]
    return entries if any(isinstance(each, dict) for each in entries) else None


def _split(text: str) -> list[str]:
    """At the separators that are outside brackets, and after a closing bracket's "and"."""
    parts, depth = [""], 0
    for letter in re.sub(r"\)\s+(and|&)\s", "), ", text):
        depth = max(0, depth + (letter == "(") - (letter == ")"))
        if letter in _SEPARATORS and not depth:
            parts.append("")
        else:
            parts[-1] += letter
    return [*filter(None, map(tidied, parts))]


def _entry(text: str) -> object:
    name, bracket, inside = text.rpartition("(")
    parts = [*filter(None, map(tidy, re.split(f"[{_SEPARATORS})]", inside)))]
    if not (bracket and any(plain(each) in _HEALTH or _RATED.fullmatch(each) for each in parts)):
        return tidied(text)
    if not inside.endswith(")"):
        raise ValueError(f"{quoted(text)} should end in a bracket. Put a comma between characters.")
    sheet: dict[str, Any] = {"name": tidied(name)}
    for part in parts:
        if (health := re.sub("^health[_:=]+", "", plain(part))) in _HEALTH:
            sheet["health"] = _HEALTH[health]
            continue
        for skill, rating in read_skills(part.replace("=", " ")).items():
            if plain(skill) in ("toughness", "health"):
                sheet[plain(skill)] = rating
            else:
                sheet.setdefault("skills", {})[skill] = rating
    return sheet


def to_cell(characters: Sequence[object]) -> str | None:
    """None unless `read_cell` would give the same back, as it would not a fate or deeds."""
    text = ", ".join(
        _brief(each) if isinstance(each, Mapping) else str(each) for each in characters
    )
    with suppress(ValueError):
        if (read_cell(text) or [each.strip() for each in re.split("[,;]", text)]) == [*characters]:
            return text
    return None


def _brief(sheet: Mapping[str, Any]) -> str:
    rated = {**sheet.get("skills", {}), "toughness": sheet.get("toughness")}
    parts = [f"{name} {rating}" for name, rating in rated.items() if rating]
    return f"{sheet['name']} ({', '.join(filter(None, [*parts, sheet.get('health')]))})"
