"""The strategy of `greedy`, and of every decision that a bot leaves alone. It is compiled."""

from warroom.game._pilot import Pilot
from warroom.game._state import State

_WORST = -0x1000000000000000


class GreedyPilot(Pilot):
    """Takes whatever is weaker, leaning toward the continent that it is nearest to holding."""

    def _pull(self, state: State, continent: int) -> int:
        """From 0 to 8, by the share of the continent held."""
        land = state.land
        held = land.held[continent * land.owners + state.player]
        return 8 * held // land.size_of(continent)

    def claim(self, state: State) -> int:
        land = state.land
        best, most = -1, 0.0
        for continent in range(state.board.continents):
            free = land.held[continent * land.owners + land.nobody]
            mine = land.held[continent * land.owners + state.player]
            merit = (2.0 * mine + free + 1) / (land.size_of(continent) + 0.5)
            if free and merit > most:
                best, most = continent, merit
        at = state.board.first_member[best]
        while land.owner[state.board.members[at]] != land.nobody:
            at += 1
        return state.board.members[at]

    def _prey(self, state: State, source: int) -> int:
        """The most tempting enemy next to `source`, which must have one. Sets `merit`."""
        land = state.land
        board = state.board
        best, most = -1, _WORST
        for at in range(board.first_target[source], board.first_target[source + 1]):
            target = board.targets[at]
            merit = self._pull(state, board.continent[target]) - land.armies[target]
            if land.owner[target] != state.player and merit > most:
                best, most = target, merit
        self.merit = most
        return best

    def place(self, state: State) -> None:
        land = state.land
        fronts = land.find(state.player, 1, 1) or land.find(state.player, 1, 0)
        self.target, most = land.found[0], 2 * _WORST
        for place in range(fronts):
            front = land.found[place]
            self._prey(state, front)
            if self.merit + land.armies[front] // 2 > most:
                self.target, most = front, self.merit + land.armies[front] // 2
        self.armies = state.reserve[state.player]

    def _strikes(self, state: State, source: int) -> bool:
        land = state.land
        if land.armies[source] < 3 or not land.hostile[source]:
            return False
        self.source, self.target = source, self._prey(state, source)
        stronger = land.armies[source] > land.armies[self.target] + 1
        return stronger and land.may_roll(source, self.target)

    def attack(self, state: State) -> bool:
        land = state.land
        self.armies, self.dice, self.once = 1, 0, False
        last = state.battle.target
        if last >= 0 and land.owner[last] == state.player and self._strikes(state, last):
            return True
        for place in range(land.find(state.player, 3, 1)):
            if self._strikes(state, land.found[place]):
                return True
        return False

    def occupy(self, state: State) -> int:
        land = state.land
        stay = land.hostile[state.battle.source] > 0 and not land.hostile[state.battle.target]
        return state.least_in() if stay else state.most_in()

    def fortify(self, state: State) -> bool:
        """Move the largest idle stack to a front next door, or else to any neighbour in turn."""
        land = state.land
        board = state.board
        self.armies = 0
        for place in range(land.find(state.player, 2, 0) if board.may_fortify else 0):
            source = land.found[place]
            if not land.hostile[source] and land.armies[source] - 1 > self.armies:
                self.source, self.armies = source, land.armies[source] - 1
        if not self.armies:
            return False
        first, end = board.first_target[self.source], board.first_target[self.source + 1]
        if first == end:
            return False
        self.target = board.targets[first + (state.moves + state.round) % (end - first)]
        for at in range(first, end):
            if land.hostile[board.targets[at]] > land.hostile[self.target]:
                self.target = board.targets[at]
        return True
