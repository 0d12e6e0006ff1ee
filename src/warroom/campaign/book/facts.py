"""What the rules of a campaign say has happened."""

from warroom.campaign.book.state import Army, Encounter, Fought, Regiment, Sighting
from warroom.campaign.book.war import WarFact
from warroom.engine.board import Point
from warroom.engine.seats import Side


class ArmyFact(WarFact):
    army: Army


class Ordered(ArmyFact):
    kind = "orders"


class Divided(ArmyFact):
    kind = "split"
    part: Army


class Merged(ArmyFact):
    kind = "merge"
    part: Army


class HandedOver(ArmyFact):
    kind = "food"
    receiver: Army
    days: float


class CharacterMoved(ArmyFact):
    kind = "character"
    name: str


class Marched(ArmyFact):
    kind = "march"
    hexes: tuple[Point, ...]
    """From the one in which it began the day."""


class Arrived(ArmyFact):
    kind, alerts = "arrival", True


class LostTheTrail(ArmyFact):
    kind, alerts = "lost trail", True


class Recovered(ArmyFact):
    kind, alerts = "recovery", True


class Sighted(WarFact):
    kind, alerts = "sighting", True
    sighting: Sighting


class Met(WarFact):
    kind, alerts = "contact", True
    at: Point
    factions: tuple[Side, ...]


class Betrayed(WarFact):
    kind, alerts = "treachery", True
    traitor: Side
    victim: Side
    openly: bool


class WentInside(WarFact):
    kind = "walls"
    faction: Side
    at: Point


class TriedToSlipAway(WarFact):
    kind = "slipping away"
    faction: Side
    at: Point
    results: tuple[int, int] | None
    """Its own and the enemy's; None if nobody tried to stop it."""
    away: bool


class BattleJoined(WarFact):
    kind = "battle joined"
    encounter: Encounter


class BattleEnded(WarFact):
    kind, alerts = "battle", True
    fought: Fought


class Suffered(ArmyFact):
    kind = "losses"
    losses: tuple[tuple[Regiment, dict[str, int]], ...]
    """For each regiment that lost any, the people under each word of the account."""


class FellBack(ArmyFact):
    kind = "retreat"


class Destroyed(ArmyFact):
    kind, alerts = "destroyed", True


class CharacterChanged(WarFact):
    kind = "character"
    faction: Side
    name: str
    health: str


class SiegeBegan(WarFact):
    kind, alerts = "siege", True
    at: Point
    factions: tuple[Side, Side]


class SiegeLifted(WarFact):
    kind, alerts = "siege lifted", True
    at: Point


class PlaceTaken(WarFact):
    kind, alerts = "place taken", True
    at: Point
    taker: Side
    loser: Side | None


class Recruited(ArmyFact):
    kind = "recruits"
    people: int


class FoodIsLow(ArmyFact):
    kind, alerts = "low food", True


class WentHungry(ArmyFact):
    kind, alerts = "hunger", True
    deserted: int
    dead: int


class FactionOut(WarFact):
    kind, alerts = "out", True
    faction: Side
