"""The state of a battle between beats."""

from collections.abc import Callable
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.events import Outcome
from warroom.engine.ladder import TERRIBLE
from warroom.engine.seats import Side
from warroom.mechanics.modifiers import Modifier, unexpired


class Unit(Struct, frozen=True):
    """A merged army's units share one `skill` and `morale`, so they stand or flee as one."""

    id: str
    name: str
    training: int
    skill: int
    """Its Fighting Ability before any modifier."""
    morale: int
    full_morale: int
    troops: int | None
    full_troops: int | None
    scale: int = 0
    damage_scale: int = 0
    leads: bool = False
    characters: tuple[str, ...] = ()
    hunger: int = 0
    """Morale levels that supplies would restore."""
    surrendered: bool = False
    """Hunger broke it along with the last of its garrison, so it did not flee."""
    left: int | None = None
    """If the GM took it off the field, the troops that went. It then has none here."""
    came_from: int | None = None
    """If it changed sides, its place among the enemy's units."""
    tags: tuple[str, ...] = ()

    @property
    def stands(self) -> bool:
        """Source (A round): troops whose Morale drops below Terrible have broken, and flee."""
        return self.morale >= TERRIBLE and self.troops != 0 and self.left is None

    @property
    def condition(self) -> str:
        """Empty while it stands."""
        if self.stands:
            return ""
        if self.left is not None:
            return "left"
        return "destroyed" if self.troops == 0 else "surrendered" if self.surrendered else "fled"


class Leader(Struct, frozen=True):
    name: str | None
    tactics: int


class Army(Struct, frozen=True):
    side: Side
    name: str
    units: tuple[Unit, ...]
    leader: Leader | None
    modifiers: tuple[Modifier, ...] = ()
    stated: bool = False
    """Its ability was stated outright, with leadership already in it."""
    setbacks: int = 0
    """Critical failures so far."""
    withdrawing: bool = False
    leaders_lost: int = 0
    """To challenges."""

    @property
    def standing(self) -> list[Unit]:
        return [unit for unit in self.units if unit.stands]

    @property
    def present(self) -> list[Unit]:
        """All but those that the GM took off the field."""
        return [unit for unit in self.units if unit.left is None]

    @property
    def lead(self) -> Unit:
        """Ruling: the result that counts is of the unit marked to lead, or else the largest."""
        if len(self.units) == 1:
            return self.units[0]
        if standing := self.standing:
            return max(standing, key=lambda unit: (unit.leads, unit.troops or 0))
        return max(self.present or self.units, key=lambda unit: (unit.troops != 0, unit.morale))

    @property
    def troops(self) -> int | None:
        counts = [unit.troops for unit in self.units if unit.troops is not None]
        return sum(counts) if counts else None

    @property
    def destroyed(self) -> bool:
        return bool(self.present) and all(unit.troops == 0 for unit in self.present)

    @property
    def leader_name(self) -> str | None:
        return self.leader.name if self.leader else None

    @property
    def characters(self) -> list[str]:
        return [name for unit in self.present for name in unit.characters]

    @property
    def full_troops(self) -> int:
        troops = 0
        for unit in self.units:
            troops += (unit.full_troops or 0) - (unit.left or 0)
        return troops

    @property
    def full_morale(self) -> int:
        return max(unit.full_morale for unit in self.present or self.units)

    def with_standing(self, change: Callable[[Unit], Unit]) -> "Army":
        return replace(self, units=tuple([change(u) if u.stands else u for u in self.units]))


class Fight(StrEnum):
    ASSAULT = "assault"
    SORTIE = "sortie"


class Siege(Struct, frozen=True):
    garrison: Side
    stores: int
    supply_line: bool
    difficulty: int
    """Of the next roll against hunger."""
    relief: int
    day: int = 0
    hungry_days: int = 0
    fight: Fight | None = None
    heartened: int = 0
    """What exploits add to the next roll against hunger."""

    @property
    def supplied(self) -> bool:
        return self.supply_line or self.stores > 0


class State(Struct, frozen=True):
    armies: tuple[Army, Army]
    siege: Siege | None = None
    rounds: int = 0
    beats: int = 0
    outcome: Outcome | None = None
    loser: Side | None = None
    """The side that lost the last round."""
    awaited: tuple[str, ...] = ()
    """The scenario's events that are still to come."""

    @property
    def fighting(self) -> bool:
        return self.siege is None or self.siege.fight is not None

    @property
    def timed(self) -> bool:
        """Whether a modifier is going to end. One that is yet to begin has an end too."""
        return any(each.last for army in self.armies for each in army.modifiers)

    def with_army(self, army: Army) -> "State":
        first, second = self.armies
        return replace(self, armies=(first, army) if army.side else (army, second))

    def with_modifier(self, modifier: Modifier) -> "State":
        army = self.armies[modifier.side or 0]
        return self.with_army(replace(army, modifiers=(*army.modifiers, modifier)))

    def next_round(self, loser: Side | None, *armies: Army) -> "State":
        """With the armies as the round left them, less the modifiers that ended in it."""
        rounds = self.rounds + 1
        if self.timed:
            armies = (*(replace(a, modifiers=unexpired(a.modifiers, rounds + 1)) for a in armies),)
        return replace(self, armies=armies, rounds=rounds, loser=loser)
