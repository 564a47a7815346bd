"""A problem laid out flat, with the state that a policy looks at and a trial changes."""

from array import array
from collections.abc import Sequence
from itertools import accumulate

from warroom.dice._rng import Rng
from warroom.dice.matchup import Matchup
from warroom.odds._lookup import lookup_for
from warroom.odds._steps import Steps
from warroom.odds.steps import fixed_steps
from warroom.plan.attack.problem import Problem


class RollTable:
    """One stack's dice against one ground's. A defender who picks dice does so as in a game."""

    def __init__(self, dice: Matchup, armies: int) -> None:
        self.attack_dice = dice.attack_dice
        self.defence_dice = dice.defence_dice
        self.picking = dice.defender_picks == "best"
        self.plain = fixed_steps(dice._replace(defender_picks="thumb") if self.picking else dice)
        self.best = lookup_for(dice).steps_up_to(armies) if self.picking else self.plain
        self.reach = min(self.best.rows, self.best.columns)
        self.kind = 0

    def find(self, a: int, d: int, dice: int) -> Steps:
        """The steps for a roll of so many dice. Sets `kind`, to 0 if the rules forbid it."""
        if self.picking and dice == min(a, self.attack_dice) and max(a, d) <= self.reach:
            self.kind = self.best.kind(a, d)
            return self.best
        self.kind = self.plain.kind(dice, d)
        return self.plain


class Battlefield:
    """The cells that `c` can attack are `targets[first[c]:first[c + 1]]`."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.size = len(problem.armies)
        self.first = array("i", accumulate([len(row) for row in problem.ways], initial=0))
        self.targets = array("i", [target for row in problem.ways for target in row])
        self.goal = array("i", problem.goal)
        self.ground = array("i", problem.ground)
        self.grounds = len(problem.tables[0])
        most = max(*problem.armies, 0) + problem.place
        self.rolls = [RollTable(dice, most) for row in problem.tables for dice in row]
        self.forbids = problem.tables[0][0].stop_when_outnumbered
        self.any_one = problem.any_one
        self.move_in_dice = problem.move_in_dice
        self.start_own = array("i", problem.own)
        self.start_armies = array("i", problem.armies)
        self.start_stack = array("i", problem.stack)
        self.own = array("i", problem.own)
        self.armies = array("i", problem.armies)
        self.stack = array("i", problem.stack)
        self.goals = sum(problem.goal)
        self.wanted = self.lost = 0

    def reset(self, placed: "array[int]") -> None:
        for c in range(self.size):
            self.own[c] = self.start_own[c]
            self.armies[c] = self.start_armies[c] + placed[c]
            self.stack[c] = self.start_stack[c]
        self.wanted = 1 if self.any_one else self.goals
        self.lost = 0

    def load(self, own: Sequence[bool], armies: Sequence[int], stack: Sequence[int]) -> None:
        self.wanted = 1 if self.any_one else self.goals
        for c in range(self.size):
            self.own[c], self.armies[c], self.stack[c] = own[c], armies[c], stack[c]
            self.wanted -= self.goal[c] * self.own[c]
        self.wanted = max(self.wanted, 0)

    def armies_on(self, c: int) -> int:
        return self.armies[c]

    def rolls_for(self, source: int, target: int) -> RollTable:
        return self.rolls[self.stack[source] * self.grounds + self.ground[target]]

    def most_dice(self, source: int, target: int) -> int:
        return min(self.armies[source] - 1, self.rolls_for(source, target).attack_dice)

    def allows(self, source: int, target: int, dice: int) -> bool:
        return self.rolls_for(source, target).plain.kind(dice, self.armies[target]) > 0

    def fight(
        self, source: int, target: int, most: int, stop_at: int, down_to: int, rng: Rng
    ) -> int:
        """Roll up to `most` dice while more than `stop_at` attack more than `down_to`.

        Returns the dice last rolled, or 0 if the rules allowed no roll.
        """
        rolls = self.rolls_for(source, target)
        most = min(most, rolls.attack_dice)
        a, d = self.armies[source] - 1, self.armies[target]
        dice = 0
        while a >= stop_at and d > down_to:
            steps = rolls.find(a, d, min(a, most))
            if not rolls.kind:
                break
            dice = min(a, most)
            i = steps.roll(rolls.kind, rng.draw())
            a -= steps.attacker_loses[i]
            d -= steps.defender_loses[i]
        self.lost += self.armies[source] - 1 - a
        self.armies[source], self.armies[target] = a + 1, d
        return dice

    def roll(self, source: int, target: int, dice: int, rng: Rng, luck: int) -> None:
        """One roll, the attacker's best of `luck` tries."""
        rolls = self.rolls_for(source, target)
        steps = rolls.find(self.armies[source] - 1, self.armies[target], dice)
        i = steps.roll(rolls.kind, min([rng.draw() for _ in range(luck)]))
        self.armies[source] -= steps.attacker_loses[i]
        self.armies[target] -= steps.defender_loses[i]
        self.lost += steps.attacker_loses[i]

    def take(self, source: int, target: int) -> None:
        """The target is conquered, and nobody has moved in yet."""
        self.own[target] = 1
        self.stack[target] = self.stack[source]
        self.wanted -= self.goal[target]

    def march(self, source: int, target: int, armies: int) -> None:
        self.armies[source] -= armies
        self.armies[target] += armies
