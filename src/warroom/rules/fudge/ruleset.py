"""The rule set as the engine sees it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from warroom.armies.battles import ArmyBattle
from warroom.armies.characters.hooks import Aim, HasCharacters, Post, Steps
from warroom.armies.characters.model import Character, CharacterOptions
from warroom.armies.hooks import Fielded, FieldsArmies, Guessed
from warroom.engine.acts import Act
from warroom.engine.events import Outcome
from warroom.engine.forecast import Forecast
from warroom.engine.ladder import NAMES
from warroom.engine.picture import Fact, Picture, Sheet
from warroom.engine.ruleset import Clock, Muster, Roster, RuleSet, WhatIf
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.events.hooks import HasEvents
from warroom.rules.fudge.book import accounts, characters, migrations, turn, withdrawal
from warroom.rules.fudge.book.decisions import ChooseManoeuvre, ChooseToFight
from warroom.rules.fudge.book.state import State
from warroom.rules.fudge.interface import (
    acts,
    aid,
    exploits,
    forms,
    musters,
    picture,
    survivors,
    wording,
)
from warroom.rules.fudge.interface.events import FudgeEvents
from warroom.rules.fudge.interface.guide import GUIDE
from warroom.rules.fudge.scenario import fielding
from warroom.rules.fudge.scenario.model import Scenario
from warroom.rules.fudge.tactics import appraisal, drill, essence, what_if

ChooseManoeuvre.assemble(forms.ManoeuvreForm, drill.MANOEUVRE)
ChooseToFight.assemble(forms.FightForm, drill.FIGHT)


class Fudge(FieldsArmies[State], HasCharacters[State], HasEvents[State], RuleSet[Scenario, State]):
    title = "Large-Scale Battles for Fudge"
    credit = "Helge Lund Kolstad"
    guide = GUIDE
    revision = 2
    sieges_last_days = True
    scenario_model = Scenario
    state_type = State
    events_use = FudgeEvents
    account_name = "troops"
    pace = 10_000
    qualities = NAMES
    event_kinds = wording.KINDS
    enemy_wary_after = 2

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        options = scenario.options
        self._start = turn.start(scenario)
        self.round_name = "day" if scenario.siege else "round"
        self.loss_name = "troops" if options.casualties else "Morale levels"
        in_a_siege = [drill.IN_A_SIEGE] * bool(scenario.siege)
        self.drill_habits = " ".join(in_a_siege + [drill.IN_A_ROUND] * options.manoeuvres)

    @classmethod
    def field(cls, battle: ArmyBattle) -> Fielded:
        return fielding.field(battle)

    def event_hooks(self, stated: Scenario) -> FudgeEvents:
        return FudgeEvents(self.scenario, stated)

    def start(self) -> State:
        return self._start

    def beat(self, state: State, table: Table) -> State:
        return turn.beat(state, self.scenario, table)

    def settle(self, state: State, table: Table) -> State:
        return turn.settle(state, self.scenario, table)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def clock(self, state: State) -> Clock:
        return turn.clock(state)

    def is_between_days(self, state: State) -> bool:
        return not state.fighting

    def rounds(self, state: State) -> int:
        return state.siege.day if state.siege else state.rounds

    def losses(self, state: State) -> tuple[float, float]:
        first, second = (accounts.losses(army, self.scenario.options) for army in state.armies)
        return first, second

    def picture(self, state: State) -> Picture:
        return picture.picture(state, self.scenario)

    def muster(self, state: State) -> tuple[Muster, Muster]:
        return musters.figures(state, 0, self.scenario), musters.figures(state, 1, self.scenario)

    def advantage(self, state: State) -> float:
        return appraisal.advantage(state, self.scenario)

    def share_alive(self, state: State, side: Side) -> float:
        return appraisal.share_alive(state.armies[side], self.scenario)

    def retreat(self, state: State, side: Side) -> Act[State] | None:
        return acts.retreat(state, state.armies[side])

    def survivors(self, state: State) -> tuple[Roster, Roster]:
        return survivors.roster(state.armies[0]), survivors.roster(state.armies[1])

    def aftermath(self, state: State, side: Side) -> dict[str, object]:
        return survivors.aftermath(state.armies[side], self.scenario.sides[side])

    def carried_over(self, state: State, side: Side) -> dict[str, object]:
        return survivors.carried_over(state, side, self.scenario)

    def guess_army(self, state: State, side: Side) -> Guessed:
        return survivors.guess_army(state, side, self.character_sheets())

    @property
    def character_options(self) -> CharacterOptions:
        return self.scenario.options

    def character_sheets(self) -> Sequence[Character]:
        return [each for _, each in self.scenario.stated_characters()]

    def posts(self, state: State) -> Sequence[Post]:
        return [*characters.posts(state)]

    def exploit_round(self, state: State) -> int:
        return characters.exploit_round(state)

    def aims(self, known: State, post: Post) -> Sequence[Aim]:
        return characters.aims(known, post)

    def worth(self, known: State, post: Post, steps: Steps) -> str:
        return exploits.effects(known, characters.with_steps(known, post.side, steps))

    def take_steps(self, state: State, post: Post, steps: Steps, table: Table) -> State:
        return characters.take_steps(state, post, steps, table)

    def join_friends(self, state: State, post: Post) -> State:
        return characters.join_friends(state, post)

    def migrate(self, state: Any, revision: int) -> Any:
        return migrations.migrate(state)

    def aid(self) -> Sequence[Fact | Sheet]:
        return [*aid.aid(self.scenario)]

    def warnings(self) -> Sequence[str]:
        return [*musters.warnings(self.scenario)]

    def acts(self, state: State, unit: str | None) -> Sequence[Act[State]]:
        return [] if unit else [*acts.acts(state, self.scenario)]

    def what_ifs(self, state: State) -> Sequence[WhatIf[State]]:
        return [*what_if.what_ifs(state, self.scenario)]

    def essence(self, state: State) -> State | None:
        return None if self.scenario.options.casualties else essence.essence(state, self.scenario)

    def foreseeable(self, state: State) -> bool:
        return essence.foreseeable(state, self.scenario)

    def forecast(self, starts: Mapping[State, float]) -> Forecast | None:
        from warroom.rules.fudge.tactics import fast_odds

        return fast_odds.forecast(starts, self.scenario)

    def samples_in_batches(self, state: State) -> bool:
        plain = not (self.scenario.house_rules or withdrawal.withdrawing(state))
        return self.scenario.options.casualties and plain

    def batches(self, starts: Mapping[State, float], seed: int, most: int) -> Iterator[Forecast]:
        from warroom.rules.fudge.tactics import fast_sampling

        return fast_sampling.batches(self, starts, seed, most)
