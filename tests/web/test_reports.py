import re

import pytest
from playwright.sync_api import expect

import warroom
from tests.fought import fought
from warroom.files import cards


@pytest.fixture
def shelve(site):
    """Puts a fought example in the library, and gives its address."""
    return lambda name: f"/battles/{site.services.library.add_record(fought(name).record)}"


def test_a_seat_gets_its_own_papers_and_the_players_but_never_more(site, gm, shelve):
    battle = shelve("ford")
    invitations = gm.get(f"/api{battle}/seats").json()["invitations"]
    with site.client(invitations["audience"]["token"]) as guest:
        url = f"{battle}/audience/papers"
        assert "yet to give their fate" in gm.get(f"{battle}/gm/papers/report.md").text
        for path in ("", "/report", "/report.md", "/report.html", "/discord", "/cards"):
            reply = guest.get(url + path)
            assert reply.status_code == 200, path
            assert not re.search("yet to give their fate|survivors", reply.text)
        for path in ("report?edition=gm", "cards?edition=side1", "survivors.csv?side=1", "sequel"):
            assert guest.get(f"{url}/{path}").status_code == 403
        assert guest.post(f"{url}/armies?side=1").status_code == 403


def test_a_solo_player_reads_the_gms_edition_only_when_the_battle_is_over(gm, start):
    game = start("tern-ford", bots={"side2": "drill"}, solo="side1")
    url = f"/battles/{game.number}/side1/papers"
    assert gm.get(f"{url}/cards?edition=gm").status_code == 403
    game.post("acts", "side1", key="end", value="side1").raise_for_status()
    assert gm.get(f"{url}/cards?edition=gm").status_code == 200


def test_downloads_are_named_for_the_battle(gm, shelve):
    url = f"{shelve('giants')}/gm/papers"
    roster = gm.get(f"{url}/survivors.csv?side=2")
    assert roster.headers["content-disposition"].endswith("the-giants-come-down-dale-muster.csv")
    assert "Slate miners" in roster.text
    assert "Old Scree" in gm.get(f"{url}/sequel.yaml").text


def test_the_gm_goes_from_the_table_to_the_report_and_on_to_the_next_battle(page, site, shelve):
    page.goto(f"{site.url}{shelve('barrow-gap')}/gm")
    page.get_by_role("link", name="Report and cards").click()
    page.locator("#edition-audience").get_by_role("link", name="Read").click()
    expect(page.locator(".edition")).to_have_css("text-transform", "uppercase")
    expect(page.locator("svg.odds-chart")).to_be_visible()
    page.go_back()
    page.locator("#edition-audience").get_by_role("link", name="Discord").click()
    page.get_by_role("button", name="Copy").first.click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    page.go_back()
    page.locator("#survivors-1").get_by_role("button", name="Keep in the library").click()
    expect(page.get_by_role("link", name="army library")).to_be_visible()
    kept = [each.name for each in site.services.library.armies("orders")]
    assert "The Escort, after Ambush in Barrow Gap" in kept
    page.get_by_role("link", name="Set it up").click()
    expect(page.get_by_text("Ready")).to_be_visible()
    page.get_by_role("button", name="Start the battle").click()
    expect(page.locator("#heading h1")).to_have_text("Ambush in Barrow Gap, the next battle")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_nine_cards_fill_a_sheet_and_every_aid_fits_on_one(chromium, paper):
    page = chromium.new_page()

    def sheets(name, part):
        page.set_content(cards.to_html(warroom.Battle(warroom.load(name)), parts=[part]))
        return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))

    for name in ("gullstone", "highmere", "millbrook", "relay", "fen-causeway"):
        assert sheets(name, cards.Part.AID) == 1, name
    assert sheets("millbrook", cards.Part.CARDS) == 2  # Each army has eight kinds of unit.
    page.close()


def test_a_war_has_a_chronicle_for_each_faction_and_no_cards(site, gm):
    war = warroom.Battle(warroom.load("three-crowns"), seed=1)
    url = f"/battles/{site.services.library.add(war)}/gm/papers"
    index = gm.get(url).text
    assert 'id="edition-side3"' in index
    assert "Unit cards" not in index
    assert "As Orrel saw it" in gm.get(f"{url}/report?edition=side3").text
    assert {gm.get(f"{url}/{path}").status_code for path in ("discord", "report.css")} == {200}
    assert {gm.get(f"{url}/{path}").status_code for path in ("cards", "sequel")} == {404}
