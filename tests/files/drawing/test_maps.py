import re
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from warroom.engine.board import INCH, Board, Layout, Look, Patch, Terrain
from warroom.engine.picture import Area, Counter, Marking, Picture, Symbol
from warroom.engine.seats import Seen
from warroom.files import drawing
from warroom.files.drawing import Theme

MARKS = ".=:,-~Th#B^R"
TERRAINS = tuple(
    Terrain(mark, f"{look} ground", look, "slow") for mark, look in zip(MARKS, Look, strict=True)
)
FIELD = Board(Layout.SQUARES, (4, 3), TERRAINS, ("..TT", "....", "~..."))
TABLE = Board(
    Layout.INCHES,
    (24 * INCH, 12 * INCH),
    TERRAINS,
    patches=(Patch("T", ((0, 0), (2 * INCH, 0), (0, INCH)), "Owl Copse"),),
)
PIKES = Counter("A1", "Pikes", 0, Seen.ALL, Symbol.SPEARS, (1, 2), 90, 60, 80, ("braced",))


def parts(svg, name):
    return [
        each for each in ElementTree.fromstring(svg).iter() if name in each.get("class", "").split()
    ]


def words(svg):
    return [*ElementTree.fromstring(svg).itertext()]


def test_a_counter_shows_its_place_facing_strength_and_stance():
    svg = drawing.draw_counter(Layout.SQUARES, PIKES)
    assert parts(svg, "side1")[0].get("transform") == "translate(60 100)"
    assert "L23 0L" in parts(svg, "nose")[0].get("d"), "its point is due east"
    assert words(svg) == ["Pikes, 60 of 80, braced", "60", "B"]
    lost, left = (float(parts(svg, bar)[0].get("d").split("h")[1]) for bar in ("lost", "left"))
    assert left / lost == 60 / 80


def test_a_fleeing_counter_carries_a_white_flag():
    assert not parts(drawing.draw_counter(Layout.SQUARES, PIKES), "flag")
    assert parts(drawing.draw_counter(Layout.SQUARES, replace(PIKES, fleeing=True)), "flag")


def test_a_counter_off_the_board_is_not_drawn_but_has_a_token():
    waiting = replace(PIKES, at=None)
    assert not parts(drawing.draw(FIELD, Picture((), (waiting,))), "counter")
    assert words(drawing.token(waiting)) == ["60"]


def test_a_base_is_drawn_to_scale_under_a_square_that_is_deeper_than_a_sliver():
    svg = drawing.draw_counter(Layout.INCHES, replace(PIKES, base=(3 * INCH, INCH), stands=3))
    (body,) = parts(svg, "body")
    inked = 1.5
    assert (float(body.get("width")) + inked, float(body.get("height")) + inked) == (120, 40)
    assert parts(svg, "joins")[0].get("d") == "M-20 -20v40M20 -20v40"
    holder = ElementTree.fromstring(svg).find("*/*[@class='standard']/..")
    assert holder.get("transform") == "translate(-8 0) scale(1.81)", "56 wide, behind the front"


def test_every_symbol_looks_different():
    assert len({drawing.token(replace(PIKES, symbol=each)) for each in Symbol}) == len(Symbol)


def test_every_look_has_marks_of_its_own_so_that_it_reads_without_colour():
    svg = drawing.draw(FIELD)
    assert len({parts(svg, f"tile-{look}")[0][1].get("d") for look in Look}) == len(Look)


def test_the_rulers_name_cells_or_give_distances():
    assert words(drawing.draw(FIELD)) == [*"ABCD123"]
    assert words(drawing.draw(replace(TABLE, patches=()))) == [
        str(n) for n in (*range(0, 25, 3), *range(0, 13, 3))
    ]


def test_the_key_lists_only_the_terrain_on_the_board():
    names = [word for word in words(drawing.key(FIELD)) if word.endswith("ground")]
    assert names == ["open ground", "water ground", "woods ground"]


def test_a_patch_keeps_its_outline_and_its_name():
    (copse,) = parts(drawing.draw(TABLE), "ground")
    assert (copse.get("data-name"), copse[0].get("d")) == ("Owl Copse", "M0 0L80 0L0 40z")


@pytest.mark.parametrize("board", [FIELD, TABLE])
@pytest.mark.parametrize("marking", Marking)
def test_every_marking_is_drawn_on_cells_and_on_a_table(board, marking):
    area = Area(marking, "", Seen.ALL, ((0, 0), (2, 0), (2, 2)))
    (drawn,) = parts(drawing.draw(board, Picture((), areas=(area,))), marking.replace(" ", "-"))
    assert drawn[0].get("d").startswith("M")


def test_a_range_is_a_circle_of_its_true_radius():
    area = Area(Marking.RANGE, "long", Seen.ALL, ((INCH, INCH),), radius=6 * INCH)
    svg = drawing.draw_areas(TABLE, [area])
    assert parts(svg, "shape")[0].get("r") == "240"
    assert words(svg) == ["long"]


@pytest.mark.parametrize("name", ['<script>go("&")</script>', "{{7*7}}", "]]> ' \\"])
def test_names_stay_text(name):
    woods = Terrain("T", name, Look.WOODS, name)
    board = replace(FIELD, size=(12, 9), terrains=(woods,))
    counter = replace(PIKES, id=name, name=name, at=(6, 6), full=1, tags=())
    picture = Picture((), (counter,), (Area(Marking.OBJECTIVE, name, Seen.ALL, ((0, 0),)),))
    svg = drawing.standalone(board, picture)
    assert words(svg).count(name) == 5
    assert parts(svg, "counter")[0].get("data-id") == name
    assert words(drawing.key(board)).count(name) == 2


def test_a_map_for_the_page_has_no_styles_that_its_policy_would_refuse():
    assert "style" not in drawing.draw(FIELD, Picture((), (PIKES,)))


@pytest.mark.parametrize("theme", Theme)
def test_a_map_that_stands_alone_has_every_colour_and_texture_that_it_uses(theme):
    svg = drawing.standalone(FIELD, Picture((), (PIKES,)), theme)
    assert set(re.findall(r"var\((--[\w-]+)", svg)) <= set(re.findall(r"(--[\w-]+):", svg))
    assert ("var(" in svg) == (theme is Theme.PAGE)
    assert set(re.findall(r"url\(#([\w-]+)\)", svg)) <= set(re.findall(r' id="([\w-]+)"', svg))


def test_the_print_theme_has_only_greys():
    colours = re.findall(r"#([0-9a-f]{3,8})\b", drawing.stylesheet(Theme.PRINT))
    assert colours
    for colour in colours:
        channels = colour[:3] if len(colour) < 6 else re.findall("..", colour[:6])
        assert len(set(channels)) == 1, colour


@pytest.mark.slow
def test_the_largest_map_costs_its_borders_and_not_its_cells():
    rows = ("." * 100 + "T" * 300 + "." * 100,) * 500
    (woods,) = parts(drawing.draw(Board(Layout.SQUARES, (500, 500), TERRAINS, rows)), "ground")
    assert len(ElementTree.tostring(woods)) < 400
