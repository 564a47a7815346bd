"""A game that is begun from the real board."""

from warroom.errors import InputError
from warroom.formats.changes import with_mover
from warroom.game.game import Game
from warroom.game.position import Position
from warroom.match import starting
from warroom.reading import Count
from warroom.screens.real_board.sets import counted_once


def to_play(position: Position, player: int, place: Count | None, others: str | None) -> Game:
    """A game from the turn of `player`, a person. `others` is the rest's bot, or None for people.

    The turn goes on as it stands, unless it has yet to attack and there are armies to `place`.
    """
    position = with_mover(position, player)
    if len(set(position.owners) - {None}) < 2:
        raise InputError("A game needs two players on the board. Tap in another's territories.")
    if position.phase not in (None, "reinforce"):
        place = None
    if place is not None:
        position, _ = counted_once(position, player, place)
    game = starting.bounded_game(lambda: position.game(reserve=place, seed=starting.new_seed()))
    if game.over:
        raise InputError("The game is won already in this position, so there is nothing to play.")
    game.notes["bots"] = [None if seat == player else others for seat in range(len(game.players))]
    return game
