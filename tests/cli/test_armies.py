"""Armies of regiments, from a file to a battle and on to the next."""

from pathlib import Path

import pytest
from msgspec.structs import replace

import warroom as api
from tests.armies.generated import FIELDING
from warroom.analysis.playtests.variation import present_number, varied
from warroom.app.kept_armies import as_regiments, keep_army
from warroom.engine.errors import BadInput
from warroom.engine.events import Outcome, Reason
from warroom.files import cards, reports, saves, scenarios, survivors
from warroom.library.store import ANY_RULES, Library

every_rule_set = pytest.mark.parametrize("rules", FIELDING)

VALMARK = """general: {name: Oswin, skill: Good}
regiments:
  - {name: Shire Levy, troops: 1200, quality: Poor}
  - {name: Lancers, troops: 200, kind: horse}
"""
CREATURES = """Creature;Count;Hit Points;AC
Ogre;25;59 (7d10 + 21);11
Hobgoblin;100;11;18
"""
BATTLE = """rules: fudge
sides:
  - {name: Valmark, army: valmark.yaml}
  - {name: Sarn, army: sarn.csv}
"""
BEGAN = [{"Shire Levy": 1200, "Lancers": 200}, {"Ogre": 25, "Hobgoblin": 100}]


@pytest.fixture(autouse=True)
def files(warroom):
    for name, text in {"valmark.yaml": VALMARK, "sarn.csv": CREATURES, "war.yaml": BATTLE}.items():
        Path(name).write_text(text)


def began(told):
    return [{r["name"]: r["account"]["began"] for r in side["regiments"]} for side in told["sides"]]


def left(side):
    counts = {r["name"]: r["account"]["standing"] + r["account"]["fled"] for r in side["regiments"]}
    return {name: count for name, count in counts.items() if count}


def load(name="war.yaml", **rules):
    return scenarios.load(name, lambda note: None, **rules)


def resumed(name):
    return api.Battle.resume(saves.read(Path(name)).entries)


def test_a_creature_comes_in_with_its_hit_points():
    ogre, hobgoblin = load().fielding.sides[1].army.regiments
    assert (ogre.hp, ogre.worth, hobgoblin.worth) == (59, round(59 / 11, 2), 1)


def test_a_roster_of_a_rule_sets_units_is_an_army_too():
    roster = "Name,Troops,Training,Scale\nLevy,12000,-2,0\nTrolls,150,Fair (0),3\n"
    read = scenarios.read_army(roster, "pasted").regiments
    assert [(each.quality, each.soldiers) for each in read] == [("Poor", 12000), ("Fair", 450)]
    assert scenarios.read_army(VALMARK.encode(), "pasted").general.name == "Oswin"


@pytest.mark.slow
@every_rule_set
def test_check_says_how_each_regiment_was_fielded(warroom, rules):
    told = warroom("check", "war.yaml", "--rules", rules.upper(), "--json").json
    assert (told["rules"], began(told)) == (rules, BEGAN)
    shown = warroom("check", "war.yaml", "--rules", rules).prose
    assert f"Scale: {told['scale']} soldier" in shown
    assert "Ogre 25 Fair foot, each worth 5.4" in shown
    assert all(note in shown for note in told["notes"])


@pytest.mark.slow
@every_rule_set
def test_a_fielded_scenario_is_written_out_to_edit(warroom, rules):
    warroom("new", "war.yaml", "--rules", rules)
    assert load(f"war-{rules}.yaml").model_dump() == load(rules=rules).model_dump()
    assert load(f"war-{rules}.yaml", rules="fudge").model_dump() == load().model_dump()


@pytest.mark.slow
@every_rule_set
def test_losses_are_told_in_people_and_the_survivors_fight_on(warroom, rules):
    args = ("cinder-hill", "--rules", rules, "--seed", 1)
    told = warroom("fight", *args, "--save", "day.jsonl", "--json").json
    for side in told["sides"]:
        for key, count in side["account"].items():
            assert count == sum(each["account"][key] for each in side["regiments"])
    shires = told["sides"][0]
    assert [*began(told)[0].values()] == [700, 300, 250, 120]
    levy = f"{left(shires).get('Hayward Levy', 0)} of 700"
    battle = resumed("day.jsonl")
    assert f"| Hayward Levy | {levy} |" in reports.to_markdown(reports.tell(battle))
    assert levy in cards.to_html(battle)

    side = max((0, 1), key=lambda each: sum(left(told["sides"][each]).values()))
    warroom("survivors", "day.jsonl", "next.yaml", "--rules", "fudge", "--side", side + 1)
    after = warroom("check", "next.yaml", "--json").json
    assert after["rules"] == "fudge"
    assert began(after)[side] == left(told["sides"][side])
    assert began(after)[1 - side] == began(told)[1 - side]


