import pytest

from tests.rules.grid.field import Field, apart, do, duel, ground

BOW = {"ranged": "d8, 150 m"}
SHOOT = do("shoot", target="2")


def test_a_volley_is_the_same_opposed_roll_with_casualties_one_way():
    assert apart(BOW, {"armour": 1}).play(SHOOT, 14, 10, 5).strengths == [100, 94]


def test_only_the_shooter_can_score_a_critical():
    assert apart(BOW).play(SHOOT, 19, 20, 5).strengths == [100, 95]
    assert apart(BOW, numbers_steady=False).play(SHOOT, 20, 19, 5, 9)[2].fleeing


def test_double_time_does_not_double_the_casualties_of_shooting():
    assert apart(BOW).set(2, double_time=True).play(SHOOT, 10, 10, 5).strengths[1] == 95


@pytest.mark.parametrize(("taken", "mark"), [(True, "."), (False, "T"), (False, "B"), (True, "T")])
def test_cover_of_either_kind_is_minus_two_and_the_two_do_not_add(taken, mark):
    field = apart(BOW, rows=ground(K3=mark), degree=1).set(2, covered=taken)
    assert field.play(SHOOT, 10, 10, 5).strengths[1] == 97


def test_a_unit_may_take_cover_and_then_shoot():
    field = apart(BOW).play(do("cover", target="2"), 10, 10, 5)
    assert (field[1].covered, field.strengths) == (True, [100, 95])


def test_a_shooter_may_move_half_or_turn_a_step_first_but_not_both():
    bow = {**BOW, "move": 5}
    assert apart(bow).play(do("shoot", target="2", to="K15"), 10, 10, 1).at(1) == "K15"
    assert "this action moves 3 cells" in apart(bow).refusal("shoot", target="2", to="K14")
    assert apart(bow, {"at": "T18"}).play(SHOOT, 10, 10, 1).facing(1) == "northeast"
    assert "not both" in apart(bow).refusal("shoot", target="2", to="K17", facing="ne")


def test_a_refused_shot_says_why():
    assert apart(BOW, {"at": "K2"}).refusal("shoot", target="2") == (
        "K2 is 160 m away, and the range is 150 m."
    )
    assert "outside the arc" in apart(BOW, {"at": "K21"}).refusal("shoot", target="2")
    assert apart(BOW, rows=ground(K7="T")).refusal("shoot", target="2") == (
        "The shot is blocked by the woods at K7."
    )
    screened = Field([{**BOW, "at": "K18"}, {"name": "Levy", "at": "K15"}], {"at": "K3"})
    assert screened.refusal("shoot", target="K3") == "The shot is blocked by Levy at K15."
    assert duel(BOW).refusal("shoot", target="2") == "An engaged unit cannot shoot."
    assert apart().refusal("shoot", target="2") == "This unit has no ranged weapon."


def test_a_hill_gives_a_shot_over_units_and_woods():
    red = [{**BOW, "at": "K18"}, {"at": "K15"}]
    field = Field(red, {"at": "K3"}, rows=ground(K18="^", K7="T"))
    assert field.play(do("shoot", target="3"), 10, 10, 5).strengths[2] == 95


def test_a_half_action_reload_may_be_done_with_the_shot_at_minus_two():
    field = apart({"ranged": "d8, 150 m, reload half"}).play(SHOOT, 10, 10, 5, do("hold"))
    assert "no move, no turn" in field.refusal("shoot", target="2", to="K17")
    assert field.play(SHOOT, 10, 11, 5).strengths[1] == 95 - 4  # 10 + 10 - 2 against 11 + 9


def test_a_half_action_reload_may_follow_half_a_move():
    field = apart({"ranged": "d8, 150 m, reload half"}).set(1, unloaded=1)
    field.play(do("reload", to="K15"))
    assert (field.at(1), field[1].unloaded) == ("K15", 0)


def test_a_full_reload_takes_its_whole_actions():
    field = apart({"ranged": "d8, 150 m, reload 2"}).play(SHOOT, 10, 10, 5, do("hold"))
    assert "whole action" in field.refusal("reload", to="K17")
    for _ in range(2):
        assert field.refusal("shoot", target="2") == "It must reload first."
        field.play(do("reload"), do("hold"))
    assert field.play(SHOOT, 10, 10, 5).strengths[1] == 90


def test_a_mage_rolls_a_d4_for_4d6_is_not_capped_and_does_not_ignore_armour():
    mage = {"strength": 1, "attack": 10, "kind": "mage", "ranged": "4d6, 150 m"}
    assert apart(mage, {"armour": 1}).play(SHOOT, 10, 10, 4).strengths[1] == 97
    with pytest.raises(AssertionError, match="d4 cannot show 5"):
        apart(mage).play(SHOOT, 10, 10, 5)
    piercing = {**mage, "ranged": "4d6, 150 m, ignores armour"}
    assert apart(piercing, {"armour": 1}).play(SHOOT, 10, 10, 4).strengths[1] == 96
