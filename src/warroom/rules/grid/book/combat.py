"""Opposed rolls and casualties: melee and shooting."""

from collections.abc import Iterable, Mapping
from functools import lru_cache, partial

from msgspec import Struct

from warroom.engine.dice import dice
from warroom.engine.table import Table
from warroom.mechanics.house_rules import Lines, multiplied, parts_of
from warroom.mechanics.sums import Terms, total
from warroom.rules.grid.book import morale
from warroom.rules.grid.book.battlefield import Battlefield, UnitFact
from warroom.rules.grid.book.command import D20, Check
from warroom.rules.grid.book.house import roles
from warroom.rules.grid.book.house.harm import IN_A_BLOW, Changes, changes_to
from warroom.rules.grid.book.house.roles import Role
from warroom.rules.grid.book.state import Trait, Unit
from warroom.rules.grid.book.stats import TROOPS, Stats, Weapon

CHARGE = ("charge", +2)
BRACED = ("braced", +2)
RELOADING = ("reloading", -2)
TAKEN_COVER = 2
REACH_AGAINST_CAVALRY = ("reach against cavalry", +2)

_ATTACK, _DAMAGE, _ARMOUR = Trait.ATTACK, Trait.DAMAGE, Trait.ARMOUR  # for speed
_NO_RULES: Mapping[str, Lines] = {}


class Harm(Struct, frozen=True):
    """What one unit's weapon can do to another."""

    damage: str
    rolls: int
    """It keeps the best of so many rolls of its damage."""
    bonuses: Terms
    armour: int
    doubled: bool
    most: int
    changes: Changes | None = None
    """What house rules do to it, other than add to its `bonuses`."""

    def casualties(self, damage: int, degrees: int = 0) -> int:
        """Source (Casualties): damage, plus degrees won or less degrees lost, less armour."""
        if self.changes:
            dealt = self._dealt(damage + total(self.to_damage(damage)), degrees)
            return min(max(0, dealt + total(self.changes.to_casualties(dealt))), self.most)
        dealt = self._dealt(damage + total(self.bonuses), degrees)
        return dealt if dealt < self.most else self.most

    def _dealt(self, damage: int, degrees: int) -> int:
        dealt = damage + degrees - self.armour
        return 0 if dealt < 0 else 2 * dealt if self.doubled else dealt

    def to_damage(self, damage: int) -> Terms:
        """What is added to a roll of its damage."""
        if not self.changes:
            return self.bonuses
        return self.bonuses + multiplied(damage + total(self.bonuses), self.changes.damage)

    def terms(self, damage: int, degrees: int = 0) -> Terms:
        """All the named terms of one blow."""
        added = self.to_damage(damage)
        if not self.changes:
            return added
        dealt = self._dealt(damage + total(added), degrees)
        return added + self.changes.armour + self.changes.to_casualties(dealt)


class Party(Struct, frozen=True):
    """One unit's part in an opposed roll."""

    unit: Unit
    rolls: int
    """It keeps the best of so many d20."""
    bonuses: Terms
    harm: Harm | None
    """None if it deals nothing."""
    role: Role


class Exchange(Struct, frozen=True):
    kind: str
    """The action: "attack", "charge", "break" or "shoot"."""
    attacker: Party
    defender: Party
    lead: int
    """The attacker's bonuses, less the defender's."""

    @property
    def breaking(self) -> bool:
        return self.kind == "break"

    def victim(self, party: Party) -> Unit:
        return (self.defender if party is self.attacker else self.attacker).unit

    def degrees_for(self, party: Party, won: int) -> int:
        """Source (Special attacks): breaking the line forgoes the casualties of its degrees."""
        if party is self.attacker:
            return 0 if self.breaking else won
        return -won

    def dealt_by(self, party: Party, damage: int, won: int) -> int:
        """`won` is the attacker's degrees."""
        return party.harm.casualties(damage, self.degrees_for(party, won)) if party.harm else 0


class Blow(Struct, frozen=True):
    """What a unit threw for damage, and the casualties that it dealt."""

    unit: Unit
    harm: Harm | None
    damage: int
    casualties: int


class Struck(UnitFact):
    """A unit dealt casualties to an enemy, which may have replied."""

    blow: Blow
    reply: Blow
    rolls: tuple[int, ...] = ()
    """The two d20 of the opposed roll, if there was one."""
    won: int = 0

    def harm(self) -> Iterable[tuple[str, float]]:
        return [(each.unit.id, each.casualties) for each in (self.blow, self.reply)]


class Fought(Struck, kw_only=True):
    exchange: Exchange

    @property
    def kind(self) -> str:
        return str(self.exchange.kind)


