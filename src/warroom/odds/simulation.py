"""The odds of a campaign, by playing it."""

from array import array
from collections.abc import Callable, Iterable
from functools import cache
from itertools import accumulate
from random import Random

from warroom.errors import LimitError
from warroom.odds import _band
from warroom.odds._steps import Steps
from warroom.odds._trials import Trials
from warroom.odds.blitz import blitz_battle, check_blitz
from warroom.odds.course import CUTOFF
from warroom.odds.distribution import Chances, Course
from warroom.odds.question import Question, read_campaign, read_terms
from warroom.odds.result import Odds, Sample
from warroom.odds.sampling import read_seed, wilson
from warroom.odds.steps import route_for
from warroom.pace import PYTHON_STEP, Progress, spend
from warroom.reading import Count, read_count
from warroom.rules.loading import RulesLike

MOST_TRIALS = 1_000_000_000
MOST_BLITZ_TRIALS = 10_000_000
MOST_ARMY_TRIALS = 100_000_000_000
MOST_DEFENDERS = 10_000_000
_BATCH = 1_000_000

_Player = Callable[[int, "array[int]"], None]


def _rolling(question: Question, route: list[Steps], seed: int) -> _Player:
    trials, terms = Trials(seed), question.terms
    defenders = array("i", [side.number for side in question.defenders])
    return lambda count, tally: trials.play(
        count, route, defenders, question.attackers, terms.floor, terms.leave, tally
    )


def _blitzing(question: Question, route: list[Steps], seed: int) -> _Player:
    """A blitz has no rolls: by its rules, each battle is one draw from the reshaped outcomes."""
    check_blitz(question)
    random = Random(seed)

    @cache
    def ends(place: int, attackers: int) -> tuple[list[int], list[float]]:
        """The attackers left, or minus the defenders left, and the running total of chances."""
        defenders = question.defenders[place].number
        won, failed = blitz_battle(route[place], attackers, defenders, CUTOFF)
        chances = won | {-left: chance for left, chance in failed.items()}
        return list(chances), list(accumulate(chances.values()))

    def play(count: int, tally: "array[int]") -> None:
        spend(5 * PYTHON_STEP * count * len(route))
        for _ in range(count):
            attackers, at = question.attackers, question.attackers + 1
            for place, side in enumerate(question.defenders):
                outcomes, bounds = ends(place, attackers)
                [end] = random.choices(outcomes, cum_weights=bounds)
                if end < 0:
                    break
                attackers, at = max(end - question.terms.leave, 0), at + side.number + 1
            tally[end if end > 0 else at - end] += 1

    return play


def _course(question: Question, tally: "array[int]", trials: int) -> Course:
    def shares(counts: "array[int]") -> Chances:
        return _band.trim(0, array("d", [count / trials for count in counts]), CUTOFF)

    at = question.attackers + 1
    reached = trials
    taken, failures = [], []
    for side in question.defenders:
        counts = tally[at : at + side.number + 1]
        at += side.number + 1
        reached -= sum(counts)
        taken.append(reached / trials)
        failures.append(shares(counts))
    return Course(shares(tally[: question.attackers + 1]), taken, failures)


def play(question: Question, trials: Count, seed: Count | None, progress: Progress | None) -> Odds:
    most = MOST_BLITZ_TRIALS if question.terms.blitz else MOST_TRIALS
    count = read_count(trials, "The number of trials", most, least=1, argument="trials")
    chosen = read_seed(seed)
    defenders = sum(side.number for side in question.defenders)
    armies = question.attackers + defenders
    if count * armies > MOST_ARMY_TRIALS or defenders > MOST_DEFENDERS:
        raise LimitError(
            f"A simulation has limits of {MOST_DEFENDERS:,} defenders in all, and of "
            f"{MOST_ARMY_TRIALS:,} for trials times armies. Use at most "
            f"{MOST_ARMY_TRIALS // armies:,} trials, or fewer armies.",
            argument="trials",
        )
    spend(PYTHON_STEP * armies + 4 * count * (armies + 10))
    route = route_for(question)
    if isinstance(route, list):
        player = (_blitzing if question.terms.blitz else _rolling)(question, route, chosen)
    else:
        player = route.player(question, chosen)
    tally = array("q", [0]) * (armies + len(route) + 1)
    batch = _BATCH // armies + 1
    for done in range(0, count, batch):
        player(min(batch, count - done), tally)
        if progress:
            progress(min(done + batch, count), count)
    course = _course(question, tally, count)
    low, high = wilson(round(course.win * count), count)
    return Odds(question, route, course, None, Sample(count, chosen, low, high))


def simulate(
    attacker: Count,
    defenders: Iterable[Count] | Count,
    *,
    trials: Count = 100_000,
    seed: Count | None = None,
    rules: RulesLike = None,
    fighting: bool = False,
    leave: Count = 1,
    stop_at: Count | None = None,
    blitz: bool = False,
    progress: Progress | None = None,
) -> Odds:
    """Return the `Odds` of a campaign as estimated by playing it `trials` times, roll by roll.

    The same `seed` gives the same result; without one, the result's `seed` tells which was drawn.
    `progress(done, trials)` is called as the work goes on. The other arguments and the errors are
    as for `campaign`.
    """
    terms = read_terms(rules, fighting, leave, stop_at, blitz)
    return play(read_campaign(terms, attacker, defenders), trials, seed, progress)
