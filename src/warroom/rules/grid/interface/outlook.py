"""What an action is likely to bring. Only the dice are summed here; the rules do the rest."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, partial
from itertools import product
from math import fsum

from warroom.engine.board import Point
from warroom.engine.dice import dice
from warroom.engine.house_rules.model import HouseTerm
from warroom.engine.picture import Fact
from warroom.engine.seats import Seen
from warroom.engine.simulation import chances
from warroom.mechanics.sums import as_addends, total
from warroom.rules.grid.book import combat, flight, morale, pursuit, skirmish
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.combat import Exchange, Harm, Party
from warroom.rules.grid.book.command import D20, Check, passes
from warroom.rules.grid.book.house.might import best_of
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.unit_action import Action, Do, begin_action, exchange_of
from warroom.rules.grid.tactics.appraisal import degree_chances
from warroom.text.wording import listed, percent


class Toll:
    """What one unit stands to suffer."""

    def __init__(self) -> None:
        self.casualties: defaultdict[int, float] = defaultdict(float)
        self.rout = 0.0

    @property
    def mean(self) -> float:
        return fsum(number * chance for number, chance in self.casualties.items())


def _damage(harm: Harm | None) -> Mapping[int, float]:
    return best_of(harm.damage, harm.rolls) if harm else {0: 1.0}


def toll_of(field: Battlefield, exchange: Exchange, party: Party) -> Toll:
    """What one party of an exchange deals."""
    first, second, options = exchange.attacker, exchange.defender, field.options
    rolls: defaultdict[tuple[int, int], float] = defaultdict(float)
    thrown = (best_of(D20.name, each.rolls).items() for each in (first, second))
    for (ours, p), (theirs, q) in product(*thrown):
        natural = ours if party is first else theirs
        won = combat.degrees(exchange.lead + ours - theirs, options.degree)
        # Every roll short of a critical has the same effect, so they are summed as one.
        rolls[won, natural * (natural >= options.critical)] += p * q
    toll, flees = Toll(), cache(partial(_flees, field, exchange.victim(party)))
    for ((won, natural), p), (damage, q) in product(rolls.items(), _damage(party.harm).items()):
        lost = exchange.dealt_by(party, damage, won)
        toll.casualties[lost] += p * q
        toll.rout += p * q * flees(combat.checks(field, exchange, party, natural, lost, won))
    return toll


def _flees(field: Battlefield, unit: Unit, checks: tuple[Check, ...]) -> float:
    return chances(partial(morale.stands, field, unit, checks)).get(False, 0)


def skirmish_toll(field: Battlefield, unit: Unit, victim: Unit, pursued: bool = True) -> Toll:
    """What a unit deals in a skirmish."""
    lead = total(pursuit.dexterity(field, unit)) - total(pursuit.dexterity(field, victim))
    shot, toll = skirmish.parting_shot(field, unit, victim), Toll()
    degrees = degree_chances(lead, 1, 1, field.options.degree) if pursued else {0: 1.0}
    for (won, p), (damage, q) in product(degrees.items(), _damage(shot).items()):
        toll.casualties[skirmish.casualties(field, unit, victim, shot, damage, won)] += p * q
    for lost, chance in toll.casualties.items():
        toll.rout += chance * _flees(field, victim, morale.checks_due(field, victim, lost))
    return toll


def _suffered(toll: Toll, who: str, *working: str) -> Iterator[Fact]:
    numbers = [number for number, chance in toll.casualties.items() if chance]
    span = f"from {min(numbers)} to {max(numbers)}"
    yield Fact(f"{who} lose", f"{toll.mean:.1f}", Seen.ALL, (span, *working))
    yield Fact(f"{who} rout", percent(toll.rout), Seen.ALL)


def _house_rules_in(harm: Harm) -> Iterator[str]:
    """Those in a blow, as they would count if its dice fell highest."""
    terms = harm.terms(dice(harm.damage).highest)
    if names := dict.fromkeys(each.rule for each in terms if isinstance(each, HouseTerm)):
        yield f"casualties changed by {listed(names)}"


def of_action(field: Battlefield, unit: Unit, action: Action) -> Iterator[Fact]:
    """The expected casualties on both sides, each side's chance of a rout, and any other risk."""
    field, start = field.copy(), unit.at
    unit = begin_action(field, unit, action)
    if exchange := exchange_of(field, unit, action):
        for party, who in (exchange.attacker, "They"), (exchange.defender, "You"):
            if party.harm:
                roll = f"{field.name(party.unit)}: d20{as_addends(party.bonuses)}"
                toll = toll_of(field, exchange, party)
                yield from _suffered(toll, who, roll, *_house_rules_in(party.harm))
    elif action.do is Do.SKIRMISH:
        yield from _skirmish(field, unit, action.to)
        unit = field.now(unit)
    elif action.do is Do.DOUBLE:
        yield Fact("Until its next action", "double casualties in melee", Seen.ALL)
    elif action.do is Do.FLEE:
        yield from _flight(field, field.change(unit, fleeing=True))
    met = [field.name(each) for each in field.opponents(unit) if each.index != action.target]
    if met and unit.at != start:
        yield Fact("Also engaged by" if exchange else "Engaged by", listed(met), Seen.ALL)


def _skirmish(field: Battlefield, unit: Unit, to: Point) -> Iterator[Fact]:
    enemy = skirmish.opponent(field, unit)
    free = pursuit.free_to_pursue(field, enemy, unit)
    unit = field.change(unit, at=to)
    if free:
        yield Fact("If pursued by", field.name(enemy), Seen.ALL)
        yield from _suffered(skirmish_toll(field, unit, enemy), "They")
        yield from _suffered(skirmish_toll(field, enemy, unit), "You")
    if skirmish.parting_shot(field, unit, enemy):
        toll = skirmish_toll(field, unit, enemy, pursued=False)
        if free:
            yield Fact("If they hold, they lose", f"{toll.mean:.1f}", Seen.ALL)
        else:
            yield Fact("It shoots at", field.name(enemy), Seen.ALL)
            yield from _suffered(toll, "They")


def _flight(field: Battlefield, unit: Unit) -> Iterator[Fact]:
    run = flight.run_of(field, unit)
    end = "off the field" if run.leaves else f"to {field.land.spot(run.cells[-1])}"
    yield Fact("It runs", end, Seen.ALL)
    if pursuers := pursuit.pursuers(field, unit):
        yield Fact("May be pursued by", listed(map(field.name, pursuers)), Seen.ALL)


def of_pursuit(choice: pursuit.ChoosePursuit, pursue: bool) -> Fact:
    field, unit, quarry = choice.field, choice.unit, choice.quarry
    if pursue:
        won = chances(lambda table: pursuit.race(field, unit, quarry, table)[0] > 0)
        label = "Catches them" if quarry.fleeing else "Wins the roll"
    else:
        won, label = chances(partial(passes, field, unit, pursuit.RESTRAINT)), "Holds"
    return Fact(label, percent(won.get(True, 0)), Seen.ALL)
