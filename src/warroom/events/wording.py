"""An event in words, as `check` lists it and as the table shows those still to come."""

from collections.abc import Iterator, Sequence

from warroom.engine.picture import Fact
from warroom.events.resolving import ResolvedEvent
from warroom.text.wording import counted, listed, sentence, signed


def modifier(event: ResolvedEvent, sides: Sequence[str], period: str) -> str:
    stated = event.stated
    amounts = listed(f"{signed(amount)} {value}" for value, amount in event.add.items())
    lasts = f"for {counted(stated.lasts, period)}" if stated.lasts else "from now on"
    return f"{listed(stated.whom or sides)}: {amounts} {lasts}"


def _effects(event: ResolvedEvent, sides: Sequence[str], period: str) -> Iterator[str]:
    stated = event.stated
    if stated.arrive:
        yield f"Arriving: {listed(stated.arrive)}"
    if stated.change_sides:
        joined = listed(dict.fromkeys(sides[to] for _, to in event.turncoats))
        yield f"Going over to {joined}: {listed(stated.change_sides)}"
    if event.add:
        yield modifier(event, sides, period)
    if stated.end:
        yield "It ends in a draw" if event.winner is None else f"Victory for {sides[event.winner]}"
    if stated.say:
        yield f"\u201c{stated.say}\u201d"
    if event.knowers is not None:
        knowers = listed(["the GM", *(sides[each] for each in sorted(event.knowers))])
        yield f"Known to {knowers}"


def described(event: ResolvedEvent, sides: Sequence[str], period: str) -> Fact:
    """Its trigger, with what it does as the working. It is seen by those who know of it."""
    stated, effects = event.stated, map(sentence, _effects(event, sides, period))
    return Fact(stated.name, stated.when + " (secret)" * stated.secret, event.seen_by, (*effects,))
