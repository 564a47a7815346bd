"""The matches that stay in memory between requests, since reading one means replaying it."""

import threading
from typing import Generic, TypeVar

from warroom.match.match import Match

MOST_WITH_OWN_BOTS = 8
"""Each of a user's bots has a process for as long as its match is kept."""
_BYTES_A_CHARACTER = 12
"""What a game in fog takes for each character of its record. Without fog it is about half."""
_BYTES_A_BOT = 200_000
"""What a seated `marshal` takes on the classic board."""

_Mark = TypeVar("_Mark")


class KeptMatches(Generic[_Mark]):
    """Each has a mark, by which its keeper tells whether it is still the game that is wanted.

    Past `most_bytes`, by an estimate, those that were used longest ago go. The latest always stays.
    """

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes = most_bytes
        self._kept: dict[str, tuple[_Mark, Match, int]] = {}
        self._bytes = 0
        self._lock = threading.Lock()

    def take(self, name: str) -> tuple[_Mark, Match] | tuple[None, None]:
        """It is no longer kept, so a match that a failed request leaves behind is not reused."""
        with self._lock:
            if name not in self._kept:
                return None, None
            return self._remove(name)

    def keep(
        self, name: str, mark: _Mark, match: Match, characters: int, has_own_bots: bool = False
    ) -> None:
        """`characters` is the length of its record."""
        size = characters * _BYTES_A_CHARACTER + _BYTES_A_BOT * sum(map(bool, match.bots))
        if has_own_bots:
            size = max(size, self.most_bytes // MOST_WITH_OWN_BOTS)
        with self._lock:
            if name in self._kept:
                self._remove(name)
            while self._kept and self._bytes + size > self.most_bytes:
                self._remove(next(iter(self._kept)))
            self._kept[name] = mark, match, size
            self._bytes += size

    def _remove(self, name: str) -> tuple[_Mark, Match]:
        mark, match, size = self._kept.pop(name)
        self._bytes -= size
        return mark, match
