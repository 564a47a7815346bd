"""A game from the set-up form, or from a record."""

import base64
import re
import time
from collections.abc import Callable, Sequence
from itertools import chain, count
from typing import Any

from warroom.bots.levels import level_of
from warroom.bots.naming import built_in_name
from warroom.bots.protocol.command import names_command
from warroom.errors import InputError, LimitError
from warroom.game.game import Game, replayed
from warroom.game.record import DamagedRecordError, read_lines
from warroom.game.seal import new_seed
from warroom.game.seats import MOST_PLAYERS
from warroom.game.seeds import read_game_seed
from warroom.game.sides import Sides
from warroom.maps.map import Map
from warroom.match import limits
from warroom.pace import allowing
from warroom.reading import blaming, decode, quote, tidy
from warroom.rules.values import Rules

_LONGEST_BOT = 300
_LAST_VERSION_WITHOUT_BOTS = 2
_BOT_FILE = re.compile(r"\.(py|trp)", re.IGNORECASE)
_DICE_WORK = 4e9
"""The work allowed for one game's dice tables, in the units of `pace`: a few seconds."""
_TOO_MUCH = "These rules' dice take too long to work out. Use fewer kinds, or smaller dice."


def _seat_names(typed: Sequence[str], bots: Sequence[str | None]) -> list[str]:
    """A different name for each seat. One that was left blank is the bot's, or is numbered."""
    taken: dict[str, int] = {}
    for seat, name in enumerate(typed):
        with blaming(argument=f"seats.{seat}"):
            if len(name) > limits.LONGEST_NAME:
                limit = f"the limit of {limits.LONGEST_NAME} characters"
                raise LimitError(f"The name {quote(name)} is past {limit}.")
            if name and (first := taken.setdefault(tidy(name), seat)) != seat:
                raise InputError(f"Seat {first + 1} has the name {quote(name)}. Choose another.")
    names = list(typed)
    for seat, bot in enumerate(bots):
        if not names[seat]:
            stem = (bot or "Player")[: limits.LONGEST_NAME - len(" 10")]
            plain = [bot[: limits.LONGEST_NAME]] if bot and bots.count(bot) == 1 else []
            offered = chain(plain, (f"{stem} {number}" for number in count(seat + 1)))
            names[seat] = next(name for name in offered if tidy(name) not in taken)
            taken[tidy(names[seat])] = seat
    return names


def bounded_game(make: Callable[[], Game]) -> Game:
    """The game that `make` gives, if its dice and its size are within the page's limits."""
    with allowing(_DICE_WORK, _TOO_MUCH):
        game = make()
    limits.check_size(game)
    return game


def new_game(
    seats: Sequence[tuple[str | None, str | None]], rules: Rules, map: Map, seed: int | str | None
) -> Game:
    """Each seat is a name and a bot's name. A seat with no bot is a person's."""
    if not 2 <= len(seats) <= MOST_PLAYERS:
        raise InputError(f"A game takes 2 to {MOST_PLAYERS} seats.", argument="seats")
    try:
        Sides(rules.game, len(seats))
    except InputError as error:
        raise InputError(f"{error} Add or remove a seat.", argument="seats") from None
    bots = [(bot or "").strip()[:_LONGEST_BOT] or None for _, bot in seats]
    for seat, bot in enumerate(bots):
        if names_command(bot or ""):
            raise InputError(
                "A page cannot run a command. Name it after `warroom play`, on your own computer.",
                argument=f"seats.{seat}",
            )
    typed = [" ".join((name or "").split()) for name, _ in seats]
    names = _seat_names(typed, [level_of(bot) or bot for bot in bots])
    number = read_game_seed(seed) if seed is not None and str(seed).strip() else new_seed()
    try:
        game = bounded_game(lambda: Game(names, rules=rules, map=map, seed=number))
    except InputError as error:
        # Each choice is sound by now, so unless the rules clash, it is the map that does not fit.
        error.argument = "rules" if error.argument == "rules" else "map"
        raise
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
            game = replayed(text, watch)
    except DamagedRecordError as error:
        # The error's own message would name the dice or the card that the seed gives.
        message = f"The record is damaged at line {error.line}. `warroom replay FILE` says how."
        raise InputError(message) from None
    _note_bots_of_old_record(game, text)
    return game


def _note_bots_of_old_record(game: Game, text: str) -> None:
    """Up to version 2, a record that the command wrote had its bots only as its players' names."""
    _, header = next(read_lines(text))
    if header["version"] <= _LAST_VERSION_WITHOUT_BOTS and "bots" not in game.notes:
        names = [re.sub(r" #\d+$", "", name) for name in game.players]
        game.notes["bots"] = [
            name if built_in_name(name) or _BOT_FILE.search(name) else None for name in names
        ]


def from_base64(text: Any) -> bytes:
    """The bytes of a file that came inside a JSON request."""
    try:
        return base64.b64decode(text, validate=True)
    except (ValueError, TypeError):
        raise InputError("The file did not arrive whole. Choose it again.") from None


def uploaded(data: bytes) -> tuple[Game, str | None]:
    """The game in a file from elsewhere, and a warning if the file has lost its end.

    The file may be in any encoding that Warroom reads. One that was cut exactly between two lines
    cannot be told from a game in play.
    """
    limits.check_bytes(len(data))
    text = decode(data)
    game = replay(text, bounded=True)
    moves_written = sum(1 for line in text.split("\n") if line.strip()) - 1
    if moves_written == len(game.history):
        return game, None
    when = f"turn {game.turns:,}" if game.turns else "set-up"
    return game, (
        f"The file is cut off in the middle of a line. What is left stops in {when}, and any "
        "later moves are missing. Copy or download the file again if you can."
    )
