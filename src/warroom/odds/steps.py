"""From a matchup to the roll that is made in each state of a battle."""

from array import array
from collections.abc import Iterable
from functools import lru_cache

from warroom.dice.matchup import Matchup, Outcomes, RollOutcome, after_picks
from warroom.errors import LimitError
from warroom.odds._steps import Steps
from warroom.odds.question import Question
from warroom.pace import spend

MOST_STATES = 25_000_000
_PLAIN_ROLLS = 21


@lru_cache(maxsize=128)
def fixed_steps(dice: Matchup) -> Steps:
    """Steps that depend only on how many dice each side may roll."""
    kinds: list[Outcomes] = [()]
    grid = array("H", [0]) * ((dice.attack_dice + 1) * (dice.defence_dice + 1))
    for attack_dice, defence_dice in dice.rolls():
        if dice.allows(attack_dice, defence_dice):
            grid[attack_dice * (dice.defence_dice + 1) + defence_dice] = len(kinds)
            if dice.defender_picks == "thumb":
                seen = dice.seen(attack_dice, defence_dice)
                kinds.append(after_picks(seen, [roll.thumb() for roll in seen]))
            else:
                kinds.append(dice.outcomes(attack_dice, defence_dice))
    return Steps(kinds, grid, dice.attack_dice, dice.defence_dice, dice.defender_picks != "thumb")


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


def _weight(dice: Matchup) -> float:
    """The cost of solving a state, relative to plain dice."""
    return max(len(dice.seen(dice.attack_dice, dice.defence_dice)) / _PLAIN_ROLLS, 1)


def most_attackers(route: Iterable[tuple[Matchup, int]]) -> int:
    """The largest attack that can be solved against these defenders, who pick their dice."""
    return int(MOST_STATES // sum(max(number, 5) * _weight(dice) for dice, number in route))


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

    spend(300 * attackers * defenders * _weight(dice))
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
    """The steps on each territory. They also hold for any smaller attack."""
    if question.terms.rules.defender_picks == "never":
        return list(map(fixed_steps, question.matchups))
    route = [
        (m, side.number) for m, side in zip(question.matchups, question.defenders, strict=True)
    ]
    check_states(question.attackers, route)
    largest = dict(sorted(route, key=lambda territory: territory[1]))
    solved = {
        dice: steps_for(dice, question.terms.floor, question.attackers, defenders)
        for dice, defenders in largest.items()
    }
    return [solved[dice] for dice in question.matchups]


def extreme_battle(steps: Steps, floor: int, a: int, d: int, *, lucky: bool) -> int:
    """The attackers left after a win on their luckiest or unluckiest dice, or 0 for a failure.

    Floats cannot tell a certainty from a near one; this can.
    """
    if a + d > len(steps.kinds) and a > floor and steps.kind(a, d):
        # With usual dice one side can win every roll outright. That spares a long walk through
        # the states of a defender who picks dice, in which no roll can be repeated.
        side = 0 if lucky else 1
        if all(any(not o[side] for o in outcomes) for outcomes in steps.kinds if outcomes):
            return a if lucky else 0
    while a > floor and d:
        outcomes = steps.kinds[steps.kind(a, d)]
        if not outcomes:
            break
        pick = min if lucky else max
        lost, killed, _ = pick(outcomes, key=lambda o: (o.attacker_loses, -o.defender_loses))
        # Repeat the roll for as long as the kind of roll cannot change.
        spare_a, spare_d = a - max(steps.rows, floor + 1), d - steps.columns
        repeats = min(spare_a // lost if lost else d, spare_d // killed if killed else a)
        repeats = max(repeats, 0) + 1
        a, d = a - repeats * lost, d - repeats * killed
    return 0 if d else a


def extreme_campaign(question: Question, route: list[Steps], *, lucky: bool) -> int:
    """How many territories fall on the attacker's luckiest or unluckiest dice."""
    terms, a = question.terms, question.attackers
    for taken, (steps, side) in enumerate(zip(route, question.defenders, strict=True)):
        a = extreme_battle(steps, terms.floor, a, side.number, lucky=lucky)
        if not a:
            return taken
        a -= terms.leave
    return len(route)
