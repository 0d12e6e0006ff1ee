"""What a map's tiles mean: as the user's `tiles` say, or else as their own labels tell."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from warroom.engine.errors import BadInput, Problem
from warroom.files.tiled.layers import Layer
from warroom.files.tiled.tilesets import Labels
from warroom.ground.cells.terrain import Terrain
from warroom.text.parsing import look_up, plain, suggest
from warroom.text.wording import NAME_LIMIT, printable, quoted

IGNORE = "ignore"
"""In place of a mark, for a tile that leaves its cell to the layers beneath."""
OTHER, EMPTY = "other", "empty"

_SYNONYMS = {
    "open": "open clear plain grass grassland meadow field dirt sand desert snow",
    "road": "road path track trail street bridge cobblestone",
    "rough": "rough rubble scrub bush mud marsh swamp bog",
    "shallows": "shallow ford stream shallow_water",
    "woods": "wood woodland forest tree jungle",
    "buildings": "building house village town",
    "hills": "hill",
    "water": "water river lake sea ocean pond",
    "rocks": "rock boulder mountain cliff wall impassable",
}
"""For each stock terrain, the labels that are taken to mean it. "Ground" could be anything."""
_RUN = re.compile(r"(\d{1,9})(?:(?:_|_?\.\._?|_to_)(\d{1,9}))?", re.ASCII)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")


def is_name(label: str) -> bool:
    """Whether a label, as a key of `tiles`, would mean itself."""
    key = plain(label)
    sound = 0 < len(label) <= NAME_LIMIT and label.isprintable()
    return sound and key not in (OTHER, EMPTY, "") and not _RUN.fullmatch(key)


def _words(label: str) -> list[str]:
    words = [each.casefold() for each in _WORD.findall(label)] if label.isascii() else []
    return [each for each in words if each not in ("layer", "tile", "tiles")]


class Meaning(NamedTuple):
    mark: str | None
    """A mark, or IGNORE; None if nothing tells."""
    layer_name: str = ""
    """The name of its layer or group, if that was weighed for want of anything surer."""


class Legend:
    def __init__(
        self,
        tiles: object,
        terrains: Mapping[str, Terrain],
        synonyms: Mapping[str, str] = _SYNONYMS,
    ) -> None:
        """Problems have paths from `tiles` on."""
        self.terrains = terrains
        self.marks = {terrain.name: mark for mark, terrain in terrains.items()}
        self._marks = {plain(name): mark for name, mark in self.marks.items()}
        self._by_label = {
            word: self._marks[plain(name)]
            for name, words in synonyms.items()
            for word in words.split()
            if plain(name) in self._marks
        } | self._marks
        self._runs: list[tuple[range, str]] = []
        self._numbers: dict[int, str] = {}
        self._names: dict[str, str] = {}
        self._first = cache(self._first_said)
        self._guess = cache(self._guessed)
        if not isinstance(tiles, Mapping):
            raise BadInput([Problem("Give each tile its terrain, as in `12: woods`.", ("tiles",))])
        self.is_stated, problems = bool(tiles), []
        for key, value in tiles.items():
            try:
                self._add(plain(key), self._mark(value))
            except ValueError as error:
                problems.append(Problem(str(error), ("tiles", printable(str(key))[:60])))
        if problems:
            raise BadInput(problems[:50])

    def _mark(self, value: object) -> str:
        if not isinstance(value, str):
            raise ValueError(f"Name a terrain here. Use {', '.join(self.marks)} or {IGNORE}.")
        if value in self.terrains:
            return value
        told = self._by_label.get(plain(value))
        return told or look_up(value, self.marks | {IGNORE: IGNORE}, "a terrain")

    def _add(self, key: str, mark: str) -> None:
        if not (run := _RUN.fullmatch(key)):
            self._names[key] = mark
        elif run[2]:
            low, high = sorted(map(int, run.groups()))
            self._runs.append((range(low, high + 1), mark))
        else:
            self._numbers[int(key)] = mark

    @property
    def empty(self) -> str:
        """The mark of a cell with no tile."""
        mark = self._names.get(EMPTY, IGNORE)
        return self._marks.get("open", ".") if mark == IGNORE else mark

    def meaning(self, number: int, tile: Labels, layer: Layer) -> Meaning:
        """A tile's terrain. A tile with a class that names none stays in doubt."""
        stated = (
            self._numbers.get(number)
            or next((mark for run, mark in reversed(self._runs) if number in run), None)
            or self._first((*tile.given, *tile.flags, tile.colour), by_user=True)
            or self._first(tile.given, by_user=False)
            or self._first(tile.flags, by_user=False)
            or self._first(tuple(label.text for label in layer.labels), by_user=True)
        )
        if stated or tile.given:
            return Meaning(stated or self._names.get(OTHER))
        painted = self.mark_for(tile.colour)
        for label in layer.labels:
            if not (mark := self.mark_for(label.text)):
                continue
            if not label.is_name:
                return Meaning(mark)
            # Grass is painted around what a layer is named for, but water is never a field.
            bare = self._marks.get("open")
            if painted and painted != bare and (mark == bare or not self.is_exact(label.text)):
                return Meaning(painted)
            return Meaning(mark, "" if painted == mark else label.text)
        return Meaning(painted or self._names.get(OTHER))

    def mark_for(self, label: str) -> str | None:
        return self._guess(label[:NAME_LIMIT])

    def is_exact(self, label: str) -> bool:
        """Whether it is a terrain's word alone, as "Trees 2" is and "Black Forest" is not."""
        return len(_words(label[:NAME_LIMIT])) <= 1 or plain(label) in self._by_label

    def _first_said(self, labels: tuple[str, ...], by_user: bool) -> str | None:
        short = (label[:NAME_LIMIT] for label in labels)
        marks = (self._names.get(plain(each)) if by_user else self._guess(each) for each in short)
        return next(filter(None, marks), None)

    def _guessed(self, label: str) -> str | None:
        """The mark that a label, or else its last words, suggest: "PineTrees 2" is woods."""
        words = _words(label)
        endings = (plain(label), "_".join(words[-2:]), "".join(words[-1:]))
        forms = (each.removesuffix(plural) for each in endings for plural in ("", "s", "es"))
        return next(filter(None, map(self._by_label.get, forms)), None)

    def unused(self, labels: Iterable[str]) -> list[str]:
        """A note for each name in `tiles` that is none of these labels."""
        known = {plain(label): label for label in labels if is_name(label)}
        strays = [name for name in self._names if name not in (*known, OTHER, EMPTY)]
        return [
            f"Nothing on the map is called {quoted(name)}. {suggest(name, known.values())}"
            for name in strays[:10]
        ]
