# cython: boundscheck=True, wraparound=True, cdivision=False
"""What one seat may see of a game's events."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, overload

from warroom.game.history import Event
from warroom.game.moves import Capital, Correct, Forfeit
from warroom.game.sight import Sight

HIDDEN = ""
"""Stands for the territory in a move that was made in secret."""


def as_seen(event: Event, sight: Sight, phase: int) -> Event:
    """An event without what the viewer may not know of it, while the game is in that phase."""
    move = event.move
    if event.drew and not sight.sees_cards(event.player):
        return event._replace(drew=None)
    if isinstance(move, Capital) and not sight.sees_capital(event.player, phase):
        return event._replace(move=Capital(HIDDEN))
    if isinstance(move, Correct) and (move.cards or move.missions):
        return event._replace(move=_without_secrets(move, sight))
    if isinstance(move, Forfeit) and move.player != sight.viewer:
        # The referee words a reason as what went wrong, a colon, and then the bot's own message.
        # That message may quote any secret, in any form.
        return event._replace(move=Forfeit(move.player, move.reason.partition(": ")[0]))
    return event


def _without_secrets(move: Correct, sight: Sight) -> Correct:
    cards = [
        (seat, held if isinstance(held, int) or sight.sees_cards(int(seat)) else len(held))
        for seat, held in move.cards
    ]
    missions = [row for row in move.missions if sight.sees_mission(int(row[0]))]
    return replace(move, cards=tuple(cards), missions=tuple(missions))


class SeenHistory(Sequence[Event]):
    """The events so far as one seat sees them. Each is filtered only when it is asked for."""

    __slots__ = ("_events", "_phase", "_sight")

    def __init__(self, events: Sequence[Event], sight: Sight, phase: int) -> None:
        self._events, self._sight, self._phase = events, sight, phase

    def _seen(self, event: Event) -> Event:
        return as_seen(event, self._sight, self._phase)

    def __len__(self) -> int:
        return len(self._events)

    def __iter__(self) -> Iterator[Event]:
        return map(self._seen, self._events)

    def __reversed__(self) -> Iterator[Event]:
        return map(self._seen, reversed(self._events))

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Event, ...]: ...
    def __getitem__(self, index: int | slice) -> Event | tuple[Event, ...]:
        if isinstance(index, slice):
            return tuple([as_seen(each, self._sight, self._phase) for each in self._events[index]])
        return self._seen(self._events[index])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and tuple(self) == tuple(other)

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)

    def __repr__(self) -> str:
        return f"<History of {len(self):,} moves>"
