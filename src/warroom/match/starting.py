"""A game from the set-up form, or from a record."""

import base64
import secrets
import time
from collections.abc import Sequence
from typing import Any

from warroom.errors import InputError, LimitError
from warroom.game.game import Game, replayed
from warroom.game.record import DamagedRecordError
from warroom.game.seats import MOST_PLAYERS
from warroom.maps.map import Map
from warroom.match import limits
from warroom.pace import allowing
from warroom.reading import decode, quote
from warroom.rules.values import Rules

_LONGEST_BOT = 300
_DICE_WORK = 4e9
"""The work allowed for one game's dice tables, in the units of `pace`: a few seconds."""
_TOO_MUCH = "These rules' dice take too long to work out. Use fewer kinds, or smaller dice."


def new_game(
    seats: Sequence[tuple[str | None, str | None]], rules: Rules, map: Map, seed: int | str | None
) -> Game:
    """Each seat is a name and a bot's name. A seat with no bot is a person's."""
    if not 2 <= len(seats) <= MOST_PLAYERS:
        raise InputError(f"A game takes 2 to {MOST_PLAYERS} seats.", argument="seats")
    names, bots = [], []
    for number, (name, bot) in enumerate(seats, 1):
        bots.append((bot or "").strip()[:_LONGEST_BOT] or None)
        usual = (bots[-1] or f"Player {number}")[: limits.LONGEST_NAME]
        names.append(" ".join((name or "").split()) or usual)
        if len(names[-1]) > limits.LONGEST_NAME:
            limit = f"the limit of {limits.LONGEST_NAME} characters"
            raise LimitError(f"The name {quote(name)} is past {limit}.", argument="seats")
    if seed is None or not str(seed).strip():
        seed = secrets.randbits(64)  # the engine's own seeds are so short that one could be guessed
    with allowing(_DICE_WORK, _TOO_MUCH):
        game = Game(names, rules=rules, map=map, seed=seed)
    limits.check_size(game)
    game.notes["bots"] = bots
    return game


def replay(text: str, *, bounded: bool = False) -> Game:
    """The game in a record. If `bounded`, it is refused as soon as it passes a limit."""
    deadline = time.process_time() + limits.MOST_SECONDS

    def watch(game: Game) -> None:
        if not game.history:
            limits.check_map(game.map)
        if bounded:
            limits.check_size(game)
            if time.process_time() > deadline:
                raise limits.past(limits.MOST_SECONDS, "seconds to replay")

    try:
        with allowing(_DICE_WORK if bounded else float("inf"), _TOO_MUCH):
            return replayed(text, watch)
    except DamagedRecordError as error:
        # The error's own message would name the dice or the card that the seed gives.
        message = f"The record is damaged at line {error.line}. `warroom replay FILE` says how."
        raise InputError(message) from None


def from_base64(text: Any) -> bytes:
    """The bytes of a file that came inside a JSON request."""
    try:
        return base64.b64decode(text, validate=True)
    except (ValueError, TypeError):
        raise InputError("The file did not arrive whole. Choose it again.") from None


def uploaded(data: bytes) -> Game:
    """The game in a file from elsewhere, in any encoding that Warroom reads."""
    limits.check_bytes(len(data))
    return replay(decode(data), bounded=True)
