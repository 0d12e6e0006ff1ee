"""What a heading says of the numbers under it: "Move (cm)", or "Troops (thousands)"."""

import re
from dataclasses import dataclass

_MEASURES = {
    "mm": "mm|millimet(?:re|er)s?",
    "cm": "cms?|centimet(?:re|er)s?|zentimeter",
    "km": "kms?|kilomet(?:re|er)s?",
    "m": "m|met(?:re|er)s?|mètres?",
    "in": r"in(?=\.?\s*(?:$|/|per\b))|ins|inch(?:es)?|zoll|pouces?|\"|''|\u201d|\u2033",
    "ft": r"ft|feet|'(?!\w)|\u2032",
    "yards": "yds?|yards?",
    "miles": "miles?",
    "paces": "paces",
    "cells": "cells?|squares?|sq|hex(?:es)?",
    "%": r"%|per ?cent(?:age)?",
}
_FACTORS = {
    10: "tens",
    12: "dozens?",
    20: "scores",
    100: "hundreds?|hundert",
    1000: r"k|thousands?|thou|tsd|tausend|milliers?|['\u2019]?000['\u2019]?s?|1[,. ]?000",
    1_000_000: "millions?|mio|mn",
}
_NUMBER = r"[1-9]\d{0,2}(?:[,. ]\d{3}){1,2}|[1-9]\d{0,6}"
_TIMES = (
    rf"(?:[x\u00d7*]|times|1 ?=|(?:units|lots|blocks|multiples) of) ?({_NUMBER})"
    rf"|({_NUMBER})(?: ?[x\u00d7]|['\u2019]?s)|in ({_NUMBER})$"
)
_ANY = "|".join([_TIMES, *_FACTORS.values(), *_MEASURES.values()])
_BRACKETS = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")
_ENDING = re.compile(rf"(?:[\s,/_]+(?:in )?|(?=[\"%]))(?P<said>{_ANY})\.?$", re.IGNORECASE)


@dataclass(frozen=True)
class Remark:
    text: str = ""
    measure: str = ""
    factor: int = 1


def split(heading: object) -> tuple[str, str]:
    """The heading's own words, and what it says in brackets or of a measure at its end."""
    text = str(heading)[:100]
    remarks = [round_ or square for round_, square in _BRACKETS.findall(text)]
    text = _BRACKETS.sub("", text).strip()
    if (ending := _ENDING.search(text)) and ending.start():
        text, remarks = text[: ending.start()], [*remarks, ending["said"]]
    return text, " ".join(remarks).strip()


def remark_of(heading: str) -> Remark:
    text = split(heading)[1]

    def said(pattern: str) -> re.Match[str] | None:
        return re.search(rf"(?<![\w.,])(?:{pattern})(?!\w|[.,]\d)", text, re.IGNORECASE)

    measure = next((name for name, pattern in _MEASURES.items() if said(pattern)), "")
    factor = 1
    if times := said(_TIMES):
        factor = int(re.sub(r"\D", "", next(filter(None, times.groups()))))
    else:
        # "Up to 1,000" multiplies nothing, so a numeral counts only where it opens the remark.
        for each, pattern in _FACTORS.items():
            if (found := said(pattern)) and not (found.start() and found[0][0] in "01"):
                factor *= each
    return Remark(text, measure, factor)
