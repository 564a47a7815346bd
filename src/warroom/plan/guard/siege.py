"""The question that a guard answers: what is to be kept, from whom, and with how many armies."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from warroom.game.position import Position
from warroom.plan.attack.problem import Problem, UnreachableError, problem_of
from warroom.plan.guard.hands import Haul

Placement = tuple[int, ...]
"""The armies added to each of the territories that could use them, which are called spots."""


class Siege:
    """A rival wins by taking `any_one` of the `kept` territories, or else all of them.

    `problems` has the attack of each rival who can reach that far, with the most that it may get.
    """

    def __init__(
        self,
        position: Position,
        player: int,
        kept: Sequence[int],
        any_one: bool,
        hauls: Mapping[int, Sequence[Haul]],
        armies: int,
    ) -> None:
        # The hauls stand for the cards. A capital that is only guessed must not follow the armies.
        capitals = position._all_capitals or position.capitals
        self.position = replace(position, cards=(), hands=(), discards=(), capitals=capitals)
        self.kept, self.any_one, self.hauls, self.armies = kept, any_one, hauls, armies
        self.problems: dict[int, Problem] = {}
        for rival in hauls:
            with suppress(UnreachableError):
                self.problems[rival] = self.problem(rival, self.position)
        self.whole = all(problem.whole for problem in self.problems.values())
        met = {t for problem in self.problems.values() for t in problem.territories}
        self.spots = [
            t
            for t, owner in enumerate(position.owners)
            if owner == player and (t in met or not self.whole)
        ]

    def problem(self, rival: int, position: Position) -> Problem:
        kept = [t for t in self.kept if position.armies[t]]
        return problem_of(position, rival, kept, self.any_one, self.hauls[rival][-1].armies)

    def after(self, placed: Placement) -> Position:
        armies = list(self.position.armies)
        for t, more in zip(self.spots, placed, strict=True):
            armies[t] += more
        return replace(self.position, armies=tuple(armies))
