"""A real server with many rooms in play: python benchmarks/rooms.py [--seconds 20] [--rooms 100]

It times each move from its sending to its arrival in the stream of each other seat. The client is
one process on the same machine, and speaks HTTP by hand so as to leave the cores to the server.
"""

import argparse
import asyncio
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

import psutil
from timing import duration, header, row

import warroom

SEATS = 4
RULES = "conquer-club"
"""It has no set-up, so every move is one of a turn."""
PAUSE = 0.5, 1.5
"""The seconds from one move in a room to the next, drawn evenly, at a pace of 1."""
WARM_UP_SECONDS = 3
THINKING_ROOMS = 4
_VERSION = re.compile(rb'"version":(\d+)')
_GAME = re.compile(rb'"game":(\d+)')
Json = dict[str, Any]


@contextmanager
def server() -> Iterator[tuple[psutil.Process, int]]:
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "warroom", "play", "--no-open", "--port=0", "--data", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                port = int(re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())[1])
                yield psutil.Process(process.pid), port
            finally:
                process.kill()


class Connection:
    """One that is kept alive, and made again if the server has closed it, as a browser's is."""

    def __init__(self, port: int, key: str | None = None) -> None:
        self.port, self.key, self.reader, self.writer = port, key, None, None

    async def _send(self, path: str, body: Json | None) -> bytes:
        if self.reader is None or self.reader.at_eof():
            if self.writer:
                self.writer.close()
            opening = asyncio.open_connection("127.0.0.1", self.port, limit=2**22)
            self.reader, self.writer = await opening
        data = "" if body is None else json.dumps(body)
        lines = [
            f"{'GET' if body is None else 'POST'} /api/{path} HTTP/1.1",
            f"Host: 127.0.0.1:{self.port}",
            "Content-Type: application/json",
            f"Content-Length: {len(data)}",
            *[f"Authorization: Bearer {self.key}"] * bool(self.key),
        ]
        self.writer.write("\r\n".join([*lines, "", data]).encode())
        try:
            head = await self.reader.readuntil(b"\r\n\r\n")
        except (asyncio.IncompleteReadError, ConnectionResetError):  # it closed just as we asked
            self.reader = None
            return await self._send(path, body)
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"{path} {data}: {head[9:12]} {await self.reader.read(500)}")
        return head

    async def ask_bytes(self, path: str, body: Json | None = None) -> bytes:
        head = await self._send(path, body)
        return await self.reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))

    async def ask(self, path: str, body: Json | None = None) -> Json:
        return json.loads(await self.ask_bytes(path, body))

    async def events(self, path: str) -> AsyncIterator[bytes]:
        """The server writes each event as one chunk."""
        await self._send(path, None)
        while size := int(await self.reader.readline(), 16):
            chunk = await self.reader.readexactly(size + 2)
            if chunk.startswith(b"data: "):
                yield chunk[len(b"data: ") :]
        raise RuntimeError(f"The stream {path} has ended.")


def programs_move(state: Json, chance: random.Random) -> Json:
    """Any legal move, but an attack is followed by another four times in five."""
    attacks = [move for move in state["legal"] if move["move"] == "attack"]
    return chance.choice(attacks if attacks and chance.random() < 0.8 else state["legal"])


def pages_move(state: Json) -> Json:
    """A plain player's: it attacks for as long as the odds on the page are good."""
    best = max(state["attacks"], key=lambda attack: attack["win"], default={"win": 0})
    if state["may_trade"]:
        return {"move": "trade", "cards": state["sets"][0]["cards"]}
    if state["places"]:
        return {"move": "place", "territory": max(state["places"], key=state["armies"].__getitem__)}
    if state["occupy"]:
        return {"move": "occupy", "armies": state["occupy"]["advised"]}
    if best["win"] > 0.6:
        return {"move": "attack", "source": best["source"], "target": best["target"]}
    if state["fortify_advice"]:
        return {"move": "fortify", **state["fortify_advice"]}
    return {"move": "end-turn"}


