"""Who may use the saved games and open rooms: whoever has the key that the server printed."""

import ipaddress
import os
import re
import secrets
from collections.abc import Mapping
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from warroom.errors import InputError
from warroom.web.rates import Rate
from warroom.web.refusal import RefusedError

KEY_VARIABLE = "WARROOM_KEY"
SHORTEST_SAFE_KEY = 20
_KEY = re.compile(r"[!-~]{1,200}")
_PROXY_HEADER = re.compile(r"forwarded|via|x-forwarded-.*|x-original-.*|.*-ip|cdn-loop")
_NO_KEY = "This needs the owner’s key. Open the link that Warroom printed when it started."
_WRONG_KEY = (
    "That is not the owner’s key. Open the link that Warroom printed when it last started, "
    f"or use {KEY_VARIABLE} if you set it."
)
_PROXIED = (
    "This server was started for its own computer only, and this request came through a proxy. "
    "Start it with --url and the proxy’s address."
)


def bearer(headers: Mapping[str, str]) -> str:
    """The key that a request carries, or an empty text. No key is read from anywhere else."""
    scheme, _, key = headers.get("authorization", "").partition(" ")
    return key.strip() if scheme.lower() == "bearer" else ""


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _is_passed_on(http: HTTPConnection) -> bool:
    """Proxies add headers, keep the address that was typed, or fall back to HTTP 1.0."""
    if http.scope["http_version"] == "1.0" or any(map(_PROXY_HEADER.fullmatch, http.headers)):
        return True
    try:
        host = urlsplit(f"//{http.headers.get('host', '')}").hostname or ""
    except ValueError:
        return True
    return not is_loopback(host.removesuffix("."))


def _chosen_key() -> str:
    key = os.environ.get(KEY_VARIABLE, "").strip()
    if key and not _KEY.fullmatch(key):
        raise InputError(
            f"{KEY_VARIABLE} takes up to 200 ASCII letters, digits and signs, with no spaces."
        )
    return key


class Owner:
    """The owner of a server that listens on `host`, perhaps behind a proxy at `url`.

    The address that a request comes from counts for nothing, since a proxy makes everyone local.
    """

    def __init__(self, host: str, url: str | None = None) -> None:
        chosen = _chosen_key()
        self.key = chosen or secrets.token_urlsafe(24)
        self.chose_key = bool(chosen)
        self.needs_key = bool(chosen or url) or not is_loopback(host)
        self.has_short_key = len(self.key) < SHORTEST_SAFE_KEY
        self._wrong_keys = Rate("wrong keys", burst=100, a_minute=10)

    def has_key(self, headers: Mapping[str, str]) -> bool:
        """Whether the request carries the key itself, which an unlocked server does not ask for."""
        if not (given := bearer(headers)):
            return False
        # Only a short key has its tries limited, because the limit lets anyone lock the owner out.
        if self.has_short_key:
            self._wrong_keys.spend("anyone", 0)
        if secrets.compare_digest(given.encode(), self.key.encode()):
            return True
        if self.has_short_key:
            self._wrong_keys.spend("anyone")
        return False

    def expect(self, http: HTTPConnection) -> None:
        """Refuse a request that is not the owner's. `needs` tells the page to ask for the key."""
        if not self.needs_key:
            if _is_passed_on(http):
                raise RefusedError(401, _PROXIED)
        elif not self.has_key(http.headers):
            raise RefusedError(401, _WRONG_KEY if bearer(http.headers) else _NO_KEY, needs="key")
