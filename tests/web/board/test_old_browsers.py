"""A map game in a Chromium that has been stripped of what Safari 16.0 lacks.

Syntax cannot be taken away, so tests/platforms/test_browsers.py looks for it in the source.
"""

import re

from playwright.sync_api import expect

from tests.web.board.fields import IN_LISTED_ORDER, SQUARES
from tests.web.board.tabletop import Tabletop

STRIP_SCRIPTS = """
const strip = (owner, names) => names.split(" ").forEach((name) => delete owner[name]);
const iterators = Iterator.prototype;
strip(iterators, "map filter take drop flatMap reduce toArray forEach some every find");
strip(Object, "groupBy");
strip(Map, "groupBy");
strip(Array, "fromAsync");
strip(Promise, "withResolvers try");
strip(RegExp, "escape");
strip(URL, "parse canParse");
strip(URLSearchParams.prototype, "size");
strip(AbortSignal, "any");
strip(Response, "json");
strip(String.prototype, "isWellFormed toWellFormed");
strip(Set.prototype, "union intersection difference symmetricDifference");
strip(Set.prototype, "isSubsetOf isSupersetOf isDisjointFrom");
strip(Element.prototype, "checkVisibility computedStyleMap setHTMLUnsafe getHTML moveBefore");
strip(Element.prototype, "requestFullscreen");
strip(HTMLElement.prototype, "popover showPopover hidePopover togglePopover attachInternals");
strip(HTMLDialogElement.prototype, "requestClose closedBy");
strip(HTMLSelectElement.prototype, "showPicker");
strip(PointerEvent.prototype, "getCoalescedEvents getPredictedEvents");
strip(Document.prototype, "startViewTransition adoptedStyleSheets caretPositionFromPoint");
strip(Navigator.prototype, "userActivation wakeLock vibrate");
strip(window, "Iterator requestIdleCallback cancelIdleCallback OffscreenCanvas CompressionStream");
strip(window, "DecompressionStream scheduler navigation cookieStore CloseWatcher Temporal");
for (const late of ["scrollend", "beforetoggle"]) {
  addEventListener(late, (event) => event.stopImmediatePropagation(), true);
}
"""
NEWER_STYLES = re.compile(
    r"(?<![\w-])(?=(light-dark|color-mix|round|mod|linear)\("
    r"|(field-sizing|text-wrap|scrollbar-(width|color|gutter)|backdrop-filter|user-select"
    r"|content-visibility|anchor-name|position-anchor|transition-behavior|margin-trim):)"
    r"|(?<=:)(?=user-(in)?valid|popover-open|open\b|dir\()"
    r"|(?<=@)(?=scope|property|starting-style)"
)
"""Where a prefix makes Chromium drop a declaration or a rule, as Safari 16 would."""


def without_newer_styles(route):
    response = route.fetch()
    route.fulfill(response=response, body=NEWER_STYLES.sub("unknown-", response.text()))


def test_a_map_game_is_played_without_what_safari_16_lacks(game, browse, site):
    battle = game(SQUARES, throws=IN_LISTED_ORDER)
    size = {"width": 1280, "height": 800}
    page = browse(battle.link("gm"), viewport=size)
    page.add_init_script(STRIP_SCRIPTS)
    page.route("**/*.css", without_newer_styles)
    page.reload()
    assert page.evaluate("[Object.groupBy, new Set().union, [].values().map]") == [None] * 3
    scrollbar = "getComputedStyle(document.querySelector('#log .scroll')).scrollbarWidth"
    assert page.evaluate(scrollbar) == "auto"

    table = Tabletop(page, battle)
    table.click("F7")
    table.proposal("Move to F7").click()
    table.shows("Pikes", "F7")
    table.awaits("Bows")
    table.click("I2")
    table.proposal("Shoot Mob").click()
    table.awaits("Lancers")
    table.drag("K8", "K2")
    table.proposal("Charge Rabble").click()
    table.shows("Lancers", "K3")
    page.get_by_role("button", name="Finish it").click()
    page.get_by_role("link", name="Review the battle").click()
    page.click("[data-by='1']")
    expect(page.locator(".counters .counter")).to_have_count(6)
    page.unroute_all(behavior="ignoreErrors")
