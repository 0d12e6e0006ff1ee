"""A war in the browser, and through the death of its server."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.campaign.wars import army, begin, pass_days, stated
from tests.web.test_server import serving
from warroom.app.seating import Control
from warroom.app.wars import awaited_battles
from warroom.bots import opponents
from warroom.library.store import Library

pytestmark = pytest.mark.slow

HIGHMERE = {"name": "Highmere", "at": "B7", "held_by": "Sarn", "walls": 20, "food": 90}
RELIEF = stated(
    ["..."] * 10,
    [army("Host", "B1", 3000, quality="Good", food=15)],
    [army("Vanguard", "B3", 1500), army("Wardens", "B7", 900), army("Relief", "B10", 12000)],
    places=[HIGHMERE, {"name": "Ash", "at": "A1", "held_by": "Valmark"}],
)


def click_hex(page, name):
    x, y = page.evaluate(
        """async (name) => {
            const { ground, overlay } = await import("/static/war/region.js");
            const { x, y } = ground.centre(ground.named(name));
            const seen = new DOMPoint(x, y + 14).matrixTransform(overlay.getScreenCTM());
            return [seen.x, seen.y];
        }""",
        name,
    )
    page.mouse.click(x, y)


def order(page, name, to, how):
    page.click(f"[data-army][data-name={name}]")
    page.wait_for_selector("[data-orderable]")
    click_hex(page, to)
    expect(page.locator("#proposal")).to_contain_text(re.compile(r"Arrives on day \d+, "))
    page.locator("#proposal .option", has_text=how).first.click()
    page.click("text=Give the order")
    expect(page.locator("#proposal")).to_be_hidden()


def play_until(game, pages, told, key, stance="fight"):
    """Each answers on their own page, until the log has these words and such a question is open."""
    for _ in range(40):
        asked = game.question()
        if any(told in line for line in game.log()) and key in asked["key"]:
            return
        page = pages[asked["seat"]]
        form = f'[data-question="{asked["id"]}"]'
        if asked["key"].endswith("/orders"):
            day = game.state()["view"]["clock"].removeprefix("Day ")
            button = f'[data-carry-on=day][data-day="{day}"]'
        elif "contact" in asked["key"]:
            offered = [each["value"] for each in asked["form"][0]["options"]]
            button = f"{form} [value={stance if stance in offered else 'fight'}]"
        elif asked["key"].startswith("battle/"):
            button = f'[data-bots="{asked["id"]}"]'
        else:
            button = f"{form} button:is(.option, .primary)"
        with page.expect_response(re.compile("carry-on|answers|bots")):
            page.locator(button).first.click()
    pytest.fail(f"The log never said: {told}")


def test_a_gm_and_two_factions_march_fight_fall_back_and_relieve_a_siege(site, start, browse):
    game = start(RELIEF, links=["side1", "side2"])
    gm = browse(f"{game.url}/gm?token={site.services.gm_token}")
    valmark, sarn = (browse(game.invitation(seat)["link"]) for seat in ("side1", "side2"))
    pages = {"gm": gm, "side1": valmark, "side2": sarn}
    expect(gm.locator(".host")).to_have_count(4)
    expect(valmark.locator(".host")).to_have_count(1)

    order(valmark, "Host", "B3", "March")
    play_until(game, pages, "attacked", "battle/")
    expect(sarn.locator("#prompt")).to_contain_text("Waiting for the GM to set up the field")
    gm.select_option("[data-open-battle] [name=rules]", "grid")
    gm.click("text=Fight the battle")
    for page in pages.values():
        expect(page.locator("#map .counter, #map .terrain").first).to_be_attached()
        expect(page.locator("h1")).to_have_text("The battle of B3")
    expect(valmark.locator("#heading")).to_contain_text("Valmark")
    game.gm.post(gm.url.replace("/battles", "/api/battles") + "/finish").raise_for_status()
    for page in pages.values():
        page.click(".verdict [data-way-back]")
    gm.click("text=Apply the result")
    expect(sarn.locator("#log")).to_contain_text("Vanguard fell back")

    order(valmark, "Host", "B7", "Besiege")
    play_until(game, pages, "laid siege", "/orders", "walls")
    order(sarn, "Relief", "B7", "March")
    play_until(game, pages, "Sarn attacked Valmark", "battle/")
    gm.click("text=Leave it to the bots")
    expect(sarn.locator("#log")).to_contain_text("The enemy was gone from before Highmere.")


def at_a_battle(site, start, browse):
    """The game, and the GM's page, when Valmark's 3,000 have met Sarn's 1,500."""
    game = start(RELIEF)
    game.answer("Host: march B3")
    while not (asked := game.question())["key"].startswith("battle/"):
        game.answer("fight" if "contact" in asked["key"] else "")
    return game, browse(f"{game.url}/gm?token={site.services.gm_token}")


def test_a_battle_fought_elsewhere_is_typed_in(site, start, browse):
    _, gm = at_a_battle(site, start, browse)
    gm.click("text=Fought elsewhere")
    gm.select_option("[name=winner]", label="Valmark")
    gm.get_by_label("Valmark, Foot: dead").fill("300")
    gm.get_by_label("Sarn, Foot: dead").fill("900")
    gm.get_by_label("Sarn, Foot: captured").fill("700")
    gm.click("text=Apply the result")
    expect(gm.locator(".result")).to_contain_text("cannot lose 1,600")
    gm.get_by_label("Sarn, Foot: captured").fill("100")
    gm.click("text=Apply the result")
    expect(gm.locator("#log")).to_contain_text("Vanguard fell back")
    expect(gm.locator("[data-army][data-name=Host]")).to_contain_text("2,700")
    expect(gm.locator("[data-army][data-name=Vanguard]")).to_contain_text("500")


