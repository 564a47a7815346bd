"""Keeps other sites away from the game page's routes."""

import ipaddress
import socket
from collections.abc import Collection, Mapping
from urllib.parse import urlsplit

from warroom.web.refusal import RefusedError


def names_for(host: str) -> set[str]:
    """The names that may lead to a server listening on `host`."""
    names = {"localhost", host.lower()}
    if host.lower() not in ("localhost", "127.0.0.1", "::1"):
        machine = socket.gethostname().lower()
        names |= {machine, f"{machine.partition('.')[0]}.local"}
    return names


def _is_our_host(host: str, names: Collection[str]) -> bool:
    """Any IP address will do, because another site can only point a name at this server."""
    try:
        name = (urlsplit(f"//{host}").hostname or "").removesuffix(".")
        return bool(name) and (name in names or bool(ipaddress.ip_address(name)))
    except ValueError:
        return False


def _is_origin_of(host: str, origin: str) -> bool:
    try:
        return urlsplit(origin)[:2] in (("http", host), ("https", host))
    except ValueError:
        return False


def check_sender(headers: Mapping[str, str], names: Collection[str]) -> None:
    """Refuse a request that a browser has sent for anything but Warroom's own page."""
    host = headers.get("host", "").lower()
    if not _is_our_host(host, names):
        message = "Games are not served under this name. Use the address that Warroom printed."
        raise RefusedError(403, message)
    same_origin = _is_origin_of(host, headers.get("origin", f"http://{host}").lower())
    if not same_origin or headers.get("sec-fetch-site", "none") not in ("same-origin", "none"):
        raise RefusedError(403, "Only Warroom's own page may use its games.")
