"""What a bot keeps with a game, so that it still knows it when the game is resumed."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from warroom.errors import InputError
from warroom.game.history import History, Remembered
from warroom.reading import quote

MOST_KEYS = 1000
LONGEST_KEY = 100
LONGEST_VALUE = 10_000
"""In characters of JSON."""


class Memory:
    """One seat's values by key, each held as JSON text so that nobody can change it in place.

    A change is stored with the seat's next move. A memory is `lasting` if its game has a record.
    `edition` rises whenever what a bot holds besides may no longer fit the game, and `asked_at`
    is the number of the move for which such a bot last said that it was asked.
    """

    def __init__(
        self,
        seat: int,
        history: History,
        lasting: bool,
        on_write: Callable[[int, Remembered], None],
    ) -> None:
        self._on_write = on_write
        self._seat, self.lasting, self.edition = seat, lasting, 0
        self.go_back(history)

    def go_back(self, history: History) -> None:
        """Become what it was at the end of that history."""
        self._history = history
        self._texts: dict[str, str] | None = None
        self.before: dict[str, str | None] = {}
        """What each key that was written since the seat's last move held before."""
        self.edition += 1
        self.asked_at = -1

    def note_stranger(self) -> None:
        """Another bot, or a person, decides for the seat."""
        self.edition += self.lasting

    def texts(self) -> dict[str, str]:
        if self._texts is None:
            latest: dict[str, str | None] = {}
            for step in self._history.since(0):
                if step.remembered and step.event.player == self._seat:
                    latest |= step.remembered
            self._texts = {key: text for key, text in latest.items() if text is not None}
        return self._texts

    def values(self) -> dict[str, Any]:
        return {key: json.loads(text) for key, text in self.texts().items()}

    def update(self, values: Mapping[str, Any]) -> None:
        """None removes a key. If any value is refused, nothing changes."""
        texts, new = self.texts(), {key: _as_text(key, value) for key, value in values.items()}
        more = sum((text is not None) - (key in texts) for key, text in new.items())
        if len(texts) + more > MOST_KEYS:
            raise InputError(f"A seat's memory holds at most {MOST_KEYS:,} keys.")
        self.write(new)

    def write(self, new: Remembered) -> None:
        self._on_write(self._seat, new)
        texts = self.texts()
        for key, text in new.items():
            self.before.setdefault(key, texts.get(key))
            if text is None:
                texts.pop(key, None)
            else:
                texts[key] = text

    def take_changes(self) -> Remembered | None:
        """What differs from when this was last called, if anything."""
        if not self.before:
            return None
        before, texts, self.before = self.before, self.texts(), {}
        return {key: texts.get(key) for key in before if texts.get(key) != before[key]} or None


def as_values(remembered: Remembered | None) -> dict[str, Any]:
    return {key: text and json.loads(text) for key, text in (remembered or {}).items()}


def _as_text(key: object, value: object) -> str | None:
    if not isinstance(key, str) or len(key) > LONGEST_KEY:
        raise InputError(
            f"A key in memory is text of up to {LONGEST_KEY} characters, not {quote(key)}."
        )
    if value is None:
        return None
    if type(value) is int and value.bit_length() < 64:  # as most of a script's buffers are
        return str(value)
    try:
        text = json.dumps(value, allow_nan=False, separators=(",", ":"))
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"Memory holds only JSON, and {quote(key)} is not: {error}.") from None
    if len(text) > LONGEST_VALUE:
        raise InputError(
            f"{quote(key)} takes {len(text):,} characters of JSON, and a value in memory may take "
            f"{LONGEST_VALUE:,}."
        )
    return text
