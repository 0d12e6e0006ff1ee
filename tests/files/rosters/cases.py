"""Rosters that are easily misread, with their right results, for the terminal and the editor."""

from dataclasses import dataclass, field
from io import BytesIO

import openpyxl
from xlsxwriter import Workbook

from tests.files.rosters.books import ods, ods_row


@dataclass
class Case:
    rules: str
    file: str | bytes
    read: dict[str, list] = field(default_factory=dict)
    """For some keys, each unit's value."""
    noted: str | None = None
    """A part of a warning. An empty text means that there is none."""
    refused: str = ""

    @property
    def data(self):
        return self.file.encode() if isinstance(self.file, str) else self.file


def book(rows, merged=(), hidden_rows=(), hidden_columns="", hidden_first=()):
    """As a program saves it: formulas have no results."""
    made = openpyxl.Workbook()
    sheet = made.active
    sheet.title = "Army"
    for row in rows:
        sheet.append(row)
    for cells in merged:
        sheet.merge_cells(cells)
    for row in hidden_rows:
        sheet.row_dimensions[row].hidden = True
    for column in hidden_columns:
        sheet.column_dimensions[column].hidden = True
    for state in hidden_first:
        template = made.create_sheet(state, 0)
        template.append(["Name", "Troops", "Training"])
        template.append(["Sample", 1, "Poor"])
        template.sheet_state, made.active = state, sheet
    made.save(file := BytesIO())
    return file.getvalue()


def with_formula(formula, *result):
    with Workbook(file := BytesIO(), {"in_memory": True}) as made:
        sheet = made.add_worksheet()
        sheet.write_row("A1", ["Name", "Strength"])
        sheet.write("A2", "Pikes")
        sheet.write_formula("B2", formula, None, *result)
    return file.getvalue()


HEAD, PIKES, BOWS = ["Name", "Troops", "Training"], ["Pikes", 600, "Good"], ["Bows", 250, "Fair"]
ARMY = "Name,Troops,Training\nPikes,600,Good\nBows,250,Fair\n"
NOTED = "Name,Training,Troops,Notes\n"
BOTH = {"troops": [600, 250]}
STRAY, SPLIT, UNSAVED = 'A quote (") opens', "This and the next cell", "This formula has no stored"
CELL = "<table:table-cell"

