import pytest
from rich.console import Console, Group

from warroom.cli.maps import sheet
from warroom.cli.maps.canvas import Scene
from warroom.engine.board import INCH, Board, Layout, Look, Patch, Terrain
from warroom.engine.picture import Area, Counter, Marking, Symbol
from warroom.engine.seats import Seen

TERRAINS = (Terrain(".", "open", Look.OPEN, ""), Terrain("T", "woods", Look.WOODS, "cover"))


def counter(name, side, at, **more):
    return Counter(name, f"Unit {name}", side, Seen.ALL, Symbol.FOOT, at, **more)


def cells(layout, width=3, height=3):
    rows = ["." * width] * height
    rows[1] = ".T".ljust(width, ".")
    return Board(layout, (width, height), TERRAINS, tuple(rows))


def printed(parts, width=80):
    console = Console(width=width, color_system=None)
    with console.capture() as captured:
        console.print(Group(*parts))
    return [line.rstrip() for line in captured.get().splitlines()]


def drawn(scene, width=80, height=5):
    return printed(sheet.drawn(scene, width, height), width)


def find(lines, text):
    return next((line.index(text), y) for y, line in enumerate(lines) if text in line)


def test_a_counter_shows_its_side_facing_and_state_without_colour():
    units = (
        counter("R1", 0, (0, 0), facing=90),
        counter("R2", 0, (0, 2), facing=180, spent=True),
        counter("B1", 1, (2, 2), facing=0, fleeing=True),
    )
    reach = Area(Marking.REACH, "can move", Seen.ALL, ((1, 0),))
    assert drawn(Scene(cells(Layout.SQUARES), units, (reach,)))[:5] == [
        "     A   B   C",
        "  1 ■R1→ b1  .",
        "  2  .   TT  .",
        "  3 □R2↓ .  ●B1!",
        "     A   B   C",
    ]


@pytest.mark.parametrize(
    ("layout", "right", "below"),
    [
        (Layout.SQUARES, (4, 0), (0, 1)),
        (Layout.HEXES_ODD_ROWS, (4, 0), (2, 1)),
        (Layout.HEXES_EVEN_ROWS, (4, 0), (-2, 1)),
        (Layout.HEXES_ODD_COLUMNS, (4, 1), (0, 2)),
        (Layout.HEXES_EVEN_COLUMNS, (4, -1), (0, 2)),
    ],
)
def test_each_layout_shifts_its_own_lines_by_half_a_cell(layout, right, below):
    units = (counter("X1", 0, (0, 0)), counter("X2", 0, (1, 0)), counter("X3", 0, (0, 1)))
    lines = drawn(Scene(cells(layout), units))
    (x, y), *others = (find(lines, f"■{each.id}") for each in units)
    assert [(across - x, down - y) for across, down in others] == [right, below]


def test_the_window_on_a_large_map_follows_the_active_unit():
    units = (counter("R1", 0, (2, 2)), counter("B1", 1, (150, 120)))
    lines = drawn(Scene(cells(Layout.SQUARES, 200, 200), units, active=("B1",)), height=11)
    x, y = find(lines, "●B1")
    assert (lines[0][x + 1 : x + 3], lines[y][:3]) == ("EU", "121")
    assert not any("R1" in line for line in lines)
    assert max(map(len, lines)) <= 80


def test_the_whole_of_a_large_map_fits_the_terminal():
    units = (counter("R1", 0, (0, 0)), counter("B1", 1, (499, 499)))
    lines = drawn(Scene(cells(Layout.HEXES_ODD_ROWS, 500, 500), units, zoom=-1))
    assert (find(lines, "■")[1], "●" in lines[-2], len(lines) < 50) == (1, True, True)


def table(*units, areas=(), **more):
    corners = tuple((x * INCH, y * INCH) for x, y in ((10, 10), (20, 10), (20, 20), (10, 20)))
    board = Board(Layout.INCHES, (60 * INCH, 40 * INCH), TERRAINS, patches=(Patch("T", corners),))
    return Scene(board, units, areas, **more)


def test_a_table_is_drawn_to_scale_between_its_rulers():
    lines = drawn(table(counter("R1", 0, (40 * INCH, 30 * INCH))), width=66, height=20)
    woods = [line for line in lines if "TT" in line]
    assert [line.count("T") for line in woods] == [10] * 5
    assert (woods[0][:3], woods[0].index("T")) == (" 10", lines[0].index("10"))
    x, y = find(lines, "■R1")
    assert (x + 1, lines[y][:3]) == (lines[0].index("40"), " 30")


def test_figures_that_stand_close_together_are_all_named():
    squad = [counter(f"R{n}", 0, (30 * INCH + n * 100, 30 * INCH)) for n in range(1, 7)]
    board = "".join(drawn(table(*squad), height=20)[:23])
    assert all(f"■{each.id}" in board for each in squad)


def test_zooming_in_doubles_the_scale_about_the_focus():
    lines = drawn(table(zoom=1, focus=(15 * INCH, 15 * INCH)), width=66, height=20)
    assert [line.count("T") for line in lines if "TT" in line] == [20] * 10


def test_a_range_is_a_ring_at_its_distance():
    ring = Area(Marking.COMMAND, "command", Seen.ALL, ((40 * INCH, 21 * INCH),), radius=10 * INCH)
    lines = drawn(table(areas=(ring,)), width=66, height=20)
    middle = next(line for line in lines if line.startswith(" 20"))
    assert middle.index("∘") == lines[0].index("30")
    assert abs(middle.rindex("∘") - lines[0].index("50")) <= 1


def test_the_key_names_both_sides_and_the_terrain_in_use():
    key = " ".join(printed(sheet.key(table(), ("Red", "Blue"))))
    assert all(words in key for words in ("■ Red", "● Blue", "T woods: cover"))
    assert ". open" not in key
