"""The SQLite file: where it is, its schema, and its failures in plain words."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from weakref import WeakSet

import platformdirs

from warroom.engine.errors import NotOpen, WarroomError

FILE_NAME = "library.sqlite"
LARGEST_ID = 2**63 - 1
JOURNALS = ("-wal", "-shm", "-journal")
"""The endings of the files that SQLite keeps beside it."""

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE battles (
            id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, rules TEXT NOT NULL,
            side1 TEXT NOT NULL, side2 TEXT NOT NULL, clock TEXT NOT NULL, outcome TEXT,
            entries INTEGER NOT NULL, changed TEXT NOT NULL, deleted INTEGER NOT NULL DEFAULT 0)""",
        """CREATE TABLE entries (
            battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE, number INTEGER NOT NULL,
            entry BLOB NOT NULL, PRIMARY KEY (battle, number))""",
        """CREATE TABLE notes (
            battle INTEGER NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL,
            PRIMARY KEY (battle, key))""",
        """CREATE TABLE armies (
            id INTEGER PRIMARY KEY AUTOINCREMENT, rules TEXT NOT NULL, name TEXT NOT NULL,
            side TEXT NOT NULL, UNIQUE (rules, name))""",
    ),
    (
        """CREATE TABLE new_battles (
            id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, rules TEXT NOT NULL,
            sides TEXT NOT NULL, clock TEXT NOT NULL, outcome TEXT, entries INTEGER NOT NULL,
            changed TEXT NOT NULL, deleted INTEGER NOT NULL DEFAULT 0)""",
        """INSERT INTO new_battles SELECT id, name, rules, json_array(side1, side2), clock,
            outcome, entries, changed, deleted FROM battles""",
        "DROP TABLE battles",
        "ALTER TABLE new_battles RENAME TO battles",
        """CREATE TABLE documents (
            id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, title TEXT NOT NULL,
            about TEXT NOT NULL, revision INTEGER NOT NULL, changed TEXT NOT NULL,
            deleted INTEGER NOT NULL, body TEXT NOT NULL)""",
        """INSERT INTO documents SELECT id, 'army', name, json_object('rules', rules), 1,
            strftime('%Y-%m-%dT%H:%M:%S+00:00', 'now'), 0, side FROM armies""",
        "DROP TABLE armies",
        """CREATE TABLE pictures (
            id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, data BLOB NOT NULL)""",
    ),
)
"""The statements that take a library from each version to the next. Only ever add to this."""

# On macOS a plain fsync leaves the data in the drive's cache; elsewhere `fullfsync` does nothing.
_SETTINGS = ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON")

_UNWRITABLE = "cannot be written", "Make its folder writable, or name another with --data"
_DAMAGED = (
    "is damaged",
    "Put a backup back with `warroom restore FILE`, or name another folder with --data",
)
_FAILURES = {
    sqlite3.SQLITE_FULL: ("has no room", "Free some disk space and try again"),
    sqlite3.SQLITE_IOERR: ("cannot reach its disk", "See that the disk has room, and try again"),
    sqlite3.SQLITE_BUSY: ("is held by another program", "Close that and try again"),
    sqlite3.SQLITE_READONLY: _UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: _UNWRITABLE,
    sqlite3.SQLITE_PERM: _UNWRITABLE,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}

_in_use: "WeakSet[Database]" = WeakSet()


class LibraryError(WarroomError):
    """The library could not be read or written. It is as it was."""


class Missing(WarroomError):
    """The library has no such battle or document."""


class Stale(NotOpen):
    """Another window or program has changed this since it was read. Open it again."""


def data_folder(chosen: Path | None = None) -> Path:
    named = chosen or os.environ.get("WARROOM_DATA")
    return Path(named).expanduser() if named else platformdirs.user_data_path("warroom", False)


def _set_aside_foreign_journal(path: Path) -> None:
    """A backup that was copied in by hand must not take up the journal of the file before it.

    A backup's header says that it keeps no write-ahead journal; a library in use always keeps one.
    """
    journal = path.with_name(f"{path.name}-wal")
    # Closing a file drops all of this process's locks on it, so one that is in use is not read.
    if journal.exists() and path.exists() and not any(each.path == path for each in _in_use):
        with path.open("rb") as file:
            header = file.read(20)
        if header[18:] == b"\1\1":
            journal.replace(journal.with_name(f"{journal.name}.replaced"))


class Database:
    """One connection, which threads take in turn. Other processes may have the file open too."""

    def __init__(self, folder: Path) -> None:
        self.path, self._lock = folder / FILE_NAME, threading.RLock()
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            _set_aside_foreign_journal(self.path)
        except OSError as error:
            raise self._failure(*_UNWRITABLE, error.strerror) from None
        with self._worded():
            self._connection = sqlite3.connect(
                self.path, timeout=10, isolation_level=None, check_same_thread=False
            )
            try:
                self._prepare()
            except BaseException:
                self._connection.close()
                raise
        _in_use.add(self)

    def _prepare(self) -> None:
        if (version := self._version()) > len(MIGRATIONS):
            raise self._failure("was written by a newer warroom", "Upgrade warroom to open it")
        for setting in _SETTINGS:
            self._connection.execute(f"PRAGMA {setting}")
        if version < len(MIGRATIONS):
            self._migrate()
        self._connection.execute("PRAGMA foreign_keys = ON")

    def _migrate(self) -> None:
        """Foreign keys are off, or a table that is made anew would take its dependants with it."""
        self._connection.execute("PRAGMA foreign_keys = OFF")
        with self.writing() as sql:
            version = self._version()  # Another program may have migrated it meanwhile.
            if 0 < version < len(MIGRATIONS):
                self._back_up(self.path.with_suffix(f".v{version}.backup"))
            for statements in MIGRATIONS[version:]:
                for statement in statements:
                    sql.execute(statement)
            sql.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _back_up(self, file: Path) -> None:
        """A connection that is writing cannot be copied from, so this opens another."""
        with closing(sqlite3.connect(self.path)) as old, closing(sqlite3.connect(file)) as new:
            old.backup(new)
            new.execute("PRAGMA journal_mode = DELETE")

    def _version(self) -> int:
        return int(self._connection.execute("PRAGMA user_version").fetchone()[0])

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._worded():
            yield self._connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that is on the disk when the block ends. One within another joins it."""
        with self.reading() as sql:
            if sql.in_transaction:
                yield sql
                return
            with sql:
                sql.execute("BEGIN IMMEDIATE")
                yield sql

    def close(self) -> None:
        with self._lock:
            self._connection.close()
        _in_use.discard(self)

    @contextmanager
    def _worded(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            raise self._failure(*_FAILURES.get(code, _DAMAGED), error) from None

    def _failure(self, fault: str, advice: str, cause: object = None) -> LibraryError:
        because = f" ({cause})" if cause else ""
        return LibraryError(f"The library {self.path} {fault}{because}. Nothing changed. {advice}.")
