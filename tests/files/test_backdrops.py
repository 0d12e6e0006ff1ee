"""A picture under the map: in a scenario, a save and a drawing."""

import pickle
import struct
import tracemalloc
from base64 import b64encode
from contextlib import suppress
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import warroom
from tests.files.pictures import TURNED, picture, png_part
from warroom.engine.errors import BadInput
from warroom.files import drawing, saves, scenarios
from warroom.files.examples import example
from warroom.images import IMAGE_LIMIT, read_image

WAR = """\
rules: grid
map: {{layout: "{layout}", rows: [.T.., ...., ....]}}
sides:
  - {{name: Red, units: [{{type: spearmen, at: A1}}]}}
  - {{name: Blue, units: [{{type: spearmen, at: D3}}]}}
"""
SQUARES = WAR.format(layout="squares")


@pytest.fixture
def load(tmp_path):
    def load(backdrop="field.png", data=None, text=SQUARES):
        (tmp_path / "field.png").write_bytes(picture() if data is None else data)
        (tmp_path / "war.yaml").write_text(f"{text}\nBackdrop: {backdrop}\n")
        return warroom.load(tmp_path / "war.yaml")

    return load


def padded(size):
    small = picture()
    return small[:-12] + png_part(b"juNk", bytes(size - len(small) - 12)) + small[-12:]


@pytest.mark.parametrize("kind", ["png", "jpeg", "webp"])
def test_a_picture_is_known_by_its_contents_and_not_its_name(load, kind):
    image = load(data=picture(kind)).backdrop.file
    assert (image.media, image.size) == (f"image/{kind}", (200, 100))


@pytest.mark.parametrize("way", TURNED)
def test_a_turned_picture_is_measured_as_a_browser_shows_it(way):
    data, size = TURNED[way]
    assert read_image(data).size == size


def test_a_cameras_jpeg_with_a_second_picture_inside_is_a_jpeg():
    data = picture("mpo", save_all=True, append_images=[Image.new("RGB", (8, 8))])
    assert (read_image(data).media, read_image(data).size) == ("image/jpeg", (200, 100))


def test_a_save_that_has_a_turned_picture_the_wrong_way_round_opens_and_is_set_right(load):
    save = saves.dump(warroom.Battle(load(data=TURNED["png 6"][0])).record.entries)
    assert save.count(b'"size":[100,200]') == 1
    older = saves.parse(save.replace(b'"size":[100,200]', b'"size":[200,100]'), "save")
    assert warroom.Battle.resume(older.entries).scenario.backdrop.file.size == (100, 200)


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"<svg onload='alert(1)'/>", "not a PNG, JPEG or WebP"),
        (picture("gif"), "not a PNG, JPEG or WebP"),
        (b"", "not a PNG, JPEG or WebP"),
        *((picture(kind)[:-20], "cut off") for kind in ("png", "jpeg", "webp")),
    ],
    ids=range(6),
)
def test_anything_else_is_refused_by_its_file(load, data, said):
    with pytest.raises(BadInput, match=f"field.png: .*{said}"):
        load(data=data)


def test_pictures_past_the_limits_are_refused_in_little_memory(load):
    small, large = picture(), padded(IMAGE_LIMIT + 1)

    def claiming(side):
        header = png_part(b"IHDR", struct.pack(">II", side, side) + small[24:29])
        return small[:8] + header + small[33:]

    load()
    tracemalloc.start()
    try:
        with pytest.raises(BadInput, match="too many pixels, and the limit is 64 million"):
            load(data=claiming(50_000))
        with pytest.raises(BadInput, match="10,000 by 10,000 pixels, and the limit is 64 million"):
            load(data=claiming(10_000))
        with pytest.raises(BadInput, match="limit of 20 MB"):
            load(data=large)
        assert tracemalloc.get_traced_memory()[1] < 25_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(max_examples=max(300, settings().max_examples))
@given(st.sampled_from(["png", "jpeg", "webp"]), st.integers(0, 200), st.binary(max_size=6))
def test_a_mangled_picture_is_measured_or_refused(kind, at, junk):
    data = picture(kind)
    with suppress(ValueError):
        assert read_image(data[:at] + junk + data[at + 4 :]).media == f"image/{kind}"


def test_a_webp_that_claims_hundreds_of_millions_of_pixels_is_refused_with_the_limit():
    data = picture("webp")
    with pytest.raises(ValueError, match="the limit is 64 million"):
        read_image(data[:26] + b"\x00" + data[30:])


