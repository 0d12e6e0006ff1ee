"""The quick campaign: a whole war from the names of its factions."""

from collections.abc import Iterator
from math import sqrt
from secrets import randbelow
from typing import Annotated, Any

from pydantic import Field

from warroom.armies.quick import QuickArmy, regiments
from warroom.campaign.generating import Recipe, Seed, Span, made_up
from warroom.campaign.scenario.model import Day
from warroom.engine.errors import Problem
from warroom.engine.house_rules.model import StatedRules
from warroom.engine.models import WHOLE, Model, Name, Names, validate
from warroom.engine.scenario import CAMPAIGN, Scenario, repeated_names
from warroom.engine.seats import MOST_SIDES
from warroom.play.registry import read_scenario
from warroom.text.wording import NAME_LIMIT, listed

_HELD: tuple[dict[str, int], ...] = (
    {"walls": 12, "food": 25, "worth": 3},
    {"walls": 8, "food": 12, "worth": 2},
    {},
)
"""Each faction's capital, its castle and its town."""
_HEXES_TO_A_FACTION, _RECRUITS = 130, 0.05


class QuickCampaign(Model):
    factions: Names
    """From 2 to 12 names."""
    rules: Name = "fudge"
    """The rule set for its battles."""
    troops: Annotated[int, Field(ge=100, le=20_000), WHOLE] = 3000
    """Of each faction."""
    days: Day = 90
    width: Span | None = None
    """In hexes. Left out, it suits the number of factions, as `height` does."""
    height: Span | None = None
    seed: Seed | None = None
    """The same seed always gives the same region. Left out, a new one."""
    house_rules: StatedRules = ()
    """For its battles, such as "field rules"."""

    def problems(self) -> Iterator[Problem]:
        if not 2 <= len(self.factions) <= MOST_SIDES:
            message = f"Name from 2 to {MOST_SIDES} factions, not {len(self.factions)}."
            yield Problem(message, ("factions",))
        for each in repeated_names(self.factions[:MOST_SIDES], ()):
            yield Problem(each.message, ("factions",))

    def stated(self) -> dict[str, Any]:
        """As a campaign file gives it. The factions are equals, with a free town for each."""
        count = len(self.factions)
        holders = [side for side in range(count) for _ in _HELD]
        span = sqrt(_HEXES_TO_A_FACTION * count)
        recipe = Recipe(
            seed=randbelow(10**6) if self.seed is None else self.seed,
            width=self.width or round(span * 1.2),
            height=self.height or round(span / 1.2),
        )
        region = made_up(recipe, [*holders, *[None] * count])
        places: list[dict[str, Any]] = [
            {"name": each.name, "at": each.at} | ({"port": True} if each.port else {})
            for each in region.sites
        ]
        factions = []
        for index, name in enumerate(self.factions):
            capital, castle, _ = own = places[index * len(_HELD) : (index + 1) * len(_HELD)]
            for place, keys in zip(own, _HELD, strict=True):
                place |= keys | {"held_by": name}
            capital["recruits"] = round(self.troops * _RECRUITS)
            factions.append({"name": name, "armies": self._armies(capital["name"], castle["name"])})
        rules = [each.model_dump(mode="json", exclude_defaults=True) for each in self.house_rules]
        title = listed(self.factions) if count <= 3 else f"{count} realms"
        return {
            CAMPAIGN: f"The war of {title}"[:NAME_LIMIT],
            "rules": self.rules,
            "days": self.days,
            **({"house_rules": rules} if rules else {}),
            "map": region.map,
            "places": places,
            "factions": factions,
        }

    def _armies(self, capital: str, castle: str) -> list[dict[str, object]]:
        guard = QuickArmy(f"The {castle} Guard", self.troops // 4, "Fair")
        rest = self.troops - guard.troops
        host = QuickArmy(f"The Host of {capital}", rest, "Fair", rest // 9, rest * 2 // 9)
        return [
            {"name": army.name, "at": at, "regiments": regiments(army)}
            for army, at in ((host, capital), (guard, castle))
        ]


def quick_campaign(*factions: str, **keys: object) -> Scenario:
    """A war between these factions in a made-up region.

    The keys are `rules`, `troops`, `days`, `width`, `height`, `seed` and `house_rules`.
    """
    return read_scenario(validate(QuickCampaign, {"factions": factions, **keys}).stated())
