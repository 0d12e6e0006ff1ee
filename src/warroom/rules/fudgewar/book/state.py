"""What play changes: the figures, the mines, and how far the turn has gone."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from functools import cached_property
from itertools import compress, count
from operator import is_not
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.board import Point
from warroom.engine.events import Outcome, Reason
from warroom.engine.seats import Seen, Side
from warroom.ground.measured.base_index import FEW, BaseIndex
from warroom.mechanics.modifiers import Modifier
from warroom.mechanics.sums import Terms
from warroom.mechanics.unit_store import UnitStore
from warroom.rules.fudgewar.book.tasks import Task
from warroom.rules.fudgewar.scenario.cards import Card, Weapon
from warroom.rules.fudgewar.scenario.terrain import Cover

NOWHERE: Point = (0, 0)
"""Where everything stands in a game without a map."""


class Phase(StrEnum):
    DEPLOYMENT = "deployment"
    INITIATIVE = "initiative"
    MOVEMENT = "movement"
    SHOOTING = "shooting"
    HAND_TO_HAND = "hand-to-hand"
    AID = "aid"


class Fate(StrEnum):
    FALLEN = "fallen"
    """Killed in this phase, and still lying where it fell."""
    KILLED = "killed"
    FLED = "fled"
    CAPTURED = "captured"
    LEFT = "left"
    """It marched off or changed sides, by the GM's hand."""


class Figure(Struct, frozen=True, omit_defaults=True, gc=False):
    id: str
    name: str
    side: Side | None
    squad: str
    unit: str
    """The key of its card."""
    radius: int
    at: Point = NOWHERE
    facing: int = 0
    characters: tuple[str, ...] = ()
    card: Card | None = None
    """Its own card, once the GM has changed it or brought it on."""
    fate: Fate | None = None
    scratches: int = 0
    injuries: int = 0
    fleeing: bool = False
    inside: str | None = None
    used: tuple[str, ...] = ()
    """A weapon's name for each of its uses that is spent."""
    hidden: bool = False
    lying_low: bool = False
    """Hidden, it lets the enemy pass instead of opening fire."""
    surprising: bool = False
    """It came out of hiding this turn."""
    moved: int = 0
    """What it has spent of this turn's move."""
    acted: bool = False
    leader: str | None = None
    """Whose radius it was in when movement ended."""
    engaged: bool = False
    """Without a map: its player said that it touches an enemy."""
    came_from: str | None = None
    """Once it has changed sides, the `unit` that it was of."""
    pace: Terms = ()
    """The inches that house rules add to its move."""
    ranges: tuple[tuple[str, Terms], ...] = ()
    """Those that they add to the range of a weapon, by its name."""

    def __str__(self) -> str:
        return f"{self.name} ({self.id})"

    @property
    def exposed(self) -> bool:
        """It stands on the table for all to see."""
        return not (self.fate or self.inside or self.hidden)

    @property
    def alive(self) -> bool:
        """It is in the fight or has fled from it, and so is there for the next battle."""
        return self.fate in (None, Fate.FLED)

    @property
    def dead(self) -> bool:
        """A captured base is lost for good, like the killed."""
        return self.fate in (Fate.FALLEN, Fate.KILLED, Fate.CAPTURED)

    @property
    def seen_by(self) -> Seen:
        return Seen.own(self.side) if self.hidden else Seen.ALL


class Mine(Struct, frozen=True, omit_defaults=True):
    id: str
    side: Side | None
    weapon: Weapon
    at: Point
    hidden: bool = False
    spent: bool = False


class LastRange(Struct, frozen=True):
    """What the players last measured from one squad to another, to offer for the next shot."""

    squads: tuple[str, str]
    distance: int
    cover: Cover


class Rolls(StrEnum):
    """What a modifier applies to: its `trait`."""

    ALL = "all rolls"
    ATTACK = "attacks"
    DEFENCE = "defence"
    DAMAGE = "damage"
    MORALE = "morale"
    INITIATIVE = "initiative"


def _places_by(keys: Iterable[str | Side | None]) -> dict[str | Side | None, list[int]]:
    groups: dict[str | Side | None, list[int]] = {}
    for place, key in enumerate(keys):
        groups.setdefault(key, []).append(place)
    return groups


