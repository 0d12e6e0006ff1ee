"""What a scenario's events read from a battle, and do to it."""

from warroom.engine.errors import Illegal
from warroom.engine.models import UNITS_LIMIT
from warroom.engine.seats import SIDES, Side
from warroom.engine.table import Table
from warroom.events.hooks import GENERAL, Bonus, EventHooks, Leader, Troops
from warroom.mechanics.leaving import gone_over
from warroom.mechanics.modifiers import Modifier
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.state import Fate, Figure, Rolls, State
from warroom.rules.fudgewar.interface import acts, edits
from warroom.rules.fudgewar.scenario.model import Scenario
from warroom.rules.fudgewar.scenario.units import Unit, UnitType


class FudgeWarEvents(EventHooks[State]):
    values = dict.fromkeys(map(str, (Rolls.ATTACK, *Rolls)), acts.WIDEST)

    def __init__(self, setting: Setting, stated: Scenario) -> None:
        self._setting, self.last_time = setting, setting.options.turns
        self.places = [each.name for each in stated.objectives]
        setting.know_units(stated)
        self._commanded = [
            side
            for side in SIDES
            if any(unit.type is UnitType.COMMANDER for unit in stated.sides[side].units)
        ]

    def time(self, state: State) -> int:
        return state.turn

    def troops(self, state: State, side: Side) -> list[Troops]:
        units: dict[str, list[Figure]] = {}
        for figure in state.army(side):
            units.setdefault(figure.unit, []).append(figure)
        return [
            Troops(key, (self._setting.card(own[0]).name,), fates.count(None), full)
            for key, own in units.items()
            for fates in [[each.fate for each in own]]
            for full in [0 if Fate.LEFT in fates else len(own)]
        ]

    def leaders(self, state: State) -> list[Leader]:
        """Any other leader is a unit, and falls as one."""
        return [Leader(str(s), s, (GENERAL,), state.leaderless[s]) for s in self._commanded]

    def holder(self, state: State, place: int) -> Side | None:
        return state.holders[place]

    def arrive(self, state: State, side: Side, entry: Unit, table: Table) -> State:
        """House: it comes on in view and on foot, as a squad of its own."""
        if len(state.figures) + entry.count > UNITS_LIMIT:
            raise Illegal(f"The limit is {UNITS_LIMIT:,} figures.")
        setting, unit = self._setting, entry.model_copy(update={"hidden": False})
        at = setting.measure.point(entry.at) if entry.at else None
        return acts.joined(setting, state, side, unit, at, table)

    def change_sides(self, state: State, side: Side, key: str, to: Side, table: Table) -> State:
        figure = next(each for each in state.standing(side) if each.unit == key)
        return gone_over(edits.leaving_act(self._setting, state, figure, side), table)

    def modified(self, state: State, bonus: Bonus) -> State:
        ids = tuple(each.id for each in state.standing(bonus.side) if each.unit in bonus.units)
        details = bonus.value, bonus.side, ids, state.turn, bonus.last(state.turn)
        return state.with_modifier(Modifier(bonus.name, bonus.amount, *details))
