"""Every way that Tiled saves a map, and files that only pretend to be one."""

import base64
import json
import tracemalloc
import zlib
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.files.tiled.atlas import FIELD, ROWS, csv, layer, packed, survey, tileset, tmj, tmx
from warroom.engine.errors import BadInput
from warroom.engine.models import validate
from warroom.ground.cells.maps import CellMap

FLAT = [number for row in FIELD for number in row]


@pytest.mark.parametrize("form", ["csv", "tags", "", "zlib", "gzip"])
def test_every_layer_format_of_xml_gives_the_same_map(form):
    drawn = survey(tmx(tileset(), layer(FIELD, form=form))).drawn()
    assert drawn == {"layout": "squares", "rows": ROWS}


@pytest.mark.parametrize("form", [None, "", "zlib", "gzip"])
def test_every_layer_format_of_json_gives_the_same_map(form):
    stated = {"data": FLAT}
    if form is not None:
        stated = {"encoding": "base64", "compression": form, "data": packed(FIELD, form)}
    assert survey(tmj(stated).replace("/", "\\/")).rows == ROWS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", [tmx(tileset(), layer(FIELD, "Forêt")), tmj({"data": FLAT})])
def test_a_map_saved_again_on_windows_reads_the_same(text, encoding):
    assert survey(text.replace("\n", "\r\n").encode(encoding)).rows == ROWS


@pytest.mark.parametrize("form", ["csv", "zlib"])
def test_no_flip_or_turn_changes_a_tile(form):
    turned = [[2 | flips << 28 for flips in range(16)]]
    found = survey(tmx(tileset(), layer(turned, form=form), width=16, height=1))
    assert (found.rows, [use.number for use in found.uses]) == (["T" * 16], [2])


@pytest.mark.parametrize(("axis", "lines"), [("x", "columns"), ("y", "rows")])
@pytest.mark.parametrize("parity", ["odd", "even"])
def test_hexes_keep_their_axis_and_parity(axis, lines, parity):
    drawn = survey(tmx(orientation="hexagonal", staggeraxis=axis, staggerindex=parity)).drawn()
    assert drawn == {"layout": f"hexes, {parity} {lines}", "rows": ROWS}


def infinite(*chunks, **given):
    tags = (
        f'<chunk x="{x}" y="{y}" width="{len(grid[0])}" height="{len(grid)}">{csv(grid)}</chunk>'
        for x, y, grid in chunks
    )
    data = f'<layer name="Ground"><data encoding="csv">\n{" ".join(tags)}\n</data></layer>'
    return tmx(tileset(), data, infinite=1, width=30, height=20, **given)


def test_an_infinite_map_is_cut_down_to_its_tiles():
    chunks = (-2, -2, [[0, 0], [0, 2]]), (0, 0, [[3, 4], [0, 0]]), (64, 0, [[0, 0], [0, 0]])
    stated = [
        {"x": x, "y": y, "width": 2, "height": 2, "data": packed(grid, "zlib")}
        for x, y, grid in chunks
    ]
    as_json = tmj({"encoding": "base64", "compression": "zlib", "chunks": stated}, infinite=True)
    assert survey(infinite(*chunks)).rows == survey(as_json).rows == ["T..", ".~^"]


@pytest.mark.parametrize(
    ("axis", "layout"), [("x", "hexes, odd columns"), ("y", "hexes, even rows")]
)
def test_hexes_keep_their_neighbours_when_an_odd_number_of_lines_is_cut_off(axis, layout):
    text = infinite((-4, -3, FIELD), orientation="hexagonal", staggeraxis=axis, staggerindex="odd")
    assert survey(text).drawn() == {"layout": layout, "rows": ROWS}


def test_external_tilesets_of_either_format_are_numbered_from_their_own_first_tile():
    more = {"name": "More", "tiles": [{"id": 0, "class": "water"}, {"id": 1, "type": "hill"}]}
    files = {"../a.tsx": tileset(word="class").encode(), "b.tsj": json.dumps(more).encode()}
    sets = '<tileset firstgid="3" source="b.tsj"/><tileset firstgid="1" source="../a.tsx"/>'
    assert survey(tmx(sets, layer(FIELD)), files=files).rows == ROWS


def test_a_missing_tileset_is_reported_and_its_tiles_can_still_be_numbered():
    text = tmx('<tileset firstgid="1" source="sets/lost.tsx"/>', layer(FIELD))
    found = survey(text, {1: "open", 2: "woods", 3: "water", 4: "hills"})
    assert found.rows == ROWS
    assert '"lost.tsx" is missing' in found.notes[0]


def test_hidden_layers_objects_and_pictures_are_reported_and_ignored():
    flood = [[3] * 4] * 3
    found = survey(
        tmx(
            tileset(),
            layer(FIELD),
            f'<group name="Draft" visible="0">{layer(flood)}</group>',
            '<objectgroup name="Spawns"><object id="1" gid="3" x="1.5" y="2"/></objectgroup>',
            '<imagelayer name="Sky"><image source="sky.png"/></imagelayer>',
        )
    )
    assert found.rows == ROWS
    assert [note.split('"')[1] for note in found.notes] == ["Draft", "Spawns", "Sky"]


