"""Reading and writing files as people really have them."""

import codecs
import os
import unicodedata
from pathlib import Path
from typing import NoReturn
from uuid import uuid4

from warroom.engine.errors import BadInput, Problem, WarroomError
from warroom.engine.words import printable

MB = 1_000_000
FILE_LIMIT = 10 * MB

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BEYOND_LATIN = ["cp1252", "cp1251", "cp1253", "cp932", "gb18030", "big5", "cp949"]


def reject(place: str, message: str) -> NoReturn:
    raise BadInput([Problem(message, place=printable(place))]) from None


def within_limit(size: int, name: str, limit: int = FILE_LIMIT) -> None:
    if size > limit:
        reject(name, f"This is past the limit of {limit // MB} MB. Use a smaller file.")


def read_bytes(path: Path, limit: int = FILE_LIMIT) -> bytes:
    """Reads no more than the limit allows, whatever the file claims of its size."""
    try:
        with path.open("rb") as file:
            within_limit(os.fstat(file.fileno()).st_size, str(path), limit)
            data = file.read(limit + 1)
    except FileNotFoundError:
        reject(str(path), "There is no such file. Check its name and folder.")
    except (OSError, ValueError) as error:
        reason = "it is a folder" if os.path.isdir(path) else _reason(error)  # noqa: PTH112
        reject(str(path), f"This cannot be read: {reason}. Name a file that you can open.")
    within_limit(len(data), str(path), limit)
    return data


def write_bytes(path: Path, data: bytes) -> None:
    """Replaces the file whole or not at all."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A pipe or a device cannot be replaced.
            return
        target = path.resolve()
        draft = target.with_name(f".{uuid4().hex}.part")
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        fault = f"{printable(str(path))} cannot be written: {_reason(error)}."
        denied = isinstance(error, PermissionError)
        cure = "close it if another program has it open" if denied else "make room"
        raise WarroomError(f"{fault} Choose another place, or {cure}.") from None


def _reason(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()


def decode(data: bytes | str, name: str) -> str:
    """Text in any usual encoding, with plain line ends and accents composed."""
    text = data if isinstance(data, str) else _decoded(data, name)
    if "\0" in text:
        reject(name, "This is not a text file. Save it as plain text, in UTF-8.")
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\r\n", "\n")
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def _decoded(data: bytes, name: str) -> str:
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    if encoding is None and (head := data[:200]).count(0) > len(head) // 4:
        encoding = "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding or not (encoding := _older_encoding(data)):
            reject(name, "This is not text in any usual encoding. Save it as UTF-8.")
    return data.decode(encoding, errors="replace")


def _older_encoding(data: bytes) -> str | None:
    """Accents stand singly among plain letters, whereas other scripts come in runs."""
    sample = data[:100_000]
    high = sum(byte > 127 for byte in sample)
    in_runs = sum(min(sample[at : at + 3]) > 127 for at in range(len(sample) - 2))
    if in_runs * 5 < high or not high:
        return "cp1252"
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=_BEYOND_LATIN).best()
    return best.encoding if best else None
