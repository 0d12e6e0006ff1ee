"""The way in: the home page, the rules, a first battle's hints, and coming back to a battle."""

import html
import re
from urllib.parse import urldefrag
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.web.test_pages import BOTH, answer
from warroom.files import manual
from warroom.files.examples import examples
from warroom.play.registry import rule_set, rule_set_ids
from warroom.web.pages.example_pictures import array

every_rule_set = pytest.mark.parametrize("rules", rule_set_ids())


@pytest.mark.slow
@every_rule_set
def test_the_home_page_says_what_a_rule_set_is_like_and_how_long_it_takes(gm, rules):
    guide, home = rule_set(rules).guide, html.unescape(gm.get("/").text)
    card = home.partition(f'data-wish="{rules}"')[2].partition("</li>")[0]
    assert guide.wish and guide.wish in card and guide.about in card
    assert re.search(r"\d+ (minutes )?to \d+ (minutes|hours)", card)
    assert f'data-try="{guide.first_example}"' in card


def test_the_home_page_shows_no_backticks(gm):
    home = gm.get("/").text
    assert "`" not in home
    assert "Give it a <code>range</code>" in home


def test_armies_without_a_map_are_drawn_in_proportion():
    """At the ford, 6,000 meet 3,500."""
    assert [len(block.marks) for block in array("ford").blocks] == [72, 42]
    assert array("gullstone").siege and not array("ford").siege


@pytest.mark.slow
@pytest.mark.parametrize("name", [each.name for each in examples()])
def test_an_example_has_a_picture_of_both_armies(gm, name):
    if drawn_up := array(name):
        assert {block.side for block in drawn_up.blocks} == {0, 1}
        return
    svg = ElementTree.fromstring(gm.get(f"/examples/{name}/map.svg").text)
    counters = next(each for each in svg if each.get("class") == "counters")
    assert {"side1", "side2"} <= {word for each in counters for word in each.get("class").split()}


@every_rule_set
def test_every_kind_of_event_leads_to_a_place_on_the_rule_sets_page(rules):
    guide, text = rule_set(rules).guide, manual.page(f"rules/{rules}").html
    assert [kind for kind in rule_set(rules).event_kinds if not guide.topic_of(kind)] == []
    assert [each for each in guide.topics if f'id="{manual.anchor(each)}"' not in text] == []


@pytest.mark.slow
@every_rule_set
def test_a_player_reads_the_rules_and_all_that_they_link_to(site, start, rules):
    game = start(rule_set(rules).guide.first_example, links=BOTH)
    with site.client() as player:
        player.get(game.invitation("side2")["link"])
        read = player.get(f"{game.url}/side2/rules", follow_redirects=True).raise_for_status()
        assert 'id="player-aid"' in read.text and "Losses and" in read.text
        links = re.findall(r'href="([^"/][^"]*)"', read.text)
        assert "../characters" in links
        for link in {*links}:
            address, place = urldefrag(str(read.url.join(link)))
            text = read.text if link[0] == "#" else player.get(address).raise_for_status().text
            assert not place or f'id="{place}"' in text, link
        assert player.get(f"/manual/rules/{rules}").status_code == 401


@pytest.mark.slow
@pytest.mark.parametrize(
    ("example", "about", "place"),
    [
        ("ford", "1/tactics", "#withdrawal"),
        ("ford", "character/wren/fate", "#player-characters"),
        ("millbrook", "4/defence/2", "#combat"),
        ("millbrook", "4/caught by 9", "#morale"),
        ("orchard", "A1/obstacle2", "#movement-and-terrain"),
        ("even-field", "order failed", "#failure"),
        ("lantern-bridge", "exploit", "/manual/characters#exploits"),
        ("wend-valley", "1/contact D7", "/manual/campaign#a-day"),
        ("stonehithe", "siege D7/0/1/order", "/manual/campaign#sieges"),
        ("ford", "nothing known", "/rules/fudge"),
    ],
)
def test_a_question_or_an_event_leads_to_its_own_rule(start, example, about, place):
    game = start(example)
    led = game.gm.get(f"{game.url}/gm/rules", params={"about": about})
    assert led.headers["location"].endswith(place)


