"""The user's battles, scenarios, armies and playtests."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Self

import msgspec
from msgspec import Struct

from warroom.engine.display.liveries import Colour, Emblem, Liveries, liveries_for
from warroom.engine.errors import WarroomError
from warroom.files.saves import ENTRY, Save
from warroom.library.database import LARGEST_ID, Database, data_folder
from warroom.library.database import Missing as Missing
from warroom.library.database import Stale as Stale
from warroom.library.documents import Armies, Documents, as_json, now, read_name
from warroom.library.pictures import Pictures
from warroom.play.battle import Battle
from warroom.play.entries import Entry
from warroom.play.record import Damaged, Record
from warroom.play.views import verdict
from warroom.text.parsing import plain
from warroom.text.wording import listed, quoted

EVERY_BATTLE = 0
"""In place of a battle's id, for a note on the library itself."""
SEATING_NOTE = "control"
"""The key of the note on who plays each side."""

_SET_NOTE = "INSERT OR REPLACE INTO notes VALUES (?, ?, ?)"


ANY_RULES = "any"
"""In place of a rule set, for an army of regiments."""


_LIVERIES_NOTE = "liveries"
_Stated = tuple[list[Colour | None], list[Emblem | None]]


class Listing(Struct, frozen=True):
    id: int
    name: str
    rules: str
    sides: tuple[str, ...]
    """Their names. A battle has two."""
    clock: str
    outcome: str | None
    """As a sentence."""
    entries: int
    """Grows with every step, so it shows when another program has played on."""
    changed: str
    """In ISO 8601, UTC."""
    deleted: bool


class Army(Struct, frozen=True):
    id: int
    rules: str
    name: str
    side: dict[str, Any]
    """As a scenario states it under `sides`. Under `ANY_RULES` it has a `name` and an `army`."""


