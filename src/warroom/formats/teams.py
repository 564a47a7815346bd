"""Who is in which team on a sheet, where teams go by seat and seats by the order of the rows."""

from collections.abc import Mapping

from warroom.errors import InputError
from warroom.formats.entries import Entries
from warroom.game.position import Position
from warroom.game.positions.players import owner_key
from warroom.maps.names import name_key
from warroom.reading import quote
from warroom.show.words import counted, listed

_FALLEN = "Fallen"


def seat_teams(entries: Entries, named: Mapping[str, str]) -> None:
    """Make the teams alternate round the table. `named` has each owner's team, or is empty.

    A team with too few players gets a seat for each of its fallen.
    """
    size = entries.rules.game.team_size
    if not named:
        if size > 1 and (len(entries.players) % size or len(entries.players) < 2 * size):
            raise InputError(
                f"It names {counted(len(entries.players), 'player')}, who do not make two or more "
                f"teams of {size}. Add a column team, or a row such as out,Bob,0 in the place of "
                "each player who is out."
            )
        return
    teams: dict[str, list[int]] = {}
    for seat, player in enumerate(entries.players):
        if (name := named.get(owner_key(player))) is None:
            raise InputError(f"{quote(player)} has no team. Name it in one of their rows.")
        teams.setdefault(name_key(name), []).append(seat)
        if len(teams[name_key(name)]) > size:
            raise InputError(f"The team {quote(name)} has more than the {size} players of a team.")
    for seats in teams.values():
        seats += [entries.add_fallen(_FALLEN) for _ in range(size - len(seats))]
    entries.reseat([seat for seats in zip(*teams.values(), strict=True) for seat in seats])


def teams_assumed(position: Position, named: bool) -> list[str]:
    """A caveat with the teams, if the rules have any."""
    if not (sides := position._sides).has_teams:
        return []
    names = [
        label if seat in position.owners else f"{label} (out)"
        for seat, label in enumerate(position.labels)
    ]
    teams = " against ".join(
        listed(names[seat] for seat in sides.seats_with(team)) for team in range(sides.teams)
    )
    if named:
        return [f"The teams are {teams}."]
    return [
        f"The teams are taken to be {teams}, from the order in which the file names the players. "
        "To change them, add a column team."
    ]
