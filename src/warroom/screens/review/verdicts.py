"""The judging of a match for its review, in pieces that one request each can compute."""

import time

from warroom.errors import LimitError, TooMuchWorkError
from warroom.judge.chances import weaknesses
from warroom.judge.limits import check_armies
from warroom.judge.review import chart_point, judge_turn
from warroom.judge.reviewed import Mistake
from warroom.match import limits
from warroom.reading import Count, read_count
from warroom.screens import Json
from warroom.screens.arrows import drawn_turn
from warroom.screens.board import board_data
from warroom.screens.review.look_back import LookBack

_SECONDS = 0.4
"""After so long a piece takes on no further task."""
_ONLY_YOURS = "Until the game is over, only your turns are judged: the others’ would show secrets."
_NONE_YET = "Turns are judged once the game is over, since a better turn would show secrets."


class Verdicts:
    """The tasks are a chance for each point of the chart, and then each turn that may be judged.

    The chances use what everyone could see. A judged turn uses its player's cards and mission, so
    until the game is over only those of a person who plays alone are judged.
    """

    def __init__(self, look_back: LookBack, people: list[int]) -> None:
        self._look_back, game = look_back, look_back.game
        self._own = people[0] if len(people) == 1 else None
        self._seats = [seat for seat in range(len(game.players)) if game.over or seat == self._own]
        self._points = look_back.charted
        turns = [turn for turn in look_back.turns if turn.player in self._seats]
        self._turns = sorted(turns, key=lambda turn: turn.player not in people)

    def _mistake(self, mistake: Mistake) -> Json:
        game = self._look_back.game
        view = game.at(mistake.moves).public_view()
        told = {key: getattr(mistake, key) for key in ("turn", "player", "cost", "noise", "moves")}
        return told | {
            **drawn_turn(mistake.better, mistake.steps, game.map),
            "played": mistake.played,
            **board_data(view.position()),
        }

    def _judged(self, number: int) -> Json:
        game = self._look_back.game
        effort = limits.judging_effort(game.map)
        played = self._turns[number]
        player, start, end = played.player, played.start, played.end
        events = list(game.history[start:end])
        turn, kept = events[0].turn, self._look_back.judged
        if turn not in kept:
            try:
                check_armies(sum(each.armies for each in game.at(end).public_view().players))
                before, after = (chart_point(game, moves, effort) for moves in (start, end))
                judged, mistake, _ = judge_turn(game, start, events, before, after, effort)
            except (LimitError, TooMuchWorkError):
                return {"turn": turn, "player": player, "luck": None, "mistake": None}
            found = {"luck": judged.luck, "mistake": mistake and self._mistake(mistake)}
            kept[turn] = {"turn": turn, "player": player} | found
        return kept[turn]

    def _notes(self) -> list[str]:
        game = self._look_back.game
        withheld = [] if game.over else [_NONE_YET if self._own is None else _ONLY_YOURS]
        start = game.at(self._look_back.turns[0].end).public_view()
        return [*withheld, *weaknesses(start.position())]

    def piece(self, start: Count) -> Json:
        """The answers to some tasks from the one numbered `start`, and where the `next` begins."""
        game, deadline = self._look_back.game, time.monotonic() + _SECONDS
        points, tasks = len(self._points), len(self._points) + len(self._turns)
        task, wins, turns = read_count(start, "The start", tasks - 1), [], []
        while task < tasks:
            if task < points:
                moves = self._look_back.turns[self._points[task]].end
                wins.append(chart_point(game, moves, limits.judging_effort(game.map)))
            else:
                turns.append(self._judged(task - points))
            task += 1
            # The chart goes out by itself, so that it does not wait for a slow turn.
            if (
                task == points
                or time.monotonic() > deadline
                or (turns and turns[-1]["luck"] is None)
            ):
                break
        return {
            "wins": wins,
            "turns": turns,
            "next": task if task < tasks else None,
            "to_judge": len(self._turns),
            "seats": self._seats,
            "own": self._own,
            "notes": self._notes(),
        }
