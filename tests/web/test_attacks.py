"""A whole attack on one screen of a phone, beside real miniatures, with every tap counted."""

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

    def press(self, name):
        """A button that answers the question."""
        asked = self.form.get_attribute("data-attack")
        expect(self.page.locator(".just-clicked")).to_have_count(0)
        self.form.get_by_role("button", name=name, exact=True).tap()
        self.taps += 1
        expect(self.page.locator(f"[data-attack='{asked}']")).to_have_count(0)

    def throw(self, prompt, *keys):
        pad = self.form.locator(".dice-pad")
        expect(pad.locator(".next")).to_contain_text(prompt)
        expect(self.page.locator(".just-clicked")).to_have_count(0)
        for key in keys:
            pad.get_by_role("button", name=key, exact=True).tap()

    def sees(self, text):
        """The result is on the screen, and nothing lies over it."""
        expect(self.work).to_contain_text(text)
        expect(self.work).to_be_in_viewport(ratio=1)
        # A tap that meets the guard against double clicks is tried again after a scroll.
        expect(self.page.locator(".just-clicked")).to_have_count(0)
        self.work.locator("li").first.tap(trial=True)
        assert self.page.evaluate("scrollY") == 0


@pytest.fixture
def phone(browse, site):
    def phone(game, seat="/gm"):
        page = browse(site.link, visit=False, **PHONE)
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
    at.choose("Rifleman squad", "Tin Soldier squad", 'To 9"', "Light")
    at.press("Roll all the dice")
    assert at.taps <= 6
    shots = [each for each in game.log() if "shoots at Tin Soldier" in each]
    assert len(shots) == 5
    assert all('(rifle, 9", light cover)' in each for each in shots)
    dead = sum(each.endswith("is killed.") for each in game.log())
    at.sees(f"Remove {['', 'one', 'two', 'three'][dead]} of Tin Soldier squad")


def test_real_dice_are_entered_with_buttons_and_played_together(start, phone):
    game = start("toy-box")
    to_the_riflemen(game)
    at, before = phone(game), game.log()
    at.choose("Rifleman squad", "Tin Soldier squad", 'To 9"', "We throw real dice")
    at.form.get_by_role("button", name="Enter the dice").tap()
    at.throw("Rifleman (B1) attacks", "\N{MINUS SIGN}4")
    at.throw("Rifleman (B2) attacks", "Back")
    at.throw("Rifleman (B1) attacks", "Plus", "Plus", "Blank", "Plus")
    at.throw("defends", "\N{MINUS SIGN}2")
    at.throw("Damage to Tin Soldier", "+4")
    for figure in range(2, 6):
        at.throw(f"Rifleman (B{figure}) attacks", "\N{MINUS SIGN}4")
    expect(at.form).to_contain_text("That is every throw.")
    assert game.log() == before
    at.press("Use these dice")
    at.sees("Remove one of Tin Soldier squad")
    at.sees("5 attacks: 1 kill.")


def test_an_order_with_its_charge_and_combat_takes_no_more_than_eight_taps(start, phone):
    game = start("kitchen-table", seed=8)
    for answer in ("Fen Raiders", "done"):
        game.answer(answer)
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


def test_a_bots_move_is_told_in_tape_terms_beside_the_map(start, phone):
    game = start("even-field", bots={"side2": "drill"}, solo="side1", dice=["side1"])
    while not any(each.startswith("Move") for each in table_work(game)):
        game.answer("done", "side1")
    at = phone(game, "/side1")
    expect(at.work).to_contain_text(table_work(game)[0])
    with at.page.expect_popup() as opened:
        at.page.get_by_role("link", name="set-up sheet").tap()
    expect(opened.value.locator("figure > svg")).to_be_visible()
    expect(opened.value.locator("main")).to_contain_text("inches from west")


def table_work(game):
    game.state("side1")
    return game.gm.get(f"{game.api}/side1/table-work").json()


def test_a_seat_gets_no_sheet_but_its_own(start, site):
    game = start("toy-box", links=["side1", "side2"])
    with site.client(game.invitation("side2")["token"]) as legion:
        address = f"{game.url}/side2/papers/set-up"
        assert "Rifleman (B1)" in (own := legion.get(address).text)
        assert "Bazooka" not in own
        assert legion.get(address, params={"edition": "side1"}).status_code == 403


def test_the_audiences_link_cannot_play_at_the_shared_screen(start, site):
    game = start("toy-box", shared=True)
    with site.client(game.invitation("audience")["token"]) as watcher:
        assert watcher.get(f"{game.api}/audience/attack").json() == {}
        given = {"question": game.question()["id"]}
        assert watcher.post(f"{game.api}/audience/attack", json=given).status_code == 409


@pytest.mark.slow
@pytest.mark.parametrize(
    "given",
    [
        {"value": ["B"]},
        {"value": {"who": "Z"}},
        {"value": {"target": "O", "range": "9", "distance": "1e999"}},
        {"value": {"target": "O", "range": "9", "nonsense": 1}},
        {"value": {"target": "O", "range": "9"}, "throws": [[1]]},
        {"value": {"target": "O", "range": "9"}, "throws": ["roll"]},
        {"value": {"target": "O", "range": "9"}, "throws": [0] * 1001},
    ],
)
def test_an_attack_that_cannot_be_read_is_refused_and_changes_nothing(start, given):
    game = start("toy-box")
    to_the_riflemen(game)
    question = game.question()
    for route in ("attack", "attack/next-throw"):
        assert game.post(route, question=question["id"], **given).status_code == 422
    assert game.question() == question
