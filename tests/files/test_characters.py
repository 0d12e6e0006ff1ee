"""Characters go on to the next battle by every path, and have cards of their own."""

from types import SimpleNamespace

import pytest

import warroom
from tests.armies.generated import FIELDING, battle_of
from tests.fought import begun, fight
from warroom.app.kept_armies import as_regiments
from warroom.armies.characters.next_battle import with_sheets
from warroom.armies.characters.party import members
from warroom.bots import opponents
from warroom.files import cards, reports, scenarios, survivors
from warroom.files.rosters import reading, writing

BRANNOC = {"name": "Brannoc", "skills": {"sword": "Great"}, "toughness": "Good"}
OWN_UNITS = {
    "fudge": {"troops": 100, "training": "Fair"},
    "yfb": {"troops": 500},
    "grid": {"type": "levy"},
    "fudgewar": {"count": 3, "training": "Fair"},
    "orders": {"type": "levy"},
}


def of_own_units(rules):
    def side(name, *characters):
        unit = {"name": f"{name} guard", **OWN_UNITS[rules], "characters": characters}
        return {"name": name, "units": [unit]} | lord

    lord = {"characters": ["lord"]} if rules == "orders" else {}
    return begun(rules=rules, sides=[side("Red", BRANNOC, "Wren"), side("Blue")])


def of_armies(rules):
    spears = {"name": "Spears", "troops": 8}
    red = {"regiments": [spears | {"characters": [BRANNOC, "Wren"]}]}
    return warroom.Battle(battle_of(rules, red, {"regiments": [spears]}), seed=1)


def scarred(battle):
    battle.act("gm", "fate-brannoc", {"health": "badly hurt"})
    battle.act("gm", "fate-wren", {"health": "captured", "fate": "Held for ransom"})
    battle.act("gm", "end", {"side": "draw"})
    return battle


def sheets(scenario):
    position = warroom.Battle(scenario).position()
    found = members(position.rules, position.scene)
    return {each.name: each.sheet.model_dump(mode="json", exclude_defaults=True) for each in found}


SCARRED = {
    "Brannoc": BRANNOC | {"health": "badly hurt"},
    "Wren": {"name": "Wren", "health": "captured", "fate": "Held for ransom"},
}


@pytest.mark.parametrize("rules", FIELDING)
@pytest.mark.parametrize("begin", [of_own_units, of_armies])
def test_wounds_and_fates_go_on_under_the_same_rules_and_under_others(begin, rules):
    battle = scarred(begin(rules))
    assert sheets(survivors.sequel(battle).scenario) == SCARRED
    assert sheets(survivors.sequel(battle, rules="fudge").scenario) == SCARRED


@pytest.mark.parametrize("kind", writing.FORMATS)
@pytest.mark.parametrize("rules", FIELDING)
def test_a_roster_of_survivors_holds_their_sheets(rules, kind):
    written = writing.dump(survivors.roster(scarred(of_own_units(rules)), 0), rules, kind)
    units = reading.read(written, f"red.{kind}", rules).accepted(print)
    assert [each for unit in units for each in unit.get("characters", ())] == [*SCARRED.values()]


def test_a_deed_goes_on_with_those_of_earlier_battles():
    battle = of_armies("fudge")
    for _ in range(2):
        played = {"aim": "attack", "how": "own game", "went": "succeeds", "cost": "1"}
        battle.act("side1", "exploit-brannoc", played)
        battle = warroom.Battle(survivors.sequel(battle).scenario)
    deeds = ["Led the attack"] * 2
    assert sheets(battle.scenario)["Brannoc"] == SCARRED["Brannoc"] | {"deeds": deeds}


@pytest.mark.parametrize("rules", [None, "fudge"])
def test_a_character_whose_unit_is_gone_goes_on_with_another(rules):
    escort = {"name": "Escort", "type": "levy", "strength": 1, "at": "B2", "characters": ["Wren"]}
    sides = [
        {"name": "Red", "units": [escort, {"name": "Reserve", "type": "levy", "at": "A30"}]},
        {"name": "Blue", "units": [{"type": "heavy foot", "at": "B3"}]},
    ]
    battle = begun(rules="grid", map={"rows": ["..."] * 30}, sides=sides)
    while battle.muster()[0].units[0].fate != "destroyed":
        battle.play_on(opponents.every_seat(), beats=1)
    (card,) = (
        warroom.Battle(survivors.sequel(battle, rules=rules).scenario).view().picture.characters
    )
    assert (card.name, card.unit) == ("Wren", "Reserve")


def test_a_bare_name_whose_figure_was_killed_goes_on_only_at_the_gms_word():
    page = {"name": "Page", "training": "Terrible", "characters": ["Ann"]}
    killers = {"name": "Riflemen", "count": 6, "training": "Great", "equipment": ["rifle"]}
    sides = [{"name": "Red", "units": [page]}, {"name": "Blue", "units": [killers]}]
    battle = fight(begun(rules="fudgewar", table={}, sides=sides))
    nobody = {"units": [{"name": "Cooks"}]}
    assert with_sheets(battle.rules, battle.position().scene, 0, nobody) == nobody
    battle.act("gm", "fate-ann", {"health": "hurt"})
    (cooks,) = with_sheets(battle.rules, battle.position().scene, 0, nobody)["units"]
    assert cooks["characters"] == [{"name": "Ann", "health": "hurt"}]


