"""The strategy of `greedy`, and of every decision that a bot leaves alone. It is compiled."""

from array import array

from warroom.dice._rng import Rng
from warroom.game import pilot
from warroom.game.pilot import Pilot

_WORST = -0x2000000000000000
_UNSEEN = array("i", [-1])
_LOW_32 = 0xFFFFFFFF
_STIR = 0x2C9277B5
"""Multiplying by this makes one draw serve for every continent, which is quicker than many."""


def _ranked(merit: int, number: int) -> int:
    """Both in one integer, so that `max` picks without a branch. The higher number wins a tie."""
    return merit * 0x10000 + number


def _number(ranked: int) -> int:
    return ranked & 0xFFFF


def _eighths(state: pilot.State, t: int) -> int:
    """How much of the territory's continent the mover holds."""
    continent = state.board.continent[t]
    held = state.land.held[continent * state.land.owners + state.player]
    return (held * state.board.part[continent]) >> 13


def _prey(state: pilot.State, source: int) -> int:
    """The enemy next to `source` that is weakest, or in a continent nearly the mover's."""
    best = _WORST
    for at in range(state.board.first_target[source], state.board.first_target[source + 1]):
        target = state.board.targets[at]
        merit = _ranked(_eighths(state, target) - state.land.armies[target], target)
        friendly = state.land.owner[target] == state.player
        if state.board.has_teams:  # the compiler makes a loop without this for plain games
            friendly = not state.board.is_enemy(state.player, state.land.owner[target])
        best = max(best, merit + _WORST * friendly)
    return _number(best)


def _strike(state: pilot.State, source: int) -> int:
    """The prey of a front, if the stack there is clearly the stronger; otherwise -1."""
    target = _prey(state, source)
    if state.land.armies[source] < state.land.armies[target] + 3:
        return -1
    return -1 if state.board.forbids and not state.land.may_roll(source, target) else target


def _is_compact(state: pilot.State) -> bool:
    """Whether the map is as small and as well joined as the classic one.

    There a stack soon meets a front by wandering and seldom ends in a dead end, so a search of
    the map would not repay its time.
    """
    size = state.board.size
    return size <= 42 and 2 * state.board.first_target[size] >= 7 * size


def _work_beyond(land: pilot.Land, board: pilot.Board, start: int, seen: "array[int]") -> int:
    """About the armies that it takes to conquer all that `start` leads to and is not yet `seen`."""
    work, done, reached = 0, 0, 1
    land.found[0] = start
    while done < reached:
        near = land.found[done]
        done += 1
        for at in range(board.first_target[near], board.first_target[near + 1]):
            far = board.targets[at]
            if board.is_enemy(land.owner[start], land.owner[far]) and seen[far] < 0:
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
    def __init__(self) -> None:
        Pilot.__init__(self)
        self.rng = Rng(0)

    def _draw(self, state: pilot.State) -> int:
        """32 random bits, which the game's seed and the number of the move fix."""
        self.rng.state = state.decision_seed()
        return self.rng.draw()

    def claim(self, state: pilot.State) -> int:
        """Any free territory of a small continent in which it is ahead.

        A whim, worth up to a quarter of a continent, decides between continents that are close.
        """
        land = state.land
        board = state.board
        best = 0
        whim = draw = self._draw(state)
        for continent in range(board.continents):
            free = land.held[continent * land.owners + land.nobody]
            mine = land.held[continent * land.owners + state.player]
            whim = (whim * _STIR) & _LOW_32
            merit = (2 * mine + free + 3) * board.part[continent] + (whim >> 18)
            best = max(best, _ranked(merit * (free > 0), continent))
        continent = _number(best)
        skipped = draw * land.held[continent * land.owners + land.nobody] >> 32
        at = board.first_member[continent] - 1
        while skipped >= 0:
            at += 1
            skipped -= land.owner[board.members[at]] == land.nobody
        return board.members[at]

    def place(self, state: pilot.State) -> None:
        """All on one front: a strong one, with much to attack, in a continent nearly held."""
        land = state.land
        best, first = _WORST, state.player * state.board.size
        # After the claims, chance breaks ties. Where there is a deal, that varies the opening.
        shuffle = 0 if state.turns or state.board.dealt else _number(self._draw(state))
        for at in range(first, first + land.count[state.player]):
            t = land.lists[at]
            merit = _ranked(2 * _eighths(state, t) + land.armies[t] + land.hostile[t], t ^ shuffle)
            best = max(best, merit + _WORST * (land.hostile[t] == 0))
        self.target = _number(best) ^ shuffle
        self.armies = state.reserve[state.player]

    def attack(self, state: pilot.State) -> bool:
        """Go on from the last conquest if that is possible, and else from any front."""
        self.armies, self.dice, self.once = 1, 0, False
        last = state.battle.target
        if last >= 0 and state.land.owner[last] == state.player and self._aim(state, last):
            return True
        for at in range(state.land.gather(state.player, 4, 1)):
            if state.land.found[at] != last and self._aim(state, state.land.found[at]):
                return True
        return False

    def _aim(self, state: pilot.State, source: int) -> bool:
        """Attack from `source`, if it is a front and clearly stronger than its prey."""
        if state.land.armies[source] < 4 or not state.land.hostile[source]:
            return False
        self.source, self.target = source, _strike(state, source)
        return self.target >= 0

    def occupy(self, state: pilot.State) -> int:
        behind = state.land.hostile[state.battle.source]
        ahead = state.land.hostile[state.battle.target]
        if _is_compact(state):
            return state.most_in() if ahead or not behind else state.least_in()
        if not ahead:
            return state.least_in()
        return _share(state) if behind else state.most_in()

    def fortify(self, state: pilot.State) -> bool:
        """Move the largest stack that has no enemy."""
        if not state.board.may_fortify:
            return False
        # One-way borders can leave a player no front to march to.
        if _is_compact(state) or not state.land.gather(state.player, 1, 1):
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
        first = state.player * board.size
        best, last = 0, first + land.count[state.player] - 1
        for at in range(first, last + 1):
            source = land.lists[at]
            idle = (land.armies[source] - 1) * (land.hostile[source] == 0)
            best = max(best, _ranked(idle, last - at))
        self.source = land.lists[last - _number(best)]
        self.armies = land.armies[self.source] - 1
        if not self.armies or land.hostile[self.source]:
            return False
        first, end = board.first_target[self.source], board.first_target[self.source + 1]
        if first == end:
            return False
        best = 0
        for at in range(first, end):
            best = max(best, _ranked(land.hostile[board.targets[at]], end - at))
        self.target = board.targets[first + (state.moves + state.round) % (end - first)]
        if land.hostile[board.targets[end - _number(best)]] > land.hostile[self.target]:
            self.target = board.targets[end - _number(best)]
        return True
