"""The rules aid of a battle in progress."""

from warroom.engine.picture import Fact, Sheet
from warroom.engine.seats import Seat
from warroom.play.battle import Battle


def aid_for(battle: Battle, seat: Seat) -> list[Fact | Sheet]:
    """What a seat may read of it just now."""
    sight = Seat.GM if battle.outcome else seat
    whole = battle.rules.whole_aid(battle.position().state)
    return [each for each in whole if each.seen_by.admits(sight)]
