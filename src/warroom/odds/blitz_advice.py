"""Roll by hand or blitz, when to switch, and how many to send."""

from dataclasses import dataclass, field
from re import finditer
from typing import Any, Literal

from warroom.errors import InputError, LimitError
from warroom.odds._steps import Steps
from warroom.odds._switch import best_switches
from warroom.odds.blitz import blitz_win
from warroom.odds.certainty import extreme_battle, settled_percent
from warroom.odds.distribution import Group
from warroom.odds.question import Question, read_battle, read_terms
from warroom.odds.steps import MOST_STATES, fixed_steps
from warroom.reading import Count, read_count
from warroom.rules.loading import RulesLike
from warroom.show.report import Grid, Report, Result
from warroom.show.sheet import records_as_csv
from warroom.show.words import armies, percent, round_step

_EQUAL = 1e-12


@dataclass(frozen=True, repr=False)
class BlitzAdvice(Result):
    """The surest way to take a territory where a blitz is balanced and single rolls are fair."""

    win_rolled: float
    """The chance of a win by rolling every roll by hand."""
    win_blitzed: float
    """The chance of a win by blitzing now with all."""
    win_mixed: float
    """The chance of a win by rolling by hand until a blitz with all is better."""
    send: int
    """The fewest that blitz as surely as all, as on the slider: only armies that fight count."""
    _question: Question
    _blitzes: bytes
    _steps: Steps = field(compare=False)

    @property
    def action(self) -> Literal["roll", "blitz"]:
        """What to do now. Where both are as good, and can win, it is the quicker blitz."""
        return self.action_at(self._question.attacker.number, self._question.defenders[0].number)

    @property
    def assumed(self) -> str:
        """How armies were counted and which rules applied."""
        return self._question.describe() + " A roll by hand is fair."

    def action_at(self, attackers: int, defenders: int) -> Literal["roll", "blitz"]:
        """What to do in any state up to the one asked about, counted as in the question."""
        question = self._question
        most = question.defenders[0].number
        a = read_count(attackers, "The attackers", question.attacker.number, argument="attackers")
        a -= question.terms.behind
        d = read_count(defenders, "The defenders", most, argument="defenders")
        return "blitz" if a > 0 and self._blitzes[a * (most + 1) + d] else "roll"

    def _stacks(self, defenders: int) -> list[tuple[int, int]]:
        """Each run of stacks that should blitz against so many, as its smallest and largest."""
        behind, width = self._question.terms.behind, self._question.defenders[0].number + 1
        runs = finditer(b"\1+", self._blitzes[defenders::width])
        return [(run.start() + behind, run.end() - 1 + behind) for run in runs]

    def _boundary(self) -> list[dict[str, int | None]]:
        return [
            {"defenders": d, "blitz_from": min(self._stacks(d), default=(None,))[0]}
            for d in range(self._question.defenders[0].number, 0, -1)
        ]

    def to_csv(self) -> str:
        """The boundary: for each number of defenders, the smallest stack that should blitz."""
        return records_as_csv(self._boundary())

    def to_dict(self) -> dict[str, Any]:
        return {
            "action": self.action,
            "win_rolled": self.win_rolled,
            "win_blitzed": self.win_blitzed,
            "win_mixed": self.win_mixed,
            "send": self.send,
            "boundary": self._boundary(),
            "assumed": self.assumed,
        }

    def _can_win(self, lucky: bool) -> bool:
        a, d = self._question.attackers, self._question.defenders[0].number
        return extreme_battle(self._steps, 0, a, d, lucky=lucky) > 0

    def _chances(self) -> Grid:
        blitzed = percent(self.win_blitzed, sure=True)
        mixed = (
            blitzed if self.action == "blitz" else settled_percent(self.win_mixed, self._can_win)
        )
        rows = [
            ("By hand to the end", settled_percent(self.win_rolled, self._can_win)),
            ("Blitz now", blitzed),
            ("By hand until a blitz is better", mixed),
        ]
        return Grid("", ("Way", "Chance to win"), rows, text_columns=(0,))

    def _sending(self) -> str:
        spare = self._question.attackers - self.send
        if not self.win_blitzed:
            return "A blitz now cannot win."
        if not spare:
            return f"A blitz now needs every army that can attack: send {self.send:,}."
        return (
            f"A blitz now with {armies(self.send)} is as sure as with all "
            f"{self._question.attackers:,} that can attack, so {spare:,} more can stay out of it."
        )

    def _switches(self) -> Grid:
        most, stack = self._question.defenders[0].number, self._question.attacker.number
        step = round_step(most, 24)
        rows = []
        for d in sorted({most, *range(step, most, step)}, reverse=True):
            if runs := self._stacks(d):
                texts = [
                    f"{low:,} or more" if low < high == stack else Group(low, high, 0, 0).label()
                    for low, high in runs
                ]
                rows.append((f"{d:,}", ", ".join(texts)))
        return Grid("", ("Against", "Blitz if you have"), rows)

    def _report(self) -> Report:
        title = self._question.title()
        if not self._can_win(lucky=True):
            why = "These rules and dice allow no win from here."
            return Report(f"{title}: neither way can win", [self._chances(), why], self.assumed)
        if self.action == "blitz":
            return Report(f"{title}: blitz", [self._chances(), self._sending()], self.assumed)
        switches = self._switches()
        return Report(
            f"{title}: roll by hand",
            [self._chances(), self._sending(), switches if switches.rows else "Roll to the end."],
            self.assumed,
        )


def _check(question: Question) -> None:
    [(dice, defenders)] = question.battles()
    if any(dice.missiles) or dice.uses:
        raise InputError(
            "Advice on a blitz does not cover Legacy's missiles, or a fortification that wears. "
            "Drop them, or use fortified, which never wears.",
            argument="attacker" if dice.missiles[0] else "defender",
        )
    if question.attackers * defenders > MOST_STATES:
        raise LimitError(
            f"Advice has a limit of {MOST_STATES:,} for attackers times defenders (5,000 a side). "
            "Use fewer armies."
        )


def blitz(
    attacker: Count,
    defender: Count,
    *,
    rules: RulesLike = None,
    fighting: bool = False,
    leave: Count = 1,
) -> BlitzAdvice:
    """Return the `BlitzAdvice` on whether to roll by hand or blitz, for the best chance of a win.

    The blitz is Balanced Blitz, whatever `rules` say of it. The arguments and the errors are as for
    `battle`, but `dutch` rules, missiles and a fortification that wears are refused.
    """
    terms = read_terms(rules, fighting, leave)
    if terms.rules.defender_picks != "never":
        raise InputError(
            "Balanced Blitz settles a whole battle in one draw, so a dutch defender has no roll "
            "to see. Use other rules.",
            argument="rules",
        )
    question = read_battle(terms, attacker, defender).blitzed(True)
    _check(question)
    steps = fixed_steps(question.matchups[0])
    blitzes, fair, mixed = best_switches(steps, question.attackers, question.defenders[0].number)
    blitzed = blitz_win(fair[-1])
    send = next(a for a in range(1, len(fair)) if blitz_win(fair[a]) >= blitzed - _EQUAL)
    return BlitzAdvice(fair[-1], blitzed, mixed, send, question, bytes(blitzes), steps)
