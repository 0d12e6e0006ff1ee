from fractions import Fraction
from pathlib import Path

import pytest

from tests.rules.fudgewar.skirmish import data, facts, rules_of, soldier, strip
from warroom.engine.board import INCH
from warroom.engine.errors import BadInput
from warroom.play.registry import read_scenario
from warroom.rules.fudgewar.scenario.armoury import equipment_list
from warroom.rules.fudgewar.scenario.costs import scale_multiplier, trait_cost
from warroom.rules.fudgewar.scenario.equipment import Genre, Use
from warroom.rules.fudgewar.scenario.traits import LEVELS

RIFLEMAN = {"training": "Fair", "offense": "Good", "defense": "Fair", "movement": "Fair"}
PLAIN = dict.fromkeys(("training", "offense", "defense", "damage_capacity", "movement"), "Fair")


def checked(unit, **keys):
    rules = rules_of([unit], [soldier()], table=False, **keys)
    return rules.muster(rules.start())[0].units[0]


def card(unit, **keys):
    return rules_of([unit], [{}], table=False, **keys).setting.cards["1.1"]


def test_each_level_has_the_cost_in_the_table():
    costs = [trait_cost(level, LEVELS["Legendary"]) for level in LEVELS.values()]
    assert costs == [1, 2, 3, 5, 8, 10, 20, 30, 40]


def test_a_fair_trooper_pays_twenty_for_good_and_sixty_for_great():
    assert (trait_cost(LEVELS["Good"], 0), trait_cost(LEVELS["Great"], 0)) == (20, 60)


def test_the_rifleman_costs_eleven_and_shows_why():
    unit = checked(RIFLEMAN)
    assert (unit.stats["cost"], unit.stats["hits"]) == (11, 4)
    assert unit.facts[0].working == (
        "Fair Training: 8",
        "Good Offense, doubled above Training: 20",
        "Fair Defense: 8",
        "Fair Damage Capacity: 8",
        "Fair Movement: 8",
        "52 over 5 items, rounded up: 11",
    )


def test_equipment_and_scale_are_items_and_only_the_higher_attack_is_paid_for():
    unit = PLAIN | {"hand_to_hand": "Good", "scale": 3, "equipment": "rifle"}
    # 8 + 20 + 8 + 8 + 8, 3 x 1.85 for Scale and 20 for the rifle make 77.55.
    assert checked(unit).stats["cost"] == 12
    assert checked(unit, options={"costing": "summed"}).stats["cost"] == 78


@pytest.mark.parametrize(
    ("kind", "cost"),
    [("warrior", 8), ("hero", 18), ("commander", 28), ("vehicle", 58), ("base", 58)],
)
def test_the_surcharge_is_added_after_averaging(kind, cost):
    assert checked(PLAIN | {"type": kind}).stats["cost"] == cost


def test_the_scale_multipliers_are_those_of_the_table():
    table = {-6: 2, -5: 1.75, -1: 1.75, 1: 1.5, 2: 1.75, 3: 1.85, 4: 1.95, 5: 2, 6: 2.5, 7: 3}
    table |= {8: 3.25, 9: 3.5, 10: 4, 11: 4.5, 14: 6}
    assert {n: scale_multiplier(n) for n in table} == {
        n: Fraction(str(m)) for n, m in table.items()
    }


@pytest.mark.parametrize(("level", "hits"), [*zip([*LEVELS][1:8], range(1, 8), strict=True)])
def test_damage_capacity_gives_the_hits_in_the_table(level, hits):
    assert card({"type": "hero", "damage_capacity": level}).hits == hits


def test_scale_adds_hits_and_leaves_at_least_one():
    assert (card({"scale": 3}).hits, card({"scale": -6}).hits) == (7, 1)


@pytest.mark.parametrize(("size", "scale"), [("30mm", 0), ("45mm", 1), ("20mm", -1), ('6"', 4)])
def test_a_toy_gets_its_scale_from_its_size(size, scale):
    assert card({"size": size}).scale == scale


def test_unstated_defense_and_a_shooters_hand_to_hand_are_training_less_two():
    shooter = card({"training": "Good", "equipment": ["bow", "sword"]})
    assert (shooter.offense, shooter.hand_to_hand, shooter.defense) == (1, -1, -1)
    assert card({"training": "Good", "equipment": ["sword", "mail"]}).hand_to_hand == 1
    assert card({"training": "Terrible"}).defense == LEVELS["Abysmal"]


def test_armour_raises_only_a_defense_that_is_not_stated():
    assert card({"equipment": "mail"}).defense == 0
    assert card({"equipment": "mail", "defense": "Poor"}).defense == -2


@pytest.mark.parametrize(
    ("unit", "inches"),
    [
        ({"type": "commander"}, 12),
        ({"type": "commander", "equipment": "radio"}, 24),
        ({"type": "hero"}, 0),
        ({"type": "hero", "leadership": "yes", "equipment": "radio"}, 6),
        ({"leadership": "yes"}, 3),
    ],
)
def test_each_kind_of_leader_has_its_radius(unit, inches):
    assert card(unit).command == inches * INCH


def test_a_driver_always_has_a_personal_weapon():
    assert card({"type": "driver"}).equipment == ("pistol",)
    assert card({"type": "driver"}, options={"genre": "ancient"}).equipment == ("knife",)


@pytest.mark.parametrize("genre", Genre)
def test_every_genre_has_every_kind_of_equipment(genre):
    assert {piece.kind for piece in equipment_list(genre).values()} == set(Use)


def test_a_scenario_adds_its_own_equipment():
    ray = {"name": "Ray Gun", "kind": "ranged", "range": "30cm", "damage": 6, "cost": 56}
    unit = checked(PLAIN | {"equipment": "ray-gun"}, equipment=[ray])
    assert unit.stats["cost"] == 16
    assert facts(unit.facts)["Ray gun"] == 'ranged 11.8", damage 6'


