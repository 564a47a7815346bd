# cython: infer_types=True
"""The search for the best whole turns."""

from warroom.arrays import float_array, int_array
from warroom.evaluate import curves
from warroom.evaluate.average_position import AveragePosition
from warroom.evaluate.evaluator import Evaluator
from warroom.evaluate.goal import GoalPrice
from warroom.game import pilot
from warroom.search.routes import Router
from warroom.search.turns import LONGEST, STAY, CandidateTurn, TurnSimulator

_STAY, _LONGEST = STAY, LONGEST

_MOST_ARMIES = 1e9
"""Armies are cut to this before they are rounded, to fit a C integer."""
_OWN_CONTINENT, _PER_GUARD, _STRONG_GUARD = 5.0, 0.5, 6.0
"""A front's promise, in armies, rises in a continent of ours and falls with its weakest enemy."""
_TO_SPARE = 5.0
"""A stack with this lead may also conquer and stay where it is."""
_LUCK, _CONTINENT_LUCK, _KILL_IN_REACH, _GOAL_IN_REACH = 4.0, 3.0, 0.7, 0.6
"""A prize is tried if the force at hand, with a few armies of luck, is this share of its cost."""
_SURE_ENOUGH = 0.97
"""A route with a better chance needs no variants."""
_FIRST_GARRISON_PARTS, _LOTS = 6.0, 4.0
"""The first garrison tried is about a sixth of its stack, and the reserve moves in quarters."""
_STEPS_REINFORCED = 4
"""The sources of so many of a turn's first attacks are tried as places for the reserve."""
_PLANNER_GAIN = 0.5