class FigureIndex:
    """The unit store's index: places in the list of figures, so that no rule reads all of it."""

    def __init__(self, figures: Sequence[Figure]) -> None:
        self.places = {figure.id: place for place, figure in enumerate(figures)}
        self.squads = _places_by(each.squad for each in figures)
        self.sides = _places_by(each.side for each in figures)
        self.aboard = _places_by(each.inside for each in figures)
        self.hidden = [place for place, each in enumerate(figures) if each.hidden]
        self.bases = BaseIndex((f.at, f.radius) for f in figures) if len(figures) > FEW else None
        self.squads_in_view = Counter({f.squad: f.side for f in figures if f.exposed}.values())
        self.kinds: dict[Callable[[Figure], bool], list[int]] = {}
        self.last_without: dict[frozenset[str], State] = {}
        self.enemies: dict[Side | None, list[int]] = {}
        """Whom each side can see. Like the next two, it is kept until a figure comes or goes."""
        self.remaining: dict[str, tuple[int, int]] = {}
        self.beaten: tuple[Reason | None, Reason | None] | None = None

    def after(self, units: Sequence[Figure], place: int, old: Figure) -> Self:
        new = units[place]
        moved = self.bases and new.at != old.at
        stays = new.fate is old.fate and new.inside == old.inside and new.hidden == old.hidden
        if stays and not moved and new.card is old.card:
            return self
        index = object.__new__(type(self))
        index.__dict__.update(self.__dict__)
        if not stays or new.card is not old.card:
            index.enemies, index.remaining, index.beaten = {}, {}, None
        if self.bases and moved:
            index.bases = self.bases.moved({place: new.at})
        if new.hidden != old.hidden:
            index.hidden = sorted({*self.hidden} ^ {place})
        if new.inside != old.inside:
            index.aboard = self.aboard.copy()
            for carrier in filter(None, (old.inside, new.inside)):
                index.aboard[carrier] = sorted({*self.aboard.get(carrier, ())} ^ {place})
        mates = (units[each] for each in self.squads[new.squad] if each != place)
        if new.exposed != old.exposed and not any(each.exposed for each in mates):
            index.squads_in_view = self.squads_in_view.copy()
            index.squads_in_view[new.side] += new.exposed - old.exposed
        return index


_SAVED_AS = {"just_failed": "checked", "passed_by": "jostled", "last_range": "taped"}


