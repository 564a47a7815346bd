"""Teams as the judge counts and names them. Without teams, each player is one."""

from collections.abc import Sequence

from warroom.game.game import Game
from warroom.game.sides import Sides
from warroom.game.view import View
from warroom.rules.values import Rules
from warroom.show.words import listed

Teams = tuple[tuple[int, ...], ...]
"""The seats of each team. It is empty in a game without teams."""


def teams_at(rules: Rules, players: int) -> Teams:
    if rules.game.team_size == 1:
        return ()
    sides = Sides(rules.game, players)
    return tuple(map(sides.seats_with, range(sides.teams)))


def named_sides(names: Sequence[str], teams: Teams) -> dict[int, str]:
    """The name of each team, or else of each player, by its first seat."""
    if not teams:
        return dict(enumerate(names))
    return {team[0]: listed([names[seat] for seat in team]) for team in teams}


def players_and_teams(names: Sequence[str], teams: Teams) -> list[tuple[str, tuple[int, ...]]]:
    """The name and the seats for each row of a table: the players, and then the teams."""
    alone: list[tuple[str, tuple[int, ...]]] = [(name, (seat,)) for seat, name in enumerate(names)]
    return alone + [(named_sides(names, teams)[team[0]], team) for team in teams]


def are_allies(view: View, seat: int | None, other: int | None) -> bool:
    """Whether two owners are one player, or of one team. None is nobody's ally."""
    if seat is None or other is None:
        return False
    return view.players[seat].team == view.players[other].team


def has_won(game: Game, view: View) -> bool:
    """Whether the viewer's side has won that game."""
    return are_allies(view, view.me, game.winner)