BUCKLER = {"name": "spiked buckler", "cost": 10, "damage": 1, "defense": 1}


@pytest.mark.parametrize(
    ("units", "keys", "rule"),
    [
        ([{"offense": "Superb"}], {}, "Only heroes and commanders may have Superb skills"),
        ([{"hand_to_hand": "Legendary"}], {}, "Lower its Hand-to-hand to Great"),
        ([PLAIN | {"count": 3}], {"points": 20}, "points limit, and Red costs 24 of 20"),
        ([{"equipment": "rifel"}], {}, 'only what it has paid for.*Did you mean "rifle"'),
        ([{"equipment": "sword"}], {"options": {"genre": "modern"}}, "not on the modern"),
        ([{"scale": 1, "size": 2}], {}, "not both"),
        ([{"inside": "Bus"}], {}, "not a vehicle or base"),
        ([{"type": "base", "capacity": 1}, {"count": 2, "inside": "Red 1"}], {}, "holds 1, not 2"),
        ([{"hidden": True, "at": "5,5"}], {}, "An ambush starts in cover"),
        ([{"at": "5,21"}], {}, "impassable"),
        ([{"at": "50,5"}], {}, "off the table"),
        ([{"count": 2000}], {}, "limit is 2,000 figures"),
        ([{"count": 1500}], {}, "do not fit"),
        ([{}], {"victory": "base"}, "needs a base"),
        ([{}], {"neutrals": [{"name": "Bandit"}]}, "Only creatures and cannon fodder"),
        ([{}], {"mines": [{"type": "rifle", "at": "3,3"}]}, "not a mine"),
        ([{}], {"options": {"human_size": 0}}, "human_size: A human figure has some height"),
        ([{}], {"equipment": [BUCKLER | {"kind": "hand-to-hand"}]}, "Only armour adds"),
        ([{}], {"equipment": [BUCKLER | {"kind": "armour"}]}, "Only weapons and mines"),
    ],
)
def test_an_illegal_design_is_refused_with_its_rule(units, keys, rule):
    with pytest.raises(BadInput, match=rule):
        read_scenario(data(units, [{}], strip("water", 20, 22), **keys))


@pytest.mark.parametrize(
    ("unit", "warning"),
    [
        ({"type": "commander", "equipment": "knife"}, "cheaper for carrying its knife"),
        (PLAIN | {"scale": 1}, "costs 7 at Scale 1 but 8 at Scale 0"),
        (RIFLEMAN, "costs 11, but only 9 with Good Training"),
        ({"type": "vehicle"}, "has no driver"),
        ({"defense": "Great", "scale": 6}, "Nothing that Blue has can hurt"),
    ],
)
def test_what_is_legal_but_amiss_gets_a_warning(unit, warning):
    assert any(warning in each for each in rules_of([unit], [soldier()]).warnings())


def test_centimetres_among_the_options_of_a_table_in_inches_get_a_warning():
    rules = rules_of([soldier()], [soldier()], options={"measure": "centimetres"})
    assert rules.warnings()[0].startswith("Lengths are read in inches")


def test_a_sound_army_gets_no_warning():
    assert rules_of([soldier()], [soldier()]).warnings() == []


def test_a_duel_buys_equal_points_of_each_design():
    rules = rules_of([PLAIN], [PLAIN | {"type": "hero"}])
    assert rules.prices() == {"Red 1": 8, "Blue 1": 18}
    duel = read_scenario({"rules": "fudgewar", **rules.duel("Red 1", "Blue 1", 72)})
    assert [sum(unit.count for unit in side.units) for side in duel.sides] == [9, 4]


def test_the_manual_lists_every_piece_of_equipment_as_it_is():
    manual = (Path(__file__).parents[3] / "docs/rules/fudgewar.md").read_text(encoding="utf-8")
    for name, piece in equipment_list(Genre.ANY).items():
        assert f"| {name} | {piece.summary()} | {piece.cost} |" in manual


def test_a_duel_buys_a_design_at_the_price_that_is_being_tried():
    rules = rules_of([{}], [{}])
    sides = rules.duel("Red 1", "Blue 1", 100, {"Red 1": 10, "Blue 1": 25})["sides"]
    assert [sum(unit["count"] for unit in side["units"]) for side in sides] == [10, 4]


def test_any_unit_may_buy_a_superb_trait_that_is_not_a_skill():
    """Good, Great and Superb cost 2 * (10 + 20 + 30), so (8 + 8 + 3 + 120 + 8) / 5 in all."""
    rules = rules_of([{"type": "creature", "damage_capacity": "Superb"}], [{"training": "Superb"}])
    beast, veteran = (side.units[0].stats for side in rules.muster(rules.start()))
    assert (beast["hits"], beast["cost"]) == (7, 30)
    assert (veteran["training"], veteran["offense"]) == (3, 2)


@pytest.mark.parametrize(
    ("keys", "defense", "warning"),
    [
        ({}, 2, "capped at Great (+2) for a warrior. Wear less, or buy more with `defense: Legen"),
        ({"type": "hero", "training": "Superb"}, 4, "capped at Legendary (+4) for a hero."),
        ({"defense": "Legendary"}, 4, None),
        ({"training": "Fair"}, 2, None),
    ],
)
def test_armour_past_the_cap_is_warned_of_and_more_defense_can_be_bought(keys, defense, warning):
    rules = rules_of([{"training": "Great", "equipment": ["armour plate"], **keys}], [{}])
    assert rules.muster(rules.start())[0].units[0].stats["defense"] == defense
    found = [warning in each for each in rules.warnings() if "capped" in each]
    assert found == ([True] if warning else [])
