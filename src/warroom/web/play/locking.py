"""A lock that holds between threads and between servers, and that ends with its process."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from warroom.web.play.limits import RefusedError

PATIENCE = 30.0

if sys.platform == "win32":
    import msvcrt

    def _seize(file: int) -> None:
        msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
else:
    import fcntl

    def _seize(file: int) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    file = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                _seize(file)
                break
            except (BlockingIOError, PermissionError):
                if time.monotonic() > deadline:
                    raise RefusedError(423, "The game is busy. Try again shortly.") from None
                time.sleep(0.005)
        yield
    finally:
        os.close(file)
