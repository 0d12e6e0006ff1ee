"""A scenario's house rules: when each situation holds, and the terms that the rules add."""

from collections.abc import Callable
from functools import lru_cache
from weakref import finalize

from warroom.engine.house_rules.declaration import NUMBER, Labels, labels
from warroom.engine.house_rules.model import HouseTerm
from warroom.engine.seats import Side
from warroom.mechanics.house_rules import HouseRules, Test
from warroom.mechanics.sums import Terms, total
from warroom.rules.fudge.book.casualties import Manoeuvre
from warroom.rules.fudge.book.state import Army, Fight, State
from warroom.rules.fudge.scenario.house_rules import DECLARED
from warroom.rules.fudge.scenario.model import Scenario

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
    "on the offensive": lambda state, army, enemy, manoeuvre: manoeuvre is Manoeuvre.OFFENSIVE,
    "on the defensive": lambda state, army, enemy, manoeuvre: manoeuvre is Manoeuvre.DEFENSIVE,
    "against <unit>": lambda word, state, army, enemy, _: word in answers_to(enemy),
    "from turn <number>": lambda number, state, army, enemy, _: _turn(state) >= number,
    "besieging": lambda state, army, *_: bool(state.siege) and army.side != state.siege.garrison,
    "besieged": lambda state, army, *_: bool(state.siege) and army.side == state.siege.garrison,
    "in an assault": _fought(Fight.ASSAULT),
    "in a sortie": _fought(Fight.SORTIE),
    "hungry": lambda state, army, enemy, _: army.lead.hunger > 0,
}


class House(HouseRules):
    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario, TESTS)
        conditions = [each for rule in self.rules for each in DECLARED.conditions(rule)]
        self.situations = frozenset(each.situation.name for each in conditions)
        """Those that some rule asks about."""
        self.turns = sorted({int(c.word) for c in conditions if c.situation.blank == NUMBER})
        """Those from which some rule begins or ceases to count."""
        asked = not self.situations.isdisjoint(("on the offensive", "on the defensive"))
        open_to = tuple(Manoeuvre) if asked and scenario.options.manoeuvres else ()
        self.manoeuvres = open_to or (Manoeuvre.NEITHER,)
        """Those that the rules can tell apart."""


_HOUSES: dict[int, House] = {}


def house(scenario: Scenario) -> House:
    """Made once for each scenario, which cannot itself be the key of a dictionary."""
    if (key := id(scenario)) not in _HOUSES:
        _HOUSES[key] = House(scenario)
        finalize(scenario, _HOUSES.pop, key)
    return _HOUSES[key]


def terms(
    value: str,
    state: State,
    side: Side,
    scenario: Scenario,
    manoeuvre: Manoeuvre = Manoeuvre.NEITHER,
    base: float = 0,
) -> Terms:
    """House: what the scenario's rules add to one of an army's values."""
    if not scenario.house_rules or value not in (rules := house(scenario)).values:
        return ()
    army, enemy = state.armies[side], state.armies[1 - side]
    return rules.terms(value, answers_to(army), state, army, enemy, manoeuvre, base=base)


def shaking(
    state: State,
    side: Side,
    scenario: Scenario,
    ours: Manoeuvre = Manoeuvre.NEITHER,
    theirs: Manoeuvre = Manoeuvre.NEITHER,
) -> Terms:
    """House: a side's `shock` adds to its result and the enemy's `morale` takes from it, for the
    Morale that is lost and for nothing else."""
    if not scenario.house_rules:
        return ()
    steadied = terms("morale", state, 1 - side, scenario, theirs)
    shock = terms("shock", state, side, scenario, ours)
    return *shock, *[HouseTerm(name, -levels) for name, levels in steadied]


def killing(
    state: State, side: Side, scenario: Scenario, ours: Manoeuvre, theirs: Manoeuvre, kills: int
) -> Terms:
    """House: a side's `damage` changes its kills, if it has any, and then the enemy's
    `casualties` do."""
    if not (kills and scenario.house_rules):
        return ()
    damage = terms("damage", state, side, scenario, ours, kills)
    return damage + terms("casualties", state, 1 - side, scenario, theirs, kills + total(damage))
