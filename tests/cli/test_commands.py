import json
import os
import subprocess
import sys
import types
from importlib.metadata import version

import pytest

from warroom.files.examples import examples
from warroom.library.store import Library
from warroom.play.registry import rule_set_ids


def test_examples_are_listed_with_their_rules(warroom):
    listed = warroom("examples", "--json").json
    assert {"name": "ford", "rules": "fudge", "title": "The ford at Teasel Water"} in listed
    assert "gullstone" in warroom("examples").out


@pytest.mark.parametrize("name", ["mine.yaml", "mine.json"])
def test_an_example_written_out_is_the_same_battle(warroom, name):
    assert warroom("new", "ford", name).status == 0
    assert warroom("check", name, "--json").json == warroom("check", "ford", "--json").json


def test_new_keeps_the_comments_and_spares_an_existing_file(warroom, tmp_path):
    warroom("new", "ford")
    assert (tmp_path / "ford.yaml").read_text().startswith("# A first battle")
    (tmp_path / "ford.yaml").write_text("my work")
    refused = warroom("new", "ford")
    assert (refused.status, (tmp_path / "ford.yaml").read_text()) == (2, "my work")
    assert "--force" in refused.err
    assert warroom("new", "ford", "--force").status == 0


def test_check_shows_how_each_value_was_derived(warroom):
    checked = warroom("check", "ford", "--json").json
    # Good Training (+1), more cavalry (+1) and wading the river (-2) make Fair, which is 0.
    assert checked["sides"][0]["stats"]["ability"] == 0
    assert checked["sides"][0]["units"][0]["stats"]["troops"] == 6000
    assert checked["warnings"] == []
    assert "-2 wading the river" in warroom("check", "ford").out


@pytest.mark.slow
@pytest.mark.parametrize("example", [each.name for each in examples()])
def test_every_example_can_be_checked_and_opened_for_play(warroom, example):
    assert warroom("check", example).status == 0
    played = warroom("play", example, typing=["help", "armies", "rules", "units", "why", "log"])
    assert (played.status, "To go on: warroom play 1" in played.out) == (0, True)


@pytest.mark.parametrize(
    ("rules", "roster"),
    [
        ("fudge", "Name,Troops,Training\nOgres,90,Good"),
        ("yfb", "Name,Troops,Quality\nOgres,900,good"),
        ("grid", "Name,Type\nOgres,ogres"),
        ("fudgewar", "Name,Count,Equipment\nOgres,3,great axe"),
        ("orders", "Name,Int,Points\nOgres,2,60"),
    ],
)
def test_a_spreadsheet_can_be_checked_without_a_scenario(warroom, tmp_path, rules, roster):
    (tmp_path / "army.csv").write_text(roster)
    sides = warroom("check", "army.csv", "--rules", rules, "--json").json["sides"]
    assert [side["units"][0]["name"].split()[0] for side in sides] == ["Ogres", "Ogres"]


def test_bad_input_exits_2_with_every_problem_and_its_line(warroom, tmp_path):
    (tmp_path / "bad.yaml").write_text(
        "rules: fudge\nsides:\n  - {name: A, training: Goood}\n  - {name: B, troops: -5}\n"
    )
    ran = warroom("check", "bad.yaml")
    assert (ran.status, ran.out) == (2, "")
    assert "bad.yaml:3" in ran.err
    assert 'Did you mean "Good"?' in ran.err
    assert "bad.yaml:4" in ran.err


@pytest.mark.slow
@pytest.mark.parametrize(
    ("args", "cure"),
    [
        (["chek"], "'check'"),
        (["check", "frod"], "ford"),
        (["odds", "7"], "warroom battles"),
        (["odds", "x" * 5000], "no such file"),
        (["odds", "ford", "--trials", "0"], "--trials"),
        (["odds", "ford", "--seat", "Mars"], "not a seat"),
        (["fight", "ford", "--bots", "dril"], '"drill"'),
        (["fight", "ford", "--rolls", "1,9"], "number 2"),
        (["fight", "ford", "--save", "no/such/folder.jsonl"], "folder.jsonl"),
        (["play", "ford", "--bots", "you,you,you"], "two sides"),
        (["schema", "fudg"], '"fudge"'),
        (["import", "missing.jsonl"], "missing.jsonl"),
        (["march"], "--example"),
    ],
)
def test_a_mistake_on_the_command_line_names_its_cure(warroom, args, cure):
    ran = warroom(*args)
    assert (ran.status, cure in ran.err) == (2, True), ran.err
    assert warroom("battles", "--json").json == []


