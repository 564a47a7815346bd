"""Keeps other sites and oversized requests away from the game routes."""

import ipaddress
import socket
from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from warroom.web.play.limits import MOST_BODY_BYTES, MOST_RECORD_BYTES, RefusedError

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def names_for(host: str) -> set[str]:
    """The names that may lead to a server listening on `host`."""
    names = {"localhost", host.lower()}
    if host.lower() not in ("localhost", "127.0.0.1", "::1"):
        machine = socket.gethostname().lower()
        names |= {machine, f"{machine.partition('.')[0]}.local"}
    return names


def _is_ours(host: str, names: Iterable[str]) -> bool:
    """Any bare address will do: to turn its pages on this server, a site needs a name."""
    try:
        name = (urlsplit(f"//{host}").hostname or "").removesuffix(".")
        return bool(name) and (name in names or bool(ipaddress.ip_address(name)))
    except ValueError:
        return False


def _too_large() -> RefusedError:
    return RefusedError(413, f"That is past the limit of {MOST_RECORD_BYTES:,} bytes for a file.")


class Door:
    def __init__(self, app: ASGIApp, host: str) -> None:
        self.app = app
        self.names = names_for(host)

    def _check(self, method: str, headers: Headers) -> None:
        host = headers.get("host", "").lower()
        if not _is_ours(host, self.names):
            raise RefusedError(
                403, "Games are not served under this name. Use the address that Warroom printed."
            )
        own = (f"http://{host}", f"https://{host}")
        if headers.get("origin", own[0]).lower() not in own or headers.get(
            "sec-fetch-site", "none"
        ) not in ("same-origin", "none"):
            raise RefusedError(403, "Only Warroom's own page may use its games.")
        kind = headers.get("content-type", "").partition(";")[0].strip().lower()
        if method == "POST" and kind != "application/json":
            raise RefusedError(415, "The request must be sent as application/json.")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            headers = Headers(scope=scope)
            self._check(scope["method"], headers)
            if int(headers.get("content-length", 0)) > MOST_BODY_BYTES:
                raise _too_large()
            waiting = [await _whole(receive)]
        except RefusedError as refusal:
            await JSONResponse(refusal.body, refusal.status)(scope, receive, marked)
            return

        async def again() -> Message:
            return waiting.pop() if waiting else await receive()

        await self.app(scope, again, marked)


async def _whole(receive: Receive) -> Message:
    """The body in one piece. A chunked one does not say its length beforehand."""
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > MOST_BODY_BYTES:
            raise _too_large()
        if not message.get("more_body"):
            return {"type": "http.request", "body": bytes(body)}
    raise RefusedError(400, "The request was cut short.")
