from itertools import combinations
from random import Random

import pytest

import warroom
from tests.rules.fudgewar.skirmish import Skirmish, facts, move, order, rules_of, soldier, strip
from tests.scripted import Scripted
from warroom.bots import opponents
from warroom.engine.board import INCH
from warroom.engine.errors import Illegal
from warroom.engine.previews import Gesture
from warroom.engine.simulation import QuickTable
from warroom.play.registry import rules_for
from warroom.rules.fudgewar.book.figures import apart, touching

FOE = soldier("40,46", equipment=[])
JEEP = {"name": "Jeep", "type": "vehicle", "at": "10,10", "facing": 180}


def lone(*terrain, **keys):
    return Skirmish([soldier("10,10")], [FOE], *terrain, **keys)


@pytest.mark.parametrize(
    ("unit", "genre", "inches"),
    [
        ({}, "modern", 6),
        ({"movement": "Good", "scale": 2}, "modern", 9),
        ({"movement": "Abysmal", "scale": -5}, "modern", 1),
        ({}, "science fiction", 7.5),
    ],
)
def test_a_move_is_six_inches_and_one_a_level_of_movement_and_scale(unit, genre, inches):
    fight = Skirmish([{"at": "10,10", **unit}], [FOE], options={"genre": genre})
    assert fight.play(move("A", "10,40", "advance")).at("A") == (10, 10 + inches)


def test_a_move_may_be_made_in_legs_and_no_further_than_its_length():
    fight = lone().play(move("A", "14,10"))
    with pytest.raises(Illegal, match=r'costs 3", and Red 1 \(A\) has 2" left'):
        fight.play(move("A", "14,13"))
    assert fight.play(move("A", "14,12")).at("A") == (14, 12)


def test_difficult_ground_halves_speed():
    assert lone(strip("difficult", 12, 30)).play(move("A", "10,40", "advance")).at("A") == (10, 14)


def test_a_figure_advances_to_the_bank_of_a_river_that_it_cannot_cross():
    with pytest.raises(Illegal, match="no way to get there"):
        lone(strip("water", 13, 14)).play(move("A", "10,15"))
    assert lone(strip("water", 13, 14)).play(move("A", "10,15", "advance")).at("A") == (10, 12.5)


@pytest.mark.parametrize(("roll", "down"), [(0, 15), (-1, 11.5)])
def test_an_obstacle_takes_a_movement_roll(roll, down):
    assert lone(strip("wall", 12, 12.5)).play(move("A", "10,15"), roll).at("A") == (10, down)


def test_a_drag_past_the_limit_is_clamped_and_shows_its_risks():
    preview = lone(strip("wall", 12, 12.5)).choice().preview(Gesture(("A",), (2540, 30 * INCH)))
    assert preview.proposals[0].ghosts[0].at == (10 * INCH, 16 * INCH)
    # 50 of the 81 throws are 0 or better.
    assert facts(preview.proposals[0].outlook)["Chance to cross 1 obstacle"] == "62%"
    assert 'costs 20"' in preview.refusal


def test_a_squad_moves_as_one_and_keeps_its_shape():
    fight = Skirmish([soldier("10,10", count=3)], [FOE])
    before = [fight.at(f"A{n}") for n in (1, 2, 3)]
    fight.play(move("A2,A", "10,15"))
    assert [fight.at(f"A{n}") for n in (1, 2, 3)] == [(x, y + 5) for x, y in before]


def test_a_squad_that_takes_cover_puts_the_wall_between_itself_and_the_enemy():
    fight = Skirmish([soldier("10,10", count=3)], [soldier("10,30")], strip("wall", 14, 14.5))
    fight.play(move("A", "10,14", "cover"))
    assert [fight.at(f"A{n}")[1] for n in (1, 2, 3)] == [13.5] * 3


def test_a_charge_ends_in_contact_and_nobody_walks_through_an_enemy():
    fight = Skirmish([soldier("10,10", count=3)], [soldier("10,15")])
    fight.play(order("charge", "A", "M"))
    assert all(touching(fight[f"A{n}"], fight["M"]) for n in (1, 2, 3))
    fight = Skirmish([soldier("10,10")], [soldier("10,13")]).play(move("A", "10,16", "advance"))
    assert fight.at("A") == (10, 12)


def test_a_vehicle_needs_a_driver_and_a_base_never_moves():
    with pytest.raises(Illegal, match="has no driver"):
        Skirmish([JEEP, soldier("20,10")], [FOE]).play(move("A", "10,12"))
    with pytest.raises(Illegal, match="cannot move"):
        Skirmish([soldier("10,10", type="base")], [FOE]).play(move("A", "10,12"))


def test_a_vehicle_pays_an_inch_for_each_45_degrees():
    fight = Skirmish([JEEP, {"type": "driver"}], [FOE]).play(move("A", "40,10", "advance"))
    assert (fight.at("A"), fight["A"].facing) == ((14, 10), 90)


def test_a_figure_boards_a_vehicle_rides_in_it_and_gets_out_next_turn():
    fight = Skirmish([JEEP, {"type": "driver"}, soldier("13,10")], [FOE])
    fight.play(order("join", "C", "A"), move("A", "10,16"))
    with pytest.raises(Illegal, match="has used its move"):
        fight.play(move("C", "12,16"))
    fight.closing().play(1, 0, "first", move("C", "15,16"))
    assert (fight["C"].inside, fight.at("C")) == (None, (15, 16))


