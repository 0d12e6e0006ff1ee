"""What the players must do to real figures, and what to note of each when it is put away."""

from collections import Counter
from collections.abc import Iterator, Sequence

from warroom.engine.events import Event
from warroom.engine.forms import Values
from warroom.ground.measured import tape
from warroom.rules.orders.book.house import movement
from warroom.rules.orders.book.setting import Setting
from warroom.rules.orders.book.state import State, Unit, Verb
from warroom.rules.orders.interface import counters
from warroom.text.wording import counted, in_words, listed

_ATTACKS = ("shooting", "bolt", "blows")


def table_work(
    known: State, setting: Setting, given: Values, events: Sequence[Event]
) -> Iterator[str]:
    if setting.ground:
        yield from _removals(known, [each for each in events if each.kind != "flees"])
        return
    work = [*_removals(known, events)]
    work += _moves(known, setting, given, events)
    hits: Counter[str] = Counter()
    for event in events:
        if event.kind in _ATTACKS and "hits" in event.numbers:
            hits[event.units[1]] += int(event.numbers["hits"])
    yield from work or ["Leave every stand as it is."] * bool(hits)
    if struck := [f"{counted(hits[u.id], 'hit')} on {u}" for u in known.units if u.id in hits]:
        yield f"{listed(struck)}."


def _removals(known: State, events: Sequence[Event]) -> Iterator[str]:
    lost: Counter[str] = Counter()
    for event in events:
        if event.kind in ("stands lost", "destroyed", "flees") and event.units:
            lost[event.units[0]] += int(event.numbers.get("lost", 0))
    for unit in (each for each in known.units if each.id in lost):
        stands = f"{in_words(lost[unit.id])} stand{'s' * (lost[unit.id] > 1)}"
        some = f"Remove {stands} of {unit}, leaving {in_words(unit.stands)}."
        yield some if unit.stands else f"Remove {unit}."
    slain = {name for each in events if each.kind == "slain" for name in each.units}
    yield from (f"Remove {each}." for each in known.characters if each.id in slain)


def _moves(known: State, setting: Setting, given: Values, events: Sequence[Event]) -> Iterator[str]:
    units, unit = {each.id: each for each in known.units}, setting.measure.unit
    moving, fought = given.get("order") == Verb.MOVE, []
    for event in events:
        named = [units[each] for each in event.units if each in units and units[each].stands]
        if event.kind == "order passed" and moving and named:
            far = tape.length(min(each.stats.move for each in named), unit)
            yield f"Move {listed(map(str, named))} up to {far}."
        elif event.kind == "order failed":
            who = listed(map(str, named))
            yield f"Leave {who} in place: the order fails." if named else "The spell fails."
        elif event.kind in ("evade", "fall back") and named:
            yield f"Move {named[0]} back {tape.length(movement.evasion(named[0], setting), unit)}."
        elif event.kind == "charge" and len(named) == 2:
            yield f"Put {named[0]} against {_contacts(known, named[0])}."
        elif event.kind == "falls short" and named:
            yield f"Move {named[0]} {tape.length(named[0].stats.move, unit)}, short of contact."
        elif event.kind == "blows":
            fought += named
        elif event.kind == "combat":
            yield from _after_combat(setting, event, [*dict.fromkeys(fought)], events)
            fought = []
        moving = moving and not event.kind.startswith("order")


def _after_combat(
    setting: Setting, result: Event, fought: Sequence[Unit], events: Sequence[Event]
) -> Iterator[str]:
    if result.side is None:
        yield from ["The combat is drawn. Leave them in contact."] * bool(fought)
        return
    trapped = {each.units[0] for each in events if each.kind == "trapped"}
    beaten = [each for each in fought if each.side != result.side and each.id not in trapped]
    if beaten and (far := result.numbers["margin"] * setting.fall_back):
        yield f"Move {listed(map(str, beaten))} back {tape.length(far, setting.measure.unit)}."


def _contacts(known: State, unit: Unit) -> str:
    """Such as "the left of Reavers (B1)"."""
    met = ((foe, each) for foe in known.units for each in foe.contacts if each.foe == unit.index)
    return listed(f"the {each.edge} of {foe}" for foe, each in met) or "its target"


def roll_call(known: State) -> dict[str, Sequence[str]]:
    notes: dict[str, Sequence[str]] = {}
    for unit in (each for each in known.units if each.stands):
        tags = counters.condition(unit)
        notes[unit.id] = [
            f"{unit.stands} of {counted(unit.full, 'stand')}",
            *(f"fighting {_contacts(known, unit)}" if t == "in combat" else t for t in tags),
        ]
    for each in (each for each in known.characters if each.alive):
        joined = [] if each.joined is None else [f"with {known.units[each.joined]}"]
        notes[each.id] = [*joined, f"{counted(each.orders, 'order')} left"]
    return notes
