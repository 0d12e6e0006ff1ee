"""What a campaign's events read from the war, and do to it."""

from collections.abc import Callable, Sequence

from warroom.armies.characters.model import Health
from warroom.campaign.book import alliances, commands, setup
from warroom.campaign.book.state import State
from warroom.campaign.book.war import Setting, War
from warroom.campaign.interface import edits
from warroom.campaign.scenario.model import Campaign, FieldArmy
from warroom.engine.events import Event
from warroom.engine.forms import Filled
from warroom.engine.seats import Seen, Side
from warroom.engine.table import Table
from warroom.events.hooks import EventHooks, Leader, Troops
from warroom.text.wording import listed

_GONE = (Health.DEAD.value, Health.CAPTURED.value)


class WarEvents(EventHooks[State]):
    has_factions, counts_units_losses = True, False

    def __init__(self, setting: Setting, stated: Campaign) -> None:
        self._setting, self.last_time = setting, stated.days
        self.places = [each.name for each in stated.places]
        self._generals = [(s, a.general.name) for _, s, a in stated.armies() if a.general.name]

    def time(self, state: State) -> int:
        return state.day

    def troops(self, state: State, side: Side) -> list[Troops]:
        return [
            Troops(a.id, (a.name,), a.troops, a.troops) for a in state.armies if a.faction == side
        ]

    def share_lost(self, state: State, side: Side) -> float:
        tally = state.factions[side].tally
        everybody = tally.began + tally.joined - tally.left
        return (tally.dead + tally.deserted + tally.captured) / everybody if everybody else 0

    def fallen(
        self, state: State, side: Side, troops: Sequence[Troops], names: Sequence[str]
    ) -> bool:
        return any((side, name) in state.fallen for name in names)

    def leaders(self, state: State) -> list[Leader]:
        """A general falls with the army, and a player character on being killed or captured."""
        generals = [
            Leader(f"{side}/{name}", side, (name,), (side, name) in state.fallen)
            for side, name in self._generals
        ]
        characters = [
            Leader(each.name, each.faction, (each.name,), each.sheet.get("health") in _GONE)
            for each in state.people
        ]
        return generals + characters

    def holder(self, state: State, place: int) -> Side | None:
        return state.places[place].held_by

    def expect(self, event: str, side: Side) -> None:
        self._setting.expected.append((event, side))

    def witnesses(self, sides: Sequence[Side]) -> Sequence[Side]:
        return sides

    def _changed(self, state: State, change: Callable[[War], None], table: Table) -> State:
        apply = edits.applied(War(self._setting, state), lambda war, filled, table: change(war))
        return apply(Filled({}), table)

    def arrive(self, state: State, side: Side, entry: FieldArmy, table: Table) -> State:
        def change(war: War) -> None:
            army = edits.muster_army(war, side, entry, table)
            if entry.orders:
                commands.give(war, army, setup.first_order(war.setting.campaign, entry.orders))

        return self._changed(state, change, table)

    def change_sides(self, state: State, side: Side, key: str, to: Side, table: Table) -> State:
        return self._changed(state, lambda w: edits.leave(w, w.armies[key], to, table), table)

    def change_alliance(self, state: State, side: Side, to: Side, table: Table) -> State:
        """House: a faction that changes sides has its new ally's friends, and no others."""

        def change(war: War) -> None:
            friends = [each for each in war.sides if each != side and war.friendly(to, each)]
            for other in war.sides:
                if other != side:
                    alliances.declare(war, side, other, allied=other in friends)
                war.change_faction(other, alerted=True)
            names = war.setting.names
            text = f"{names[side]} is now the ally of {listed(names[e] for e in friends)} alone."
            table.tell(lambda: Event("alliance", text, Seen.ALL))

        return self._changed(state, change, table)
