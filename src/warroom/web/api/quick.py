"""A quick battle: two armies from a few words each."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import Field

from warroom.armies import quick
from warroom.armies.hooks import FieldsArmies
from warroom.armies.model import Quality
from warroom.engine.errors import Problem, WarroomError
from warroom.engine.house_rules.model import StatedRules
from warroom.engine.models import TROOPS_LIMIT, WHOLE, Name, Troops
from warroom.engine.ruleset import QuickSide
from warroom.engine.scenario import Scenario
from warroom.play.registry import read_scenario, rule_set
from warroom.text.parsing import look_up, plain
from warroom.text.wording import NAME_LIMIT
from warroom.web.api.replies import Body

Part = Annotated[int, Field(ge=0, le=TROOPS_LIMIT), WHOLE]


class QuickArmy(Body):
    name: Name
    troops: Troops
    """All of them. Those who are neither `horse` nor `archers` are foot."""
    quality: Name
    """One of the rule set's `qualities`; or, if it fields armies, any from Terrible to Superb."""
    horse: Part = 0
    archers: Part = 0

    def problems(self) -> Iterator[Problem]:
        if (both := self.horse + self.archers) > self.troops:
            message = f"Horse and archers are part of the troops. Give {both:,} or more."
            yield Problem(message, ("troops",))

    def quality_among(self, words: Mapping[str, str]) -> str:
        """A rule set with no qualities is left to say that it has no quick battle."""
        try:
            return look_up(self.quality, words, "a quality") if words else self.quality
        except ValueError as error:
            raise WarroomError(str(error)) from None


class QuickBattle(Body):
    rules: Name
    sides: tuple[QuickArmy, QuickArmy]
    house_rules: StatedRules = ()

    def scenario(self) -> Scenario:
        rules = rule_set(self.rules)
        mixed = any(each.horse or each.archers for each in self.sides)
        own_words = {plain(each.quality) for each in self.sides} <= {*map(plain, rules.qualities)}
        if issubclass(rules, FieldsArmies) and (mixed or not own_words):
            return read_scenario(self.as_armies())
        if mixed:
            raise WarroomError(f"{rules.title} has no horse or archers here. Leave them out.")
        words = {word: word for word in rules.qualities}
        sides = (
            QuickSide(each.name, each.troops, each.quality_among(words)) for each in self.sides
        )
        return read_scenario(rules.quick(*sides) | self._keys())

    def as_armies(self) -> dict[str, Any]:
        words = {each.value: each for each in Quality} | dict(Quality.synonyms())
        armies = (
            quick.QuickArmy(one.name, one.troops, one.quality_among(words), one.horse, one.archers)
            for one in self.sides
        )
        return self._keys() | {"sides": quick.quick_sides(*armies)}

    def _keys(self) -> dict[str, Any]:
        first, second = self.sides
        keys = {"rules": self.rules, "name": f"{first.name} against {second.name}"[:NAME_LIMIT]}
        own = [each.model_dump(mode="json", exclude_defaults=True) for each in self.house_rules]
        return {**keys, **({"house_rules": own} if own else {})}
