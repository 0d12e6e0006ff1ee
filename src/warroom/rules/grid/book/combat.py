"""Opposed rolls and casualties: melee and shooting."""

from functools import partial

from msgspec import Struct

from warroom.engine.dice import dice
from warroom.engine.events import Event
from warroom.engine.table import Table
from warroom.rules.grid.book import morale
from warroom.rules.grid.book.battlefield import Bonuses, Fray, total
from warroom.rules.grid.book.command import D20, Check
from warroom.rules.grid.book.state import Trait, Unit
from warroom.rules.grid.book.stats import TROOPS, Weapon
from warroom.rules.grid.interface import wording

CHARGE = (+2, "charge")
BRACED = (+2, "braced")
RELOADING = (-2, "reloading")
TAKEN_COVER = 2
REACH_AGAINST_CAVALRY = (+2, "reach against cavalry")

_ATTACK, _DAMAGE, _ARMOUR = Trait.ATTACK, Trait.DAMAGE, Trait.ARMOUR  # as in `actions`, for speed


class Harm(Struct, frozen=True):
    """What one unit's weapon can do to another."""

    damage: str
    rolls: int
    """It keeps the best of so many rolls of its damage."""
    bonuses: Bonuses
    armour: int
    doubled: bool
    most: int

    def casualties(self, damage: int, degrees: int = 0) -> int:
        """Damage, plus degrees won or less degrees lost, less armour; no more than the cap."""
        dealt = max(0, damage + total(self.bonuses) + degrees - self.armour)
        return min(2 * dealt if self.doubled else dealt, self.most)


class Party(Struct, frozen=True):
    """One unit's part in an opposed roll."""

    unit: Unit
    rolls: int
    """It keeps the best of so many d20."""
    bonuses: Bonuses
    harm: Harm | None
    """None if it deals nothing."""


class Exchange(Struct, frozen=True):
    kind: str
    """The action: "attack", "charge", "break" or "shoot"."""
    attacker: Party
    defender: Party

    @property
    def breaking(self) -> bool:
        return self.kind == "break"


class Blow(Struct, frozen=True):
    """What one party threw, and what that dealt."""

    natural: int
    damage: int
    casualties: int


def armour(fray: Fray, unit: Unit) -> int:
    """Armour and shield are added together, and a shield wall doubles the shield."""
    stats, given = fray.stats(unit), total(fray.modifiers(unit, _ARMOUR))
    return max(0, stats.armour + stats.shield * (2 if unit.wall else 1) + given)


def most_casualties(fray: Fray, unit: Unit, target: Unit) -> int:
    """A unit deals at most one casualty for each fighter; two with Swift, three with Lightning."""
    stats = fray.stats(unit)
    if stats.kind is not TROOPS:
        return target.strength
    return min(unit.strength * stats.attacks, target.strength)


def harm(fray: Fray, unit: Unit, weapon: Weapon, target: Unit, doubled: bool = False) -> Harm:
    """A reach weapon rolls its damage twice, and deals +2 against cavalry."""
    stats, bonuses = fray.stats(unit), fray.modifiers(unit, _DAMAGE)
    if weapon.reach and fray.stats(target).cavalry:
        bonuses = (REACH_AGAINST_CAVALRY, *bonuses)
    stopped = 0 if stats.pierces(weapon) else armour(fray, target)
    most = most_casualties(fray, unit, target)
    return Harm(stats.damage(weapon), 2 if weapon.reach else 1, bonuses, stopped, doubled, most)


def _attack_bonuses(fray: Fray, unit: Unit, others: Bonuses = ()) -> Bonuses:
    own = (fray.stats(unit).attack, "attack"), (morale.numbers(unit.strength), "Numbers")
    return own + others + fray.modifiers(unit, _ATTACK)


