"""The best turns on the real board, and who is winning there."""

from collections.abc import Sequence
from dataclasses import replace

from warroom.errors import InputError
from warroom.formats.changes import with_mover
from warroom.game.arrows import drawn_turn
from warroom.game.position import MOST_ARMIES, Position
from warroom.judge.analysis import analyse
from warroom.judge.results import AnalysedTurn, Analysis, rough_percent, with_noise
from warroom.judge.samples import knows_hand
from warroom.match import limits
from warroom.plan.attack.trades import unknown_cards
from warroom.reading import read_count
from warroom.screens import Json
from warroom.screens.judging import FIRST_GUESS
from warroom.screens.real_board.advice import BoardQuestion
from warroom.show.words import listed

_SURE = 0.995
_OVER = "The game is over in this position."


def _with_armies_to_place(asked: BoardQuestion) -> Position:
    """As in "Play from here", a turn that is past its placing goes on as it stands."""
    position = with_mover(asked.position, asked.player)
    place = read_count(asked.place, "The number of armies to place", MOST_ARMIES)
    if position.phase not in (None, "reinforce"):
        return position
    reserves = tuple(place * (seat == position.to_move) for seat in range(len(position.players)))
    return replace(position, phase="reinforce", reserves=reserves)


def _success(turn: AnalysedTurn) -> str:
    return f"It all succeeds {turn.success:.0%} of the time." if turn.success < _SURE else ""


def _order_of_play(position: Position, first: int) -> str:
    seats = [*range(first, len(position.labels)), *range(first)]
    playing = [seat for seat in seats if seat in position.owners or position.phase == "claim"]
    return ", then ".join(position.labels[seat] for seat in playing)


def best_turns(asked: BoardQuestion, tries: Sequence[str] = ()) -> Json:
    """`tries` are the player's own turns in words, to price beside the best."""
    phase = asked.position.phase
    if len(set(asked.position.owners) - {None}) < 2 and phase not in ("claim", "over"):
        raise InputError("A game needs two players on the board. Tap in another's territories.")
    position = asked.position if phase == "over" else _with_armies_to_place(asked)
    effort = limits.judging_effort(position.map) * asked.read_effort()
    found = analyse(position, asked.player, effort=effort, tries=tries)
    return turns_answer(found, position, asked.player)


def _by_team(found: Analysis, position: Position) -> list[Json]:
    """The chance of each team that is still in the game, whose `seat` is its first."""
    sides, rows = position._sides, []
    for team in range(sides.teams):
        seats = sides.seats_with(team)
        names, wins = zip(*[found.players[seat] for seat in seats], strict=True)
        if max(wins) or any(seat in position.owners for seat in seats):
            rows.append({"seat": team, "seats": seats, "name": listed(names), "win": max(wins)})
    return rows


def turns_answer(found: Analysis, position: Position, player: int) -> Json:
    turns = [
        drawn_turn(turn.summary, turn.steps, position.map)
        | {
            "chance": with_noise(turn) if found.trials else rough_percent(turn.win),
            "close": bool(rank and turn.close),
            "success": _success(turn),
            "reasons": list(turn.reasons),
            "tried": turn.tried,
            "words": turn.words,
        }
        for rank, turn in enumerate(found.turns)
    ]
    cautions = list(found.warnings)
    if turns and knows_hand(position, player):  # the analysis warns of an unknown hand
        cautions[:0] = unknown_cards(position, player)
    return {
        "players": _by_team(found, position),
        "threats": [threat.text for threat in found.threats],
        "turns": turns,
        "optimal": found.first_guess or not found.trials,
        "advice": FIRST_GUESS * found.first_guess if turns else _OVER,
        "caution": " ".join(cautions),
        "assumed": f"that the order of play is {_order_of_play(position, player)}, and that "
        "everyone plays on as marshal does. The chances are estimates.",
    }
