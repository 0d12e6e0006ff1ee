import sqlite3
from contextlib import closing

import pytest

import warroom
from tests.scripted import give
from warroom.library import database
from warroom.library.database import LibraryError
from warroom.library.store import Library, Missing, Stale


@pytest.fixture
def library():
    with Library() as opened:
        yield opened


@pytest.fixture
def battle(library):
    library.add(started := warroom.Battle(warroom.load("ford"), seed=1))
    return give(started, 0, 0, +1)


def test_an_answer_is_stored_before_it_returns(battle):
    with Library() as other:
        assert other.open(1).view() == battle.view()
        assert other.battles()[0].clock == "Round 2"


def test_of_two_programs_on_one_battle_the_later_is_told_and_harms_nothing(library, battle):
    with Library() as other:
        elsewhere = give(other.open(1), -2)
    with pytest.raises(Stale):
        give(battle, +4)
    assert library.open(1).view() == elsewhere.view()


def test_battles_are_renamed_copied_deleted_and_brought_back(library, battle):
    library.rename(1, "Second Ford")
    give(library.open(library.copy(1)), 0)
    library.delete(1)
    assert [each.name for each in library.battles()] == ["Second Ford (copy)"]
    library.restore(1)
    assert library.open(library.find("second ford").id).view() == battle.view()
    with pytest.raises(Missing):
        library.find("3")


def test_a_battle_may_be_named_for_a_year(library, battle):
    library.rename(1, "1066")
    assert library.find("1066") == library.find("1")


@pytest.mark.parametrize("number", [2, 10**30])
def test_a_battle_that_is_not_there_cannot_be_renamed(library, battle, number):
    with pytest.raises(Missing):
        library.rename(number, "Second Ford")


def test_an_army_is_replaced_by_its_name(library):
    for troops in (1, 2):
        library.save_army("fudge", "Reeves", {"troops": troops})
    assert [army.side for army in library.armies("fudge")] == [{"troops": 2}]


def test_a_full_disk_refuses_the_step_and_loses_nothing(library, battle):
    with library._database.reading() as sql:
        sql.execute("PRAGMA max_page_count = 1")
        with pytest.raises(LibraryError, match="Free some disk space"):
            for _ in range(100):
                before = battle.log()
                battle.remark("x" * 500)
        sql.execute("PRAGMA max_page_count = 100000")
    assert battle.log() == before == library.open(1).log()
    assert give(battle, 0).view() == library.open(1).view()


def test_a_damaged_library_is_named_and_left_alone(tmp_path):
    (file := tmp_path / database.FILE_NAME).write_bytes(b"not a database" * 99)
    with pytest.raises(LibraryError, match="is damaged"):
        Library(tmp_path)
    assert file.read_bytes() == b"not a database" * 99


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(LibraryError, match="--data"):
        Library(tmp_path / "file" / "library")


def test_a_library_is_backed_up_before_a_migration_and_then_too_new_for_us(
    library, battle, monkeypatch
):
    with monkeypatch.context() as later:
        later.setattr(database, "MIGRATIONS", (*database.MIGRATIONS, ("DROP TABLE documents",)))
        Library().close()
    (backup,) = library.folder.glob("*.backup")
    with closing(sqlite3.connect(backup)) as sql:
        assert sql.execute("SELECT count(*) FROM documents, battles").fetchone() == (0,)
    with pytest.raises(LibraryError, match="Upgrade warroom"):
        Library()
