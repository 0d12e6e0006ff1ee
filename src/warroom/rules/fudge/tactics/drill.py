"""The rules of thumb that `drill` plays by. Their estimates are rough, and never shown as odds."""

from functools import lru_cache
from math import fsum
from random import Random

from msgspec.structs import replace

from warroom.engine.decisions import Policy
from warroom.engine.ladder import FOUR_DF, TERRIBLE
from warroom.engine.seats import SIDES, Side
from warroom.mechanics.sums import total
from warroom.rules.fudge.book import house_rules
from warroom.rules.fudge.book.ability import fighting_ability
from warroom.rules.fudge.book.casualties import Manoeuvre
from warroom.rules.fudge.book.decisions import ChooseManoeuvre, ChooseToFight
from warroom.rules.fudge.book.morale import can_break
from warroom.rules.fudge.book.siege import endures, next_difficulty
from warroom.rules.fudge.book.stalemate import can_hurt
from warroom.rules.fudge.book.state import Fight, State
from warroom.rules.fudge.scenario.model import Scenario
from warroom.rules.fudge.tactics.appraisal import against_morale, attrition, race

IN_A_ROUND = "A side defends if it is being worn down faster, else goes on the offensive."
IN_A_SIEGE = (
    "The garrison sorties when that beats starving; the besieger waits for hunger, and assaults "
    "when all but sure to win or when hunger can do no more."
)
ALL_BUT_SURE = 0.9


def manoeuvre(choice: ChooseManoeuvre, rng: Random) -> Manoeuvre:
    """The usual one, unless house rules favour another."""
    state, side, scenario, usual = choice.state, choice.side, choice.scenario, _usual(choice)
    if not scenario.house_rules or len(house_rules.house(scenario).manoeuvres) == 1:
        return usual
    effects = house_rules.effects(state, side, scenario)
    favoured = max([each.levels for each in effects.values()]) > effects[usual].levels
    if not favoured and can_hurt(state, side, scenario, usual):
        return usual
    best = sorted(effects, key=lambda each: (-effects[each].levels, each is not usual))
    return next((each for each in best if can_hurt(state, side, scenario, each)), usual)


def _usual(choice: ChooseManoeuvre) -> Manoeuvre:
    if choice.free_attack:
        return Manoeuvre.OFFENSIVE
    state, side, scenario = choice.state, choice.side, choice.scenario
    ahead = attrition(state, side, scenario) - attrition(state, 1 - side, scenario)
    breakable = any(can_break(fighting_ability(state, each, scenario)) for each in SIDES)
    return manoeuvre_when(ahead, breakable)


def manoeuvre_when(ahead: float, breakable: bool) -> Manoeuvre:
    """Whoever kills the smaller share of the enemy each round holds back, and trusts to Morale.

    Between equals an offensive costs nothing, and opens a lead that the better player will use.
    """
    return Manoeuvre.DEFENSIVE if ahead < 0 and breakable else Manoeuvre.OFFENSIVE


def fights(choice: ChooseToFight, rng: Random) -> bool:
    state, scenario = choice.state, choice.scenario
    assert state.siege and scenario.siege
    siege, plan = state.siege, scenario.siege
    inside, days_left = siege.garrison, siege.relief - siege.day - 1
    taken = _fight_chance(state, 1 - inside, Fight.ASSAULT, scenario)
    if choice.side != inside:
        return siege.supply_line or siege.stores >= days_left or taken > ALL_BUT_SURE
    holds = 1 - taken
    if not siege.supplied:
        morale, days = state.armies[inside].lead.morale, min(days_left, 40)
        needed = siege.difficulty - total(house_rules.terms("hunger", state, inside, scenario))
        holds *= _endurance(morale, needed, siege.hungry_days, days, plan.rises_every)
    return _fight_chance(state, inside, Fight.SORTIE, scenario) > holds


def _fight_chance(state: State, side: Side, fight: Fight, scenario: Scenario) -> float:
    assert state.siege
    state = replace(state, siege=replace(state.siege, fight=fight))
    ours, theirs = (against_morale(state, each, scenario) for each in (side, 1 - side))
    return race(ours, state.armies[side].lead.morale, theirs, state.armies[1 - side].lead.morale)


@lru_cache(maxsize=8192)
def _endurance(morale: int, difficulty: int, hungry_days: int, days: int, every: int) -> float:
    """The chance of going so many more days without supplies."""
    if morale < TERRIBLE or days <= 0:
        return float(morale >= TERRIBLE)
    rolls = FOUR_DF.chances.items()
    passes = fsum(chance for roll, chance in rolls if endures(morale, roll, difficulty))
    then = next_difficulty(difficulty, hungry_days + 1, every), hungry_days + 1, days - 1
    kept, lost = (_endurance(each, *then, every) for each in (morale, morale - 1))
    return passes * kept + (1 - passes) * lost


MANOEUVRE = Policy(manoeuvre)
FIGHT = Policy(fights, standing=lambda choice: False if choice.routine else None)
