"""Pictures that users bring, known by their contents and never unpacked."""

import warnings
from base64 import b64decode, b64encode
from contextlib import suppress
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
_UNKNOWN = "This is not a PNG, JPEG or WebP picture, or is cut off. Save it as one of those."
_EXIF_ORIENTATION, _ON_ITS_SIDE = 0x0112, (5, 6, 7, 8)
_MALFORMED = (OSError, SyntaxError, ValueError, EOFError, LookupError, TypeError, struct_error)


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
    from PIL import UnidentifiedImageError
    from PIL.Image import DecompressionBombError

    if len(data) > IMAGE_LIMIT:
        raise ValueError(_TOO_LARGE)
    try:
        media, (width, height) = _measured(data)
    except UnidentifiedImageError:
        raise ValueError(_UNKNOWN) from None
    except DecompressionBombError:  # Pillow will not so much as measure one far past the limit.
        raise ValueError(f"This picture has too many pixels, {_PIXELS_ALLOWED}") from None
    except _MALFORMED:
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


def _measured(data: bytes) -> tuple[Media, tuple[int, int]]:
    from PIL import Image as Pillow

    file = BytesIO(data)
    with warnings.catch_warnings(action="ignore", category=Pillow.DecompressionBombWarning):
        picture = Pillow.open(file, formats=[media.name for media in Media])
    # A camera's JPEG with a second picture inside is an MPO to Pillow.
    media = Media.JPEG if picture.format == "MPO" else Media[str(picture.format)]
    turned = media is not Media.WEBP and _is_turned(picture.info.get("exif", b""))
    if media is Media.JPEG:
        data.index(b"\xff\xd9", file.tell())  # The mark of its end.
    picture.verify()
    return media, (picture.height, picture.width) if turned else picture.size


def _is_turned(exif: bytes) -> bool:
    """Browsers heed only sound EXIF that comes before a JPEG's or PNG's pixels, and never XMP."""
    from PIL.Image import Exif

    with suppress(*_MALFORMED):
        if exif.startswith((b"Exif\0\0II", b"Exif\0\0MM")):
            (tags := Exif()).load(exif)
            return tags.get(_EXIF_ORIENTATION) in _ON_ITS_SIDE
    return False
