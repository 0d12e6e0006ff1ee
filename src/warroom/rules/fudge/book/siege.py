"""Sieges: a day at a time, with assaults and sorties as ordinary battles."""

from msgspec.structs import replace

from warroom.engine.events import Outcome, Reason
from warroom.engine.table import Table
from warroom.rules.fudge.book import hunger
from warroom.rules.fudge.book.combat import report
from warroom.rules.fudge.book.decisions import ChooseToFight
from warroom.rules.fudge.book.state import Battle, Fight, Siege
from warroom.rules.fudge.interface import wording
from warroom.rules.fudge.scenario.model import Scenario
from warroom.rules.ladder import FOUR_DF


def siege_day(battle: Battle, siege: Siege, scenario: Scenario, table: Table) -> Battle:
    """Relief comes, or the garrison eats or starves; then either side may start a fight."""
    siege = replace(siege, day=siege.day + 1)
    inside, outside = siege.garrison, 1 - siege.garrison
    if siege.day >= siege.relief:
        table.tell(lambda: wording.relief(battle.armies[inside]))
        return replace(battle, siege=siege, outcome=Outcome(inside, Reason.OUT_OF_TIME))
    today = (_eat if hunger.supplied(siege) else _starve)(battle, siege, scenario, table)
    if not today.armies[inside].standing:
        return replace(today, outcome=Outcome(outside, Reason.SURRENDERED))
    table.show(today)
    assert today.siege
    # Standing orders run on until Morale moves, the last stores are eaten or relief is a day off.
    crisis = today.armies != battle.armies or siege.stores == 1 or siege.day + 1 == siege.relief
    fights = table.sealed(*(ChooseToFight(side, today, scenario, crisis) for side in (0, 1)))
    if not any(fights):
        return today
    # A sortie meets an assault in the open, where the walls count for nothing.
    fight = Fight.SORTIE if fights[inside] else Fight.ASSAULT
    table.tell(lambda: wording.fight_begins(today, inside, fight, all(fights)))
    return replace(today, siege=replace(today.siege, fight=fight))


def _eat(battle: Battle, siege: Siege, scenario: Scenario, table: Table) -> Battle:
    assert scenario.siege
    garrison = battle.armies[siege.garrison]
    siege = replace(siege, stores=siege.stores - (not siege.supply_line))
    if siege.hungry_days:
        siege = replace(siege, hungry_days=0, difficulty=scenario.siege.difficulty)
    table.tell(lambda: wording.supplied(garrison, siege))
    report(garrison, after := hunger.fed(garrison), table)
    return replace(battle.having(after), siege=siege)


def _starve(battle: Battle, siege: Siege, scenario: Scenario, table: Table) -> Battle:
    assert scenario.siege
    garrison, side = battle.armies[siege.garrison], siege.garrison
    roll = table.roll(
        f"{side}/hunger", FOUR_DF, side, lambda: wording.hunger_prompt(garrison, siege.difficulty)
    )
    after = hunger.starved(garrison, roll, siege.difficulty)
    table.tell(lambda: wording.hunger(garrison, roll, siege.difficulty))
    report(garrison, after, table)
    days = siege.hungry_days + 1
    difficulty = hunger.next_difficulty(siege.difficulty, days, scenario.siege.rises_every)
    return replace(
        battle.having(after), siege=replace(siege, hungry_days=days, difficulty=difficulty)
    )


def after_the_fight(battle: Battle, siege: Siege, table: Table) -> Battle:
    """The siege goes on if the attacker draws off or neither prevails; any other end is its own."""
    assert battle.outcome
    attacker = siege.garrison if siege.fight is Fight.SORTIE else 1 - siege.garrison
    reason = battle.outcome.reason
    drew_off = reason is Reason.WITHDREW and battle.outcome.winner != attacker
    if not drew_off and reason is not Reason.STALEMATE:
        return battle
    table.tell(lambda: wording.fight_ends(siege))
    first, second = (replace(army, setbacks=0) for army in battle.armies)
    return replace(battle, armies=(first, second), siege=replace(siege, fight=None), outcome=None)
