"""Painting, drawing and deploying in a real browser, and designing a unit."""

import re

from playwright.sync_api import expect


def test_terrain_is_drawn_on_a_table_while_an_army_is_at_fault(editor, page):
    editor.open("rules=orders")
    editor.side(1).get_by_label("Name", exact=True).first.fill("")
    editor.pick("Woods")
    editor.drag((10, 15), (20, 22))
    editor.pick("Circle")
    editor.pick("Hill")
    editor.drag((40, 24), (45, 24))
    editor.pick("Marsh")
    editor.pick("Outline")
    for corner in [(55, 15), (65, 15), (60, 30), (55, 15)]:
        editor.click(*corner)
    expect(page.locator(".terrain > .ground")).to_have_count(3)

    editor.pick("Move")
    editor.click(15, 18)
    editor.drag((15, 18), (17, 21))
    editor.drag((22, 25), (26, 28))
    expect(editor.status).to_have_text("1 thing to mend")
    assert editor.download()["table"]["terrain"] == [
        {"kind": "woods", "rectangle": ["12,18", "26,28"]},
        {"kind": "hill", "circle": "40,24", "radius": 5},
        {"kind": "marsh", "outline": ["55,15", "65,15", "60,30"]},
    ]
    editor.click(40, 24)
    page.keyboard.press("Delete")
    expect(page.locator(".terrain > .ground")).to_have_count(2)


def test_a_unit_that_the_rules_set_out_is_given_a_place_by_dragging_it(editor, page):
    editor.open("rules=orders")
    second = page.locator(".counter.side1").nth(1)
    x, y = (
        float(each) / 40 for each in re.findall(r"[\d.]+", second.get_attribute("transform"))[:2]
    )
    editor.drag((x, y), (30, 30))
    units = editor.download()["sides"][0]["units"]
    assert [unit.get("at") for unit in units[:3]] == [None, "30,30", None]


def test_the_table_is_taken_away_to_play_beside_real_miniatures(editor, page):
    editor.open("rules=orders")
    editor.press("Remove table")
    expect(page.locator("#map")).to_be_hidden()
    expect(page.get_by_role("button", name="Deploy")).to_have_count(0)
    assert "table" not in editor.download()
    editor.press("Undo")
    expect(page.locator(".counter").first).to_be_visible()
