"""Looks up every name in a scenario's events, and finds those that can never fire."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from warroom.engine.errors import BadInput, Path, Problem
from warroom.engine.scenario import repeated_names
from warroom.engine.seats import Seen, Side
from warroom.events import conditions, triggers
from warroom.events.conditions import Condition, Hooks, Named
from warroom.events.hooks import ATTACK, GENERAL, Leader, Troops
from warroom.events.model import DRAW, THE_GM, ScenarioWithEvents, StatedEvent
from warroom.events.names import Directory, key_of
from warroom.events.triggers import Kind, Trigger
from warroom.events.waiting import Waiting, regiments_by_piece
from warroom.text.parsing import look_up, plain, suggest
from warroom.text.wording import quoted, signed

T = TypeVar("T")

_MOST_PROBLEMS = 30


@dataclass(frozen=True)
class ResolvedEvent:
    """An event, ready to fire."""

    stated: StatedEvent
    condition: Condition
    arrivals: Sequence[Waiting]
    turncoats: Sequence[tuple[Named | Side, Side]]
    """Units or a whole faction, each with the side that it joins."""
    add: Mapping[str, int]
    whom: Sequence[Named | Side]
    winner: Side | None
    knowers: frozenset[Side] | None
    """The sides that know of it beforehand; None if it is no secret."""

    @property
    def seen_by(self) -> Seen:
        return Seen.ALL if self.knowers is None else Seen.among(self.knowers)

    def is_known_to(self, side: Side | None) -> bool:
        return self.knowers is None or side in self.knowers


def side_of(whom: Named | Side) -> Side:
    return whom.side if isinstance(whom, Named) else whom


class Resolver:
    """`start` is the state in which the battle begins, and `period` what it is counted in."""

    def __init__(
        self,
        scenario: ScenarioWithEvents,
        brought: Sequence[Sequence[Waiting]],
        hooks: Hooks,
        start: Any,
        period: str,
    ) -> None:
        self._scenario, self._brought, self._hooks = scenario, brought, hooks
        self._start, self._period, self._names = start, period, scenario.side_names
        self._sides = {key_of(name): side for side, name in enumerate(self._names)}
        self._side_word = "faction" if hooks.has_factions else "side"
        self._a_unit = "an army" if hooks.has_factions else "a unit"
        self._problems: list[Problem] = []
        self.units = Directory[tuple[Side, Troops | Waiting]](self._names)
        self.leaders, self.places = Directory[Leader](self._names), Directory[int](self._names)
        self._present: list[frozenset[str]] = []
        for side in range(len(self._names)):
            regiments, troops = regiments_by_piece(scenario, side), hooks.troops(start, side)
            self._present.append(frozenset(each.key for each in troops))
            for each in troops:
                wholes = [regiments[name] for name in each.names if name in regiments]
                self.units.add([*each.names, *wholes], side, (side, each))
        for late in (each for waiting in brought for each in waiting):
            self.units.add(late.names, late.side, (late.side, late))
        for leader in hooks.leaders(start):
            self.leaders.add(leader.names, leader.side, leader)
        for number, name in enumerate(hooks.places):
            self.places.add([name], None, number)

    def resolve(self) -> list[ResolvedEvent]:
        """Raises `BadInput` with the faults of all the events."""
        events = self._scenario.events
        self._problems = [*repeated_names((each.name for each in events), ("events",))]
        resolved = [self._resolved(index, each) for index, each in enumerate(events)]
        if self._problems:
            raise BadInput(self._problems[:_MOST_PROBLEMS])
        return resolved

    def _tried(self, path: Path, read: Callable[[], T]) -> list[T]:
        try:
            return [read()]
        except ValueError as error:
            self._problems.append(Problem(str(error), path))
            return []

    def _resolved(self, index: int, event: StatedEvent) -> ResolvedEvent:
        def one(key: str, read: Callable[[], T]) -> list[T]:
            return self._tried(("events", index, key), read)

        def every(key: str, names: Sequence[str], read: Callable[[str], T]) -> list[T]:
            paths = (("events", index, key, at) for at in range(len(names)))
            pairs = zip(paths, names, strict=True)
            return [each for path, name in pairs for each in self._tried(path, partial(read, name))]

        arrivals, add = self._brought[index], dict[str, int]()
        condition = one("when", lambda: self._condition(triggers.read(event.when)))
        to = one("to", lambda: self._side(event.to or "")) if event.to else []
        turncoats = every("change_sides", event.change_sides, lambda n: self._turncoat(n, to))
        for name, amount in event.add.items():
            add |= dict(
                self._tried(("events", index, "add", name), partial(self._value, name, amount))
            )
        whom = every("for", event.whom, self._modified) or [*range(len(self._names))]
        winner = one("end", lambda: self._winner(event.end or DRAW))
        told = [name for name in event.known_to if plain(name) not in (plain(THE_GM), "nobody")]
        knowers = {*every("known_to", told, self._side)}
        bringers = {each.side for each in arrivals}
        if len(bringers) == 1 and not (event.known_to or turncoats or add or event.end):
            knowers = bringers
        return ResolvedEvent(
            event,
            condition[0] if condition else conditions.Time(0),
            arrivals,
            turncoats,
            add,
            whom,
            winner[0] if winner else None,
            frozenset(knowers) if event.secret else None,
        )

    def _side(self, name: str, *others: str) -> Side:
        if key_of(name) not in self._sides:
            hint = suggest(name, [*self._names, *others])
            raise ValueError(f"{quoted(name)} is not a {self._side_word}. {hint}")
        return self._sides[key_of(name)]

    def _winner(self, name: str) -> Side | None:
        name = name if key_of(name) in self._sides else key_of(name).removesuffix("_wins")
        drawn = name in (DRAW, "a_draw", "nobody")
        return None if drawn else self._side(name.replace("_", " "), DRAW)

    def _named(self, name: str, what: str, *others: str) -> Named:
        found = self.units.find(name, what, others)
        side, things = found[0][0], [each for _, each in found]
        keys = frozenset(each.key for each in things if isinstance(each, Troops))
        later = frozenset(each.names[0] for each in things if isinstance(each, Waiting))
        return Named(side, (*(e.names[0] for e in things),), keys, later, self._present[side])

    def _side_or_units(self, name: str) -> Named | Side:
        if key_of(name) in self._sides:
            return self._side(name)
        return self._named(name, f"a {self._side_word} or {self._a_unit}", *self._names)

    def _turncoat(self, name: str, to: Sequence[Side]) -> tuple[Named | Side, Side]:
        factions = self._hooks.has_factions
        whom = self._side_or_units(name) if factions else self._named(name, self._a_unit)
        if not to and len(self._names) > 2:
            raise ValueError(f"Say which faction {quoted(name)} goes over to, with `to`.")
        if (joins := to[0] if to else 1 - side_of(whom)) == side_of(whom):
            raise ValueError(f"{quoted(name)} is on that side already. Change `to`.")
        return whom, joins

    def _modified(self, name: str) -> Named | Side:
        whom = self._side_or_units(name)
        if isinstance(whom, Named) and not self._hooks.modifies_units:
            side = quoted(self._names[whom.side])
            raise ValueError(f"Under these rules a modifier is for a whole side. Use {side}.")
        return whom

    def _value(self, name: str, amount: int) -> tuple[str, int]:
        if not (values := self._hooks.values):
            raise ValueError("There are no modifiers here. Use `house_rules`, or leave it out.")
        known = {ATTACK: next(iter(values))} | {each: each for each in values}
        value = look_up(name, known, "a value that a modifier can change")
        if abs(amount) > values[value]:
            raise ValueError(f"{signed(amount)} is too much. The limit is {values[value]:,}.")
        return value, amount

    def _condition(self, trigger: Trigger) -> Condition:
        name, share = trigger.subject, float(trigger.amount)
        if trigger.kind is Kind.TIME:
            return conditions.Time(int(trigger.amount))
        if trigger.kind is Kind.LOSSES:
            if not isinstance(whom := self._side_or_units(name), Named):
                return conditions.SideLoses(whom, share)
            if not self._hooks.counts_units_losses:
                advice = f'Name its faction, or say "{name} falls".'
                raise ValueError(
                    f"Armies split and merge, so only a faction's losses count. {advice}"
                )
            return conditions.UnitLoses(whom, share)
        if trigger.kind is Kind.FALLS and name in self.leaders:
            return conditions.LeaderFalls([each.key for each in self.leaders.find(name, "")])
        if trigger.kind is Kind.FALLS and name not in self.places:
            what = f"a leader, {self._a_unit} or a place"
            others = [*self.leader_names(), *self.places.names]
            return conditions.UnitFalls(self._named(name, what, *others))
        places = self.places.find(name, "a place" if self._hooks.has_factions else "an objective")
        first = [self._hooks.holder(self._start, each) for each in places]
        return conditions.Taken(places, first, self._side(trigger.taker) if trigger.taker else None)

    def leader_names(self) -> Iterator[str]:
        for leader in self._hooks.leaders(self._start):
            owner = self._names[leader.side]
            yield from (f"{owner}'s {GENERAL}" if e == GENERAL else e for e in leader.names)

    def warnings(self, resolved: Sequence[ResolvedEvent]) -> Iterator[str]:
        for event in resolved:
            name, trigger = quoted(event.stated.name), triggers.read(event.stated.when)
            if why := self._never(event):
                yield f"The event {name} can never fire: {why}."
            elif trigger.kind is Kind.TIME and (trigger.subject == "day") != (
                self._period == "day"
            ):
                meant = f"{self._period} {trigger.amount}"
                yield f"The event {name} fires in {meant}: no {trigger.subject}s are counted here."

    def _never(self, event: ResolvedEvent) -> str:
        hooks, last = self._hooks, self._hooks.last_time
        match event.condition:
            case conditions.Time(time) if last is not None and time > last:
                return f"{self._period} {last:,} is the last"
            case conditions.SideLoses(_, 1.0) if not hooks.has_factions:
                return "the battle is over before a side has lost everybody"
            case conditions.LeaderFalls():
                return hooks.why_no_leader_falls
            case conditions.Taken(_, first, taker) if taker is not None and {*first} == {taker}:
                return f"{self._names[taker]} holds that place from the start"
            case conditions.Taken():
                return hooks.why_nothing_is_taken
            case conditions.UnitLoses(units) | conditions.UnitFalls(units) if not units.keys:
                own = {each.names[0] for each in event.arrivals if each.side == units.side}
                return f"it waits for {self._a_unit} that it brings itself" * (units.later <= own)
        return ""
