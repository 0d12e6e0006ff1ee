"""Armies of regiments: their editors, their library, and their way from battle to battle."""

import re

import pytest
from playwright.sync_api import expect

from warroom.library.store import ANY_RULES
from warroom.play.registry import rule_set_ids

VALMARK = [
    {"name": "Shire Levy", "troops": 1200, "quality": "Good"},
    {"name": "Longbows", "troops": 400, "kind": "archers", "quality": "Good"},
]
RAIDERS = [{"name": "Raiders", "troops": 300, "quality": "Poor"}]


def battle_of(first=VALMARK, second=RAIDERS, **more):
    sides = [
        {"name": "Valmark", "army": {"regiments": first}},
        {"name": "Sarn", "army": {"regiments": second}},
    ]
    return {"rules": "fudge", "sides": sides, **more}


def card(page, rules):
    return page.locator(f".preview[data-rules={rules}]")


def regiment(editor, side, place):
    return editor.side(side).locator(".regiments > ol > li").nth(place)


def troops_in_the_editor(editor, side):
    rows = editor.side(side).locator(".regiments li").all()
    return {
        row.get_by_label("Name").input_value(): int(row.get_by_label("Troops").input_value())
        for row in rows
    }


def first_sides_account(page):
    """Each regiment's row of the table at the battle's end, by its columns' headings."""
    headings = page.locator(".accounts thead th").all_text_contents()[1:]
    rows = {}
    for row in page.locator(".accounts tbody.side1 tr").all()[1:]:
        cells = (re.sub(r"\D", "", each) or 0 for each in row.locator("td").all_text_contents())
        name = row.locator("th").text_content().strip()
        rows[name] = dict(zip(headings, map(int, cells), strict=True))
    return rows


def test_one_army_goes_through_fudge_and_grid_to_a_yfb_siege_without_retyping(editor, page, gm):
    page.goto(f"{editor.url}/armies")
    page.get_by_role("link", name="New army").click()
    page.get_by_role("textbox", name="Army", exact=True).fill("Marchers")
    rows = page.locator(".regiments li")
    rows.first.get_by_label("Name").fill("Shire Levy")
    rows.first.get_by_label("Troops").fill("4,800")
    editor.press("Add regiment")
    page.keyboard.type("Longbows")
    rows.last.get_by_label("Troops").fill("1600")
    rows.last.get_by_label("Kind").select_option("archers")
    editor.press("Save the army")
    saved = page.get_by_role("article", name="Marchers")
    expect(saved).to_contain_text("6,400 troops in 2 regiments")
    saved.get_by_role("link", name="Take into battle").click()

    army = {"Shire Levy": 4800, "Longbows": 1600}
    for rules in ("fudge", "grid", "yfb"):
        editor.settle()
        assert troops_in_the_editor(editor, 1) == army
        if rules == "yfb":
            page.get_by_label("Held by").fill("Blue")
            page.get_by_label("Walls").fill("12")
            editor.settle()
        card(page, rules).get_by_role("button", name="Fight").click()
        page.wait_for_url(re.compile(r"/battles/\d+/gm$"))
        number = int(page.url.split("/")[-2])
        assert next(b for b in gm.get("/api/battles").json() if b["id"] == number)["rules"] == rules
        if rules == "yfb":
            expect(page.locator("#table")).to_contain_text(re.compile("siege", re.IGNORECASE))
        editor.press("Finish it")
        expect(page.locator(".accounts")).to_be_visible(timeout=120_000)
        account = first_sides_account(page)
        assert {name: row["Began"] for name, row in account.items()} == army
        assert all(row["Began"] == sum(row.values()) / 2 for row in account.values())
        left = {name: row["Standing"] + row.get("Fled", 0) for name, row in account.items()}
        army = {name: troops for name, troops in left.items() if troops}
        if rules != "yfb":
            page.get_by_role("link", name="Report and survivors").click()
            page.locator("#survivors-1").get_by_role("link", name="Against a fresh enemy").click()
    assert sum(army.values()) < 6400


@pytest.mark.usefixtures("at_home")
def test_a_quick_battle_is_compared_under_every_rule_set(editor, page):
    page.fill("#horse-0", "250")
    page.click("text=Compare the rules side by side")
    editor.settle()
    assert troops_in_the_editor(editor, 1) == {"Foot": 750, "Horse": 250}
    expect(card(page, "fudge").locator(".forecast")).to_contain_text(re.compile(r"%.*About", re.S))
    expect(page.locator(".preview button.picture")).to_have_count(len(rule_set_ids()))
    card(page, "grid").get_by_role("button", name="How it is fielded").click()
    expect(page.get_by_role("dialog").get_by_role("row", name="Horse 250")).to_be_visible()


def test_the_form_takes_a_sides_colour_from_its_name(editor, page):
    page.goto(f"{editor.url}/editor/armies")
    editor.side(1).get_by_label("Side", exact=True).fill("Green Company")
    green = "rgb(37, 99, 47)"
    expect(editor.side(1).locator("h2 .mark")).to_have_css("background-color", green)
    expect(regiment(editor, 1, 0).locator("svg .body")).to_have_css("fill", green)


def test_a_fault_in_a_regiment_is_shown_in_its_row_and_stops_the_fight(editor, page):
    page.goto(f"{editor.url}/editor/armies")
    regiment(editor, 2, 1).get_by_label("Troops").fill("-5")
    expect(regiment(editor, 2, 1)).to_contain_text("is too low. Use 1 or more.")
    page.reload()
    expect(card(page, "fudge")).to_contain_text("Mend what is marked above")
    card(page, "fudge").get_by_role("button", name="Fight").click()
    expect(regiment(editor, 2, 1).get_by_label("Troops")).to_be_focused()


