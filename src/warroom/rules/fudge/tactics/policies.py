"""The rules of thumb that `drill` plays by. Their estimates are rough, and never shown as odds."""

from functools import lru_cache
from math import fsum

from msgspec.structs import replace

from warroom.engine.seats import SIDES, Side
from warroom.rules.fudge.book import hunger
from warroom.rules.fudge.book.ability import fighting_ability
from warroom.rules.fudge.book.casualties import Manoeuvre
from warroom.rules.fudge.book.morale import morale_lost
from warroom.rules.fudge.book.state import Battle, Fight
from warroom.rules.fudge.scenario.model import Scenario
from warroom.rules.fudge.tactics.appraisal import attrition, race
from warroom.rules.ladder import FOUR_DF, TERRIBLE

MANOEUVRE_HABITS = "A side defends if it is being worn down faster, else goes on the offensive."
SIEGE_HABITS = (
    "The garrison sorties when that beats starving; the besieger waits for hunger, and assaults "
    "when all but sure to win or when hunger can do no more."
)
ALL_BUT_SURE = 0.9


def manoeuvre(battle: Battle, side: Side, scenario: Scenario) -> Manoeuvre:
    ahead = attrition(battle, side, scenario) - attrition(battle, 1 - side, scenario)
    return by_rule(ahead, any(_can_break(battle, each, scenario) for each in SIDES))


def by_rule(ahead: float, breakable: bool) -> Manoeuvre:
    """Whoever kills the smaller share of the enemy each round holds back, and trusts to Morale.

    Between equals an offensive costs nothing, and opens a lead that the better player will use.
    """
    return Manoeuvre.DEFENSIVE if ahead < 0 and breakable else Manoeuvre.OFFENSIVE


def _can_break(battle: Battle, side: Side, scenario: Scenario) -> bool:
    return morale_lost(fighting_ability(battle, side, scenario) + FOUR_DF.highest) > 0


def assaults(battle: Battle, scenario: Scenario) -> bool:
    siege = battle.siege
    assert siege
    days_left = siege.relief - siege.day - 1
    if siege.supply_line or siege.stores >= days_left:
        return True
    return _fight_chance(battle, 1 - siege.garrison, Fight.ASSAULT, scenario) > ALL_BUT_SURE


def sorties(battle: Battle, scenario: Scenario) -> bool:
    siege, plan = battle.siege, scenario.siege
    assert siege and plan
    holds = 1 - _fight_chance(battle, 1 - siege.garrison, Fight.ASSAULT, scenario)
    if not hunger.supplied(siege):
        morale = battle.armies[siege.garrison].lead.morale
        days = min(siege.relief - siege.day - 1, 40)
        holds *= _endurance(morale, siege.difficulty, siege.hungry_days, days, plan.rises_every)
    return _fight_chance(battle, siege.garrison, Fight.SORTIE, scenario) > holds


def _fight_chance(battle: Battle, side: Side, fight: Fight, scenario: Scenario) -> float:
    assert battle.siege
    battle = replace(battle, siege=replace(battle.siege, fight=fight))
    ours, theirs = (fighting_ability(battle, each, scenario) for each in (side, 1 - side))
    return race(ours, battle.armies[side].lead.morale, theirs, battle.armies[1 - side].lead.morale)


@lru_cache(maxsize=8192)
def _endurance(morale: int, difficulty: int, hungry_days: int, days: int, every: int) -> float:
    """The chance of going so many more days without supplies."""
    if morale < TERRIBLE or days <= 0:
        return float(morale >= TERRIBLE)
    rolls = FOUR_DF.chances.items()
    passes = fsum(chance for roll, chance in rolls if hunger.endures(morale, roll, difficulty))
    then = hunger.next_difficulty(difficulty, hungry_days + 1, every), hungry_days + 1, days - 1
    kept, lost = (_endurance(each, *then, every) for each in (morale, morale - 1))
    return passes * kept + (1 - passes) * lost
