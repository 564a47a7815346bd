"""Marshal's decisions: it settles on a turn, and follows it for as long as the dice allow."""

from collections.abc import Sequence
from math import sqrt
from typing import ClassVar

from warroom.bots.base import Bot
from warroom.bots.marshal.battles import Battles
from warroom.bots.marshal.closing import best_fortify, best_move_in
from warroom.bots.marshal.goal import stakes_of
from warroom.bots.marshal.hunts import finishes, hunts
from warroom.bots.marshal.judge import Judge
from warroom.bots.marshal.opening import best_base, best_claim
from warroom.bots.marshal.sketch import Sketch
from warroom.bots.marshal.turn import TurnPlan, best_turn, worth
from warroom.bots.marshal.weights import RISING_SETS, weights_for
from warroom.bots.tactics import Pair, bogged_down, time_to_finish
from warroom.game.moves import Attack, Fortify, Occupy, Place, Trade
from warroom.game.pieces import Territory
from warroom.game.view import View
from warroom.maps.map import Card

WIDTH = 6
"""The beam width of the route search, at an effort of 1 on up to `USUAL_SIZE` territories."""
USUAL_SIZE = 64
TURN_WORK = 150_000
"""After this much work in one turn, at an effort of 1, marshal attacks as `greedy` would."""
ON_COURSE = 0.75
"""The odds below which it thinks again before the next attack of a route."""


class Marshal(Bot):
    """Plans whole turns: wipes out players for their cards, breaks bonuses, and guards its own."""

    effort: ClassVar[float] = 1.0
    """How widely it searches. It is counted in work, so a seed repeats on a slow machine."""

    _stakes = staticmethod(stakes_of)

    def __init__(self) -> None:
        self._battles: Battles | None = None
        self._choice: TurnPlan | None = None
        self._moment = (-1, 0)
        """The turn in which the choice was made, and the rivals that there were."""
        self._work = 0

    # Thinking

    def _judge(self, view: View) -> Judge:
        if self._battles is None or self._battles.view is not view:
            self._battles, self._choice = Battles(view), None
        return Judge(view, weights_for(view.rules), self._battles, self._stakes(view))

    def _think(self, view: View, judge: Judge) -> TurnPlan:
        effort = self.effort * min(sqrt(USUAL_SIZE / len(view.territories)), 1)
        turn = best_turn(judge, Sketch.of(view), view.reserve, max(round(WIDTH * effort), 1))
        return max([turn, *hunts(view, judge, effort), *finishes(view, judge, effort)], key=worth)

    def _adopt(self, view: View, judge: Judge, choice: TurnPlan) -> TurnPlan:
        self._work = judge.work + (self._work if view.turn == self._moment[0] else 0)
        self._choice, self._moment = choice, (view.turn, len(view.rivals))
        return choice

    def _rethink(self, view: View) -> TurnPlan:
        judge = self._judge(view)
        return self._adopt(view, judge, self._think(view, judge))

    def _current(self, view: View) -> TurnPlan | None:
        """The plan being followed. A plan lapses when its turn ends or a player goes out."""
        return self._choice if self._moment == (view.turn, len(view.rivals)) else None

    def _out_of_work(self, view: View) -> bool:
        return view.turn == self._moment[0] and self._work > TURN_WORK * max(self.effort, 1)

    # The decisions

    def claim(self, view: View) -> Territory:
        return best_claim(view, weights_for(view.rules))

    def trade(self, view: View) -> Sequence[Card] | None:
        cards = super().trade(view)
        if cards is None or view.must_trade or weights_for(view.rules) is not RISING_SETS:
            self._choice = None
            return cards  # a set gains by waiting only if others' trades raise it
        if self._current(view):
            return None
        traded = view.sample()
        traded.play(Trade(cards))
        judge = self._judge(view)
        keeping, trading = self._think(view, judge), self._think(traded.view(), judge)
        best = self._adopt(view, judge, max(keeping, trading, key=worth))
        return cards if best is trading else None

    def place(self, view: View) -> Place | Territory:
        if not view.turn:
            # The last dozen go down one by one, to see where the others put theirs.
            return Place(best_base(view, self._judge(view)), max((view.reserve - 12) // 2, 1))
        if _mopping_up(view):
            return super().place(view)
        choice = self._current(view)
        if choice is None or sum(choice.placement.values()) != view.reserve:
            choice = self._rethink(view)
        t = max(choice.placement, key=choice.placement.__getitem__)
        return Place(view.territories[t], choice.placement.pop(t))

    def attack(self, view: View) -> Attack | Pair | None:
        if _mopping_up(view):
            self._choice = None
            return super().attack(view)
        choice = self._current(view)
        if choice and (move := _next_attack(view, choice, ON_COURSE)):
            return move
        if self._out_of_work(view):
            self._choice = None
            return super().attack(view)
        return _next_attack(view, self._rethink(view), 0)

    def occupy(self, view: View) -> int:
        assert view.battle
        choice = self._current(view)
        if choice and choice.plan and isinstance(move := choice.plan.next_move(view), Occupy):
            return move.armies
        for step in choice.route[:-1] if choice else ():
            if step.target == view.battle[1].number:
                return max(view.choices[-1] + 1 - step.leave, view.choices[0])
        return (
            super().occupy(view)
            if self._out_of_work(view) or _mopping_up(view)
            else best_move_in(view, self._judge(view))
        )

    def fortify(self, view: View) -> Fortify | Pair | None:
        if _mopping_up(view):
            return super().fortify(view)
        return best_fortify(view, self._judge(view))


def _mopping_up(view: View) -> bool:
    """Whether to play as `greedy`, which splits its armies at forks as no route does."""
    return bogged_down(view) and time_to_finish(view, 1)


def _next_attack(view: View, choice: TurnPlan, least: float) -> Attack | None:
    """The next attack of the turn's plan, unless its odds have fallen to `least`."""
    if choice.plan:
        move = choice.plan.next_move(view)
        if not isinstance(move, Attack):
            return None
        # The planner sacrifices small stacks on purpose, so poor odds do not stop those.
        small = view[move.source].armies < 5
        return move if small or view.odds(move.source, move.target) >= least / 2 else None
    for step in choice.route:
        source, target = view.territories[step.source], view.territories[step.target]
        if target.owner == view.me:
            continue
        if source.owner != view.me or view.odds(source, target) <= least:
            return None
        # It stops to think again if the battle goes badly.
        floor = min(source.armies - 1, 2)
        return Attack(source, target, max(source.armies - round(1.2 * target.armies) - 4, floor))
    return None
