"""Flight, pursuit and rallying."""

from typing import NamedTuple

from warroom.engine.board import Point
from warroom.engine.table import Table
from warroom.ground.cells.land import Step, halves, path
from warroom.ground.cells.lattice import Vector
from warroom.rules.grid.book import combat, morale, pursuit
from warroom.rules.grid.book.battlefield import Battlefield, UnitFact
from warroom.rules.grid.book.combat import Blow, Struck
from warroom.rules.grid.book.command import Check, passes
from warroom.rules.grid.book.house.roles import PURSUING
from warroom.rules.grid.book.movement import DOUBLE_TIME, Trail, follow, half, speed
from warroom.rules.grid.book.state import Fate, Unit

_RALLY = Check("rally", "to rally")


class Run(NamedTuple):
    cells: list[Point]
    """From where it stands to where it stops."""
    leaves: bool
    """It runs on over its own edge."""


class Ran(UnitFact):
    kind = "flight"
    cornered: bool


class Chased(Struck):
    """The blow has no `harm` if the fugitive got away."""

    kind = "pursuit"


def _shelters(field: Battlefield, friend: Unit) -> bool:
    return friend.steady and not field.engaged(friend)


def in_refuge(field: Battlefield, unit: Unit) -> bool:
    """Source (Morale): a refuge is terrain (any ground with an effect) or an unengaged friend."""
    friends = field.beside(unit.cell, unit.side)
    sheltered = any(_shelters(field, each) for each in friends)
    return (sheltered or field.land.featured[unit.cell]) and not field.engaged(unit)


def _danger(field: Battlefield, unit: Unit) -> Vector:
    """The direction of the enemies that engage a unit, or else of the nearest."""
    enemies = field.opponents(unit) or field.closest(unit.cell, 1 - unit.side)[:1]
    vectors = [field.lattice.vector(unit.cell, each.cell) for each in enemies]
    return sum(x for x, _ in vectors), sum(y for _, y in vectors)


def _to_a_refuge(field: Battlefield, unit: Unit) -> list[Step] | None:
    """Ruling: it makes for the nearest refuge that is not towards the enemy."""
    start, lattice, land, far = unit.cell, field.lattice, field.land, field.options.refuge_range
    danger, touches, side = _danger(field, unit), field.touches, unit.side
    across, down = lattice.dot((1, 0), danger), lattice.dot((0, 1), danger)
    axial = lattice.axial
    level = axial(start)[0] * across + axial(start)[1] * down

    def towards(cell: Point) -> bool:
        x, y = axial(cell) if lattice.hexes else cell
        return x * across + y * down > level

    def among_friends(cell: Point) -> bool:
        friends = field.beside(cell, side)
        return any(_shelters(field, each) and not towards(each.cell) for each in friends)

    costs: dict[Point, int] = {}
    trail: Trail = {}
    enemies, taken = field.forces.crowds[1 - side].at, field.forces.at
    for cell, cost in land.spread(start, far, lattice.facings, enemies, towards, trail):
        costs[cell] = cost
        if cell in taken or touches(cell, 1 - side) or towards(cell):
            continue
        if land.featured[cell] or (touches(cell, side) and among_friends(cell)):
            return [(each, costs[each]) for each in path(trail, cell)]
    return None


def _to_the_edge(field: Battlefield, unit: Unit, cells: int) -> list[Step]:
    """The way to its own edge, or as near to it as can be got within so many cells."""
    land, edge = field.land, field.setting.edges[unit.side]
    costs: dict[Point, int] = {}
    trail: Trail = {}
    enemies = field.forces.crowds[1 - unit.side].at
    for end, cost in land.spread(unit.cell, cells, land.lattice.facings, enemies, None, trail):
        costs[end] = cost
        if not edge.depth(end, land):
            break
    else:
        end = min((unit.cell, *trail), key=lambda cell: edge.depth(cell, land))
    return [(each, costs[each]) for each in path(trail, end)]


