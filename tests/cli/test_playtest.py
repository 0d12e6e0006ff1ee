import csv
import io
import re
from itertools import permutations
from xml.etree import ElementTree

import pytest

from warroom.analysis.playtests.playtest import Playtest
from warroom.library.store import Library

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def playtest(warroom, duel):
    return lambda *args: warroom("playtest", duel, "--games", 60, "--cores", 0, *args)


def test_the_json_counts_every_game_of_every_cell(playtest):
    report = playtest("--vary", "Red.training=Poor,Superb", "--bots", "drill,random", "--json").json
    poor, superb = report["cells"]
    assert (poor["vary"], superb["vary"]) == ({"Red.training": "Poor"}, {"Red.training": "Superb"})
    assert poor["wins"]["Red"] < 10 < 50 < superb["wins"]["Red"]
    for cell in report["cells"]:
        assert cell["games"] == 60 == sum(cell["wins"].values()) + cell["draws"]
        assert sum(cell["bot_wins"].values()) == sum(cell["wins"].values())
    assert {"decisions", "seconds"} <= report.keys()


def test_one_cell_is_reported_in_full(playtest):
    told = playtest().prose
    for part in ("too close to tell", "95% interval", "Ending", "Rounds", "never fired", "hunger"):
        assert part in told


def test_two_axes_make_a_grid_and_a_heat_map(playtest, tmp_path):
    axes = ("--vary", "Red.training=Poor,Superb", "--vary", "Blue.training=Poor,Superb")
    lines = playtest(*axes, "--chart", "grid.svg").out.splitlines()
    rows = {words[0]: words[1:] for line in lines if len(words := line.split()) == 3}
    assert int(rows["Poor"][1].rstrip("%")) < 10 < 90 < int(rows["Superb"][0].rstrip("%"))
    squares = ElementTree.parse(tmp_path / "grid.svg").findall(f"{SVG}g")
    assert [each.findtext(f"{SVG}text") for each in squares] == [*rows["Poor"], *rows["Superb"]]


def test_the_line_stands_at_true_distances_and_rises_with_the_score(playtest, tmp_path):
    playtest("--vary", "Red.modifiers.edge=2,-2,-1", "--chart", "line.svg")
    drawing = ElementTree.parse(tmp_path / "line.svg")
    x, y = ([float(dot.get(axis)) for dot in drawing.iter(f"{SVG}circle")] for axis in ("cx", "cy"))
    assert x[2] - x[1] == pytest.approx(3 * (x[1] - x[0]), abs=0.5)
    assert y[0] >= y[1] > y[2]
    assert drawing.find(f"{SVG}polygon") is not None


def test_names_stay_text_in_the_spreadsheet_and_the_chart(playtest, duel, tmp_path):
    duel.write_text(duel.read_text().replace("name: Red", 'name: "=1+1<b>"'))
    args = ("--vary", "Blue.modifiers.mud=-1,0", "--csv", "out.csv", "--chart", "out.svg")
    cells = playtest(*args, "--json").json["cells"]
    rows = [*csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text("utf-8-sig")))]
    assert [(row["Blue.modifiers.mud"], row["side1"]) for row in rows] == [
        ("-1", "'=1+1<b>"),
        ("0", "'=1+1<b>"),
    ]
    assert [int(row["side2_wins"]) for row in rows] == [cell["wins"]["Blue"] for cell in cells]
    assert "=1+1<b>" in ElementTree.parse(tmp_path / "out.svg").findtext(f"{SVG}title")


def test_balance_finds_the_mirror_and_replays_it(playtest):
    report = playtest("--balance", "Red.modifiers.edge=-2..2", "--replay", "typical", "--json").json
    assert (report["balance"]["value"], report["balance"]["even"], report["replay"]) == (0, True, 1)


def test_a_cell_opens_as_a_battle(playtest):
    told = playtest("--vary", "Red.training=Superb,Poor", "--replay", "poor").out
    with Library() as library:
        assert library.listing(1).outcome.startswith("Victory for Blue")
    assert "Round 1" in told


@pytest.mark.slow
def test_units_duel_at_equal_points(warroom):
    args = ("playtest", "barrow-gap", "--duels", 60, "--games", 1, "--cores", 0)
    cells = warroom(*args, "--json").json["cells"]
    kinds = {cell["vary"]["unit"] for cell in cells}
    assert len(cells) == len(kinds) * (len(kinds) - 1) > 0


