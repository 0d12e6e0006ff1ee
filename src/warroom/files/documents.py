"""YAML and JSON as plain data that remembers its lines, and plain data as YAML.

Scalars stay the text that was typed unless nothing is lost by reading them, so a side named `No`
keeps its name, and the model decides whether `12.000` is twelve or twelve thousand.
"""

import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from io import StringIO
from pathlib import Path as FilePath
from typing import Any, NoReturn, TypeVar

from msgspec.structs import replace
from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

from warroom.engine.errors import BadInput, Path, Problem
from warroom.engine.models import Model, validate
from warroom.files import embedded_pictures
from warroom.files.text import FILE_LIMIT, MB, Warn, decode, read_bytes, reject, within_limit
from warroom.text.parsing import plain
from warroom.text.wording import printable, quoted

T = TypeVar("T")
M = TypeVar("M", bound=Model)

DOCUMENT_SUFFIXES = (".yaml", ".yml", ".json")
NESTING_LIMIT = 32

_KEYWORDS = {"": None, "~": None, "null": None, "NULL": None, "true": True, "false": False}
_EXACT_NUMBER = re.compile(r"0|-?[1-9]\d{0,17}|-?(0|[1-9]\d{0,8})\.\d?[1-9]", re.ASCII)
_CURLY_QUOTED = re.compile("[\u201c\u201e\u2018][^\u201c\u201d]*[\u201d\u201c\u2019]")
_FENCE = re.compile(r"(\s*+)(```|~~~).*")
_JSON_COMMENT = re.compile(r"^ *//", re.MULTILINE)
_ADVICE = {
    "mapping values are not allowed": "Mend the indentation, or put text with a colon in quotes.",
    "could not find expected ':'": "Write each key as `key: value`, with a space after the colon.",
    "end of stream": "Close the quote or the bracket, or see whether the file was cut off.",
    "expected ',' or": "Close the bracket, or add the missing comma.",
    "block end": "Line up the indentation with the lines above.",
    "escape": "Use single quotes around text that has a backslash.",
}


@dataclass
class Document:
    name: str
    data: Any = None
    lines: dict[Path, int] = field(default_factory=dict)
    elsewhere: dict[Path, str] = field(default_factory=dict)
    """The places of values that came from another file."""

    def read(self, reader: Callable[[Any], T]) -> T:
        """What `reader` makes of the data. Its problems are given their file and line."""
        try:
            return reader(self.data)
        except BadInput as error:
            problems = sorted(error.problems, key=lambda problem: self._line(problem.path))
            raise BadInput(map(self._placed, problems)) from None

    def _line(self, path: Path) -> int:
        """The line of the value at a path, or else of the nearest thing that holds it."""
        steps = tuple(plain(step) if isinstance(step, str) else step for step in path)
        while steps and steps not in self.lines:
            steps = steps[:-1]
        return self.lines[steps] if steps else 1

    def place(self, path: Path) -> str:
        """Such as "ford.yaml:12"."""
        return self._placed(Problem("", path)).place

    def _placed(self, problem: Problem) -> Problem:
        for path, place in self.elsewhere.items():
            if problem.path[: len(path)] == path:
                return Problem(problem.message, problem.path[len(path) :], place)
        place = problem.place or f"{printable(self.name)}:{self._line(problem.path)}"
        return replace(problem, place=place)


def parse(source: bytes | str, name: str, report: Warn = warnings.warn) -> Document:
    embeds = embedded_pictures.may_embed(source)
    if not embeds:
        within_limit(len(source), name)
    whole = decode(source, name, report)
    if embeds:
        text, picture = embedded_pictures.cut_picture(whole)
        within_limit(len(source) - len(picture), name)
        if embedded_pictures.restore_picture((document := _parse(text, name)).data, picture):
            return document
        within_limit(len(source), name)
    return _parse(whole, name)


def _parse(text: str, name: str) -> Document:
    text = _spaced(_unfenced(text), name)
    builder = _Builder(Document(name), YAML(typ="safe", pure=True).parse(text))
    try:
        return builder.document()
    except MarkedYAMLError as error:
        if text.lstrip().startswith(("{", "//")) and (comment := _JSON_COMMENT.search(text)):
            line = text.count("\n", 0, comment.start()) + 1
            reject(f"{name}:{line}", "A comment cannot start with //. Start it with #.")
        said = f"{error.problem or error.context}"
        unclosed = "end of stream" in said or "stream end" in said or "expected ':'" in said
        mark = (unclosed and error.context_mark) or error.problem_mark
        advice = next((advice for sign, advice in _ADVICE.items() if sign in said), None)
        advice = advice or "Check the brackets and indentation, or put the text in quotes."
        reject(f"{name}:{mark.line + 1}", f"This is not YAML ({printable(said)[:120]}). {advice}")
    except (YAMLError, ValueError, OverflowError, AssertionError) as error:
        line = text.count("\n", 0, getattr(error, "position", 0)) + 1
        reject(f"{name}:{line}", "A character or an escape here cannot be read. Remove it.")


def load_model(model: type[M], path: FilePath, report: Warn = warnings.warn) -> M:
    return parse(read_bytes(path), str(path), report).read(partial(validate, model))


def _unfenced(text: str) -> str:
    """The text without a Markdown fence that was copied with it, keeping its line numbers."""
    if not (opening := _FENCE.match(text)):
        return text
    return opening[1] + text[opening.end() :].rstrip().rstrip(opening[2][0])


