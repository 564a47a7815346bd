"""How many armies it takes to win, or to hold."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from warroom.dice.matchup import Matchup
from warroom.errors import InputError, LimitError
from warroom.odds._steps import Steps
from warroom.odds.blitz import MOST_CAMPAIGN_ARMIES
from warroom.odds.course import CUTOFF, DEEP_CUTOFF, Course, follow
from warroom.odds.question import (
    MOST_ARMIES,
    Question,
    ask,
    read_attacker,
    read_defenders,
    read_terms,
)
from warroom.odds.search import Odds, least, reaches
from warroom.odds.steps import extreme_campaign, fixed_steps, most_attackers, route_steps
from warroom.reading import Count, read_chance, read_count
from warroom.rules.loading import RulesLike
from warroom.rules.modifiers import split_modifiers
from warroom.rules.sides import Side
from warroom.show.report import Grid, Report, Result
from warroom.show.sheet import records_as_csv
from warroom.show.words import armies, percent

USUAL_CHANCES = (0.5, 0.8, 0.9, 0.95, 0.99)


class Level(NamedTuple):
    """The fewest armies that reach one chance."""

    chance: float
    armies: int
    probability: float
    """What those armies really give."""
    fair: float | None
    """After a blitz, what they give with fair dice."""


def _asked(chance: float) -> str:
    return f"{chance * 100:.12g}%"


@dataclass(frozen=True, repr=False)
class _Minimum(Result):
    levels: tuple[Level, ...]
    """One for the chance asked; without one, for 50, 80, 90, 95 and 99%."""
    assumed: str
    _goal: str
    _key: str

    @property
    def armies(self) -> int:
        """The answer at the first level."""
        return self.levels[0].armies

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {"chance": level.chance, "armies": level.armies, self._key: level.probability}
            | ({} if level.fair is None else {f"fair_{self._key}": level.fair})
            for level in self.levels
        ]

    def to_dict(self) -> dict[str, Any]:
        rows = self._rows()
        return {**rows[0], "levels": rows, "assumed": self.assumed}

    def to_csv(self) -> str:
        return records_as_csv(self._rows())

    def _report(self) -> Report:
        header = ["Chance wanted", "Armies", f"Chance to {self._key}"]
        header += [] if self.levels[0].fair is None else ["With fair dice"]
        rows = [
            [
                _asked(chance),
                f"{number:,}",
                percent(gives, sure=chance == 1 or fair is not None),
                *([] if fair is None else [percent(fair)]),
            ]
            for chance, number, gives, fair in self.levels
        ]
        headline = f"Fewest armies {self._goal}"
        if len(rows) == 1:
            headline += f" with {rows[0][0]}: {rows[0][1]}"
        return Report(headline, [Grid("", header, rows)], self.assumed)


class Need(_Minimum):
    """The fewest attackers that win."""

    @property
    def win(self) -> float:
        return self.levels[0].probability


class Hold(_Minimum):
    """The fewest defenders that hold."""

    @property
    def hold(self) -> float:
        return self.levels[0].probability


def _cost(dice: Matchup) -> float:
    """Roughly the attackers lost for each defender, to start a search from."""
    outcomes = dice.outcomes(dice.attack_dice, dice.defence_dice)
    lost = sum(o.attacker_loses * o.probability for o in outcomes)
    return (lost + 1e-9) / (sum(o.defender_loses * o.probability for o in outcomes) + 1e-9)


def _odd_dice(matchups: Sequence[Matchup]) -> int:
    """The most dice in play if a bonus to one die could make fewer armies better, else 0."""
    if any(d.high or d.low or d.big_die for m in matchups for d in (m.attacker, m.defender)):
        return max(max(m.attack_dice, m.defence_dice) for m in matchups)
    return 0


class _Search(NamedTuple):
    question_with: Callable[[int], Question]
    odds_of: Callable[[Course], Odds]
    span: range
    guess: float
    attacking: bool

    def levels(self, chances: Sequence[float]) -> tuple[Level, ...]:
        first = self.question_with(self.span.start)
        cutoff = CUTOFF if min(chances) > 1e-9 else DEEP_CUTOFF
        solved: dict[int, list[Steps]] = {}

        def route(number: int) -> list[Steps]:
            """A defender's policy, once solved, also serves every smaller battle."""
            if number > max(solved, default=0):
                solved.clear()
                solved[number] = route_steps(self.question_with(number))
            return solved[max(solved)]

        @cache
        def odds_with(number: int, blitz: bool = first.terms.blitz) -> Odds:
            question = self.question_with(number)
            question = question._replace(terms=question.terms._replace(blitz=blitz))
            success, failure = self.odds_of(follow(question, route(number), cutoff))
            if 1 in chances and not failure and not blitz and not self._certain(question):
                failure = DEEP_CUTOFF
            return success, failure

        levels = []
        for chance in chances:
            if chance == 1 and not first.terms.blitz:
                self._check_certainty(odds_with)
            number = least(odds_with, chance, self.span, self.guess, _odd_dice(first.matchups))
            if number is None:
                raise LimitError(
                    f"No number of armies up to the limit of {self.span[-1]:,} reaches "
                    f"{_asked(chance)}: that many give {percent(odds_with(self.span[-1])[0])}. "
                    "Check the rules and modifiers, or ask for less."
                )
            fair = odds_with(number, False)[0] if first.terms.blitz else None
            levels.append(Level(chance, number, odds_with(number)[0], fair))
        return tuple(levels)

    def _certain(self, question: Question) -> bool:
        # Which outcomes are possible does not depend on a picking defender's exact policy.
        route = list(map(fixed_steps, question.matchups))
        taken = extreme_campaign(question, route, lucky=not self.attacking)
        return (taken == len(route)) == self.attacking

    def _check_certainty(self, odds_with: Callable[[int], Odds]) -> None:
        small = self.span[: _odd_dice(self.question_with(self.span.start).matchups)]
        if not self._certain(self.question_with(self.span[-1])) and not any(
            reaches(odds_with(number), 1) for number in small
        ):
            raise InputError(
                "No number of armies reaches 100%: the dice can go against any army on every "
                "roll. Ask for less, such as --chance 99.9%."
            )


