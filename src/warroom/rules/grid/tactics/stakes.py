"""What an exchange is worth, counting the routs that it may bring. It is slower than `blows`."""

from math import fsum

from warroom.mechanics.sums import total
from warroom.rules.grid.book import combat, morale, pursuit, skirmish
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.combat import Exchange, Party
from warroom.rules.grid.book.house.might import might_at, quality
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.unit_action import Do
from warroom.rules.grid.tactics.appraisal import degree_chances, line_breaks, trade
from warroom.rules.grid.tactics.drill import objective_by
from warroom.rules.grid.tactics.urgency import urgency

_ROUT = 0.45
"""The share of a unit's value that its flight costs."""
_KEEPER = 1
"""How much more a unit by an objective counts in the last turn."""
_FUGITIVES = 0.8
_OWN_LOSSES = 0.9
"""They count for a little less than the enemy's, or an even fight would never be begun."""
_QUALITY = 0.4
"""The exponent of quality in a unit's value. It is low, as a poor unit counts towards a break."""


def _value(field: Battlefield, unit: Unit, strength: float) -> float:
    stats = field.stats(unit)
    return float(might_at(stats, strength, unit.full) * quality(stats) ** (_QUALITY - 1))


def _fails(field: Battlefield, unit: Unit, bonus: int) -> float:
    """The chance that it fails a Command check, if its general is at hand."""
    general = field.state.generals[unit.side]
    command = max(field.stats(unit).command, general.command if general else 0)
    return min(1, max(0, (field.options.command_target - command - bonus - 1) / 20))


def _loss(
    field: Battlefield, unit: Unit, casualties: float, critical: float = 0, broken: float = 0
) -> float:
    """Given its mean casualties, and the chances of a critical and of its line breaking."""
    left = max(0, unit.strength - casualties)
    lost = _value(field, unit, unit.strength) - (kept := _value(field, unit, left))
    if unit.fleeing:
        return _FUGITIVES * lost
    steadied = morale.numbers(int(left)) * (field.options.numbers_steady and 2 * left >= unit.full)
    stands = (1 - critical * _fails(field, unit, steadied)) * (1 - broken)
    # The casualties may be anything from none to twice their mean.
    if casualties and (short := unit.full / 2 - left + casualties) > 0:
        checks = min(1, casualties, short / (2 * casualties))
        stands *= 1 - checks * _fails(field, unit, total(morale.penalty(int(left), unit.full)))
    lost += (1 - stands) * _ROUT * (kept + _value(field, unit, unit.full)) / 2
    return lost * (1 + _KEEPER * urgency(field)) if objective_by(field, unit.cell) else lost


def _critical(field: Battlefield, party: Party) -> float:
    return 1 - ((field.options.critical - 1) / 20) ** party.rolls if party.harm else 0


def of_exchange(field: Battlefield, exchange: Exchange) -> float:
    """To the attacker. A casualty among common foot is worth about 6."""
    (dealt, taken), ours, theirs = trade(field, exchange), exchange.attacker, exchange.defender
    broken = line_breaks(field, exchange) if exchange.breaking else 0
    won = _loss(field, theirs.unit, dealt, _critical(field, ours), broken)
    return won - _OWN_LOSSES * _loss(field, ours.unit, taken, _critical(field, theirs))


def of_best_blow(field: Battlefield, unit: Unit, enemy: Unit) -> float:
    attack = combat.melee(field, unit, enemy)
    breach = Exchange(Do.BREAK, attack.attacker, attack.defender, attack.lead)
    return max(of_exchange(field, attack), of_exchange(field, breach))


def of_skirmishing(field: Battlefield, unit: Unit) -> float:
    """If the enemy pursues where it can, and leaving out any parting shots."""
    enemy = skirmish.opponent(field, unit)
    if not pursuit.free_to_pursue(field, enemy, unit):
        return 0
    lead = total(pursuit.dexterity(field, unit)) - total(pursuit.dexterity(field, enemy))
    odds = degree_chances(lead, 1, 1, field.options.degree).items()
    dealt = fsum(chance * won for won, chance in odds if won > 0)
    taken = fsum(chance * -won for won, chance in odds if won < 0)
    return _loss(field, enemy, dealt) - _loss(field, unit, taken)
