"""All that decides a game, tournament or league, and the command that plays a game of it again."""

import os
import shlex
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from warroom.arena.entrants import Entrant, as_list, enter
from warroom.bots.hang_limit import HANG_LIMIT, HangLimit, read_hang_limit
from warroom.bots.naming import BotLike
from warroom.errors import InputError
from warroom.game.game import Game
from warroom.game.position import Position
from warroom.game.seats import LONGEST_NAME
from warroom.maps.classic import CLASSIC_MAP
from warroom.maps.loading import MapLike, load_map
from warroom.maps.map import Map
from warroom.reading import Count
from warroom.rules.loading import RulesLike
from warroom.rules.values import CLASSIC, Rules
from warroom.show.words import listed

if TYPE_CHECKING:
    from warroom.formats.loading import PositionLike


class Setup(NamedTuple):
    entrants: list[Entrant]
    map: Map
    rules: Rules
    seed: int
    hang_limit: float | None
    flags: list[str] | None
    """The command's words for all but the bots and the seed. None if only Python can say it."""
    start: Position | None = None
    seats: int | None = None
    """The size of a league's tables. Elsewhere every entrant plays in every game."""

    @property
    def trusted(self) -> bool:
        return all(entrant.built_in for entrant in self.entrants)

    def names(self, seating: Iterable[int]) -> tuple[str, ...]:
        """The players' names, when the entrants at these places sit in this order."""
        if self.start:
            return self.start.players
        return tuple(self.entrants[place].player[-LONGEST_NAME:] for place in seating)

    def game(self, seed: int, seating: Iterable[int]) -> Game:
        if self.start:
            return self.start.game(seed=seed)
        return Game(self.names(seating), rules=self.rules, map=self.map, seed=seed)

    def command(self, seed: int | None, seating: Iterable[int]) -> str | None:
        seated = [self.entrants[place] for place in seating]
        if self.flags is None or not all(entrant.nameable for entrant in seated):
            return None
        words = ["warroom", "game", *(entrant.name for entrant in seated)]
        words += self.flags if seed is None else ["--seed", str(seed), *self.flags]
        if os.name == "nt":
            from subprocess import list2cmdline

            return list2cmdline(words)
        return shlex.join(words)


def read_setup(
    bots: Iterable[BotLike],
    rules: RulesLike,
    map: MapLike,
    seed: Count | None,
    hang_limit: HangLimit,
    start: "PositionLike | None" = None,
    start_flags: Sequence[str] = (),
) -> Setup:
    """Check the arguments before any work. `start_flags` are the words that gave `start`."""
    limit, specs, position = read_hang_limit(hang_limit), as_list(bots), None
    flags = flags_for(rules, map, limit)
    if start is None:
        entrants = enter(specs)
        board = load_map(map)  # a game's own map has one seed's weather on it
        game = Game(len(entrants), rules=rules, map=board, seed=seed)
    else:
        from warroom.formats.loading import load_position

        position = load_position(start, rules=rules, map=map)
        game, board = position.game(seed=seed), position.map
        if game.outcome:
            raise InputError(
                f"The game is over in this position, by {game.outcome.reason}. Start from an "
                "earlier turn.",
                argument="start",
            )
        entrants = enter(one_for_each_seat(specs, position.labels))
        if not start_flags and isinstance(start, str | os.PathLike):
            start_flags = ["--from", os.fsdecode(start)]
        flags = [*start_flags, *flags] if start_flags and flags is not None else None
    return Setup(entrants, board, game.rules, game.seed, limit, flags, position)


def one_for_each_seat(bots: list[BotLike], players: Sequence[str]) -> list[BotLike]:
    if len(bots) not in (1, len(players)):
        raise InputError(
            f"The game has {len(players)} seats, not {len(bots)}: {listed(players)}. "
            "Name a bot for each, in order, or one bot for all."
        )
    return bots * (len(players) // len(bots))


def flags_for(rules: RulesLike, map: MapLike, hang_limit: float | None) -> list[str] | None:
    flags: list[str] = []
    names = [rules] if isinstance(rules, str | os.PathLike) else rules
    if isinstance(names, list | tuple) and all(isinstance(n, str | os.PathLike) for n in names):
        flags += [word for name in names for word in ("--rules", str(name))]
    elif rules not in (None, CLASSIC):
        return None
    if isinstance(map, str | os.PathLike):
        flags += ["--map", os.fsdecode(map)]
    elif map not in (None, CLASSIC_MAP):
        return None
    if hang_limit != HANG_LIMIT:
        flags += ["--hang-limit", f"{hang_limit:g}" if hang_limit else "off"]
    return flags
