# cython: infer_types=True
"""What a player's nearest goal short of conquest still costs, as far as one seat may know."""

from warroom.arrays import int_array
from warroom.evaluate.average_position import AveragePosition
from warroom.evaluate.threats import Threats
from warroom.game import pilot
from warroom.game.goals import DESTROY_TARGET, HOLD_CAPITALS, HOLD_CONTINENTS, HOLD_SHARE

_FAR = 1e18
_MARCH = 4.0
"""The armies that it costs to reach a wanted territory, beyond its own toll."""


class GoalPrice:
    """`price` sets the `cost` in armies, 0 for a goal that is met, and the `force` at hand.

    The goal is to take all of the `wanted` territories; or, for one of so much land, to take any
    `short_by` more, with `each` armies on every one.
    """

    def __init__(self, board: pilot.Board) -> None:
        self.board = board
        self.ignored = False  # set only to measure what playing for the goal is worth
        self.wanted = int_array(self.board.size)
        self.needs = pilot.new_needs(board)

    def price(self, position: AveragePosition, threats: Threats, seat: int) -> bool:
        """Returns whether the player is known to have a goal."""
        board = self.board
        self.cost, self.force, self.short_by, self.each = _FAR, 0.0, 0, 1
        if not board.has_goals or self.ignored:
            return False
        knows_mission = seat == position.me and position.knows_mission
        last_way = HOLD_CONTINENTS if knows_mission else HOLD_CAPITALS
        for way in range(last_way + 1):
            if not self.needs.find(position.state.goals, seat, way, position.state.playing):
                continue
            if way == HOLD_CAPITALS:
                self._capitals(position, threats, seat)
            elif way == HOLD_CONTINENTS:
                self._continents(position, threats, seat)
            elif way == DESTROY_TARGET:
                self._target(position, threats, seat)
            elif way != HOLD_SHARE or self.needs.quota < board.in_play:
                self._land(position, threats, seat)
        if board.trench and self.cost < _FAR and not self._is_next_door(threats, seat):
            self.force = 0.0
        return self.cost < _FAR

    def _is_next_door(self, threats: Threats, seat: int) -> bool:
        """Whether the player borders all the land that the goal still takes."""
        wanted = beside = 0
        for t in range(self.board.size):
            wanted += self.wanted[t]
            beside += self.wanted[t] * (threats.facing[t] >> seat & 1)
        return beside >= (self.short_by if self.short_by or self.each > 1 else wanted)

    def _offer(self, position: AveragePosition, cost: float, force: float) -> bool:
        """Adopt the way that `needs` is at, if it is the cheapest so far."""
        if cost >= self.cost:
            return False
        self.cost, self.force, self.short_by, self.each = cost, force, 0, 1
        for t in range(self.board.size):
            self.wanted[t] = self.needs.wanted[t] and position.armies[t] > 0.0
        return True

    def _land(self, position: AveragePosition, threats: Threats, seat: int) -> None:
        self.needs.choose(position.owner)
        quota, each = self.needs.quota, self.needs.garrison
        held = 0
        for other in range(self.board.players):
            held += position.count[other] * (not self.board.is_enemy(seat, other))
        short_by = max(quota - held, 0)
        thin, weights, toll, force = min(quota - held, 0), 0.01, 0.0, 0.0
        for t in range(self.board.size):
            if self.needs.wanted[t] and position.armies[t] > 0.0:
                # In the mean toll the cheap territories weigh most, as they go first.
                weights += 1.0 / (threats.toll[t] * threats.toll[t])
                toll += 1.0 / threats.toll[t]
            elif position.owner[t] == seat:
                thin += position.armies[t] < each - 0.25
                force += max(position.armies[t] - each - 0.5, 0.0) * (threats.facing[t] != 0)
        cost = short_by * (toll / weights + each - 0.6) + max(thin, 0) * (each - 1.0)
        if self._offer(position, cost, force + threats.coming[seat]):
            self.short_by, self.each = short_by, each

    def _target(self, position: AveragePosition, threats: Threats, seat: int) -> None:
        if position.state.plays(self.needs.target):
            self.needs.choose(position.owner)
            cell = seat * self.board.players + self.needs.target
            self._offer(position, threats.cost[cell], threats.force[cell])

    def _capitals(self, position: AveragePosition, threats: Threats, seat: int) -> None:
        goals = position.state.goals
        for place in range(len(goals.capitals)):
            t = goals.capitals[place]
            to_take = t >= 0 and self.board.is_enemy(seat, position.owner[t])
            self.needs.price[place] = threats.toll[t] if to_take else 0.0
        cost = 0.0
        chosen = self.needs.choose(position.owner)
        for n in range(chosen):
            t = goals.capitals[self.needs.chosen[n]]
            if self.needs.wanted[t]:
                cost += threats.toll[t] + _MARCH * (1 - (threats.facing[t] >> seat & 1))
        self._offer(position, cost, max(threats.stack[seat] - 1.0, 0.0) + threats.coming[seat])

    def _continents(self, position: AveragePosition, threats: Threats, seat: int) -> None:
        for continent in range(self.board.continents):
            self.needs.price[continent] = threats.missing[continent * self.board.players + seat]
        cost = force = 0.0
        chosen = self.needs.choose(position.owner)
        for n in range(chosen):
            cell = self.needs.chosen[n] * self.board.players + seat
            cost += threats.missing[cell]
            force = max(force, threats.entering[cell])
        self._offer(position, cost, force)
