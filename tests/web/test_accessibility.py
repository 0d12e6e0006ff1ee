"""axe-core finds no serious fault on any page, in either theme."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.test_pages import BOTH, PHONE
from warroom.play.registry import calculator_ids, rule_set, rule_set_ids
from warroom.web.war.examples import example_campaigns

AXE = Axe()
RUN = """async (options) => {
  const { passes, violations } = await axe.run(options);
  return { passes: passes.length, violations };
}"""
FIRST_EXAMPLES = [rule_set(rules).guide.first_example for rules in rule_set_ids()]


@pytest.fixture
def page(browse, site):
    """The GM's browser, which is also shown a page that is not there."""
    return browse(site.link, allow="404", visit=False)


def faults(page):
    """The dark theme changes only colours, so only those are checked again."""
    expect(page.locator("[aria-busy=true], .stale")).to_have_count(0)
    # axe cannot judge the contrast of text that lies on the faint grid.
    page.evaluate("document.body.style.backgroundImage = 'none'")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.axe_script)
    found = []
    for theme, rules in (("light", {}), ("dark", {"runOnly": ["color-contrast"]})):
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        page.evaluate("(theme) => (document.documentElement.dataset.theme = theme)", theme)
        results = page.evaluate(RUN, {"resultTypes": ["violations"], **rules})
        assert results["passes"]
        found += [
            f"{page.url}, {theme}: {each['id']} at {node['target']}: {node['failureSummary']}"
            for each in results["violations"]
            if each["impact"] in ("serious", "critical")
            for node in each["nodes"]
        ]
    return found


def faults_at(page, *addresses):
    found = []
    for address in addresses:
        page.goto(address)
        found += faults(page)
    return found


def test_the_home_page_and_its_dialog(page, site, start):
    start()
    found = faults_at(page, site.url)
    page.click("[data-wish=fudge] [data-try]")
    assert found + faults(page) == []


@pytest.mark.parametrize(
    "path",
    [
        *("/editor", "/editor?example=ford", "/editor?example=millbrook"),
        *("/editor?example=orchard", "/editor/armies", "/armies", "/armies/edit", "/lab"),
        *(f"/calculators/{name}" for name in calculator_ids()),
        *("/manual/rules/fudge", "/manual/characters", "/nowhere"),
    ],
)
def test_a_page_away_from_the_table(page, site, path):
    assert faults_at(page, site.url + path) == []


def test_a_playtests_findings(page, site):
    page.goto(f"{site.url}/lab?example=ford")
    page.get_by_label("Games per cell").fill("20")
    page.get_by_role("button", name="Run the playtest").click()
    expect(page.locator(".run")).to_have_attribute("data-stage", "done")
    assert faults(page) == []


@pytest.mark.parametrize("example", [*FIRST_EXAMPLES, "lantern-bridge", "toy-box"])
def test_the_gms_screen(page, start, example):
    assert faults_at(page, f"{start(example).url}/gm") == []


def test_an_attack_with_real_dice_and_the_set_up_sheet(page, start):
    game = start("kitchen-table")
    game.answer("Sallow Green")
    assert faults_at(page, f"{game.url}/gm") == []
    page.locator("[data-attack]").get_by_label("Spearmen").check()
    page.get_by_label("We throw real dice").check()
    page.get_by_role("button", name="Enter the dice").click()
    expect(page.locator(".dice-pad")).to_contain_text("2d6")
    assert faults(page) == []
    assert faults_at(page, f"{start('orchard').url}/gm/papers/set-up") == []


@pytest.mark.parametrize("example", ["ford", "millbrook"])
def test_a_players_phone_on_coming_back(browse, start, example):
    game = start(example, links=BOTH)
    page = browse(link := game.invitation("side1")["link"], **PHONE)
    page.wait_for_selector("body[data-live]")
    found = faults(page)
    page.goto("about:blank")
    game.post("finish").raise_for_status()
    assert game.state()["view"]["outcome"]
    page.goto(link)
    page.wait_for_selector("#away")
    assert found + faults(page) == []


def test_the_seats_the_gms_hand_the_audience_and_the_cover(page, start):
    game = start("lantern-bridge", links=BOTH)
    found = faults_at(page, f"{game.url}/audience", f"{game.url}/audience/cover")
    page.goto(f"{game.url}/gm")
    page.locator("[data-tool]").first.click()
    page.wait_for_selector("#tool form")
    found += faults(page)
    page.click("[data-seats]")
    page.wait_for_selector("[data-link=side1]")
    assert found + faults(page) == []


@pytest.mark.parametrize("example", ["lantern-bridge", "barrow-gap"])
@pytest.mark.parametrize(
    "paths", [("", "/review", "/log"), ("/papers", "/papers/report", "/papers/cards")], ids=str
)
def test_the_pages_after_a_battle(page, start, example, paths):
    game = start(example)
    game.post("finish").raise_for_status()
    assert game.state()["view"]["outcome"]
    assert faults_at(page, *(f"{game.url}/gm{path}" for path in paths)) == []


@pytest.mark.parametrize("seat", ["gm", "side1"])
def test_a_campaign(page, start, seat):
    game = start(example_campaigns()[0].name)
    assert faults_at(page, f"{game.url}/{seat}") == []


def test_a_report_for_discord(page, start):
    game = start()
    game.answer()
    assert faults_at(page, f"{game.url}/gm/papers/discord") == []
