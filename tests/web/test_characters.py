"""Characters at the web table: their cards, exploits on a phone, and the GM's last word."""

from itertools import product

import pytest
from playwright.sync_api import expect

from tests.web.test_players import BOTS, Link, player
from warroom.analysis import exploits
from warroom.armies.characters.hooks import Aim
from warroom.armies.characters.party import members
from warroom.play.battle import Battle
from warroom.play.registry import read_scenario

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


@pytest.mark.slow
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


@pytest.mark.slow
def test_sampled_odds_of_an_exploit_agree_with_the_exact_ones(monkeypatch):
    battle = Battle(read_scenario(company()), seed=1)
    position = battle.position("side1")
    brannoc = members(battle.rules, position.scene)[0]
    exact = exploits.exploit_odds(position, brannoc, only=Aim.ATTACK)
    monkeypatch.setattr(exploits, "CLOSE_ENOUGH", -1)
    monkeypatch.setattr(exploits, "MOST_TRIALS", 300)
    sampled = exploits.exploit_odds(position, brannoc, only=Aim.ATTACK)
    assert exact.error == 0 < sampled.error
    assert sampled.after_success == {
        Aim.ATTACK: pytest.approx(exact.after_success[Aim.ATTACK], abs=sampled.error)
    }
    careful, bold, reckless = sampled.after_success[Aim.ATTACK].values()
    assert sampled.now < careful < bold < reckless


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
def test_a_gm_and_three_phones_fight_a_battle_whose_scars_go_on_to_the_next(start, browse, page):
    game = start(company(training="Terrible"), players=THREE, dice=["side1", "side2"])
    ann, bob, cy = (open_link(browse, game, seat, **PHONE) for seat in THREE)
    page.goto(game.url)
    expect(ann.get_by_role("button", name="Go on without an exploit")).to_be_in_viewport()

    # Four taps, with nothing left at its default and every risk in view.
    form = open_exploit(ann)
    tap(ann, "Rally the troops", "Oratory Fair")
    careful = form.get_by_role("button", name="Careful")
    expect(careful).to_contain_text("62% success", use_inner_text=True)
    expect(careful.locator(".to-win:visible")).to_contain_text("→")
    expect(form.get_by_role("button", name="Reckless")).to_be_in_viewport(ratio=1)
    careful.tap()
    expect(ann.locator(".own .latest")).to_contain_text("tries to rally the troops, with care")

    # Isolt's Fair Toughness and -2 miss Mediocre by one.
    form = open_exploit(bob)
    tap(bob, "Real dice", "Use these dice")
    expect(form.get_by_role("alert")).to_contain_text("Throw 4dF")
    form.locator("label:has([name=skill_dice][value='1'])").tap()
    form.locator("label:has([name=toughness_dice][value='-2'])").tap()
    tap(bob, "Use these dice")
    for screen in (bob, ann, page):
        expect(health(screen, "Isolt")).to_have_text("Hurt")

    form = open_exploit(cy)
    tap(cy, "Something else", "Our own game", "Succeeds", "A wound")
    expect(form.locator(".chance:visible")).to_have_count(0)
    form.get_by_label("What they do").fill("Holds the <bridge> alone")
    tap(cy, "Enter the result")
    expect(health(cy, "Tam")).to_have_text("Down")
    expect(page.locator(".reminder")).to_contain_text("Holds the <bridge> alone")
    page.locator(".reminder").get_by_role("button", name="Nothing").click()

    # Red is outmatched and breaks, and each player throws for their own character's fate.
    phones = {"player1": ann, "player2": bob}
    while not (state := game.state())["view"]["outcome"]:
        if state["held"]:
            game.post("ready").raise_for_status()
            continue
        asked = state["view"]["questions"][0]
        prompt = phones[asked["player"]].locator(f"[data-question='{asked['id']}']")
        prompt.get_by_role("textbox").fill("+4")
        prompt.get_by_role("button", name="Use these dice").tap()
        expect(prompt).to_have_count(0)
        del phones[asked["player"]]
    assert not phones
    expect(health(cy, "Tam")).to_have_text("Captured")

    reminder = page.locator(".reminder", has_text="What becomes of Wren?")
    reminder.get_by_role("textbox").fill("Slips away by the river")
    reminder.get_by_role("button", name="Unhurt").click()
    expect(reminder).to_have_count(0)
    expect(ann.get_by_role("article", name="Wren")).to_contain_text("Slips away by the river")

    page.get_by_role("link", name="Set up the next battle").click()
    expect(page.locator("#editor")).to_have_attribute("aria-busy", "false")
    page.get_by_role("button", name="Start the battle").click()
    expect(health(page, "Tam")).to_have_text("Captured")
    for phone, name, scar in ((bob, "Isolt", "Hurt"), (cy, "Tam", "Captured")):
        phone.get_by_role("link", name="On to the next battle").tap()
        expect(phone.locator(".clock")).to_have_text("Round 1")
        expect(health(phone, name)).to_have_text(scar)
        assert phone.evaluate("document.documentElement.scrollWidth") == 390
    expect(cy.get_by_role("button", name="Attempt an exploit")).to_have_count(0)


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
