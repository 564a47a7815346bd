# cython: infer_types=True
"""A route that takes a set of territories: a player's, a continent's or a goal's."""

from warroom.arrays import float_array, int_array
from warroom.dice._rng import Rng
from warroom.evaluate import curves
from warroom.evaluate.threats import OCCUPYING
from warroom.game import pilot
from warroom.search.turns import LONGEST, STAY, CandidateTurn, TurnSimulator

_STAY, _LONGEST, _OCCUPYING = STAY, LONGEST, OCCUPYING
_FAR = 1e18

_MOST_ARMIES = 1e9
"""Armies are cut to this before they are rounded, to fit a C integer."""
_PASSES = 8
"""Longer detours than so many passes over the board find are seldom worth a turn."""
_MARGIN = 1.1
"""A stack should have so many times the toll of its way."""

# The merit of an attack, in armies.
_COST_OF_PLACING, _COST_OF_LACKING = 0.5, 3.0
"""For each army that the stack is short of, as the reserve can or cannot supply it."""
_SAME_STACK = 1.5
_PER_ARMY, _LARGE_STACK = 0.03, 50.0
_PER_WANTED_NEIGHBOUR = 0.4
_NOISE = 2.5
"""The most that chance adds, in variants other than 0."""


class Router:
    """Mark the `wanted` territories, and then call `extend`.

    `way[t]` is the toll from `t` up to and including the nearest wanted one. `home[t]` is where
    armies must be placed to end up on `t`, or -1. `spare` is the reserve not yet called on.
    """

    def __init__(self, board: pilot.Board, simulator: TurnSimulator) -> None:
        self.board, self.simulator = board, simulator
        self.wanted, self.home = int_array(self.board.size), int_array(self.board.size)
        self.way, self.toll = float_array(self.board.size), float_array(self.board.size)
        self.onward, self.passable = float_array(self.board.size), int_array(self.board.size)
        self.rng = Rng(0)

    def extend(self, turn: CandidateTurn, most: int, leave: int, variant: int) -> bool:
        """Add conquests until `most` are taken or none is left, and say whether that was done.

        It also places what the turn has not. Variants other than 0 pick among near ties by chance.
        """
        board, simulator, end = self.board, self.simulator, self.simulator.end
        simulator.play(turn)
        first, left = turn.steps, 0
        self.spare = 0.0 if first else end.reserve
        end.reserve -= self.spare
        self.rng.state, self.noise = variant, _NOISE * (variant > 0)
        for t in range(board.size):
            self.wanted[t] = self.wanted[t] and board.is_enemy(end.me, end.owner[t])
            self.home[t] = t if end.owner[t] == end.me else -1
            left += self.wanted[t]
        left, stale = min(left, most), True
        self.at = turn.target[first - 1] if first else -1
        while left and turn.steps < _LONGEST:
            if not (stale and self._choose_next_door()):
                if stale:
                    self._find_ways()
                if not self._choose():
                    return False
            source, target = self.source, self.target
            stale = self.wanted[target] != 0
            left -= self.wanted[target]
            self.wanted[target] = 0
            stays = left > 0 and stale and self._stays(source, target)
            self._attack(turn, _STAY if stays else leave)
        if turn.steps > first:
            self._share_spare(turn)
        return not left and turn.steps > first

    def _toll(self, t: int) -> float:
        """`Threats.toll_of`, spelled out since C cannot inline it from another module."""
        return self.simulator.threats.price[t] * self.simulator.end.armies[t] + _OCCUPYING

    def _choose_next_door(self) -> bool:
        """Choose without finding the ways, if a wanted neighbour beats the shortest detour."""
        if self.noise or self.board.trench:
            return False
        least = _FAR
        for t in range(self.board.size):
            self.way[t] = self._toll(t)
            least = min(least, self.way[t] + _FAR * (1 - self.wanted[t]))
        for t in range(self.board.size):
            self.way[t] += least * (1 - self.wanted[t])
        return self._choose() and self.wanted[self.target] != 0

    def _find_ways(self) -> None:
        board, end, count = self.board, self.simulator.end, 0
        for t in range(board.size):
            self.way[t] = self.onward[t] = _FAR
            self.toll[t], self.passable[count] = self._toll(t), t
            count += board.is_enemy(end.me, end.owner[t]) - self.wanted[t]
        for t in range(board.size):
            if self.wanted[t]:
                self._set_way(t, self.toll[t])
        for _ in range(0 if board.trench else _PASSES):
            changed = False
            for place in range(count):
                t = self.passable[place]
                if self.onward[t] + self.toll[t] < self.way[t]:
                    self._set_way(t, self.onward[t] + self.toll[t])
                    changed = True
            if not changed:
                break

    def _set_way(self, t: int, way: float) -> None:
        """Also keep `onward`, which is the shortest way of each territory's neighbours."""
        self.way[t] = way
        for at in range(self.board.first_source[t], self.board.first_source[t + 1]):
            source = self.board.sources[at]
            self.onward[source] = min(self.onward[source], way)

    def _beside(self, t: int, besides: int) -> int:
        """How many wanted territories it can attack."""
        count = 0
        for at in range(self.board.first_target[t], self.board.first_target[t + 1]):
            count += self.wanted[self.board.targets[at]] * (self.board.targets[at] != besides)
        return count

    def _choose(self) -> bool:
        """The attack that wastes least. Corners go first, so that none is left behind."""
        board, end = self.board, self.simulator.end
        best = -_FAR / 2.0
        for source in range(board.size):
            if end.owner[source] != end.me or (board.trench and not end.may_attack_from(source)):
                continue
            force = end.armies[source] - 1.0 + end.reserve
            spare = self.spare * (self.home[source] >= 0)
            stack = _SAME_STACK * (source == self.at) + _PER_ARMY * min(force, _LARGE_STACK)
            if force + spare < 1.0 or (stack <= best and not self.noise):
                continue
            for at in range(board.first_target[source], board.first_target[source + 1]):
                t = board.targets[at]
                if not board.is_enemy(end.me, end.owner[t]) or self.way[t] >= _FAR:
                    continue
                if not self.noise and not self.wanted[t] and stack - self.way[t] <= best:
                    continue
                lacking = max(_MARGIN * self.way[t] + 1.0 - force, 0.0)
                merit = -_COST_OF_PLACING * min(lacking, spare) - _COST_OF_LACKING * max(
                    lacking - spare, 0.0
                )
                merit += stack
                merit -= (
                    _PER_WANTED_NEIGHBOUR * self._beside(t, -1) if self.wanted[t] else self.way[t]
                )
                if self.noise:
                    merit += self.noise * (self.rng.below(64) / 64.0)
                if merit > best:
                    best, self.source, self.target = merit, source, t
        return best > -_FAR / 2.0

    def _stays(self, source: int, target: int) -> bool:
        """Whether the stack has more to do where it is than on its conquest."""
        if self.board.trench:
            return self._beside(source, target) > 0
        if self._beside(target, -1):
            return False
        if self._beside(source, target):
            return True
        self._find_ways()
        behind = ahead = _FAR
        for at in range(self.board.first_target[source], self.board.first_target[source + 1]):
            if self.board.targets[at] != target:
                behind = min(behind, self.way[self.board.targets[at]])
        for at in range(self.board.first_target[target], self.board.first_target[target + 1]):
            ahead = min(ahead, self.way[self.board.targets[at]])
        return behind < ahead

    def _attack(self, turn: CandidateTurn, leave: int) -> None:
        end, source, target = self.simulator.end, self.source, self.target
        end.armies[source] += end.reserve
        end.reserve = 0.0
        if self.home[source] >= 0:
            lacking = (
                _MARGIN * self._toll(target) + 2.0 - end.armies[source] + 2.0 * (leave == _STAY)
            )
            drawn = min(
                float(curves.truncate(min(max(lacking + 0.9, 0.0), _MOST_ARMIES))), self.spare
            )
            turn.placed[self.home[source]] += drawn
            end.armies[source] += drawn
            self.spare -= drawn
        end.fight(source, target, 0.0)
        self.simulator.advance(source, target, leave)
        turn.add(source, target, leave)
        self.at = source if leave == _STAY else target
        if leave != _STAY:
            self.home[target], self.home[source] = self.home[source], -1

    def _share_spare(self, turn: CandidateTurn) -> None:
        """What is left of the reserve goes where the rest went, or else to the first attack."""
        drawn = 0.0
        for t in range(self.board.size):
            drawn += turn.placed[t]
        share = self.spare / drawn if drawn else 0.0
        if share:
            for t in range(self.board.size):
                more = float(curves.truncate(min(turn.placed[t] * share, _MOST_ARMIES)))
                turn.placed[t] += more
                self.spare -= more
        turn.placed[turn.source[0]] += self.spare
