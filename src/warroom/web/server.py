"""Runs the web table."""

import errno
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import uvicorn

from warroom.engine.errors import WarroomError
from warroom.library.store import Library
from warroom.web.addresses import lan_address, read_origin
from warroom.web.api.catalogue import installed_rules
from warroom.web.app import create_app
from warroom.web.services import Services

USUAL_PORTS = range(8750, 8760)
"""Tried in order, so that links and cookies stay good from one run to the next."""


def serve(
    data: Path | None, port: int | None, lan: bool, open_browser: bool, url: str | None = None
) -> None:
    """Prints the GM's link, and serves until interrupted. Port 0 is any free one."""
    origin = "" if url is None else read_origin(url)
    with Library(data) as library, listen(port, lan) as listener:
        port = listener.getsockname()[1]
        services = Services(library, origin or (f"http://{lan_address()}:{port}" if lan else ""))
        link = f"http://127.0.0.1:{port}/?token={services.gm_token}"
        # From here on it closes as it does for Ctrl-C, with a status of 0.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        reach = _reach(services.lan_origin, port, lan)
        print(f"The table is open. {reach} Ctrl-C closes it.\nThe GM's link:", file=sys.stderr)
        print(link, flush=True)
        if origin:
            print(f"Or, from elsewhere: {origin}/?token={services.gm_token}", file=sys.stderr)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
            installed_rules()  # Read for the home page while the browser is starting.
        # A request changes threads several times, and each time waits this long for a battle
        # that is being finished in another.
        sys.setswitchinterval(0.0005)
        with suppress(KeyboardInterrupt):
            server_for(services).run([listener])


def _reach(origin: str, port: int, lan: bool) -> str:
    if lan:
        return f"Players reach it at {origin}."
    if origin:
        return f"Players reach it at {origin}, through a proxy to port {port} here, or add --lan."
    return "Add --lan to let phones join."


def server_for(services: Services) -> uvicorn.Server:
    # No access log: a link's token would be written to it.
    config = uvicorn.Config(
        create_app(services),
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        ws_max_size=1024,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=10,
    )

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            services.close()  # First, so that requests waiting for odds or a bot are answered.
            await super().shutdown(sockets)

    return Server(config)


def listen(port: int | None, lan: bool) -> socket.socket:
    if port is not None and not 0 <= port <= 65535:
        raise WarroomError(f"There is no port {port}. Give --port a number up to 65535.")
    for each in USUAL_PORTS if port is None else (port,):
        try:
            if lan:  # macOS and Windows would let it share a port that is held on loopback.
                socket.create_server(("127.0.0.1", each)).close()
            listener = socket.create_server(("" if lan else "127.0.0.1", each), backlog=1024)
        except OSError as error:
            reason = str(error.strerror).partition(" (while")[0]
            busy = error.errno == errno.EADDRINUSE
            fault = "is in use" if busy else f"cannot be opened ({reason})"
        else:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise WarroomError(f"Port {each} {fault}. Choose another with --port.")
