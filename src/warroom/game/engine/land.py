"""Who holds each territory with how many armies, and the counts that follow from that."""

from array import array
from typing import Any

from warroom.arrays import int_array, long_array
from warroom.game import goals
from warroom.game.engine.board import Board
from warroom.odds._lookup import Lookup, lookup_for
from warroom.odds._steps import Steps
from warroom.rules.modifiers import with_uses


class Holdings:
    """The parts of a board that goals depend on. `held` counts by continent and then owner."""

    def __init__(
        self,
        owner: "array[int]",
        armies: "array[int]",
        count: "array[int]",
        held: "array[int]",
        sizes: "array[int]",
    ) -> None:
        self.owner, self.armies, self.count = owner, armies, count
        self.held, self.sizes, self.owners = held, sizes, len(count)


class Land(Holdings):
    """An owner is a seat, `neutral`, `nobody`, or for a frozen territory the number after that.

    `hostile[t]` counts the enemy territories that `t` can attack. `stack[t]` is the
    kind of stack on it, from `Board.stacks`. `lists` has a row for each owner with its
    territories in no order, and `listed[t]` is the place of `t`.
    `ground` and `uses` start as the board's, and are copies only where they can change.
    `arrived` counts the armies that have fortified in this turn, where none may do so twice.
    Under trench, `taken` marks this turn's conquests.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self.neutral = board.players
        self.nobody = board.players + 1
        self.owners = board.players + 2 + (board.in_play < board.size)
        self.sizes = self.board.sizes
        self.owner = owner = int_array(board.size)
        self.armies = armies = long_array(board.size)
        self.hostile = hostile = int_array(board.size)
        self.stack = stack = int_array(board.size)
        self.count = count = int_array(self.owners)
        self.bonus = bonus = int_array(self.owners)
        self.held = held = int_array(self.owners * board.continents)
        self.lists = lists = int_array(self.owners * board.size)
        self.listed = listed = int_array(board.size)
        self.arrays: tuple[Any, ...]
        self.arrays = owner, armies, hostile, stack, count, bonus, held, lists, listed
        self.ground, self.uses = self.board.ground, self.board.uses
        if self.board.ground_changes:
            self.ground = ground = int_array(board.size)
            self.uses = uses = int_array(board.size)
            self.is_capital = is_capital = int_array(board.size)
            self.arrays += (ground, uses, is_capital)
        if self.board.fortify_once:
            self.arrived = arrived = long_array(board.size)
            self.arrays += (arrived,)
        if self.board.trench:
            self.taken = taken = int_array(board.size)
            self.arrays += (taken,)
        self.found = int_array(board.size + 1)

    def clear(self) -> None:
        board = self.board
        for owner in range(self.owners):
            self.count[owner] = self.bonus[owner] = 0
        for t in range(board.size):
            owner = self.nobody + (board.in_play < board.size and t in board.blizzards)
            self.owner[t] = owner
            self.armies[t] = 0
            self.hostile[t] = self.stack[t] = 0
            self.listed[t] = owner * board.size + self.count[owner]
            self.lists[self.listed[t]] = t
            self.count[owner] += 1
        if board.ground_changes:
            for t in range(board.size):
                self.ground[t], self.uses[t], self.is_capital[t] = board.ground[t], board.uses[t], 0
        self.rest()
        for continent in range(board.continents):
            for owner in range(self.owners):
                self.held[continent * self.owners + owner] = 0
            self.held[continent * self.owners + self.nobody] = self.board.sizes[continent]

    def rest(self) -> None:
        """Let every army fortify and attack again."""
        if self.board.trench:
            for t in range(self.board.size):
                self.taken[t] = 0
        if self.board.fortify_once:
            for t in range(self.board.size):
                self.arrived[t] = 0

    def movable(self, t: int) -> int:
        """The armies that may fortify from a territory."""
        return self.armies[t] - (max(self.arrived[t], 1) if self.board.fortify_once else 1)

    def arrive(self, t: int, armies: int) -> None:
        if self.board.fortify_once:
            self.arrived[t] += armies

    def arrivals(self) -> tuple[int, ...]:
        return tuple(self.arrived) if self.board.fortify_once and any(self.arrived) else ()

    def note_conquest(self, t: int) -> None:
        if self.board.trench:
            self.taken[t] = 1

    def conquests(self) -> tuple[int, ...]:
        """Under trench, the territories taken in this turn."""
        return tuple([t for t in range(self.board.size) if not self.may_attack_from(t)])

    def set_conquests(self, taken: list[int]) -> None:
        """Under trench, say which territories were taken in this turn."""
        for t in range(self.board.size):
            self.taken[t] = t in taken

    def may_attack_from(self, t: int) -> bool:
        return not (self.board.trench and self.taken[t])

    def crown(self, t: int) -> None:
        """Give a capital its defence."""
        if self.board.ground_changes:
            self.is_capital[t] = 1
            self._settle_ground(t)

    def uncrown(self, t: int) -> None:
        if self.board.ground_changes:
            self.is_capital[t] = 0
            self._settle_ground(t)

    def wear(self, t: int) -> None:
        """Tick a box of the territory's fortification, if it has one left."""
        if self.uses[t]:
            self.uses[t] -= 1
            self._settle_ground(t)

    def mend(self, t: int, uses: int) -> None:
        """Take back the wear since the territory's fortification had so many uses."""
        if self.uses[t] != uses:
            self.uses[t] = uses
            self._settle_ground(t)

    def _settle_ground(self, t: int) -> None:
        self.ground[t] = self.board.ground_as[4 * t + 2 * (self.uses[t] == 0) + self.is_capital[t]]

    def _seeming_ground(self, t: int) -> int:
        row = self.board.size + t
        return self.board.ground_as[4 * row + 2 * (self.board.uses[row] == 0) + self.is_capital[t]]

    def veil(self, t: int) -> None:
        """In a believed state, give hidden land the ground that the rules give it."""
        self.uses[t], self.ground[t] = self.board.uses[self.board.size + t], self._seeming_ground(t)

    def _is_as_it_seems(self, t: int) -> bool:
        has_usual_uses = self.uses[t] == self.board.uses[self.board.size + t]
        return has_usual_uses and self.ground[t] == self._seeming_ground(t)

    def modifiers(self, t: int, as_capital: bool) -> tuple[str, ...]:
        """The defender's modifiers, with the wear so far. A capital's die is added on request."""
        board = self.board
        own = board.modifiers[t]
        if not board.ground_changes:
            return own
        if len(board.modifiers) > board.size and self._is_as_it_seems(t):
            own = board.modifiers[board.size + t]
        elif self.uses[t] != board.uses[t]:
            own = with_uses(own, self.uses[t], board.rules.known_modifiers())
        return goals.as_capital(own, board.rules.game) if as_capital and self.is_capital[t] else own

    def put(self, t: int, owner: int, armies: int, stack: int) -> None:
        """Fill an empty territory."""
        self.give(t, owner)
        self.armies[t] = armies
        self.stack[t] = stack

    def correct(self, t: int, owner: int, armies: int) -> None:
        """Say what a territory holds. A new owner's stack is like their largest."""
        if owner != self.owner[t]:
            self.stack[t] = 0
            largest = 0
            for other in range(self.board.size):
                if self.owner[other] == owner and self.armies[other] > largest:
                    largest, self.stack[t] = self.armies[other], self.stack[other]
            self.give(t, owner)
        self.armies[t] = armies
        if self.board.fortify_once:
            self.arrived[t] = 0

    def give(self, t: int, new: int) -> None:
        """Change a territory's owner to another."""
        # All is read before anything is written, as a read may have to wait for earlier writes.
        old, place, continent = self.owner[t], self.listed[t], self.board.continent[t]
        size, row = self.board.size, continent * self.owners
        left, count = self.count[old] - 1, self.count[new]
        last = self.lists[old * size + left]
        whole, bonus = self.board.sizes[continent], self.board.bonus[continent]
        had, has = self.held[row + old], self.held[row + new] + 1
        first, end = self.board.first_source[t], self.board.first_source[t + 1]
        self.owner[t] = new
        self.count[old], self.count[new] = left, count + 1
        self.held[row + old], self.held[row + new] = had - 1, has
        self.bonus[old] -= bonus * (had == whole)
        self.bonus[new] += bonus * (has == whole)
        self.lists[place], self.listed[last] = last, place
        self.lists[new * size + count], self.listed[t] = t, new * size + count
        hostile = 0
        if self.board.has_teams:
            for at in range(first, end):
                other = self.board.sources[at]
                foreign = self.board.is_enemy(new, self.owner[other])
                self.hostile[other] += foreign - self.board.is_enemy(old, self.owner[other])
                hostile += foreign
        else:  # the same, without looking up teams in the engine's busiest loop
            for at in range(first, end):
                other = self.board.sources[at]
                foreign = new != self.owner[other]
                self.hostile[other] += foreign - (old != self.owner[other])
                hostile += foreign
        if self.board.one_way:
            hostile = 0
            for at in range(self.board.first_target[t], self.board.first_target[t + 1]):
                hostile += self.board.is_enemy(new, self.owner[self.board.targets[at]])
        self.hostile[t] = hostile

    def income(self, player: int, more: int) -> int:
        """As `scoring.income`, with `more` for capitals."""
        return max(self.board.land_income[self.count[player]] + self.bonus[player] + more, 0)

    def leader(self) -> int:
        """The team with most territories or most armies, by the rules; -1 for a tie in both."""
        lands, armies = [0] * self.board.teams, [0] * self.board.teams
        for seat in range(self.neutral):
            lands[self.board.team[seat]] += self.count[seat]
            armies[self.board.team[seat]] += self.total(seat)
        counts = (armies, lands) if self.board.armies_lead else (lands, armies)
        ranks = list(zip(*counts, strict=True))
        best = max(ranks)
        return ranks.index(best) if ranks.count(best) == 1 else -1

    def team_count(self, seat: int) -> int:
        """The territories of a seat's team."""
        count = 0
        for other in range(self.neutral):
            count += self.count[other] * (not self.board.is_enemy(seat, other))
        return count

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
            is_player = self.owner[other] < self.neutral
            if is_player and self.board.is_enemy(self.owner[t], self.owner[other]):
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
        """Where the rules let armies on `source` fortify, nearest first.

        They may go into a teammate's land, but not through it.
        """
        board = self.board
        reached = [source]
        seen = {source}
        for t in reached:
            if not board.may_fortify or (t != source and not board.fortify_far):
                break
            if self.owner[t] != self.owner[source]:
                continue
            for at in range(board.first_target[t], board.first_target[t + 1]):
                other = board.targets[at]
                if not board.is_enemy(self.owner[source], self.owner[other]) and other not in seen:
                    seen.add(other)
                    reached.append(other)
        return reached[1:]

    def table(self, source: int, target: int) -> int:
        """The number of the dice table for an attack."""
        return self.stack[source] * self.board.grounds + self.ground[target]

    def steps(self, source: int, target: int) -> Steps:
        steps: Steps = self.board.steps[self.table(source, target)]
        return steps

    def lookup(self, source: int, target: int) -> Lookup:
        """The odds of an attack that is rolled to the end."""
        lookup: Lookup = self.board.lookups[self.table(source, target)]
        if self.uses[target] > 1:  # the board's table is for a fortification with one use
            worn = lookup.dice.defender._replace(fortification=self.uses[target])
            lookup = lookup_for(lookup.dice._replace(defender=worn))
        return lookup

    def is_balanced(self, target: int) -> bool:
        """Whether a blitz on the target is a Balanced Blitz.

        A fortification wears with each roll, so an attack on one is always rolled.
        """
        return self.board.balanced and not self.uses[target]

    def may_roll(self, source: int, target: int) -> bool:
        """Whether the rules allow a roll from there with all the attacker's dice."""
        if not self.may_attack_from(source):
            return False
        return self.steps(source, target).kind(self.armies[source] - 1, self.armies[target]) > 0

    def columns(self) -> tuple[tuple[int | None, ...], tuple[int, ...], tuple[int, ...]]:
        """The `holdings` as a position has them, without an object for each territory."""
        owners, armies, stacks = [], [], []
        for t in range(self.board.size):
            owners.append(self.owner[t] if self.owner[t] < self.neutral else None)
            armies.append(self.armies[t])
            stacks.append(self.stack[t])
        return tuple(owners), tuple(armies), tuple(stacks)

    def holdings(self) -> list[tuple[int | None, int, int]]:
        """Each territory's player or None, its armies, and its kind of stack."""
        return [*zip(*self.columns(), strict=True)]
