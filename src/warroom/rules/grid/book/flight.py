"""Flight, pursuit and rallying."""

from dataclasses import dataclass

from warroom.engine.board import Point
from warroom.engine.events import Event
from warroom.engine.table import Table
from warroom.ground.cells.land import Step, halves, path
from warroom.ground.cells.lattice import Vector
from warroom.rules.grid.book import combat, morale, pursuit
from warroom.rules.grid.book.battlefield import Fray
from warroom.rules.grid.book.command import Check, passes
from warroom.rules.grid.book.movement import DOUBLE_TIME, Trail, follow, half, speed
from warroom.rules.grid.book.state import Fate, Unit
from warroom.rules.grid.interface import wording

_RALLY = Check("rally", "to rally", failing="", passing=" and rallied")


@dataclass(slots=True)
class Run:
    cells: list[Point]
    """From where it stands to where it stops."""
    leaves: bool
    """It runs on over its own edge."""


def _shelters(fray: Fray, friend: Unit) -> bool:
    return friend.steady and not fray.engaged(friend)


def _is_terrain(fray: Fray, cell: Point) -> bool:
    """Cover or terrain is any ground that has an effect, such as woods or a hill. A ruling."""
    return not fray.land[cell].featureless


def in_refuge(fray: Fray, unit: Unit) -> bool:
    """It is not engaged, and is in terrain or next to a steady friend that is not either."""
    friends = fray.beside(unit.cell, unit.side)
    sheltered = _is_terrain(fray, unit.cell) or any(_shelters(fray, each) for each in friends)
    return sheltered and not fray.engaged(unit)


def _danger(fray: Fray, unit: Unit) -> Vector:
    """The direction of the enemies that engage a unit, or else of the nearest."""
    enemies = fray.opponents(unit) or fray.closest(unit.cell, 1 - unit.side)[:1]
    vectors = [fray.lattice.vector(unit.cell, each.cell) for each in enemies]
    return sum(x for x, _ in vectors), sum(y for _, y in vectors)


def _to_a_refuge(fray: Fray, unit: Unit) -> list[Step] | None:
    """The way to the nearest cover, terrain or unengaged friend that is not towards the enemy."""
    start, lattice, land, far = unit.cell, fray.lattice, fray.land, fray.options.refuge_range
    danger, taken, enemy = _danger(fray, unit), fray.forces.at, 1 - unit.side

    def towards(cell: Point) -> bool:
        return lattice.dot(lattice.vector(start, cell), danger) > 0

    def among_friends(cell: Point) -> bool:
        friends = fray.beside(cell, unit.side) if fray.touches(cell, unit.side) else ()
        return any(_shelters(fray, each) and not towards(each.cell) for each in friends)

    costs: dict[Point, int] = {}
    trail: Trail = {}
    enemies = fray.forces.crowds[enemy].at
    for cell, cost in land.spread(start, far, lattice.facings, enemies, towards, trail):
        costs[cell] = cost
        if cell in taken:
            continue
        sheltered = _is_terrain(fray, cell) or among_friends(cell)
        if sheltered and not (towards(cell) or fray.touches(cell, enemy)):
            return [(each, costs[each]) for each in path(trail, cell)]
    return None


def _to_the_edge(fray: Fray, unit: Unit, cells: int) -> list[Step]:
    """The way to its own edge, or as near to it as can be got within so many cells."""
    land, edge = fray.land, fray.setting.edges[unit.side]
    costs: dict[Point, int] = {}
    trail: Trail = {}
    enemies = fray.forces.crowds[1 - unit.side].at
    for end, cost in land.spread(unit.cell, cells, land.lattice.facings, enemies, None, trail):
        costs[end] = cost
        if not edge.depth(end, land):
            break
    else:
        end = min((unit.cell, *trail), key=lambda cell: edge.depth(cell, land))
    return [(each, costs[each]) for each in path(trail, end)]


def run_of(fray: Fray, unit: Unit) -> Run:
    """A unit flees at double time to a refuge or, with none near, towards its own edge."""
    cells, leaves = fray.stats(unit).move + DOUBLE_TIME, False
    if not (way := _to_a_refuge(fray, unit)):
        way = _to_the_edge(fray, unit, max(cells, fray.options.refuge_range))
        end, cost = way[-1]
        on_the_edge = not fray.setting.edges[unit.side].depth(end, fray.land)
        leaves = on_the_edge and cost <= halves(cells - 1)  # it takes one cell more to cross it
    steps = [cell for cell, cost in way if cost <= halves(cells)]
    while len(steps) > 1 and steps[-1] in fray.forces.at:
        steps.pop()
    return Run(steps, leaves)


