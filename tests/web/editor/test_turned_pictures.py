"""A backdrop has the same shape on the page as in our own measurements."""

from tests.files.pictures import TURNED
from warroom.images import read_image

SHOWN = """async (uri) => {
    const picture = Object.assign(new Image(), { src: uri });
    await picture.decode();
    return [picture.naturalWidth, picture.naturalHeight];
}"""


def test_the_browser_agrees_on_the_size_of_every_turned_picture(chromium):
    images = {way: read_image(data) for way, (data, _) in TURNED.items()}
    with chromium.new_page() as page:
        shown = {way: tuple(page.evaluate(SHOWN, image.uri)) for way, image in images.items()}
    assert shown == {way: image.size for way, image in images.items()}