def test_a_fight_takes_the_rolls_in_the_order_asked(warroom, duel):
    fought = warroom("fight", duel, "--rolls", "3,-1,3,-2", "--json").json
    assert (fought["outcome"]["winner"], fought["outcome"]["reason"]) == ("Red", "broke")
    assert fought["rounds"] == 2
    assert [side["stats"]["morale"] for side in fought["sides"]] == [0, -4]


def test_rolls_left_over_are_mentioned_but_not_in_the_result(warroom, duel):
    ran = warroom("fight", duel, "--rolls", "3 -1 3 -2 0 0", "--json")
    assert ran.json["rounds"] == 2
    assert "2 rolls" in ran.err


def test_a_fight_can_be_repeated_from_the_seed_that_it_names(warroom):
    first = warroom("fight", "giants", "--json").json
    assert warroom("fight", "giants", "--seed", first["seed"], "--json").json == first


def test_equal_armies_have_equal_exact_odds(warroom, duel):
    odds = warroom("odds", duel, "--json").json
    assert (odds["method"], odds["error"], odds["trials"]) == ("exact", 0, 0)
    assert odds["wins"]["Red"] == pytest.approx(odds["wins"]["Blue"])
    assert 2 * odds["wins"]["Red"] + odds["draw"] == pytest.approx(1)


def test_sampled_odds_name_their_trials_and_their_players(warroom, duel):
    told = warroom("odds", duel, "--trials", 200, "--bots", "drill,random").prose
    assert "Sampled from 200 battles" in told
    assert "drill plays Red and random plays Blue" in told


def test_what_if_shows_a_penalty_as_a_loss(warroom):
    worths = warroom("odds", "ford", "--what-if", "--json").json["what_if"]
    assert next(each for each in worths if "wading" in each["label"])["change"] < 0
    assert "wading the river" in warroom("odds", "ford", "--what-if").out


def test_a_negligible_ending_is_left_out_of_the_text(warroom, duel):
    duel.write_text(duel.read_text().replace("Fair,", "Superb,").replace("Fair}", "Poor}"))
    endings = warroom("odds", duel, "--json").json["endings"]
    told = warroom("odds", duel).out
    assert all(each["chance"] < 0.0005 for each in endings if each["winner"] == "Blue")
    assert ("Victory for Red" in told, "Victory for Blue" in told) == (True, False)


def test_the_odds_of_a_saved_battle_are_from_where_it_stands(warroom, duel):
    warroom("play", duel, typing=["3", "-1"])
    assert warroom("odds", "1", "--json").json["wins"]["Red"] > 0.75
    assert warroom("odds", "duel", "--json").json == warroom("odds", "1", "--json").json


def test_a_battle_whose_bot_is_gone_can_still_be_played(warroom, duel):
    warroom("play", duel)
    with Library() as library:
        library.set_note(1, "control", {"bots": {"side2": "uninstalled"}})
    for command in ("odds", "play"):
        ran = warroom(command, 1)
        assert (ran.status, "--bots" in ran.err) == (0, True)


def test_a_battle_moves_between_libraries_unchanged(warroom, duel, tmp_path):
    warroom("play", duel, typing=["3", "-1"])
    assert warroom("export", 1, "out.jsonl").status == 0
    assert "as battle 1" in warroom("--data", "other", "import", "out.jsonl").out
    assert warroom("export", 1, "--data", "other").out == (tmp_path / "out.jsonl").read_text()
    assert warroom("battles", "--data", "other", "--json").json[0]["clock"] == "Round 2"


def test_an_export_replaces_only_an_earlier_save_of_the_same_battle(warroom, duel):
    warroom("play", duel, typing=["3"])
    warroom("export", 1, "out.jsonl")
    warroom("play", 1, typing=["-1"])
    assert warroom("export", 1, "out.jsonl").status == 0
    assert warroom("fight", duel, "--save", "out.jsonl").status == 2
    assert warroom("export", 1, duel).status == 2


def test_a_cut_off_save_is_refused_and_an_altered_one_is_flagged(warroom, duel, tmp_path):
    warroom("fight", duel, "--rolls", "3,-1,3,-2", "--save", "whole.jsonl")
    whole = (tmp_path / "whole.jsonl").read_text()
    (tmp_path / "cut.jsonl").write_text(whole[:-60])
    (tmp_path / "altered.jsonl").write_text(whole.replace('"value":3', '"value":0', 1))
    assert warroom("import", "cut.jsonl").status == 2
    assert warroom("battles", "--json").json == []
    assert warroom("import", "whole.jsonl").err == ""
    assert "Round 1" in warroom("import", "altered.jsonl").err


