"""The rule set as the engine sees it."""

from collections.abc import Sequence
from functools import lru_cache, partial
from random import Random
from typing import Any

from warroom.armies.battles import ArmyBattle
from warroom.armies.characters.hooks import Aim, HasCharacters, Post, Steps
from warroom.armies.characters.model import Character, CharacterOptions
from warroom.armies.hooks import Fielded, FieldsArmies, Guessed
from warroom.engine.acts import Act
from warroom.engine.bidding import Bidding
from warroom.engine.choices import Choice
from warroom.engine.events import Outcome
from warroom.engine.picture import Fact, Picture, Sheet
from warroom.engine.ruleset import Clock, Muster, Roster, RuleSet, WhatIf
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.events.hooks import HasEvents
from warroom.rules.yfb.book import (
    accounts,
    characters,
    decisions,
    facts,
    migrations,
    secrets,
    setup,
    spotlight,
    turn,
)
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.siege.orders import GiveOrders
from warroom.rules.yfb.book.state import Phase, State
from warroom.rules.yfb.interface import (
    acts,
    aid,
    exploits,
    forms,
    musters,
    picture,
    siege_forms,
    survivors,
)
from warroom.rules.yfb.interface.events import YfbEvents
from warroom.rules.yfb.interface.guide import GUIDE
from warroom.rules.yfb.scenario import fielding
from warroom.rules.yfb.scenario.model import Quality, Scenario
from warroom.rules.yfb.scenario.points import POINT
from warroom.rules.yfb.tactics import appraisal, endgames, guessing, policies, what_if

decisions.ChooseSpell.assemble(forms.SpellForm, policies.SPELL)
decisions.ChooseDispel.assemble(forms.DispelForm, policies.DISPEL)
decisions.ChooseBid.assemble(forms.BidForm, policies.BID)
decisions.AddDamage.assemble(forms.AddDamageForm, policies.ADD_DAMAGE)
decisions.Heal.assemble(forms.HealForm, policies.HEAL)
spotlight.Spotlight.assemble(forms.SpotlightForm, policies.SPOTLIGHT)
GiveOrders.assemble(siege_forms.OrdersForm, policies.ORDERS)


class Yfb(FieldsArmies[State], HasCharacters[State], HasEvents[State], RuleSet[Scenario, State]):
    title = "YAHQS for Battles"
    credit = "attributed to Nick Effingham"
    guide = GUIDE
    revision = 3
    sieges_last_days = True
    scenario_model = Scenario
    state_type = State
    events_use = YfbEvents
    event_kinds = facts.KINDS
    qualities = tuple(quality.value for quality in Quality)
    scale_name = "point of Might"
    loss_name = "Might"
    trials = 2500
    pace = 10_000
    enemy_wary_after = 2

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        self.setting = Setting.of(scenario)
        self._fallen = lru_cache(4096)(partial(musters.fallen, scenario=scenario))
        self.drill_habits = policies.FIELD_DRILL
        if scenario.siege:
            self.round_name, self.trials, self.pace, self.foresight = "day", 1000, 15_000, 100
            self.drill_habits += f" {policies.SIEGE_DRILL}"

    @classmethod
    def field(cls, battle: ArmyBattle) -> Fielded:
        return fielding.field(battle)

    def guess_army(self, state: State, side: Side) -> Guessed:
        return survivors.guess(state, side, self.scenario)

    @property
    def character_options(self) -> CharacterOptions:
        return self.scenario.options

    def character_sheets(self) -> Sequence[Character]:
        return [each for _, each in self.scenario.stated_characters()]

    def posts(self, state: State) -> Sequence[Post]:
        return [*characters.posts(state, self.scenario)]

    def exploit_round(self, state: State) -> int:
        return characters.exploit_round(state)

    def aims(self, known: State, post: Post) -> Sequence[Aim]:
        return characters.aims(known, post)

    def worth(self, known: State, post: Post, steps: Steps) -> str:
        after = characters.with_steps(known, post.side, steps)
        return exploits.effects(known, after, self.scenario.general(1 - post.side))

    def take_steps(self, state: State, post: Post, steps: Steps, table: Table) -> State:
        general = self.scenario.general(1 - post.side)
        return characters.take_steps(state, post, steps, general, self.setting, table)

    def join_friends(self, state: State, post: Post) -> State:
        """An army fights whole, so there is no other unit to join."""
        return state

    def event_hooks(self, stated: Scenario) -> YfbEvents:
        return YfbEvents(self.setting, self.scenario, stated)

    def start(self) -> State:
        return setup.start(self.scenario, self.setting)

    def beat(self, state: State, table: Table) -> State:
        return turn.beat(state, self.setting, table)

    def settle(self, state: State, table: Table) -> State:
        state = setup.under_house_rules(state, self.scenario, self.setting)
        return turn.settle(state, self.setting, table)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def clock(self, state: State) -> Clock:
        return turn.clock(state)

    def is_between_days(self, state: State) -> bool:
        return state.phase is Phase.DAWN

    def rounds(self, state: State) -> int:
        return state.siege.day if state.siege else state.rounds

    def losses(self, state: State) -> tuple[float, float]:
        return state.armies[0].lost / POINT, state.armies[1].lost / POINT

    def picture(self, state: State) -> Picture:
        return picture.picture(state, self.setting)

    def muster(self, state: State) -> tuple[Muster, Muster]:
        return musters.figures(state, 0, self.scenario), musters.figures(state, 1, self.scenario)

    def fallen(self, state: State) -> list[tuple[Side, int]]:
        first, second = map(accounts.numbers_only, state.armies)
        return self._fallen(first, state.fate(0)) + self._fallen(second, state.fate(1))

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

    def bidding(self, choice: Choice[Any]) -> Bidding | None:
        if not (isinstance(choice, decisions.ChooseBid) and policies.is_bluffing(choice)):
            return None
        from warroom.rules.yfb.tactics.bidding import Bids  # NumPy is slow to import.

        return Bids(choice)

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