QUOTES = {
    "never closed": Case(
        "fudge", NOTED + 'Pikes,Good,6,"Hold\nBows,Fair,2,\n', refused=f"D2: {STRAY}"
    ),
    "closed by a later one": Case(
        "fudge", NOTED + 'Pikes,Good,6,"Hold\nBows,Fair,2,"Run"\n', refused=f"D2: {STRAY}"
    ),
    "closed by inches": Case(
        "fudge", NOTED + 'Pikes,Good,6,"Hold\nBows,Fair,2,fall back 6"\n', refused=f"D2: {STRAY}"
    ),
    "as ditto marks": Case(
        "fudge",
        (NOTED + 'A,Good,6,east\nB,Fair,2,"\nC,Fair,3,"\n').replace(",", "\t"),
        refused=f"D3: {STRAY}",
    ),
    "as ditto marks for a name": Case(
        "fudge", ARMY + '",10,Fair\n",20,Fair\n', refused=f"A4: {STRAY}"
    ),
    "in a title": Case("fudge", '"The host\n' + ARMY, refused=f"A1: {STRAY}"),
    "on the last line": Case("fudge", ARMY + '"Horse,90,Fair\n', refused=f"A4: {STRAY}"),
    "around a note of several lines": Case(
        "fudge", NOTED + 'Pikes,Good,600,"Hold,\nthen, if pressed, run"\nBows,Fair,250,\n', BOTH
    ),
}
TOTALS = {
    **{
        label: Case("fudge", f"{ARMY}{label},850,Good\n", BOTH, "a total")
        for label in (
            *("Total troops", "Army total (2 units)", "TOTAL MEN:", "Sum of all troops", "Totale"),
            *("Gesamtstärke", "Sous-total", "Итого", "Total infantry", "Whole army", "Overall"),
        )
    },
    "out of date": Case("fudge", ARMY + "Total strength,800,\n", BOTH, "a total"),
    "at the top": Case("fudge", ARMY.replace("Pikes", "Total foot,850,\nPikes"), BOTH, "a total"),
    "of each wing": Case(
        "fudge", ARMY.replace("Bows", "Total left,600,\nBows") + "Total right,250,\n", BOTH, "row 5"
    ),
    "after a row number": Case(
        "fudge",
        "ID,Name,Troops,Training\n1,A,600,Good\n2,B,250,Fair\n3,Total,850,",
        BOTH,
        "a total",
    ),
    "an average": Case("fudge", ARMY + "Average,425,\n", BOTH, "an average"),
    "only in name": Case(
        "fudge", ARMY + "Total Chaos,9,Poor", {"troops": [600, 250, 9]}, "as a unit"
    ),
    "a river": Case("fudge", ARMY + "Army of the Somme,9,Poor", {"troops": [600, 250, 9]}),
    "only by chance": Case(
        "fudge",
        ARMY + "Sumner's Men,85,Poor\nLevy,935,Poor",
        {"troops": [600, 250, 85, 935]},
        "",
    ),
    "by another word": Case(
        "grid",
        "Name,Strength,Attack\nA,50,1\nB,30,2\nEverybody,80,",
        {"strength": [50, 30, 80]},
        "If it is a total",
    ),
}
HEADINGS = {
    **{
        heading: Case("orders", f'Name,Int,{heading}\nA,3,20\nB,3,6"\n', {"move": [move, '6"']}, "")
        for heading, move in {
            "Move (cm)": "20cm",
            "Move [mm]": "20mm",
            "Move in cm": "20cm",
            "Speed (centimetres per turn)": "20cm",
            "Move (in)": '20"',
            "Move (in the open)": 20,
        }.items()
    },
    **{
        heading: Case(
            "fudge",
            f"Name;{heading};Training\nA;8;Good\nB;1,5;Fair\n",
            {"troops": [8 * by, 1.5 * by]},
            "",
        )
        for heading, by in {
            "Troops (thousands)": 1000,
            "Troops ('000)": 1000,
            "Men (000s)": 1000,
            "Troops (in 1,000s)": 1000,
            "Troops (k)": 1000,
            "Troops (x100)": 100,
            "Troops x 10": 10,
            "Troops (1 = 50 men)": 50,
            "Troops in hundreds": 100,
        }.items()
    },
    "a ceiling": Case("fudge", ARMY.replace("Troops", "Troops (max 1000)"), BOTH, "as it stands"),
    "an unclear fraction": Case("fudge", "Name;Troops (k)\nA;1.250", refused="could be a fraction"),
    "a share": Case("grid", "Name,Strength (%)\nA,50", refused='The heading says "%"'),
    "feet on a grid": Case("grid", "Name,Move (ft)\nA,30", refused='B2: "30 ft"'),
    "yards on a table": Case("orders", "Name,Int,Range (yards)\nA,3,30", refused="not a length"),
    "squares on a grid": Case("grid", "Name,Move (squares)\nA,6", {"move": [6]}, ""),
    "row numbers": Case(
        "grid", "No.,Name,Type\n1,A,levy\n2,B,levy", {"strength": [None] * 2}, "numbers the rows"
    ),
    "row numbers with a gap, beside the men": Case(
        "grid",
        "Number,Name,Men\n11,A,9\n12,B,8\n13,C,7\n15,D,6",
        {"strength": [9, 8, 7, 6]},
        "numbers the rows",
    ),
    "No. for how many": Case("grid", "Name,No.\nA,40\nB,60", {"strength": [40, 60]}, ""),
    "one known": Case("fudge", "Realm,Name,Foot\nOrm,First,2100", refused='only "Name" is known'),
    "in one quoted cell": Case(
        "orders", '"name|M|Int"\n"A|6""|3"', refused="Remove the quotes around"
    ),
    "in one cell of a workbook": Case(
        "fudge", book([[e] for e in ARMY.split()]), refused="Split the text"
    ),
    "between spaces": Case("fudge", ARMY.replace(",", "  "), refused="with a space between"),
    "down the side": Case(
        "fudge", "Name,A,B\nTroops,6,2\nTraining,Good,Fair", refused="down column A"
    ),
}
SPILLS = {
    "thousands": Case("fudge", NOTED + "A,Good,8,000\nB,Fair,300\n", refused=f"C2: {SPLIT}"),
    "odd thousands": Case("fudge", NOTED + "A,Good,8,500\n", refused=f"C2: {SPLIT}"),
    "past the header": Case(
        "fudge", "Name,Troops,Pay\nA,8,500,\nB,300,20\n", refused=f"B2: {SPLIT}"
    ),
    "among words": Case("fudge", "Name,Troops,Home\nA,8,500\nB,30,Orm\n", refused=f"B2: {SPLIT}"),
    "into a list": Case("fudge", "Name,Troops,Heroes\nA,8,500\n", refused=f"B2: {SPLIT}"),
    "a half": Case("yfb", "Name,Might,Notes\nA,7,5\n", refused=f"B2: {SPLIT}"),
    "two numbers": Case("fudge", "Name,Training,Troops,Pay\nA,Good,600,120\nB,Fair,250,\n", BOTH),
    "a number and a code": Case(
        "fudge", "Name,Training,Men,ID\nA,Good,600,001\nB,Fair,250,002", BOTH
    ),
}
WORKBOOKS = {
    "merged down": Case(
        "fudge", book([HEAD, PIKES, BOWS[:2]], ["C2:C3"]), {"training": ["Good"] * 2}, ""
    ),
    "merged across": Case(
        "grid", book([["Name", "Attack", "Dex"], ["A", 2]], ["B2:C2"]), {"dexterity": [2]}, ""
    ),
    "merged titles": Case(
        "fudge",
        book([["Host"], HEAD, ["Foot"], PIKES, BOWS], ["A1:C1", "A3:C3"]),
        BOTH,
        "a heading",
    ),
    "merged into one tall unit": Case(
        "fudge", book([HEAD, PIKES, [], BOWS], ["A2:A3", "B2:B3", "C2:C3"]), BOTH, ""
    ),
    "merged in ODS": Case(
        "fudge",
        ods(
            ods_row(HEAD)
            + ods_row(PIKES).replace(
                '"1"><text:p>Good', '"1" table:number-rows-spanned="2"><text:p>Good'
            )
            + ods_row(BOWS[:2])
        ),
        {"training": ["Good"] * 2},
    ),
    "no result": Case(
        "grid", book([["Name", "Strength"], ["A", "=4*5"]]), refused=f"B2: {UNSAVED}"
    ),
    "0 in place of a result": Case("grid", with_formula("=4*5"), refused=f"B2: {UNSAVED}"),
    "no result in ODS": Case(
        "fudge",
        ods(
            ods_row(HEAD[:2])
            + ods_row(["A"]).replace(
                "</table:table-row>", f'{CELL} table:formula="of:=4*5"/></table:table-row>'
            )
        ),
        refused=f"B2: {UNSAVED}",
    ),
    "no result in a total": Case("fudge", book([HEAD, PIKES, BOWS, ["Total", "=B2+B3"]]), BOTH),
    "a result with binary dust": Case(
        "grid", with_formula("=50*1.1", 50 * 1.1), {"strength": [55]}, ""
    ),
    "an error for a name": Case("fudge", book([HEAD, ["#REF!", 6, "Good"]]), refused='A2: "#REF!"'),
    "an error in German": Case("fudge", ARMY.replace("Bows", "#NV"), refused='A3: "#NV"'),
    "a hidden row": Case(
        "fudge", book([HEAD, PIKES, BOWS], hidden_rows=[3]), BOTH, '("Bows"), which is hidden'
    ),
    "a filtered row in ODS": Case(
        "fudge",
        ods(
            ods_row(HEAD)
            + ods_row(PIKES).replace("-row ", '-row table:visibility="filter" ')
            + ods_row(BOWS)
        ),
        BOTH,
        '("Pikes"), which is hidden',
    ),
    "a hidden column": Case(
        "fudge", book([HEAD, PIKES, BOWS], hidden_columns="B"), BOTH, '("Troops"), which is hidden'
    ),
    "hidden sheets": Case(
        "fudge",
        book([HEAD, PIKES, BOWS], hidden_first=["hidden", "veryHidden"]),
        BOTH,
        'the sheet "Army"',
    ),
}
VALUES = {
    "T and F": Case(
        "grid", "Name,Cavalry\nA,F\nB,t\nC,FALSCH\nD,\u2705", {"cavalry": [False, True] * 2}, ""
    ),
    "no troops": Case("fudge", ARMY + "Horse,0,Fair", BOTH, '("Horse"), which has nobody left'),
    "no stands": Case("orders", "Type,Stands\nlevy,3\nlevy,0", {"stands": [3]}, "nobody left"),
    "places": Case("grid", "Name,Type,At\nA,levy,B7", {"name": ["A"]}),
}
FRENCH = ["Garde à pied", "Chasseurs « Élite »", "L\u2019épée"]
TEXT = "Name;Troops;Training\r\n" + "".join(f"{name};9;Good\r\n" for name in FRENCH)
ENCODINGS = {
    **{
        encoding: Case("fudge", TEXT.encode(encoding), {"name": FRENCH}, "")
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
    },
    **{
        f"{name!a} in UTF-8": Case(
            "fudge", ARMY.replace("Bows", name), {"name": ["Pikes", read]}, ""
        )
        for name, read in [("Дуби Падиду",) * 2, ("足軽",) * 2, ("Bo\u200bws", "Bows")]
    },
    "accents apart in a workbook": Case(
        "fudge", book([HEAD, ["Mo\u0308wen", 6, "Good"]]), {"name": ["Möwen"]}
    ),
    "gb18030": Case(
        "fudge",
        ARMY.replace("Bows", "重装骑兵").encode("gb18030"),
        {"name": ["Pikes", "重装骑兵"]},
        "GB18030",
    ),
    "an end-of-file mark": Case("fudge", ARMY + "\x1a", BOTH, ""),
    "cp1252": Case(
        "fudge", TEXT.replace("« ", "«\xa0").encode("cp1252"), {"name": FRENCH}, "Windows-1252"
    ),
    "cp1250": Case(
        "fudge", ARMY.replace("Bows", "Łucznicy").encode("cp1250"), BOTH, "Windows-1252"
    ),
    "mac_roman": Case(
        "fudge", ARMY.replace("Bows", "Légère").encode("mac_roman"), refused="as UTF-8"
    ),
}

CASES = {
    f"{kind}: {name}": case
    for kind, cases in {
        "quote": QUOTES,
        "total": TOTALS,
        "heading": HEADINGS,
        "spill": SPILLS,
        "workbook": WORKBOOKS,
        "value": VALUES,
        "encoding": ENCODINGS,
    }.items()
    for name, case in cases.items()
}


def assert_right(case, units, notes, problems):
    """`units` are as a scenario would state them."""
    if case.refused:
        assert case.refused in "\n".join(problems)
        return
    assert not problems
    assert {key: [unit.get(key) for unit in units] for key in case.read} == case.read
    if case.noted is not None:
        assert case.noted in "\n".join(notes) if case.noted else not notes
