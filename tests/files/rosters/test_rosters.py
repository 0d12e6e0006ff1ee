import zipfile
from contextlib import suppress
from io import BytesIO

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from xlsxwriter import Workbook

import warroom
from tests.conformance.driving import begin, every_example
from tests.files.rosters.books import ods, ods_row, xlsx
from warroom.engine.models import validate
from warroom.files import scenarios
from warroom.files.rosters import reading, writing
from warroom.files.rosters.columns import unit_model

CLEAN = (
    "name,troops,training,scale\nFen levy,8000,Poor,0\nL\u2019épée,450,Great,0\nMöwen,90,Fair,2\n"
)
ARMY = [("Fen levy", 8000, -2, 0), ("L\u2019épée", 450, 2, 0), ("Möwen", 90, 0, 2)]
UNTIDY = (
    "Host of the Fens,,,,,\n,,,,,\n, REGIMENT ,Quality,No. of men,Scale,Remarks\n"
    ',Fen levy, poor ,"8,000",0,"wet,\nand cold"\n,,,,,\n,L\u2019épée,GREAT,450,0,\n'
    ',Möwen,Fair (0),90,+2,\n,Total,,"8,540",,\n'
)
SCENARIO = "rules: fudge\nsides:\n- {name: Red, units: '%s'}\n- {name: Blue, training: Fair}"


def army(source, **more):
    roster = reading.read(source, "army", "fudge", **more)
    assert not roster.problems
    units = (validate(unit_model("fudge"), unit) for unit in roster.units)
    return [(unit.name, unit.troops, unit.training, unit.scale) for unit in units]


def faults(source):
    try:
        return "\n".join(map(str, reading.read(source, "army", "fudge").problems))
    except warroom.BadInput as error:
        return str(error)


ROWS = [line.split(",") for line in CLEAN.splitlines()]
PADDING = (
    '<table:table-row table:number-rows-repeated="1048000">'
    '<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
)
SAVED = {
    "clean": CLEAN.encode(),
    "German Excel": CLEAN.replace(",", ";").replace("8000", "8.000").encode("cp1252") + b";;;\r\n",
    "Unicode text": CLEAN.replace(",", "\t").replace("8000", '"8,000"').encode("utf-16"),
    "stated separator": "sep=;\n" + CLEAN.replace(",", ";"),
    "title and total": UNTIDY.replace("\n", "\r\n").encode("utf-8-sig"),
    "unlabelled total": CLEAN + ",8540,,\n",
    "Markdown": "# Fens\n\n| **Unit** | Men | Training | Scale |\n|:--|--:|---|---|\n"
    "| Fen levy | 8\u202f000 | -2 | 0 |\n| L\u2019épée | 450 | +2 | 0 |\n"
    "| *Möwen* | 90 | 0 | 2 |\n",
    "XLSX": xlsx(Notes={"A1": ["hello"]}, Army={f"C{n}": row for n, row in enumerate(ROWS, 4)}),
    "ODS": ods("".join(map(ods_row, ROWS)) + PADDING),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_roster_is_the_same_army_however_it_was_saved(way):
    assert army(SAVED[way]) == ARMY


def test_what_is_ignored_is_reported():
    assert reading.read(UNTIDY, "army", "fudge").notes == [
        'army: Ignored column F ("Remarks").',
        'army: Skipped row 1 ("Host of the Fens"), above the header.',
        'army: Skipped row 8 ("Total"), a total.',
    ]
    misspelt = reading.read(CLEAN.replace("scale", "scael"), "army", "fudge")
    assert 'Did you mean "scale"?' in misspelt.notes[0]


def test_every_bad_cell_is_named_at_once():
    first, second = faults(CLEAN.replace("8000", "heaps").replace("Great", "Graet")).splitlines()
    assert first.startswith("army, B2: ")
    assert second.startswith("army, C3: ") and second.endswith('Did you mean "Great"?')


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (
            CLEAN.partition("\n")[2],
            "Put a row above that names the columns: name, troops",
        ),
        ("", "It is empty"),
        ("name,troops\n", "no units"),
        ("unit,men,strength\nLevy,1,2", "C1: This and column B both mean troops"),
        ("name,troops\nLevy,8,000", "row 2: This row has more cells"),
        (xlsx(Army={"A1": ["name", "troops"], "A2": ["Levy", 8.125]}), "B2"),
        (SAVED["XLSX"][:-99], "not a whole XLSX"),
    ],
    ids=range(7),
)
def test_what_is_ambiguous_or_broken_is_refused_with_its_place(source, said):
    assert said in faults(source)