class Room:
    """Four people, each with an open stream. A game that ends is followed by a rematch."""

    def __init__(self, port: int, as_pages: bool, seed: int) -> None:
        self.port, self.as_pages, self.chance = port, as_pages, random.Random(seed)
        self.delays: list[float] = []
        self.latest = [b""] * SEATS
        self.moments = [(0, 0)] * SEATS
        """The game's number and the version that each seat has."""
        self.arrived = [0.0] * SEATS
        self.news = asyncio.Event()

    async def open(self, tasks: asyncio.TaskGroup, most_moves: int) -> None:
        self.host = Connection(self.port)
        room = await self.host.ask("rooms", {"seats": [None] * SEATS, "rules": RULES})
        self.id, self.seats = room["id"], []
        for seat in range(SEATS):
            asked = {"invite": room["invite"], "name": f"Player {seat}", "seat": seat}
            joined = await self.host.ask(f"rooms/{self.id}/join", asked)
            self.seats.append(Connection(self.port, joined["key"]))
        self.host.key = room["key"]
        await self._hurry(self.chance.randint(0, most_moves))
        for seat in range(SEATS):
            tasks.create_task(self._follow(seat))
        await self._all_past((0, 0))

    async def _hurry(self, moves: int) -> None:
        """A long game costs more than a new one, so the rooms begin at all stages of play."""
        seat, state = 0, await self.seats[0].ask(f"rooms/{self.id}")
        for _ in range(moves):
            if state["outcome"]:
                break
            if state["to_move"] != seat:
                seat = state["to_move"]
                state = await self.seats[seat].ask(f"rooms/{self.id}")
            asked = {"version": state["version"], "move": programs_move(state, self.chance)}
            state = await self.seats[seat].ask(f"rooms/{self.id}/moves", asked)

    async def _follow(self, seat: int) -> None:
        stream = Connection(self.port, self.seats[seat].key)
        async for event in stream.events(f"rooms/{self.id}/events" + "?page=1" * self.as_pages):
            now, moment = time.perf_counter(), (_GAME.search(event), _VERSION.search(event))
            moment = tuple(int(found[1]) if found else -1 for found in moment)
            if moment > self.moments[seat]:
                self.latest[seat], self.moments[seat], self.arrived[seat] = event, moment, now
                self.news.set()

    async def _all_past(self, moment: tuple[int, int]) -> None:
        """A move that does not arrive fails the run, so none is left out of the figures."""
        async with asyncio.timeout(30):
            while min(self.moments) <= moment:
                await self.news.wait()
                self.news.clear()

    def _state(self, seat: int) -> Json:
        news = json.loads(self.latest[seat])
        return news["state"] if self.as_pages else news

    async def play(self, pace: float) -> None:
        due, seat = time.perf_counter() + self.chance.random(), 0
        while True:
            await asyncio.sleep(due - time.perf_counter())
            due += self.chance.uniform(*PAUSE) / pace
            state, before = self._state(seat), self.moments[seat]
            if state["over" if self.as_pages else "outcome"]:
                await self.host.ask_bytes(f"rooms/{self.id}/rematch", {})
                await self._all_past(before)
                continue
            if (mover := state["player" if self.as_pages else "to_move"]) != seat:
                seat, state = mover, self._state(mover)
            path = f"play/games/{self.id}/move" if self.as_pages else f"rooms/{self.id}/moves"
            move = pages_move(state) if self.as_pages else programs_move(state, self.chance)
            sent = time.perf_counter()
            await self.seats[seat].ask_bytes(path, {"version": state["version"], "move": move})
            await self._all_past(before)
            self.delays += [when - sent for n, when in enumerate(self.arrived) if n != seat]


async def upload(owner: Connection, seed: int, turns: int | None = None) -> Json:
    game = warroom.Game(SEATS, rules=RULES, seed=seed).run("greedy", turns=turns)
    game.notes["bots"] = [None, "greedy", "greedy", "greedy"]
    return await owner.ask("play/games/open", {"record": game.record()})


async def review_games(port: int, done: Counter[str]) -> None:
    owner = Connection(port)
    for seed in count():
        path, start = f"play/games/{(await upload(owner, seed))['id']}", "0"
        moves = (await owner.ask(f"{path}/review"))["moves"]
        while start:
            piece = await owner.ask(f"{path}/verdicts/{moves}/{start}")
            start = piece["next"]
            done["turns reviewed"] += len(piece["turns"])


