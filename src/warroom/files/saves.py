"""A battle's record as JSON Lines. A closing line counts the entries, so a cut-off file shows."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from warroom.engine.errors import WarroomError
from warroom.files.text import MB, decode, read_bytes, reject, within_limit
from warroom.play.entries import FORMAT, Entry
from warroom.play.record import Damaged, Record
from warroom.play.views import stored_picture
from warroom.text.wording import NAME_LIMIT, printable

SAVE_LIMIT = 2_000 * MB
SUFFIX = ".jsonl"


class _End(Struct, tag_field="entry", tag="end", omit_defaults=True):
    entries: int
    name: Annotated[str, Meta(max_length=NAME_LIMIT)] | None = None
    seating: Any = None


class _Opening(Struct):
    entry: str
    format: int


ENTRY = msgspec.json.Decoder(Entry)
_LINE = msgspec.json.Decoder(Entry | _End)
_UNREADABLE = (msgspec.DecodeError, RecursionError, UnicodeError)


@dataclass(frozen=True)
class Save:
    """A record, with what the library keeps beside it."""

    record: Record
    name: str | None = None
    """What the battle was last called in a library."""
    seating: Any = None
    """Who plays each side, as the library notes it. It holds no token."""

    @property
    def title(self) -> str:
        return self.name or self.record.header.name

    @staticmethod
    def read(path: Path) -> "Save":
        return _parse(read_bytes(path, SAVE_LIMIT), str(path))

    @staticmethod
    def parse(data: bytes, name: str) -> "Save":
        return _parse(data, name)

    def dump(self) -> bytes:
        entries = self.record.entries
        return _dump(entries, _End(len(entries), self.name, self.seating))


def dump(entries: Iterable[Entry]) -> bytes:
    entries = [*entries]
    return _dump(entries, _End(len(entries)))


def _dump(entries: list[Entry], end: _End) -> bytes:
    """The entries as JSON Lines. A save too large to be read back is refused."""
    data = msgspec.json.Encoder().encode_lines([*entries, end])
    if len(data) > SAVE_LIMIT:
        limit = f"{SAVE_LIMIT // MB:,} MB"
        raise WarroomError(f"This battle is past a save's limit of {limit}. Use `warroom backup`.")
    return data


def is_save(data: bytes) -> bool:
    """Whether a file begins as a save does, rather than as a scenario."""
    return b'{"entry":"header"' in data[:80].replace(b"\0", b"").replace(b" ", b"")


def read(path: Path) -> Record:
    return Save.read(path).record


def parse(data: bytes, name: str) -> Record:
    """The whole record, checked without any rule code. Raises `BadInput`."""
    return _parse(data, name).record


def _parse(data: bytes, name: str) -> Save:
    within_limit(len(data), name, SAVE_LIMIT)
    if not data.startswith(b"{") or b"\0" in data[:8]:
        data = decode(data, name).encode()
    lines = [(number, line) for number, line in enumerate(data.splitlines(), 1) if line.strip()]
    if not lines:
        reject(name, "The file is empty. Export the battle again.")
    _check_format(lines[0][1], f"{name}:{lines[0][0]}", is_save(data))
    entries: list[Entry] = []
    for number, line in lines:
        place, last = f"{name}:{number}", number == lines[-1][0]
        try:
            entry = _LINE.decode(line)
        except _UNREADABLE as error:
            fault = "The save is cut off here" if last else f"This line is damaged ({error})"
            reject(place, f"{fault}. Copy or export it again.")
        if not isinstance(entry, _End):
            entries.append(entry)
        elif not last or entry.entries != len(entries):
            reject(place, "Lines have been lost or added. Copy or export the save again.")
    if not isinstance(end := entry, _End):
        reject(place, "The save is cut off after this line. Copy or export it again.")
    try:
        record = Record(entries)
        stored_picture(record.snapshot(), record.checkpoint()[0])
        for _ in record.snapshots():
            pass
    except Damaged as error:
        reject(f"{name}:{lines[max(error.index, 0)][0]}", str(error))
    return Save(record, end.name and printable(end.name).strip(), end.seating)


def _check_format(line: bytes, place: str, begins_well: bool) -> None:
    try:
        opening = msgspec.json.decode(line, type=_Opening)
    except _UNREADABLE:
        if begins_well:
            return
        reject(place, "This is not a warroom save. Use a file made by `warroom export`.")
    if opening.format > FORMAT:
        reject(
            place, f"A newer warroom wrote this save (format {opening.format}). Upgrade warroom."
        )