def test_a_page_that_the_manual_lacks_is_not_found(gm):
    assert gm.get("/manual/rules/chess").status_code == 404
    assert gm.get("/rules", follow_redirects=True).status_code == 200


@pytest.mark.usefixtures("at_home")
def test_a_newcomer_picks_a_wish_reads_the_hints_and_looks_up_a_rule(page):
    page.click("[data-wish=fudge] [data-try]")
    page.click("#solo .primary")
    hints = rule_set("fudge").guide.hints
    expect(page.locator("#hints p:visible")).to_have_text(hints[0])
    page.click("[data-next-hint]")
    page.reload()
    expect(page.locator("#hints p:visible")).to_have_text(hints[1])

    with page.context.expect_page() as opened:
        page.click("#prompt .rule-link")
    expect(opened.value.locator(":target")).to_contain_text("Each side rolls on its Fighting")
    opened.value.close()
    answer(page, "[data-roll]")
    attack = page.locator("#story details:has([href$=attack])").first
    attack.locator("summary").click()
    with page.context.expect_page() as opened:
        attack.locator(".rule-link").click()
    expect(opened.value.locator(":target")).to_contain_text("A Fair result costs the enemy")

    page.click("[data-no-hints]")
    page.reload()
    page.wait_for_selector("body[data-live]")
    expect(page.locator("#hints")).to_be_hidden()


def test_only_the_first_battle_under_a_rule_set_has_hints(page, start):
    for example, hinted in (("ford", True), ("salt-road", False), ("two-banners", True)):
        page.goto(f"{start(example).url}/gm")
        page.wait_for_selector("body[data-live]")
        expect(page.locator("#hints")).to_be_visible(visible=hinted)


def test_hints_go_when_the_battle_ends(page, start):
    game = start("ford")
    page.goto(f"{game.url}/gm")
    expect(page.locator("#hints")).to_be_visible()
    game.post("finish").raise_for_status()
    expect(page.locator(".verdict")).to_be_visible()
    expect(page.locator("#hints")).to_be_hidden()


def look_away(page, away):
    page.evaluate(
        """(value) => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        away,
    )


def test_a_waiting_players_tab_says_your_turn_and_shows_what_they_missed(start, browse):
    game = start(links=BOTH)
    page = browse(game.invitation("side2")["link"])
    page.wait_for_selector("body[data-live]")
    assert "Your turn" not in page.title()

    look_away(page, True)
    game.answer("0000")
    expect(page).to_have_title(re.compile("^Your turn"))
    look_away(page, False)
    expect(page.locator("#away .sentence")).to_have_text(game.log("side2"))
    page.click("[data-caught-up]")
    page.fill("[name=dice]", "0000")
    page.keyboard.press("Enter")
    expect(page).not_to_have_title(re.compile("Your turn"))

    seen = len(game.log("side2"))
    page.goto("about:blank")
    game.answer("+000")
    page.goto(f"{game.url}/side2")
    expect(page.locator("#away .sentence")).to_have_text(game.log("side2")[seen:])
    page.reload()
    page.wait_for_selector("body[data-live]")
    expect(page.locator("#away")).to_have_count(0)


def bookmark(game):
    return re.search(r'data-bookmark="(.*?)"', game.gm.get(f"{game.url}/side2/parts").text)[1]


def since(game, mark):
    return html.unescape(game.gm.get(f"{game.url}/side2/since", params={"mark": mark}).text)


def test_a_player_is_told_when_what_they_saw_was_taken_back(start):
    game = start(links=BOTH)
    game.answer("0000")
    mark = bookmark(game)
    assert not since(game, mark).strip()
    game.post("undo").raise_for_status()
    game.answer("++00")
    assert "was taken back" in since(game, mark)


def test_what_a_player_missed_holds_none_of_the_enemys_secrets(start):
    game = start("tern-ford", links=BOTH)
    mark = bookmark(game)
    while game.state()["view"]["rounds"] < 2:
        question = game.question()
        game.answer({}, question["seat"])
    missed, secrets = since(game, mark), {*game.log()} - {*game.log("side2")}
    assert secrets and game.log("side2")[-1] in missed
    assert [each for each in secrets if each in missed] == []
