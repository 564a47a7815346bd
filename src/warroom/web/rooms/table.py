"""A room while the server runs: its game in memory, its files, and the streams that follow it."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from anyio import CapacityLimiter, to_thread

from warroom.errors import InputError
from warroom.game.seal import seal
from warroom.match import limits, starting
from warroom.match.match import Match
from warroom.match.offer import Offer
from warroom.match.room import Guest, Room
from warroom.web.rates import Rate
from warroom.web.refusal import RefusedError
from warroom.web.rooms import news
from warroom.web.rooms.folder import RoomFolder, as_data, from_data, writing
from warroom.web.rooms.streams import Stream
from warroom.web.store import Store

AWAY_SECONDS = 20
"""Someone with no stream is marked as away so long after their last request."""
STREAMS_A_KEY = 4
"""A further stream ends the oldest, which is usually one that a phone has dropped."""
NO_ROOM = "There is no such room here. It may have been closed."
WRONG_KEY = "That key opens nothing in this room. Its seat may have been handed to someone else."

_T = TypeVar("_T")


class Table:
    """Read or change `room` and `match` only within `changing`, on one of the room's threads."""

    def __init__(
        self, room: Room, folder: RoomFolder, offer: Offer, loop: asyncio.AbstractEventLoop
    ) -> None:
        self.room, self.folder, self.offer = room, folder, offer
        self.streams: list[Stream] = []
        self.seen: dict[str, float] = {}
        """When each key was last used, by its digest."""
        self.used = time.time()
        self.trouble: str | None = None
        """Why the bots and the clock have stopped, if they have."""
        self.is_closed = False
        self.bot_must_move = False
        self.knocks = Rate("requests with this invite", burst=300, a_minute=300)
        self.woken = asyncio.Event()
        self._loop = loop
        self._threads = CapacityLimiter(1)
        self._lock = threading.Lock()
        self._match: Match | None = None
        self._is_recording = False
        self._flushed = 0
        """The game's `changes` that are safely on disk."""
        self._saved = as_data(room)
        self._published: object = None

    async def run(self, work: Callable[[], _T]) -> _T:
        """Each room has its own thread, so that those who wait for it hold up no other room."""
        return await to_thread.run_sync(work, limiter=self._threads)

    def wake(self) -> None:
        """Have the room's loop look at it again. Any thread may call this."""
        self._loop.call_soon_threadsafe(self.woken.set)

    @property
    def has_match_in_memory(self) -> bool:
        return self._match is not None

    @property
    def match(self) -> Match:
        if self.room.stage == "lobby":
            raise RefusedError(409, "The game has not begun.")
        if self._match is None:
            self._match = Match(self.room.id, self.folder.game(self.room), self.offer)
            self._is_recording, self._flushed = False, self._match.changes
            if self.room.stage == "playing":
                self._seat_everyone(self._match)
        return self._match

    def _seat_everyone(self, match: Match) -> None:
        """The room's file decides who plays each seat, and the game's notes follow it."""
        notes, seats = match.game.notes, self.room.seats
        for number, seat in enumerate(seats):
            if notes["bots"][number] != seat.bot:
                match.seat_bot(number, seat.bot)
                self._is_recording = False
            if seat.name and seat.name != match.game.players[number]:
                match.rename(number, seat.name)
                self._is_recording = False
        if (colours := [seat.colour for seat in seats]) != notes.get("colours"):
            notes["colours"], self._is_recording = colours, False

    def forget_match(self) -> None:
        with self._lock:
            self._match = None

    def save_game(self) -> None:
        """Write the game whole. From then on it adds each move to its file."""
        self.match.game.save(self.folder.game_path(self.room.game))
        self._is_recording = True

    def begin_change(self) -> None:
        """Call this before any move."""
        limits.check_size(self.match.game)
        limits.check_bytes(self.folder.game_path(self.room.game).stat().st_size)
        if not self._is_recording:
            self.save_game()

    def _start(self) -> None:
        room, seats = self.room, self.room.seats
        game = starting.new_game([(s.name, s.bot) for s in seats], *self.folder.board(), None)
        for seat, name in zip(seats, game.players, strict=True):
            seat.name = name
        room.begin(seal(game))
        self._match = Match(room.id, game, self.offer)
        self._seat_everyone(self._match)
        self.save_game()
        self._flushed = 0

    def settle(self) -> None:
        """Bring the stage, the clock and the files up to date, and only then tell anyone."""
        room = self.room
        if room.stage == "lobby" and not room.open_seats:
            self._start()
        if room.stage == "lobby":
            self._match = None
        elif room.stage == "playing":
            self._seat_everyone(match := self.match)
            if match.changes != self._flushed:
                self.folder.flush_game(room.game)
                self._flushed, self.trouble = match.changes, None
            if match.game.over:
                room.end()
            if room.clock:
                person = match.game.player if match.waiting == "person" else None
                room.clock.follow(match.game.turns, person, time.time())
            self.bot_must_move = match.waiting == "bot"
        if (data := as_data(room)) != self._saved:
            self.folder.save_room(data)
            self._saved = data
        self.publish()

    def publish(self) -> None:
        for stream in self.streams:
            if stream.is_open and self.room.guest(stream.guest.digest) is None:
                stream.end()
        self.streams = [stream for stream in self.streams if stream.is_open]
        changes = self._match and self._match.changes
        state = changes, self._saved, self.away(), self.trouble, tuple(self.streams)
        if state != self._published:
            self.wake()
            news.tell_everyone(self)
            self._published = state

    @contextmanager
    def changing(self, guest: Guest | None = None) -> Iterator[None]:
        """What is done within is on disk by its end. After a failure, the files are the truth."""
        with self._lock, writing():
            if self.is_closed:
                raise RefusedError(404, NO_ROOM)
            if guest is not None:
                if self.room.guest(guest.digest) is None:  # it died while the request waited
                    raise RefusedError(401, WRONG_KEY)
                self.seen[guest.digest] = self.used = time.time()
            try:
                yield
                self.settle()
            except BaseException as error:
                self._go_back(isinstance(error, InputError | RefusedError))
                raise

    def _go_back(self, is_refusal: bool) -> None:
        is_same_room = as_data(self.room) == self._saved
        is_same_game = self._match is None or self._match.changes == self._flushed
        if not (is_refusal and is_same_room and is_same_game):
            self.room, self._match = from_data(self._saved), None
            self.wake()

    def close(self) -> None:
        with self._lock:
            self.is_closed = True
            for stream in self.streams:
                stream.end()
        self.wake()

    def follow(self, stream: Stream) -> None:
        with self.changing(stream.guest):
            own = [old for old in self.streams if old.guest == stream.guest and old.is_open]
            if len(own) >= STREAMS_A_KEY:
                own[0].end()
            self.note_back(stream.guest)
            self.streams = [*self.streams, stream]

    def unfollow(self, stream: Stream) -> None:
        """This takes no lock, since the event loop calls it. The room's loop does the rest."""
        stream.is_open = False
        self.seen[stream.guest.digest] = self.used = time.time()
        self.wake()

    def note_back(self, guest: Guest) -> None:
        if guest.seat is not None and self.room.seats[guest.seat].is_late:
            self.room.seats[guest.seat].is_late = False
            if self.room.clock and not self.room.clock.turn:
                self.room.clock.start_afresh(guest.seat, time.time())

    def begin_move(self, guest: Guest) -> None:
        """A defender's mark stays, since its going would tell everyone of a battle in the fog."""
        self.begin_change()
        if guest.seat == self.match.game.mover:
            self.note_back(guest)

    def following(self) -> set[str]:
        return {stream.guest.digest for stream in self.streams if stream.is_open}

    def watching(self) -> int:
        return len(self.following() & self.room.watchers.keys())

    def going_away(self) -> dict[int, float]:
        """When each person with no stream will be away, or became so, by seat."""
        following = self.following()
        return {
            number: self.seen.get(seat.digest, 0) + AWAY_SECONDS
            for number, seat in enumerate(self.room.seats)
            if seat.digest is not None and seat.digest not in following
        }

    def away(self) -> set[int]:
        now = time.time()
        late = {number for number, seat in enumerate(self.room.seats) if seat.is_late}
        return late | {number for number, when in self.going_away().items() if when <= now}


class SeatStore(Store):
    """Stands in for the store of games, so that the game page's routes get one seat's match."""

    def __init__(self, table: Table, guest: Guest, expect_allowed: Callable[[], None]) -> None:
        # Store.__init__ is not called: it has no folder, so it cannot reach the owner's games.
        self.table, self.guest, self.offer = table, guest, table.offer
        self.expect_allowed = expect_allowed
        """Checked again under the lock, since a rematch may begin while a request waits."""

    @contextmanager
    def match(self, id: str) -> Iterator[Match]:
        with self.table.changing(self.guest):
            self.expect_allowed()
            yield self.table.match.at_seat(self.guest.seat)

    def begin_change(self, match: Match) -> None:
        match.expect_person()
        self.table.begin_move(self.guest)

    def save(self, match: Match) -> None:
        self.table.save_game()

    def download(self, id: str) -> bytes:
        with self.match(id) as match:
            return match.game.record().encode()
