"""What the lab is asked: which scenario, and what of it."""

from collections.abc import Iterator
from typing import Annotated, Any

from fastapi import Request
from pydantic import Field

from warroom.analysis.playtests import variation
from warroom.analysis.playtests.playtest import MOST_GAMES
from warroom.app import kept_house_rules
from warroom.app.studies import PlaytestRequest
from warroom.bots.opponents import DRILL
from warroom.engine.errors import Malformed, WarroomError
from warroom.engine.house_rules.model import HouseRule, StatedRules
from warroom.engine.models import WHOLE, Name, Names, validate
from warroom.engine.scenario import Scenario
from warroom.engine.seats import Seat
from warroom.play.registry import is_shipped_set
from warroom.text.wording import printable
from warroom.web.access import BattleId, seated
from warroom.web.api.battles import NewBattle
from warroom.web.api.replies import Body

Typed = Annotated[str, Field(max_length=4000)]


class Subject(Body):
    """Give one of `example`, `scenario`, `battle` and `draft`."""

    example: Name | None = None
    scenario: dict[str, Any] | str | None = None
    """As JSON, or as the text of a YAML file."""
    battle: BattleId | None = None
    """A battle in the library, whose scenario is played from its start."""
    draft: BattleId | None = None
    """A scenario in the library, as the editor now has it."""

    def read(self, request: Request) -> Scenario:
        if [self.example, self.scenario, self.battle, self.draft].count(None) != 3:
            raise WarroomError("Give exactly one of `example`, `scenario`, `battle` and `draft`.")
        if self.draft:
            _, stated = request.app.state.services.library.scenarios.read(self.draft)
            stated.pop("backdrop", None)
            return NewBattle(scenario=stated).read()
        if self.battle is None:
            return NewBattle(example=self.example, scenario=self.scenario).read()
        with seated(request, self.battle, Seat.GM).reading() as battle:
            return battle.rules.stated


class Varying(Body):
    key: Typed
    """An option, or a path such as `Red.Spearmen.attack`."""
    values: Typed = ""
    """A list, `Poor,Fair`; a run, `1..5`; or a run with a step, `100..500:100`.
    For a balance, the `LOW..HIGH` to search between, if not outwards from the present value."""

    def read(self) -> tuple[str, str]:
        if not self.key.strip():
            raise Malformed("Name the key to change.")
        return printable(self.key.strip()), self.values.strip()


class Plan(Subject):
    """A scenario, and at most one of `vary`, `balance`, `price` and a comparison.

    `duels` may be varied.
    """

    games: Annotated[int, Field(ge=1, le=MOST_GAMES), WHOLE] | None = None
    """For each cell: by default 1,000, or 100 for a duel."""
    bots: Names = (DRILL.name,)
    """One for both sides, or two, who play each seed twice and change sides."""
    seed: Annotated[int, Field(ge=0, lt=2**53), WHOLE] = 0
    vary: Annotated[tuple[Varying, ...], Field(max_length=2)] = ()
    """A cell for each value, or for each pair of values."""
    balance: Varying | None = None
    """Searches for the whole number at which the sides are even."""
    duels: Annotated[int, Field(ge=1, le=1_000_000), WHOLE] | None = None
    """Pits each kind of unit against each other kind, with so many points a side."""
    price: Name | None = None
    """Searches for this kind of unit's fair cost, by duels. `duels` may give their points."""
    kinds: Annotated[tuple[Name, ...], Field(max_length=variation.MOST_CELLS)] = ()
    """The kinds of unit for `duels` or `price`; all, if empty."""

    compare: StatedRules = ()
    """House rules to play it with and without: the names of its own rules, of shipped ones or of
    the library's sets, or rules in full."""
    against: Subject | None = None
    """Another scenario, to compare with this one on the same seeds."""

    def request(self, request: Request) -> PlaytestRequest:
        typed = (each.read() for each in self.vary)
        axes = [(key, variation.read_values(values)) for key, values in typed]
        for key, values in axes:
            if not values:
                raise Malformed(f"Give the values to try for {key}, such as 1, 2, 3 or 1..5.")
        balance = self.balance.read() if self.balance else None
        asked = self.games, self.bots, self.seed, axes, balance, self.duels, self.kinds, self.price
        against = self.against.read(request) if self.against else None
        return PlaytestRequest(*asked, against=against, compare=[*self._compared(request)])

    def _compared(self, request: Request) -> Iterator[HouseRule]:
        """With each set of the library written out."""
        library = request.app.state.services.library
        for rule in self.compare:
            by_name = rule.names_a_set and not is_shipped_set(rule.name)
            kept = kept_house_rules.rules_named(library, rule.name) if by_name else None
            yield from [validate(HouseRule, each) for each in kept] if kept else [rule]
