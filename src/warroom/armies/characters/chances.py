"""What a player sees before committing to an exploit."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from warroom.armies.characters import exploits, wounds
from warroom.armies.characters.exploits import Went
from warroom.armies.characters.hooks import Aim, HasCharacters
from warroom.armies.characters.party import Member, Scene
from warroom.engine.ladder import FOUR_DF, level_name


class RiskChances(Struct, frozen=True):
    risk: str
    needs: str
    """The level that the skill roll must reach."""
    steps: int
    success: dict[str, float]
    """By skill."""
    bad_failure: dict[str, float]
    harm: float
    """The chance of any wound."""
    bad_harm: float
    """The chance of two at once."""
    worth: dict[Aim, str]
    """What success would do for each aim, in the rule set's own numbers."""


def _chance(happens: Callable[[int], bool]) -> float:
    return sum(ways for dice, ways in FOUR_DF.ways.items() if happens(dice)) / FOUR_DF.throws


def risk_chances(
    rules: HasCharacters[Any], known: Scene, member: Member, aims: Sequence[Aim], name: str
) -> RiskChances:
    risk = rules.character_options.exploits.risks[name]
    needed = exploits.needed(rules, known, member, risk)
    spare = wounds.toughness(member) - wounds.danger(member, risk)

    def by_skill(result: Went) -> dict[str, float]:
        def of(margin: int) -> float:
            return _chance(lambda dice: exploits.went(margin + dice) is result)

        return {each: of(exploits.skill(member, each) - needed) for each in member.sheet.skills}

    def worth(aim: Aim) -> str:
        steps = exploits.allowed(rules, known, member, aim, risk.steps)
        if not steps.number:
            return "nothing more: the side has all the steps that it may"
        return rules.worth(known.state, member.post, steps)

    return RiskChances(
        name,
        level_name(needed),
        risk.steps,
        by_skill(Went.SUCCEEDS),
        by_skill(Went.FAILS_BADLY),
        _chance(lambda dice: wounds.wounds(spare + dice) > 0),
        _chance(lambda dice: wounds.wounds(spare + dice) > 1),
        {aim: worth(aim) for aim in aims},
    )
