"""What a scenario may say."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated

from pydantic import BeforeValidator, Field

from warroom.armies.battles import FieldedScenario
from warroom.armies.characters.model import (
    Character,
    CharacterOptions,
    Characters,
    placed,
    sheet_problems,
)
from warroom.engine import scenario
from warroom.engine.errors import Path, Problem
from warroom.engine.house_rules.declaration import Condition
from warroom.engine.house_rules.model import HouseRule, Tags
from warroom.engine.ladder import FAIR, FARTHEST, Level, Trait
from warroom.engine.models import (
    UNITS_LIMIT,
    WHOLE,
    Model,
    Name,
    Troops,
    Word,
    YesNo,
    one_or_more,
)
from warroom.rules import sieges
from warroom.rules.fudge.scenario.house_rules import DECLARED, IN_A_SIEGE
from warroom.text.parsing import look_up
from warroom.text.wording import quoted

GREATEST_SCALE = 100

SAMPLE_MODIFIERS = {
    "more than three to one": +1,
    "better equipment": +1,
    "more cavalry": +1,
    "more pikes": +1,
    "magical aid": +1,
    "firearms": +1,
    "artillery": +1,
    "fewer archers": -1,
    "attacking a strong point": -1,
    "bad ground": -1,
    "exhausted": -1,
    "short of supplies": -1,
    "surprised": -1,
    "attacking a stronghold": -2,
}


def _with_values(modifiers: object) -> object:
    """A list of modifiers takes the sample values, or gives its own as `- name: +1`."""
    if not isinstance(listed := one_or_more(modifiers), list):
        return modifiers
    valued: dict[object, object] = {}
    for entry in listed:
        if not isinstance(entry, Mapping):
            what = "a sample modifier (give your own as `name: +1`)"
            entry = {entry: look_up(entry, SAMPLE_MODIFIERS, what)}
        if twice := [name for name in entry if name in valued]:
            raise ValueError(f"{quoted(twice[0])} is given twice. Keep one.")
        valued |= entry
    return valued


Levels = Annotated[int, Field(ge=-FARTHEST, le=FARTHEST), WHOLE]
Scale = Annotated[int, Field(ge=-GREATEST_SCALE, le=GREATEST_SCALE), WHOLE]
Days = Annotated[int, Field(ge=0, le=sieges.LONGEST_SIEGE), WHOLE]
Modifiers = Annotated[
    dict[Name, Levels],
    Field(max_length=100, json_schema_extra={"suggestions": {**SAMPLE_MODIFIERS}}),
    BeforeValidator(_with_values),
]


class Leadership(Word):
    COMPARED = "compared"
    RATED = "rated"


class Contingents(Word):
    MERGED = "merged"
    SEPARATE = "separate"


class Options(CharacterOptions):
    leadership: Leadership = Leadership.COMPARED
    """Compared: the better leader gives +1. Rated: each leader's Tactics is the modifier."""
    contingents: Contingents = Contingents.MERGED
    """Merged: the Training that most troops have counts. Separate: units flee one by one."""
    criticals: YesNo = False
    """A roll of +4 raises Morale, and one of -4 lowers Fighting Ability."""
    casualties: YesNo = False
    """Every attack kills a share of the attacker's own number. Needs troop counts."""
    manoeuvres: YesNo = False
    """Each round both sides secretly charge, hold back or neither. Needs casualties."""

    @property
    def separate(self) -> bool:
        return self.contingents is Contingents.SEPARATE

    def problems(self) -> Iterator[Problem]:
        if self.manoeuvres and not self.casualties:
            message = "Manoeuvres only multiply casualties. Add `casualties: true`, or drop them."
            yield Problem(message, ("manoeuvres",))


class Leader(Model):
    name: Name | None = None
    """What the leader is called."""
    tactics: Trait
    """The leader's Tactics skill."""

    @classmethod
    def expand(cls, data: object) -> object:
        return {"tactics": data} if isinstance(data, str | int) else data


class Unit(Model):
    name: Name | None = None
    """What the unit is called."""
    troops: Troops | None = None
    """How many fighters; 1 for a single monster."""
    training: Trait | None = None
    """Left out, the side's."""
    scale: Scale | None = None
    """Size, where humans are 0. Left out, the side's."""
    damage_scale: Scale | None = None
    """The Scale at which a monster deals casualties, if that is not its size."""
    morale_bonus: Levels = 0
    """Added to this unit's Morale alone, with separate contingents."""
    leads: YesNo = False
    """With separate contingents, its result sets the enemy's loss of Morale."""
    characters: Characters = ()
    """Player characters who fight in it."""
    tags: Tags = ()
    """Words by which a house rule can name it, such as "cavalry"."""


