"""A game's events under fog: each only as far as a seat could then see its territories."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from threading import Lock
from typing import overload

from warroom.game import moves
from warroom.game.history import Event, History
from warroom.game.last_seen import IN_FULL, OWNER_ONLY
from warroom.game.seen_history import HIDDEN
from warroom.game.sight import Sight
from warroom.maps.map import Card


class _SoFar(Sequence[Event]):
    """A list that only grows, as it is now. A copy after each move would slow a long game."""

    def __init__(self, events: list[Event]) -> None:
        self._events, self._places = events, range(len(events))

    def __len__(self) -> int:
        return len(self._places)

    def __iter__(self) -> Iterator[Event]:
        return islice(self._events, len(self))

    def __reversed__(self) -> Iterator[Event]:
        return map(self._events.__getitem__, reversed(self._places))

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Event, ...]: ...
    def __getitem__(self, index: int | slice) -> Event | tuple[Event, ...]:
        if isinstance(index, slice):
            return tuple(map(self._events.__getitem__, self._places[index]))
        return self._events[self._places[index]]


class Witness:
    """One seat, whose `eye` is as in `Sightings`. Moves of which it saw nothing are left out."""

    def __init__(self, sight: Sight, eye: int) -> None:
        self._sight, self._eye = sight, eye
        self._reached: History | None = None
        self._events: list[Event] = []
        self._lock = Lock()

    def events(self, history: History) -> Sequence[Event]:
        with self._lock:  # a bot may ask from a thread of its own
            reached, events = self._reached, self._events
            if reached is None or history.first(len(reached)) is not reached:
                reached, events = history.first(0), []
            new = [event for event in map(self.event, history.since(len(reached))) if event]
            self._reached = None  # an interruption here must not lead to events being added twice
            events += new
            self._events, self._reached = events, history
            return _SoFar(events)

    def event(self, step: History) -> Event | None:
        """The last event of a history."""
        event, move, is_ours = step.event, step.event.move, self._sight.is_friend
        if step.scene is None or is_ours(step.scene.mover):
            return event
        source, target = step.scene.source[self._eye], step.scene.target[self._eye]
        if event.battle:
            if event.defender is not None and is_ours(event.defender):
                return _without_orders(event)
            if source == target == IN_FULL:
                return event
            return _battle_in_part(event, step.scene.mover, source, target)
        if isinstance(move, moves.Trade):
            return event._replace(move=moves.Trade(tuple(sorted(Card(c.kind) for c in move.cards))))
        if isinstance(move, moves.Fortify):
            return _march(event, move, source, target, ends_turn=step.turn != event.turn)
        if isinstance(move, moves.Place | moves.Occupy | moves.Pass):
            return event if IN_FULL in (source, target) else None
        return event


def _without_orders(event: Event) -> Event:
    """Where an attacker means to stop would tell of the armies on the source."""
    move = event.move
    if isinstance(move, moves.Attack):
        return event._replace(move=moves.Attack(move.source, move.target))
    return event


def _battle_in_part(event: Event, mover: int, source: int, target: int) -> Event | None:
    """A battle between others, of which at most one side's armies show."""
    assert event.battle
    lost = event.lost if source == IN_FULL else 0
    killed = event.killed if target == IN_FULL else 0
    took = event.took if target >= OWNER_ONLY else None
    shows_source = source == IN_FULL and bool(lost or event.took)
    shows_target = bool(killed or took)
    is_forfeit = isinstance(event.move, moves.Forfeit)
    if not (shows_source or shows_target or is_forfeit or event.eliminated is not None):
        return None
    pair = event.battle[0] if shows_source else HIDDEN, event.battle[1] if shows_target else HIDDEN
    return event._replace(
        player=event.player if is_forfeit else mover,
        move=event.move if is_forfeit else moves.Attack(*pair),
        rolls=(),
        seen=(),
        took=took,
        battle=pair if shows_source or shows_target or not is_forfeit else None,
        defender=event.defender if shows_target else event.eliminated,
        losses=(lost, killed) if lost or killed else None,
    )


def _march(
    event: Event, move: moves.Fortify, source: int, target: int, ends_turn: bool
) -> Event | None:
    if IN_FULL not in (source, target):
        return event._replace(move=moves.EndTurn()) if ends_turn else None
    if source != IN_FULL:
        move = replace(move, source=HIDDEN)
    if target != IN_FULL:
        move = replace(move, target=HIDDEN)
    return event._replace(move=move)
