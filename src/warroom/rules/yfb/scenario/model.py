"""What a scenario may say."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import BeforeValidator, Field
from pydantic.config import JsonDict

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
from warroom.engine.models import (
    PERCENT,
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
from warroom.rules.yfb.scenario.circumstances import LABELS, Circumstance, Sky
from warroom.rules.yfb.scenario.house_rules import DECLARED, IN_A_SIEGE
from warroom.rules.yfb.scenario.labels import labelled
from warroom.rules.yfb.scenario.legs import LabelledPace, March, Pace
from warroom.rules.yfb.scenario.points import HALVES, MOST, Change, Points
from warroom.rules.yfb.scenario.spells import NO_SPELL, STANDARD, Spell, spellbook
from warroom.text.parsing import plain, suggest
from warroom.text.wording import quoted

MOST_GROWN = 1000

Might = Annotated[float, Field(gt=0, le=MOST, multiple_of=0.5), HALVES]
Count = Annotated[int, Field(ge=0, le=MOST), WHOLE]
Skill = Annotated[int, Field(ge=1, le=1000), PERCENT]
Row = Annotated[Circumstance, labelled(LABELS)]
_SUGGESTED: JsonDict = {spell.name: f"{spell.cost} Magic: {spell.describe()}" for spell in STANDARD}
Spells = Annotated[
    tuple[Name, ...],
    Field(max_length=200, json_schema_extra={"suggestions": _SUGGESTED}),
    BeforeValidator(one_or_more),
]


class Intelligence(Word):
    HIDDEN = "hidden"
    OPEN = "open"


class Escalade(Word):
    HOUSE = "house"
    LITERAL = "literal"


class Quality(Word):
    POOR = "poor"
    AVERAGE = "average"
    GOOD = "good"
    VERY_GOOD = "very good"
    EXCELLENT = "excellent"


class Spirit(Word):
    POOR = "poor"
    NORMAL = "normal"
    GOOD = "good"
    EXCELLENT = "excellent"
    SUPERB = "superb"


class Arm(Word):
    MELEE = "melee"
    MISSILE = "missile"
    AERIAL = "aerial"


class Options(CharacterOptions):
    intelligence: Intelligence = Intelligence.HIDDEN
    """Hidden: a side sees only bands of the enemy's strength. Open: pools and past bids too."""
    spells: YesNo = True
    """Each round opens with a chance to cast a spell."""
    spotlight: YesNo = False
    """Play stops each round, and each day of a siege, for the characters' deeds."""
    might_band: Annotated[int, Field(ge=1, le=1000), WHOLE] = 4
    """The width of the bands in which a hidden army's Might is seen."""
    magic_band: Annotated[int, Field(ge=1, le=1000), WHOLE] = 5
    """The width of the bands in which a hidden army's starting Magic is seen."""
    most_gambled: Annotated[int, Field(ge=0, le=100), PERCENT] = 100
    """The percentage of its Might that a side may gamble in a round. The source sets no limit."""
    stalemate: Annotated[int, Field(ge=1, le=20), WHOLE] = 3
    """So many rounds running that change nothing end a battle."""
    wall_strength: Annotated[int, Field(ge=1, le=1000), PERCENT] = 50
    """The damage that breaches a wall, as a percentage of its CPD squared."""
    magic_recovery: Annotated[int, Field(ge=0, le=100), PERCENT] = 25
    """The percentage of its Magic that a side regains on a siege day when it spends none."""
    siege_cover: Annotated[int, Field(ge=0, le=100), WHOLE] = 5
    """What each side adds against the other's missiles in passive combat."""
    escalade: Escalade = Escalade.HOUSE
    """House: the walls hold until the attackers win a round. Literal: until they deal damage."""


