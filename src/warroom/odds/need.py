"""How many armies it takes to win, or to hold."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from warroom.errors import InputError
from warroom.odds.blitz import MOST_CAMPAIGN_ARMIES
from warroom.odds.bounds import exchange_rate
from warroom.odds.levels import ArmySearch, Level, asked, past_limit
from warroom.odds.question import (
    MOST_ARMIES,
    Question,
    ask,
    read_attacker,
    read_defenders,
    read_terms,
)
from warroom.odds.steps import most_attackers
from warroom.reading import Count, read_chance, read_count
from warroom.rules.loading import RulesLike
from warroom.rules.modifiers import split_modifiers
from warroom.rules.sides import Side
from warroom.show.report import Grid, Report, Result
from warroom.show.sheet import records_as_csv
from warroom.show.words import armies, percent

USUAL_CHANCES = (0.5, 0.8, 0.9, 0.95, 0.99)


@dataclass(frozen=True, repr=False)
class _Minimum(Result):
    levels: tuple[Level, ...]
    """One for the chance asked; without one, for those of 50, 80, 90, 95 and 99% in reach."""
    _sure: tuple[tuple[bool, bool], ...]
    """For each level, whether its probability and its fair one are certainties."""
    out_of_reach: tuple[float, ...]
    """The chances that no number of armies up to the limit reaches."""
    _limit: int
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
        missed = list(self.out_of_reach)
        return {**rows[0], "levels": rows, "out_of_reach": missed, "assumed": self.assumed}

    def to_csv(self) -> str:
        """A row for each chance. One that is out of reach has no armies."""
        rows = self._rows()
        missed = [dict.fromkeys(rows[0]) | {"chance": chance} for chance in self.out_of_reach]
        return records_as_csv(rows + missed)

    def _shortfall(self) -> str:
        return past_limit(self._limit, self.out_of_reach) + "." if self.out_of_reach else ""

    def _report(self) -> Report:
        header = ["Chance wanted", "Armies", f"Chance to {self._key}"]
        header += [] if self.levels[0].fair is None else ["With fair dice"]
        rows = [
            [
                asked(level.chance),
                f"{level.armies:,}",
                percent(level.probability, sure=sure),
                *([] if level.fair is None else [percent(level.fair, sure=fair_sure)]),
            ]
            for level, (sure, fair_sure) in zip(self.levels, self._sure, strict=True)
        ]
        answer = f" with {rows[0][0]}: {rows[0][1]}" if len(rows) == 1 else ""
        headline = f"Fewest armies {self._goal}{answer}".rstrip(",")
        notes = [self._shortfall()] if self.out_of_reach else []
        return Report(headline, [Grid("", header, rows), *notes], self.assumed)


class Need(_Minimum):
    """The fewest attackers that win."""

    @property
    def win(self) -> float:
        """The chance of a win with `armies`."""
        return self.levels[0].probability


class Hold(_Minimum):
    """The fewest defenders that hold."""

    @property
    def hold(self) -> float:
        """The chance of holding with `armies`."""
        return self.levels[0].probability


def fewest_attackers(question: Question, chances: Sequence[float], keep: int) -> Need:
    """The number of attackers in `question` is ignored."""
    terms = question.terms
    route = question.battles()
    for dice, defenders in route:
        if not dice.allows(dice.attack_dice, min(defenders, dice.defence_dice)):
            raise InputError(
                f"No number of armies can win: the attacker has at most {dice.attack_dice} dice, "
                "and these rules forbid an attack with fewer dice than the defence."
            )
    most = MOST_ARMIES
    if question.is_legacy():
        from warroom.odds.legacy.route import most_armies

        most = most_armies(question.with_armies, terms.behind + 1, whole=False)
    elif terms.rules.defender_picks != "never":
        most = min(most, most_attackers(route) + terms.behind)
    elif terms.blitz and len(route) > 1:
        most = MOST_CAMPAIGN_ARMIES + terms.behind
    rates = {dice: exchange_rate(dice) for dice in set(question.matchups)}
    guess = sum(rates[dice] * defenders + terms.leave for dice, defenders in route)
    span = range(terms.behind + 1, max(most, terms.behind + 1) + 1)
    guess = min(guess + max(keep, terms.floor), most)
    found = ArmySearch(question.with_armies, span, guess, chances, keep).run()
    goal = f"to beat {question.route()}" + (f", arriving with {armies(keep)}," if keep > 1 else "")
    if question.attacker.modifiers:
        goal = f"({','.join(question.attacker.modifiers)}) {goal}"
    return Need(*found, question.describe(), goal, "win")


def read_keep(keep: Count) -> int:
    return read_count(keep, "The number to keep", MOST_ARMIES, argument="keep")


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
    """Return a `Need`: the fewest armies that take `defenders` and arrive with at least `keep`.

    `chance` is the chance of success wanted, as `"80%"`, `80` or `0.8`; without it, five usual
    chances are answered. `attacker` names the stack's modifiers. The other arguments are as for
    `campaign`. A chance that no number of armies reaches raises `InputError`.
    """
    terms = read_terms(rules, fighting, leave, stop_at, blitz)
    question = ask(terms, Side(0, split_modifiers(attacker, "attacker")), read_defenders(defenders))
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
    """Return a `Hold`: the fewest defenders that hold against `attacker` with this `chance`.

    `defender` names the territory's modifiers. The other arguments and the errors are as for
    `need`.
    """
    terms = read_terms(rules, fighting, leave, stop_at, blitz)
    modifiers = split_modifiers(defender, "defender")
    question = ask(terms, read_attacker(terms, attacker), (Side(1, modifiers),), "defender")
    chances = USUAL_CHANCES if chance is None else [read_chance(chance)]
    [dice] = question.matchups

    def defended_by(number: int) -> Question:
        return question._replace(defenders=(Side(number, modifiers),))

    most = MOST_ARMIES
    if question.is_legacy():
        from warroom.odds.legacy.route import most_armies

        most = most_armies(defended_by, 1, whole=True)
    elif terms.rules.defender_picks != "never":  # the limit is on the product, either way round
        most = max(most_attackers([(dice, question.attackers)]), 1)
    search = ArmySearch(
        defended_by,
        range(1, most + 1),
        min(max(question.attackers - terms.floor, 1) / exchange_rate(dice), most),
        chances,
        keep=None,
    )
    goal = (f"({','.join(modifiers)}) " if modifiers else "") + f"to hold off {question.attacker}"
    return Hold(*search.run(), question.describe(), goal, "hold")
