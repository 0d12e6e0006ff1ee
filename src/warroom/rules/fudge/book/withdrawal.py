"""Withdrawal."""

from msgspec.structs import replace

from warroom.engine.events import Outcome, Reason
from warroom.engine.table import Table
from warroom.rules.fudge.book.combat import free_attack
from warroom.rules.fudge.book.state import Army, Battle
from warroom.rules.fudge.interface import wording
from warroom.rules.fudge.scenario.model import Scenario
from warroom.rules.ladder import FAIR, FOUR_DF, level_name


def may_withdraw(army: Army) -> bool:
    return army.leader is not None


def withdrawing(battle: Battle) -> list[Army]:
    return [army for army in battle.armies if army.withdrawing and may_withdraw(army)]


def withdraw(battle: Battle, scenario: Scenario, table: Table) -> Battle:
    """An army that gets away leaves the enemy the field; one that fails suffers a free attack."""
    leaving = withdrawing(battle)
    for army in leaving:
        battle = battle.having(replace(army, withdrawing=False))
    if len(leaving) == 2:
        return replace(battle, outcome=Outcome(None, Reason.WITHDREW))
    enemy = 1 - leaving[0].side
    if _slips_away(leaving[0], battle, table):
        return replace(battle, outcome=Outcome(enemy, Reason.WITHDREW))
    return free_attack(battle, enemy, scenario, table)


def _slips_away(army: Army, battle: Battle, table: Table) -> bool:
    """The leaders roll Tactics against each other, and a tie fails; unopposed, Fair is enough."""
    results = {each.side: _tactics(each, table) for each in battle.armies if each.leader}
    own, rival = results[army.side], results.get(1 - army.side)
    away = own >= FAIR if rival is None else own > rival
    table.tell(lambda: wording.withdrawal(battle, army.side, own, rival, away))
    return away


def _tactics(army: Army, table: Table) -> int:
    assert army.leader
    tactics = army.leader.tactics
    prompt = f"{army.name}: roll Tactics ({level_name(tactics)}) for the withdrawal"
    return tactics + table.roll(f"{army.side}/tactics", FOUR_DF, army.side, prompt)
