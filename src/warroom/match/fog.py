"""Through whose eyes a screen sees a game in fog, and what must wait until the fog lifts."""

from warroom.errors import InputError
from warroom.game.view import View
from warroom.match.match import Match
from warroom.reading import Count, read_count

_TURN = "turn-"
_MOST_MOVES = 10**12


def is_handed_over(match: Match) -> bool:
    """Whether rivals share the screen, so that each sees the board only when they ask to."""
    return match.is_fogged and len({match.team_of(seat) for seat in match.people}) > 1


def eyes(match: Match, show: int | None = None) -> int | None:
    """The seat whose sight of the land the screen has, or None for a spectator's.

    `show` is a seat that asks to see. With no person left to play, the screen follows the mover.
    """
    game = match.game
    if not game.rules.game.has_fog or game.over:
        return None
    if not match.is_fogged:
        return game.mover
    if not is_handed_over(match):
        return match.people[0] if match.people else None
    return show if match.waiting == "person" and show == game.player else None


def screen_view(match: Match, show: int | None = None) -> View:
    """The land and the events on the screen. Cards and missions are for `cover` to give."""
    seat = eyes(match, show)
    return match.game.public_view() if seat is None else match.game.view(seat)


def expect_lifted(match: Match) -> None:
    if match.has_own_screen and not match.game.over:
        raise InputError(
            "A game's file holds everyone's secrets and the dice to come, so you can have it once "
            "the game is over."
        )
    if match.is_fogged:
        raise InputError(
            "A game's file holds all that the fog hides, so you can have it once the game is over."
        )


def start_of_turn(turn: int) -> str:
    """A moment's name in fog, where a count of moves would tell of the hidden ones."""
    return f"{_TURN}{turn}"


def moves_until(match: Match, moment: Count) -> int:
    """The number of moves in a `moment`, which is that number or the name of a turn's start."""
    if str(moment).startswith(_TURN):
        return len(match.game.at(turn=str(moment).removeprefix(_TURN)).history)
    if match.is_fogged:
        raise InputError("Fog hides how many moves were made. Ask for the start of a turn.")
    return read_count(moment, "The number of moves", _MOST_MOVES)