class TurnSearch:
    """It tries single conquests and routes to prizes, then lengthens and refines the best few.

    `best` has those turns, in order. `hunt` is the route to an elimination or a win that would be
    worth most if it were a little surer, as the planner may make it.
    """

    def __init__(self, board: pilot.Board, evaluator: Evaluator, effort: float) -> None:
        self.board, self.goal = board, GoalPrice(board)
        self.simulator = TurnSimulator(board, evaluator)
        self.router = Router(board, self.simulator)
        self.most_fronts = round(3 + 6 * effort)
        self.variants = round(1 + 2 * effort)
        self.refined = max(round(1.4 * effort), 1)
        size = self.board.size
        self.best = [CandidateTurn(size) for _ in range(max(round(3 * effort), 1))]
        self.trying, self.base = CandidateTurn(size), CandidateTurn(size)
        self.champion, self.hunt = CandidateTurn(size), CandidateTurn(size)
        self.fronts, self.merit = int_array(size), float_array(size)
        self.prizes = int_array(self.board.players + 2 * self.board.continents)

    def search(self, state: pilot.State, trade: bool) -> CandidateTurn:
        """The best turn for the mover, after a set if `trade`. The next search reuses it."""
        start = self.simulator.start
        self.simulator.load(state)
        if trade:
            start.trade(1.0)
        turn: CandidateTurn
        for turn in self.best:
            turn.clear()
        self.champion.clear()
        self.hunt.clear()
        self.simulator.value_of_passing = self.simulator.value(self.champion)
        self._list_fronts(start)
        self._no_conquest()
        self._single_conquests(start)
        self.base.clear()
        self._prizes(self.base)
        for turn in self.best:
            if turn.steps:
                self._lengthen(turn)
        self.best.sort(key=_worst_last)
        for turn in self.best[: self.refined]:
            if turn.value >= 0.0:
                self._refine(turn)
        self.best.sort(key=_worst_last)
        self.hoped = _hope(self.hunt)
        return self.best[0]

    def _list_fronts(self, start: AveragePosition) -> None:
        """The fronts that promise most: large stacks, and those in or beside what matters."""
        board, simulator = self.board, self.simulator
        self.front_count = 0
        for t in range(board.size):
            if start.owner[t] != start.me or not start.is_front(t) or not start.may_attack_from(t):
                continue
            own = simulator.threats.share_held(simulator.closed, board.continent[t])
            cheapest = 1e18
            for at in range(board.first_target[t], board.first_target[t + 1]):
                if board.is_enemy(start.me, start.owner[board.targets[at]]):
                    cheapest = min(cheapest, start.armies[board.targets[at]])
            merit = (
                start.armies[t]
                + _OWN_CONTINENT * own * own
                - _PER_GUARD * min(cheapest, _STRONG_GUARD)
            )
            place = self.front_count
            while place and self.merit[place - 1] < merit:
                self.fronts[place] = self.fronts[place - 1]
                self.merit[place] = self.merit[place - 1]
                place -= 1
            self.fronts[place], self.merit[place] = t, merit
            self.front_count += 1
        self.front_count = min(self.front_count, self.most_fronts)
        if board.place_on_teammate:
            self._list_teammates_stacks(start)
        post = simulator.guard.post
        if post >= 0:  # armies may be placed there, even if it is behind the front
            for place in range(self.front_count):
                if self.fronts[place] == post:
                    return
            self.fronts[self.front_count] = post
            self.front_count += 1

    def _list_teammates_stacks(self, start: AveragePosition) -> None:
        """Armies may also be placed on each teammate's largest stack that has an enemy."""
        for seat in range(self.board.players):
            if seat == start.me or self.board.is_enemy(start.me, seat):
                continue
            stack = -1
            for t in range(self.board.size):
                is_larger = stack < 0 or start.armies[t] > start.armies[stack]
                if start.owner[t] == seat and is_larger and start.is_front(t):
                    stack = t
            if stack >= 0:
                self.fronts[self.front_count] = stack
                self.front_count += 1

    def _offer(self, turn: CandidateTurn) -> float:
        """Value a turn, and keep it if it beats the worst that is kept, or one that it is like."""
        rival: CandidateTurn = self.best[0]
        kept: CandidateTurn
        least = rival.value
        for kept in self.best:
            least = min(least, kept.value)
        value = self.simulator.value_above(turn, least)
        for kept in self.best:
            if kept.value >= 0.0 and kept.resembles(turn):
                rival = kept
                break
            if kept.value < rival.value:
                rival = kept
        if value >= 0.0 and (turn.kills or turn.won == 1.0) and _hope(turn) > _hope(self.hunt):
            self.hunt.copy_from(turn)
        if value > rival.value:
            rival.copy_from(turn)
        return value

    def _no_conquest(self) -> None:
        start, turn = self.simulator.start, self.trying
        if not self.front_count:
            for t in range(self.board.size):
                self.fronts[0] = t if start.owner[t] == start.me else self.fronts[0]
        for place in range(max((self.front_count + 1) // 2, 1) if start.reserve else 1):
            turn.clear()
            turn.placed[self.fronts[place]] = start.reserve
            self._offer(turn)
        for place in range(self.front_count if start.reserve else 0):
            if start.owner[self.fronts[place]] != start.me:
                turn.clear()
                turn.placed[self.fronts[place]] = start.reserve
                self._offer(turn)
        if start.reserve and self.simulator.guard.is_needed(start):
            turn.clear()
            turn.placed[self.simulator.guard.post] = start.reserve
            self._offer(turn)

    def _single_conquests(self, start: AveragePosition) -> None:
        board, turn = self.board, self.trying
        for place in range(self.front_count):
            source = self.fronts[place]
            if start.owner[source] != start.me:
                continue
            for at in range(board.first_target[source], board.first_target[source + 1]):
                target, force = board.targets[at], start.armies[source] + start.reserve
                if board.is_enemy(start.me, start.owner[target]) and self._may_win(
                    force, start, target
                ):
                    turn.clear()
                    turn.placed[source] = start.reserve
                    turn.add(source, target, 1)
                    self._offer(turn)
                    if force > start.armies[target] + _TO_SPARE and 2 * place < self.front_count:
                        turn.leave[0] = _STAY
                        self._offer(turn)

    def _may_win(self, force: float, position: AveragePosition, target: int) -> bool:
        price = self.simulator.threats.price[target]
        return force >= 2.0 and force > price * position.armies[target] + 1.0

    def _prizes(self, base: CandidateTurn) -> None:
        """Try going on from `base` to each player, continent and goal that may be in reach."""
        board, threats, goal = self.board, self.simulator.threats, self.goal
        end, seats, me = self.simulator.end, board.players, self.simulator.start.me
        self.simulator.play(base)
        threats.survey(end, me, end.reserve)
        for seat in range(seats):
            force, cost = threats.force[me * seats + seat], threats.cost[me * seats + seat]
            self.prizes[seat] = (
                board.is_enemy(me, seat)
                and end.count[seat]
                and force + _LUCK > _KILL_IN_REACH * cost
            )
        for continent in range(board.continents):
            cell, holder = continent * seats + me, threats.holder[continent]
            cost, force = threats.missing[cell], threats.entering[cell]
            paying = board.bonus[continent] > 0 and force > 0.0 and holder != me
            self.prizes[seats + 2 * continent] = paying and force + _CONTINENT_LUCK > cost > 0.0
            self.prizes[seats + 2 * continent + 1] = paying and holder >= 0
        if goal.price(end, threats, me) and goal.force + _LUCK > _GOAL_IN_REACH * goal.cost:
            self._go_for_goal(base)
        for prize in range(len(self.prizes)):
            if self.prizes[prize]:
                self._go_for(base, prize)

    def _go_for(self, base: CandidateTurn, prize: int) -> None:
        board, start, seats = self.board, self.simulator.start, self.board.players
        # The prizes are each seat, and then for each continent taking it and breaking it.
        breaking = prize >= seats and (prize - seats) % 2 == 1
        for variant in range(self.variants if prize < seats else 1):
            for t in range(board.size):
                if prize < seats:
                    self.router.wanted[t] = start.owner[t] == prize
                else:
                    inside = board.continent[t] == (prize - seats) // 2
                    self.router.wanted[t] = inside and start.armies[t] > 0.0
            self.trying.copy_from(base)
            if self.router.extend(self.trying, 1 if breaking else board.size, 1, variant):
                self._offer(self.trying)
                if self.trying.chance > _SURE_ENOUGH:
                    break

    def _go_for_goal(self, base: CandidateTurn) -> None:
        goal, start, turn = self.goal, self.simulator.start, self.trying
        short_by, each = goal.short_by, goal.each
        for variant in range(self.variants):
            turn.copy_from(base)
            spare = 0.0 if base.steps else start.reserve
            for t in range(self.board.size):
                self.router.wanted[t] = goal.wanted[t] and (short_by > 0 or each == 1)
                if start.owner[t] == start.me and start.armies[t] < each and spare:
                    turn.placed[t] = min(each - start.armies[t], spare)
                    spare -= turn.placed[t]
            if self.router.extend(turn, short_by or self.board.size, each, variant):
                self._offer(turn)
            elif each > 1 and not turn.steps:
                turn.placed[self.fronts[0]] += spare
                self._offer(turn)

    def _lengthen(self, turn: CandidateTurn) -> None:
        """Add the best next conquest for as long as that helps; after a kill, the next prize."""
        board, end, trying = self.board, self.simulator.end, self.trying
        kills = 0
        while turn.steps < _LONGEST:
            if turn.kills > kills:
                kills = turn.kills
                self.base.copy_from(turn)
                self._chain(turn)
                continue
            self.champion.copy_from(turn)
            self.simulator.play(turn)
            last, before = turn.target[turn.steps - 1], turn.source[turn.steps - 1]
            for t in range(board.size):  # `merit` holds each stack's force, or -1 for enemy land
                if end.owner[t] == end.me:
                    self.merit[t] = end.armies[t] + end.reserve
                else:
                    self.merit[t] = -1.0 if board.is_enemy(end.me, end.owner[t]) else 0.0
            if board.trench:  # the stack can attack again only if it stays out of its conquest
                self.merit[before] += max(end.armies[last] - 1.0, 0.0)
            for place in range(self.front_count + 2):
                source = last if place == 0 else before if place == 1 else self.fronts[place - 2]
                if not end.may_attack_from(source):
                    continue
                if self.merit[source] >= 3.0 and (place < 2 or source != before):
                    for at in range(board.first_target[source], board.first_target[source + 1]):
                        target = board.targets[at]
                        if self.merit[target] < 0.0 and self._may_win(
                            self.merit[source] - 1.0, self.simulator.start, target
                        ):
                            trying.copy_from(turn)
                            if board.trench and source == before:
                                trying.leave[turn.steps - 1] = _STAY
                            trying.add(source, target, 1)
                            self._improves(self.champion)
            if self.champion.steps == turn.steps:
                break
            turn.copy_from(self.champion)

    def _chain(self, turn: CandidateTurn) -> None:
        """Replace `turn`, which `base` has a copy of, with any better way on to another prize."""
        kept, self.best = self.best, [turn]
        self._prizes(self.base)
        self.best = kept

    def _improves(self, turn: CandidateTurn) -> bool:
        """Whether `trying` beats `turn`, which then becomes a copy of it."""
        if self.simulator.value_above(self.trying, turn.value) <= turn.value:
            return False
        turn.copy_from(self.trying)
        return True

    def _refine(self, turn: CandidateTurn) -> None:
        """Try a shorter route, garrisons along the way, and armies placed elsewhere."""
        trying = self.trying
        while turn.steps > 1:
            trying.copy_from(turn)
            trying.steps -= 1
            if not self._improves(turn):
                break
        for step in range(turn.steps - 1, -1, -1):
            if step == turn.steps - 1 or turn.source[step + 1] != turn.target[step]:
                trying.copy_from(turn)
                trying.leave[step] = 1 if turn.leave[step] == _STAY else _STAY
                self._improves(turn)
            leave = (
                max(curves.truncate(min(turn.force[step], _MOST_ARMIES) / _FIRST_GARRISON_PARTS), 2)
                + 1
            )
            while leave < min(turn.force[step], _MOST_ARMIES) - 3.0:
                trying.copy_from(turn)
                trying.leave[step] = leave
                if not self._improves(turn):
                    break
                leave += leave // 2 + 1
        self._spread(turn)

    def _spread(self, turn: CandidateTurn) -> None:
        """Move lots of the reserve from the largest placement to other fronts, while it helps."""
        trying, reserve = self.trying, self.simulator.start.reserve
        if not reserve:
            return
        lot = max(float(curves.truncate(min(reserve, _MOST_ARMIES) / _LOTS)), 1.0)
        for place in range(self.front_count + min(turn.steps, _STEPS_REINFORCED)):
            post = (
                self.fronts[place]
                if place < self.front_count
                else turn.source[place - self.front_count]
            )
            while not self.board.is_enemy(
                self.simulator.start.me, self.simulator.start.owner[post]
            ):
                most = post
                for t in range(self.board.size):
                    if (
                        t != post
                        and turn.placed[t]
                        and (most == post or turn.placed[t] > turn.placed[most])
                    ):
                        most = t
                if most == post:
                    break
                trying.copy_from(turn)
                moved = min(lot, turn.placed[most])
                trying.placed[most] -= moved
                trying.placed[post] += moved
                if not self._improves(turn):
                    break


def _hope(turn: CandidateTurn) -> float:
    """Its value, if the planner makes it somewhat surer."""
    return turn.value_at(turn.chance + _PLANNER_GAIN * turn.chance * (1.0 - turn.chance))


def _worst_last(turn: CandidateTurn) -> float:
    return -turn.value
