"""The groups that a player is shown, and the reasons that a plan gives."""

from tests.rules.orders.fields import Field, unit
from warroom import Battle
from warroom.app.plans import side_plan
from warroom.app.roles import Role
from warroom.engine.board import Layout
from warroom.engine.plans import portfolio, wording
from warroom.engine.plans.model import Group, Posture
from warroom.engine.plans.portfolio import Scheme
from warroom.engine.seats import Seat
from warroom.play.registry import read_scenario


def bodies(postures=None):
    red = [
        {"name": "Major", "type": "commander", "at": "10,34"},
        {"name": "Rifles", "count": 2, "at": "10,31"},
        {"name": "Scouts", "count": 2, "at": "30,31"},
    ]
    blue = [{"name": "Guards", "count": 2, "at": "20,3"}]
    sides = [{"name": "Red", "units": red}, {"name": "Blue", "units": blue}]
    battle = Battle(read_scenario({"rules": "fudgewar", "table": {}, "sides": sides}), seed=1)
    if postures:
        battle.give_postures("Red", postures)
    shown = side_plan(battle, Role(Seat.SIDE1, (Seat.SIDE1,), gm=False), Seat.SIDE1)
    return [(each.name.split()[0], len(each.units)) for each in shown.bodies]


def test_a_squad_keeps_its_name_when_its_commander_stands_by_it():
    assert bodies() == [("Rifles", 3), ("Scouts", 2)]


def test_a_commander_is_not_listed_with_a_near_squad_of_another_group():
    postures = {"van": {"units": ["Major", "Scouts"], "posture": "attack"}}
    assert bodies(postures) == [("Major", 1), ("Rifles", 2), ("Scouts", 2)]


def test_nobody_claims_to_be_first_to_an_objective_that_the_enemy_disputes():
    def reason(red_y, blue_y):
        cairn = [{"name": "The cairn", "at": "36,24"}]
        field = Field([unit("levy", 36, red_y)], [unit("levy", 36, blue_y)], objectives=cairn)
        return portfolio.drawn_up(field.rules.survey(field.state, 0), Scheme.SEIZE).reason

    assert reason(44, 4) == "We take the cairn before they can."
    assert reason(26, 22) == "We must have the cairn, so we go straight for it."


def test_a_posture_that_ends_in_the_first_turn_is_told_as_what_follows_it():
    group = Group("centre", ("1",), Posture.ATTACK, by_turn=1, goal=(5, 6))
    assert wording.task(group, Layout.SQUARES) == "take F7"