def armour(field: Battlefield, unit: Unit) -> int:
    """Source (Casualties, Actions): all armour is added up, and a shield wall doubles shields."""
    stats, given = field.stats(unit), field.state.modifiers and field.modifiers(unit, _ARMOUR)
    own = stats.armour + stats.shield * (2 if unit.wall else 1)
    return max(0, own + total(given)) if given else own


def most_casualties(field: Battlefield, unit: Unit, target: Unit) -> int:
    """Source (Strength): one casualty a fighter at most; two with Swift, three with Lightning."""
    stats = field.stats(unit)
    most = unit.strength * stats.attacks
    return most if most < target.strength and stats.kind is TROOPS else target.strength


@lru_cache(4096)
def _wielded(stats: Stats, weapon: Weapon, at_cavalry: bool) -> tuple[str, int, Terms, bool]:
    """Source (Casualties): a reach weapon rolls its damage twice, and deals +2 to cavalry."""
    bonuses = (REACH_AGAINST_CAVALRY,) if weapon.reach and at_cavalry else ()
    return stats.damage(weapon), 2 if weapon.reach else 1, bonuses, stats.pierces(weapon)


def harm(
    field: Battlefield,
    unit: Unit,
    weapon: Weapon,
    target: Unit,
    role: Role,
    doubled: bool = False,
    house: Mapping[str, Lines] | None = None,
) -> Harm:
    """`house` is the unit's `house_lines`, if the caller has them already."""
    thrown, rolls, bonuses, pierces = _wielded(
        field.stats(unit), weapon, field.stats(target).cavalry
    )
    if field.state.modifiers:
        bonuses += field.modifiers(unit, _DAMAGE)
    stopped = 0 if pierces else armour(field, target)
    most = most_casualties(field, unit, target)
    if house is None and field.setting.house:
        house = field.house_lines(unit, target, role)
    if not house or IN_A_BLOW.isdisjoint(house):
        return Harm(thrown, rolls, bonuses, stopped, doubled, most)
    added, changes = changes_to(field, unit, target, role, None if pierces else stopped, house)
    stopped += total(changes.armour) if changes else 0
    return Harm(thrown, rolls, bonuses + added, stopped, doubled, most, changes)


def _attack_bonuses(
    field: Battlefield,
    unit: Unit,
    enemy: Unit,
    role: Role,
    others: Terms,
    house: Mapping[str, Lines],
) -> Terms:
    """Source (Casualties): a unit adds its attack, and +1 for every ten fighters (Numbers)."""
    own = ("attack", field.stats(unit).attack), ("Numbers", morale.numbers(unit.strength))
    if "attack" in house:
        others += parts_of(house["attack"], (field, unit, enemy, role))[0]
    return own + others + field.modifiers(unit, _ATTACK) if field.state.modifiers else own + others


def _fighting(field: Battlefield, unit: Unit, enemy: Unit, role: Role, bonuses: Terms) -> Party:
    """Source (Casualties, Actions): Reach x rolls x times; double time doubles casualties.

    Ruling: the best of the rolls counts, and a unit that is fleeing or has taken cover deals
    nothing.
    """
    weapon, dealt = field.stats(unit).weapon, None
    house = field.house_lines(unit, enemy, role) if field.setting.house else _NO_RULES
    if not (unit.fleeing or unit.covered):
        dealt = harm(field, unit, weapon, enemy, role, enemy.double_time or enemy.fleeing, house)
    bonuses = _attack_bonuses(field, unit, enemy, role, bonuses, house)
    return Party(unit, weapon.reach or 1, bonuses, dealt, role)


def melee(field: Battlefield, unit: Unit, target: Unit, kind: str = "attack") -> Exchange:
    """Source (Casualties, Actions): both roll and deal casualties; a charge or a brace adds 2."""
    charging = kind == "charge"
    role = roles.CHARGING if charging else roles.ATTACKING
    attacker = _fighting(field, unit, target, role, (CHARGE,) if charging else ())
    defender = _fighting(
        field, target, unit, roles.OPPOSITE[role], (BRACED,) if charging and target.braced else ()
    )
    return Exchange(kind, attacker, defender, total(attacker.bonuses) - total(defender.bonuses))


def volley(field: Battlefield, unit: Unit, target: Unit) -> Exchange:
    """Source (Actions, Miscellany): a shot is at -2 against cover, and -2 with a reload.

    Ruling: only the shooter deals casualties. House: terrain is cover too, and the two do not add.
    """
    weapon = field.stats(unit).ranged
    assert weapon
    sheltered = field.options.terrain_cover if field.land[target.cell].cover else 0
    cover = ("cover", -max(TAKEN_COVER if target.covered else 0, sheltered))
    ours, theirs = roles.SHOOTING, roles.SHOT_AT
    hindered = (cover, RELOADING) if unit.unloaded else (cover,)
    house = others = _NO_RULES
    if field.setting.house:
        house, others = (
            field.house_lines(unit, target, ours),
            field.house_lines(target, unit, theirs),
        )
    bonuses = _attack_bonuses(field, unit, target, ours, hindered, house)
    shooter = Party(unit, 1, bonuses, harm(field, unit, weapon, target, ours, False, house), ours)
    shot_at = Party(
        target, 1, _attack_bonuses(field, target, unit, theirs, (), others), None, theirs
    )
    return Exchange("shoot", shooter, shot_at, total(bonuses) - total(shot_at.bonuses))


