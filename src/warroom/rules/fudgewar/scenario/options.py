"""The optional rules, and every number of a house rule."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from warroom.armies.characters.model import CharacterOptions
from warroom.engine.errors import Problem
from warroom.engine.ladder import FAIR, GREAT, POOR
from warroom.engine.models import PERCENT, WHOLE, Word, YesNo
from warroom.ground.measured.lengths import Length, Measure
from warroom.rules.fudgewar.scenario.equipment import Genre
from warroom.rules.fudgewar.scenario.traits import Trait

Levels = Annotated[int, Field(ge=0, le=10), WHOLE]

GENRE_PACE = {Genre.SCIENCE_FICTION: 125}
"""A percentage of the usual move; 100 for the other genres."""


class Costing(Word):
    AVERAGED = "averaged"
    SUMMED = "summed"


class Options(CharacterOptions):
    genre: Genre = Genre.ANY
    """Which equipment list units buy from. Ancient and fantasy share one; any allows them all."""
    costing: Costing = Costing.AVERAGED
    """Averaged is the published rule. Summed never makes a unit cheaper for carrying more."""
    turns: Annotated[int, Field(ge=1, le=200), WHOLE] = 20
    """The turn limit."""
    measure: Measure = Measure.INCHES
    """What a bare length means when there is no `table`."""
    human_size: Length = "30mm"
    """The height of a human figure, against which a toy's `size` gives its Scale."""
    move: Length = '6"'
    """The move of a figure with Fair Movement at Scale 0."""
    move_per_level: Length = '1"'
    """Added for each level of Movement and of Scale; also the shortest move."""
    pace: Annotated[int, Field(ge=10, le=1000), PERCENT] | None = None
    """Every move as a percentage. By default 100, or 125 in science fiction."""
    turning: Length = '1"'
    """What a vehicle pays to turn 45 degrees."""
    difficult_ground: Annotated[int, Field(ge=1, le=10), WHOLE] = 2
    """How many times its length difficult ground costs."""
    obstacle: Trait = FAIR
    """The Movement result that crosses an obstacle."""
    light_cover: Levels = 1
    """Added to a defence roll."""
    heavy_cover: Levels = 2
    """Added to a defence roll."""
    cover_reach: Length = '2"'
    """How far behind cover a figure may stand and still have it."""
    scale_limit: Levels = 2
    """The most that a difference in Scale changes a defence roll."""
    short_range: Trait = POOR
    """The least result that hits within half a weapon's range."""
    medium_range: Trait = FAIR
    """The least result that hits within a weapon's range."""
    long_range: Trait = GREAT
    """The least result that hits within twice a weapon's range."""
    scatter: Length = '1"'
    """How far a blast strays for each level that it missed by."""
    aid: Trait = FAIR
    """The Training result with which a medic or a mechanic mends an injury."""
    wreck_damage: Levels = 2
    """The damage rolled against those inside a vehicle or base that is destroyed."""
    steady_vehicles: YesNo = False
    """Vehicles never check morale. In the published rules every unit that is attacked does."""
    steady_neutrals: YesNo = False
    """Creatures and cannon fodder of no side never check morale."""
    spotting: Length = '3"'
    """How near an enemy must come to find a hidden squad."""
    deployment_depth: Length = '6"'
    """The depth of a side's zone along its table edge, if it names no `zone`."""
    objective_radius: Length = '3"'
    """How near a figure must be to hold an objective or a base."""
    hold_turns: Annotated[int, Field(ge=1, le=200), WHOLE] = 2
    """For how many turns running a side must hold every objective to win at once."""
    exploit_reach: Length = '6"'
    """How near a character must be to challenge a leader, or to rally another squad."""

    def problems(self) -> Iterator[Problem]:
        if not Measure.CENTIMETRES.length(self.human_size):
            yield Problem("A human figure has some height. Give it, such as 30mm.", ("human_size",))
