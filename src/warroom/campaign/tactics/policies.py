"""How the plain bots answer each question of a war."""

from random import Random
from typing import TypeVar

from warroom.campaign.book.battles import GiveResult, Result
from warroom.campaign.book.commands import ChooseOrders, Commands
from warroom.campaign.book.contact import ChooseStance, Stance
from warroom.campaign.tactics import commander, random_play
from warroom.engine.choices import Choice
from warroom.engine.decisions import Policy
from warroom.engine.errors import BadInput
from warroom.engine.scenario import Scenario
from warroom.engine.seats import Seat
from warroom.play.battle import Battle
from warroom.play.registry import read_scenario

T = TypeVar("T")


class _Drill:
    name, about = "drill", ""

    def choose(self, choice: Choice[T], rng: Random) -> T:
        return choice.drill(rng)


def fielded(choice: GiveResult) -> Scenario:
    """Armies that the war's rules refuse, as too many for a map, fight under its siege rules."""
    try:
        return read_scenario(choice.scenario())
    except BadInput:
        return read_scenario(choice.scenario() | {"rules": choice.war.options.siege_rules})


def fought_by_bots(scenario: Scenario, seed: int) -> Battle:
    """The same seed gives the same battle again, so a chronicle can tell its story."""
    battle = Battle(scenario, seed)
    battle.play_on(dict.fromkeys((Seat.SIDE1, Seat.SIDE2, Seat.GM), _Drill()))
    return battle


def _result(choice: GiveResult, rng: Random) -> Result:
    seed = rng.randrange(1, 2**31)
    return choice.result_of(fought_by_bots(fielded(choice), seed).position(), seed=seed)


ORDERS: Policy[ChooseOrders, Commands] = Policy(
    drill=commander.orders,
    random=random_play.orders,
    standing=lambda choice: None if choice.alerted else (),
)
STANCE: Policy[ChooseStance, Stance] = Policy(drill=commander.stance)
RESULT: Policy[GiveResult, Result] = Policy(
    _result, _result, lambda choice: [_result(choice, Random(0))]
)
