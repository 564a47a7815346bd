"""How much the game page takes on."""

from typing import TYPE_CHECKING

from warroom.errors import LimitError
from warroom.odds.build import COMPILED
from warroom.reading import quote

if TYPE_CHECKING:
    from warroom.game.game import Game
    from warroom.maps.map import Map

MOST_GAMES = 200
LONGEST_NAME = 40
"""The characters in a seat's name, in a new game."""
MOST_TERRITORIES = 1_000
MOST_BORDERS = 20_000
MOST_MOVES = 100_000
MOST_ARMIES = 1_000_000
"""The armies on the board and in reserve together. This bounds the rolls of one attack."""
MOST_RECORD_BYTES = 10_000_000
MOST_SECONDS = 15
"""The processor time for replaying an upload."""
MOST_EFFORT = 5
"""The effort of a search on the real board."""
PLANNING_SHARE = 1 if COMPILED else 0.01
"""Of the effort asked for a plan or a guard. The interpreted build would take minutes over all."""
JUDGING_EFFORT = 1 if COMPILED else 0
"""The interpreted build would take minutes to look ahead, so it gives the first guess."""
MOST_JUDGING = 2e10
"""The work of the bar or of a hint, in the units of `pace`. A usual hint takes a fifth."""
_FULLY_JUDGED_LAND = 200

_ELSEWHERE = "The commands `warroom game` and `warroom replay` take larger games."


def past(limit: int, what: str) -> LimitError:
    return LimitError(f"The game is past the page's limit of {limit:,} {what}. {_ELSEWHERE}")


def judging_effort(map: "Map") -> float:
    """The judge keeps to its time on usual maps. A very large one gets fewer candidates too."""
    return JUDGING_EFFORT * min(_FULLY_JUDGED_LAND / len(map.territories), 1)


def check_map(map: "Map") -> "Map":
    borders = sum(len(targets) for targets in map.borders)
    if len(map.territories) > MOST_TERRITORIES or borders > MOST_BORDERS:
        raise LimitError(
            f"The map {quote(map.name)} is past the page's limit of {MOST_TERRITORIES:,} "
            f"territories and {MOST_BORDERS:,} borders. {_ELSEWHERE}"
        )
    return map


def check_bytes(count: int) -> None:
    if count > MOST_RECORD_BYTES:
        raise LimitError(f"The file is past the page's limit of {MOST_RECORD_BYTES:,} bytes.")


def too_many_armies(game: "Game") -> bool:
    from warroom.game.bulk import armies_in_play  # it loads the game engine

    return armies_in_play(game) > MOST_ARMIES


def check_size(game: "Game") -> None:
    if len(game.history) > MOST_MOVES:
        raise past(MOST_MOVES, "moves")
    if too_many_armies(game):
        raise past(MOST_ARMIES, "armies")
