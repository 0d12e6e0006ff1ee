"""The rule set as the engine sees it."""

from collections.abc import Iterator, Mapping, Sequence
from math import fsum
from typing import Any

from msgspec.structs import replace

from warroom.engine.acts import Act
from warroom.engine.events import Outcome, Reason
from warroom.engine.forecast import Forecast
from warroom.engine.picture import Fact, Picture, Sheet
from warroom.engine.ruleset import Clock, Muster, QuickSide, Roster, RuleSet, WhatIf
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.mechanics.names import rename_namesakes
from warroom.rules.fudge.book import combat, siege, withdrawal
from warroom.rules.fudge.book.ability import passing
from warroom.rules.fudge.book.morale import BROKEN, levels_lost
from warroom.rules.fudge.book.setup import muster
from warroom.rules.fudge.book.state import Army, Battle
from warroom.rules.fudge.interface import acts, musters, picture, survivors, wording
from warroom.rules.fudge.interface.aid import aid
from warroom.rules.fudge.scenario import quick
from warroom.rules.fudge.scenario.model import Scenario
from warroom.rules.fudge.tactics import appraisal, policies, what_if
from warroom.rules.ladder import NAMES


class Fudge(RuleSet[Scenario, Battle]):
    title = "Large-Scale Battles for Fudge"
    credit = "Helge Lund Kolstad"
    revision = 2
    scenario_model = Scenario
    state_type = Battle
    account_name = "troops"
    pace = 10_000
    qualities = NAMES
    event_kinds = wording.KINDS

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        options = scenario.options
        self.round_name = "day" if scenario.siege else "round"
        self.loss_name = "troops" if options.casualties else "Morale levels"
        habits = [policies.SIEGE_HABITS] * bool(scenario.siege)
        self.drill_habits = " ".join(habits + [policies.MANOEUVRE_HABITS] * options.manoeuvres)

    @classmethod
    def quick(cls, first: QuickSide, second: QuickSide) -> dict[str, object]:
        return quick.quick(first, second)

    def start(self) -> Battle:
        battle = muster(self.scenario)
        return replace(battle, outcome=self._ending(battle))

    def beat(self, state: Battle, table: Table) -> Battle:
        """A beat is a round, an attempt to withdraw, or a day of a siege."""
        if state.siege and not state.fighting:
            after = siege.siege_day(state, state.siege, self.scenario, table)
        elif withdrawal.withdrawing(state):
            after = withdrawal.withdraw(state, self.scenario, table)
        else:
            after = combat.fight_round(state, self.scenario, table)
        return self.settle(replace(after, beats=state.beats + 1), table)

    def settle(self, state: Battle, table: Table) -> Battle:
        if (outcome := state.outcome or self._ending(state)) is None:
            return state
        state = replace(state, outcome=outcome)
        if state.siege and state.siege.fight:
            return siege.after_the_fight(state, state.siege, table)
        return state

    def _ending(self, state: Battle) -> Outcome | None:
        if outcome := combat.decided(state):
            return outcome
        if state.fighting and combat.stalemate(state, self.scenario):
            return combat.STALEMATE
        return None

    def outcome(self, state: Battle) -> Outcome | None:
        return state.outcome

    def clock(self, state: Battle) -> Clock:
        key, coming = str(state.beats + 1), state.rounds + (state.outcome is None)
        if state.siege is None:
            return Clock(key, f"Round {max(coming, 1)}", coming)
        day = state.siege.day
        if state.siege.fight:
            return Clock(key, f"Day {day}, {state.siege.fight}, round {coming}", day)
        return Clock(key, f"Day {day + (state.outcome is None)}", day)

    def rounds(self, state: Battle) -> int:
        return state.siege.day if state.siege else state.rounds

    def losses(self, state: Battle) -> tuple[float, float]:
        lost = _troops_lost if self.scenario.options.casualties else levels_lost
        return lost(state.armies[0]), lost(state.armies[1])

    def picture(self, state: Battle) -> Picture:
        return picture.picture(state, self.scenario)

    def muster(self, state: Battle) -> tuple[Muster, Muster]:
        return musters.figures(state, 0, self.scenario), musters.figures(state, 1, self.scenario)

    def advantage(self, state: Battle) -> float:
        return appraisal.advantage(state, self.scenario)

    def share_alive(self, state: Battle, side: Side) -> float:
        """Without casualties the dead are the GM's to say; an army that breaks counts as lost."""
        army = state.armies[side]
        if not self.scenario.options.casualties:
            return float(bool(army.standing))
        return (army.troops or 0) / army.full_troops

    def retreat(self, state: Battle, side: Side) -> Act[Battle] | None:
        return acts.retreat(state, state.armies[side])

    def survivors(self, state: Battle) -> tuple[Roster, Roster]:
        return survivors.roster(state.armies[0]), survivors.roster(state.armies[1])

    def aftermath(self, state: Battle, side: Side) -> dict[str, object]:
        return survivors.aftermath(state.armies[side], self.scenario.sides[side])

    def carried_over(self, state: Battle, side: Side) -> dict[str, object]:
        return survivors.carried_over(state, side, self.scenario)

    def migrate(self, state: Any, revision: int) -> Any:
        """Under revision 1, units could share a name, and none was marked as surrendered."""
        armies = [army | {"units": rename_namesakes(army["units"])} for army in state["armies"]]
        if (outcome := state.get("outcome")) and outcome["reason"] == Reason.SURRENDERED:
            for unit in armies[1 - outcome["winner"]]["units"]:
                unit["surrendered"] = unit["hunger"] > 0
        return state | {"armies": armies}

    def aid(self) -> Sequence[Fact | Sheet]:
        return [*aid(self.scenario)]

    def warnings(self) -> Sequence[str]:
        return [*musters.warnings(self.scenario)]

    def acts(self, state: Battle, unit: str | None) -> Sequence[Act[Battle]]:
        return [] if unit else [*acts.acts(state, self.scenario)]

    def what_ifs(self, state: Battle) -> Sequence[WhatIf[Battle]]:
        return [*what_if.what_ifs(state, self.scenario)]

    def essence(self, state: Battle) -> Battle | None:
        if self.scenario.options.casualties:
            return None
        first, second = map(_essence, state.armies)
        return replace(state, armies=(first, second), rounds=0, beats=0)

    def foreseeable(self, state: Battle) -> bool:
        return state.fighting and all(map(_plain, state.armies))

    def forecast(self, starts: Mapping[Battle, float]) -> Forecast | None:
        from warroom.rules.fudge.tactics import fast_odds

        result = fast_odds.forecast(starts, self.scenario)
        # A siege goes on after a stalemate, which the fast path cannot follow.
        stalemates = result.endings.get(combat.STALEMATE, 0) / fsum(starts.values())
        return None if self.scenario.siege and stalemates > 1e-6 else result

    def samples_in_batches(self, state: Battle) -> bool:
        return self.scenario.options.casualties and not withdrawal.withdrawing(state)

    def batches(self, starts: Mapping[Battle, float], seed: int, most: int) -> Iterator[Forecast]:
        from warroom.rules.fudge.tactics import fast_sampling

        return fast_sampling.batches(self, starts, seed, most)


def _troops_lost(army: Army) -> int:
    return army.full_troops - (army.troops or 0)


def _essence(army: Army) -> Army:
    """How far below Terrible a unit fell makes no difference."""
    if all(unit.morale >= BROKEN for unit in army.units):
        return army
    units = (replace(unit, morale=max(unit.morale, BROKEN)) for unit in army.units)
    return replace(army, units=tuple(units))


def _plain(army: Army) -> bool:
    """It has one Morale and one Fighting Ability, which only the dice will change."""
    alike = len({(unit.skill, unit.morale) for unit in army.standing}) == 1
    return alike and not army.withdrawing and not passing(army)
