"""Looking at the board: by keyboard, on a phone, from the audience and in the replay."""

from itertools import product

import pytest
from playwright.sync_api import expect

from tests.web.board.fields import IN_LISTED_ORDER, SQUARES
from warroom.engine.board import Layout
from warroom.files.drawing import geometry


@pytest.fixture
def battle(game):
    return game(SQUARES, throws=IN_LISTED_ORDER)


def cell_width(table):
    return table.pixel("B1")[0] - table.pixel("A1")[0]


def test_the_wheel_zooms_about_the_pointer_and_a_drag_pans(battle, sit):
    table = sit(battle, "side1")
    width, pointer = cell_width(table), table.pixel("H5")
    table.page.mouse.move(*pointer)
    expect(table.board.locator(".readout")).to_have_text("H5")
    table.page.mouse.wheel(0, -200)
    table.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    assert cell_width(table) > 1.3 * width
    assert table.pixel("H5") == pytest.approx(pointer, abs=1)
    dropped = table.pixel("F6")
    table.drag("H5", "F6")
    assert table.pixel("H5") == pytest.approx(dropped, abs=1)
    table.page.get_by_role("button", name="Show the whole map").click()
    assert cell_width(table) == pytest.approx(width)


def test_a_move_and_a_shot_need_only_the_keyboard(battle, sit):
    table = sit(battle, "side1")
    table.page.locator(".map-frame").focus()
    for key in ("ArrowLeft", "ArrowDown", "ArrowDown", "Space"):
        table.page.keyboard.press(key)
    expect(table.proposal("Move to")).to_be_visible()
    spot = table.popup.locator("header b").inner_text()
    table.page.keyboard.press("]")
    table.page.keyboard.press("Enter")
    table.shows("Pikes", spot)
    assert battle.counter("Pikes").facing == 45
    table.awaits("Bows")
    table.page.keyboard.press("t")
    table.page.keyboard.press("Enter")
    expect(table.page.locator("#log")).to_contain_text("Bows shot at")


def test_a_phone_pinches_and_taps_and_nothing_overflows(battle, sit):
    table = sit(battle, "side1", viewport={"width": 360, "height": 700}, has_touch=True)
    width, (x, y) = cell_width(table), table.pixel("F7")
    screen = table.page.context.new_cdp_session(table.page)
    for kind, apart in (("touchStart", 40), ("touchMove", 60), ("touchEnd", 0)):
        fingers = [{"x": x + side * apart, "y": y, "id": side + 1} for side in (-1, 1) if apart]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert cell_width(table) == pytest.approx(1.5 * width, rel=0.02)
    table.page.touchscreen.tap(*table.pixel("F7"))
    expect(table.proposal("Move to F7")).to_be_in_viewport()
    assert table.page.evaluate("document.documentElement.scrollWidth") <= 360
    table.proposal("Move to F7").tap()
    table.shows("Pikes", "F7")


def test_advice_is_drawn_on_the_map(battle, sit):
    table = sit(battle, "side1")
    table.page.evaluate(
        "value => document.dispatchEvent(new CustomEvent('warroom:advice', { detail: { value } }))",
        {"action": "move", "to": "F7", "facing": "north"},
    )
    start, end = (table.drawn_at(spot) for spot in ("F10", "F7"))
    line = f"M{start.real:g} {start.imag:g}L{end.real:g} {end.imag:g}"
    expect(table.board.locator(".advised .tape")).to_have_attribute("d", line)


def test_the_audience_follows_the_battle_and_is_offered_no_orders(battle, sit):
    table = sit(battle, "audience")
    battle.answer({"action": "move", "to": "F7"})
    table.shows("Pikes", "F7")
    table.click("C9")
    expect(table.pane.locator(".profile")).to_contain_text("Ranged")
    expect(table.page.locator(".proposal")).to_have_count(0)


def test_the_replay_steps_the_board_back_and_forth(battle, sit):
    battle.answer({"action": "move", "to": "F7"})
    table = sit(battle, path="/review")
    slider = table.page.get_by_label("The moment shown")
    slider.fill(slider.get_attribute("max"))
    table.shows("Pikes", "F7")
    table.page.get_by_role("button", name="One step back").click()
    table.shows("Pikes", "F10")


@pytest.mark.usefixtures("at_home")
def test_the_page_finds_and_names_the_places_that_were_drawn_on_every_layout(page):
    for layout in Layout:
        points = [*product((0, 1, 2, 26, 499), repeat=2)]
        if layout.measure:
            points = [(x * layout.measure // 2, y * layout.measure) for x, y in points]
        # A cell holds every place that is nearer to its centre than its nearest side is.
        misses = (0,) if layout.measure else (19, -19, 19j, -19j, 13 + 13j, -13 + 13j)
        places = [geometry.centre(layout, point) + miss for point in points for miss in misses]
        found = page.evaluate(
            """async ([layout, places]) => {
              const { Ground } = await import("/static/board/ground.js");
              const ground = new Ground({ dataset: { layout, size: "500 500" } });
              const names = places.map(([x, y]) => ground.spot(ground.point({ x, y })));
              return names.map((name) => [name, ground.named(name)]);
            }""",
            [layout.value, [(place.real, place.imag) for place in places]],
        )
        assert found == [[layout.spot(point), [*point]] for point in points for _ in misses]
