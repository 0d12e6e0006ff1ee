"""The rule set as the engine sees it."""

from collections.abc import Sequence
from random import Random

from warroom.engine.acts import Act
from warroom.engine.board import Board
from warroom.engine.events import Outcome, Reason
from warroom.engine.picture import Fact, Picture, Sheet
from warroom.engine.previews import Profile
from warroom.engine.ruleset import Clock, Muster, QuickSide, Roster, RuleSet, WhatIf
from warroom.engine.seats import Side
from warroom.engine.simulation import QuickTable
from warroom.engine.table import Table
from warroom.rules.grid import (
    acts,
    aid,
    appraisal,
    checking,
    sketches,
    survivors,
    telling,
    turn,
    view,
    what_if,
)
from warroom.rules.grid.fray import Fray
from warroom.rules.grid.naming import numbered
from warroom.rules.grid.scenario import Scenario
from warroom.rules.grid.setting import Setting
from warroom.rules.grid.state import Battle, Phase
from warroom.rules.grid.tactics import drill


class Grid(RuleSet[Scenario, Battle]):
    title = "Mass Combat"
    credit = "the blog We Burn Down the Inn"
    revision = 2
    scenario_model = Scenario
    state_type = Battle
    event_kinds = telling.KINDS
    qualities = tuple(sketches.QUALITIES)
    round_name = "turn"
    drill_habits = drill.HABITS

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self.setting, self._pictures = Setting(scenario), view.Pictures()
        self.pace, self.foresight = 2500, min(60, 2 * len(self.setting.stats))
        self.trials = max(10, min(400, 4800 // len(self.setting.stats)))

    def __reduce__(self) -> tuple[type["Grid"], tuple[Scenario]]:
        """What it remembers of the map is made afresh in another process."""
        return type(self), (self.scenario,)

    @classmethod
    def quick(cls, first: QuickSide, second: QuickSide) -> dict[str, object]:
        return sketches.quick(first, second)

    def fray(self, state: Battle) -> Fray:
        return Fray(self.setting, state)

    def start(self) -> Battle:
        return self.settle(self.setting.start, QuickTable(Random(0)))

    def beat(self, state: Battle, table: Table) -> Battle:
        return turn.play(Fray(self.setting, state), table)

    def settle(self, state: Battle, table: Table) -> Battle:
        if state.outcome:
            return state
        return turn.settle(self.fray(state), table, state.place, state.beats)

    def outcome(self, state: Battle) -> Outcome | None:
        return state.outcome

    def clock(self, state: Battle) -> Clock:
        now, acting = state.turn, state.phase is Phase.FIGHTING and not state.pending
        acting = acting and not state.outcome
        key = f"{now}/unit {state.order[state.place] + 1}" if acting else f"{now}/{state.beats}"
        return Clock(key, f"Turn {now}" if now else "Setting up", now)

    def rounds(self, state: Battle) -> int:
        fought_out = state.outcome and state.outcome.reason is not Reason.WITHDREW
        return state.turn - (state.phase is Phase.FIGHTING and not (state.place or fought_out))

    def losses(self, state: Battle) -> tuple[float, float]:
        """Those who fled the field are lost to the battle as well."""
        lost = [-fighters for fighters in state.forces.fighters]
        for unit in state.units:
            lost[unit.side] += unit.greatest or unit.full
        return lost[0], lost[1]

    def board(self) -> Board:
        return self.setting.land.board()

    def picture(self, state: Battle) -> Picture:
        return self._pictures.of(self.fray(state))

    def profile(self, known: Battle, unit: str) -> Profile:
        fray = self.fray(known)
        return view.profile(fray, found) if (found := numbered(fray, unit)) else Profile()

    def muster(self, state: Battle) -> tuple[Muster, Muster]:
        return checking.figures(self.fray(state), 0), checking.figures(self.fray(state), 1)

    def acts(self, state: Battle, unit: str | None) -> Sequence[Act[Battle]]:
        fray = self.fray(state)
        found = numbered(fray, unit)
        return [*acts.acts(fray, found)] if found or not unit else []

    def advantage(self, state: Battle) -> float:
        return appraisal.advantage(self.fray(state))

    def share_alive(self, state: Battle, side: Side) -> float:
        units = [unit for unit in state.units if unit.side == side]
        return sum(unit.strength for unit in units) / sum(unit.full for unit in units)

    def retreat(self, state: Battle, side: Side) -> Act[Battle]:
        return acts.withdraw(self.fray(state), side)

    def survivors(self, state: Battle) -> tuple[Roster, Roster]:
        return survivors.roster(self.fray(state), 0), survivors.roster(self.fray(state), 1)

    def aftermath(self, state: Battle, side: Side) -> dict[str, object]:
        return survivors.aftermath(self.fray(state), side)

    def aid(self) -> Sequence[Fact | Sheet]:
        return aid.aid(self.setting)

    def warnings(self) -> Sequence[str]:
        return [*checking.warnings(self.fray(self.setting.start))]

    def what_ifs(self, state: Battle) -> Sequence[WhatIf[Battle]]:
        return [*what_if.what_ifs(state)]
