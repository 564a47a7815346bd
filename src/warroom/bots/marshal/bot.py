"""Marshal's decisions: it settles on a turn, and follows it for as long as the dice allow."""

from collections.abc import Sequence

from warroom.bots.base import Bot
from warroom.bots.marshal.opening import best_claim
from warroom.bots.tactics import (
    Pair,
    bogged_down,
    regroup,
    team_fronts,
    time_to_finish,
)
from warroom.evaluate.average_position import AveragePosition
from warroom.evaluate.habits import Habits
from warroom.evaluate.network import Network, NetworkEvaluator, learned
from warroom.game.moves import Attack, Fortify, Move, Occupy, Place, Trade
from warroom.game.pieces import Territory
from warroom.game.pilot import board_of, sampled_state
from warroom.game.view import View
from warroom.maps.map import Card
from warroom.plan.attack.result import Plan
from warroom.reading import read_amount
from warroom.search import closing
from warroom.search.hunts import planned
from warroom.search.turn_search import TurnSearch

MOST_EFFORT = 100
TURN_WORK = 4_000
"""After judging so many positions in a turn, at an effort of 1, it attacks as `greedy` would."""
PLANNER_WORK = 400
CHAIN_WORK = 1_500
"""What the planner takes for each further elimination, since it then weighs the captured cards."""
LARGE_MAP = 64
"""Past so many territories it narrows its search, since each position takes longer to judge."""
TRENCH_PATIENCE = 45
"""After so many rounds of trench it plays as `greedy`, since marshals who dig in seldom finish."""
THOROUGH_FROM = 0.5
"""The least effort at which it asks the planner, which takes as long as several searches, and at
which it searches again when a route is done."""

LAST_ARMIES, SMALL_LOT = 12, 3
"""The last starting armies go down in small lots, to see where the others put theirs."""
SMALL_STACK, POOR_ODDS = 5, 0.35
"""It thinks again before a planned attack at poor odds, unless the stack is small."""
ON_COURSE = 0.85
"""It thinks again when a stack has less than this share of the armies that its route expects."""
SAFE_MARCH = 0.97
"""With a capital to keep, idle armies march only if that is worth this share of the best move."""


