"""The state between phases. Might, Magic, Morale, Fear, damage and food are in half points."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from warroom.armies.characters.model import Character
from warroom.engine.events import Outcome, Reason
from warroom.engine.seats import Side
from warroom.mechanics import modifiers
from warroom.rules.yfb.scenario.model import Arm


class Phase(StrEnum):
    """What comes next. Which phases are played depends on public facts alone."""

    CONTACT = "contact"
    SPELLS = "spells"
    DISPELS = "dispels"
    SPOTLIGHT = "spotlight"
    BIDS = "bids"
    ADDED_DAMAGE = "added damage"
    HEALING = "healing"
    DAWN = "dawn"
    NOON = "noon"
    DUSK = "dusk"
    VOLLEY_HEALING = "healing after volleys"


class Stance(StrEnum):
    FIGHT = "fight"
    RETREAT = "retreat"
    ROUT = "rout"


# Looking a member up on its class is slow in Python 3.11, and these are in every round.
SPELLS, BIDS, ADDED_DAMAGE, HEALING = Phase.SPELLS, Phase.BIDS, Phase.ADDED_DAMAGE, Phase.HEALING
DAWN, DUSK = Phase.DAWN, Phase.DUSK
FIGHT, RETREAT, ROUT = Stance.FIGHT, Stance.RETREAT, Stance.ROUT


class Bid(Struct, frozen=True):
    """In whole points."""

    strategy: int = 0
    magic: int = 0
    gamble: int = 0
    stance: Stance = Stance.FIGHT


class Modifier(modifiers.Modifier, frozen=True):
    """Its `amount` is added to effective Might."""

    morale: int = 0
    public: bool = False
    caster: Side | None = None
    """Who cast it, if it is a spell."""


class Orders(Struct, frozen=True):
    """A side's orders for a day of a siege. Gambles and Magic are in whole points."""

    attack: bool = False
    short: int = 0
    """Food held back from full rations."""
    foragers: int = 0
    forage_gamble: int = 0
    breachers: int = 0
    breach_magic: int = 0
    volley_magic: int = 0
    volley_gamble: int = 0
    spell: str = ""

    @property
    def standing(self) -> "Orders":
        """What runs on from day to day: all but an attack and a spell."""
        return replace(self, attack=False, spell="") if self.attack or self.spell else self


class Camp(Struct, frozen=True):
    """What an army has only in a siege."""

    stores: int = 0
    full_stores: int = 0
    produces: int = 0
    engines: int = 0
    born_foragers: bool = False
    shortfall: int = 0
    """All the food that it has gone without since it last recovered."""
    fed_days: int = 0
    orders: Orders = Orders()
    dawn_magic: int = 0
    foraged: int = 0
    """The last haul."""
    barren: int = 0
    """The difficulty of foraging is at least this, as far as its foragers have found."""
    surveyed: bool = False
    """They have found food, and so know the difficulty exactly."""
    alarm: str = ""
    """Why its standing orders need another look."""
    mood: tuple[Modifier, ...] = ()
    """The GM's modifiers to Morale against desertion, secret even from this side."""
    deserted: int = 0
    """The Might that has deserted since it last recovered."""


class Traces(Struct, frozen=True):
    """What both sides have seen of an army in this fight, and so can reason from."""

    dealt: int = 0
    """The damage that it dealt in the last round."""
    taken: int = 0
    might: int = 0
    """What spells have done to its Might since then."""
    magic: int = 0
    """All that it has paid for spells and dispels."""
    struck: int = 0
    """The Might that the enemy's spell has struck down in this round."""
    first_blood: bool = False
    """That was the first damage that it took."""


class Clash(Struct, frozen=True):
    """What one side knew of a round when its winner was named."""

    bid: Bid
    might: int
    edge: int
    """Its own bonuses and penalties, less those of the enemy's that are public."""
    won: bool | None
    enemy: Traces


class Losses(NamedTuple):
    dead: int = 0
    fled: int = 0
    deserted: int = 0


class Share(Struct, frozen=True):
    """A unit's part of its army's Might."""

    began: int
    joined: int
    lost: Losses = Losses()
    left: int = 0
    """What marched off or changed sides, by the GM's hand."""

    @property
    def held(self) -> int:
        return self.began + self.joined

    @property
    def standing(self) -> int:
        return self.held - self.left - sum(self.lost)

    @property
    def survivors(self) -> int:
        return self.standing + self.lost.fled


