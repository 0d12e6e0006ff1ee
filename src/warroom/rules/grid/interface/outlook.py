"""What an action is likely to bring. Only the dice are summed here; the rules do the rest."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from itertools import accumulate, product
from math import fsum

from warroom.engine.board import Point
from warroom.engine.dice import dice
from warroom.engine.picture import Fact
from warroom.engine.seats import Seen
from warroom.engine.simulation import chances
from warroom.rules.grid.book import combat, flight, morale, pursuit, skirmish
from warroom.rules.grid.book.battlefield import Fray, total
from warroom.rules.grid.book.combat import Exchange, Harm
from warroom.rules.grid.book.command import D20, Check
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.unit_action import DOUBLE, FLEE, SKIRMISH, Action, exchange_of, take_up
from warroom.rules.grid.interface import wording
from warroom.text.wording import listed, percent

Chances = Mapping[int, float]


@dataclass
class Toll:
    """What one unit stands to suffer."""

    casualties: defaultdict[int, float] = field(default_factory=lambda: defaultdict(float))
    rout: float = 0

    @property
    def mean(self) -> float:
        return fsum(number * chance for number, chance in self.casualties.items())


@lru_cache(256)
def best_of(thrown: str, rolls: int) -> Chances:
    once = dice(thrown).chances
    at_most = [0.0, *(chance**rolls for chance in accumulate(once.values()))]
    return {value: at_most[place + 1] - at_most[place] for place, value in enumerate(once)}


def _d20(rolls: int) -> Iterable[tuple[int, float]]:
    return best_of(D20.name, rolls).items()


def _damage(harm: Harm | None) -> Chances:
    return best_of(harm.damage, harm.rolls) if harm else {0: 1.0}


@lru_cache(4096)
def degree_chances(lead: int, ours: int, theirs: int, size: int) -> Chances:
    """The degrees won with a lead in bonuses, keeping the best of so many d20 a side."""
    won: defaultdict[int, float] = defaultdict(float)
    for (first, p), (second, q) in product(_d20(ours), _d20(theirs)):
        won[combat.degrees(lead + first - second, size)] += p * q
    return won


def lead_of(exchange: Exchange) -> int:
    return total(exchange.attacker.bonuses) - total(exchange.defender.bonuses)


def tolls(fray: Fray, exchange: Exchange) -> tuple[Toll, Toll]:
    """The defender's and the attacker's."""
    return _toll(fray, exchange, by_attacker=True), _toll(fray, exchange, by_attacker=False)


def _toll(fray: Fray, exchange: Exchange, by_attacker: bool) -> Toll:
    first, second, options = exchange.attacker, exchange.defender, fray.options
    striker, victim = (first, second.unit) if by_attacker else (second, first.unit)
    rolls: defaultdict[tuple[int, int], float] = defaultdict(float)
    lead = lead_of(exchange)
    for (ours, p), (theirs, q) in product(_d20(first.rolls), _d20(second.rolls)):
        natural = ours if by_attacker else theirs
        won = combat.degrees(lead + ours - theirs, options.degree)
        # Every roll short of a critical has the same effect, so they are summed as one.
        rolls[won, natural * (natural >= options.critical)] += p * q
    toll, flees = Toll(), cache(partial(_flees, fray, victim))
    for ((won, natural), p), (damage, q) in product(rolls.items(), _damage(striker.harm).items()):
        lost = combat.losses(exchange, by_attacker, damage, won)
        toll.casualties[lost] += p * q
        toll.rout += p * q * flees(combat.checks(fray, exchange, by_attacker, natural, lost, won))
    return toll


def _flees(fray: Fray, unit: Unit, checks: tuple[Check, ...]) -> float:
    return chances(partial(morale.stands, fray, unit, checks)).get(False, 0)


def skirmish_toll(fray: Fray, unit: Unit, victim: Unit, pursued: bool = True) -> Toll:
    """What a unit deals in a skirmish."""
    lead = total(pursuit.dexterity(fray, unit)) - total(pursuit.dexterity(fray, victim))
    shot, toll = skirmish.parting_shot(fray, unit, victim), Toll()
    degrees = degree_chances(lead, 1, 1, fray.options.degree) if pursued else {0: 1.0}
    for (won, p), (damage, q) in product(degrees.items(), _damage(shot).items()):
        toll.casualties[skirmish.casualties(fray, unit, victim, shot, damage, won)] += p * q
    for lost, chance in toll.casualties.items():
        toll.rout += chance * _flees(fray, victim, morale.checks_due(fray, victim, lost))
    return toll


def _suffered(toll: Toll, losses: str, rout: str, *working: str) -> Iterator[Fact]:
    numbers = [number for number, chance in toll.casualties.items() if chance]
    span = f"from {min(numbers)} to {max(numbers)}"
    yield Fact(losses, f"{toll.mean:.1f}", Seen.ALL, (span, *working))
    yield Fact(rout, percent(toll.rout), Seen.ALL)


def facts(fray: Fray, unit: Unit, action: Action) -> Iterator[Fact]:
    """The expected casualties on both sides, each side's chance of a rout, and any other risk."""
    fray, start = fray.fork(), unit.at
    unit = take_up(fray, unit, action)
    if exchange := exchange_of(fray, unit, action):
        parties = exchange.attacker, exchange.defender
        sums = [f"{fray.name(each.unit)}: d20{wording.terms(each.bonuses)}" for each in parties]
        theirs, ours = tolls(fray, exchange)
        yield from _suffered(theirs, "They lose", "They rout", sums[0])
        if exchange.defender.harm:
            yield from _suffered(ours, "You lose", "You rout", sums[1])
    elif action.do is SKIRMISH:
        yield from _skirmish(fray, unit, action.to)
        unit = fray.now(unit)
    elif action.do is DOUBLE:
        yield Fact("Until its next action", "double casualties in melee", Seen.ALL)
    elif action.do is FLEE:
        yield from _flight(fray, fray.change(unit, fleeing=True))
    met = [fray.name(each) for each in fray.opponents(unit) if each.index != action.target]
    if met and unit.at != start:
        yield Fact("Also engaged by" if exchange else "Engaged by", listed(met), Seen.ALL)


def _skirmish(fray: Fray, unit: Unit, to: Point) -> Iterator[Fact]:
    enemy = skirmish.opponent(fray, unit)
    free = pursuit.free_to_pursue(fray, enemy, unit)
    unit = fray.change(unit, at=to)
    if free:
        yield Fact("If pursued by", fray.name(enemy), Seen.ALL)
        yield from _suffered(skirmish_toll(fray, unit, enemy), "They lose", "They rout")
        yield from _suffered(skirmish_toll(fray, enemy, unit), "You lose", "You rout")
    if skirmish.parting_shot(fray, unit, enemy):
        toll = skirmish_toll(fray, unit, enemy, pursued=False)
        if free:
            yield Fact("If they hold, they lose", f"{toll.mean:.1f}", Seen.ALL)
        else:
            yield Fact("It shoots at", fray.name(enemy), Seen.ALL)
            yield from _suffered(toll, "They lose", "They rout")


def _flight(fray: Fray, unit: Unit) -> Iterator[Fact]:
    run = flight.run_of(fray, unit)
    end = "off the field" if run.leaves else f"to {fray.land.spot(run.cells[-1])}"
    yield Fact("It runs", end, Seen.ALL)
    if pursuers := pursuit.pursuers(fray, unit):
        yield Fact("May be pursued by", listed(map(fray.name, pursuers)), Seen.ALL)
