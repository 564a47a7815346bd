"""From a matchup to the roll that is made in each state of a battle."""

from array import array
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, TypeAlias

from warroom.dice.matchup import Matchup, Outcomes, RollOutcome, after_picks
from warroom.errors import LimitError
from warroom.odds._steps import Steps
from warroom.odds.question import Question
from warroom.pace import spend

if TYPE_CHECKING:
    from warroom.odds.legacy.route import LegacyRoute

Route: TypeAlias = "list[Steps] | LegacyRoute"
"""The rolls on each territory of a campaign."""

MOST_STATES = 25_000_000
_PLAIN_ROLLS = 21  # the pairs of highest dice that a defender can see with plain dice


@lru_cache(maxsize=128)
def fixed_steps(dice: Matchup) -> Steps:
    """Steps that depend only on how many dice each side may roll."""
    by_thumb = dice.defender_picks == "thumb"
    kinds: list[Outcomes] = [()]
    grid = array("H", [0]) * ((dice.attack_dice + 1) * (dice.defence_dice + 1))
    for attack_dice, defence_dice in dice.rolls():
        if dice.allows(attack_dice, defence_dice):
            grid[attack_dice * (dice.defence_dice + 1) + defence_dice] = len(kinds)
            kinds.append(dice.outcomes(attack_dice, defence_dice, by_thumb))
    return Steps(kinds, grid, dice.attack_dice, dice.defence_dice, not by_thumb)


@lru_cache(maxsize=32)
def steps_with_replies(dice: Matchup) -> Steps:
    """For a defender who picks dice in play. A roll's outcomes are the attacker's hands.

    After the kinds in the grid come the replies: for each hand, a kind for each number of dice.
    """
    kinds: list[Outcomes] = []
    replies: list[Outcomes] = []
    for i in range(dice.attack_dice + 1):
        for j in range(dice.defence_dice + 1):
            hands = dice.seen(i, j) if i and j and dice.allows(i, j) else ()
            kinds.append(tuple(RollOutcome(0, 0, hand.fraction) for hand in hands))
            for hand in hands:
                replies += [*hand.replies, *[()] * (dice.defence_dice - len(hand.replies))]
    grid = array("H", [kind if hands else 0 for kind, hands in enumerate(kinds)])
    return Steps(kinds + replies, grid, dice.attack_dice, dice.defence_dice, False)


def _state_cost(dice: Matchup) -> float:
    """The cost of solving a state, relative to plain dice."""
    return max(len(dice.seen(dice.attack_dice, dice.defence_dice)) / _PLAIN_ROLLS, 1)


def most_attackers(route: Iterable[tuple[Matchup, int]]) -> int:
    """The largest attack that can be solved against these defenders, who pick their dice."""
    return int(MOST_STATES // sum(max(number, 5) * _state_cost(dice) for dice, number in route))


def check_states(attackers: int, route: Iterable[tuple[Matchup, int]]) -> None:
    if attackers > most_attackers(route):
        raise LimitError(
            "Against a defender who picks dice, attackers times defenders has a limit of "
            f"{MOST_STATES:,} (5,000 a side; less with more or bigger dice). Use fewer armies."
        )


def best_defence(
    dice: Matchup, floor: int, attackers: int, defenders: int
) -> tuple[Steps, list[bytes]]:
    """Steps against the defender who best holds, and its picks by kind of roll and hand seen."""
    from warroom.odds._dutch import DiceOptions, solve

    spend(300 * attackers * defenders * _state_cost(dice))
    choices: list[list[DiceOptions | None]] = [
        [
            DiceOptions(dice.seen(i, j)) if i and j and dice.allows(i, j) else None
            for j in range(dice.defence_dice + 1)
        ]
        for i in range(dice.attack_dice + 1)
    ]
    grid, policies = solve(choices, floor, attackers, defenders)
    kinds = [(), *(after_picks(dice.seen(i, j), picks) for i, j, picks in policies)]
    return Steps(kinds, grid, attackers, defenders, False), [b"", *(p[2] for p in policies)]


def steps_for(dice: Matchup, floor: int, attackers: int, defenders: int) -> Steps:
    """Steps that hold for every battle up to this size."""
    if dice.defender_picks != "never":
        check_states(attackers, [(dice, defenders)])
    if dice.defender_picks == "best":
        return best_defence(dice, floor, attackers, defenders)[0]
    return fixed_steps(dice)


def route_steps(question: Question) -> list[Steps]:
    """The steps on each territory, with no wear or missiles. They hold for any smaller attack."""
    if question.terms.rules.defender_picks == "never":
        return list(map(fixed_steps, question.matchups))
    check_states(question.attackers, question.battles())
    solved = {
        dice: steps_for(dice, question.terms.floor, question.attackers, defenders)
        for dice, defenders in question.largest_battles().items()
    }
    return [solved[dice] for dice in question.matchups]


def route_for(question: Question, whole: bool = False) -> Route:
    """The route of any question. If `whole`, a battle's also holds against fewer defenders."""
    if not question.is_legacy():
        return route_steps(question)
    from warroom.odds.legacy.route import legacy_route

    return legacy_route(question, whole)
