"""Who is winning. These estimates are rough, and never shown as odds."""

from functools import lru_cache
from itertools import product
from math import fsum

from msgspec.structs import replace

from warroom.engine.ladder import FOUR_DF, TERRIBLE
from warroom.engine.seats import Side
from warroom.mechanics.sums import total
from warroom.rules.fudge.book import casualties, house_rules
from warroom.rules.fudge.book.ability import fighting_ability, net_modifier
from warroom.rules.fudge.book.morale import morale_lost
from warroom.rules.fudge.book.state import Army, State
from warroom.rules.fudge.scenario.model import Scenario


def advantage(state: State, scenario: Scenario) -> float:
    """By Morale alone, and with casualties also by who is being worn down faster."""
    if scenario.house_rules:  # A bonus for the last round's result will not last the battle.
        state = replace(state, loser=None)
    first, second = (against_morale(state, side, scenario) for side in (0, 1))
    ours, theirs = (army.lead.morale for army in state.armies)
    by_morale = race(first, ours, second, theirs) - race(second, theirs, first, ours)
    if not scenario.options.casualties or not all(army.standing for army in state.armies):
        return by_morale
    dealt, taken = (attrition(state, side, scenario) for side in (0, 1))
    return (by_morale + (dealt - taken) / max(dealt + taken, 100)) / 2


def against_morale(state: State, side: Side, scenario: Scenario) -> int:
    """Its Fighting Ability, as house rules make it count against the enemy's Morale."""
    ability = fighting_ability(state, side, scenario)
    if scenario.house_rules:
        ability += house_rules.opposed(state, side, scenario).levels
    return ability


@lru_cache(maxsize=256)
def mean_percent(ability: int) -> float:
    rolls = FOUR_DF.chances.items()
    return fsum(chance * casualties.percent_slain(ability + roll) for roll, chance in rolls)


def attrition(state: State, side: Side, scenario: Scenario) -> float:
    """The percentage of the enemy that a side may expect to kill in a plain round."""
    enemies, bonus = state.armies[1 - side].standing, net_modifier(state, side, scenario)
    against, kills = casualties.main_scale(enemies), 0.0
    for unit in state.armies[side].standing:
        times, over = casualties.scaling(unit, against)
        kills += (unit.troops or 0) * mean_percent(unit.skill + bonus) * (times / over)
    if scenario.house_rules and (killing := house_rules.opposed(state, side, scenario).killing):
        kills = max(0, kills + 100 * total(killing(round(kills / 100))))
    return kills / casualties.headcount(enemies)


@lru_cache(maxsize=8192)
def race(ours: int, our_morale: int, theirs: int, their_morale: int) -> float:
    """The chance of breaking the enemy first, going by Morale alone."""
    if our_morale < TERRIBLE or their_morale < TERRIBLE:
        return float(our_morale >= TERRIBLE)
    moved = won = 0.0
    for (dealt, first), (taken, second) in product(_blows(ours).items(), _blows(theirs).items()):
        if dealt or taken:
            moved += first * second
            won += first * second * race(ours, our_morale - taken, theirs, their_morale - dealt)
    return won / moved if moved else 0.0


@lru_cache(maxsize=256)
def _blows(ability: int) -> dict[int, float]:
    blows: dict[int, float] = {}
    for roll, chance in FOUR_DF.chances.items():
        lost = morale_lost(ability + roll)
        blows[lost] = blows.get(lost, 0) + chance
    return blows


def share_alive(army: Army, scenario: Scenario) -> float:
    """Without casualties the dead are the GM's to say; an army that breaks counts as lost."""
    if not scenario.options.casualties:
        return float(bool(army.standing))
    return (army.troops or 0) / (army.full_troops or 1)
