"""The armies' figures with their working, and what looks amiss in a scenario."""

from collections.abc import Iterable, Iterator
from operator import attrgetter

from warroom.engine.accounts import Account
from warroom.engine.dice import dice
from warroom.engine.house_rules.declaration import UNIT, labels
from warroom.engine.house_rules.listing import for_unit
from warroom.engine.house_rules.model import HouseRule
from warroom.engine.picture import Fact
from warroom.engine.ruleset import Muster
from warroom.engine.seats import SIDES, Seen, Side
from warroom.mechanics.sums import Terms, total
from warroom.rules.grid.book import accounts, combat, morale
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.house import roles
from warroom.rules.grid.book.state import Trait, Unit
from warroom.rules.grid.book.stats import UNARMOURED_CLASS, Stats, Weapon
from warroom.rules.grid.scenario.house_rules import DECLARED
from warroom.rules.grid.scenario.units import METRES_A_CELL, Kind
from warroom.rules.grid.scenario.units import Unit as Entry
from warroom.text.wording import counted, listed, signed

_ARMS = attrgetter("weapon", "ranged", "kind")


def _weapon(stats: Stats, weapon: Weapon) -> tuple[str, tuple[str, ...]]:
    if stats.kind is Kind.TROOPS:
        return str(weapon), ()
    text = str(weapon).replace(weapon.damage, stats.damage(weapon), 1)
    pierces = ", ignores armour" * (stats.pierces(weapon) and not weapon.ignores_armour)
    return text + pierces, (f"{weapon.damage} against one creature",)


def _entry(field: Battlefield, unit: Unit) -> Entry | None:
    """The scenario's entry for a unit, while that is what gives its figures."""
    return None if unit.stats else field.setting.entries[unit.index]


def _armour_working(field: Battlefield, unit: Unit) -> Iterator[str]:
    stats, entry = field.stats(unit), _entry(field, unit)
    if entry and entry.armour_parts:
        yield " + ".join(f"{points} {part}" for part, points in entry.armour_parts.items())
    elif entry and entry.ac is not None:
        shield = f" - {stats.shield} for the shield in it" * bool(stats.shield)
        yield f"AC {entry.ac} - {UNARMOURED_CLASS}{shield}"
    elif stats.shield or field.modifiers(unit, Trait.ARMOUR):
        yield f"{stats.armour} armour"
    if stats.shield:
        yield f"{signed(stats.shield)} shield{', twice in a shield wall' * unit.wall}"
    yield from _given(field, unit, Trait.ARMOUR)


def _given(field: Battlefield, unit: Unit, trait: Trait) -> tuple[str, ...]:
    return _each(field.modifiers(unit, trait))


def _each(terms: Terms) -> tuple[str, ...]:
    return tuple(f"{signed(amount)} {name}" for name, amount in terms)


def facts(field: Battlefield, unit: Unit) -> Iterator[Fact]:
    stats, numbers = field.stats(unit), morale.numbers(unit.strength)
    entry = _entry(field, unit)
    averaged = [f"the average of its {entry.fighters:,}"] if entry and entry.members else []

    def bonus(label: str, trait: Trait, own: int, *working: str) -> Fact:
        value = signed(own + total(field.modifiers(unit, trait)))
        return Fact(label, value, Seen.ALL, (*working, *_given(field, unit, trait)))

    sums = f"{signed(stats.attack)} attack", *averaged, f"{signed(numbers)} for Numbers"
    yield bonus("Attack", Trait.ATTACK, stats.attack + numbers, *sums)
    for label, weapon in (("Weapon", stats.weapon), ("Ranged", stats.ranged)):
        if weapon:
            text, working = _weapon(stats, weapon)
            yield Fact(label, text, Seen.ALL, (*working, *_given(field, unit, Trait.DAMAGE)))
    armour = str(combat.armour(field, unit))
    yield Fact("Armour", armour, Seen.ALL, (*_armour_working(field, unit),))
    yield bonus("Dexterity", Trait.DEXTERITY, stats.dexterity, *averaged)
    leader = [f"led by {stats.leader}"] * bool(stats.leader) if stats.led else ["no leader"]
    yield bonus("Command", Trait.COMMAND, stats.command * stats.led, *leader)
    gait = f"{counted(field.move(unit), 'cell')}{', mounted' * stats.cavalry}"
    changed = _each(field.house_terms("move", unit, base=stats.move))
    yield Fact("Move", gait, Seen.ALL, (f"{stats.move * METRES_A_CELL} m", *averaged, *changed))
    if stats.attacks > 1:
        yield Fact("Attacks", f"up to {stats.attacks} casualties a fighter", Seen.ALL)
    if (house := field.setting.house) and (
        own := [r for r in house.of(field.labels(unit)) if r.whom and _has_its_enemy(field, r)]
    ):
        yield for_unit(own)
    if stats.characters:
        yield Fact("Characters", listed(stats.characters), Seen.ALL)