def _fighting(fray: Fray, unit: Unit, enemy: Unit, bonuses: Bonuses = ()) -> Party:
    """Reach x rolls x times. Double time, which flight is, doubles the casualties taken."""
    weapon, dealt = fray.stats(unit).weapon, None
    if not (unit.fleeing or unit.covered):
        dealt = harm(fray, unit, weapon, enemy, doubled=enemy.double_time or enemy.fleeing)
    return Party(unit, weapon.reach or 1, _attack_bonuses(fray, unit, bonuses), dealt)


def melee(fray: Fray, unit: Unit, target: Unit, kind: str = "attack") -> Exchange:
    """Both roll and both deal casualties. A charge adds 2, and so does bracing against one."""
    charging = kind == "charge"
    attacker = _fighting(fray, unit, target, (CHARGE,) if charging else ())
    defender = _fighting(fray, target, unit, (BRACED,) if charging and target.braced else ())
    return Exchange(kind, attacker, defender)


def volley(fray: Fray, unit: Unit, target: Unit) -> Exchange:
    """The same roll with casualties one way: -2 against cover, and -2 to reload as it shoots."""
    weapon = fray.stats(unit).ranged
    assert weapon
    sheltered = fray.options.terrain_cover if fray.land[target.cell].cover else 0
    cover = (-max(TAKEN_COVER if target.covered else 0, sheltered), "cover")
    bonuses = _attack_bonuses(fray, unit, (cover, RELOADING) if unit.unloaded else (cover,))
    shooter = Party(unit, 1, bonuses, harm(fray, unit, weapon, target))
    return Exchange("shoot", shooter, Party(target, 1, _attack_bonuses(fray, target), None))


def unload(fray: Fray, unit: Unit) -> None:
    """A unit that has shot must reload, if its weapon needs that."""
    if (weapon := fray.stats(unit).ranged) and weapon.reload:
        fray.change(unit, unloaded=weapon.reload)


def degrees(margin: int, size: int) -> int:
    """One degree for every full 2 points of margin; negative for the loser."""
    return margin // size if margin >= 0 else -(-margin // size)


def degrees_dealt(exchange: Exchange, by_attacker: bool, won: int) -> int:
    """What the attacker's degrees add to one party's damage. Breaking the line forgoes them."""
    if by_attacker:
        return 0 if exchange.breaking else won
    return -won


def losses(exchange: Exchange, by_attacker: bool, damage: int, won: int) -> int:
    """What one party deals, given the attacker's degrees."""
    dealt = (exchange.attacker if by_attacker else exchange.defender).harm
    return dealt.casualties(damage, degrees_dealt(exchange, by_attacker, won)) if dealt else 0


def checks(
    fray: Fray, exchange: Exchange, by_attacker: bool, natural: int, casualties: int, won: int
) -> tuple[Check, ...]:
    """The checks that one party's blow forces. A natural 20 that can deal harm is a critical."""
    party, victim = exchange.attacker, exchange.defender
    if not by_attacker:
        party, victim = victim, party
    critical = natural >= fray.options.critical and party.harm is not None
    broken_by = max(0, won) if by_attacker and exchange.breaking else 0
    return morale.checks_due(fray, victim.unit, casualties, critical, broken_by)


def best_roll(fray: Fray, unit: Unit, purpose: str, thrown: str, times: int, table: Table) -> int:
    rolls = []
    for number in range(1, times + 1):
        prompt = partial(_roll_prompt, fray, unit, purpose, number, times)
        rolls.append(table.roll(f"{unit.id}/{purpose}/{number}", dice(thrown), unit.side, prompt))
    return max(rolls)


def _roll_prompt(fray: Fray, unit: Unit, purpose: str, number: int, times: int) -> str:
    which = f", roll {number} of {times}" if times > 1 else ""
    return f"{fray.name(unit)}: {purpose}{which}"


def roll_damage(fray: Fray, unit: Unit, dealt: Harm | None, table: Table) -> int:
    return best_roll(fray, unit, "damage", dealt.damage, dealt.rolls, table) if dealt else 0


