"""A game that is begun from the real board."""

from warroom.errors import InputError
from warroom.formats.changes import with_mover
from warroom.game.game import Game
from warroom.game.position import Position
from warroom.game.positions.players import seat_of
from warroom.game.record import Dice
from warroom.game.seal import new_seed
from warroom.match import starting
from warroom.match.match import Match, are_colours
from warroom.reading import Count
from warroom.screens.real_board.advice import incomes

USUAL_BOT = "marshal"


def to_play(
    position: Position,
    player: int,
    place: Count | None,
    others: str | None,
    colours: list[int] | None = None,
) -> Game:
    """A game from the turn of `player`, a person. `others` is the rest's bot, if any."""
    game = _begun(position, player, place, "seed")
    game.notes["bots"] = [None if seat == player else others for seat in range(len(game.players))]
    game.notes["colours"] = _checked(colours, len(game.players))
    return game


def against_bots(match: Match) -> Game:
    """Another game from where a followed one stands. What is not known there is dealt at random."""
    followed, seats = match.game, range(len(match.game.players))
    if match.you is None:
        raise InputError("Only a game at a real table is played on against bots.")
    if followed.over:
        raise InputError("The game is over, so there is nothing to play.")
    game = starting.bounded_game(lambda: followed.position().game(seed=new_seed()))
    game.notes["bots"] = [None if seat == match.you else USUAL_BOT for seat in seats]
    game.notes["colours"] = match.colours
    return game


def _checked(colours: list[int] | None, seats: int) -> list[int]:
    if colours is not None and not are_colours(colours, seats):
        raise InputError("Each player needs a colour of their own.", argument="colours")
    return colours or list(range(seats))


def to_follow(
    position: Position, player: int, place: Count | None, you: int, colours: list[int] | None
) -> Game:
    """A game at a real table, from the turn of `player`. With no `place`, they get their income."""
    seats = len(position.players)
    if place is None and (position.phase is None or position.to_move != player):
        place = incomes(position)[seat_of(player, position.players)]
    game = _begun(position, player, place, "real")
    game.notes["bots"] = [None] * seats
    game.notes["you"] = seat_of(you, position.players)
    game.notes["colours"] = _checked(colours, seats)
    return game


def _begun(position: Position, player: int, place: Count | None, dice: Dice) -> Game:
    """The turn goes on as it stands, unless it is before its attacks and has armies to `place`."""
    position = with_mover(position, player)
    if len(set(position.owners) - {None}) < 2:
        raise InputError("A game needs two players on the board. Tap in another's territories.")
    if position.phase not in (None, "reinforce"):
        place = None
    seed = new_seed()
    game = starting.bounded_game(lambda: position.game(reserve=place, seed=seed, dice=dice))
    if game.over:
        raise InputError("The game is won already in this position, so there is nothing to play.")
    return game
