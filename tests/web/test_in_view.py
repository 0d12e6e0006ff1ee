"""What a player needs is on the screen without scrolling, on a phone, a laptop and a monitor."""

import pytest
from playwright.sync_api import expect

from tests.web.board.fields import SQUARES
from tests.web.board.tabletop import Game, Tabletop
from warroom.app.seating import PLAYING
from warroom.bots.opponents import every_seat
from warroom.play.registry import rule_set_ids

pytestmark = pytest.mark.slow

PHONE = {"width": 390, "height": 720}
SIZES = (PHONE, {"width": 1280, "height": 800}, {"width": 1920, "height": 1080})
# An example of each rule set, and how many beats take it into the fighting.
MID_BATTLE = {"ford": 3, "highmere": 5, "hexford": 25, "orchard": 20, "barrow-gap": 20}

SEEN = """(element) => {
  const { left, right, top, bottom } = [...element.getClientRects()].at(-1);
  const [x, ys] = [(left + right) / 2, [top + 3, bottom - 3]];
  return ys.every((y) => element.contains(document.elementFromPoint(x, y)));
}"""


def assert_seen(part):
    """Its last line is on the screen, and nothing lies over it."""
    expect(part).to_be_in_viewport()
    assert part.evaluate(SEEN), part


def mid_battle(site, start, browse, example, size):
    game = start(example)
    with site.services.live_battle(game.number).step() as battle:
        battle.play_on(every_seat(), dice=PLAYING, beats=MID_BATTLE[example])
    link = f"{game.url}/gm?token={site.services.gm_token}"
    page = browse(link, viewport=size, reduced_motion="reduce")
    expect(page.locator(".board[aria-busy=true]")).to_have_count(0)
    return game, page


@pytest.mark.parametrize("example", MID_BATTLE)
def test_the_question_the_last_result_and_the_main_action_are_in_view(site, start, browse, example):
    game, page = mid_battle(site, start, browse, example, PHONE)
    mapped = page.locator(".board").count()
    question = page.locator("#asked b" if mapped else "#prompt h2 > span").first
    result = page.locator("#log .sentence").last
    action = page.locator(".selection .proposal, #prompt .primary:visible").first
    expect(question).to_contain_text(game.question()["prompt"].partition("\n")[0])
    expect(result).to_have_text(game.log()[-1])
    armies = page.locator(":is(.army-summary .name, .army:not(.neutral) > h2):visible")
    for size in SIZES:
        page.set_viewport_size(size)
        for part in (question, result, action, armies.nth(0), armies.nth(1)):
            assert_seen(part)
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
        if mapped and size is not PHONE:
            frame = page.locator(".map-frame").bounding_box()
            assert frame["width"] * frame["height"] > size["width"] * size["height"] / 2


def test_a_phone_opens_the_map_readable_around_the_unit_to_act(site, start, browse):
    _, page = mid_battle(site, start, browse, "hexford", PHONE)
    frame = page.locator(".map-frame").bounding_box()
    unit = page.locator(".counters .selected .halo").bounding_box()
    assert unit["width"] >= 24
    assert frame["x"] < unit["x"] < frame["x"] + frame["width"] - unit["width"]
    assert frame["y"] < unit["y"] < frame["y"] + frame["height"] - unit["height"]
    assert_seen(page.get_by_role("button", name="Zoom in"))
    assert_seen(page.locator("#overview .objective").first)


def test_a_phone_shows_every_row_of_a_spear_units_buttons_under_a_hint(site, start, browse):
    game = start("hexford")
    while not game.question()["prompt"].startswith("Shire Spears"):
        with site.services.live_battle(game.number).step() as battle:
            battle.play_on(every_seat(), dice=PLAYING, beats=1)
    link = f"{game.url}/gm?token={site.services.gm_token}"
    page = browse(link, viewport=PHONE, reduced_motion="reduce")
    expect(page.locator("#hints")).to_be_visible()
    expect(page.get_by_role("button", name="Hand to the bot")).to_be_attached()
    expect(page.locator("[data-part=standing]")).to_be_in_viewport(ratio=1)


