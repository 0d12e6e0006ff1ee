import pytest

from tests.rules.grid.field import Field, apart, do, duel, ground

HOLD = do("hold")


def test_a_unit_moves_its_move_within_its_arc():
    assert apart().play(do("move", to="K12")).at(1) == "K12"
    assert (
        apart().refusal("move", to="K11") == "K11 is 7 cells away, and this action moves 6 cells."
    )
    assert apart().refusal("move", to="M17") == (
        "M17 is outside the arc of a unit that faces north. Turn first."
    )


def test_every_second_diagonal_costs_two():
    assert apart().play(do("move", to="O14")).at(1) == "O14"  # 1 + 2 + 1 + 2
    assert "7 cells away" in apart().refusal("move", to="O13")


def test_a_plain_move_may_end_with_a_turn_of_one_step():
    assert apart().play(do("move", to="K12", facing="nw")).facing(1) == "northwest"
    assert "one step at most" in apart().refusal("move", to="K12", facing="west")


def test_a_larger_turn_comes_before_or_after_half_a_move_rounded_up():
    before = apart({"move": 5}).play(do("turn", towards="east", to="N18"))
    after = apart({"move": 5}).play(do("turn", towards="south", to="K15"))
    assert (before.at(1), before.facing(1)) == ("N18", "east")
    assert (after.at(1), after.facing(1)) == ("K15", "south")
    assert "moves 3 cells" in apart({"move": 5}).refusal("turn", towards="east", to="O18")


@pytest.mark.parametrize("mark", [";", "=", "T"])
def test_rough_shallows_and_woods_cost_double(mark):
    belt = ground(**{f"{column}17": mark for column in "JKL"})
    assert apart(rows=belt).play(do("move", to="K13")).at(1) == "K13"
    assert "Hard going" in apart(rows=belt).refusal("move", to="K12")


def test_a_move_cannot_end_off_the_map_on_impassable_ground_or_on_a_friend():
    field = Field([{"at": "K18"}, {"at": "K16"}], {"at": "K3"}, rows=ground(J17="~"))
    assert field.refusal("move", to="Z9") == "Z9 is off the map, which runs from A1 to U21."
    assert field.refusal("move", to="J17") == "J17 is impassable (water)."
    assert field.refusal("move", to="K16") == "K16 is taken by Red b."


def test_friends_may_be_passed_through():
    rank = [{"at": "K18"}, *({"at": f"{column}17"} for column in "JKL")]
    assert Field(rank, {"at": "K3"}).play(do("move", to="K12")).at(1) == "K12"


def test_movement_stops_next_to_an_enemy():
    lane = ground(**{f"{column}{row}": "X" for column in "JM" for row in range(10, 19)})
    field = Field({"at": "K18"}, {"at": "L15"}, rows=lane)
    assert "the enemy keeps it from K13" in field.refusal("move", to="K13")
    assert field.play(do("move", to="K16")).at(1) == "K16"


@pytest.mark.parametrize("action", ["move", "double", "turn", "wall"])
def test_an_engaged_unit_leaves_only_by_skirmishing_or_fleeing(action):
    assert "skirmishing or fleeing" in duel({"shield": 1}).refusal(action, to="J10")


def test_a_charge_needs_its_target_in_the_arc_and_within_a_move():
    assert apart(blue={"at": "K11"}).play(do("charge", target="2"), 10, 10, 1, 1).at(1) == "K12"
    assert "contact is 7 cells away" in apart(blue={"at": "K10"}).refusal("charge", target="2")
    assert "outside the arc" in apart(blue={"at": "N17"}).refusal("charge", target="2")


def test_a_target_may_be_left_out_where_there_is_only_one():
    one, two = apart(blue={"at": "K12"}), Field({"at": "K18"}, [{"at": "J12"}, {"at": "L12"}])
    assert one.choice().accept(do("charge")).target == 1
    assert two.refusal("charge") == "Say which enemy: 2 (Blue) or 3 (Blue b)."
    assert "nobody to charge" in apart().refusal("charge")
    assert duel().refusal("charge") == "It is engaged already. Attack instead."


def test_a_target_is_a_number_a_cell_or_an_enemys_name():
    field = apart(blue={"at": "K12"})
    for typed in ("2", "k12", "blue"):
        assert field.choice().accept(do("charge", target=typed)).target == 1
    assert field.refusal("charge", target="K13") == "There is no unit at K13."
    assert field.refusal("charge", target="Red") == '"Red" is not an enemy unit. Use Blue.'


def test_double_time_adds_two_and_lasts_until_the_next_action():
    field = apart().play(do("double", to="K10"), HOLD)
    assert (field.at(1), field[1].double_time) == ("K10", True)
    assert not field.play(HOLD)[1].double_time


def test_bracing_lasts_until_the_next_action():
    field = apart().play(do("brace"), HOLD)
    assert field[1].braced
    assert not field.play(HOLD)[1].braced


def test_a_shield_wall_needs_shields_and_moves_at_half_speed():
    assert apart().refusal("wall") == "It has no shields."
    field = apart({"shield": 1}).play(do("wall", to="K15"), HOLD)
    assert "moves 3 cells" in field.refusal("move", to="K11")
    assert field.play(do("move", to="K12"))[1].wall


@pytest.mark.parametrize(
    "script",
    [
        [do("charge", target="2"), 10, 10, 1, 1],
        [do("double", to="K17")],
        [do("cover")],
        [do("flee")],
    ],
)
def test_a_shield_wall_ends_with_a_charge_double_time_cover_or_flight(script):
    assert not apart({"shield": 1}, {"at": "K11"}).set(1, wall=True).play(*script)[1].wall


def test_a_unit_in_cover_cannot_attack_until_it_has_broken_cover():
    field = duel().set(1, covered=True)
    assert "Break cover first" in field.refusal("attack")
    assert not field.play(do("move"))[1].covered


def test_breaking_cover_changes_facing_for_free():
    field = apart().play(do("cover"), HOLD, do("move", to="Q18"))
    assert (field.at(1), field.facing(1), field[1].covered) == ("Q18", "east", False)


def test_on_hexes_the_arc_is_sixty_degrees_either_side():
    field = apart(layout="hexes")
    assert field.choice().accept(do("move", to="Q15")).to == (16, 14)  # six steps north-east
    assert "outside the arc" in field.refusal("move", to="M18")
    assert "not on offer" in field.refusal("turn", towards="east")
