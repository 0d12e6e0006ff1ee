import pytest
import yaml
from playwright.sync_api import expect

from tests.web.lab.test_api import begin
from tests.web.lab.test_page import run

RULE = {"name": "<img src=x> drill", "for": "Blue", "add": {"attack": 2}}


def test_a_rule_is_compared_and_each_side_opens_a_battle(gm, mirror):
    survey = gm.post("/api/playtests/survey", json={"scenario": mirror | {"house_rules": [RULE]}})
    assert survey.json()["house_rules"] == [RULE["name"]]
    url = begin(gm, scenario=mirror, games=40, compare=[RULE])
    state = gm.get(url, params={"wait": True}).json()
    score = state["results"]["comparison"]["changes"][0]
    assert (state["stage"], state["played"], score["verdict"]) == ("done", 80, "lower")
    names = [gm.post(f"{url}/cells/{cell}/replay").json()["name"] for cell in (0, 1)]
    assert [name.split("(")[1].split()[0] for name in names] == ["without", "with"]
    assert "<img" not in gm.get(f"/lab/{state['id']}").text
    assert "<img" not in gm.get(f"{url}/chart.svg").text


@pytest.mark.parametrize(
    ("plan", "said"),
    [
        ({"compare": ["no such rule"]}, "is not a house rule"),
        ({"compare": [{"name": "Odd", "add": {"atack": 1}}]}, "attack"),
        ({"against": {"example": "gaints"}}, "giants"),
        ({"against": {}}, "exactly one"),
    ],
)
def test_a_comparison_that_cannot_be_made_is_refused(gm, mirror, plan, said):
    refused = gm.post("/api/playtests", json={"scenario": mirror, **plan})
    assert (refused.is_client_error, said in refused.text) == (True, True)


def test_a_file_of_rules_and_then_another_scenario_are_compared_on_a_phone(page, site):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{site.url}/lab?example=salt-road")
    page.get_by_label("Is it better?").check()
    rules = yaml.safe_dump([RULE | {"for": "Free Companies"}]).encode()
    page.set_input_files(
        "#other-file", {"name": "a.yaml", "mimeType": "text/plain", "buffer": rules}
    )
    expect(page.locator("#compared option:checked")).to_have_text("a.yaml")
    run(page, "30")
    expect(page.locator(".run")).to_have_attribute("data-stage", "done")
    page.reload()
    expect(page.locator("#compared option:checked")).to_have_text("a.yaml")
    expect(page.locator(".changes")).to_contain_text(RULE["name"])
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.select_option("#compared", label="The giants come down")
    run(page, "10")
    expect(page.locator(".compared h3").last).to_contain_text("The giants come down")
    expect(page.locator(".run")).to_have_attribute("data-stage", "done")
    page.reload()
    expect(page.locator("#compared option:checked")).to_have_text("The giants come down")
    page.locator(".compared [data-replay]").last.click()
    expect(page.locator("#review")).to_contain_text("Fell Folk")


def test_a_set_in_the_library_is_offered_and_compared(gm, mirror):
    kept = {"name": "Club rules", "rules": "fudge", "house_rules": [RULE]}
    gm.post("/editor/house-rules/kept", json=kept).raise_for_status()
    survey = gm.post("/api/playtests/survey", json={"scenario": mirror}).json()
    assert "Club rules" in survey["kept_rules"]
    url = begin(gm, scenario=mirror, games=4, compare="club rules")
    found = gm.get(url, params={"wait": True}).json()["results"]["comparison"]
    assert (found["after"], found["changes"][-1]["of"]) == ("with Club rules", RULE["name"])
