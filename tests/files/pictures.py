"""Pictures for backdrops and tilesets."""

import struct
import zlib
from io import BytesIO

from PIL import Image


def picture(kind="png", **options):
    """200 by 100: red on the left, and blue on the right."""
    image, file = Image.new("RGB", (200, 100), "red"), BytesIO()
    image.paste("blue", (100, 0, 200, 100))
    image.save(file, kind, **options)
    return file.getvalue()


def png_part(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def _exif(orientation):
    tags = Image.Exif()
    tags[0x0112] = orientation
    return tags.tobytes()


def _png_with(kind, data, at=33):
    return picture()[:at] + png_part(kind, data) + picture()[at:]


_XMP = b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:Description tiff:Orientation="6"/></x:xmpmeta>'
_WIDE, _TALL = (200, 100), (100, 200)
TURNED = {
    **{
        f"{kind} {turn}": (picture(kind, exif=_exif(turn)), _TALL if 5 <= turn <= 8 else _WIDE)
        for kind in ("jpeg", "png")
        for turn in range(1, 10)
    },
    "webp": (picture("webp", exif=_exif(6)), _WIDE),
    "jpeg by XMP": (picture("jpeg", xmp=_XMP), _WIDE),
    "jpeg upright by EXIF and turned by XMP": (picture("jpeg", exif=_exif(1), xmp=_XMP), _WIDE),
    "jpeg with damaged EXIF": (picture("jpeg", exif=b"Exif\0\0MM\0"), _WIDE),
    "png by XMP": (_png_with(b"iTXt", b"XML:com.adobe.xmp\0\0\0\0\0" + _XMP), _WIDE),
    "png with EXIF after its pixels": (_png_with(b"eXIf", _exif(6)[6:], at=-12), _WIDE),
    "png with EXIF in a JPEG's form": (_png_with(b"eXIf", _exif(6)), _WIDE),
}
"""Each way to say that a picture is turned, and the size at which Chromium shows it."""
