"""Starting the server, and telling the user where it is."""

import contextlib
import ipaddress
import socket
import threading
import webbrowser
from errno import EACCES, EADDRINUSE

import psutil
import segno
import uvicorn
from fastapi import FastAPI

from warroom.errors import InputError
from warroom.reading import quote, read_count
from warroom.show.words import printable

USUAL_PORT = 8642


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


def network_addresses(bound: str) -> list[str]:
    """Where other devices can reach a socket bound to this address, likeliest first."""
    address = ipaddress.ip_address(bound)
    if not address.is_unspecified:
        return [] if address.is_loopback else [bound]
    family = socket.AF_INET if address.version == 4 else socket.AF_INET6
    found = [
        ipaddress.ip_address(entry.address)
        for entries in psutil.net_if_addrs().values()
        for entry in entries
        if entry.family == family
    ]
    usable = [str(one) for one in found if not one.is_loopback and not one.is_link_local]
    return sorted(usable, key=lambda text: not text.startswith("192.168."))


def _url(host: str, port: int, path: str) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}{path}"


def announce(bound: str, port: int, path: str, note: str = "") -> str:
    """Print where the page is, and return its address on this machine."""
    here = _url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound, bound), port, path)
    print(f"Warroom is at {here}  (Ctrl-C stops it)")
    if note:
        print(printable(note))
    if urls := [_url(address, port, path) for address in network_addresses(bound)]:
        print(f"Anyone on your network can use it at {' or '.join(urls)}")
        with contextlib.suppress(UnicodeEncodeError):
            segno.make(urls[0]).terminal(compact=True)
    print(flush=True)
    return here


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """A request may be waiting for a bot's program, which could have minutes to answer."""
        from warroom.bots.protocol import bench

        bench.interrupt_all()
        await super().shutdown(sockets)


def serve(
    app: FastAPI, host: str, port: str | None, path: str, open_page: bool, note: str = ""
) -> None:
    number = None if port is None else read_count(port, "The port", 65_535)
    with _bind(host, number) as listener:
        # asyncio sets this only on sockets that it made itself; without it, replies wait 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        url = announce(listener.getsockname()[0], listener.getsockname()[1], path, note)
        if open_page:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=3)
        _Server(config).run([listener])
