"""The search behind `need` and `hold`: the fewest armies for each chance wanted."""

from collections.abc import Callable, Sequence
from math import isqrt
from typing import NamedTuple

from warroom.dice.matchup import Matchup
from warroom.errors import InputError, LimitError
from warroom.odds.bounds import cannot_hold, win_ceiling
from warroom.odds.certainty import extreme_campaign, settle
from warroom.odds.course import CUTOFF, DEEP_CUTOFF, follow
from warroom.odds.distribution import Course
from warroom.odds.question import Question
from warroom.odds.search import Prospects, least, reaches
from warroom.odds.steps import Route, fixed_steps, route_for
from warroom.show.words import listed, percent

_TINY_CHANCE = 1e-9
"""Below this, the chances that the usual cutoff drops could change the answer."""
_SOLVED_SHARE = 64
"""Up to 1/64 of the limit on armies, solving the defender's picks is quicker than a bound."""


class Level(NamedTuple):
    """The fewest armies that reach one chance."""

    chance: float
    armies: int
    probability: float
    """What those armies really give."""
    fair: float | None
    """After a blitz, what they give with fair dice."""


def asked(chance: float) -> str:
    return f"{chance * 100:.12g}%"


def past_limit(limit: int, chances: Sequence[float]) -> str:
    wanted = listed(map(asked, chances), "or")
    return f"No number of armies up to the limit of {limit:,} reaches {wanted}"


def _odd_dice(matchups: Sequence[Matchup]) -> int:
    """The most dice in play if a pairing or a bonus could make fewer armies better, else 0."""
    sides = [dice for m in matchups for dice in (m.attacker, m.defender)]
    uneven = any(d.high or d.low or d.big_die or d.fortification or d.missiles for d in sides)
    if uneven or any(m.pairings for m in matchups):
        return max(max(m.attack_dice, m.defence_dice) for m in matchups)
    return 0


