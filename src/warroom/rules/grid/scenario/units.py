"""What a scenario may say of a unit."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from warroom.armies.characters.model import Characters
from warroom.engine.board import Layout
from warroom.engine.dice import dice
from warroom.engine.errors import Problem
from warroom.engine.house_rules.model import Tags
from warroom.engine.models import (
    UNITS_LIMIT,
    WHOLE,
    Model,
    Name,
    Word,
    YesNo,
    one_or_more,
    refuse,
)
from warroom.ground.cells.lattice import Compass
from warroom.rules.grid.scenario.stock import STOCK
from warroom.text.parsing import look_up, plain, tidy, whole_number
from warroom.text.wording import quoted

FULL_UNIT = 100
"""As many as fit into a cell."""
METRES_A_CELL = 10
LARGEST_BONUS = 50
MOST_ATTACKS = 10
MOST_DAMAGE = 1000
NO_LEADER = "none"
_NONE = ("none", "no", "false")

SHORT_FACINGS = dict(zip(("n", "ne", "e", "se", "s", "sw", "w", "nw"), Compass, strict=True))
_WEAPON_WORDS = {
    "reach": r"reach\W*(\d+)\)?",
    "reload": r"(half|full|no)(?:[ -]action)? reload|reload\W*([\w./]+)(?: (?:full )?actions?)?",
    "range": r"(?:range\W*)?(\d+) ?m(?:etres|eters)?\b|range\W*(\d+)",
    "ignores_armour": r"(ignores) armou?r|armou?r (counts)",
}


def _damage(typed: object) -> str:
    thrown = dice(str(typed))
    if thrown.highest > MOST_DAMAGE:
        limit = f"The limit is {MOST_DAMAGE:,}. Use fewer or smaller dice."
        raise ValueError(f"{quoted(typed)} can deal {thrown.highest:,}. {limit}")
    return str(thrown)


def _reload(typed: object) -> str:
    word = {"0": "none", "no": "none", "false": "none", "full": "1", "0.5": "half", "1/2": "half"}
    reload = word.get(plain(typed), plain(typed))
    if not re.fullmatch(r"none|half|[1-9]", reload):
        raise ValueError(f"{quoted(typed)} is no reload. Use none, half, or 1 to 9 full actions.")
    return reload


def _metres(typed: object) -> int:
    return whole_number(re.sub(r"(?i) ?m$", "", typed.strip()) if isinstance(typed, str) else typed)


def _cell(typed: object) -> str:
    return Layout.SQUARES.spot(Layout.SQUARES.point(typed))


def compass_word(typed: object) -> object:
    """Reads "NE" and "north-east" as well as "northeast"."""
    word = plain(typed).replace("_", "")
    return SHORT_FACINGS.get(word, word) if isinstance(typed, str) else typed


def _stock_type(typed: object) -> str:
    return look_up(typed, {name: name for name in STOCK}, "a stock type")


def _with_stock_lines(schema: dict[str, Any]) -> None:
    lines = {name: Unit.model_validate({"name": name, **line}) for name, line in STOCK.items()}
    schema["stock"] = {
        name: line.model_dump(mode="json", exclude_unset=True, exclude={"name"})
        for name, line in lines.items()
    }


Bonus = Annotated[int, Field(ge=-LARGEST_BONUS, le=LARGEST_BONUS), WHOLE]
Points = Annotated[int, Field(ge=0, le=LARGEST_BONUS), WHOLE]
Cell = Annotated[str, BeforeValidator(_cell), Field(json_schema_extra={"format": "spot"})]
Reload = Annotated[str, BeforeValidator(_reload), Field(examples=["none", "half", "1", "2"])]
StockType = Annotated[
    str,
    BeforeValidator(_stock_type),
    Field(examples=list(STOCK), json_schema_extra=_with_stock_lines),
]


class Talent(Word):
    SWIFT_ATTACK = "swift attack"
    LIGHTNING_ATTACK = "lightning attack"


class Kind(Word):
    TROOPS = "troops"
    MAGE = "mage"
    SINGLE = "single"


class _Arm(Model):
    damage: Annotated[str, BeforeValidator(_damage)]
    """Dice, such as d8+1."""
    ignores_armour: YesNo | None = None
    """Left out, only a single attacker's weapons do."""

    @classmethod
    def expand(cls, data: object) -> object:
        """Reads a line such as "d6, reach 2" or "d8, 150 m, reload half"."""
        if not isinstance(data, str | int):
            return data
        text, keys = tidy(str(data)).casefold(), dict[str, object]()
        for key, pattern in _WEAPON_WORDS.items():
            if found := re.search(pattern, text):
                word = found[found.lastindex or 0]
                keys[key] = {"ignores": True, "counts": False}.get(word, word)
                text = text.replace(found[0], "")
        return {"damage": re.sub(r"([,;])[ ,;]*", r"\1 ", text).strip(" ,;()"), **keys}


