# cython: infer_types=True
"""What each player has, and how far their armies can reach in their next turn."""

from warroom.arrays import float_array, int_array
from warroom.evaluate import curves
from warroom.evaluate.average_position import AveragePosition
from warroom.game import pilot

TURN_NOT_BEGUN = -1.0
"""The `reserve` of a player who has not yet been given the turn's reinforcements."""
_FAR = 1e18

OCCUPYING = 0.75
"""What a conquest costs besides its defenders, since an army must stay behind."""
_OCCUPYING = OCCUPYING

_SAMPLE_ATTACKERS, _SAMPLE_DEFENDERS, _SAMPLE_DIVISOR = 63, 16, 15.7
"""A defender's price comes from one lopsided battle. Its last defender rolls only one die, and so
counts for less than a whole one."""
_SIDE_STACK_KEEPS, _SIDE_STACK_HELP = 1.5, 0.5
"""The armies that a lesser stack leaves at home, and the share of the rest that joins a hunt."""
_DETOUR, _DEAREST_DOOR = 2.5, 100.0
"""Reaching a far part of the prey costs a detour and its cheapest neighbour, up to this limit."""
_REINFORCEMENTS_AT_HAND = 0.7
"""The share of a hunter's reinforcements that can go to a part of the prey next door."""
_DICE_SPREAD, _COST_ERROR = 0.75, 0.04
"""A hunt's cost varies with its square root, by the dice, and with itself, as it is a guess."""


