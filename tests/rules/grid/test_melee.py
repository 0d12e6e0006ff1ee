"""Scripts run: the action, the attacker's d20, the defender's, then their damage in that order."""

import pytest

from tests.rules.grid.field import Field, do, duel

ATTACK = do("attack")


def test_lancers_charge_braced_spearmen():
    lancers = {"name": "Lancers", "type": "heavy horse", "strength": 80, "at": "K16"}
    field = Field(lancers, {"name": "Spearmen", "type": "spearmen", "at": "K10"})
    field.set(2, braced=True).play(do("charge", target="K10"), 12, 7, 15, 6 + 1, 2, 5)
    # 12 + 4 + 8 + 2 = 26 against 15 + 1 + 10 + 2 = 28. 7 - 1 - 2 = 4, and 5 + 2 + 1 - 4 = 4.
    assert (field.strengths, field.at(1)) == ([76, 96], "K11")
    assert (
        "Lancers struck Spearmen, losing the roll by 1 degree: dealt 4 casualties and took 4."
        in (field.table.story)
    )


def test_an_even_roll_still_deals_both_weapons_damage():
    assert duel().play(ATTACK, 10, 10, 5, 2).strengths == [98, 95]


@pytest.mark.parametrize(
    ("ours", "theirs", "strengths"),
    [
        (11, 10, [96, 96]),
        (12, 10, [97, 95]),
        (17, 10, [99, 93]),
        (7, 10, [95, 97]),
        (2, 19, [88, 100]),
    ],
)
def test_each_full_two_points_of_margin_move_one_casualty(ours, theirs, strengths):
    assert duel().play(ATTACK, ours, theirs, 4, 4).strengths == strengths


def test_the_size_of_a_degree_is_an_option():
    assert duel(degree=5).play(ATTACK, 19, 10, 4, 4).strengths == [97, 95]


@pytest.mark.parametrize(("strength", "bonus"), [(100, 10), (99, 9), (90, 9), (10, 1), (9, 0)])
def test_every_full_ten_fighters_add_one_to_the_roll(strength, bonus):
    field = duel({"strength": strength}, degree=1).play(ATTACK, 11, 1, 1, 1)
    assert field.table.events[0].numbers["degrees"] == bonus


@pytest.mark.parametrize(
    ("armour", "left"),
    [
        ({"armour": 2}, 96),
        ({"armour": 2, "shield": 1}, 97),
        ({"armour": {"head": 1, "body": 2, "legs": 1}, "shield": 1}, 99),
        ({"ac": 14}, 98),
        ({"ac": 14, "shield": 1}, 98),
        ({"armour": 9}, 100),
    ],
)
def test_armour_is_a_total_a_sum_of_parts_or_a_class(armour, left):
    assert duel(blue=armour).play(ATTACK, 10, 10, 6, 1).strengths[1] == left


def test_a_shield_wall_doubles_the_shield_alone():
    field = duel(blue={"armour": 1, "shield": 2}).set(2, wall=True)
    assert field.play(ATTACK, 10, 10, 6, 1).strengths[1] == 99


def test_a_charge_adds_two_and_bracing_counts_only_against_one():
    charge = Field({"at": "K14"}, {"at": "K10"}).play(do("charge", target="2"), 10, 10, 3, 3)
    assert charge.strengths == [98, 96]
    assert duel().set(2, braced=True).play(ATTACK, 10, 10, 3, 3).strengths == [97, 97]


def test_double_time_doubles_the_casualties_taken_after_armour():
    field = duel(blue={"armour": 1}).set(2, double_time=True).play(ATTACK, 10, 10, 5, 3)
    assert field.strengths == [97, 92]


def test_a_unit_that_has_taken_cover_rolls_but_deals_nothing():
    assert duel().set(2, covered=True).play(ATTACK, 10, 14, 5).strengths == [100, 97]


def test_a_fleeing_unit_deals_nothing_and_is_at_double_time():
    field = Field({"at": "K11"}, [{"at": "K10"}, {"at": "A1"}]).set(2, fleeing=True)
    assert field.play(ATTACK, 10, 10, 5).strengths == [100, 90, 100]


