"""Making a campaign in the editor."""

from base64 import b64encode
from copy import deepcopy

import pytest
from playwright.sync_api import expect

import warroom
from tests.files.pictures import picture
from tests.files.tiled.atlas import layer, tileset, tmx
from tests.web.editor.test_map_files import choose
from tests.web.editor.test_routes import opened
from warroom.files import scenarios
from warroom.files.examples import campaigns

REVIEW = "/editor/campaign/review"
HOST = {"name": "Host", "at": "Keep", "regiments": [{"name": "Foot", "troops": 500}]}
WAR = {
    "campaign": "A small war",
    "map": {"rows": ["." * 10] * 8},
    "places": [{"name": "Keep", "at": "B2", "held_by": "Ash"}],
    "factions": [
        {"name": "Ash", "armies": [HOST]},
        {"name": "Elm", "allies": ["Ash"], "armies": [HOST | {"at": "I7"}]},
    ],
}


def at(name):
    """The middle of a hex, in the editor fixture's units."""
    column, row = ord(name[0]) - ord("A"), int(name[1:]) - 1
    return (36 * column + 24) / 40, 42 * (row + 0.5 + column % 2 / 2) / 40


@pytest.fixture
def war(editor, gm):
    editor.open(f"scenario={gm.post('/library/scenarios', json=WAR).json()['id']}")
    return editor


@pytest.mark.parametrize("name", [each.name for each in campaigns()])
def test_an_example_campaign_comes_through_the_editor_unchanged(gm, name):
    draft = opened(gm, f"example={name}")["draft"]
    assert gm.post(REVIEW, json=draft).json()["problems"] == []
    downloaded = gm.post("/editor/yaml", json=draft).text
    assert scenarios.parse(downloaded, name).model_dump() == warroom.load(name).model_dump()


def test_a_quick_campaign_starts_over_the_api_and_opens_in_the_editor(gm):
    quick = {"factions": "Ash, Elm, Oak", "seed": 3, "rules": "yfb"}
    number = gm.post("/api/battles", json={"quick_campaign": quick}).json()["id"]
    draft = opened(gm, f"battle={number}")["draft"]
    assert (draft["campaign"], draft["rules"]) == ("The war of Ash, Elm and Oak", "yfb")
    assert "name" not in draft
    assert draft["campaign"] in gm.get("/").text


def test_a_campaign_is_listed_renamed_and_copied_by_its_title(gm):
    address = f"/library/scenarios/{gm.post('/library/scenarios', json=WAR).json()['id']}"
    assert "Ash against Elm · a campaign" in gm.get("/editor").text
    assert "A small war" not in gm.get("/lab").raise_for_status().text
    gm.patch(address, json={"name": "A long war"})
    assert gm.get(address).json()["draft"] == WAR | {"campaign": "A long war"}
    copy = gm.get(f"/library/scenarios/{gm.post(f'{address}/copy').json()['id']}").json()["draft"]
    assert copy["campaign"].startswith("A long war ")


def test_a_faulty_campaign_opens_with_its_map_and_all_that_is_sound_on_it(gm):
    text = """
    Campaign: Slips
    map:
      rows: |
        ....
        ..~.
      roads: [[A1, B1], [A1, D1]]
    places: [{name: Keep, at: C2}, {name: Far, at: Z9}]
    factions: [{name: Ash, armies: [{name: Host, at: Keep}]}, {name: Elm}]
    """
    draft = gm.post("/editor/upload", content=text).json()
    found = gm.post(REVIEW, json=draft).json()
    assert ["map", "roads", 1, 1] in [each["path"] for each in found["problems"]]
    assert 'class="highway"' in found["map"]["svg"]
    assert [each["point"] for each in found["map"]["pins"]] == [[2, 1], [2, 1]]


def paths(value, path=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value)
    for key, each in inner:
        yield (*path, key)
        if isinstance(each, dict | list) and key != "rows":
            yield from paths(each, (*path, key))


@pytest.mark.slow
@pytest.mark.parametrize("odd", [None, 7, [[]], {"a": "<b>"}])
def test_no_odd_value_in_a_campaign_breaks_the_review_or_a_new_region(gm, odd):
    sound = WAR | {"map": WAR["map"] | {"roads": [["A1", "A2"]]}}
    for *above, last in paths(sound):
        holder = draft = deepcopy(sound)
        for step in above:
            holder = holder[step]
        holder[last] = odd
        assert gm.post(REVIEW, json=draft).status_code == 200, draft
        moved = gm.post("/editor/campaign/region?width=8&height=8", json=draft)
        assert moved.status_code == 200, draft


