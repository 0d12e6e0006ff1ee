"""The order of play, and how a battle ends."""

from msgspec.structs import replace

from warroom.engine.events import Outcome, Reason
from warroom.engine.ruleset import Clock
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.rules.fudge.book import combat, setup, siege, withdrawal
from warroom.rules.fudge.book.stalemate import stalemate
from warroom.rules.fudge.book.state import State
from warroom.rules.fudge.scenario.model import Scenario

STALEMATE = Outcome(None, Reason.STALEMATE)


def start(scenario: Scenario) -> State:
    state = setup.muster(scenario)
    return replace(state, outcome=_outcome(state, scenario))


def beat(state: State, scenario: Scenario, table: Table) -> State:
    """A beat is a day of a siege, an attempt to withdraw, or a battle round."""
    if state.siege and not state.fighting:
        after = siege.siege_day(state, state.siege, scenario, table)
    elif withdrawal.withdrawing(state):
        after = withdrawal.withdraw(state, scenario, table)
    else:
        after = combat.fight_round(state, scenario, table)
    return settle(replace(after, beats=state.beats + 1), scenario, table)


def settle(state: State, scenario: Scenario, table: Table) -> State:
    """Ends the battle, or the assault or sortie, if a beat or an act has decided it."""
    if (outcome := state.outcome or _outcome(state, scenario)) is None:
        return state
    state = replace(state, outcome=outcome)
    if state.siege and state.siege.fight:
        return siege.after_the_fight(state, state.siege, table)
    return state


def _outcome(state: State, scenario: Scenario) -> Outcome | None:
    if beaten := [army.side for army in state.armies if not army.standing]:
        return ending(beaten, all(state.armies[side].destroyed for side in beaten))
    return STALEMATE if state.fighting and stalemate(state, scenario) else None


def ending(beaten: list[Side], destroyed: bool) -> Outcome:
    """Source (A round): an army that breaks has lost.

    Ruling: so has one that is destroyed. If both are beaten, or neither can be, it is a draw.
    """
    if len(beaten) == 2:
        return Outcome(None, Reason.DESTROYED if destroyed else Reason.BOTH_BROKE)
    reason = Reason.DESTROYED if destroyed else Reason.BROKE
    return Outcome(1 - beaten[0], reason) if beaten else STALEMATE


def clock(state: State) -> Clock:
    key, coming = str(state.beats + 1), state.rounds + (state.outcome is None)
    if state.siege is None:
        return Clock(key, f"Round {max(coming, 1)}", coming)
    day = state.siege.day
    if state.siege.fight:
        return Clock(key, f"Day {day}, {state.siege.fight}, round {coming}", day)
    return Clock(key, f"Day {day + (state.outcome is None)}", day)
