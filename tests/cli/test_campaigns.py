import json
import re

import pytest

from warroom import Battle, load, odds
from warroom.library.store import Library

EXAMPLES = ["stonehithe", "three-crowns", "wend-valley"]


def test_the_example_campaigns_are_listed_apart_from_the_battles(warroom):
    assert [each["name"] for each in warroom("examples", "--campaigns", "--json").json] == EXAMPLES
    assert not {each["name"] for each in warroom("examples", "--json").json} & {*EXAMPLES}
    assert "The raid on Wend Valley" in warroom("examples").out


@pytest.mark.slow
@pytest.mark.parametrize("file", ["war.yaml", "war.json"])
@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_campaign_written_out_is_the_same_war(warroom, name, file):
    assert warroom("new", name, file).status == 0
    assert load(file) == load(name)
    assert Battle(load(name)).is_war


FEUD = """\
campaign: The feud
days: 6
map: {rows: ["........", "........"]}
places:
  - {name: Ash, at: A1, held_by: Valmark}
  - {name: Oak, at: H1, held_by: Sarn}
factions:
  - name: Valmark
    armies: [{name: Log Men, at: Ash, regiments: [{name: Spears, troops: 1000}]}]
  - name: Sarn
    armies:
      - {name: Wardens, at: C1, orders: hold, regiments: [{name: Guards, troops: 800}]}
      - {name: Lurkers, at: H2, orders: hold, regiments: [{name: Scouts, troops: 50}]}
"""
TO_BATTLE = ["Log Men: march C1", "", "fight"]


@pytest.fixture
def feud(tmp_path):
    (path := tmp_path / "feud.yaml").write_text(FEUD)
    return path


def state(number=1):
    with Library() as library:
        return Battle.resume(library.record(number).entries).position().state


def test_a_campaign_is_checked_with_its_map_places_and_armies(warroom, feud):
    shown = warroom("check", feud).prose
    assert "At most 6 days, on 8 by 2 hexes of 15 km" in shown
    assert "Log Men Ash 1,000 10 fresh hold" in shown
    assert shown.endswith("The campaign is sound.")
    told = warroom("check", feud, "--rules", "yfb", "--json").json
    assert (told["rules"], told["days"], told["outcome"], told["battles"]) == ("yfb", 0, None, [])
    assert told["factions"][0]["armies"] == [
        {"name": "Log Men", "at": "A1", "troops": 1000, "food": 10}
    ]


def test_twelve_factions_are_told_apart_without_colour(warroom, tmp_path):
    army = {"name": "Host", "regiments": [{"name": "Foot", "troops": 100}]}
    factions = [{"name": f"F{n}", "armies": [army | {"at": f"A{n}"}]} for n in range(1, 13)]
    stated = {"campaign": "All", "map": {"rows": [".."] * 12}, "factions": factions}
    (tmp_path / "all.json").write_text(json.dumps(stated))
    assert len({*re.findall(r"(\S) F\d+", warroom("check", "all.json").out)}) == 12


def test_a_war_is_fought_to_its_end_and_every_account_balances(warroom):
    told = warroom("fight", "wend-valley", "--seed", 3, "--json").json
    assert told["outcome"]
    assert told["battles"]
    assert all({"day", "at", "rules", "winner"} <= each.keys() for each in told["battles"])
    for faction, began in zip(told["factions"], (2150, 2300), strict=True):
        account = faction["account"]
        assert account.pop("began") == began
        assert began + account.pop("joined") == sum(account.values())
        assert account["standing"] == sum(each["troops"] for each in faction["armies"])


@pytest.mark.parametrize("days", [0, 1, 4])
def test_a_war_can_be_stopped_after_so_many_days(warroom, days):
    told = warroom("fight", "three-crowns", "--days", days, "--seed", 1, "--json").json
    assert (told["days"], told["outcome"]) == (days, None)
    assert {each["clock"] for each in told["log"]} == {f"Day {n + 1}" for n in range(days)}


@pytest.mark.slow
def test_the_odds_of_a_war_are_the_same_in_python(warroom, feud):
    told = warroom("odds", feud, "--trials", 4, "--json").json
    assert told["wins"] == odds(load(feud), trials=4).wins
    assert sum(told["wins"].values()) + told["draw"] == 1
    assert "Sampled from 4 wars" in warroom("odds", feud, "--trials", 4).prose


def test_a_faction_s_odds_do_not_depend_on_an_army_that_it_has_not_seen(feud):
    before = odds(load(feud), seat="Valmark", trials=4)
    feud.write_text(FEUD.replace("troops: 50}", "troops: 50000}"))
    assert odds(load(feud), seat="Valmark", trials=4) == before
    assert before.losses["Valmark"].mean > 0


