"""Writing house rules and events in a real browser, and keeping a set of rules in the library."""

import os

from playwright.sync_api import expect
from ruamel.yaml import YAML

from tests.web.editor.conftest import Editor


def field(within, label):
    return within.get_by_label(label, exact=True).first


def card(page, name):
    return page.get_by_role("region", name=name, exact=True)


def write_boar_spears(editor, rules):
    editor.press("Add house rule", rules)
    field(rules, "Name").fill("Boar <b>spears")
    field(rules, "Add whom it is for").fill("Foresters")
    editor.page.keyboard.press("Enter")
    field(rules, "Add a situation").select_option("against cavalry")
    field(rules, "Add a situation").select_option("in <terrain>")
    field(rules, "In: which terrain").fill("woods")
    field(rules, "Whether in …").select_option("Unless")
    field(rules, "Attack").fill("2")
    field(rules, "Add an effect").select_option("damage")
    field(rules, "How damage changes").select_option("times")
    field(rules, "Damage").fill("1.5")


BOAR_SPEARS = {
    "name": "Boar <b>spears",
    "for": ["Foresters"],
    "when": ["against cavalry", "not in woods"],
    "add": {"attack": 2},
    "multiply": {"damage": 1.5},
}


def test_a_designer_ticks_field_rules_changes_one_and_writes_a_rule_of_their_own(editor, page):
    editor.open("example=millbrook")
    rules = card(page, "House rules")
    rules.get_by_label("Field rules").check()
    write_boar_spears(editor, rules)
    expect(rules.locator(".rows")).to_contain_text("+2 attack, damage \u00d71.5 for Foresters when")
    rules.locator(".rows").get_by_role("button", name="field rules").click()
    editor.press("Change Height")
    field(rules, "Attack").fill("9")
    editor.settle()
    expect(editor.status).to_contain_text("Ready")
    shipped, boar, height = sorted(editor.download()["house_rules"], key=lambda e: len(e) > 1)[:3]
    assert shipped == {"name": "field rules"}
    by_name = {each["name"]: each for each in (boar, height)}
    assert by_name[BOAR_SPEARS["name"]] == BOAR_SPEARS
    assert by_name["Height"]["add"]["attack"] == 9

    page.reload()
    expect(rules.get_by_label("Field rules")).to_be_checked()
    rules.get_by_label("Field rules").uncheck()
    expect(rules.locator(".rows b")).to_have_text([BOAR_SPEARS["name"], "Height"])


def test_a_gm_writes_a_secret_event_from_lists_and_sees_it_pending_at_the_table(editor, page):
    editor.open("example=millbrook")
    events = card(page, "Events")
    editor.press("Add event", events)
    expect(events).to_contain_text("This event does nothing")
    field(events, "Name").fill("Treachery")
    field(events, "Trigger").select_option("On losses")
    field(events, "Who loses").select_option("Thornwick")
    field(events, "How much").select_option("a third")
    field(events, "Add to change sides").select_option("Free Company")
    field(events, "Add to arrive").select_option("Lancers")
    field(events, "Add a modifier").select_option("command")
    field(events, "Command").fill("-2")
    field(events, "Add to for").select_option("Thornwick")
    field(events, "Secret until it fires").check()
    field(events, "Add to known to").select_option("Aldermoor")
    editor.settle()
    expect(editor.status).to_contain_text("Ready")
    assert editor.download()["events"] == [
        {
            "name": "Treachery",
            "when": "Thornwick has lost a third",
            "arrive": ["Lancers"],
            "change_sides": ["Free Company"],
            "add": {"command": -2},
            "for": ["Thornwick"],
            "secret": True,
            "known_to": ["Aldermoor"],
        }
    ]
    field(events, "Trigger").select_option("At a time")
    field(events, "Which turn").fill("190")
    expect(editor.status).to_have_text("Ready, with 1 warning")
    field(events, "Which turn").fill("3")
    editor.settle()
    editor.press("Start the battle")
    page.wait_for_url("**/battles/**")
    expect(page.locator("body")).to_contain_text("turn 3 (secret)")


def test_an_event_of_armies_is_checked_and_follows_the_regiments_that_there_are(editor, page):
    editor.open("example=cinder-hill")
    events = card(page, "Events")
    editor.press("Add event", events)
    field(events, "Add to arrive").select_option("Foresters")
    expect(editor.status).to_contain_text("Ready")
    editor.side(1).locator("input[value=Foresters]").fill("Woodsmen")
    expect(events).to_contain_text('"Foresters" is not a regiment')
    editor.press("Remove Foresters", events)
    field(events, "Add to arrive").select_option("Woodsmen")
    expect(editor.status).to_contain_text("Ready")


def test_a_campaign_offers_its_own_places_and_the_sets_of_the_rules_that_are_chosen(editor, page):
    editor.open("example=wend-valley")
    events, rules = card(page, "Events"), card(page, "House rules")
    expect(rules.get_by_label("Field rules")).to_have_count(0)
    field(page, "Rules for battles").select_option("grid")
    rules.get_by_label("Field rules").check()
    editor.press("Add event", events)
    field(events, "Trigger").select_option("When a place is taken")
    field(events, "Which place").select_option("Wendmouth")
    field(events, "Taken by").select_option("The Hill Clans")
    field(events, "The war ends").select_option("The Hill Clans wins")
    editor.settle()
    expect(editor.status).to_contain_text("Ready")
    stated = editor.download()
    assert stated["house_rules"] == [{"name": "field rules"}]
    assert stated["events"] == [
        {"name": "Event 1", "when": "The Hill Clans takes Wendmouth", "end": "The Hill Clans"}
    ]


def test_a_set_is_written_downloaded_deleted_loaded_and_ticked(browse, fresh_site, tmp_path):
    page = browse(fresh_site.link, visit=False)
    editor = Editor(page, fresh_site.url)
    page.goto(f"{editor.url}/editor")
    page.get_by_role("link", name="New set").click()
    field(page, "Name").fill("Tuesday club")
    field(page, "Written for").select_option("grid")
    write_boar_spears(editor, card(page, "Its rules"))
    editor.settle()
    stated = editor.download()
    assert stated == {"name": "Tuesday club", "rules": "grid", "house_rules": [BOAR_SPEARS]}

    page.get_by_role("link", name="Done").click()
    sets = card(page, "Your house rules")
    expect(sets).to_contain_text("1 rule for grid")
    editor.press("Delete Tuesday club")
    expect(sets).to_contain_text("1 deleted set")
    YAML().dump(stated, file := tmp_path / "club.yaml")
    page.locator("#upload-set").set_input_files(os.fspath(file))
    expect(page.locator("#title")).to_have_text("Tuesday club")

    editor.open("example=millbrook")
    rules = card(page, "House rules")
    rules.get_by_label("Tuesday club").first.check()
    expect(rules.locator(".rows b")).to_have_text([BOAR_SPEARS["name"]])
    rules.get_by_label("Field rules").check()
    editor.press("Keep as a set…")
    field(page, "The set's name").fill("Club and field")
    editor.press("Keep")
    expect(rules).to_contain_text("2 rules for grid")
    editor.settle()
    assert BOAR_SPEARS | {"source": "Tuesday club"} in editor.download()["house_rules"]
