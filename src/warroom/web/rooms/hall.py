"""All of a server's rooms. Only one server at a time may run those of a data folder."""

import asyncio
import re
import secrets
import shutil
import threading
import time
from contextvars import Context
from pathlib import Path

from filelock import FileLock, Timeout

from warroom.errors import LimitError
from warroom.maps.map import Map
from warroom.match.offer import Offer
from warroom.match.room import Room
from warroom.rules.values import Rules
from warroom.web.refusal import RefusedError
from warroom.web.rooms.folder import RoomFolder, as_data, writing
from warroom.web.rooms.loop import keep_playing
from warroom.web.rooms.table import NO_ROOM, Table

MOST_ROOMS = 200
_ID = re.compile(r"r[0-9a-f]{12}")


def new_id() -> str:
    return f"r{secrets.token_hex(6)}"


class Hall:
    """Make it on the event loop. Its methods that touch files are for a thread."""

    def __init__(self, data: Path, offer: Offer) -> None:
        self.path, self.offer = data / "rooms", offer
        self.tables: dict[str, Table] = {}
        self.damaged: dict[str, str] = {}
        """Why each room that does not open does not. Its files are left alone."""
        self.is_open = self.is_halted = False
        self._loop = asyncio.get_running_loop()
        self._tasks: set[asyncio.Task[None]] = set()
        self._lock = threading.Lock()
        self._holder = FileLock(self.path / "server.lock", thread_local=False)

    def open(self, create: bool = False) -> None:
        """Take the folder, and go on with its rooms. Nothing is written until the first room is."""
        with self._lock, writing():
            if self.is_open or not (create or self.path.is_dir()):
                return
            self.path.mkdir(0o700, parents=True, exist_ok=True)
            try:
                self._holder.acquire(blocking=False)
            except Timeout:
                message = "Another Warroom is running the rooms of this data folder."
                raise RefusedError(423, f"{message} Use that one, or stop it.") from None
            for path in self.path.iterdir():
                if _ID.fullmatch(path.name):
                    self._resume(RoomFolder(path))
            self.is_open = True

    def _resume(self, folder: RoomFolder) -> None:
        try:
            room = folder.room()
        except RefusedError as error:
            self.damaged[folder.path.name] = str(error)
            return
        room.id = folder.path.name  # so that a copy of a folder is a room of its own
        if room.clock:
            room.clock.resume(time.time())
        self._seat(room, folder)

    def _seat(self, room: Room, folder: RoomFolder) -> Table:
        table = self.tables[folder.path.name] = Table(room, folder, self.offer, self._loop)
        # An empty context, or the room would inherit the limit on work of the request that made it.
        self._loop.call_soon_threadsafe(self._run, table, context=Context())
        return table

    def _run(self, table: Table) -> None:
        self._tasks.add(task := asyncio.create_task(keep_playing(table)))
        task.add_done_callback(self._tasks.discard)

    def add(self, room: Room, rules: Rules, map: Map) -> Table:
        self.open(create=True)
        with self._lock, writing():
            if len(self.tables) + len(self.damaged) >= MOST_ROOMS:
                limit = f"There are {MOST_ROOMS} rooms, which is the limit."
                raise LimitError(f"{limit} Close one that you no longer need.")
            folder = RoomFolder(self.path / room.id)
            try:
                folder.create(rules, map)
                folder.save_room(as_data(room))
            except BaseException:
                shutil.rmtree(folder.path, ignore_errors=True)
                raise
            return self._seat(room, folder)

    def find(self, id: str) -> Table:
        if table := self.tables.get(id):
            return table
        if id in self.damaged:
            raise RefusedError(410, self.damaged[id])
        raise RefusedError(404, NO_ROOM)

    def delete(self, id: str) -> None:
        if id not in self.damaged:
            self.find(id).close()
        with self._lock, writing():
            if self.tables.pop(id, None) or self.damaged.pop(id, None):
                shutil.rmtree(self.path / id)

    def count_streams(self) -> int:
        return sum(len(table.streams) for table in list(self.tables.values()))

    def halt(self) -> None:
        """End the streams and the loops, since the server waits for every open connection."""
        self.is_halted = True
        for task in self._tasks:
            task.cancel()
        for table in list(self.tables.values()):
            for stream in table.streams:
                stream.end()

    async def stop(self) -> None:
        self.halt()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._holder.release()
