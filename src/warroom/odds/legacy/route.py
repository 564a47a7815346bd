"""A campaign with a fortification or missiles in it, solved from the last territory back."""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import lru_cache

from warroom.dice._rng import Rng
from warroom.dice.matchup import Matchup
from warroom.errors import InputError, LimitError
from warroom.odds import _band
from warroom.odds.distribution import Course
from warroom.odds.legacy._siege import Siege, play
from warroom.odds.legacy._solver import Solver, states_in
from warroom.odds.legacy.layers import Layers
from warroom.odds.legacy.tree import Ending, Results
from warroom.odds.question import Question
from warroom.pace import PYTHON_STEP, spend

MOST_ARMIES = 100_000
MOST_STATES = 100_000_000
_MOST_IN_A_ROW = 5_000_000
_LAYER_COST = 500  # setting up a layer takes as long as solving this many states
_NO_TABLE = array("d")


def check_rules(question: Question) -> None:
    if question.terms.blitz:
        raise InputError(
            "Balanced Blitz settles a whole battle in one draw, so there are no rolls to wear a "
            "fortification or to fire missiles at. Ask about rolled dice.",
            argument="blitz",
        )
    if question.terms.rules.defender_picks != "never" and _has_missiles(question.matchups):
        raise InputError(
            "Missiles are not worked out against a defender who picks dice. Drop the missiles or "
            "the dutch rules.",
            argument="rules",
        )


def _has_missiles(matchups: Sequence[Matchup]) -> bool:
    return any(any(dice.missiles) for dice in matchups)


def _has_choices(question: Question) -> bool:
    return question.terms.rules.defender_picks == "best" or _has_missiles(question.matchups)


def _fewest(layers: Layers, defenders: int, whole: bool) -> list[int]:
    return [1 if whole else layers.fewest_defenders(n, defenders) for n in range(layers.count)]


def _fits(question: Question, whole: bool, solving: bool) -> bool:
    battles = [(Layers(dice), defenders) for dice, defenders in question.battles()]
    if max(question.attackers, sum(d for _, d in battles)) > MOST_ARMIES or any(
        layers.count * layers.pairs * (max(d, question.attackers) + 1) > _MOST_IN_A_ROW
        for layers, d in battles
    ):
        return False
    states = sum(_LAYER_COST * layers.count for layers, _ in battles)
    if solving and states <= MOST_STATES:
        for layers, d in battles:
            states += states_in(question.attackers, d, _fewest(layers, d, whole))
    return states <= MOST_STATES


def check_size(question: Question, whole: bool, solving: bool) -> None:
    if _fits(question, whole, solving):
        return
    if solving:
        limit = (
            f"{MOST_ARMIES:,} armies a side and {MOST_STATES:,} states to solve: about 5,000 a "
            "side with one missile each, or 3,000 with two each or in a table of a fortification"
        )
    else:
        limit = f"{MOST_ARMIES:,} armies a side, falling to about 24,000 at 100 uses"
    raise LimitError(
        f"With a fortification or missiles, the limit is {limit}. Use fewer armies, uses or "
        "missiles."
    )


def most_armies(question_with: Callable[[int], Question], first: int, whole: bool) -> int:
    """The largest number within the limits, for a search that starts at `first`."""
    smallest = question_with(first)
    check_rules(smallest)
    solving = _has_choices(smallest)
    check_size(smallest, whole, solving)
    more = range(first + 1, first + MOST_ARMIES)
    return first + bisect_left(
        more, True, key=lambda n: not _fits(question_with(n), whole, solving)
    )


@lru_cache(maxsize=64)
def _fixed_siege(dice: Matchup) -> Siege:
    """With no choices to make, a roll depends only on the layer and the dice allowed."""
    layers = Layers(dice)
    trees = layers.trees()
    kinds = {tree: kind for kind, tree in enumerate(dict.fromkeys([None, *trees]))}
    results = [tree.results(b"") if tree else () for tree in kinds]
    starts = array("q", range(0, len(trees), dice.defence_dice + 1))
    return Siege(layers, results, array("H", [kinds[t] for t in trees]), starts, dice.defence_dice)


def _siege_of(solver: Solver, defenders: int) -> Siege:
    kinds = [(), *(tree.results(picks) for tree, picks in solver.policies)]
    return Siege(solver.layers, kinds, solver.grid, solver.starts, defenders)


def solve(
    question: Question, whole: bool = False, table: "array[float]" = _NO_TABLE
) -> tuple[list[Siege], Solver]:
    """Each territory's siege, and the solver of the first. `whole` is as for `legacy_route`.

    Missiles are fired to win or to stop the whole campaign. A defender who picks dice minds only
    its own territory, as it does in any other battle.
    """
    check_rules(question)
    check_size(question, whole, True)
    terms, linked = question.terms, _has_missiles(question.matchups)
    sieges, prizes = [], None
    for dice, defenders in reversed(question.battles()):
        layers = Layers(dice)
        spend(10 * PYTHON_STEP * layers.count)
        fewest = _fewest(layers, defenders, whole)
        solver = Solver(layers, terms.floor, question.attackers, defenders, fewest)
        solver.solve(prizes, terms.leave, table)
        sieges.append(_siege_of(solver, defenders))
        prizes = solver.entries if linked else None
    return sieges[::-1], solver


