"""What play never changes: the ground, the options and the units as they mustered."""

from collections.abc import Sequence
from functools import cached_property

from warroom.engine.board import Point
from warroom.engine.seats import SIDES, Side
from warroom.ground.cells.lattice import Compass, Facing
from warroom.ground.cells.routes import Routes
from warroom.mechanics.house_rules import HouseRules
from warroom.rules.grid.book.house.cases import Cases
from warroom.rules.grid.book.setup import muster
from warroom.rules.grid.scenario.model import Scenario, point


class Setting:
    def __init__(self, scenario: Scenario, house: HouseRules | None) -> None:
        self.house = house
        self.scenario, self.options, self.edges = scenario, scenario.options, scenario.edges
        self.land = scenario.map.land()
        self.lattice, self.routes = self.land.lattice, Routes(self.land)
        self.objectives = tuple(point(each.at) for each in scenario.objectives)
        self.sheets = [each for _, each in scenario.stated_characters()]
        forward = [self.forward(side) for side in SIDES]
        self.start, self.stats, self.entries = muster(scenario, self.land, forward)
        if house:
            self.cases = Cases(scenario, self.land, house)
            self.labels = [self.cases.labels(u.side, self.stats[u.index]) for u in self.start.units]
            values = {each: house.values_of(each) for each in {*self.labels}}
            self.ruled = [values[each] for each in self.labels]
            """For each unit that mustered, the values that house rules change."""

    @cached_property
    def zones(self) -> tuple[list[Point], list[Point]]:
        return self.scenario.zone(0, self.land), self.scenario.zone(1, self.land)

    def forward(self, side: Side) -> Facing:
        """Away from a side's own edge."""
        return self.lattice.facing_at(Compass(self.edges[side].opposite).degrees)

    def points(self, holders: Sequence[Side | None]) -> list[int]:
        """What each side's objectives count for."""
        held = list(zip(self.scenario.objectives, holders, strict=True))
        return [sum(each.points for each, holder in held if holder == side) for side in SIDES]