@pytest.mark.parametrize("file", [["left.csv"], ["left.xlsx"], ["left.yaml", "--army"]])
def test_one_sides_survivors_are_a_file_that_another_scenario_can_name(warroom, file):
    warroom("fight", "war.yaml", "--seed", 1, "--save", "day.jsonl")
    warroom("survivors", "day.jsonl", *file, "--side", "Valmark")
    Path("war.yaml").write_text(BATTLE.replace("valmark.yaml", file[0]))
    army, _ = survivors.regiments(resumed("day.jsonl"), 0)
    assert army.troops < 1400
    assert load().fielding.sides[0].army.regiments == army.regiments


def test_a_battle_of_a_rule_sets_own_units_gives_an_army_and_says_what_it_guessed(warroom):
    warroom("fight", "ford", "--seed", 1, "--save", "day.jsonl")
    ran = warroom("survivors", "day.jsonl", "next.yaml", "--rules", "fudge")
    assert "Training" in ran.err
    (host,) = load("next.yaml").fielding.sides[0].army.regiments
    assert (host.troops, host.quality) == (6000, "Good")


def test_a_destroyed_army_stays_destroyed(warroom):
    battle = api.Battle(load(), seed=1)
    battle.act("gm", "end", "Valmark")
    surrender = Outcome(0, Reason.SURRENDERED)
    battle.record.entries[-1] = replace(battle.record.entries[-1], outcome=surrender)
    Path("day.jsonl").write_bytes(saves.dump(battle.record.entries))
    ran = warroom("survivors", "day.jsonl", "next.yaml")
    assert (ran.status, "Nothing is left of Sarn" in ran.err) == (2, True)
    assert "125 troops captured" in warroom("report", "day.jsonl").prose
    warroom("survivors", "day.jsonl", "--keep", "--data", "kept")
    with Library(Path("kept")) as library:
        (kept,) = library.armies(ANY_RULES)
    assert as_regiments(kept)[0].troops == 1400


@every_rule_set
def test_an_army_that_was_kept_for_one_rule_set_gives_regiments(warroom, rules):
    name = {"fudge": "ford", "yfb": "tern-ford", "grid": "millbrook", "fudgewar": "orchard"}
    battle = api.Battle(api.load(name.get(rules, "even-field")), seed=1)
    with Library(Path("kept")) as library:
        keep_army(library, battle, 0, "nothing")
        (kept,) = library.armies(rules)
    army, guesses = as_regiments(kept)
    assert army.troops == survivors.regiments(battle, 0)[0].troops
    assert guesses


@pytest.mark.slow
@every_rule_set
@pytest.mark.parametrize(("file", "side"), [("valmark.yaml", 0), ("sarn.csv", 1)])
def test_one_army_faces_itself(warroom, rules, file, side):
    assert began(warroom("check", file, "--rules", rules, "--json").json) == [BEGAN[side]] * 2


@every_rule_set
def test_a_varied_regiment_is_fielded_afresh(rules):
    changed = varied(load(rules=rules), {"Sarn.Ogre.hp": 110, "lancers.troops": 900}).scenario
    Path("sarn.csv").write_text(CREATURES.replace("59 (7d10 + 21)", "110"))
    Path("valmark.yaml").write_text(VALMARK.replace(": 200", ": 900"))
    assert changed.model_dump() == load(rules=rules).model_dump()


def test_a_regiments_quality_can_be_balanced_as_a_level():
    assert present_number(load(), "Shire Levy.quality") == -2
    changed = varied(load(), {"Shire Levy.quality": 1}).scenario
    assert changed.fielding.sides[0].army.regiments[0].quality == "Good"


def test_varying_a_regiment_keeps_the_battles_own_options():
    Path("war.yaml").write_text(BATTLE + "options: {criticals: false}\n")
    changed = varied(load(), {"Lancers.quality": "Superb", "casualties": False}).scenario
    assert not changed.options.criticals
    assert not changed.options.casualties
    assert changed.fielding.sides[0].army.regiments[1].quality == "Superb"


