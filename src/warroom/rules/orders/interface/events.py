"""What a scenario's events read from a battle, and do to it."""

from math import dist

from msgspec.structs import replace

from warroom.engine.acts import check_room
from warroom.engine.errors import Illegal
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.events.hooks import GENERAL, Bonus, EventHooks, Leader, Troops
from warroom.ground.measured.blocks import Block
from warroom.mechanics.leaving import gone_over
from warroom.mechanics.modifiers import Modifier
from warroom.rules.orders.book import setup
from warroom.rules.orders.book.house import deployment, placing, victory
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import State, Trait, Unit
from warroom.rules.orders.interface import acts
from warroom.rules.orders.scenario import units as stated

_STEPS = range(-8, 9)


class OrdersEvents(EventHooks[State]):
    values = dict.fromkeys(map(str, Trait), acts.LARGEST_MODIFIER)

    def __init__(self, setting: Setting) -> None:
        self._setting, self.last_time = setting, setting.options.turns
        self.places = [each.name for each in setting.objectives]
        if setting.ground is None:
            self.why_nothing_is_taken = "without a map, objectives are counted only at the end"

    def time(self, state: State) -> int:
        return state.turn

    def troops(self, state: State, side: Side) -> list[Troops]:
        return [
            Troops(unit.id, (unit.name,), unit.stands, 0 if unit.left else unit.full)
            for unit in state.units
            if unit.side == side
        ]

    def leaders(self, state: State) -> list[Leader]:
        return [
            Leader(each.id, each.side, (each.name, *[GENERAL] * each.general), not each.alive)
            for each in state.characters
        ]

    def holder(self, state: State, place: int) -> Side | None:
        setting = self._setting
        return victory.holder(state, setting.objectives[place], setting) if setting.ground else None

    def arrive(self, state: State, side: Side, entry: stated.Unit, table: Table) -> State:
        check_room(len(state.units), "stands")
        after, unit = setup.enlist(state, setup.recruit(entry, side, 0, 0, self._setting), side)
        if self._setting.ground:
            after = placing.put(after, unit, self._room(after, unit, placed=bool(entry.at)))
        acts.tell_joined(unit, self._setting, table)
        return after

    def _room(self, state: State, unit: Unit, placed: bool) -> Block:
        """House: it comes on as near as it can to its `at`, or else in its side's zone."""
        ground, block, others = self._setting.ground, unit.block, placing.others(state, unit)
        assert ground
        (x, y), step = block.at, block.depth
        near = [(x + across * step, y + down * step) for across in _STEPS for down in _STEPS]
        for at in sorted(near, key=lambda at: dist(at, block.at)) if placed else ():
            if not placing.no_room(moved := block.placed(at, block.facing), others, ground):
                return moved
        edge = block.placed((ground.width // 2, 0 if unit.side else ground.depth), block.facing)
        if not (found := deployment.nearest_room(edge, unit.side, others, ground)):
            raise Illegal(f"There is no room for {unit.name}.")
        return found

    def change_sides(self, state: State, side: Side, key: str, to: Side, table: Table) -> State:
        unit = next(each for each in state.units if each.id == key)
        return gone_over(acts.leaving_act(state, unit, self._setting), table)

    def modified(self, state: State, bonus: Bonus) -> State:
        """Each unit holds its own, so one that arrives later has none."""
        amount = bonus.amount * (self._setting.measure.unit if bonus.value == Trait.MOVE else 1)
        given = Modifier(bonus.name, amount, bonus.value, bonus.side, (), state.turn)
        given = replace(given, last=bonus.last(state.turn))
        return state.with_units(
            *(
                replace(unit, modifiers=(*unit.modifiers, replace(given, units=(unit.id,))))
                for unit in state.army(bonus.side)
                if not bonus.units or unit.id in bonus.units
            )
        )
