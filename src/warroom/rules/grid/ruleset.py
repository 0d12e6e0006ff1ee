"""The rule set as the engine sees it."""

from collections.abc import Sequence
from random import Random
from typing import Any

from warroom.armies.battles import ArmyBattle
from warroom.armies.characters.hooks import Aim, HasCharacters, Post, Steps
from warroom.armies.characters.model import Character, CharacterOptions
from warroom.armies.hooks import Fielded, FieldsArmies, Guessed
from warroom.engine.acts import Act
from warroom.engine.board import Board
from warroom.engine.events import Outcome, Reason
from warroom.engine.picture import Fact, Picture, Sheet
from warroom.engine.plans.survey import Survey
from warroom.engine.previews import Profile
from warroom.engine.ruleset import Clock, Muster, Roster, RuleSet, WhatIf
from warroom.engine.seats import Side
from warroom.engine.simulation import QuickTable
from warroom.engine.table import Table
from warroom.events.hooks import HasEvents
from warroom.mechanics.house_rules import compiled
from warroom.rules.grid.book import migrations, turn
from warroom.rules.grid.book.battlefield import Battlefield
from warroom.rules.grid.book.house import characters, situations
from warroom.rules.grid.book.house.deployment import ChooseDeployment
from warroom.rules.grid.book.pursuit import ChoosePursuit
from warroom.rules.grid.book.setting import Setting
from warroom.rules.grid.book.state import Phase, State
from warroom.rules.grid.book.unit_action import ChooseAction
from warroom.rules.grid.interface import acts, aid, musters, picture, survivors, wording
from warroom.rules.grid.interface.deployment import DeploymentForm
from warroom.rules.grid.interface.events import GridEvents
from warroom.rules.grid.interface.form_fields import numbered
from warroom.rules.grid.interface.forms import PursuitForm
from warroom.rules.grid.interface.guide import GUIDE
from warroom.rules.grid.interface.pointing import BoardActionForm
from warroom.rules.grid.scenario import fielding
from warroom.rules.grid.scenario.model import Scenario
from warroom.rules.grid.tactics import appraisal, drill, policies, survey, what_if

ChooseDeployment.assemble(DeploymentForm, policies.DEPLOYMENT)
ChooseAction.assemble(BoardActionForm, policies.ACTION)
ChoosePursuit.assemble(PursuitForm, policies.PURSUIT)