class Marshal(Bot):
    """Plans whole turns: wipes out players for their cards, breaks bonuses, and guards its own."""

    effort: float = 1.0
    """How widely it searches. It is counted in work, so a seed repeats on a slow machine."""

    _board: object = None
    _habits: Habits | None = None
    """How its rivals have played. A marshal in a playout is given those of the real game."""
    _watched = -1
    _chain_work = 0
    _guarding = False
    _plan: Plan | None = None
    """The planner's way to an elimination, which is followed in place of the route."""
    _moment = (-1, 0)
    """The turn in which its plan was made, and the rivals that there were."""

    def __init__(self, effort: float | None = None) -> None:
        if effort is not None:
            self.effort = read_amount(effort, "Marshal's effort", MOST_EFFORT)

    def _network(self) -> Network:
        return learned()

    def _start_afresh(self) -> int:
        """Forget any plan, to play another trial, and return all its work so far."""
        self._moment, self._plan = (-1, 0), None
        return 0 if self._board is None else self._evaluator.work + self._chain_work

    # Thinking

    def _sit(self, view: View) -> None:
        if (board := board_of(view)) is not self._board:
            self._board, self._moment, self._watched = board, (-1, 0), -1
            self._evaluator, self._position = (
                NetworkEvaluator(board, self._network(), choosing=True),
                AveragePosition(board),
            )
            self._breadth = min(LARGE_MAP / board.size, 1)
            self._search = TurnSearch(board, self._evaluator, self.effort * self._breadth)
            self._guarding = view.rules.game.capitals != "none"
        if view.turn != self._watched:
            self._watch(view)

    def _watch(self, view: View) -> None:
        if self._habits is None or self._habits.players != len(view.players):
            self._habits = Habits(len(view.players))
        self._habits.watch(view)
        self._evaluator.go_by(self._habits, view.me)
        self._watched = view.turn

    def _work(self) -> int:
        """The positions that it has weighed, whether afresh or from memory."""
        return self._evaluator.work + self._search.simulator.memory.recalled

    def _think(self, view: View, may_trade: bool = False) -> bool:
        """Settle on a turn, and say whether it begins with a trade."""
        self._sit(view)
        if view.turn != self._moment[0]:
            self._most_work = self._work() + TURN_WORK * max(self.effort, 1) * self._breadth
        self._moment, best, trades = (view.turn, len(view.rivals)), -2.0, False
        state = sampled_state(view)
        for trade in (False, True) if may_trade else (False,):
            turn, hunt = self._search.search(state, trade), self._search.hunt
            value, plan = turn.value, None
            if (
                self.effort >= THOROUGH_FROM
                and self._search.hoped > max(value, best)
                and hunt.steps
            ):
                self._evaluator.work += PLANNER_WORK
                self._chain_work += CHAIN_WORK * max(hunt.kills - 1, 0)
                plan = planned(view, hunt, self.effort)
                if plan and hunt.value_at(plan.win) > value:
                    value = hunt.value_at(plan.win)
                else:
                    plan = None
            if value >= best:
                best, trades, self._plan = value, trade, plan
                self._placement, self._route = turn.placement(), turn.conquests()
        return trades

    def _planned_move(self, view: View) -> Move | None:
        if self._plan and self._has_plan(view):
            return self._plan.next_move(view)
        return None

    def _has_plan(self, view: View) -> bool:
        """A plan lapses when its turn ends or a player goes out."""
        self._sit(view)
        return self._moment == (view.turn, len(view.rivals))

    def _is_out_of_work(self, view: View) -> bool:
        return view.turn == self._moment[0] and self._work() > self._most_work

    def _hands_over(self, view: View) -> bool:
        """Whether to play as `greedy`, which splits its armies at forks as no route does."""
        if self._is_out_of_work(view):
            return True
        if view.round > TRENCH_PATIENCE and view.rules.game.trench:
            return True
        return bogged_down(view) and time_to_finish(view, 1)

    # The decisions

    def claim(self, view: View) -> Territory:
        return best_claim(view)

    def trade(self, view: View) -> Sequence[Card] | None:
        cards = super().trade(view)
        if cards is None or view.must_trade or not view.reserve:
            return cards
        if not self._has_plan(view) or (not self._plan and self._to_place() != view.reserve):
            trades = self._think(view, may_trade=True)
        else:
            trades = False
        if self._plan:
            move = self._planned_move(view)
            return move.cards if isinstance(move, Trade) else None
        return cards if trades else None

    def _to_place(self) -> int:
        return sum(self._placement.values())

    def place(self, view: View) -> Place | Territory:
        if not view.turn:
            self._sit(view)
            base = view.territories[
                closing.best_base(self._position, self._evaluator, sampled_state(view))
            ]
            return Place(base, min(max((view.reserve - LAST_ARMIES) // 2, SMALL_LOT), view.reserve))
        if self._hands_over(view):
            return super().place(view)
        if not self._has_plan(view) or (not self._plan and self._to_place() != view.reserve):
            self._think(view)
        if isinstance(move := self._planned_move(view), Place):
            return move
        if self._to_place() != view.reserve:
            self._plan = None
            return super().place(view)
        t, armies = self._placement.popitem()
        return Place(view.territories[t], armies)

    def attack(self, view: View) -> Attack | Pair | None:
        if self._hands_over(view):
            self._route = []
            return super().attack(view)
        if self._has_plan(view) and (move := self._next_attack(view, on_course=True)):
            return move
        if self.effort < THOROUGH_FROM and self._has_done_as_planned(view):
            return None
        self._think(view)
        return self._next_attack(view, on_course=False)

    def _has_done_as_planned(self, view: View) -> bool:
        if self._plan or not self._has_plan(view):
            return False
        territories = view.territories
        return all(territories[target].owner == view.me for _, target, _, _ in self._route)

    def _next_attack(self, view: View, on_course: bool) -> Attack | None:
        """The route's next attack; if it must be `on_course`, not with a stack that fell short."""
        if self._plan:
            move = self._planned_move(view)
            if not isinstance(move, Attack):
                return None
            # The planner spends small stacks on purpose, so poor odds do not stop those.
            small = view[move.source].armies < SMALL_STACK
            hopeful = not on_course or small or view.odds(move.source, move.target) > POOR_ODDS
            return move if hopeful else None
        territories = view.territories
        for s, t, _, force in self._route:
            source, target = territories[s], territories[t]
            if target.owner == view.me:
                continue
            if source.owner != view.me or (on_course and source.armies < ON_COURSE * force - 0.5):
                return None
            if source.armies < 2 or (source, target) not in view.attacks:
                return None
            if view.rules.game.slider or view.rules.blitz == "balanced":
                return Attack(source, target)
            # It stops to think again if the battle goes badly.
            floor = min(source.armies - 1, 2)
            return Attack(source, target, max(source.armies - target.armies * 6 // 5 - 3, floor))
        return None

    def occupy(self, view: View) -> int:
        assert view.battle
        if self._hands_over(view):
            return super().occupy(view)
        if isinstance(move := self._planned_move(view), Occupy):
            return move.armies
        on_route = view.turn == self._moment[0] and not self._plan
        if on_route:
            for _, target, leave, _ in self._route:
                if target == view.battle[1].number:
                    return max(view.choices[-1] + 1 - leave, view.choices[0])
        self._sit(view)
        return closing.best_move_in(self._position, self._evaluator, sampled_state(view))

    def fortify(self, view: View) -> Fortify | Pair | None:
        self._sit(view)
        posts = [t.number for t in view.capitals if t.owner == view.me] if self._guarding else []
        # `greedy` would leave a capital open behind its attacks.
        if not posts and self._hands_over(view):
            return super().fortify(view)
        stacks = round(2 + 2 * self.effort)
        position, evaluator = self._position, self._evaluator
        source, target, armies = closing.best_fortify(
            position, evaluator, sampled_state(view), stacks, posts
        )
        # The evaluator sees little gain in the first steps of a long march.
        idle = closing.idle_armies(position)
        if idle > max(2 * armies, 2) and (march := regroup(view, team_fronts(view))):
            start, end = view[march.source], view[march.target]
            spare = max(start.movable + 1 - position.keep, 1)
            if not posts or (
                closing.after(position, evaluator, start.number, end.number, spare)
                >= SAFE_MARCH * closing.after(position, evaluator, source, target, armies)
            ):
                return Fortify(march.source, march.target, spare)
        return (
            Fortify(view.territories[source], view.territories[target], armies) if armies else None
        )
