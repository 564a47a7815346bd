"""The routes that make one saved game from another: by a link, or to play on against bots."""

from contextlib import suppress
from hashlib import sha256

from warroom.match import fog, starting
from warroom.screens.real_board.playing import against_bots
from warroom.web.refusal import RefusedError
from warroom.web.request import Json, Request
from warroom.web.store import ID_DIGITS


def record(request: Request) -> Json:
    with request.store.match(request.get("id", str)) as match:
        fog.expect_lifted(match)
        return {"record": match.game.record()}


def shared(request: Request) -> Json:
    """The game of a link, which was shared from the game `id`.

    That is the answer if it is here and has not moved on. A copy is named after the link's
    record, so that opening the link again finds it.
    """
    text = request.get("record", str)
    with suppress(RefusedError), request.store.match(request.get("id", str)) as match:
        if match.game.record() == text:
            return {"id": match.id}
    data = text.encode("utf-8", "replace")
    game, _ = starting.uploaded(data)
    return {"id": request.store.add(game, sha256(data).hexdigest()[:ID_DIGITS])}


def play_on(request: Request) -> Json:
    with request.store.match(request.get("id", str)) as match:
        game = against_bots(match)
    return {"id": request.store.add(game)}
