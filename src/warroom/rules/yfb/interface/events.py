"""What a scenario's events read from a battle, and do to it."""

from collections.abc import Hashable
from math import ceil

from msgspec.structs import replace

from warroom.armies.characters.model import names
from warroom.engine.seats import SIDES, Side
from warroom.engine.table import Table
from warroom.events.hooks import GENERAL, Bonus, EventHooks, Leader, Troops
from warroom.mechanics.leaving import gone_over
from warroom.rules.yfb.book import accounts, muster, turn
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.state import Arrival, Modifier, State
from warroom.rules.yfb.interface import acts
from warroom.rules.yfb.scenario.model import Scenario, Unit
from warroom.rules.yfb.scenario.points import POINT, halves

_MOST_REMEMBERED = 4096


class YfbEvents(EventHooks[State]):
    values = {"might": 1000, "morale": 1000}  # noqa: RUF012 (a class variable of the base)
    modifies_units = False

    def __init__(self, setting: Setting, scenario: Scenario, stated: Scenario) -> None:
        self._setting, self._scenario = setting, scenario
        self._troops: dict[Hashable, list[Troops]] = {}
        self.last_time = scenario.siege.relief if scenario.siege else None
        if not any(stated.stated_characters()):
            self.why_no_leader_falls = "here a general falls only to a player character's challenge"

    def time(self, state: State) -> int:
        return turn.clock(state).turn

    def troops(self, state: State, side: Side) -> list[Troops]:
        """An army that is known only by its bands has no units."""
        army, given = state.armies[side], self._scenario.sides[side]
        if army.began is None:
            return []
        # Sharing losses out is slow, and the same losses come up in trial after trial.
        key = side, army.began, army.full_might, army.losses, army.arrivals, army.settled
        if key not in self._troops:
            if len(self._troops) >= _MOST_REMEMBERED:
                self._troops.clear()
            units = zip(accounts.names(army, given), accounts.shares(army, given), strict=True)
            self._troops[key] = [
                Troops(str(place), (name,), share.standing, 0 if share.left else share.held)
                for place, (name, share) in enumerate(units)
            ]
        return self._troops[key]

    def share_lost(self, state: State, side: Side) -> float:
        return state.armies[side].lost / (state.armies[side].full_might or 1)

    def leaders(self, state: State) -> list[Leader]:
        return [
            Leader(
                str(side), side, (*filter(None, [name]), GENERAL), state.armies[side].general_out
            )
            for side in SIDES
            for name in [self._scenario.general(side)]
        ]

    def arrive(self, state: State, side: Side, entry: Unit, table: Table) -> State:
        might, magic = (ceil(POINT * of(entry)) for of in (muster.unit_might, muster.unit_magic))
        fear, characters = halves(entry.fear), names(entry.characters)
        name, tags = str(entry.name), entry.tags
        new = Arrival(name, might, entry.arm, magic, fear=fear, characters=characters, tags=tags)
        return acts.joined(state, side, new, self._setting, self._scenario, table)

    def change_sides(self, state: State, side: Side, key: str, to: Side, table: Table) -> State:
        offered = acts.leavings(state, state.armies[side], self._setting, self._scenario)
        act = next(each for each in offered if each.key.endswith(f"-{int(key) + 1}"))
        return gone_over(act, table)

    def modified(self, state: State, bonus: Bonus) -> State:
        first, points = state.rounds + 1, POINT * bonus.amount
        might, morale = (points, 0) if bonus.value == "might" else (0, points)
        given = Modifier(bonus.name, might, "", bonus.side, (), first, bonus.last(first))
        given = replace(given, morale=morale, public=True)
        return state.with_army(state.armies[bonus.side].modified(given))
