"""A full disk, damage, a newer save and a second program each get a message, and harm nothing."""

import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from warroom import WarroomError
from warroom.library.database import FILE_NAME
from warroom.play.entries import FORMAT
from warroom.web.server import serve


@pytest.fixture
def site(fresh_site):
    return fresh_site


@contextmanager
def full_disk(library):
    """SQLite refuses to grow the file, with the error that a full disk gives."""
    with library._database.reading() as sql:
        sql.execute("CREATE TABLE ballast (weight)")
        for table in ("entries", "notes"):
            sql.execute(
                f"CREATE TEMP TRIGGER heavy_{table} AFTER INSERT ON {table} "
                "BEGIN INSERT INTO ballast VALUES (zeroblob(100000)); END"
            )
        sql.execute("PRAGMA max_page_count = 1")
    yield
    with library._database.reading() as sql:
        sql.execute("PRAGMA max_page_count = 1000000")


def tamper(site, statement, *values):
    with closing(sqlite3.connect(site.services.library.folder / FILE_NAME)) as sql, sql:
        sql.execute(statement, values)


def test_on_a_full_disk_a_roll_is_refused_and_kept_in_its_field(site, start, gm, browse):
    game = start()
    page = browse(site.link, allow="503", visit=False)
    page.goto(game.url)
    page.fill("[name=dice]", "+++0")
    with full_disk(site.services.library):
        page.keyboard.press("Enter")
        expect(page.locator("#prompt")).to_contain_text("Free some disk space")
        assert gm.post("/api/battles", json={"example": "ford"}).status_code == 503
        assert (game.log(), len(gm.get("/api/battles").json())) == ([], 1)
    page.press("[name=dice]", "Enter")
    expect(page.locator("#story")).to_contain_text("rolled +3")


def test_bots_stop_at_a_full_disk_and_play_on_when_there_is_room(site, start):
    game = start(bots={"side1": "drill", "side2": "drill"})
    with full_disk(site.services.library):
        stopped = game.state()
    assert stopped["paused"]
    assert "Free some disk space" in stopped["trouble"]
    game.post("resume")
    assert game.state()["view"]["outcome"]


def test_a_damaged_library_stops_the_server_and_is_left_as_it_is(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(ruin := b"not a database" * 500)
    with pytest.raises(WarroomError, match=r"is damaged.*warroom restore FILE"):
        serve(tmp_path, 0, lan=False, open_browser=False)
    assert (tmp_path / FILE_NAME).read_bytes() == ruin


@pytest.mark.slow
@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE entries SET entry = substr(entry, 1, 20) WHERE number = 1 AND battle = ?",
        "DELETE FROM entries WHERE number = 0 AND battle = ?",
        "DELETE FROM entries WHERE number > 0 AND battle = ?",
    ],
)
def test_a_damaged_battle_says_so_and_can_be_deleted_while_others_go_on(site, start, gm, damage):
    hurt, whole = start(), start()
    tamper(site, damage, hurt.number)
    for path in (f"{hurt.url}/gm", f"{hurt.api}/gm", f"{hurt.api}/seats"):
        assert "Use another copy" in gm.get(path, headers={"Accept": "text/html"}).text
    whole.answer()
    gm.get("/").raise_for_status()
    assert gm.patch(hurt.api, json={"deleted": True}).json()["deleted"]


@pytest.mark.slow
@pytest.mark.parametrize("note", ['{"bots": 7}', '{"bots": {"side2": "hannibal"}}', '{"bo'])
def test_a_battle_whose_seating_is_damaged_falls_to_the_gm(site, start, note):
    game = start(links=["side1"])
    tamper(site, "UPDATE notes SET value = ? WHERE key = 'control'", note)
    state = game.state()
    assert state["control"]["bots"] == {}
    assert "Seats and links" in state["trouble"]
    game.answer()


def test_an_open_page_says_when_its_battle_can_no_longer_be_read(site, start, page):
    page.goto(start().url)
    expect(page.locator("body[data-live]")).to_be_visible()
    tamper(site, "INSERT INTO entries SELECT id, entries, '{' FROM battles")
    tamper(site, "UPDATE battles SET entries = entries + 1")
    expect(page.locator("#toast")).to_contain_text("Use another copy")


def test_a_newer_save_is_refused_and_nothing_is_added(start, gm):
    save = gm.get(f"{start().api}/save").content
    newer = save.replace(b'"format":%d' % FORMAT, b'"format":%d' % (FORMAT + 1), 1)
    refused = gm.post("/api/uploads?name=war.jsonl", content=newer)
    assert (refused.status_code, len(gm.get("/api/battles").json())) == (422, 1)
    assert "Upgrade warroom" in refused.json()["error"]


def test_an_open_page_follows_the_terminal_and_then_plays_on(site, start, page):
    game = start()
    page.goto(game.url)
    command = ["-m", "warroom", "play", str(game.number), "--data", site.services.library.folder]
    subprocess.run([sys.executable, *command], input=b"+++0\n", capture_output=True, timeout=120)
    expect(page.locator("#story")).to_contain_text("Margrave's Host rolled +3")
    expect(page.locator("#prompt h2")).to_contain_text("River Reeves")
    page.click("[data-roll]")
    expect(page.locator(".clock")).to_have_text("Round 2")


def test_a_fault_of_our_own_gets_a_page_too(start, gm, monkeypatch):
    monkeypatch.setattr("warroom.web.seat_state.state", None)
    failed = gm.get(f"{start().url}/gm", headers={"Accept": "text/html"})
    assert failed.status_code == 500
    assert "Every step that was shown is saved" in failed.text
