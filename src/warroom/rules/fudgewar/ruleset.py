"""The rule set as the engine sees it."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any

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
from warroom.engine.seats import Side
from warroom.engine.simulation import QuickTable
from warroom.engine.table import Table
from warroom.events.hooks import HasEvents
from warroom.mechanics.house_rules import compiled
from warroom.rules.fudgewar.book import (
    ambush,
    characters,
    decisions,
    migrations,
    observations,
    turn,
)
from warroom.rules.fudgewar.book.house_rules.situations import TESTS
from warroom.rules.fudgewar.book.setting import Setting
from warroom.rules.fudgewar.book.setup import starting_state
from warroom.rules.fudgewar.book.state import Phase, State
from warroom.rules.fudgewar.interface import (
    acts,
    aid,
    duels,
    edits,
    musters,
    picture,
    profile,
    regiments,
    survivors,
    table_work,
    wording,
)
from warroom.rules.fudgewar.interface.events import FudgeWarEvents
from warroom.rules.fudgewar.interface.forms import observations as asking
from warroom.rules.fudgewar.interface.forms.action import ActionForm
from warroom.rules.fudgewar.interface.forms.combined import combined
from warroom.rules.fudgewar.interface.forms.deployment import AdvantageForm, DeployForm
from warroom.rules.fudgewar.interface.forms.movement import MoveByHandForm, MoveForm
from warroom.rules.fudgewar.interface.guide import GUIDE
from warroom.rules.fudgewar.scenario import fielding
from warroom.rules.fudgewar.scenario.model import Scenario
from warroom.rules.fudgewar.tactics import appraisal, exchange, guessing, policies, survey, what_if
from warroom.rules.fudgewar.tactics.mapless import FudgeWarOpponent

NEEDS_A_MAP = (
    "This scenario has no map: it is played beside real miniatures, and asks for distances and "
    "cover. A bot can play against a person. Add a `table` for two bots, or to reckon its odds."
)

decisions.Advantage.assemble(AdvantageForm, policies.ADVANTAGE)
decisions.Deploy.assemble(DeployForm, policies.DEPLOY)
decisions.Move.assemble(MoveForm, policies.MOVE)
decisions.MoveByHand.assemble(MoveByHandForm, policies.MOVE_BY_HAND)
decisions.ChooseAction.assemble(ActionForm, policies.ACTION)
observations.Range.assemble(asking.RangeForm, policies.OBSERVE)
observations.UnderBlast.assemble(asking.UnderBlastForm, policies.OBSERVE)
observations.WhereTheyStand.assemble(asking.WhereTheyStandForm, policies.OBSERVE)
observations.LeaderInReach.assemble(asking.LeaderInReachForm, policies.OBSERVE)
observations.WhereTheyRan.assemble(asking.WhereTheyRanForm, policies.OBSERVE)
observations.WhoHolds.assemble(asking.WhoHoldsForm, policies.OBSERVE)


class FudgeWar(
    FieldsArmies[State],
    HasCharacters[State],
    HasEvents[State],
    PlayedWithMiniatures[State],
    RuleSet[Scenario, State],
):
    title = "FudgeWar"
    credit = "John Parker"
    guide = GUIDE
    revision = 2
    scenario_model = Scenario
    state_type = State
    events_use = FudgeWarEvents
    event_kinds = wording.KINDS
    scale_name = "figure"
    round_name = "turn"
    loss_name = "figures"
    trials = 200
    aftermath_keys = ("/leader", "blast")
    drill_habits = policies.DESCRIPTION

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self.setting = Setting(scenario, compiled(scenario, TESTS))
        self._pictures = picture.PictureCache(self.setting)
        self.needs_people = "" if self.setting.mapped else NEEDS_A_MAP
        self.has_opponent = not self.setting.mapped
        figures = sum(unit.count for unit in self.setting.units.values())
        squads = sum(not unit.squad for unit in self.setting.units.values())
        self.pace, self.foresight = 600_000 // (figures + 100), min(60, squads + 6)

    def __reduce__(self) -> tuple[type["FudgeWar"], tuple[Scenario]]:
        """Worker processes are sent the scenario, and none of the caches."""
        return type(self), (self.scenario,)

    @classmethod
    def field(cls, battle: ArmyBattle) -> Fielded:
        return fielding.field(battle)

    def guess_army(self, state: State, side: Side) -> Guessed:
        return regiments.guess_army(self.setting, state, side)

    @property
    def character_options(self) -> CharacterOptions:
        return self.scenario.options

    def character_sheets(self) -> Sequence[Character]:
        return self.setting.sheets

    def posts(self, state: State) -> Sequence[Post]:
        return [*characters.posts(self.setting, state)] if self.setting.sheets else []

    def exploit_round(self, state: State) -> int:
        return state.turn

    def aims(self, known: State, post: Post) -> Sequence[Aim]:
        return characters.aims(self.setting, known, post)

    def worth(self, known: State, post: Post, steps: Steps) -> str:
        return str(characters.effect(self.setting, known, post, steps))

    def take_steps(self, state: State, post: Post, steps: Steps, table: Table) -> State:
        return characters.take_steps(self.setting, state, post, steps, table)

    def join_friends(self, state: State, post: Post) -> State:
        return characters.join_friends(self.setting, state, post)

    def stand_down(self, state: State, post: Post, table: Table) -> State:
        after = characters.stand_down(self.setting, state, post, table)
        return state if after is state else self.settle(after, table)

    @cached_property
    def _start(self) -> State:
        return self.settle(starting_state(self.setting), QuickTable(Random(0)))

    def event_hooks(self, stated: Scenario) -> FudgeWarEvents:
        return FudgeWarEvents(self.setting, stated)

    def start(self) -> State:
        return self._start

    def beat(self, state: State, table: Table) -> State:
        after = turn.beat(self.setting, state, table)
        return turn.go_on(self.setting, after.but(beats=state.beats + 1), table)

    def settle(self, state: State, table: Table) -> State:
        return turn.go_on(self.setting, ambush.spot(self.setting, state, table), table)

    def migrate(self, state: Any, revision: int) -> Any:
        return migrations.migrate(state)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def clock(self, state: State) -> Clock:
        label = f"Turn {state.turn}, {state.phase}" if state.turn else "Deployment"
        return Clock(str(state.beats), label, state.turn)

    def rounds(self, state: State) -> int:
        begun = state.phase is not Phase.DEPLOYMENT and state.outcome is None
        return state.turn - begun

    def fleeing(self, state: State) -> list[str]:
        return [figure.id for figure in state.figures if figure.fleeing]

    def losses(self, state: State) -> tuple[float, float]:
        lost = [each.side for each in state.figures if each.dead]
        return lost.count(0), lost.count(1)

    def picture(self, state: State) -> Picture:
        return self._pictures.picture(state)

    def board(self) -> Board | None:
        return self.scenario.table.board() if self.scenario.table else None

    def profile(self, known: State, unit: str) -> Profile:
        return profile.profile(self.setting, known, unit)

    def combined(self, choice: Choice[Any]) -> Combined[Any] | None:
        return combined(choice)

    def table_work(self, known: State, given: Values, events: Sequence[Event]) -> Sequence[str]:
        return [*table_work.table_work(self.setting, known, events)]

    def roll_call(self, known: State) -> Mapping[str, Sequence[str]]:
        return table_work.roll_call(self.setting, known)

    def muster(self, state: State) -> tuple[Muster, Muster]:
        return musters.figures(self.setting, state, 0), musters.figures(self.setting, state, 1)

    def survivors(self, state: State) -> tuple[Roster, Roster]:
        return survivors.roster(self.setting, state, 0), survivors.roster(self.setting, state, 1)

    def aftermath(self, state: State, side: Side) -> Mapping[str, object]:
        return survivors.aftermath(self.setting, state, side)

    def carried_over(self, state: State, side: Side) -> Mapping[str, object]:
        return survivors.carried_over(self.setting, state, side)

    def warnings(self) -> Sequence[str]:
        return [*musters.warnings(self.setting, self.start())]

    def aid(self) -> Sequence[Fact | Sheet]:
        return aid.aid(self.setting)

    def acts(self, state: State, unit: str | None) -> Sequence[Act[State]]:
        if unit is None:
            return [*acts.acts(self.setting, state)]
        return [*edits.edits(self.setting, state, state[unit])] if unit in state else []

    def known(self, state: State, side: Side | None) -> State:
        return ambush.known(state, side)

    def imagine(self, known: State, side: Side | None, rng: Random) -> State:
        return guessing.imagine(self.setting, known, side, rng)

    def advantage(self, state: State) -> float:
        return appraisal.advantage(self.setting, state)

    def judge(self, start: State) -> Callable[[State], float | None] | None:
        return exchange.judge(self.setting, start)

    def survey(self, known: State, side: Side) -> Survey | None:
        return survey.survey(self.setting, known, side) if self.setting.mapped else None

    def opponent(self, context: BeatContext) -> Opponent[State]:
        return FudgeWarOpponent(context, self.setting)

    def share_alive(self, state: State, side: Side) -> float:
        alive = [each.alive for each in state.army(side)]
        return sum(alive) / (len(alive) or 1)

    def retreat(self, state: State, side: Side) -> Act[State]:
        return acts.withdraw(self.setting, side)

    def prices(self) -> Mapping[str, int]:
        return duels.prices(self.setting)

    def duel(
        self, first: str, second: str, points: int, prices: Mapping[str, int] | None = None
    ) -> dict[str, object]:
        return duels.duel(self.setting, first, second, points, prices or {})

    def what_ifs(self, state: State) -> Sequence[WhatIf[State]]:
        return [*what_if.what_ifs(state)]
