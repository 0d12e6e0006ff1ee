"""The rule set as the engine sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from warroom.engine.acts import Act
from warroom.engine.board import Board
from warroom.engine.events import Outcome
from warroom.engine.picture import Fact, Picture, Sheet
from warroom.engine.previews import Profile
from warroom.engine.ruleset import Clock, Muster, QuickSide, Roster, RuleSet, WhatIf
from warroom.engine.seats import SIDES, Side
from warroom.engine.table import Table
from warroom.mechanics.names import rename_namesakes
from warroom.rules.orders.interface import acts, aid, musters, survivors, wording, picture
from warroom.rules.orders.tactics import appraisal, what_if
from warroom.rules.orders.scenario import quick
from warroom.rules.orders.book import turn
from warroom.rules.orders.book.setup import muster
from warroom.rules.orders.scenario.model import Scenario
from warroom.rules.orders.book.state import Battle
from warroom.rules.orders.tactics import drill


class Orders(RuleSet[Scenario, Battle]):
    title = "Orders"
    credit = 'The command system of "Writing a War Game", attributed to the blog Woehammer'
    revision = 2
    scenario_model = Scenario
    state_type = Battle
    event_kinds = wording.KINDS
    qualities = tuple(quick.QUALITIES)
    round_name = "turn"
    loss_name = "stands"
    trials = 200
    drill_habits = drill.HABITS

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self.setting = scenario.setting()
        if not scenario.options.fighting:
            self.needs_people = (
                "The players settle this scenario's fighting by rules of their own. "
                "For bots or odds, give it a map and `fighting: yes`."
            )
        elif scenario.table is None:
            self.needs_people = (
                "This scenario has no map, so the players must say who is in range. "
                "For bots or odds, add a `table`."
            )
        self._start = turn.begin(muster(scenario.sides, self.setting), self.setting)
        units, tokens = len(self._start.units), sum(c.allowance for c in self._start.characters)
        self.pace, self.foresight = max(50_000 // units, 1), tokens + 1

    @classmethod
    def quick(cls, first: QuickSide, second: QuickSide) -> dict[str, object]:
        return quick.quick(first, second)

    def start(self) -> Battle:
        return self._start

    def beat(self, state: Battle, table: Table) -> Battle:
        after = turn.play(state, self.setting, table)
        return turn.move_on(replace(after, beats=state.beats + 1), self.setting, table)

    def settle(self, state: Battle, table: Table) -> Battle:
        return turn.move_on(state, self.setting, table)

    def outcome(self, state: Battle) -> Outcome | None:
        return state.outcome

    def clock(self, state: Battle) -> Clock:
        label = f"Turn {state.turn}, {state.phase}" if state.turn else "Deployment"
        return Clock(str(state.beats + 1), label, state.turn)

    def rounds(self, state: Battle) -> int:
        return state.turn

    def losses(self, state: Battle) -> tuple[float, float]:
        lost = [0, 0]
        for unit in state.units:
            lost[unit.side] += unit.full - unit.stands
        return lost[0], lost[1]

    def board(self) -> Board | None:
        return self.scenario.table.board() if self.scenario.table else None

    def picture(self, state: Battle) -> Picture:
        return picture.picture(state, self.setting)

    def profile(self, known: Battle, unit: str) -> Profile:
        return picture.profile(known, unit, self.setting)

    def muster(self, state: Battle) -> tuple[Muster, Muster]:
        first, second = (musters.figures(state, s, self._start, self.setting) for s in SIDES)
        return first, second

    def warnings(self) -> Sequence[str]:
        return [*musters.warnings(self._start, self.scenario, self.setting)]

    def acts(self, state: Battle, unit: str | None) -> Sequence[Act[Battle]]:
        return [*acts.acts(state, unit, self.setting)]

    def advantage(self, state: Battle) -> float:
        return appraisal.advantage(state, self.setting)

    def what_ifs(self, state: Battle) -> Sequence[WhatIf[Battle]]:
        return [*what_if.what_ifs(state, self.setting)]

    def share_alive(self, state: Battle, side: Side) -> float:
        full = sum([unit.full for unit in state.units if unit.side == side])
        return 1 - self.losses(state)[side] / full

    def retreat(self, state: Battle, side: Side) -> Act[Battle]:
        return acts.withdraw(state, side, self.setting)

    def prices(self) -> Mapping[str, int]:
        return quick.prices(self.scenario)

    def duel(
        self, first: str, second: str, points: int, prices: Mapping[str, int] | None = None
    ) -> dict[str, object]:
        return quick.duel(self.scenario, first, second, points, prices or {})

    def survivors(self, state: Battle) -> tuple[Roster, Roster]:
        scenario = self.scenario
        return survivors.roster(state, 0, scenario), survivors.roster(state, 1, scenario)

    def aftermath(self, state: Battle, side: Side) -> dict[str, object]:
        return survivors.aftermath(state, side, self.scenario)

    def migrate(self, state: Any, revision: int) -> Any:
        """Under revision 1, units could share a name."""
        sides = ([unit for unit in state["units"] if unit["side"] == side] for side in SIDES)
        units = [unit for own in sides for unit in rename_namesakes(own)]
        return state | {"units": sorted(units, key=lambda unit: unit["index"])}

    def aid(self) -> Sequence[Fact | Sheet]:
        return [*aid.aid(self.setting)]
