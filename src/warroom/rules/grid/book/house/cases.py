"""The house rules that could count in one kind of moment, worked out when it is first met.

Bots sum a fight thousands of times a battle. Most of what rules ask is the same for all units that
have the same labels, role and ground, so only the rest is tested each time.
"""

from functools import lru_cache

from warroom.engine.board import Point
from warroom.engine.house_rules.declaration import Labels, labels
from warroom.engine.house_rules.listing import words_for_units
from warroom.engine.scenario import Scenario
from warroom.engine.seats import Side
from warroom.ground.cells.land import Land
from warroom.ground.cells.lattice import Facing, Lattice
from warroom.mechanics.house_rules import HouseRules, Lines
from warroom.rules.grid.book.house import roles
from warroom.rules.grid.book.house.roles import Role
from warroom.rules.grid.book.stats import Stats

Case = tuple[Labels, Labels | None, Role, int, int, int]
"""A unit, its enemy if it has one, its role, the `ground` of each, and its `angle` to the enemy."""

_HEIGHTS, _ANGLES = ("higher", "lower"), ("on the flank", "in the rear")
_DEFENCES = "behind defences", "against defences"
SETTLED = frozenset(
    {*roles.SITUATIONS, "mounted", "against cavalry", "against <unit>", "in <terrain>"}
    | {*_HEIGHTS, *_ANGLES, *_DEFENCES}
)
"""The situations that a `Case` decides."""

THEIR_ARMOUR, THEIR_CASUALTIES = "their armour", "their casualties"
FLANK = 2
"""Steps from a unit's facing. Fewer are its arc, and more are its rear."""

_MOUNTED = "on a horse"
"""No word of a rule's has a space in it, once it is plain."""
_MOST_CASES = 50_000


def steps_round(lattice: Lattice, centre: Point, facing: Facing, cell: Point) -> int:
    """How far a cell lies from the facing of the unit at the centre."""
    return lattice.turn(facing, lattice.bearing(centre, cell))


class Cases:
    def __init__(self, scenario: Scenario, land: Land, house: HouseRules) -> None:
        self._house, self._sides = house, scenario.side_names
        self._named, self._alike = words_for_units(scenario), dict[Labels, Labels]()
        self.known: dict[Case, dict[str, Lines]] = {}
        """By value, the lines left to try. Those of the enemy's defence are among them."""
        self.labels = lru_cache(4096)(self._labels)
        names, words = house.situations, {each.word for each in house.asked}
        self.minds_angles = not names.isdisjoint(_ANGLES)
        kinds = {
            mark: (
                each.raised and not names.isdisjoint(_HEIGHTS),
                0 if names.isdisjoint(_DEFENCES) else each.defence,
                each.word in words and each.word,
            )
            for mark, each in land.terrains.items()
        }
        numbers = {mark: [*kinds.values()].index(kind) for mark, kind in kinds.items()}
        self.ground = [[numbers[mark] for mark in row] for row in land.rows]
        """By row and column: a number that is the same wherever no rule can tell the difference."""
        turns = (land.lattice.turn(0, facing) for facing in land.lattice.facings)
        self.angle = [min(max(steps, FLANK - 1), FLANK + 1) for steps in turns]
        """By steps clockwise from a unit's facing: one number each for its arc, flanks and rear."""

    def _labels(self, side: Side, stats: Stats) -> Labels:
        """Only the words that some rule uses, so that most units share their cases."""
        own = labels(self._sides[side], stats.name, stats.group, stats.stock, *stats.tags)
        own = own & self._named | ({_MOUNTED} if stats.cavalry else set())
        return self._alike.setdefault(own, own)

    def learn(self, case: Case, field: object, unit: object, enemy: object) -> dict[str, Lines]:
        ours, theirs, role, *_ = case
        lines = self._house.lines(ours, SETTLED, field, unit, enemy, role)
        if theirs is not None and not self._house.values.isdisjoint(("armour", "casualties")):
            settled = SETTLED.difference(_ANGLES)
            others = self._house.lines(theirs, settled, field, enemy, unit, roles.OPPOSITE[role])
            for key, value in (THEIR_ARMOUR, "armour"), (THEIR_CASUALTIES, "casualties"):
                if value in others:
                    lines[key] = others[value]
        if len(self.known) >= _MOST_CASES:
            self.known.clear()
        self.known[case] = lines
        return lines
