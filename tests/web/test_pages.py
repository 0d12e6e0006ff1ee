import html
import re

import pytest
from playwright.sync_api import expect

from warroom.files.examples import example

PHONE = {"viewport": {"width": 360, "height": 740}}
BOTH = ["side1", "side2"]


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def answer(page, button):
    """Clicks, and waits until the table has moved on from that question."""
    page.wait_for_load_state()  # Until its scripts have run, a new page takes no answer.
    asked = page.locator("form[data-question]").first.get_attribute("data-question")
    page.locator(f"[data-question='{asked}'] :is({button})").first.click()
    expect(page.locator(f"[data-question='{asked}']")).to_have_count(0)


@pytest.mark.usefixtures("at_home")
def test_a_quick_battle_is_two_clicks_from_its_first_roll_and_is_fought_to_a_review(page):
    page.fill("#name-0", "Orcs")
    page.fill("#name-1", "Elves")
    page.click("#quick button")
    answer(page, "[data-roll]")
    expect(page.locator("#story .die")).to_have_count(4)
    expect(page.locator("#odds .odds-bar")).to_contain_text("Orcs")
    page.locator("#story summary").first.click()
    expect(page.locator("#story .working").first).to_be_visible()
    while not page.locator(".verdict").count():
        answer(page, "[data-roll], .option")
    verdict = page.inner_text(".verdict h2")

    page.click("text=Review the battle")
    page.wait_for_load_state()
    expect(page.locator("#luck")).to_contain_text("Elves")
    expect(page.locator("#moment h3")).to_have_text("Before the battle")
    page.click("[data-by='1']")
    expect(page.locator("#moment h3")).to_have_text("Round 1")
    page.locator(".replay-controls input").press("End")
    expect(page.locator("#moment")).to_contain_text(verdict)


@pytest.mark.usefixtures("at_home")
def test_a_quick_battle_offers_field_rules_under_the_rule_sets_that_ship_them(page):
    tick = page.locator("#quick [name=house_rules]:visible")
    expect(tick).to_have_count(0)
    page.select_option("#quick-rules", "grid")
    tick.check()
    with page.expect_response("**/api/battles") as started:
        page.click("#quick .primary")
    assert started.value.request.post_data_json["quick"]["house_rules"] == ["field rules"]
    assert started.value.ok


@pytest.mark.usefixtures("at_home")
def test_a_mistake_in_a_quick_battle_is_shown_beside_its_field(page):
    page.fill("#name-0", "Orcs")
    page.fill("#troops-1", "lots")
    page.click("#quick button")
    expect(page.locator("#troops-1 + .error")).to_contain_text("not a whole number")
    expect(page.locator("#name-0")).to_have_value("Orcs")


def test_two_phones_play_yfb_and_neither_is_sent_the_others_secrets_or_the_seed(start, browse):
    seed, pools = 8675309867530986, (73117, 91283)
    sides = [
        {"name": name, "might": 7, "magic": 0, "morale": 9, "strategy": strategy}
        for name, strategy in zip(("Red", "Blue"), pools, strict=True)
    ]
    game = start({"rules": "yfb", "sides": sides}, seed, links=BOTH)
    phones, sent = [browse(game.invitation(seat)["link"], **PHONE) for seat in BOTH], ([], [])
    for phone, received in zip(phones, sent, strict=True):
        phone.on("requestfinished", lambda done, to=received: to.append(done.response().text()))
        phone.on("websocket", lambda line, to=received: line.on("framereceived", to.append))
        phone.goto(phone.url)
    while "bid" not in game.question()["key"]:
        game.answer({})
    red, blue = phones

    blue.fill("[name=strategy]", "1")
    red.fill("[name=strategy]", "8")
    red.click("text=Seal it")
    expect(red.locator("[data-field=strategy] .error")).to_contain_text("from 0 to 7")
    red.fill("[name=strategy]", "6")
    answer(red, ".primary")
    expect(blue.locator(".waiting")).to_have_count(0)
    expect(blue.locator("[name=strategy]")).to_have_value("1")
    expect(blue.locator("[name=strategy]")).to_be_focused()
    expect(blue.locator(".odds-bar")).to_be_visible()
    answer(blue, ".primary")
    for phone in phones:
        expect(phone.locator("#story")).to_contain_text("Red won the round")
        assert fits(phone)

    for side, received in enumerate(sent):
        everything = "".join(received).replace(",", "")
        assert str(pools[side]) in everything
        assert str(pools[1 - side]) not in everything
        assert str(seed) not in everything
        assert game.invitation(BOTH[1 - side])["token"] not in everything
    secret = next(line for line in game.log("side1") if line not in game.log("side2"))
    expect(blue.locator("#story")).not_to_contain_text(secret)
    game.post("finish")
    blue.click("text=Review the battle")
    expect(blue.locator("#secrets")).to_contain_text(secret)
    assert fits(blue)


