"""Bringing a Tiled map or a picture to the editor, and on to the battle."""

from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.files.pictures import picture
from tests.files.tiled.atlas import FIELD, layer, tileset, tmx
from warroom.files.examples import example
from warroom.web.editor.drafts import example_draft


def choose(editor, takes, files):
    given = [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    editor.page.locator(f"[data-takes={takes}]").set_input_files(given)


def test_the_legend_of_a_tiled_map_is_filled_once(editor):
    files = {
        "downs.tsx": tileset({2: "water"}, tilewidth=100, tileheight=50).encode(),
        "field.tmx": tmx('<tileset firstgid="1" source="sets/Downs.tsx"/>', layer(FIELD)).encode(),
        "downs.png": picture(),
    }
    editor.open("rules=grid")
    choose(editor, "tiled", files)
    dialog = editor.page.get_by_role("dialog", name="field.tmx")
    expect(dialog.get_by_role("status")).to_contain_text("3 tiles still in doubt")
    tile = dialog.locator("[data-tile='2']")
    colour = "canvas => [...canvas.getContext('2d').getImageData(9, 9, 1, 1).data]"
    assert tile.locator("canvas").evaluate(colour) == [0, 0, 255, 255]
    dialog.locator("label").filter(has_text="Woods").click()
    tile.click()
    editor.press("Use this map")
    expect(dialog).to_be_hidden()
    assert editor.download()["map"]["rows"] == [".TT.", "~~..", "...."]

    editor.open("rules=grid")
    choose(editor, "tiled", files)
    expect(tile).to_contain_text("Woods")


def test_a_file_that_will_not_do_is_refused_in_words(editor):
    editor.open("rules=grid")
    choose(editor, "tiled", {"town.tmx": tmx(orientation="isometric").encode()})
    expect(editor.page.locator("#toast")).to_contain_text("town.tmx: This map is isometric")
    choose(editor, "backdrop", {"field.png": b"<svg/>"})
    expect(editor.page.locator("#toast")).to_contain_text("not a PNG, JPEG or WebP")


def colour_at(page, across):
    """On the screen, so far across the backdrop and a third of the way down."""
    image = page.locator(".backdrop image")
    image.evaluate("image => image.decode()")
    page.locator(".map-frame").scroll_into_view_if_needed()
    box = image.bounding_box()
    at = box["x"] + across * box["width"], box["y"] + box["height"] / 3
    return Image.open(BytesIO(page.screenshot())).convert("RGB").getpixel(at)


def test_a_backdrop_goes_from_the_editor_to_a_file_and_back_and_to_the_board(editor, tmp_path):
    page = editor.page
    editor.open("example=fen-causeway")
    choose(editor, "backdrop", {"field.webp": picture("webp", lossless=True)})
    page.get_by_label("Offset 1").fill("2.5")
    editor.settle()
    with page.expect_download() as download:
        editor.press("Download YAML")
    download.value.save_as(file := tmp_path / "war.yaml")
    page.goto(f"{editor.url}/editor")
    page.locator("#upload").set_input_files(file)
    expect(page.get_by_label("Offset 1")).to_have_value("2.5")
    editor.settle()
    assert b64encode(picture("webp", lossless=True)).decode() not in page.evaluate(
        "JSON.stringify(localStorage)"
    )
    editor.press("Start the battle")
    page.wait_for_url("**/battles/**")
    (red, _, blue), (far_red, _, far_blue) = colour_at(page, 0.21), colour_at(page, 0.79)
    assert red > blue + 60
    assert far_blue > far_red + 60

    editor.open(f"battle={page.url.split('/battles/')[1].split('/')[0]}")
    expect(page.locator(".backdrop image")).to_be_attached()
    editor.press("Remove the backdrop")
    expect(page.locator(".backdrop image")).not_to_be_attached()


def test_a_backdrop_clears_a_made_up_map_to_its_own_shape(editor):
    editor.open("rules=grid")
    choose(editor, "backdrop", {"field.png": picture()})
    expect(editor.page.locator(".backdrop image")).to_be_attached()
    assert editor.download()["map"]["rows"] == ["." * 24] * 12


@pytest.mark.parametrize("name", ["ford", "toy-box"])
def test_a_backdrop_with_no_map_to_lie_under_is_warned_of(gm, name):
    draft = example_draft(name)
    backdrop = gm.post("/editor/backdrops", content=picture()).json()["file"]
    review = gm.post("/editor/review", json=draft | {"backdrop": backdrop}).json()
    assert "The backdrop is ignored" in review["warnings"][-1]


def test_a_backdrop_can_be_removed_under_rules_that_have_no_map(editor):
    text = f"{example('ford').text}\nbackdrop: field.png\n"
    editor.page.goto(f"{editor.url}/editor")
    file = {"name": "ford.yaml", "mimeType": "", "buffer": text.encode()}
    editor.page.locator("#upload").set_input_files(file)
    expect(editor.status).to_have_text("1 thing to mend")
    editor.press("Remove the backdrop")
    expect(editor.status).to_have_text("Ready")


def test_an_uploaded_map_cannot_make_the_server_read_a_file(gm, tmp_path):
    (secret := tmp_path / "secret.tsx").write_text(tileset({0: "hunter2"}))
    text = tmx(f'<tileset firstgid="1" source="{secret}"/>', layer(FIELD))
    sent = {"name": "field.tmx", "files": {"field.tmx": b64encode(text.encode()).decode()}}
    found = gm.post("/editor/tiled", json=sent)
    assert "hunter2" not in found.text
    assert '"secret.tsx" is missing' in found.json()["notes"][0]


@pytest.mark.parametrize("prefix", ["", "/editor/backdrops/"])
def test_a_draft_cannot_make_the_server_read_a_picture(gm, tmp_path, prefix):
    (secret := tmp_path / "secret.png").write_bytes(picture())
    draft = {"rules": "grid", "backdrop": {"file": f"{prefix}{secret}"}}
    found = gm.post("/editor/review", json=draft)
    assert "cannot be opened from here" in found.text
    assert "<image" not in found.text
    assert "base64" not in gm.post("/editor/yaml", json=draft).text


def test_only_the_gm_may_send_or_see_a_drafts_files(site, gm):
    address = gm.post("/editor/backdrops", content=picture()).json()["file"]
    assert gm.get(address).content == picture()
    with site.client() as stranger:
        assert stranger.get(address).status_code == 401
        for route in ("backdrops", "tiled"):
            assert stranger.post(f"/editor/{route}", content=picture()).status_code == 401