@pytest.mark.parametrize("places", [WAR["places"], []])
def test_the_armies_of_a_campaign_move_to_a_made_up_region(gm, places):
    draft = WAR | {"places": places}
    moved = gm.post("/editor/campaign/region?width=20&height=14", json=draft).json()
    assert gm.post(REVIEW, json=moved).json()["problems"] == []
    assert [len(row) for row in moved["map"]["rows"]] == [20] * 14
    home = next(each["name"] for each in moved["places"] if each.get("held_by") == "Ash")
    assert moved["factions"][0]["armies"] == [HOST | {"at": home}]
    assert len({each["armies"][0]["at"] for each in moved["factions"]}) == 2


def test_tiles_of_road_and_river_become_lines_and_a_road_bridges_a_river(gm):
    kinds = tileset({0: "grass", 1: "road", 2: "river", 3: "forest"})
    grid = [[4, 1, 3, 1, 1], [2, 2, 2, 2, 2], [1, 1, 3, 1, 1]]
    files = {"a.tmx": tmx(kinds, layer(grid), width=5)}
    sent = {name: b64encode(text.encode()).decode() for name, text in files.items()}
    found = gm.post("/editor/tiled", json={"name": "a.tmx", "files": sent, "region": True}).json()
    assert found["map"] == {
        "layout": "hexes, odd columns",
        "rows": ["T....", ".....", "....."],
        "roads": [["A2", "B2", "C2", "D2", "E2"]],
        "rivers": [["C1", "C2", "C3"]],
    }


@pytest.mark.slow
def test_roads_and_rivers_are_drawn_cut_by_water_and_erased(war):
    war.pick("Road")
    war.drag(at("C1"), at("C6"))
    war.pick("River")
    for name in ("E1", "E3", "E5", "E5"):
        war.click(*at(name))
    war.pick("Erase")
    war.click(*at("E1"))
    war.pick("Water")
    war.click(*at("C3"))
    war.settle()
    expect(war.status).to_have_text("Ready, with 1 warning")  # Its two factions are allies.
    region = war.download()["map"]
    assert region["rows"][2] == "..~......."
    assert region["roads"] == [["C1", "C2"], ["C4", "C5", "C6"]]
    assert region["rivers"] == [["E2", "E3", "E4", "E5"]]
    war.press("Clear")
    assert war.download()["map"] == WAR["map"]


@pytest.mark.slow
def test_places_and_armies_are_added_moved_and_renamed_and_the_war_begins(war, page):
    war.pick("New place")
    war.click(*at("G3"))
    page.keyboard.type("Mill")
    war.pick("New army")
    war.pick("Elm")
    war.click(*at("G3"))
    page.keyboard.type("Millers")
    war.pick("Move")
    war.drag(at("I7"), at("E7"))
    page.locator("#places").get_by_label("Name", exact=True).fill("Old Mill")
    page.locator("#factions .entry-row").first.click()
    page.locator("#factions").get_by_label("Name", exact=True).first.fill("Rowan")
    war.settle()
    stated = war.download()
    assert stated["places"] == [
        {"name": "Keep", "at": "B2", "held_by": "Rowan"},
        {"name": "Old Mill", "at": "G3"},
    ]
    elm = stated["factions"][1]
    assert elm["allies"] == ["Rowan"]
    assert [(e["name"], e["at"]) for e in elm["armies"]] == [
        ("Host", "E7"),
        ("Millers", "Old Mill"),
    ]
    war.press("Make one up")
    expect(page.locator(".map-frame .highway")).to_have_count(1)
    war.press("Start the war")
    page.wait_for_url("**/battles/**")


@pytest.mark.slow
def test_an_army_of_the_library_takes_the_field_over_a_picture(war, page, gm):
    regiments = [{"name": "Pikes", "troops": 900, "kind": "pikes"}]
    gm.put("/armies/any?name=Hedgehogs", json={"army": {"regiments": regiments}})
    choose(war, "backdrop", {"land.png": picture()})
    expect(page.locator(".backdrop image")).to_have_count(1)
    war.click(*at("I7"))
    war.press("Save or load…")
    war.press("Field Hedgehogs")
    stated = war.download()
    assert stated["backdrop"]["file"].startswith("data:image/png")
    (army,) = stated["factions"][1]["armies"]
    assert (army["at"], army["regiments"][0]["troops"]) == ("I7", 900)


@pytest.mark.slow
@pytest.mark.usefixtures("at_home")
def test_a_quick_campaign_is_started_from_a_few_names_against_bots(editor, page, gm):
    names = page.get_by_label("Factions, with commas between")
    names.fill("Ash, Elm, Oak,")
    editor.press("To war")
    page.wait_for_url("**/battles/**")
    number = page.url.split("/battles/")[1].split("/")[0]
    control = gm.get(f"/api/battles/{number}/seats").json()["control"]
    assert (control["solo"], control["bots"]) == ("side1", {"side2": "drill", "side3": "drill"})
