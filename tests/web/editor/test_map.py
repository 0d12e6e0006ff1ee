"""Painting, drawing and deploying in a real browser."""

import re

from playwright.sync_api import expect

from warroom.play.battle import Battle
from warroom.play.registry import read_scenario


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


def test_cells_are_painted_with_a_brush_a_rectangle_and_a_fill(editor, page):
    editor.open("rules=grid")
    editor.press("Clear")
    for label, size in (("Columns", "8"), ("Rows", "5")):
        editor.settle()
        page.locator("#map-tools").get_by_label(label).fill(size)
        page.keyboard.press("Enter")
    editor.pick("Water")
    editor.drag((5.5, 0.5), (5.5, 4.5))
    editor.pick("Woods")
    editor.pick("Rectangle")
    editor.drag((2.5, 2.5), (0.5, 1.5))
    editor.pick("Hills")
    editor.pick("Fill")
    editor.click(7.5, 3.5)
    rows = [".....~^^", "TTT..~^^", "TTT..~^^", ".....~^^", ".....~^^"]
    assert editor.download()["map"]["rows"] == rows
    editor.press("Undo")
    assert editor.download()["map"]["rows"] == [row.replace("^", ".") for row in rows]


def test_an_army_is_deployed_by_a_click_for_each_unit_and_a_bad_place_is_told(editor, page):
    editor.open("rules=grid")
    editor.press("Clear")
    editor.settle()
    editor.pick("Rocks")
    editor.click(0.5, 9.5)
    editor.side(2).get_by_label("Add a unit by type").select_option("ogres")
    editor.settle()  # The server's figures move the form, and a click that spans the move is lost.
    editor.unit(2).locator("summary").click()
    expect(editor.unit(2).get_by_label("Attack", exact=True)).to_have_attribute("placeholder", "8")
    editor.press("Deploy on the map", editor.side(2))
    for cell in [(11.5, 4.5), (11.5, 2.5), (20.5, 2.5), (0.5, 9.5)]:
        editor.click(*cell)
    at = editor.unit(2).get_by_label("At", exact=True)
    expect(at).to_have_accessible_description(re.compile("A10.*Ogres"))
    editor.drag((0.5, 9.5), (2.5, 7.5))
    expect(editor.status).to_contain_text("Ready")
    editor.press("Draw on the map", editor.side(1))
    editor.drag((2.5, 17.5), (21.5, 19.5))
    red, blue = editor.download()["sides"]
    assert [unit["at"] for unit in blue["units"]] == ["L5", "L3", "U3", "C8"]
    assert red["zone"] == "C18:V20"


def test_a_unit_among_a_hundred_is_found_and_opened_by_keyboard_at_360_pixels(editor, page, site):
    units = [{"name": f"Company {number}", "type": "levy"} for number in range(1, 101)]
    sides = [{"name": name, "units": units} for name in ("North", "South")]
    ground = {"generate": {"seed": 1, "width": 60, "height": 40}}
    scenario = read_scenario({"rules": "grid", "map": ground, "sides": sides})
    page.set_viewport_size({"width": 360, "height": 740})
    editor.open(f"battle={site.services.library.add(Battle(scenario))}")
    assert editor.side(1).locator(".rows").first.bounding_box()["height"] < 300
    editor.side(1).get_by_role("searchbox").fill("company 7")
    for key in ("Tab", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(editor.unit(1).get_by_label("Name", exact=True).first).to_have_value("Company 71")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
