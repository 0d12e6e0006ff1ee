"""What tiles mean, and a Tiled map in a scenario."""

import pytest

import warroom
from tests.files.tiled.atlas import FIELD, ROWS, layer, survey, tileset, tmj, tmx
from warroom.engine.errors import BadInput
from warroom.files import saves, scenarios

BARE = tmx(tileset({}), layer(FIELD))
SIDES = """\
sides:
  - {name: Red, units: [{type: spearmen, at: A1}]}
  - {name: Blue, units: [{type: spearmen, at: A3}]}
"""


def line(*parts, tiles=None, **keys):
    """The terrain of a map of one row of three."""
    return survey(tmx(*parts, width=3, height=1), tiles, **keys).rows[0]


def properties(**stated):
    tags = (f'<property name="{name}" value="{value}"/>' for name, value in stated.items())
    return f"<properties>{''.join(tags)}</properties>"


def test_a_terrain_property_outranks_a_class_and_a_true_property_tells_too():
    tiles = (
        f'<tile id="0" type="water">{properties(Terrain="ford")}</tile>'
        f'<tile id="1">{properties(water="false", forest="true")}</tile>'
        f'<tile id="2" type="Pine Trees 2">{properties(note="hills")}</tile>'
    )
    assert line(tileset({}, tiles), layer([[1, 2, 3]])) == "=TT"


@pytest.mark.parametrize(
    "tiles",
    [
        [{"id": 0, "properties": [{"name": "rocks", "type": "bool", "value": True}]}],
        {"0": {"properties": {"height": 3, "terrain": "rocks"}}},
    ],
)
def test_properties_are_read_from_new_and_old_json(tiles):
    text = tmj({"data": [1]}, width=1, height=1, tilesets=[{"firstgid": 1, "tiles": tiles}])
    assert survey(text).rows == ["X"]


def test_layers_and_groups_lend_their_names_and_the_topmost_tile_counts():
    group = f'<group name="Buildings">{layer([[0, 0, 9]], "Roofs")}</group>'
    river = layer([[9, 9, 9]], "Layer 1", inside=properties(terrain="river"))
    assert line(tileset(), river, layer([[0, 9, 9]], "Bridges"), group) == "~+B"


def test_a_tiles_own_class_outranks_its_layer():
    assert line(tileset(), layer([[9, 4, 0]], "Water")) == "~^."


def test_a_tile_painted_with_tileds_terrain_brush_is_what_covers_most_of_it():
    corners = ("1,0,1,0,1,0,2", "1,0,1,0,2,0,2", "2,0,2,0,2,0,1")
    wang = "".join(f'<wangtile tileid="{at}" wangid="0,{c}"/>' for at, c in enumerate(corners))
    colours = '<wangcolor name="Grass"/><wangcolor name="Shallow Water"/>'
    inside = f"<wangsets><wangset>{colours}{wang}</wangset></wangsets>"
    assert line(tileset({}, inside), layer([[1, 2, 3]])) == ".=="


def test_an_unknown_class_is_asked_about_whatever_its_layer_is_called():
    found = survey(tmx(tileset({0: "lava"}), layer([[1]], "Grass"), width=1, height=1))
    with pytest.raises(BadInput, match='"lava": open'):
        found.require_known_tiles("field.tmx")


@pytest.mark.parametrize(
    ("tiles", "row"),
    [
        ({"1-3": "Rocks", "2": "road"}, "X+X"),
        ({"FOREST": "hills"}, ".^~"),
        ({"1 to 2": "T", "water": "ignore", "empty": "rough"}, "TT;"),
        ({"other": "rocks"}, ".T~"),
    ],
)
def test_the_users_word_outranks_the_maps_and_a_number_outranks_a_range(tiles, row):
    assert line(tileset(), layer([[1, 2, 3]]), tiles=tiles) == row


def test_an_ignored_tile_shows_the_terrain_beneath():
    layers = layer([[1, 2, 3]]), layer([[9, 9, 0]], "Flowers")
    assert line(tileset(), *layers, tiles={"flowers": "ignore"}) == ".T~"


def test_tiles_may_name_terrain_of_the_scenarios_own():
    legend = {"L": {"name": "Lava", "impassable": True}}
    parts = tileset({0: "lava"}), layer([[1, 2, 0]])
    assert line(*parts, tiles={2: "lava"}, legend=legend) == "LL."


def test_a_name_that_matches_nothing_is_reported():
    assert survey(tmx(), {"Forrest": "hills"}).notes == [
        'Nothing on the map is called "forrest". Did you mean "Forest"?'
    ]


def test_a_tile_that_is_wholly_covered_is_not_asked_about():
    found = survey(tmx(tileset(), layer([[9] * 4] * 3), layer(FIELD, "Top")))
    assert {use.number for use in found.uses} == {1, 2, 3, 4}


@pytest.fixture
def load(tmp_path):
    def load(stated, text=BARE, report=print):
        (tmp_path / "maps").mkdir(exist_ok=True)
        (tmp_path / "maps/field.tmx").write_text(text)
        (tmp_path / "war.yaml").write_text(f"rules: grid\n{stated}\n{SIDES}")
        return warroom.load(tmp_path / "war.yaml", report)

    return load


