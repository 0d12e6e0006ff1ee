"""A scenario's house rules: when each situation holds, and the terms that the rules add."""

from collections.abc import Callable
from functools import lru_cache, partial
from weakref import finalize

from msgspec import Struct

from warroom.engine.house_rules.declaration import Labels, labels
from warroom.engine.house_rules.model import HouseTerm
from warroom.engine.seats import SIDES, Side
from warroom.mechanics.house_rules import Test
from warroom.mechanics.sums import Terms, total
from warroom.mechanics.whole_armies import MOST_MOMENTS, ArmyRules, Sums
from warroom.memo import Memo
from warroom.rules.fudge.book.casualties import Manoeuvre
from warroom.rules.fudge.book.state import Army, Fight, State
from warroom.rules.fudge.scenario.model import Scenario

NEITHER, _NO_WORDS = Manoeuvre.NEITHER, labels()
_labels = lru_cache(maxsize=256)(labels)


def answers_to(army: Army) -> Labels:
    """House: an army rolls as one, so a rule for a unit counts for all while that unit stands."""
    return _labels(army.name, *[word for u in army.standing for word in (u.name, *u.tags)])


class Standing(Struct, frozen=True, gc=False):
    words: Labels
    below_half: bool
    shaken: bool
    hungry: bool
    tactics: int | None
    """Its leader's, if it has one."""
    general_fallen: bool


class Moment(Struct, frozen=True, gc=False):
    """All that a situation can ask of a state."""

    armies: tuple[Standing, Standing]
    larger: Side | None
    loser: Side | None
    turn: int
    garrison: Side | None
    fight: Fight | None


def _better_led(now: Moment, side: Side, _: Manoeuvre) -> bool:
    ours, theirs = now.armies[side].tactics, now.armies[1 - side].tactics
    return ours is not None and (theirs is None or ours > theirs)


TESTS: dict[str, Test] = {
    "outnumbering": lambda now, side, _: now.larger == side,
    "outnumbered": lambda now, side, _: now.larger == 1 - side,
    "below half strength": lambda now, side, _: now.armies[side].below_half,
    "shaken": lambda now, side, _: now.armies[side].shaken,
    "better led": _better_led,
    "general fallen": lambda now, side, _: now.armies[side].general_fallen,
    "winning": lambda now, side, _: now.loser == 1 - side,
    "losing": lambda now, side, _: now.loser == side,
    "on the offensive": lambda now, side, manoeuvre: manoeuvre == "offensive",
    "on the defensive": lambda now, side, manoeuvre: manoeuvre == "defensive",
    "against <unit>": lambda word, now, side, _: word in now.armies[1 - side].words,
    "from turn <number>": lambda number, now, side, _: now.turn >= number,
    "besieging": lambda now, side, _: now.garrison == 1 - side,
    "besieged": lambda now, side, _: now.garrison == side,
    "in an assault": lambda now, side, _: now.fight is Fight.ASSAULT,
    "in a sortie": lambda now, side, _: now.fight is Fight.SORTIE,
    "hungry": lambda now, side, _: now.armies[side].hungry,
}


class Effects(Struct, frozen=True):
    """What the rules do for one army in one round, with one manoeuvre."""

    sums: Sums
    attack: Terms
    levels: int
    """All that its `attack`, `shock` and `morale` are worth."""
    against: "dict[Manoeuvre, Opposed]"
    """By the enemy's manoeuvre."""
    cases: "tuple[Opposed, ...]"
    """Those of them that differ, and that the enemy can bring about."""


class Opposed(Struct, frozen=True):
    """What the rules of both armies do to one's attack on the other."""

    shaking: Terms
    """House: its `shock` adds to its result and the enemy's `morale` takes from it, for the Morale
    that is lost and for nothing else."""
    levels: int
    """The total of `shaking`."""
    killing: Callable[[int], Terms] | None
    """What they add to so many kills; None if nothing."""

    def slain(self, kills: int) -> int:
        return kills + total(self.killing(kills)) if self.killing else kills


