"""The opponents by name."""

from collections.abc import Mapping, Sequence

from warroom.bots.general import General
from warroom.bots.plain import Baseline, Drill, RandomBot
from warroom.engine.choices import Bot
from warroom.engine.errors import WarroomError
from warroom.engine.seats import Seat
from warroom.text.parsing import look_up, plain

DRILL = Drill()
GENERAL = General("general", effort=1)
_WEAKEST_FIRST: Sequence[Bot] = (
    RandomBot(),
    DRILL,
    General("captain", effort=0.15),
    GENERAL,
    General("marshal", effort=4),
)
BOTS: Mapping[str, Bot] = {bot.name: bot for bot in _WEAKEST_FIRST}
BASELINE = Baseline()
"""It answers to its name, but no menu offers it."""


def bot(name: str) -> Bot:
    if plain(name) == BASELINE.name:
        return BASELINE
    try:
        return look_up(name, BOTS, "a bot")
    except ValueError as error:
        raise WarroomError(str(error)) from None


def pair(names: str | Sequence[str] = DRILL.name) -> tuple[Bot, Bot]:
    """Reads "drill,random" as the first side's bot and the second's. One name plays both."""
    bots = [bot(name) for name in (names.split(",") if isinstance(names, str) else names)]
    if len(bots) not in (1, 2):
        raise WarroomError("Name one bot for both sides, or one for each, such as drill,random.")
    return bots[0], bots[-1]


def every_seat(bots: tuple[Bot, Bot] = (DRILL, DRILL)) -> dict[Seat, Bot]:
    """Players for a battle that is to finish by itself; drill stands in for the GM."""
    return {Seat.SIDE1: bots[0], Seat.SIDE2: bots[1], Seat.GM: DRILL}
