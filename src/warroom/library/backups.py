"""Whole copies of the library: making one while it is in use, and putting one back."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from warroom.library.database import FILE_NAME, JOURNALS, MIGRATIONS, LibraryError, data_folder


def back_up(folder: Path | None, file: Path) -> None:
    """Writes a checked copy as one file, whole or not at all."""
    library = data_folder(folder) / FILE_NAME
    if not library.is_file():
        raise LibraryError(f"There is no library at {library}. Name its folder with --data.")
    if file.resolve() in _with_journals(library.resolve()):
        raise LibraryError(f"{file} is the library itself. Name a file somewhere else.")
    with _checked_copy(library, file.parent) as copy:
        copy.replace(file)


def restore(folder: Path | None, file: Path) -> Path | None:
    """Makes a backup the library. Gives the folder in which the one before is kept, if any."""
    folder = data_folder(folder)
    if not file.is_file():
        raise LibraryError(f"{file}: There is no such file. Check its name and folder.")
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    library, kept = folder / FILE_NAME, None
    with _checked_copy(file, folder) as copy:
        if library.exists():
            _refuse_if_open(library)
        if present := [each for each in _with_journals(library) if each.exists()]:
            kept = folder / datetime.now(UTC).strftime("replaced-%Y-%m-%d-%H%M%S-%f")
            kept.mkdir()
            for each in present:
                each.rename(kept / each.name)
        copy.replace(library)
    return kept


def _with_journals(library: Path) -> list[Path]:
    return [library.with_name(library.name + suffix) for suffix in ("", *JOURNALS)]


@contextmanager
def _checked_copy(source: Path, folder: Path) -> Iterator[Path]:
    """A copy that needs no journal, in a temporary folder within `folder`."""
    with TemporaryDirectory(prefix=".backup-", dir=folder) as temporary:
        copy = Path(temporary) / FILE_NAME
        copy.touch(mode=0o600)  # It holds every secret and token.
        try:
            with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(copy)) as new:
                old.backup(new)
                new.execute("PRAGMA journal_mode = DELETE")
                fault = _fault(new)
        except sqlite3.DatabaseError as error:
            fault = f"cannot be copied ({error}). Check the file, and the room on the disk"
        if fault:
            raise LibraryError(f"{source} {fault}. Nothing changed.")
        with copy.open("r+b") as written:
            os.fsync(written.fileno())
        yield copy


def _fault(copy: sqlite3.Connection) -> str:
    tables = {row[0] for row in copy.execute("SELECT name FROM sqlite_master")}
    if not {"battles", "entries"} <= tables:
        return "is not a warroom library. Name a file made by `warroom backup`"
    if copy.execute("PRAGMA user_version").fetchone()[0] > len(MIGRATIONS):
        return "was written by a newer warroom. Upgrade warroom"
    if copy.execute("PRAGMA integrity_check").fetchone()[0] != "ok":
        return "is damaged. Use an earlier backup"
    return ""


def _refuse_if_open(library: Path) -> None:
    """SQLite gives this lock only to the one program that has the file open."""
    try:
        with closing(sqlite3.connect(library, timeout=0, isolation_level=None)) as sql:
            sql.execute("PRAGMA locking_mode = EXCLUSIVE")
            sql.execute("BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:  # A damaged library is what a backup is for.
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            advice = "Close the web table and any `warroom play`, and try again"
            raise LibraryError(
                f"The library {library} is open. Nothing changed. {advice}."
            ) from None
