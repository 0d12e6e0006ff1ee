"""The rule set as the engine sees it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from warroom.armies.battles import ArmyBattle
from warroom.armies.characters.hooks import Aim, HasCharacters, Post, Steps
from warroom.armies.characters.model import Character, CharacterOptions
from warroom.armies.hooks import Fielded, FieldsArmies, Guessed
from warroom.engine.acts import Act
from warroom.engine.board import Board
from warroom.engine.choices import Choice
from warroom.engine.events import Event, Outcome
from warroom.engine.forms import Values
from warroom.engine.mapless import BeatContext, Opponent
from warroom.engine.miniatures import Combined, PlayedWithMiniatures
from warroom.engine.picture import Fact, Picture, Sheet
from warroom.engine.plans.survey import Survey
from warroom.engine.previews import Profile
from warroom.engine.ruleset import Clock, Muster, Roster, RuleSet, WhatIf
from warroom.engine.seats import SIDES, Side
from warroom.engine.table import Table
from warroom.events.hooks import HasEvents
from warroom.mechanics.house_rules import compiled
from warroom.rules.orders.book import decisions, migrations, questions, setup, turn
from warroom.rules.orders.book.house import exploits, lengths
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.situations import TESTS
from warroom.rules.orders.book.state import State
from warroom.rules.orders.interface import (
    acts,
    aid,
    forms,
    musters,
    picture,
    survivors,
    table_work,
    wording,
)
from warroom.rules.orders.interface.combined import combined
from warroom.rules.orders.interface.events import OrdersEvents
from warroom.rules.orders.interface.guide import GUIDE
from warroom.rules.orders.interface.order_forms import (
    ActAloneForm,
    CommandForm,
    DeployForm,
    MoveCharacterForm,
)
from warroom.rules.orders.scenario import duels, fielding
from warroom.rules.orders.scenario.model import Scenario
from warroom.rules.orders.tactics import appraisal, drill, policies, survey, what_if
from warroom.rules.orders.tactics.mapless import OrdersOpponent

decisions.Deploy.assemble(DeployForm, policies.DEPLOY)
decisions.ActAlone.assemble(ActAloneForm, policies.ACT_ALONE)
decisions.Command.assemble(CommandForm, policies.COMMAND)
decisions.MoveCharacter.assemble(MoveCharacterForm, policies.MOVE_CHARACTER)
questions.React.assemble(forms.ReactForm, policies.REACT)
questions.Aim.assemble(forms.AimForm, policies.AIM)
questions.Possible.assemble(forms.PossibleForm)
questions.Holder.assemble(forms.HolderForm)
questions.WhichUnits.assemble(forms.WhichUnitsForm, policies.WHICH_UNITS)
questions.Arrival.assemble(forms.ArrivalForm, policies.ARRIVAL)
questions.Losses.assemble(forms.LossesForm)
questions.Aftermath.assemble(forms.AftermathForm, policies.AFTERMATH)


class Orders(
    FieldsArmies[State],
    HasCharacters[State],
    HasEvents[State],
    PlayedWithMiniatures[State],
    RuleSet[Scenario, State],
):
    title = "Orders"
    credit = 'The command system of "Writing a War Game", attributed to the blog Woehammer'
    guide = GUIDE
    revision = 2
    scenario_model = setup.DeployableScenario
    state_type = State
    events_use = OrdersEvents
    event_kinds = wording.KINDS
    qualities = ("rabble", "regular", "veteran", "elite")
    scale_name = "stand"
    round_name = "turn"
    loss_name = "stands"
    trials = 200
    aftermath_keys = (questions.Trapped.key, "/aim")
    drill_habits = drill.DESCRIPTION

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self.setting = Setting(scenario, compiled(scenario, TESTS))
        if not scenario.options.fighting:
            self.needs_people = (
                "The players settle this scenario's fighting by rules of their own. "
                "For bots or odds, give it a map and `fighting: yes`."
            )
        elif scenario.table is None:
            self.needs_people = (
                "This scenario has no map, so the players must say who is in range. "
                "A bot can play against a person. For odds or two bots, add a `table`."
            )
            self.has_opponent = True
        self._start = turn.begin(setup.first_state(scenario.sides, self.setting), self.setting)
        units, tokens = len(self._start.units), sum(c.allowance for c in self._start.characters)
        self.pace, self.foresight = max(70_000 // units, 1), tokens + 1
        self.second_thoughts_cost = 4 * (self.foresight + 1)

    def __reduce__(self) -> tuple[type["Orders"], tuple[Scenario]]:
        """Worker processes are sent the scenario, and none of the caches."""
        return type(self), (self.scenario,)

    @classmethod
    def field(cls, battle: ArmyBattle) -> Fielded:
        return fielding.field(battle)

    def event_hooks(self, stated: Scenario) -> OrdersEvents:
        return OrdersEvents(self.setting)

    def start(self) -> State:
        return self._start

    def beat(self, state: State, table: Table) -> State:
        after = turn.play(state, self.setting, table)
        after = turn.move_on(replace(after, beats=state.beats + 1), self.setting, table)
        return lengths.renewed(after, state, self.setting) if self.setting.house else after

    def settle(self, state: State, table: Table) -> State:
        return lengths.renewed(turn.move_on(state, self.setting, table), None, self.setting)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def clock(self, state: State) -> Clock:
        label = f"Turn {state.turn}, {state.phase}" if state.turn else "Deployment"
        return Clock(str(state.beats + 1), label, state.turn)

    def rounds(self, state: State) -> int:
        return state.turn

    def losses(self, state: State) -> tuple[float, float]:
        lost = [0, 0]
        for unit in state.units:
            lost[unit.side] += unit.dead
        return lost[0], lost[1]

    def board(self) -> Board | None:
        return self.scenario.table.board() if self.scenario.table else None

    def picture(self, state: State) -> Picture:
        return picture.picture(state, self.setting)

    def profile(self, known: State, unit: str) -> Profile:
        return picture.profile(known, unit, self.setting)

    def combined(self, choice: Choice[Any]) -> Combined[Any] | None:
        return combined(choice)

    def table_work(self, known: State, given: Values, events: Sequence[Event]) -> Sequence[str]:
        return [*table_work.table_work(known, self.setting, given, events)]

    def roll_call(self, known: State) -> Mapping[str, Sequence[str]]:
        return table_work.roll_call(known)

    def muster(self, state: State) -> tuple[Muster, Muster]:
        first, second = (musters.figures(state, s, self._start, self.setting) for s in SIDES)
        return first, second

    def warnings(self) -> Sequence[str]:
        return [*musters.warnings(self._start, self.scenario, self.setting)]

    def acts(self, state: State, unit: str | None) -> Sequence[Act[State]]:
        return [*acts.acts(state, unit, self.setting)]

    def advantage(self, state: State) -> float:
        return appraisal.advantage(state, self.setting)

    def judge(self, start: State) -> Callable[[State], float | None] | None:
        return appraisal.judge(start, self.setting)

    def survey(self, known: State, side: Side) -> Survey | None:
        return survey.survey(known, side, self.setting) if self.setting.ground else None

    def opponent(self, context: BeatContext) -> Opponent[State]:
        return OrdersOpponent(context, self.setting)

    def what_ifs(self, state: State) -> Sequence[WhatIf[State]]:
        return [*what_if.what_ifs(state, self.setting)]

    def share_alive(self, state: State, side: Side) -> float:
        full = sum([unit.full for unit in state.units if unit.side == side])
        return 1 - self.losses(state)[side] / full

    def retreat(self, state: State, side: Side) -> Act[State]:
        return acts.withdraw(state, side, self.setting)

    def prices(self) -> Mapping[str, int]:
        return duels.prices(self.scenario)

    def duel(
        self, first: str, second: str, points: int, prices: Mapping[str, int] | None = None
    ) -> dict[str, object]:
        return duels.duel(self.scenario, first, second, points, prices or {})

    def survivors(self, state: State) -> tuple[Roster, Roster]:
        scenario = self.scenario
        return survivors.roster(state, 0, scenario), survivors.roster(state, 1, scenario)

    def aftermath(self, state: State, side: Side) -> dict[str, object]:
        return survivors.aftermath(state, side, self.scenario)

    def guess_army(self, state: State, side: Side) -> Guessed:
        return survivors.guess_army(state, side, self.scenario)

    @property
    def character_options(self) -> CharacterOptions:
        return self.scenario.options

    def character_sheets(self) -> Sequence[Character]:
        return self.setting.sheets

    def posts(self, state: State) -> Sequence[Post]:
        return [*exploits.posts(state, self.setting)]

    def exploit_round(self, state: State) -> int:
        return state.turn

    def aims(self, known: State, post: Post) -> Sequence[Aim]:
        return exploits.aims(known, post, self.setting)

    def worth(self, known: State, post: Post, steps: Steps) -> str:
        return str(exploits.effect(known, post, steps, self.setting))

    def take_steps(self, state: State, post: Post, steps: Steps, table: Table) -> State:
        return exploits.take_steps(state, post, steps, self.setting, table)

    def join_friends(self, state: State, post: Post) -> State:
        return exploits.join_friends(state, post)

    def stand_down(self, state: State, post: Post, table: Table) -> State:
        after = exploits.stand_down(state, post, table)
        return state if after is state else self.settle(after, table)

    def migrate(self, state: Any, revision: int) -> Any:
        return migrations.from_revision_1(state) if revision == 1 else state

    def aid(self) -> Sequence[Fact | Sheet]:
        return [*aid.aid(self.setting)]
