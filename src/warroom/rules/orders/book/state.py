"""The state of a battle between beats. Units and characters refer to each other by index."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.board import INCH, Point
from warroom.engine.choices import Owns
from warroom.engine.events import Outcome
from warroom.engine.picture import Symbol
from warroom.engine.seats import Side
from warroom.ground.measured.blocks import Block, Edge
from warroom.mechanics.modifiers import Modifier, as_terms
from warroom.mechanics.sums import Terms, total
from warroom.rules.orders.scenario.stock import BEST_SAVE, MOST_DICE, NO_SAVE, Rank, Stats


class Trait(StrEnum):
    ATTACKS = "attacks"
    SAVE = "save"
    INTELLIGENCE = "intelligence"
    MOVE = "move"


class Status(StrEnum):
    """Whether a unit can still be ordered this turn, or why not."""

    READY = "ready"
    FAILED = "failed"
    CHARGED = "charged"
    FELL_SHORT = "fell short"
    SHOT = "shot"
    FELL_BACK = "fell back"


class Contact(Struct, frozen=True):
    foe: int
    edge: Edge
    """The unit's own edge that the foe stands against."""


class Ordeal(Struct, frozen=True, omit_defaults=True):
    """What a unit has been through this turn. It is kept only for house rules."""

    beaten_by: int = 0
    flanked: bool = False
    lost_a_stand: bool = False


NO_ORDEAL = Ordeal()


class Lengths(Struct, frozen=True):
    """The inches that house rules add to a unit's move and range, where it now stands."""

    move: Terms
    range: Terms
    range_above: Terms
    """In place of `range`, against a target that is lower."""


class Unit(Struct, frozen=True, omit_defaults=True):
    index: int
    id: str
    name: str
    side: Side
    symbol: Symbol
    base: Stats
    cost: int
    """Of the unit at full strength."""
    full: int
    stands: int
    stand: int
    """The frontage of one stand."""
    block: Block
    """Where it stands, or last stood. Without a map, only its size means anything."""
    hits: int = 0
    """Hits that have not yet cost a stand."""
    contacts: tuple[Contact, ...] = ()
    orders: int = 0
    status: Status = Status.READY
    alert: bool = False
    """It began the turn with an enemy close, and may still act on its own."""
    warded: bool = False
    modifiers: tuple[Modifier, ...] = ()
    """Those in force. More is better, for a save too, and a move's amount is a length."""
    characters: tuple[str, ...] = ()
    """The player characters in its ranks."""
    left: int = 0
    """The stands with which it marched off or changed sides, by the GM's hand."""
    came_from: int | None = None
    """If it changed sides to get here, its place among the other side's units."""
    fled: int = 0
    """The stands with which it fled the field."""
    words: tuple[str, ...] = ()
    """What house rules may call it, besides its name and its side's."""
    ordeal: Ordeal = NO_ORDEAL
    lengths: Lengths | None = None

    def __str__(self) -> str:
        return f"{self.name} ({self.id})"

    @property
    def stats(self) -> Stats:
        """Its figures with the modifiers in force."""
        base = self.base
        if self.lengths:
            move, reach = self.lengths.move, self.lengths.range
            if move or reach:
                pace = base.move + total(move) * INCH
                far = self.range_with(reach) if reach else base.range
                base = replace(base, move=pace if pace > 0 else 0, range=far)
        if not self.modifiers:
            return base
        added = {t: total(as_terms(m for m in self.modifiers if m.trait == t)) for t in Trait}
        return replace(
            base,
            intelligence=min(max(base.intelligence + added[Trait.INTELLIGENCE], 1), 6),
            move=max(base.move + added[Trait.MOVE], 0),
            attacks=min(max(base.attacks + added[Trait.ATTACKS], 0), MOST_DICE),
            save=min(max(base.save - added[Trait.SAVE], BEST_SAVE), NO_SAVE),
        )

    def range_with(self, inches: Terms) -> int:
        return max(self.base.range + total(inches) * INCH, 0)

    @property
    def outflanked(self) -> bool:
        """It is engaged in flank or rear."""
        return any(contact.edge is not Edge.FRONT for contact in self.contacts)

    @property
    def free(self) -> bool:
        """It is on the field and not in combat."""
        return self.stands > 0 and not self.contacts

    @property
    def dead(self) -> int:
        """The stands that it has lost."""
        return self.full - self.stands - self.left - self.fled

    @property
    def absence(self) -> str:
        """Once it has no stands on the field."""
        return "left" if self.left else "fled" if self.fled else "destroyed"

    @property
    def worth(self) -> int:
        """The cost of the stands that it has left."""
        return self.cost * self.stands // self.full

    @property
    def hits_left(self) -> int:
        return self.stands * self.base.hits - self.hits


class Character(Struct, frozen=True, omit_defaults=True):
    index: int
    id: str
    name: str
    side: Side
    rank: Rank
    intelligence: int
    attacks: int
    cost: int
    range: int
    allowance: int
    at: Point
    general: bool = False
    orders: int = 0
    """What is left of its allowance this turn."""
    joined: int | None = None
    alive: bool = True
    died_with: int | None = None
    """The unit that it was with when it died."""
    moved: bool = False
    modifiers: tuple[Modifier, ...] = ()
    """To its Intelligence, from challenges."""
    spared: bool = False
    """If it is not `alive`, it is only out of this battle: it was bested, or is a player's."""

    def __str__(self) -> str:
        return self.name

    @property
    def intelligence_now(self) -> int:
        if not self.modifiers:
            return self.intelligence
        return min(max(self.intelligence + total(as_terms(self.modifiers)), 1), 6)

    @property
    def fate(self) -> str:
        """Once it is not `alive`."""
        return "out of the battle" if self.spared else "dead"

    def killed(self) -> "Character":
        unit = self.died_with if self.joined is None else self.joined
        return replace(self, alive=False, joined=None, died_with=unit, orders=0)


