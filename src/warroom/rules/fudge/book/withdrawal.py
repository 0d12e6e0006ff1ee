"""Withdrawal."""

from msgspec.structs import replace

from warroom.engine.events import Outcome, Reason
from warroom.engine.facts import RuleFact
from warroom.engine.ladder import FAIR, FOUR_DF, level_name
from warroom.engine.table import Table
from warroom.mechanics.sums import Terms, total
from warroom.rules.fudge.book import house_rules
from warroom.rules.fudge.book.combat import fight_round
from warroom.rules.fudge.book.state import Army, State
from warroom.rules.fudge.scenario.model import Scenario


class TriedToWithdraw(RuleFact):
    kind = "withdrawal"
    army: Army
    enemy: Army
    result: int
    rival_result: int | None
    away: bool
    house: dict[str, Terms]
    """What house rules added to each roll, by the army's name."""


def may_withdraw(army: Army) -> bool:
    """Source (Withdrawal): a side with no leader cannot withdraw."""
    return army.leader is not None


def withdrawing(state: State) -> list[Army]:
    return [army for army in state.armies if army.withdrawing and may_withdraw(army)]


def withdraw(state: State, scenario: Scenario, table: Table) -> State:
    """Source (Withdrawal): an army gets away, or else suffers a free attack.

    Ruling: getting away costs no troops and leaves the enemy the field; if both go, it is a draw.
    """
    leaving = withdrawing(state)
    for army in leaving:
        state = state.with_army(replace(army, withdrawing=False))
    if len(leaving) == 2:
        return replace(state, outcome=Outcome(None, Reason.WITHDREW))
    enemy = 1 - leaving[0].side
    if gets_away(leaving[0], state, scenario, table):
        return replace(state, outcome=Outcome(enemy, Reason.WITHDREW))
    return fight_round(state, scenario, table, attackers=(enemy,))


def gets_away(army: Army, state: State, scenario: Scenario, table: Table) -> bool:
    """Source (Withdrawal): the leader must beat the enemy's at Tactics, or roll Fair unopposed.

    Ruling: a tie fails.
    """
    results, house = {}, {}
    for each in state.armies:
        if leader := each.leader:
            terms = house[each.name] = house_rules.terms("tactics", state, each.side, scenario)
            table.applied(terms)
            tactics = leader.tactics + total(terms)
            prompt = f"{each.name}: roll Tactics ({level_name(tactics)}) for the withdrawal"
            roll = table.roll(f"{each.side}/tactics", FOUR_DF, each.side, prompt)
            results[each.side] = tactics + roll
    own, rival = results[army.side], results.get(1 - army.side)
    away = own >= FAIR if rival is None else own > rival
    table.tell(TriedToWithdraw(army, state.armies[1 - army.side], own, rival, away, house))
    return away
