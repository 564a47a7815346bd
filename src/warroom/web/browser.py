"""The static site's transport for the game page: a route's answer, and what to keep of it.

The page keeps the games and the user's scripts, and sends what a request may need. So this side
holds nothing that would be missed if its worker died.
"""

import json
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import monotonic, time
from typing import Any
from urllib.parse import unquote

from warroom.bots.base import Bot
from warroom.errors import InputError, LimitError
from warroom.game.faults import Disqualified
from warroom.game.view import View
from warroom.maps.classic import TURBORISK_MAP
from warroom.match.offer import OwnBot
from warroom.web.browser_pictures import BrowserPictures
from warroom.web.refusal import RefusedError
from warroom.web.request import Json, Request
from warroom.web.respond import Response, refusal, respond
from warroom.web.routes import ROUTES
from warroom.web.store import Stamp, Store

HANG_LIMIT = 10
"""Seconds for one decision of a script. It is longer than a computer's, as phones are slower."""
MOST_SCRIPTS = 50


def _in_time(decide: Callable[[Bot, View], Any]) -> Callable[[Bot, View], Any]:
    """There are no threads to keep time, so the worker sends a signal a few times a second."""

    def timed(bot: Bot, view: View) -> Any:
        deadline = monotonic() + HANG_LIMIT

        def check(*_: object) -> None:
            if monotonic() > deadline:
                raise Disqualified(f"took longer than {HANG_LIMIT} s over one decision")

        signal.signal(signal.SIGALRM, check)
        try:
            return decide(bot, view)
        finally:
            signal.signal(signal.SIGALRM, signal.SIG_IGN)

    return timed


def _seated(name: str, text: str, *_: object) -> Bot:
    from warroom.bots.classes import DECISIONS
    from warroom.bots.pascal.bot import ScriptBot, script_bot

    script = script_bot(text, name)
    timed = {own: _in_time(getattr(script, own)) for own in DECISIONS if own in vars(ScriptBot)}
    bot: Bot = type(name, (script,), timed)()
    return bot


def add_script(request: Request) -> Json:
    """Checks that a file compiles, and gives the page its text to keep."""
    from warroom.bots.importing import MOST_SCRIPT_BYTES, is_script
    from warroom.bots.pascal.bot import script_bot
    from warroom.match.starting import from_base64
    from warroom.reading import decode

    name, data = request.get("name", str), from_base64(request.get("data", str))
    if not is_script(name):
        raise InputError("Only TurboRisk's scripts play here, and their names end in .trp.")
    if len(data) > MOST_SCRIPT_BYTES:
        raise LimitError(f"The script is past the limit of {MOST_SCRIPT_BYTES:,} bytes.")
    if len(request.store.offer.own_bots.keys() | {name}) > MOST_SCRIPTS:
        raise LimitError(f"There are {MOST_SCRIPTS} scripts here, which is the limit. Remove one.")
    script_bot(text := decode(data), name)
    return {"text": text}


class BrowserStore(Store):
    """Its folder is in memory, and has copies of the games that the page has asked about."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.listed: list[Json] = []
        self.summary: Json | None = None
        """That of the game which the present request has made, opened or changed."""
        self.offer.how_to_add_a_bot = (
            "If it is a TurboRisk script, add its file under “All games”, and open this game again."
        )
        self.prepare()

    def _ids(self) -> list[str]:
        return [summary["id"] for summary in self.listed]

    def _summaries(self) -> list[Json]:
        return sorted(self.listed, key=lambda summary: -summary["updated"])

    def _write_summary(self, stamp: Stamp, summary: Json) -> Json:
        self.summary = summary | {"updated": time()}
        return summary

    def record(self, id: str) -> str | None:
        with suppress(RefusedError):
            return self.download(id).decode()
        return None

    def take(self, id: str, record: str | None) -> None:
        """Make the copy what the page has, which another tab may have changed."""
        if self.record(id) != record:
            with suppress(RefusedError):
                self.delete(id)
            if record is not None:
                self._path(id).write_bytes(record.encode())

    def offer_scripts(self, scripts: dict[str, str]) -> None:
        self.offer.own_bots = {}
        for name, text in scripts.items():
            from warroom.bots.pascal.board import expect_map

            seat, expect = partial(_seated, name, text), partial(expect_map, name)
            self.offer.own_bots[name] = OwnBot("Your own TurboRisk script.", seat, expect)
            self.offer.maps.setdefault(TURBORISK_MAP.name, TURBORISK_MAP)


def _route(method: str, path: str) -> tuple[str, Json] | None:
    """The name of the route, and the values that the path gives it."""
    parts = [unquote(part) for part in path.split("/")]
    for name in ROUTES:
        wanted, _, pattern = name.rpartition(" ")
        if (wanted or "GET") == method and len(keys := pattern.split("/")) == len(parts):
            pairs = list(zip(keys, parts, strict=True))
            if all(key == part or key[0] == "{" for key, part in pairs):
                return name, {key[1:-1]: part for key, part in pairs if key[0] == "{"}
    return None


def _respond(store: BrowserStore, asked: Json, body: bytes) -> tuple[Response, Json | None]:
    if (found := _route(asked["method"], asked["path"])) is None:
        return refusal(RefusedError(404, "There is no such page here.")), None
    (name, values), before = found, asked["record"]
    request = Request(values, body if asked["is_file"] else None)
    request.store, store.listed, store.summary = store, asked["games"], None
    store.offer_scripts(asked["scripts"])
    if "id" in values:
        store.take(values["id"], before)
    response = respond(name, body=b"" if asked["is_file"] else body, request=request)
    id = store.summary["id"] if store.summary else values.get("id", "")
    if response[0] != 200 or (after := store.record(id)) == before:
        return response, None
    return response, {"id": id, "record": after, "summary": store.summary}


def answer(store: BrowserStore, question: str, body: bytes) -> str:
    """`question` has the `method` and `path`, and what is kept: `games`, `scripts` and `record`.

    The answer has the `status` and `body`, and any game that has `changed`. If pictures are
    `wanted`, the page asks again with them as `pictures`.
    """
    asked = json.loads(question)
    pictures = BrowserPictures(asked.get("pictures", {}))
    store.offer.decode_picture = pictures.decode
    (status, said), changed = _respond(store, asked, body)
    return json.dumps(
        {"status": status, "body": said, "changed": changed, "wanted": pictures.wanted}
    )
