"""House rules under a rule set that is made up for the purpose, as a plug-in's would be."""

from pathlib import Path

import pytest

from warroom.engine.errors import BadInput
from warroom.engine.house_rules.declaration import Declaration, ShippedSet, Situation, Value, labels
from warroom.engine.models import validate
from warroom.engine.scenario import NamedSide, Scenario
from warroom.files import documents
from warroom.files.attachments import attach
from warroom.mechanics.house_rules import compiled

MUD = {"name": "Mud", "when": "wet", "add": {"aim": -1}}
TESTS = {
    "wet": lambda moment: moment.get("wet", False),
    "ranks": lambda moment: moment.get("ranks", 0),
    "against <unit>": lambda word, moment: word in moment.get("enemy", ()),
    "from turn <number>": lambda turn, moment: moment.get("turn", 0) >= turn,
}


class Skirmish(Scenario):
    declared = Declaration(
        [Value("aim", "The roll."), Value("harm", "The dead.", multiplies=True)],
        [Situation(name, "") for name in TESTS],
        [ShippedSet("weather", "Rain.", [MUD])],
        {"unit": ["slingers"]},
    )
    sides: tuple[NamedSide, ...]


def skirmish(*rules):
    sides = [{"name": "Red"}, {"name": "Blue Host"}]
    return validate(Skirmish, {"rules": "x", "sides": sides, "house_rules": [*rules]})


def terms(rules, value="aim", side="Red", base=0, **moment):
    return compiled(skirmish(*rules), TESTS).terms(value, labels(side), moment, base=base)


def test_a_scenario_without_house_rules_compiles_to_nothing():
    assert compiled(skirmish(), TESTS) is None


def test_a_rule_counts_only_for_whom_it_names_and_when_all_its_situations_hold():
    rule = {"name": "Late", "for": "red", "when": "From Turn 3, not wet", "add": {"Aim": "+2"}}
    assert terms([rule], turn=3) == (("Late", 2),)
    assert not terms([rule], turn=2)
    assert not terms([rule], turn=3, wet=True)
    assert not terms([rule], side="Blue Host", turn=3)


def test_a_situation_that_counts_adds_so_many_times():
    assert terms([{"name": "Deep", "when": "ranks", "add": {"aim": 2}}], ranks=3) == (("Deep", 6),)


def test_multiplying_follows_adding_and_is_a_term_of_the_difference():
    rules = [{"name": "Half", "multiply": {"harm": "50%"}}, {"name": "Edge", "add": {"harm": 3}}]
    assert terms(rules, "harm", base=7) == (("Edge", 3), ("Half", -5))


def test_a_shipped_set_is_saved_whole_and_a_rule_of_the_same_name_replaces_its_own():
    dumped = skirmish("Weather").model_dump(mode="json")
    assert [each["name"] for each in dumped["house_rules"]] == ["Mud"]
    assert validate(Skirmish, dumped) == skirmish("weather")
    assert terms([MUD | {"add": {"aim": -4}}, "weather"], wet=True) == (("Mud", -4),)


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        (MUD | {"when": "not wett"}, 'Did you mean "not wet"'),
        (MUD | {"add": {"aims": 1}}, 'Did you mean "aim"'),
        (MUD | {"for": "Blue Hots"}, 'Did you mean "Blue Host"'),
        (MUD | {"when": "against slinger"}, 'Did you mean "slingers"'),
        (MUD | {"multiply": {"aim": 2}}, "cannot be multiplied"),
        (MUD | {"add": None}, "changes nothing"),
        ("wether", 'Did you mean "weather"'),
    ],
)
def test_a_slip_in_a_rule_is_refused_with_its_cure(rule, said):
    with pytest.raises(BadInput, match=said):
        skirmish(rule)


def test_more_than_two_hundred_rules_are_refused_even_if_a_set_brings_the_last():
    rules = [MUD | {"name": f"Rule {number}"} for number in range(201)]
    assert len(skirmish(*rules[:199], "weather").house_rules) == 200
    with pytest.raises(BadInput, match="limit is 200"):
        skirmish(*rules)


def with_file(folder: Path, text: str):
    (folder / "ours.yaml").write_text(text)
    stated = "rules: x\nsides: [{name: A}, {name: B}]\nhouse rules: [ours.yaml]"
    document = documents.parse(stated, "battle.yaml", print)
    attach(document, folder, print)
    return document.read(lambda data: validate(Skirmish, data))


def test_a_groups_file_is_read_into_the_scenario_and_may_name_units_of_other_battles(tmp_path):
    scenario = with_file(tmp_path, "- weather\n- {name: Elves, for: Elves, add: {aim: 1}}")
    found = [(each.name, each.source) for each in scenario.house_rules]
    assert found == [("Mud", "weather"), ("Elves", "ours.yaml")]


def test_a_slip_in_a_groups_file_is_placed_in_that_file(tmp_path):
    with pytest.raises(BadInput, match=r"ours\.yaml.*3"):
        with_file(tmp_path, "house_rules:\n- weather\n- {name: Elves, add: {ame: 1}}")