@pytest.mark.slow
def test_a_playtest_of_a_war_finds_the_same_on_the_pool_as_without_it(warroom, feud, tmp_path):
    asked = "playtest", feud, "--games", 4, "--vary", "Spears.troops=10,90000", "--json"
    cells = warroom(*asked, "--cores", 0, "--csv", "found.csv").json["cells"]
    assert cells == warroom(*asked, "--cores", 1).json["cells"]
    assert [each["vary"] for each in cells] == [{"Spears.troops": 10}, {"Spears.troops": 90000}]
    few, many = (each["factions"][0]["wins"]["share"] for each in cells)
    assert few == 0 < many
    assert len((tmp_path / "found.csv").read_text().splitlines()) == 3


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("cards wend-valley", "takes one battle"),
        ("fight ford --days 3", "this is one battle"),
        ("fight wend-valley --bots general", "plays only battles"),
        ("fight three-crowns --bots drill,random", "random,drill,drill"),
        ("odds wend-valley --what-if", "playtest --vary"),
        ("odds wend-valley --seat audience", "sees no army"),
        ("playtest wend-valley --balance days", "--balance is for battles"),
    ],
)
def test_what_does_not_suit_a_war_is_refused_with_advice(warroom, line, advice):
    ran = warroom(*line.split())
    assert ran.status == 2
    assert advice in " ".join(ran.err.split())


def test_a_war_goes_through_a_save_and_the_library_unchanged(warroom, feud, tmp_path):
    warroom("fight", feud, "--seed", 1, "--save", "war.jsonl")
    imported = warroom("import", "war.jsonl")
    assert (imported.status, imported.err) == (0, "")
    warroom("export", 1, "again.jsonl")
    assert warroom("report", "again.jsonl").out == warroom("report", "war.jsonl").out
    assert "takes one battle" in warroom("survivors", 1).err


@pytest.mark.parametrize("named", ["army: host.yaml", "army: host.csv", "regiments: host.csv"])
def test_an_army_of_a_campaign_may_come_from_a_file(feud, tmp_path, named):
    expected = load(feud)
    (tmp_path / "host.yaml").write_text("regiments: [{name: Spears, troops: 1000}]")
    (tmp_path / "host.csv").write_text("Name,Troops\nSpears,1000\n")
    feud.write_text(FEUD.replace("regiments: [{name: Spears, troops: 1000}]", named))
    assert load(feud).model_dump() == expected.model_dump()


def test_a_fault_in_an_army_s_file_is_placed_in_that_file(warroom, feud, tmp_path):
    (tmp_path / "host.yaml").write_text("regiments:\n  - {name: Spears, troops: many}")
    feud.write_text(FEUD.replace("regiments: [{name: Spears, troops: 1000}]", "army: host.yaml"))
    assert "host.yaml" in warroom("check", feud).err


def test_a_solo_player_gives_orders_a_line_at_a_time_and_sees_only_their_own_news(warroom, feud):
    typing = ["Nobody: hold", "Log Men: march B1", "armies", "map", "log", "hint", "party", ""]
    ran = warroom("play", feud, "--bots", "you,drill", typing=typing)
    assert '"Nobody" is not one of the armies' in ran.out
    assert "Log Men reached B1" in ran.out
    assert "About 800 of Sarn at C1" in ran.out
    assert not re.search("Wardens|Lurkers|H2", ran.out)


def test_a_battle_fought_elsewhere_is_typed_in(warroom, feud):
    typing = [*TO_BATTLE, "type", "Valmark", "90", "."]
    warroom("play", feud, "--bots", "you,drill", "--seed", 1, typing=typing)
    (fought,) = state().fought
    assert (fought.winner, fought.rules) == (0, "")
    assert state().factions[1].tally.dead == 60  # A third of the fallen are only wounded.
    assert "It was fought elsewhere." in warroom("report", 1).out


def test_a_battle_is_left_to_the_bots(warroom, feud):
    warroom("play", feud, "--bots", "you,drill", "--seed", 1, typing=[*TO_BATTLE, "bots"])
    (fought,) = state().fought
    assert fought.seed
    assert len(warroom("battles", "--json").json) == 1


def test_a_battle_is_played_under_other_rules_left_and_taken_up_again(warroom, feud):
    warroom("play", feud, "--bots", "you,drill", "--seed", 1, typing=[*TO_BATTLE, "play yfb"])
    assert not state().fought
    assert "Go on with battle 2" in warroom("play", 1, typing=["play", "/finish", ""]).out
    (fought,) = state().fought
    assert (fought.battle, fought.rules) == (2, "yfb")
    assert "Valmark brought 1,000." in warroom("report", 1).out
    warroom("battles", "--delete", 2)
    assert "beat" in warroom("report", 1).out


def test_a_war_at_one_screen_shows_no_army_until_it_is_over(warroom, feud):
    ran = warroom("play", feud, typing=["1.1: march B1", ""])
    assert not re.search("Log Men|Wardens|Lurkers", ran.out)
    assert "warroom report 1 war.html" in warroom("play", 1, typing=["finish"]).out


def test_two_people_share_a_screen_while_a_bot_plays_the_third_faction(warroom):
    ran = warroom("play", "three-crowns", "--bots", "you,drill,you", typing=[""])
    assert re.findall(r"A secret answer from (\w+)", ran.out) == ["Valmark", "Orrel"]
