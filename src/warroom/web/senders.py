"""Keeps other sites away from the game page's routes."""

import ipaddress
import re
import socket
from collections.abc import Collection, Mapping
from contextlib import suppress
from urllib.parse import urlsplit

from warroom.errors import InputError
from warroom.reading import quote
from warroom.web.refusal import RefusedError

_URL = re.compile(r"(https?)://([a-z0-9._-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?/?")
_USUAL_PORTS = {"http": 80, "https": 443}


def read_url(text: str) -> str:
    """The address of a proxy, written as a browser writes the origin of its pages."""
    found = _URL.fullmatch(text.strip().lower())
    with suppress(ValueError):
        if found:
            scheme, name, port = found[1], found[2], urlsplit(found[0]).port
            is_usual = port in (None, _USUAL_PORTS[scheme])
            return f"{scheme}://{name}" if is_usual else f"{scheme}://{name}:{port}"
    raise InputError(
        f"Give an address such as https://risk.example.org, with no path, not {quote(text)}.",
        argument="url",
    )


def names_for(host: str, url: str | None = None) -> set[str]:
    """The names that may lead to a server listening on `host`, perhaps behind a proxy at `url`."""
    names = {"localhost", host.lower()}
    if url:
        names.add(urlsplit(url).hostname or "")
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


def check_sender(
    headers: Mapping[str, str], names: Collection[str], url: str | None = None
) -> None:
    """Refuse a request that a browser has sent for anything but Warroom's own page."""
    host = headers.get("host", "").lower()
    if not _is_our_host(host, names):
        raise RefusedError(
            403,
            "Games are not served under this name. Use the address that Warroom printed, or start "
            "it with --url and this address.",
        )
    origin = headers.get("origin", f"http://{host}").lower()
    same_origin = origin == url or _is_origin_of(host, origin)
    if not same_origin or headers.get("sec-fetch-site", "none") not in ("same-origin", "none"):
        raise RefusedError(403, "Only Warroom's own page may use its games.")
