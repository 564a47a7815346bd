"""The turn search, asked for the turns that are worth trying and for a quick value."""

from collections.abc import Iterator
from typing import NamedTuple

from warroom.evaluate.network import NetworkEvaluator, learned
from warroom.game import pilot
from warroom.game.moves import Move, Occupy, Place, Trade
from warroom.game.view import View
from warroom.judge.estimator import ChanceEstimator
from warroom.pace import spend
from warroom.plan.attack.result import Plan
from warroom.search.hunts import planned
from warroom.search.turn_search import TurnSearch
from warroom.search.turns import TurnSimulator

_SEARCH_WORK = 30_000
"""For each territory, at an effort of 1."""
_WIDEST = 4.0
_PLANNER_EFFORT = 5
_MOST_TRADES = 6

Conquest = tuple[int, int, int, float]
"""The source, the target, the armies to leave behind, and those expected on the source."""


class TurnPlan(NamedTuple):
    """A way to play a turn: some `moves`, and then a `plan` or a `route`, or else as marshal."""

    moves: tuple[Move, ...] = ()
    route: tuple[Conquest, ...] | None = None
    plan: Plan | None = None


class Prospect(NamedTuple):
    win: float
    hoped: float
    """What the planner might make of an elimination that is in reach, if that is more."""


def _after(view: View, move: Move) -> View:
    game = view.sample(0)
    game.play(move)
    return game.view(view.me)


def _openings(
    view: View, parts: int, made: tuple[Move, ...] = ()
) -> Iterator[tuple[tuple[Move, ...], View]]:
    """Each way through the move-in and the trades that come before placing, and where it leads."""
    if view.phase == "occupy":
        choices = view.choices
        for armies in sorted({choices[(len(choices) - 1) * n // parts] for n in range(parts + 1)}):
            yield from _openings(_after(view, Occupy(armies)), parts, (Occupy(armies),))
        return
    if not view.must_trade:
        yield made, view
    if view.may_trade and (view.must_trade or len(made) < _MOST_TRADES):
        trade = Trade(view.best_set or ())
        yield from _openings(_after(view, trade), parts, (*made, trade))


class TurnFinder:
    """Searches for the mover of any view on the board of `view`, which must be the mover's own."""

    def __init__(self, view: View, effort: float) -> None:
        board = pilot.board_of(view)
        self.estimator = ChanceEstimator(view)
        self._effort, self._width = effort, min(effort, _WIDEST)
        self._search = TurnSearch(
            board, NetworkEvaluator(board, learned(), choosing=True), self._width
        )
        self._simulator = TurnSimulator(board, NetworkEvaluator(board, learned(), choosing=False))

    def _search_from(self, state: "pilot.State") -> None:
        spend(_SEARCH_WORK * state.board.size * max(self._width, 0.5))
        self._search.search(state, False)

    def turn_plans(self, view: View) -> Iterator[TurnPlan]:
        """Marshal's own play, the search's best routes, and the planner's way to a kill."""
        yield TurnPlan()
        if view.phase == "defend":
            return
        for made, start in _openings(view, 2):
            if start.phase in ("fortify", "over"):
                yield TurnPlan(made)
                continue
            self._search_from(pilot.sampled_state(start))
            for turn in [turn for turn in self._search.best if turn.value >= 0]:
                posts = [Place(view.map.territories[t], n) for t, n in turn.placement().items()]
                yield TurnPlan((*made, *posts), tuple(turn.conquests()))
            hunt = self._search.hunt
            if hunt.steps and (plan := planned(start, hunt, _PLANNER_EFFORT * self._effort)):
                yield TurnPlan(made, plan=plan)

    def prospect(self, view: View) -> Prospect:
        """The mover's chance with the best rest of the turn, by average dice and with no trials."""
        found = [self._prospect(start) for _, start in _openings(view, 1)]
        return Prospect(max(win for win, _ in found), max(hoped for _, hoped in found))

    def _prospect(self, view: View) -> Prospect:
        if view.phase in ("fortify", "over"):
            win = self.estimator.stopping(view)[view.me]
            return Prospect(win, win)
        state = pilot.sampled_state(view)
        win = self.estimator.stopping_in(view, state)[view.me]
        self._search_from(state)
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
