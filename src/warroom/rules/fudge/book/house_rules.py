"""A scenario's house rules: when each situation holds, and the terms that the rules add."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from weakref import finalize

from msgspec import Struct

from warroom.engine.house_rules.declaration import NUMBER, Labels, labels
from warroom.engine.house_rules.model import HouseTerm
from warroom.engine.seats import Side
from warroom.mechanics.house_rules import Test
from warroom.mechanics.sums import Terms, total
from warroom.mechanics.whole_armies import ArmyRules, Sums
from warroom.rules.fudge.book.casualties import Manoeuvre
from warroom.rules.fudge.book.state import Army, Fight, State
from warroom.rules.fudge.scenario.model import Scenario

NEITHER, _NO_WORDS = Manoeuvre.NEITHER, labels()
_labels = lru_cache(maxsize=256)(labels)


def answers_to(army: Army) -> Labels:
    """House: an army rolls as one, so a rule for a unit counts for all while that unit stands."""
    return _labels(army.name, *[word for u in army.standing for word in (u.name, *u.tags)])


def _troops(army: Army) -> int:
    return sum([unit.troops or 0 for unit in army.units if unit.stands])


def _outnumbers(army: Army, enemy: Army) -> bool:
    """An army whose troops are not counted neither outnumbers nor is outnumbered."""
    return _troops(army) > _troops(enemy) > 0


def _better_led(army: Army, enemy: Army) -> bool:
    ours, theirs = army.leader, enemy.leader
    return ours is not None and (theirs is None or ours.tactics > theirs.tactics)


def _turn(state: State) -> int:
    return state.siege.day if state.siege else state.rounds + 1


def _fought(fight: Fight) -> Callable[[State, Army, Army, Manoeuvre], bool]:
    return lambda state, *_: state.siege is not None and state.siege.fight is fight


TESTS: dict[str, Test] = {
    "outnumbering": lambda state, army, enemy, _: _outnumbers(army, enemy),
    "outnumbered": lambda state, army, enemy, _: _outnumbers(enemy, army),
    "below half strength": lambda state, army, enemy, _: 2 * _troops(army) < army.full_troops,
    "shaken": lambda state, army, enemy, _: (lead := army.lead).morale < lead.full_morale,
    "better led": lambda state, army, enemy, _: _better_led(army, enemy),
    "general fallen": lambda state, army, enemy, _: army.leaders_lost > 0,
    "winning": lambda state, army, enemy, _: state.loser == enemy.side,
    "losing": lambda state, army, enemy, _: state.loser == army.side,
    "on the offensive": lambda state, army, enemy, manoeuvre: manoeuvre == "offensive",
    "on the defensive": lambda state, army, enemy, manoeuvre: manoeuvre == "defensive",
    "against <unit>": lambda word, state, army, enemy, _: word in answers_to(enemy),
    "from turn <number>": lambda number, state, army, enemy, _: _turn(state) >= number,
    "besieging": lambda state, army, *_: bool(state.siege) and army.side != state.siege.garrison,
    "besieged": lambda state, army, *_: bool(state.siege) and army.side == state.siege.garrison,
    "in an assault": _fought(Fight.ASSAULT),
    "in a sortie": _fought(Fight.SORTIE),
    "hungry": lambda state, army, enemy, _: army.lead.hunger > 0,
}


class Effects(Struct, frozen=True):
    """What the rules do for one army in one round, with one manoeuvre."""

    sums: Sums
    shock: Terms
    against_it: Terms
    """Its `morale`, as it counts in the enemy's result."""
    levels: int
    """All that its `attack`, `shock` and `morale` are worth."""


class House(ArmyRules):
    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario, TESTS)
        conditions = [each for found in self.conditions.values() for each in found]
        self.turns = sorted({int(c.word) for c in conditions if c.situation.blank == NUMBER})
        """Those from which some rule begins or ceases to count."""
        asked = not self.situations.isdisjoint(("on the offensive", "on the defensive"))
        self.manoeuvres = tuple(Manoeuvre) if asked and scenario.options.manoeuvres else (NEITHER,)
        """Those that the rules can tell apart."""
        self._names_units = "against <unit>" in self.situations or any(r.whom for r in self.rules)
        self._effects: dict[Hashable, dict[Manoeuvre, Effects]] = {}
        self._latest: tuple[State | None, list[dict[Manoeuvre, Effects]]] = None, []

    def effects(self, state: State) -> list[dict[Manoeuvre, Effects]]:
        """Each side's, by its manoeuvre. A round asks many times about the same state."""
        latest, found = self._latest
        if latest is not state:
            first, second = state.armies
            found = [self._effects_on(state, first, second), self._effects_on(state, second, first)]
            self._latest = state, found
        return found

    def _effects_on(self, state: State, army: Army, enemy: Army) -> dict[Manoeuvre, Effects]:
        words = answers_to(army) if self._names_units else _NO_WORDS
        key = self.circumstances(words, state, army, enemy, NEITHER)
        if (found := self._effects.get(key)) is None:
            found = {m: _effects(self.sums(words, state, army, enemy, m)) for m in Manoeuvre}
            self._effects[key] = found
        return found


def _effects(sums: Sums) -> Effects:
    attack, shock, morale = (sums.terms(value) for value in ("attack", "shock", "morale"))
    against_it = tuple(HouseTerm(name, -levels) for name, levels in morale)
    return Effects(sums, shock, against_it, total(attack + shock + morale))


_HOUSES: dict[int, House] = {}


def house(scenario: Scenario) -> House:
    """Made once for each scenario, which cannot itself be the key of a dictionary."""
    if (key := id(scenario)) not in _HOUSES:
        _HOUSES[key] = House(scenario)
        finalize(scenario, _HOUSES.pop, key)
    return _HOUSES[key]


def terms(
    value: str, state: State, side: Side, scenario: Scenario, manoeuvre: Manoeuvre = NEITHER
) -> Terms:
    """House: what the scenario's rules add to one of an army's rolls."""
    if not scenario.house_rules:
        return ()
    return house(scenario).effects(state)[side][manoeuvre].sums.terms(value)


def opposed(
    state: State,
    side: Side,
    scenario: Scenario,
    ours: Manoeuvre = NEITHER,
    theirs: Manoeuvre = NEITHER,
) -> tuple[Effects, Effects]:
    """On a side that attacks, and on its enemy."""
    effects = house(scenario).effects(state)
    return effects[side][ours], effects[1 - side][theirs]


def shaking(ours: Effects, theirs: Effects) -> Terms:
    """House: a side's `shock` adds to its result and the enemy's `morale` takes from it, for the
    Morale that is lost and for nothing else."""
    return ours.shock + theirs.against_it


def killing(ours: Effects, theirs: Effects, kills: int) -> Terms:
    """House: a side's `damage` changes its kills, if it has any, and then the enemy's
    `casualties` do."""
    if not kills:
        return ()
    damage = ours.sums.terms("damage", kills)
    return damage + theirs.sums.terms("casualties", kills + total(damage))
