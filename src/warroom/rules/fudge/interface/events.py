"""What a scenario's events read from a battle, and do to it."""

from warroom.engine.acts import check_room
from warroom.engine.ladder import FARTHEST
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.events.hooks import GENERAL, Bonus, EventHooks, Leader, Troops
from warroom.mechanics.leaving import gone_over
from warroom.mechanics.modifiers import Modifier
from warroom.rules.fudge.book.morale import BROKEN
from warroom.rules.fudge.book.state import State, Unit
from warroom.rules.fudge.interface import acts
from warroom.rules.fudge.scenario import model as spec


class FudgeEvents(EventHooks[State]):
    values = {"ability": FARTHEST}  # noqa: RUF012 (a class variable of the base)
    modifies_units = False

    def __init__(self, scenario: spec.Scenario, stated: spec.Scenario) -> None:
        self._scenario = scenario
        self.last_time = scenario.siege.relief if scenario.siege else None
        if not any(stated.stated_characters()):
            self.why_no_leader_falls = "here a leader falls only to a player character's challenge"

    def time(self, state: State) -> int:
        return state.siege.day + (not state.fighting) if state.siege else state.rounds + 1

    def troops(self, state: State, side: Side) -> list[Troops]:
        return [Troops(u.id, (u.name,), *self._left_of(u)) for u in state.armies[side].units]

    def _left_of(self, unit: Unit) -> tuple[float, float]:
        """House: without casualties, what is lost is the way that Morale has gone to breaking."""
        full = 0 if unit.left is not None else unit.full_troops or 1
        if not unit.stands:
            return 0, full
        if self._scenario.options.casualties:
            return unit.troops or 0, full
        return full * min(1, (unit.morale - BROKEN) / max(1, unit.full_morale - BROKEN)), full

    def leaders(self, state: State) -> list[Leader]:
        return [
            Leader(str(side), side, (*filter(None, [given.leader.name]), GENERAL), fallen)
            for side, (given, army) in enumerate(
                zip(self._scenario.sides, state.armies, strict=True)
            )
            if given.leader
            for fallen in [army.leaders_lost > 0 or army.leader is None]
        ]

    def arrive(self, state: State, side: Side, entry: spec.Unit, table: Table) -> State:
        check_room(sum(len(army.units) for army in state.armies), "troops")
        scenario = self._scenario
        return acts.joined(state, side, entry, scenario.sides[side], scenario, table)

    def change_sides(self, state: State, side: Side, key: str, to: Side, table: Table) -> State:
        army = state.armies[side]
        unit = next(each for each in army.units if each.id == key)
        return gone_over(acts.leaving_act(state, army, unit, self._scenario), table)

    def modified(self, state: State, bonus: Bonus) -> State:
        first = state.rounds + 1
        given = Modifier(bonus.name, bonus.amount, "", bonus.side, (), first, bonus.last(first))
        return state.with_modifier(given)
