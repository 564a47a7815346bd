"""The pages' files."""

import json
from pathlib import Path

from warroom.web.calculator import editions

STATIC = Path(__file__).with_name("static")
# The worker's script comes first, so that Python starts while the page's other scripts load.
_SITE_HEAD = """\
<link rel="manifest" href="{root}manifest.webmanifest">
<script id="python" data-page="{name}" type="module" async
  src="{root}static/site/python.js"></script>"""
_SECTIONS = """\
<nav id="sections" aria-label="Sections">
  <span class="brand">
    <img src="{root}static/icon.svg" alt="" width="26" height="26"><span>Warroom</span>
  </span>
  <a data-section="odds" href="{odds}">Odds</a>
  <a data-section="board" href="{play}?edit">Real board</a>
  <a data-section="play" href="{play}">Play</a>
  <a data-section="maps" href="{play}?maps">Maps</a>
  <a id="way-out" hidden></a>
</nav>"""


def _page(name: str, offline: bool, root: str) -> str:
    """The same page for both forms. An `offline` one asks Pyodide instead of a server."""
    page = (STATIC / name / "index.html").read_text("utf-8")
    page = page.replace("<!-- site -->", _SITE_HEAD.format(root=root, name=name) if offline else "")
    odds, play = (root or "./", f"{root}play/") if offline else ("/", "/play")
    return page.replace("<!-- sections -->", _SECTIONS.format(root=root, odds=odds, play=play))


def calculator_page(*, offline: bool) -> str:
    setup = json.dumps({"editions": editions()}).replace("<", "\\u003c")
    return _page("calculator", offline, "").replace("{{setup}}", setup)


def play_page(*, offline: bool) -> str:
    return _page("play", offline, "../")
