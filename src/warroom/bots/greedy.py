"""The strategy of `greedy`, and of every decision that a bot leaves alone. It is compiled."""

from array import array

from warroom.game import pilot
from warroom.game.pilot import Pilot

_SPAN = 1 << 16  # above any territory's number
_WORST = -0x2000000000000000
_UNSEEN = array("i", [-1])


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


def _is_compact(board: pilot.Board) -> bool:
    """Whether the map is as small and as well joined as the classic one.

    There a stack soon meets a front by wandering and seldom ends in a dead end, so a search of
    the map would not repay its time.
    """
    return board.size <= 42 and 2 * board.first_target[board.size] >= 7 * board.size


def _work_beyond(land: pilot.Land, board: pilot.Board, start: int, seen: "array[int]") -> int:
    """About the armies that it takes to conquer all that `start` leads to and is not yet `seen`."""
    work, done, reached = 0, 0, 1
    land.found[0] = start
    while done < reached:
        near = land.found[done]
        done += 1
        for at in range(board.first_target[near], board.first_target[near + 1]):
            far = board.targets[at]
            if land.owner[far] != land.owner[start] and seen[far] < 0:
                seen[far] = near
                work += land.armies[far] + 1
                land.found[reached] = far
                reached += 1
    return work


def _share(state: pilot.State) -> int:
    """The armies to move in, where enemy land may fork into a part ahead and a part behind.

    The easier part gets enough to clear it, and the other gets the rest. A stack that always
    went on whole would take one path down a tree each turn, and never put anyone out.
    """
    land = state.land
    seen = _UNSEEN * state.board.size
    ahead = _work_beyond(land, state.board, state.battle.target, seen)
    behind = _work_beyond(land, state.board, state.battle.source, seen)
    most = state.most_in()
    enough = min(4 * min(ahead, behind) // 3 + 3, most) if behind else 0
    return max(state.least_in(), enough if ahead < behind else most - enough)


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
        strong = last >= 0 and land.armies[last] >= 4
        if strong and land.owner[last] == state.player and land.hostile[last]:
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
        behind, ahead = land.hostile[state.battle.source], land.hostile[state.battle.target]
        if not ahead:
            return state.most_in() if not behind and _is_compact(state.board) else state.least_in()
        return _share(state) if behind and not _is_compact(state.board) else state.most_in()

    def fortify(self, state: pilot.State) -> bool:
        """Move the largest stack that has no enemy."""
        if not state.board.may_fortify:
            return False
        # One-way borders can leave a player no front to march to.
        if _is_compact(state.board) or not state.land.gather(state.player, 1, 1):
            return self._wander(state)
        return self._march(state)

    def _march(self, state: pilot.State) -> bool:
        """Toward the nearest front, as far as the rules allow. Stacks with no way there stay."""
        land = state.land
        board = state.board
        onward = _UNSEEN * board.size
        self.armies = 0
        # The search spreads back from the fronts, and `land.found` is its queue.
        done, reached = 0, land.gather(state.player, 1, 1)
        while done < reached:
            near = land.found[done]
            done += 1
            for at in range(board.first_source[near], board.first_source[near + 1]):
                far = board.sources[at]
                if land.owner[far] == state.player and not land.hostile[far] and onward[far] < 0:
                    onward[far] = near
                    land.found[reached] = far
                    reached += 1
                    if land.movable(far) > self.armies:
                        self.source, self.target, self.armies = far, near, land.movable(far)
        while self.armies and board.fortify_far and onward[self.target] >= 0:
            self.target = onward[self.target]
        return self.armies > 0

    def _wander(self, state: pilot.State) -> bool:
        """To a front next door, or else to any neighbour in turn."""
        land = state.land
        board = state.board
        self.armies = 0
        first = state.player * board.size
        for at in range(first, first + land.count[state.player]):
            source = land.lists[at]
            if land.armies[source] - 1 > self.armies and not land.hostile[source]:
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
