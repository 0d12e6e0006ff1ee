"""A rule set with a scenario's events played over it. One without events does not use it."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from random import Random
from typing import Any

from msgspec.structs import replace

from warroom.engine.errors import BadInput, Illegal, Problem
from warroom.engine.picture import Fact, Panel, Picture, Sheet
from warroom.engine.ruleset import AnyRules, Roster, RuleSet
from warroom.engine.scenario import Scenario
from warroom.engine.seats import Side
from warroom.engine.simulation import QuickTable
from warroom.engine.table import Table
from warroom.events import firing, secret_rules, wording
from warroom.events.conditions import Time
from warroom.events.hooks import HasEvents
from warroom.events.model import ScenarioWithEvents, events_of
from warroom.events.resolving import ResolvedEvent, Resolver
from warroom.events.waiting import Waiting, at_the_start

# mypy: disable-error-code="safe-super"
# Each `super()` here is the rule set itself, which `_with_events` puts next in line.


class WithEvents(HasEvents[Any], RuleSet[Any, Any]):
    """The state's `awaited` names the events still to come, and a side's `known` state only those
    that it knows of. Where it names none, every hook gives what the rule set alone would."""

    book: type[AnyRules]

    def __init__(self, scenario: ScenarioWithEvents) -> None:
        opening, brought = at_the_start(scenario)
        super().__init__(opening)
        self._stated, self.hooks, first = scenario, self.event_hooks(scenario), super().start()
        self.resolver = Resolver(scenario, brought, self.hooks, first, self.round_name)
        self._events = {each.stated.name: each for each in self.resolver.resolve()}
        for name, event in self._events.items():
            if event.knowers is None and isinstance(event.condition, Time):
                for late in event.arrivals:
                    self.hooks.expect(name, late.side)
        self._opening = replace(first, awaited=tuple(self._events))
        self._at_once = frozenset(each.stated.name for each in self._due(self._opening))
        self._described = {
            name: wording.described(each, scenario.side_names, self.round_name)
            for name, each in self._events.items()
        }

    def __reduce__(self) -> tuple[Callable[..., AnyRules], tuple[type[AnyRules], Scenario]]:
        return bound, (self.book, self._stated)

    @property
    def stated(self) -> ScenarioWithEvents:
        return self._stated

    def start(self) -> Any:
        return self._opening

    def beat(self, state: Any, table: Table) -> Any:
        """Events fire as a beat ends. Those due from the start have a beat of their own."""
        if not (awaited := state.awaited):
            return super().beat(state, table)
        if self._at_once and not self._at_once.isdisjoint(awaited) and self._due(state):
            return self._fired(state, table)
        after = super().beat(state, table)
        return self._fired(after if after.awaited else replace(after, awaited=awaited), table)

    def settle(self, state: Any, table: Table) -> Any:
        settled = super().settle(state, table)
        return self._fired(settled, table) if settled.awaited else settled

    def _due(self, state: Any) -> list[ResolvedEvent]:
        hooks, events = self.hooks, self._events
        if state.outcome or not hooks.time(state):
            return []
        return [
            events[name] for name in state.awaited if events[name].condition.holds(hooks, state)
        ]

    def _fired(self, state: Any, table: Table) -> Any:
        """In the order in which they are stated. What one does may make another due."""
        sides = self._stated.side_names
        while due := self._due(state):
            for event in due:
                if not state.outcome:
                    rest = tuple([name for name in state.awaited if name != event.stated.name])
                    state = firing.fire(event, state, self.hooks, sides, self.round_name, table)
                    state = replace(state, awaited=rest)
            state = state if state.outcome else super().settle(state, table)
        return state

    @property
    def keeps_secrets(self) -> bool:
        """That a scenario has a secret event is itself a secret."""
        return self.book.known is not RuleSet.known

    def known(self, state: Any, side: Side | None) -> Any:
        seen = super().known(state, side)
        awaited = tuple([name for name in state.awaited if self._events[name].is_known_to(side)])
        return seen if seen.awaited == awaited else replace(seen, awaited=awaited)

    def essence(self, state: Any) -> Any:
        """Exact odds merge positions whatever their time and losses, on which events depend."""
        return None if state.awaited else super().essence(state)

    def foreseeable(self, state: Any) -> bool:
        return not state.awaited and super().foreseeable(state)

    def samples_in_batches(self, state: Any) -> bool:
        return not state.awaited and super().samples_in_batches(state)

    def solvable(self, state: Any, effort: float) -> bool:
        return not state.awaited and super().solvable(state, effort)

    def to_come(self, state: Any) -> list[Fact]:
        return [self._described[name] for name in state.awaited]

    def waiting(self, state: Any) -> list[Waiting]:
        return [late for name in state.awaited for late in self._events[name].arrivals]

    def picture(self, state: Any) -> Picture:
        picture = super().picture(state)
        if not state.awaited:
            return picture
        title = "Events that never came" if state.outcome else "Events to come"
        return replace(
            picture, panels=(*picture.panels, Panel(title, None, (*self.to_come(state),)))
        )

    def whole_aid(self, state: Any = None) -> Sequence[Fact | Sheet]:
        awaited, events = (state or self._opening).awaited, [*self._events.values()]
        return [*self.aid(), *secret_rules.sheets(self.scenario, events, awaited)]

    def warnings(self) -> Sequence[str]:
        return [*super().warnings(), *self.resolver.warnings([*self._events.values()])]

    def survivors(self, state: Any) -> tuple[Roster, Roster]:
        """Those who never arrived are as they were."""
        first, second = map(list, super().survivors(state))
        for late in self.waiting(state):
            keys = late.entry.model_dump(
                mode="json", exclude_defaults=True, exclude={"at", "facing"}
            )
            (first, second)[late.side].append(keys)
        return first, second

    def character_sheets(self) -> Iterable[Any]:
        """Those of the units that arrive as well."""
        scenario: Any = self._stated
        return [each for _, each in scenario.stated_characters()]


@cache
def _with_events(rules: type[AnyRules]) -> type[AnyRules]:
    return type(rules.__name__, (WithEvents, rules), {"book": rules})


def bound(rules: type[AnyRules], scenario: Scenario) -> AnyRules:
    """A rule set, bound to a scenario. Raises `BadInput` for events that name what it lacks."""
    if not events_of(scenario):
        return rules(scenario)
    if not issubclass(rules, HasEvents):
        raise BadInput([Problem("These rules take no events. Leave them out.", ("events",))])
    return _with_events(rules)(scenario)


def events_to_come(rules: AnyRules, state: object) -> list[Fact]:
    return rules.to_come(state) if isinstance(rules, WithEvents) else []


def have_arrived(rules: AnyRules, state: object, side: Side) -> list[Waiting]:
    """The entries of a side's list that are no longer awaited."""
    if not isinstance(rules, WithEvents):
        return []
    waiting = {each[:2] for each in rules.waiting(state)}
    return [e for e in rules.waiting(rules.start()) if e.side == side and e[:2] not in waiting]


def with_all_arrived(rules: AnyRules, state: Any, side: Side) -> object:
    """The state as if every unit that the side still waits for had come, to be counted."""
    waiting = rules.waiting(state) if isinstance(rules, WithEvents) else []
    for late in (each for each in waiting if each.side == side):
        assert isinstance(rules, WithEvents)
        with suppress(Illegal):
            state = rules.hooks.arrive(state, side, late.entry, QuickTable(Random(0)))
            state = replace(state, awaited=())
    return state