class Grid(FieldsArmies[State], HasCharacters[State], HasEvents[State], RuleSet[Scenario, State]):
    title = "Mass Combat"
    credit = "the blog We Burn Down the Inn"
    guide = GUIDE
    revision = 2
    scenario_model = Scenario
    state_type = State
    events_use = GridEvents
    event_kinds = wording.KINDS
    qualities = ("poor", "regular", "veteran", "elite")
    round_name = "turn"
    second_thoughts_cost = 6
    drill_habits = drill.DESCRIPTION

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self.setting = Setting(scenario, compiled(scenario, situations.TESTS))
        self._pictures = picture.Pictures()
        self.pace, self.foresight = 3500, min(32, 2 * len(self.setting.stats))
        self.trials = max(10, min(400, 4800 // len(self.setting.stats)))

    def __reduce__(self) -> tuple[type["Grid"], tuple[Scenario]]:
        """What it remembers of the map is made afresh in another process."""
        return type(self), (self.scenario,)

    @classmethod
    def field(cls, battle: ArmyBattle) -> Fielded:
        return fielding.field(battle)

    def battlefield(self, state: State) -> Battlefield:
        return Battlefield(self.setting, state)

    def event_hooks(self, stated: Scenario) -> GridEvents:
        return GridEvents(self.setting)

    def start(self) -> State:
        return self.settle(self.setting.start, QuickTable(Random(0)))

    def beat(self, state: State, table: Table) -> State:
        return turn.play(Battlefield(self.setting, state), table)

    def settle(self, state: State, table: Table) -> State:
        if state.outcome:
            return state
        return turn.settle(self.battlefield(state), table, state.place, state.beats)

    def migrate(self, state: Any, revision: int) -> Any:
        return migrations.from_revision_1(state)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def clock(self, state: State) -> Clock:
        now, acting = state.turn, state.phase is Phase.FIGHTING and not state.pending
        acting = acting and not state.outcome
        key = f"{now}/unit {state.order[state.place] + 1}" if acting else f"{now}/{state.beats}"
        return Clock(key, f"Turn {now}" if now else "Setting up", now)

    def rounds(self, state: State) -> int:
        fought_out = state.outcome and state.outcome.reason is not Reason.WITHDREW
        return state.turn - (state.phase is Phase.FIGHTING and not (state.place or fought_out))

    def fleeing(self, state: State) -> list[str]:
        return [unit.id for unit in state.units if unit.fleeing]

    def losses(self, state: State) -> tuple[float, float]:
        """Those who fled the field are lost to the battle as well, but not those who left."""
        lost = [-fighters for fighters in state.forces.fighters]
        for unit in state.units:
            lost[unit.side] += (unit.greatest or unit.full) - (unit.strength - unit.survivors)
        return lost[0], lost[1]

    def board(self) -> Board:
        return self.setting.land.board()

    def picture(self, state: State) -> Picture:
        return self._pictures.of(self.battlefield(state))

    def profile(self, known: State, unit: str) -> Profile:
        field = self.battlefield(known)
        return picture.profile(field, found) if (found := numbered(field, unit)) else Profile()

    def muster(self, state: State) -> tuple[Muster, Muster]:
        field = self.battlefield(state)
        return musters.figures(field, 0), musters.figures(field, 1)

    def acts(self, state: State, unit: str | None) -> Sequence[Act[State]]:
        found = numbered(field := self.battlefield(state), unit)
        return [*acts.offered(field, found)] if found or not unit else []

    def advantage(self, state: State) -> float:
        return appraisal.advantage(self.battlefield(state))

    def survey(self, known: State, side: Side) -> Survey:
        return survey.survey(self.battlefield(known), side)

    def share_alive(self, state: State, side: Side) -> float:
        units = [unit for unit in state.units if unit.side == side]
        return sum(unit.strength for unit in units) / sum(unit.full for unit in units)

    def retreat(self, state: State, side: Side) -> Act[State]:
        return acts.withdraw(self.battlefield(state), side)

    def survivors(self, state: State) -> tuple[Roster, Roster]:
        field = self.battlefield(state)
        return survivors.roster(field, 0), survivors.roster(field, 1)

    def aftermath(self, state: State, side: Side) -> dict[str, object]:
        return survivors.aftermath(self.battlefield(state), side)

    def guess_army(self, state: State, side: Side) -> Guessed:
        return survivors.guess_army(self.battlefield(state), side)

    @property
    def character_options(self) -> CharacterOptions:
        return self.scenario.options

    def character_sheets(self) -> Sequence[Character]:
        return self.setting.sheets

    def posts(self, state: State) -> Sequence[Post]:
        return [*characters.posts(self.battlefield(state))]

    def exploit_round(self, state: State) -> int:
        return state.turn

    def aims(self, known: State, post: Post) -> Sequence[Aim]:
        return characters.aims(self.battlefield(known), post)

    def worth(self, known: State, post: Post, steps: Steps) -> str:
        return str(characters.effect(self.battlefield(known), post, steps))

    def take_steps(self, state: State, post: Post, steps: Steps, table: Table) -> State:
        return characters.take_steps(self.battlefield(state), post, steps, table)

    def join_friends(self, state: State, post: Post) -> State:
        return characters.join_friends(self.battlefield(state), post)

    def aid(self) -> Sequence[Fact | Sheet]:
        return aid.aid(self.setting)

    def warnings(self) -> Sequence[str]:
        return [*musters.warnings(self.battlefield(self.setting.start))]

    def what_ifs(self, state: State) -> Sequence[WhatIf[State]]:
        return [*what_if.what_ifs(state)]
