import pytest

from tests.rules.grid.field import Field, apart, do, duel, ground

ATTACK, FLEE, HOLD = do("attack"), do("flee"), do("hold")
FAR = {"at": "A1"}


def worn(left, **keys):
    """Blue has so many of its 100 left, and the roll is even on equal dice."""
    return duel({"armour": 6}, {"attack": 10 - left // 10}, **keys).set(2, strength=left)


def test_a_unit_at_exactly_half_strength_does_not_check():
    assert worn(53).play(ATTACK, 10, 10, 3, 1).table.asked[-1] == "2/damage/1"


@pytest.mark.parametrize(("left", "needs"), [(49, 10), (41, 10), (40, 11), (30, 12), (9, 14)])
def test_morale_is_at_minus_one_for_each_full_tenth_below_half(left, needs):
    assert not worn(left + 1).play(ATTACK, 10, 10, 1, 1, needs)[2].fleeing
    assert worn(left + 1).play(ATTACK, 10, 10, 1, 1, needs - 1)[2].fleeing


def test_half_strength_is_half_of_what_the_unit_started_with():
    assert duel(blue={"strength": 20, "attack": 8}).play(ATTACK, 10, 10, 6, 1).strengths[1] == 14


def test_morale_is_checked_once_in_each_turn_with_casualties():
    field = worn(45).play(ATTACK, 10, 10, 1, 1, 10, ATTACK, 10, 10, 1, 1)
    assert field.table.asked.count("2/morale") == 1
    assert field.play(ATTACK, 10, 10, 1, 1, 9)[2].fleeing


def test_no_casualties_mean_no_check():
    assert "2/morale" not in worn(45).play(ATTACK, 2, 10, 1, 1).table.asked


@pytest.mark.parametrize(
    ("leader", "needs"), [({}, 7), ({"leader": "Hale"}, 7), ({"leader": "none"}, 10)]
)
def test_the_leader_makes_the_check_and_a_unit_without_one_adds_nothing(leader, needs):
    for roll in (needs, needs - 1):
        field = duel(blue={"command": 3, **leader})
        asked = [do("skirmish", to="K14"), "hold", roll, *[10, 10] * (roll < needs)]
        assert field.play(*asked).table.events[0].numbers["passed"] == (roll >= needs)


def rallies(post, roll, rows=None):
    """Unit 1 stands in woods at K18, fleeing; the general, of Command 5, is at `post`."""
    red, general = [{"at": "K18"}, {"at": post}], {"command": 5, "rides_with": "Red b"}
    field = Field(red, FAR, rows=rows or ground(K18="T"), general=general).set(1, fleeing=True)
    return not field.play(roll)[1].fleeing


def test_a_unit_that_sees_or_hears_the_general_may_use_his_command():
    screened = ground(K18="T", K16="B")
    assert rallies("K4", 5)
    assert not rallies("K4", 4)
    assert rallies("K13", 5, screened)
    assert not rallies("K12", 9, screened)


def test_flight_is_at_double_time_to_the_nearest_cover_not_towards_the_enemy():
    rows = ground(K9="T", K21="T")
    field = Field([{"at": "K11"}, FAR], {"at": "K3"}, rows=rows).play(FLEE).play()
    assert (field.at(1), field.facing(1), field[1].fleeing) == ("K19", "south", True)


def test_it_may_rally_on_reaching_cover_and_on_each_later_action_there():
    field = Field([{"at": "K11"}, FAR], {"at": "K3"}, rows=ground(K15="T")).play(FLEE, 9)
    assert (field.at(1), field[1].fleeing) == ("K15", True)
    field.play(HOLD, HOLD, 10)
    assert (field.at(1), field[1].fleeing, field.facing(1)) == ("K15", False, "north")


@pytest.mark.parametrize("mark", "^;=TB")
def test_it_stops_in_any_terrain_and_may_rally_there(mark):
    field = Field([{"at": "K17"}, FAR], {"at": "K3"}, rows=ground(K19=mark)).play(FLEE, 9)
    assert (field.at(1), field[1].fleeing) == ("K19", True)
    assert not field.play(HOLD, HOLD, 10)[1].fleeing


def test_a_road_is_no_refuge():
    field = Field([{"at": "K17"}, FAR], {"at": "K3"}, rows=ground(K19="+")).play(FLEE).play()
    assert field[1].fate == "fled"


def test_it_makes_for_a_far_refuge_rather_than_leave_the_field():
    def fled(**options):
        field = Field([{"at": "A20"}, FAR], {"at": "A3"}, rows=ground(U20="^"), **options)
        return field.play(FLEE).play().at(1)

    assert (fled(), fled(refuge_range=12)) == ("I20", None)


def test_it_makes_for_an_unengaged_friend_but_not_an_engaged_one():
    red = [{"at": "K11", "move": 3}, {"at": "K16", "facing": "south"}]
    assert Field(red, {"at": "K3"}).play(FLEE, 10).at(1) == "K15"
    engaged = Field(red, [{"at": "K3"}, {"at": "K17"}]).play(FLEE).play()
    assert "rally" not in engaged.table.story


def test_a_rally_is_a_plain_command_check_whatever_the_losses():
    field = Field([{"at": "K11"}, FAR], {"at": "K3"}, rows=ground(K11="T"))
    assert not field.set(1, fleeing=True, strength=30).play(10)[1].fleeing


def test_without_a_refuge_it_runs_off_its_own_edge_and_is_lost():
    field = apart().play(FLEE).play()
    assert (field[1].fate, field.at(1), field.state.outcome.winner) == ("fled", None, 1)
    assert field.rules.losses(field.state) == (100, 0)


def test_a_pursuer_that_wins_at_dexterity_deals_twice_its_damage_and_both_go_at_double_time():
    field = duel({"armour": 1}).play(FLEE, "pursue", 11, 10, 4)
    assert (field.strengths, field.at(1), field.at(2)) == ([93, 100], "K19", "K18")
    assert field[2].double_time


def test_a_pursuer_that_only_ties_moves_half_rounded_up():
    field = duel(blue={"move": 7}).play(FLEE, "pursue", 10, 10)
    assert (field.strengths, field.at(1), field.at(2)) == ([100, 100], "K19", "K14")


def test_the_enemy_must_pass_a_command_check_not_to_pursue():
    assert duel().play(FLEE, "hold", 10).at(2) == "K10"
    assert duel().play(FLEE, "hold", 9, 1, 20).at(2) == "K13"


def test_a_slower_unit_cannot_pursue():
    field = duel(blue={"move": 5}).play(FLEE).play()
    assert (field.at(1), field.at(2)) == ("K19", "K10")


def panicking(*friends, **keys):
    """Unit 1 has fled from K18, and has run or failed to rally; its friends are yet to check."""
    field = Field([{"at": "K18"}, *friends], FAR, refuge_range=0, **keys)
    return field.play(FLEE).play()


def checkers(field):
    return [task.unit + 1 for task in field.state.pending]


def test_friends_next_to_a_flight_or_facing_it_check_against_panic():
    beside, facing, away = {"at": "L18"}, {"at": "E18", "facing": "east"}, {"at": "K12"}
    hidden, distant = {"at": "P13", "facing": "sw"}, {"at": "B9", "facing": "se"}
    field = panicking(beside, facing, away, hidden, distant, rows=ground(N15="T"))
    assert sorted(checkers(field)) == [2, 3]


def test_panic_takes_the_morale_penalty_and_one_for_each_friend_in_sight_above_half():
    for roll, flees in ((11, False), (10, True)):
        field = panicking({"at": "J17"}, {"at": "I16"}, {"at": "J15"}, {"at": "K14"})
        field.set(2, strength=20).set(5, strength=50)  # -3, and +2 for units 3 and 4
        assert field.play(roll)[2].fleeing == flees


def test_losses_that_leave_a_unit_above_half_strength_bring_no_penalty_against_panic():
    assert not panicking({"at": "J17"}).set(2, strength=60).play(10)[2].fleeing


@pytest.mark.parametrize(("chains", "next_up"), [(True, [2, 3]), (False, [2])])
def test_panic_spreads_on_from_those_who_fail(chains, next_up):
    field = panicking({"at": "J17"}, {"at": "I16"}, panic_chains=chains).play(1)
    assert checkers(field) == next_up
