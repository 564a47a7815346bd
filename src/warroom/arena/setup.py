"""All that decides a game, tournament or league, and the command that plays a game of it again."""

import os
import shlex
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from warroom.arena.entrants import Entrant, as_list, enter
from warroom.bots.hang_limit import HANG_LIMIT, HangLimit, read_hang_limit
from warroom.bots.naming import BotLike
from warroom.errors import InputError, LimitError
from warroom.game.game import Game
from warroom.game.position import Position
from warroom.game.seats import LONGEST_NAME, MOST_PLAYERS
from warroom.maps.classic import CLASSIC_MAP
from warroom.maps.loading import MapLike, load_map
from warroom.maps.map import Map
from warroom.reading import Count
from warroom.rules.loading import RulesLike, load_rules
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
    """The entrants at each of a league's tables. Elsewhere every entrant plays in every game."""
    seats_each: int = 1
    """How many seats each entrant fills. Over many new deals, it fills those of a whole team."""

    @property
    def table_size(self) -> int:
        return (self.seats or len(self.entrants)) * self.seats_each

    def winning_with(self, place: int) -> tuple[int, ...]:
        """The entrants who win together with this one. Only a position seats several in a team."""
        return self.start._sides.seats_with(place) if self.start else (place,)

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
    *,
    by_team: bool = False,
) -> Setup:
    """Check the arguments before any work. `start_flags` are the words that gave `start`.

    With `by_team` and no `start`, each bot fills the seats of one team.
    """
    limit, specs, position, each = read_hang_limit(hang_limit), as_list(bots), None, 1
    flags = flags_for(rules, map, limit)
    if start is None:
        entrants = enter(specs)
        board = load_map(map)  # a game's own map has one seed's weather on it
        table = load_rules(rules)
        each = _seats_each(len(entrants), table) if by_team else 1
        game = Game(len(entrants) * each, rules=table, map=board, seed=seed)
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
        entrants = enter(one_for_each_seat(specs, position.labels, position.rules))
        if not start_flags and isinstance(start, str | os.PathLike):
            start_flags = ["--from", os.fsdecode(start)]
        flags = [*start_flags, *flags] if start_flags and flags is not None else None
    return Setup(entrants, board, game.rules, game.seed, limit, flags, position, seats_each=each)


def _seats_each(bots: int, rules: Rules) -> int:
    size = rules.game.team_size
    if bots * size > MOST_PLAYERS:
        raise LimitError(
            f"Each bot fills the {size} seats of a team, so {bots} bots need {bots * size} seats, "
            f"past the limit of {MOST_PLAYERS}. Name one bot for each team."
        )
    return size


def one_for_each_seat(bots: list[BotLike], players: Sequence[str], rules: Rules) -> list[BotLike]:
    teams = len(players) // rules.game.team_size
    if len(bots) not in (1, teams, len(players)):
        by_team = f" one for each of the {teams} teams," * (teams < len(players))
        raise InputError(
            f"The game has {len(players)} seats, not {len(bots)}: {listed(players)}. "
            f"Name a bot for each, in order,{by_team} or one bot for all."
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
