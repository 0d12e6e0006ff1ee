"""What a scenario may say of an army."""

import re
from collections.abc import Iterator
from typing import Annotated

from pydantic import BeforeValidator, Field, JsonValue

from warroom.armies.characters import model as sheets
from warroom.engine.board import INCH
from warroom.engine.errors import Problem
from warroom.engine.house_rules.model import Tags
from warroom.engine.models import UNITS_LIMIT, WHOLE, Model, Name, Note, Word, YesNo
from warroom.engine.picture import Symbol
from warroom.engine.plans.stated import CommandedSide
from warroom.engine.scenario import repeated_names
from warroom.ground.measured.lengths import Length, Measure, Place
from warroom.rules.orders.scenario import stock
from warroom.rules.orders.scenario.stock import MOST_DICE, MOST_STANDS, NO_SAVE, Rank
from warroom.text.parsing import look_up, plain, suggest, tidy
from warroom.text.wording import quoted

CHARACTERS_LIMIT = 100
MOST_HITS = 20
MOST_COST = 100_000


class Save(Word):
    NONE = "none"
    SIX = "6+"
    FIVE = "5+"
    FOUR = "4+"
    THREE = "3+"
    TWO = "2+"

    @staticmethod
    def of(face: int) -> "Save":
        return Save.NONE if face == NO_SAVE else Save(f"{face}+")

    @property
    def face(self) -> int:
        return NO_SAVE if self is Save.NONE else int(self[0])


def _save(typed: object) -> object:
    """Reads 6 as 6+, and 0, a dash or "no" as none."""
    text = re.sub(r"(\.0)? ?\+?$", "", tidy(str(typed)).casefold())
    if text in ("0", "7", "-", "no", "false"):
        return Save.NONE
    return f"{text}+" if text.isdigit() else typed


def _range(typed: object) -> object:
    return 0 if tidy(str(typed)).casefold() in ("none", "-", "no", "false") else typed


def _type(typed: object) -> str:
    return look_up(typed, {name: name for name in stock.LINES}, "in the army lists")


def _stock(line: stock.Line) -> JsonValue:
    ranged: dict[str, JsonValue] = {"range": f'{line.range}"', "shots": line.shots}
    return {
        "stands": line.stands,
        "intelligence": line.intelligence,
        "move": f'{line.move}"',
        "attacks": line.attacks,
        "hits": line.hits,
        "save": Save.of(line.save).value,
        "stupid": line.stupid,
        **(ranged if line.range else {}),
    }


Intelligence = Annotated[int, Field(ge=1, le=6), WHOLE]
Attacks = Annotated[int, Field(ge=0, le=MOST_DICE), WHOLE]
Cost = Annotated[int, Field(ge=0, le=MOST_COST), WHOLE]
_TYPES: dict[str, JsonValue] = {
    "examples": [*stock.LINES],
    "stock": {name: _stock(line) for name, line in stock.LINES.items()},
}


