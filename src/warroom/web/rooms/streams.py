"""Server-sent events. A room's thread puts them in a stream, and the event loop sends them."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable

from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from warroom.match.room import Guest
from warroom.screens import Json

HEARTBEAT_SECONDS = 15
MOST_UNSENT = 64
"""A reader who falls so many events behind is cut off, and catches up by connecting again."""
_HEADERS = {"X-Accel-Buffering": "no"}
"""Without this, nginx holds events back until its buffer is full."""


def as_event(news: Json) -> bytes:
    """JSON in ASCII has no line break, so no name or chat can begin an event of its own."""
    return f"data: {json.dumps(news, separators=(',', ':'))}\n\n".encode()


class Stream:
    """One guest's connection. Make it on the event loop; any thread may `send` or `end`."""

    def __init__(self, guest: Guest, is_page: bool, since: int | None) -> None:
        self.guest, self.is_page, self.is_open = guest, is_page, True
        self.since = since
        """The version that the guest last saw."""
        self.told: Json | None = None
        """The room as it was last sent."""
        self._loop = asyncio.get_running_loop()
        self._unsent: asyncio.Queue[bytes | None] = asyncio.Queue()

    def send(self, event: bytes) -> None:
        if self._unsent.qsize() >= MOST_UNSENT:
            self.end()
        else:
            self._loop.call_soon_threadsafe(self._unsent.put_nowait, event)

    def end(self) -> None:
        self.is_open = False
        self._loop.call_soon_threadsafe(self._unsent.put_nowait, None)

    async def events(self) -> AsyncIterator[bytes]:
        """The heartbeat counts from the last thing sent, so a hidden move does not shift it."""
        while True:
            try:
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    event = await self._unsent.get()
            except TimeoutError:
                event = b": still here\n\n"
            if event is None:
                return
            yield event


class StreamReply(StreamingResponse):
    """`when_done` is called however it ends, even if the reader left before the first event."""

    def __init__(
        self, stream: Stream, headers: dict[str, str], when_done: Callable[[], None]
    ) -> None:
        super().__init__(stream.events(), 200, headers | _HEADERS, "text/event-stream")
        self._when_done = when_done

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._when_done()
