"""What play never changes, with every length measured out."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec import Struct

from warroom.engine.board import Point
from warroom.ground.measured.geometry import TOUCH
from warroom.ground.measured.lengths import Measure
from warroom.rules.orders.scenario.options import Options
from warroom.rules.orders.book.state import Rank
from warroom.rules.orders.scenario.terrain import Ground, Map

T = TypeVar("T")


class Prize(Struct, frozen=True):
    """An objective, measured out."""

    name: str
    at: Point
    points: int


class Setting:
    def __init__(
        self,
        names: tuple[str, str],
        options: Options,
        measure: Measure,
        table: Map | None,
        prizes: Sequence[Prize],
    ) -> None:
        self.names, self.options, self.measure, self.prizes = names, options, measure, prizes
        length, self.told = measure.length, measure.told
        self.armies_apart = length(options.armies_apart)
        self.ground = Ground(table, self.armies_apart) if table else None
        """None beside real miniatures."""
        self.ranks = {
            Rank.LORD: (length(options.lord_range), options.lord_orders),
            Rank.HERO: (length(options.hero_range), options.hero_orders),
            Rank.WIZARD: (length(options.wizard_range), options.wizard_orders),
        }
        """Each rank's command range and orders."""
        self.enemy_close = length(options.enemy_close)
        self.keep_away = max(length(options.keep_away), 2 * TOUCH)
        self.fall_back = length(options.fall_back)
        self.character_move = length(options.character_move)
        self.escape = length(options.escape)
        self.objective_range = length(options.objective_range)

    def measured(self, measure: Callable[[Ground], T]) -> Callable[[], T] | None:
        """For `Table.observe`: the way to measure something, if there is a map."""
        ground = self.ground
        return (lambda: measure(ground)) if ground else None
