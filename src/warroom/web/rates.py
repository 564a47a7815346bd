"""How often one sender may ask for something."""

import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from math import ceil
from threading import Lock

from warroom.web.refusal import RefusedError

MOST_SENDERS = 10_000


class Rate:
    """Each sender may ask for a `burst` at once, and earns that back at so many `a_minute`."""

    def __init__(
        self, what: str, burst: int, a_minute: int, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.what, self.burst, self.a_minute, self._clock = what, burst, a_minute, clock
        self._left: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()
        """What each sender had left, and when. The one that asked longest ago is first."""
        self._lock = Lock()

    def spend(self, sender: Hashable, count: int = 1) -> None:
        """Refuses if the sender has none left. With a `count` of 0 it only checks."""
        with self._lock:
            now = self._clock()
            left, then = self._left.pop(sender, (self.burst, now))
            left = min(self.burst, left + (now - then) * self.a_minute / 60)
            self._left[sender] = (left - count if left >= 1 else left, now)
            if len(self._left) > MOST_SENDERS:
                self._left.popitem(last=False)
        if left < 1:
            seconds = ceil((1 - left) * 60 / self.a_minute)
            raise RefusedError(
                429,
                f"That is past the limit of {self.a_minute:,} {self.what} a minute. "
                f"Try again in {seconds} s.",
                retry_after=seconds,
            )
