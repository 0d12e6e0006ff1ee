"""Every number of the rules, as a scenario may change it."""

from typing import Annotated

from pydantic import Field

from warroom.armies.characters.model import CharacterOptions
from warroom.engine.models import PERCENT, WHOLE, YesNo
from warroom.ground.measured.lengths import Length, Measure

MOST_TURNS = 50
MOST_ORDERS = 50

Orders = Annotated[int, Field(ge=1, le=MOST_ORDERS), WHOLE]
Face = Annotated[int, Field(ge=2, le=6), WHOLE]
Few = Annotated[int, Field(ge=0, le=10), WHOLE]
Percent = Annotated[int, Field(ge=1, le=100), PERCENT]


class Options(CharacterOptions):
    fighting: YesNo = True
    """No: use the command system alone, and settle shooting and combat by rules of your own."""
    turns: Annotated[int, Field(ge=1, le=MOST_TURNS), WHOLE] = 6
    """After so many turns, points decide."""
    points: Annotated[int, Field(ge=1, le=1_000_000), WHOLE] | None = None
    """What each army may cost."""
    measure: Measure = Measure.INCHES
    """What bare numbers mean when there is no `table`. A table has a measure of its own."""

    score_cap: Annotated[int, Field(ge=2, le=12), WHOLE] = 10
    """The highest score that an order test can have."""
    orders_per_unit: Annotated[int, Field(ge=1, le=10), WHOLE] = 3
    """How many orders one unit may take in a turn."""
    lord_range: Length = '24"'
    """How far a lord's orders carry."""
    lord_orders: Orders = 7
    """A lord's orders each turn."""
    hero_range: Length = '18"'
    """How far a hero's orders carry."""
    hero_orders: Orders = 5
    """A hero's orders each turn."""
    wizard_range: Length = '12"'
    """How far a wizard's orders and spells carry."""
    wizard_orders: Orders = 5
    """A wizard's orders each turn."""
    enemy_close: Length = '6"'
    """A unit that starts the turn this near an enemy may act without an order."""

    stand_width: Length = "40mm"
    """The frontage of a stand, unless its unit gives another."""
    stand_depth: Length = "20mm"
    """The depth of a stand, unless its unit gives another."""
    armies_apart: Length = '30"'
    """The distance between the two deployment zones."""
    keep_away: Length = '0.5"'
    """Only a charge may end nearer to an enemy than this."""
    difficult_move: Percent = 50
    """The percentage of its move that a unit keeps in difficult ground."""
    evade_move: Percent = 50
    """The percentage of its move that a unit falls back from a close or charging enemy."""

    hit_on: Face = 4
    """The least that a d6 must show to hit."""
    cover_hit_on: Face = 5
    """The least that a d6 must show to hit a unit in cover."""
    charge_attacks: Few = 1
    """The attacks that each stand gains by charging."""
    flanked_attacks: Few = 1
    """The attacks that each stand loses when its unit is engaged in flank or rear."""
    fall_back: Length = '1"'
    """How far the losers of a combat fall back for each hit of the difference."""

    character_move: Length = '12"'
    """How far a character moves at the turn's end."""
    escape: Length = '12"'
    """How near a friendly unit must be for an overrun character to escape."""
    bolt_shots: Few = 3
    """The shots of a wizard's bolt; 0 bans the spell."""
    ward_save: Annotated[int, Field(ge=0, le=5), WHOLE] = 1
    """What a wizard's ward adds to a save; 0 bans the spell."""
    exploit_reach: Length = '6"'
    """How near a player character must be to challenge an enemy, or to lead another unit."""

    morale: Few = 5
    """Where house rules call for a morale check, this and a unit's Intelligence make its score."""
    break_at: Percent = 50
    """An army breaks when this percentage of its units is gone."""
    objective_range: Length = '3"'
    """How near a unit must be to hold or contest an objective."""
