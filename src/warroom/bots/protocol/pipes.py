"""The pipes to a bot's process, in a form that never blocks and that a selector can wait on."""

import os
import sys
import threading
from contextlib import suppress
from typing import Any

CHUNK = 65_536
BRIDGED = os.name == "nt"
"""Windows can wait only on sockets, so there a thread joins each pipe to one."""


def unblocked(pipe: Any) -> Any:
    """A raw stream for the pipe, whose `read` or `write` gives None when it would have to wait."""
    if not BRIDGED:
        os.set_blocking(pipe.fileno(), False)
        return pipe
    import socket

    near, far = socket.socketpair()
    near.setblocking(False)
    with near, far:  # each stays open for as long as its stream does
        ours, theirs = near.makefile("rwb", buffering=0), far.makefile("rwb", buffering=0)
    ends = (theirs, pipe) if pipe.writable() else (pipe, theirs)
    threading.Thread(target=_pump, args=ends, daemon=True).start()
    return ours


def _pump(source: Any, target: Any) -> None:
    with suppress(OSError), source, target:
        while data := source.read(CHUNK):
            while data:
                data = data[target.write(data) :]


if sys.platform == "linux":
    from fcntl import ioctl
    from termios import FIONREAD

    def unread(pipe: Any) -> int | None:
        """How many bytes that were written the bot has yet to read, where the system can tell."""
        return None if BRIDGED else int.from_bytes(ioctl(pipe, FIONREAD, bytes(4)), sys.byteorder)

else:

    def unread(pipe: Any) -> int | None:
        return None
