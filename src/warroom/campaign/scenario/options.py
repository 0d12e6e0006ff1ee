"""The numbers of a campaign. All are house rules, but for the speeds that `warroom march` gives."""

from typing import Annotated

from pydantic import Field

from warroom.armies.characters.model import CharacterOptions
from warroom.engine.models import PERCENT, WHOLE, Name

Days = Annotated[int, Field(ge=1, le=365), WHOLE]
Share = Annotated[int, Field(ge=0, le=100), PERCENT]
Rations = Annotated[int, Field(ge=0, le=10_000_000), WHOLE]
Hexes = Annotated[int, Field(ge=0, le=5), WHOLE]


class Options(CharacterOptions):
    food_carried: Days = 15
    """The most days of food that an army carries."""
    food_in_wagons: Days = 45
    """The most with wagons, which hold it to a slow pace."""
    horses_eat_for: Annotated[int, Field(ge=1, le=10), WHOLE] = 3
    """How many rations a rider and horse eat in a day."""
    forage_open: Rations = 15_000
    """The rations in a 15 km hex of open country."""
    forage_rough: Rations = 5_000
    """In foliage, forest or hills."""
    forage_poor: Rations = 2_000
    """In mountains or swamp."""
    forage_harsh: Rations = 500
    """In harsh country."""
    forage_a_day: Days = 3
    """The most days of food that an army gathers in one."""
    regrowth: Days = 90
    """The days in which a hex that was eaten bare, or a place's stores, grow back."""
    townsfolk: Annotated[int, Field(ge=1, le=1_000_000), WHOLE] = 2_000
    """A place's `food` is in days for so many people to each point of its worth."""
    desertion: Share = 3
    """The share of a hungry army that deserts each day."""
    desertion_from: Days = 3
    """The day of hunger on which that begins."""
    starvation: Share = 5
    """The share of a hungry army that dies each day."""
    starvation_from: Days = 7
    """The day of hunger on which that begins."""
    sight: Hexes = 1
    """How many hexes an army or a place sees."""
    far_sight: Hexes = 2
    """How many an army sees with horse or flyers, or from hills or mountains."""
    late_allies: Share = 50
    """The share of an allied army in the next hex that comes in time for a battle."""
    wounded: Share = 33
    """The share of the fallen who are only wounded."""
    wounds_heal: Days = 10
    """The days until the wounded are back."""
    rejoin: Share = 75
    """The share of those who fled that comes back. The rest desert."""
    rejoin_over: Days = 3
    """The days over which they come back."""
    ridden_down: Share = 25
    """The greatest share of those who fled that the winner's horse capture: one to two riders."""
    rest_to_recover: Days = 3
    """The days of rest that make a shaken army fresh."""
    wind: Annotated[int, Field(ge=13, le=30), WHOLE] = 21
    """Its strength for ships, from 13 to 30."""
    longest_run: Days = 10
    """When nothing happens, play still stops for a faction after so many days."""
    siege_rules: Name = "fudge"
    """The rule set for sieges, if that of the battles has no siege of days."""
