"""Opposed rolls and casualties: melee and shooting."""

from dataclasses import dataclass

from warroom.engine.dice import dice
from warroom.engine.events import Event
from warroom.engine.table import Table
from warroom.engine.words import counted
from warroom.rules.grid import morale, telling
from warroom.rules.grid.command import D20, Check
from warroom.rules.grid.fray import Bonuses, Fray, total
from warroom.rules.grid.roster import Kind
from warroom.rules.grid.state import Trait, Unit
from warroom.rules.grid.stats import Weapon

CHARGE = (+2, "charge")
BRACED = (+2, "braced")
RELOADING = (-2, "reloading")
TAKEN_COVER = 2
REACH_AGAINST_CAVALRY = (+2, "reach against cavalry")


@dataclass(slots=True)
class Harm:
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


@dataclass(slots=True)
class Party:
    """One unit's part in an opposed roll."""

    unit: Unit
    rolls: int
    """It keeps the best of so many d20."""
    bonuses: Bonuses
    harm: Harm | None
    """None if it deals nothing."""


@dataclass(slots=True)
class Exchange:
    kind: str
    attacker: Party
    defender: Party

    @property
    def breaking(self) -> bool:
        return self.kind == "break"


def armour(fray: Fray, unit: Unit) -> int:
    """Armour and shield are added together, and a shield wall doubles the shield."""
    stats, given = fray.stats(unit), total(fray.modifiers(unit, Trait.ARMOUR))
    return max(0, stats.armour + stats.shield * (2 if unit.wall else 1) + given)


def most_casualties(fray: Fray, unit: Unit, target: Unit) -> int:
    """A unit deals at most one casualty for each fighter; two with Swift, three with Lightning."""
    stats = fray.stats(unit)
    if stats.kind is not Kind.TROOPS:
        return target.strength
    return min(unit.strength * stats.attacks, target.strength)


def harm(fray: Fray, unit: Unit, weapon: Weapon, target: Unit, doubled: bool = False) -> Harm:
    """A reach weapon rolls its damage twice, and deals +2 against cavalry."""
    stats, bonuses = fray.stats(unit), fray.modifiers(unit, Trait.DAMAGE)
    if weapon.reach and fray.stats(target).cavalry:
        bonuses = (REACH_AGAINST_CAVALRY, *bonuses)
    stopped = 0 if stats.pierces(weapon) else armour(fray, target)
    most = most_casualties(fray, unit, target)
    return Harm(stats.damage(weapon), 2 if weapon.reach else 1, bonuses, stopped, doubled, most)


def _attack_bonuses(fray: Fray, unit: Unit, *others: tuple[int, str]) -> Bonuses:
    own = (fray.stats(unit).attack, "attack"), (morale.numbers(unit.strength), "Numbers")
    return (*own, *others, *fray.modifiers(unit, Trait.ATTACK))


def _fighting(fray: Fray, unit: Unit, enemy: Unit, *bonuses: tuple[int, str]) -> Party:
    """Reach x rolls x times. Double time, which flight is, doubles the casualties taken."""
    weapon, dealt = fray.stats(unit).weapon, None
    if not (unit.fleeing or unit.covered):
        dealt = harm(fray, unit, weapon, enemy, doubled=enemy.double_time or enemy.fleeing)
    return Party(unit, weapon.reach or 1, _attack_bonuses(fray, unit, *bonuses), dealt)


def melee(fray: Fray, unit: Unit, target: Unit, kind: str = "attack") -> Exchange:
    """Both roll and both deal casualties. A charge adds 2, and so does bracing against one."""
    charging = kind == "charge"
    return Exchange(
        kind,
        _fighting(fray, unit, target, *[CHARGE] * charging),
        _fighting(fray, target, unit, *[BRACED] * (charging and target.braced)),
    )


def volley(fray: Fray, unit: Unit, target: Unit) -> Exchange:
    """The same roll with casualties one way: -2 against cover, and -2 to reload as it shoots."""
    weapon = fray.stats(unit).ranged
    assert weapon
    sheltered = fray.options.terrain_cover * fray.land[target.cell].cover
    cover = (-max(TAKEN_COVER * target.covered, sheltered), "cover")
    bonuses = _attack_bonuses(fray, unit, cover, *[RELOADING] * bool(unit.unloaded))
    shooter = Party(unit, 1, bonuses, harm(fray, unit, weapon, target))
    return Exchange("shoot", shooter, Party(target, 1, _attack_bonuses(fray, target), None))