class House(ArmyRules):
    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario, TESTS)
        asked = not self.situations.isdisjoint(("on the offensive", "on the defensive"))
        self.manoeuvres = tuple(Manoeuvre) if asked and scenario.options.manoeuvres else (NEITHER,)
        """Those that the rules can tell apart."""
        self._names_units = "against <unit>" in self.situations or any(r.whom for r in self.rules)
        self._last_turn = max(self.turns, default=0)
        self._effects = Memo(self._effects_at, MOST_MOMENTS)

    def effects(self, state: State) -> list[dict[Manoeuvre, Effects]]:
        """What the rules do for each side, by its manoeuvre."""
        return self._effects[self._moment(state)]

    def _moment(self, state: State) -> Moment:
        """An army whose troops are not counted neither outnumbers nor is outnumbered."""
        (ours, first), (theirs, second) = map(self._counted, state.armies)
        larger = int(theirs > ours) if ours and theirs and ours != theirs else None
        if siege := state.siege:
            turn, garrison, fight = siege.day, siege.garrison, siege.fight
        else:
            turn, garrison, fight = state.rounds + 1, None, None
        turn = turn if turn < self._last_turn else self._last_turn
        return Moment((first, second), larger, state.loser, turn, garrison, fight)

    def _counted(self, army: Army) -> tuple[int, Standing]:
        troops, lead, leader = 0, army.lead, army.leader
        for unit in army.units:
            if unit.troops and unit.stands:
                troops += unit.troops
        return troops, Standing(
            answers_to(army) if self._names_units else _NO_WORDS,
            2 * troops < army.full_troops,
            lead.morale < lead.full_morale,
            lead.hunger > 0,
            leader.tactics if leader else None,
            army.leaders_lost > 0,
        )

    def _effects_at(self, now: Moment) -> list[dict[Manoeuvre, Effects]]:
        sums = [{m: self.sums(now.armies[s].words, now, s, m) for m in Manoeuvre} for s in SIDES]
        return [{m: self._on(own, sums[1 - s]) for m, own in sums[s].items()} for s in SIDES]

    def _on(self, ours: Sums, theirs: dict[Manoeuvre, Sums]) -> Effects:
        attack, shock, morale = (ours.terms(value) for value in ("attack", "shock", "morale"))
        against = {manoeuvre: _opposed(ours, each) for manoeuvre, each in theirs.items()}
        cases = {(against[m].levels, theirs[m].parts("casualties")): m for m in self.manoeuvres}
        levels = total(attack + shock + morale)
        return Effects(ours, attack, levels, against, (*(against[m] for m in cases.values()),))


def _opposed(ours: Sums, theirs: Sums) -> Opposed:
    shaking = *ours.terms("shock"), *(HouseTerm(name, -by) for name, by in theirs.terms("morale"))
    (dealt, times), (taken, again) = ours.parts("damage"), theirs.parts("casualties")
    killing: Callable[[int], Terms] | None = None
    if times or again:
        killing = partial(_killing, ours, theirs)
    elif dealt or taken:
        killing = partial(_added, dealt + taken)
    return Opposed(shaking, total(shaking), killing)


def _added(terms: Terms, kills: int) -> Terms:
    return terms if kills else ()


def _killing(ours: Sums, theirs: Sums, kills: int) -> Terms:
    """House: a side's `damage` changes its kills, if it has any, and then the enemy's
    `casualties` do."""
    if not kills:
        return ()
    damage = ours.terms("damage", kills)
    return damage + theirs.terms("casualties", kills + total(damage))


_HOUSES: dict[int, House] = {}


def house(scenario: Scenario) -> House:
    """Made once for each scenario, which cannot itself be the key of a dictionary."""
    if (key := id(scenario)) not in _HOUSES:
        _HOUSES[key] = House(scenario)
        finalize(scenario, _HOUSES.pop, key)
    return _HOUSES[key]


_latest: list[tuple[object, object, list[dict[Manoeuvre, Effects]]]] = [(None, None, [])]


def effects(state: State, side: Side, scenario: Scenario) -> dict[Manoeuvre, Effects]:
    """By its manoeuvre, in a scenario with house rules. A round asks often about one state."""
    latest = _latest[0]
    if latest[0] is not state or latest[1] is not scenario:
        latest = _latest[0] = state, scenario, house(scenario).effects(state)
    return latest[2][side]


def terms(value: str, state: State, side: Side, scenario: Scenario) -> Terms:
    """House: what the scenario's rules add to one of an army's rolls."""
    if not scenario.house_rules:
        return ()
    return effects(state, side, scenario)[NEITHER].sums.terms(value)


def opposed(state: State, side: Side, scenario: Scenario) -> Opposed:
    """What the rules do to a side's attack, if neither side manoeuvres."""
    return effects(state, side, scenario)[NEITHER].against[NEITHER]
