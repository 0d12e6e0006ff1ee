"""What a searching bot is asked in a worker."""

from warroom.bots import roster
from warroom.engine.battle import Battle
from warroom.engine.entries import Answer
from warroom.engine.seats import Seat


def decide(battle: Battle, question: str, bot: str) -> Answer:
    return battle.ponder(question, roster.bot(bot))()


def retreats(battle: Battle, seat: Seat, bot: str) -> bool:
    wavers = battle.ponder_retreat(seat, roster.bot(bot))
    return bool(wavers and wavers())
