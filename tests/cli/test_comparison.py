import csv
import io
from xml.etree import ElementTree

import pytest
from distributed import LocalCluster

from warroom.library.store import Library

RULES = "- {name: '=[b]<Drill>', for: Red, add: {attack: 2}}\n"


@pytest.fixture
def compare(warroom, duel, tmp_path):
    (tmp_path / "ours.yaml").write_text(RULES)
    asked = "playtest", duel, "--games", 60, "--compare", tmp_path / "ours.yaml"
    return lambda *args: warroom(*asked, *(() if "--cluster" in args else ("--cores", 0)), *args)


def test_a_file_of_rules_is_compared_in_words_a_spreadsheet_and_a_chart(compare, tmp_path):
    told = compare("--csv", "found.csv", "--chart", "found.svg").prose
    for part in ("A: Without ours.yaml", "With ours.yaml, Red gains", "=[b]<Drill>", "Comebacks"):
        assert part in told
    sheet = (tmp_path / "found.csv").read_text(encoding="utf-8-sig")
    score, *_, fired = csv.DictReader(io.StringIO(sheet))
    assert (score["measure"], score["of"], score["verdict"]) == ("score", "Red", "higher")
    assert float(score["low"]) < float(score["change"]) < float(score["high"])
    assert (fired["of"], float(fired["without ours.yaml"])) == ("'=[b]<Drill>", 0)
    assert "Score of Red" in ElementTree.parse(tmp_path / "found.svg").getroot().itertext()


@pytest.mark.slow
def test_each_side_of_a_comparison_opens_a_typical_battle(compare, tmp_path):
    found = compare("--replay", "typical", "--json", "--data", tmp_path / "kept").json
    with Library(tmp_path / "kept") as library:
        records = [library.record(number) for number in found["replays"]]
    assert ["<Drill>" in str(each.header.scenario) for each in records] == [False, True]
    assert "(with ours.yaml) is battle" in compare("--replay", "b").prose


@pytest.mark.parametrize(
    ("more", "said"),
    [
        (("--against", "giants"), "at most one of --compare and --against"),
        (("--vary", "criticals=true,false"), "Leave out --vary"),
        (("--compare", "cavalry"), '"cavalry" is not a house rule of this scenario'),
        (("--compare", " "), "--compare needs the name"),
    ],
)
def test_a_comparison_that_cannot_be_made_is_refused(compare, more, said):
    ran = compare(*more)
    assert (ran.status, said in " ".join(ran.err.split())) == (2, True)


@pytest.mark.slow
def test_a_cluster_finds_what_one_process_does(compare):
    settings = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=2, **settings) as cluster:
        there = compare("--json", "--cluster", cluster.scheduler_address).json
    here = compare("--json").json
    assert (there["comparison"], there["cells"]) == (here["comparison"], here["cells"])
