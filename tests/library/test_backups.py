import shutil
import sqlite3
from contextlib import closing

import pytest

import warroom
from warroom.library.backups import back_up, restore
from warroom.library.database import FILE_NAME, LibraryError
from warroom.library.store import Library


def add(library, *names):
    for name in names:
        library.add(warroom.Battle(warroom.load("ford"), seed=1), name)


def names(folder):
    with Library(folder) as library:
        assert all(library.open(each.id).questions() for each in library.battles())
        return sorted(each.name for each in library.battles())


@pytest.fixture
def crashed(tmp_path):
    """A backup of two battles, and a library that stopped with five, all still in its journal."""
    with Library(tmp_path / "live") as library:
        add(library, "A", "B")
        back_up(library.folder, tmp_path / "backup.sqlite")
        add(library, "C", "D", "E")
        shutil.copytree(library.folder, tmp_path / "crashed")
    assert (tmp_path / "crashed" / f"{FILE_NAME}-wal").stat().st_size
    return tmp_path / "backup.sqlite", tmp_path / "crashed"


def test_a_backup_of_an_open_library_is_one_whole_file(crashed, tmp_path):
    assert sorted(each.name for each in tmp_path.iterdir()) == ["backup.sqlite", "crashed", "live"]
    assert restore(tmp_path / "new", crashed[0]) is None
    assert names(tmp_path / "new") == ["A", "B"]


def test_a_library_that_crashed_keeps_what_is_in_its_journal(crashed):
    assert names(crashed[1]) == [*"ABCDE"]


def test_restoring_keeps_the_library_before(crashed):
    backup, folder = crashed
    kept = restore(folder, backup)
    assert (names(folder), names(kept)) == (["A", "B"], [*"ABCDE"])


def test_a_backup_copied_in_by_hand_does_not_take_up_the_old_journal(crashed):
    backup, folder = crashed
    shutil.copy(backup, folder / FILE_NAME)
    assert names(folder) == ["A", "B"]


def test_a_damaged_library_names_the_command_that_replaces_it(crashed, tmp_path):
    (folder := tmp_path / "live").joinpath(FILE_NAME).write_bytes(b"rubbish" * 1000)
    with pytest.raises(LibraryError, match="warroom restore FILE"):
        Library(folder)
    restore(folder, crashed[0])
    assert names(folder) == ["A", "B"]


def test_a_library_in_use_is_not_replaced(crashed):
    backup, folder = crashed
    with Library(folder), pytest.raises(LibraryError, match="is open"):
        restore(folder, backup)
    assert names(folder) == [*"ABCDE"]


def test_what_is_no_library_is_not_restored(crashed, tmp_path):
    (text := tmp_path / "notes.txt").write_text("Not a database.\n" * 100)
    with closing(sqlite3.connect(other := tmp_path / "other.sqlite")) as sql:
        sql.execute("CREATE TABLE recipes (name)")
    (cut := tmp_path / "cut.sqlite").write_bytes(crashed[0].read_bytes()[:20_000])
    for file in (text, other, cut, tmp_path / "missing.sqlite"):
        with pytest.raises(LibraryError, match=file.name):
            restore(crashed[1], file)
    assert names(crashed[1]) == [*"ABCDE"]


def test_the_library_is_not_backed_up_onto_itself(crashed):
    with pytest.raises(LibraryError, match="the library itself"):
        back_up(crashed[1], crashed[1] / FILE_NAME)
