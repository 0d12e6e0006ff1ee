"""A war while a rule changes it."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

from msgspec.structs import replace

from warroom.campaign.book.country import Country
from warroom.campaign.book.state import Army, Faction, Holding, Order, State
from warroom.campaign.scenario.model import Campaign, Place
from warroom.engine.board import Point
from warroom.engine.facts import RuleFact
from warroom.engine.seats import Side
from warroom.engine.table import Table


class Setting:
    """What play never changes."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.options = campaign, campaign.options
        self.country, self.names = Country(campaign.map), campaign.side_names
        self.sites = [campaign.map.hex(each.at) for each in campaign.places]
        self.place_numbers = {at: number for number, at in enumerate(self.sites)}
        self.expected: list[tuple[str, Side]] = []
        """The events that are known to bring a faction an army on some day."""

    def place(self, at: Point) -> Place | None:
        number = self.place_numbers.get(at)
        return None if number is None else self.campaign.places[number]

    def where(self, at: Point) -> str:
        """The name of the place in a hex, or else of the hex."""
        return place.name if (place := self.place(at)) else self.campaign.map.name(at)


class WarFact(RuleFact):
    setting: Setting
    told_to: tuple[Side, ...]
    """The factions that learn of it."""

    alerts: ClassVar[bool] = False
    """They may want to give new orders."""


class War:
    """It starts from a state, which it never alters. `frozen` gives the next one."""

    def __init__(self, setting: Setting, state: State) -> None:
        self.setting, self.state = setting, state
        self.options, self.country = setting.options, setting.country
        self.armies = {each.id: each for each in state.armies}
        self.factions, self.places = [*state.factions], [*state.places]
        self.sides = range(len(self.factions))

    @property
    def day(self) -> int:
        return self.state.day

    def frozen(self) -> State:
        armies, places = tuple(self.armies.values()), tuple(self.places)
        return replace(self.state, armies=armies, factions=tuple(self.factions), places=places)

    def set(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def change(self, army: Army, **changes: Any) -> Army:
        """Changes the army as it now is, however old a copy of it is given."""
        changed = self.armies[army.id] = replace(self.armies[army.id], **changes)
        return changed

    def halt(self, army: Army, **changes: Any) -> Army:
        """As `change`, and it gives up its order and its route."""
        return self.change(army, order=Order(), route=(), progress=0, **changes)

    def change_faction(self, side: Side, **changes: Any) -> Faction:
        self.factions[side] = replace(self.factions[side], **changes)
        return self.factions[side]

    def count(self, side: Side, **people: int) -> None:
        """Adds to a faction's tally."""
        tally = self.factions[side].tally
        sums = {key: getattr(tally, key) + number for key, number in people.items()}
        self.change_faction(side, tally=replace(tally, **sums))

    def next_number(self, side: Side) -> int:
        return self.change_faction(side, raised=self.factions[side].raised + 1).raised

    def holding(self, at: Point) -> Holding | None:
        number = self.setting.place_numbers.get(at)
        return None if number is None else self.places[number]

    def each_place(self) -> Iterator[tuple[Place, Point, Holding]]:
        """Each place as it is stated, with its hex and how it stands."""
        return zip(self.setting.campaign.places, self.setting.sites, self.places, strict=True)

    def change_place(self, at: Point, **changes: Any) -> None:
        number = self.setting.place_numbers[at]
        self.places[number] = replace(self.places[number], **changes)

    def present(self, at: Point) -> list[Army]:
        """Those in a hex, but for any that only sail through it."""
        return [each for each in self.armies.values() if each.at == at and not each.away]

    def by_hex(self) -> dict[Point, list[Army]]:
        found: dict[Point, list[Army]] = {}
        for army in self.armies.values():
            if not army.away:
                found.setdefault(army.at, []).append(army)
        return found

    def friendly(self, one: Side, other: Side | None) -> bool:
        """Two factions are allies only while each holds the other to be one."""
        if other is None or one == other:
            return one == other
        return other in self.factions[one].friends and one in self.factions[other].friends

    def declared_allies(self, side: Side) -> list[Side]:
        """Those that everybody knows of."""
        return [sum(pair) - side for pair in self.state.declared if side in pair]

    def is_friendly_place(self, at: Point, side: Side) -> bool:
        return (holding := self.holding(at)) is not None and self.friendly(side, holding.held_by)

    def has_walls_for(self, at: Point, side: Side) -> bool:
        place = self.setting.place(at)
        return bool(place and place.walls) and self.is_friendly_place(at, side)

    def with_allies(self, *sides: Side) -> tuple[Side, ...]:
        """These factions, and all who share their news.

        House: allies share news, and so does a traitor until the treachery is known.
        """
        return tuple(
            each
            for each in self.sides
            if any(
                self.friendly(each, side)
                or (min(each, side), max(each, side)) in self.state.declared
                for side in sides
            )
        )

    def tell(self, table: Table, kind: type[WarFact], to: Iterable[Side], *details: Any) -> None:
        told_to = tuple(to)
        table.tell(kind(self.setting, told_to, *details))
        for side in told_to * kind.alerts:
            self.change_faction(side, alerted=True)