class State(Struct, frozen=True, dict=True, rename=_SAVED_AS):
    figures: tuple[Figure, ...]
    mines: tuple[Mine, ...] = ()
    turn: int = 0
    phase: Phase = Phase.DEPLOYMENT
    beats: int = 0
    initiative: tuple[int, int] = (0, 0)
    """Each side's result this turn."""
    movers: tuple[Side, ...] = ()
    """The sides that have yet to end their movement or deployment, in order."""
    queue: tuple[str, ...] = ()
    """The figures that have yet to act in this phase, in order."""
    tasks: tuple[Task, ...] = ()
    attacked: tuple[str, ...] = ()
    """The squads that owe a morale check at the end of this phase."""
    just_failed: tuple[str, ...] = ()
    """Those that have just failed it, and so cannot rally yet."""
    passed_by: tuple[str, ...] = ()
    """The squads that have checked for panic in this phase."""
    leaderless: tuple[bool, bool] = (False, False)
    """A commander of the side has been killed or has fled the table."""
    holders: tuple[Side | None, ...] = ()
    """Who holds each objective."""
    held_for: int = 0
    """The turns running for which one side has held them all."""
    modifiers: tuple[Modifier, ...] = ()
    last_range: LastRange | None = None
    outcome: Outcome | None = None
    awaited: tuple[str, ...] = ()
    """The scenario's events that are still to come."""

    @cached_property
    def index(self) -> FigureIndex:
        return FigureIndex(self.figures)

    @cached_property
    def exposed(self) -> list[Figure]:
        return [each for each in self.figures if not (each.fate or each.inside or each.hidden)]

    def __getitem__(self, figure: str) -> Figure:
        return self.figures[self.index.places[figure]]

    def __contains__(self, figure: object) -> bool:
        return figure in self.index.places

    def but(self, **changes: object) -> "State":
        """Like `replace`, but keeps what has been derived from figures that do not change."""
        after = replace(self, **changes)
        if "figures" not in changes:
            after.__dict__.update(self.__dict__)
        return after

    def with_figures(self, changed: Iterable[Figure]) -> "State":
        store, places = UnitStore(self.figures, self.index), self.index.places
        for figure in changed:
            store.put(places[figure.id], figure)
        after = replace(self, figures=store.frozen())
        after.__dict__["index"] = store.index
        return after

    def without(self, absent: frozenset[str]) -> "State":
        """Its index is brought up from that of the last state that lacked the same figures."""
        after = replace(self, figures=tuple([f for f in self.figures if f.id not in absent]))
        if last := self.index.last_without.get(absent):
            changed = compress(after.figures, map(is_not, last.figures, after.figures))
            after.__dict__["index"] = last.with_figures(changed).index
        self.index.last_without[absent] = after
        return after

    def with_modifier(self, modifier: Modifier) -> "State":
        return self.but(modifiers=(*self.modifiers, modifier))

    def after_acting(self, figure: Figure, weapon: Weapon | None = None) -> "State":
        used = (*figure.used, weapon.name) if weapon and weapon.uses else figure.used
        return self.with_figures([replace(figure, acted=True, used=used)])

    def first(self, *tasks: Task) -> "State":
        """With these put ahead of the tasks that are waiting."""
        return self.but(tasks=(*tasks, *self.tasks)) if tasks else self

    def near(self, at: Point, reach: float) -> Sequence[Figure]:
        """In order, every figure whose base comes within reach of a place, and perhaps others."""
        figures, bases = self.figures, self.index.bases
        return [figures[each] for each in bases.near(at, reach)] if bases else figures

    def enemies(self, side: Side | None) -> Sequence[Figure]:
        """Those in view who are not of this side."""
        listed: dict[Side | None, list[Figure]] = self.__dict__.setdefault("_enemies", {})
        if side in listed:
            return listed[side]
        figures, kept = self.figures, self.index.enemies
        if (places := kept.get(side)) is None:
            places = kept[side] = [
                place
                for place, each in enumerate(figures)
                if each.side != side and not (each.fate or each.inside or each.hidden)
            ]
        found = listed[side] = [figures[each] for each in places]
        return found

    def army(self, side: Side | None) -> Iterator[Figure]:
        """A side's figures, living or not."""
        return map(self.figures.__getitem__, self.index.sides.get(side, ()))

    def those(self, kind: Callable[[Figure], bool]) -> list[Figure]:
        """`kind` tests something that never changes in a figure, such as its type."""
        if kind not in (kinds := self.index.kinds):
            kinds[kind] = [*compress(count(), map(kind, self.figures))]
        return [self.figures[each] for each in kinds[kind]]

    def standing(self, side: Side | None) -> list[Figure]:
        return self._still_in(self.index.sides.get(side))

    def squad(self, squad: str) -> list[Figure]:
        """Its figures that are still in the fight."""
        return self._still_in(self.index.squads.get(squad))

    def in_hiding(self) -> list[Figure]:
        return self._still_in(self.index.hidden) if self.index.hidden else []

    def riders(self, carrier: Figure) -> list[Figure]:
        return self._still_in(places) if (places := self.index.aboard.get(carrier.id)) else []

    def with_riders(self, figures: Iterable[Figure]) -> list[Figure]:
        return [each for figure in figures for each in (figure, *self.riders(figure))]

    def _still_in(self, places: Sequence[int] | None) -> list[Figure]:
        figures = self.figures
        return [figures[each] for each in places if not figures[each].fate] if places else []

    def outside(self, figure: Figure) -> Figure:
        """The base from which a figure is measured: its own, or that of what it is in."""
        return self[figure.inside] if figure.inside else figure

    def running(self, figure: Figure) -> bool:
        """It is fleeing, or is carried by a vehicle that is."""
        return self[figure.inside].fleeing if figure.inside else figure.fleeing


def by_squad(figures: Iterable[Figure]) -> dict[str, list[Figure]]:
    squads: dict[str, list[Figure]] = {}
    for figure in figures:
        squads.setdefault(figure.squad, []).append(figure)
    return squads
