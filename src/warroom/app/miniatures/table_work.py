"""What must be done to the figures on a real table, to bring it up to the battle."""

from bisect import bisect_left
from collections.abc import Container, Iterator, Sequence
from math import dist

from warroom.engine.board import Board, Point
from warroom.engine.events import Event
from warroom.engine.forms import Values
from warroom.engine.mapless import INSTRUCTION
from warroom.engine.miniatures import PlayedWithMiniatures
from warroom.engine.picture import Counter, Picture, Symbol
from warroom.engine.seats import Seat
from warroom.ground.measured import tape
from warroom.ground.measured.blocks import Block, touching
from warroom.ground.measured.geometry import TOUCH, bearing, centre, turn
from warroom.play import views
from warroom.play.battle import Battle
from warroom.play.entries import Answer, Kind
from warroom.play.record import Record
from warroom.text.wording import listed

LEAST_TURN = 5


def last_step(battle: Battle) -> int:
    """The entry at which a person last did more than throw dice, or settle an attack.

    The first dice of a turn count too.
    """
    record, rules = battle.record, battle.rules
    endings = rules.aftermath_keys if isinstance(rules, PlayedWithMiniatures) else ()
    for index in reversed(record.steps):
        step = record.entries[index]
        if not isinstance(step, Answer):
            return index
        thrown = step.kind is Kind.DICE and not step.is_draw
        if not (thrown or step.key.endswith(endings)):
            return index
        if thrown and record.checkpoint(index)[1].clock.turn != _turn_before(record, index):
            return index
    return record.checkpoints[0]


def _turn_before(record: Record, index: int) -> int:
    """The turn in which the step before this one was taken."""
    earlier = record.steps[max(bisect_left(record.steps, index) - 1, 0)]
    return record.checkpoint(earlier)[1].clock.turn


def table_work(battle: Battle, seat: Seat, since: int) -> list[str]:
    """Instructions for all that the seat has seen happen since an entry of the record."""
    record, rules = battle.record, battle.rules
    if not isinstance(rules, PlayedWithMiniatures):
        return []
    sight, entries = views.viewing_seat(record, seat), [*record.since(since)]
    events = [each for each in entries if isinstance(each, Event) and each.seen_by.admits(sight)]
    given: Values = {}
    if entries and isinstance(step := entries[0], Answer) and isinstance(step.value, dict):
        given = {} if step.secret else step.value
    known = battle.known(seat)
    work = [*rules.table_work(known, given, events)]
    work += [each.text for each in events if each.kind == INSTRUCTION]
    if battle.board:
        before = views.picture_for(views.stored_picture(record.snapshot(since), since), sight)
        work += _moves(battle.board, before, battle.view(seat).picture, rules.roll_call(known))
    return work


def _moves(board: Board, before: Picture, after: Picture, present: Container[str]) -> Iterator[str]:
    """Each counter's move. Those of a squad or brigade that went the same way are told as one.

    `present` are still in the fight, though they may be off the table inside a vehicle.
    """
    unit, marks = board.layout.measure, tape.landmarks(board, after.areas)
    was = {each.id: each for each in before.counters}
    together: list[list[tuple[Counter | None, Counter]]] = []
    for now in after.counters:
        old = was.get(now.id)
        if now.at is None:
            ran_off = "fled" in now.tags
            if old and old.at and (now.id in present or ran_off):
                yield f"Take {_named([now])} off the table: {', '.join(now.tags)}."
        elif _has_moved(old, now, unit):
            mates = (each for each in together if _alike(each[0], (old, now), unit))
            if (body := next(mates, None)) is None:
                together.append(body := [])
            body.append((old, now))
    for body in together:
        yield _told(board, marks, body, after)


def _shift(old: Counter | None, now: Counter) -> Point | None:
    return (now.at[0] - old.at[0], now.at[1] - old.at[1]) if old and old.at and now.at else None


def _has_turned(old: Counter | None, now: Counter) -> bool:
    return now.facing is not None and turn((old and old.facing) or 0, now.facing) >= LEAST_TURN


def _has_moved(old: Counter | None, now: Counter, unit: int) -> bool:
    """One that stands with a unit goes with it, and a unit's middle shifts as it loses stands."""
    if old is None or (shift := _shift(old, now)) is None:
        return True
    if old.joined and now.joined and old.tags == now.tags:
        return False
    narrowed = abs(old.base[0] - now.base[0]) / 2 if old.base and now.base else 0
    return dist(shift, (0, 0)) >= unit / 2 + narrowed or _has_turned(old, now)


def _alike(
    first: tuple[Counter | None, Counter], second: tuple[Counter | None, Counter], unit: int
) -> bool:
    (_, one), (_, other), shifts = first, second, (_shift(*first), _shift(*second))
    if not one.group or (one.group, one.side, one.facing) != (
        other.group,
        other.side,
        other.facing,
    ):
        return False
    if shifts[0] is None or shifts[1] is None:
        return shifts[0] is shifts[1]
    # Figures in loose order seldom go exactly the same way.
    return dist(shifts[0], shifts[1]) <= unit * (0.5 if one.facing is not None else 3)


def _named(counters: Sequence[Counter], whole: bool = False) -> str:
    first = counters[0]
    if whole and len(counters) > 1 and first.facing is None:
        return first.group
    if all(each.name == first.name for each in counters):
        return f"{first.name} ({', '.join(each.id for each in counters)})"
    return listed(f"{each.name} ({each.id})" for each in counters)


def _told(
    board: Board,
    marks: Sequence[tape.Landmark],
    body: Sequence[tuple[Counter | None, Counter]],
    after: Picture,
) -> str:
    unit, (old, lead), movers = board.layout.measure, body[0], [now for _, now in body]
    mates = sum(each.group == lead.group and bool(each.at) for each in after.counters)
    who, end = _named(movers, mates == len(movers)), centre([each.at for each in movers if each.at])
    foes = [each for each in after.counters if each.side != lead.side and _stands(each)]
    where = tape.beside(
        end, [*marks, *(tape.Landmark(_named([f]), (f.at,)) for f in foes if f.at)], unit
    )
    if met := [foe for foe in foes if any(_touches(each, foe) for each in movers)]:
        where = f"in contact with {_named(met)}"
    edges = tape.from_the_edges(end, board.size, unit)
    faces = "" if lead.facing is None else f", facing {tape.facing(lead.facing)}"
    if not (starts := [each.at for each, _ in body if each and each.at]):
        return f"Put {who} {edges}{faces}" + f" ({where})" * bool(where) + "."
    if (far := dist(start := centre(starts), end)) < unit / 2:
        return f"Turn {who} to face {tape.facing(lead.facing or 0)}."
    way = tape.move(far, unit, tape.direction(bearing(start, end)))
    return f"Move {who} {way}, ending {where or edges}{faces if _has_turned(old, lead) else ''}."


def _stands(counter: Counter) -> bool:
    return bool(counter.at and counter.strength and not counter.joined) and (
        counter.symbol is not Symbol.MINE
    )


def _touches(one: Counter, other: Counter) -> bool:
    """Two round bases, or two units of stands."""
    if not (one.at and one.base and other.at and other.base):
        return False
    if one.base[1] and other.base[1]:
        first = Block(*one.at, one.facing or 0, *one.base)
        return touching(first, Block(*other.at, other.facing or 0, *other.base))
    apart = dist(one.at, other.at) - (one.base[0] + other.base[0]) / 2
    return not (one.base[1] or other.base[1]) and apart <= TOUCH
