"""What every request passes before it reaches a route, and what every response carries."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from warroom.files.saves import SAVE_LIMIT
from warroom.files.text import MB

BODY_LIMIT = 32 * MB
"""For all but a save: room for the largest scenario or picture, and the form around it."""

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
PICTURE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox"
"""For an SVG of our own, which carries its styles."""
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class Guards:
    """A foreign Host is a page that has pointed its own name at this machine; a foreign Origin is
    one that makes the browser send requests here. Both would carry the GM's cookie."""

    def __init__(self, app: ASGIApp, lan: bool) -> None:
        self.app, self.lan = app, lan
        machine = socket.gethostname().casefold()
        self.names = {"localhost", machine, f"{machine}.local"} if lan else {"localhost"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        keep = "no-cache" if scope["path"].startswith("/static/") else "no-store"

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Content-Security-Policy", _POLICY)
                headers.setdefault("Cache-Control", keep)
            await send(message)

        public = scope["app"].state.services.lan_origin
        headers = Headers(scope=scope)
        if not (fault := self._fault(headers, public)):
            if _is_host_of(public, headers.get("host", "")):
                scope = _as_sent_to(public, scope)
            await self.app(scope, _limited(scope, receive), send_guarded)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await JSONResponse({"error": fault}, 403)(scope, receive, send_guarded)

    def _fault(self, headers: Headers, public: str) -> str:
        """`public` is the origin that links carry. A proxy may put our own address in the Host."""
        host = headers.get("host", "").casefold()
        if _is_host_of(public, host):
            own = public
        elif self._is_ours(host):
            own = f"http://{host}"
        else:
            return "This table does not answer to that name. Use the link that warroom printed."
        if headers.get("origin", own).casefold() not in (own, public or own):
            return "Another site's page may not use this table."
        return ""

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self.names or ip_address(name).is_loopback or self.lan
        except ValueError:
            return False


def _is_host_of(origin: str, host: str) -> bool:
    """A proxy may leave out the port, or state the usual one."""
    url = urlsplit(origin)
    name = url.netloc.removesuffix(f":{url.port}")
    port = url.port or (443 if url.scheme == "https" else 80)
    return bool(origin) and host.casefold() in (name, f"{name}:{port}")


def _as_sent_to(origin: str, scope: Scope) -> Scope:
    """The request as it left the browser, so that redirects and cookies suit that address."""
    url = urlsplit(origin)
    scheme = url.scheme if scope["type"] == "http" else url.scheme.replace("http", "ws")
    sent = {**scope, "scheme": scheme}
    MutableHeaders(scope=sent)["host"] = url.netloc
    return sent


def _limited(scope: Scope, receive: Receive) -> Receive:
    limit = SAVE_LIMIT if scope["path"] == "/api/uploads" else BODY_LIMIT
    declared, received = int(Headers(scope=scope).get("content-length", 0)), 0

    async def counted() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if max(declared, received) > limit:
            raise HTTPException(413, f"That is too large. The limit here is {limit // MB} MB.")
        return message

    return counted
