"""Skirmishing: the way out of a melee for a unit that keeps its head."""

from warroom.engine.board import Point
from warroom.engine.events import Event
from warroom.engine.table import Table
from warroom.rules.grid.book import combat, morale, pursuit
from warroom.rules.grid.book.battlefield import Fray, total
from warroom.rules.grid.book.combat import Harm
from warroom.rules.grid.book.movement import follow, half, speed
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.interface import wording


def opponent(fray: Fray, unit: Unit) -> Unit:
    """A skirmish is with the nimblest enemy that is free to pursue, or else with the nimblest."""

    def readiness(enemy: Unit) -> tuple[bool, int]:
        return pursuit.free_to_pursue(fray, enemy, unit), total(pursuit.dexterity(fray, enemy))

    return max(fray.opponents(unit), key=readiness)


def parting_shot(fray: Fray, unit: Unit, target: Unit) -> Harm | None:
    weapon = fray.stats(unit).ranged
    return combat.harm(fray, unit, weapon, target) if weapon and not unit.unloaded else None


def casualties(
    fray: Fray, unit: Unit, target: Unit, shot: Harm | None, damage: int, won: int
) -> int:
    """One for each degree won, and a loaded ranged weapon's damage less armour."""
    dealt = max(0, won) + (shot.casualties(damage) if shot else 0)
    return min(dealt, combat.most_casualties(fray, unit, target))


def skirmish(fray: Fray, unit: Unit, to: Point, table: Table) -> None:
    """The unit falls back, and the enemy needs a Command check not to pursue."""
    enemy, facing = opponent(fray, unit), fray.lattice.bearing(to, unit.cell)
    chased = pursuit.free_to_pursue(fray, enemy, unit) and pursuit.pursues(fray, enemy, unit, table)
    unit = fray.change(unit, at=to, facing=facing)
    if chased:
        _pursued(fray, unit, enemy, table)
    else:
        _unpursued(fray, unit, enemy, table)


def _unpursued(fray: Fray, unit: Unit, enemy: Unit, table: Table) -> None:
    """Nobody rolls Dexterity, and the skirmisher alone deals its ranged weapon's damage."""
    went = f"{{0}} slipped away to {fray.land.spot(unit.cell)}"
    if not (shot := parting_shot(fray, unit, enemy)):
        table.tell(lambda: wording.told(fray, "skirmish", f"{went}.", unit))
        return
    table.show(fray.state())
    damage = combat.roll_damage(fray, unit, shot, table)
    dealt = combat.ruled(fray, enemy, shot.casualties(damage), table)
    combat.unload(fray, unit)

    def event() -> Event:
        text = f"{went}, shooting at {{1}}: {wording.toll(dealt)}."
        working, numbers = [combat.damage_working(fray, unit, shot, damage)], {"inflicted": dealt}
        return wording.told(fray, "skirmish", text, unit, enemy, working=working, numbers=numbers)

    table.tell(event)
    checks = morale.checks_due(fray, enemy, dealt)
    morale.bleed(fray, enemy, dealt, table)
    table.show(fray.state())
    morale.take_checks(fray, enemy, checks, table)


def _pursued(fray: Fray, unit: Unit, enemy: Unit, table: Table) -> None:
    """Both move half and roll Dexterity, and each deals its ranged weapon's damage."""
    to, spot = unit.cell, fray.land.spot(unit.cell)
    table.show(fray.state())
    lead, rolls = pursuit.race(fray, unit, enemy, table)
    won = combat.degrees(lead, fray.options.degree)
    ours, theirs = parting_shot(fray, unit, enemy), parting_shot(fray, enemy, unit)
    damage = combat.roll_damage(fray, unit, ours, table)
    answer = combat.roll_damage(fray, enemy, theirs, table)
    dealt = combat.ruled(fray, enemy, casualties(fray, unit, enemy, ours, damage, won), table)
    taken = combat.ruled(fray, unit, casualties(fray, enemy, unit, theirs, answer, -won), table)
    enemy = follow(fray, enemy, to, half(speed(fray, enemy)), may_touch=lead < 0)
    shots = (unit, ours, damage), (enemy, theirs, answer)
    for shooter, shot, _ in shots:
        if shot:
            combat.unload(fray, shooter)

    def event() -> Event:
        working = [*pursuit.race_working(fray, unit, enemy, rolls)]
        working += [combat.damage_working(fray, by, shot, n) for by, shot, n in shots if shot]
        text = f"{{0}} skirmished to {spot}, pursued by {{1}} to {fray.land.spot(enemy.cell)} and "
        text += f"{wording.margin(won)}: {wording.toll(dealt, taken)}."
        numbers = {"inflicted": dealt, "returned": taken, "degrees": won}
        return wording.told(fray, "skirmish", text, unit, enemy, working=working, numbers=numbers)

    table.tell(event)
    on_enemy, on_unit = morale.checks_due(fray, enemy, dealt), morale.checks_due(fray, unit, taken)
    morale.bleed(fray, enemy, dealt, table)
    morale.bleed(fray, unit, taken, table)
    table.show(fray.state())
    morale.take_checks(fray, enemy, on_enemy, table)
    morale.take_checks(fray, unit, on_unit, table)
