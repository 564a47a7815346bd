"""The pages' files."""

import json
from pathlib import Path

from warroom.web.calculator import editions

STATIC = Path(__file__).with_name("static")


def calculator_page(*, offline: bool) -> str:
    """The same page for both forms. An `offline` one asks Pyodide instead of a server."""
    setup = json.dumps({"offline": offline, "editions": editions()}).replace("<", "\\u003c")
    page = (STATIC / "calculator" / "index.html").read_text("utf-8")
    manifest = '<link rel="manifest" href="manifest.webmanifest">' if offline else ""
    page = page.replace("<!-- play -->", "" if offline else '<a href="/play">Play a game</a>.')
    return page.replace("{{setup}}", setup).replace("<!-- manifest -->", manifest)


def play_page() -> str:
    return (STATIC / "play" / "index.html").read_text("utf-8")
