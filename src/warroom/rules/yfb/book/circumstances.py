"""The tables of circumstances, in points: effective Might (3.2), Magic (2.2) and fliers (5.4).

The rows have setting-neutral names. `LABELS` in scenario/circumstances gives the source's for each.
"""

from collections.abc import Iterator

from warroom.rules.yfb.scenario.circumstances import Circumstance, Cover, Sky
from warroom.rules.yfb.scenario.points import divided_up

MIGHT = {
    Circumstance.NIGHT: -1,
    Circumstance.DUSK: -0.5,
    Circumstance.UNDERGROUND: -1,
    Circumstance.CONFINED: -0.5,
    Circumstance.CONFINED_PIKES: -2,
    Circumstance.DIFFICULT_GROUND: -1,
    Circumstance.HOME_FOREST: +2.5,
    Circumstance.SPIES: +1,
    Circumstance.TURNCOATS: +2,
    Circumstance.SCOUTED: +0.5,
    Circumstance.WELL_SCOUTED: +1,
    Circumstance.AMBUSH: +2,
}
ROUNDS = {Circumstance.AMBUSH: 1}
"""The other rows last for the whole battle."""

MAGIC = {
    Circumstance.HOLY_WAR: +2,
    Circumstance.CITY_GOD: -2,
    Circumstance.GREAT_CITY_GOD: -3,  # Ruling: the source's "add 3" is a slip of the sign.
    Circumstance.PATRON_HIGH: +2,
    Circumstance.PATRON_LOW: -2,
    Circumstance.SACRED_RITE: +1,
    Circumstance.MAGE_REGIMENTS: +2,
}

AERIAL = {Circumstance.STORM_MAGIC: -0.5, Circumstance.WIND_SPIRITS: +1}

DEGREES = (
    (Circumstance.NIGHT, Circumstance.DUSK),
    (Circumstance.CONFINED, Circumstance.CONFINED_PIKES),
    (Circumstance.SCOUTED, Circumstance.WELL_SCOUTED),
    (Circumstance.CITY_GOD, Circumstance.GREAT_CITY_GOD),
    (Circumstance.PATRON_HIGH, Circumstance.PATRON_LOW),
)
"""Pairs of rows that are degrees of one thing."""

COVER = {Cover.PLAINS: +1, Cover.MIXED: 0, Cover.FOREST: -1, Cover.HEAVY_FOREST: -2}


def sky_rows(sky: Sky) -> Iterator[tuple[str, float]]:
    """Source (5.4): wind, cloud and cover bear on fliers. Ruling: only the worse cloud counts."""
    if sky.wind > 15:
        yield f"wind of {sky.wind}", -0.5 * divided_up(sky.wind - 15, 5)
    if sky.cloud > 50:
        yield f"{sky.cloud}% cloud", -1 if sky.cloud > 80 else -0.5
    if COVER[sky.cover]:
        yield sky.cover.value, COVER[sky.cover]
