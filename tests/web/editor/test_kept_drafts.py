"""Drafts in the library: two windows, a server that is away, and what browsers kept before."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.files.pictures import picture
from warroom.library import pictures
from warroom.library.store import Library
from warroom.web.editor import drafts

SIDES = [{"name": name, "training": "Fair"} for name in ("Red", "Blue")]
ARMY = {"regiments": [{"name": "Foot", "troops": 100}]}
HTML = {"Accept": "text/html"}


def scenario(name, **more):
    return {"rules": "fudge", "name": name, "sides": SIDES, **more}


def add(gm, draft):
    added = gm.post("/library/scenarios", json=draft).raise_for_status().json()
    return f"/library/scenarios/{added['id']}"


def side_name(page, number):
    return page.get_by_role("region", name=f"Side {number}").get_by_label("Name").first


def saved(page):
    expect(page.locator("#saving")).to_have_attribute("data-state", "saved")


def test_a_stale_window_writes_a_copy_and_harms_nothing(gm):
    url = add(gm, scenario("Two hands"))
    first, second = (scenario("Two hands", notes=words) for words in ("At dawn.", "At dusk."))
    written = gm.put(f"{url}?revision=1", json=first).json()
    assert gm.put(f"{url}?revision=1", json=first).json() == written  # Its reply was lost.
    copy = gm.put(f"{url}?revision=1", json=second).json()
    assert gm.get(url).json()["draft"] == first
    kept = gm.get(f"/library/scenarios/{copy['id']}").json()["draft"]
    assert kept == second | {"name": "Two hands (copy)"}


def test_a_deleted_scenarios_address_says_so_and_it_comes_back_renamed(gm):
    url = add(gm, scenario("Doomed"))
    address = f"/editor?scenario={url.rpartition('/')[2]}"
    gm.patch(url, json={"name": "Spared", "deleted": True})
    gone = gm.get(address, headers=HTML)
    assert (gone.status_code, "Restore it" in gone.text) == (404, True)
    assert gm.put(f"{url}?revision=2", json=scenario("Spared")).json()["copy"] == "Spared (copy)"
    gm.patch(url, json={"deleted": False})
    assert gm.get(url).json()["draft"] == scenario("Spared")
    assert gm.get(address).status_code == 200
    assert gm.get(f"/editor?scenario={10**30}").status_code == 404


@pytest.mark.parametrize("name", [None, 7, ["a"], " ", "\0\n", "x" * 999, "<script>x"])
def test_any_document_is_kept_and_listed(gm, name):
    draft = {"name": name, "rules": ["campaign"], "sides": [3, {"name": {}}], "days": 10**30}
    assert gm.get(add(gm, draft)).json()["draft"] == draft
    assert "<script>x" not in gm.get("/editor").raise_for_status().text


def test_a_player_cannot_reach_the_drafts(gm, start):
    token, url = start(links=["side1"]).bearer("side1"), add(gm, scenario("Secret"))
    asked = [("GET", url), ("PUT", f"{url}?revision=1"), ("PATCH", url), ("POST", f"{url}/copy")]
    asked += [("POST", "/library/army-drafts"), ("PATCH", "/armies/1"), ("POST", "/armies/1/copy")]
    assert {gm.request(*each, headers=token, json={}).status_code for each in asked} == {403}


def test_an_army_that_changed_meanwhile_is_not_written_over(gm, site):
    def save(name, troops, **query):
        army = {"regiments": [{"name": "Foot", "troops": troops}]}
        return gm.put("/armies/any", params={"name": name, **query}, json={"army": army})

    opened = {"was": save("Twice edited", 1).json()["id"], "revision": 1}
    assert save("Twice edited", 2, **opened).json()["id"] == opened["was"]
    assert "another name" in save("Twice edited", 3, **opened).json()["error"]
    other = save("Mine", 3, **opened).json()["id"]
    kept = (site.services.library.army(each).side["army"] for each in (opened["was"], other))
    assert [army["regiments"][0]["troops"] for army in kept] == [2, 3]


def test_a_backdrop_of_an_imported_draft_moves_into_the_library(fresh_site, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_UNUSED", 1)
    folder, name = fresh_site.services.library.folder, "0a" * 16
    (folder / "backdrops").mkdir()
    (folder / "backdrops" / name).write_bytes(picture())
    with fresh_site.client(fresh_site.services.gm_token) as gm:
        add(gm, {"rules": "grid", "backdrop": {"file": f"/editor/backdrops/{name}"}})
        gm.post("/editor/backdrops", content=picture("webp")).raise_for_status()
    with Library(folder) as library:
        assert library.pictures.read(name) == picture()


def test_a_new_scenario_says_nothing_of_a_scale_or_an_age_that_nobody_chose():
    assert not re.search("modern|stands for", json.dumps(drafts.blank("fudgewar")))


def test_an_unfinished_battle_leads_to_its_scenario(gm, start):
    game = start()
    for page in ("/", f"{game.url}/gm"):
        assert f'href="/editor?battle={game.number}"' in gm.get(page).text


def test_a_second_tab_follows_the_first_and_a_clash_keeps_both(editor, page, gm):
    editor.open("example=ford")
    side_name(page, 1).fill("First")
    saved(page)
    other = page.context.new_page()
    other.goto(address := page.url)
    side_name(other, 2).fill("Second")
    saved(other)
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(side_name(page, 2)).to_have_value("Second")

    gm.patch(f"/library/scenarios/{address.rpartition('=')[2]}", json={"name": "Theirs"})
    side_name(page, 1).fill("Mine")
    expect(page.locator("#copied")).to_contain_text("changed in another window")
    expect(page.locator("#title")).to_contain_text("(copy")
    expect(side_name(page, 1)).to_be_focused()
    saved(page)
    for url, name in ((page.url, "Mine"), (address, "First")):
        other.goto(url)
        expect(side_name(other, 1)).to_have_value(name)


def test_what_is_typed_while_the_server_is_away_is_kept_when_it_is_back(browse, site):
    page = browse(site.link, allow="Failed to load", visit=False)
    page.goto(f"{site.url}/editor?example=ford")
    side_name(page, 1).fill("Before")
    saved(page)
    page.route("**/library/**", lambda route: route.abort())
    side_name(page, 1).fill("Meanwhile")
    expect(page.locator("#saving")).to_contain_text("Not saved")
    page.reload()
    expect(side_name(page, 1)).to_have_value("Meanwhile")
    page.unroute("**/library/**")
    saved(page)
    assert site.services.library.scenarios.listed()[0].about["sides"][0] == "Meanwhile"
    assert "Meanwhile" not in page.evaluate("JSON.stringify(localStorage)")


def test_a_browsers_drafts_are_imported_and_then_kept_like_any_other(fresh_site, browse):
    page, url = browse(fresh_site.link), fresh_site.url
    held = {"a1": scenario("<b>Old"), "b2": scenario("Bookmarked")}
    for key, data in (held | {"army.new.": {"name": "Levy", "army": ARMY}}).items():
        stored = [f"warroom.draft.{key}", json.dumps({"data": data, "changed": 0})]
        page.evaluate("(stored) => localStorage.setItem(...stored)", stored)
    page.goto(f"{url}/editor?rules=fudge#b2")
    expect(page.locator("#title")).to_have_text("Bookmarked")
    page.goto(f"{url}/editor?rules=fudge#dead")
    expect(page.get_by_text("That draft is not in this browser")).to_be_visible()

    page.get_by_role("button", name="Import all").click()
    expect(page.locator("#browser-drafts")).to_be_hidden()
    page.get_by_role("button", name="Copy <b>Old").click()
    page.get_by_role("button", name="Rename <b>Old (copy)").click()
    page.get_by_label("New name").fill("New")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Delete <b>Old", exact=True).click()
    expect(page.locator("#drafts b")).to_have_text(["New", "Bookmarked"])

    page.goto(f"{url}/armies")
    page.get_by_role("button", name="Import Levy").click()
    page.get_by_role("link", name="Go on with Levy").click()
    expect(page.locator("#status")).to_have_text("Ready")
    page.get_by_role("button", name="Save the army").click()
    expect(page.get_by_role("article", name="Levy")).to_contain_text("100 troops")
    expect(page.get_by_role("link", name="Go on")).to_have_count(0)
    assert "warroom.draft" not in page.evaluate("JSON.stringify(localStorage)")


def test_a_renamed_side_is_told_of_and_may_keep_its_player(editor, page, start, gm):
    game = start("ford", links=["side1", "side2"])
    game.post("finish")
    page.goto(f"{game.url}/gm/papers/sequel")
    for number, name in enumerate(("Old hands", "Strangers"), 1):
        side_name(page, number).fill(name)
        expect(editor.side(number).get_by_text("it loses its player")).to_be_visible()
    editor.side(1).get_by_label("It is the same side").check()
    editor.press("Start the battle")
    page.wait_for_url(re.compile(r"/battles/\d+(/gm)?$"))
    pages = (gm.get(f"{game.url}/{s}", headers=game.bearer(s)).text for s in ("side1", "side2"))
    assert ["On to the next battle" in each for each in pages] == [True, False]
