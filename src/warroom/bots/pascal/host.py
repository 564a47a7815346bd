# cython: nonecheck=True
"""The functions that TurboRisk offers a script, under their own names and with their quirks.

Territories (`t`), players (`p`), continents (`c`) and places in lists (`n`) count from 1. Out of
range, a number is -1, a boolean false and a string "?". An enemy is whatever is not the caller's,
free territories included. What a function gives its `var` arguments is in `answers`.
"""

from array import array
from collections.abc import Callable
from itertools import accumulate

from warroom.arrays import int_array, long_array
from warroom.bots.pascal.actions import FIELDS, Actions
from warroom.bots.pascal.board import CONTINENTS, NAMES, numbering
from warroom.game import pilot
from warroom.game.view import View

_LANDS, _SEATS, _CONTINENTS, _BUFFERS = 42, 10, 6, 500
_FIELDS = FIELDS
_ROW = 43
"""The length of a list by territory."""
_MOST_NEIGHBOURS = 41
_MOST_ARMIES = 50_000_000
"""Scripts see no more in one place, so that the sum over the board fits their 32 bits."""
_NO_PATH = -(2**31)
_STEP = 1000
"""The cost of one step on a path. Territory numbers are added to break ties, and their sum is
always less than this."""
_SHORTEST, _WEAKEST, _OWN = range(3)