def test_chosen_units_duel_and_each_has_a_score_overall(warroom):
    units = ("--unit", "Goblins", "--unit", "Van")
    args = ("playtest", "barrow-gap", "--duels", 60, *units, "--games", 2, "--cores", 0)
    there, back = (
        cell["scores"]["Van"]["share"] for cell in warroom(*args, "--json").json["cells"]
    )
    (row,) = (line for line in warroom(*args).out.splitlines() if line.split()[:1] == ["Van"])
    *_, overall, low, _, high = (word.strip("~()%") for word in row.split())
    assert int(overall) == round(50 * (there + back))
    assert int(high) - int(low) >= 49  # Wilson's narrowest for four games.


@pytest.fixture
def twins(warroom, tmp_path):
    """Two kinds with the same figures, of which one is listed at a third of the other's cost."""
    (tmp_path / "army.csv").write_text("Unit,Type,Points\nBargain,levy,20\nHonest,levy,60\n")
    usual = ("playtest", "army.csv", "--rules", "orders", "--duels", 60, "--cores", 0)
    return lambda *args: warroom(*usual, *args)


@pytest.mark.slow
def test_a_spreadsheets_bargain_is_priced_higher(twins, tmp_path):
    told = twins("--price", "bargain", "--games", 4, "--chart", "cost.svg").prose
    fair = re.search(r"Bargain, listed at 20 points: .*?(\d+)\.", told)
    assert int(fair[1]) > 20
    assert "Score of Bargain" in ElementTree.parse(tmp_path / "cost.svg").findtext(f"{SVG}title")


def test_duels_are_fought_at_each_value_from_both_sides(twins):
    report = twins("--vary", "Bargain.cost=20,60", "--games", 1, "--json").json
    assert [(*cell["vary"].values(),) for cell in report["cells"]] == [
        (cost, *pair) for cost in (20, 60) for pair in permutations(("Bargain", "Honest"))
    ]
    assert [(each["value"], each["games"]) for each in report["series"]["trials"]] == [
        (20, 2),
        (60, 2),
    ]


def test_an_option_varied_in_duels_scores_every_kind(twins):
    lines = twins("--vary", "charge_attacks=0,2", "--games", 1).out.splitlines()
    assert ["charge_attacks", "Bargain", "Honest"] in [line.split() for line in lines]


def test_a_level_that_balances_is_named(playtest):
    assert "Even at Red.training=0 (Fair)" in playtest("--balance", "Red.training=-2..2").prose


def test_a_handful_of_games_proves_no_balance(playtest):
    told = playtest("--balance", "Red.training=-2..2", "--games", 2).prose
    assert ("Even at" in told, "Play more games" in told) == (False, True)


def test_a_key_that_changes_nothing_is_said_to(playtest):
    assert "made no difference" in playtest("--vary", "Red.value_of_survivors=0,50").prose
    assert "made no difference" not in playtest("--vary", "Red.training=Poor,Good").prose


def test_ctrl_c_prints_what_is_done(playtest, monkeypatch):
    run = Playtest.run

    def interrupt():
        raise KeyboardInterrupt

    monkeypatch.setattr(Playtest, "run", lambda self, pool, going: run(self, pool, interrupt))
    ran = playtest("--games", 100_000)
    assert (ran.status, "Verdict" in ran.out, "Stopped after" in ran.err) == (130, True, True)


@pytest.mark.parametrize(
    ("args", "cure"),
    [
        (["--vary", "criticls=true"], '"criticals"'),
        (["--vary", "criticals=true", "--balance", "Red.troops"], "one of"),
        (["--vary", "criticals=true,false", "--replay", "maybe"], "true or false"),
        (["--chart", "out.png"], ".svg"),
        (["--csv", "duel.yaml"], "--force"),
        (["--duels", "100"], "no points costs"),
        (["--price", "Red"], "no points costs"),
        (["--duels", "100", "--balance", "Red.troops"], "--price"),
        (["--rules", "orders"], "Leave out --rules"),
    ],
)
def test_a_mistake_is_refused_before_any_game(playtest, monkeypatch, args, cure):
    monkeypatch.delattr(Playtest, "run")
    ran = playtest(*args)
    assert (ran.status, cure in ran.err) == (2, True), ran.err