def _spaced(text: str, name: str) -> str:
    """Tabs and no-break spaces are only spaces, except for a tab that would set the depth."""
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    if not text.lstrip().startswith("{") and (tab := re.search(r"^ *\t[ \t]*[^\s#]", text, re.M)):
        line = text.count("\n", 0, tab.start()) + 1
        reject(f"{name}:{line}", "This line is indented with a tab. Indent with spaces.")
    return text.replace("\t", " ")


@dataclass(frozen=True)
class _Digits:
    """A number that YAML may have split: in braces, it reads `12,000` as 12 and a key `000`."""

    key: str
    text: str
    end: int

    def runs_into(self, key: Any) -> bool:
        return bool(key.start_mark.index == self.end + 1 and key.value[:1].isdigit())


class _Builder:
    """Builds data from the parser's events, counting what each alias would expand to."""

    def __init__(self, document: Document, stream: Iterator[Any]) -> None:
        self.result, self.stream = document, stream
        self.anchors: dict[str, tuple[object, int, int]] = {}
        self.size = self.deepest = 0
        self.problems: list[Problem] = []

    def document(self) -> Document:
        for event in self.stream:
            if isinstance(event, events.NodeEvent):
                data = self._node(event, ())
                if data is not None and self.result.data is not None:
                    self._stop(event, "A second document starts here. Remove the `---` before it.")
                self.result.data = self.result.data if data is None else data
        if self.problems:
            raise BadInput(self.problems)
        if self.result.data is None:
            reject(self.result.name, "The file is empty. Start from an example: `warroom new`.")
        return self.result

    def _note(self, event: Any, message: str) -> None:
        place = f"{printable(self.result.name)}:{event.start_mark.line + 1}"
        self.problems.append(Problem(message, place=place))

    def _stop(self, event: Any, message: str) -> NoReturn:
        self._note(event, message)
        raise BadInput(self.problems)

    def _grow(self, event: Any, size: int, depth: int) -> None:
        self.size += size
        self.deepest = max(self.deepest, depth)
        if self.size > FILE_LIMIT:
            limit = f"{FILE_LIMIT // MB} MB"
            self._stop(event, f"With its aliases expanded this is past {limit}. Use fewer.")
        if depth > NESTING_LIMIT:
            self._stop(event, f"This is nested past the limit of {NESTING_LIMIT}. Flatten it.")

    def _node(self, event: Any, path: Path) -> Any:
        self.result.lines.setdefault(path, event.start_mark.line + 1)
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self.anchors:
                self._stop(event, "A * names an anchor that is not above. Put the text in quotes.")
            value, size, height = self.anchors[event.anchor]
            self._grow(event, size, len(path) + height)
            return value
        size, deepest, self.deepest = self.size, self.deepest, 0
        self._grow(event, 2 + len(getattr(event, "value", "")), len(path))
        if isinstance(event, events.ScalarEvent):
            value = self._scalar(event)
        elif isinstance(event, events.SequenceStartEvent):
            value = [self._node(each, (*path, at)) for at, each in enumerate(self._children())]
        else:
            value = self._mapping(path, bool(event.flow_style))
        if event.anchor:
            self.anchors[event.anchor] = value, self.size - size, self.deepest - len(path)
        self.deepest = max(self.deepest, deepest)
        return value

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self.stream), events.CollectionEndEvent):
            yield event

    def _scalar(self, event: Any) -> object:
        text: str = event.value
        if event.style:
            with suppress(UnicodeError):  # JSON escapes some characters as two halves.
                return text.encode("utf-16", "surrogatepass").decode("utf-16")
            return text
        if _CURLY_QUOTED.fullmatch(text):
            self._note(event, 'These are smart quotes. Type straight ones ("), or none.')
        if _EXACT_NUMBER.fullmatch(text):
            return float(text) if "." in text else int(text)
        return _KEYWORDS.get(text, text)

    def _mapping(self, path: Path, flow: bool) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        inherited: dict[str, Any] = {}
        number: _Digits | None = None
        for event in self._children():
            if not isinstance(event, events.ScalarEvent):
                self._stop(event, "A key must be plain text. Put text with brackets in quotes.")
            key, below = event.value, (*path, plain(event.value))
            self._scalar(event)
            self._grow(event, len(key), len(path))
            self.result.lines.setdefault(below, event.start_mark.line + 1)
            value = self._node(held := next(self.stream), below)
            if number and value is None and number.runs_into(event):
                number = _Digits(number.key, f"{number.text},{key}", event.end_mark.index)
                mapping[number.key] = number.text
                continue
            if key == "<<":
                for other in reversed(value if isinstance(value, list) else [value]):
                    if not isinstance(other, dict):
                        self._stop(event, "Only keys with values can be merged. Remove the <<.")
                    inherited |= other
            elif key in mapping:
                self._note(event, f"{quoted(key)} is given twice. Keep one.")
            else:
                mapping[key] = value
            digits = flow and isinstance(held, events.ScalarEvent) and held.value[-1:].isdigit()
            number = _Digits(key, held.value, held.end_mark.index) if digits else None
        stated = set(map(plain, mapping)) if inherited else ()
        return {key: each for key, each in inherited.items() if plain(key) not in stated} | mapping


def to_yaml(data: object) -> str:
    writer, text = YAML(), StringIO()
    writer.width = 4096
    writer.indent(mapping=2, sequence=4, offset=2)
    data, picture = embedded_pictures.split_picture(data)
    writer.dump(_styled(data), text)
    return text.getvalue() + picture


def _styled(data: object) -> object:
    if isinstance(data, dict):
        return {key: _styled(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [_styled(value) for value in data]
    if isinstance(data, str) and ("\t" in data or _CURLY_QUOTED.fullmatch(data)):
        return DoubleQuotedScalarString(data)
    return LiteralScalarString(data) if isinstance(data, str) and "\n" in data else data
