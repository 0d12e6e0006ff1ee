"""A war as the engine sees it: the same hooks as a battle's, with a side for each faction."""

from collections.abc import Sequence
from random import Random

from warroom.armies import house_rules
from warroom.campaign.book import ending, secrets, setup, turn
from warroom.campaign.book.battles import GiveResult
from warroom.campaign.book.commands import ChooseOrders
from warroom.campaign.book.contact import ChooseStance
from warroom.campaign.book.state import State, Step
from warroom.campaign.book.war import Setting, War
from warroom.campaign.interface import acts, edits, musters, picture, wording
from warroom.campaign.interface.events import WarEvents
from warroom.campaign.interface.forms import OrdersForm, ResultForm, StanceForm
from warroom.campaign.scenario.model import Campaign
from warroom.campaign.tactics import commander, policies
from warroom.engine.acts import Act
from warroom.engine.board import Board
from warroom.engine.events import Outcome
from warroom.engine.picture import Picture
from warroom.engine.previews import Profile
from warroom.engine.ruleset import Clock, Muster, RuleSet
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.events.hooks import HasEvents
from warroom.play.registry import declared_by

ChooseOrders.assemble(OrdersForm, policies.ORDERS)
ChooseStance.assemble(StanceForm, policies.STANCE)
GiveResult.assemble(ResultForm, policies.RESULT)

DAYS_BETWEEN_WHOLE_STATES = 10


class WarRules(HasEvents[State], RuleSet[Campaign, State]):
    title, credit = "Campaign", "warroom, with the marches of yfb"
    scenario_model, state_type, event_kinds = Campaign, State, wording.KINDS
    round_name, loss_name, drill_habits = "day", "people", commander.DESCRIPTION
    hides_who_is_asked = True
    events_use = WarEvents

    def __init__(self, scenario: Campaign) -> None:
        super().__init__(scenario)
        self.setting = Setting(scenario)
        self._start = setup.start(self.setting)

    def __reduce__(self) -> tuple[type["WarRules"], tuple[Campaign]]:
        """What it remembers of the map is made afresh in another process."""
        return type(self), (self.scenario,)

    def war(self, state: State) -> War:
        return War(self.setting, state)

    def event_hooks(self, stated: Campaign) -> WarEvents:
        return WarEvents(self.setting, stated)

    def start(self) -> State:
        return self._start

    def warnings(self) -> Sequence[str]:
        war, campaign, found = self.war(self._start), self.scenario, []
        for side, faction in enumerate(campaign.factions):
            victim = campaign.side_called(faction.betrays.ally) if faction.betrays else None
            if victim is not None and side not in war.factions[victim].friends:
                names = faction.name, campaign.side_names[victim]
                found.append("{} cannot betray {}, which is not its ally.".format(*names))
        if ending.outcome(war, last_day=False):
            found.append("All the factions are allies, so the war will end on its first day.")
        declared = declared_by(campaign.rules)
        unfit = house_rules.left_out(declared, campaign.house_rules)
        return found + [house_rules.why_left_out(declared, each, campaign.rules) for each in unfit]

    def beat(self, state: State, table: Table) -> State:
        return turn.play(self.war(state), table)

    def settle(self, state: State, table: Table) -> State:
        ending.strike_off_the_beaten(war := self.war(state), table)
        war.set(outcome=ending.outcome(war, last_day=False))
        return war.frozen()

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def clock(self, state: State) -> Clock:
        step = "end" if state.outcome else state.step
        return Clock(
            f"{state.day}/{step}", f"Day {state.day}", state.day // DAYS_BETWEEN_WHOLE_STATES
        )

    def rounds(self, state: State) -> int:
        return state.day - (state.outcome is None or state.step is not Step.BATTLES)

    def losses(self, state: State) -> tuple[float, ...]:  # type: ignore[override]
        tallies = (each.tally for each in state.factions)
        return tuple(each.dead + each.deserted + each.captured + each.left for each in tallies)

    def board(self) -> Board:
        return picture.board(self.scenario.map)

    def picture(self, state: State) -> Picture:
        return picture.picture(self.war(state))

    def profile(self, known: State, unit: str) -> Profile:
        return musters.profile(self.war(known), unit)

    def muster(self, state: State) -> tuple[Muster, ...]:  # type: ignore[override]
        war = self.war(state)
        return tuple(musters.faction(war, side) for side in war.sides)

    def acts(self, state: State, unit: str | None) -> Sequence[Act[State]]:
        war = self.war(state)
        if unit is None:
            return [*edits.of_the_war(war)]
        if army := war.armies.get(unit):
            orders = acts.army_acts(war, army) if state.step is Step.ORDERS else ()
            return [*orders, *edits.of_an_army(war, army)]
        sites = (at for at in self.setting.sites if unit == picture.place_id(war, at))
        return [edits.of_a_place(war, at) for at in sites]

    def known(self, state: State, side: Side | None) -> State:
        return secrets.known(self.war(state), side)

    def imagine(self, known: State, side: Side | None, rng: Random) -> State:
        return secrets.imagined(known, side)
