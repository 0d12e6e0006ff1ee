"""A varied key in words, for people who chose it from a list and never typed it."""

import re
from itertools import takewhile

from warroom.analysis.playtests.findings import Value
from warroom.text.wording import counted

_STEP = re.compile(r"\.(?![ .])")
"""A dot before a space belongs to a name, as in "St. Orrin's Guard"."""
_COUNTS = {"troops": "troop", "stands": "stand", "figures": "figure", "points": "point"}


def _parts(key: str) -> tuple[str, str]:
    """Whose value it is, ready to lead a phrase, and which. A scenario's keys are in lower case."""
    steps = _STEP.split(key.removeprefix("options."))
    names = [*takewhile(lambda step: not step.islower(), steps[:-1])]
    what = " ".join(steps[len(names) :]).replace("_", " ")
    if not names:
        return "", what
    *within, name = names
    return f"{name} ({', '.join(within)}): " if within else f"{name}: ", what


def named(key: str) -> str:
    """Such as "Shepherds (Dale Muster): troops"."""
    return "".join(_parts(key))


def shown(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) else f"{value:,}"


def setting(key: str, value: Value) -> str:
    """Such as "Shepherds (Dale Muster): 11,250 troops" or "Red: training Good"."""
    whose, what = _parts(key)
    if what in _COUNTS and type(value) is int:
        return whose + counted(value, _COUNTS[what])
    return f"{whose}{what} {shown(value)}"
