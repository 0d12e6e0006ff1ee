"""What play never changes, with every length measured out."""

from msgspec import Struct

from warroom.engine.board import Point
from warroom.engine.house_rules.declaration import Labels, labels
from warroom.ground.measured.blocks import Block
from warroom.ground.measured.geometry import TOUCH
from warroom.mechanics.house_rules import HouseRules
from warroom.rules.orders.book.state import Unit
from warroom.rules.orders.book.terrain import Ground
from warroom.rules.orders.scenario.house_rules import DECLARED
from warroom.rules.orders.scenario.model import Scenario
from warroom.rules.orders.scenario.stock import Rank


class Objective(Struct, frozen=True):
    """An objective, measured out."""

    name: str
    at: Point
    points: int


class Setting:
    def __init__(self, scenario: Scenario, house: HouseRules | None) -> None:
        options, measure, table = scenario.options, scenario.measure, scenario.table
        self.names, self.options, self.measure = scenario.side_names, options, measure
        self.armies = scenario.sides
        self.objectives = [
            Objective(each.name, measure.point(each.at or "0,0"), each.points)
            for each in scenario.objectives
        ]
        length, self.told = measure.length, measure.told
        self.armies_apart = length(options.armies_apart)
        self.ground = Ground(table, self.armies_apart) if table else None
        """None beside real miniatures."""
        self.ranks = {
            Rank.LORD: (length(options.lord_range), options.lord_orders),
            Rank.HERO: (length(options.hero_range), options.hero_orders),
            Rank.WIZARD: (length(options.wizard_range), options.wizard_orders),
        }
        """Source (Characters): each rank has a command range and a number of orders."""
        self.enemy_close = length(options.enemy_close)
        self.keep_away = max(length(options.keep_away), 2 * TOUCH)
        self.fall_back = length(options.fall_back)
        self.character_move = length(options.character_move)
        self.escape = length(options.escape)
        self.objective_range = length(options.objective_range)
        self.exploit_reach = length(options.exploit_reach)
        self.sheets = [each for _, each in scenario.stated_characters()]
        leaders = (each.sheet for army in scenario.sides for each in army.characters)
        self.leaders_sheets = {index: sheet for index, sheet in enumerate(leaders) if sheet}
        """Of the lords, heroes and wizards who are player characters, by their index."""
        self.house = house
        """The scenario's own house rules; None if it has none."""
        asked = (each for rule in scenario.house_rules for each in DECLARED.conditions(rule))
        self.situations = {each.situation.name for each in asked}
        """Those that its house rules name."""
        self.has_morale = self.house is not None and "checks" in self.house.values
        self.landings: dict[tuple[object, ...], Block | None] = {}
        """Where the charges that were last measured end, by all that bears on them."""
        self._labels: dict[tuple[int, str, tuple[str, ...]], Labels] = {}

    def labels(self, unit: Unit) -> Labels:
        if (found := self._labels.get(key := (unit.side, unit.name, unit.words))) is None:
            found = self._labels[key] = labels(self.names[unit.side], unit.name, *unit.words)
        return found

    def covers(self, block: Block) -> bool:
        """Whether the map puts a unit in cover. Without one, nobody is known to be."""
        return self.ground is not None and self.ground.covers(block)
