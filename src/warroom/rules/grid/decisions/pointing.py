"""What a click on the board could mean for the unit whose turn it is."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.errors import Illegal
from warroom.engine.forms import Values
from warroom.engine.picture import Area, Marking
from warroom.engine.previews import Gesture, Preview, Proposal
from warroom.engine.seats import Seen
from warroom.engine.words import counted
from warroom.ground.cells.lattice import Facing
from warroom.rules.grid import legality, movement, outlook, targets, view
from warroom.rules.grid.actions import Action, Do, allowance, take_up
from warroom.rules.grid.appraisal import shoots
from warroom.rules.grid.fray import Fray
from warroom.rules.grid.naming import numbered
from warroom.rules.grid.roster import METRES_A_CELL
from warroom.rules.grid.state import Unit

Attempt = tuple[Do, Point | None, Facing | None, Unit | None]


@dataclass
class Pointing:
    fray: Fray
    unit: Unit
    labels: Mapping[Do, str]
    write: Callable[[Action], Values]

    def preview(self, gesture: Gesture) -> Preview:
        fray, unit = self.fray, self.unit
        if gesture.units and unit.id not in gesture.units:
            turn = f"It is the turn of {fray.name(unit)}. Other units can take standing orders."
            return Preview((unit.id,), refusal=turn)
        aims = tuple(each.id for each in targets.within_reach(fray, unit))
        shown = Preview((unit.id,), aims, view.reach(fray, unit))
        other = numbered(fray, gesture.on) or (fray.unit_at(gesture.at) if gesture.at else None)
        facing = None if gesture.facing is None else fray.lattice.facing_at(gesture.facing)
        if other and other.at and other.side != unit.side:
            proposals, refusal = self._try(self._against(other))
            blocked = () if proposals else self._blocked(other)
            return replace(shown, proposals=proposals, refusal=refusal, areas=shown.areas + blocked)
        if gesture.at is None or (gesture.at == unit.at and facing in (None, unit.facing)):
            stances = (
                *[Do.MOVE] * unit.covered,
                Do.RELOAD,
                Do.BRACE,
                Do.WALL,
                Do.COVER,
                Do.HOLD,
                Do.FLEE,
            )
            return replace(shown, proposals=self._try((do, None, None, None) for do in stances)[0])
        proposals, refusal = self._try(self._going(gesture.at, facing))
        return replace(shown, proposals=proposals, refusal="" if proposals else refusal)

    def _against(self, enemy: Unit) -> Iterator[Attempt]:
        fray, unit, stats = self.fray, self.unit, self.fray.stats(self.unit)
        if fray.engaged(unit):
            yield from ((do, None, None, enemy) for do in (Do.ATTACK, Do.BREAK))
            return
        if not shoots(stats):
            yield Do.CHARGE, None, None, enemy
        if stats.ranged:
            yield Do.SHOOT, self._firing_step(enemy), None, enemy
            yield Do.COVER, None, None, enemy
        if shoots(stats):
            yield Do.CHARGE, None, None, enemy

    def _firing_step(self, enemy: Unit) -> Point | None:
        """The nearest cell within half a move that gives a shot, if there is none from here."""
        fray, unit = self.fray, self.unit
        if unit.unloaded or any(targets.shots(fray, unit, [enemy])):
            return None
        for cell in movement.ahead(fray, unit, allowance(fray, unit, Do.SHOOT), unit.facing):
            facing = fray.lattice.bearing(unit.cell, cell) if unit.covered else unit.facing
            clear = not fray.touches(cell, enemy.side)
            if clear and legality.can_hit(fray, unit, cell, facing, enemy):
                return cell
        return None

    def _going(self, to: Point, facing: Facing | None) -> Iterator[Attempt]:
        fray, unit, lattice = self.fray, self.unit, self.fray.lattice
        if fray.engaged(unit):
            yield Do.SKIRMISH, to, None, None
            return
        plain = self._lawful((Do.MOVE, to, facing, None))
        yield Do.MOVE, to, facing, None
        if unit.unloaded:
            yield Do.RELOAD, to, facing, None
        if isinstance(plain, str):
            yield Do.DOUBLE, to, facing, None
            yield Do.TURN, to, facing, None
        if to != unit.at:
            yield Do.WALL, to, facing, None
        if facing is None and to in fray.land and not lattice.in_arc(unit.cell, unit.facing, to):
            yield Do.TURN, None, lattice.bearing(unit.cell, to), None

    def _lawful(self, attempt: Attempt) -> Action | str:
        try:
            return legality.lawful(self.fray, self.unit, *attempt)
        except Illegal as refusal:
            return str(refusal)

    def _try(self, attempts: Iterable[Attempt]) -> tuple[tuple[Proposal, ...], str]:
        """Those that are legal, and why the first is not if it is not."""
        results = [self._lawful(attempt) for attempt in attempts]
        proposals = tuple(self._proposal(each) for each in results if isinstance(each, Action))
        return proposals, results[0] if isinstance(results[0], str) else ""

    def _proposal(self, action: Action) -> Proposal:
        fray, unit, areas = self.fray, self.unit, []
        if action.to != unit.at:
            cells = legality.route(fray, unit, action)
            length = counted(fray.lattice.distance(unit.cell, action.to), "cell")
            areas.append(Area(Marking.PATH, length, Seen.ALL, tuple(cells), side=unit.side))
        if action.do in (Do.SHOOT, Do.COVER) and action.target is not None:
            line = action.to, fray.units[action.target].cell
            metres = f"{fray.lattice.distance(*line) * METRES_A_CELL} m"
            areas.append(Area(Marking.SIGHT, metres, Seen.ALL, line, side=unit.side))
        ghosts = []
        if (action.to, action.facing) != (unit.at, unit.facing):
            after = replace(take_up(fray.fork(), unit, action), at=action.to, acted=0)
            ghosts.append(view.counter(fray, after))
        facts = tuple(outlook.facts(fray, unit, action))
        values = dict(self.write(action))
        return Proposal(self._label(action), values, facts, tuple(areas), tuple(ghosts))

    def _label(self, action: Action) -> str:
        fray, unit, do = self.fray, self.unit, action.do
        label, spot = self.labels[do], fray.land.spot(action.to)
        if action.target is not None:
            name = fray.name(fray.units[action.target])
            joined = {Do.COVER: " and shoot", Do.BREAK: " of"}.get(do, "")
            label = "Reload and shoot" if do is Do.SHOOT and unit.unloaded else label + joined
            return f"{label} {name}{f' from {spot}' * (do is Do.SHOOT and action.to != unit.at)}"
        if do is Do.TURN:
            label += f" {fray.lattice.compass[action.facing]}"
        if action.to != unit.at:
            return f"{label}{' and move' * (do in (Do.TURN, Do.RELOAD, Do.WALL))} to {spot}"
        if do is Do.MOVE:
            return "Break cover" if unit.covered else f"Face {fray.lattice.compass[action.facing]}"
        return label

    def _blocked(self, enemy: Unit) -> tuple[Area, ...]:
        fray, unit = self.fray, self.unit
        cell = fray.stats(unit).ranged and legality.screened_at(fray, unit, unit.cell, enemy)
        return (Area(Marking.BLOCKED, "", Seen.ALL, (unit.cell, cell)),) if cell else ()
