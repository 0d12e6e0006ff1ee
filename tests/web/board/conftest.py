"""A battle on the test server, with a page whose map can be pointed at by the names of places."""

import pytest
from playwright.sync_api import expect

from tests.web.board.tabletop import Game, Tabletop


@pytest.fixture
def game(site):
    """Begins a battle. `throws` are its first dice; `control` says who plays."""
    return lambda scenario, **options: Game(site, scenario, **options)


@pytest.fixture
def sit(browse):
    """Opens a seat's page of a game."""

    def sit(game, seat="gm", path="", **options):
        options = {"viewport": {"width": 1366, "height": 800}, "reduced_motion": "reduce"} | options
        page = browse(game.link(seat), **options)
        if path:
            expect(page.locator(".board")).to_have_attribute("aria-busy", "false")
            page.goto(page.url + path)
        return Tabletop(page, game)

    return sit
