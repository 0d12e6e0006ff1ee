"""A whole attack on one screen of a phone, beside real miniatures, with every tap counted."""

import os

import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}


class Phone:
    def __init__(self, page):
        self.page, self.taps = page, 0
        self.form, self.work = page.locator("form[data-attack]"), page.locator(".table-work")

    def choose(self, *labels):
        for label in labels:
            self.form.locator("label:visible", has_text=label).first.tap()
            self.taps += 1
        self.shot()

    def press(self, name):
        """A button that answers the question."""
        asked = self.form.get_attribute("data-attack")
        expect(self.page.locator(".just-clicked")).to_have_count(0)
        self.form.get_by_role("button", name=name, exact=True).tap()
        self.taps += 1
        expect(self.page.locator(f"[data-attack='{asked}']")).to_have_count(0)
        self.shot()

    def throw(self, prompt, *keys):
        pad = self.form.locator(".dice-pad")
        expect(pad.locator(".next")).to_contain_text(prompt)
        expect(self.page.locator(".just-clicked")).to_have_count(0)
        self.shot()
        for key in keys:
            pad.get_by_role("button", name=key, exact=True).tap()

    def shot(self): # SHOT
        if os.environ.get("SHOTS"):
            self.page.wait_for_timeout(500)
            os.environ["N"] = str(int(os.environ.get("N", 0)) + 1)
            self.page.screenshot(path=f"/tmp/attack_shots/{int(os.environ['N']):02}.png")

    def sees(self, text):
        """The result is on the screen, and nothing lies over it."""
        expect(self.work).to_contain_text(text)
        expect(self.work).to_be_in_viewport(ratio=1)
        self.work.locator("li").first.tap(trial=True)
        assert self.page.evaluate("scrollY") == 0


@pytest.fixture
def phone(browse, site):
    def phone(game, seat="/gm"):
        page = browse(site.link, **PHONE)
        page.goto(game.url + seat)
        return Phone(page)

    return phone


def to_the_riflemen(game):
    """Army Men win the initiative, everyone stands still, and the leaders hold their fire."""
    for answer in (4, -4, "first"):
        game.answer(answer)
    while "Rifleman" not in (question := game.question())["prompt"]:
        game.answer("hold" if question["key"].endswith("shooting") else {})


def test_a_squads_volley_takes_no_more_than_six_taps(start, phone):
    game = start("toy-box", seed=3)
    to_the_riflemen(game)
    at = phone(game)
    at.choose("Rifleman squad", "Tin Soldier squad", 'To 9"', "Soft")
    at.press("Roll all the dice")
    assert at.taps <= 6
    shots = [each for each in game.log() if "shoots at Tin Soldier" in each]
    assert len(shots) == 5
    assert all('(rifle, 9", soft cover)' in each for each in shots)
    dead = sum(each.endswith("is killed.") for each in game.log())
    at.sees(f"Remove {['', 'one', 'two', 'three'][dead]} of Tin Soldier squad")


def test_real_dice_are_entered_with_buttons_and_played_together(start, phone):
    game = start("toy-box")
    to_the_riflemen(game)
    at, before = phone(game), game.log()
    at.choose("Rifleman squad", "Tin Soldier squad", 'To 9"', "We throw real dice")
    at.form.get_by_role("button", name="Enter the dice").tap()
    at.throw("Rifleman (B1) attacks", "−4")
    at.throw("Rifleman (B2) attacks", "Back")
    at.throw("Rifleman (B1) attacks", "Plus", "Plus", "Blank", "Plus")
    at.throw("defends", "−2")
    at.throw("Damage to Tin Soldier", "+4")
    for figure in range(2, 6):
        at.throw(f"Rifleman (B{figure}) attacks", "−4")
    expect(at.form).to_contain_text("That is every throw.")
    assert game.log() == before
    at.press("Use these dice")
    at.sees("Remove one of Tin Soldier squad")
    at.sees("5 attacks: 1 killed.")


RAID = {
    "rules": "orders",
    "sides": [
        {
            "name": "Green",
            "characters": [{"name": "Reeve", "type": "lord", "intelligence": 4, "orders": 1}],
            "units": [{"type": "spearmen"}, {"type": "light horse"}],
        },
        {
            "name": "Fen",
            "characters": [{"name": "Mudfoot", "type": "hero", "orders": 1}],
            "units": [{"type": "reavers"}, {"type": "goblins"}],
        },
    ],
}


def test_an_order_with_its_charge_and_combat_takes_no_more_than_eight_taps(start, phone):
    game = start("kitchen-table", seed=2)
    for answer in ("Fen Raiders", "done"):
        game.answer(answer)
    while game.question()["kind"] == "dice":
        game.answer()
    at = phone(game)
    at.choose("Charge", "Light horse", "Goblins")
    at.press("Roll all the dice")
    at.press("Confirm")
    at.sees("against the front of Goblins")
    at.press("Pass the turn")
    at.press("Roll all the dice")
    at.sees("hits on Goblins")
    at.press("They have moved")
    at.sees("Remove")
    assert at.taps <= 8
    assert any("won the combat" in each for each in game.log())


def test_a_shared_phone_is_passed_only_to_spring_an_ambush(start, phone):
    game = start("toy-box", shared=True)
    for answer in (4, -4, "first"):
        game.answer(answer)
    at = phone(game, "")
    page = at.page
    expect(at.form).to_contain_text("Army Men: move your figures")
    assert "Bazooka" not in page.content()
    at.shot()
    page.get_by_role("link", name="spring an ambush").tap()
    page.get_by_role("link", name="I command Army Men").tap()
    page.locator("[data-field=ambush] label", has_text="Bazooka").tap()
    page.get_by_role("button", name="Confirm").tap()
    expect(page.locator("#prompt")).to_contain_text("Waiting for Tin Legion")
    page.get_by_role("link", name="Back to the shared screen").tap()
    expect(at.form).to_contain_text("Tin Legion: move your figures")
    at.press("Confirm")
    at.sees("Put Bazooka Man squad")
    assert page.url.endswith("/audience")
