"""The optional rules, and the numbers of the house rules."""

from typing import Annotated

from pydantic import Field

from warroom.armies.characters.model import CharacterOptions
from warroom.engine.models import WHOLE, Word, YesNo

Amount = Annotated[int, Field(ge=0, le=50), WHOLE]


class BreakTheLine(Word):
    ONE_CHECK = "one check"
    CHECK_PER_DEGREE = "check per degree"


class Options(CharacterOptions):
    turn_limit: Annotated[int, Field(ge=1, le=200), WHOLE] = 30
    """After this turn, the side whose objectives are worth more wins."""
    army_breaks: Annotated[int, Field(ge=10, le=100), WHOLE] = 67
    """A side is beaten once this per cent of its units are fleeing or gone."""
    command_target: Amount = 10
    """What d20 + Command must reach."""
    degree: Annotated[int, Field(ge=1, le=20), WHOLE] = 2
    """The points of margin in an opposed roll that make one degree."""
    critical: Annotated[int, Field(ge=2, le=21), WHOLE] = 20
    """The lowest natural roll that is a critical; 21 for none."""
    numbers_steady: YesNo = False
    """At half strength or more, Numbers adds to checks against criticals and break the line."""
    break_the_line: BreakTheLine = BreakTheLine.ONE_CHECK
    """Whether breaking the line forces one Command check, or one for every degree."""
    panic_chains: YesNo = True
    """A unit that flees in panic spreads it in its turn."""
    panic_range: Amount = 10
    """Cells within which a unit minds the friends in front of it."""
    general_heard: Amount = 5
    """Cells within which the general is heard without being seen."""
    terrain_cover: Amount = 2
    """The penalty for shooting at a unit in woods or buildings."""
    refuge_range: Amount = 50
    """Cells within which a fleeing unit looks for cover, terrain or friends."""
    exploit_reach: Amount = 3
    """Cells within which a character may challenge a leader, or rally another unit."""
