import pytest

import warroom
from warroom.analysis.playtests.playtest import Playtest
from warroom.analysis.playtests.study import Study
from warroom.analysis.playtests.variation import present_value, read_values, variants
from warroom.analysis.playtests.wording import as_typed
from warroom.web.lab.suggestions import survey


def offered(example):
    return {each.key: each for group in survey(warroom.load(example)).groups for each in group.keys}


@pytest.mark.slow
@pytest.mark.parametrize(
    "example", ["gullstone", "highmere", "millbrook", "orchard", "barrow-gap", "cinder-hill"]
)
def test_every_suggested_key_reaches_the_value_shown_beside_it(example):
    scenario = warroom.load(example)
    reached = [(each, present_value(scenario, key)) for key, each in offered(example).items()]
    stated = [(each.present, as_typed(value)) for each, value in reached if value is not None]
    assert len(stated) > 10
    assert [shown for shown, _ in stated] == [value for _, value in stated]


def test_suggested_values_surround_the_present_one_and_can_be_played():
    keys = offered("giants")
    troops, tactics = keys["Dale Muster.Shepherds.troops"], keys["Fell Folk.leader.tactics"]
    assert (troops.present, troops.values) == ("900", "450, 675, 900, 1125, 1350")
    assert tactics.values == "Terrible, Poor, Mediocre, Fair, Good"
    axes = [(each.key, read_values(each.values)) for each in (troops, tactics)]
    assert len(variants(warroom.load("giants"), axes)) == 25
    assert (troops.between, tactics.between, keys["criticals"].between) == ("", "", None)


def test_a_stock_types_value_is_shown_with_bounds_to_balance_between():
    attack = offered("millbrook")["Aldermoor.Moor Spears.attack"]
    low, high = map(int, attack.between.split(".."))
    assert low < int(attack.present) < high


def test_a_battle_of_armies_offers_its_regiments_and_its_field():
    scenario, keys = warroom.load("cinder-hill"), offered("cinder-hill")
    side, first = scenario.side_names[0], scenario.fielding.sides[0].army.regiments[0]
    assert keys[f"{side}.{first.name}.troops"].present == str(first.troops)
    for key in (f"{side}.{first.name}.quality", f"{side}.general.skill", "field.ground"):
        assert len(variants(scenario, [(key, read_values(keys[key].values))])) == 5


@pytest.mark.slow
@pytest.mark.parametrize("example", ["even-field", "relay"])
def test_the_first_value_offered_for_each_kind_makes_a_difference_to_its_duels(example):
    scenario = warroom.load(example)
    found = survey(scenario)
    kinds = [each for each in found.duel_groups if each.title in found.prices]
    assert len(kinds) > 1
    for kind in kinds:
        axis = kind.keys[0].key, read_values(kind.keys[0].values)
        series = Study(Playtest(1), scenario, [axis], duels=100).results().series
        assert series.unit == kind.title
