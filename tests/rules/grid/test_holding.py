"""What a unit that holds will and will not leave its place for."""

from random import Random

import pytest

from tests.rules.grid.field import Field, ground, point, spot
from warroom.engine.plans import groups, portfolio
from warroom.engine.plans.model import Plan, Posture
from warroom.rules.grid.tactics import drill

WEAK = {"type": "levy", "strength": 30}
RIDGE = ground(**dict.fromkeys(["G15", "H15", "I15", "J15", "K15"], "^"))
CAMP = [{"name": "the camp", "at": "H15", "held_by": "Reds"}]


def posted(field, posture):
    survey = field.rules.survey(field.state, 0)
    return Plan(posture, (groups.posted(survey, "all", survey.ours, posture),))


def holding(field, number=1):
    action = field.choice(number).follow(posted(field, Posture.HOLD), Random(0))
    return action.do.value, spot(action.to)


def test_on_level_ground_it_charges_a_weak_enemy_that_comes_close():
    assert holding(Field({"at": "H15"}, {**WEAK, "at": "H12"}))[0] == "charge"


def test_it_does_not_charge_down_off_a_ridge():
    assert holding(Field({"at": "H15"}, {**WEAK, "at": "H12"}, rows=RIDGE))[1] == "H15"


def test_it_charges_along_the_ridge_at_an_enemy_that_has_climbed_it():
    field = Field({"at": "H15", "facing": "east"}, {**WEAK, "at": "K15"}, rows=RIDGE)
    assert holding(field) == ("charge", "J15")


def test_the_last_keeper_of_an_objective_stays_by_it_and_one_of_two_may_sally():
    enemy = {**WEAK, "at": "H11"}
    assert holding(Field({"at": "H15"}, enemy, objectives=CAMP))[1] == "H15"
    assert holding(Field([{"at": "H15"}, {"at": "I15"}], enemy, objectives=CAMP))[0] == "charge"


@pytest.mark.parametrize(
    ("posture", "pursues"),
    [(Posture.ATTACK, True), (Posture.HOLD, False), (Posture.RESERVE, False)],
)
def test_only_those_who_are_going_forward_pursue(posture, pursues):
    field = Field({"at": "H15"}, {"at": "H5"})
    assert drill.may_pursue(field.battlefield, field[1], posted(field, posture)) is pursues


def test_a_searching_bot_tries_no_action_that_takes_a_holder_off_its_ridge():
    field = Field({"at": "H15"}, {**WEAK, "at": "H12"}, rows=RIDGE)
    assert {spot(each.to) for each in field.choice().variations(posted(field, Posture.HOLD))} == {
        "H15"
    }


@pytest.mark.parametrize(("rows", "row"), [(RIDGE, 15), (None, 18)])
def test_a_line_leaves_open_ground_for_the_objective_behind_it_but_not_a_ridge(rows, row):
    camp = [{"name": "The camp", "at": "I18", "held_by": "Reds"}]
    field = Field([{"at": "H15"}, {"at": "I15"}], {"at": "I1"}, rows=rows, objectives=camp)
    plan = portfolio.sensible(field.rules.survey(field.state, 0))
    assert {plan.post_of(unit)[1] for unit in "12"} == {point(f"I{row}")[1]}
    assert plan.reason == "We hold the camp; they must come to us."
