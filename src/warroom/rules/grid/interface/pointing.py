"""What a click on the board could mean for the unit whose turn it is."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.picture import Area, Marking
from warroom.engine.previews import Gesture, Preview, Proposal
from warroom.engine.seats import Seen
from warroom.ground.cells.lattice import Facing
from warroom.mechanics.pointing import BoardForm, Selection, legal_among
from warroom.rules.grid.book import legality, movement, targets
from warroom.rules.grid.book.house.might import shoots
from warroom.rules.grid.book.house.pathfinding import march
from warroom.rules.grid.book.state import Unit
from warroom.rules.grid.book.unit_action import Action, ChooseAction, Do, allowance, begin_action
from warroom.rules.grid.interface import picture
from warroom.rules.grid.interface.form_fields import numbered
from warroom.rules.grid.interface.forms import ACTIONS, ActionForm
from warroom.rules.grid.scenario.units import METRES_A_CELL
from warroom.text.wording import counted

_STANCES = (Do.RELOAD, Do.BRACE, Do.WALL, Do.COVER, Do.HOLD, Do.FLEE)
_TARGETS_OFFERED = 3


class Attempt(NamedTuple):
    """An action as far as a click states it."""

    do: Do
    to: Point | None = None
    facing: Facing | None = None
    target: Unit | None = None


class BoardActionForm(ActionForm, BoardForm[ChooseAction, Action]):
    def actors(self) -> Selection:
        return (self.unit.id,)

    def cannot_act(self, counter: str) -> str:
        name = self.field.name(self.unit)
        return f"It is the turn of {name}. Other units can take standing orders."

    @cached_property
    def _enemies(self) -> list[Unit]:
        return targets.within_reach(self.field, self.unit)

    def reach(self, selection: Selection) -> tuple[Selection, tuple[Area, ...]]:
        return tuple(each.id for each in self._enemies), picture.reach(self.field, self.unit)

    def unaimed(self, selection: Selection) -> Sequence[Proposal]:
        blows = [blow for enemy in self._enemies[:_TARGETS_OFFERED] for blow in self._blows(enemy)]
        return self._proposals([*blows, *self._stances()])

    def aimed(self, selection: Selection, gesture: Gesture) -> Preview:
        field, unit, at = self.field, self.unit, gesture.at
        other = numbered(field, gesture.on) or (field.unit_at(at) if at else None)
        facing = None if gesture.facing is None else field.lattice.facing_at(gesture.facing)
        if other and other.at and other.side != unit.side:
            return self._at_an_enemy(other)
        if at is None or (at == unit.at and facing in (None, unit.facing)):
            return Preview(proposals=self._proposals(self._stances()))
        actions, refusal = self._try(self._moves_to(at, facing))
        return Preview(proposals=self._proposals(actions), refusal="" if actions else refusal)

    def _stances(self) -> list[Action]:
        kinds = (Do.MOVE, *_STANCES) if self.unit.covered else _STANCES
        return self._try(map(Attempt, kinds))[0]

    def _blows(self, enemy: Unit) -> list[Action]:
        """Both attacks in a melee; otherwise the likeliest shot or charge."""
        actions, _ = self._try(self._against(enemy))
        return actions if self.field.engaged(self.unit) else actions[:1]

    def _at_an_enemy(self, enemy: Unit) -> Preview:
        """It says why the likeliest way to hurt the enemy is closed, even if another is open."""
        actions, refusal = self._try(attempts := self._against(enemy))
        if not actions:
            closing = self._proposals(self._closing(enemy))
            return Preview(areas=self._blocked(enemy), proposals=closing, refusal=refusal)
        likeliest = actions[0].do is attempts[0].do
        return Preview(proposals=self._proposals(actions), refusal="" if likeliest else refusal)

    def _against(self, enemy: Unit) -> list[Attempt]:
        """Every way to hurt it, the likeliest first."""
        stats = self.field.stats(self.unit)
        if self.field.engaged(self.unit):
            return [Attempt(do, target=enemy) for do in (Do.ATTACK, Do.BREAK)]
        charges = [Attempt(Do.CHARGE, to, target=enemy) for to in (None, self._safest_end(enemy))]
        if not stats.ranged:
            return charges
        shot = Attempt(Do.SHOOT, self._firing_step(enemy), target=enemy)
        shots = [shot, Attempt(Do.COVER, target=enemy)]
        return shots + charges if shoots(stats) else charges + shots

    def _safest_end(self, enemy: Unit) -> Point | None:
        """Where a charge meets the fewest other enemies."""
        ends = movement.charge_cells(self.field, self.unit, enemy, {})
        return min(ends, key=lambda cell: len(self.field.beside(cell, enemy.side)), default=None)

    def _closing(self, enemy: Unit) -> list[Action]:
        """For an enemy that it cannot hurt yet: going at it, unless it shoots, and facing it."""
        field, unit, lattice = self.field, self.unit, self.field.lattice
        attempts = []
        if not (field.engaged(unit) or shoots(field.stats(unit))):
            step = march(field, unit, enemy.cell, allowance(field, unit, Do.MOVE))
            if step.to != unit.at:
                attempts.append(Attempt(step.do, step.to, step.facing))
        if not lattice.in_arc(unit.cell, unit.facing, enemy.cell):
            attempts.append(Attempt(Do.TURN, facing=lattice.bearing(unit.cell, enemy.cell)))
        return self._try(attempts)[0]

    def _firing_step(self, enemy: Unit) -> Point | None:
        """The nearest cell within half a move that gives a shot, if there is none from here."""
        field, unit = self.field, self.unit
        if unit.unloaded or any(targets.shots(field, unit, [enemy])):
            return None
        for cell in movement.ahead(field, unit, allowance(field, unit, Do.SHOOT), unit.facing):
            facing = field.lattice.bearing(unit.cell, cell) if unit.covered else unit.facing
            clear = not field.touches(cell, enemy.side)
            if clear and legality.can_hit(field, unit, cell, facing, enemy):
                return cell
        return None

    def _moves_to(self, to: Point, facing: Facing | None) -> Iterator[Attempt]:
        field, unit, lattice = self.field, self.unit, self.field.lattice
        if field.engaged(unit):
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
        if facing is None and to in field.land and not lattice.in_arc(unit.cell, unit.facing, to):
            yield Attempt(Do.TURN, facing=lattice.bearing(unit.cell, to))

    def _try(self, attempts: Iterable[Attempt]) -> tuple[list[Action], str]:
        field, unit = self.field, self.unit
        return legal_among(attempts, lambda each: legality.legal_action(field, unit, *each))

    def _proposals(self, actions: Iterable[Action]) -> tuple[Proposal, ...]:
        return tuple(map(self._proposal, actions))

    def _proposal(self, action: Action) -> Proposal:
        field, unit, areas = self.field, self.unit, []
        if action.to != unit.at:
            cells = legality.route(field, unit, action)
            length = counted(field.lattice.distance(unit.cell, action.to), "cell")
            areas.append(Area(Marking.PATH, length, Seen.ALL, tuple(cells), side=unit.side))
        if action.do in (Do.SHOOT, Do.COVER) and action.target is not None:
            line = action.to, field.units[action.target].cell
            metres = f"{field.lattice.distance(*line) * METRES_A_CELL} m"
            areas.append(Area(Marking.SIGHT, metres, Seen.ALL, line, side=unit.side))
        ghosts = []
        if (action.to, action.facing) != (unit.at, unit.facing):
            after = replace(begin_action(field.copy(), unit, action), at=action.to, acted=0)
            ghosts.append(picture.counter(field, after))
        proposal = self.proposal(self._label(action), action)
        return replace(proposal, areas=(*areas,), ghosts=(*ghosts,))

    def _label(self, action: Action) -> str:
        field, unit, do = self.field, self.unit, action.do
        label, spot = ACTIONS[do].label, field.land.spot(action.to)
        moves, faces = action.to != unit.at, field.lattice.compass[action.facing]
        if action.target is not None:
            if do is Do.SHOOT and unit.unloaded:
                label = "Reload and shoot"
            label += {Do.COVER: " and shoot", Do.BREAK: " of"}.get(do, "")
            label += f" {field.name(field.units[action.target])}"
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
        field, unit = self.field, self.unit
        cell = field.stats(unit).ranged and legality.screened_at(field, unit, unit.cell, enemy)
        return (Area(Marking.BLOCKED, "", Seen.ALL, (unit.cell, cell)),) if cell else ()