class Side(scenario.NamedSide):
    troops: Troops | None = None
    """How many fighters, for an army of one unit."""
    training: Trait | None = None
    """Gives both Morale and Fighting Ability."""
    morale_bonus: Levels = 0
    """The GM's +1 or -1 to Morale for this battle."""
    leader: Leader | None = None
    """An army without one cannot withdraw."""
    modifiers: Modifiers = Field(default_factory=dict)
    """Named bonuses and penalties to Fighting Ability."""
    characters: Characters = ()
    """Player characters; they fight in the first unit."""
    units: Annotated[tuple[Unit, ...], Field(max_length=UNITS_LIMIT)] = ()
    """For an army of several contingents."""
    scale: Scale = 0
    """Size, where humans are 0."""
    obstacle: Trait | None = None
    """The rating of a fortress, ford or the like that this side must overcome: Great gives -2."""
    ability: Level | None = None
    """Fighting Ability outright, in place of Training and leadership."""
    morale: Trait | None = None
    """Morale outright."""

    @property
    def contingents(self) -> list[Unit]:
        """Its units, of which the first has its characters. A side without units is one."""
        first, *others = self.units or (Unit(troops=self.troops),)
        name = first.name or (None if others else self.name)
        own = {"name": name, "characters": (*self.characters, *first.characters)}
        return [first.model_copy(update=own), *others]

    def problems(self) -> Iterator[Problem]:
        if self.units and self.troops:
            yield Problem("The units have their own troops. Remove this total.", ("troops",))
        if self.morale is not None and self.morale_bonus:
            yield Problem("Morale is stated outright. Work this into it.", ("morale_bonus",))
        if self.training is None and self.ability is None:
            untrained = "No Training is given. Add `training: Fair`, or another level."
            if not self.units:
                yield Problem(untrained)
            for index, unit in enumerate(self.units):
                if unit.training is None:
                    yield Problem(untrained, ("units", index))
        for index in [index for index, unit in enumerate(self.units) if unit.leads][1:]:
            yield Problem("Another unit leads already. Mark only one.", ("units", index, "leads"))


class Siege(sieges.Siege):
    stores: Days = 0
    """Days of supplies in hand."""
    supply_line: YesNo = False
    """A garrison that is supplied by sea, tunnel or the like never goes hungry."""
    difficulty: Level = Field(default=FAIR)
    """Of the Morale roll on the first day without supplies."""
    rises_every: Days = 3
    """Days of hunger after which the difficulty rises a level; 0 for never."""
    relief: sieges.Day = 60
    """The day on which relief lifts the siege."""
    walls: Trait | None = None
    """The walls as a rated obstacle to an assault: Great gives -2."""
    assault_modifiers: Modifiers = Field(default_factory=dict)
    """For the besieger, in an assault only."""
    sortie_modifiers: Modifiers = Field(default_factory=dict)
    """For the garrison, in a sortie only."""


class Scenario(FieldedScenario):
    options: Options = Field(default_factory=Options)
    """The optional rules, and how leaders and contingents count."""
    sides: tuple[Side, ...]
    """The two armies."""
    siege: Annotated[Siege | None, sieges.OR_YES_NO] = None
    """Makes it a siege, fought day by day."""

    declared = DECLARED

    def unit_words(self) -> Iterable[Sequence[str | None]]:
        return [(s.name, unit.name, *unit.tags) for s in self.sides for unit in s.contingents]

    def why_idle(self, rule: HouseRule, needed: Sequence[Condition]) -> Iterator[str]:
        names, values = {each.situation.name for each in needed}, {*rule.add, *rule.multiply}
        if not self.siege and (names & IN_A_SIEGE or values == {"hunger"}):
            yield "this is no siege."
        if not self.options.manoeuvres and names & {"on the offensive", "on the defensive"}:
            yield "nobody declares a manoeuvre. Add `manoeuvres: yes` to the options."
        if not self.options.casualties and values <= {"damage", "casualties"}:
            yield "nobody is killed. Add `casualties: yes` to the options."
        if "general fallen" in names and not any(self.stated_characters()):
            yield "a leader falls only to a player character's challenge, and there are none."

    def problems(self) -> Iterator[Problem]:
        yield from scenario.too_many_units(sum(len(side.units) for side in self.sides))
        yield from sieges.unknown_garrison(self, self.siege)
        yield from sheet_problems(self.stated_characters())
        uncounted = "Casualties need a troop count. Add `troops: 1000`, or the like."
        for at, side in enumerate(self.sides if self.options.casualties else ()):
            if not side.units and not side.troops:
                yield Problem(uncounted, ("sides", at))
            for index, unit in enumerate(side.units):
                if not unit.troops:
                    yield Problem(uncounted, ("sides", at, "units", index))

    def stated_characters(self) -> Iterator[tuple[Path, Character]]:
        for at, side in enumerate(self.sides):
            yield from placed(side.characters, "sides", at)
            for index, unit in enumerate(side.units):
                yield from placed(unit.characters, "sides", at, "units", index)

    @property
    def garrison(self) -> int:
        return sieges.garrison(self, self.siege)