def test_a_formula_that_failed_is_not_taken_for_an_empty_cell():
    with Workbook(file := BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row("A1", ["name", "training", "troops"])
        sheet.write_row("A2", ["Fen levy", "Poor"])
        sheet.write_formula("C2", "=1/0", book.add_format({"bold": True}), "#DIV/0!")
    cell = '<table:table-cell office:value-type="string"{}><text:p>{}</text:p></table:table-cell>'
    rows = (
        "".join(cell.format(' office:string-value=""' * ("#" in each), each) for each in row)
        for row in (["name", "training", "troops"], ["Fen levy", "Poor", "#DIV/0!"])
    )
    calc = ods("".join(f"<table:table-row>{row}</table:table-row>" for row in rows))
    for saved in (file.getvalue(), calc):
        assert 'C2: "#DIV/0!" is not a whole number' in faults(saved)


def test_a_remark_far_to_the_right_of_the_army_is_no_unit():
    cells = {"A1": ["name", "troops"], "A2": ["Fen levy", 8000], "ZZ3": ["to do"]}
    assert [unit[:2] for unit in army(xlsx(Army=cells))] == [("Fen levy", 8000)]


def test_the_user_can_say_what_the_columns_are():
    corrected = dict(enumerate(ROWS[0]))
    assert army(CLEAN.partition("\n")[2], corrected=corrected) == ARMY


BOMBS = {
    "20,000 rows": "name,troops\n" + "Levy,0\n" * 20_001,
    "2,000 units": "name,troops\n" + "Levy,1\n" * 2001,
    "1,000,000 cells": xlsx(Army={"A1": ["name"], "XFD1048576": ["far"]}),
    "cells": ods(ods_row(["x"], down=10**6, across=10**3)),
    "10 MB": ods(ods_row([" " * 11_000_000])),
    "limit of 10": xlsx(Army={f"A{n}": ["x" * 30_000] for n in range(1, 400)}),
    "past the limit": ods(ods_row(['<text:s text:c="9999999999"/>'])),
    "not a whole": ods(ods_row(["&a;"]), '<!DOCTYPE x [<!ENTITY a "aaaa">]>'),
}


@pytest.mark.slow
@pytest.mark.parametrize("said", BOMBS)
def test_a_roster_past_a_limit_is_refused_by_name(said):
    assert said in faults(BOMBS[said])


def test_a_scenario_names_a_roster_beside_it_and_an_upload_cannot(tmp_path):
    (tmp_path / "armies.xlsx").write_bytes(SAVED["XLSX"])
    (file := tmp_path / "war.yaml").write_text(SCENARIO % "armies.xlsx#army")
    assert [unit.troops for unit in warroom.load(file).sides[0].units] == [8000, 450, 90]
    with pytest.raises(warroom.BadInput, match=r"upload:3: .* cannot be opened from here"):
        scenarios.parse(SCENARIO % (tmp_path / "armies.xlsx"), "upload")


def test_a_scenarios_own_objection_to_a_unit_names_its_row(tmp_path):
    (tmp_path / "army.csv").write_text(CLEAN.replace("Great", "") + "Total,8540", encoding="utf-8")
    (file := tmp_path / "war.yaml").write_text(SCENARIO % "army.csv")
    with (
        pytest.warns(match="a total"),
        pytest.raises(warroom.BadInput, match=r"army.csv, row 3: No Training"),
    ):
        warroom.load(file)


def test_a_roster_that_both_sides_name_has_each_note_and_fault_told_once(tmp_path):
    (tmp_path / "army.csv").write_text("name,troops,training\nLevy,lots,Fair\nTotal,9,")
    sides = [f"- {{name: {name}, units: army.csv}}" for name in ("Red", "Blue")]
    (file := tmp_path / "war.yaml").write_text("\n".join(["rules: fudge\nsides:", *sides]))
    notes = []
    with pytest.raises(warroom.BadInput) as raised:
        scenarios.load(file, notes.append)
    assert (len(notes), len(raised.value.problems)) == (1, 1)


def test_a_wargamers_line_of_figures_is_read():
    roster = reading.read('Unit,Int,M,A,W,Sv,Pts\nOgres,2,6",5,4,5+,70 pts', "army", "orders")
    ogres = validate(unit_model("orders"), *roster.units)
    assert (ogres.attacks, ogres.hits, ogres.cost, roster.notes) == (5, 4, 70, [])


@pytest.mark.slow
@every_example
def test_export_and_import_give_the_same_army(example):
    rules = begin(example)[0].rules
    model = unit_model(example.rules)
    stated = rules.scenario.model_dump(mode="json", exclude_none=True, exclude_defaults=True)
    armies = [*rules.survivors(rules.start()), *(side.get("units") for side in stated["sides"])]
    for units in filter(None, armies):
        for kind in writing.FORMATS:
            roster = reading.read(writing.dump(units, example.rules, kind), kind, example.rules)
            assert (roster.problems, roster.notes) == ([], [])
            assert [validate(model, u) for u in roster.units] == [validate(model, u) for u in units]


@pytest.mark.parametrize("kind", writing.FORMATS)
@pytest.mark.parametrize("name", ["=1+1", "'=1", "-", "@a", "[x]", "a;b", 'a,"b"', "007", "a|b"])
def test_a_name_stays_text_in_a_spreadsheet(name, kind):
    units = [{"name": name, "troops": 1, "training": "Fair", "characters": [name, "Wren"]}]
    written = writing.dump(units, "fudge", kind)
    (unit,) = reading.read(written, kind, "fudge").units
    assert validate(unit_model("fudge"), unit) == validate(unit_model("fudge"), units[0])
    if kind == "csv":
        assert written.decode().splitlines()[1][0] not in "=+-@"
    else:
        assert b"<f>" not in zipfile.ZipFile(BytesIO(written)).read("xl/worksheets/sheet1.xml")


def test_another_program_reads_our_workbook_with_names_as_text_and_troops_as_numbers():
    names = ["=SUM(A1)", "007", "1-2", "+1", "@home", "TRUE", "1e3", "#REF!", "http://a.b", "Möwen"]
    units = [{"name": name, "troops": 12_000, "training": "Fair"} for name in names]
    header, *rows = openpyxl.load_workbook(BytesIO(writing.dump(units, "fudge", "xlsx"))).active
    assert [cell.value for cell in header] == ["name", "troops", "training"]
    assert [[(cell.value, cell.data_type) for cell in row] for row in rows] == [
        [(name, "s"), (12_000, "n"), ("Fair", "s")] for name in names
    ]


@given(st.sampled_from([*SAVED.values()]), st.randoms(use_true_random=True), st.binary(max_size=4))
def test_a_mangled_roster_gives_an_army_or_a_refusal(saved, rng, stray):
    data = saved.encode() if isinstance(saved, str) else saved
    at = rng.randrange(len(data))
    with suppress(warroom.BadInput):
        roster = reading.read(data[:at] + stray + data[at + rng.randrange(9) :], "army", "fudge")
        assert roster.units or roster.problems
