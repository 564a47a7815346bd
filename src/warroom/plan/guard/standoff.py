"""The question that a guard answers: what is to be kept, from whom, and with how many armies."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from warroom.game.position import Position
from warroom.plan.attack.attempts import with_more
from warroom.plan.attack.problem import Problem, UnreachableError, problem_of
from warroom.plan.guard.hands import prey, rival_incomes

Placement = tuple[int, ...]
"""The armies added to each of the territories that could use them, which are called spots.

A fortifying move may leave a spot with fewer than it had, which is a negative number.
"""


class Standoff:
    """A rival wins by taking `any_one` of the `kept` territories, or else all of them.

    `problems` has the attack of each rival who can reach that far, with the most that it may get.
    The player places `armies`, and may also fortify with up to `moved` of those on the board.
    """

    def __init__(
        self,
        position: Position,
        player: int,
        kept: Sequence[int],
        any_one: bool,
        incomes: Mapping[int, int],
        armies: int,
        moved: int = 0,
    ) -> None:
        position = position._at_start_of_turn(player)
        # A capital that is only guessed must not follow the armies that are placed.
        position = replace(position, capitals=position._all_capitals or position.capitals)
        self.with_cards = position
        self.position = replace(position, cards=(), hands=(), discards=())
        self.player, self.incomes, self.armies = player, incomes, armies
        self.most_added = armies + moved
        self.kept, self.any_one = kept, any_one
        self.rival_incomes = {
            rival: rival_incomes(position, player, rival, n) for rival, n in incomes.items()
        }
        self.problems: dict[int, Problem] = {}
        for rival in incomes:
            with suppress(UnreachableError):
                self.problems[rival] = self.problem(rival, self.position)
        self.prey = {
            r: prey(position, player, r, self.rival_incomes[r][-1].armies) for r in self.problems
        }
        self.whole = all(problem.whole for problem in self.problems.values())
        self._met = {t for problem in self.problems.values() for t in problem.territories}
        self.spots = [
            t
            for t, owner in enumerate(position.owners)
            if owner == player and (moved or self.is_exposed(t))
        ]

    def is_exposed(self, territory: int) -> bool:
        """Whether a rival's attack may come to one of the player's territories."""
        return territory in self._met or not self.whole or any(self.prey.values())

    def problem(self, rival: int, position: Position) -> Problem:
        kept = [t for t in self.kept if position.armies[t]]
        return problem_of(position, rival, kept, self.any_one, self.rival_incomes[rival][-1].armies)

    def after(self, placed: Placement, with_cards: bool = False) -> Position:
        position = self.with_cards if with_cards else self.position
        return with_more(position, dict(zip(self.spots, placed, strict=True)))

    def within(self, rival: int, placed: Placement, land: Collection[int]) -> Problem:
        """The rival's attack, if no other territories took part."""
        board = self.after(placed)
        armies = tuple(n if t in land else 0 for t, n in enumerate(board.armies))
        owners = tuple(owner if t in land else None for t, owner in enumerate(board.owners))
        return self.problem(rival, replace(board, armies=armies, owners=owners))
