"""The best play over every roll, blitz, move-in and trade, along a given set of borders."""

from warroom.plan.attack._battles import Battles, TooDeepError
from warroom.plan.attack._policy import Policy
from warroom.plan.attack.card_states import DueTrade

MOST_CELLS = 62
_ONE = 1
_CHANCE, _ATTACK, _MOVE_IN, _POST = range(4)


class Exact(Battles):
    """Adds the tangled states: goals that count territories or armies, eliminations and trades."""

    def _onward(self, area: int) -> float:
        """The chance from a tangled state that has no trade to make."""
        field = self.field
        self.work += 2
        if (field.counts_armies or not self.plain) and not field.shortfall():
            self.lost = 0.0
            return 1.0
        if self.reserve or field.card_state or not self.plain:
            return self._value(area, self._key(area))
        self.tangled = False
        chance = self._parts(self._useful(area))
        self.tangled = True
        return chance

    def _best_post(self, area: int) -> float:
        """The chance with the next army on the best cell. Sets that as `target`, and `moved`."""
        field, reserve = self.field, self.reserve
        fronts = self._useful(area) if self.plain and not field.card_state else area
        posts = 0
        for c in range(field.size):
            if (self.own >> c) & 1 and (self.ways[c] & fronts or field.armies[c] < self.each[c]):
                posts |= _ONE << c
        armies = 1 if posts & (posts - 1) else reserve
        best, least_lost, target = 0.0, 0.0, -1
        for c in range(field.size):
            if (posts >> c) & 1:
                field.armies[c] += armies
                self.reserve = reserve - armies
                self.work += 2 + field.size // 2
                chance = self._onward(area)
                field.armies[c] -= armies
                if target < 0 or self._better(chance, self.lost, best, least_lost):
                    best, least_lost, target = chance, self.lost, c
        self.reserve, self.lost, self.target, self.moved = reserve, least_lost, target, armies
        return best

    def _best_trade(self, area: int, due_trades: list[DueTrade]) -> float:
        """The chance after the best of these trades, if any. Sets its place as `dice`."""
        if not due_trades:
            return self._onward(area)
        field = self.field
        card_state, best, least_lost, chosen = field.card_state, 0.0, 0.0, 0
        for n in range(len(due_trades)):
            due_trade = due_trades[n]
            self.reserve = field.trade(due_trade)
            self.work += 20
            chance = self._onward(area)
            for c in due_trade.pictured:
                field.armies[c] -= field.card_states.rules.pictured_bonus
            if self._better(chance, self.lost, best, least_lost):
                best, least_lost, chosen = chance, self.lost, n
        field.card_state, self.reserve, self.lost, self.dice = card_state, 0, least_lost, chosen
        return best

    def _best_move_in(self, s: int, t: int, area: int, armies: int, least: int) -> float:
        """The best way to share the armies between the two ends, once any cards are seen."""
        field = self.field
        field.armies[s] = armies
        most, least = field.moving(s, t, armies, least), field.moving(s, t, 0, least)
        if self.plain and not field.shortfall():
            self.lost, self.moved = 0.0, most
            return 1.0
        if self.plain and not field.card_state:
            self.tangled = False
            chance = self._best_split(s, t, self._useful(area), armies, least, most)
            self.tangled = True
            return chance
        if not self.ways[s] & area and self.each[s] == 1:
            least = most
        elif not self.ways[t] & area:
            most = min(max(least, self.each[t]), most)
        due_trades = field.due_trades()
        best, least_lost, moved = 0.0, 0.0, most
        for k in range(most, least - 1, -1):
            field.armies[s], field.armies[t] = armies - k, k
            self.work += 2 + field.size // 2
            chance = self._best_trade(area, due_trades)
            if self._better(chance, self.lost, best, least_lost):
                best, least_lost, moved = chance, self.lost, k
        self.lost, self.moved = least_lost, moved
        return best

    def _conquest(self, s: int, t: int, area: int, least: int, most: int) -> float:
        if not self.tangled:
            return Battles._conquest(self, s, t, area, least, most)
        field = self.field
        armies, defenders, stack = field.armies[s], field.armies[t], field.stack[t]
        area &= ~(_ONE << t)
        self.own |= _ONE << t
        field.own[t], field.stack[t] = 1, field.stack[s]
        card_state, captures = field.card_state, field.captures(t)
        if captures is None:
            chance = self._best_move_in(s, t, area, armies, least)
        else:
            chance = lost = before = 0.0
            for n in range(len(captures[0])):
                so_far, field.card_state = captures[0][n], captures[1][n]
                self.work += 60
                chance += (so_far - before) * self._best_move_in(s, t, area, armies, least)
                lost += (so_far - before) * self.lost
                before = so_far
            field.card_state, self.lost = card_state, lost
        self.own &= ~(_ONE << t)
        field.armies[s], field.armies[t], field.stack[t], field.own[t] = armies, defenders, stack, 0
        return chance

    # The policy

    def _best_part(self, area: int) -> float:
        """Choose an attack in the first part of the area that has a chance."""
        while area:
            part = self._part(area & ~(area - 1), area)
            if self._best_attack(part, self._key(part)):
                return 1.0
            area &= ~part
        return 0.0

    def _answer(self, question: int, area: int, s: int, t: int, least: int) -> float:
        field = self.field
        if question == _MOVE_IN:
            return self._best_move_in(s, t, area, field.armies[s], least)
        if question == _POST:
            return self._best_post(area)
        if question != _ATTACK:
            return self._best_trade(area, field.due_trades())
        if field.card_state or not self.plain:
            return self._best_attack(area, self._key(area))
        self.tangled = False
        return self._best_part(self._useful(area))

    def _ask(
        self, question: int, reserve: int = 0, s: int = 0, t: int = 0, least: int = 0
    ) -> float:
        """Answer from the field's state, which is left as it is."""
        field = self.field
        self.own = area = 0
        for c in range(field.size):
            if field.own[c]:
                self.own |= _ONE << c
            else:
                area |= _ONE << c
        if field.card_state and not field.due_trades():
            field.card_state = field.card_states.settled(field.card_state, field.later())
        self.tangled, self.reserve, self.depth = True, reserve, 0
        self._note(area, 0)
        while True:
            self.depth = 0
            try:
                chance = self._answer(question, area, s, t, least)
            except TooDeepError:
                self.catch_up()
            else:
                self._return_to(self.trail, 0)
                return chance

    def covers(self, reserve: int = 0) -> bool:
        field = self.field
        coming = reserve
        if field.card_state:
            coming += field.card_states.to_come(field.card_state, field.uncaptured())
        for c in range(field.size):
            most = self.span - coming if field.own[c] else field.start_armies[c]
            if field.armies[c] > most or field.uses[c] > field.start_uses[c]:
                return False
        return reserve <= field.problem.gain and Policy.covers(self, reserve)

    def chance(self) -> float:
        """The chance of reaching the goal from the field's state."""
        if not self.field.wanted:
            self.lost = 0.0
            return 1.0
        return min(self._ask(_CHANCE), 1.0)

    def choose(self) -> bool:
        return self.field.wanted > 0 and self.chance() > 0.0 and self._ask(_ATTACK) > 0.0

    def move_in(self, source: int, target: int, least: int) -> int:
        self._ask(_MOVE_IN, 0, source, target, least)
        return self.moved

    def due_trade(self) -> DueTrade:
        self._ask(_CHANCE)
        return self.field.due_trades()[self.dice]

    def post(self, reserve: int) -> list[int]:
        field = self.field
        posted = [0] * field.size
        while reserve and field.shortfall() and self._ask(_POST, reserve):
            posted[self.target] += self.moved
            field.armies[self.target] += self.moved
            reserve -= self.moved
        field.spread(reserve)  # what is left makes no difference
        for c in range(field.size):
            field.armies[c] -= posted[c]
            posted[c] += field.posted[c]
        return posted