def test_a_save_holds_the_picture_once_and_nothing_else_carries_it(load):
    battle = warroom.Battle(load("{file: field.png, scale: 50}"), seed=1)
    battle.play_on(dice=[*map(battle.seat, ("Red", "Blue"))])
    save, written = saves.dump(battle.record.entries), b64encode(picture())
    assert save.count(written) == save.splitlines()[0].count(written) == 1
    assert picture() not in pickle.dumps((battle.rules.scenario, battle.view()))
    again = warroom.Battle.resume(saves.parse(save, "save").entries)
    assert (again.scenario.backdrop.file.data, again.scenario.backdrop.scale) == (picture(), 50)


@pytest.mark.parametrize(
    ("old", "new"), [(b64encode(picture()), b64encode(b"<html>")), (b'"scale":50.0', b'"scale":0')]
)
def test_a_save_whose_backdrop_was_tampered_with_is_refused(load, old, new):
    save = saves.dump(warroom.Battle(load("{file: field.png, scale: 50}")).record.entries)
    with pytest.raises(BadInput, match="save:1: This line is damaged"):
        saves.parse(save.replace(old, new), "save")


@pytest.mark.parametrize("stated", ["field.png", "{file: field.png, offset: '-3, 4.5'}"])
def test_a_scenario_written_out_stands_alone(load, stated):
    scenario = load(stated)
    assert scenarios.parse(scenarios.to_yaml(scenario), "upload").backdrop == scenario.backdrop


@pytest.mark.slow
def test_the_largest_picture_does_not_count_towards_its_scenarios_limit(load, tmp_path):
    text = scenarios.to_yaml(load(data=padded(IMAGE_LIMIT)))
    (file := tmp_path / "whole.yaml").write_text(text)
    assert len(warroom.load(file).backdrop.file.data) == IMAGE_LIMIT
    with pytest.raises(BadInput, match="limit of 10 MB"):
        scenarios.parse(text.replace("backdrop:", "notes:"), "upload")


def test_a_battle_without_a_map_warns_that_it_ignores_the_picture(load):
    with pytest.warns(match="Ignored the backdrop"):
        load(text=example("ford").text)


def test_a_picture_quoted_in_the_notes_stays_as_typed(load):
    uri = "data:image/png;base64,AAAA"
    assert load(text=f"{SQUARES}notes: see {uri}").notes == f"see {uri}"


@pytest.mark.parametrize("stated", ["'{}'", "{{file: '{}'}}"])
def test_an_uploaded_scenario_cannot_open_a_picture(tmp_path, stated):
    (file := tmp_path / "field.png").write_bytes(picture())
    with pytest.raises(BadInput, match="cannot be opened from here"):
        scenarios.parse(f"{SQUARES}backdrop: {stated.format(file)}", "upload")


@pytest.mark.parametrize("slip", ["scale: 0", "scale: nan", "scale: big", "offset: 3"])
def test_a_scale_or_offset_that_is_none_is_refused(load, slip):
    with pytest.raises(BadInput, match=f"war.yaml:7: backdrop.{slip.split(':')[0]}"):
        load(f"{{file: field.png, {slip}}}")


@pytest.mark.parametrize(
    ("text", "placing", "box"),
    [
        # The picture is 200 by 100. In a drawing a square or an inch is 40, and a hex 42.
        (SQUARES, "", (0, 0, 160, 80)),
        (SQUARES, "scale: 20 px, offset: [10, -5]", (-20, 10, 400, 200)),
        (WAR.format(layout="hexes, odd rows"), "scale: 42", (0, 0, 200, 99)),
        (WAR.format(layout="hexes, odd columns"), "scale: 42", (0, 0, 197.9, 100)),
        (example("fen-causeway").text, "scale: 4", (0, 0, 2000, 1000)),
    ],
    ids=["fitted", "shifted", "rows", "columns", "table"],
)
def test_a_drawing_holds_the_picture_at_its_scale(load, text, placing, box):
    battle = warroom.Battle(load(f"{{file: field.png, {placing}}}", text=text))
    image = ElementTree.fromstring(drawing.standalone(battle.board)).find(".//{*}image")
    assert image.get("href") == f"data:image/png;base64,{b64encode(picture()).decode()}"
    assert tuple(float(image.get(key)) for key in ("x", "y", "width", "height")) == box