@pytest.mark.parametrize(
    "command", [["odds", "--trials", 2], ["playtest", "--games", 2, "--cores", 0]]
)
def test_odds_and_playtests_take_other_rules(warroom, command):
    Path("war.yaml").write_text(BATTLE.replace("rules: fudge\n", ""))
    assert warroom(*command, "war.yaml").status == 2
    assert warroom(*command, "war.yaml", "--rules", "fudge").status == 0


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("valmark.yaml", "horse", "hosre", ["valmark.yaml:4", 'Did you mean "horse"?']),
        ("valmark.yaml", "1200", "-5", ["valmark.yaml:3", "Use 1 or more"]),
        ("valmark.yaml", "kind: horse", "gird: {move: 3}", ["valmark.yaml:4", '"grid"']),
        ("valmark.yaml", VALMARK, BATTLE, ["valmark.yaml", "a whole scenario"]),
        ("sarn.csv", "25", "-25", ["sarn.csv, B2", "Use 1 or more"]),
        ("sarn.csv", "Hobgoblin", "Ogre", ["sarn.csv, row 3", "used twice"]),
        ("war.yaml", "sarn.csv", "gone.csv", ["gone.csv"]),
        ("war.yaml", "army: sarn.csv", "troops: 50", ["war.yaml:4", "army"]),
        (
            "war.yaml",
            "sarn.csv",
            "[\n {name: A, troops: 1},\n {name: B}]",
            ["war.yaml:6", "troops"],
        ),
    ],
)
def test_a_mistake_gets_its_place_and_its_cure(warroom, file, old, new, said):
    Path(file).write_text(Path(file).read_text().replace(old, new))
    ran = warroom("check", "war.yaml")
    assert ran.status == 2
    assert all(each in " ".join(ran.err.split()) for each in said), ran.err


def test_a_stored_battle_keeps_its_rules(warroom):
    warroom("play", "war.yaml", "--rules", "fudge", "--data", "kept")
    ran = warroom("play", 1, "--rules", "grid", "--data", "kept")
    assert (ran.status, "warroom survivors 1" in ran.err) == (2, True)


def test_an_upload_opens_no_armys_file():
    with pytest.raises(api.BadInput, match="cannot be opened from here"):
        scenarios.parse(BATTLE, "upload")


def test_the_schema_knows_armies(warroom):
    schema = warroom("schema").json
    assert all(each["if"]["not"] == schema["if"] for each in schema["allOf"])
    assert schema["then"] == {"$ref": "#/$defs/ArmyBattle"}
    assert schema["$defs"]["Regiment"]["additionalProperties"] is True


def test_hit_points_that_are_edited_in_the_survivors_file_still_give_the_worth(warroom):
    warroom("fight", "war.yaml", "--seed", 1, "--save", "day1.jsonl")
    text = scenarios.to_yaml(survivors.next_armies(resumed("day1.jsonl"), [0]).scenario)
    Path("day2.yaml").write_text(text.replace("hp: 59", "hp: 110"))
    assert load("day2.yaml").fielding.sides[1].army.regiments[0].worth == 10


@pytest.mark.parametrize(("soldier_hp", "worth"), [(11, None), (5, 11)])
def test_a_roster_states_a_worth_only_if_hit_points_alone_would_give_another(soldier_hp, worth):
    text = f"soldier_hp: {soldier_hp}\nregiments: [{{name: Ogres, troops: 5, hp: 55}}]"
    (row,) = scenarios.regiment_rows(scenarios.read_army(text, "ogres.yaml"))
    assert row.get("worth") == worth


def test_every_bad_cell_of_a_roster_of_regiments_is_told_under_any_rules():
    Path("bad.csv").write_text("name,troops,training\nLevy,lots,Poor\nBows,300,Graet\n")
    with pytest.raises(BadInput, match=r"(?s)B2.*C3.*Great"):
        scenarios.mirror(Path("bad.csv"), "grid", lambda note: None)


def test_cards_are_printed_under_other_rules(warroom):
    warroom("cards", "war.yaml", "cards.html", "--rules", "orders")
    assert "Stands" in Path("cards.html").read_text()


@pytest.mark.parametrize("rules", ["fudge", "yfb", "grid"])
def test_the_gm_has_a_regiment_change_sides_and_it_is_not_counted_dead(warroom, rules):
    Path("valmark.yaml").write_text(VALMARK.replace("200, kind", "50, kind"))
    warroom("play", "war.yaml", "--gm", "--rules", rules, typing=["depart Lancers goes"])
    told = warroom("survivors", 1, "--army", "--side", "Sarn")
    assert {
        each.name: each.troops for each in scenarios.read_army(told.out, "a.yaml").regiments
    } == (BEGAN[1] | {"Lancers": 50})


def test_editing_a_unit_by_its_name_does_not_offer_to_march_it_off(warroom):
    told = warroom("play", "war.yaml", "--gm", typing=["edit Lancers"])
    assert "Edit Lancers" in told.out
    assert "Leaves the field" not in told.out
