"""Sieges: a day at a time, with assaults and sorties as ordinary battles."""

from msgspec.structs import replace

from warroom.engine.events import Outcome, Reason
from warroom.engine.facts import RuleFact
from warroom.engine.ladder import FOUR_DF, LEGENDARY, level_name
from warroom.engine.seats import SIDES
from warroom.engine.table import Table
from warroom.mechanics.sums import Terms, total
from warroom.rules.fudge.book import house_rules
from warroom.rules.fudge.book.decisions import ChooseToFight
from warroom.rules.fudge.book.morale import report
from warroom.rules.fudge.book.state import Army, Fight, Siege, State, Unit
from warroom.rules.fudge.scenario import model as spec


class Relieved(RuleFact):
    kind = "relief"
    garrison: Army


class Supplied(RuleFact):
    kind = "supplies"
    garrison: Army
    siege: Siege


class WentHungry(RuleFact):
    kind = "hunger"
    garrison: Army
    roll: int
    difficulty: int
    house: Terms


class FightBegan(RuleFact):
    attacker: Army
    fight: Fight
    both: bool

    @property
    def kind(self) -> str:
        return self.fight.value


class FightEnded(RuleFact):
    kind = "lull"
    fight: Fight


def siege_day(state: State, siege: Siege, scenario: spec.Scenario, table: Table) -> State:
    """Ruling: relief comes, or the garrison eats or goes hungry; then either side may attack."""
    assert scenario.siege
    siege, inside = replace(siege, day=siege.day + 1), siege.garrison
    if siege.day >= siege.relief:
        table.tell(Relieved(state.armies[inside]))
        return replace(state, siege=siege, outcome=Outcome(inside, Reason.OUT_OF_TIME))
    last_stores = siege.stores == 1
    if siege.supplied:
        garrison, siege = eat(state.armies[inside], siege, scenario.siege, table)
    else:
        house = house_rules.terms("hunger", replace(state, siege=siege), inside, scenario)
        garrison, siege = go_hungry(state.armies[inside], siege, scenario.siege, house, table)
    report(state.armies[inside], garrison, table)
    today = replace(state.with_army(garrison), siege=siege)
    if not garrison.standing:
        return replace(today, outcome=Outcome(1 - inside, Reason.SURRENDERED))
    table.show(today)
    routine = today.armies == state.armies and not last_stores and siege.day + 1 != siege.relief
    fights = table.sealed(*(ChooseToFight(side, today, scenario, routine) for side in SIDES))
    if not any(fights):
        return today
    # A sortie meets an assault in the open, where the walls count for nothing.
    fight, attacker = (Fight.SORTIE, inside) if fights[inside] else (Fight.ASSAULT, 1 - inside)
    table.tell(FightBegan(today.armies[attacker], fight, all(fights)))
    return replace(today, siege=replace(siege, fight=fight))


def eat(garrison: Army, siege: Siege, plan: spec.Siege, table: Table) -> tuple[Army, Siege]:
    """Source (Siege): a garrison that has supplies need not check its Morale."""
    siege = replace(siege, stores=siege.stores - (not siege.supply_line))
    if siege.hungry_days:
        siege = replace(siege, hungry_days=0, difficulty=plan.difficulty)
    table.tell(Supplied(garrison, siege))
    return fed(garrison), siege


def go_hungry(
    garrison: Army, siege: Siege, plan: spec.Siege, house: Terms, table: Table
) -> tuple[Army, Siege]:
    """Source (Siege): for every day without supplies, the garrison makes a Morale roll."""

    today = siege.difficulty - siege.heartened

    def prompt() -> str:
        morale, needed = level_name(garrison.lead.morale + total(house)), level_name(today)
        return f"{garrison.name}: no supplies; roll Morale ({morale}) against {needed}"

    roll = table.roll(f"{garrison.side}/hunger", FOUR_DF, garrison.side, prompt)
    table.applied(house)
    table.tell(WentHungry(garrison, roll, today, house))
    days = siege.hungry_days + 1
    difficulty = next_difficulty(siege.difficulty, days, plan.rises_every)
    tomorrow = replace(siege, hungry_days=days, difficulty=difficulty, heartened=0)
    return starved(garrison, roll + total(house), today), tomorrow


def endures(morale: int, roll: int, difficulty: int) -> bool:
    """Source (Siege): the roll is on its present Morale, against the day's difficulty."""
    return morale + roll >= difficulty


def next_difficulty(difficulty: int, hungry_days: int, rises_every: int) -> int:
    """House: the difficulty rises a level after every so many days of hunger."""
    return difficulty + (rises_every > 0 and hungry_days % rises_every == 0)


def starved(army: Army, roll: int, difficulty: int) -> Army:
    """Source (Siege): each unit that fails loses a Morale level.

    Ruling: when hunger breaks the last of a garrison, they surrender.
    """

    def after(unit: Unit) -> Unit:
        if not unit.stands or endures(unit.morale, roll, difficulty):
            return unit
        return replace(unit, morale=unit.morale - 1, hunger=unit.hunger + 1)

    units = [*map(after, army.units)]
    if not any(unit.stands for unit in units):
        pairs = zip(army.units, units, strict=True)
        units = [replace(new, surrendered=old.stands) for old, new in pairs]
    return replace(army, units=tuple(units))


def fed(army: Army) -> Army:
    """Source (Siege): the levels that hunger took come back with supplies."""
    return army.with_standing(
        lambda unit: replace(unit, morale=min(unit.morale + unit.hunger, LEGENDARY), hunger=0)
    )


def after_the_fight(state: State, siege: Siege, table: Table) -> State:
    """Ruling: the siege goes on if the attacker draws off or neither side can prevail."""
    assert state.outcome and siege.fight
    attacker = siege.garrison if siege.fight is Fight.SORTIE else 1 - siege.garrison
    drew_off = state.outcome.reason is Reason.WITHDREW and state.outcome.winner != attacker
    if not drew_off and state.outcome.reason is not Reason.STALEMATE:
        return state
    if not all(army.standing for army in state.armies):  # The GM took the last of them away.
        return state
    table.tell(FightEnded(siege.fight))
    first, second = (replace(army, setbacks=0) for army in state.armies)
    return replace(state, armies=(first, second), siege=replace(siege, fight=None), outcome=None)
