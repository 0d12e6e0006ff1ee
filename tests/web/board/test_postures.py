"""Giving postures by pointing, and the GM's plans, in a real browser."""

import json

from playwright.sync_api import expect

from tests.plans.armies import stated
from warroom.app.seating import PLAYING, Control
from warroom.engine.seats import Seat

AGAINST_A_BOT = Control(bots={Seat.SIDE2: "drill"}, links=(Seat.SIDE1,), dice=PLAYING)
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def hill(game):
    battle = game(json.dumps(stated()), throws=(), control=AGAINST_A_BOT)
    battle.live.resume()
    return battle


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def command(battle, side):
    with battle.live.reading() as played:
        return played.command("gm", side)


def test_a_player_regroups_and_posts_a_group_by_pointing_and_takes_it_back(game, sit):
    battle = hill(game)
    table = sit(battle, "side1")
    page = table.page
    page.get_by_text("Groups and postures").click()
    expect(page.locator(".group-marks > g")).to_have_count(5)
    press(page, "Centre")
    table.click(battle.spot("Bows"))
    table.click(battle.spot("4"))
    table.click("G10")
    expect(page.get_by_label("Ground")).to_have_value("G10")
    page.get_by_label("Until").select_option("losses")
    press(page, "Give the posture")
    expect(page.locator(".groups")).to_contain_text("Hold G10 until a unit breaks")
    (group,) = command(battle, "Reds").postures.groups
    assert (sorted(group.units), group.at) == (["2", "3"], (6, 9))
    press(page, "Take back centre")
    expect(page.locator(".group-marks .posted")).to_have_count(0)
    assert command(battle, "Reds").postures is None


def test_on_a_phone_a_posted_army_plays_a_turn_for_each_tap(game, sit):
    page = sit(hill(game), "side1", **PHONE).page
    page.get_by_text("Groups and postures").tap()
    page.get_by_label("A plan for all groups").select_option("hold")
    for turn in (2, 3):
        expect(page.locator(".clock")).to_contain_text(f"Turn {turn}")
        expect(page.get_by_role("button", name="Carry on")).to_be_visible()
        expect(page.locator(".board")).to_have_attribute("aria-busy", "false")
        page.get_by_role("button", name="Carry on").tap()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


def test_the_gm_gives_a_bot_a_plan_which_its_enemy_sees_at_the_end(game, sit):
    battle = hill(game)
    gm, reds = sit(battle).page, sit(battle, "side1").page
    gm.get_by_text("The plans").click()
    form = gm.get_by_role("form", name="The plan of Blues")
    form.get_by_label("Plan").select_option("pincer")
    form.get_by_label("Temper").select_option("bold")
    press(form, "Give")
    expect(gm.locator("#plans")).to_contain_text("the bold plan \u2018pincer\u2019")
    expect(reds.locator("#plans")).to_be_hidden()
    battle.live.finish()
    expect(reds.locator("#plans")).to_contain_text("the bold plan \u2018pincer\u2019")
