"""The strategy of `random`. It is compiled, for rollouts."""

from warroom.dice._rng import Rng
from warroom.game import pilot
from warroom.game.pilot import Pilot

_MOST_DRAWN = 1 << 30


class RandomPilot(Pilot):
    """Picks among legal moves by chance. It stops attacking one time in ten."""

    def __init__(self) -> None:
        Pilot.__init__(self)
        self.rng = Rng(0)

    def _seed(self, state: pilot.State, decision: int) -> None:
        self.rng.state = state.decision_seed() + (decision << 10)

    def _up_to(self, most: int) -> int:
        return 1 + self.rng.below(min(most, _MOST_DRAWN))

    def _neighbour(self, state: pilot.State, source: int, own: bool) -> int:
        """One of the territory's friends or enemies that a move can go to, or -1."""
        land = state.land
        board = state.board
        chosen, seen = -1, 0
        for at in range(board.first_target[source], board.first_target[source + 1]):
            other = board.targets[at]
            if own:
                allowed = land.owner[other] == state.player
            else:
                is_enemy = board.is_enemy(state.player, land.owner[other])
                allowed = is_enemy and land.may_roll(source, other)
            if allowed:
                seen += 1
                if self.rng.below(seen) == 0:
                    chosen = other
        return chosen

    def claim(self, state: pilot.State) -> int:
        self._seed(state, 1)
        return state.land.found[self.rng.below(state.land.gather(state.land.nobody, 0, 0))]

    def place(self, state: pilot.State) -> None:
        self._seed(state, 2)
        count = state.land.gather(state.player, 1, 1) or state.land.gather(state.player, 1, 0)
        self.target = state.land.found[self.rng.below(count)]
        self.armies = self._up_to(state.reserve[state.player])

    def attack(self, state: pilot.State) -> bool:
        self._seed(state, 3)
        count = state.land.gather(state.player, 2, 1)
        if not count or self.rng.below(10) == 0:
            return False
        self.source = state.land.found[self.rng.below(count)]
        self.target = self._neighbour(state, self.source, False)
        self.armies, self.dice, self.once = 1, 0, False
        return self.target >= 0

    def defend(self, state: pilot.State) -> int:
        self._seed(state, 4)
        return self._up_to(state.battle.defence_dice)

    def occupy(self, state: pilot.State) -> int:
        self._seed(state, 5)
        return state.least_in() - 1 + self._up_to(state.most_in() - state.least_in() + 1)

    def fortify(self, state: pilot.State) -> bool:
        self._seed(state, 6)
        count = state.land.gather(state.player, 2, 0)
        if not count or not state.board.may_fortify:
            return False
        self.source = state.land.found[self.rng.below(count)]
        self.target = self._neighbour(state, self.source, True)
        self.armies = self._up_to(state.land.armies[self.source] - 1)
        return self.target >= 0
