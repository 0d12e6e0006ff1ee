"""How a searching bot judges a position. Red is the first side, along the bottom edge."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.rules.orders.fields import Field, unit
from warroom.engine.plans.model import Group, Plan, Posture
from warroom.rules.orders.book.decisions import Command
from warroom.rules.orders.book.state import Phase, Status, Verb
from warroom.rules.orders.tactics import prospects

LEADERS = [{"type": "lord", "at": "36,40"}], [{"type": "lord", "at": "36,8"}]


def lead(field):
    return prospects.lead(field.state, None, field.rules.setting)


def against(red, blue):
    return Field(red, blue, *LEADERS)


def test_armies_that_are_alike_and_far_apart_have_even_prospects():
    assert lead(against([unit("knights", 36, 44)], [unit("knights", 36, 4)])) == 0


def test_a_charge_promises_more_the_fewer_orders_it_needs():
    leads = [lead(against([unit("knights", 36, y)], [unit("levy", 36, 14)])) for y in (46, 30, 19)]
    assert 0 == leads[0] < leads[1] < leads[2]


def test_a_unit_that_has_failed_its_order_promises_less():
    field = against([unit("knights", 36, 22)], [unit("levy", 36, 14)])
    ready = lead(field)
    field.change("A1", status=Status.FAILED)
    assert 0 < lead(field) < ready


def test_in_the_last_turn_an_objective_counts_in_full():
    cairn = [{"name": "Cairn", "at": "36,44", "points": 70}]
    field = Field([unit("levy", 36, 44)], [unit("levy", 36, 4)], *LEADERS, objectives=cairn)
    field.state = replace(field.state, turn=6)
    assert lead(field) == pytest.approx(70)


def test_a_searching_bot_thinks_again_before_it_marches_levy_up_to_knights():
    field = against([unit("levy", 36, 32, intelligence=6)], [unit("knights", 36, 20)])
    field.change("B1", status=Status.FAILED)
    asked = Command(0, replace(field.state, phase=Phase.ORDERS), field.rules.setting)
    plan = Plan("own", (Group("all", ("A1",), Posture.ATTACK),))
    planned = asked.follow(plan, Random(0))
    assert planned.verb is Verb.MOVE
    assert planned.to[1] < field["A1"].block.y
    thought = asked.second_thoughts(plan, planned)
    assert thought.to is None or thought.to[1] > planned.to[1]
