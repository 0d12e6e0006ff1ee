import pytest

import warroom
from tests.plans.armies import battle, play_turns, rows, stated
from warroom.engine.board import Layout
from warroom.engine.errors import BadInput
from warroom.engine.plans.model import Cue, Posture
from warroom.files import scenarios
from warroom.play.registry import read_scenario

point = Layout.SQUARES.point


def plan_of(plan, **keys):
    given = battle({"plan": plan}, **keys).command("gm", "Reds").given
    return {group.name: group for group in given.groups}


def test_an_army_divides_into_horse_on_the_wings_shooters_and_the_generals_reserve():
    assert battle().groups("Reds") == {
        "centre": ("4", "3"),
        "left": ("1",),
        "right": ("6",),
        "shooters": ("2",),
        "reserve": ("5",),
    }


def test_left_and_right_are_the_armys_own():
    groups = battle().groups("Blues")
    (left,), (right,) = groups["left"], groups["right"]
    units = battle().position().state.units
    assert units[int(left) - 1].at[0] > units[int(right) - 1].at[0]


@pytest.mark.parametrize("typed", ["left hook", "Left-Hook", {"scheme": "LEFT_HOOK"}])
def test_a_left_hook_sends_the_left_wing_past_the_end_of_the_enemys_line(typed):
    left = plan_of(typed)["left"]
    assert left.posture is Posture.FLANK
    assert left.at[0] < point("F1")[0]


def test_groups_that_are_not_named_follow_the_scheme():
    groups = plan_of({"scheme": "hold", "Right wing": "attack"})
    assert {name for name, each in groups.items() if each.posture is Posture.ATTACK} == {"right"}


def test_a_group_of_ones_own_takes_its_units_from_the_usual_groups():
    own = {"name": "Horse", "units": "west horse, East Horse", "posture": "wait", "until": "losses"}
    groups = plan_of([own])
    assert (groups["Horse"].units, groups["Horse"].until) == (("1", "6"), Cue.LOSSES)
    assert not {"left", "right"} & groups.keys()


@pytest.mark.parametrize(("at", "cell"), [("The Hill", "H14"), ("c 9", "C9")])
def test_a_groups_ground_is_an_objective_or_a_place(at, cell):
    assert plan_of({"left": {"posture": "hold", "at": at}})["left"].at == point(cell)


def test_a_reserve_waits_for_its_turn_and_then_attacks():
    game = battle(
        {"plan": {"right": {"posture": "reserve", "until": "turn 3"}}}, {"plan": "withdraw"}
    )
    assert rows(play_turns(game, 2), 6) == [14]
    assert rows(play_turns(game, 1), 6) < [14]


def test_an_army_that_is_told_to_withdraw_falls_back_to_its_own_edge():
    game = play_turns(battle({"plan": "attack"}, {"plan": "hold"}), 1)
    game.give_plan("Reds", "withdraw")
    before = rows(game, 3, 4)
    assert min(rows(play_turns(game, 2), 3, 4)) > max(before)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"plan": "left hok"}, 'Did you mean "left hook"?'),
        ({"temper": "cunnning"}, 'Did you mean "cunning"?'),
        ({"plan": {"centr": "hold"}}, 'Did you mean "centre"?'),
        ({"plan": {"left": "flanc"}}, 'Did you mean "flank"?'),
        ({"plan": {"Van": {"posture": "hold", "units": "Speers"}}}, 'Did you mean "Spears"?'),
        ({"plan": {"left": {"posture": "hold", "at": "Z40"}}}, "off the map"),
        ({"plan": {"left": {"posture": "hold", "at": "a ridge"}}}, '"the hill"'),
        ({"plan": {"left": {"posture": "hold", "until": "dawn"}}}, "Use contact, losses or turn"),
        ({"plan": {"centre": "hold", "Center": "attack"}}, "used twice"),
        (
            {"plan": [{"name": n, "posture": "hold", "units": "Bows"} for n in "ab"]},
            "Keep it in one",
        ),
    ],
)
def test_a_mistake_in_a_plan_is_refused_with_its_place_and_its_cure(keys, words):
    with pytest.raises(BadInput) as refused:
        read_scenario(stated(keys))
    (problem,) = refused.value.problems
    assert words in problem.message
    assert problem.path[:3] == ("sides", 0, *keys)


def test_a_stated_plan_is_written_and_read_back_the_same(tmp_path):
    plan = {"scheme": "counter", "left": {"posture": "screen", "until": 3, "at": "C9"}}
    scenario = read_scenario(stated({"plan": plan, "temper": "bold"}))
    (file := tmp_path / "again.yaml").write_text(scenarios.to_yaml(scenario), encoding="utf-8")
    assert warroom.load(file).sides == scenario.sides


def test_armies_keep_their_plans_under_rules_with_a_map_and_fight_without_them_elsewhere(tmp_path):
    army = "{regiments: [{name: Foot, troops: 400}]}"
    (file := tmp_path / "armies.yaml").write_text(
        f"rules: grid\nsides:\n- {{name: A, plan: hold, temper: bold, army: {army}}}\n"
        f"- {{name: B, army: {army}}}\n",
        encoding="utf-8",
    )
    given = warroom.Battle(warroom.load(file)).command("gm", "A").given
    assert (given.name, given.temper) == ("hold", "bold")
    assert not warroom.Battle(warroom.load(file, rules="fudge")).has_plans
