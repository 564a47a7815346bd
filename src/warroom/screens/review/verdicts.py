"""The judging of a match for its review, in pieces that one request each can compute."""

import time

from warroom.errors import InputError, LimitError, TooMuchWorkError
from warroom.game.arrows import drawn_turn
from warroom.judge.chances import weaknesses
from warroom.judge.decisions import stretches, unjudged_note
from warroom.judge.estimator import Chances
from warroom.judge.limits import check_armies
from warroom.judge.review import chart_point, judge_turn
from warroom.judge.reviewed import Mistake
from warroom.match import limits
from warroom.plan.fills import in_clear
from warroom.reading import Count, read_amount, read_count
from warroom.screens import Json
from warroom.screens.board import board_data
from warroom.screens.review.look_back import LookBack

_SECONDS = 0.4
"""After so long a piece takes on no further task."""
_MOST_GUESSES = 100
_BETWEEN = "_"
"""Between the numbers of a bookmark."""
_ONLY_YOURS = "Until the game is over, only your turns are judged: the others’ would show secrets."
_BY_SIGHT = (
    "Each turn is judged by what its player could see, as an average over what the fog may have "
    "hidden."
)
_ONLY_GUESSES = "Warroom is not compiled here, so these chances are only first guesses."
_IN_FOG = (
    "The chart counts only what was outside the fog. Chances, luck and mistakes come once it lifts."
)
_NONE_YET = "Turns are judged once the game is over, since a better turn would show secrets."


class Verdicts:
    """The first task is a first guess at the chart. Each later one is a turn, in the order of play:
    the chances after it, and its verdict if it may be judged.

    The chances use what everyone could see. A judged turn uses its player's cards and mission, so
    until the game is over only those of a person who plays alone are judged.
    """

    def __init__(self, look_back: LookBack, people: list[int]) -> None:
        self._look_back, game = look_back, look_back.game
        self._own = people[0] if len(people) == 1 else None
        self._seats = [seat for seat in range(len(game.players)) if game.over or seat == self._own]
        turns = look_back.turns
        self._corrected = {n for n, t in enumerate(turns) if not stretches(t.start, t.events)}
        self._to_judge = {n for n, t in enumerate(turns) if t.player in self._seats}
        self._to_judge -= self._corrected
        if self._corrected:
            with_moves = {turns[number].player for number in self._to_judge}
            self._seats = [seat for seat in self._seats if seat in with_moves]
        self._charted = set(look_back.charted)
        self._effort = limits.judging_effort(game.map)

    def _first_guesses(self) -> Json:
        look_back = self._look_back
        last = len(look_back.turns) - 1
        numbers = [*range(0, last, last // _MOST_GUESSES + 1), last]
        return {
            "turns": [look_back.first + number for number in numbers],
            "wins": [chart_point(look_back.game, look_back.turns[n].end, 0) for n in numbers],
        }

    def _chances_after(self, number: int) -> Chances:
        look_back = self._look_back
        if number not in look_back.chances:
            moves = look_back.turns[number].end
            look_back.chances[number] = chart_point(look_back.game, moves, self._effort)
        return look_back.chances[number]

    def _board(self, moves: int | None) -> Json:
        """In fog it is the mover's, by which the decision is judged."""
        then = self._look_back.game.at(moves)
        view = then.view(then.mover) if then.rules.game.has_fog else then.public_view()
        return board_data(view.position())

    def _mistake(self, mistake: Mistake) -> Json:
        told = {key: getattr(mistake, key) for key in ("turn", "player", "cost", "noise", "moves")}
        return told | {
            **drawn_turn(mistake.better, mistake.steps, self._look_back.game.map),
            "played": mistake.played,
            **self._board(mistake.moves),
        }

    def _judged(self, number: int, before: Chances, after: Chances) -> Json:
        game, played = self._look_back.game, self._look_back.turns[number]
        kept, events = self._look_back.judged, list(game.history[played.start : played.end])
        told = {"turn": events[0].turn, "player": played.player}
        if (number, before) not in kept:
            try:
                check_armies(sum(each.armies for each in game.at(played.end).public_view().players))
                turn, mistake, slips = judge_turn(
                    game, played.start, events, before, after, self._effort
                )
            except (LimitError, TooMuchWorkError):
                return told | {"luck": None, "mistake": None, "inaccuracies": []}
            kept[number, before] = told | {
                "luck": turn.luck,
                "mistake": mistake and self._mistake(mistake),
                "inaccuracies": [slip._asdict() | self._board(slip.moves) for slip in slips],
            }
        return kept[number, before]

    def _notes(self) -> list[str]:
        game = self._look_back.game
        withheld = [] if game.over else [_NONE_YET if self._own is None else _ONLY_YOURS]
        if self._corrected:
            unjudged = len(self._look_back.turns) - 1 - len(self._to_judge)
            withheld *= unjudged > len(self._corrected)
            withheld += unjudged_note(len(self._corrected))
        start = game.at(self._look_back.turns[0].end).public_view().position()
        how = [*[_ONLY_GUESSES] * (not self._effort), *[_BY_SIGHT] * game.rules.game.has_fog]
        return [*withheld, *how, *weaknesses(in_clear(start))]

    def _read_bookmark(self, bookmark: Count) -> tuple[int, Chances]:
        """The task to begin with, and the chances before it if the last piece found them."""
        task, *chances = str(bookmark).split(_BETWEEN)
        if len(chances) not in (0, len(self._look_back.game.players)):
            raise InputError("The start must be 0, or the next of an earlier piece.")
        before = tuple(read_amount(chance, "A chance in the start", 1) for chance in chances)
        return read_count(task, "The start", len(self._look_back.turns)), before

    def _go_through(
        self, number: int, before: Chances
    ) -> tuple[list[Chances], list[Json], str | None]:
        """The chart's points and the verdicts of some turns, and the bookmark for the rest."""
        played, deadline = self._look_back.turns, time.monotonic() + _SECONDS
        wins, turns = list[Chances](), list[Json]()
        while True:
            is_judged, is_charted = number in self._to_judge, number in self._charted
            after = self._chances_after(number) if is_judged or is_charted else ()
            if is_charted:
                wins.append(after)
            if is_judged:
                turns.append(self._judged(number, before or self._chances_after(number - 1), after))
            number, before = number + 1, after
            if number == len(played):
                return wins, turns, None
            if time.monotonic() > deadline or (turns and turns[-1]["luck"] is None):
                return wins, turns, _BETWEEN.join(map(str, (number + 1, *before)))

    def piece(self, start: Count) -> Json:
        """The answers to some tasks from the bookmark `start`, and the bookmark of the `next`.

        A bookmark carries the last chances found, which the next turn needs too. So none is worked
        out twice, even where nothing is kept between requests.
        """
        if self._look_back.is_fogged:
            nothing: Json = {
                "wins": [],
                "turns": [],
                "seats": [],
                "to_judge": 0,
                "looks_ahead": False,
            }
            return nothing | dict.fromkeys(("first_guesses", "next", "own")) | {"notes": [_IN_FOG]}
        task, before = self._read_bookmark(start)
        wins, turns, bookmark = self._go_through(task - 1, before) if task else ([], [], "1")
        return {
            "first_guesses": None if task else self._first_guesses(),
            "looks_ahead": self._effort > 0,
            "wins": wins,
            "turns": turns,
            "next": bookmark,
            "to_judge": len(self._to_judge),
            "seats": self._seats,
            "own": self._own,
            "notes": self._notes(),
        }
