"""The board: drawing the largest maps, and from a click to the finished screen in Chromium.

The clicks go to the released commit and the present source by turns, in the same battle.
"""

import shutil
import subprocess
import sys
import time
from contextlib import ExitStack
from random import Random
from statistics import median, quantiles

import httpx
from playwright.sync_api import sync_playwright

from benchmarks.released import serving, versions
from tests.web.conftest import BROWSERS, QUIET_FLAGS
from warroom.engine.board import Board, Layout, Look, Terrain
from warroom.files import drawing

CLICKS = 30
# The released commit runs this, so that both versions can read the save.
MID_BATTLE = """
import sys, warroom
from warroom.bots import roster
from warroom.files import saves
battle = warroom.Battle(warroom.load("great-plain"), seed=1)
battle.play_on(roster.every_seat(), beats=450)
battle.play_on(dice=("gm", "side1", "side2"))
sys.stdout.buffer.write(saves.dump(battle.record.entries))
"""
CENTRES = """(bodies) => bodies.map((body) => {
  const { x, y, width, height } = body.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
})"""

# From the pointer's release until the frame after the selection's profile has been put in place.
STOPWATCH = """() => {
  let began;
  addEventListener("pointerup", (event) => (began = event.timeStamp), true);
  window.spans = [];
  new MutationObserver(() => {
    if (!document.querySelector(".profile")) return;
    requestAnimationFrame(() => setTimeout(() => spans.push(performance.now() - began)));
  }).observe(document.querySelector('[data-part="profile"]'), { childList: true });
}"""


def largest_map(layout, clump):
    """500 by 500, with four cells in ten under terrain that comes in clumps of this width."""
    rng, looks = Random(0), dict(zip(".T^~;", Look, strict=False))
    coarse = [rng.choices("......T^~;", k=500 // clump) for _ in range(500 // clump)]
    rows = ("".join(mark * clump for mark in row) for row in coarse for _ in range(clump))
    terrains = tuple(Terrain(mark, look, look, "") for mark, look in looks.items())
    return Board(layout, (500, 500), terrains, tuple(rows))


def drawing_the_largest_maps():
    for layout in (Layout.SQUARES, Layout.HEXES_ODD_ROWS):
        for clump in (10, 1):
            board, began = largest_map(layout, clump), time.process_time()
            size, spent = len(drawing.draw(board)), time.process_time() - began
            print(f"500 by 500 {layout}, clumps of {clump}: {spent:.2f} s, {size / 1000:,.0f} kB")


def opened(browser, link, save):
    """The GM's page with the whole map in view, and where the counters of the side to act are."""
    origin, _, token = link.partition("/?token=")
    headers = {"Authorization": f"Bearer {token}"}
    with httpx.Client(base_url=origin, headers=headers, timeout=300, trust_env=False) as gm:
        number = gm.post("/api/uploads", content=save).raise_for_status().json()["id"]
    page = browser.new_page(viewport={"width": 1600, "height": 1000})
    page.goto(link)
    page.goto(f"{origin}/battles/{number}/gm")
    page.wait_for_selector('.board[aria-busy="false"]')
    page.locator('[data-zoom="fit"]').click()
    page.wait_for_timeout(2000)
    page.evaluate(STOPWATCH)
    side = "side1" if page.locator(".counters .side1.ready").count() else "side2"
    return page, page.locator(f".counters .{side} .body").evaluate_all(CENTRES)


def selecting(browser):
    with versions() as environments, ExitStack() as servers:
        command = [sys.executable, "-c", MID_BATTLE]
        save = subprocess.check_output(command, env=environments["released"])
        pages = {
            version: opened(browser, servers.enter_context(serving(environment))[0], save)
            for version, environment in environments.items()
        }
        for click in range(CLICKS):
            for page, counters in pages.values():
                page.mouse.click(*counters[click])
                page.wait_for_timeout(400)
        for version, (page, counters) in pages.items():
            spans = page.evaluate("spans")
            print(
                f"{version}, {len(counters)} a side, {len(spans)} selections: "
                f"median {median(spans):.0f} ms, "
                f"nine in ten within {quantiles(spans, n=10)[-1]:.0f} ms"
            )
            page.close()


def main():
    drawing_the_largest_maps()
    path = next(filter(None, map(shutil.which, BROWSERS)))
    with sync_playwright() as playwright:
        selecting(playwright.chromium.launch(executable_path=path, args=QUIET_FLAGS))


if __name__ == "__main__":
    main()
