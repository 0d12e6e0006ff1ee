"""Entering dice and bids without slips, and pages that recover by themselves."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def press(page, *faces):
    for face in faces:
        page.locator(".faces").get_by_role("button", name=face, exact=True).click()


def test_fudge_dice_are_entered_by_buttons_and_too_few_are_not_sent(start, page):
    game = start()
    page.goto(game.url)
    expect(page.locator("#prompt")).to_contain_text("such as ++0-")
    expect(page.locator("[name=dice]")).to_have_attribute("inputmode", "numeric")
    press(page, "Blank")
    page.get_by_role("button", name="3 more to enter").click()
    press(page, "Delete", "Plus", "Plus", "Plus", "Minus")
    expect(page.locator("[name=dice]")).to_have_value("+++-")
    page.get_by_role("button", name="Use these dice").click()
    expect(page.locator("#story")).to_contain_text("Margrave's Host rolled +2")


def test_a_d20_is_entered_by_one_button(start, page):
    page.goto(start("millbrook", dice=["gm"]).url)
    expect(page.locator("[data-face]")).to_have_count(20)
    press(page, "3", "17")
    expect(page.locator("[name=dice]")).to_have_value("17")


def test_a_sealed_bid_is_shown_to_its_maker_alone_and_undo_brings_it_back(start, browse):
    game = start("two-banners", links=["side1", "side2"])
    page, asked = browse(game.invitation("side1")["link"]), []
    page.fill("[name=strategy]", "4")
    page.get_by_role("radio", name="Retreat").check()
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    page.get_by_role("button", name="Seal it").click()
    expect(page.locator(".sealed-answer")).to_contain_text("Strategy4")
    assert asked == ["Retreat? Two rounds at minus 1, dealing half damage."]
    for seat in ("side2", "audience", "gm"):
        assert "What you sealed" not in game.gm.get(f"{game.url}/{seat}").raise_for_status().text
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("[name=strategy]")).to_have_value("4")
    expect(page.get_by_role("radio", name="Retreat")).to_be_checked()
    expect(page.locator(".sealed-answer")).to_have_count(0)


def test_an_open_deed_names_the_present_round_and_keeps_what_was_typed(start, page):
    game = start()
    page.goto(game.url)
    page.get_by_role("button", name="Credit a deed").click()
    page.fill("#tool [name=what]", "held the ford")
    expect(page.locator("#tool")).to_contain_text("round 1", ignore_case=True)
    game.answer(0)
    game.answer(0)
    expect(page.locator("#tool")).to_contain_text("round 2", ignore_case=True)
    expect(page.locator("#tool [name=what]")).to_have_value("held the ford")


def test_the_page_of_a_deleted_battle_comes_back_when_it_is_restored(start, browse, gm):
    game = start(links=["side1"])
    page = browse(game.invitation("side1")["link"], allow="404")
    page.wait_for_selector("body[data-live]")
    gm.patch(game.api, json={"deleted": True}).raise_for_status()
    expect(page.locator("main")).to_contain_text("has been deleted")
    gm.patch(game.api, json={"deleted": False}).raise_for_status()
    expect(page.locator("[data-roll]")).to_be_visible()


@pytest.mark.parametrize(("button", "then"), [("Roll 4dF", "h2"), ("Finish it", ".verdict")])
def test_a_button_pressed_before_the_scripts_arrive_still_works(start, page, button, then):
    game, delayed = start(), []
    page.route("**/table.js", lambda route: delayed.append(route))
    page.goto(game.url, wait_until="commit")
    page.get_by_role("button", name=button).click()
    [script] = delayed
    script.continue_()
    expect(page.locator(f"#prompt {then}")).to_contain_text("River Reeves")


def test_the_table_is_no_longer_said_to_be_out_of_reach_once_it_answers(start, browse):
    game = start(links=["side1"])
    page = browse(game.invitation("side1")["link"], allow="ERR_")
    page.wait_for_selector("body[data-live]")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    page.route("**/answers", lambda route: route.abort())
    page.locator("[data-roll]").press("Enter")
    expect(page.locator("#toast")).to_contain_text("cannot be reached")
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("#toast")).to_be_hidden()


def test_the_gm_is_shown_the_new_link_after_revoking_the_old(fresh_site, browse):
    old = fresh_site.link
    page = browse(old, allow="403")  # For pictures that are on their way as the link goes.
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("[data-revoke-gm]")
    expect(page.locator("#gm-link")).to_be_visible()
    assert page.input_value("#gm-link") == fresh_site.link != old
    assert page.reload().status == 200