class Unit(Model):
    name: Name | None = None
    """What the unit is called."""
    troops: Troops | None = None
    """How many fighters. A hundred average ones are a point of Might."""
    quality: Quality = Quality.AVERAGE
    """How well they fight."""
    spirit: Spirit | None = None
    """Their spiritual quality. Left out, they give no Magic."""
    morale: Quality = Quality.AVERAGE
    """How steady they are."""
    priests: YesNo = False
    """Priests, shamans and the like give Magic by tens, not hundreds."""
    arm: Arm = Arm.MELEE
    """Missile troops fight only at range; aerial troops fly."""
    might: Might | None = None
    """Might of its own, for a great being such as a dragon, in place of troops and quality."""
    magic: Points = 0
    """Magic of its own, besides any from its spirit."""
    fear: Points = 0
    """The Fear that it causes. An army has that of its most fearsome unit."""
    pace: LabelledPace = Pace.AVERAGE
    """How fast it marches."""
    characters: Characters = ()
    """Player characters who fight in it."""
    tags: Tags = ()
    """Words by which a house rule can name it, such as "cavalry"."""

    def problems(self) -> Iterator[Problem]:
        if self.troops is None and self.might is None:
            yield Problem("Give `troops: 100`, or for a great being `might: 2`, or the like.")
        if self.priests and self.spirit is None:
            message = "Priests give Magic by their spirit. Add `spirit: normal`, or better."
            yield Problem(message, ("spirit",))


class Modifier(Model):
    name: Name
    """What causes it."""
    might: Change = 0
    """Added to effective Might."""
    magic: Change = 0
    """Added to the pool of Magic."""
    morale: Change = 0
    """Added to Morale."""
    rounds: Annotated[int, Field(ge=0, le=100), WHOLE] = 0
    """How many rounds the change to Might and Morale lasts; 0 for the whole battle."""


class Side(scenario.NamedSide):
    units: Annotated[tuple[Unit, ...], Field(max_length=UNITS_LIMIT)] = ()
    """The troops and great beings from which the totals are worked out."""
    officers: Annotated[tuple[Skill, ...], Field(max_length=100), BeforeValidator(one_or_more)] = ()
    """The commanders' Battle skills in percent, highest rank first."""
    might: Might | None = None
    """Might outright, in place of the units'."""
    magic: Points | None = None
    """Magic outright."""
    morale: Points | None = None
    """Morale outright."""
    strategy: Count | None = None
    """Strategy outright, in place of the officers'."""
    fear: Points | None = None
    """Fear outright."""
    missile: Points | None = None
    """How much of the Might is missile troops, outright."""
    aerial: Points | None = None
    """How much of the Might is aerial troops, outright."""
    circumstances: Annotated[tuple[Row, ...], BeforeValidator(one_or_more)] = ()
    """Rows of the rules' tables that apply to this side. An ambush is the ambusher's."""
    modifiers: Annotated[tuple[Modifier, ...], Field(max_length=100)] = ()
    """Bonuses and penalties of your own."""
    guardian_spirits: Count = 0
    """Each spirit of a clan or regiment that comes along adds a point of Magic."""
    home_shamans: Count = 0
    """Every ten shamans who fight on their home ground add a point of Magic."""
    lost_to_turncoats: Points = 0
    """Might that goes over to the enemy before the battle."""
    spells: Spells | None = None
    """The spells that it knows, or `none`. Left out, all of them."""
    march: March | None = None
    """The march from which it arrives, with its fatigue and spent Magic."""
    characters: Characters = ()
    """Player characters who fight in no particular unit."""
    stores: Points = 0
    """In a siege, food points in hand. A point of Might eats one a day."""
    produces: Annotated[float, Field(ge=0, le=MOST_GROWN, multiple_of=0.5), HALVES] = 0
    """In a siege, food points grown each day: 0 for a tower, up to 10 for a blessed temple."""
    engines: Points = 0
    """For a besieger, what its engines add to each day's damage to the walls."""
    born_foragers: YesNo = False
    """For a besieger that can eat almost anything: foraging is 3 easier."""

    def problems(self) -> Iterator[Problem]:
        if not self.units and self.might is None:
            yield Problem("This side has no Might. List its `units`, or add `might: 6`.")
        if self.might and (self.missile or 0) + (self.aerial or 0) > self.might:
            message = "Missile and aerial troops are part of the Might, and exceed it. Lower them."
            yield Problem(message, ("missile" if self.missile else "aerial",))
        for index, each in enumerate(self.circumstances):
            if each in self.circumstances[:index]:
                yield Problem(f"{quoted(each)} is given twice. Keep one.", ("circumstances", index))


