"""Setting up a battle in a real browser."""

import re

from playwright.sync_api import expect


def field(within, label):
    return within.get_by_label(label, exact=True).first


def test_a_gm_sets_up_a_battle_sees_the_odds_move_and_starts_it(editor, page, site):
    editor.open("rules=fudge")
    red, chances = editor.side(1), page.locator("#odds:not(.stale) b")
    expect(chances).to_have_text([re.compile(r"[345]\d%")] * 2)

    field(red, "Name").fill("<b>{{7*7}}")
    field(red, "Training").select_option("Good")
    field(red, "Add to modifiers").fill("Surprised")
    page.keyboard.press("Enter")
    field(red, "Add to modifiers").fill("a dragon")
    page.keyboard.press("Enter")
    field(red, "A dragon").press("ArrowUp")
    # Good, less 1 for the surprise and plus 2 for the dragon.
    expect(red.locator(".figures").first).to_contain_text("Fighting AbilityGreat")
    expect(chances.first).to_have_text(re.compile(r"[789]\d%"))
    expect(page.locator("#odds")).to_contain_text("<b>{{7*7}}")

    editor.press("Start the battle")
    page.wait_for_url("**/battles/**")
    assert site.services.library.battles()[0].sides == ("<b>{{7*7}}", "Blue")


def test_a_slip_is_told_beside_its_field_and_survives_a_reload(editor, page):
    editor.open("example=giants")
    editor.side(2).get_by_role("button", name="Slate miners").click()
    field(editor.unit(2), "Troops").fill("5oo")
    told = re.compile('"5oo" is not a whole number')
    expect(field(editor.unit(2), "Troops")).to_have_accessible_description(told)

    field(editor.side(1), "Add to modifiers").press_sequentially("fog")
    page.reload()
    expect(editor.status).to_have_text("1 thing to mend")
    expect(field(editor.side(1), "Fog")).to_have_value("1")
    expect(editor.side(2)).to_contain_text(re.compile('Slate miners . Troops: "5oo"'))
    editor.press("Start the battle")
    troops = field(editor.unit(2), "Troops")
    expect(troops).to_be_focused()
    expect(troops).to_have_value("5oo")
    troops.fill("1,500")
    expect(editor.status).to_contain_text("Ready")
    assert editor.download()["sides"][1]["units"][1]["troops"] == 1500

    page.goto(f"{editor.url}/editor")
    expect(page.locator("#drafts")).to_contain_text("Fell Folk against Dale Muster")


def test_units_are_duplicated_moved_removed_and_brought_back(editor):
    editor.open("example=giants")
    names = editor.side(2).locator(".rows b")
    editor.side(2).get_by_role("button", name="Shepherds").click()
    editor.press("Duplicate")
    editor.press("Down")
    moved = ["Shepherds", "Slate miners", "Shepherds 2", "Warden's guard"]
    expect(names).to_have_text(moved)
    editor.side(2).get_by_role("button", name="Slate miners").click()
    editor.press("Remove")
    expect(names).to_have_text(["Shepherds", "Shepherds 2", "Warden's guard"])
    editor.press("Undo")
    assert [unit["name"] for unit in editor.download()["sides"][1]["units"]] == moved


def test_a_leader_and_a_siege_exist_only_while_they_are_filled_in(editor):
    editor.open("rules=fudge")
    tactics = field(editor.side(1), "Tactics")
    tactics.select_option("Great")
    editor.press("Add siege")
    scenario = editor.download()
    assert (scenario["sides"][0]["leader"], scenario["siege"]) == ({"tactics": "Great"}, {})
    tactics.select_option("")
    editor.press("Remove siege")
    scenario = editor.download()
    assert not {"leader", "siege"} & {*scenario, *scenario["sides"][0]}


def test_an_army_is_saved_and_fights_again_on_the_other_side(editor, page):
    editor.open("example=giants")
    editor.press("Save or load…", editor.side(1))
    editor.press("Save")
    expect(page.locator("#toast")).to_have_text("Fell Folk is saved.")

    editor.open("rules=fudge")
    editor.press("Save or load…", editor.side(2))
    editor.press("Field Fell Folk")
    expect(editor.side(2).locator(".rows b").first).to_have_text("Hill giants")

    page.goto(f"{editor.url}/armies")
    row = page.get_by_role("listitem").filter(has_text="Fell Folk")
    editor.press("Delete Fell Folk", row)
    expect(row.get_by_role("link")).to_have_count(0)
    page.reload()
    page.get_by_text(re.compile("deleted arm")).click()
    editor.press("Restore Fell Folk")
    row.get_by_role("link", name="Use in a new scenario").click()
    expect(editor.side(1).get_by_role("heading")).to_have_text("Fell Folk")


def test_a_file_with_faults_opens_to_be_mended(editor, page):
    text = "Rules: Fudge\nSides:\n- {Name: Ülm, Training: goood, Motto: on}\n"
    text += "- {name: Bern, training: fair}\n"
    page.goto(f"{editor.url}/editor")
    file = {"name": "war.yaml", "mimeType": "text/yaml", "buffer": text.encode("cp1252")}
    page.get_by_label("Open a file").set_input_files(file)
    expect(editor.status).to_have_text("2 things to mend")
    expect(page.get_by_text("was read as Windows-1252")).to_be_visible()
    expect(field(editor.side(1), "Training")).to_have_accessible_description(re.compile('"Good"'))
    field(editor.side(1), "Training").select_option("Good")
    editor.press("Remove", editor.side(1))
    expect(editor.status).to_have_text("Ready")
    assert editor.download()["sides"][0] == {"name": "Ülm", "training": "Good"}


def test_the_march_planner_follows_the_typing(editor, page):
    page.goto(f"{editor.url}/calculators/march")
    result = page.get_by_role("region", name="The result")
    editor.press("Remove all")
    editor.press("Add leg")
    field(page, "Km").fill("far")
    expect(field(page, "Km")).to_have_accessible_description(re.compile('"far"'))
    field(page, "Km").fill("110")
    field(page, "Forced").check()
    # Average foot are forced to 55 km a day.
    expect(result).to_contain_text("110 km in 2 days")
    page.reload()
    expect(result).to_contain_text("110 km in 2 days")


def test_a_draft_is_taken_to_the_lab_and_is_still_there_on_the_way_back(editor):
    editor.open("example=ford")
    editor.side(1).get_by_label("Name").first.fill("Night Watch")
    editor.press("Playtest")
    expect(editor.page.get_by_text("Night Watch against River Reeves")).to_be_visible()
    editor.page.go_back()
    expect(editor.side(1).get_by_label("Name").first).to_have_value("Night Watch")


def test_a_character_is_given_skills_in_one_line(editor, page):
    editor.open("rules=fudge")
    editor.press("Add character", editor.side(1))
    sheet = editor.unit(1)
    field(sheet, "Name").fill("Brannoc")
    field(sheet, "Add to skills").fill("long sword Great, bow: +7; fast talk")
    page.keyboard.press("Enter")
    field(sheet, "Fast talk").fill("65%")
    field(sheet, "Health").select_option("Hurt")
    skills = {"long sword": "Great", "bow": "+7", "fast talk": "65%"}
    stated = editor.download()["sides"][0]["characters"]
    assert stated == [{"name": "Brannoc", "skills": skills, "health": "hurt"}]
