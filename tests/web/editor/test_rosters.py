"""Units from a spreadsheet, and back to one."""

import base64
import re

import pytest
from playwright.sync_api import expect

from tests.files.rosters.cases import CASES, assert_right

CELLS = "Muster of the fens\nUnit\tHeads\tQuality\nLevy\t8,000\tpoor\nTrolls\t90\tFair\n"
UNITS = [
    {"name": "Levy", "troops": 8000, "training": "Poor"},
    {"name": "Trolls", "troops": 90, "training": "Fair"},
]


def test_pasted_cells_are_previewed_corrected_taken_and_written_for_the_other_side(editor, page):
    editor.open("example=giants")
    editor.press("Spreadsheet…", editor.side(1))
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Paste cells").fill(CELLS)
    expect(dialog).to_contain_text('Ignored column B ("Heads")')
    expect(dialog).to_contain_text('Skipped row 1 ("Muster of the fens")')
    dialog.get_by_label("Column Heads").select_option("troops")
    expect(dialog.get_by_role("cell")).to_have_text(
        ["Levy", "8,000", "Poor", "Trolls", "90", "Fair"]
    )
    editor.press("Replace with 2 units")

    editor.press("Spreadsheet…", editor.side(1))
    with page.expect_download() as download:
        editor.press("As XLSX")
    editor.press("Close")
    editor.press("Spreadsheet…", editor.side(2))
    dialog.get_by_label("Or open a file").set_input_files(download.value.path())
    expect(dialog.get_by_label("Column troops")).to_have_value("troops")
    editor.press("Add 2 units")
    first, second = editor.download()["sides"]
    assert first["units"] == UNITS
    assert second["units"][3:] == UNITS


def test_typing_keeps_corrections_and_the_other_side_gets_an_empty_box(editor, page):
    editor.open("example=giants")
    editor.press("Spreadsheet…", editor.side(1))
    dialog = page.get_by_role("dialog")
    box = dialog.get_by_label("Paste cells")
    box.fill(CELLS)
    dialog.get_by_label("Column Heads").select_option("troops")
    box.fill(CELLS + "Ogres\t7\tGood\n")
    expect(dialog.get_by_role("cell").nth(7)).to_have_text("7")
    box.fill("Heads\tUnit\tQuality\n12\tWolves\tGood\n")
    expect(dialog.get_by_role("cell")).to_have_text(["12", "Wolves", "Good"])
    editor.press("Close")
    editor.press("Spreadsheet…", editor.side(2))
    expect(box).to_have_value("")
    expect(dialog.get_by_role("cell")).to_have_count(0)


@pytest.mark.parametrize("query", ["rules=fudge", "example=ford"])
def test_units_take_the_place_of_a_sides_total_of_troops(editor, page, query):
    editor.open(query)
    editor.press("Spreadsheet…", editor.side(1))
    page.get_by_label("Paste cells").fill(CELLS.replace("Heads", "Troops"))
    page.get_by_role("button", name=re.compile("(Take|Replace with) 2 units")).click()
    editor.settle()
    expect(editor.status).to_contain_text("Ready")
    side = editor.download()["sides"][0]
    assert (side["units"], "troops" in side) == (UNITS, False)


def test_a_faulty_cell_is_named_and_its_unit_comes_as_typed(gm):
    cells = "Name;Troops\nWölfe;many\n".encode("cp1252")
    preview = gm.post("/editor/rosters/fudge?name=pack.csv", content=cells).json()
    assert preview["units"] == [{"name": "Wölfe", "troops": "many"}]
    assert preview["problems"][0].startswith('pack.csv, B2: "many" is not a whole number')


def test_a_column_can_be_ignored(gm):
    preview = gm.post("/editor/rosters/fudge?column=2:&column=1:troops", content=CELLS).json()
    assert preview["keys"] == ["name", "troops", None]


def test_a_name_that_looks_like_a_formula_is_written_as_text(gm):
    written = gm.post("/editor/rosters/fudge/csv", json={"units": [{"name": "=1+1"}]}).json()
    assert base64.b64decode(written).decode("utf-8-sig").split() == ["name", "'=1+1"]


@pytest.mark.parametrize(
    ("units", "said"), [([], "no units"), ([{"colour": {"a": 1}}], "Mend it"), ("x", "no units")]
)
def test_a_side_that_cannot_be_written_says_why(gm, units, said):
    refusal = gm.post("/editor/rosters/fudge/xlsx", json={"units": units})
    assert (refusal.status_code, said in refusal.json()["error"]) == (422, True)


@pytest.mark.slow
def test_the_import_reads_or_refuses_each_roster_as_the_terminal_does(gm):
    for name, case in CASES.items():
        found = gm.post(
            f"/editor/rosters/{case.rules}", params={"name": name}, content=case.data
        ).json()
        problems = [found["error"]] if "error" in found else found["problems"]
        assert_right(case, found.get("units"), found.get("notes"), problems)


def test_a_table_with_one_known_heading_can_be_put_right_by_naming_another(gm):
    cells = "Realm,Name,Foot\nOrm,First,2100"
    preview = gm.post("/editor/rosters/fudge?column=2:troops", content=cells).json()
    assert (preview["units"], preview["problems"]) == ([{"name": "First", "troops": 2100}], [])


def test_a_place_is_in_the_measure_of_its_heading(gm):
    preview = gm.post("/editor/rosters/orders", content='Type,At (cm)\nlevy,"30,12.5"').json()
    assert preview["units"][0]["at"] == "30cm,12.5cm"