def ruled(fray: Fray, victim: Unit, casualties: int, table: Table) -> int:
    """The casualties, unless the GM overrules them."""
    key, most = f"{victim.id}/casualties", victim.strength
    return table.result(key, casualties, most, lambda: f"the casualties of {fray.name(victim)}")


def fight(fray: Fray, exchange: Exchange, table: Table) -> None:
    """Both parties roll, then roll damage; the casualties fall at once; then come the checks."""
    first, second = exchange.attacker, exchange.defender
    ours = best_roll(fray, first.unit, "attack", D20.name, first.rolls, table)
    theirs = best_roll(fray, second.unit, "defence", D20.name, second.rolls, table)
    lead = ours + total(first.bonuses) - theirs - total(second.bonuses)
    won = degrees(lead, fray.options.degree)
    damage = roll_damage(fray, first.unit, first.harm, table)
    answer = roll_damage(fray, second.unit, second.harm, table)
    dealt = ruled(fray, second.unit, losses(exchange, True, damage, won), table)
    taken = 0
    if second.harm:
        taken = ruled(fray, first.unit, losses(exchange, False, answer, won), table)
    blow, reply = Blow(ours, damage, dealt), Blow(theirs, answer, taken)
    table.tell(lambda: _fought(fray, exchange, won, blow, reply))
    on_defender = checks(fray, exchange, True, ours, dealt, won)
    on_attacker = checks(fray, exchange, False, theirs, taken, won)
    morale.bleed(fray, second.unit, dealt, table)
    morale.bleed(fray, first.unit, taken, table)
    if on_defender or on_attacker:
        table.show(fray.state())
        morale.take_checks(fray, second.unit, on_defender, table)
        morale.take_checks(fray, first.unit, on_attacker, table)


_DEEDS = {
    "attack": "attacked {1}",
    "charge": "struck {1}",
    "break": "tried to break the line of {1}",
    "shoot": "shot at {1}",
}


def _fought(fray: Fray, exchange: Exchange, won: int, blow: Blow, reply: Blow) -> Event:
    first, second = exchange.attacker, exchange.defender
    working = [_roll_working(fray, first, blow), _roll_working(fray, second, reply)]
    for party, thrown in ((first, blow), (second, reply)):
        if party.harm:
            by = (degrees_dealt(exchange, party is first, won), "for degrees")
            working.append(damage_working(fray, party.unit, party.harm, thrown.damage, by))
    toll = wording.toll(blow.casualties, reply.casualties if second.harm else None)
    text = f"{{0}} {_DEEDS[exchange.kind]}, {wording.margin(won)}: {toll}."
    numbers = {"inflicted": blow.casualties, "returned": reply.casualties, "degrees": won}
    return wording.told(
        fray, str(exchange.kind), text, first.unit, second.unit, working=working, numbers=numbers
    )


def _roll_working(fray: Fray, party: Party, blow: Blow) -> str:
    best = f" (best of {party.rolls})" if party.rolls > 1 else ""
    return f"Roll of {fray.name(party.unit)}{best}: {wording.added(blow.natural, party.bonuses)}"


def damage_working(
    fray: Fray, unit: Unit, dealt: Harm, damage: int, *others: tuple[int, str]
) -> str:
    bonuses = (*dealt.bonuses, *others, (-dealt.armour, "armour"))
    sums, net = wording.added(damage, bonuses), damage + total(bonuses)
    if net < 0:
        sums += ", so none"
    if net > 0 and dealt.doubled:
        sums, net = f"{sums}, doubled at double time", 2 * net
    if net > dealt.most:
        sums += f", at most {dealt.most}"
    thrown = f"best of {dealt.rolls} {dealt.damage}" if dealt.rolls > 1 else dealt.damage
    return f"Damage of {fray.name(unit)} ({thrown}): {sums}"
