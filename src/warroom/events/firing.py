"""What an event does when it fires."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from warroom.engine.errors import Illegal
from warroom.engine.events import Event, Outcome, Reason
from warroom.engine.facts import RuleFact, worded
from warroom.engine.seats import Seen, Side
from warroom.engine.table import Table
from warroom.events.conditions import Hooks, Named, Time
from warroom.events.hooks import Bonus
from warroom.events.resolving import ResolvedEvent, side_of
from warroom.events.wording import modifier
from warroom.text.wording import sentence

KIND = "event"


class Fired(RuleFact):
    kind = KIND

    event: ResolvedEvent
    sides: Sequence[str]
    period: str
    seen_by: Seen


@worded.register
def _fired(fact: Fired) -> Event:
    event, stated = fact.event, fact.event.stated
    given = [sentence(modifier(event, fact.sides, fact.period))] if event.add else []
    # It fires as the period before ends, and so stands under that one's heading in the log.
    timed = isinstance(event.condition, Time) and f"{fact.period} {event.condition.time} begins"
    lines = [*(sentence(each) for each in (timed, stated.name) if each), stated.say, *given]
    text = " ".join(filter(None, lines))
    return Event(KIND, text, fact.seen_by, working=(f"when: {stated.when}",), reveals=stated.secret)


def fire(
    event: ResolvedEvent, state: Any, hooks: Hooks, sides: Sequence[str], period: str, table: Table
) -> Any:
    """A step that is illegal, such as an arrival with no room, is left out, and the GM is told."""
    seen_by = _seen_by(event, hooks)
    table.tell(Fired(event, sides, period, seen_by))

    def tried(step: Callable[..., Any], *details: Any) -> Any:
        try:
            return step(state, *details, table)
        except Illegal as error:
            text = f"Part of {event.stated.name} is left to the GM. {error}"
            table.tell(lambda: Event(KIND, text, Seen.GM))
            return state

    for late in event.arrivals:
        state = tried(hooks.arrive, late.side, late.entry)
    for whom, to in event.turncoats:
        if not isinstance(whom, Named):
            state = tried(hooks.change_alliance, whom, to)
        for key in _standing(whom, hooks, state):
            state = tried(hooks.change_sides, side_of(whom), key, to)
    for whom in event.whom if event.add else ():
        if (keys := _standing(whom, hooks, state)) or not isinstance(whom, Named):
            for value, amount in event.add.items():
                given = event.stated.name, side_of(whom), keys, value, amount, event.stated.lasts
                state = hooks.modified(state, Bonus(*given))
    return replace(state, outcome=_outcome(event, sides, hooks)) if event.stated.end else state


def _standing(whom: Named | Side, hooks: Hooks, state: Any) -> tuple[str, ...]:
    found = whom.among(hooks, state) if isinstance(whom, Named) else ()
    return tuple(each.key for each in found if each.left)


def _seen_by(event: ResolvedEvent, hooks: Hooks) -> Seen:
    touched = [late.side for late in event.arrivals]
    for whom, to in event.turncoats:
        touched += (whom.side, to) if isinstance(whom, Named) else ()
    if event.knowers is None or not touched or (told := hooks.witnesses(touched)) is None:
        return Seen.ALL
    return Seen.among({*told, *event.knowers})


def _outcome(event: ResolvedEvent, sides: Sequence[str], hooks: Hooks) -> Outcome:
    drawn = f"The {'war' if hooks.has_factions else 'battle'} is a draw"
    result = drawn if event.winner is None else f"Victory for {sides[event.winner]}"
    return Outcome(event.winner, Reason.CALLED, sentence(f"{result}: {event.stated.name}"))
