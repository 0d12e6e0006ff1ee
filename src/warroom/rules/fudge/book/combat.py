"""A battle round."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec.structs import replace

from warroom.engine.facts import RuleFact
from warroom.engine.ladder import FOUR_DF, level_name
from warroom.engine.seats import SIDES, Side
from warroom.engine.table import Table
from warroom.mechanics.sums import Terms, total
from warroom.rules.fudge.book import casualties, house_rules
from warroom.rules.fudge.book.ability import modifiers
from warroom.rules.fudge.book.casualties import Manoeuvre, ferocity
from warroom.rules.fudge.book.decisions import ChooseManoeuvre
from warroom.rules.fudge.book.morale import morale_lost, report, setback, shaken, triumph
from warroom.rules.fudge.book.state import Army, State
from warroom.rules.fudge.scenario.model import Scenario

Declared = tuple[Manoeuvre, Manoeuvre]
"""Each side's manoeuvre."""
UNDECLARED = Manoeuvre.NEITHER, Manoeuvre.NEITHER


class Manoeuvred(RuleFact):
    kind = "manoeuvres"
    declared: list[tuple[Army, Manoeuvre]]
    factor: float


class Attack(RuleFact):
    state: State
    scenario: Scenario
    side: Side
    roll: int
    bonus: int
    """The roll and every modifier: what each unit adds to its own skill."""
    result: int
    declared: Declared
    shaking: Terms
    """What house rules add to the result, for Morale alone."""
    killing: Callable[[int], Terms] | None
    """What they add to so many kills."""
    costs: int
    """The Morale levels that the enemy loses."""

    @property
    def kind(self) -> str:
        if triumph(self.roll, self.scenario.options):
            return "triumph"
        return "setback" if setback(self.roll, self.scenario.options) else "attack"

    def harm(self) -> Iterable[tuple[str, float]]:
        if not self.scenario.options.casualties:
            yield self.state.armies[self.side].lead.id, self.costs


def fight_round(
    state: State, scenario: Scenario, table: Table, attackers: Sequence[Side] = SIDES
) -> State:
    """Source (A round): each side rolls its attack, and the results are applied simultaneously.

    A free attack is a round with one attacker.
    """
    declared, factor = declare(state, attackers, scenario, table)
    attacks = {side: attack(state, side, declared, scenario, table) for side in attackers}
    first = apply_results(state.armies[0], attacks.get(0), attacks.get(1), factor, table)
    second = apply_results(state.armies[1], attacks.get(1), attacks.get(0), factor, table)
    return state.next_round(loser(attacks), first, second)


def loser(attacks: Mapping[Side, Attack]) -> Side | None:
    """House: a round is lost by the side that it costs more Morale levels."""
    lead = sum([each.costs * (-1 if side else 1) for side, each in attacks.items()])
    return int(lead > 0) if lead else None


def declare(
    state: State, sides: Sequence[Side], scenario: Scenario, table: Table
) -> tuple[Declared, float]:
    """Source (Manoeuvres): they are declared before the dice, and multiply the round's losses."""
    if not scenario.options.manoeuvres:
        return UNDECLARED, 1.0
    alone = len(sides) == 1
    choices = [ChooseManoeuvre(side, state, scenario, alone) for side in sides]
    chosen = (table.choose(*choices), Manoeuvre.NEITHER) if alone else table.sealed(*choices)
    declared = [(state.armies[side], chosen[at]) for at, side in enumerate(sides)]
    table.tell(Manoeuvred(declared, factor := ferocity(*chosen)))
    return (chosen[1], chosen[0]) if sides[0] else chosen, factor


def attack(
    state: State, side: Side, declared: Declared, scenario: Scenario, table: Table
) -> Attack:
    """Source (A round): a side makes one unopposed roll on its Fighting Ability, against Fair."""
    terms = modifiers(state, side, scenario, declared[side])
    army, modifier = state.armies[side], total(terms)
    ability = army.lead.skill + modifier
    roll = table.roll(
        f"{side}/attack",
        FOUR_DF,
        side,
        lambda: f"{army.name}: roll Fighting Ability ({level_name(ability)})",
    )
    result = felt = ability + roll
    shaking: Terms = ()
    killing = None
    if scenario.house_rules:
        effects = house_rules.effects(state, side, scenario)[declared[side]]
        ruled = effects.against[declared[1 - side]]
        shaking, killing, felt = ruled.shaking, ruled.killing, result + ruled.levels
        table.applied(terms + shaking)
    costs = morale_lost(felt)
    made = Attack(
        state, scenario, side, roll, modifier + roll, result, declared, shaking, killing, costs
    )
    table.tell(made)
    return made


def apply_results(
    army: Army, own: Attack | None, theirs: Attack | None, factor: float, table: Table
) -> Army:
    """Ruling: both armies' losses are reckoned from the armies as they began the round."""
    heartened = own is not None and triumph(own.roll, own.scenario.options)
    after = shaken(army, theirs.costs if theirs else 0, heartened)
    if own and setback(own.roll, own.scenario.options):
        after = replace(after, setbacks=army.setbacks + 1)
    if theirs and theirs.scenario.options.casualties:
        enemy = theirs.state.armies[theirs.side]
        if losses := casualties.suffered(army, enemy, theirs.bonus, factor, theirs.killing, table):
            after = casualties.shared_out(after, army.standing, losses)
    report(army, after, table)
    return after
