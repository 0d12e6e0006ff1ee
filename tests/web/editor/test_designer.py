"""FudgeWar's unit designer is the editor's form for one unit, with that unit's figures."""

import re

from playwright.sync_api import expect


def test_a_rifleman_is_designed_and_priced_before_the_enemy_has_an_army(editor, page):
    editor.open("rules=fudgewar")
    for side in (1, 2):
        editor.press("Remove all", editor.side(side))
    editor.side(1).get_by_label("Add a unit by type").select_option("warrior")
    unit = editor.unit(1)
    unit.locator("summary").click()
    unit.get_by_label("Name", exact=True).fill("Rifleman")
    unit.get_by_label("Offense").select_option("Good")
    unit.get_by_label("Defense").select_option("Fair")
    # Four Fair traits at 8, and Good at twice 10 as it is above Training: 52 / 5, rounded up.
    cost = unit.locator(".figures dl > div").filter(has=page.get_by_text("Cost", exact=True))
    expect(cost.locator("dd > :first-child")).to_have_text(re.compile(r"^11\b"))
    expect(cost.get_by_role("listitem").filter(has_text="Offense")).to_contain_text("20")

    unit.get_by_label("Offense").select_option("Superb")
    rule = re.compile("Only heroes and commanders may have Superb skills")
    expect(unit.get_by_label("Offense")).to_have_accessible_description(rule)
    unit.get_by_label("Offense").select_option("Good")
    unit.get_by_label("Add to equipment").fill("rifel")
    page.keyboard.press("Enter")
    expect(unit).to_contain_text('Did you mean "rifle"?')
    unit.get_by_label("Equipment 1", exact=True).fill("rifle")
    expect(cost.get_by_role("listitem").filter(has_text="rifle")).to_be_visible()

    editor.side(2).get_by_label("Add a unit by type").select_option("hero")
    page.locator("#battle").get_by_label("Points", exact=True).fill("100")
    unit.get_by_label("Count").fill("50")
    expect(editor.side(1)).to_contain_text("may not cost more than its points limit")
    expect(unit.locator(".figures")).not_to_have_class(re.compile("stale"))
    unit.get_by_label("Count").fill("5")
    editor.press("Start the battle")
    page.wait_for_url("**/battles/**")