def test_a_phone_shows_every_charge_on_offer_under_a_hint(site, browse):
    near = SQUARES.replace("at: I2", "at: J5").replace("at: K2", "at: K5")
    game = Game(site, near.replace("at: C2", "at: M5"), throws=(2, 3, 20, 1, 1, 1))
    page = browse(game.link("side1"), viewport=PHONE, reduced_motion="reduce", has_touch=True)
    table = Tabletop(page, game)
    expect(page.locator("#hints")).to_be_visible()

    def all_seen(charges, count):
        expect(charges).to_have_count(count)
        for charge in charges.all():
            assert_seen(charge)
        assert page.evaluate("scrollY") == 0

    all_seen(table.pane.locator(".proposal", has_text="Charge"), 3)
    table.click("J5")
    all_seen(table.popup.locator(".proposal"), 2)


def test_a_phone_that_waits_opens_the_map_on_its_own_army(start, browse):
    game = start("millbrook", links=["side1", "side2"], dice=[*PLAYING])
    while game.question()["seat"] != "side1":
        game.answer("hold")
    page = browse(game.invitation("side2")["link"], viewport=PHONE, reduced_motion="reduce")
    expect(page.locator(".board[aria-busy=true]")).to_have_count(0)
    page.locator(".map-frame").scroll_into_view_if_needed()
    expect(page.locator(".counters .side2").first).to_be_in_viewport()


@pytest.mark.parametrize("only", ["cards", "counters", "aid"])
def test_what_is_made_for_paper_fits_a_phone(site, start, browse, only):
    page = browse(site.link, visit=False, viewport=PHONE, is_mobile=True)
    page.goto(f"{start('hexford').url}/gm/papers/cards?only={only}")
    expect(page.locator("section").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_phone_shows_the_result_and_the_next_question_after_a_long_form(site, start, browse):
    game = start("two-banners", bots={"side2": "drill"}, dice=["side1", "side2"], links=["side1"])
    page = browse(game.invitation("side1")["link"], viewport=PHONE, reduced_motion="reduce")
    page.get_by_text("Fight on").click()
    page.mouse.wheel(0, 150)
    for part in ("#prompt h2 > span", ".main-action button"):
        assert_seen(page.locator(part))
    page.get_by_role("button", name="Seal it").click()
    expect(page.locator("#log")).to_contain_text("Round 1")
    page.wait_for_function("scrollY === 0")
    for part in ("#log .sentence", "#prompt h2 > span"):
        assert_seen(page.locator(part).last)


def test_the_maps_buttons_scroll_away_with_the_map_on_a_phone(site, start, browse):
    _, page = mid_battle(site, start, browse, "hexford", PHONE)
    page.get_by_role("region", name="About the map").scroll_into_view_if_needed()
    expect(page.locator(".map-frame")).not_to_be_in_viewport()
    expect(page.get_by_role("button", name="Zoom in")).not_to_be_in_viewport()


def test_the_cost_by_regiment_fits_beside_the_map(site, start, browse):
    army = {"regiments": [{"name": "Landsknechtsfähnlein of Valmark", "troops": 24_000}]}
    sides = [{"name": name, "army": army} for name in ("Valmark", "Sarn")]
    game = start({"rules": "grid", "sides": sides})
    game.post("finish").raise_for_status()
    assert game.state()["view"]["outcome"]
    page = browse(f"{game.url}/gm?token={site.services.gm_token}")
    for size in SIZES:
        page.set_viewport_size(size)
        assert page.locator(".accounts").evaluate("(e) => e.scrollWidth - e.clientWidth") == 0


def test_a_phone_shows_every_rule_set_above_the_rules(site, browse):
    page = browse(site.link, visit=False, viewport=PHONE)
    page.goto(f"{site.url}/manual/rules/orders")
    links = page.get_by_role("navigation", name="Rule sets").get_by_role("link")
    expect(links).to_have_count(len(rule_set_ids()))
    for link in links.all():
        assert_seen(link)


@pytest.mark.parametrize("facing", [[], ["Karsk's Champion"]])
def test_the_gm_sees_the_odds_and_the_question_however_many_the_characters(
    site, start, browse, facing
):
    party = ["Brannoc", "Isolt", "Corvin", "Melle", "Wren"]
    sides = [
        {"name": side, "training": "Fair", "characters": [{"name": each} for each in names]}
        for side, names in (("Watch", party), ("Lancers", facing))
    ]
    game = start({"rules": "fudge", "sides": sides} if facing else "lantern-bridge")
    page = browse(f"{game.url}/gm?token={site.services.gm_token}", viewport=SIZES[1])
    expect(page.locator(".left .character-list > *")).to_have_count(len(party))
    for part in ("#odds .odds-bar", "#prompt h2 > span", "#prompt [data-roll]"):
        assert_seen(page.locator(part).first)
