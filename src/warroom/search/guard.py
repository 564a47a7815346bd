# cython: infer_types=True
"""The capital that a turn may have to guard, and the fortifying move that would do it."""

from warroom.arrays import int_array
from warroom.evaluate.average_position import AveragePosition
from warroom.evaluate.threats import TURN_NOT_BEGUN, Threats
from warroom.game import pilot

_WORTH_A_GUARD = 0.5
"""A guard is tried when the force that can get there is this share of the capital's toll."""


class CapitalGuard:
    """`post` is the mover's capital that is most in danger, or -1, and `danger` the force on it.

    While it is `ignored` there is no post.
    """

    def __init__(self, board: pilot.Board, threats: Threats) -> None:
        self.board, self.threats = board, threats
        self.queue, self.marked = int_array(self.board.size), int_array(self.board.size)
        self.post, self.danger = -1, 0.0
        self.ignored = False

    def load(self, start: AveragePosition) -> None:
        self.post = -1
        if not self.board.has_capitals or self.ignored:
            return
        threats, goals, worst = self.threats, start.state.goals, 0.0
        threats.survey(start, start.me + 1, TURN_NOT_BEGUN)
        for place in range(len(goals.capitals)):
            t = goals.capitals[place]
            if t >= 0 and start.owner[t] == start.me and threats.far[t] > worst * threats.toll[t]:
                self.post, self.danger = t, threats.far[t]
                worst = self.danger / threats.toll[t]

    def is_needed(self, position: AveragePosition) -> bool:
        if self.post < 0:
            return False
        toll = self.threats.toll_of(self.post, position.armies[self.post])
        return self.danger > _WORTH_A_GUARD * toll

    def fortify(self, position: AveragePosition) -> None:
        """Bring the largest stack that can get to the post, unless it is on a capital itself."""
        board, goals = self.board, position.state.goals
        if not board.may_fortify:
            return
        for t in range(board.size):
            self.marked[t] = 0
        self.marked[self.post], self.queue[0] = 1, self.post
        done, reached = 0, 1
        while done < reached and (board.fortify_far or not done):
            source = self.queue[done]
            done += 1
            for at in range(board.first_target[source], board.first_target[source + 1]):
                t = board.targets[at]
                if position.owner[t] == position.me and not self.marked[t]:
                    self.marked[t], self.queue[reached] = 1, t
                    reached += 1
        for place in range(len(goals.capitals)):
            if goals.capitals[place] >= 0:
                self.marked[goals.capitals[place]] = 0
        source, spare = self.post, 0.0
        for t in range(board.size):
            if self.marked[t] and position.armies[t] - position.keep > spare:
                source, spare = t, position.armies[t] - position.keep
        position.armies[source] -= spare
        position.armies[self.post] += spare
