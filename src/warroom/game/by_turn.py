"""How each player stood after each turn, as rows for a table."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from warroom.game.engine.state import State
from warroom.game.history import History
from warroom.game.pieces import Pieces, Player
from warroom.game.positions.players import labels_of

COLUMNS = ("turn", "player", "territories", "armies", "income", "cards")


def _turns_ended(state: State, history: History) -> Iterator[int]:
    """Make the moves again, and stop at the end of each turn and after the last move."""
    codes = [step.code for step in history.since(0)]
    turns = [event.turn for event in history]
    turn = 0
    for turn, made in groupby(zip(turns, codes, strict=True), key=lambda move: move[0]):
        state.replay([code for _, code in made])
        if turn:
            yield turn
    if state.turns > turn:  # a turn has begun, and has no moves yet
        yield state.turns


def rows_by_turn(state: State, history: History) -> list[dict[str, Any]]:
    """The `state` is a copy that stands before the first move, and is used up."""
    pieces, labels = Pieces(state), labels_of(state.names)
    players = [Player(pieces, seat) for seat in range(len(labels))]
    return [
        {
            "turn": turn,
            "player": label,
            "territories": len(player.territories),
            "armies": player.armies,
            "income": player.income if player.alive else 0,
            "cards": player.cards,
        }
        for turn in _turns_ended(state, history)
        for player, label in zip(players, labels, strict=True)
    ]
