"""What the editor's pages ask of the server."""

import html
import json
import re

import pytest

import warroom
from warroom.engine.seats import Seat
from warroom.files import scenarios
from warroom.files.examples import examples
from warroom.play import registry
from warroom.web.armies import battles, library
from warroom.web.editor import calculator_pages, roster_pages, scenario_pages

SKIRMISH = {
    "rules": "fudge",
    "sides": [{"name": "Red", "training": "Good"}, {"name": "Blue", "training": "Good"}],
}


def opened(gm, query):
    page = gm.get(f"/editor?{query}").raise_for_status()
    return json.loads(html.unescape(re.search(r'data-start="([^"]*)"', page.text)[1]))


def every_field(shape, path=""):
    for field in shape.get("fields", ()):
        yield f"{path}{field.get('key', '')}", field
        yield from every_field(field.get("entry", field), f"{path}{field.get('key', '')}.")


@pytest.mark.slow
@pytest.mark.parametrize("name", [each.name for each in examples()])
def test_an_example_comes_through_the_editor_unchanged(gm, name):
    draft = opened(gm, f"example={name}")["draft"]
    review = "/editor/armies/review" if "army" in draft["sides"][0] else "/editor/review"
    assert gm.post(review, json=draft).json()["problems"] == []
    downloaded = gm.post("/editor/yaml", json=draft).text
    assert scenarios.parse(downloaded, name) == warroom.load(name)


@pytest.mark.parametrize("rules", registry.rule_set_ids())
def test_every_field_of_every_rule_set_has_a_proper_control(gm, rules):
    fields = dict(every_field(opened(gm, f"rules={rules}")["shape"]))
    assert "sides.units.name" in fields
    shown = {path: field["control"] for path, field in fields.items() if not field.get("hidden")}
    assert [path for path, control in shown.items() if control == "raw"] == []


def test_a_battles_scenario_opens_for_a_rematch(gm, site):
    number = site.services.library.add(warroom.Battle(warroom.load("gullstone")))
    draft = opened(gm, f"battle={number}")["draft"]
    assert registry.read_scenario(draft) == warroom.load("gullstone")


def test_a_review_gives_each_problem_its_path_and_the_figures_of_the_sound_units(gm):
    units = [{"name": "Wolves", "troops": "lots"}, {"name": "Trolls", "troops": 40}]
    draft = SKIRMISH | {"sides": [SKIRMISH["sides"][0] | {"units": units}, SKIRMISH["sides"][1]]}
    review = gm.post("/editor/review", json=draft).json()
    assert [each["path"] for each in review["problems"]] == [["sides", 0, "units", 0, "troops"]]
    [trolls] = review["figures"]
    assert (trolls["path"], trolls["facts"][0]["text"]) == (["sides", 0, "units", 1], "40")
    assert not review["has_odds"]


@pytest.mark.slow
@pytest.mark.parametrize("rules", registry.rule_set_ids())
@pytest.mark.parametrize(
    "sides",
    [None, "both", [], [1, 2], [{}, {}], [{"units": "x"}, {"units": [[]]}], [{"units": [{}]}] * 3],
)
def test_a_draft_of_any_shape_gets_its_problems_told(gm, rules, sides):
    review = gm.post("/editor/review", json={"rules": rules, "sides": sides})
    assert review.raise_for_status().json()["problems"]


@pytest.mark.slow
def test_equal_armies_have_equal_odds(gm):
    first, second = re.findall(r"<b>(\d+)%</b>", gm.post("/editor/odds", json=SKIRMISH).text)
    assert first == second


def test_a_faulty_draft_downloads_as_typed_and_opens_again_to_be_mended(gm):
    draft = {"rules": "fudge", "sides": [{"name": "No", "troops": "lots", "colour": "red"}]}
    saved = gm.post("/editor/yaml", json=draft).text
    assert gm.post("/editor/upload", content=saved.encode("utf-16")).json() == draft


def test_an_upload_that_is_no_scenario_is_refused_with_its_line(gm):
    refusal = gm.post("/editor/upload?name=war.yaml", content=b"name: War\nrules: chess\n")
    assert refusal.status_code == 422
    assert refusal.json()["error"].startswith("war.yaml:2: rules:")


def test_a_path_in_a_scenario_is_never_read(gm, tmp_path):
    (roster := tmp_path / "roster.csv").write_text("name,troops\nHidden Guard,40\n")
    (file := tmp_path / "own.yaml").write_text(json.dumps(SKIRMISH | {"name": "Hidden Guard"}))
    draft = SKIRMISH | {"sides": [each | {"units": str(roster)} for each in SKIRMISH["sides"]]}
    replies = [gm.post(f"/editor/{to}", json=draft) for to in ("upload", "review", "yaml", "start")]
    replies += [gm.post("/editor/upload", content=str(file)), gm.get(f"/editor?example={file}")]
    assert [each.status_code for each in replies] == [200, 200, 200, 422, 422, 422]
    assert not any("Hidden Guard" in each.text for each in replies)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (b"[]", "not JSON with keys"),
        (b'{"a":' * 40 + b"1" + b"}" * 40, "limit of 32"),
        (b" " * 10_000_001, "limit of 10 MB"),
    ],
    ids=["a list", "too deep", "too large"],
)
def test_a_draft_past_a_limit_is_refused_by_name(gm, body, said):
    refusal = gm.post("/editor/review", content=body)
    assert (refusal.status_code, said in refusal.json()["error"]) == (422, True)


def test_an_army_is_saved_without_its_places_and_takes_the_ground_of_the_side_it_joins(gm):
    unit = {"type": "levy", "at": "B2", "facing": "north"}
    side = {"name": "Rabble", "edge": "south", "zone": "A1:C2", "units": [unit]}
    gm.put("/armies/grid?name=Rabble", json=side).raise_for_status()
    offers = gm.post("/armies/grid/offers", json={"name": "Blue", "zone": "A9:C9"}).json()
    army = {"name": "Rabble", "units": [{"type": "levy"}], "zone": "A9:C9"}
    assert {"name": "Rabble", "side": army} in offers


def test_only_the_gm_reaches_the_editor(site):
    number = site.services.library.add(warroom.Battle(warroom.load("ford")))
    with site.client(site.services.token(number, Seat.of(0))) as player:
        for pages in (battles, library, calculator_pages, roster_pages, scenario_pages):
            for route in pages.router.routes:
                [method], url = route.methods, re.sub(r"{\w+}", "1", route.path)
                assert player.request(method, url, json=SKIRMISH).status_code == 403, url


@pytest.mark.parametrize("rules", registry.rule_set_ids())
def test_a_new_scenario_is_ready_to_start_and_has_nobody_placed(gm, rules):
    draft = opened(gm, f"rules={rules}")["draft"]
    assert gm.post("/editor/review", json=draft).json()["problems"] == []
    assert ["at" in unit for side in draft["sides"] for unit in side["units"]].count(True) == 0
