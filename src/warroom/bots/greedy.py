"""The strategy of `greedy`, and of every decision that a bot leaves alone. It is compiled."""

from warroom.game import pilot
from warroom.game.pilot import Pilot

_SPAN = 1 << 16  # above any territory's number
_WORST = -0x2000000000000000


def _eighths(land: pilot.Land, board: pilot.Board, player: int, t: int) -> int:
    """How much of the territory's continent the player holds."""
    continent = board.continent[t]
    return (land.held[continent * land.owners + player] * board.part[continent]) >> 13


def _prey(land: pilot.Land, board: pilot.Board, player: int, source: int) -> int:
    """The enemy next to `source` that is weakest, or in a continent nearly the player's."""
    # Merit and number share one integer, so that `max` picks without a branch.
    best = _WORST
    for at in range(board.first_target[source], board.first_target[source + 1]):
        target = board.targets[at]
        merit = (_eighths(land, board, player, target) - land.armies[target]) * _SPAN + target
        best = max(best, merit + _WORST * (land.owner[target] == player))
    return best & (_SPAN - 1)


def _strike(land: pilot.Land, board: pilot.Board, player: int, source: int) -> int:
    """The prey of a front, if the stack there is clearly the stronger; otherwise -1."""
    target = _prey(land, board, player, source)
    if land.armies[source] < land.armies[target] + 3:
        return -1
    return -1 if board.forbids and not land.may_roll(source, target) else target


class GreedyPilot(Pilot):
    def claim(self, state: pilot.State) -> int:
        land = state.land
        board = state.board
        best, most = -1, 0
        for continent in range(board.continents):
            free = land.held[continent * land.owners + land.nobody]
            mine = land.held[continent * land.owners + state.player]
            merit = (2 * mine + free + 1) * board.part[continent] * (free > 0)
            if merit > most:
                best, most = continent, merit
        at = board.first_member[best]
        while land.owner[board.members[at]] != land.nobody:
            at += 1
        return board.members[at]

    def place(self, state: pilot.State) -> None:
        """All on one front: a strong one, with much to attack, in a continent nearly held."""
        land = state.land
        board = state.board
        fronts = land.gather(state.player, 1, 1) or land.gather(state.player, 1, 0)
        best = 0
        for place in range(fronts):
            front = land.found[place]
            merit = 2 * _eighths(land, board, state.player, front) + land.armies[front]
            best = max(best, (merit + land.hostile[front]) * _SPAN + front)
        self.target = best & (_SPAN - 1)
        self.armies = state.reserve[state.player]

    def attack(self, state: pilot.State) -> bool:
        """Go on from the last conquest if that is possible, and else from any front."""
        land = state.land
        self.armies, self.dice, self.once = 1, 0, False
        self.source = last = state.battle.target
        if last >= 0 and land.owner[last] == state.player and land.hostile[last]:
            self.target = _strike(land, state.board, state.player, last)
            if self.target >= 0:
                return True
        for place in range(land.gather(state.player, 4, 1)):
            self.source = land.found[place]
            self.target = _strike(land, state.board, state.player, self.source)
            if self.target >= 0:
                return True
        return False

    def occupy(self, state: pilot.State) -> int:
        land = state.land
        stay = land.hostile[state.battle.source] > 0 and not land.hostile[state.battle.target]
        return state.least_in() if stay else state.most_in()

    def fortify(self, state: pilot.State) -> bool:
        """Move the largest idle stack to a front next door, or else to any neighbour in turn."""
        land = state.land
        board = state.board
        self.armies = 0
        for place in range(land.gather(state.player, 2, 0) if board.may_fortify else 0):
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
