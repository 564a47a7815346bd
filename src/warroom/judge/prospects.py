"""The turn search, asked for the ways into a turn and for a quick value of its best rest."""

from collections.abc import Iterator
from typing import NamedTuple

from warroom.evaluate.habits import Habits
from warroom.evaluate.network import NetworkEvaluator, learned
from warroom.game import pilot
from warroom.game.moves import Move, Occupy, Trade
from warroom.game.view import View
from warroom.judge.estimator import ChanceEstimator
from warroom.judge.turn_plans import BEST_SET, TurnPlan, move_in_like
from warroom.pace import spend
from warroom.search.turn_search import TurnSearch
from warroom.search.turns import TurnSimulator

_SEARCH_WORK = 30_000
"""For each territory, at a width of 1."""
_MOST_TRADES = 6


class Prospect(NamedTuple):
    win: float
    hoped: float
    """What the planner might make of an elimination that is in reach, if that is more."""


def _after(view: View, move: Move) -> View:
    game = view.sample(0)
    game.play(move)
    return game.view(view.me)


def openings(view: View, parts: int, made: TurnPlan = ()) -> Iterator[tuple[TurnPlan, View]]:
    """Each way through the move-in and the trades that come before placing, and where it leads.

    The armies that may move in are cut into so many `parts`.
    """
    if view.phase == "occupy":
        choices = view.choices
        for armies in sorted({choices[(len(choices) - 1) * n // parts] for n in range(parts + 1)}):
            yield from openings(
                _after(view, Occupy(armies)), parts, (move_in_like(armies, choices),)
            )
        return
    if not view.must_trade:
        yield made, view
    if view.may_trade and (view.must_trade or len(made) < _MOST_TRADES):
        yield from openings(_after(view, Trade(view.best_set or ())), parts, (*made, BEST_SET))


def searched(search: TurnSearch, state: "pilot.State", width: float) -> TurnSearch:
    spend(_SEARCH_WORK * state.board.size * max(width, 0.5))
    search.search(state, False)
    return search


def search_for(view: View, width: float, habits: Habits | None = None) -> TurnSearch:
    board = pilot.board_of(view)
    evaluator = NetworkEvaluator(board, learned(), choosing=True)
    if habits:
        evaluator.go_by(habits, view.me)
    return TurnSearch(board, evaluator, width)


class Prospector:
    """Values the rest of the mover's turn, in any view of the mover's on the board of `view`."""

    def __init__(self, view: View, width: float) -> None:
        board = pilot.board_of(view)
        self.estimator = ChanceEstimator(view)
        self._search, self._width = search_for(view, width), width
        self._simulator = TurnSimulator(board, NetworkEvaluator(board, learned(), choosing=False))

    def prospect(self, view: View) -> Prospect:
        """The mover's chance with the best rest of the turn, by average dice and with no trials."""
        found = [self._prospect(start) for _, start in openings(view, 1)]
        return Prospect(max(win for win, _ in found), max(hoped for _, hoped in found))

    def _prospect(self, view: View) -> Prospect:
        if view.phase in ("fortify", "over"):
            win = self.estimator.stopping(view)[view.me]
            return Prospect(win, win)
        state = pilot.sampled_state(view)
        win = self.estimator.stopping_in(view, state)[view.me]
        searched(self._search, state, self._width)
        # The search chooses with the network's preferences, so its turns are valued again without.
        self._simulator.load(state)
        self._simulator.value_of_passing = win
        win = max(
            win, *[self._simulator.value(turn) for turn in self._search.best if turn.value >= 0]
        )
        hunt = self._search.hunt
        if hunt.steps and self._simulator.value(hunt) >= 0:
            win = max(win, hunt.value)
            return Prospect(win, max(win, hunt.value_at(1 - (1 - hunt.chance) ** 2)))
        return Prospect(win, win)
