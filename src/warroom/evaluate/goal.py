# cython: infer_types=True
"""What a player's nearest goal short of conquest still takes, as far as one seat may know."""

from warroom.arrays import int_array
from warroom.evaluate.average_position import AveragePosition
from warroom.evaluate.threats import Threats
from warroom.game import pilot

_FAR = 1e18
_MARCH = 4.0
"""The armies that it costs to reach a wanted territory, beyond its own toll."""


class Goal:
    """`price` sets the `cost` in armies, 0 for a goal that is met, and the `force` at hand.

    The goal is to take all of the `wanted` territories; or, for one of so much land, to take any
    `short_by` more, with `each` armies on every one.
    """

    def __init__(self, board: pilot.Board) -> None:
        self.board = board
        self.ignored = False  # set only to measure what playing for the goal is worth
        self.wanted = int_array(self.board.size)
        self.trying = int_array(self.board.size)
        self.chosen = int_array(self.board.continents)

    def price(self, position: AveragePosition, threats: Threats, seat: int) -> bool:
        """Returns whether the player is known to have a goal."""
        board = self.board
        self.cost, self.force, self.short_by, self.each = _FAR, 0.0, 0, 1
        if not board.has_goals or self.ignored:
            return False
        goals = position.state.goals
        if board.territories_needed < board.in_play:
            self._land(position, threats, seat, board.territories_needed, 1)
        if goals.needed >= 2:
            self._capitals(position, threats, seat)
        if board.has_missions and seat == position.me and position.knows_mission:
            target = goals.target[seat]
            if target >= 0 and (position.count[target] or position.state.plays(target)):
                self._player(position, threats, seat, target)
            elif goals.territories[seat]:
                self._land(position, threats, seat, goals.territories[seat], goals.each[seat])
            if goals.in_all[seat]:
                self._continents(position, threats, seat)
        return self.cost < _FAR

    def _offer(self, cost: float, force: float) -> bool:
        """Adopt the territories in `trying`, if they are the cheapest goal so far."""
        if cost >= self.cost:
            return False
        self.cost, self.force, self.short_by, self.each = cost, force, 0, 1
        for t in range(self.board.size):
            self.wanted[t] = self.trying[t]
        return True

    def _land(
        self, position: AveragePosition, threats: Threats, seat: int, needed: int, each: int
    ) -> None:
        short_by = max(needed - position.count[seat], 0)
        thin, others, toll, force = min(needed - position.count[seat], 0), 0.01, 0.0, 0.0
        for t in range(self.board.size):
            self.trying[t] = position.owner[t] != seat and position.armies[t] > 0.0
            if self.trying[t]:  # the cheap ones count most, as they go first
                others += 1.0 / (threats.toll[t] * threats.toll[t])
                toll += 1.0 / threats.toll[t]
            elif position.owner[t] == seat:
                thin += position.armies[t] < each - 0.25
                force += max(position.armies[t] - each - 0.5, 0.0) * (threats.facing[t] != 0)
        cost = short_by * (toll / others + each - 0.6) + max(thin, 0) * (each - 1.0)
        if self._offer(cost, force + threats.coming[seat]):
            self.short_by, self.each = short_by, each

    def _player(self, position: AveragePosition, threats: Threats, seat: int, target: int) -> None:
        for t in range(self.board.size):
            self.trying[t] = position.owner[t] == target
        cell = seat * self.board.players + target
        self._offer(threats.cost[cell], threats.force[cell])

    def _capitals(self, position: AveragePosition, threats: Threats, seat: int) -> None:
        """Its own, and then those that it holds or that are weakest, as many as win."""
        goals = position.state.goals
        for t in range(self.board.size):
            self.trying[t] = 0
        cost = 0.0
        for _ in range(goals.needed):
            best, least = -1, _FAR
            for at in range(len(goals.capitals)):
                t = goals.capitals[at]
                if t >= 0 and not self.trying[t]:
                    merit = -1.0 if at == seat else threats.toll[t] * (position.owner[t] != seat)
                    if merit < least:
                        best, least = t, merit
            self.trying[best] = 1
            if position.owner[best] != seat:
                cost += threats.toll[best] + _MARCH * (1 - (threats.facing[best] >> seat & 1))
        self._offer(cost, max(threats.stack[seat] - 1.0, 0.0) + threats.coming[seat])

    def _continents(self, position: AveragePosition, threats: Threats, seat: int) -> None:
        """Those named, and then the cheapest, as many as win."""
        board = self.board
        goals = position.state.goals
        for continent in range(board.continents):
            self.chosen[continent] = 0
        cost = force = 0.0
        for _ in range(min(goals.in_all[seat], board.continents)):
            best, least = -1, _FAR
            for continent in range(board.continents):
                merit = threats.missing[continent * board.players + seat]
                merit = -1.0 if goals.wanted[seat * board.continents + continent] else merit
                if merit < least and not self.chosen[continent]:
                    best, least = continent, merit
            self.chosen[best] = 1
            cell = best * board.players + seat
            cost += threats.missing[cell]
            force = max(force, threats.entering[cell])
        for t in range(board.size):
            self.trying[t] = self.chosen[board.continent[t]] and position.armies[t] > 0.0
        self._offer(cost, force)
