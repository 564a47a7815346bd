"""Small losses that are plain from the board, though too slight for trials to price."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warroom.bots.marshal.bot import Marshal
from warroom.game.game import Game
from warroom.game.history import Event
from warroom.game.moves import EndTurn, Fortify, Pass
from warroom.game.view import View
from warroom.judge.reasons import stranded
from warroom.show.words import armies

_SURE, _CHEAP = 0.9, 1.5
"""A card is free if an attack has this chance, and loses no more armies than this on average."""


class Inaccuracy(NamedTuple):
    """A small loss that is plain from the board, such as a free card that was not taken."""

    turn: int
    player: int
    """The seat whose turn it was."""
    text: str
    """What was lost, in a sentence."""
    moves: int | None
    """The moves before it, as in a `Mistake`."""


def inaccuracies_in(game: Game, first: int, events: Sequence[Event]) -> Iterator[Inaccuracy]:
    """Those of the turn of these `events`, which came after `first` moves."""
    start = game.at(first)
    seat, turn = start.mover, start.turns
    for moves, event in enumerate(events, first):
        if isinstance(event.move, Pass) and (reserve := game.at(moves).view(seat).reserve):
            yield Inaccuracy(turn, seat, f"It gave up {armies(reserve)} unplaced.", moves)
    closing = [n for n, e in enumerate(events, first) if isinstance(e.move, Fortify | EndTurn)]
    end = game.at(first + len(events))
    if not closing or end.over or end.turns == turn:
        return
    before = game.at(closing[0]).view(seat)
    if text := _free_card(before):
        yield Inaccuracy(turn, seat, text, closing[0])
    # The last sweep of an elimination may rightly end in a corner.
    kills = any(event.eliminated is not None for event in events)
    if not kills and (text := _stranding(start.view(seat), end.view(seat))):
        yield Inaccuracy(turn, seat, text, closing[0])


def _free_card(view: View) -> str | None:
    if view.conquered or view.rules.game.cards == "none":
        return None
    seen = [(source, target) for source, target in view.attacks if target.visible]
    free = [(view.odds(*pair), pair) for pair in seen if view.losses(*pair) <= _CHEAP]
    chance, (source, target) = max(free, default=(0.0, (None, None)))
    # Some cards are not worth having, as when they would make their holder worth eliminating.
    if chance < _SURE or not Marshal().attack(view):
        return None
    odds = f"{min(chance, 0.99):.0%}"
    return f"It skipped a nearly free card: {target} falls to {source} {odds} of the time."


def _stranding(start: View, end: View) -> str | None:
    """Only a stack that this turn has put or built there is this turn's fault."""
    stack = stranded(end)
    if stack is None:
        return None
    was = start[stack.name]
    if was.owner == start.me and 2 * was.armies > stack.armies:
        return None
    return f"It left {armies(stack.armies)} on {stack}, which borders no enemy."