class Host:
    """What one seat's script sees: an empty board at first, then the game as of each `refresh`.

    Scripts know no teams. Once the claims are over, a teammate's territory shows as the script's
    own with one army, so that it neither attacks it, guards against it nor attacks from it.
    Neutral armies belong to one more player. Without `caching` every path is searched anew.
    """

    def __init__(self, view: View, caching: bool = True) -> None:
        self.view = view
        self.state: pilot.State = view._engine()
        self.caching = caching
        self.me = view.me + 1
        self.players = len(view.players)
        self.neutral = 0
        self.aborted = False
        self.buffers = array("d", [0]) * (_BUFFERS + 1)
        self._lay_out()
        self.owner, self.armies = int_array(_ROW), int_array(_ROW)
        self.lands_of, self.armies_of = int_array(_SEATS + 1), int_array(_SEATS + 1)
        self.lands_of[0] = _LANDS
        self.begun = False
        self.ownership = 0
        """It rises whenever a territory changes hands."""
        self.answers, self.answered = int_array(4), 0
        self.draw: Callable[[], float] | None = None
        """The view's generator, which is seeded anew for each decision."""
        self.actions: Actions | None = None
        self.events, self.event_count = int_array(0), 0
        """A count below 0 means that the game has gone on since the events were read."""
        self.cost, self.before = long_array(_ROW), int_array(_ROW)
        self.queue, self.waiting = int_array(_ROW), int_array(_ROW)
        # Paths are cached by their kind and their ends. Raising `edition` empties the cache.
        paths = 3 * _ROW * _ROW
        self.edition = 1
        self.editions = long_array(paths)
        self.first_step, self.steps, self.toll = (
            int_array(paths),
            int_array(paths),
            int_array(paths),
        )

    def _lay_out(self) -> None:
        found = numbering(self.view.map)
        assert found, "a script is refused a seat on any other map"
        self.places, neighbours, self.continents = found
        self.place = array("i", self.places)
        self.degree = array("i", map(len, neighbours))
        self.links = int_array(_ROW * _MOST_NEIGHBOURS)
        for t, row in enumerate(neighbours):
            for n, other in enumerate(row):
                self.links[t * _MOST_NEIGHBOURS + n] = other
        self.continent, self.entry = int_array(_ROW), int_array(_ROW)
        self.members = array("i", [t for c in self.continents for t in c.territories])
        ends = list(accumulate([len(c.territories) for c in self.continents]))
        self.first, self.stop = array("i", [0, *ends]), array("i", ends)
        for c, continent in enumerate(CONTINENTS):
            for t in continent.territories:
                self.continent[t], self.entry[t] = c, t in self.continents[c].entries

    def refresh(self) -> None:
        """Read the board as it now stands."""
        land = self.state.land
        if not self.neutral and land.count[land.neutral]:
            self.neutral = self._spare_number()
            self.ownership += 1
        for p in range(_SEATS + 1):
            self.lands_of[p] = self.armies_of[p] = 0
        changed = False
        hides_teammates = land.board.has_teams and not land.count[land.nobody]
        for t in range(1, _ROW):
            seat = land.owner[self.place[t]]
            if seat > land.nobody:  # a frozen territory must not look free, or keep a player alive
                p = self.neutral or self._spare_number()
                self.ownership += p != self.owner[t]
                self.owner[t] = p
                continue
            p = seat + 1 if seat < land.neutral else self.neutral if seat == land.neutral else 0
            armies = min(land.armies[self.place[t]], _MOST_ARMIES)
            if hides_teammates and p != self.me and not land.board.is_enemy(self.me - 1, seat):
                p, armies = self.me, 1
            # No path depends on the caller's own armies, so paths outlast placing.
            if p != self.owner[t] or (p != self.me and armies != self.armies[t]):
                changed = True
            self.ownership += p != self.owner[t]
            self.owner[t], self.armies[t] = p, armies
            self.lands_of[p] += 1
            self.armies_of[p] += armies
        self.edition += changed
        self.begun, self.event_count, self.draw = True, -1, None

    def hide_conquerors(self) -> None:
        """Show one army on each conquest that trench bars from attacking, until the next `refresh`.

        No script knows of trench, but each knows that one army cannot attack.
        """
        for t in range(1, _ROW):
            if not self.state.land.may_attack_from(self.place[t]):
                self.armies[t] = 1

    def _spare_number(self) -> int:
        """A player number that no living player has, for the neutral armies. 0 if there is none."""
        if self.players < _SEATS:
            return self.players + 1
        for seat in range(_SEATS):
            if not self.state.plays(seat):
                return seat + 1
        return 0

    def may_roll(self, source: int, target: int) -> bool:
        """Whether the dice rules in play allow an attack that is otherwise legal."""
        return self.state.land.may_roll(self.place[source], self.place[target])

    def _neighbour(self, t: int, n: int) -> int:
        """Here `n` counts from 0."""
        return self.links[t * _MOST_NEIGHBOURS + n]

    def _answer(self, count: int, a: int, b: int, c: int, d: int) -> None:
        """Give the first `count` of these to a function's `var` arguments."""
        self.answered = count
        self.answers[0], self.answers[1], self.answers[2], self.answers[3] = a, b, c, d

    # Territories

    def TName(self, t: int) -> str:
        return NAMES[t] if 1 <= t <= _LANDS else "?"

    def TOwner(self, t: int) -> int:
        return self.owner[t] if 1 <= t <= _LANDS else -1

    def TArmies(self, t: int) -> int:
        return self.armies[t] if 1 <= t <= _LANDS else -1

    def TContinent(self, t: int) -> int:
        return self.continent[t] if 1 <= t <= _LANDS else -1

    def TBordersCount(self, t: int) -> int:
        return self.degree[t] if 1 <= t <= _LANDS else -1

    def TBorder(self, t: int, n: int) -> int:
        return self._neighbour(t, n - 1) if 1 <= n <= self.TBordersCount(t) else -1

    def TIsBordering(self, t: int, other: int) -> bool:
        for n in range(self.TBordersCount(t)):  # noqa: SIM110
            if self._neighbour(t, n) == other:
                return True
        return False

    def TIsMine(self, t: int) -> bool:
        return self.TOwner(t) == self.me

    def TIsFront(self, t: int) -> bool:
        return self.TIsMine(t) and self.TFront(t, 1) > 0

    def TIsEntry(self, t: int) -> bool:
        return 1 <= t <= _LANDS and self.entry[t] == 1

    def TFrontsCount(self, t: int) -> int:
        if not 1 <= t <= _LANDS:
            return -1
        count = 0
        for n in range(self.degree[t]):
            count += self.owner[self._neighbour(t, n)] != self.me
        return count

    def TFront(self, t: int, n: int) -> int:
        count = 0
        for at in range(self.TBordersCount(t)):
            other = self._neighbour(t, at)
            if self.owner[other] != self.me:
                count += 1
                if count == n:
                    return other
        return -1

    def TPressure(self, t: int) -> int:
        if not 1 <= t <= _LANDS:
            return -1
        armies = 0
        for n in range(self.degree[t]):
            other = self._neighbour(t, n)
            if self.owner[other] != self.me:
                armies += self.armies[other]
        return armies

    def TStrongestFront(self, t: int) -> bool:
        if not 1 <= t <= _LANDS:
            return False
        best = 0
        for n in range(self.degree[t]):
            other = self._neighbour(t, n)
            if self.owner[other] != self.me and self.armies[other] > self.armies[best]:
                best = other
        self._answer(2, best, self.armies[best], 0, 0)
        return True

    def TWeakestFront(self, t: int) -> bool:
        if not 1 <= t <= _LANDS:
            return False
        best = 0
        for n in range(self.degree[t]):
            other = self._neighbour(t, n)
            weaker = not best or self.armies[other] < self.armies[best]
            if self.owner[other] != self.me and weaker:
                best = other
        self._answer(2, best, self.armies[best], 0, 0)
        return True

    # Paths

    def _search(self, kind: int, start: int, goal: int) -> None:
        """Fill `cost` (-1 where no path leads) and `before`. The order of search decides ties."""
        for t in range(_ROW):
            self.cost[t], self.waiting[t] = -1, 0
        self.cost[start], self.queue[0] = 0, start
        head, tail = 0, 1
        while head < tail:
            t = self.queue[head % _ROW]
            head += 1
            self.waiting[t] = 0
            if t == goal:
                continue
            for n in range(self.degree[t]):
                other = self._neighbour(t, n)
                if kind == _SHORTEST:
                    cost = self.cost[t] + _STEP + other
                elif (self.owner[other] == self.me) != (kind == _OWN):
                    continue
                else:
                    cost = self.cost[t] + 1 + (self.armies[other] if kind == _WEAKEST else 0)
                if self.cost[other] < 0 or cost < self.cost[other]:
                    self.cost[other], self.before[other] = cost, t
                    if not self.waiting[other]:
                        self.queue[tail % _ROW], self.waiting[other] = other, 1
                        tail += 1

    def _nearest_front(self) -> int:
        """The nearest front that the last search reached, or 0 if it reached none."""
        best = 0
        for t in range(1, _ROW):
            nearer = self.cost[t] >= 0 and (not best or self.cost[t] < self.cost[best])
            if nearer and self.TIsFront(t):
                best = t
        return best

    def _path(self, kind: int, start: int, goal: int) -> int:
        """Where `first_step`, `steps` and `toll` describe the path. Goal 0 is the nearest front."""
        at = (kind * _ROW + start) * _ROW + goal
        edition = 1 if kind == _SHORTEST else self.edition
        if self.caching and self.editions[at] == edition:
            return at
        self.editions[at] = edition
        self._search(kind, start, goal)
        t = goal or self._nearest_front()
        self.first_step[at], self.steps[at], self.toll[at] = start, 0, 0
        if self.cost[t] < 0:
            self.steps[at], self.toll[at] = -1, _NO_PATH
            return at
        while t != start:
            self.first_step[at] = t
            self.steps[at] += 1
            self.toll[at] += self.armies[t]
            t = self.before[t]
        return at

    def TDistance(self, start: int, goal: int) -> int:
        if not (1 <= start <= _LANDS and 1 <= goal <= _LANDS):
            return -1
        return self.steps[self._path(_SHORTEST, start, goal)]

    def TShortestPath(self, start: int, goal: int) -> bool:
        if not (1 <= start <= _LANDS and 1 <= goal <= _LANDS):
            self._answer(2, 0, 0, 0, 0)
            return False
        at = self._path(_SHORTEST, start, goal)
        self._answer(2, self.first_step[at], self.steps[at], 0, 0)
        return True

    def TWeakestPath(self, start: int, goal: int) -> bool:
        if start == goal or not (1 <= start <= _LANDS and 1 <= goal <= _LANDS):
            self._answer(3, 0, 0, 0, 0)
            return False
        at = self._path(_WEAKEST, start, goal)
        self._answer(3, self.first_step[at], self.steps[at], self.toll[at], 0)
        return self.steps[at] > 0

    def TPathToFront(self, t: int) -> int:
        if not 1 <= t <= _LANDS:
            return -1
        at = self._path(_OWN, t, 0)
        return self.first_step[at] if self.steps[at] > 0 else 0

    # Players

    def _seated(self, p: int) -> bool:
        """Whether a seat of the game has that number, which the neutral armies may have taken."""
        return 1 <= p <= self.players and p != self.neutral

    def PMe(self) -> int:
        return self.me

    def PName(self, p: int) -> str:
        if self._seated(p):
            return self.view.players[p - 1].name
        return "Neutral" if self.PActive(p) else "" if 1 <= p <= _SEATS else "?"

    def PProgram(self, p: int) -> str:
        if self._seated(p):
            return (self.view.players[p - 1].program or "human").lower()
        return self.PName(p).lower()

    def PHuman(self, p: int) -> bool:
        return self._seated(p) and self.view.players[p - 1].program is None

    def PActive(self, p: int) -> bool:
        return 1 <= p <= self.players or 1 <= p == self.neutral

    def PAlive(self, p: int) -> bool:
        if not self.PActive(p):
            return False
        return self.lands_of[p] > 0 or (self.lands_of[0] > 0 and self._plays(p))

    def _plays(self, p: int) -> bool:
        return self._seated(p) and self.state.plays(p - 1)

    def PArmiesCount(self, p: int) -> int:
        return self.armies_of[p] if 1 <= p <= _SEATS else -1

    def PTerritoriesCount(self, p: int) -> int:
        return self.lands_of[p] if 1 <= p <= _SEATS else -1

    def PCardCount(self, p: int) -> int:
        if not 1 <= p <= _SEATS:
            return -1
        return self.state.cards.held[p - 1] if self.begun and self._seated(p) else 0

    def PNewArmies(self, p: int) -> int:
        if not self._seated(p):
            return 0 if 1 <= p <= _SEATS else -1
        armies = self.state.reserve[p - 1] if self.begun else self.state.board.starting_armies
        return min(armies, _MOST_ARMIES)

    def PCardTurnInValue(self, p: int) -> int:
        if not 1 <= p <= _SEATS:
            return -1
        if self.state.board.fixed_values:
            return 0
        worth = self.state.cards.worth[p - 1] if self._seated(p) else self.state.board.set_value(0)
        return min(worth, _MOST_ARMIES)

    # Continents

    def COwner(self, c: int) -> int:
        if not 1 <= c <= _CONTINENTS:
            return -1
        for at in range(self.first[c] + 1, self.stop[c]):
            if self.owner[self.members[at]] != self.owner[self.members[at - 1]]:
                return 0
        return self.owner[self.members[self.first[c]]]

    def CBonus(self, c: int) -> int:
        return CONTINENTS[c].bonus if 1 <= c <= _CONTINENTS else -1

    def CTerritoriesCount(self, c: int) -> int:
        return self.stop[c] - self.first[c] if 1 <= c <= _CONTINENTS else -1

    def CTerritory(self, c: int, n: int) -> int:
        return self.members[self.first[c] + n - 1] if 1 <= n <= self.CTerritoriesCount(c) else -1

    def CEntriesCount(self, c: int) -> int:
        return len(self.continents[c].entries) if 1 <= c <= _CONTINENTS else -1

    def CEntry(self, c: int, n: int) -> int:
        return self.continents[c].entries[n - 1] if 1 <= n <= self.CEntriesCount(c) else -1

    def CBordersCount(self, c: int) -> int:
        return len(self.continents[c].borders) if 1 <= c <= _CONTINENTS else -1

    def CBorder(self, c: int, n: int) -> int:
        return self.continents[c].borders[n - 1] if 1 <= n <= self.CBordersCount(c) else -1

    def _tally(self, c: int, p: int) -> None:
        """Set `held` and `stationed` to a player's territories and armies in a continent."""
        self.held = self.stationed = 0
        for at in range(self.first[c], self.stop[c]):
            t = self.members[at]
            if self.owner[t] == p:
                self.held += 1
                self.stationed += self.armies[t]

    def CAnalysis(self, c: int) -> bool:
        if not 1 <= c <= _CONTINENTS:
            return False
        lands = armies = 0
        for at in range(self.first[c], self.stop[c]):
            t = self.members[at]
            if self.owner[t] and self.owner[t] != self.me:
                lands += 1
                armies += self.armies[t]
        self._tally(c, self.me)
        self._answer(4, self.held, self.stationed, lands, armies)
        return True

    def CLeader(self, c: int) -> bool:
        if not 1 <= c <= _CONTINENTS:
            return False
        best = held = stationed = 0
        for p in range(1, _SEATS + 1):
            if self.lands_of[p]:
                self._tally(c, p)
                if 1000 * self.held + self.stationed > 1000 * held + stationed:
                    best, held, stationed = p, self.held, self.stationed
        self._answer(3, best, held, stationed, 0)
        return True

    # The game

    def SConquest(self) -> bool:
        return self.begun and self.state.conquered

    def SPlayersCount(self) -> int:
        return max(self.players, self.neutral)

    def SAlivePlayersCount(self) -> int:
        count = 0
        for p in range(1, _SEATS + 1):
            count += self.PAlive(p)
        return count

    def SCardsBasedOnCombo(self) -> bool:
        return self.state.board.fixed_values

    def UBufferSet(self, n: int, value: float) -> None:
        if 1 <= n <= _BUFFERS:
            self.buffers[n] = value

    def UBufferGet(self, n: int) -> float:
        return self.buffers[n] if 1 <= n <= _BUFFERS else -1.0

    def URandom(self, count: int) -> float:
        if self.draw is None:
            self.draw = self.view.random.random
        fraction = self.draw()
        whole = int(fraction * count)
        return float(whole) if count > 0 else fraction

    def UAbortGame(self) -> None:
        self.aborted = True

    # The history

    def HCount(self) -> int:
        if self.event_count < 0:
            self._read_events()
        return self.event_count

    def _read_events(self) -> None:
        if self.actions is None:
            self.actions = Actions(self.view, self.places)
        self.events = int_array(0)  # an array cannot grow while compiled code holds it
        self.events = self.actions.rows()
        self.event_count = len(self.events) // _FIELDS

    def has_event(self, n: int, field: int) -> bool:
        return 1 <= n <= self.HCount() and 1 <= field <= _FIELDS

    def HGet(self, n: int, field: int) -> int:
        """Out of range is a run-time error here, so ask `has_event` first."""
        return self.events[(n - 1) * _FIELDS + field - 1]
