"""Pictures for backdrops and tilesets."""

from io import BytesIO

from PIL import Image


def picture(kind="png", **options):
    """200 by 100: red on the left, and blue on the right."""
    image, file = Image.new("RGB", (200, 100), "red"), BytesIO()
    image.paste("blue", (100, 0, 200, 100))
    image.save(file, kind, **options)
    return file.getvalue()