def test_the_result_is_applied_without_scrolling_past_the_regiments(site, start, browse):
    game, gm = at_a_battle(site, start, browse)
    number = game.post("war/battles", question=game.question()["id"]).json()["battle"]
    gm.wait_for_url(f"**/battles/{number}/gm")
    game.gm.post(f"/api/battles/{number}/gm/finish").raise_for_status()
    gm.click(".verdict [data-way-back]")
    gm.set_viewport_size({"width": 1280, "height": 450})
    expect(gm.get_by_role("button", name="Apply the result")).to_be_in_viewport(ratio=1)


def test_a_phone_shows_the_news_and_how_to_assault_beside_the_days_buttons(start, browse):
    host = army("Host", "B6", 3000, orders={"besiege": "Highmere"})
    war = stated(["..."] * 10, [host], [army("Wardens", "B7", 900)], places=[HIGHMERE])
    both = ["side1", "side2"]
    game = start(war, links=both, dice=[*both, "gm"])
    phone = browse(game.invitation("side1")["link"], viewport={"width": 390, "height": 720})
    expect(phone.locator("#prompt")).to_contain_text("whoever holds places of the most worth wins")
    while game.state()["view"]["clock"] == "Day 1":
        key = game.question()["key"]
        stance = "walls" if key.startswith("1/") else "fight"
        game.answer("wait" if key.startswith("siege") else stance if "contact" in key else "")
    expect(phone.locator(".news li", has_text="Valmark laid siege")).to_be_in_viewport()
    expect(phone.locator(".siege")).to_contain_text("To assault at Highmere, choose One day")
    expect(phone.locator("[data-carry-on=day]")).to_be_in_viewport(ratio=1)


def test_an_assault_says_what_the_walls_cost_and_that_the_field_odds_do_not_apply(start, browse):
    game = start("stonehithe", bots={"side1": "drill"}, links=["side2"])
    page = browse(game.invitation("side2")["link"], viewport={"width": 1280, "height": 800})
    page.click("[data-carry-on=day]")
    page.click("#prompt [value=fight]")
    assault = page.locator("#prompt [value=assault]")
    expect(assault).to_contain_text("takes -3 for Superb walls")
    expect(assault).to_contain_text("the odds of a battle in the open do not apply")


def test_the_gm_sees_the_field_and_adjusts_it_before_the_battle(site, start, browse):
    game, gm = at_a_battle(site, start, browse)
    expect(gm.locator("[data-preview]")).to_contain_text("No map")
    gm.select_option("[data-open-battle] [name=rules]", "grid")
    expect(gm.locator("[data-preview] img")).to_be_visible()
    gm.click("text=Adjust first")
    gm.locator("""[data-path='["name"]'] input""").fill("The rout of the Vanguard")
    gm.click("text=Start the battle")
    expect(gm.locator("h1")).to_have_text("The rout of the Vanguard")
    gm.wait_for_url(re.compile(r"/battles/\d+/gm$"))
    game.gm.post(gm.url.replace("/battles", "/api/battles") + "/finish").raise_for_status()
    gm.click(".verdict [data-way-back]")
    expect(gm.locator(".result")).to_be_visible()
    (awaited,) = game.gm.get(f"{game.api}/gm/war/battles").json()
    assert awaited["result"]["rules"] == "grid"
    assert any(key.endswith(" dead") for key in awaited["result"])


def awaiting_a_result(folder):
    """A library whose first entry is a war, and whose second is its battle, which is over."""
    host = army("Host", "A1", 2000, orders={"march": "A2"})
    war = pass_days(begin(["."] * 6, [host], [army("Horde", "A2"), army("Far", "A6")]))
    for question in war.questions():
        war.answer("gm", question.id, "fight")
    with Library(folder) as library:
        number, (awaited,) = library.add(war), awaited_battles(war)
        battle = library.open(awaited.open(library, number, Control(), awaited.scenario()))
        battle.play_on(opponents.every_seat())
        result = awaited.result(library, number)
    return awaited.question.id, sum(n for key, n in result.items() if key.endswith(" dead"))


DYING = """
import os, runpy
from warroom.library import store
write = {0}
{0} = lambda *given: (write(*given), os._exit(9))
runpy.run_module("warroom", run_name="__main__")
"""
"""The server, which dies without cleaning up when one of the library's functions returns."""


@pytest.mark.parametrize(
    ("dies_after", "applied"),
    [("store._append", 0), ("store.Library._keep", 1)],
    ids=["written but not committed", "committed but not acknowledged"],
)
def test_a_server_killed_while_it_applies_a_result_has_applied_it_once_or_not_at_all(
    tmp_path, dies_after, applied
):
    question, fallen = awaiting_a_result(tmp_path)
    with serving(tmp_path, 0, program=("-c", DYING.format(dies_after))) as link:
        url, token = link.split("/?token=")
        with httpx.Client(
            base_url=url, params={"token": token}, trust_env=False, timeout=60
        ) as client:
            client.get("/api/battles/1/gm/war/battles").raise_for_status()
            with pytest.raises(httpx.TransportError):
                client.post("/api/battles/1/gm/war/result", json={"question": question})

    with Library(tmp_path) as library:
        war = library.open(1)
        assert len(war.position().state.fought) == applied
        for awaited in awaited_battles(war):
            war.answer("gm", awaited.question.id, awaited.result(library, 1))
    accounts = [each.account for each in war.muster()]
    assert len(war.position().state.fought) == 1
    assert 0 < sum(each.dead for each in accounts) <= fallen
    assert sum(each.dead + each.wounded + each.captured for each in accounts) >= fallen
