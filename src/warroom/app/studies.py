"""What a playtest may be asked, by either front."""

from collections.abc import Sequence
from dataclasses import dataclass

from warroom.analysis.playtests.playtest import Playtest
from warroom.analysis.playtests.study import Study
from warroom.analysis.playtests.variation import Axis
from warroom.bots.opponents import DRILL
from warroom.engine.errors import WarroomError
from warroom.engine.scenario import Scenario
from warroom.text.wording import counted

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

    def __post_init__(self) -> None:
        names = map(self.spelling.format, ("vary", "balance", "duels", "price"))
        vary, balance, duels, price = names
        if sum(map(bool, (self.vary, self.balance, self.price))) > 1:
            raise WarroomError(f"Give at most one of {vary}, {balance} and {price}.")
        if self.balance and self.duels:
            advice = f"For a unit's fair cost, use {price}."
            raise WarroomError(f"Give at most one of {balance} and {duels}. {advice}")

    def study(self, scenario: Scenario) -> Study:
        games = self.games or (DUEL_GAMES if self.duels or self.price else GAMES)
        test = Playtest(games, self.bots, self.seed)
        return Study(test, scenario, self.vary, self.balance, self.duels, self.kinds, self.price)

    @property
    def title(self) -> str:
        keys = " and ".join(key for key, _ in self.vary)
        if self.balance:
            return f"Balancing {self.balance[0]}"
        if self.price:
            return f"Pricing {self.price}"
        if self.duels:
            varying = f", varying {keys}" if keys else ""
            return f"Unit against unit at {counted(self.duels, 'point')}{varying}"
        return f"Varying {keys}" if keys else "As it stands"
