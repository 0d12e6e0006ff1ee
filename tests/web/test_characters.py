"""Characters at the web table: their cards, exploits on a phone, and the GM's last word."""

from itertools import product

import pytest
from playwright.sync_api import expect

from tests.web.test_players import BOTS, Link, player

PHONE = {"viewport": {"width": 390, "height": 720}, "is_mobile": True, "has_touch": True}
THREE = {
    "player1": player("Ann", "brannoc"),
    "player2": player("Bob", "isolt"),
    "player3": player("Cy", "tam"),
}


def company(**changes):
    characters = [
        {"name": "Brannoc", "skills": {"sword": "Great", "oratory": "Fair"}, "toughness": "Good"},
        {"name": "Isolt", "skills": {"bow": "+7"}},
        {"name": "Tam", "skills": {"axe": "Good"}, "health": "badly hurt"},
        "Wren",
    ]
    even = {"training": "Fair", "leader": "Fair"}
    sides = [{"name": "Red", **even, "characters": characters} | changes, {"name": "Blue", **even}]
    return {"rules": "fudge", "name": "The company", "sides": sides}


def reaching(total):
    return sum(sum(dice) >= total for dice in product((-1, 0, 1), repeat=4)) / 81


def test_a_player_is_given_the_chances_of_their_own_character_alone(start):
    ann = Link(start(company(), players=THREE), "player1")
    careful, bold, reckless = ann.get("/exploits/brannoc").json()
    assert careful["success"] == pytest.approx({"sword": reaching(-2), "oratory": reaching(0)})
    assert reckless["success"] == pytest.approx({"sword": reaching(0), "oratory": reaching(2)})
    assert bold["harm"] == pytest.approx(1 - reaching(-2))
    refused = [ann.get(f"/exploits/{each}") for each in ("isolt", "isolt/odds", "wren", "nobody")]
    assert {(each.status_code, each.text) for each in refused} == {(409, refused[-1].text)}


@pytest.mark.parametrize("aim", ["attack", "rally", "challenge"])
def test_the_odds_shown_for_a_success_are_the_odds_after_it(start, aim):
    ann = Link(start(company(), players=THREE), "player1")
    shown = ann.get("/exploits/brannoc/odds").json()
    assert shown["now"] == pytest.approx(ann.get("/odds").json()["wins"]["Red"])
    success = {"aim": aim, "risk": "reckless", "how": "own game", "went": "succeeds"}
    ann.post("acts", key="exploit-brannoc", value=success).raise_for_status()
    after = ann.get("/odds").json()["wins"]["Red"]
    assert shown["after_success"][aim]["reckless"] == pytest.approx(after)
    assert after > shown["now"]


def test_bots_wait_for_the_gm_to_place_an_exploit_in_the_players_own_words(start):
    game = start(company(), players={"player1": THREE["player1"]}, bots=BOTS)
    told = {"aim": "own words", "what": "Cuts the ropes", "how": "own game", "went": "succeeds"}
    Link(game, "player1").post("acts", key="exploit-brannoc", value=told).raise_for_status()
    assert game.state()["view"]["rounds"] == 0
    assert "the exploit of Brannoc achieves…" in game.gm.get(f"{game.url}/player1").text
    game.post("acts", key="aim-brannoc", value={"aim": "attack"}).raise_for_status()
    assert game.state()["view"]["rounds"] == 1


def test_an_exploit_that_was_never_placed_leaves_no_reminder_after_the_end(start):
    game = start(company())
    told = {"aim": "own words", "what": "Cuts the ropes", "how": "own game", "went": "succeeds"}
    game.post("acts", key="exploit-brannoc", value=told).raise_for_status()
    game.post("finish").raise_for_status()
    assert not game.state()["view"]["picture"]["characters"][0].get("awaits_gm")


def test_only_the_gm_is_given_the_form_of_a_fate(start):
    game = start(company(), players=THREE)
    assert game.gm.get(f"{game.url}/gm/fates/wren").status_code == 200
    for seat in ("player1", "audience"):
        asked = game.gm.get(f"{game.url}/{seat}/fates/wren", headers=game.bearer(seat))
        assert asked.status_code == 409


def open_link(browse, game, seat, **options):
    page = browse(f"{game.url}/{seat}?token={game.invitation(seat)['token']}", **options)
    page.wait_for_selector("body[data-live]")
    return page


def tap(page, *labels):
    for label in labels:
        page.locator("#character-form").get_by_text(label, exact=True).tap()


def open_exploit(phone):
    phone.get_by_role("button", name="Attempt an exploit").tap()
    return phone.locator("#character-form")


def health(page, name):
    return page.get_by_role("article", name=name).locator("header .health")


@pytest.mark.slow
def test_the_gm_sets_a_fate_from_a_card_and_an_open_exploit_closes(start, browse, page):
    game = start(company(), players=THREE)
    form = open_exploit(open_link(browse, game, "player1", **PHONE))
    expect(form).to_be_visible()
    page.goto(game.url)
    page.get_by_role("article", name="Brannoc").get_by_text("Health and fate…").click()
    page.get_by_role("dialog").get_by_role("button", name="Captured").click()
    expect(health(page, "Brannoc")).to_have_text("Captured")
    expect(form).to_be_hidden()


@pytest.mark.parametrize(
    "path", ["sequel", "sequel?armies=true", "sequel.yaml", "survivors.csv?side=1"]
)
def test_a_fate_goes_on_to_the_next_battle(start, path):
    game = start(company())
    ruling = {"health": "captured", "fate": "Held for ransom"}
    game.post("acts", key="fate-wren", value=ruling).raise_for_status()
    game.post("acts", key="end", value={"side": "draw"}).raise_for_status()
    assert "Held for ransom" in game.gm.get(f"{game.url}/gm/papers/{path}").text
