"""The replay and the log of a battle that is too long for one page."""

import json
import re

import msgspec
import pytest
from playwright.sync_api import expect

from warroom.engine.seats import Seat
from warroom.play import views
from warroom.web.pages.log import STRETCH


@pytest.fixture
def finished(start):
    game = start("millbrook", seed=2)
    game.post("finish")
    while not game.state()["view"]["outcome"]:
        pass
    assert len(game.log()) > STRETCH
    return game


@pytest.mark.slow
def test_the_replay_is_streamed_as_one_json_list_of_every_moment(finished, gm, site):
    with site.services.live_battle(finished.number).reading() as battle:
        whole = msgspec.json.encode([*views.moments(battle.record, Seat.GM)])
    sent = gm.get(f"{finished.api}/audience/replay")
    assert (sent.content, sent.headers["transfer-encoding"]) == (whole, "chunked")
    for query, part in (("start=5&count=3", slice(5, 8)), ("start=99999", slice(0))):
        assert gm.get(f"{finished.api}/gm/replay?{query}").json() == json.loads(whole)[part]


@pytest.mark.slow
def test_an_undo_does_not_disturb_a_replay_that_is_being_read(finished, gm):
    whole = gm.get(f"{finished.api}/gm/replay").content
    with gm.stream("GET", f"{finished.api}/gm/replay") as sent:
        finished.post("undo").raise_for_status()
        assert sent.read() == whole


@pytest.mark.slow
def test_no_page_holds_more_than_a_stretch_of_the_log(finished, gm):
    for path in ("", "?whole=true", "/parts?whole=true", "/review", "/log", "/log?start=-7"):
        page = gm.get(f"{finished.url}/gm{path}").raise_for_status().text
        assert page.count('class="sentence"') <= STRETCH


def test_the_whole_log_is_read_from_the_review_a_stretch_at_a_time(finished, page):
    page.goto(f"{finished.url}/gm/review")
    page.click("#log a")
    read = []
    while True:
        expect(page.locator("#stretch")).to_contain_text(f"Lines {len(read) + 1:,} to")
        page.wait_for_load_state()
        read += page.locator(".sentence").all_text_contents()
        if not page.locator("[rel=next]").count():
            break
        page.locator("[rel=next]").first.click()
    assert read == finished.log()
    page.select_option("[name=start]", index=0)
    page.click("#stretch button")
    expect(page.locator("#stretch")).to_contain_text("Lines 1 to 200")


def test_the_logs_page_shows_a_seat_only_its_own_secrets(start, gm):
    game = start("tern-ford", links=["side1", "side2"])
    while "bid" not in game.question()["key"]:
        game.answer({})
    for _ in range(6):
        game.answer({}, game.question()["seat"])

    def lines(seat, query=""):
        page = gm.get(f"{game.url}/{seat}/log{query}").raise_for_status().text
        return re.findall(r'class="sentence">(.*?)<', page)

    assert len(lines("audience")) == len(game.log("audience"))
    assert lines("gm", "?secrets=true")
    assert not lines("audience", "?secrets=true")
