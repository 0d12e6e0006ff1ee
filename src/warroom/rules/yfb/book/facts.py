"""What the rules say has happened. Each fact becomes one event of the log."""

from typing import Literal

from warroom.engine.acts import Deed
from warroom.engine.facts import RuleFact
from warroom.engine.seats import Side
from warroom.engine.table import Table
from warroom.mechanics.sums import Terms
from warroom.rules.yfb.book.setting import Setting
from warroom.rules.yfb.book.state import Army, Bid, Fight, State
from warroom.rules.yfb.scenario.points import POINT
from warroom.rules.yfb.scenario.spells import Spell

KINDS = (
    *("fear", "spell", "dispel", "counterspell", "spell effect", "spell losses", "deed", "bid"),
    *("retreat", "rout", "round", "tie", "score", "gamble", "added damage", "damage", "healing"),
    *("flight", "losses", "sighting", "fall", "spell undone"),
    *("orders", "stores", "hunger", "recovery", "desertion", "starvation", "forage", "breaching"),
    *("wall defence", "breach", "escalade", "battlements", "assault", "sortie", "helpless", "lull"),
    *("volley", "passive combat", "magic recovery", "relief"),
)

IDS = "side1", "side2"
"""Armies fight whole, so each is the one unit of its side."""


class ArmyFact(RuleFact):
    army: Army
    setting: Setting


class Harm(ArmyFact):
    """The army has dealt damage."""

    damage: int

    def harm(self) -> tuple[tuple[str, float]]:
        return ((IDS[self.army.side], self.damage / POINT),)


class Announced(ArmyFact):
    """A turn of events that everybody sees, and that needs no figures."""

    kind: Literal["battlements", "escalade", "assault", "sortie", "helpless", "relief"]


class Cast(ArmyFact):
    kind = "spell"
    spell: Spell


class Stopped(ArmyFact):
    """The army has stopped the enemy's spell."""

    kind: Literal["dispel", "counterspell"]
    spell: Spell
    counter: Spell | None


class TookEffect(Harm):
    kind = "spell effect"
    spell: Spell


class SpellUndone(Harm):
    kind = "spell undone"
    enemy: Army


class DeedDone(ArmyFact):
    kind = "deed"
    deed: Deed
    bonus: int


class TurnedAway(ArmyFact):
    kind: Literal["retreat", "rout"]


class BidMade(ArmyFact):
    kind = "bid"
    state: State
    bid: Bid


class Compared(RuleFact):
    """The two effective Mights. Where they are hidden, the GM alone is told the "score"."""

    kind: Literal["round", "tie", "score"]
    state: State
    bids: tuple[Bid, Bid]
    winner: Side | None
    setting: Setting


class GambleLost(ArmyFact):
    kind = "gamble"
    points: int


class Dealt(Harm):
    kind: Literal["damage", "wall defence", "passive combat"]
    enemy: Army


class Altered(ArmyFact):
    """House rules have changed the damage that the army is to deal."""

    kind: Literal["damage", "passive combat"]
    damage: int
    terms: Terms


class Spent(ArmyFact):
    kind: Literal["added damage", "healing"]
    magic: int


class Wavered(ArmyFact):
    kind = "flight"
    damage: int
    fled: int


class Weakened(ArmyFact):
    kind = "losses"
    might_before: int


class Lost(ArmyFact):
    """To fear, to a spell or, as plain "losses", in a gamble on its volleys."""

    kind: Literal["fear", "spell losses", "losses"]
    before: Army
    spell: Spell | None = None


class Sighted(ArmyFact):
    kind = "sighting"


class Fell(ArmyFact):
    kind = "fall"
    fate: str


class Ordered(ArmyFact):
    kind = "orders"


class Ate(ArmyFact):
    """Too little, enough to recover, or whatever it ate by the time that its stores are counted."""

    kind: Literal["hunger", "recovery", "stores"]
    food: int


class Thinned(ArmyFact):
    kind: Literal["desertion", "starvation"]
    might: int


class Foraged(ArmyFact):
    kind = "forage"
    gamble_lost: int


class Battered(ArmyFact):
    kind: Literal["breaching", "breach"]
    damage: int
    wall_left: int
    house: Terms


class FightEnded(RuleFact):
    kind = "lull"
    fight: Fight | None


class BackedVolley(ArmyFact):
    kind = "volley"
    magic: int
    gamble: int
    hit: bool


class Recovered(ArmyFact):
    kind = "magic recovery"
    magic: int


def tell_sighting(old: Army, new: Army, setting: Setting, table: Table) -> None:
    """Ruling: the enemy sees when a hidden army's Might passes into another band."""
    width = POINT * setting.options.might_band
    if setting.hidden and (total := new.total) and total // width != old.total // width:
        table.tell(Sighted(new, setting))


def tell_loss(fact: Lost, table: Table) -> None:
    if fact.army.lost != fact.before.lost:
        table.tell(fact)
        tell_sighting(fact.before, fact.army, fact.setting, table)
