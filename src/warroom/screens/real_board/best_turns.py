"""The best turns on the real board, and who is winning there."""

from dataclasses import replace

from warroom.errors import InputError
from warroom.formats.changes import with_mover
from warroom.game.position import MOST_ARMIES, Position
from warroom.judge.analysis import analyse
from warroom.judge.chances import knows_hand
from warroom.match import limits
from warroom.plan.attack.trades import unknown_cards
from warroom.reading import read_count
from warroom.screens import Json
from warroom.screens.arrows import drawn_turn
from warroom.screens.real_board.advice import BoardQuestion
from warroom.show.words import percent


def _with_armies_to_place(asked: BoardQuestion) -> Position:
    """As in "Play from here", a turn that is past its placing goes on as it stands."""
    position = with_mover(asked.position, asked.player)
    place = read_count(asked.place, "The number of armies to place", MOST_ARMIES)
    if position.phase not in (None, "reinforce"):
        return position
    reserves = tuple(place * (seat == position.to_move) for seat in range(len(position.players)))
    return replace(position, phase="reinforce", reserves=reserves)


def best_turns(asked: BoardQuestion) -> Json:
    phase = asked.position.phase
    if len(set(asked.position.owners) - {None}) < 2 and phase not in ("claim", "over"):
        raise InputError("A game needs two players on the board. Tap in another's territories.")
    position = asked.position if phase == "over" else _with_armies_to_place(asked)
    effort = limits.judging_effort(position.map) * asked.read_effort()
    found = analyse(position, asked.player, effort=effort)
    turns = [
        drawn_turn(turn.summary, turn.steps, position.map)
        | {"chance": percent(turn.win, digits=1), "close": bool(rank and turn.close)}
        for rank, turn in enumerate(found.turns)
    ]
    cautions = list(found.warnings)
    if turns and knows_hand(position, asked.player):  # the analysis warns of an unknown hand
        cautions[:0] = unknown_cards(position, asked.player)
    return {
        "players": [
            {"seat": seat, "name": name, "win": win}
            for seat, (name, win) in enumerate(found.players)
            if win or seat in position.owners
        ],
        "turns": turns,
        "optimal": not found.trials,
        "advice": "" if turns else "The game is over in this position.",
        "caution": " ".join(cautions),
        "assumed": "that everyone plays on as marshal does. The chances are estimates.",
    }
