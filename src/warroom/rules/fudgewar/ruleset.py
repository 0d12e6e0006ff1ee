"""The rule set as the engine sees it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random

from warroom.engine.acts import Act
from warroom.engine.board import Board
from warroom.engine.events import Outcome
from warroom.engine.picture import Fact, Picture, Sheet
from warroom.engine.previews import Profile
from warroom.engine.ruleset import Clock, Muster, QuickSide, Roster, RuleSet, WhatIf
from warroom.engine.seats import Side
from warroom.engine.simulation import QuickTable
from warroom.engine.table import Table
from warroom.rules.fudgewar import (
    acts,
    aid,
    ambush,
    appraisal,
    checking,
    edits,
    guessing,
    profile,
    sketches,
    survivors,
    telling,
    turn,
    view,
    what_if,
)
from warroom.rules.fudgewar.muster import muster
from warroom.rules.fudgewar.scenario import Scenario
from warroom.rules.fudgewar.setting import Setting
from warroom.rules.fudgewar.state import Battle, Phase
from warroom.rules.fudgewar.tactics import drill

NEEDS_A_MAP = (
    "This scenario has no map: it is played beside real miniatures, and asks for distances and "
    "cover. Add a `table` to let bots play it or to reckon its odds."
)


class FudgeWar(RuleSet[Scenario, Battle]):
    title = "FudgeWar"
    credit = "John Parker"
    revision = 2
    scenario_model = Scenario
    state_type = Battle
    event_kinds = telling.KINDS
    qualities = sketches.QUALITIES
    round_name = "turn"
    loss_name = "figures"
    trials = 200
    drill_habits = drill.HABITS

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self.setting = Setting(scenario)
        self._painter = view.Painter(self.setting)
        self.needs_people = "" if self.setting.mapped else NEEDS_A_MAP
        figures = sum(unit.count for unit in self.setting.units.values())
        self.pace, self.foresight = 150_000 // (figures + 30), min(60, 3 * figures // 2)

    @classmethod
    def quick(cls, first: QuickSide, second: QuickSide) -> dict[str, object]:
        return sketches.quick(first, second)

    @cached_property
    def _start(self) -> Battle:
        return self.settle(muster(self.setting), QuickTable(Random(0)))

    def start(self) -> Battle:
        return self._start

    def beat(self, state: Battle, table: Table) -> Battle:
        after = turn.beat(self.setting, state, table)
        return turn.go_on(self.setting, after.but(beats=state.beats + 1), table)

    def settle(self, state: Battle, table: Table) -> Battle:
        return turn.go_on(self.setting, ambush.spot(self.setting, state, table), table)

    def outcome(self, state: Battle) -> Outcome | None:
        return state.outcome

    def clock(self, state: Battle) -> Clock:
        label = f"Turn {state.turn}, {state.phase}" if state.turn else "Deployment"
        return Clock(str(state.beats), label, state.turn)

    def rounds(self, state: Battle) -> int:
        begun = state.phase is not Phase.DEPLOYMENT and state.outcome is None
        return state.turn - begun

    def losses(self, state: Battle) -> tuple[float, float]:
        lost = [each.side for each in state.figures if not each.alive]
        return lost.count(0), lost.count(1)

    def picture(self, state: Battle) -> Picture:
        return self._painter.picture(state)

    def board(self) -> Board | None:
        return self.scenario.table.board() if self.scenario.table else None

    def profile(self, known: Battle, unit: str) -> Profile:
        return profile.profile(self.setting, known, unit)

    def muster(self, state: Battle) -> tuple[Muster, Muster]:
        return checking.figures(self.setting, state, 0), checking.figures(self.setting, state, 1)

    def survivors(self, state: Battle) -> tuple[Roster, Roster]:
        return survivors.roster(self.setting, state, 0), survivors.roster(self.setting, state, 1)

    def aftermath(self, state: Battle, side: Side) -> Mapping[str, object]:
        return survivors.aftermath(self.setting, state, side)

    def warnings(self) -> Sequence[str]:
        return [*checking.warnings(self.setting, self.start())]

    def aid(self) -> Sequence[Fact | Sheet]:
        return aid.aid(self.setting)

    def acts(self, state: Battle, unit: str | None) -> Sequence[Act[Battle]]:
        if unit is None:
            return [*acts.acts(self.setting, state)]
        return [*edits.edits(self.setting, state, state[unit])] if unit in state else []

    def known(self, state: Battle, side: Side | None) -> Battle:
        return ambush.known(state, side)

    def imagine(self, known: Battle, side: Side | None, rng: Random) -> Battle:
        return guessing.imagine(self.setting, known, side, rng)

    def advantage(self, state: Battle) -> float:
        return appraisal.advantage(self.setting, state)

    def share_alive(self, state: Battle, side: Side) -> float:
        alive = [each.alive for each in state.army(side)]
        return sum(alive) / (len(alive) or 1)

    def retreat(self, state: Battle, side: Side) -> Act[Battle]:
        return acts.withdraw(self.setting, side)

    def prices(self) -> Mapping[str, int]:
        return sketches.prices(self.setting)

    def duel(
        self, first: str, second: str, points: int, prices: Mapping[str, int] | None = None
    ) -> dict[str, object]:
        return sketches.duel(self.setting, first, second, points, prices or {})

    def what_ifs(self, state: Battle) -> Sequence[WhatIf[Battle]]:
        return [*what_if.what_ifs(state)]