class Phase(StrEnum):
    DEPLOYMENT = "deployment"
    ENEMY_CLOSE = "enemy close"
    ORDERS = "orders"
    COMBAT = "combat"
    MORALE = "morale"
    CHARACTERS = "characters"
    RECKONING = "reckoning"


class Verb(StrEnum):
    MOVE = "move"
    CHARGE = "charge"
    SHOOT = "shoot"
    RALLY = "rally"
    BOLT = "bolt"
    WARD = "ward"
    OTHER = "other"
    FALL_BACK = "fall-back"
    JOIN = "join"
    PASS = "pass"
    DONE = "done"


class Order(Struct, frozen=True):
    """What a side decides. `to` and `facing` are those of the first of the units."""

    verb: Verb
    units: tuple[int, ...] = ()
    by: int | None = None
    """The character that gives it or acts; None where units act on their own."""
    target: int | None = None
    to: Point | None = None
    facing: int | None = None

    @classmethod
    def of(cls, body: Iterable[Unit], by: int | None = None) -> "Order":
        """An order that only names its units, to be filled in."""
        return cls(Verb.MOVE, tuple([unit.index for unit in body]), by)

    def ending_at(self, place: Block) -> "Order":
        return replace(self, to=place.at, facing=place.facing)


PASS, DONE = Order(Verb.PASS), Order(Verb.DONE)
SPELLS = (Verb.BOLT, Verb.WARD)


class Reaction(StrEnum):
    HOLD = "hold"
    SHOOT = "shoot"
    FALL_BACK = "fall-back"


class Charge(Struct, frozen=True):
    """A unit's part in a charge. Without a target, it keeps up with its brigade toward `to`."""

    unit: int
    target: int | None
    to: Block | None = None


class Throw(Struct, frozen=True):
    """How the dice of one attack fell."""

    dice: int
    hit_on: int
    hits: int
    saved: int
    counted: int
    """The unsaved hits, up to what the target had left; or what the GM ruled."""
    house: tuple[tuple[str, Terms], ...] = ()
    """Each value that house rules changed, with their terms."""


class Blow(Struct, frozen=True):
    unit: int
    target: int
    hits: int


class State(Struct, frozen=True):
    units: tuple[Unit, ...]
    characters: tuple[Character, ...]
    turn: int = 0
    phase: Phase = Phase.DEPLOYMENT
    deploying: tuple[Side, ...] = ()
    """The sides that are not yet ready, the next to place first."""
    bag: tuple[int, int] = (0, 0)
    acting: Side | None = None
    """The side that holds a drawn token, or whose unit is next to act on its own."""
    charges: tuple[Charge, ...] = ()
    """Declared, and still to be made."""
    combats: tuple[tuple[int, ...], ...] = ()
    """The units of each combat still to be fought this turn."""
    blows: tuple[Blow, ...] = ()
    """Struck so far in the first of those combats. They all land together."""
    beats: int = 0
    outcome: Outcome | None = None
    unchecked: tuple[int, ...] = ()
    """The units that house rules may yet call on to check morale this turn."""
    routing: tuple[int, ...] = ()
    """Those that have failed so far."""
    leaderless: tuple[Side, ...] = ()
    """The sides that have taken the checks for their general's fall."""
    awaited: tuple[str, ...] = ()
    """The scenario's events that are still to come."""

    def with_units(self, *changed: Unit) -> "State":
        """A run of changes is best made in one call, which copies the references once."""
        units = [*self.units]
        for unit in changed:
            units[unit.index] = unit
        return replace(self, units=tuple(units))

    def with_character(self, changed: Character) -> "State":
        characters = [*self.characters]
        characters[changed.index] = changed
        return replace(self, characters=tuple(characters))

    def army(self, side: Side) -> list[Unit]:
        """A side's units that are still on the field."""
        return [unit for unit in self.units if unit.side == side and unit.stands]

    def leaders(self, side: Side) -> list[Character]:
        """A side's living characters."""
        return [each for each in self.characters if each.side == side and each.alive]

    def escort(self, unit: Unit) -> list[Character]:
        """The characters that have joined a unit."""
        return [each for each in self.characters if each.joined == unit.index]

    def these(self, indexes: Iterable[int]) -> list[Unit]:
        return [self.units[index] for index in indexes]

    def commander(self, order: Order) -> Character:
        assert order.by is not None
        return self.characters[order.by]

    def target(self, order: Order) -> Unit:
        assert order.target is not None
        return self.units[order.target]

    def struck(self, unit: Unit) -> int:
        """The hits struck at a unit so far in this combat, which have yet to land."""
        return sum([blow.hits for blow in self.blows if blow.target == unit.index])


C = TypeVar("C", Unit, Character)


def owned(counters: Sequence[C], owns: Owns | None) -> Sequence[C]:
    """Those that one player commands; or all of them, where the side is not shared."""
    return [each for each in counters if owns(each.id)] if owns else counters