def run_of(field: Battlefield, unit: Unit) -> Run:
    """Source (Morale): it flees at double time to a refuge; by a ruling, else to its own edge."""
    cells, leaves = field.move(unit) + DOUBLE_TIME, False
    if not (way := _to_a_refuge(field, unit)):
        way = _to_the_edge(field, unit, max(cells, field.options.refuge_range))
        end, cost = way[-1]
        on_the_edge = not field.setting.edges[unit.side].depth(end, field.land)
        leaves = on_the_edge and cost <= halves(cells - 1)  # it takes one cell more to cross it
    steps = [cell for cell, cost in way if cost <= halves(cells)]
    while len(steps) > 1 and steps[-1] in field.forces.at:
        steps.pop()
    return Run(steps, leaves)


def keep_fleeing(field: Battlefield, unit: Unit, table: Table) -> None:
    """Ruling: a fleeing unit's action is to try to rally in a refuge, or else to run on."""
    if in_refuge(field, unit):
        rally(field, unit, table)
    else:
        flee(field, unit, table)


def flee(field: Battlefield, unit: Unit, table: Table) -> None:
    """Source (Morale): those that engage it may pursue, and at a refuge it may try to rally."""
    run = run_of(field, unit)
    able = pursuit.pursuers(field, unit)
    chasing = [enemy for enemy in able if pursuit.pursues(field, enemy, unit, table)]
    end = run.cells[-1]
    if end != unit.cell:
        unit = field.change(unit, at=end, facing=field.lattice.bearing(run.cells[-2], end))
    if len(run.cells) > 1 or not run.leaves:
        table.tell(Ran(field, unit, cornered=len(run.cells) == 1))
    caught = False
    for enemy in chasing:
        if field.now(unit).strength:
            table.show(field.frozen())
            caught |= _chase(field, enemy, field.now(unit), table)
    if not (unit := field.now(unit)).strength:
        return
    if run.leaves:
        morale.meet_fate(field, unit, Fate.FLED, table)
    elif not caught and in_refuge(field, unit):
        table.show(field.frozen())
        rally(field, unit, table)


def _chase(field: Battlefield, unit: Unit, fugitive: Unit, table: Table) -> bool:
    """Source (Morale): a pursuer that wins at Dexterity follows at double time and deals twice its
    weapon's damage, and one that does not moves half."""
    lead, rolls = pursuit.race(field, unit, fugitive, table)
    stats, harm, damage, dealt = field.stats(unit), None, 0, 0
    if lead > 0:
        harm = combat.harm(field, unit, stats.weapon, fugitive, PURSUING)
        damage = combat.roll_damage(field, unit, harm, table)
        table.applied(harm.terms(2 * damage) if field.setting.house else ())
        key = f"{fugitive.id}/caught by {unit.id}"
        label = f"the casualties of {field.name(fugitive)}"
        dealt = table.result(key, harm.casualties(2 * damage), fugitive.strength, label)
        follow(field, unit, fugitive.cell, field.move(unit) + DOUBLE_TIME, may_touch=True)
        unit = field.change(unit, double_time=True, wall=False)
        morale.note_where_lost(field, fugitive)
    else:
        unit = follow(field, unit, fugitive.cell, half(speed(field, unit)), may_touch=False)
    blow, reply = Blow(unit, harm, damage, dealt), Blow(fugitive, None, 0, 0)
    table.tell(Chased(field, unit, blow, reply, rolls))
    morale.suffer(field, table, (fugitive, dealt, ()))
    return lead > 0


def rally(field: Battlefield, unit: Unit, table: Table) -> None:
    """Source (Morale): a Command check rallies it. By a ruling it faces the nearest enemy."""
    if passes(field, unit, _RALLY, table):
        enemies = field.closest(unit.cell, 1 - unit.side)
        facing = field.lattice.bearing(unit.cell, enemies[0].cell) if enemies else unit.facing
        field.change(unit, fleeing=False, facing=facing)