class Weapon(_Arm):
    reach: Annotated[int, Field(ge=0, le=5), WHOLE] = 0
    """With Reach x it keeps the best of x attack rolls and of two damage rolls."""


class Ranged(_Arm):
    range: Annotated[int, Field(ge=METRES_A_CELL, le=5000), BeforeValidator(_metres)]
    """In metres; a cell is 10."""
    reload: Reload = "none"
    """None, half, or a number of full actions."""


class Member(Model):
    name: Name | None = None
    """If it is the unit's leader, its Command is the unit's."""
    count: Annotated[int, Field(ge=1, le=FULL_UNIT * UNITS_LIMIT), WHOLE] = 1
    """How many are like this."""
    attack: Bonus | None = None
    """Left out, the unit's."""
    dexterity: Bonus | None = None
    """Left out, the unit's."""
    command: Bonus | None = None
    """Left out, the unit's."""
    move: Points | None = None
    """Left out, the unit's."""
    armour: Points | None = None
    """Left out, the unit's."""
    shield: Points | None = None
    """Left out, the unit's."""

    @classmethod
    def expand(cls, data: object) -> object:
        return {"name": data} if isinstance(data, str) else data


def _leader(typed: object) -> dict[str, object]:
    """A unit's keys for a leader given as a name, as yes or no, or as a name and a Command."""
    if not isinstance(typed, Mapping):
        word = "yes" if typed is None else plain(typed)
        return {} if word in ("yes", "true") else {"leader": NO_LEADER if word in _NONE else typed}
    given = {plain(key): value for key, value in typed.items()}
    for key in sorted(given.keys() - {"name", "command"}):
        refuse([Problem(f"{quoted(key)} is not a key here. Use name or command.", ("leader",))])
    return {"leader": given.pop("name", None), **given}


def _check_not_in_stock(key: str, unit: Mapping[object, object]) -> None:
    """What a stock type has can be replaced, but not taken away."""
    named = [plain(value) for typed, value in unit.items() if plain(typed) == "type"]
    for name, line in STOCK.items():
        if plain(name) in named and key in line:
            advice = "For a unit without, leave out `type` and give its figures."
            refuse([Problem(f"This comes with the type {quoted(name)}. {advice}", (key,))])