def test_rules_that_cannot_field_an_army_say_why_and_the_others_stay_on_offer(editor, page, start):
    game = start(battle_of([VALMARK[0] | {"grid": {"attack": "lots"}}]))
    page.goto(f"{editor.url}/editor/armies?battle={game.number}")
    expect(card(page, "grid").locator(".error")).to_contain_text(re.compile("Valmark.+Shire Levy"))
    expect(card(page, "grid").get_by_role("button", name="Fight")).to_be_disabled()
    expect(card(page, "yfb").locator("button.picture")).to_be_visible()


def test_a_fielded_scenario_is_adjusted_and_still_counts_by_regiment(editor, page):
    page.goto(f"{editor.url}/editor/armies")
    card(page, "fudge").get_by_role("button", name="Adjust first").click()
    page.get_by_role("textbox", name="Notes").fill("At dawn.")
    editor.settle()
    expect(page.locator("[data-path*=fielding]")).to_have_count(0)
    editor.press("Start the battle")
    editor.press("Finish it")
    expect(page.locator(".accounts")).to_be_visible()
    began = {name: row["Began"] for name, row in first_sides_account(page).items()}
    assert began == {"Foot": 700, "Archers": 200, "Horse": 100}


def test_a_character_who_was_only_a_name_is_given_a_skill(editor, page, start):
    game = start(battle_of([VALMARK[0] | {"characters": ["Brannoc"]}]))
    page.goto(f"{editor.url}/editor/armies?battle={game.number}")
    row = regiment(editor, 1, 0)
    expect(row.locator(".extras")).to_have_text("with Brannoc")
    row.locator("summary").first.click()
    row.get_by_role("button", name="Brannoc").click()
    row.get_by_label("Add to skills").fill("sword")
    page.keyboard.press("Enter")
    row.get_by_label("Sword", exact=True).fill("Great")
    (levy,) = editor.download()["sides"][0]["army"]["regiments"]
    assert levy["characters"] == [{"name": "Brannoc", "skills": {"sword": "Great"}}]


def test_regiments_are_pasted_from_a_spreadsheet(editor, page):
    page.goto(f"{editor.url}/editor/armies")
    editor.press("Spreadsheet…", editor.side(2))
    page.get_by_label("Paste cells").fill("Creature\tCount\tHP\nOgres\t25\t55")
    editor.press("Replace with 1 regiment")
    expect(editor.side(2)).to_contain_text("25 troops in 1 regiment, worth 125 soldiers")


def test_an_army_is_renamed_in_the_library_and_its_regiments_keep_their_ids(gm, site):
    first = gm.put("/armies/any?name=Levy", json={"army": VALMARK}).json()["id"]
    (army,) = (
        each.side["army"] for each in site.services.library.armies(ANY_RULES) if each.id == first
    )
    army["regiments"][0]["name"] = "Old Guard"
    gm.put(f"/armies/any?name=Guard&was={first}", json={"army": army}).raise_for_status()
    kept = {each.name: each.side["army"] for each in site.services.library.armies(ANY_RULES)}
    assert "Levy" not in kept
    assert kept["Guard"]["regiments"][0]["id"] == "shire-levy"


def test_a_worth_that_hit_points_gave_is_not_written_down(gm):
    ogres = {"name": "Ogres", "troops": 25, "hp": 59}
    written = gm.post("/editor/yaml", json=battle_of([ogres], [ogres | {"worth": 2}])).text
    assert written.count("hp: 59") == 2
    assert written.count("worth:") == 1


def test_a_file_of_armies_opens_as_armies_even_with_a_fault(gm):
    for troops in ("12", "many"):
        text = f"rules: grid\nsides:\n- {{name: A, Army: [{{name: B, troops: {troops}}}]}}\n"
        text += "- {name: C, army: [{name: D, troops: 9}]}"
        assert "army" in gm.post("/editor/upload", content=text).json()["sides"][0]


def test_a_destroyed_army_does_not_come_to_the_next_battle(start, gm):
    horde = [{"name": "Horde", "troops": 100_000, "quality": "Superb"}]
    game = start(battle_of(horde, [{"name": "Picket", "troops": 1, "quality": "Superb"}]))
    game.answer(0)
    game.answer(0)
    sequel = gm.get(f"{game.url}/gm/papers/sequel").text
    assert "Nothing is left of Sarn. Give that side a new army." in sequel
    assert "Picket" not in sequel


def test_a_battle_of_a_rule_sets_own_units_is_offered_under_other_rules(start, gm):
    offered = gm.get(f"/editor/armies?battle={start('giants').number}").text
    assert "Slate miners" in offered
    assert "on how these armies were carried over" in offered


@pytest.mark.parametrize("rules", rule_set_ids())
def test_names_stay_text_in_a_preview(gm, rules):
    draft = battle_of([{"name": "<i>Levy</i>", "troops": 500}], field="hills")
    preview = gm.post(f"/editor/armies/previews/{rules}", json=draft).raise_for_status().text
    assert "&lt;i&gt;Levy" in preview
    assert "<i>" not in preview


def test_horse_and_archers_cannot_outnumber_a_quick_armys_troops(gm):
    side = {"name": "Orcs", "troops": 100, "quality": "Fair"}
    sides = [side | {"horse": 80, "archers": 30}, side | {"name": "Elves"}]
    refused = gm.post("/api/battles", json={"quick": {"rules": "fudge", "sides": sides}}).json()
    assert refused["problems"][0]["path"] == ["quick", "sides", 0, "troops"]
    assert "Give 110 or more" in refused["error"]
