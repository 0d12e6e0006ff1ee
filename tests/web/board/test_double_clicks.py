"""Two clicks in one place, 250 ms apart, spend one answer, even if the browser counts one."""

import pytest
from playwright.sync_api import expect

from tests.web.board.fields import BRIGADE

WAYS = pytest.mark.parametrize("way", ["counted", "uncounted", "tapped"])


def answers_sent_by_two(page, button, way):
    """The page's clock is held, so that a slow machine does not lengthen the gap."""
    sent = []
    page.on("request", lambda request: sent.append(request.url))
    button.hover()
    box = button.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    asked = page.locator("form[data-question]").first.get_attribute("data-question")
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    for count in (1, 2):
        if way == "tapped":
            page.touchscreen.tap(x, y)
        else:
            page.mouse.down(click_count=count if way == "counted" else 1)
            page.mouse.up(click_count=count if way == "counted" else 1)
        expect(page.locator(f"[data-question='{asked}']")).to_have_count(0)
        expect(page.locator("[aria-busy=true]:not(#live-odds), [inert]")).to_have_count(0)
        page.clock.run_for(250)
    return sum(url.endswith("/answers") for url in sent)


@WAYS
def test_a_double_click_on_pass_spends_one_token(game, sit, way):
    battle = game(BRIGADE)
    table = sit(battle, has_touch=way == "tapped")
    assert answers_sent_by_two(table.page, table.proposal("Pass"), way) == 1


@WAYS
def test_a_double_click_on_roll_throws_once(start, browse, site, way):
    page = browse(site.link, visit=False, has_touch=way == "tapped")
    page.goto(start().url)
    assert answers_sent_by_two(page, page.locator("[data-roll]"), way) == 1