def _has_its_enemy(field: Battlefield, rule: HouseRule) -> bool:
    """A rule that names a unit that has yet to arrive must not give that away."""
    stock = labels(*DECLARED.words[UNIT])
    return all(
        any(word in field.labels(each) for each in field.units) or (word in stock and not wanted)
        for situation, word, wanted in DECLARED.conditions(rule)
        if situation.blank == UNIT
    )


def _place(field: Battlefield, unit: Unit) -> int:
    """Among the units of its side."""
    return sum(each.side == unit.side for each in field.units[: unit.index])


def _unit_figures(field: Battlefield, unit: Unit, army_fate: str) -> Muster:
    stats = field.stats(unit)
    numbers: dict[str, int | float | None] = {
        "strength": unit.strength,
        "attack": stats.attack,
        "numbers": morale.numbers(unit.strength),
        "dexterity": stats.dexterity,
        "command": stats.command * stats.led,
        "move": stats.move,
        "armour": stats.armour,
        "shield": stats.shield,
    }
    shown = (Fact("Strength", str(unit.strength), Seen.ALL), *facts(field, unit))
    return Muster(
        stats.name,
        numbers,
        shown,
        characters=field.named_in(unit),
        fate=accounts.unit_fate(unit, army_fate),
        ids=(unit.id,),
        account=accounts.account(field, unit, army_fate),
        came_from=None if unit.came_from is None else _place(field, field.units[unit.came_from]),
    )


def figures(field: Battlefield, side: Side) -> Muster:
    fate = accounts.army_fate(field, side)
    units = tuple(_unit_figures(field, unit, fate) for unit in field.units if unit.side == side)
    account = Account.total(unit.account for unit in units if unit.account)
    shown = [Fact("Troops", _troops(account, units), Seen.ALL)]
    if general := field.state.generals[side]:
        host = field.units[general.unit]
        where = f"{'rode' if host.fate or general.out else 'rides'} with {field.name(host)}"
        text = f"{general.name}, Command {signed(general.command)}"
        shown.append(Fact("General", text, Seen.ALL, (where,)))
    numbers: dict[str, int | float | None] = {
        "troops": field.forces.fighters[side],
        "units": field.forces.steady[side],
    }
    return Muster(field.side_name(side), numbers, (*shown,), units, fate=fate, account=account)


def _troops(army: Account, units: Iterable[Muster]) -> str:
    """Such as "340 in 4 standing units, 75 fled and 185 dead"."""
    standing = sum(1 for unit in units if unit.account and unit.account.standing)
    parts = {
        f"{army.standing:,} in {counted(standing, 'standing unit')}": standing,
        f"{army.fled:,} fled": army.fled,
        f"{army.dead:,} dead": army.dead,
        f"{army.left:,} who left": army.left,
    }
    return listed(part for part, anyone in parts.items() if anyone)


def _hardest_blow(field: Battlefield, unit: Unit, target: Unit) -> int:
    stats = field.stats(unit)
    weapons = (stats.weapon, roles.ATTACKING), (stats.ranged, roles.SHOOTING)
    harms = (combat.harm(field, unit, each, target, role) for each, role in weapons if each)
    return max(harm.casualties(dice(harm.damage).highest) for harm in harms)


def warnings(field: Battlefield) -> Iterator[str]:
    """Summed armour can stop every weapon that the enemy has."""
    kinds = {
        id(entry): unit for unit, entry in zip(field.units, field.setting.entries, strict=True)
    }
    for side in SIDES:
        enemies = (unit for unit in kinds.values() if unit.side != side)
        arms = {_ARMS(field.stats(unit)): unit for unit in enemies}
        for unit in kinds.values():
            if unit.side == side and not any(_hardest_blow(field, e, unit) for e in arms.values()):
                yield (
                    f"No weapon of {field.side_name(1 - side)} can hurt {field.stats(unit).group} "
                    f"(armour {combat.armour(field, unit)}) except by the degrees of a won roll."
                )
