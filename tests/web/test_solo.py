"""A solo battle beside real miniatures, on a phone."""

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}


def tap(page, prompt, button):
    form = page.locator("form[data-question]")
    expect(form.locator("h2")).to_contain_text(prompt)
    asked, wanted = form.get_attribute("data-question"), form.get_by_role("button", name=button)
    expect(wanted.first).to_be_in_viewport()
    wanted.first.tap()
    expect(page.locator(f"[data-question='{asked}']")).to_have_count(0)


def test_the_bot_is_met_from_the_home_page_and_undo_takes_back_an_answer(browse, site):
    page = browse(site.link, **PHONE)
    page.locator("[data-example=toy-box] [data-solo]").tap()
    expect(page.locator("#solo")).to_contain_text("You move both armies")
    page.locator("#solo").get_by_role("button", name="To battle").tap()
    tap(page, "What scenery", "Wood")
    tap(page, "Where is the wood", "Far left")
    page.get_by_role("button", name="Undo").tap()
    tap(page, "Where is the wood", "Middle right")
    tap(page, "another large piece", "That is all")
    tap(page, "left third", "Confirm")
    tap(page, "right third", "Confirm")
    expect(page.locator("form[data-question]")).to_contain_text("Tin Soldier squad")


def test_an_order_is_refused_or_carried_out_with_one_tap(browse, site, start):
    game = start("kitchen-table", seed=4, solo="side1", bots={"side2": "drill"}, dice=["side1"])
    page = browse(site.link, visit=False, **PHONE)
    page.goto(game.url)
    tap(page, "Where is the granary", "Middle left")
    tap(page, "What scenery", "None")
    tap(page, "left third", "Confirm")
    tap(page, "right third", "Confirm")
    tap(page, "Set up the enemy's army", "Done")
    expect(page.locator("form[data-question]")).to_contain_text("The Goblins")
    tap(page, "The Goblins", "It cannot")
    tap(page, "The Goblins", "Done")
    expect(page.locator("main")).to_contain_text("The Goblins advance")
