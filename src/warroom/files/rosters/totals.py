"""Rows that add up other rows, and columns that only number them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from warroom.files.rosters.tables import Cell, tidied
from warroom.files.rosters.values import Row

_TOTAL = re.compile(
    r"(grand|sub|army|zwischen|end)?(totals?|sums?|summe|somme|totale?|totalt|totaal|totaux|suma"
    r"|soma|summa)|(ins)?gesamt\w*|overall|altogether|razem|celkem|yhteensä|итого|всего|\u03c3"
    r"|合計|合计|总计"
)
_FILLER = re.compile(
    r"all|in|of|the|our|for|whole|entire|combined|grand|sub|sous|running|army|force|host|side|unit"
    r"|troop|men|strength|number|no|count|point|pt|cost|figure|model|soldier|fighter|stand"
    r"|général|general|de|truppen|troupe"
)
_AVERAGE = re.compile(r"\W*(average|avg|mean|median|durchschnitt|mittelwert|moyenne)\W*", re.I)
_NUMBERING = re.compile(r"\W*(no|num|number)\W*", re.IGNORECASE)


def _words(label: str) -> list[str]:
    """A label's words, less its numbers and, unless that is all, what it has in brackets."""
    text = label[:100].casefold()
    outside = re.findall(r"[^\W\d_]+", re.sub(r"\(.*?\)", "", text))
    return outside or re.findall(r"[^\W\d_]+", text)


def _is_filler(word: str) -> bool:
    return bool(_FILLER.fullmatch(word) or _FILLER.fullmatch(word.removesuffix("s")))


def says_total(label: str) -> bool:
    """Whether it can be nothing else: "Total troops" or "Cavalry subtotal"."""
    every = _words(label)
    words = [word for word in every if not _is_filler(word)]
    if len(every) > 1 and words in (["somme"], ["soma"]):  # As in "Army of the Somme".
        return False
    if len(words) > 1:
        return words[-1] in ("total", "totals") or "subtotal" in words
    return bool(words and _TOTAL.fullmatch(words[0]))


def says_average(name: str) -> bool:
    return bool(_AVERAGE.fullmatch(name[:40]))


def _hints_at_total(label: str) -> bool:
    """Whether a label may mean a total, as "Whole army" does, but also "Total Chaos"."""
    words = _words(label)
    whole = {"all", "army", "force", "forces", "host", "combined"}.intersection(words)
    return any(map(_TOTAL.fullmatch, words)) or bool(whole and all(map(_is_filler, words)))


class Tally:
    """The sums of the units so far, by which a total is known when its label leaves a doubt."""

    def __init__(self, count: str) -> None:
        """`count` is the key of a unit's size."""
        self._count, self._units = count, list[Row]()
        self._whole, self._section = Counter[str](), Counter[str]()

    def add(self, row: Row) -> None:
        self._units.append(row)
        self._whole.update(row.numbers)
        self._section.update(row.numbers)

    def end_section(self) -> None:
        self._section.clear()

    def is_total(self, row: Row, first: Cell, below: Iterable[Row]) -> bool:
        """Whether a row adds up those above: in size or cost if its label hints so, else in all."""
        sums = [self._whole, self._section]
        nameless = (
            "name" not in row.cells and len(self._units) > 1 and "name" in self._units[-1].cells
        )
        adds_up = any(row.numbers.items() <= each.items() for each in sums)
        if nameless and adds_up and len(row.numbers) == len(row.cells):
            return True
        if not _hints_at_total(tidied(row.cells.get("name", first))):
            return False
        sums.append(sum((Counter(each.numbers) for each in below), Counter()))
        keys = (key for key in (self._count, "cost") if row.numbers.get(key))
        return any(row.numbers[key] == each[key] for key in keys for each in sums)

    def doubtful(self) -> Iterator[Row]:
        """Units that may be totals: by their names, or as a bare last row that adds up."""
        for row in self._units:
            if _hints_at_total(tidied(row.cells.get("name", ""))) or self._ends_with_sum(row):
                yield row

    def _ends_with_sum(self, row: Row) -> bool:
        return (
            row is self._units[-1]
            and len(self._units) > 2
            and row.cells.keys() <= {"name", self._count, "cost"}
            and all(len(row.cells) < len(other.cells) for other in self._units[:-1])
            and 2 * row.numbers.get(self._count, -1) == self._whole[self._count]
        )


def may_number_rows(heading: str) -> bool:
    return bool(_NUMBERING.fullmatch(heading))


def numbers_rows(cells: Sequence[str]) -> bool:
    """Whether they count upwards, but for a few gaps or fresh starts."""
    numbers = [int(found[1]) for each in cells if (found := re.fullmatch(r"#?(\d{1,9})\W?", each))]
    steps = [after == before + 1 for before, after in pairwise(numbers) if after != 1 or before < 2]
    return numbers == [1] or 2 * sum(steps) > len(steps)
