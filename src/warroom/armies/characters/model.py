"""A character as people state one, and the numbers by which exploits are played."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any

from pydantic import (
    BeforeValidator,
    Field,
    GetPydanticSchema,
    SerializerFunctionWrapHandler,
    WithJsonSchema,
    model_serializer,
)

from warroom.engine.errors import Path, Problem
from warroom.engine.ladder import (
    FAIR,
    FOUR_DF,
    GOOD,
    GREAT,
    LEGENDARY,
    LEVELS,
    MEDIOCRE,
    POOR,
    TERRIBLE,
    Trait,
)
from warroom.engine.models import WHOLE, Model, Name, Note, Word, YesNo, one_or_more
from warroom.text.parsing import plain, suggest, tidy
from warroom.text.wording import NAME_LIMIT, quoted

MOST_CHARACTERS, MOST_SKILLS, MOST_DEEDS = 100, 30, 200
DAYS_TO_HEAL = 7
D20_TO_A_LEVEL = 3.5
"""A d20's results spread three and a half times as widely as those of 4dF."""
D20_BONUSES = range(-10, 31)


class Health(Word):
    UNHURT = "unhurt"
    HURT = "hurt"
    BADLY_HURT = "badly hurt"
    DOWN = "down"
    CAPTURED = "captured"
    DEAD = "dead"

    @property
    def fights(self) -> bool:
        return self in WOUNDS[:3]

    @property
    def penalty(self) -> int:
        """House: hurt is -1, and anything worse -2, on the character's own rolls."""
        return {Health.UNHURT: 0, Health.HURT: -1}.get(self, -2)

    def worsened(self, steps: int, deadly: bool) -> "Health":
        """House: only the GM makes a character dead, unless the battle is `deadly`."""
        return (*WOUNDS, Health.DEAD)[min(WOUNDS.index(self) + steps, len(WOUNDS) - 1 + deadly)]

    def healed(self, days: int) -> "Health":
        """House: a wound heals a step in seven days."""
        if self not in WOUNDS:
            return self
        return WOUNDS[max(WOUNDS.index(self) - days // DAYS_TO_HEAL, 0)]


WOUNDS = (Health.UNHURT, Health.HURT, Health.BADLY_HURT, Health.DOWN)


def _read_skill(typed: object) -> str:
    text = tidy(str(typed))
    if found := re.fullmatch(r"(\d{1,3}) ?%", text, re.ASCII):
        return f"{int(found[1])}%"
    if found := re.fullmatch(r"([+-]?) ?(\d{1,3})", text, re.ASCII):
        if (bonus := int(found[1] + found[2])) in D20_BONUSES and (found[1] or bonus <= 15):
            return f"{bonus:+}"
        raise ValueError(
            f"{quoted(typed)} could be a percentage or a d20 bonus. Write it like 65%, or like +7 "
            f"(from {D20_BONUSES[0]} to +{D20_BONUSES[-1]})."
        )
    if level := next((name for name in LEVELS if plain(name) == plain(text)), None):
        return level
    hint = suggest(text, [*LEVELS, "+7", "65%"])
    raise ValueError(f"{quoted(typed)} is not a level, a d20 bonus or a percentage. {hint}")


def level_of(skill: str) -> int:
    """House: a percentage is the level with the nearest chance of a Fair result."""
    if skill in LEVELS:
        return LEVELS[skill]
    if not skill.endswith("%"):
        return min(max(round(int(skill) / D20_TO_A_LEVEL), TERRIBLE), LEGENDARY)
    chance = int(skill[:-1]) / 100
    return min(
        LEVELS.values(), key=lambda level: abs(FOUR_DF.chance(FOUR_DF.at_least(-level)) - chance)
    )


def _read_skills(typed: object) -> object:
    return read_skills(typed) if isinstance(typed, str) else typed


def read_skills(typed: str) -> dict[str, str]:
    """From one line, as a roster's cell has it: "sword Great, oratory +2"."""
    parts = filter(None, map(tidy, re.split("[,;]", typed.replace(":", " "))))
    pairs = (
        (part, re.fullmatch(r"(.+?) ?([+-] ?\d+|(?<!\d)\d+ ?%?|(?<= )\S+)", part)) for part in parts
    )
    return dict((found[1], found[2]) if found else (part, "") for part, found in pairs)


Skill = Annotated[
    str, BeforeValidator(_read_skill), WithJsonSchema({"type": "string", "examples": [*LEVELS]})
]
Skills = Annotated[dict[Name, Skill], Field(max_length=MOST_SKILLS), BeforeValidator(_read_skills)]
Deeds = Annotated[tuple[Note, ...], Field(max_length=MOST_DEEDS)]


class Character(Model):
    """A bare name is a character too. Nothing is rolled for one who has no skills."""

    name: Name
    skills: Skills = Field(default_factory=dict)
    """Each is a level (Great), a d20 bonus (+7) or a percentage (65%)."""
    toughness: Skill = "Fair"
    """Rolled against wounds."""
    health: Health = Health.UNHURT
    fate: Note = ""
    """What last became of them, in the GM's words."""
    deeds: Deeds = ()
    """What they have done in earlier battles."""

    @classmethod
    def expand(cls, data: object) -> object:
        return {"name": data} if isinstance(data, str | int | float) else data

    @model_serializer(mode="wrap")
    def _briefly(self, handler: SerializerFunctionWrapHandler) -> Any:
        """A bare name is written as one."""
        return self.name if self.is_bare else handler(self)

    @property
    def is_bare(self) -> bool:
        sheet = self.skills, self.toughness, self.health, self.fate, self.deeds
        return sheet == ({}, "Fair", Health.UNHURT, "", ())

    def __str__(self) -> str:
        return self.name


def _one_or_more(value: object) -> object:
    return [value] if isinstance(value, Mapping) else one_or_more(value)


_OR_A_NAME = GetPydanticSchema(
    get_pydantic_json_schema=lambda core, handler: {"anyOf": [handler(core), {"type": "string"}]}
)
Characters = Annotated[
    tuple[Annotated[Character, _OR_A_NAME], ...],
    Field(max_length=MOST_CHARACTERS),
    BeforeValidator(_one_or_more),
]


def names(characters: Iterable[Character]) -> tuple[str, ...]:
    return tuple(each.name for each in characters)


def sheets_of(named: Iterable[str], stated: Iterable[Character]) -> tuple[Character, ...]:
    """The stated sheet for each name. One that the GM has added since is a bare name."""
    sheets = {character_id(each.name): each for each in stated}
    return tuple(sheets.get(character_id(n)) or Character(name=n[:NAME_LIMIT]) for n in named)


def character_id(name: str) -> str:
    """Such as "old-wren". It is how acts, dice and links name a character."""
    return "-".join(re.findall(r"[^\W_]+", name.casefold())) or name.encode().hex()


def placed(stated: Iterable[Character], *holder: str | int) -> Iterator[tuple[Path, Character]]:
    """Each with its path, given the path of whatever has them as its `characters`."""
    return (((*holder, "characters", at), each) for at, each in enumerate(stated))


def sheet_problems(stated: Iterable[tuple[Path, Character]]) -> Iterator[Problem]:
    """A character with skills is stated once. Bare names may repeat."""
    seen: dict[str, Character] = {}
    for path, each in stated:
        other = seen.setdefault(character_id(each.name), each)
        if other is not each and (each.skills or other.skills):
            yield Problem(f"{quoted(each.name)} is in the battle twice. Rename one.", path)
    if sum(bool(each.skills) for each in seen.values()) > MOST_CHARACTERS:
        message = f"The limit is {MOST_CHARACTERS} characters with skills. Leave some out."
        yield Problem(message, ("sides",))


class Risk(Model):
    skill: Trait
    """What skill + 4dF must reach."""
    steps: Annotated[int, Field(ge=1, le=3), WHOLE]
    """What success gives."""
    toughness: Trait
    """What Toughness + 4dF must reach."""


_RISKS = {"careful": (FAIR, 1, POOR), "bold": (GOOD, 2, MEDIOCRE), "reckless": (GREAT, 3, FAIR)}


def _usual(risk: str) -> dict[str, object]:
    return dict(zip(Risk.model_fields, _RISKS[risk], strict=True))


class Exploits(Model):
    careful: Risk = Field(default_factory=lambda: Risk.model_validate(_usual("careful")))
    bold: Risk = Field(default_factory=lambda: Risk.model_validate(_usual("bold")))
    reckless: Risk = Field(default_factory=lambda: Risk.model_validate(_usual("reckless")))
    most_steps: Annotated[int, Field(ge=1, le=12), WHOLE] = 3
    """The most that a side's characters gain together in a round or turn."""
    wary_after: Annotated[int, Field(ge=0, le=100), WHOLE] | None = None
    """When so many of a side's exploits have won steps, the rest are a level harder, and another
    for each further success. 0 is never. Left out, the rule set's own."""

    @classmethod
    def expand(cls, data: object) -> object:
        """A risk keeps its usual numbers, but for those that are stated."""
        if not isinstance(data, Mapping):
            return data
        return {
            key: _usual(plain(key)) | {plain(name): value for name, value in each.items()}
            if plain(key) in _RISKS and isinstance(each, Mapping)
            else each
            for key, each in data.items()
        }

    @property
    def risks(self) -> dict[str, Risk]:
        return {"careful": self.careful, "bold": self.bold, "reckless": self.reckless}


class CharacterOptions(Model):
    """A base for the options of a rule set that has characters."""

    deadly: YesNo = False
    """Wounds can kill a player character. Otherwise only the GM can."""
    exploits: Exploits = Field(default_factory=Exploits)
    """The numbers by which player characters' exploits are played."""
