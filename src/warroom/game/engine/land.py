"""Who holds each territory with how many armies, and the counts that follow from that."""

from array import array

from warroom.game.engine.board import Board
from warroom.odds._steps import Steps

_ZERO = array("i", [0])
_NO_ARMIES = array("q", [0])


class Land:
    """An owner is a seat, `neutral` or `nobody`.

    `hostile[t]` counts the territories of other owners that `t` can attack. `stack[t]` is the
    kind of stack on it, from `Board.stacks`. `held` is by continent, then owner. `lists` has
    a row for each owner with its territories in no order, and `listed[t]` is the place of `t`.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self.neutral = board.players
        self.nobody = board.players + 1
        self.owners = board.players + 2
        self.owner = owner = _ZERO * board.size
        self.armies = armies = _NO_ARMIES * board.size
        self.hostile = hostile = _ZERO * board.size
        self.stack = stack = _ZERO * board.size
        self.count = count = _ZERO * self.owners
        self.bonus = bonus = _ZERO * self.owners
        self.held = held = _ZERO * (self.owners * board.continents)
        self.lists = lists = _ZERO * (self.owners * board.size)
        self.listed = listed = _ZERO * board.size
        self.arrays = owner, armies, hostile, stack, count, bonus, held, lists, listed
        self.found = _ZERO * (board.size + 1)

    def clear(self) -> None:
        board = self.board
        for t in range(board.size):
            self.owner[t] = self.nobody
            self.armies[t] = 0
            self.hostile[t] = self.stack[t] = 0
            self.listed[t] = self.nobody * board.size + t
            self.lists[self.listed[t]] = t
        for owner in range(self.owners):
            self.count[owner] = self.bonus[owner] = 0
        self.count[self.nobody] = board.size
        for continent in range(board.continents):
            for owner in range(self.owners):
                self.held[continent * self.owners + owner] = 0
            self.held[continent * self.owners + self.nobody] = self.board.sizes[continent]

    def put(self, t: int, owner: int, armies: int, stack: int) -> None:
        """Fill an empty territory."""
        self.give(t, owner)
        self.armies[t] = armies
        self.stack[t] = stack

    def give(self, t: int, new: int) -> None:
        """Change a territory's owner to another."""
        board = self.board
        old = self.owner[t]
        self.owner[t] = new
        self.count[old] -= 1
        last = self.lists[old * board.size + self.count[old]]
        self.lists[self.listed[t]] = last
        self.listed[last] = self.listed[t]
        self.listed[t] = new * board.size + self.count[new]
        self.lists[self.listed[t]] = t
        self.count[new] += 1
        continent = board.continent[t]
        row = continent * self.owners
        whole = self.board.sizes[continent]
        self.bonus[old] -= board.bonus[continent] * (self.held[row + old] == whole)
        self.held[row + old] -= 1
        self.held[row + new] += 1
        self.bonus[new] += board.bonus[continent] * (self.held[row + new] == whole)
        hostile = 0
        for at in range(board.first_source[t], board.first_source[t + 1]):
            other = board.sources[at]
            owner = self.owner[other]
            self.hostile[other] += (owner == old) - (owner == new)
            hostile += owner != new
        if board.one_way:
            hostile = 0
            for at in range(board.first_target[t], board.first_target[t + 1]):
                hostile += self.owner[board.targets[at]] != new
        self.hostile[t] = hostile

    def income(self, player: int) -> int:
        return self.board.land_income[self.count[player]] + self.bonus[player]

    def total(self, owner: int) -> int:
        total = 0
        for t in range(self.board.size):
            total += self.armies[t] * (self.owner[t] == owner)
        return total

    def holder(self, continent: int) -> int:
        """The owner of a whole continent, or `nobody`."""
        owner = self.owner[self.board.members[self.board.first_member[continent]]]
        whole = self.held[continent * self.owners + owner] == self.board.sizes[continent]
        return owner if whole else self.nobody

    def pressure(self, t: int) -> int:
        total = 0
        for at in range(self.board.first_source[t], self.board.first_source[t + 1]):
            other = self.board.sources[at]
            if self.owner[other] != self.owner[t] and self.owner[other] < self.neutral:
                total += self.armies[other] - 1
        return total

    def gather(self, owner: int, armies: int, hostile: int) -> int:
        """Put in `found` the owner's territories with at least these counts, and say how many."""
        count = 0
        first = owner * self.board.size
        for at in range(first, first + self.count[owner]):
            t = self.lists[at]
            self.found[count] = t  # without a branch, which would often be guessed wrong
            count += (self.armies[t] >= armies) & (self.hostile[t] >= hostile)
        return count

    def reach(self, source: int) -> list[int]:
        """Where the rules let armies on `source` fortify, nearest first."""
        board = self.board
        reached = [source]
        seen = {source}
        for t in reached:
            if not board.may_fortify or (t != source and not board.fortify_far):
                break
            for at in range(board.first_target[t], board.first_target[t + 1]):
                other = board.targets[at]
                if self.owner[other] == self.owner[source] and other not in seen:
                    seen.add(other)
                    reached.append(other)
        return reached[1:]

    def table(self, source: int, target: int) -> int:
        """The number of the dice table for an attack."""
        return self.stack[source] * self.board.grounds + self.board.ground[target]

    def steps(self, source: int, target: int) -> Steps:
        steps: Steps = self.board.steps[self.table(source, target)]
        return steps

    def may_roll(self, source: int, target: int) -> bool:
        """Whether the rules allow a roll with all the attacker's dice."""
        return self.steps(source, target).kind(self.armies[source] - 1, self.armies[target]) > 0

    def holdings(self) -> list[tuple[int | None, int, int]]:
        """Each territory's player or None, its armies, and its kind of stack."""
        return [
            (self.owner[t] if self.owner[t] < self.neutral else None, self.armies[t], self.stack[t])
            for t in range(self.board.size)
        ]
