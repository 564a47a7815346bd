"""How `greedy` plays for a goal short of conquest, and with several fortifying moves. Compiled."""

from warroom.arrays import long_array
from warroom.bots.greedy import GreedyPilot
from warroom.game import pilot
from warroom.game.goals import (
    DESTROY_TARGET,
    HOLD_CAPITALS,
    HOLD_CONTINENTS,
    HOLD_SHARE,
    HOLD_TERRITORIES,
)
from warroom.game.pilot import Pilot

_FAR = 1 << 60
_ANY_LAND = -1
"""Stands for the ways to win that any territory helps, and for a last round that land decides."""
_MARCH = 3
"""Capitals lie apart, so each also costs a march of about so many armies."""
_CLOSE_PERCENT = 55
"""A rival who holds this much of the share that wins is worth hindering."""


def _continent_cost(land: pilot.Land, board: pilot.Board, player: int, continent: int) -> int:
    cost = 0
    for at in range(board.first_member[continent], board.first_member[continent + 1]):
        if board.is_enemy(player, land.owner[board.members[at]]):
            cost += land.armies[board.members[at]] + 1
    return cost


def _trench_post(state: pilot.State) -> int:
    """The front that can take most with the reserve, or -1. A small player's land counts more.

    Under trench one great stack takes little, so games would drag on if it got every army.
    """
    land = state.land
    board = state.board
    best, most = -1, 0
    for place in range(land.gather(state.player, 1, 1)):
        front, prizes = land.found[place], 0
        force = land.armies[front] + state.reserve[state.player]
        for at in range(board.first_target[front], board.first_target[front + 1]):
            t = board.targets[at]
            if board.is_enemy(state.player, land.owner[t]) and land.armies[t] + 3 < force:
                prizes += 10 + 60 // land.count[land.owner[t]]
        if prizes > most or (prizes == most > 0 and land.armies[front] > land.armies[best]):
            best, most = front, prizes
    return best


def _trench_share(state: pilot.State) -> int:
    """The armies to move in where they can attack no further; -1 if the stack has no more to do.

    Those stay that its other attacks will take, and the rest are shared among all its conquests.
    """
    land = state.land
    board = state.board
    source, spare = state.battle.source, state.most_in() - state.least_in()
    work, shares = 0, 1
    for at in range(board.first_target[source], board.first_target[source + 1]):
        t = board.targets[at]
        if board.is_enemy(state.player, land.owner[t]) and land.armies[t] + 2 <= spare:
            work += land.armies[t] + land.armies[t] // 4 + 3
            shares += 1
    if not work:
        return -1
    is_front = land.hostile[state.battle.target] > 0
    return state.least_in() + max(spare - work, 0) // shares * is_front


def _is_spared(state: pilot.State, t: int) -> bool:
    """Whether an attack on an enemy's territory would work against the mover's goal."""
    land = state.land
    board = state.board
    owner = land.owner[t]
    if board.assassin and owner != land.neutral and land.count[owner] == 1:
        # To put out anyone else wins the game for that player's assassin.
        return state.goals.target[state.player] not in (-1, owner)
    if board.armies_lead and state.round >= board.round_limit:
        # Armies are now worth losing only against the rival who has most.
        for seat in range(board.players):
            if board.is_enemy(state.player, seat) and land.total(seat) > land.total(owner):
                return True
        return owner == land.neutral
    return False


