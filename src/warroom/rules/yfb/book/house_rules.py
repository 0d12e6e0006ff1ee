"""A scenario's house rules, and the terms that they add."""

from collections.abc import Hashable, Iterable

from msgspec.structs import replace

from warroom.engine.house_rules.declaration import UNIT, Labels, labels
from warroom.engine.house_rules.model import HouseTerm
from warroom.engine.seats import Side
from warroom.mechanics.sums import Terms, total
from warroom.mechanics.whole_armies import ArmyRules
from warroom.rules.yfb.book import situations
from warroom.rules.yfb.book.state import Army, Modifier, State
from warroom.rules.yfb.scenario.model import Intelligence, Scenario, Unit
from warroom.rules.yfb.scenario.points import POINT

HOUSE = "house rule"
"""The `trait` of a modifier that a house rule gives."""


class House(ArmyRules):
    """Its terms are in half points. It keeps nothing of the scenario but the rules."""

    def __init__(self, scenario: Scenario) -> None:
        hidden = scenario.options.intelligence is Intelligence.HIDDEN
        in_halves = tuple(
            rule.model_copy(update={"add": {key: POINT * by for key, by in rule.add.items()}})
            for rule in scenario.house_rules
        )
        tests = situations.tests(POINT * scenario.options.might_band if hidden else 1)
        super().__init__(scenario.model_copy(update={"house_rules": in_halves}), tests)
        self._modifiers: dict[Hashable, tuple[Modifier, ...]] = {}
        conditions = [each for found in self.conditions.values() for each in found]
        whom = labels(*(word for rule in self.rules for word in rule.whom))
        self._named = whom | {each.word for each in conditions if each.situation.blank == UNIT}
        self._secret = {
            name
            for name, found in self.conditions.items()
            if hidden and any(each.situation.name in situations.SECRET for each in found)
        }

    def tagged(self, army: Army, units: Iterable[Unit]) -> Army:
        """House: an army fights whole, so a rule for a unit counts for all while that unit is with
        it. Both sides know which of the words in the rules an army answers to."""
        words = (word for unit in units for word in (unit.name, unit.arm, *unit.tags))
        return replace(army, tags=tuple(sorted(self._named & labels(army.name, *words))))

    def sum(self, value: str, state: State, side: Side, base: int, volley: bool = False) -> Terms:
        if value not in self.values:
            return ()
        army, enemy = state.armies[side], state.armies[1 - side]
        return self.terms(value, frozenset(army.tags), state, army, enemy, volley, base=base)

    def laid(self, state: State) -> State:
        """House: what the rules add to effective Might and to Morale are modifiers like any other,
        which are worked out afresh before each phase."""
        first, second = state.armies
        for army, enemy in ((first, second), (second, first)):
            due = self._due(frozenset(army.tags), state, army, enemy, False)
            if army.modifiers != due:
                modifiers = *[each for each in army.modifiers if each.trait != HOUSE], *due
                if modifiers != army.modifiers:
                    state = state.with_army(replace(army, modifiers=modifiers))
        return state

    def _due(self, tags: Labels, *moment: object) -> tuple[Modifier, ...]:
        if (due := self._modifiers.get(key := self.circumstances(tags, *moment))) is None:
            might, morale = (self.terms(value, tags, *moment) for value in ("attack", "morale"))
            rows = [(name, by, 0) for name, by in might] + [(name, 0, by) for name, by in morale]
            due = self._modifiers[key] = tuple(
                Modifier(name, by, HOUSE, morale=steadier, public=name not in self._secret)
                for name, by, steadier in rows
            )
        return due

    def blow(self, state: State, side: Side, damage: int, volley: bool = False) -> Terms:
        """House: a side's `damage` changes what it deals, if it deals any, and then the enemy's
        `casualties` do."""
        if not damage:
            return ()
        dealt = self.sum("damage", state, side, damage, volley)
        return dealt + self.sum("casualties", state, 1 - side, damage + total(dealt), volley)


def on_might(army: Army) -> list[HouseTerm]:
    return [HouseTerm(m.name, m.amount) for m in army.modifiers if m.trait == HOUSE and m.amount]


def on_morale(army: Army) -> list[HouseTerm]:
    return [HouseTerm(m.name, m.morale) for m in army.modifiers if m.trait == HOUSE and m.morale]
