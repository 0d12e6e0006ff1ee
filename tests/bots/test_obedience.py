"""A searching bot obeys a stated plan, however tempting the enemy."""

import pytest

from warroom import Battle
from warroom.bots import opponents
from warroom.bots.general import General
from warroom.engine.seats import Seat
from warroom.play.registry import read_scenario
from warroom.rules.grid.book.unit_action import ChooseAction, Do
from warroom.rules.orders.book.state import Order, Verb


class Watched(General):
    def __init__(self):
        super().__init__("general", 1)
        self.answers = []

    def plan(self, choice, position, rng):
        advice = super().plan(choice, position, rng)
        self.answers.append((choice, advice.answer))
        return advice


def answers(scenario):
    general = Watched()
    battle = Battle(read_scenario(scenario), seed=1)
    battle.play_on(opponents.every_seat() | {Seat.SIDE1: general})
    return general.answers


def grid_actions(plan, horse_at, levy_at):
    horse = {"type": "heavy horse", "at": horse_at}
    levy = {"type": "levy", "strength": 60, "at": levy_at}
    sides = [
        {"name": "Red", "edge": "south", "plan": plan, "units": [horse]},
        {"name": "Blue", "edge": "north", "plan": "hold", "units": [levy]},
    ]
    field = {"layout": "squares", "rows": "\n".join(["." * 15] * 20)}
    given = answers({"rules": "grid", "options": {"turn_limit": 1}, "map": field, "sides": sides})
    return [action.do for choice, action in given if isinstance(choice, ChooseAction)]


def test_horse_that_is_told_to_hold_does_not_charge_levy_far_from_its_ground():
    assert grid_actions("attack", "H15", "H8") == [Do.CHARGE]
    (held,) = grid_actions("hold", "H15", "H8")
    assert held is not Do.CHARGE


def test_horse_that_is_told_to_withdraw_leaves_a_fight_that_it_would_win():
    assert grid_actions("withdraw", "H10", "H9") == [Do.SKIRMISH]


def knights_orders(plan, levy_y):
    def side(name, plan, kind, y, lord_y):
        lord = {"type": "lord", "intelligence": 6, "at": f"36,{lord_y}"}
        units = [{"type": kind, "at": f"36,{y}"}]
        return {"name": name, "plan": plan, "characters": [lord], "units": units}

    sides = [side("Red", plan, "knights", 30, 36), side("Blue", "hold", "levy", levy_y, 10)]
    given = answers({"rules": "orders", "options": {"turns": 1}, "table": {}, "sides": sides})
    return [order.verb for _, order in given if isinstance(order, Order)]


@pytest.mark.parametrize(("plan", "levy_y"), [("hold", 20), ("withdraw", 25)])
def test_knights_make_no_charge_that_their_orders_forbid(plan, levy_y):
    assert Verb.CHARGE in knights_orders("attack", levy_y)
    assert Verb.CHARGE not in knights_orders(plan, levy_y)