def keep_fleeing(fray: Fray, unit: Unit, table: Table) -> None:
    """A fleeing unit's action: it tries to rally where it has found refuge, or else runs on."""
    if in_refuge(fray, unit):
        rally(fray, unit, table)
    else:
        flee(fray, unit, table)


def flee(fray: Fray, unit: Unit, table: Table) -> None:
    """Those that engage it may pursue. It may try to rally as soon as it reaches a refuge."""
    run = run_of(fray, unit)
    able = pursuit.pursuers(fray, unit)
    chasing = [enemy for enemy in able if pursuit.pursues(fray, enemy, unit, table)]
    end = run.cells[-1]
    if end != unit.cell:
        unit = fray.change(unit, at=end, facing=fray.lattice.bearing(run.cells[-2], end))
    table.tell(lambda: _ran(fray, unit, run))
    caught = False
    for enemy in chasing:
        if fray.now(unit).strength:
            table.show(fray.state())
            caught |= _chase(fray, enemy, fray.now(unit), table)
    if not (unit := fray.now(unit)).strength:
        return
    if run.leaves:
        morale.meet_fate(fray, unit, Fate.FLED, table)
    elif not caught and in_refuge(fray, unit):
        table.show(fray.state())
        rally(fray, unit, table)


def _ran(fray: Fray, unit: Unit, run: Run) -> Event | None:
    spot = fray.land.spot(unit.cell)
    if len(run.cells) > 1:
        return wording.told(fray, "flight", f"{{0}} ran to {spot}.", unit)
    if run.leaves:
        return None
    return wording.told(fray, "flight", f"{{0}} found no way out of {spot}.", unit)


def _chase(fray: Fray, unit: Unit, fugitive: Unit, table: Table) -> bool:
    """A pursuer that wins at Dexterity follows at double time and deals twice its weapon's damage.

    One that does not moves half its move.
    """
    lead, rolls = pursuit.race(fray, unit, fugitive, table)
    if lead <= 0:
        end = follow(fray, unit, fugitive.cell, half(speed(fray, unit)), may_touch=False).cell

        def outrun() -> Event:
            text = f"{{0}} pursued {{1}} as far as {fray.land.spot(end)}, in vain."
            working = pursuit.race_working(fray, unit, fugitive, rolls)
            return wording.told(fray, "pursuit", text, unit, fugitive, working=working)

        table.tell(outrun)
        return False
    stats = fray.stats(unit)
    harm = combat.harm(fray, unit, stats.weapon, fugitive)
    damage = combat.roll_damage(fray, unit, harm, table)
    key, label = f"{fugitive.id}/caught by {unit.id}", f"the casualties of {fray.name(fugitive)}"
    dealt = table.result(key, harm.casualties(2 * damage), fugitive.strength, label)
    end = follow(fray, unit, fugitive.cell, stats.move + DOUBLE_TIME, may_touch=True).cell
    fray.change(unit, double_time=True, wall=False)

    def caught() -> Event:
        working = (
            *pursuit.race_working(fray, unit, fugitive, rolls),
            combat.damage_working(fray, unit, harm, damage, (damage, "again for the catch")),
        )
        text = f"{{0}} pursued to {fray.land.spot(end)}, caught {{1}} and {wording.toll(dealt)}."
        numbers = {"inflicted": dealt}
        return wording.told(fray, "pursuit", text, unit, fugitive, working=working, numbers=numbers)

    table.tell(caught)
    morale.bleed(fray, fugitive, dealt, table)
    return True


def rally(fray: Fray, unit: Unit, table: Table) -> None:
    """A unit that passes a Command check stops fleeing, and turns to the nearest enemy."""
    if passes(fray, unit, _RALLY, table):
        enemies = fray.closest(unit.cell, 1 - unit.side)
        facing = fray.lattice.bearing(unit.cell, enemies[0].cell) if enemies else unit.facing
        fray.change(unit, fleeing=False, facing=facing)