class Threats:
    """`survey` fills it in. Forces and costs are in armies.

    By territory: `toll` is what taking it costs, `facing` has a bit for each enemy owner next to
    it, and `near`, `far` and `standing` are the largest rival force that can attack it from next
    door, after a march, and from next door without reinforcements.
    By seat: `order` lists the living as they will move, and `coming` is their next reinforcements.
    By continent and then seat: `missing` is the toll of the rest, and `entering` the force at hand.
    A continent in which a teammate has land cannot be had, so all of it is missing.
    By seat and then territory, for capitals only: `on_capital` is the force that can get there.
    By hunter and then prey: the `force` that can get there, and the `cost` of an elimination.
    """

    def __init__(self, board: pilot.Board) -> None:
        self.board = board
        size, seats = self.board.size, self.board.players
        self.price, self.toll = float_array(size), float_array(size)
        self.near, self.far, self.standing = float_array(size), float_array(size), float_array(size)
        self.arriving, self.closed = float_array(size), float_array(size)
        self.closed_for, self.strongest = float_array(seats + 3), float_array(seats + 3)
        self.starts = int_array(size)
        self.facing, self.queue, self.marked = int_array(size), int_array(size), int_array(size)
        self.order, self.stack_at = int_array(seats), int_array(seats)
        self.total, self.stack = float_array(seats), float_array(seats)
        self.bonus, self.income = float_array(seats), float_array(seats)
        self.coming, self.parts = float_array(seats), float_array(seats)
        self.whole = float_array(self.board.continents)
        self.holder = int_array(self.board.continents)
        self.missing = float_array(self.board.continents * seats)
        self.entering = float_array(self.board.continents * seats)
        self.force, self.cost = float_array(seats * seats), float_array(seats * seats)
        self.longest = float_array(seats * seats)
        self.on_capital = float_array(seats * size)
        self.living = 0

    def price_battles(self, state: pilot.State) -> None:
        """Note what a large stack loses for each defender, which depends on the dice."""
        for t in range(self.board.size):
            if t and not self.board.has_modifiers:
                self.price[t] = self.price[0]
            else:
                loss = state.land.lookup(t, t).loss(_SAMPLE_ATTACKERS, _SAMPLE_DEFENDERS)
                self.price[t] = loss / _SAMPLE_DIVISOR

    def toll_of(self, t: int, armies: float) -> float:
        """What it costs to take a territory from so many armies. This needs no survey."""
        return self.price[t] * armies + _OCCUPYING

    def share_held(self, position: AveragePosition, continent: int) -> float:
        """How much of a continent `position.me` holds, by its tolls. This needs no survey."""
        board, whole, own = self.board, 0.0, 0.0
        for member in range(board.first_member[continent], board.first_member[continent + 1]):
            t = board.members[member]
            toll = self.toll_of(t, position.armies[t])
            whole += toll
            if position.owner[t] == position.me:
                own += toll
        return 1.0 - (whole - own) / whole

    def survey(self, position: AveragePosition, first: int, reserve: float) -> None:
        """`first` moves next, with only its `reserve` to come, unless that is `TURN_NOT_BEGUN`."""
        seats = self.board.players
        self.living = 0
        for step in range(seats):
            seat = (first + step) % seats
            self.total[seat] = self.stack[seat] = self.bonus[seat] = self.parts[seat] = 0.0
            self.stack_at[seat] = -1
            if position.count[seat]:
                self.order[self.living] = seat
                self.living += 1
        for pair in range(seats * seats):
            self.force[pair] = self.cost[pair] = self.longest[pair] = 0.0
        self._count_land(position)
        self._count_income(position, reserve)
        self._side_stacks(position)
        for place in range(self.living):
            self._march(position, self.order[place], place == 0 and reserve >= 0.0)
        self._price_eliminations(position)
        if self.board.has_teams:
            self._close_shared_continents(position)

    def _close_shared_continents(self, position: AveragePosition) -> None:
        board = self.board
        for t in range(board.size):
            owner, continent = position.owner[t], board.continent[t]
            for seat in range(board.players):
                if seat != owner and not board.is_enemy(seat, owner):
                    self.missing[continent * board.players + seat] = self.whole[continent]
                    self.entering[continent * board.players + seat] = 0.0

    def _count_land(self, position: AveragePosition) -> None:
        board = self.board
        seats = board.players
        for continent in range(board.continents):
            row, whole = continent * seats, 0.0
            for seat in range(seats):
                self.missing[row + seat] = self.entering[row + seat] = 0.0
            holder = position.owner[board.members[board.first_member[continent]]]
            for member in range(board.first_member[continent], board.first_member[continent + 1]):
                t = board.members[member]
                owner, armies = position.owner[t], position.armies[t]
                self.toll[t] = self.toll_of(t, armies)
                self.near[t] = self.far[t] = self.standing[t] = 0.0
                whole += self.toll[t]
                holder = holder if holder == owner else -1
                facing = 0
                for at in range(board.first_target[t], board.first_target[t + 1]):
                    facing |= 1 << position.owner[board.targets[at]]
                self.facing[t] = facing & ~(1 << owner | board.teammates[owner])
                if owner < seats:
                    self.missing[row + owner] -= self.toll[t]
                    self.total[owner] += armies
                    if self.facing[t] and armies > self.stack[owner]:
                        self.stack[owner], self.stack_at[owner] = armies, t
            self.whole[continent] = whole
            self.holder[continent] = holder if holder < seats else -1
            for seat in range(seats):
                self.missing[row + seat] = (
                    0.0 if seat == holder else self.missing[row + seat] + whole
                )
            if self.holder[continent] >= 0:
                self.bonus[holder] += board.bonus[continent]

    def _count_income(self, position: AveragePosition, reserve: float) -> None:
        board = self.board
        if board.capital_bonus and board.has_capitals and position.state.goals.capitals_needed:
            goals = position.state.goals
            for at in range(len(goals.capitals)):
                t = goals.capitals[at]
                if t >= 0 and position.owner[t] < board.players:
                    self.bonus[position.owner[t]] += board.capital_bonus
        earlier = 0.0
        for place in range(self.living):
            seat = self.order[place]
            self.income[seat] = max(board.land_income[position.count[seat]] + self.bonus[seat], 0.0)
            sets = position.sets(seat)
            raised = earlier * board.shared_count + 0.5 * max(sets - 1.0, 0.0)
            self.coming[seat] = self.income[seat] + sets * (
                position.worth[seat] + raised * position.rise(seat)
            )
            earlier += sets
            if not position.state.turns and seat != position.me:
                self.coming[seat] += position.state.reserve[seat]
        self.coming[position.me] += position.reserve * (not position.state.turns)
        if reserve >= 0.0:
            self.coming[self.order[0]] = reserve

    def _side_stacks(self, position: AveragePosition) -> None:
        """Stacks next to a player help to wipe it out, besides the one that leads the attack."""
        seats = self.board.players
        for t in range(self.board.size):
            hunter, spare = position.owner[t], position.armies[t] - _SIDE_STACK_KEEPS
            if spare > 0.0 and self.facing[t] and hunter < seats and t != self.stack_at[hunter]:
                for prey in range(seats):
                    self.force[hunter * seats + prey] += (
                        _SIDE_STACK_HELP * spare * (self.facing[t] >> prey & 1)
                    )

    def _march(self, position: AveragePosition, seat: int, begun: bool) -> None:
        """Follow a player's stacks, each with all the reinforcements, for as long as they last.

        If the player's turn has `begun`, the rules may hold some of them back.
        """
        board = self.board
        size, seats, starts = board.size, board.players, 0
        # Friendly land is `closed` by a force that none outdoes, to spare a test at each border.
        for owner in range(seats + 3):
            self.closed_for[owner] = 0.0 if board.is_enemy(seat, owner) else _FAR
            self.strongest[owner] = 0.0
        for t in range(size):
            owner = position.owner[t]
            self.arriving[t] = self.closed[t] = self.closed_for[owner]
            self.marked[t], self.starts[starts] = 0, t
            starts += (owner == seat) & (self.facing[t] != 0)
        main = self.stack_at[seat]  # it goes first, since it overrules most of the others
        if main >= 0 and (not begun or position.may_attack_from(main)):
            self._follow(position, main)
        for place in range(starts):
            t = self.starts[place]
            if t != main and (not begun or position.may_attack_from(t)):
                self._follow(position, t)
        for continent in range(board.continents):
            entering = 0.0
            for member in range(board.first_member[continent], board.first_member[continent + 1]):
                t = board.members[member]
                force, owner = self.arriving[t] - self.closed[t], position.owner[t]
                self.arriving[t], self.far[t] = force, max(self.far[t], force)
                self.strongest[owner] = max(self.strongest[owner], force)
                entering = max(entering, force)
            self.entering[continent * seats + seat] = entering
        if board.has_capitals:
            goals = position.state.goals
            for place in range(len(goals.capitals)):
                t = goals.capitals[place]
                if t >= 0:
                    self.on_capital[seat * size + t] = self.arriving[t]
        for prey in range(seats):
            self.force[seat * seats + prey] += self.strongest[prey]
        if board.trench:
            self._drop_far_prey(position, seat)

    def _drop_far_prey(self, position: AveragePosition, hunter: int) -> None:
        """No force can put out a player who holds land that the hunter's armies cannot get to."""
        seats = self.board.players
        for t in range(self.board.size):
            if position.owner[t] < seats and not self.arriving[t]:
                self.force[hunter * seats + position.owner[t]] = 0.0

    def _follow(self, position: AveragePosition, start: int) -> None:
        board, seat = self.board, position.owner[start]
        standing, least = position.armies[start] - 1.0, _FAR
        force = standing + self.coming[seat]
        for at in range(board.first_target[start], board.first_target[start + 1]):
            t = board.targets[at]
            self.near[t] = max(self.near[t], force - self.closed[t])
            self.standing[t] = max(self.standing[t], standing - self.closed[t])
            least = min(least, self.arriving[t])
        if force <= least:
            return
        # Each territory is passed once, which seldom misses a much cheaper way.
        source, done, reached = start, 0, 0
        while True:
            for at in range(board.first_target[source], board.first_target[source + 1]):
                t = board.targets[at]
                if force > self.arriving[t]:
                    self.arriving[t] = force
                    if self.marked[t] != start + 1 and force - self.toll[t] > 1.0:
                        self.marked[t], self.queue[reached] = start + 1, t
                        reached += 1
            if done == reached or board.trench:  # under trench a conquest attacks no further
                return
            source = self.queue[done]
            done += 1
            force = self.arriving[source] - self.toll[source]

    def _price_eliminations(self, position: AveragePosition) -> None:
        """Each part of a player's land costs its tolls, and all but one a way to get there."""
        board = self.board
        seats = board.players
        for t in range(board.size):
            self.marked[t] = 0
        for start in range(board.size):
            prey = position.owner[start]
            if self.marked[start] or prey >= seats:
                continue
            self.marked[start], self.queue[0] = 1, start
            done, reached, facing, toll, door = 0, 1, 0, 0.0, _FAR
            while done < reached:
                t = self.queue[done]
                done += 1
                toll += self.toll[t]
                facing |= self.facing[t]
                for at in range(board.first_target[t], board.first_target[t + 1]):
                    other = board.targets[at]
                    if position.owner[other] != prey:
                        door = min(door, self.toll[other])
                    elif not self.marked[other]:
                        self.marked[other], self.queue[reached] = 1, other
                        reached += 1
            self.parts[prey] += 1.0
            for place in range(self.living):
                hunter = self.order[place]
                way = min(door, _DEAREST_DOOR) + _DETOUR
                if facing >> hunter & 1:  # reinforcements next door may do
                    way = 1.0 + (way - 1.0) * curves.upper_hand(
                        toll, _REINFORCEMENTS_AT_HAND * self.coming[hunter]
                    )
                cell = hunter * seats + prey
                self.cost[cell] += toll + min(way, self.longest[cell])
                self.longest[cell] = max(way, self.longest[cell])

    def kill_chance(self, hunter: int, prey: int) -> float:
        cell = hunter * self.board.players + prey
        if self.board.trench and not self.force[cell]:
            return 0.0
        margin = self.force[cell] - self.cost[cell]
        spread = _DICE_SPREAD * curves.root(self.cost[cell]) + _COST_ERROR * self.cost[cell]
        return curves.logistic(margin / spread)
