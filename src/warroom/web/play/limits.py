"""How much the game page takes on, and how it says no."""

from typing import Any

from warroom.errors import LimitError
from warroom.game.game import Game
from warroom.maps.map import Map
from warroom.reading import quote

MOST_GAMES = 200
MOST_IN_MEMORY = 8
LONGEST_NAME = 40
"""Of a seat in a new game."""
MOST_TERRITORIES = 1_000
MOST_BORDERS = 20_000
MOST_MOVES = 100_000
MOST_ARMIES = 1_000_000
"""On the board and in reserve together. It bounds the rolls of one attack."""
MOST_RECORD_BYTES = 10_000_000
MOST_BODY_BYTES = 2 * MOST_RECORD_BYTES
"""A record's quotes are escaped in a request."""
MOST_SECONDS = 15
"""Of processor time, to replay an upload."""
MOST_WORK = 4e9
"""For the dice tables of one game, in the units of `pace`: a few seconds."""
TOO_MUCH_WORK = "These rules' dice take too long to work out. Use fewer kinds, or smaller dice."

_ELSEWHERE = "The commands `warroom game` and `warroom replay` take larger games."


class RefusedError(Exception):
    """An answer with a status of its own, and any more keys for its body."""

    def __init__(self, status: int, detail: str, **more: Any) -> None:
        super().__init__(detail)
        self.status = status
        self.body = {"detail": detail, **more}


def check_map(map: Map) -> Map:
    borders = sum(len(targets) for targets in map.borders)
    if len(map.territories) > MOST_TERRITORIES or borders > MOST_BORDERS:
        raise LimitError(
            f"The map {quote(map.name)} is past the page's limit of {MOST_TERRITORIES:,} "
            f"territories and {MOST_BORDERS:,} borders. {_ELSEWHERE}"
        )
    return map


def past(limit: int, what: str) -> LimitError:
    return LimitError(f"The game is past the page's limit of {limit:,} {what}. {_ELSEWHERE}")


def crowded(game: Game) -> bool:
    return sum([player.armies + player.reserve for player in game.view(0).players]) > MOST_ARMIES


def check_size(game: Game) -> None:
    if game._state.moves > MOST_MOVES:
        raise past(MOST_MOVES, "moves")
    if crowded(game):
        raise past(MOST_ARMIES, "armies")