class Unit(Model):
    """A figure that is left out is the stock type's, or else that of a levy without shields."""

    name: Name | None = None
    """Left out, its type."""
    type: StockType | None = None
    """A line of the stock list, which gives every figure that is left out."""
    strength: Annotated[int, Field(ge=1, le=FULL_UNIT * UNITS_LIMIT), WHOLE] | None = None
    """Fighters; 100 if left out. More than 100 are split evenly into units."""
    attack: Bonus | None = None
    """Added to its opposed rolls in melee and shooting."""
    dexterity: Bonus | None = None
    """Added to its rolls for turn order, skirmishing and pursuit."""
    command: Bonus | None = None
    """Its leader's bonus on Command checks."""
    move: Points | None = None
    """Cells in a full move: a creature's move in metres."""
    armour: Points | None = None
    """Taken off the casualties of every blow. The shield is added to it."""
    shield: Points | None = None
    """Counts as armour, and twice in a shield wall."""
    weapon: Weapon | None = None
    """For melee, such as "d6, reach 2"."""
    ranged: Ranged | None = None
    """A bow or a spell, such as "d8, 150 m, reload half"."""
    cavalry: YesNo | None = None
    """Reach weapons deal it more."""
    at: Cell | None = None
    """Its cell; a larger body forms up abreast of it. Left out, it is deployed in play."""
    facing: Annotated[Compass, BeforeValidator(compass_word)] | None = None
    """Left out, away from its side's edge."""
    leader: Name | None = None
    """Its leader's name. With "none" it has no leader, and adds nothing to Command checks."""
    characters: Characters = ()
    """Player characters who fight in it."""
    talents: Annotated[tuple[Talent, ...], BeforeValidator(one_or_more)] = ()
    """Swift Attack doubles the most casualties that it can deal; Lightning Attack triples it."""
    attacks: Annotated[int, Field(ge=1, le=MOST_ATTACKS), WHOLE] | None = None
    """In place of those talents: each fighter's attacks a round, which multiply the cap alike."""
    kind: Kind | None = None
    """A mage or a single attacker turns N dice of damage into one N-sided die."""
    ac: Annotated[int, Field(ge=0, le=10 + LARGEST_BONUS), WHOLE] | None = None
    """Armour class without Dexterity, in place of armour. It includes any shield."""
    armour_parts: Annotated[dict[Name, Points], Field(max_length=20)] | None = None
    """Armour by body part, to be added up, in place of one total."""
    members: Annotated[tuple[Member, ...], Field(max_length=1000)] = ()
    """Its fighters one by one or in groups, to be counted and averaged."""
    tags: Tags = ()
    """Words of your own, by which house rules can name it."""

    @classmethod
    def expand(cls, data: object) -> object:
        """Reads a bare type, `armour: {head: 1, ...}` and `leader: {name: ..., command: ...}`."""
        if isinstance(data, str):
            return {"type": data}
        if not isinstance(data, Mapping):
            return data
        keys = dict(data)
        for typed, value in data.items():
            key = plain(typed)
            if key == "armour" and isinstance(value, Mapping):
                keys["armour_parts"] = keys.pop(typed)
            elif key == "leader":
                del keys[typed]
                keys |= _leader(value)
            elif key in ("ranged", "talents") and value is not None and plain(value) in _NONE:
                _check_not_in_stock(key, data)
                del keys[typed]
            elif re.fullmatch(r"reach(_\d)?", key):
                advice = 'Write `weapon: "d6, reach 2"`, with the quotes.'
                refuse([Problem(f"Reach belongs to the weapon. {advice}", (str(typed),))])
        return keys

    def problems(self) -> Iterator[Problem]:
        if not (self.name or self.type):
            yield Problem("A unit needs a `name` or a `type`. Add one.")
        ways = [key for key in ("armour", "armour_parts", "ac") if getattr(self, key) is not None]
        if len(ways) > 1:
            yield Problem(f"Armour is given already, as `{ways[0]}`. Keep one.", (ways[1],))
        if (summed := sum((self.armour_parts or {}).values())) > LARGEST_BONUS:
            message = f"These add up to {summed}. The limit is {LARGEST_BONUS}."
            yield Problem(message, ("armour_parts",))
        counted = sum(member.count for member in self.members)
        if self.members and self.strength is not None and self.strength < counted:
            message = f"Its members are {counted:,} already. Raise this, or leave it out."
            yield Problem(message, ("strength",))

    def has(self, key: str) -> bool:
        """Whether it or its stock type gives it such a thing as `ranged` or `cavalry`."""
        own = getattr(self, key)
        return bool(STOCK.get(self.type or "", {}).get(key) if own is None else own)

    @property
    def title(self) -> str:
        return self.name or str(self.type).capitalize()

    @property
    def fighters(self) -> int:
        stock = STOCK[self.type].get("strength", FULL_UNIT) if self.type else FULL_UNIT
        return self.strength or sum(each.count for each in self.members) or whole_number(stock)

    @property
    def shares(self) -> list[int]:
        """A body of more than 100 is split evenly into as few units as will hold it."""
        units = -(-self.fighters // FULL_UNIT)
        each, left_over = divmod(self.fighters, units)
        return [each + (index < left_over) for index in range(units)]