class Unit(Model):
    name: Name | None = None
    """What it is called; by default its type."""
    type: Annotated[
        Annotated[str, BeforeValidator(_type)] | None, Field(json_schema_extra=_TYPES)
    ] = None
    """A line of the army lists, which gives every figure that is left out."""
    stands: Annotated[int, Field(ge=1, le=MOST_STANDS), WHOLE] | None = None
    """How many stands are in its line."""
    intelligence: Intelligence | None = None
    """How well it understands orders, from 1 to 6."""
    move: Length | None = None
    """How far one order takes it: 8 inches for foot, 12 for horse."""
    attacks: Attacks | None = None
    """The dice that each stand rolls in combat."""
    hits: Annotated[int, Field(ge=1, le=MOST_HITS), WHOLE] | None = None
    """The hits that remove a stand."""
    save: Annotated[Save, BeforeValidator(_save)] | None = None
    """What a d6 must show to cancel a hit."""
    range: Annotated[Length, BeforeValidator(_range)] | None = None
    """How far it shoots; 0 or none for no ranged attack."""
    shots: Annotated[int, Field(ge=1, le=MOST_DICE), WHOLE] | None = None
    """The dice that each stand rolls when it shoots."""
    stupid: YesNo | None = None
    """A stupid unit does nothing without an order, except fight."""
    cost: Cost | None = None
    """Its points; by default reckoned from its figures."""
    at: Place | None = None
    """Its centre on the table. Left out, it is deployed in its side's zone."""
    facing: Annotated[int, Field(ge=-360, le=360), WHOLE] | None = None
    """Degrees clockwise from the top of the table; by default toward the enemy's edge."""
    stand_width: Length | None = None
    """The frontage of each of its stands."""
    stand_depth: Length | None = None
    """The depth of its stands."""
    characters: sheets.Characters = ()
    """Player characters in its ranks."""
    tags: Tags = ()
    """Words of your own by which house rules can name it."""

    @classmethod
    def expand(cls, data: object) -> object:
        return {"type": data} if isinstance(data, str) else data

    def problems(self) -> Iterator[Problem]:
        if self.type is None and self.intelligence is None:
            yield Problem("Give the unit a `type`, such as spearmen, or an `intelligence`.")

    @property
    def title(self) -> str:
        return self.name or (self.type or "unit").capitalize()

    @property
    def line(self) -> stock.Line:
        return stock.LINES.get(self.type or "", stock.PLAIN)

    @property
    def full(self) -> int:
        """How many stands it begins with."""
        return self.stands or self.line.stands

    def stats(self, measure: Measure) -> stock.Stats:
        """Whatever a unit does not state comes from its line in the army lists."""
        line = self.line
        return stock.Stats(
            intelligence=self.intelligence or line.intelligence,
            move=measure.length(self.move) if self.move else line.move * INCH,
            attacks=line.attacks if self.attacks is None else self.attacks,
            hits=self.hits or line.hits,
            save=self.save.face if self.save else line.save,
            range=measure.length(self.range) if self.range else line.range * INCH,
            shots=self.shots or line.shots,
            stupid=line.stupid if self.stupid is None else self.stupid,
        )

    def symbol(self, measure: Measure) -> Symbol:
        """That of its type or, without one, the one that fits its figures."""
        if self.type:
            return self.line.symbol
        if (stats := self.stats(measure)).move >= 12 * INCH:
            return Symbol.HORSE
        return Symbol.SHOOTERS if stats.range else Symbol.FOOT

    def words(self, measure: Measure) -> tuple[str, ...]:
        """What a house rule may call it, besides its name."""
        stupid = "stupid" if self.stats(measure).stupid else None
        return (*filter(None, (self.type, stock.ARMS[self.symbol(measure)], stupid)), *self.tags)

    def points(self, measure: Measure) -> int:
        return self.full * stock.stand_cost(self.stats(measure)) if self.cost is None else self.cost


class Character(Model):
    name: Name | None = None
    """What the character is called; by default its type."""
    type: Rank = Rank.HERO
    """Sets its command range and its number of orders. A wizard also casts spells."""
    intelligence: Intelligence = 3
    """How well it gives orders, from 1 to 6."""
    attacks: Attacks = 1
    """The dice that it adds to a unit that it has joined."""
    general: YesNo = False
    """The army breaks if this character dies. By default the general is the first lord."""
    cost: Cost | None = None
    """Its points; by default reckoned from its figures."""
    at: Place | None = None
    """Its place on the table. Left out, it stands behind the line."""
    joins: Name | None = None
    """The name of the unit that it starts with."""
    skills: sheets.Skills = Field(default_factory=dict)
    """They make it a player character. Each is a level, a d20 bonus or a percentage."""
    toughness: sheets.Skill = "Fair"
    """A player character's, rolled against wounds."""
    health: sheets.Health = sheets.Health.UNHURT
    """One who is down, captured or dead takes no part."""
    fate: Note = ""
    """What last became of a player character, in the GM's words."""
    deeds: sheets.Deeds = ()
    """What a player character has done in earlier battles."""

    @classmethod
    def expand(cls, data: object) -> object:
        return {"type": data} if isinstance(data, str) else data

    @property
    def sheet(self) -> sheets.Character | None:
        """None unless it states some of a player character's keys."""
        keys = {key: getattr(self, key) for key in sheets.Character.model_fields}
        sheet = sheets.Character.model_construct(**keys)
        return None if sheet.is_bare else sheet

    def problems(self) -> Iterator[Problem]:
        if self.sheet and not self.name:
            yield Problem("A player character needs a `name`. Add one.")


class Army(CommandedSide):
    characters: Annotated[tuple[Character, ...], Field(min_length=1, max_length=CHARACTERS_LIMIT)]
    """The lords, heroes and wizards who give its orders."""
    units: Annotated[tuple[Unit, ...], Field(min_length=1, max_length=UNITS_LIMIT)]
    """Its units, from left to right."""

    def problems(self) -> Iterator[Problem]:
        names = (each.name or f"#{index}" for index, each in enumerate(self.characters))
        yield from repeated_names(names, ("characters",))
        generals = [index for index, each in enumerate(self.characters) if each.general]
        for index in generals[1:]:
            path = "characters", index, "general"
            yield Problem("An army has one general. Mark only one.", path)
        for index, each in enumerate(self.characters):
            if each.joins and self.unit_named(each.joins) is None:
                hint = suggest(each.joins, (unit.title for unit in self.units))
                message = f"{quoted(each.joins)} is not a unit of this army. {hint}"
                yield Problem(message, ("characters", index, "joins"))

    def unit_named(self, name: str) -> int | None:
        found = (n for n, unit in enumerate(self.units) if plain(unit.title) == plain(name))
        return next(found, None)