def test_a_mine_goes_off_under_an_enemy_who_crosses_it_and_only_once():
    fight = lone(mines=[{"at": "10,14"}]).play(move("A", "10,16"), -2)
    assert (fight.at("A"), fight["A"].injuries) == ((10, 13), 1)
    assert fight.state.mines[0].spent


def test_a_figure_lays_a_mine_in_place_of_shooting_and_its_side_walks_over_it():
    fight = Skirmish([soldier("10,10", equipment="mine")], [FOE]).shooting().play("lay")
    fight.play(1, 0, "first", move("A", "10,15"))
    assert [(mine.at, mine.spent) for mine in fight.state.mines] == [((2540, 2540), False)]


def test_a_neutral_creature_attacks_the_nearest_figure_and_cannon_fodder_runs_from_it():
    wolf = {"name": "Wolf", "type": "creature", "equipment": "jaws", "at": "10,15"}
    sheep = {"name": "Sheep", "type": "cannon fodder", "at": "40,40"}
    fight = Skirmish([soldier("10,10")], [FOE], neutrals=[wolf, sheep])
    fight.play("done", "done", "hold", 1, 0, 0)
    assert (fight["A"].injuries, fight.at("Z")) == (1, (40, 36))


def test_a_side_rearranges_its_figures_only_within_its_zone():
    rules = rules_of([soldier()], [soldier()])
    assert rules.beat(rules.start(), Scripted(move("A", "3,5")))["A"].at == (3 * INCH, 5 * INCH)
    with pytest.raises(Illegal, match="zone, which lies between 0,0 and 48,6"):
        rules.beat(rules.start(), Scripted(move("A", "3,7")))


@pytest.mark.slow
@pytest.mark.parametrize("bots", ["random", "drill"])
@pytest.mark.parametrize("example", ["barrow", "relay"])
def test_no_base_ever_rests_on_another_or_on_impassable_ground(example, bots):
    rules, table = rules_for(warroom.load(example)), QuickTable(Random(5), opponents.pair(bots))
    state = rules.start()
    while not state.outcome and state.turn < 7:
        before, state = state.phase, rules.beat(state, table)
        if state.phase is not before:
            assert all(apart(*pair) > -10 for pair in combinations(state.exposed, 2))
            assert all(
                rules.setting.ground.pathfinder(f.radius - 2).can_stand(f.at) for f in state.exposed
            )


def test_drill_takes_cover_from_a_firefight_and_sends_its_medic_to_the_wounded():
    red = [soldier("10,10"), {"type": "medic", "at": "13,9"}]
    fight = Skirmish(red, [soldier("10,22", count=2)], strip("wall", 13, 13.5)).set("A", injuries=1)
    for _ in red:
        choice = fight.choice()
        fight.play(choice.write(choice.drill(Random(0))))
    assert fight.setting.ground.cover(fight["M1"].at, fight["A"].at) == "heavy"
    assert apart(fight["B"], fight["A"]) < INCH / 2


@pytest.mark.slow
def test_drill_beats_random():
    rules, wins = rules_for(warroom.load("orchard")), 0
    for seed in range(8):
        table, state = QuickTable(Random(seed), opponents.pair("drill,random")), rules.start()
        while not state.outcome:
            state = rules.beat(state, table)
        wins += state.outcome.winner == 0
    assert wins >= 6


@pytest.mark.parametrize(("start", "edge", "beyond"), [(10, 12, 14), (15, 12.5, 11)])
def test_halting_on_the_very_edge_of_an_obstacle_does_not_spare_the_roll(start, edge, beyond):
    fight = Skirmish([soldier(f"10,{start}")], [FOE], strip("wall", 12, 12.5))
    fight.play(move("A", f"10,{edge}"), move("A", f"10,{beyond}"), -1)
    assert "is stopped by an obstacle" in fight.table.story


def test_a_charge_at_a_squad_makes_for_the_nearest_of_it():
    fight = Skirmish([soldier("14,10")], [soldier("10,14", count=3, facing=0)])
    assert "charges Blue 1 (M3)" in fight.play(order("charge", "A", "M")).table.story


def test_a_company_advances_in_its_ranks():
    fight = Skirmish([soldier("24,10", count=72, facing=0)], [FOE])
    before = [each.at for each in fight.state.standing(0)]
    x, y = fight.at("A1")
    fight.play(move("A", f"{x},{y + 5}", "advance"))
    for (x, y), figure in zip(before, fight.state.standing(0), strict=True):
        assert figure.at == pytest.approx((x, y + 5 * INCH), abs=INCH / 10)


def test_the_prompt_says_who_has_yet_to_move_and_how_far():
    fight = Skirmish([soldier("10,10"), soldier("20,10", count=2, movement="Good")], [soldier()])
    assert fight.choice().prompt().endswith('Yet to move: A 6" and B 7".')
    assert fight.play(move("A,B2", "10,12")).choice().prompt().endswith('Yet to move: B1 7".')


def test_a_charge_that_falls_short_is_told_as_a_move():
    fight = Skirmish([soldier("10,10")], [soldier("10,30")]).play(order("charge", "A", "M"))
    assert 'Red 1 (A) moves 6" towards Blue 1 (M).' in fight.table.story
