"""Where everything stands and how, as one seat knows it."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from warroom.engine.board import Board, Point
from warroom.engine.errors import WarroomError
from warroom.engine.mapless import Recalled
from warroom.engine.miniatures import PlayedWithMiniatures
from warroom.engine.picture import Counter, Marking, Picture, Sheet, Symbol
from warroom.engine.seats import Seat, Seen, Side
from warroom.files.drawing.themes import Theme
from warroom.files.printing import PageTemplate
from warroom.ground.measured import tape
from warroom.ground.measured.geometry import Shape
from warroom.play.battle import Battle
from warroom.play.views import View
from warroom.text.wording import listed

SET_UP = PageTemplate("warroom.files.set_up", Theme.PRINT)


class Part(Struct, frozen=True):
    """An army, the figures of no side, or the ground."""

    title: str
    side: Side | None
    notes: tuple[str, ...]
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()


class SetUp(Struct, frozen=True):
    name: str
    notes: tuple[str, ...]
    """The time, whose turn it is, and how to read the rest."""
    parts: tuple[Part, ...]


def has_sheet(battle: Battle) -> bool:
    return isinstance(battle.rules, PlayedWithMiniatures)


def set_up(battle: Battle, seat: str = Seat.GM) -> SetUp:
    if not isinstance(rules := battle.rules, PlayedWithMiniatures):
        raise WarroomError(
            f"{battle.rules.title} is not played on a measured table, and has no set-up sheet. "
            "`warroom report` tells how this battle stands."
        )
    view, board = battle.view(seat), battle.board
    present = rules.roll_call(battle.known(seat))
    parts = [_army(view, side, present, board) for side in (*range(len(view.sides)), None)]
    parts += [_ground(board, view.picture)] if board else []
    notes = [_whose_turn(view), _edition(view)]
    if board:
        width, depth = (tape.length(each, board.layout.measure) for each in board.size)
        notes.append(
            f"The table is {width} from west to east, and {depth} from north to south. "
            "North is the top of the map. Measure to the middle of each base or unit."
        )
    elif (recalled := battle.recalled()) and (recalled.features or recalled.troops):
        parts += _as_told(recalled)
        notes.append(
            "There is no map. Places are as the solo player sees the table, and only rough. "
            "Note where the figures stand, or take a photograph."
        )
    else:
        notes.append("There is no map, so places are not known. Note them, or take a photograph.")
    return SetUp(view.name, (*notes,), tuple(each for each in parts if each.rows or each.notes))


def to_html(battle: Battle, seat: str = Seat.GM, stylesheet: str = "") -> str:
    """`stylesheet` is the address of `SET_UP.styles()`, where a page may not hold its own."""
    return SET_UP.render(
        stylesheet,
        sheet=set_up(battle, seat),
        board=battle.board,
        picture=battle.view(seat).picture,
        liveries=battle.rules.scenario.liveries,
    )


def _whose_turn(view: View) -> str:
    if view.outcome:
        return view.outcome.text
    who = ("the GM" if each.side is None else view.sides[each.side] for each in view.awaited)
    return f"{view.clock}. Next to play: {listed(who)}."


def _edition(view: View) -> str:
    if view.seat is Seat.GM or view.outcome:
        return "This sheet shows everything, with any secrets."
    if view.seat.side is None:
        return "This sheet shows only what both sides know."
    return f"This sheet shows what {view.sides[view.seat.side]} knows, with any secrets of its own."


def _army(
    view: View, side: Side | None, present: Mapping[str, Sequence[str]], board: Board | None
) -> Part:
    own = [each for each in view.picture.counters if each.side == side]
    panels = (each for each in view.picture.panels if each.side == side)
    gauges = (each for panel in panels for each in panel.gauges if not isinstance(each, Sheet))
    notes = [f"{each.label}: {each.text}" for each in gauges]
    if gone := [c for c in own if c.id not in present and c.symbol is not Symbol.MINE]:
        notes.append(f"Not on the table: {listed(map(_called, gone))}")
    marks = tape.landmarks(board, view.picture.areas) if board else []
    rows = tuple(
        (_called(each), *(_place(each, board, marks) if board else ()), _state(each, present))
        for each in own
        if each.id in present
    )
    columns = ("Who", *(("From the edges", "By a landmark") if board else ()), "State")
    return Part("The field" if side is None else view.sides[side], side, (*notes,), columns, rows)


def _called(counter: Counter) -> str:
    return f"{counter.name} ({counter.id})"


def _state(counter: Counter, present: Mapping[str, Sequence[str]]) -> str:
    faces = [] if counter.facing is None or not counter.at else [tape.facing(counter.facing)]
    secret = [] if counter.seen_by is Seen.ALL else ["secret: keep it off the table"]
    return "; ".join([*(f"facing {each}" for each in faces), *present[counter.id], *secret])


def _place(counter: Counter, board: Board, marks: Sequence[tape.Landmark]) -> tuple[str, str]:
    if counter.at is None:
        return "", ""
    return _edges(counter.at, board), tape.beside(counter.at, marks, board.layout.measure)


def _edges(at: Point, board: Board) -> str:
    edges = tape.nearer_edges(at, board.size, board.layout.measure)
    return ", ".join(f"{far} from {edge}" for far, edge in edges)


def _as_told(recalled: Recalled) -> Iterator[Part]:
    yield Part("The ground", None, (), ("What", "Where"), recalled.features)
    yield Part(
        "Where the bot takes its troops to be", None, (), ("Who", "Roughly"), recalled.troops
    )


def _ground(board: Board, picture: Picture) -> Part:
    notes = ("Each piece of terrain is given by the rectangle around it.",) * bool(board.patches)
    columns = ("What", "Size", "Its middle, from the edges")
    return Part("The ground", None, notes, columns, (*_features(board, picture),))


def _features(board: Board, picture: Picture) -> Iterator[tuple[str, str, str]]:
    unit, kinds = board.layout.measure, {each.mark: each.name for each in board.terrains}
    for patch in board.patches:
        box, kind = Shape(patch.outline), kinds[patch.mark]
        across, down = (tape.length(n, unit) for n in (box.right - box.left, box.bottom - box.top))
        middle = (box.left + box.right) // 2, (box.top + box.bottom) // 2
        yield (
            f"{patch.name} ({kind.lower()})" if patch.name not in ("", kind) else kind,
            f"{across} west to east, {down} north to south",
            _edges(middle, board),
        )
    for area in (each for each in picture.areas if each.marking is Marking.OBJECTIVE):
        yield f"{area.label} (objective)", "", _edges(area.points[0], board)
