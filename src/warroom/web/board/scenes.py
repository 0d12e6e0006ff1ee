"""The counters as a seat sees them, and the steps by which they came there."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct

from warroom.engine.board import Board, Layout, Point
from warroom.engine.errors import NotOpen
from warroom.engine.forms import Spot
from warroom.engine.picture import Counter, Picture
from warroom.engine.seats import Seat, Side
from warroom.files import drawing
from warroom.play import views
from warroom.play.battle import Battle
from warroom.play.entries import Kind
from warroom.web.access import SeatAccess

MOST_STEPS = 40
"""After more beats than this, the counters go straight to where they now stand."""


class Piece(Struct, frozen=True):
    """A counter, with its drawing."""

    id: str
    name: str
    side: Side | None
    at: Point | None
    """Column and row from 0, or tenths of a millimetre; null while it is off the board."""
    facing: int | None
    """Degrees clockwise from the top of the board."""
    strength: int
    full: int
    tags: tuple[str, ...]
    group: str
    """Its squad or brigade."""
    front: float
    """How far its front is from its centre, in the drawing's units."""
    svg: str
    token: str
    """A small picture of it for lists."""


class Step(Struct, frozen=True):
    """One beat of play."""

    counters: list[Piece]
    """Those that it changed."""
    strikes: list[tuple[str, str]]
    """Who acted on whom."""
    text: str
    """The last thing that was told of it."""


class Decision(Struct, frozen=True):
    id: str
    prompt: str
    takes_place: bool
    """Some of its answers name a place on the board."""


class Scene(Struct, frozen=True):
    moment: int
    """Give it as `since` next time, to get the steps between."""
    counters: list[Piece]
    areas: str
    """Zones, objectives and the like, as SVG."""
    steps: list[Step]
    question: Decision | None
    """The decision that waits for a person at this seat."""
    verdict: str
    """How the battle ended, once it has."""


def board_of(battle: Battle) -> Board:
    if battle.board is None:
        raise NotOpen("This battle is fought without a map.")
    return battle.board


def picture_of(battle: Battle, seat: Seat, moment: int | None) -> Picture:
    """The position now, or at a moment of the replay."""
    if moment is None:
        return battle.view(seat).picture
    for found in views.moments(battle.record, seat, moment):
        return found.picture
    raise NotOpen(f"The battle has no moment {moment}.")


def scene(battle: Battle, at: SeatAccess, since: int | None, moment: int | None) -> Scene:
    board, picture = board_of(battle), picture_of(battle, at.seat, moment)
    live = moment is None
    last = battle.record.moment() if moment is None else moment
    first = last if since is None else since
    # In a replay only the next moment is played out; a leap is just shown.
    followed = 0 < last - first <= (MOST_STEPS if live else 1)
    return Scene(
        moment=last,
        counters=[piece(board.layout, counter) for counter in picture.counters],
        areas=drawing.draw_areas(board, picture.areas, labelled=False),
        steps=[*_steps(battle, at.seat, first, last)] if followed else [],
        question=_decision(battle, at) if live else None,
        verdict=battle.outcome.text if live and battle.outcome else "",
    )


@lru_cache(maxsize=4096)
def piece(layout: Layout, counter: Counter) -> Piece:
    return Piece(
        id=counter.id,
        name=counter.name,
        side=counter.side,
        at=counter.at,
        facing=counter.facing,
        strength=counter.strength,
        full=counter.full,
        tags=counter.tags,
        group=counter.group,
        front=drawing.front(counter),
        svg=drawing.draw_counter(layout, counter),
        token=drawing.token(counter),
    )


def _steps(battle: Battle, seat: Seat, first: int, last: int) -> Iterator[Step]:
    layout = board_of(battle).layout
    for before, after in pairwise(views.moments(battle.record, seat, first)):
        unchanged = set(before.picture.counters)
        changed = [piece(layout, each) for each in after.picture.counters if each not in unchanged]
        text = after.lines[-1].event.text if after.lines else ""
        yield Step(counters=changed, strikes=_strikes(after), text=text)
        if after.number == last:
            return


def _strikes(moment: views.Moment) -> list[tuple[str, str]]:
    """An event names its doer first, and then whom it was done to."""
    sides = {each.id: each.side for each in moment.picture.counters}
    pairs = (line.event.units[:2] for line in moment.lines if len(line.event.units) > 1)
    return [*dict.fromkeys((by, on) for by, on in pairs if sides.get(by) != sides.get(on))]


def _decision(battle: Battle, at: SeatAccess) -> Decision | None:
    """The GM may answer for anyone, but the map does not offer what a bot is about to do."""
    for question in at.role.questions(battle):
        if question.kind is not Kind.DICE and not at.live.control.answers(question):
            takes_place = any(isinstance(field, Spot) for field in question.form)
            return Decision(question.id, question.prompt.partition("\n")[0], takes_place)
    return None
