"""A scenario's house rules, and the terms that they add."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.house_rules.declaration import labels
from warroom.engine.house_rules.listing import words_for_units
from warroom.engine.house_rules.model import HouseTerm
from warroom.engine.seats import SIDES, Side
from warroom.mechanics.sums import Terms, total
from warroom.mechanics.whole_armies import MOST_MOMENTS, ArmyRules, Sums
from warroom.memo import Memo
from warroom.rules.yfb.book import situations
from warroom.rules.yfb.book.state import Army, Modifier, State
from warroom.rules.yfb.scenario.model import Intelligence, Scenario, Unit
from warroom.rules.yfb.scenario.points import POINT

HOUSE = "house rule"
"""The `trait` of a modifier that a house rule gives."""


class Effects(Struct, frozen=True):
    """What the rules do for one army at one moment."""

    sums: Sums
    modifiers: tuple[Modifier, ...]


class House(ArmyRules):
    """A scenario's house rules, with their terms in half points. It does not keep the scenario."""

    def __init__(self, scenario: Scenario) -> None:
        hidden = scenario.options.intelligence is Intelligence.HIDDEN
        in_halves = tuple(
            rule.model_copy(update={"add": {key: POINT * by for key, by in rule.add.items()}})
            for rule in scenario.house_rules
        )
        super().__init__(scenario.model_copy(update={"house_rules": in_halves}), situations.TESTS)
        self._band = POINT * scenario.options.might_band if hidden else 1
        self._last_turn = max(self.turns, default=0)
        self._effects = Memo(self._effects_at, MOST_MOMENTS)
        self._lays = not self.values.isdisjoint(("attack", "morale"))
        self._wounds = not self.values.isdisjoint(("damage", "casualties"))
        self._named = words_for_units(scenario)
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

    def _now(self, state: State, volley: bool = False) -> list[Effects]:
        return self._effects[situations.moment(state, self._band, self._last_turn, volley)]

    def _effects_at(self, now: situations.Moment) -> list[Effects]:
        sums = [self.sums(frozenset(now.armies[side].tags), now, side) for side in SIDES]
        return [Effects(each, self._modifiers(each)) for each in sums]

    def _modifiers(self, sums: Sums) -> tuple[Modifier, ...]:
        rows = [(name, by, 0) for name, by in sums.terms("attack")]
        rows += [(name, 0, by) for name, by in sums.terms("morale")]
        return tuple(
            Modifier(name, by, HOUSE, morale=steadier, public=name not in self._secret)
            for name, by, steadier in rows
        )

    def sum(self, value: str, state: State, side: Side, base: int) -> Terms:
        return self._now(state)[side].sums.terms(value, base) if value in self.values else ()

    def laid(self, state: State) -> State:
        """House: what the rules add to effective Might and to Morale are modifiers like any other,
        which are worked out afresh before each phase."""
        if not self._lays:
            return state
        effects = self._now(state)
        for army in state.armies:
            if army.modifiers != (due := effects[army.side].modifiers):
                modifiers = *[each for each in army.modifiers if each.trait != HOUSE], *due
                if modifiers != army.modifiers:
                    state = state.with_army(replace(army, modifiers=modifiers))
        return state

    def blow(self, state: State, side: Side, damage: int, volley: bool = False) -> Terms:
        """House: a side's `damage` changes what it deals, if it deals any, and then the enemy's
        `casualties` do."""
        if not (damage and self._wounds):
            return ()
        effects = self._now(state, volley)
        dealt = effects[side].sums.terms("damage", damage)
        return dealt + effects[1 - side].sums.terms("casualties", damage + total(dealt))


def on_might(army: Army) -> list[HouseTerm]:
    return [HouseTerm(m.name, m.amount) for m in army.modifiers if m.trait == HOUSE and m.amount]


def on_morale(army: Army) -> list[HouseTerm]:
    return [HouseTerm(m.name, m.morale) for m in army.modifiers if m.trait == HOUSE and m.morale]
