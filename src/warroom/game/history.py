"""The moves of a game so far, and the way back to any of them."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple, overload

from warroom.game.engine.state import MoveCode, Snapshot, State
from warroom.game.moves import Fortify, Move, Pass, Place, Rolled
from warroom.game.phases import CLAIM
from warroom.maps.map import Card

_SNAPSHOT_EVERY = 32

Remembered = dict[str, str | None]
"""The changes that the mover made to its `Memory` before a move. They are no part of the event."""


class Event(NamedTuple):
    """A move that was made, and what chance made of it."""

    player: int
    """The seat that moved."""
    move: Move
    """The move, with territories as names and with every number filled in."""
    rolls: Sequence[Rolled]
    """The rolls that the move led to."""
    seen: tuple[int, ...]
    """The attacker's highest dice, if the defender has now to answer them."""
    drew: Card | None
    """The card drawn, if the move ended a turn with a conquest and the card is known."""
    turn: int
    """The turn that the move was made in; 0 during set-up."""
    took: str | None
    """The territory that the move conquered."""
    eliminated: int | None
    """The seat that lost its last territory."""
    battle: tuple[str, str] | None = None
    """The source and the target, if dice were rolled."""
    defender: int | None = None
    """The seat that held that target, unless a neutral did."""
    earned_card: bool = False
    """Whether a card was drawn, known or not."""
    losses: tuple[int, int] | None = None
    """With real dice, the armies lost and killed by an attack whose rolls were not given."""
    replaced: tuple[tuple[str, int | None, int], ...] = ()
    """After a correction, the player and the armies that each of its territories had before."""

    @property
    def lost(self) -> int:
        """The attacker's losses in all."""
        return self.losses[0] if self.losses else sum(roll.attacker_loses for roll in self.rolls)

    @property
    def killed(self) -> int:
        """The defender's losses in all."""
        return self.losses[1] if self.losses else sum(roll.defender_loses for roll in self.rolls)


class Scene(NamedTuple):
    """Under fog, whose turn a move was made in, and how much each eye saw of its territories."""

    mover: int
    source: bytes
    target: bytes


def _scene_of(state: State, code: MoveCode, mover: int, was_claiming: bool) -> Scene | None:
    """None for a move that was made before the fog fell."""
    if was_claiming:
        return None
    source, target = state.battle.source, state.battle.target
    if code[0] is Place or code[0] is Fortify:
        source, target = code[2], code[3 if code[0] is Fortify else 2]
    if code[0] is Pass or source < 0:
        nothing = bytes(state.board.teams + 1)
        return Scene(mover, nothing, nothing)
    return Scene(mover, state.fog.showing_to_all(source), state.fog.showing_to_all(target))


class History(Sequence[Event]):
    """A game's events in order. It never changes: each move gives the game a new one.

    A history is its last event and the history before that, so games that branch share their
    past. `_far` also skips back by a skew-binary length, which finds any event in a few steps.
    """

    __slots__ = (
        *("_before", "_far", "_length", "_snapshot", "_stood"),
        *("code", "event", "remembered", "scene", "turn"),
    )

    def __init__(
        self, state: State, last: "tuple[History, Event, MoveCode, Remembered | None] | None" = None
    ) -> None:
        self.turn = state.turns
        if last is None:
            self._length: int = 0
        else:
            self._before, self.event, self.code, self.remembered = last
            self._length = self._before._length + 1
            self._far: History = self._before._skip()
        if state.fog is not None:
            self._stood: tuple[int, bool] = state.player, state.phase == CLAIM
            self.scene = last and _scene_of(state, self.code, *self._before._stood)
        self._snapshot: Snapshot | None = None
        if self._length % _SNAPSHOT_EVERY == 0:
            self._snapshot = state.snapshot()

    def _skip(self) -> "History":
        if self._length and (far := self._far)._length:
            further = far._far
            if self._length - far._length == far._length - further._length:
                return further
        return self

    @property
    def standing(self) -> tuple[int, int]:
        """Under fog, the turn and whose it is, which everyone knows."""
        return self.turn, self._stood[0]

    def first(self, moves: int) -> "History":
        """The history after so many of its moves."""
        while self._length > moves:
            self = self._far if self._far._length >= moves else self._before
        return self

    def since(self, moves: int) -> "list[History]":
        """The history after each move that follows the first so many."""
        steps = []
        while self._length > moves:
            steps.append(self)
            self = self._before
        return steps[::-1]

    def up_to_turn(self, turn: int) -> "History":
        """The history as a turn began."""
        while self._length and self._before.turn >= turn:
            self = self._far if self._far.turn >= turn else self._before
        return self

    def restore(self, state: State) -> None:
        """Bring a state to the end of this history, from the latest snapshot on the way."""
        codes, start = [], self
        while start._snapshot is None:
            codes.append(start.code)
            start = start._before
        state.restore(start._snapshot)
        if codes:
            state.replay(codes[::-1])
            self._snapshot = state.snapshot()  # a search comes back here again and again

    def __len__(self) -> int:
        return self._length

    def __reversed__(self) -> Iterator[Event]:
        while self._length:
            yield self.event
            self = self._before

    def __iter__(self) -> Iterator[Event]:
        return iter(self[:])

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Event, ...]: ...
    def __getitem__(self, index: int | slice) -> Event | tuple[Event, ...]:
        places = range(self._length)[index]
        if isinstance(places, int):
            return self.first(places + 1).event
        if not places:
            return ()
        low, high = sorted((places[0], places[-1]))
        backwards = tuple(islice(reversed(self.first(high + 1)), high + 1 - low))
        return backwards[:: -places.step]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self[:] == tuple(other)

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (self[:],)

    def __repr__(self) -> str:
        return f"<History of {self._length:,} moves>"