def test_a_scenario_names_its_map_and_the_save_needs_no_file(load, tmp_path):
    (tmp_path / "downs.tsx").write_text(tileset())
    text = tmx('<tileset firstgid="1" source="../downs.tsx"/>', layer(FIELD))
    battle = warroom.Battle(load(r"Map: maps\field.tmx", text))
    (tmp_path / "maps/field.tmx").unlink()
    record = saves.parse(saves.dump(battle.record.entries), "save")
    assert [*warroom.Battle.resume(record.entries).rules.board().rows] == ROWS


def test_the_refusal_lists_the_tiles_commonest_first_in_a_legend_that_can_be_pasted(load):
    text = tmx(tileset({}), layer(FIELD), layer([[0] * 4, [0] * 4, [0, 7, 0, 0]], "Fringe"))
    with pytest.raises(BadInput) as refusal:
        load("map: maps/field.tmx", text)
    opening, *legend = str(refusal.value).splitlines()
    assert "war.yaml:2: map: The terrain of 5 tiles cannot be told" in opening
    assert [" ".join(each.split()) for each in legend[3:]] == [
        '1: open # 6 cells: A1 of "Ground", ID 0 in "Downs"',
        '2: open # 2 cells: B1 of "Ground", ID 1 in "Downs"',
        '3: open # 2 cells: A2 of "Ground", ID 2 in "Downs"',
        '4: open # 2 cells: D2 of "Ground", ID 3 in "Downs"',
        '7: ignore # 1 cell: B3 of "Fringe", ID 6 in "Downs"',
    ]
    pasted = "\n".join(legend).replace("2: open", "2: woods")
    assert load(pasted, text).map.rows == (".TT.", "....", "....")


@pytest.mark.parametrize(
    ("stated", "said"),
    [
        ("\n  tiles:\n    2: wods", r'war.yaml:5: map.tiles.2: "wods" .* mean "woods"'),
        ("\n  tiles:\n    woods: [2]", "map.tiles.woods: Name a terrain"),
        ("\n  tiles: [woods]", "war.yaml:4: map.tiles: Give each tile its terrain"),
        ("\n  rows: [..]", "war.yaml:4: map.rows: The map's file gives this"),
        ("\n  tiels: {}", "war.yaml:4: map.tiels"),
        ("x", "field.tmxx: There is no such file"),
    ],
)
def test_a_slip_in_the_scenario_is_refused_with_its_place(load, stated, said):
    with pytest.raises(BadInput, match=said):
        load(f"map:\n  file: maps/field.tmx{stated}")


def test_what_is_ignored_in_the_map_is_reported_to_whoever_loads_it(load):
    notes = []
    load("map: maps/field.tmx", tmx(tileset(), layer(FIELD), "<objectgroup/>"), notes.append)
    assert len(notes) == 1
    assert "field.tmx: The layer" in notes[0]


@pytest.mark.parametrize("stated", ["map: '{}'", "map: {{file: '{}'}}"])
def test_an_uploaded_scenario_cannot_open_a_map(tmp_path, stated):
    (file := tmp_path / "field.tmx").write_text(tmx())
    with pytest.raises(BadInput, match="cannot be opened from here"):
        scenarios.parse(f"rules: grid\n{stated.format(file)}\n{SIDES}", "upload")


def painted(name, *colours, **given):
    """A map of one row, each tile painted with one of Tiled's terrains."""
    tags = "".join(f'<wangcolor name="{colour}"/>' for colour in colours)
    tags += "".join(
        f'<wangtile tileid="{n - 1}" wangid="0,{n},0,{n},0,{n},0,{n}"/>' for n in (1, 2)
    )
    tiles = tileset({}, f"<wangsets><wangset>{tags}</wangset></wangsets>")
    return survey(tmx(tiles, layer([[1, 2]], name, **given), width=2, height=1))


@pytest.mark.parametrize("name", ["Battle Field", "Grass", "Plains", "Desert 2", "BattleField"])
def test_a_river_stays_a_river_on_a_layer_that_is_named_for_open_ground(name):
    found = painted(name, "Grass", "Water")
    assert (found.rows, found.notes) == ([".~"], [])


@pytest.mark.parametrize(
    ("name", "colours", "row", "doubted"),
    [
        ("Black Forest", ("Grass", "Water"), "T~", '"Grass" for woods'),
        ("Bridges", ("Road", "Water"), "++", '"Water" for road'),
        ("Battle Field", ("Grass", "Lava"), "..", '"Lava" for open'),
    ],
)
def test_a_layers_name_that_overrules_a_painted_terrain_is_reported(name, colours, row, doubted):
    found = painted(name, *colours)
    assert (found.rows, [doubted in note for note in found.notes]) == ([row], [True])


def test_a_layers_own_terrain_property_overrules_in_silence():
    found = painted("Ice", "Grass", "Water", inside=properties(terrain="open"))
    assert (found.rows, found.notes) == ([".."], [])


def test_a_whole_map_that_is_settled_by_its_layers_name_is_reported_until_the_user_agrees():
    text = tmx(tileset({}), layer(FIELD, "Battle Field"))
    assert "Took 4 different tiles for open" in survey(text).notes[0]
    assert survey(text, {"Battle Field": "open"}).notes == []


def test_a_map_that_is_not_unicode_says_so():
    notes = survey(tmx(tileset(), layer(FIELD, "Forêt")).encode("cp1252")).notes
    assert notes[0].startswith("This is not Unicode, and was read as Windows-1252.")
