"""Starting the server, and telling the user where it is."""

import contextlib
import socket
import sys
import threading
import webbrowser
from errno import EACCES, EADDRINUSE
from functools import partial
from typing import cast

import uvicorn
from fastapi import FastAPI

from warroom.errors import InputError
from warroom.reading import quote, read_count
from warroom.web.addresses import links_for_others
from warroom.web.welcome import announce

USUAL_PORT = 8642
_UNHEARD_MS = 30_000


def _bind(host: str, port: int | None) -> socket.socket:
    """Without a port, the usual one, or any that is free."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with contextlib.suppress(OSError):
            if port is None:
                return socket.create_server((host, USUAL_PORT), family=family)
        return socket.create_server((host, port or 0), family=family)
    except (OSError, UnicodeError, TypeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(
            f"Cannot listen on {quote(host)}, port {port or USUAL_PORT}: {reason}. Try another.",
            argument="port" if getattr(error, "errno", 0) in (EADDRINUSE, EACCES) else "host",
        ) from None


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """A request may be waiting for a bot's program, which could have minutes to answer."""
        from warroom.bots.protocol import bench

        bench.interrupt_all()
        cast(FastAPI, self.config.app).state.halt_rooms()
        await super().shutdown(sockets)


def serve(
    app: FastAPI, host: str, port: str | None, path: str, open_page: bool, note: str = ""
) -> None:
    number = None if port is None else read_count(port, "The port", 65_535)
    with _bind(host, number) as listener:
        # asyncio sets this only on sockets that it made itself; without it, replies wait 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if sys.platform == "linux":  # or a phone that has gone would seem present for 15 minutes
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNHEARD_MS)
        bound, number = listener.getsockname()[:2]
        app.state.links_for_others = partial(links_for_others, bound, number, app.state.url)
        link = announce(app.state.owner, bound, number, app.state.url, path, note)
        if open_page:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=3)
        _Server(config).run([listener])