class ChasingPilot(GreedyPilot):
    """It plays as its parent, but leans toward its cheapest goal, and goes all out when near it.

    `_survey` works that `goal` out afresh for each decision, and reads only the mover's mission.
    `needs.wanted` marks the territories to take, at a `cost` in armies. `toll[t]` is what the
    territories from `t` on cost, up to the nearest wanted one. For a goal of any land, `short_by`
    of its `quota` of territories are still to take, and `each` armies must stand on every one.
    """

    def __init__(self) -> None:
        GreedyPilot.__init__(self)
        self.board: pilot.Board | None = None

    def suited(self, board: pilot.Board) -> Pilot:
        plain = not board.has_goals and not board.leader_wins and board.fortify_moves == 1
        return GreedyPilot() if plain and not board.trench else self

    # What the goal still needs

    def _survey(self, state: pilot.State) -> bool:
        """Whether there is a goal to play for."""
        board = state.board
        if not state.turns or not (board.has_goals or board.leader_wins):
            return False
        if self.board is not board:
            self.board, self.needs, self.toll = (
                board,
                pilot.new_needs(board),
                long_array(board.size),
            )
        self.goal, self.cost, marked = _ANY_LAND, _FAR, _ANY_LAND
        if board.has_goals:
            for way in (HOLD_CAPITALS, DESTROY_TARGET, HOLD_CONTINENTS):
                if not self.needs.find(state.goals, state.player, way, state.playing):
                    continue
                cost, marked = self._price(state), way
                if cost < self.cost:
                    self.goal, self.cost = way, cost
        cost = self._price_any_land(state)
        if cost < self.cost:
            self.goal, self.cost = _ANY_LAND, cost
            self.needs.want_any_land(state.player, state.land.owner)
        elif self.cost < _FAR:
            self.short_by, self.each = 0, 1
            if marked != self.goal:
                self.needs.find(state.goals, state.player, self.goal, state.playing)
                self._price(state)
        else:
            return False
        self._find_tolls(state)
        return True

    def _price(self, state: pilot.State) -> int:
        """Mark the cheapest territories that win by the way found, and say about their cost."""
        needs, way = self.needs, self.needs.way
        land = state.land
        board = state.board
        if way == HOLD_CAPITALS:
            for place in range(state.goals.places(way)):
                t = state.goals.capitals[place]
                to_take = t >= 0 and board.is_enemy(state.player, land.owner[t])
                needs.price[place] = land.armies[t] if to_take else 0
        elif way == HOLD_CONTINENTS:
            for place in range(board.continents):
                needs.price[place] = _continent_cost(land, board, state.player, place)
        needs.choose(land.owner)
        cost, extra = 0, 1 + (_MARCH if way == HOLD_CAPITALS else 0)
        for t in range(board.size):
            if needs.wanted[t]:
                cost += land.armies[t] + extra
        return cost or _FAR

    def _price_any_land(self, state: pilot.State) -> int:
        """Set `quota`, `short_by` and `each` for the smallest count of territories that wins."""
        board = state.board
        needs = self.needs
        self.quota, self.short_by, self.each = board.in_play, 0, 1
        if board.leader_wins and not board.armies_lead and state.round >= board.round_limit:
            self.short_by = board.size
            return 0  # armies are of no use after this turn
        if board.has_goals:
            for way in (HOLD_SHARE, HOLD_TERRITORIES):
                is_open = needs.find(state.goals, state.player, way, state.playing)
                if is_open and needs.quota < self.quota:
                    self.quota, self.each = needs.quota, needs.garrison
        if self.quota == board.in_play:
            return _FAR
        self.short_by = max(self.quota - state.land.team_count(state.player), 0)
        return self.short_by * (1 + self.each) + self._thin(state) * (self.each - 1)

    def _thin(self, state: pilot.State) -> int:
        """How many more of its territories need `each` armies, were it to take no other."""
        if self.each == 1:
            return 0
        held = min(state.land.count[state.player], self.quota)
        return max(held - state.land.gather(state.player, self.each, 0), 0)

    def _find_tolls(self, state: pilot.State) -> None:
        land = state.land
        board = state.board
        for t in range(board.size):
            self.toll[t] = 0 if self.needs.wanted[t] else _FAR
        changed = self.goal != _ANY_LAND
        while changed:
            changed = False
            for t in range(board.size):
                if board.is_enemy(state.player, land.owner[t]) and not self.needs.wanted[t]:
                    toll = self._nearest(state, t) + land.armies[t] + 1
                    if toll < self.toll[t]:
                        self.toll[t], changed = toll, True

    def _nearest(self, state: pilot.State, t: int) -> int:
        """What lies between a territory and the nearest wanted one."""
        board = state.board
        least = _FAR
        for at in range(board.first_target[t], board.first_target[t + 1]):
            least = min(least, self.toll[board.targets[at]])
        return least

    def _is_near(self, state: pilot.State) -> bool:
        """Whether the armies that can get there may be enough to win in this turn."""
        land = state.land
        force = state.reserve[state.player]
        for place in range(land.gather(state.player, 2, 1)):
            front = land.found[place]
            force += max(land.armies[front] - self.each - self._nearest(state, front), 0)
        return 10 * force >= (9 if self.goal == _ANY_LAND else 6) * self.cost

    def _threatened_capital(self, state: pilot.State) -> int:
        """Its own capital, if it holds that and a rival needs only one more; otherwise -1."""
        own = state.goals.capitals[state.player] if state.board.has_capitals else -1
        if own >= 0 and state.land.owner[own] == state.player:
            for seat in range(state.board.players):
                held = state.goals.held(seat, HOLD_CAPITALS, state.land, state.playing)
                close = held + 1 >= state.goals.capitals_needed
                if close and state.board.is_enemy(state.player, seat):
                    return own
        return -1

    # The decisions

    def choose_capital(self, state: pilot.State) -> int:
        """A large stack, with few enemies next door."""
        land = state.land
        best, most = -1, -_FAR
        for place in range(land.gather(state.player, 1, 0)):
            t = land.found[place]
            merit = 4 * land.armies[t] - 2 * land.hostile[t] - land.pressure(t)
            if merit > most:
                best, most = t, merit
        return best

    def place(self, state: pilot.State) -> None:
        GreedyPilot.place(self, state)
        post = _trench_post(state) if state.board.trench and state.turns else -1
        if post >= 0:
            self.target = post
        if not self._survey(state):
            return
        land = state.land
        near = self._is_near(state)
        thin = self._thin(state)
        if thin and (not self.short_by or (near and thin * (self.each - 1) <= self.armies)):
            self.target = self._fullest_thin(state, -1)
            self.armies = min(self.armies, self.each - land.armies[self.target])
            return
        capital = self._threatened_capital(state)
        if not near and capital >= 0 and land.pressure(capital) > land.armies[capital]:
            self.target = capital
        elif self.goal != _ANY_LAND and (near or self.goal == HOLD_CONTINENTS):
            most = -_FAR // 2
            for place in range(land.gather(state.player, 1, 1)):
                front = land.found[place]
                merit = land.armies[front] - 2 * self._nearest(state, front)
                if merit > most:
                    self.target, most = front, merit

    def _fullest_thin(self, state: pilot.State, beside: int) -> int:
        """Of its territories that lack `each` armies, one that lacks fewest; or -1."""
        land = state.land
        best = -1
        for place in range(land.gather(state.player, 1, 0)):
            t = land.found[place]
            fuller = land.armies[t] < self.each and (best < 0 or land.armies[t] > land.armies[best])
            if fuller and (beside < 0 or state.board.borders(beside, t)):
                best = t
        return best

    def attack(self, state: pilot.State) -> bool:
        if not self._choose_attack(state):
            return False
        return not _is_spared(state, self.target) or self._attack_another(state)

    def _attack_another(self, state: pilot.State) -> bool:
        """Find the safest attack on land that is not spared, if one is safe."""
        land = state.land
        board = state.board
        most = 2
        for place in range(land.gather(state.player, 4, 1)):
            source = land.found[place]
            for at in range(board.first_target[source], board.first_target[source + 1]):
                target = board.targets[at]
                lead = land.armies[source] - land.armies[target]
                is_prey = lead > most and board.is_enemy(state.player, land.owner[target])
                if is_prey and land.may_roll(source, target) and not _is_spared(state, target):
                    self.source, self.target, most = source, target, lead
        self.armies, self.dice, self.once = 1, 0, False
        return most > 2

    def _choose_attack(self, state: pilot.State) -> bool:
        if not self._survey(state):
            return GreedyPilot.attack(self, state)
        land = state.land
        near = self._is_near(state)
        if (near or self.goal != _ANY_LAND) and self._advance(state, near):
            return True
        if not GreedyPilot.attack(self, state):
            return self._hinder(state)
        self.armies = min(self.each, land.armies[self.source] - 1)
        if state.board.forbids:  # with armies held back, the rules might allow no roll
            self.armies = 1
        return not state.conquered or self.source != self._threatened_capital(state)

    def _advance(self, state: pilot.State, near: bool) -> bool:
        """Find the best attack toward the goal. Far from it, only a safe one close to its end."""
        land = state.land
        board = state.board
        most = -_FAR // 2
        for place in range(land.gather(state.player, 1 + self.each, 1)):
            source = land.found[place]
            for at in range(board.first_target[source], board.first_target[source + 1]):
                target = board.targets[at]
                lead = land.armies[source] - self.each - land.armies[target] - self.toll[target]
                worthwhile = lead >= 0 if near else lead >= 2 and self.toll[target] <= 6
                if not worthwhile or (board.forbids and not land.may_roll(source, target)):
                    continue
                merit = min(lead, 3) - 4 * self.toll[target] + self._appeal(state, target)
                if merit > most:
                    self.source, self.target, most = source, target, merit
        self.armies, self.dice, self.once = 1, 0, False
        return most > -_FAR // 2

    def _hinder(self, state: pilot.State) -> bool:
        """Find an even attack on a rival who is on the way to the share of the board that wins."""
        land = state.land
        board = state.board
        share = state.goals.quota(state.player, HOLD_SHARE, state.playing) if board.has_goals else 0
        close = share * _CLOSE_PERCENT // 100
        if not close or share == board.in_play:
            return False
        most = -1
        for place in range(land.gather(state.player, 2, 1)):
            source = land.found[place]
            for at in range(board.first_target[source], board.first_target[source + 1]):
                target = board.targets[at]
                rival, lead = land.owner[target], land.armies[source] - 1 - land.armies[target]
                is_rival = rival != land.neutral and board.is_enemy(state.player, rival)
                close_rival = is_rival and land.team_count(rival) >= close
                if close_rival and lead > most and land.may_roll(source, target):
                    self.source, self.target, most = source, target, lead
        return most >= 0

    def _appeal(self, state: pilot.State, target: int) -> int:
        """Any land will do if it is cheap. Else corners go first, so that none is left behind."""
        board = state.board
        onward = 0
        for at in range(board.first_target[target], board.first_target[target + 1]):
            onward += self.needs.wanted[board.targets[at]]
        if self.goal == _ANY_LAND:
            return (onward > 0) - 2 * state.land.armies[target]
        return -onward

    def occupy(self, state: pilot.State) -> int:
        share = _trench_share(state) if state.board.trench else -1
        armies = GreedyPilot.occupy(self, state) if share < 0 else share
        if not self._survey(state):
            return armies
        least, most = state.least_in(), state.most_in()
        source, target = state.battle.source, state.battle.target
        near = self._is_near(state)
        if self.goal != _ANY_LAND and near:
            behind, ahead = self._nearest(state, source), self._nearest(state, target)
            if behind != ahead:
                armies = least if behind < ahead else most
        elif near and state.land.hostile[target] and share < 0:
            armies = least if state.land.hostile[source] > state.land.hostile[target] else most
        elif source == self._threatened_capital(state):
            armies = least
        if self.each > 1:
            armies = min(max(armies, self.each), most + 1 - self.each)
        return max(armies, least)

    def fortify(self, state: pilot.State) -> bool:
        """Fill a thin territory if the goal asks for that. With several moves, empty the rear."""
        land = state.land
        if (
            state.board.may_fortify
            and self._survey(state)
            and not self.short_by
            and self._thin(state)
        ):
            for source in range(state.board.size):
                if land.owner[source] == state.player and land.armies[source] > self.each:
                    self.source, self.target = source, self._fullest_thin(state, source)
                    if self.target >= 0 and land.movable(source):
                        self.armies = land.armies[source] - self.each
                        self.armies = min(self.armies, self.each - land.armies[self.target])
                        return True
            return False
        if (state.board.fortify_moves > 1 or state.board.trench) and state.board.may_fortify:
            return self._march(state)
        return GreedyPilot.fortify(self, state)
