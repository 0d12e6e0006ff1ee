import pickle
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

import warroom
from warroom.bots import opponents
from warroom.engine.seats import Seat
from warroom.files import saves
from warroom.files.text import write_bytes
from warroom.play import views


@cache
def saved(name):
    battle = warroom.Battle(warroom.load(name), seed=3)
    battle.play_on(opponents.every_seat(), beats=8)
    return saves.dump(battle.record.entries)


@pytest.fixture
def save():
    return saved("gullstone")


def refusal(data):
    with pytest.raises(warroom.BadInput) as raised:
        saves.parse(data, "war.jsonl")
    return str(raised.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_survives_a_windows_editor(save, encoding):
    edited = save.decode().replace("\n", "\r\n").encode(encoding)
    assert saves.is_save(edited)
    assert saves.dump(saves.parse(edited, "war.jsonl").entries) == save


def test_a_save_cut_off_anywhere_is_refused_with_the_line(save):
    lines = save.splitlines(keepends=True)
    assert "war.jsonl:5: The save is cut off after" in refusal(b"".join(lines[:5]))
    assert "war.jsonl:5: The save is cut off here" in refusal(b"".join(lines[:5])[:-9])
    assert "war.jsonl:1: The save is cut off" in refusal(save[:50])
    assert "lost or added" in refusal(b"".join(lines[:4] + lines[5:]))


def test_an_empty_foreign_or_newer_file_is_refused(save):
    assert "empty" in refusal(b"")
    assert "not a warroom save" in refusal(b"rules: fudge")
    assert "Upgrade warroom" in refusal(save.replace(b'"format":1', b'"format":99', 1))


def test_a_save_can_be_read_without_its_rule_set(save):
    record = saves.parse(save.replace(b'"fudge"', b'"uninstalled"'), "war.jsonl")
    assert "stores" in views.log(record, Seat.GM)[0].event.text
    assert len([*views.moments(record, Seat.GM)]) == 9


def test_a_record_survives_being_sent_to_another_process(save):
    assert saves.dump(pickle.loads(pickle.dumps(saves.parse(save, "war.jsonl").entries))) == save


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "war.jsonl").write_text("old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(warroom.WarroomError, match="no space left"):
        write_bytes(path, saves.dump([]))
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("name", ["gullstone", pytest.param("wend-valley", marks=pytest.mark.slow)])
@given(st.randoms(use_true_random=True), st.sampled_from([b"", b"0", b"-9", b"null", b"[]", b'"']))
def test_a_mangled_save_opens_or_is_refused(name, rng, stray):
    save = saved(name)
    at = rng.randrange(len(save))
    with suppress(warroom.WarroomError):
        record = saves.parse(save[:at] + stray + save[at + rng.randrange(4) :], "war.jsonl")
        assert warroom.Battle.resume(record.entries).view()