class Arrival(Struct, frozen=True):
    """Reinforcements, a unit that changed sides, or all that one spell has summoned."""

    name: str
    might: int
    arm: Arm = Arm.MELEE
    magic: int = 0
    summoned: bool = False
    lost_before: Losses = Losses()
    """What the army had lost by the time they came."""
    came_from: int | None = None
    """Its place in the enemy's muster, if it changed sides."""
    fear: int = 0
    characters: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()


class Army(Struct, frozen=True):
    side: Side
    name: str
    might: int
    """Actual Might."""
    full_magic: int
    stance: Stance = Stance.FIGHT
    engaged: int = 0
    """The rounds that it must still fight before its retreat or rout takes it clear."""
    casting: str = ""
    wound: int = 0
    """This round's damage, until it is healed or suffered."""
    bloodied: bool = False
    """It has taken damage in this fight."""
    modifiers: tuple[Modifier, ...] = ()
    characters: tuple[str, ...] = ()
    traces: Traces = Traces()
    shown: tuple[str, ...] = ()
    """The spells that it has been seen to cast."""
    magic: int = 0
    strategy: int = 0
    """In whole points."""
    full_strategy: int = 0
    morale: int = 0
    fear: int = 0
    arms: tuple[int, int, int] = (1, 0, 0)
    """In proportion: the whole army, its missile troops and its aerial troops."""
    sky: int = 0
    """The rows of the aerial table that do not depend on the enemy's strength."""
    spells: tuple[str, ...] = ()
    dead: int = 0
    fled: int = 0
    deserted: int = 0
    away: int = 0
    """Foragers, who miss the day's fighting."""
    camp: Camp | None = None
    began: int | None = None
    """Its Might at the start. None for an army that is known only by its bands."""
    arrivals: tuple[Arrival, ...] = ()
    settled: tuple[Share, ...] = ()
    """Each unit's share as it stood when one last left the army."""
    general_out: bool = False
    """A character's challenge has put him out of the battle."""
    tags: tuple[str, ...] = ()
    """Those of the words in house rules that name it or one of its units."""
    clashes: tuple[Clash, ...] = ()
    """Its own memory of a hidden field battle. No rule reads it."""

    @property
    def missile(self) -> int:
        """Ruling: losses fall on each arm in proportion, to the nearest half."""
        whole, missile, _ = self.arms
        return missile and (2 * self.might * missile + whole) // (2 * whole)

    @property
    def aerial(self) -> int:
        whole, missile, aerial = self.arms
        if not aerial:
            return 0
        # Rounded together with the missile troops, so that the two never exceed the army.
        return (2 * self.might * (missile + aerial) + whole) // (2 * whole) - self.missile

    @property
    def total(self) -> int:
        """Its actual Might, foragers included."""
        return self.might + self.away

    @property
    def lost(self) -> int:
        return self.dead + self.fled + self.deserted

    @property
    def losses(self) -> Losses:
        return Losses(self.dead, self.fled, self.deserted)

    @property
    def gone(self) -> bool:
        """Its retreat or rout has taken it clear."""
        return self.stance is not Stance.FIGHT and not self.engaged

    @property
    def disbanded(self) -> bool:
        """Its last unit has marched off or changed sides."""
        return bool(self.settled) and not any(each.survivors for each in self.settled)

    @property
    def full_might(self) -> int:
        return self.total + self.lost

    def killed(self, damage: int) -> "Army":
        if not (dead := min(damage, self.might)):
            return self
        return replace(self, might=self.might - dead, dead=self.dead + dead)

    def among(self, characters: Iterable[Character]) -> tuple[str, ...]:
        """The names of those whom the GM has not taken out of the army."""
        return tuple(each.name for each in characters if each.name in self.characters)

    def joined(self, new: Arrival) -> "Army":
        might = self.might + new.might
        missile = self.missile + new.might * (new.arm is Arm.MISSILE)
        aerial = self.aerial + new.might * (new.arm is Arm.AERIAL)
        arrivals = [*self.arrivals]
        for at, old in enumerate(arrivals):
            if new.summoned and old.summoned and old.name == new.name:
                arrivals[at] = replace(old, might=old.might + new.might)
                break
        else:
            arrivals.append(replace(new, lost_before=self.losses))
        army = replace(self, might=might, arms=(might, missile, aerial), arrivals=tuple(arrivals))
        characters = tuple(dict.fromkeys(self.characters + new.characters))
        army = replace(army, fear=max(self.fear, new.fear), characters=characters)
        return army.empowered(new.magic)

    def at_might(self, might: int) -> "Army":
        """The GM's figure. Any taken away are dead; any added make good its losses first."""
        if (gain := might - self.might) <= 0:
            return self.killed(-gain)
        dead = min(gain, self.dead)
        deserted = min(gain - dead, self.deserted)
        fled = min(gain - dead - deserted, self.fled)
        return replace(
            self,
            might=might,
            dead=self.dead - dead,
            deserted=self.deserted - deserted,
            fled=self.fled - fled,
        )

    def empowered(self, magic: int) -> "Army":
        return replace(self, magic=self.magic + magic, full_magic=self.full_magic + magic)

    def paid_openly(self, magic: int) -> "Army":
        traces = replace(self.traces, magic=self.traces.magic + magic)
        return replace(self, magic=self.magic - magic, traces=traces)

    def changed_openly(self, might: int) -> "Army":
        return replace(self, traces=replace(self.traces, might=self.traces.might + might))

    def modified(self, modifier: Modifier) -> "Army":
        return replace(self, modifiers=(*self.modifiers, modifier))

    @property
    def encamped(self) -> Camp:
        assert self.camp, "only an army in a siege has a camp"
        return self.camp

    def with_camp(self, **changes: object) -> "Army":
        return replace(self, camp=replace(self.encamped, **changes))


