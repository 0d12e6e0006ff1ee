"""How drill carries out a plan. Red is the first side, along the bottom edge."""

from math import dist
from random import Random

import pytest
from msgspec.structs import replace

from tests.rules.orders.fields import LORD, Field, scenario, unit
from warroom.engine.board import INCH
from warroom.engine.errors import BadInput
from warroom.engine.plans import portfolio
from warroom.engine.plans.model import Group, Plan, Posture
from warroom.engine.plans.portfolio import Scheme
from warroom.engine.simulation import QuickTable
from warroom.play.plans.following import Following
from warroom.play.registry import read_scenario
from warroom.rules.orders.book.decisions import Command, OrderDecision
from warroom.rules.orders.book.state import DONE, Status, Verb

KEEN = {"type": "lord", "intelligence": 6}
LINE = ["archers", "spearmen", "heavy foot", "spearmen", "knights"]


def area(kind, *corners):
    return {"kind": kind, "rectangle": [*corners]}


MAPS = {
    "open": [],
    "ridge": [area("hill", "16,32", "56,42"), area("woods", "50,16", "60,26")],
    "river": [
        area("water", "0,22", "14,25"),
        area("ford", "14,22", "22,25"),
        area("water", "22,22", "72,25"),
    ],
    "gap": [area("cliffs", "0,20", "44,26"), area("cliffs", "52,20", "72,26")],
    "walls": [area("wall", "18,34", "54,35"), area("marsh", "20,18", "34,24")],
}


class Idle:
    """It gives no orders."""

    def choose(self, choice, rng):
        return DONE if isinstance(choice, OrderDecision) else choice.drill(rng)


class Drill:
    def choose(self, choice, rng):
        return choice.drill(rng)


def played(field, bots, seed=0):
    table, state = QuickTable(Random(seed), bots), field.state
    while not state.outcome:
        yield (state := field.rules.beat(state, table))


def defence(terrain, **keys):
    """Red stands on the only objective."""
    red, blue = ([unit(k, 22 + 7 * n, y) for n, k in enumerate(LINE)] for y in (36, 6))
    leaders = [KEEN | {"at": "36,42"}], [KEEN | {"at": "36,2"}, KEEN | {"at": "30,2"}]
    objectives = [{"name": "The cairn", "at": "36,37"}]
    return Field(data=scenario(red, blue, *leaders, terrain, objectives, turns=8) | keys)


@pytest.mark.parametrize("house_rules", [[], ["field rules"]])
@pytest.mark.parametrize("ground", MAPS)
def test_a_defender_who_wins_by_standing_keeps_its_ground_while_the_enemy_stands_off(
    ground, house_rules
):
    field = defence(MAPS[ground], house_rules=house_rules)
    for state in played(field, (Drill(), Idle())):
        pairs = zip(field.state.army(0), state.army(0), strict=True)
        assert sum(dist(a.block.at, b.block.at) < 3.1 * INCH for a, b in pairs) >= 4
    assert state.outcome.winner == 0


@pytest.mark.slow
@pytest.mark.parametrize("ground", MAPS)
def test_an_attacker_goes_for_the_objective_in_time_by_the_fords_and_gaps(ground):
    """It is within a move of it with two turns in hand."""
    field, arrived = defence(MAPS[ground]), 0
    cairn = field.rules.setting.objectives[0].at
    for seed in range(5):
        states = played(field, (Idle(), Drill()), seed)
        near = (u.block.reaches(cairn, 8 * INCH) for s in states if s.turn <= 6 for u in s.army(1))
        arrived += any(near)
    assert arrived >= 4


def alone(posture, at=None, units=("A1",)):
    place = at and (at[0] * INCH, at[1] * INCH)
    return Following(Plan("own", (Group("all", units, posture, place),)))


def one_against_one(kind, *, red=(36, 40), blue=(36, 8), terrain=(), **options):
    leaders = [KEEN | {"at": "30,44"}]
    return Field([unit(kind, *red)], [unit("heavy foot", *blue)], leaders, (), terrain, **options)


def test_a_unit_that_holds_takes_the_cover_beside_its_post():
    field = one_against_one("spearmen", terrain=[area("hedges", "20,31", "50,33")])
    *_, end = played(field, (alone(Posture.HOLD, (36, 35)), Idle()))
    assert field.rules.setting.covers(end.units[0].block)


@pytest.mark.parametrize(("house_rules", "climbs"), [([], False), (["field rules"], True)])
def test_a_unit_that_holds_climbs_a_hill_only_where_height_counts(house_rules, climbs):
    red, blue = [unit("spearmen", 36, 35)], [unit("levy", 36, 8)]
    data = scenario(red, blue, [KEEN | {"at": "30,44"}], terrain=[area("hill", "20,36.5", "50,44")])
    field = Field(data=data | {"house_rules": house_rules})
    *_, end = played(field, (alone(Posture.HOLD, (36, 35)), Idle()))
    assert (end.units[0].block.y > 36.5 * INCH) is climbs


def test_a_screen_goes_forward_to_shoot_and_never_comes_within_a_charge():
    states = [*played(one_against_one("archers"), (alone(Posture.SCREEN), Idle()))]
    assert states[-1].units[1].hits_left < 9
    assert min(each.units[0].block.y - each.units[1].block.y for each in states) > 9 * INCH


def test_a_unit_that_withdraws_leaves_an_enemy_that_it_could_beat():
    field = one_against_one("knights", red=(36, 24), blue=(36, 20))
    states = [*played(field, (alone(Posture.WITHDRAW, (36, 45)), Idle()))]
    assert not any(each.units[0].contacts for each in states)
    assert states[-1].units[0].block.y > 43 * INCH


