"""Pictures that users bring, known by their contents and never unpacked."""

from base64 import b64decode, b64encode
from enum import StrEnum
from io import BytesIO
from struct import error as struct_error

from msgspec import Struct

IMAGE_LIMIT = 20_000_000
PIXELS_LIMIT = 64_000_000
URI_LIMIT = IMAGE_LIMIT * 4 // 3 + 100
URI_START = "data:image/"

_TOO_LARGE = f"The limit for a picture is {IMAGE_LIMIT // 10**6} MB. Shrink it, or save it as JPEG."
_PIXELS_ALLOWED = f"and the limit is {PIXELS_LIMIT // 10**6} million. Shrink it."
_DAMAGED = "This picture is damaged or cut off. Save or download it again."
_EXIF_ORIENTATION, _ON_ITS_SIDE = 0x0112, (5, 6, 7, 8)


class Media(StrEnum):
    PNG = "image/png"
    JPEG = "image/jpeg"
    WEBP = "image/webp"


class Image(Struct, frozen=True):
    media: Media
    size: tuple[int, int]
    """In pixels, as a browser shows it."""
    data: bytes

    def __repr__(self) -> str:
        return f"{self.media} of {self.size[0]} by {self.size[1]}"

    @property
    def uri(self) -> str:
        return f"data:{self.media};base64,{b64encode(self.data).decode()}"


def read_image(data: bytes) -> Image:
    """Raises ValueError unless it is a whole PNG, JPEG or WebP within the limits."""
    from PIL.Image import DecompressionBombError

    if len(data) > IMAGE_LIMIT:
        raise ValueError(_TOO_LARGE)
    if data.startswith(b"\x89PNG"):
        media = Media.PNG
    elif data.startswith(b"\xff\xd8\xff"):
        media = Media.JPEG
    elif data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        media = Media.WEBP
    else:
        raise ValueError("This is not a PNG, JPEG or WebP picture. Save it as one of those.")
    try:
        width, height = _size(media, data)
    except DecompressionBombError:  # Pillow will not so much as measure a WebP far past the limit.
        raise ValueError(f"This picture has too many pixels, {_PIXELS_ALLOWED}") from None
    except (OSError, SyntaxError, ValueError, EOFError, LookupError, TypeError, struct_error):
        raise ValueError(_DAMAGED) from None
    if width * height > PIXELS_LIMIT:
        raise ValueError(f"This picture is {width:,} by {height:,} pixels, {_PIXELS_ALLOWED}")
    return Image(media, (width, height), data)


def read_uri(uri: str) -> Image:
    """The inverse of `Image.uri`."""
    if len(uri) > URI_LIMIT:
        raise ValueError(_TOO_LARGE)
    try:
        data = b64decode(uri.partition(",")[2])
    except ValueError:
        raise ValueError(_DAMAGED) from None
    return read_image(data)


def _size(media: Media, data: bytes) -> tuple[int, int]:
    from PIL import JpegImagePlugin, PngImagePlugin, WebPImagePlugin

    file = BytesIO(data)
    if media is Media.WEBP:
        return WebPImagePlugin.WebPImageFile(file).size
    if media is Media.PNG:
        (png := PngImagePlugin.PngImageFile(file)).verify()
        return png.size
    jpeg = JpegImagePlugin.JpegImageFile(file)
    data.index(b"\xff\xd9", file.tell())  # The mark of its end.
    turned = jpeg.getexif().get(_EXIF_ORIENTATION) in _ON_ITS_SIDE
    return (jpeg.height, jpeg.width) if turned else jpeg.size
