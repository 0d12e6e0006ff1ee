"""What the lab is asked: which scenario, and what of it."""

from typing import Annotated, Any

from fastapi import Request
from pydantic import Field

from warroom.analysis.playtests import variation
from warroom.analysis.playtests.playtest import MOST_GAMES, Playtest
from warroom.analysis.playtests.study import Study
from warroom.bots.opponents import DRILL
from warroom.engine.errors import BadInput, Malformed, WarroomError
from warroom.engine.models import WHOLE, Name, Names
from warroom.engine.scenario import Scenario
from warroom.engine.seats import Seat
from warroom.text.wording import counted, printable
from warroom.web.access import BattleId, seated
from warroom.web.api.battles import NewBattle
from warroom.web.api.replies import Body

Typed = Annotated[str, Field(max_length=4000)]


class Subject(Body):
    """Give one of `example`, `scenario` and `battle`."""

    example: Name | None = None
    scenario: dict[str, Any] | str | None = None
    """As JSON, or as the text of a YAML file."""
    battle: BattleId | None = None
    """A battle in the library, whose scenario is played from its start."""

    def read(self, request: Request) -> Scenario:
        if [self.example, self.scenario, self.battle].count(None) != 2:
            raise WarroomError("Give exactly one of `example`, `scenario` and `battle`.")
        if self.battle is None:
            return NewBattle(example=self.example, scenario=self.scenario).read()
        with seated(request, self.battle, Seat.GM).reading() as battle:
            scenario: Scenario = battle.rules.scenario
        return scenario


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
    """A scenario, and at most one of `vary`, `balance` and `duels` or `price`."""

    games: Annotated[int, Field(ge=1, le=MOST_GAMES), WHOLE] = 1000
    """For each cell."""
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

    def study(self, scenario: Scenario) -> Study:
        if sum(map(bool, (self.vary, self.balance, self.duels or self.price))) > 1:
            raise WarroomError("Give at most one of `vary`, `balance` and `duels` or `price`.")
        typed = (each.read() for each in self.vary)
        axes = [(key, variation.read_values(values)) for key, values in typed]
        for key, values in axes:
            if not values:
                raise Malformed(f"Give the values to try for {key}, such as 1, 2, 3 or 1..5.")
        playtest = Playtest(self.games, self.bots, self.seed)
        balance = self.balance.read() if self.balance else None
        try:
            return Study(playtest, scenario, axes, balance, self.duels, self.kinds, self.price)
        except BadInput as error:  # Its paths lead into a varied scenario, not into this request.
            raise Malformed(str(error)) from None

    @property
    def question(self) -> str:
        if self.balance:
            return f"Balancing {self.balance.read()[0]}"
        if self.price:
            return f"Pricing {self.price}"
        if self.duels:
            return f"Unit against unit at {counted(self.duels, 'point')}"
        keys = " and ".join(each.read()[0] for each in self.vary)
        return f"Varying {keys}" if keys else "As it stands"
