"""A game from the set-up form, or from an uploaded record."""

import secrets
from typing import Any

from warroom.errors import InputError, LimitError, TooMuchWorkError
from warroom.game.game import Game
from warroom.game.seats import MOST_PLAYERS
from warroom.pace import allowing
from warroom.reading import decode, quote
from warroom.web.play import limits
from warroom.web.play.shelf import Shelf
from warroom.web.play.store import replay
from warroom.web.play.table import notes_of

_LONGEST_BOT = 300


def _seat(seat: object, number: int) -> tuple[str, str | None]:
    if not isinstance(seat, dict):
        raise InputError(f"A seat must have a name and a bot, not {quote(seat)}.")
    name, bot = seat.get("name"), seat.get("bot")
    if not isinstance(name, str | None) or not isinstance(bot, str | None):
        raise InputError("A seat's name and its bot must each be text.")
    bot = (bot or "").strip()[:_LONGEST_BOT] or None
    name = " ".join((name or "").split()) or (bot or f"Player {number}")[: limits.LONGEST_NAME]
    if len(name) > limits.LONGEST_NAME:
        raise LimitError(
            f"The name {quote(name)} is past the limit of {limits.LONGEST_NAME} characters."
        )
    return name, bot


def new_game(form: dict[str, Any], shelf: Shelf) -> Game:
    seats = form.get("seats")
    if not isinstance(seats, list) or not 2 <= len(seats) <= MOST_PLAYERS:
        raise InputError(f"A game takes 2 to {MOST_PLAYERS} seats.")
    names, bots = zip(*[_seat(seat, number) for number, seat in enumerate(seats, 1)], strict=True)
    rules = shelf.rules(form.get("rules"), form.get("options"))
    map = shelf.map(form.get("map"))
    seed = form.get("seed")
    if seed is None or (isinstance(seed, str) and not seed.strip()):
        seed = secrets.randbits(64)  # the engine's own are short enough to type, and to search
    try:
        with allowing(limits.MOST_WORK, limits.TOO_MUCH_WORK):
            game = Game(names, rules=rules, map=map, seed=seed)
    except TooMuchWorkError as error:
        raise LimitError(str(error)) from None
    limits.check_size(game)
    notes_of(game)["bots"] = list(bots)
    return game


def uploaded(text: object) -> Game:
    if not isinstance(text, str):
        raise InputError("The record must be the text of a saved game.")
    if len(text) > limits.MOST_RECORD_BYTES:
        raise limits.past(limits.MOST_RECORD_BYTES, "bytes")
    # A BOM and line ends are taken as in a file. Moves past the limit stop the replay.
    return replay(decode(text.encode("utf-8", "replace")), bounded=True)