def test_a_reserve_waits_for_its_turn_and_then_attacks():
    plan = Plan("own", (Group("reserve", ("A1",), Posture.RESERVE, by_turn=3),))
    states = played(field := one_against_one("knights"), (Following(plan), Idle()))
    moved = next(each for each in states if each.units[0].block != field["A1"].block)
    assert moved.turn in (3, 4)


@pytest.mark.slow
def test_a_hook_rides_clear_of_the_enemys_line_and_strikes_its_flank():
    red = [unit("knights", 22, 40), *(unit("spearmen", x, 40) for x in (30, 36, 42))]
    blue = [unit("spearmen", x, 12) for x in (24, 30, 36, 42)]
    field = Field(red, blue, [KEEN | {"at": "26,44"}, KEEN | {"at": "36,44"}])
    plan, hooked = portfolio.drawn_up(field.rules.survey(field.state, 0), Scheme.LEFT_HOOK), 0
    for seed in range(8):
        wide = False
        for state in played(field, (Following(plan), Idle()), seed):
            knights = state.units[0]
            wide = wide or knights.block.x < 18 * INCH
            if knights.contacts:
                hooked += wide and state.units[knights.contacts[0].foe].outflanked
                break
    assert hooked >= 6


def test_horse_do_not_ride_more_than_a_move_ahead_of_the_foot():
    red = [unit("knights", 20, 44), *(unit("spearmen", x, 44) for x in (30, 36, 42))]
    field = Field(red, [unit("levy", 30, 2)], [KEEN | {"at": "30,46"}])
    for seed in range(5):
        for state in played(field, (Drill(), Idle()), seed):
            if state.turn > 1:
                break
            assert state.units[1].block.y - state.units[0].block.y <= 8.1 * INCH


def test_the_general_leaves_the_unit_with_which_he_could_die_and_stands_behind_it():
    general = LORD | {"joins": "Levy"}
    field = Field([unit("levy", 36, 40)], [unit("trolls", 36, 8)], [general])
    second = next(each for each in played(field, (alone(Posture.HOLD), Idle())) if each.turn == 2)
    assert second.characters[0].joined is None
    assert second.characters[0].at[1] > second.units[0].block.y


def test_a_plan_orders_only_the_units_of_the_player_who_gave_it():
    field = Field([unit("spearmen", 30, 36), unit("spearmen", 36, 36)], [unit("levy", 30, 8)])
    plan, asked = (
        alone(Posture.ATTACK, units=("A2",)).plan,
        Command(0, field.state, field.rules.setting),
    )
    order = asked.limited_to(plan.covers).follow(plan, Random(0))
    assert (order.verb, order.units) == (Verb.MOVE, (1,))


@pytest.mark.parametrize(
    ("keys", "table", "words"),
    [
        ({"plan": {"centre": {"posture": "hold", "at": "90,10"}}}, True, "off the table"),
        ({"plan": [{"name": "Van", "posture": "hold", "units": ["Levi"]}]}, True, "Levy"),
        ({"plan": {"centre": {"posture": "hold", "at": "9,9"}}}, False, "Without a map"),
    ],
)
def test_a_plan_that_does_not_fit_the_scenario_is_refused(keys, table, words):
    army = {"characters": ["lord"], "units": ["levy"]}
    data = {"rules": "orders", "sides": [army | {"name": "Red"} | keys, army | {"name": "Blue"}]}
    with pytest.raises(BadInput, match=words):
        read_scenario(data | ({"table": {}} if table else {}))


def test_horse_wait_for_a_line_that_has_stalled_and_do_not_go_in_alone():
    """In the third turn the foot have failed their order, and the horse are a move ahead."""
    red = [unit("knights", 20, 36), *(unit("spearmen", x, 44) for x in (30, 36, 42))]
    field = Field(red, [unit("levy", 30, 2)], [KEEN | {"at": "30,46"}], turns=8)
    foot = [replace(each, status=Status.FAILED) for each in field.state.army(0)[1:]]
    asked = Command(0, replace(field.state.with_units(*foot), turn=3), field.rules.setting)
    assert asked.drill(Random(0)).verb is not Verb.MOVE


def test_the_general_stands_behind_his_main_body_and_leaves_the_shooters_to_others():
    red = [unit("archers", 56, 30), *(unit("spearmen", x, 40) for x in (30, 36, 42))]
    leaders = [KEEN | {"at": "44,38"}, {"type": "hero", "at": "34,42"}]
    field = Field(red, [unit("levy", 30, 2)], leaders)
    second = next(each for each in played(field, (alone(Posture.HOLD), Idle())) if each.turn == 2)
    assert dist(second.characters[0].at, second.units[2].block.at) < 4 * INCH


def facing_at_the_end(facing, *blue):
    field = Field(
        [unit("spearmen", 36, 36) | {"facing": facing}], [*blue], [KEEN | {"at": "30,44"}]
    )
    *_, end = played(field, (alone(Posture.HOLD, (36, 36)), Idle()))
    return end.units[0].block.facing


def test_a_unit_that_holds_faces_the_enemys_line_again_when_its_flank_is_clear():
    assert facing_at_the_end(90, unit("levy", 36, 10)) == 0


def test_a_unit_that_holds_turns_to_a_flanker_only_if_no_more_are_before_it():
    flanker, line = unit("trolls", 47, 36), [unit("trolls", x, 23) for x in (30, 36, 42)]
    assert facing_at_the_end(0, flanker) == 90
    assert facing_at_the_end(0, flanker, *line) == 0