class Siege(sieges.Siege):
    cpd: Annotated[int, Field(ge=5, le=20, title="CPD"), WHOLE] = 10
    """The castle's passive defence: 5 a small tower, 10 a fort, 15 a strong castle, 20 the best."""
    forage: Annotated[float, Field(ge=0, le=100, multiple_of=0.5), HALVES] = 3
    """The difficulty of foraging, known only to the GM: 1 rich forest, 3 farmland, 7 waste."""
    relief: sieges.Day = 90
    """The garrison wins if it still holds out at the end of this day."""


class Scenario(FieldedScenario):
    options: Options = Field(default_factory=Options)
    """Optional rules, and the numbers of the house rules."""
    sides: tuple[Side, ...]
    """The two armies."""
    sky: Sky = Field(default_factory=Sky)
    """The weather and the cover, which matter to aerial troops."""
    spells: Annotated[tuple[Spell, ...], Field(max_length=100)] = ()
    """Spells of your own, added to the standard list."""
    siege: Annotated[Siege | None, sieges.OR_YES_NO] = None
    """Makes it a siege, fought day by day."""

    declared = DECLARED

    def unit_words(self) -> Iterator[Sequence[str | None]]:
        for side in self.sides:
            yield from ((side.name, unit.name, unit.arm, *unit.tags) for unit in side.units)
            if not side.units:
                arms = {Arm.MELEE: True, Arm.MISSILE: side.missile, Arm.AERIAL: side.aerial}
                yield from ((side.name, arm) for arm, might in arms.items() if might)

    def why_idle(self, rule: HouseRule, needed: Sequence[Condition]) -> Iterator[str]:
        names, values = {each.situation.name for each in needed}, {*rule.add, *rule.multiply}
        if not self.siege and (names & IN_A_SIEGE or values == {"breaching"}):
            yield "this is no siege."
        if "general fallen" in names and not any(self.stated_characters()):
            yield "a general falls only to a player character's challenge, and there are none."

    def problems(self) -> Iterator[Problem]:
        yield from scenario.too_many_units(sum(len(side.units) for side in self.sides))
        yield from sieges.unknown_garrison(self, self.siege)
        yield from scenario.repeated_names((spell.name for spell in self.spells), ("spells",))
        yield from sheet_problems(self.stated_characters())
        book = [*spellbook(self.spells)]
        for at, spell in enumerate(self.spells):
            yield from _unknown([*spell.cancels], book, "a spell", ("spells", at, "cancels"))
        for at, side in enumerate(self.sides):
            named = [*(side.spells or ())]
            yield from _unknown(named, [*book, NO_SPELL], "a spell", ("sides", at, "spells"))

    def stated_characters(self) -> Iterator[tuple[Path, Character]]:
        for at, side in enumerate(self.sides):
            yield from placed(side.characters, "sides", at)
            for index, unit in enumerate(side.units):
                yield from placed(unit.characters, "sides", at, "units", index)

    def general(self, side: int) -> str | None:
        """His name, which only an army of regiments gives."""
        return self.fielding.sides[side].army.general.name if self.fielding else None

    @property
    def garrison(self) -> int:
        return sieges.garrison(self, self.siege)


def _unknown(names: list[str], known: list[str], what: str, path: Path) -> Iterator[Problem]:
    allowed = set(map(plain, known))
    for name in names:
        if plain(name) not in allowed:
            yield Problem(f"{quoted(name)} is not {what}. {suggest(name, known)}", path)