def test_an_old_map_that_names_a_dtd_is_read():
    doctype = '<!DOCTYPE map SYSTEM "map.dtd">\n<map'
    assert survey(tmx().replace("<map", doctype)).rows == ROWS


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (tmx(orientation="isometric"), "This map is isometric"),
        (tmx(orientation="staggered", infinite=1), "This map is isometric"),
        (tmj({"data": FLAT}, orientation="oblique"), "This map is oblique"),
        (tileset(), 'not a Tiled map: it starts with "tileset"'),
        ('{"name": "Downs", "type": "tileset"}', "not a Tiled map"),
        ("rules: grid", "not a Tiled map"),
        (tmx()[:-30], r"field.tmx:\d+: This Tiled map is damaged"),
        (tmx(width="wide"), "damaged.*width"),
        (tmx(height=4), '"Ground" is damaged: it does not hold 4 by 4 tiles'),
        (tmx().replace("3,3", "3,x"), '"Ground" is damaged'),
        (tmx(layer(FIELD, form="zlib")).replace("zlib", "zstd"), '"zstd".*CSV or zlib'),
        (tmx(tileset()), "no visible tile layer"),
        (infinite((0, 0, [[0]])), "no tiles"),
    ],
    ids=lambda value: value[:24],
)
def test_what_cannot_be_played_on_is_refused_by_name(text, said):
    with pytest.raises(BadInput, match=said):
        survey(text)


def squeezed(megabytes):
    packer = zlib.compressobj(1)
    data = b"".join(packer.compress(bytes(10**6)) for _ in range(megabytes)) + packer.flush()
    return {"encoding": "base64", "compression": "zlib", "data": base64.b64encode(data).decode()}


def entities():
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    return f'<!DOCTYPE map [<!ENTITY e0 "ha">{levels}]><map>&e9;</map>'


def nested(depth):
    stated = {"type": "tilelayer", "data": FLAT}
    return tmj().replace(
        '"layers": []',
        '"layers": ['
        + '{"type": "group", "layers": [' * depth
        + json.dumps(stated)
        + "]}" * depth
        + "]",
    )


BOMBS = {
    "entities": (entities, "declares XML entities"),
    "a layer that unpacks to more than it claims": (lambda: tmj(squeezed(100)), "is damaged"),
    "a chunk that claims the earth": (
        lambda: tmj({"chunks": [{"width": 10**5, "height": 10**5}]}, infinite=True),
        "unpacked: This is past the limit of 10 MB",
    ),
    "many honest layers": (
        lambda: tmj(*[squeezed(1)] * 200, width=500, height=500),
        "unpacked: This is past the limit of 10 MB",
    ),
    "one column too many": (lambda: tmx(width=501), "501 by 3 cells.*500 by 500"),
    "tiles far apart": (lambda: infinite((0, 0, [[1]]), (10**9, 10**9, [[1]])), "500 by 500"),
    "deep xml": (lambda: tmx("<group>" * 10**5), "nested past the limit of 32"),
    "deep json": (lambda: nested(40), "nested past the limit of 32"),
    "bottomless json": (lambda: nested(50_000), "damaged"),
    "countless layers": (lambda: '{"layers": [' + "{}," * 10**6, "200,000"),
    "thin layers": (lambda: tmx(layer([[1]]) * 501, width=1, height=1), "500 visible"),
    "countless chunks": (lambda: tmj({"chunks": [{}] * 20_001}, infinite=True), "20,000 chunks"),
    "countless tags": (lambda: tmx("<a/>" * 10**6), "600,000 XML tags"),
    "countless attributes": (lambda: "<map" + ' a="1"' * 10**6, "10,000 attributes"),
    "countless tilesets": (lambda: tmx(tileset() * 201, layer(FIELD)), "200 tilesets"),
    "a large file": (lambda: b" " * (10**7 + 1), "past the limit of 10 MB"),
}


@pytest.mark.slow
@pytest.mark.parametrize("bomb", BOMBS)
def test_a_bomb_is_refused_in_little_memory(bomb):
    make, said = BOMBS[bomb]
    text = make()
    tracemalloc.start()
    try:
        with pytest.raises(BadInput, match=said):
            survey(text)
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


def test_a_tileset_counts_towards_the_limit_each_time_that_it_is_named():
    large = tileset(inside=" " * 3_000_000).encode()
    with pytest.raises(BadInput, match="with its tilesets: This is past the limit of 10 MB"):
        survey(tmx('<tileset source="a"/>' * 4, layer(FIELD)), files={"a": large})


WANG = (
    '<wangsets><wangset><wangcolor name="Dirt"/><wangtile tileid="4" wangid="0,1,0,1,0,1,0,1"/>'
    '</wangset></wangsets><tile id="5"><properties><property name="terrain" value="road"/>'
    "</properties></tile>"
)
SEEDS = [
    tmx(tileset(inside=WANG), layer([[5, 6, 1, 1]] * 3, form="tags"), layer(FIELD, form="gzip")),
    infinite((-2, 1, FIELD), orientation="hexagonal"),
    tmj({"data": FLAT, "properties": [{"name": "terrain", "value": "road"}]}),
]
SPLINTERS = [
    *("", "-1", "0", "9" * 30, "1e9", "null", "[]", "{}", '"', "\\ud800", "&#0;", "\xff", ","),
    *("<data/>", "<chunk/>", "<tile/>", "<layer/>", "<properties/>", ' tiles="1"', ' data="x"'),
]


@pytest.mark.slow
@settings(max_examples=max(600, settings().max_examples))
@given(st.sampled_from(SEEDS), st.randoms(use_true_random=True))
def test_a_mangled_map_is_read_or_refused_and_never_crashes(text, rng):
    for _ in range(rng.randint(1, 2)):
        at = rng.choice([at + 1 for at, letter in enumerate(text) if letter in '">:,['])
        text = text[:at] + rng.choice(SPLINTERS) + text[at + rng.choice((0, 0, 1, 2, 9)) :]
    with suppress(BadInput):
        assert validate(CellMap, survey(text).drawn()).rows