def test_a_siege_is_run_on_from_decision_to_decision_and_finished(start, page):
    page.goto(start("gullstone").url)
    expect(page.locator("#panels-neutral")).to_contain_text("4 days")
    page.click("text=Run to the next decision")
    expect(page.locator("#panels-neutral")).not_to_contain_text("Stores4 days")
    expect(page.locator("[data-do=run-on]")).to_be_disabled()
    answer(page, "[value=assault]")
    page.click("text=Finish it")
    expect(page.locator(".verdict")).to_be_visible()
    expect(page.locator("#story")).to_contain_text("assault")


def test_a_battle_leads_to_a_siege_and_the_phones_come_along(start, page, browse):
    game = start("ford", links=BOTH)
    phone = browse(game.invitation("side2")["link"], **PHONE)
    game.post("finish")
    page.goto(game.url)
    page.click("text=Set up the next battle")
    expect(page.get_by_role("button", name="Add siege")).to_be_in_viewport()
    page.get_by_role("button", name="Add siege").click()
    page.get_by_label("Stores").fill("3")
    page.reload()
    page.click("#start")
    expect(page.locator("#panels-neutral")).to_contain_text("The siege")
    phone.click("text=On to the next battle")
    expect(phone.locator("#prompt h2")).to_contain_text("River Reeves: wait, or sortie?")
    expect(phone.locator(".army-summary > .side2")).to_contain_text("Morale")
    expect(phone.locator(".army-summary")).to_be_in_viewport()


def test_a_next_battle_that_was_deleted_can_be_set_up_again(start, gm):
    game = start("ford")
    game.post("acts", key="end", value="draw")
    sides = [{"name": name, "training": "Fair"} for name in ("Red", "Blue")]
    begun = gm.post(f"/editor/start?after={game.number}", json={"rules": "fudge", "sides": sides})
    assert "On to the next battle" in gm.get(f"{game.url}/gm").text
    gm.patch(f"/api{begun.json()['url']}", json={"deleted": True})
    verdict = gm.get(f"{game.url}/gm").text
    assert "On to the next battle" not in verdict
    assert "Set up the next battle" in verdict


def test_a_destroyed_army_of_a_rule_sets_own_does_not_come_to_the_next_battle(start, gm):
    sides = [
        {"name": "Horde", "training": "Superb", "troops": 100_000},
        {"name": "Picket", "training": "Superb", "troops": 1},
    ]
    game = start({"rules": "fudge", "options": {"casualties": True}, "sides": sides})
    game.answer(0)
    game.answer(0)
    sequel = gm.get(f"{game.url}/gm/papers/sequel").text
    assert "Nothing is left of Picket. Give that side a new army." in sequel
    assert '{"name":"Picket"}' in html.unescape(sequel)
    assert "sequel.yaml" not in gm.get(f"{game.url}/gm/papers").text


def test_advice_on_a_map_is_followed_with_one_click(start, page):
    game = start("millbrook")
    game.state()
    page.goto(game.url)
    page.click("[data-advise]")
    answer(page, ".advice button")


def test_a_double_click_rolls_once(start, page):
    game = start()
    page.goto(game.url)
    page.hover("[data-roll]")
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(page.locator("#prompt h2")).to_contain_text("River Reeves")
    page.wait_for_timeout(200)
    assert game.question()["seat"] == "side2"


def test_a_battle_is_played_by_keyboard_and_a_typed_roll_outlives_a_reload(start, page):
    page.goto(start().url)
    page.fill("[name=dice]", "++")
    page.reload()
    expect(page.locator("[name=dice]")).to_have_value("++")
    page.fill("[name=dice]", "++0-")
    page.keyboard.press("Enter")
    expect(page.locator("#prompt h2")).to_contain_text("River Reeves")
    expect(page.locator("[name=dice]")).to_be_focused()
    expect(page.locator("[name=dice]")).to_have_value("")
    page.keyboard.press("Enter")
    expect(page.locator(".clock")).to_have_text("Round 2")


def test_an_edit_left_open_while_play_goes_on_changes_only_what_was_touched(start, page):
    game = start()
    page.goto(game.url)
    page.click("text=Edit…")
    page.fill("#tool [name=troops]", "5,900")
    game.answer(-4)
    game.answer(2)
    expect(page.locator(".clock")).to_have_text("Round 2")
    shaken = page.inner_text("#panels-side1 .ladder b")
    assert shaken != "Good"
    page.click("text=Apply")
    expect(page.locator("#panels-side1")).to_contain_text("5,900")
    expect(page.locator("#panels-side1 .ladder b")).to_have_text(shaken)


@pytest.mark.usefixtures("at_home")
def test_a_shared_device_shows_no_secret_while_it_changes_hands(start, page):
    game = start("tern-ford", shared=True)
    page.goto(game.url)
    page.click("a.primary")
    expect(page.locator("#panels-side1")).to_contain_text("Strategy")
    expect(page.locator("#panels-side2")).not_to_contain_text("Strategy")
    answer(page, ".option, .primary")
    page.click(".pass")
    expect(page.locator("h1")).to_have_text("Pass the device to The Fen Clans")
    assert "Strategy" not in page.content()
    page.click("a.primary")
    expect(page.locator("#panels-side2")).to_contain_text("Strategy")
    expect(page.locator("#panels-side1")).not_to_contain_text("Strategy")
    page.go_back()
    assert "/battles/" not in page.url


