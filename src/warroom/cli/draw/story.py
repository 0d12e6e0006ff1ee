"""The log, told under the headings of the game's time."""

from collections.abc import Iterable, Iterator

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from warroom.cli.draw import sides
from warroom.engine.events import Event, Throw
from warroom.engine.ruleset import AnyRules
from warroom.engine.seats import Seat
from warroom.play.views import Line
from warroom.text.wording import signed


def story(
    lines: Iterable[Line], *, after: str | None = None, working: bool = False, secrets: bool = True
) -> Iterator[RenderableType]:
    """`after` is the heading that already stands above. `working` adds the arithmetic.

    `secrets` marks what not everybody was shown, which in a war is nearly all.
    """
    for line in lines:
        event = line.event
        if event.kind == "outcome":
            yield from ("", Text(event.text, "bold"))
            continue
        if line.clock != after:
            yield from heading(after := line.clock)
        yield _told(line, secrets)
        if working and (steps := _working(event)):
            yield Padding(Text("\n".join(steps), "dim"), (0, 0, 0, 4))


def heading(clock: str) -> tuple[RenderableType, ...]:
    return "", Text(clock, "bold underline")


def _told(line: Line, secrets: bool) -> Table:
    event = line.event
    bullet = "·" if event.side is None else Text(sides.mark(event.side), sides.colour(event.side))
    row = Table.grid(padding=(0, 1))
    row.add_column()
    row.add_column(overflow="fold")
    # What stands in for a secret, such as a rough sighting, was never one itself.
    secret = secrets and line.was_secret and event.seen_by.admits(Seat.GM)
    row.add_row(bullet, Text.assemble(event.text, (" (secret)" * secret, "dim italic")))
    return row


def _working(event: Event) -> list[str]:
    return [*map(_thrown, event.throws), *event.working]


def _thrown(throw: Throw) -> str:
    if throw.dice.endswith("F"):
        faces, total = " ".join("-0+"[face + 1] for face in throw.faces), signed(throw.total)
    else:
        faces, total = " ".join(map(str, throw.faces)), str(throw.total)
    return f"{throw.dice}: {total}" + (f" ({faces})" if faces and faces != total else "")


def title(rules: AnyRules) -> Iterator[RenderableType]:
    yield Text.assemble((rules.scenario.name, "bold"), (f"  {rules.title}", "dim"))
    if rules.scenario.notes:
        yield Text(rules.scenario.notes, "italic")