def test_a_players_lord_keeps_his_rank_and_is_not_also_put_in_a_unit():
    army = {"characters": ["lord"], "units": [{"name": "Guard", "type": "levy"}]}
    red = army | {"name": "Red", "characters": [BRANNOC | {"type": "lord", "health": "hurt"}]}
    battle = begun(rules="orders", sides=[red, army | {"name": "Blue"}])
    battle.act("gm", "fate-brannoc", {"health": "unhurt"})
    side = scenarios.without_defaults(survivors.sequel(battle).scenario)["sides"][0]
    assert side["characters"][0].items() >= (BRANNOC | {"type": "lord"}).items()
    assert "health" not in side["characters"][0]
    assert "characters" not in side["units"][0] | survivors.roster(battle, 0)[0]
    assert sheets(survivors.sequel(battle, rules="fudge").scenario) == {"Brannoc": BRANNOC}


def test_a_character_with_a_sheet_has_a_card_among_their_own_sides():
    battle = of_armies("grid")
    battle.act("gm", "fate-brannoc", {"health": "hurt"})
    page = cards.to_html(battle, "side1", [cards.Part.CARDS])
    card = page.partition("<h2>Brannoc</h2>")[2].partition("</article>")[0]
    assert "<dt>Sword</dt> <dd>Great</dd>" in card
    assert card.count("\N{MULTIPLICATION SIGN}") == 1
    assert "<h2>Wren</h2>" not in page
    assert "Brannoc" not in cards.to_html(battle, "side2")


@pytest.mark.parametrize(
    "cell",
    [
        "Brannoc (sword Great, long bow +7, toughness Good, badly hurt), Wren (bard 3)",
        "Brannoc (sword: Great; long bow: +7; Toughness: Good; health: Badly Hurt); Wren (bard 3)",
        "Brannoc(sword=Great,long bow=+7,toughness Good,badly hurt)\nWren (bard 3)",
        "Brannoc (sword Great, long bow +7, toughness Good, badly hurt) and Wren (bard 3)",
    ],
)
def test_a_rosters_cell_holds_sheets_in_brackets(cell):
    roster = reading.read(f'name,troops,characters\nSpears,80,"{cell}"\n', "army.csv", None)
    skills = {"sword": "Great", "long bow": "+7"}
    assert roster.accepted(print)[0]["characters"] == [
        SCARRED["Brannoc"] | {"skills": skills},
        "Wren (bard 3)",
    ]
    written = writing.dump(roster.units, None, "csv").decode()
    assert "Brannoc (sword Great, long bow +7, toughness Good, badly hurt), Wren" in written


@pytest.mark.parametrize(
    ("cell", "fault"),
    [("Ann (sword Graet, bow Good)", "Great"), ("Ann (sword Great", "should end in a bracket")],
)
def test_a_faulty_sheet_in_a_roster_is_refused_at_its_cell(cell, fault):
    roster = reading.read(f'name,troops,characters\nSpears,80,"{cell}"\n', "army.csv", None)
    assert [(each.place, fault in each.message) for each in roster.problems] == [
        ("army.csv, C2", True)
    ]


@pytest.mark.parametrize("column", ["training", "kind"])
def test_a_roster_with_sheets_can_face_itself(tmp_path, column):
    """With a column of kinds it is read as regiments."""
    value = {"training": "Fair", "kind": "horse"}[column]
    path = tmp_path / "army.csv"
    path.write_text(f"name,troops,{column},characters\nRiders,80,{value},Brannoc (sword Great)\n")
    assert [*sheets(warroom.load(path, rules="fudge"))] == ["Brannoc", "Brannoc II"]


def test_a_kept_army_of_own_units_gives_regiments_with_their_wounded():
    side = survivors.army(scarred(of_own_units("fudge")), 0)
    army, _ = as_regiments(SimpleNamespace(rules="fudge", side=side))
    assert [each.health for each in army.regiments[0].characters] == ["badly hurt", "captured"]


def test_a_deed_that_the_gm_credits_goes_on_with_a_character_who_has_skills():
    battle = of_own_units("fudge")
    for who in ("brannoc", "Wren"):
        battle.act("gm", "deed", {"side": "side1", "who": who, "what": "held the gate"})
    assert sheets(survivors.sequel(battle).scenario) == {
        "Brannoc": BRANNOC | {"deeds": ["Held the gate"]},
        "Wren": "Wren",
    }


@pytest.mark.slow
@pytest.mark.parametrize("rules", FIELDING)
def test_the_report_tells_once_of_a_character_who_changes_sides(rules):
    turncoats = {"name": "Turncoats", "troops": 3, "characters": [BRANNOC, "Wren"]}
    spears = {"name": "Spears", "troops": 8}
    battle = warroom.Battle(battle_of(rules, [spears, turncoats], [spears]), seed=1)
    (theirs,) = [each for each in battle.muster()[0].units if "Brannoc" in each.characters]
    unit = theirs.ids[0] if battle.view("gm").picture.counters else None
    offers = battle.acts("gm", unit) if unit else battle.acts()
    (leave,) = [
        each for each in offers if "changes sides" in each.title and "Turncoats" in each.title
    ]
    battle.act("gm", leave.key, "changes-sides", unit)
    told = reports.to_markdown(reports.tell(battle, "gm"))
    assert (told.count("**Brannoc**"), told.count("**Wren**")) == (1, 1)
    assert "and later went over to Sarn." in told