def fewest_attackers(question: Question, chances: Sequence[float], keep: int) -> Need:
    """The number of attackers in `question` is ignored."""
    terms = question.terms
    route = [(m, s.number) for m, s in zip(question.matchups, question.defenders, strict=True)]
    for dice, defenders in route:
        if not dice.allows(dice.attack_dice, min(defenders, dice.defence_dice)):
            raise InputError(
                f"No number of armies can win: the attacker has at most {dice.attack_dice} dice, "
                "and these rules forbid an attack with fewer dice than the defence."
            )
    most = MOST_ARMIES
    if terms.rules.defender_picks != "never":
        most = min(most, most_attackers(route) + terms.behind)
    elif terms.blitz and len(route) > 1:
        most = MOST_CAMPAIGN_ARMIES + terms.behind

    def odds_of(course: Course) -> Odds:
        low, chances = course.survivors
        too_few = sum(chances[: max(keep - low, 0)])
        kept = min(sum(chances[max(keep - low, 0) :]), 1.0) if too_few else course.taken[-1]
        return kept, course.failed() + too_few

    guess = sum(_cost(dice) * defenders + terms.leave for dice, defenders in route)
    span = range(terms.behind + 1, max(most, terms.behind + 1) + 1)
    guess = min(guess + max(keep, terms.floor), most)
    levels = _Search(question.with_armies, odds_of, span, guess, True).levels(chances)
    goal = f"to beat {question.route()}" + (f", arriving with {armies(keep)}," if keep > 1 else "")
    if question.attacker.modifiers:
        goal = f"({','.join(question.attacker.modifiers)}) {goal}"
    return Need(levels, question.describe(), goal if len(levels) == 1 else goal.rstrip(","), "win")


def read_keep(keep: Count) -> int:
    return read_count(keep, "The number to keep (--keep)", MOST_ARMIES)


def need(
    defenders: Iterable[Count] | Count,
    chance: float | str | None = None,
    *,
    keep: Count = 1,
    attacker: str | Iterable[str] = "",
    rules: RulesLike = None,
    fighting: bool = False,
    leave: Count = 1,
    stop_at: Count | None = None,
    blitz: bool = False,
) -> Need:
    """The fewest armies that take these territories and arrive with at least `keep`.

    `chance` reads `"80%"`, `80` and `0.8` alike. `attacker` names the stack's modifiers.
    """
    terms = read_terms(rules, fighting, leave, stop_at, blitz)
    question = ask(terms, Side(0, split_modifiers(attacker)), read_defenders(defenders))
    chances = USUAL_CHANCES if chance is None else [read_chance(chance)]
    return fewest_attackers(question, chances, read_keep(keep))


def hold(
    attacker: Count,
    chance: float | str | None = None,
    *,
    defender: str | Iterable[str] = "",
    rules: RulesLike = None,
    fighting: bool = False,
    leave: Count = 1,
    stop_at: Count | None = None,
    blitz: bool = False,
) -> Hold:
    """The fewest defenders, with the `defender` modifiers, that hold against this attack."""
    terms = read_terms(rules, fighting, leave, stop_at, blitz)
    modifiers = split_modifiers(defender)
    question = ask(terms, read_attacker(terms, attacker), (Side(1, modifiers),))
    chances = USUAL_CHANCES if chance is None else [read_chance(chance)]
    [dice] = question.matchups
    most = MOST_ARMIES
    if terms.rules.defender_picks != "never":  # the limit is on the product, either way round
        most = max(most_attackers([(dice, question.attackers)]), 1)
    search = _Search(
        lambda number: question._replace(defenders=(Side(number, modifiers),)),
        lambda course: (min(course.failed(), 1.0), course.taken[-1]),
        range(1, most + 1),
        min(max(question.attackers - terms.floor, 1) / _cost(dice), most),
        False,
    )
    goal = (f"({','.join(modifiers)}) " if modifiers else "") + f"to hold off {question.attacker}"
    return Hold(search.levels(chances), question.describe(), goal, "hold")
