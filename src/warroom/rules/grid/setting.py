"""What play never changes: the ground, the options and the units as they mustered."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import zip_longest

from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.seats import SIDES, Side
from warroom.engine.words import plain
from warroom.ground.cells.lattice import Compass, Facing
from warroom.ground.cells.routes import Routes
from warroom.rules.grid import roster
from warroom.rules.grid.scenario import Scenario, point
from warroom.rules.grid.state import Battle, General, Unit
from warroom.rules.grid.stats import Stats, stats_of


class Setting:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.options, self.edges = scenario, scenario.options, scenario.edges
        self.land = scenario.map.land()
        self.lattice, self.routes = self.land.lattice, Routes(self.land)
        self.objectives = tuple(point(each.at) for each in scenario.objectives)
        self.stats: list[Stats] = []
        self.entries: list[roster.Unit] = []
        """For each unit, what the scenario said of it."""
        self.start = Battle(self._muster(), (self._general(0), self._general(1)), self._holders())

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

    def _muster(self) -> tuple[Unit, ...]:
        """Units that would share a name are told apart by their counters' numbers."""
        sides, posts = self.scenario.sides, self.scenario.posts(self.land)
        given = [(side, *each) for side in SIDES for each in enumerate(sides[side].units)]
        times = Counter(entry.title for *_, entry in given for _ in entry.shares)
        units: list[Unit] = []
        for side, index, entry in given:
            stats = replace(stats_of(entry), group=entry.title)
            compass = self.lattice.compass
            facing = compass.index(entry.facing) if entry.facing else self.forward(side)
            for strength, at in zip_longest(entry.shares, posts.get((side, index), ())):
                units.append(Unit(len(units), side, strength, strength, at, facing))
                name = f"{entry.title} {len(units)}" if times[entry.title] > 1 else entry.title
                self.stats.append(replace(stats, name=name))
                self.entries.append(entry)
                stats = replace(stats, characters=(), leader="")
        return tuple(units)

    def _general(self, side: Side) -> General | None:
        given = self.scenario.sides[side]
        if not given.general:
            return None
        named = plain(given.general.rides_with or given.units[0].title)
        entry = next(each for each in given.units if plain(each.title) == named)
        host = next(index for index, each in enumerate(self.entries) if each is entry)
        return General(given.general.name, given.general.command, host)

    def _holders(self) -> tuple[Side | None, ...]:
        return tuple(self.scenario.side_called(each.held_by) for each in self.scenario.objectives)
