"""A unit's figures, which only the GM ever changes, and how a scenario's entry gives them."""

from functools import cache

from msgspec import Struct

from warroom.armies.characters.model import names
from warroom.engine.dice import dice
from warroom.rules.grid.scenario import units
from warroom.rules.grid.scenario.stock import STOCK
from warroom.rules.grid.scenario.units import METRES_A_CELL, NO_LEADER, Kind, Talent
from warroom.text.parsing import plain

UNARMOURED_CLASS = 10
HALF_ACTION, FULL_ACTION = 1, 2
TALENTS = {Talent.SWIFT_ATTACK: 2, Talent.LIGHTNING_ATTACK: 3}
"""How many casualties each fighter can deal."""

TROOPS, SINGLE = Kind.TROOPS, Kind.SINGLE  # for speed, as in `unit_action`

_PLAIN = {"attack": 0, "dexterity": 0, "command": 0, "move": 6, "armour": 0, "shield": 0}


class Weapon(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    damage: str
    reach: int = 0
    metres: int = 0
    reload: int = 0
    """In half actions."""
    ignores_armour: bool | None = None

    @property
    def cells(self) -> int:
        return self.metres // METRES_A_CELL

    def __str__(self) -> str:
        """As a scenario may write it."""
        reload = "half" if self.reload == HALF_ACTION else self.reload // FULL_ACTION
        parts = {
            self.damage: True,
            f"reach {self.reach}": self.reach,
            f"{self.metres} m": self.metres,
            f"reload {reload}": self.reload,
            "ignores armour": self.ignores_armour,
            "armour counts": self.ignores_armour is False,
        }
        return ", ".join(part for part, given in parts.items() if given)


class Stats(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    name: str
    attack: int
    dexterity: int
    command: int
    move: int
    armour: int
    shield: int
    weapon: Weapon
    ranged: Weapon | None = None
    cavalry: bool = False
    attacks: int = 1
    """How many casualties each fighter can deal."""
    kind: Kind = Kind.TROOPS
    leader: str = ""
    led: bool = True
    characters: tuple[str, ...] = ()
    group: str = ""
    stock: str = ""
    tags: tuple[str, ...] = ()

    def damage(self, weapon: Weapon) -> str:
        """Source (Miscellany): a mage or a single attacker turns N dice into one of N sides."""
        return weapon.damage if self.kind is TROOPS else f"d{len(dice(weapon.damage).each)}"

    def pierces(self, weapon: Weapon) -> bool:
        """Source (Miscellany): single attacks ignore armour, unless the weapon says not."""
        return self.kind is SINGLE if weapon.ignores_armour is None else weapon.ignores_armour


def weapon_of(given: units.Weapon | units.Ranged) -> Weapon:
    if isinstance(given, units.Weapon):
        return Weapon(given.damage, given.reach, ignores_armour=given.ignores_armour)
    named = {"none": 0, "half": HALF_ACTION}
    reload = named[given.reload] if given.reload in named else FULL_ACTION * int(given.reload)
    return Weapon(given.damage, 0, given.range, reload, given.ignores_armour)


@cache
def _stock(name: str | None) -> units.Unit:
    line = STOCK.get(name or "", {})
    return units.Unit.model_validate({"name": "stock", **_PLAIN, "weapon": "d6", **line})


def _stated(unit: units.Unit, trait: str) -> int:
    """Source (Casualties): armour is the sum of its body parts, or an armour class less 10."""
    if trait == "armour" and unit.armour_parts is not None:
        return sum(unit.armour_parts.values())
    if trait == "armour" and unit.ac is not None:
        return max(0, unit.ac - UNARMOURED_CLASS - _stated(unit, "shield"))
    given: int | None = getattr(unit, trait)
    return getattr(_stock(unit.type), trait) if given is None else given


def _averaged(unit: units.Unit, trait: str) -> int:
    """Source (Units): a unit has the average of its members, here to the nearest whole number."""
    usual, fighters = _stated(unit, trait), unit.fighters
    own = [(each.count, getattr(each, trait)) for each in unit.members]
    total: int = sum(count * (value - usual) for count, value in own if value is not None)
    return usual + (2 * total + fighters) // (2 * fighters)


def _command(unit: units.Unit) -> int:
    """Source (Units): a named leader has their own Command."""
    for member in unit.members if unit.leader else ():
        if plain(member.name) == plain(unit.leader) and member.command is not None:
            return member.command
    return unit.command if unit.leader and unit.command is not None else _averaged(unit, "command")


def stats_of(unit: units.Unit) -> Stats:
    stock, led = _stock(unit.type), plain(unit.leader or "") != NO_LEADER
    weapon, ranged = unit.weapon or stock.weapon, unit.ranged or stock.ranged
    assert weapon
    talented = max((TALENTS[each] for each in unit.talents or stock.talents), default=1)
    return Stats(
        name=unit.title,
        attack=_averaged(unit, "attack"),
        dexterity=_averaged(unit, "dexterity"),
        command=_command(unit),
        move=_averaged(unit, "move"),
        armour=_averaged(unit, "armour"),
        shield=_averaged(unit, "shield"),
        weapon=weapon_of(weapon),
        ranged=weapon_of(ranged) if ranged else None,
        cavalry=bool(stock.cavalry if unit.cavalry is None else unit.cavalry),
        attacks=unit.attacks or talented,
        kind=unit.kind or stock.kind or Kind.TROOPS,
        leader=unit.leader if unit.leader and led else "",
        led=led,
        characters=names(unit.characters),
        stock=unit.type or "",
        tags=unit.tags,
    )
