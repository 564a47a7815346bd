"""A game brought to the real board, which keeps its whole position, or begun from it."""

from dataclasses import replace
from typing import Any

from warroom.errors import InputError
from warroom.formats.changes import with_mover
from warroom.game.game import Game
from warroom.game.position import Position
from warroom.game.positions.checks import BY_SEAT, GOALS
from warroom.match import starting
from warroom.match.match import Match
from warroom.reading import Count


def studied(match: Match, moves: Count | None = None, turn: Count | None = None) -> Position:
    """A moment of the game. Until it is over, it has no hand, mission or secret capital.

    The exceptions are those of a person who plays alone, as nobody else is at the screen.
    """
    position = match.game.at(moves, turn=turn).position()
    if match.game.over:
        return position
    if match.lone_person is not None:
        return position.seen_by(match.lone_person)
    hidden = position.phase == "capital" and position.rules.game.capitals == "secret"
    return replace(position, hands=(), missions=(), capitals=() if hidden else position.capitals)


def with_board(game: Position, board: Position) -> Position:
    """The game's cards and turn, with the players and the land of the edited `board`."""
    added = len(board.players) - len(game.players)
    changes: dict[str, Any] = {
        field: getattr(board, field) for field in ("players", "owners", "armies", "modifiers")
    }
    for field in (*BY_SEAT, "hands"):
        if by_seat := getattr(game, field):
            usual = {"hands": (), "set_values": by_seat[0], "sets_traded": by_seat[0]}
            changes[field] = (*by_seat, *[usual.get(field, 0)] * added)
    for field in GOALS:  # any capitals of players who have no seat stay at the end
        if row := getattr(game, field):
            seats = len(game.players)
            changes[field] = (*row[:seats], *[None] * added, *row[seats:])
    changes["arrived"] = [
        min(came, armies) if owner == game.to_move else 0
        for came, armies, owner in zip(game.arrived, board.armies, board.owners, strict=False)
    ]
    changes["stacks"] = [
        (game if (game.owners[t], game.modifiers[t]) == held else board).stack(t)
        for t, held in enumerate(zip(board.owners, board.modifiers, strict=True))
    ]
    if any(board.owners[t] != game.to_move for t in game.conquest or ()):
        changes |= {"phase": "attack", "conquest": None}
    return replace(game, **changes)


def to_play(position: Position, player: int, place: Count | None, others: str | None) -> Game:
    """A game from the turn of `player`, a person. `others` is the rest's bot, or None for people.

    The turn goes on as it stands, unless it has yet to attack and there are armies to `place`.
    """
    position = with_mover(position, player)
    if len(set(position.owners) - {None}) < 2:
        raise InputError("A game needs two players on the board. Tap in another's territories.")
    if position.phase not in (None, "reinforce"):
        place = None
    game = starting.bounded_game(lambda: position.game(reserve=place, seed=starting.new_seed()))
    if game.over:
        raise InputError("The game is won already in this position, so there is nothing to play.")
    game.notes["bots"] = [None if seat == player else others for seat in range(len(game.players))]
    return game


def moment(game: Position) -> str:
    """Where the game stood, in a sentence."""
    if game.phase in ("claim", "set-up", "capital", "over"):
        return f"From a game {'that is over' if game.phase == 'over' else 'in its set-up'}."
    if game.to_move is None:
        return "From a position with cards."
    waiting = ""
    if game.conquest:
        source, target = (game.map.territories[t] for t in game.conquest)
        waiting = f", before the move-in from {source} to {target}"
    mover = game.labels[game.to_move]
    turn = "your turn" if mover == "You" else f"the turn of {mover}"
    return f"From a game, with its cards, in {turn}{waiting}."
