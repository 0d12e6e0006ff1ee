"""The course of the odds through a battle."""

from collections.abc import Sequence

from warroom.analysis.review import Standing
from warroom.engine.display.liveries import USUAL, Liveries
from warroom.files.charts.svg import FAINT, INK, IVORY, figure, words
from warroom.files.drawing.heraldry import deep_ink


def odds_chart(
    standings: Sequence[Standing],
    sides: tuple[str, str],
    marked: Sequence[int] = (),
    size: tuple[int, int] = (320, 130),
    liveries: Liveries = USUAL,
) -> str:
    """The first side's share rises from the floor, and the second's hangs hatched from the top.

    What lies between them is the chance of a draw. The `marked` moments are numbered.
    """
    (width, height), inks = size, [*map(deep_ink, liveries)]
    left, right, top, floor = 34, width - 10, 10, height - 20
    shown = [*standings] * (2 if len(standings) == 1 else 1)
    xs = [left + (right - left) * n / (len(shown) - 1) for n in range(len(shown))]
    firsts = [floor - (floor - top) * each.first for each in shown]
    seconds = [top + (floor - top) * each.second for each in shown]
    hatching = f"hatching-{width}"  # A page may hide one of two sizes, and its pattern with it.
    parts = [
        f'<pattern id="{hatching}" width="5" height="5" patternUnits="userSpaceOnUse" '
        'patternTransform="rotate(45)">'
        f'<rect class="ink side2" width="1.5" height="5" fill="{inks[1]}"/></pattern>'
    ]
    for side, ys, base in ((1, seconds, top), (0, firsts, floor)):
        line = " ".join(f"{x:.1f},{y:.1f}" for x, y in zip(xs, ys, strict=True))
        paint = f'fill="url(#{hatching})"' if side else f'class="ink side1" fill="{inks[0]}"'
        parts += [
            f'<polygon points="{left},{base} {line} {right},{base}" {paint} opacity=".4"/>',
            f'<polyline class="course side{side + 1}" points="{line}" fill="none" '
            f'stroke="{inks[side]}" stroke-width="2" stroke-linejoin="round"/>',
        ]
    middle = (top + floor) / 2
    parts += [
        f'<path class="rule" d="M{left} {middle}H{right}" stroke="{FAINT}" stroke-dasharray="3"/>',
        *(
            words(left - 4, y + 4, label, 11, FAINT, "end", "note")
            for y, label in ((top, "100%"), (middle, "50%"), (floor, "0"))
        ),
        words(left, height - 4, "Start", 11, FAINT, "start", "note"),
        words(right, height - 4, shown[-1].after, 11, FAINT, "end", "note"),
    ]
    for x, y, each in zip(xs, firsts, shown, strict=True):
        if each.moment in marked:
            parts += [
                f'<circle cx="{x:.1f}" cy="{y:.1f}" r="9" fill="{IVORY}" stroke="{INK}"/>',
                words(x, y + 4, str(marked.index(each.moment) + 1), 12),
            ]
    start, end = shown[0], shown[-1]
    label = (
        f"{sides[0]} went from {start.first:.0%} to {end.first:.0%}, "
        f"and {sides[1]} from {start.second:.0%} to {end.second:.0%}."
    )
    return figure("odds-chart", width, height, label, "".join(parts))
