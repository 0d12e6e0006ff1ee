"""What a playtest may be asked, by either front."""

from collections.abc import Sequence
from dataclasses import dataclass

from warroom.analysis.playtests import key_wording, rule_changes, variation
from warroom.analysis.playtests.playtest import Playtest
from warroom.analysis.playtests.study import Study
from warroom.analysis.playtests.variation import Axis
from warroom.bots.opponents import DRILL
from warroom.engine.errors import WarroomError
from warroom.engine.house_rules.model import HouseRule
from warroom.engine.scenario import Scenario
from warroom.text.wording import counted, listed

GAMES, DUEL_GAMES = 1000, 100
"""For each cell, by default. A unit's score adds up many duels, so each needs fewer."""


@dataclass(frozen=True)
class PlaytestRequest:
    """The fields from `vary` to `price` are those of `Study`."""

    games: int | None = None
    bots: str | Sequence[str] = DRILL.name
    seed: int = 0
    vary: Sequence[Axis] = ()
    balance: tuple[str, str] | None = None
    duels: int | None = None
    kinds: Sequence[str] = ()
    price: str | None = None
    spelling: str = "`{}`"
    """How a refusal writes a field's name, such as "--{}" in the terminal."""
    against: Scenario | None = None
    """Another scenario to compare it with."""
    compare: Sequence[HouseRule] = ()
    """House rules to play it with and without."""

    def __post_init__(self) -> None:
        names = map(self.spelling.format, ("vary", "balance", "duels", "price"))
        vary, balance, duels, price = names
        if sum(map(bool, (self.vary, self.balance, self.price))) > 1:
            raise WarroomError(f"Give at most one of {vary}, {balance} and {price}.")
        if self.against and self.compare:
            both = listed(map(self.spelling.format, ("compare", "against")))
            raise WarroomError(f"Give at most one of {both}.")
        if (self.against or self.compare) and (
            self.vary or self.balance or self.duels or self.price
        ):
            others = f"{vary}, {balance}, {duels} and {price}"
            raise WarroomError(f"A comparison plays two scenarios as they are. Leave out {others}.")
        if self.balance and self.duels:
            advice = f"For a unit's fair cost, use {price}."
            raise WarroomError(f"Give at most one of {balance} and {duels}. {advice}")

    def study(self, scenario: Scenario) -> Study:
        games = self.games or (DUEL_GAMES if self.duels or self.price else GAMES)
        test = Playtest(games, self.bots, self.seed)
        if self.compare:
            compared = rule_changes.without_and_with(scenario, self.compare)
            return Study(test, scenario, compared=compared)
        if self.against:
            return Study(test, scenario, compared=variation.both(scenario, self.against))
        return Study(test, scenario, self.vary, self.balance, self.duels, self.kinds, self.price)

    @property
    def title(self) -> str:
        keys = " and ".join(key_wording.named(key) for key, _ in self.vary)
        if self.compare:
            return f"With and without {listed(rule_changes.titles(self.compare))}"
        if self.against:
            return f"Compared with {self.against.name}"
        if self.balance:
            return f"Balancing {key_wording.named(self.balance[0])}"
        if self.price:
            return f"Pricing {self.price}"
        if self.duels:
            varying = f", varying {keys}" if keys else ""
            return f"Unit against unit at {counted(self.duels, 'point')}{varying}"
        return f"Varying {keys}" if keys else "As it stands"
