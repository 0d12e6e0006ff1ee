"""A figure that cannot act is dragged all the same."""

from playwright.sync_api import expect

from tests.web.board.fields import SKIRMISH


def test_dragging_a_figure_that_has_moved_says_why_and_a_second_click_does_nothing(game, sit):
    battle = game(SKIRMISH, throws=(4, -4))
    battle.answer("first")
    battle.answer({"action": "advance", "units": ["A1"], "to": "8,9"})
    table = sit(battle)
    stood = battle.spot("A1")
    table.drag(stood, "14,12")
    expect(table.popup.locator(".refusal")).to_have_text("Rifleman (A1) has used its move.")
    expect(table.popup.locator(".proposal")).to_have_text(["GM: put Rifleman at 14,12"])
    expect(table.popup.locator(".likeliest")).to_have_count(0)
    table.click("14,12")

    table.drag(battle.spot("A2"), "7,17")
    expect(table.page.locator("#log")).to_contain_text("squad (A) moves")
    assert (battle.spot("A1"), battle.question().key) == (stood, "0/move")
