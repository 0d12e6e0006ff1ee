"""What the library keeps besides battles: JSON documents, each with a title."""

import json
from collections.abc import Mapping
from datetime import UTC, datetime
from itertools import count
from typing import Any

import msgspec
from msgspec import Struct

from warroom.engine.errors import WarroomError
from warroom.engine.forms import Text, read_field
from warroom.library.database import LARGEST_ID, Database, Missing, Stale
from warroom.text.wording import NAME_LIMIT, quoted

_LISTED = "id, title, about, revision, changed, deleted"


class Document(Struct, frozen=True):
    """A document as it is listed, without its body."""

    id: int
    title: str
    about: dict[str, Any]
    """Whatever its writer wants to show in a list."""
    revision: int
    """Grows whenever the body is written."""
    changed: str
    """In ISO 8601, UTC."""
    deleted: bool


class Documents:
    """The documents of one kind. A body is any JSON, and the library never looks inside it."""

    def __init__(self, database: Database, kind: str) -> None:
        self._database, self.kind = database, kind

    def listed(self, deleted: bool = False) -> list[Document]:
        """The last changed first."""
        return self._select("deleted = ? ORDER BY changed DESC, id DESC", deleted)

    def listing(self, number: int) -> Document:
        if 0 < number <= LARGEST_ID and (found := self._select("id = ?", number)):
            return found[0]
        raise Missing(f"The library has no {self.kind} {number}. Check the link.")

    def _select(self, condition: str, value: object) -> list[Document]:
        with self._database.reading() as sql:
            query = f"SELECT {_LISTED} FROM documents WHERE kind = ? AND {condition}"
            rows = sql.execute(query, (self.kind, value)).fetchall()
        return [
            Document(number, title, json.loads(about), revision, changed, bool(deleted))
            for number, title, about, revision, changed, deleted in rows
        ]

    def read(self, number: int) -> tuple[Document, Any]:
        """A document and its body. A deleted one is `Missing`."""
        with self._database.reading() as sql:
            document = self.listing(number)  # First: a write in between makes it stale, not wrong.
            if document.deleted:
                title = quoted(document.title)
                raise Missing(f"The {self.kind} {title} was deleted. Restore it from its list.")
            (body,) = sql.execute("SELECT body FROM documents WHERE id = ?", (number,)).fetchone()
        return document, json.loads(body)

    def add(self, title: str, body: object, about: Mapping[str, object] | None = None) -> Document:
        with self._database.writing() as sql:
            added = sql.execute(
                "INSERT INTO documents VALUES (NULL, ?, ?, ?, 1, ?, 0, ?)",
                (self.kind, read_name(title), as_json(about or {}), now(), as_json(body)),
            )
            assert added.lastrowid
            return self.listing(added.lastrowid)

    def write(
        self,
        number: int,
        body: object,
        about: Mapping[str, object] | None = None,
        *,
        title: str | None = None,
        revision: int | None = None,
    ) -> Document:
        """Given the `revision` that was read, raises `Stale` if it has been written or deleted."""
        with self._database.writing() as sql:
            was = self.listing(number)
            if revision is not None and (was.revision != revision or was.deleted):
                what = "deleted" if was.deleted else "changed"
                raise Stale(f"{quoted(was.title)} has been {what} in another window.")
            title = was.title if title is None else read_name(title)
            sql.execute(
                """UPDATE documents SET title = ?, about = ?, body = ?, changed = ?,
                    revision = revision + 1 WHERE id = ?""",
                (
                    title,
                    as_json(was.about if about is None else about),
                    as_json(body),
                    now(),
                    number,
                ),
            )
            return self.listing(number)

    def rename(self, number: int, title: str) -> None:
        self._set(number, "title", read_name(title))

    def copy(self, number: int) -> Document:
        with self._database.writing():
            document, body = self.read(number)
            return self.add(self.copy_title(document.title), body, document.about)

    def copy_title(self, title: str) -> str:
        return unused_name(title, {each.title for each in self.listed()}, "copy")

    def delete(self, number: int) -> None:
        """Moves it to the deleted ones, from where `restore` brings it back."""
        self._set(number, "deleted", True)

    def restore(self, number: int) -> None:
        self._set(number, "deleted", False)

    def discard(self, number: int) -> None:
        """Removes it for good, as a draft that has become the thing itself."""
        with self._database.writing() as sql:
            sql.execute("DELETE FROM documents WHERE id = ?", (self.listing(number).id,))

    def _set(self, number: int, column: str, value: object) -> None:
        with self._database.writing() as sql:
            statement = f"UPDATE documents SET {column} = ? WHERE id = ?"
            sql.execute(statement, (value, self.listing(number).id))


class Armies(Documents):
    """Armies are chosen by name, so no two under the same rules share one."""

    def under(self, rules: str) -> dict[str, Document]:
        return {each.title: each for each in self.listed() if each.about["rules"] == rules}

    def save(
        self,
        rules: str,
        name: str,
        side: object,
        was: int | None = None,
        revision: int | None = None,
    ) -> Document:
        """Writes over the army `was`, or adds one. Another of that name joins the deleted ones."""
        with self._database.writing():
            namesake = self.under(rules).get(read_name(name))
            if namesake and namesake.id != was:
                if not was and self.read(namesake.id)[1] == side:
                    return namesake
                self.delete(namesake.id)
            if was:
                return self.write(was, side, {"rules": rules}, title=name, revision=revision)
            return self.add(name, side, {"rules": rules})

    def rename(self, number: int, title: str) -> None:
        with self._database.writing():
            namesake = self.under(self.listing(number).about["rules"]).get(read_name(title))
            if namesake and namesake.id != number:
                raise WarroomError(f"Another army is called {quoted(title)}. Choose another name.")
            army, side = self.read(number)
            if side.get("name") == army.title:  # The side that it fields is called after it.
                side["name"] = read_name(title)
            self.write(number, side, title=title)

    def restore(self, number: int) -> None:
        """One whose name has been taken meanwhile is given another."""
        with self._database.writing():
            army = self.listing(number)
            if army.deleted and army.title in (taken := self.under(army.about["rules"])):
                super().rename(number, unused_name(army.title, {*taken}, "restored"))
            super().restore(number)


def unused_name(name: str, taken: set[str], word: str) -> str:
    """Such as "Ford (copy)", or "Ford (copy 2)" if that is taken."""
    endings = (f" ({word} {number})" if number > 1 else f" ({word})" for number in count(1))
    names = (name[: NAME_LIMIT - len(ending)] + ending for ending in endings)
    return next(each for each in names if each not in taken)


def read_name(typed: str) -> str:
    return str(read_field(Text("name", "The name"), typed.strip()))


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def now() -> str:
    return datetime.now(UTC).isoformat()