def solve_table(question: Question) -> tuple["LegacyRoute", "array[float]"]:
    """The chance of a win in every battle up to this one, by rows of the attacker's count."""
    check_size(question, True, True)
    cells = array("d", [0.0]) * (question.attacker.number + 1) * (question.defenders[0].number + 1)
    return LegacyRoute(solve(question, True, cells)[0]), cells


def fortified_battle(dice: Matchup, a: int, d: int, cutoff: float) -> tuple[float, float]:
    """The chance of a win and the mean attackers lost, for a battle within the limits."""
    if dice.defender_picks == "best":
        layers = Layers(dice)
        solver = Solver(layers, 0, a, d, _fewest(layers, d, False))
        solver.solve(None, 0, _NO_TABLE)
        siege = _siege_of(solver, d)
    else:
        siege = _fixed_siege(dice)
    _, wins, _, spared = siege.fight(0, _stack(a, 0), 0, d, cutoff)
    low, won = _band.trim(0, wins, cutoff)
    return min(sum(won), 1.0), a - spared - sum([n * p for n, p in enumerate(won, low)])


def _stack(attackers: int, missiles: int) -> "array[float]":
    """Chances by missiles and armies, for a stack that is sure to have all of both."""
    chances = array("d", [0.0]) * ((missiles + 1) * (attackers + 1))
    chances[-1] = 1.0
    return chances


class LegacyRoute:
    """What a list of `Steps` is to other campaigns. It also holds for any smaller attack."""

    def __init__(self, sieges: list[Siege]) -> None:
        self.sieges = sieges
        self.missiles: int = sieges[0].layers.missiles
        self._extremes: dict[tuple[int, int, bool], Ending] = {}
        self._can_lose_all = [all(map(_can_kill_none, siege.kinds)) for siege in sieges]

    def __len__(self) -> int:
        return len(self.sieges)

    def follow(self, question: Question, cutoff: float) -> Course:
        stacks = _stack(question.attackers, self.missiles)
        taken: list[float] = []
        failures = []
        reached = 1.0
        for siege, side in zip(self.sieges, question.defenders, strict=True):
            leave = question.terms.leave if taken else 0
            stacks, wins, losses, _ = siege.fight(
                question.terms.floor, stacks, leave, side.number, cutoff
            )
            won, failed = _band.trim(0, wins, cutoff), _band.trim(0, losses, cutoff)
            win = sum(won[1])  # dividing by wins plus failures keeps rounding from raising it
            reached *= win / (win + sum(failed[1])) if win else 0.0
            taken.append(reached)
            failures.append(failed)
        return Course(won, taken, failures)

    def extremes(self, question: Question, lucky: bool, first: Ending | None = None) -> list[int]:
        """The armies to occupy each territory on the luckiest or unluckiest dice; 0 if it holds.

        `first` is how the first roll ends, if that is known.
        """
        terms, missiles = question.terms, self.missiles
        left = [question.attackers + terms.leave]
        for place, (siege, side) in enumerate(zip(self.sieges, question.defenders, strict=True)):
            a, d, layer = max(left[-1] - terms.leave, 0), side.number, siege.layers.entry(missiles)
            if first is not None and not place:
                a, d, layer = a - first.lost, d - first.killed, layer - siege.layers.drop(first)
            if d and not lucky and self._can_lose_all[place]:
                a = 0
            while a > terms.floor and d and (kind := siege.kind(layer, a, d)):
                end = self._extreme_roll(place, kind, lucky)
                a, d, layer = a - end.lost, d - end.killed, layer - siege.layers.drop(end)
            missiles = siege.layers.missiles_in(layer)
            left.append(0 if d else a)
        return left[1:]

    def _extreme_roll(self, place: int, kind: int, lucky: bool) -> Ending:
        if (place, kind, lucky) not in self._extremes:
            self._extremes[place, kind, lucky] = (min if lucky else max)(
                (end for end, _ in self.sieges[place].kinds[kind]),
                key=lambda end: (end.lost, -end.killed, end.attacker_fires, -end.defender_fires),
            )
        return self._extremes[place, kind, lucky]

    def player(self, question: Question, seed: int) -> Callable[[int, "array[int]"], None]:
        """A function that plays so many trials into a tally, as a simulation needs."""
        rng, terms = Rng(seed), question.terms
        defenders = array("i", [side.number for side in question.defenders])
        return lambda count, tally: play(
            rng, count, self.sieges, defenders, question.attackers, terms.floor, terms.leave, tally
        )


def _can_kill_none(results: Results) -> bool:
    return not results or any(not end.killed for end, _ in results)


def legacy_route(question: Question, whole: bool = False) -> LegacyRoute:
    """If `whole`, the route of a single battle holds against fewer defenders too."""
    if _has_choices(question):
        return LegacyRoute(solve(question, whole)[0])
    check_rules(question)
    check_size(question, whole, False)
    return LegacyRoute(list(map(_fixed_siege, question.matchups)))
