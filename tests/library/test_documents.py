import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from warroom.engine.errors import WarroomError
from warroom.library import database, pictures
from warroom.library.backups import restore
from warroom.library.database import FILE_NAME, LibraryError
from warroom.library.store import Library, Missing, Stale

FORMAT_1 = Path(__file__).parents[1] / "released" / "format-1" / f"{FILE_NAME}.gz"


@pytest.fixture
def library():
    with Library() as opened:
        yield opened


@pytest.fixture
def old_library(tmp_path):
    (file := tmp_path / FILE_NAME).write_bytes(gzip.decompress(FORMAT_1.read_bytes()))
    return file


def rows(file, query):
    with closing(sqlite3.connect(file)) as sql:
        return sql.execute(query).fetchall()


def test_a_migration_keeps_every_row_and_a_backup_that_can_be_put_back(old_library, tmp_path):
    battles = rows(old_library, "SELECT id, side1, side2, changed FROM battles ORDER BY id")
    armies = rows(old_library, "SELECT id, rules, name FROM armies")
    entries = rows(old_library, "SELECT * FROM entries")
    assert battles and armies and entries
    with Library(tmp_path) as library:
        now = (library.listing(each[0]) for each in battles)
        assert [(each.id, *each.sides, each.changed) for each in now] == battles
        assert [(each.id, each.rules, each.name) for each in library.armies("fudge")] == armies
        assert library.copy(1) == battles[-1][0] + 1
    assert rows(old_library, "SELECT * FROM entries")[: len(entries)] == entries
    assert rows(old_library, "PRAGMA foreign_key_check") == []
    restore(tmp_path, tmp_path / "library.v1.backup")
    assert rows(old_library, "PRAGMA user_version") == [(1,)]
    assert rows(old_library, "SELECT * FROM entries") == entries


def test_a_migration_that_fails_changes_nothing(old_library, tmp_path, monkeypatch):
    before = rows(old_library, "SELECT * FROM battles, armies")
    monkeypatch.setattr(database, "MIGRATIONS", (*database.MIGRATIONS, ("DROP TABLE nothing_",)))
    with pytest.raises(LibraryError):
        Library(tmp_path)
    assert rows(old_library, "SELECT * FROM battles, armies") == before


def test_of_two_programs_on_one_document_the_later_is_told(library):
    kept = library.scenarios.add("A war", ["any", {"json": 1}])
    with Library() as other:
        other.scenarios.write(kept.id, "theirs", revision=kept.revision)
    with pytest.raises(Stale):
        library.scenarios.write(kept.id, "mine", revision=kept.revision)
    assert library.scenarios.read(kept.id)[1] == "theirs"
    with pytest.raises(Missing):
        library.playtests.read(kept.id)


def test_copies_of_a_long_title_are_told_apart(library):
    kept = library.scenarios.add("x" * 200, {})
    titles = [library.scenarios.copy(kept.id).title for _ in range(2)]
    assert titles == ["x" * 193 + " (copy)", "x" * 191 + " (copy 2)"]


def test_an_army_that_was_replaced_is_restored_under_a_name_of_its_own(library):
    for troops in (1, 2, 2):
        library.save_army("fudge", "Reeves", {"troops": troops})
    (replaced,) = library.saved_armies.listed(deleted=True)
    library.saved_armies.restore(replaced.id)
    kept = {each.name: each.side["troops"] for each in library.armies("fudge")}
    assert kept == {"Reeves": 2, "Reeves (restored)": 1}
    with pytest.raises(WarroomError, match="Another army is called"):
        library.saved_armies.rename(replaced.id, " Reeves")


def test_a_picture_stays_while_even_a_deleted_document_names_it(library, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_UNUSED", 1)
    library.scenarios.delete(library.scenarios.add("Fen", {"backdrop": "/at/aaaa"}).id)
    for name in ("aaaa", "bbbb", "cccc"):
        library.pictures.add(name, name.encode())
    assert [*map(library.pictures.read, ("aaaa", "bbbb", "cccc"))] == [b"aaaa", None, b"cccc"]