def test_a_save_of_rules_that_are_not_installed_is_still_kept(warroom, duel, tmp_path):
    warroom("fight", duel, "--save", "save.jsonl")
    save = tmp_path / "save.jsonl"
    save.write_text(save.read_text().replace('"rules":"fudge"', '"rules":"sixth"'))
    assert "not played on here" in warroom("import", save).err
    assert warroom("battles", "--json").json[0]["rules"] == "sixth"


def test_a_deleted_battle_can_be_brought_back(warroom, duel):
    warroom("play", duel)
    assert warroom("battles", "--delete", "Duel", "--json").json == []
    assert "Duel" in warroom("battles", "--deleted").out
    assert len(warroom("battles", "--restore", 1, "--json").json) == 1


def test_the_schema_of_all_rule_sets_branches_on_rules(warroom):
    assert "sides" in warroom("schema", "fudge").json["required"]
    schema = warroom("schema").json
    branches = {each["if"]["properties"]["rules"]["const"]: each for each in schema["allOf"]}
    assert [*branches] == rule_set_ids()
    for branch in branches.values():
        assert "sides" in schema["$defs"][branch["then"]["$ref"].split("/")[-1]]["properties"]


def test_a_calculator_has_a_command_and_an_example(warroom):
    assert "march Plan a march day by day" in warroom("--help").prose
    assert warroom("march", "--example", "road.yaml").status == 0
    march = warroom("march", "road.yaml", "--json").json
    assert {"days", "km", "might_penalty", "magic_spent"} <= march.keys()
    assert len(march["table"]) == march["days"]
    assert march["summary"] in warroom("march", "road.yaml").prose


def test_plain_warroom_opens_the_web_table(warroom, monkeypatch, tmp_path):
    calls = []
    server = types.SimpleNamespace(serve=lambda *args: calls.append(args))
    monkeypatch.setitem(sys.modules, "warroom.web.server", server)
    warroom("--data", tmp_path)
    warroom("serve", "--port", 8123, "--lan", "--no-browser")
    assert calls == [(tmp_path, None, False, True, None), (None, 8123, True, False, None)]


def test_the_version_is_the_packages(warroom):
    assert warroom("--version").out == f"warroom {version('warroom')}\n"


def test_the_shell_completes_commands_and_examples(warroom, monkeypatch):
    monkeypatch.setenv("_WARROOM_COMPLETE", "complete_bash")
    for words, offered in (("warroom mar", "march"), ("warroom play gull", "gullstone")):
        monkeypatch.setenv("COMP_WORDS", words)
        monkeypatch.setenv("COMP_CWORD", str(words.count(" ")))
        assert warroom().out.split() == [offered]


@pytest.mark.parametrize("command", ["check", "fight", "odds", "play"])
def test_markup_and_escape_codes_in_names_stay_text(warroom, tmp_path, command):
    sides = [{"name": "[red]A[/b] :smile:"}, {"name": "\x1b[2JB"}]
    scenario = {"rules": "fudge", "sides": [side | {"training": "Fair"} for side in sides]}
    (tmp_path / "odd.json").write_text(json.dumps(scenario))
    ran = warroom(command, "odd.json", typing=["\x1b[1m"])
    assert "[red]A[/b] :smile:" in ran.out
    assert "\x1b" not in ran.out + ran.err


def test_escape_codes_in_an_imported_save_stay_text(warroom, duel, tmp_path):
    warroom("fight", duel, "--save", "save.jsonl")
    save = tmp_path / "save.jsonl"
    save.write_text(save.read_text().replace("Red", "\\u001b[2JRed"))
    shown = warroom("import", save).out + warroom("battles").out + warroom("play", 1).out
    assert ("[2JRed" in shown, "\x1b" in shown) == (True, False)


@pytest.mark.slow
def test_output_to_a_pipe_is_utf_8_whatever_the_locale():
    env = {key: each for key, each in os.environ.items() if key != "PYTHONIOENCODING"}
    env |= {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    shown = subprocess.check_output([sys.executable, "-m", "warroom", "examples"], env=env)
    assert "───" in shown.decode("utf-8")


@pytest.mark.slow
def test_a_closed_pipe_ends_the_command_quietly():
    command = [sys.executable, "-m", "warroom", "fight", "gullstone"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("args", "needless"),
    [
        (["odds", "ford"], {"fastapi", "shapely", "scipy", "warroom.rules.yfb.ruleset"}),
        (["--help"], {"pydantic", "ruamel.yaml", "rich.console", "warroom.play.battle"}),
    ],
)
def test_a_command_imports_only_what_it_needs(args, needless):
    script = f"import sys; from warroom.cli.main import run; run({args}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "warroom.cli.main" in loaded
    assert not needless & {*loaded}
