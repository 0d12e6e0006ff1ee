"""The map of a battle of armies, and where each army is drawn up on it."""

from collections.abc import Iterator, Sequence
from math import ceil, floor, hypot
from typing import Any

from warroom.armies.battles import ArmyBattle
from warroom.armies.fields import Feature, Ground, Landmark, plan
from warroom.armies.model import Kind
from warroom.engine.board import Point
from warroom.engine.seats import Side
from warroom.rules.grid.scenario.model import spot

MARKS = {
    Landmark.HILL: "^",
    Landmark.WOODS: "T",
    Landmark.MARSH: "m",
    Landmark.RIVER: "~",
    Landmark.FORD: "=",
    Landmark.HOUSE: "B",
    Landmark.WALL: "w",
}
LEGEND: dict[str, dict[str, object]] = {
    "m": {"name": "marsh", "look": "marsh", "cost": 2},
    "w": {"name": "wall", "look": "wall", "cost": 3, "cover": True, "raised": True},
}
WALLS_DEFENCE = 3
_OVALS = (Landmark.HILL, Landmark.WOODS, Landmark.MARSH)

_HEIGHT, _LEAST_WIDTH, _FLANKS = 24, 24, 8
_FRONT = 4
"""The cells between an army's front rank and its own edge."""
_LONGEST_RANK, _USUAL_RANKS, _WIDEST_ARMY = 24, 3, 480


class FieldedMap:
    """The first side stands in the south. `units` is how many each army has."""

    def __init__(self, battle: ArmyBattle, units: Sequence[int]) -> None:
        self.battle, self.features = battle, plan(battle.field, battle.holder)
        self.width = max(_LEAST_WIDTH, 2 * ceil(max(map(_files, units)) / 2) + _FLANKS)

    def keys(self) -> dict[str, Any]:
        """The scenario's `map`, and an objective where somebody holds the field."""
        rows = [["."] * self.width for _ in range(_HEIGHT)]
        barrier = self.battle.field.walls or self.battle.field.ground is Ground.RIVER
        road = self.width // (3 if barrier else 2)  # A third of the way along is a ford or a gate.
        for feature in self.features:
            for column, row in self._cells(feature):
                rows[row][column] = MARKS[feature.landmark]
        for cells in rows:
            cells[road] = "+" if cells[road] in ".m" else cells[road]
        drawn = ["".join(cells) for cells in rows]
        legend = {mark: each for mark, each in LEGEND.items() if mark in "".join(drawn)}
        if "w" in legend and self.battle.house_rules:
            legend["w"] = {**LEGEND["w"], "defence": WALLS_DEFENCE}
        keys: dict[str, Any] = {"map": {"rows": drawn, "legend": legend}}
        if (holder := self.battle.holder) is not None:
            name = self.battle.side_names[holder]
            at = self._spot(holder, self.width // 2, self._front(holder) - 2)
            keys["objectives"] = [{"name": "the position", "at": at, "held_by": name}]
        return keys

    def _cells(self, feature: Feature) -> Iterator[Point]:
        """Those whose centres it covers. The narrowest still covers a line of them."""
        x, y = feature.along * self.width, (1 - feature.deep) * _HEIGHT
        wide, deep = max(0.7, feature.width * self.width / 2), max(0.5, feature.depth * _HEIGHT / 2)
        for column in range(max(0, floor(x - wide)), min(self.width, ceil(x + wide))):
            for row in range(max(0, floor(y - deep)), min(_HEIGHT, ceil(y + deep))):
                across, down = abs(column + 0.5 - x) / wide, abs(row + 0.5 - y) / deep
                if (hypot if feature.landmark in _OVALS else max)(across, down) <= 1.05:
                    yield column, row

    def _spot(self, side: Side, along: int, deep: int) -> str:
        """Counted from the side's own left, and from its own edge."""
        return spot((self.width - 1 - along, deep) if side else (along, _HEIGHT - 1 - deep))

    def _front(self, side: Side) -> int:
        """The holder of the field stands on its wall or its hill, or in its wood."""
        field = self.battle.field
        held = plan(field, 0)[len(plan(field, None)) :] if side == self.battle.holder else []
        firm = [each for each in held if each.landmark is not Landmark.MARSH]
        return floor(firm[-1].deep * _HEIGHT) if firm else _FRONT

    def line_up(self, side: Side, kinds: Sequence[Kind]) -> list[str]:
        """A cell for each unit: foot in the centre, shooters beside it and horse on the wings."""
        horse = [at for at, kind in enumerate(kinds) if kind.mounted]
        shooters = [at for at, kind in enumerate(kinds) if kind.shoots and not kind.mounted]
        line = [at for at, kind in enumerate(kinds) if not (kind.shoots or kind.mounted)]
        for wings in (shooters, horse):
            line = [*wings[: len(wings) // 2], *line, *wings[len(wings) // 2 :]]
        ranks, front = _ranks(len(line)), self._front(side)
        left = (self.width - _files(len(line))) // 2
        files = {unit: divmod(place, ranks) for place, unit in enumerate(line)}
        places = (files[unit] for unit in range(len(line)))
        return [self._spot(side, left + file, front - rank) for file, rank in places]

    def notes(self) -> Iterator[str]:
        if self.battle.field.walls:
            yield (
                "These rules have no sieges. Walls of any strength are ramparts with gates, which "
                "give cover and are slow to cross."
            )


def _ranks(units: int) -> int:
    return max(min(_USUAL_RANKS, ceil(units / _LONGEST_RANK)), ceil(units / _WIDEST_ARMY))


def _files(units: int) -> int:
    return ceil(units / _ranks(units))
