"""Reading and writing files as people really have them."""

import os
import unicodedata
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn
from uuid import uuid4

from warroom.engine.errors import BadInput, Problem, WarroomError
from warroom.text.wording import printable

MB = 1_000_000
FILE_LIMIT = 10 * MB

Warn = Callable[[str], None]
"""Is told each warning."""

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CODE_PAGES = {"cp1252": "Windows-1252", "gb18030": "Chinese (GB18030)"}
"""Any other would win some short Western files: "Çà et là" passes for Cyrillic."""


def reject(place: str, message: str) -> NoReturn:
    raise BadInput([Problem(message, place=printable(place))]) from None


def within_limit(size: int, name: str, limit: int = FILE_LIMIT) -> None:
    if size > limit:
        reject(name, f"This is past the limit of {limit // MB:,} MB. Use a smaller file.")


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
        advice = "close it if another program has it open" if denied else "make room"
        raise WarroomError(f"{fault} Choose another place, or {advice}.") from None


def _reason(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()


def decode(data: bytes | str, name: str, report: Warn = warnings.warn) -> str:
    """Text with plain line ends and accents composed. `report` is told if it was not Unicode."""
    text = data if isinstance(data, str) else _decoded(data.rstrip(b"\x1a"), name, report)
    if "\0" in text:
        reject(name, "This is not a text file. Save it as plain text, in UTF-8.")
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\r\n", "\n")
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def _decoded(data: bytes, name: str, report: Warn) -> str:
    import chardet

    known = [*_UNICODE, *_CODE_PAGES]
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=known, compat_names=False
    )
    encoding = (found["encoding"] or "").casefold()
    try:
        text = data.decode(encoding)
    except (LookupError, UnicodeDecodeError):
        reject(name, "This is not a text file in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    if encoding in _CODE_PAGES:
        read = f"This is not Unicode, and was read as {_CODE_PAGES[encoding]}."
        report(f"{printable(name)}: {read} If a name looks wrong, save the file as UTF-8.")
    return text
