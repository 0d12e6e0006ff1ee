"""The two rule sets that are played on a measured table."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.board.fields import BRIGADE, SKIRMISH
from warroom.app.seating import Control

RED_HAS_THE_ADVANTAGE = (4, -4)


def test_a_squad_is_dragged_on_a_tape_and_shoots_knowing_its_chances(game, sit):
    battle = game(SKIRMISH, throws=RED_HAS_THE_ADVANTAGE)
    table = sit(battle, "side1")
    table.proposal("Move first").click()
    table.awaits("move")
    expect(table.page.locator(".counters .counter")).to_have_count(4)
    expect(table.page.locator('.names [data-of="A2"]')).to_have_text("A2")

    table.carry("8,20", "8,16")
    expect(table.page.locator(".paths .label")).to_have_text(re.compile(r'^(4|3\.9|4\.1)"'))
    expect(table.page.locator(".ghosts .counter")).to_have_count(3)
    table.page.mouse.up()
    expect(table.page.locator("#log")).to_contain_text("moves")
    table.awaits("move")
    assert all(abs(battle.counter(f"A{n}").at[1] / 254 - 16) < 0.2 for n in (1, 2, 3))
    table.proposal("End movement").click()
    expect(table.page.locator("#prompt")).to_contain_text("Waiting for Blue")
    battle.answer("done")

    table.awaits("shoot")
    table.page.keyboard.press("Escape")
    table.click(battle.spot("A2"))
    expect(table.page.locator(".marks .range")).to_have_count(3)
    table.click(battle.spot("A2"))
    expect(table.selected).to_have_count(3)
    table.click("8,6")
    expect(table.proposal("Attack")).to_contain_text(re.compile("Scratch.*%.*Injury.*%.*Kill.*%"))
    table.click("8,6")
    expect(table.page.locator("#log")).to_contain_text(re.compile("Rifleman.* shoots at Sentry"))


def test_when_a_squad_has_shot_the_next_is_selected_and_the_slip_hides_nobody(game, sit):
    scouts = '{name: Scout, count: 2, equipment: [rifle], at: "14,12"}'
    two_squads = SKIRMISH.replace('"8,20"}]', f'"8,20"}}, {scouts}]').replace(
        "name: Sentry,", "name: Sentry, count: 4,"
    )
    battle = game(two_squads, throws=RED_HAS_THE_ADVANTAGE)
    for answer in ("first", "done", "done"):
        battle.answer(answer)
    table = sit(battle)
    table.page.locator(".map-frame").press("n")
    expect(table.selected).to_have_count(3)

    # It is too late to move, and Enter does not take the GM's way round that.
    stood = battle.spot("A1")
    table.drag(stood, "3,15")
    expect(table.proposal("GM: put")).to_be_visible()
    expect(table.popup.locator(".refusal")).to_be_visible()
    table.page.keyboard.press("Enter")
    table.page.keyboard.press("Escape")

    table.click(battle.spot("M1"))
    expect(table.proposal("Attack")).to_be_visible()
    popup = table.popup.bounding_box()
    for name in ("A1", "A3", "B1", "M1", "M4"):
        x, y = table.pixel(battle.spot(name))
        assert not (0 < x - popup["x"] < popup["width"] and 0 < y - popup["y"] < popup["height"])
    table.popup.locator(".likeliest").click()
    expect(table.pane.get_by_role("heading", level=3)).to_contain_text("Scout")
    expect(table.selected).to_have_count(2)
    assert battle.spot("A1") == stood


def test_a_brigade_is_given_an_order_and_charges(game, sit):
    battle = game(BRIGADE, control=Control())
    table = sit(battle)
    prompt = table.page.locator("#prompt")

    def draw_red():
        prompt.get_by_role("button", name="Red").click()
        table.awaits("Red: give an order")

    def throw_two():
        prompt.get_by_placeholder("or type your own roll").fill("2")
        table.page.keyboard.press("Enter")

    draw_red()
    expect(table.page.locator(".areas .group")).to_have_count(1)
    expect(table.page.locator(".areas .command")).not_to_have_count(0)
    table.drag("12,22", "12,16")
    expect(table.selected).to_have_count(2)
    # Intelligence 4 and 3 need 7 or less, which 21 throws in 36 give.
    expect(table.proposal("Move")).to_contain_text("58%")
    table.proposal("Move").click()
    throw_two()

    draw_red()
    left, right = battle.counter("Left").at, battle.counter("Right").at
    assert (right[0] - left[0], right[1] - left[1]) == (3 * 254, 0)
    assert abs(left[1] - 16 * 254) < 30
    table.drag(battle.spot("Left"), "13.5,9")
    table.proposal("Charge").click()
    throw_two()
    table.awaits("How does it react")
    expect(table.board.locator(".handle")).to_have_count(0)
    expect(table.page.locator(".prompt-line")).to_contain_text("Choose one of its orders.")
    table.proposal("Hold").click()
    expect(prompt).to_contain_text("Left (A1) against Mob (B1): roll to hit")
    # Bases an inch deep touch when their centres are an inch apart.
    for name in ("Left", "Right"):
        assert battle.counter(name).at[1] == pytest.approx(10 * 254, abs=5)


def test_a_ghost_is_turned_by_its_handle_and_the_gm_puts_a_unit_anywhere(game, sit):
    battle = game(BRIGADE, control=Control())
    battle.answer("Red")
    table = sit(battle)
    table.click("15,22")
    expect(table.page.locator(".marks .reach")).to_be_visible()
    table.click("17,19")
    expect(table.proposal("Move")).to_be_visible()
    table.board.locator(".handle circle").hover()
    table.page.mouse.down()
    table.page.mouse.move(*table.pixel("21,15"), steps=2)
    table.page.mouse.up()
    table.page.keyboard.press("Enter")
    expect(table.page.get_by_placeholder("or type your own roll")).to_be_visible()
    battle.answer(2)
    assert battle.counter("Right").facing == 45

    expect(table.page.locator("#prompt")).to_contain_text("Draw from the bag")
    table.drag("13.5,9", "25,5")
    table.proposal("GM: put Mob").click()
    expect(table.popup).to_be_hidden()
    assert battle.counter("Mob").at == pytest.approx((25 * 254, 5 * 254), abs=30)
