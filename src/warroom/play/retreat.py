"""Before each beat a bot may leave the field. Real battles and playtests both ask it here."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any, Protocol

from warroom.engine.acts import Act
from warroom.engine.choices import Bot
from warroom.engine.ruleset import AnyRules
from warroom.engine.seats import Seat
from warroom.play.planning import Planner
from warroom.play.position import Position


class InPlay(Protocol):
    """A game between two beats."""

    rules: AnyRules
    state: Any

    def retreat_seed(self, seat: Seat) -> str | None:
        """The seed of that bot's thinking; None if it is too late to leave."""

    def retreat(self, seat: Seat, act: Act[Any]) -> None: ...


def able(game: InPlay, bots: Mapping[Seat, Bot]) -> Iterator[tuple[Seat, Planner, Act[Any], str]]:
    """The bots that look ahead, value their survivors and may leave, each with its act and seed."""
    for seat, bot in bots.items():
        if (
            seat.side is not None
            and isinstance(bot, Planner)
            and game.rules.scenario.sides[seat.side].value_of_survivors
            and (seed := game.retreat_seed(seat))
            and (act := game.rules.retreat(game.state, seat.side))
        ):
            yield seat, bot, act, seed


def weigh(game: InPlay, bots: Mapping[Seat, Bot]) -> None:
    for seat, bot, act, seed in able(game, bots):
        if bot.retreats(Position.seen(game.rules, game.state, (), None, seat), Random(seed)):
            game.retreat(seat, act)