def degrees(margin: int, size: int) -> int:
    """One degree for every full 2 points of margin; negative for the loser."""
    return margin // size if margin >= 0 else -(-margin // size)


def losses(exchange: Exchange, by_attacker: bool, damage: int, won: int) -> int:
    """What one party deals, given the attacker's degrees. Breaking the line forgoes them."""
    party = exchange.attacker if by_attacker else exchange.defender
    counted_degrees = (0 if exchange.breaking else won) if by_attacker else -won
    return party.harm.casualties(damage, counted_degrees) if party.harm else 0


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
    def roll(number: int) -> int:
        def prompt() -> str:
            return f"{fray.name(unit)}: {purpose}{f', roll {number} of {times}' * (times > 1)}"

        return table.roll(f"{unit.index + 1}/{purpose}/{number}", dice(thrown), unit.side, prompt)

    return roll(1) if times == 1 else max([roll(number + 1) for number in range(times)])


def roll_damage(fray: Fray, unit: Unit, dealt: Harm | None, table: Table) -> int:
    return best_roll(fray, unit, "damage", dealt.damage, dealt.rolls, table) if dealt else 0


def ruled(fray: Fray, victim: Unit, casualties: int, table: Table) -> int:
    """The casualties, unless the GM overrules them."""
    key, most = f"{victim.id}/casualties", victim.strength
    return table.result(key, casualties, most, lambda: f"the casualties of {fray.name(victim)}")


def damage_working(
    fray: Fray, unit: Unit, dealt: Harm, damage: int, *others: tuple[int, str]
) -> str:
    bonuses = (*dealt.bonuses, *others, (-dealt.armour, "armour"))
    best = "best of 2 " * (dealt.rolls > 1)
    sums, raw = telling.added(damage, bonuses), damage + total(bonuses)
    doubled = ", doubled at double time" * (dealt.doubled and raw > 0)
    capped = f", at most {dealt.most}" * (raw * (1 + dealt.doubled) > dealt.most)
    capped += ", so none" * (raw < 0)
    return f"Damage of {fray.name(unit)} ({best}{dealt.damage}): {sums}{doubled}{capped}"


_DEEDS = {
    "attack": "attacked {1}",
    "charge": "struck {1}",
    "break": "tried to break the line of {1}",
    "shoot": "shot at {1}",
}


def fight(fray: Fray, exchange: Exchange, table: Table) -> None:
    """Both parties roll, then roll damage; the casualties fall at once; then come the checks."""
    first, second = exchange.attacker, exchange.defender
    ours = best_roll(fray, first.unit, "attack", D20.name, first.rolls, table)
    theirs = best_roll(fray, second.unit, "defence", D20.name, second.rolls, table)
    lead = ours + total(first.bonuses) - theirs - total(second.bonuses)
    won = degrees(lead, fray.options.degree)
    damage = roll_damage(fray, first.unit, first.harm, table)
    answer = roll_damage(fray, second.unit, second.harm, table)
    dealt, taken = ruled(fray, second.unit, losses(exchange, True, damage, won), table), 0
    if second.harm:
        taken = ruled(fray, first.unit, losses(exchange, False, answer, won), table)

    def event() -> Event:
        working = [
            f"Roll of {fray.name(party.unit)}{f' (best of {party.rolls})' * (party.rolls > 1)}: "
            + telling.added(natural, party.bonuses)
            for party, natural in ((first, ours), (second, theirs))
        ]
        blows = (first, damage, won * (not exchange.breaking)), (second, answer, -won)
        for party, rolled, by in blows:
            if party.harm:
                working.append(
                    damage_working(fray, party.unit, party.harm, rolled, (by, "for degrees"))
                )
        toll = f"dealt {counted(dealt, 'casualty', 'casualties')}"
        toll += f" and took {taken}" * bool(second.harm)
        text = f"{{0}} {_DEEDS[exchange.kind]}, {telling.margin(won)}: {toll}."
        numbers = {"inflicted": dealt, "returned": taken, "degrees": won}
        units = first.unit, second.unit
        return telling.told(
            fray, exchange.kind, text, *units, working=tuple(working), numbers=numbers
        )

    table.tell(event)
    on_defender = checks(fray, exchange, True, ours, dealt, won)
    on_attacker = checks(fray, exchange, False, theirs, taken, won)
    morale.bleed(fray, second.unit, dealt, table)
    morale.bleed(fray, first.unit, taken, table)
    if on_defender or on_attacker:
        table.show(fray.state())
        morale.take_checks(fray, second.unit, on_defender, table)
        morale.take_checks(fray, first.unit, on_attacker, table)