@pytest.mark.usefixtures("at_home")
def test_a_solo_player_sees_the_bots_army_only_by_peeking(page):
    page.click("[data-example=tern-ford] [data-solo]")
    page.check("#solo [value=drill]")
    page.click("#solo .primary")
    expect(page.locator("#panels-side2")).to_contain_text("drill bot")
    expect(page.locator("#panels-side2")).not_to_contain_text("Strategy")
    answer(page, ".option, .primary")
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("[data-peek]")
    expect(page.locator("#panels-side2")).to_contain_text("Strategy")
    expect(page.locator("#story")).to_contain_text("peeked")


def test_the_gm_hands_out_a_link_and_takes_it_back(start, page, browse):
    page.goto(start().url)
    page.click("[data-seats]")
    page.check("[name=side1][value=link]")
    player = browse(page.input_value("[data-link=side1]"), allow="403", **PHONE)
    assert "token" not in player.url
    answer(player, "[data-roll]")
    expect(page.locator("#story")).to_contain_text("Margrave's Host rolled")
    page.click("[data-revoke=side1]")
    expect(player.locator("h1")).to_have_text("That seat is not yours")


def test_battles_are_uploaded_renamed_copied_deleted_and_restored(fresh_site, browse):
    page = browse(fresh_site.link, **PHONE)

    def upload(text):
        file = {"name": "mine.yaml", "mimeType": "text/plain", "buffer": text.encode()}
        page.set_input_files("#upload input", file)

    def choose(action):
        page.locator("#battles li summary").first.click()
        page.locator("#battles li").first.get_by_text(action, exact=True).click()

    upload(example("ford").text.replace("training: Good", "training: Goood"))
    expect(page.locator("#upload .error")).to_contain_text(re.compile(r'mine.yaml:\d+.*"Good"'))
    upload(example("ford").text)
    page.wait_for_url("**/gm")
    page.click("nav >> text=Battles")
    page.wait_for_load_state()
    choose("Rename")
    page.fill("#rename input", "Tuesday")
    page.keyboard.press("Enter")
    names = page.locator("#battles li b")
    expect(names).to_have_text(["Tuesday"])
    choose("Copy")
    expect(names).to_have_text(["Tuesday (copy)", "Tuesday"])
    choose("Delete")
    expect(names).to_have_text(["Tuesday"])
    page.click("text=Restore")
    expect(names).to_have_count(2)
    assert fits(page)


@pytest.mark.usefixtures("at_home")
def test_names_are_shown_as_typed_everywhere(start, page):
    names = ["<script>alert(1)</script>", "{{7*7}} \"'&amp;</title>"]
    sides = [{"name": name, "training": "Good"} for name in names]
    game = start({"rules": "fudge", "name": names[0], "sides": sides})
    game.answer(1)
    game.answer(0)

    def shown(*places):
        for place in places:
            for name in names:
                expect(page.locator(place).first).to_contain_text(name)
        assert not page.locator("script:not([src^='/static/'])").count()

    page.reload()
    shown("#battles")
    page.goto(game.url)
    assert page.title().startswith(names[0])
    page.click("text=Credit a deed")
    page.click("[data-seats]")
    shown("#story", ".odds-bar", ".odds-chart title", "#tool", "#seats")
    game.post("finish")
    page.goto(f"{game.url}/gm/review")
    shown("#luck", ".odds-chart title", "#moment")


def test_without_a_map_the_gm_reaches_a_unit_from_a_list(start, page):
    page.goto(start("toy-box").url)
    page.select_option("[data-units]", index=1)
    page.locator("[data-tool*='kind=edit&unit=']").click()
    expect(page.locator("#tool form[data-unit]")).to_be_visible()


@pytest.mark.usefixtures("at_home")
def test_an_uploaded_scenarios_warnings_are_the_gms_until_play_begins(page, gm, tmp_path):
    file = tmp_path / "steep.yaml"
    file.write_text(
        "rules: fudge\nsides:\n- {name: Red, training: Fair, modifiers: {<b>uphill: -3}}\n"
        "- {name: Blue, training: Fair}\n"
    )
    page.set_input_files("#upload input", file)
    expect(page.locator("#warnings")).to_contain_text("<b>uphill")
    assert "warnings" not in gm.get(page.url.replace("/gm", "/side2")).text
    answer(page, "[data-roll]")
    expect(page.locator("#warnings")).to_have_count(0)
    assert "warnings" not in gm.get(page.url).text


def test_who_is_in_reach_is_a_note_beneath_the_question(start, gm):
    sides = [
        {"name": name, "units": [{"name": name, "equipment": ["rifle"], "at": at}]}
        for name, at in (("Red", "10,10"), ("Blue", "10,20"))
    ]
    game = start({"rules": "fudgewar", "table": {}, "sides": sides})
    while "may shoot" not in (question := game.question())["prompt"]:
        game.answer("done" if "done" in str(question["form"]) else {})
    assert re.search(
        r'may shoot\.<a [^>]*></a></span></h2>\s*<p class="hint">In reach',
        gm.get(f"{game.url}/gm").text,
    )
