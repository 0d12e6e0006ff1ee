"""A whole map as it is printed: the drawing, the counters in view, and the key."""

from collections.abc import Iterator, Sequence

from rich.columns import Columns
from rich.console import RenderableType
from rich.text import Text

from warroom.cli.draw import gauges, sides
from warroom.cli.maps import cells, glyphs
from warroom.cli.maps.canvas import Scene
from warroom.engine.picture import Counter, Marking

LISTED = 24
"""The most counters named under a map."""


def drawn(
    scene: Scene, width: int, height: int, *, listing: bool = True
) -> Iterator[RenderableType]:
    """The drawing and, if `listing`, the names of the counters nearest to its middle."""
    if scene.board.layout.measure:
        from warroom.cli.maps import measured

        drawing = measured.draw(scene, width, height)
    else:
        drawing = cells.draw(scene, width, height)
    yield from drawing.lines
    if drawing.caption:
        yield Text(drawing.caption, "dim")
    if not listing:
        return
    x, y = scene.middle

    def distance(counter: Counter) -> int:
        return (counter.at[0] - x) ** 2 + (counter.at[1] - y) ** 2 if counter.at else 0

    near = {each.id for each in sorted(drawing.counters, key=distance)[:LISTED]}
    listed = [each for each in scene.counters if each.id in near or each.id in scene.active]
    if listed:
        yield Columns([_entry(each, scene) for each in listed], padding=(0, 2), column_first=True)
    if listed and (others := sum(each.id not in near for each, _ in scene.placed)):
        yield Text(f"And {others:,} more: `units` lists them all.", "dim")


def _token(counter: Counter, scene: Scene) -> Text:
    return Text.assemble((glyphs.token(counter), glyphs.token_style(counter, scene)))


def _strength(counter: Counter) -> str:
    return f"{counter.strength:,}/{counter.full:,}" if counter.full > 1 else ""


def _state(counter: Counter) -> str:
    return ", ".join(dict.fromkeys([*counter.tags, *["fleeing"] * counter.fleeing]))


def place(counter: Counter, scene: Scene) -> str:
    """On a table it is rounded to a tenth, which is as near as anyone types."""
    if counter.at is None:
        return ""
    if measure := scene.board.layout.measure:
        return ",".join(f"{round(each / measure, 1):g}" for each in counter.at)
    return scene.board.layout.spot(counter.at)


def _entry(counter: Counter, scene: Scene) -> Text:
    name = Text(counter.name, "bold" if counter.id in scene.active else "")
    name.truncate(18, overflow="ellipsis")
    where = place(counter, scene)
    hurt = counter.strength < counter.full
    details = (where, _strength(counter) * hurt, _state(counter))
    parts = [_token(counter, scene), name, *(Text(each, "dim") for each in details if each)]
    return Text(" ").join(parts)


def roster(scene: Scene, counters: Sequence[Counter]) -> RenderableType:
    rows = [
        (
            _token(each, scene),
            each.name,
            place(each, scene) or "off the board",
            _strength(each),
            each.group,
            ", ".join(filter(None, [_state(each), "spent" * each.spent])),
        )
        for each in counters
    ]
    titles = ("Id", "Unit", "At", "Strength", "Group", "State")
    kept = [index for index in range(len(titles)) if any(row[index] for row in rows)]
    return gauges.table([titles[i] for i in kept], ([row[i] for i in kept] for row in rows))


def key(scene: Scene, names: tuple[str, ...]) -> Iterator[RenderableType]:
    board = scene.board
    used = {mark for row in board.rows for mark in row} | {each.mark for each in board.patches}
    neutral = [sides.named("Neutral", None)] * any(each.side is None for each in scene.counters)
    marks = ["hollow: spent"]
    if any(each.facing is not None for each in scene.counters):
        marks.append("↑ facing")
    if any(each.fleeing for each in scene.counters):
        marks.append(f"{glyphs.FLEEING} fleeing")
    yield gauges.Flow(
        [*map(sides.named, names, range(len(names))), *neutral, Text("  ".join(marks), "dim")]
    )
    entries = [
        Text.assemble(
            glyphs.ground(each), f" {each.name}", (f": {each.effect}" * bool(each.effect), "dim")
        )
        for each in board.terrains
        if each.mark in used
    ]
    if entries:
        yield gauges.Flow(entries)


def markings(scene: Scene) -> Iterator[RenderableType]:
    """The key to what is marked just now."""
    entries = []
    areas = {(each.marking, each.label): each for each in glyphs.in_order(scene)}
    for (marking, label), area in areas.items():
        mark, style = glyphs.marking(area)
        if marking in cells.NAMED and not scene.board.layout.measure:
            mark = "a1" + "'" * (marking is Marking.FAR_REACH)
        if marking is Marking.ZONE and label and marking not in label.casefold():
            label = f"{marking} of {label}"
        entries.append(Text.assemble((mark, style), " ", (label or marking, "dim")))
    if entries:
        yield gauges.Flow(entries[:12])
