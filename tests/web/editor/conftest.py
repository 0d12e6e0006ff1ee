"""The editor as a user works it: by labels, and by places on the map."""

import pytest
from playwright.sync_api import expect
from ruamel.yaml import YAML


class Editor:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.status = page.locator("#status")

    def open(self, query):
        self.page.goto(f"{self.url}/editor?{query}")
        self.settle()

    def settle(self):
        """Waits until the page shows the server's word on the latest change."""
        expect(self.page.locator("#editor")).to_have_attribute("aria-busy", "false")
        expect(self.page.locator("#saving")).not_to_have_attribute("data-state", "saving")

    def side(self, number):
        return self.page.get_by_role("region", name=f"Side {number}")

    def unit(self, number):
        """The form of that side's open unit."""
        return self.side(number).locator(".detail:not(:empty)").first

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).first.click()

    def pick(self, tool):
        self.page.locator("#map label").filter(has_text=tool).first.click()

    def pixel(self, x, y):
        """Where a place is on the screen, in squares or inches from the board's top left."""
        self.settle()
        self.page.locator(".map-frame").scroll_into_view_if_needed()
        return self.page.locator(".map-frame > svg").evaluate(
            """(svg, [x, y]) => {
                const at = new DOMPoint(40 * x, 40 * y).matrixTransform(svg.getScreenCTM());
                return [at.x, at.y];
            }""",
            [x, y],
        )

    def click(self, x, y):
        self.page.mouse.click(*self.pixel(x, y))

    def drag(self, start, end):
        start, end = self.pixel(*start), self.pixel(*end)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=4)
        self.page.mouse.up()

    def download(self):
        with self.page.expect_download() as download:
            self.press("Download YAML")
        return YAML(typ="safe").load(download.value.path())


@pytest.fixture
def editor(page, site):
    return Editor(page, site.url)
