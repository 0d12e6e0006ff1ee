"""What play never changes: the options, the ground and the cards."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from warroom.engine.board import INCH, Point
from warroom.engine.house_rules.declaration import Labels, labels
from warroom.engine.seats import Side
from warroom.ground.measured.geometry import Shape
from warroom.mechanics.house_rules import HouseRules, Lines
from warroom.mechanics.sums import total
from warroom.rules.fudgewar.book.state import Figure, State
from warroom.rules.fudgewar.scenario.cards import Card
from warroom.rules.fudgewar.scenario.costs import unit_cost
from warroom.rules.fudgewar.scenario.model import NEUTRALS, PRIZES, Scenario, squad_of
from warroom.rules.fudgewar.scenario.options import GENRE_PACE
from warroom.rules.fudgewar.scenario.terrain import Cover, Ground
from warroom.rules.fudgewar.scenario.units import CARRIERS, UnitType
from warroom.text.wording import listed

T = TypeVar("T")

_labels = lru_cache(1024)(labels)


def unit_key(side: Side | None, index: int) -> str:
    return f"{0 if side is None else side + 1}.{index + 1}"


class Setting:
    def __init__(self, scenario: Scenario, house: HouseRules | None) -> None:
        self.scenario, self.measure = scenario, scenario.measure
        self.options = options = scenario.options
        self.maker = scenario.card_maker()
        self.units = {
            unit_key(side, index): unit
            for side, (_, units) in zip((0, 1, None), scenario.lists(), strict=True)
            for index, unit in enumerate(units)
        }
        self.cards = {key: self.maker.card(unit) for key, unit in self.units.items()}
        self._squad_names = {
            (side, squad_of(unit)): unit.squad or unit.name
            for side, (_, units) in zip((0, 1, None), scenario.lists(), strict=True)
            for unit in units
        }
        self._prize = PRIZES.get(scenario.victory)
        self.mapped = scenario.table is not None
        length, self.told = self.measure.length, self.measure.told
        self._move, self._per_level = length(options.move), length(options.move_per_level)
        self._pace = options.pace or GENRE_PACE.get(options.genre, 100)
        self.turning, self.scatter = length(options.turning), length(options.scatter)
        self.spotting, self.holding = length(options.spotting), length(options.objective_radius)
        self.exploit_reach = length(options.exploit_reach)
        self.house = house
        """The scenario's own house rules; None if it has none."""
        self.know_units(scenario)
        self.objectives = [self.measure.point(each.at or "0,0") for each in scenario.objectives]
        self.cover_bonus = {
            Cover.NONE: 0,
            Cover.LIGHT: options.light_cover,
            Cover.HEAVY: options.heavy_cover,
        }

    def know_units(self, scenario: Scenario) -> None:
        """It is told again if the scenario has more, which arrive later."""
        self._listed = {(s, u.name): u for s, army in enumerate(scenario.sides) for u in army.units}
        self.sheets = [each for _, each in scenario.stated_characters()]
        self.skilled = {each.name for each in self.sheets if each.skills}
        """The characters whose fate is rolled for, and is not simply their figure's."""
        self.cases: dict[Hashable, dict[str, Lines]] = {}
        """Those that could count, by the kinds of figure and the weapon."""
        self._labels: dict[tuple[Side | None, str], Labels] = {}
        self._kept: dict[object, Any] = {}

    def kept(self, make: Callable[["Setting"], T]) -> T:
        """What `make` derives from this setting, made once and dropped with it."""
        if make not in self._kept:
            self._kept[make] = make(self)
        made: T = self._kept[make]
        return made

    @cached_property
    def ground(self) -> Ground:
        assert self.scenario.table
        return Ground(self.scenario.table, self.options)

    @cached_property
    def is_in(self) -> Callable[[Point, str], bool]:
        """Whether a point is in a kind of terrain. House rules ask often about the same few."""
        return lru_cache(4096)(self.ground.is_in)

    @cached_property
    def costs(self) -> Mapping[str, int]:
        """Of one figure of each unit."""
        return {key: unit_cost(self.maker, card).points for key, card in self.cards.items()}

    def zone(self, side: Side) -> Shape:
        if stated := self.scenario.sides[side].zone:
            return stated.shape(self.measure)
        width, depth = self.ground.size
        deep = min(self.measure.length(self.options.deployment_depth), depth // 2)
        top, bottom = (depth - deep, depth) if side else (0, deep)
        return Shape(((0, top), (width, top), (width, bottom), (0, bottom)))

    def side_name(self, side: Side | None) -> str:
        return NEUTRALS if side is None else self.scenario.sides[side].name

    def card(self, figure: Figure) -> Card:
        return figure.card or self.cards[figure.unit]

    def labels(self, figure: Figure) -> Labels:
        """What house rules may call it. One that has changed sides keeps its unit's tags."""
        if figure.card:
            return self._labelled(figure)
        if (found := self._labels.get(key := (figure.side, figure.unit))) is None:
            found = self._labels[key] = self._labelled(figure)
        return found

    def _labelled(self, figure: Figure) -> Labels:
        card = self.card(figure)
        unit = self.units.get(figure.unit) or self.units.get(figure.came_from or "")
        unit = unit or (None if figure.side is None else self._listed.get((figure.side, card.name)))
        stated = (unit.name, unit.squad, *unit.tags) if unit else ()
        return _labels(self.side_name(figure.side), card.name, card.type, *stated)

    def is_carrier(self, figure: Figure) -> bool:
        return (figure.card or self.cards[figure.unit]).type in CARRIERS

    def leads(self, figure: Figure) -> bool:
        return self.card(figure).command > 0

    def is_prize(self, figure: Figure) -> bool:
        """A commander or a base, where the battle is fought for those."""
        return self.card(figure).type is self._prize

    def move(self, card: Card) -> int:
        """House: six inches, and one for each level of Movement and of Scale. A base stays put."""
        if card.is_base:
            return 0
        length = self._move + (card.movement + card.scale) * self._per_level
        return max(length, self._per_level) * self._pace // 100

    def full_move(self, figure: Figure) -> int:
        """With what house rules add to it."""
        own = self.move(self.card(figure))
        return max(own + total(figure.pace) * INCH, 0) if figure.pace else own

    def hits_left(self, figure: Figure) -> int:
        return max(self.card(figure).hits - figure.injuries, 0)

    def driverless(self, state: State, figure: Figure) -> bool:
        """House: a vehicle neither moves nor fights without a driver inside."""
        return self.card(figure).is_vehicle and not any(
            self.card(rider).type is UnitType.DRIVER for rider in state.riders(figure)
        )

    def squad_name(self, figures: Sequence[Figure]) -> str:
        """Some figures, named as one squad where they are of one."""
        first = figures[0]
        if len(figures) == 1:
            return str(first)
        if any(each.squad != first.squad for each in figures):
            return "The group of " + listed(each.id for each in figures)
        return self.squad_title(first)

    def squad_title(self, figure: Figure) -> str:
        """Such as "Rifleman squad (B)", the same for all of it."""
        unit = self.units.get(figure.unit)
        name = self._squad_names[figure.side, squad_of(unit)] if unit else self.card(figure).name
        return f"{name} squad ({figure.squad})"
