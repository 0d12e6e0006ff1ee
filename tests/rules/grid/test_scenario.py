import pytest

import warroom
from tests.rules.grid.field import Field, ground, scenario
from warroom.files import scenarios
from warroom.play.registry import read_scenario, rules_for
from warroom.rules.grid.book.stats import Weapon
from warroom.rules.grid.scenario.stock import STOCK

FAR = {"at": "A1"}


def stats(**unit):
    return Field({"at": "K18", **unit}, FAR).rules.setting.stats[0]


def problems(data):
    with pytest.raises(warroom.BadInput) as bad:
        read_scenario(data)
    return [str(problem) for problem in bad.value.problems]


def test_a_stock_type_gives_the_figures_that_are_left_out():
    horse = stats(type="Heavy-Horse", attack=1)
    assert (horse.attack, horse.move, horse.armour, horse.cavalry) == (1, 9, 3, True)
    assert len(STOCK) >= 12


def test_members_are_averaged_by_their_numbers_and_the_leader_keeps_his_own_command():
    members = [
        {"name": "Hale", "attack": 9, "command": 6},
        {"count": 3, "attack": 2, "move": 4},
        {"count": 6},
    ]
    unit = stats(attack=1, members=members, leader="hale")
    # Attack (9 + 6 + 6) / 10 = 2.1; move (6 + 12 + 36) / 10 = 5.4.
    assert (unit.attack, unit.move, unit.command) == (2, 5, 6)
    assert stats(members=members).command == 1
    assert Field({"at": "K18", "members": members}, FAR).strengths[0] == 10


def test_a_leader_may_be_given_with_a_command():
    assert stats(type="levy", leader={"name": "Hale", "command": 5}).command == 5


def test_a_larger_body_is_split_evenly_and_forms_up_abreast():
    field = Field({"at": "K18", "strength": 250}, FAR)
    assert field.strengths[:3] == [84, 83, 83]
    assert {field.at(number) for number in (1, 2, 3)} == {"J18", "K18", "L18"}


@pytest.mark.parametrize(
    "typed",
    [
        "2d6+1, 150 m, reload half",
        "2D6 + 1; Range 150; Reload: Half",
        "2d6+1 (150m, reload half)",
        "2d6+1, half-action reload, 150 metres",
        "2d6+1, reload: half action, range 150 m",
        "2d6+1, 150 m, reload 1/2",
        {"Damage": "2d6+1", "range": "150 m", "reload": 0.5},
    ],
)
def test_a_weapon_reads_the_same_however_it_is_typed(typed):
    assert stats(ranged=typed).ranged == Weapon("2d6+1", metres=150, reload=1)


def test_misplaced_units_are_all_named_with_their_places():
    red = [{"at": "Z9"}, {"at": "C3"}, {"at": "D4"}, {"at": "d4"}]
    assert problems(scenario(red, FAR, rows=ground(C3="~"))) == [
        'sides[1].units[1].at: Z9 is off the map, which runs from A1 to U21. Put "Red" elsewhere.',
        'sides[1].units[2].at: C3 is impassable (water). Put "Red b" elsewhere.',
        'sides[1].units[4].at: D4 is taken by "Red c", and a cell holds one unit. '
        'Put "Red d" elsewhere.',
    ]


def test_a_ragged_row_and_bad_dice_are_reported_together_with_their_lines():
    text = """rules: grid
map:
  rows:
    - ....
    - ...
    - ..?.
sides:
  - name: Red
    units: [{name: Spears, weapon: d6x}]
  - {name: Blue, units: [levy]}
"""
    with pytest.raises(warroom.BadInput) as bad:
        scenarios.parse(text, "ford.yaml")
    ragged, unknown, dice = bad.value.problems
    assert ("5" in ragged.place, "6" in unknown.place, "9" in dice.place) == (True, True, True)
    assert ragged.message.startswith("Row 2 has 3 cells where others have 4.")
    assert unknown.message.startswith('"?" at C3 is not in the legend.')
    assert dice.message.startswith('"d6x" is not a roll.')


@pytest.mark.parametrize(
    ("unit", "message"),
    [
        ({"type": "spermen"}, 'Did you mean "spearmen"?'),
        ({"armour": 2, "ac": 14}, "Armour is given already"),
        ({"ranged": "d8"}, "range: This is needed"),
        ({"ranged": "d8, 100 m, reload soon"}, "Use none, half, or 1 to 9"),
        ({"strength": 2, "members": [{"count": 3}]}, "Its members are 3 already"),
    ],
)
def test_a_bad_unit_gets_its_cure(unit, message):
    assert message in problems(scenario(unit, FAR))[0]


def test_a_zone_must_hold_its_units_and_lie_on_the_map():
    for zone, message in (
        ("A21:B21", "2 free cells for 3 units"),
        ("A20 to Z21", "Z21 is off the map"),
    ):
        data = scenario({"strength": 300}, FAR)
        data["sides"][0]["zone"] = zone
        assert message in problems(data)[0]


def test_hexes_refuse_a_facing_that_they_have_no_side_for():
    data = scenario({"at": "C3", "facing": "east"}, FAR, layout="hexes")
    assert "no side to the east" in problems(data)[0]


def test_armour_that_no_enemy_weapon_can_pass_is_warned_of():
    def warnings(armour):
        return rules_for(read_scenario(scenario({"armour": armour}, FAR))).warnings()

    assert not warnings(5)
    assert warnings(6)[0].startswith("No weapon of Blues can hurt Red (armour 6)")


def test_a_leaders_stated_command_is_not_averaged_away_by_the_members():
    members = [{"count": 49, "command": 0}, "Pell"]
    assert stats(leader={"name": "Hale", "command": 5}, members=members).command == 5


@pytest.mark.parametrize(
    ("typed", "led"), [("no", False), (False, False), ("None", False), ("yes", True), (True, True)]
)
def test_yes_and_no_are_not_the_names_of_leaders(typed, led):
    unit = stats(leader=typed)
    assert (unit.leader, unit.led) == ("", led)


def test_none_may_be_written_for_a_ranged_weapon_or_talents():
    unit = stats(type="levy", ranged="none", talents="None")
    assert (unit.ranged, unit.attacks) == (None, 1)


@pytest.mark.parametrize(
    ("unit", "cure"),
    [
        ({"type": "Horse-Archers", "ranged": "none"}, "ranged: This comes with the type"),
        ({"weapon": "d6", "reach 2": None}, "with the quotes"),
        ({"leader": {"name": "Hale", "comand": 5}}, "Use name or command"),
        ({"armour": {"head": 30, "body": 21}}, "add up to 51"),
    ],
)
def test_a_slip_in_a_units_shorthand_gets_its_cure(unit, cure):
    (problem,) = problems(scenario(unit, FAR))
    assert cure in problem


def test_a_map_is_generated_from_a_seed_that_a_browser_can_hold():
    data = scenario({}, {})
    assert read_scenario(data | {"map": {"generate": "yes"}}).map.generate.seed == 1
    (problem,) = problems(data | {"map": {"generate": 2**53 + 1}})
    assert "too high" in problem
