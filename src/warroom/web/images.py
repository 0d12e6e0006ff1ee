"""Serving a backdrop. Its address holds its digest, so a browser fetches it only once."""

from functools import lru_cache
from hashlib import blake2b

from fastapi import Response

from warroom.images import Image


@lru_cache(maxsize=4)
def digest(image: Image) -> str:
    return blake2b(image.data, digest_size=16).hexdigest()


def served(image: Image) -> Response:
    return Response(image.data, 200, {"Cache-Control": "private, max-age=31536000"}, image.media)