class Fight(StrEnum):
    ESCALADE = "escalade"
    BREACH = "assault through the breach"
    SORTIE = "sortie"


class Siege(Struct, frozen=True):
    garrison: Side
    cpd: int
    wall: int
    """The damage that the walls can still take."""
    full_wall: int
    relief: int
    forage: int
    day: int = 0
    fight: Fight | None = None
    began: int = 0
    """The rounds that had been fought when this fight began."""
    sheltered: bool = False
    """The walls, or the narrowness of the breach, still protect the garrison."""
    news: str = "The siege begins."
    """A crisis that both sides know of."""
    fought_on: int = 0
    """The last day on which there was a fight."""


class State(Struct, frozen=True):
    armies: tuple[Army, Army]
    phase: Phase
    rounds: int = 0
    """A round counts as fought once its bids are opened."""
    winner: Side | None = None
    """Of the last round."""
    quiet: int = 0
    """Rounds running that have changed nothing; -1 in a round that has changed something."""
    siege: Siege | None = None
    outcome: Outcome | None = None
    awaited: tuple[str, ...] = ()
    """The scenario's events that are still to come."""

    @property
    def fighting(self) -> bool:
        return self.siege is None or self.siege.fight is not None

    @property
    def rounds_of_this_fight(self) -> int:
        return self.rounds - self.siege.began if self.siege else self.rounds

    @property
    def names(self) -> tuple[str, str]:
        return self.armies[0].name, self.armies[1].name

    @property
    def characters(self) -> tuple[str, ...]:
        return self.armies[0].characters + self.armies[1].characters

    @property
    def besieged(self) -> Siege:
        assert self.siege, "only a siege has days and walls"
        return self.siege

    def fate(self, side: Side) -> str:
        """What became of an army; empty while it is in the fight."""
        army, outcome = self.armies[side], self.outcome
        if outcome and outcome.reason is Reason.SURRENDERED and outcome.winner != side:
            return "surrendered"
        if not army.total:
            return "fled" if army.fled else "withdrew" if army.disbanded else "destroyed"
        if army.gone:
            return "fled" if army.stance is Stance.ROUT else "withdrew"
        return ""

    def with_army(self, army: Army) -> "State":
        first, second = self.armies
        return replace(self, armies=(first, army) if army.side else (army, second))

    def with_siege(self, **changes: object) -> "State":
        return replace(self, siege=replace(self.besieged, **changes))
