"""Skirmishing: the way out of a melee for a unit that keeps its head."""

from warroom.engine.board import Point
from warroom.engine.table import Table
from warroom.mechanics.sums import total
from warroom.rules.grid.book import combat, morale, pursuit
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.combat import Blow, Harm, Struck, roll_damage, unless_overruled
from warroom.rules.grid.book.house.roles import SHOOTING
from warroom.rules.grid.book.movement import follow, half, speed
from warroom.rules.grid.book.state import Unit


class Skirmished(Struck):
    kind = "skirmish"


def opponent(field: Battlefield, unit: Unit) -> Unit:
    """Ruling: a skirmish is with the nimblest enemy, of those free to pursue if any is."""

    def readiness(enemy: Unit) -> tuple[bool, int]:
        return pursuit.free_to_pursue(field, enemy, unit), total(pursuit.dexterity(field, enemy))

    return max(field.opponents(unit), key=readiness)


def parting_shot(field: Battlefield, unit: Unit, target: Unit) -> Harm | None:
    """Ruling: only a loaded weapon shoots in a skirmish."""
    weapon = field.stats(unit).ranged
    if not weapon or unit.unloaded:
        return None
    return combat.harm(field, unit, weapon, target, SHOOTING)


def casualties(
    field: Battlefield, unit: Unit, target: Unit, shot: Harm | None, damage: int, won: int
) -> int:
    """Source (Special attacks): one for each degree won, and a ranged weapon's damage."""
    dealt = max(0, won) + (shot.casualties(damage) if shot else 0)
    return min(dealt, combat.most_casualties(field, unit, target))


def skirmish(field: Battlefield, unit: Unit, to: Point, table: Table) -> None:
    """Source (Special attacks): it falls back, and the enemy needs a check not to pursue."""
    enemy, facing = opponent(field, unit), field.lattice.bearing(to, unit.cell)
    free = pursuit.free_to_pursue(field, enemy, unit)
    chased = free and pursuit.pursues(field, enemy, unit, table)
    unit = field.change(unit, at=to, facing=facing)
    table.show(field.frozen())
    told = (_pursued if chased else _unpursued)(field, unit, enemy, table)
    table.tell(told)
    losses = []
    for blow, victim in (told.blow, told.reply.unit), (told.reply, unit):
        losses.append((victim, blow.casualties, morale.checks_due(field, victim, blow.casualties)))
        if blow.harm:
            table.applied(blow.harm.terms(blow.damage))
            combat.unload(field, blow.unit)
    morale.suffer(field, table, *losses)


def _unpursued(field: Battlefield, unit: Unit, enemy: Unit, table: Table) -> Struck:
    """Ruling: nobody rolls Dexterity, and the skirmisher alone deals its ranged weapon's damage."""
    shot = parting_shot(field, unit, enemy)
    damage = roll_damage(field, unit, shot, table)
    dealt = unless_overruled(field, enemy, shot.casualties(damage), table) if shot else 0
    return Skirmished(field, unit, Blow(unit, shot, damage, dealt), Blow(enemy, None, 0, 0))


def _pursued(field: Battlefield, unit: Unit, enemy: Unit, table: Table) -> Struck:
    """Source (Special attacks): both move half, roll Dexterity and deal their ranged damage."""
    lead, rolls = pursuit.race(field, unit, enemy, table)
    won = combat.degrees(lead, field.options.degree)
    ours, theirs = parting_shot(field, unit, enemy), parting_shot(field, enemy, unit)
    damage, answer = roll_damage(field, unit, ours, table), roll_damage(field, enemy, theirs, table)
    dealt = unless_overruled(field, enemy, casualties(field, unit, enemy, ours, damage, won), table)
    taken = casualties(field, enemy, unit, theirs, answer, -won)
    taken = unless_overruled(field, unit, taken, table)
    enemy = follow(field, enemy, unit.cell, half(speed(field, enemy)), may_touch=lead < 0)
    blow, reply = Blow(unit, ours, damage, dealt), Blow(enemy, theirs, answer, taken)
    return Skirmished(field, unit, blow, reply, rolls, won)
