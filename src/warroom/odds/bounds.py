"""What can be said about a defender who picks dice, without solving for its picks."""

from collections.abc import Sequence
from math import exp, log

from warroom.dice.matchup import Matchup, Outcomes, Seen, after_picks
from warroom.odds.course import follow
from warroom.odds.question import Question
from warroom.odds.search import Prospects
from warroom.odds.steps import fixed_steps
from warroom.pace import PYTHON_STEP, spend
from warroom.rules.sides import Side

_MOST_TILT = 60.0  # times the most armies lost in a roll, this stays within what `exp` can take


_ROUNDS_TO_SETTLE = 4


def _losses(outcomes: Outcomes) -> tuple[float, float]:
    return (
        sum(o.attacker_loses * o.probability for o in outcomes) + 1e-9,
        sum(o.defender_loses * o.probability for o in outcomes) + 1e-9,
    )


def exchange_rate(dice: Matchup) -> float:
    """Roughly the attackers lost for each defender in a long battle."""
    if dice.defender_picks == "never":
        lost, killed = _losses(dice.outcomes(dice.attack_dice, dice.defence_dice))
        return lost / killed
    seen = dice.seen(dice.attack_dice, dice.defence_dice)
    options = [list(map(_losses, roll.replies)) for roll in seen]
    rate = 1.0
    # The rule of thumb values a defender at one attacker. The best picks depend on the rate and
    # also change it, so the two are worked out in turn until they agree (Dinkelbach's method).
    rounds = 1 if dice.defender_picks == "thumb" else _ROUNDS_TO_SETTLE
    for _ in range(rounds):
        gains = [[lost - rate * killed for lost, killed in replies] for replies in options]
        lost, killed = _losses(after_picks(seen, [gain.index(max(gain)) + 1 for gain in gains]))
        rate = lost / killed
    return rate


def win_ceiling(question: Question, cutoff: float) -> Prospects:
    """Odds that the attack cannot better against defenders who best hold.

    The attack must take every territory, and never has more armies than at the start. The best
    picks hold a territory at least as often as the rule of thumb does, which is quick to solve.
    """
    battles = []
    for dice, defenders in question.largest_battles().items():
        alone = question._replace(defenders=(Side(defenders),), matchups=(dice,))
        course = follow(alone, [fixed_steps(dice._replace(defender_picks="thumb"))], cutoff)
        battles.append((course.win, course.failed()))
    return min(battles, key=lambda odds: (odds[0], -odds[1]))


def _growth(seen: Sequence[Seen], up: float, down: float) -> float:
    """The most that any picks make of the mean of exp(up * lost - down * killed) in a roll."""
    spend(10 * PYTHON_STEP * len(seen) * len(seen[0].replies))
    return sum(
        float(roll.fraction)
        * max(
            sum(float(p) * exp(up * lost - down * killed) for lost, killed, p in reply)
            for reply in roll.replies
        )
        for roll in seen
    )


def cannot_hold(question: Question, chance: float) -> bool:
    """True only if no picks hold with this chance, with these defenders or with fewer.

    To hold, the defender must kill `needed` attackers before losing all its own. If no picks let
    exp(up * lost - down * killed) grow on average, Ville's inequality puts the chance of that at
    no more than exp(down * defenders - up * needed). `down` is set to make this less than
    `chance`. An attack that comes down to fewer than `fewest` dice is counted as held off.
    """
    [dice], [defender] = question.matchups, question.defenders
    surprise = 1e-6 - log(chance)
    most = min(question.attackers, dice.attack_dice)
    for fewest in {most, 1}:
        needed = question.attackers - max(question.terms.floor, fewest - 1)
        if needed < 1 or not dice.allows(fewest, dice.defence_dice):
            continue
        rolls = [dice.seen(n, dice.defence_dice) for n in range(most, fewest - 1, -1)]
        up = surprise / needed
        while (up := up * 1.5) < _MOST_TILT:
            down = (up * needed - surprise) / defender.number
            if all(_growth(seen, up, down) < 1 - 1e-12 for seen in rolls):
                return True
    return False
