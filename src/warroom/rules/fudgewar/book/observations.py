"""What the rules must be told beside real miniatures, where a map would have measured it."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from warroom.engine.decisions import Decision
from warroom.engine.seats import SIDES, Side
from warroom.rules.fudgewar.book.combat.hits import Sighting
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, State
from warroom.rules.fudgewar.scenario.cards import Weapon
from warroom.rules.fudgewar.scenario.terrain import Cover

T = TypeVar("T")


@dataclass
class Observation(Decision[T]):
    """It concerns only figures that everyone can see."""

    setting: Setting
    side: Side | None

    @abstractmethod
    def likely_answers(self) -> Sequence[T]:
        """A few things that could be seen, the likeliest first."""


@dataclass
class Range(Observation[Sighting | None]):
    """None says that the shot cannot be made, and the figure keeps its turn."""

    known: State
    figure: Figure
    weapon: Weapon
    target: Figure

    @property
    def key(self) -> str:
        return f"{self.figure.id}/range"

    def likely_answers(self) -> Sequence[Sighting | None]:
        return [Sighting(far, cover) for far in self.weapon.bands for cover in Cover]


@dataclass
class UnderBlast(Observation[Mapping[str, int]]):
    """Each figure caught, with its ring."""

    figures: Sequence[Figure]
    weapon: Weapon
    likely: tuple[str, ...]

    @property
    def key(self) -> str:
        return "blast"

    def likely_answers(self) -> Sequence[Mapping[str, int]]:
        edge = {each.id: self.weapon.rings - 1 for each in self.figures[-2:]}
        return [dict.fromkeys(self.likely, 0), edge]


class Stations(NamedTuple):
    leaders: Mapping[str, str]
    """The best leader whose radius reaches each figure that has one."""
    engaged: tuple[str, ...] = ()


@dataclass
class WhereTheyStand(Observation[Stations]):
    figures: Sequence[Figure]
    leaders: Sequence[Figure]

    @property
    def key(self) -> str:
        return f"{self.side}/stations"

    def likely_answers(self) -> Sequence[Stations]:
        led = {each.id: best.id for best in self.leaders[:1] for each in self.figures}
        outdoors = tuple(each.id for each in self.figures if not each.inside)
        unled = Stations({best.id: best.id for best in self.leaders[:1]})
        return [Stations(led, outdoors[::3]), unled, Stations(led, outdoors)]


@dataclass
class LeaderInReach(Observation[Figure | None]):
    squad: Sequence[Figure]
    leaders: Sequence[Figure]

    @property
    def key(self) -> str:
        return f"{self.squad[0].squad}/leader"

    def likely_answers(self) -> Sequence[Figure | None]:
        last = self.squad[0].leader
        return sorted([None, *self.leaders], key=lambda each: not (each and each.id == last))


class Run(NamedTuple):
    gone: tuple[str, ...]
    """The figures that left the table."""
    passed: tuple[str, ...]
    """The squads that they came within an inch of."""


@dataclass
class WhereTheyRan(Observation[Run]):
    squad: Sequence[Figure]
    others: Sequence[Figure]

    @property
    def key(self) -> str:
        return f"{self.squad[0].squad}/flight"

    def likely_answers(self) -> Sequence[Run]:
        passed = tuple(each.squad for each in self.others[:1])
        return [Run((), ()), Run((), passed), Run(tuple(each.id for each in self.squad), ())]


@dataclass
class WhoHolds(Observation[tuple[Side | None, ...]]):
    """For each site, the side that alone has figures near it."""

    sites: Sequence[str]

    @property
    def key(self) -> str:
        return "holders"

    def likely_answers(self) -> Sequence[tuple[Side | None, ...]]:
        return [(side,) * len(self.sites) for side in (None, *SIDES)]
