"""Who is whose enemy."""

from warroom.errors import InputError
from warroom.game.phases import Outcome, Reason
from warroom.rules.values import GameRules
from warroom.show.words import counted

_OWNERS = 16
"""Room for every seat, the neutral, and the numbers that stand for no owner."""


class Sides:
    """How a table divides. With T teams, seat s is in team s mod T. Otherwise each is a team alone.

    `team` goes by owner, so the neutral armies have one of their own. A team's number is its first
    seat, and `teammates` has for each seat a bit for every seat of its team, its own included.

    A `Board` is one, and a position has one as `_sides`. Ask `is_enemy` about what may be attacked
    or may attack. Compare owners only for what is a player's very own, such as a stack to move.
    """

    def __init__(self, rules: GameRules, players: int) -> None:
        self.has_teams = rules.team_size > 1
        if self.has_teams:
            _expect_teams(rules, players)
        self.teams = players // rules.team_size
        team = [owner % self.teams if owner < players else owner for owner in range(_OWNERS)]
        self.team = team
        self.teammates = [
            sum([1 << seat for seat in range(players) if team[seat] == own]) for own in team
        ]

    def team_of(self, seat: int) -> int:
        return self.team[range(_OWNERS)[seat]]

    def seats_with(self, seat: int) -> tuple[int, ...]:
        """The seats of a seat's team, in rising order."""
        return tuple([other for other in range(_OWNERS) if not self.is_enemy(seat, other)])

    def outcome(self, winner: int | None, reason: Reason) -> Outcome:
        """The end of a game that a seat has won for its team."""
        if winner is None:
            return Outcome(None, reason)
        return Outcome(self.team_of(winner), reason, self.seats_with(winner))

    def is_enemy(self, seat: int | None, owner: int | None) -> bool:
        """Whether the two are on different sides. None is the neutral, and -1 a spectator.

        Cython can inline across modules only what a .pxd file spells out, so `engine/board.pxd`
        repeats this for compiled callers, which pass only owners' numbers.
        """
        if not self.has_teams or seat is None or owner is None:
            return seat != owner
        return self.team_of(seat) != self.team_of(owner)


def _expect_teams(rules: GameRules, players: int) -> None:
    size = rules.team_size
    if players % size or players < 2 * size:
        raise InputError(
            f"Teams of {size} need {2 * size} players or a larger multiple of {size}, and this "
            f"table has {counted(players, 'player')}.",
            argument="rules",
        )
