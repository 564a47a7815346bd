"""One roll, as a tree of the choices that the players have once dice are on the table."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from math import lcm
from typing import NamedTuple

from warroom.dice.matchup import WEARING_DICE, Matchup, Outcomes
from warroom.dice.missiles import LossGrid, loss_grids
from warroom.pace import PYTHON_STEP, spend

ATTACKER, DEFENDER = 1, -1


class Ending(NamedTuple):
    """What a roll costs."""

    lost: int
    killed: int
    uses: int
    attacker_fires: int = 0
    defender_fires: int = 0


class Choice(NamedTuple):
    """A side takes `usual` unless `other` is better for it."""

    side: int
    usual: "Node"
    other: "Node"


class Throw(NamedTuple):
    """The dice that a defender throws after it has picked how many."""

    ends: tuple[tuple[Ending, Fraction], ...]


Node = Ending | Choice | Throw
Results = tuple[tuple[Ending, Fraction], ...]


def shots(grid: LossGrid, pairs: int, uses: int, mine: int = 0, theirs: int = 0) -> Node:
    """The exchange of missiles over one fall of the dice, after so many shots by each side.

    The attacker may fire; if it does not, the defender may; and a shot starts the asking again.
    Firing is the usual choice. Early in a long battle, a shot as good as any later one is better
    than waiting by less than a float can show.
    """
    most_attack, most_defence = len(grid) - 1, len(grid[0]) - 1

    @cache
    def after(i: int, j: int) -> Node:
        node: Node = Ending(grid[i][j], pairs - grid[i][j], uses, i, j)
        if any(row[j] != row[most_defence] for row in grid[i:]):
            node = Choice(DEFENDER, after(i, j + 1), node)
        if grid[i][j:] != grid[most_attack][j:]:
            node = Choice(ATTACKER, after(i + 1, j), node)
        return node

    return after(mine, theirs)


class RollTree:
    """The nodes are numbered: first the endings, then the throws, then the choices.

    `falls` has the chance of starting at each node. A choice comes after both of its options.
    """

    def __init__(self, falls: Mapping[Node, Fraction]) -> None:
        nodes = dict.fromkeys(node for fall in falls for node in _beneath(fall))
        self.endings = [node for node in nodes if isinstance(node, Ending)]
        throws = [node for node in nodes if isinstance(node, Throw)]
        choices = [node for node in nodes if isinstance(node, Choice)]
        number = {node: n for n, node in enumerate([*self.endings, *throws, *choices])}
        self.throws = [[(number[end], chance) for end, chance in throw.ends] for throw in throws]
        self.choices = [(side, number[usual], number[other]) for side, usual, other in choices]
        self.falls = [(number[node], chance) for node, chance in falls.items()]
        self._whole = lcm(*[chance.denominator for chance in falls.values()])
        self._ways = [(node, int(chance * self._whole)) for node, chance in self.falls]

    def results(self, picks: bytes) -> Results:
        """The chance of each ending, where `picks` has 1 for each choice of the other option."""
        spend(5 * PYTHON_STEP * (len(self.falls) + len(self.choices)))
        leads_to = list(range(len(self.endings) + len(self.throws)))
        for (_, usual, other), pick in zip(self.choices, picks, strict=True):
            leads_to.append(leads_to[other if pick else usual])
        ways: list[int | Fraction] = [0] * len(leads_to)
        for node, count in self._ways:
            ways[leads_to[node]] += count
        for node, throw in enumerate(self.throws, len(self.endings)):
            for end, chance in throw:
                ways[end] += ways[node] * chance
        ended = zip(self.endings, ways, strict=False)
        return tuple((end, Fraction(count, self._whole)) for end, count in ended if count)


def _beneath(node: Node) -> Iterator[Node]:
    if isinstance(node, Choice):
        yield from _beneath(node.usual)
        yield from _beneath(node.other)
    elif isinstance(node, Throw):
        yield from (end for end, _ in node.ends)
    yield node


def uses_spent(dice: Matchup, attack_dice: int) -> int:
    return int(dice.uses > 0 and attack_dice >= WEARING_DICE)


@lru_cache(maxsize=1024)
def roll_tree(
    dice: Matchup, attack_dice: int, defence_dice: int, attacker_shots: int, defender_shots: int
) -> RollTree:
    """A roll in which each side may fire so many missiles. Those in `dice` are ignored."""
    uses = uses_spent(dice, attack_dice)

    def ends(outcomes: Outcomes) -> Results:
        return tuple((Ending(lost, killed, uses), chance) for lost, killed, chance in outcomes)

    falls: dict[Node, Fraction] = defaultdict(Fraction)
    if attacker_shots or defender_shots:
        grids = loss_grids(dice.attacker, attack_dice, dice.defender, defence_dice)
        spend(20 * PYTHON_STEP * len(grids) * (attacker_shots + 1) * (defender_shots + 1))
        for grid, chance in grids.items():
            within = tuple(row[: defender_shots + 1] for row in grid[: attacker_shots + 1])
            falls[shots(within, min(attack_dice, defence_dice), uses)] += chance
    elif dice.defender_picks == "best":
        for seen in dice.seen(attack_dice, defence_dice):
            node: Node = Throw(ends(seen.replies[-1]))
            for fewer in reversed(seen.replies[:-1]):
                node = Choice(DEFENDER, node, Throw(ends(fewer)))
            falls[node] += seen.fraction
    else:
        falls = dict(ends(dice.outcomes(attack_dice, defence_dice, dice.defender_picks == "thumb")))
    return RollTree(falls)