def test_reach_keeps_the_best_of_its_attack_rolls_and_of_two_damage_rolls():
    field = duel({"weapon": "d6, reach 3"}).play(ATTACK, 2, 14, 9, 10, 6, 1, 4)
    assert field.strengths == [98, 92]


def test_reach_deals_two_more_to_cavalry():
    field = duel({"weapon": "d6, reach 1"}, {"cavalry": True}).play(ATTACK, 10, 10, 1, 3, 1)
    assert field.strengths == [99, 95]


@pytest.mark.parametrize(
    ("talent", "dealt"),
    [
        ({}, 3),
        ({"talents": "Swift Attack"}, 6),
        ({"talents": ["lightning attack"]}, 9),
        ({"attacks": 2}, 6),
    ],
)
def test_a_unit_deals_no_more_than_its_fighters_or_twice_or_thrice_that(talent, dealt):
    few = {"strength": 3, "attack": 10, "armour": 6, "weapon": "2d6", **talent}
    assert duel(few).play(ATTACK, 10, 10, 12, 1).strengths == [3, 100 - dealt]


def test_casualties_fall_at_once_so_the_slain_still_strike():
    field = duel({"strength": 4, "attack": 10}, {"strength": 4, "attack": 10})
    assert field.play(ATTACK, 10, 10, 6, 6).strengths == [0, 0]
    assert (field.state.outcome.winner, field.state.outcome.reason) == (None, "destroyed")


def test_a_critical_adds_no_damage_but_forces_a_command_check():
    script = ATTACK, 20, 11, 1, 3  # 30 against 30
    field = duel(blue={"attack": 9}).play(*script, 10)
    assert (field.strengths, field[2].fleeing) == ([97, 99], False)
    assert duel(blue={"attack": 9}).play(*script, 9)[2].fleeing


@pytest.mark.parametrize(("left", "needs"), [(99, 1), (50, 5), (49, 10)])
def test_by_a_house_rule_numbers_steady_a_unit_at_half_strength_or_more(left, needs):
    for roll in range(max(1, needs - 1), needs + 1):
        field = duel(blue={"attack": 19 - (left + 1) // 10}, numbers_steady=True)
        morale = [20] * (left < 50 and roll == needs)
        field.set(2, strength=left + 1).play(ATTACK, 20, 11, 1, 1, roll, *morale)
        assert (field[2].strength, field[2].fleeing) == (left, roll < needs)


def test_the_defender_can_score_a_critical_too():
    assert duel().play(ATTACK, 19, 20, 1, 1, 9)[1].fleeing


def test_breaking_the_line_trades_degrees_for_a_check_at_minus_the_degrees():
    script = do("break"), 16, 10, 4, 4
    held = duel().play(*script, 13)  # 13 - 3 degrees = 10
    assert (held.strengths, held[2].fleeing) == ([99, 96], False)
    assert duel().play(*script, 12)[2].fleeing
    assert not duel(numbers_steady=True).play(*script, 4)[2].fleeing  # 9 more for Numbers


def test_breaking_the_line_forces_no_check_unless_it_wins_by_a_degree():
    assert duel().play(do("break"), 11, 10, 4, 4).strengths == [96, 96]


def test_breaking_the_line_may_force_a_check_for_every_degree():
    field = duel(break_the_line="check per degree").play(do("break"), 16, 10, 4, 4, 13, 13, 12)
    assert field[2].fleeing


def test_an_engaged_unit_turns_to_face_whom_it_attacks():
    field = Field({"at": "K11"}, {"at": "L12"}).play(ATTACK, 10, 10, 1, 1)
    assert field.facing(1) == "southeast"


def test_a_single_attacker_rolls_one_die_of_as_many_sides_and_ignores_armour():
    giant = {"strength": 1, "attack": 10, "armour": 6, "weapon": "8d6", "kind": "single"}
    assert duel(giant, {"armour": 5}).play(ATTACK, 10, 10, 8, 1).strengths == [1, 92]
    with pytest.raises(AssertionError, match="d8 cannot show 9"):
        duel(giant).play(ATTACK, 10, 10, 9, 1)
