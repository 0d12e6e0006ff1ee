"""The board: drawing the largest maps, and from a click to the finished screen in Chromium."""

import shutil
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

import warroom
from tests.web.conftest import BROWSERS, QUIET_FLAGS, running
from warroom.bots import opponents
from warroom.engine.board import Board, Layout, Look, Terrain
from warroom.files import drawing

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


def selecting(site, browser, example, beats):
    battle = warroom.Battle(warroom.load(example), seed=1)
    battle.play_on(opponents.every_seat(), beats=beats)
    battle.play_on(dice=("gm", "side1", "side2"))
    side = battle.questions()[0].seat.side
    ours = [each for each in battle.view().picture.counters if each.side == side and each.at]
    page = browser.new_page(viewport={"width": 1600, "height": 1000})
    page.goto(site.link)
    page.goto(f"{site.url}/battles/{site.services.library.add(battle)}/gm")
    page.wait_for_selector('.board[aria-busy="false"]')
    page.get_by_role("button", name="Show the whole map").click()
    page.wait_for_timeout(2000)
    page.evaluate(STOPWATCH)
    for counter in ours[:30]:
        box = page.locator(f'.counters [data-id="{counter.id}"] .body').bounding_box()
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(400)
    spans = page.evaluate("spans")
    print(
        f"{example}, {len(ours)} a side, {len(spans)} selections: median {median(spans):.0f} ms, "
        f"nine in ten within {quantiles(spans, n=10)[-1]:.0f} ms"
    )
    page.close()


def main():
    drawing_the_largest_maps()
    path = next(filter(None, map(shutil.which, BROWSERS)))
    with (
        tempfile.TemporaryDirectory() as folder,
        running(Path(folder)) as site,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=path, args=QUIET_FLAGS)
        selecting(site, browser, "great-plain", beats=450)


if __name__ == "__main__":
    main()
