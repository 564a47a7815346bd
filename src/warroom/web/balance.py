"""The workshop's check on a map's fairness. The page asks for a few games at a time, adds up their
tallies, and has the sum put into words. So nothing is kept here, and stopping is not asking again.
"""

from time import monotonic

from warroom.arena.balance import report
from warroom.arena.balance.design import MOST_GAMES, Design
from warroom.arena.balance.playing import Tally, play_table
from warroom.arena.balance.result import Balance
from warroom.maps.map import Map
from warroom.reading import read_count
from warroom.web.request import Json, Request

_SECONDS = 0.5
"""Of games in one request: other thinking on the server waits no longer than this."""
_LARGEST_SUM = 10**15
_DETAILS = ("Size", "Doors", "Worth", "Games held", "From round", "First holder wins")


def _design(request: Request) -> Design:
    return Design(
        Map.from_dict(request.get("map", dict)),
        players=request.get("players", int, None),
        games=request.get("games", int, None),
        seed=request.get("seed", int, None),
    )


def play(request: Request) -> Json:
    """Play every `step`th table from `first` for a moment, and say which is `next`."""
    design, tally, deadline = _design(request), Tally(), monotonic() + _SECONDS
    number = read_count(request.get("first", int, default=0), "The first table", 2 * MOST_GAMES)
    step = read_count(request.get("step", int, default=1), "The step", MOST_GAMES, least=1)
    while number < design.tables and (not tally or monotonic() < deadline):
        tally.update(play_table(design, number))
        number += step
    return {"tally": tally, "next": number, "done": number >= design.tables, "games": design.games}


def findings(request: Request) -> Json:
    given = request.get("tally", dict).items()
    tally = Tally({key: read_count(count, "A tally", _LARGEST_SUM) for key, count in given})
    result = Balance(_design(request), tally)
    continents = []
    for row in result.continents:
        cells = report.cells(row)
        continents.append(
            {
                "name": row.name,
                "bonus": row.bonus,
                "suggested": row.suggested_bonus,
                "verdict": row.verdict,
                "fair": row.fair_bonus and row.fair_bonus._asdict() | {"text": cells["Fair bonus"]},
                "details": [[heading, cells[heading]] for heading in _DETAILS],
            }
        )
    return {
        "headline": report.headline(result),
        "continents": continents,
        "remarks": report.remarks(result),
        "seats": report.seat_shares(result),
        "length": report.length(result),
        "method": [report.FAIR, report.WORTH, report.assumptions(result)],
    }
