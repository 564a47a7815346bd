# cython: infer_types=True
"""How `greedy` plays in a team. Compiled."""

from array import array

from warroom.bots.chase import ChasingPilot
from warroom.game import pilot
from warroom.game.pilot import Pilot

_UNSEEN = array("i", [-1])
_FAR = 1 << 60
_PATIENCE = 15
"""For so many rounds a teammate's continent is left alone. They may never finish it."""
_CLEAR_LEAD = 3
"""The armies more than its prey with which a stack attacks, as in `greedy`."""
_FAR_STRONGER = 40
"""Armies placed on a teammate wait for that player's turn, so only such a lead repays it."""


def _is_teammate(state: pilot.State, owner: int) -> bool:
    return owner != state.player and not state.board.is_enemy(state.player, owner)


def _held_by_teammate(state: pilot.State, continent: int) -> int:
    """The most of a continent's territories that one teammate holds."""
    most = 0
    for seat in range(state.board.players):
        if _is_teammate(state, seat):
            most = max(most, state.land.held[continent * state.land.owners + seat])
    return most


def _is_left_alone(state: pilot.State, t: int) -> bool:
    """Whether taking it would spoil a teammate's continent, since they could never take it back."""
    board, land = state.board, state.land
    continent = board.continent[t]
    if land.held[continent * land.owners + state.player] or board.bonus[continent] <= 0:
        return False
    if state.round > _PATIENCE or land.count[land.owner[t]] == 1:
        return False
    return 2 * _held_by_teammate(state, continent) >= board.sizes[continent]


def _teammates_stack(state: pilot.State) -> int:
    """The largest that has an enemy to attack, or -1."""
    land, best = state.land, -1
    for t in range(state.board.size):
        is_front = land.hostile[t] and _is_teammate(state, land.owner[t])
        if is_front and (best < 0 or land.armies[t] > land.armies[best]):
            best = t
    return best


class TeamPilot(ChasingPilot):
    """It plays as its parent, and where there are teams it also helps its teammates."""

    def suited(self, board: pilot.Board) -> Pilot:
        return self if board.has_teams else ChasingPilot.suited(self, board)

    def claim(self, state: pilot.State) -> int:
        """Out of its teammates' continents, since only one player can earn a bonus."""
        board, land = state.board, state.land
        usual = ChasingPilot.claim(self, state)
        if not board.has_teams or not _held_by_teammate(state, board.continent[usual]):
            return usual
        best, most = usual, -_FAR
        for place in range(land.gather(land.nobody, 0, 0)):
            t = land.found[place]
            continent = board.continent[t]
            row = continent * land.owners
            lead = land.held[row + state.player] - 2 * _held_by_teammate(state, continent)
            merit = (2 * lead + land.held[row + land.nobody] + 3) * board.part[continent]
            if merit > most:
                best, most = t, merit
        return best

    def place(self, state: pilot.State) -> None:
        """On a teammate's stack, if that is far the stronger or it has no front of its own."""
        ChasingPilot.place(self, state)
        if not state.board.place_on_teammate or not state.turns:
            return
        land, stack = state.land, _teammates_stack(state)
        if stack < 0 or self._has_own_need(state):
            return
        lead = land.armies[stack] - land.armies[self.target]
        if not land.hostile[self.target] or lead > _FAR_STRONGER:
            self.target = stack

    def _has_own_need(self, state: pilot.State) -> bool:
        """Whether the goal is in reach, or its capital in danger."""
        if not self._survey(state):
            return False
        return self._is_near(state) or self._threatened_capital(state) >= 0

    def attack(self, state: pilot.State) -> bool:
        if not ChasingPilot.attack(self, state):
            return False
        if not state.board.has_teams or not _is_left_alone(state, self.target):
            return True
        # With nothing else to attack, the turn's card is worth more than the teammate's hopes.
        return self._has_own_need(state) or self._attack_elsewhere(state) or not state.conquered

    def _attack_elsewhere(self, state: pilot.State) -> bool:
        """Find the attack with the largest lead, outside its teammates' continents."""
        board, land = state.board, state.land
        most = _CLEAR_LEAD - 1
        for place in range(land.gather(state.player, _CLEAR_LEAD + 1, 1)):
            source = land.found[place]
            for at in range(board.first_target[source], board.first_target[source + 1]):
                target = board.targets[at]
                lead = land.armies[source] - land.armies[target]
                if lead <= most or not board.is_enemy(state.player, land.owner[target]):
                    continue
                if land.may_roll(source, target) and not _is_left_alone(state, target):
                    self.source, self.target, self.armies, most = source, target, 1, lead
        return most >= _CLEAR_LEAD

    def fortify(self, state: pilot.State) -> bool:
        if not state.board.has_teams or not state.board.may_fortify:
            return ChasingPilot.fortify(self, state)
        self._march_to_any_front(state)
        self._hand_over(state)
        return self.armies > 0

    def _march_to_any_front(self, state: pilot.State) -> None:
        """The largest idle stack heads for the team's nearest front, and stops on a teammate."""
        board, land = state.board, state.land
        onward = _UNSEEN * board.size
        self.armies = done = reached = 0
        # The search spreads back from the fronts, and `land.found` is its queue.
        for t in range(board.size):
            if land.hostile[t] and not board.is_enemy(state.player, land.owner[t]):
                land.found[reached] = t
                reached += 1
        while done < reached:
            near = land.found[done]
            done += 1
            for at in range(board.first_source[near], board.first_source[near + 1]):
                far = board.sources[at]
                if land.hostile[far] or onward[far] >= 0:
                    continue
                if not board.is_enemy(state.player, land.owner[far]):
                    onward[far], land.found[reached] = near, far
                    reached += 1
                    if land.owner[far] == state.player and land.movable(far) > self.armies:
                        self.source, self.target, self.armies = far, near, land.movable(far)
        if self.armies and board.fortify_far:
            while land.owner[self.target] == state.player and onward[self.target] >= 0:
                self.target = onward[self.target]

    def _hand_over(self, state: pilot.State) -> None:
        """A larger stack goes to a teammate's front next door, where it can attack sooner."""
        board, land = state.board, state.land
        capital = self._threatened_capital(state)
        most = self.armies
        for place in range(land.gather(state.player, 2, 0)):
            source = land.found[place]
            for at in range(board.first_target[source], board.first_target[source + 1]):
                target, spare = board.targets[at], land.movable(source)
                if source == capital or spare <= 0 or not land.hostile[target]:
                    continue
                if _is_teammate(state, land.owner[target]) and spare + land.armies[target] > most:
                    self.source, self.target, self.armies = source, target, spare
                    most = spare + land.armies[target]
