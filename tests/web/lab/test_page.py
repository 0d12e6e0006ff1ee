import re

import pytest
import yaml
from playwright.sync_api import expect


@pytest.fixture
def lab(page, site):
    def opened(query=""):
        page.goto(f"{site.url}/lab{query}")
        expect(page.get_by_label("Games per cell")).to_be_enabled()
        return page

    return opened


def run(page, games):
    page.get_by_label("Games per cell").fill(games)
    page.get_by_role("button", name="Run the playtest").click()


def test_a_file_is_varied_two_ways_on_a_phone_and_a_square_opens_as_a_replay(lab, mirror):
    page = lab()
    page.set_viewport_size({"width": 360, "height": 700})
    saved = yaml.safe_dump(mirror).encode("utf-16")
    page.set_input_files("#file", {"name": "m.yaml", "mimeType": "text/plain", "buffer": saved})
    expect(page.locator("#about")).to_contain_text("=<img src=x> against Blue")
    page.get_by_label("What if?").check()
    page.get_by_role("button", name="Vary a second value").click()
    for axis in ("#first", "#second"):
        page.select_option(f"{axis} [data-choice]", label="Training (now Fair)")
        expect(page.locator(f"{axis}-values")).to_have_value("Poor, Mediocre, Fair, Good, Great")
        page.fill(f"{axis}-values", "Terrible, Superb")
    run(page, "20")
    expect(page.locator(".run")).to_have_attribute("data-stage", "done")
    page.reload()
    expect(page.locator("#second-values")).to_have_value("Terrible, Superb")
    expect(page.locator(".run h2")).to_have_text("<script>Mirror</script>")

    page.locator(".heat button").nth(2).click()
    expect(page.locator("#cell h2")).to_have_text("=<img src=x> ahead")
    assert page.locator("main img, main script").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("button", name="Replay a typical battle").click()
    expect(page.locator("#review header")).to_contain_text("Victory for =<img src=x>")


def test_a_mistake_is_shown_and_a_long_playtest_is_watched_and_stopped(lab, start):
    page = lab(f"?battle={start('giants').number}")
    page.get_by_label("Make it even").check()
    page.select_option("#balanced-group", label="A key that I type…")
    page.fill("#balanced [data-typed]", "Sheperds.troops")
    run(page, "1,000,000")
    expect(page.locator("#plan > .error")).to_contain_text('Did you mean "Shepherds"?')

    page.get_by_label("Is it fair?").check()
    run(page, "1,000,000")
    expect(page.locator("#stage")).to_contain_text("early estimates")
    expect(page.locator("#cell")).to_contain_text("Hill giants")
    page.get_by_role("button", name="Stop, and keep").click()
    expect(page.locator("#stage")).to_contain_text(re.compile(r"Stopped after [\d,]+ of 1,000,000"))
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert "Fell Folk" in download.value.path().read_text("utf-8-sig")


def test_the_editors_draft_is_tested_at_equal_points(page, site):
    page.goto(f"{site.url}/editor?example=even-field")
    expect(page.locator("#status")).to_contain_text("Ready")
    page.get_by_role("button", name="Playtest").click()
    page.get_by_label("Fair prices?").check()
    for kind in ("Light horse", "Archers", "Spearmen", "Heavy foot"):
        page.locator("#kinds").get_by_label(kind).uncheck()
    page.get_by_label("Points a side").fill("90")
    run(page, "1")
    expect(page.locator(".heat thead th")).to_have_text(["Levy", "Knights", "Overall"])
    expect(page.locator(".heat button")).to_have_count(2)


def test_duels_are_repeated_at_several_values_and_the_findings_renamed(lab):
    page = lab("?example=even-field")
    page.get_by_label("Fair prices?").check()
    for kind in ("Light horse", "Archers", "Spearmen", "Heavy foot"):
        page.locator("#kinds").get_by_label(kind).uncheck()
    page.get_by_label("Points a side").fill("90")
    page.get_by_label("Repeat the duels").check()
    page.select_option("#duelled-group", label="Knights")
    page.select_option("#duelled [data-choice]", "Knights.attacks")
    page.fill("#duelled-values", "1, 6")
    run(page, "1")
    expect(page.locator(".run")).to_have_attribute("data-stage", "done")
    page.reload()
    expect(page.locator(".heat tbody th")).to_have_text(["1", "6"])
    expect(page.locator("#duelled-values")).to_have_value("1, 6")

    page.get_by_role("button", name="Rename").click()
    page.get_by_label("New name").fill("<i>Lances")
    page.keyboard.press("Enter")
    expect(page.locator(".run h2")).to_have_text("<i>Lances")
    page.get_by_role("button", name="Delete <i>Lances").click()
    expect(page.locator(".run")).to_have_count(0)
    page.get_by_text("deleted playtest").click()
    page.get_by_role("button", name="Restore <i>Lances").click()
    expect(page.get_by_role("link", name="<i>Lances")).to_be_visible()


