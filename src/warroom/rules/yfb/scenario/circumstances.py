"""The circumstances that a scenario may name. What each is worth is in the book's tables."""

from typing import Annotated

from pydantic import Field

from warroom.engine.models import PERCENT, WHOLE, Model, Word
from warroom.rules.yfb.scenario.labels import labelled


class Circumstance(Word):
    NIGHT = "night"
    DUSK = "dusk"
    UNDERGROUND = "underground"
    CONFINED = "confined space"
    CONFINED_PIKES = "pikes in a confined space"
    DIFFICULT_GROUND = "difficult ground"
    HOME_FOREST = "forest folk at home"
    SPIES = "spies among the enemy"
    TURNCOATS = "turncoats among the enemy"
    SCOUTED = "ground scouted"
    WELL_SCOUTED = "ground well scouted"
    AMBUSH = "ambush"

    HOLY_WAR = "holy war"
    CITY_GOD = "against a city god"
    GREAT_CITY_GOD = "against a great city god"
    PATRON_HIGH = "patron at full power"
    PATRON_LOW = "patron at low ebb"
    SACRED_RITE = "sacred rite"
    MAGE_REGIMENTS = "regiments of magicians"

    STORM_MAGIC = "facing storm magic"
    WIND_SPIRITS = "fliers are wind spirits"


LABELS: dict[str, str] = {
    Circumstance.NIGHT: "night",
    Circumstance.DUSK: r"(dusk )?evening( in \w+ season)?",
    Circumstance.UNDERGROUND: "fighting underground",
    Circumstance.CONFINED: "(fighting in )?confined spaces",
    Circumstance.CONFINED_PIKES: "(fighting in )?confined spaces with (weapons such as )?pikes",
    Circumstance.DIFFICULT_GROUND: "(fighting in )?difficult territory",
    Circumstance.HOME_FOREST: r"\w+ in an elven forest",
    Circumstance.SPIES: "(enemy )?spies in opposing army",
    Circumstance.TURNCOATS: "(enemy )?turncoats in opposing army",
    Circumstance.SCOUTED: "previous recon( of area)?",
    Circumstance.AMBUSH: "attacked from ambush",
    Circumstance.HOLY_WAR: r"on a (\w+ )?crusade",
    Circumstance.CITY_GOD: "fighting against a city with a city god",
    Circumstance.GREAT_CITY_GOD: "fighting against a city with a powerful city god",
    Circumstance.PATRON_HIGH: r"(\w+ army .* or )?under the full moon",
    Circumstance.PATRON_LOW: r"(\w+ army )?in (black|dying|black dying) moon",
    Circumstance.SACRED_RITE: r"fighting as part of a sacred (\w+ )?rite",
    Circumstance.MAGE_REGIMENTS: r"(\w+ army that organises )?units composed entirely of magicians",
    Circumstance.STORM_MAGIC: "facing an army with sylphs( or powerful storm magic)?",
    Circumstance.WIND_SPIRITS: "aerial troops are sylphs",
}


class Cover(Word):
    PLAINS = "open plains"
    MIXED = "mixed"
    FOREST = "forest"
    HEAVY_FOREST = "heavy forest"


_COVER_LABELS: dict[str, str] = {
    Cover.PLAINS: "fighting an enemy on open plains",
    Cover.FOREST: "(fighting an enemy in a )?forest or other covered area",
    Cover.HEAVY_FOREST: "(fighting an enemy in )?heavy forest or heavily covered area",
}


class Sky(Model):
    wind: Annotated[int, Field(ge=0, le=200), WHOLE] = 0
    """The wind's strength. Every 5 above 15, or part of 5, costs fliers a half point."""
    cloud: Annotated[int, Field(ge=0, le=100), PERCENT] = 0
    """Cloud cover in percent. Above 50 costs fliers a half point, and above 80 a point."""
    cover: Annotated[Cover, labelled(_COVER_LABELS)] = Cover.MIXED
    """What the ground offers to hide under."""
