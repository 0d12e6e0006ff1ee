"""What a click on the board could mean for the unit whose turn it is."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.errors import Illegal
from warroom.engine.forms import Values
from warroom.engine.picture import Area, Marking
from warroom.engine.previews import Gesture, Preview, Proposal
from warroom.engine.seats import Seen
from warroom.ground.cells.lattice import Facing
from warroom.rules.grid.book import legality, movement, targets
from warroom.rules.grid.book.battlefield import Fray
from warroom.rules.grid.book.house.pathfinding import march
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.unit_action import Action, Do, allowance, take_up
from warroom.rules.grid.interface import outlook, picture
from warroom.rules.grid.interface.fields import numbered
from warroom.rules.grid.scenario.units import METRES_A_CELL
from warroom.rules.grid.tactics.appraisal import shoots
from warroom.text.wording import counted

_STANCES = (Do.RELOAD, Do.BRACE, Do.WALL, Do.COVER, Do.HOLD, Do.FLEE)
_TARGETS_OFFERED = 3


class Attempt(NamedTuple):
    """An action as far as a click states it."""

    do: Do
    to: Point | None = None
    facing: Facing | None = None
    target: Unit | None = None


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
        aims = targets.within_reach(fray, unit)
        shown = Preview((unit.id,), tuple(each.id for each in aims), picture.reach(fray, unit))
        other = numbered(fray, gesture.on) or (fray.unit_at(gesture.at) if gesture.at else None)
        facing = None if gesture.facing is None else fray.lattice.facing_at(gesture.facing)
        if other and other.at and other.side != unit.side:
            return self._at_an_enemy(shown, other)
        if gesture.at is None:
            blows = [blow for enemy in aims[:_TARGETS_OFFERED] for blow in self._blows(enemy)]
            return replace(shown, proposals=self._proposals([*blows, *self._stances()]))
        if gesture.at == unit.at and facing in (None, unit.facing):
            return replace(shown, proposals=self._proposals(self._stances()))
        actions, refusal = self._try(self._going(gesture.at, facing))
        return replace(
            shown, proposals=self._proposals(actions), refusal="" if actions else refusal
        )

    def _stances(self) -> list[Action]:
        kinds = (Do.MOVE, *_STANCES) if self.unit.covered else _STANCES
        return self._try(map(Attempt, kinds))[0]

    def _blows(self, enemy: Unit) -> list[Action]:
        """Both attacks in a melee; otherwise the likeliest shot or charge."""
        actions, _ = self._try(self._against(enemy))
        return actions if self.fray.engaged(self.unit) else actions[:1]

    def _at_an_enemy(self, shown: Preview, enemy: Unit) -> Preview:
        actions, refusal = self._try(self._against(enemy))
        if not actions:
            actions = self._closing(enemy)
            shown = replace(shown, areas=shown.areas + self._blocked(enemy))
        return replace(shown, proposals=self._proposals(actions), refusal=refusal)

    def _against(self, enemy: Unit) -> list[Attempt]:
        """Every way to hurt it, the likeliest first."""
        stats = self.fray.stats(self.unit)
        if self.fray.engaged(self.unit):
            return [Attempt(do, target=enemy) for do in (Do.ATTACK, Do.BREAK)]
        charges = [Attempt(Do.CHARGE, to, target=enemy) for to in (None, self._safest_end(enemy))]
        if not stats.ranged:
            return charges
        shot = Attempt(Do.SHOOT, self._firing_step(enemy), target=enemy)
        shots = [shot, Attempt(Do.COVER, target=enemy)]
        return shots + charges if shoots(stats) else charges + shots

    def _safest_end(self, enemy: Unit) -> Point | None:
        """Where a charge meets the fewest other enemies."""
        fray, unit = self.fray, self.unit
        facing = movement.charge_facing(fray, unit, enemy)
        reached = movement.ahead(fray, unit, allowance(fray, unit, Do.CHARGE), facing)
        ends = movement.charge_cells(fray, reached, facing, enemy)
        return min(ends, key=lambda cell: len(fray.beside(cell, enemy.side)), default=None)

    def _closing(self, enemy: Unit) -> list[Action]:
        """For an enemy that it cannot hurt yet: going at it, unless it shoots, and facing it."""
        fray, unit, lattice = self.fray, self.unit, self.fray.lattice
        attempts = []
        if not (fray.engaged(unit) or shoots(fray.stats(unit))):
            step = march(fray, unit, enemy.cell, allowance(fray, unit, Do.MOVE))
            if step.to != unit.at:
                attempts.append(Attempt(step.do, step.to, step.facing))
        if not lattice.in_arc(unit.cell, unit.facing, enemy.cell):
            attempts.append(Attempt(Do.TURN, facing=lattice.bearing(unit.cell, enemy.cell)))
        return self._try(attempts)[0]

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
            yield Attempt(Do.SKIRMISH, to)
            return
        plain = Attempt(Do.MOVE, to, facing)
        yield plain
        if unit.unloaded:
            yield Attempt(Do.RELOAD, to, facing)
        if not self._try([plain])[0]:
            yield Attempt(Do.DOUBLE, to, facing)
            yield Attempt(Do.TURN, to, facing)
        if to != unit.at:
            yield Attempt(Do.WALL, to, facing)
        if facing is None and to in fray.land and not lattice.in_arc(unit.cell, unit.facing, to):
            yield Attempt(Do.TURN, facing=lattice.bearing(unit.cell, to))

    def _try(self, attempts: Iterable[Attempt]) -> tuple[list[Action], str]:
        """Those that are legal, each once, and why the first is not if it is not."""
        actions, refusal = [], ""
        for place, attempt in enumerate(attempts):
            try:
                actions.append(legality.lawful(self.fray, self.unit, *attempt))
            except Illegal as fault:
                if place == 0:
                    refusal = str(fault)
        return list(dict.fromkeys(actions)), refusal

    def _proposals(self, actions: Iterable[Action]) -> tuple[Proposal, ...]:
        return tuple(map(self._proposal, actions))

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
            ghosts.append(picture.counter(fray, after))
        facts = tuple(outlook.facts(fray, unit, action))
        values = dict(self.write(action))
        return Proposal(self._label(action), values, facts, tuple(areas), tuple(ghosts))

    def _label(self, action: Action) -> str:
        fray, unit, do = self.fray, self.unit, action.do
        label, spot = self.labels[do], fray.land.spot(action.to)
        moves, faces = action.to != unit.at, fray.lattice.compass[action.facing]
        if action.target is not None:
            if do is Do.SHOOT and unit.unloaded:
                label = "Reload and shoot"
            label += {Do.COVER: " and shoot", Do.BREAK: " of"}.get(do, "")
            label += f" {fray.name(fray.units[action.target])}"
            if do is Do.CHARGE:
                return f"{label}, ending at {spot}"
            return f"{label} from {spot}" if moves else label
        if do is Do.TURN:
            label += f" {faces}"
        if moves and do in (Do.TURN, Do.RELOAD, Do.WALL):
            return f"{label} and move to {spot}"
        if moves:
            return f"{label} to {spot}"
        if do is Do.MOVE:
            return "Break cover" if unit.covered else f"Face {faces}"
        return label

    def _blocked(self, enemy: Unit) -> tuple[Area, ...]:
        fray, unit = self.fray, self.unit
        cell = fray.stats(unit).ranged and legality.screened_at(fray, unit, unit.cell, enemy)
        return (Area(Marking.BLOCKED, "", Seen.ALL, (unit.cell, cell)),) if cell else ()