def test_a_unit_that_is_far_too_cheap_is_priced_and_a_square_opens_its_duel(lab):
    units = [{"name": "<i>Ogres", "type": "knights", "stands": 1, "cost": 10}, "levy"]
    sides = [{"name": name, "characters": ["lord"], "units": units} for name in "AB"]
    table = {"width": 72, "depth": 48}
    saved = yaml.safe_dump({"rules": "orders", "table": table, "sides": sides}).encode()
    page = lab()
    page.set_input_files("#file", {"name": "o.yaml", "mimeType": "text/plain", "buffer": saved})
    expect(page.locator("#about")).to_contain_text("A against B")
    page.get_by_label("Fair prices?").check()
    page.get_by_label("Find a fair cost for").select_option("<i>Ogres")
    page.get_by_label("Points a side").fill("40")
    run(page, "1")
    expect(page.locator(".run")).to_have_attribute("data-stage", "done")
    page.reload()
    expect(page.get_by_label("Find a fair cost for")).to_have_value("<i>Ogres")
    expect(page.locator(".run .verdict")).to_contain_text("<i>Ogres, listed at 10 points")
    expect(page.locator(".heat thead th")).to_have_text(["Cost", "Levy", "Overall", "95% interval"])
    costs = page.locator(".heat tbody th").all_inner_texts()
    assert (costs[0], "15" in costs) == ("10", True)
    page.locator(".heat button").first.click()
    expect(page.locator("#cell header")).to_contain_text("<i>Ogres against Levy, cost 10")
    assert page.locator("main i").count() == 0
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_house_rule_is_written_from_the_lab_and_comes_back_to_be_compared(lab):
    page = lab("?example=ford")
    page.get_by_label("Is it better?").check()
    # Other tests keep sets of rules in this library, and one of those may be chosen.
    scenarios = page.locator("#compared optgroup[label^='Another']")
    expect(scenarios.locator("option").first).to_be_attached()
    expect(scenarios.locator(":checked")).to_have_count(0)
    page.get_by_role("link", name="Write a house rule").click()
    expect(page.locator("#house-rules-heading")).to_be_in_viewport()
    for _ in range(2):
        page.get_by_role("button", name="Add house rule").click()
    page.get_by_role("button", name="Is it better?").click()
    expect(page.get_by_label("Is it better?")).to_be_checked()
    expect(page.locator("#compared :checked")).to_have_text("House rule 2")
    run(page, "20")
    expect(page.locator(".run")).to_contain_text("With and without House rule 2")


def test_the_lab_offers_no_war_as_a_scenario(lab, start):
    war, battle = start("stonehithe"), start("ford")
    page = lab()
    expect(page.locator(f"#subject [value='battle {battle.number}']")).to_be_attached()
    expect(page.locator(f"#subject [value='battle {war.number}']")).to_have_count(0)


def test_a_balance_is_told_in_words_and_downloaded_by_its_key(lab):
    page = lab("?example=giants")
    page.get_by_label("Make it even").check()
    page.select_option("#balanced-group", label="Shepherds")
    page.select_option("#balanced [data-choice]", "Dale Muster.Shepherds.troops")
    page.fill("#balanced-values", "11250..11251")
    run(page, "2")
    expect(page.locator(".run")).to_have_attribute("data-stage", "done")
    told = re.compile(r"Shepherds \(Dale Muster\): 11,25[01] troops")
    for part in (".run .verdict", "#cell header"):
        expect(page.locator(part)).to_contain_text(told)
    for part in (".run", "#cell", ".runs"):
        expect(page.locator(part)).not_to_contain_text("Shepherds.troops")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert download.value.path().read_text("utf-8-sig").startswith("Dale Muster.Shepherds.troops,")


def test_the_designers_first_balance_halves_the_free_companies(lab):
    page = lab("?example=salt-road")
    page.get_by_label("Make it even").check()
    page.select_option("#balanced-group", label="Free Companies: the whole side")
    page.select_option("#balanced [data-choice]", "Free Companies.troops")
    run(page, "200")
    expect(page.locator(".run")).to_have_attribute("data-stage", "done")
    even = re.compile(r"Even at Free Companies: 2,[01]\d\d troops")
    expect(page.locator(".run .verdict")).to_contain_text(even)
