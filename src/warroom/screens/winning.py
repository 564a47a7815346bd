"""Who is winning a match, and the best turn on the real board."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from warroom.errors import InputError
from warroom.formats.changes import with_mover
from warroom.game.position import MOST_ARMIES, Position
from warroom.judge.analysis import analyse
from warroom.judge.chances import knows_hand, weaknesses, win_chances
from warroom.judge.telling import TurnStep
from warroom.maps.map import Map
from warroom.match import limits
from warroom.match.match import Match
from warroom.plan.attack.trades import unknown_cards
from warroom.reading import read_count
from warroom.screens.real_board.advice import BoardQuestion
from warroom.screens.real_board.games import studied
from warroom.screens.review.look_back import arrow
from warroom.show.words import percent

Json = dict[str, Any]

_ARROW_KINDS = {"attack": "plan", "fortify": "move", "move in": "move"}


def live_chances(match: Match) -> Json:
    """The chances by seat. They use the secrets of a person who plays alone, and nobody else's."""
    seen = studied(match)
    win = win_chances(seen, match.lone_person)
    return {"version": match.version, "win": win, "caution": " ".join(weaknesses(seen))}


def drawn_turn(summary: str, steps: Sequence[TurnStep], map: Map) -> Json:
    """A turn in words and on the board, where each arrow has the number of its step."""
    arrows, placed = [], Counter[int]()
    for number, step in enumerate(steps, 1):
        if step.source and step.target:
            way = arrow(map, (step.source, step.target), _ARROW_KINDS[step.kind])
            arrows.append(way | {"label": str(number)})
        elif step.target and step.armies:
            placed[map.find(step.target)] += step.armies
    told = [step.text for step in steps]
    return {"summary": summary, "steps": told, "arrows": arrows, "placed": dict(placed)}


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
