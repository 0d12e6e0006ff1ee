import pytest
from hypothesis import given
from hypothesis import strategies as st

from warroom.engine.board import Layout
from warroom.engine.errors import BadInput
from warroom.engine.models import validate
from warroom.ground.cells.land import path
from warroom.ground.cells.maps import CellMap
from warroom.ground.cells.occupancy import Crowd
from warroom.ground.cells.routes import Routes

LAYOUTS = [layout.value for layout in Layout if not layout.measure]
cells = st.tuples(st.integers(0, 11), st.integers(0, 11))
every_layout = pytest.mark.parametrize("layout", LAYOUTS)


def land(*rows, **keys):
    return validate(CellMap, {"rows": list(rows), **keys}).land()


@pytest.mark.slow
@every_layout
@given(seed=st.integers(0, 99), start=cells, units=st.sets(cells, max_size=8))
def test_sight_is_symmetric(layout, seed, start, units):
    recipe = {"seed": seed, "width": 12, "height": 12, "woods": 15, "buildings": 4, "hills": 10}
    ground, units = land(layout=layout, generate=recipe), dict.fromkeys(units)
    for end in ((x, y) for x in range(0, 12, 2) for y in range(1, 12, 3)):
        assert ground.sees(start, end, units) == ground.sees(end, start, units)
        assert ground.sees(start, end, units) == (ground.obstacle(start, end, units) is None)


@pytest.mark.parametrize(
    ("row", "seen"),
    [
        ("T.T", True), (".T.", False), (".B.", False), (".^.", False), (".X.", False),
        (".~.", True), ("^T.", True), (".T^", True), ("^^.", True), ("^B.", False),
    ],
)  # fmt: skip
def test_what_lies_between_blocks_sight_and_hills_see_over_woods(row, seen):
    assert land(row).sees((0, 0), (2, 0), {}) == seen


def test_units_block_sight_except_to_or_from_a_hill():
    assert not land("...").sees((0, 0), (2, 0), {(1, 0): 1})
    assert land("..^").sees((0, 0), (2, 0), {(1, 0): 1})


@every_layout
def test_a_long_line_of_sight_follows_the_same_rules(layout):
    ground = land("." * 50, "." * 50, "^" + "." * 49, layout=layout)
    screen = dict.fromkeys((25, row) for row in range(3))
    assert ground.sees((0, 1), (49, 1), {})
    assert ground.obstacle((49, 1), (0, 1), screen)[0] == 25
    assert ground.sees((49, 1), (0, 2), screen)


def test_on_a_large_map_a_detour_is_found_as_far_as_the_horizon():
    routes = Routes(land(*["." * 80] * 60, "~" * 50 + "." * 30, *["." * 80] * 19))
    assert routes.detour((40, 0), (40, 79)) is None
    costs = routes.detour((40, 58), (40, 79))
    assert costs[49, 59] < costs[40, 59]


def test_a_line_along_a_border_is_blocked_only_by_both_cells():
    assert land(".T.", "...").sees((0, 0), (2, 1), {})
    assert not land(".T.", ".T.").sees((0, 0), (2, 1), {})


@pytest.mark.slow
@every_layout
@given(start=cells, move=st.integers(0, 6), facing=st.integers(0, 5))
def test_on_open_ground_a_move_reaches_its_arc_as_far_as_its_distance(layout, start, move, facing):
    ground, start = land(*["." * 26] * 26, layout=layout), (start[0] + 7, start[1] + 7)
    lattice, trail = ground.lattice, {}
    reached = dict(ground.spread(start, move, lattice.arcs[facing], trail=trail))
    everywhere = ((x, y) for x in range(26) for y in range(26))
    ahead = {c for c in everywhere if lattice.in_arc(start, facing, c)}
    assert reached.keys() - {start} == {c for c in ahead if lattice.distance(start, c) <= move}
    assert all(path(trail, cell)[0] == start for cell in reached)


def test_no_move_squeezes_between_two_impassable_squares():
    ground = land(".~", "~.")
    assert dict(ground.spread((0, 0), 9, ground.lattice.facings)) == {(0, 0): 0}


def test_a_detour_leads_round_water_and_none_is_needed_in_the_open():
    routes = Routes(land(".....", "~~~~.", "....."))
    assert routes.detour((0, 0), (4, 0)) is None
    costs = routes.detour((0, 0), (0, 2))
    assert costs[3, 0] < costs[0, 0]


@given(
    crowd=st.sets(st.tuples(st.integers(0, 60), st.integers(0, 60)), min_size=20),
    at=cells,
    radius=st.integers(0, 20),
)
def test_a_crowd_finds_whoever_a_full_search_would(crowd, at, radius):
    index = Crowd(dict.fromkeys((*crowd, (61, 61)), 0))
    index = index.moved((61, 61), (62, 62), 0).moved((62, 62), None, 0)
    near = [cell for cell in crowd if max(abs(cell[0] - at[0]), abs(cell[1] - at[1])) <= radius]
    assert index.around(at, radius) == sorted(near)


def test_a_block_of_text_with_staggered_rows_reads_like_a_list():
    drawn = validate(CellMap, {"rows": ". T .\r\n . . ^\r\n\r\n", "layout": "Hexes odd rows"})
    assert (drawn.rows, drawn.board().layout) == ((".T.", "..^"), Layout.HEXES_ODD_ROWS)


def test_a_legend_renames_stock_ground_changes_it_or_makes_its_own():
    legend = {"f": "Forest", "T": {"name": "woods", "cost": 3}, 1: {"name": "bog", "look": "Marsh"}}
    ground = land("fT1", legend=legend)
    assert ground[0, 0].effect == "double cost, cover, blocks sight"
    assert (ground[1, 0].cost, ground[1, 0].cover) == (3, True)
    assert (ground[2, 0].look, ground[2, 0].cost) == ("marsh", 1)


def test_stock_ground_with_an_effect_taken_away_survives_being_written_out():
    legend = {"T": {"name": "Woods", "cover": "no", "cost": 1, "screen": "none", "look": "open"}}
    drawn = validate(CellMap, {"rows": ["T"], "legend": legend})
    written = drawn.model_dump(mode="json", exclude_defaults=True)
    assert validate(CellMap, written) == drawn
    assert type(written["legend"]["T"]["screen"]) is str


def test_a_map_is_drawn_or_generated_but_not_both():
    with pytest.raises(BadInput, match="Keep one of the two"):
        land("...", generate=3)


@every_layout
def test_a_seed_gives_one_map_that_is_the_same_from_both_ends_and_can_be_crossed(layout):
    recipe = {"seed": 5, "river": True}
    ground = land(layout=layout, generate=recipe)
    assert ground.rows == land(layout=layout, generate=recipe).rows
    assert ground.rows != land(layout=layout, generate={**recipe, "seed": 6}).rows
    assert "".join(ground.rows) == "".join(ground.rows)[::-1]
    assert (0, 19) in dict(ground.spread((0, 0), 200, ground.lattice.facings))
