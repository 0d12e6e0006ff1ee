"""Giving a side a plan and a temper in the editor, in a real browser."""

from playwright.sync_api import expect


def test_a_designer_gives_a_side_a_scheme_a_temper_and_a_group_of_its_own(editor):
    editor.open("example=millbrook")
    side = editor.side(1)
    side.get_by_text("Plan and temper").click()
    plan = side.locator(".side-plan")
    plan.get_by_label("Plan", exact=True).select_option("hold")
    plan.get_by_label("Temper").select_option("cautious")
    editor.press("Add group", plan)
    plan.get_by_label("Name").fill("Riders")
    plan.get_by_label("Posture").select_option("flank")
    plan.get_by_label("Add a unit to the group").select_option("Lancers")
    editor.press("Point on the map", plan)
    editor.click(20.5, 4.5)
    editor.settle()
    expect(editor.status).to_contain_text("Ready")
    written = editor.download()["sides"][0]
    riders = {"name": "Riders", "posture": "flank", "units": ["Lancers"], "at": "U5"}
    assert written["plan"] == {"scheme": "hold", "groups": [riders]}
    assert written["temper"] == "cautious"

    editor.press("Remove", plan)
    plan.get_by_label("Plan", exact=True).select_option("")
    editor.settle()
    assert "plan" not in editor.download()["sides"][0]