def unload(field: Battlefield, unit: Unit) -> None:
    """Source (Miscellany): a unit that has shot must reload, if its weapon needs that."""
    if (weapon := field.stats(unit).ranged) and weapon.reload:
        field.change(unit, unloaded=weapon.reload)


def degrees(margin: int, size: int) -> int:
    """House: one degree for every full `degree` points of margin; negative for the loser."""
    return margin // size if margin >= 0 else -(-margin // size)


def checks(
    field: Battlefield, exchange: Exchange, party: Party, natural: int, casualties: int, won: int
) -> tuple[Check, ...]:
    """House: a natural 20 that can deal harm is a critical. Gives the checks that a blow forces."""
    critical = party.harm is not None and natural >= field.options.critical
    broken_by = won if won > 0 and party is exchange.attacker and exchange.breaking else 0
    if not (casualties or critical or broken_by):
        return ()
    victim, role = exchange.victim(party), roles.OPPOSITE[party.role]
    return morale.checks_due(field, victim, casualties, critical, broken_by, party.unit, role)


def best_roll(
    field: Battlefield, unit: Unit, purpose: str, thrown: str, times: int, table: Table
) -> int:
    best, die = 0, dice(thrown)
    for number in range(1, times + 1):
        prompt = partial(_roll_prompt, field, unit, purpose, number, times)
        roll = table.roll(f"{unit.id}/{purpose}/{number}", die, unit.side, prompt)
        best = roll if number == 1 or roll > best else best
    return best


def _roll_prompt(field: Battlefield, unit: Unit, purpose: str, number: int, times: int) -> str:
    return f"{field.name(unit)}: {purpose}" + f", roll {number} of {times}" * (times > 1)


def roll_damage(field: Battlefield, unit: Unit, dealt: Harm | None, table: Table) -> int:
    return best_roll(field, unit, "damage", dealt.damage, dealt.rolls, table) if dealt else 0


def unless_overruled(field: Battlefield, victim: Unit, casualties: int, table: Table) -> int:
    """The casualties, unless the GM overrules them."""
    key, most = f"{victim.id}/casualties", victim.strength
    return table.result(key, casualties, most, lambda: f"the casualties of {field.name(victim)}")


def _terms_of(field: Battlefield, exchange: Exchange, party: Party, damage: int, won: int) -> Terms:
    """All that counted for one party: in its roll, its blow and the range of its shot."""
    terms = party.bonuses
    if party.role == roles.SHOOTING and (weapon := field.stats(party.unit).ranged):
        target = exchange.victim(party)
        terms += field.house_terms("range", party.unit, target, party.role, weapon.metres)
    return (
        terms + party.harm.terms(damage, exchange.degrees_for(party, won)) if party.harm else terms
    )


def fight(field: Battlefield, exchange: Exchange, table: Table) -> None:
    """Source (Casualties): the two units make an opposed roll, and then both roll damage."""
    first, second = exchange.attacker, exchange.defender
    unit, enemy = first.unit, second.unit
    ours = best_roll(field, unit, "attack", D20.name, first.rolls, table)
    theirs = best_roll(field, enemy, "defence", D20.name, second.rolls, table)
    won = degrees(ours - theirs + exchange.lead, field.options.degree)
    damage = roll_damage(field, unit, first.harm, table)
    answer = roll_damage(field, enemy, second.harm, table)
    dealt = unless_overruled(field, enemy, exchange.dealt_by(first, damage, won), table)
    taken = exchange.dealt_by(second, answer, won)
    taken = unless_overruled(field, unit, taken, table) if second.harm else 0
    blow, reply = Blow(unit, first.harm, damage, dealt), Blow(enemy, second.harm, answer, taken)
    table.tell(Fought(field, unit, blow, reply, (ours, theirs), won, exchange=exchange))
    if field.setting.house:
        table.applied(_terms_of(field, exchange, first, damage, won))
        table.applied(_terms_of(field, exchange, second, answer, won))
    on_enemy = checks(field, exchange, first, ours, dealt, won)
    on_unit = checks(field, exchange, second, theirs, taken, won)
    morale.suffer(field, table, (enemy, dealt, on_enemy), (unit, taken, on_unit))