class ArmySearch:
    """Searches `span` for attackers who arrive with `keep`, or for defenders if `keep` is None."""

    def __init__(
        self,
        question_with: Callable[[int], Question],
        span: range,
        guess: float,
        chances: Sequence[float],
        keep: int | None,
    ) -> None:
        self.question_with = question_with
        self.span = span
        self.guess = guess
        self.chances = chances
        self.keep = keep
        first = question_with(span.start)
        self.blitz = first.terms.blitz
        self.legacy = first.is_legacy()
        self.solving = first.terms.rules.defender_picks == "best" and not self.legacy
        self.odd_dice = _odd_dice(first.matchups)
        self.cutoff = CUTOFF if min(chances) > _TINY_CHANCE else DEEP_CUTOFF
        self.solved = 0
        self.steps: Route = []
        self.tried: dict[tuple[int, bool], Prospects] = {}
        self.ceilings: dict[int, Prospects] = {}

    def run(
        self,
    ) -> tuple[tuple[Level, ...], tuple[tuple[bool, bool], ...], tuple[float, ...], int]:
        """The levels, which of their figures are certain, the chances missed, and the limit."""
        # From the highest chance down, so that the first policy solved serves them all.
        numbers = {chance: self._fewest(chance) for chance in sorted(self.chances, reverse=True)}
        levels, sure = [], []
        for chance in self.chances:
            if (number := numbers[chance]) is not None:
                gives, certain = self._settled(number, self.blitz)
                fair, fair_certain = self._settled(number, False) if self.blitz else (None, False)
                levels.append(Level(chance, number, gives, fair))
                sure.append((certain, fair_certain))
        if not levels:
            raise self._refusal()
        missed = tuple(chance for chance in self.chances if numbers[chance] is None)
        return tuple(levels), tuple(sure), missed, self.span[-1]

    def _refusal(self) -> LimitError:
        limit = self.span[-1]
        text = past_limit(limit, [min(self.chances)])
        if (limit, self.blitz) in self.tried:
            gives, sure = self._settled(limit, self.blitz)
            text += f": that many give {percent(gives, sure=sure)}"
        return LimitError(f"{text}. Check the rules and modifiers, or ask for less.")

    def _fewest(self, chance: float) -> int | None:
        if chance == 1 and not self.blitz:
            self._check_certainty()
        hopeless = None

        def odds_with(number: int) -> Prospects:
            nonlocal hopeless
            if self.solving and number > max(self.solved, self.span[-1] // _SOLVED_SHARE):
                hopeless = self._hopeless(chance) if hopeless is None else hopeless
                if hopeless:
                    return 0.0, 1.0
            return self._odds(number, self.blitz)

        return least(odds_with, chance, self.span, self.guess, self.odd_dice)

    def _hopeless(self, chance: float) -> bool:
        """Whether a bound shows that no number reaches `chance` against the best picks."""
        largest = self.question_with(self.span[-1])
        if self.keep is None:
            return cannot_hold(largest, chance)
        if largest.attackers < self.keep:
            return True
        if not self.ceilings:
            for number in {*self.span[: self.odd_dice], self.span[-1]}:
                self.ceilings[number] = win_ceiling(self.question_with(number), self.cutoff)
        return not any(reaches(odds, chance) for odds in self.ceilings.values())

    def _route(self, number: int) -> Route:
        """A policy serves every smaller battle too, so it is solved with room for later tries."""
        if number > self.solved:
            roomy = max(number + number // 16 + 5 * isqrt(number), 2 * self.solved)
            self.solved = min(roomy, self.span[-1])
            self.steps = []  # frees the old policy first
            self.steps = route_for(self.question_with(self.solved), whole=self.keep is None)
        return self.steps

    def _odds(self, number: int, blitz: bool) -> Prospects:
        if (number, blitz) not in self.tried:
            question, route = self.question_with(number).blitzed(blitz), self._route(number)
            success, failure = self._odds_of(follow(question, route, self.cutoff))
            looks_sure = 1 in self.chances and not failure and not blitz
            if looks_sure and not self._succeeds(number, route, lucky=False):
                failure = DEEP_CUTOFF  # a risk too small for a float still falls short of 100%
            self.tried[number, blitz] = success, failure
        return self.tried[number, blitz]

    def _odds_of(self, course: Course) -> Prospects:
        if self.keep is None:
            return min(course.failed(), 1.0), course.win
        low, chances = course.survivors
        enough = max(self.keep - low, 0)
        too_few = sum(chances[:enough])
        kept = min(sum(chances[enough:]), 1.0) if too_few else course.win
        return kept, course.failed() + too_few

    def _settled(self, number: int, blitz: bool) -> tuple[float, bool]:
        success, failure = self._odds(number, blitz)
        if blitz:  # a blitz cuts off the tails, so what it leaves out cannot happen
            return success if failure else 1.0, not (success and failure)
        return settle(success, lambda lucky: self._succeeds(number, self._route(number), lucky))

    def _succeeds(self, number: int, route: Route, lucky: bool) -> bool:
        """On the dice that are luckiest, or unluckiest, for the side that is asking."""
        question = self.question_with(number)
        if self.keep is None:
            return not extreme_campaign(question, route, lucky=not lucky)[-1]
        return extreme_campaign(question, route, lucky=lucky)[-1] >= max(self.keep, 1)

    def _check_certainty(self) -> None:
        if self.legacy:
            raise InputError(
                "A chance of 100% is not searched for with missiles, or with a fortification that "
                "wears. Ask for less, such as 99.9%.",
                argument="chance",
            )
        # Whether a large army is safe does not depend on a picking defender's exact policy.
        route = list(map(fixed_steps, self.question_with(self.span.start).matchups))
        if not self._succeeds(self.span[-1], route, lucky=False) and not any(
            reaches(self._odds(number, False), 1) for number in self.span[: self.odd_dice]
        ):
            raise InputError(
                "No number of armies reaches 100%: the dice can go against any army on every "
                "roll. Ask for less, such as 99.9%.",
                argument="chance",
            )
