"""The address at which other devices reach the table."""

import socket
from contextlib import suppress

import psutil
from pydantic import HttpUrl, ValidationError

from warroom.engine.errors import WarroomError
from warroom.text.wording import quoted

_FAR_AWAY = ("203.0.113.1", 9)
"""Reserved for documentation, so only the default route leads there."""


def read_origin(typed: str) -> str:
    """The value of --url, spelt as a browser spells it in an Origin header."""
    advice = "Give --url an address such as https://table.example.org or http://192.168.1.20:8750."
    try:
        url = HttpUrl(typed)
    except ValidationError:
        raise WarroomError(f"{quoted(typed)} is not an http or https address. {advice}") from None
    if url.path != "/" or any(mark in str(url) for mark in "?#@"):
        raise WarroomError(f"{quoted(typed)} has more than a host and a port. {advice}")
    return str(url).removesuffix("/")


def lan_address() -> str:
    """This machine's address on its default route, or on a network that has no router."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unused:
        unused.connect(_FAR_AWAY)  # On a datagram socket this picks a route, and sends nothing.
        return str(unused.getsockname()[0])
    working = {name for name, card in psutil.net_if_stats().items() if card.isup}
    addresses = [
        each.address
        for name, card in psutil.net_if_addrs().items()
        for each in card
        if name in working and each.family == socket.AF_INET
        if not each.address.startswith(("127.", "169.254."))
    ]
    addresses.sort(key=lambda each: (not each.startswith("192.168."), not each.startswith("10.")))
    return addresses[0] if addresses else socket.gethostname().casefold()
