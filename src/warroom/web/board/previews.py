"""What the rules say of a gesture or a counter, with its areas and ghosts drawn."""

from typing import Annotated

from msgspec import Struct
from pydantic import Field

from warroom.engine.acts import Placement
from warroom.engine.board import Board
from warroom.engine.forms import Form, Option, Pick, Value
from warroom.engine.models import UNITS_LIMIT
from warroom.engine.picture import Fact
from warroom.engine.previews import Gesture, Proposal
from warroom.engine.seats import Seat
from warroom.files import drawing
from warroom.play.battle import Battle
from warroom.web.access import SeatAccess
from warroom.web.api.replies import Body
from warroom.web.board.scenes import Piece, board_of, piece
from warroom.web.board.standing import StandingOrder, standing_orders
from warroom.web.templating import TEMPLATES

Coordinate = Annotated[int, Field(ge=-(10**7), le=10**7)]


class Pointed(Body):
    """A selection, and the place that it is sent to. With neither, what can be done at all."""

    question: str
    units: Annotated[tuple[str, ...], Field(max_length=UNITS_LIMIT)] = ()
    """The selected counters; in a drag, the one that is held comes first."""
    at: tuple[Coordinate, Coordinate] | None = None
    on: str | None = None
    """The counter at that place."""
    facing: Annotated[int, Field(ge=0, lt=360)] | None = None


class Proposed(Struct, frozen=True):
    label: str
    help: str
    """What that kind of answer does."""
    values: dict[str, Value]
    """The answer to send to the question."""
    outlook: list[Fact]
    areas: str
    ghosts: str
    lead: Piece | None
    """The first selected counter, as it would stand."""
    grave: bool
    """A page asks twice before it sends this."""


class Previewed(Struct, frozen=True):
    actors: tuple[str, ...]
    """The counters that the question can be answered with."""
    targets: tuple[str, ...]
    areas: str
    proposals: list[Proposed]
    """Whole, legal answers, the likeliest first."""
    refusal: str
    """Why nothing, or not the obvious thing, can be done there."""


class Placing(Struct, frozen=True):
    key: str
    """The act that puts the counter elsewhere."""
    spot: str
    """The field that the place goes in."""


class Profiled(Struct, frozen=True):
    html: str
    areas: str
    targets: tuple[str, ...]
    movable: bool
    """The asker may put it anywhere, as `placing` says."""
    placing: Placing | None
    standing: list[StandingOrder]


def preview(battle: Battle, at: SeatAccess, pointed: Pointed) -> Previewed:
    board = board_of(battle)
    gesture = Gesture(tuple(dict.fromkeys(pointed.units)), pointed.at, pointed.on, pointed.facing)
    seat = at.role.answering(battle, pointed.question)
    told = battle.preview(seat, pointed.question, gesture)
    form = next(each.form for each in battle.questions(seat) if each.id == pointed.question)
    return Previewed(
        actors=told.actors,
        targets=told.targets,
        areas=drawing.draw_areas(board, told.areas),
        proposals=[_proposed(board, each, form, gesture, seat) for each in told.proposals],
        refusal=told.refusal,
    )


def _proposed(
    board: Board, proposal: Proposal, form: Form, gesture: Gesture, seat: Seat
) -> Proposed:
    held = (piece(board.layout, each) for each in proposal.ghosts if each.id in gesture.units[:1])
    kind = _kind_of_answer(proposal, form)
    return Proposed(
        label=proposal.label,
        help=kind.help if kind else "",
        values=proposal.values,
        outlook=[fact for fact in proposal.outlook if fact.seen_by.admits(seat)],
        areas=drawing.draw_areas(board, proposal.areas),
        ghosts="".join(drawing.draw_counter(board.layout, each) for each in proposal.ghosts),
        lead=next(held, None),
        grave=bool(kind and kind.grave),
    )


def _kind_of_answer(proposal: Proposal, form: Form) -> Option | None:
    """A form begins by asking what kind of answer it is, and its options explain themselves."""
    match form:
        case (Pick() as kind, *_):
            chosen = proposal.values.get(kind.name)
            return next((each for each in kind.options if each.value == chosen), None)
    return None


def profile(battle: Battle, at: SeatAccess, unit: str) -> Profiled:
    board, told = board_of(battle), battle.profile(at.seat, unit)
    acts = at.role.offers(battle, unit)
    drags = (Placing(act.key, act.gesture.to) for act in acts if isinstance(act.gesture, Placement))
    placing = next(drags, None)
    return Profiled(
        html=TEMPLATES.get_template("board/profile.html").render(gauges=told.gauges),
        areas=drawing.draw_areas(board, told.areas),
        targets=told.targets,
        movable=placing is not None,
        placing=placing,
        standing=[*standing_orders(at.role.offers(battle), unit)],
    )
