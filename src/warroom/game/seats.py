"""The players at a game: how many there may be, and what they may be called."""

from warroom.errors import InputError, LimitError
from warroom.reading import quote, read_count

MOST_PLAYERS = 10
MOST_HELD = 250
"""The cards in one hand."""
LONGEST_NAME = 500
SEATS = tuple(f"Seat {seat}" for seat in range(MOST_PLAYERS))


def check_name(name: object) -> None:
    if not isinstance(name, str):
        raise InputError(f"A player's name must be text, not {quote(name)}.")
    if len(name) > LONGEST_NAME:
        raise LimitError(f"The name {quote(name)} is past {LONGEST_NAME} characters.")


def read_names(players: object) -> tuple[str, ...]:
    """The names for a new game, from a list of them or from their number."""
    if not isinstance(players, list | tuple):
        return SEATS[: read_count(players, "The number of players", MOST_PLAYERS, least=2)]
    if not 2 <= len(players) <= MOST_PLAYERS:
        kind = InputError if len(players) < 2 else LimitError
        raise kind(f"A game takes 2 to {MOST_PLAYERS} players, not {len(players):,}.")
    for name in players:
        check_name(name)
    return tuple(players)


def program_of(bot: type) -> str:
    """What `Player.program` calls a class of bot."""
    file_name = getattr(bot, "file_name", None)
    return (file_name if isinstance(file_name, str) else bot.__name__).lower()