class Library:
    """Safe to share between threads, and to have open in several programs at once."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = data_folder(folder)
        self._database = Database(self.folder)
        self.scenarios = Documents(self._database, "scenario")
        self.saved_armies = Armies(self._database, "army")
        self.army_drafts = Documents(self._database, "army draft")
        self.playtests = Documents(self._database, "playtest")
        self.house_rules = Documents(self._database, "set of house rules")
        self.pictures = Pictures(self._database)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def add(self, battle: Battle, name: str | None = None) -> int:
        """Stores a battle, and from now on each of its steps before that step is acknowledged."""
        number = self.add_record(battle.record, name)
        battle.keeper = partial(self._keep, number, battle)
        return number

    def add_record(
        self, record: Record, name: str | None = None, notes: Mapping[str, object] | None = None
    ) -> int:
        header = record.header
        with self._database.writing() as sql:
            added = sql.execute(
                "INSERT INTO battles VALUES (NULL, ?, ?, ?, '', NULL, 0, '', 0)",
                (name or header.name, header.rules, as_json(header.sides)),
            )
            assert added.lastrowid
            _append(sql, added.lastrowid, record, 0, record.entries)
            for key, value in {**(notes or {}), **_stated_liveries(record)}.items():
                sql.execute(_SET_NOTE, (added.lastrowid, key, as_json(value)))
        return added.lastrowid

    def liveries(self, listing: Listing) -> Liveries:
        """The sides' colours and emblems, without reading the battle."""
        stated = self.note(listing.id, _LIVERIES_NOTE) or ((None, None), (None, None))
        return liveries_for(listing.sides, *msgspec.convert(stated, _Stated))

    def record(self, number: int) -> Record:
        """A battle as it is stored. No rule code runs."""
        expected = self.listing(number).entries  # First: a writer in between only adds rows.
        with self._database.reading() as sql:
            query = "SELECT entry FROM entries WHERE battle = ? ORDER BY number"
            rows = sql.execute(query, (number,)).fetchall()
        if len(rows) < expected:
            raise Damaged(len(rows), "is missing")
        return Record(_entry(index, row[0]) for index, row in enumerate(rows))

    def save(self, number: int) -> Save:
        """The record, with the battle's present name and its seating."""
        return Save(self.record(number), self.listing(number).name, self.note(number, SEATING_NOTE))

    def open(self, number: int) -> Battle:
        """A stored battle, to play on. A step raises `Stale` if it was played on elsewhere."""
        stored = self.record(number).entries
        battle = Battle.resume(stored)
        battle.keeper = partial(self._keep, number, battle)
        if added := battle.record.entries[len(stored) :]:
            battle.keeper(len(stored), added)
        return battle

    def _keep(self, number: int, battle: Battle, first: int, entries: Sequence[Entry]) -> None:
        with self._database.writing() as sql:
            if self.listing(number).entries != first:
                raise Stale("This battle has moved on in another window. Look at it again.")
            _append(sql, number, battle.record, first, entries)

    def battles(self, deleted: bool = False) -> list[Listing]:
        """The last played first."""
        return self._listings("deleted = ? ORDER BY changed DESC, id DESC", deleted)

    def listing(self, number: int) -> Listing:
        if 0 < number <= LARGEST_ID and (found := self._listings("id = ?", number)):
            return found[0]
        raise Missing(f"There is no battle {number}. `warroom battles` lists them.")

    def find(self, wanted: str) -> Listing:
        """The battle of that number or, failing that, of that name."""
        if wanted.isdecimal() and len(wanted) < len(str(LARGEST_ID)):
            with suppress(Missing):
                return self.listing(int(wanted))
        found = [each for each in self.battles() if plain(each.name) == plain(wanted)]
        if len(found) > 1:
            numbers = listed((str(each.id) for each in found), "or")
            raise WarroomError(f"Several battles are called {quoted(wanted)}. Say {numbers}.")
        if not found:
            raise Missing(f"There is no battle {quoted(wanted)}. `warroom battles` lists them.")
        return found[0]

    def _listings(self, condition: str, value: object) -> list[Listing]:
        with self._database.reading() as sql:
            rows = sql.execute(f"SELECT * FROM battles WHERE {condition}", (value,)).fetchall()
        return [
            Listing(number, name, rules, (*json.loads(sides),), clock, end, size, when, bool(gone))
            for number, name, rules, sides, clock, end, size, when, gone in rows
        ]

    def rename(self, number: int, name: str) -> None:
        """Changes the name in the list. The record keeps the one that it began with."""
        self._write(
            "UPDATE battles SET name = ? WHERE id = ?", read_name(name), self.listing(number).id
        )

    def copy(self, number: int) -> int:
        """The copy has the original's seating, and none of its other notes or tokens."""
        save = self.save(number)
        name = f"{save.title[:190]} (copy)"
        return self.add_record(save.record, name, {SEATING_NOTE: save.seating})

    def delete(self, number: int) -> None:
        """Moves a battle to the deleted ones, from where `restore` brings it back."""
        self._write("UPDATE battles SET deleted = 1 WHERE id = ?", self.listing(number).id)

    def restore(self, number: int) -> None:
        self._write("UPDATE battles SET deleted = 0 WHERE id = ?", self.listing(number).id)

    def note(self, number: int, key: str) -> Any:
        """What a front end keeps beside a battle, such as who holds each seat; None if unset."""
        with self._database.reading() as sql:
            query = "SELECT value FROM notes WHERE battle = ? AND key = ?"
            row = sql.execute(query, (number, key)).fetchone()
        return row and json.loads(row[0])

    def set_note(self, number: int, key: str, value: object) -> None:
        self._write(_SET_NOTE, number, key, as_json(value))

    def armies(self, rules: str) -> list[Army]:
        """In the order of their names."""
        with self._database.reading():
            kept = sorted(self.saved_armies.under(rules).items())
            return [self.army(each.id) for _, each in kept]

    def army(self, number: int) -> Army:
        kept, side = self.saved_armies.read(number)
        return Army(number, kept.about["rules"], kept.title, side)

    def save_army(self, rules: str, name: str, side: dict[str, Any]) -> None:
        """Any other army of that name under those rules joins the deleted ones."""
        self.saved_armies.save(rules, name, side)

    def _write(self, statement: str, *values: object) -> None:
        with self._database.writing() as sql:
            sql.execute(statement, values)


def _entry(index: int, stored: bytes) -> Entry:
    try:
        entry: Entry = ENTRY.decode(stored)
    except (msgspec.DecodeError, UnicodeError, TypeError) as error:
        raise Damaged(index, f"cannot be read ({error})") from None
    return entry


def _stated_liveries(record: Record) -> dict[str, object]:
    sides = record.header.scenario.get("sides", ())
    stated = [[side.get(key) for side in sides] for key in ("colour", "emblem")]
    return {_LIVERIES_NOTE: stated} if any(map(any, stated)) else {}


def _append(
    sql: sqlite3.Connection, number: int, record: Record, first: int, entries: Sequence[Entry]
) -> None:
    rows = ((number, at, msgspec.json.encode(each)) for at, each in enumerate(entries, first))
    sql.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)
    clock, ending = record.checkpoint()[1].clock.label, verdict(record)
    sql.execute(
        "UPDATE battles SET clock = ?, outcome = ?, entries = ?, changed = ? WHERE id = ?",
        (clock, ending and ending.text, first + len(entries), now(), number),
    )