async def ask_for_hints(port: int, done: Counter[str]) -> None:
    owner = Connection(port)
    state = await upload(owner, 1, turns=2 * SEATS)
    while True:
        await owner.ask(f"play/games/{state['id']}/hint", {"version": state["version"]})
        done["hints"] += 1


async def watch_field_marshals(port: int, done: Counter[str]) -> None:
    while True:
        host = Connection(port)
        room = await host.ask("rooms", {"seats": ["field-marshal"] * SEATS, "rules": RULES})
        host.key = room["key"]
        async for event in host.events(f"rooms/{room['id']}/events"):
            state = json.loads(event)
            done["turns of field-marshal"] += bool(state["events"])
            if state["outcome"]:
                break


class FinishedError(Exception):
    """Ends all the tasks of a run."""


def megabytes(processes: list[psutil.Process]) -> str:
    return f"{sum(process.memory_info().rss for process in processes) / 1e6:.0f}"


async def measure(name: str, process: psutil.Process, port: int, asked: argparse.Namespace) -> str:
    """Print a row, and return a line about memory and other work."""
    done, memory, seconds = Counter[str](), [], asked.seconds
    rooms = [Room(port, "pages" in name, seed) for seed in range(asked.rooms)]
    try:
        async with asyncio.TaskGroup() as tasks:
            for room in rooms:
                await room.open(tasks, asked.head_start)
            for room in rooms:
                tasks.create_task(room.play(asked.pace))
            if "busy" in name:
                for work in (review_games, ask_for_hints, *[watch_field_marshals] * THINKING_ROOMS):
                    tasks.create_task(work(port, done))
            await asyncio.sleep(WARM_UP_SECONDS)
            done.clear()
            for room in rooms:
                room.delays.clear()
            spent = -sum(process.cpu_times()[:2])
            for _ in range(10):
                await asyncio.sleep(seconds / 10)
                memory.append(megabytes([process]))
            spent += sum(process.cpu_times()[:2])
            raise FinishedError
    except* FinishedError:
        pass
    delays = [delay for room in rooms for delay in room.delays]
    moves, points = len(delays) // (SEATS - 1), statistics.quantiles(delays, n=100)
    times = points[49], points[94], points[98], max(delays), spent / moves
    row(name, f"{moves / seconds:.0f}", *map(duration, times))
    told = f"{name}: the server's MB after each tenth of the run were {', '.join(memory)}."
    if workers := process.children():
        told += f" {len(workers)} workers took {megabytes(workers)} MB, and made "
        told += ", ".join(f"{number} {what}" for what, number in done.items()) + "."
    return told


async def time_owners_games(port: int) -> None:
    """The games are asked for in turn, which is the worst order for what is kept in memory."""
    owner, ids = Connection(port), []
    header("The owner's games in use", "Median time for a game's state")
    for games in (8, 30, 100):
        ids += [(await upload(owner, seed, turns=24))["id"] for seed in range(len(ids), games)]
        times = []
        for number in range(1000):
            began = time.perf_counter()
            await owner.ask_bytes(f"play/games/{ids[number % games]}")
            times.append(time.perf_counter() - began)
        row(games, duration(statistics.median(times)))


def main() -> None:
    kinds = ["programs", "pages", "programs-busy", "pages-busy", "games"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20, help="for each kind of run")
    parser.add_argument("--rooms", type=int, default=100)
    parser.add_argument("--pace", type=float, default=1, help="the moves a second in each room")
    parser.add_argument("--head-start", type=int, default=400, help="the most moves before timing")
    parser.add_argument("--only", nargs="+", choices=kinds, default=kinds)
    asked, notes = parser.parse_args(), []
    header("Run", "Moves a second", "Median", "95th", "99th", "Longest", "Server's CPU a move")
    for name in [name for name in asked.only if name != "games"]:
        with server() as (process, port):
            notes.append(asyncio.run(measure(name, process, port, asked)))
    print("", *notes, "", sep="\n")
    if "games" in asked.only:
        with server() as (_, port):
            asyncio.run(time_owners_games(port))


if __name__ == "__main__":
    main()
