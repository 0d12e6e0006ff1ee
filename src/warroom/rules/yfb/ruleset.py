"""The rule set as the engine sees it."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from warroom.engine.acts import Act
from warroom.engine.events import Outcome
from warroom.engine.picture import Fact, Picture, Sheet
from warroom.engine.ruleset import Clock, Muster, QuickSide, Roster, RuleSet, WhatIf
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.rules.yfb.book import migrations, muster, rounds, secrets
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.siege import day, walls
from warroom.rules.yfb.book.state import Phase, Siege, State
from warroom.rules.yfb.interface import (
    acts,
    aid,
    musters,
    picture,
    siege_wording,
    survivors,
    wording,
)
from warroom.rules.yfb.scenario import quick
from warroom.rules.yfb.scenario.model import Quality, Scenario
from warroom.rules.yfb.scenario.points import POINT, halves
from warroom.rules.yfb.tactics import appraisal, drill, endgames, guessing, siege_drill, what_if

_PHASES = {
    Phase.CONTACT: rounds.contact,
    Phase.SPELLS: rounds.spells,
    Phase.DISPELS: rounds.dispels,
    Phase.SPOTLIGHT: rounds.deeds,
    Phase.BIDS: rounds.bids,
    Phase.ADDED_DAMAGE: rounds.added_damage,
    Phase.HEALING: rounds.healing,
    Phase.DAWN: day.dawn,
    Phase.NOON: day.noon,
    Phase.DUSK: day.dusk,
    Phase.VOLLEY_HEALING: day.volley_healing,
}


class Yfb(RuleSet[Scenario, State]):
    title = "YAHQS for Battles"
    credit = "attributed to Nick Effingham"
    revision = 3
    scenario_model = Scenario
    state_type = State
    event_kinds = wording.KINDS + siege_wording.KINDS
    qualities = tuple(quality.value for quality in Quality)
    loss_name = "Might"
    trials = 2500
    pace = 10_000

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self.setting = Setting.of(scenario)
        self.drill_habits = drill.DESCRIPTION
        if scenario.siege:
            self.round_name, self.trials, self.pace, self.foresight = "day", 1000, 15_000, 100
            self.drill_habits += f" {siege_drill.DESCRIPTION}"

    @classmethod
    def quick(cls, first: QuickSide, second: QuickSide) -> dict[str, object]:
        return quick.quick(first, second)

    def start(self) -> State:
        scenario, setting = self.scenario, self.setting
        armies = muster.army(scenario, 0, setting), muster.army(scenario, 1, setting)
        if (plan := scenario.siege) is None:
            state = State(armies, Phase.CONTACT)
            return replace(state, outcome=rounds.ending(state, setting))
        wall = walls.wall_strength(plan.cpd, scenario.options.wall_strength)
        castle = Siege(scenario.garrison, plan.cpd, wall, wall, plan.relief, halves(plan.forage))
        state = State(armies, Phase.DAWN, siege=castle)
        return replace(state, outcome=day.ending(state))

    def beat(self, state: State, table: Table) -> State:
        """A beat is one phase of a round, or a day of a siege."""
        return self.settle(_PHASES[state.phase](state, self.setting, table), table)

    def settle(self, state: State, table: Table) -> State:
        if state.outcome:
            return state
        if not state.fighting:
            outcome = day.ending(state)
        elif (outcome := rounds.ending(state, self.setting)) and state.siege:
            state = day.after_the_fight(state, outcome, table)
            outcome = state.outcome
        if outcome is None:
            return state
        ended = replace(state, outcome=outcome)
        wording.tell_each(table, lambda: wording.fallen(ended))
        return ended

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def clock(self, state: State) -> Clock:
        phase, castle = state.phase, state.siege
        fought = phase in (Phase.ADDED_DAMAGE, Phase.HEALING) or state.outcome is not None
        number = max(1, state.rounds - (castle.began if castle else 0) + (not fought))
        key = f"{state.rounds}/{'end' if state.outcome else phase}"
        if castle is None:
            return Clock(key, f"Round {number}", number)
        day = max(1, castle.day + (phase is Phase.DAWN and not state.outcome))
        if castle.fight:
            return Clock(f"{day}/fight/{key}", f"Day {day}, {castle.fight}, round {number}", day)
        return Clock(f"{day}/{key}", f"Day {day}", day)

    def rounds(self, state: State) -> int:
        return state.siege.day if state.siege else state.rounds

    def losses(self, state: State) -> tuple[float, float]:
        return state.armies[0].lost / POINT, state.armies[1].lost / POINT

    def picture(self, state: State) -> Picture:
        return picture.picture(state, self.setting)

    def muster(self, state: State) -> tuple[Muster, Muster]:
        return musters.figures(state, 0, self.scenario), musters.figures(state, 1, self.scenario)

    def warnings(self) -> Sequence[str]:
        return [*musters.warnings(self.scenario)]

    def acts(self, state: State, unit: str | None) -> Sequence[Act[State]]:
        return [] if unit else [*acts.acts(state, self.setting, self.scenario)]

    def known(self, state: State, side: Side | None) -> State:
        return secrets.known(state, side, self.setting)

    def imagine(self, known: State, side: Side | None, rng: Random) -> State:
        return guessing.imagine(known, side, self.setting, rng)

    def advantage(self, state: State) -> float:
        return appraisal.advantage(state)

    def solvable(self, state: State, effort: float) -> bool:
        return endgames.solvable(state, self.setting, effort)

    def crux(self, state: State) -> State:
        return endgames.crux(state)

    def share_alive(self, state: State, side: Side) -> float:
        army = state.armies[side]
        return (army.total + army.fled) / max(1, army.full_might)

    def retreat(self, state: State, side: Side) -> Act[State] | None:
        """In a fight a retreat is declared with the bid, so this is only for giving up a siege."""
        return None if state.fighting else acts.give_up(state, side)

    def survivors(self, state: State) -> tuple[Roster, Roster]:
        first, second = (survivors.roster(a, self.scenario.sides[a.side]) for a in state.armies)
        return first, second

    def aftermath(self, state: State, side: Side) -> dict[str, object]:
        return survivors.aftermath(state.armies[side], self.scenario.sides[side])

    def aid(self) -> Sequence[Fact | Sheet]:
        return [*aid.aid(self.setting, self.scenario.siege is not None)]

    def what_ifs(self, state: State) -> Sequence[WhatIf[State]]:
        return [*what_if.what_ifs(state)]

    def migrate(self, state: Any, revision: int) -> Any:
        return migrations.to_revision_3(state, self.scenario)
