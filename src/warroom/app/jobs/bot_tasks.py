"""What a searching bot is asked in a worker."""

from warroom.bots import opponents
from warroom.engine.seats import Seat
from warroom.play.battle import Battle
from warroom.play.entries import Answer


def decide(battle: Battle, question: str, bot: str) -> Answer:
    return battle.ponder(question, opponents.bot(bot))()


def retreats(battle: Battle, seat: Seat, bot: str) -> bool:
    wavers = battle.ponder_retreat(seat, opponents.bot(bot))
    return bool(wavers and wavers())
