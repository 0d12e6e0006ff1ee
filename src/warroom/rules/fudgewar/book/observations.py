"""What the rules must be told beside real miniatures, where a map would have measured it."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, TypeVar

from warroom.engine.board import INCH
from warroom.engine.choices import Choice
from warroom.engine.errors import Illegal, Malformed
from warroom.engine.forms import Filled, Form, Option, Pick, Several, Text, Value, Values, options
from warroom.engine.picture import Fact
from warroom.engine.seats import SIDES, Seen, Side
from warroom.rules.fudgewar.book.combat.hits import Sighting, least_result
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Figure, State, by_squad
from warroom.rules.fudgewar.interface.naming import figure_options
from warroom.rules.fudgewar.interface.outlook import prospects
from warroom.rules.fudgewar.scenario.cards import Weapon
from warroom.rules.fudgewar.scenario.terrain import Cover
from warroom.rules.fudgewar.scenario.traits import named

T = TypeVar("T")

NOBODY = Option("nobody", "Nobody")
NO_SHOT = Option("blocked", "No shot", "Out of sight, or outside a fixed weapon's arc.")
RING_FIELDS = (
    ("centre", "In the centre square"),
    ("ring1", "In the ring around it (-1)"),
    ("ring2", "In the outer ring (-2)"),
)


def _leader_options(setting: Setting, leaders: Iterable[Figure]) -> tuple[Option, ...]:
    def option(leader: Figure) -> Option:
        card = setting.card(leader)
        return Option(
            leader.id, str(leader), f"{named(card.training)}, to {setting.told(card.command)}"
        )

    return (*map(option, leaders), NOBODY)


@dataclass
class Observation(Choice[T]):
    """It concerns only figures that everyone can see."""

    setting: Setting
    side: Side | None

    @abstractmethod
    def candidates(self) -> Sequence[T]:
        """The likeliest first."""

    def drill(self, rng: Random) -> T:
        return self.candidates()[0]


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

    def prompt(self) -> str:
        return f"How far is it from {self.figure} to {self.target}, and what cover is there?"

    def form(self) -> Form:
        measure, reach = self.setting.measure, self.weapon.range
        bands = ", ".join(measure.told(each) for each in (reach / 2, reach, 2 * reach))
        hint = f"In {measure}, base to base. The {self.weapon.name}'s bands end at {bands}."
        covers = (*options(Cover), NO_SHOT)
        far, cover, last = "", Cover.NONE, self.known.taped
        if last and last.squads == (self.figure.squad, self.target.squad):
            far, cover = f"{round(last.distance / measure.unit, 1):g}", last.cover
        distance = Text("distance", "Distance", far, help=hint)
        return distance, Pick("cover", "Cover", covers, cover.value)

    def read(self, filled: Filled) -> Sighting | None:
        if filled.word("cover") == NO_SHOT.value:
            return None
        if not filled.word("distance"):
            raise Malformed("Distance is needed.", "distance")
        distance = filled.parsed("distance", self.setting.measure.length)
        if least_result(self.setting, self.weapon, distance) is None:
            return None
        return Sighting(distance, Cover(filled.word("cover")))

    def write(self, answer: Sighting | None) -> Values:
        if answer is None:
            return {"cover": NO_SHOT.value}
        distance = f"{round(answer.distance / self.setting.measure.unit, 3):g}"
        return {"distance": distance, "cover": answer.cover.value}

    def candidates(self) -> Sequence[Sighting | None]:
        reach = self.weapon.range
        return [Sighting(far, cover) for far in (reach // 2, reach, 2 * reach) for cover in Cover]

    def outlook(self, answer: Sighting | None) -> Sequence[Fact]:
        if answer is None:
            return [Fact("Hit", "no shot; it may choose again", Seen.ALL)]
        return prospects(self.setting, self.known, self.figure, self.weapon, self.target, answer)


@dataclass
class UnderBlast(Observation[Mapping[str, int]]):
    """Each figure caught, with its ring."""

    figures: Sequence[Figure]
    weapon: Weapon
    likely: tuple[str, ...]

    @property
    def key(self) -> str:
        return "blast"

    def prompt(self) -> str:
        across = self.setting.told((2 * self.weapon.rings - 1) * INCH)
        return f"Who is under the {self.weapon.name}'s blast, a square {across} across?"

    def form(self) -> Form:
        offered = figure_options(self.figures)
        return tuple(
            Several(name, label, offered, () if ring else self.likely)
            for ring, (name, label) in enumerate(RING_FIELDS[: self.weapon.rings])
        )

    def read(self, filled: Filled) -> Mapping[str, int]:
        rings: dict[str, int] = {}
        for ring, field in enumerate(self.form()):
            for figure in filled.words(field.name):
                if rings.setdefault(figure, ring) != ring:
                    raise Illegal(f"{figure} is in two rings. Keep the inner one.", field.name)
        return rings

    def write(self, answer: Mapping[str, int]) -> Values:
        return {
            field.name: tuple(figure for figure, its in answer.items() if its == ring)
            for ring, field in enumerate(self.form())
        }

    def candidates(self) -> Sequence[Mapping[str, int]]:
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

    def prompt(self) -> str:
        led = ", and who leads each squad" if self._squads() else ""
        return f"{self.setting.side_name(self.side)}: which figures touch an enemy{led}?"

    def _squads(self) -> Mapping[str, list[Figure]]:
        """Those to ask about. The best leader of all is always within his own radius."""
        squads = by_squad(self.figures).items() if self.leaders else ()
        return {name: own for name, own in squads if own != [self.leaders[0]]}

    def _as_before(self, squad: Sequence[Figure]) -> str:
        own = (each for each in self.leaders if each.squad == squad[0].squad)
        last = (each for each in self.leaders if each.id == squad[0].leader)
        return next((each.id for each in (*last, *own)), NOBODY.value)

    def form(self) -> Form:
        leaders = _leader_options(self.setting, self.leaders)
        outdoors = figure_options(each for each in self.figures if not each.inside)
        led = []
        for name, own in self._squads().items():
            label = f"Best leader in reach of {self.setting.squad_name(own)}"
            led.append(Pick(f"{name} leader", label, leaders, self._as_before(own)))
        still = tuple(each.id for each in self.figures if each.engaged and not each.inside)
        return (Several("engaged", "Touching an enemy", outdoors, still), *led)

    def read(self, filled: Filled) -> Stations:
        given = {each.id: filled.values.get(f"{each.squad} leader") for each in self.figures}
        leaders = {each: str(by) for each, by in given.items() if by not in (None, NOBODY.value)}
        leaders |= {best.id: best.id for best in self.leaders[:1]}
        return Stations(leaders, filled.words("engaged"))

    def write(self, answer: Stations) -> Values:
        values: dict[str, Value] = {"engaged": answer.engaged}
        for name, own in self._squads().items():
            values[f"{name} leader"] = answer.leaders.get(own[0].id, NOBODY.value)
        return values

    def candidates(self) -> Sequence[Stations]:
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

    def prompt(self) -> str:
        return f"{self.setting.squad_name(self.squad)} must check morale. Whose radius reaches it?"

    def form(self) -> Form:
        offered, last = _leader_options(self.setting, self.leaders), self.candidates()[0]
        return (Pick("leader", "Best leader in reach", offered, last.id if last else NOBODY.value),)

    def read(self, filled: Filled) -> Figure | None:
        return next((each for each in self.leaders if each.id == filled.word("leader")), None)

    def write(self, answer: Figure | None) -> Values:
        return {"leader": answer.id if answer else NOBODY.value}

    def candidates(self) -> Sequence[Figure | None]:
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

    def prompt(self) -> str:
        setting = self.setting
        moves = dict.fromkeys(setting.told(setting.move(setting.card(each))) for each in self.squad)
        name = setting.squad_name(self.squad)
        return f"Move {name} {' or '.join(moves)} directly away from the nearest enemy."

    def form(self) -> Form:
        squads = by_squad(self.others).items()
        others = tuple(Option(name, self.setting.squad_name(own)) for name, own in squads)
        return (
            Several("gone", "Left the table", figure_options(self.squad)),
            Several("passed", f"Squads passed within {self.setting.told(INCH)}", others),
        )

    def read(self, filled: Filled) -> Run:
        return Run(filled.words("gone"), filled.words("passed"))

    def write(self, answer: Run) -> Values:
        return answer._asdict()

    def candidates(self) -> Sequence[Run]:
        passed = tuple(each.squad for each in self.others[:1])
        return [Run((), ()), Run((), passed), Run(tuple(each.id for each in self.squad), ())]


@dataclass
class WhoHolds(Observation[tuple[Side | None, ...]]):
    """For each site, the side that alone has figures near it."""

    sites: Sequence[str]

    @property
    def key(self) -> str:
        return "holders"

    def prompt(self) -> str:
        return f"Which side alone has figures within {self.setting.told(self.setting.holding)}?"

    def form(self) -> Form:
        sides = (Option(f"side{side + 1}", self.setting.side_name(side)) for side in SIDES)
        offered = (*sides, Option("neither", "Neither, or both"))
        return tuple(
            Pick(f"site{index + 1}", name, offered, "neither")
            for index, name in enumerate(self.sites)
        )

    def read(self, filled: Filled) -> tuple[Side | None, ...]:
        return tuple({"side1": 0, "side2": 1}.get(filled.word(each.name)) for each in self.form())

    def write(self, answer: tuple[Side | None, ...]) -> Values:
        names = ("neither" if side is None else f"side{side + 1}" for side in answer)
        return {field.name: name for field, name in zip(self.form(), names, strict=True)}

    def candidates(self) -> Sequence[tuple[Side | None, ...]]:
        return [(side,) * len(self.sites) for side in (None, *SIDES)]
