"""A result is overruled in the measure that the players see."""

import pytest
from playwright.sync_api import expect

SIDES = [{"name": "Red", "might": 7}, {"name": "Blue", "might": 9}]


@pytest.fixture
def clash(start):
    """Red has lost a round, and has dealt 1+."""
    game = start({"rules": "yfb", "options": {"spells": False}, "sides": SIDES})
    game.answer({})
    game.answer({})
    return game


def test_the_api_lists_and_takes_damage_in_points(clash, gm):
    (result,) = gm.get(f"{clash.api}/gm/rulings").json()["results"]
    assert (result["label"], result["value"], result["halves"]) == ("the damage to Blue", 1.5, True)
    assert "whole or half points" in clash.post("overrule", key=result["key"], value=3.2).text
    clash.post("overrule", key=result["key"], value=4).raise_for_status()
    assert "Red dealt 4 damage to Blue." in clash.log()


def test_the_page_takes_a_plus_for_a_half(clash, page):
    page.goto(clash.url)
    page.get_by_role("button", name="Overrule or reroll").click()
    damage = page.get_by_label("The damage to Blue")
    expect(damage).to_have_value("1.5")
    damage.fill("3+")
    page.get_by_role("button", name="Overrule", exact=True).click()
    expect(page.get_by_text("Red dealt 3+ damage to Blue.").first).to_be_visible()
