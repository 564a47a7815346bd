"""Who holds which cell with how many armies, how far off the goal is, and the cards."""

from array import array
from bisect import bisect_right
from itertools import accumulate
from math import sqrt

from warroom.plan.attack.card_states import SEVERAL, CardStates, DueTrade
from warroom.plan.attack.problem import MOST_ARMIES, Problem

_FAR = 1 << 29


class Ledger:
    """The cells that `c` can attack are `targets[first[c]:first[c + 1]]`.

    `wanted` is 0 once the goal is met, and otherwise a count of conquests still to make. A route
    should take `goals` of the cells marked as `goal`. `card_state` is a number from
    `card_states`, and `victim` gives a cell's place in the problem's victims, or -1.
    """

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.size = size = len(problem.armies)
        self.first = array("i", accumulate([len(row) for row in problem.ways], initial=0))
        self.targets = array("i", [target for row in problem.ways for target in row])
        self.goal = array("i", problem.goal)
        self.keep = array("i", problem.keep)
        self.own = array("i", problem.own)
        self.armies = array("i", problem.armies)
        self.any_one = problem.any_one
        self.goals = problem.needed
        self.wanted = self.card_state = 0
        # For each aim, its number of quotas; for each of those its need, armies, size and cells.
        rows = [[len(aim), *[n for q in aim for n in _row(*q)]] for aim in problem.aims]
        self.aims = len(rows)
        self.quotas = array("i", [n for row in rows for n in row])
        self.counts_armies = any(q.armies > 1 for aim in problem.aims for q in aim)
        self.card_states: CardStates = problem.card_states  # type: ignore[assignment]
        self.pictured = array("i", problem.card_states.wanted if problem.card_states else ())
        self.victims = len(problem.victims)
        self.cards = array("i", [victim.cards for victim in problem.victims])
        places = {c: n for n, victim in enumerate(problem.victims) for c in victim.land}
        self.victim = array("i", [places.get(c, -1) for c in range(size)])
        self.posted = array("i", [0]) * size
        self.root = array("i", [0]) * size
        self.way = array("i", [0]) * size
        self.need = array("i", [0]) * size

    # The goal

    def shortfall(self, hoping: bool = False) -> int:
        """How many cells the nearest aim still lacks.

        With `hoping`, every cell that is yet to be conquered counts as taken.
        """
        if not self.aims:
            short = self.goals
            for c in range(self.size):
                short -= self.goal[c] * (hoping or self.own[c])
            return max(short, 0)
        least, at = _FAR, 0
        for _ in range(self.aims):
            quotas, most = self.quotas[at], 0
            at += 1
            while quotas:
                short, each, end = (
                    self.quotas[at],
                    self.quotas[at + 1],
                    self.quotas[at + 2] + at + 3,
                )
                for place in range(at + 3, end):
                    c = self.quotas[place]
                    short -= (each == 1 or self.armies[c] >= each) if self.own[c] else hoping
                most, at, quotas = max(most, short), end, quotas - 1
            least = min(least, most)
        return least

    # The cards

    def is_out(self, victim: int) -> bool:
        standing = 0
        for c in range(self.size):
            standing += self.victim[c] == victim and not self.own[c]
        return not standing

    def uncaptured(self) -> int:
        """The cards of the victims who still stand."""
        return sum([self.cards[n] for n in range(self.victims) if not self.is_out(n)])

    def cards_matter(self) -> bool:
        """Whether an elimination can still come before the goal is met."""
        return self.later() != 0

    def later(self) -> int:
        """As in `CardStates`: the cards of those who may yet be put out before the goal is met."""
        cards = 0
        for victim in range(self.victims):
            if not self.is_out(victim) and (self.counts_armies or self._short_after(victim)):
                cards = SEVERAL if cards else self.cards[victim]
        return cards

    def _short_after(self, victim: int) -> int:
        for c in range(self.size):
            self.way[c] = self.own[c]
            self.own[c] |= self.victim[c] == victim
        short = self.shortfall()
        for c in range(self.size):
            self.own[c] = self.way[c]
        return short

    def _pictured(self) -> int:
        owned = 0
        for n in range(len(self.pictured)):
            owned |= self.own[self.pictured[n]] << n
        return owned

    def captures(self, target: int) -> tuple[list[float], list[int]] | None:
        """As in `CardStates.captures`, if taking the target has just put a victim out."""
        victim = self.victim[target]
        if not self.card_state or victim < 0 or not self.is_out(victim):
            return None
        return self.card_states.captures(
            self.card_state, self.cards[victim], self._pictured(), self.later()
        )

    def capture(self, target: int, draw: int) -> None:
        """Draw the cards, if any, that taking the target brings."""
        found = self.captures(target)
        if found is not None:
            self.card_state = found[1][bisect_right(found[0], draw / 4294967296.0)]

    def prospect(self, target: int, card_state: int) -> tuple[float, float] | None:
        """If the target has put a victim out: the chance of a trade, and its mean in armies."""
        now, self.card_state = self.card_state, card_state
        found = self.captures(target)
        chance = mean = before = 0.0
        for so_far, self.card_state in zip(*found or ((), ()), strict=True):
            if due_trades := self.due_trades():
                chance, mean = (
                    chance + so_far - before,
                    mean + (so_far - before) * due_trades[0].armies,
                )
            before = so_far
        self.card_state = now
        return found and (chance, mean)

    def due_trades(self) -> list[DueTrade]:
        """The ways to make the trade that is due, the richest first. Empty if none is."""
        if not self.card_state or not self.card_states.due(self.card_state):
            return []
        return self.card_states.due_trades(self.card_state, self._pictured(), self.later())

    def trade(self, due_trade: DueTrade) -> int:
        """Give up the cards, add any bonus, and return the armies to place."""
        for c in due_trade.pictured:
            self.armies[c] += self.card_states.rules.pictured_bonus
        self.card_state = due_trade.after
        return min(due_trade.armies, MOST_ARMIES)

    # A rule of thumb for the armies that a trade brings

    def _share_goals(self) -> None:
        """Give each goal that is left to the strongest stack near it, whose `need` that raises."""
        for c in range(self.size):
            self.way[c] = -self.armies[c] if self.own[c] else _FAR
            self.root[c], self.need[c] = c, 0
        changed = True
        while changed:
            changed = False
            for c in range(self.size):
                for at in range(self.first[c], self.first[c + 1] * (self.way[c] < _FAR)):
                    t = self.targets[at]
                    through = self.way[c] + (0 if self.goal[t] else 4 * (self.armies[t] + 1))
                    if not self.own[t] and through < self.way[t]:
                        self.way[t], self.root[t], changed = through, self.root[c], True
        for c in range(self.size):
            if self.goal[c] and not self.own[c] and self.way[c] < _FAR:
                self.need[self.root[c]] += self.armies[c] + self.keep[c]

    def spread(self, reserve: int) -> None:
        """Set `posted`: the armies go where too few stand, and then to the shortest stacks."""
        self._share_goals()
        self.meet_needs(reserve)

    def meet_needs(self, reserve: int) -> None:
        for c in range(self.size):
            self.posted[c] = min(max(self.keep[c] - self.armies[c], 0) * self.own[c], reserve)
            reserve -= self.posted[c]
        while reserve:
            best, least = -1, 1e18
            for c in range(self.size):
                if self.own[c]:
                    spare = self.armies[c] + self.posted[c] - self.keep[c] - self.need[c]
                    margin = spare / sqrt(self.need[c]) if self.need[c] else 1e9
                    if margin < least:
                        best, least = c, margin
            some = (reserve + 3) // 4
            self.posted[best] += some
            reserve -= some

    def posted_on(self, c: int) -> int:
        return self.posted[c]

    def armies_on(self, c: int) -> int:
        return self.armies[c]


def _row(cells: tuple[int, ...], need: int, armies: int) -> list[int]:
    return [need, armies, len(cells), *cells]
