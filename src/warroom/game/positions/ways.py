"""A position's answer from the model of goals. It needs no game, so part of a board will do."""

from array import array

from warroom.game.engine.land import Holdings
from warroom.game.engine.ways import Ways
from warroom.game.engine.ways import WayToWin as WayToWin
from warroom.game.positions.bare import BarePosition


def ways_to_win(position: BarePosition, seat: int) -> dict[int, WayToWin]:
    """The ways of `goals.WAYS` that are open to the seat, with what each still needs."""
    ways = Ways(position.map, position.rules.game, len(position.players))
    if position.missions:
        ways.give(seat, position.missions[seat])
    for loser, killer in enumerate(position.eliminated_by):
        ways.set_killer(loser, -1 if killer is None else killer)
    for founder, t in enumerate(position._all_capitals):
        ways.set_capital(founder, -1 if t is None else t)
    ways.count_capitals()
    living = {owner for owner in position.owners if owner is not None}
    if position.phase == "claim":
        living |= {player for player, armies in enumerate(position.reserves) if armies}
    return ways.open_to(seat, _holdings(position), sum(1 << player for player in living))


def _holdings(position: BarePosition) -> Holdings:
    neutral, continents = len(position.players), position.map.continents
    owner = [neutral if seat is None else seat for seat in position.owners]
    owners = range(neutral + 1)
    rows = [[owner[t] for t in continent.territories] for continent in continents]
    return Holdings(
        owner=array("i", owner),
        armies=array("q", position.armies),
        count=array("i", [owner.count(seat) for seat in owners]),
        held=array("i", [row.count(seat) for row in rows for seat in owners]),
        sizes=array("i", [len(row) for row in rows]),
    )
