"""What a searching bot is asked in a worker."""

from warroom.app.seating import Control
from warroom.bots import opponents
from warroom.play.battle import Battle
from warroom.play.entries import Answer, Edit
from warroom.play.players import Players


def decide(battle: Battle, question: str, bot: str, players: Players | None = None) -> Answer:
    battle.players = players or Players()
    return battle.ponder(question, opponents.bot(bot))()


def retreats(battle: Battle, control: Control) -> list[Edit]:
    """The acts of the bots that choose to leave the field before this beat."""
    before = len(battle.record.entries)
    battle.weigh_retreat(control.playing_bots())
    return [each for each in battle.record.entries[before:] if isinstance(each, Edit)]
