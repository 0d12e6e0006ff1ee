from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.web.board.fields import BRIGADE, IN_LISTED_ORDER, SQUARES

BOXES = "all => all.map((each) => each.getBoundingClientRect().toJSON())"


def meet(a, b):
    return all(
        a[low] < b[high] and b[low] < a[high] for low, high in (("x", "right"), ("y", "bottom"))
    )


def test_counters_carry_their_names_and_their_sides_colours(game, sit):
    grey = SQUARES.replace("name: Red", "name: Grey Patrol")
    table = sit(game(grey, throws=IN_LISTED_ORDER), "side1")
    names = table.page.locator(".names text")
    expect(names).to_have_text(["Pikes", "Bows", "Lancers", "Lurkers", "Mob", "Rabble"])
    boxes = names.evaluate_all(BOXES)
    assert not any(meet(*pair) for pair in combinations(boxes, 2))
    expect(table.counter("Pikes").locator(".body")).to_have_css("fill", "rgb(84, 91, 102)")
    mark = table.page.locator(".mark.side1").first
    expect(mark).to_have_css("background-color", "rgb(84, 91, 102)")

    lettering = table.page.locator(".names > g")
    size = lettering.get_attribute("font-size")
    table.page.locator(".map-frame").press("+")
    expect(lettering).not_to_have_attribute("font-size", size)
    assert names.evaluate_all(BOXES)[0]["width"] == pytest.approx(boxes[0]["width"], rel=0.2)


def test_a_wide_table_opens_on_the_armies(game, sit):
    table = sit(game(BRIGADE.replace("width: 36, depth: 30", "width: 96, depth: 72")), "side1")
    frame = table.page.locator(".map-frame").evaluate_all(BOXES)[0]
    squares = table.page.locator(".counters .standard").evaluate_all(BOXES)
    assert len(squares) == 3
    assert all(meet(frame, each) and each["width"] >= 18 for each in squares)
