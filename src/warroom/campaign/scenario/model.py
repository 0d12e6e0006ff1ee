"""A campaign as a file gives it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from warroom.armies.characters.model import Character, sheet_problems
from warroom.armies.fields import Walls
from warroom.armies.house_rules import words_of
from warroom.armies.model import Army, Kind
from warroom.campaign.scenario.options import Options
from warroom.campaign.scenario.region import Region
from warroom.engine.board import Point
from warroom.engine.display.liveries import Livery, liveries_among
from warroom.engine.errors import Path, Problem
from warroom.engine.models import TROOPS_LIMIT, WHOLE, Model, Name, Names, YesNo
from warroom.engine.scenario import CAMPAIGN, NamedSide, repeated_names
from warroom.engine.seats import MOST_SIDES
from warroom.events.model import ScenarioWithEvents
from warroom.text.parsing import plain, suggest
from warroom.text.wording import quoted

MOST_ARMIES, MOST_PLACES, MOST_DAYS, _MOST_PROBLEMS = 200, 500, 3650, 30

Day = Annotated[int, Field(ge=1, le=MOST_DAYS), WHOLE]
Food = Annotated[int, Field(ge=0, le=MOST_DAYS), WHOLE]


class Place(Model):
    name: Name
    at: Name
    """Its hex, such as H3."""
    walls: Walls | None = None
    """From 5 for a palisade to 20 for a great fortress. Left out, it has none."""
    food: Food = 20
    """The days for which it can stand a siege. Friendly armies fill up from it."""
    worth: Annotated[int, Field(ge=0, le=100), WHOLE] = 1
    """What it counts for on the last day."""
    held_by: Name | None = None
    port: YesNo = False
    """Boats are to be had here."""
    recruits: Annotated[int, Field(ge=0, le=TROOPS_LIMIT // 1000), WHOLE] = 0
    """How many foot it raises for its holder every 30 days."""


class Orders(Model):
    """What an army does first. A bot takes over only when that is done."""

    march: Name | None = None
    """A place or a hex."""
    besiege: Name | None = None
    sail: Name | None = None
    magic_road: Name | None = None
    via: Names = ()
    """Places or hexes on the way."""
    forced: YesNo = False
    foraging: YesNo = False
    hold: YesNo = False
    """It stays where it is until a person orders otherwise."""
    rest: YesNo = False
    ambush: YesNo = False

    @classmethod
    def expand(cls, data: object) -> object:
        return {data: True} if isinstance(data, str) else data

    @property
    def given(self) -> list[str]:
        verbs = "march", "besiege", "sail", "magic_road", "hold", "rest", "ambush"
        return [each for each in verbs if getattr(self, each)]

    def problems(self) -> Iterator[Problem]:
        if len(self.given) != 1:
            yield Problem("Give one order, such as `march: H3`, `hold` or `ambush`.")


class FieldArmy(Army):
    name: Name
    at: Name
    """A place or a hex."""
    food: Food = 10
    """The days of food that it carries."""
    wagons: YesNo = False
    """It carries more food, at a slow pace."""
    orders: Orders | None = None


class Betrayal(Model):
    ally: Name
    day: Day


class Faction(NamedSide):
    allies: Names = ()
    """It is enough for one of two allies to name the other."""
    betrays: Betrayal | None = None
    """From that day it is secretly the enemy of this ally."""
    armies: Annotated[tuple[FieldArmy, ...], Field(max_length=MOST_ARMIES)] = ()


class Campaign(ScenarioWithEvents):
    """`rules` fights its battles, unless the GM chooses otherwise for one."""

    declared = None

    troops_under = ("factions", "armies")

    campaign: Name
    """The war's title. This key marks the file as a campaign."""
    rules: Name = "fudge"
    days: Day = 120
    """On the last day, the worth of the places held decides the war."""
    map: Region
    places: Annotated[tuple[Place, ...], Field(max_length=MOST_PLACES)] = ()
    factions: Annotated[tuple[Faction, ...], Field(min_length=2, max_length=MOST_SIDES)]
    options: Options = Field(default_factory=Options)

    @classmethod
    def expand(cls, data: object) -> object:
        if not isinstance(data, Mapping) or any(plain(key) == "name" for key in data):
            return data
        title = next((each for key, each in data.items() if plain(key) == CAMPAIGN), None)
        return {"name": title if isinstance(title, str) and title.strip() else None, **data}

    @property
    def played_under(self) -> str:
        return CAMPAIGN

    if not TYPE_CHECKING:  # To the type checker, every scenario has this field already.

        @property
        def sides(self) -> tuple[Faction, ...]:
            return self.factions

    @property
    def side_names(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(each.name for each in self.factions)

    def unit_words(self) -> list[Sequence[str]]:
        """Every kind may be named, as recruits may bring it."""
        regiments = (each for _, _, army in self.armies() for each in army.regiments)
        return [self.side_names, *map(words_of, regiments), [each.value for each in Kind]]

    @property
    def house_rules_of_battles(self) -> dict[str, object]:
        """For a battle's plain data. Its own replace a file's of the same name."""
        rules = sorted(self.house_rules, key=lambda rule: not (rule.source or rule.names_a_set))
        dumped = (rule.model_dump(mode="json", exclude_defaults=True) for rule in rules)
        marked = {plain(each["name"]): each | {"source": CAMPAIGN} for each in dumped}
        return {"house_rules": [*marked.values()]} if marked else {}

    @cached_property
    def _places_by_name(self) -> dict[str, Place]:
        return {plain(each.name): each for each in self.places}

    @cached_property
    def faction_liveries(self) -> tuple[Livery, ...]:
        colours, emblems = ([getattr(e, k) for e in self.factions] for k in ("colour", "emblem"))
        return liveries_among(self.side_names, colours, emblems)

    def hex(self, where: str) -> Point:
        """Of a place or a hex of land, by name. Raises ValueError, with the advice."""
        place = self._places_by_name.get(plain(where))
        try:
            self.map.lattice.layout.point(place.at if place else where)
        except ValueError:
            hint = suggest(where, [*(each.name for each in self.places), "a hex such as B2"])
            raise ValueError(f"{quoted(where)} is not a place or a hex. {hint}") from None
        return self.map.hex(place.at if place else where)

    def armies(self) -> Iterator[tuple[Path, int, FieldArmy]]:
        for side, faction in enumerate(self.factions):
            for index, army in enumerate(faction.armies):
                yield ("factions", side, "armies", index), side, army

    def _prior_problems(self) -> Iterator[Problem]:
        if sum(len(each.armies) for each in self.factions) > MOST_ARMIES:
            yield Problem(f"The limit is {MOST_ARMIES} armies. Merge some.", ("factions",))
        yield from repeated_names(self.side_names, ("factions",))
        yield from repeated_names((each.name for each in self.places), ("places",))
        yield from islice(self._place_problems(), _MOST_PROBLEMS)

    def problems(self) -> Iterator[Problem]:
        yield from islice(self._faction_problems(), _MOST_PROBLEMS)
        yield from islice(self._characters_in_two_armies(), _MOST_PROBLEMS)
        yield from sheet_problems(
            ((*path, "regiments", at, "characters"), Character.model_validate(each))
            for path, _, army in self.armies()
            for at, regiment in enumerate(army.regiments)
            for each in regiment.characters
        )

    def _characters_in_two_armies(self) -> Iterator[Problem]:
        """A battle lets bare names repeat, but a war follows each character by name."""
        homes: dict[str, FieldArmy] = {}
        for path, _, army in self.armies():
            for at, regiment in enumerate(army.regiments):
                for each in map(Character.model_validate, regiment.characters):
                    home = homes.setdefault(plain(each.name), army)
                    if home is not army and not each.skills:
                        fault = f"{each.name} is with {home.name} already. Rename or remove one."
                        yield Problem(fault, (*path, "regiments", at, "characters"))

    def _place_problems(self) -> Iterator[Problem]:
        taken: dict[Point, Place] = {}
        for index, place in enumerate(self.places):
            yield from self._unknown_faction(place.held_by, ("places", index, "held_by"))
            try:
                if (other := taken.setdefault(self.map.hex(place.at), place)) is not place:
                    raise ValueError(f"{other.name} is there already. A hex holds one place.")
            except ValueError as error:
                yield Problem(str(error), ("places", index, "at"))
            with suppress(ValueError):
                if self.map.hex(place.name, on_land=False) != self.map.hex(place.at):
                    fault = f"{quoted(place.name)} is the name of another hex. Rename the place."
                    yield Problem(fault, ("places", index, "name"))

    def _faction_problems(self) -> Iterator[Problem]:
        for side, faction in enumerate(self.factions):
            path: Path = ("factions", side)
            yield from repeated_names((each.name for each in faction.armies), (*path, "armies"))
            for index, ally in enumerate(faction.allies):
                yield from self._unknown_faction(ally, (*path, "allies", index))
            if faction.betrays:
                yield from self._unknown_faction(faction.betrays.ally, (*path, "betrays", "ally"))
        for path, _, army in self.armies():
            most = self.options.food_in_wagons if army.wagons else self.options.food_carried
            if army.food > most:
                advice = "Give it less." if army.wagons else "Give it less, or `wagons: yes`."
                yield Problem(f"It can carry food for {most} days. {advice}", (*path, "food"))
            named: dict[Path, object] = {("at",): army.at}
            if orders := army.orders:
                named |= {("orders", verb): getattr(orders, verb) for verb in orders.given}
                named |= {("orders", "via", at): each for at, each in enumerate(orders.via)}
            for key, where in named.items():
                try:
                    if isinstance(where, str):
                        self.hex(where)
                except ValueError as error:
                    yield Problem(str(error), (*path, *key))

    def _unknown_faction(self, name: str | None, path: Path) -> Iterator[Problem]:
        if name and self.side_called(name) is None:
            yield Problem(
                f"{quoted(name)} is not a faction. {suggest(name, self.side_names)}", path
            )
