"""Lets a request into a room by its key. A route that does not say who may use it is refused."""

import logging
from functools import partial

import fastapi
from anyio import to_thread

from warroom.match.room import Guest, digest
from warroom.web.owner import Owner, bearer
from warroom.web.rates import Rate
from warroom.web.refusal import RefusedError
from warroom.web.rooms.hall import Hall
from warroom.web.rooms.routes import Visit
from warroom.web.rooms.streams import Stream, StreamReply
from warroom.web.rooms.table import WRONG_KEY, SeatStore, Table
from warroom.web.routes import IN_ROOMS
from warroom.web.store import Store

MOST_STREAMS = 800
"""Each is an open file, of which a process may usually have 1,024."""
KEPT_FOR_PLAYERS = 200
"""Of those streams, so many are never given to watchers."""

_NO_KEY = "This needs a key to the room. Join it by its invite, or open your private link."


def _expect_allowed(need: str, table: Table, guest: Guest) -> None:
    is_over = table.room.stage == "over"
    is_allowed, refusal = {
        "guest": (True, ""),
        "seat": (guest.seat is not None, "This key holds no seat, so it cannot move."),
        "host": (guest.is_host, "Only the room's host can do that."),
        "advice": (table.room.advice or is_over, "This room is played without advice."),
        "ended": (is_over, "That holds everyone's secrets, so it must wait for the game's end."),
    }.get(need, (False, "That cannot be done in a room."))
    if not is_allowed:
        raise RefusedError(403, refusal)


class Doorman:
    def __init__(self, store: Store, owner: Owner) -> None:
        self.hall, self._owner = Hall(store.folder, store.offer), owner
        self._requests = Rate("requests", burst=12_000, a_minute=12_000)
        self._watchers_requests = Rate("requests", burst=1_200, a_minute=1_200)
        self._rates = {
            "POST rooms/{id}/chat": Rate("lines of chat", burst=30, a_minute=30),
            "POST rooms/{id}/code": Rate("QR codes", burst=60, a_minute=60),
        }

    async def start(self) -> None:
        """The server is still of use if its rooms cannot be opened."""
        try:
            await to_thread.run_sync(self.hall.open)
        except RefusedError as error:
            logging.getLogger("uvicorn.error").warning(error)

    async def admit(self, name: str, http: fastapi.Request) -> Visit:
        """The request for a route, before its body is read. Whoever may not ask is refused."""
        visit, need = Visit(dict(http.path_params)), IN_ROOMS.get(name, "")
        visit.hall = self.hall
        if not self.hall.is_open:  # the first room is yet to come, or another server had them
            await to_thread.run_sync(self.hall.open)
        id = visit.values.get("id", "")
        if need == "owner" or (name == "DELETE rooms/{id}" and self._is_owners(id, http)):
            self._owner.expect(http)
            return visit
        if need == "invite":
            visit.table = self.hall.find(id)
            return visit
        if not (key := bearer(http.headers)):
            raise RefusedError(401, _NO_KEY)
        visit.table = table = self.hall.find(id)
        guest = table.room.guest(digest(key))
        if guest is None and self._owner.has_key(http.headers):
            guest = table.room.guest(table.room.host)
        if guest is None:
            raise RefusedError(401, WRONG_KEY)
        expect_allowed = partial(_expect_allowed, need, table, guest)
        expect_allowed()
        (self._watchers_requests if guest.is_watcher else self._requests).spend(guest.digest)
        if rate := self._rates.get(name):
            rate.spend(guest.digest)
        visit.guest, visit.store = guest, SeatStore(table, guest, expect_allowed)
        return visit

    def _is_owners(self, id: str, http: fastapi.Request) -> bool:
        """A damaged room has no host, and a server for one computer has no key to send."""
        return id in self.hall.damaged or not (bearer(http.headers) or self._owner.needs_key)

    async def stream(self, visit: Visit, query: str, headers: dict[str, str]) -> StreamReply:
        visit.read_query(query, ("since", "page"))
        most = MOST_STREAMS - KEPT_FOR_PLAYERS * visit.guest.is_watcher
        if self.hall.count_streams() >= most or self.hall.is_halted:
            message = f"The server is at its limit of {most} streams. Try again soon."
            raise RefusedError(503, "The server is stopping." if self.hall.is_halted else message)
        table, stream = visit.table, Stream(visit.guest, visit.flag("page"), visit.since)
        try:
            await table.run(partial(table.follow, stream))
        except BaseException:
            table.unfollow(stream)
            raise
        return StreamReply(stream, headers, partial(table.unfollow, stream))
